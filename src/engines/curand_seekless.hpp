// What the stand-ins for cuRAND's two Mersenne twisters share. Every value of every call takes one word. cuRAND cannot
// seek these generators, so they catch up by making words that are dropped.
#pragma once

#include <algorithm>
#include <cstdint>

#include "engines/curand_source.hpp"
#include "engines/curand_stand_in.hpp"
#include "gpu/runtime.hpp"

namespace variate::detail {

class SeeklessStandIn : public StandIn {
 public:
  /// A fill of `largeFill` uniforms or more starts the kernel.
  SeeklessStandIn(Executor& executor, std::uint64_t largeFill) : executor_(executor), largeFill_(largeFill) {}

  void restart(std::uint64_t seed) final {
    seed_ = seed;
    position_ = generated_ = 0;
    isAhead_ = false;
  }

  bool make(curandGenerator_t generator, const CurandCall& call) final {
    const bool gains = isAhead_ || (call.kind == CurandCall::Kind::Uniforms && call.count >= largeFill_);
    if (!gains || call.kind == CurandCall::Kind::Normals) return false;
    isAhead_ ? resume(call, position_) : start(generator, call, seed_, position_);
    gpu::check(cudaGetLastError(), "kernel launch");
    position_ += call.count;
    isAhead_ = true;
    return true;
  }

  bool giveWay(curandGenerator_t generator, const CurandCall& call) final {
    // Catching up costs more than the pass would have, so it happens only once.
    const bool wasAhead = isAhead_;
    catchUp(generator);
    generated_ = position_ += call.count;
    return !wasAhead;
  }

  void catchUp(curandGenerator_t generator) final {
    if (!isAhead_) return;
    const gpu::StreamScope scope(executor_.gpu().value());
    // Each call to MT19937 is slow to start.
    constexpr std::uint64_t most = std::uint64_t{1} << 24;
    auto* const dropped = memory<std::uint32_t>(most);
    while (generated_ < position_) generate(generator, dropped, std::min(position_ - generated_, most));
    isAhead_ = false;
  }

 protected:
  [[nodiscard]] Executor& executor() const { return executor_; }
  [[nodiscard]] CudaStream stream() const { return executor_.gpu().value().stream; }

  /// Working memory, which keeps its contents from a `start` on, until the generator catches up.
  template <class T>
  T* memory(std::uint64_t count) {
    return static_cast<T*>(executor_.scratch(Scratch::Engine, count * sizeof(T)));
  }

  /// Takes the generator's next words. The call under way must use them all.
  void generate(curandGenerator_t generator, std::uint32_t* words, std::uint64_t count) {
    checkCurand(curandGenerate(generator, words, count), "curandGenerate");
    generated_ += count;
  }

 private:
  /// Both queue a call that comes `position` words after seeding: the first after the generator, the second after ours.
  virtual void start(curandGenerator_t generator, const CurandCall& call, std::uint64_t seed,
                     std::uint64_t position) = 0;
  virtual void resume(const CurandCall& call, std::uint64_t position) = 0;

  Executor& executor_;
  std::uint64_t largeFill_;
  std::uint64_t seed_ = 0;
  /// The words used so far, and those that cuRAND's generator has made.
  std::uint64_t position_ = 0;
  std::uint64_t generated_ = 0;
  /// Whether our kernel made the last of them.
  bool isAhead_ = false;
};

}  // namespace variate::detail
