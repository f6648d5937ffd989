// Stands in for cuRAND's Philox and MRG32k3a, which interleave subsequences of its device API and take an offset.
#include <curand_kernel.h>

#include <concepts>
#include <memory>

#include "engines/curand_source.hpp"
#include "engines/curand_stand_in.hpp"
#include "gpu/runtime.hpp"
#include "gpu/words.cuh"

namespace variate::detail {
namespace {

/// In a smaller fill, the pass costs less than the generator's catching up might.
constexpr std::uint64_t largeFill = std::uint64_t{1} << 23;

/// The subsequences, or lanes, take turns. Philox's give four values in a turn, and MRG32k3a's one.
constexpr unsigned philoxLanes = 65536;
constexpr unsigned philoxRound = 4 * philoxLanes;
constexpr unsigned mrgLanes = 81920;

constexpr unsigned threads = 128;
template <class T>
constexpr unsigned perBlock = 16 / sizeof(T);
constexpr unsigned tileBlocks = 8 * threads;
/// A tile may start within a Philox block, so it leaves some of its blocks unused: a cache line of them.
template <class T>
constexpr unsigned tileValues = (tileBlocks - 8) * perBlock<T>;

template <class T>
__device__ T philoxValue(const std::uint32_t* words) {
  if constexpr (std::same_as<T, double>) {
    return wrapped(_curand_uniform_double_hq(words[0], words[1]));
  } else if constexpr (std::same_as<T, float>) {
    return wrapped(_curand_uniform(words[0]));
  } else {
    return words[0];
  }
}

/// Makes the values from number `first` on. Each turn from `firstWideTurn` on moves its lane by two blocks, not one.
template <class T>
__global__ void philoxValues(std::uint64_t seed, std::uint64_t first, std::uint64_t firstWideTurn, T* out,
                             unsigned count) {
  constexpr unsigned per = perBlock<T>;
  struct alignas(16) Values {
    T of[per];
  };
  __shared__ Values made[tileBlocks];

  const unsigned start = blockIdx.x * tileValues<T>;
#pragma unroll
  for (unsigned k = 0; k < tileBlocks / threads; ++k) {
    const unsigned i = k * threads + threadIdx.x;
    const std::uint64_t block = (first + start) / per + i;
    const std::uint64_t turn = block * per / 4;
    const std::uint64_t extra = per == 4 ? 0 : (turn - firstWideTurn) / philoxLanes + block % 2;
    const auto [words] = gpu::philoxBlock({.seed = seed, .stream = turn % philoxLanes}, turn / philoxLanes + extra);
    Values values;
    for (unsigned j = 0; j < per; ++j) values.of[j] = philoxValue<T>(words + j * 4 / per);
    made[i] = values;
  }
  __syncthreads();
  const T* const from = reinterpret_cast<const T*>(made) + first % per + threadIdx.x;
  T* const to = out + start + threadIdx.x;
  const int left = static_cast<int>(min(count - start, tileValues<T>) - threadIdx.x);
#pragma unroll
  for (int i = 0; i < static_cast<int>(tileValues<T>); i += threads) {
    if (i < left) to[i] = from[i];
  }
}

/// Sets each lane to where it stands after `first` values.
__global__ void startMrg(std::uint64_t seed, std::uint64_t first, curandStateMRG32k3a* states) {
  const unsigned lane = blockIdx.x * threads + threadIdx.x;
  curandStateMRG32k3a state{};
  curand_init(seed, lane, (first + mrgLanes - 1 - lane) / mrgLanes, &state);
  states[lane] = state;
}

template <class T>
__global__ void mrgValues(curandStateMRG32k3a* states, unsigned firstLane, T* out, unsigned count) {
  const unsigned offset = blockIdx.x * threads + threadIdx.x;
  if (offset >= count) return;
  const unsigned lane = (firstLane + offset) % mrgLanes;
  curandStateMRG32k3a state = states[lane];
  out += offset;
#pragma unroll 6
  for (unsigned left = (count - 1 - offset) / mrgLanes + 1; left > 0; --left, out += mrgLanes) {
    if constexpr (std::same_as<T, double>) {
      *out = wrapped(curand_uniform_double(&state));
    } else if constexpr (std::same_as<T, float>) {
      *out = wrapped(curand_uniform(&state));
    } else {
      *out = curand(&state);
    }
  }
  states[lane] = state;
}

class LanesStandIn final : public StandIn {
 public:
  LanesStandIn(Engine engine, Executor& executor) : isPhilox_(engine == Engine::CurandPhilox), executor_(executor) {}

  void restart(std::uint64_t seed) override;
  bool make(curandGenerator_t generator, const CurandCall& call) override;
  bool giveWay(curandGenerator_t generator, const CurandCall& call) override;
  void catchUp(curandGenerator_t generator) override;

 private:
  [[nodiscard]] bool isWide(const CurandCall& call) const { return isPhilox_ && call.type == Type::F64; }
  [[nodiscard]] bool canFollow(const CurandCall& call) const;
  template <class T>
  void launch(T* out, std::uint32_t count);

  bool isPhilox_;
  Executor& executor_;
  std::uint64_t seed_ = 0;
  /// The values so far: first those that take one step of a subsequence, and then Philox's doubles, which take two.
  std::uint64_t narrow_ = 0;
  std::uint64_t wide_ = 0;
  /// Whether our kernels made the last of them.
  bool isAhead_ = false;
};

void LanesStandIn::restart(std::uint64_t seed) {
  seed_ = seed;
  narrow_ = wide_ = 0;
  isAhead_ = false;
}

bool LanesStandIn::make(curandGenerator_t /*generator*/, const CurandCall& call) {
  const bool gains = isAhead_ || (call.kind == CurandCall::Kind::Uniforms && call.count >= largeFill);
  if (!gains || call.kind == CurandCall::Kind::Normals || !canFollow(call)) return false;
  const auto count = static_cast<std::uint32_t>(call.count);
  withOutputOf(call, [&](auto* out) { launch(out, count); });
  gpu::check(cudaGetLastError(), "kernel launch");
  (isWide(call) ? wide_ : narrow_) += count;
  isAhead_ = true;
  return true;
}

bool LanesStandIn::giveWay(curandGenerator_t generator, const CurandCall& call) {
  catchUp(generator);
  if (!canFollow(call)) return false;
  (isWide(call) ? wide_ : narrow_) += call.count;
  return true;
}

void LanesStandIn::catchUp(curandGenerator_t generator) {
  if (!isAhead_) return;
  const gpu::StreamScope scope(executor_.gpu().value());
  // Doubles in part of a round leave some lanes further on than any offset does, so cuRAND makes those again.
  const std::uint64_t rest = wide_ % philoxRound;
  checkCurand(curandSetGeneratorOffset(generator, narrow_ + 2 * (wide_ - rest)), "curandSetGeneratorOffset");
  if (rest > 0) {
    void* const discarded = executor_.scratch(Scratch::Engine, philoxRound * sizeof(double));
    checkCurand(curandGenerateUniformDouble(generator, static_cast<double*>(discarded), rest),
                "curandGenerateUniformDouble");
  }
  isAhead_ = false;
}

bool LanesStandIn::canFollow(const CurandCall& call) const {
  // MRG32k3a makes a pair of normals from one lane, and so its lanes drift apart.
  return isPhilox_ ? isWide(call) || wide_ == 0 : call.kind != CurandCall::Kind::Normals;
}

template <class T>
void LanesStandIn::launch(T* out, std::uint32_t count) {
  CudaStream stream = executor_.gpu().value().stream;
  if (isPhilox_) {
    const unsigned tiles = (count - 1) / tileValues<T> + 1;
    philoxValues<<<tiles, threads, 0, stream>>>(seed_, narrow_ + wide_, narrow_ / 4, out, count);
    return;
  }
  auto* const states =
      static_cast<curandStateMRG32k3a*>(executor_.scratch(Scratch::Engine, mrgLanes * sizeof(curandStateMRG32k3a)));
  if (!isAhead_) startMrg<<<mrgLanes / threads, threads, 0, stream>>>(seed_, narrow_, states);
  mrgValues<<<mrgLanes / threads, threads, 0, stream>>>(states, narrow_ % mrgLanes, out, count);
}

}  // namespace

std::unique_ptr<StandIn> makeLanesStandIn(Engine engine, Executor& executor) {
  return std::make_unique<LanesStandIn>(engine, executor);
}

}  // namespace variate::detail
