// The pass that turns cuRAND's uniforms of 1 into 0 halves the speed of its fastest generators. Two of them, Philox and
// MRG32k3a, interleave subsequences of its device API and can be set to an offset. So our kernels can stand in for
// them and write the final values at once, for as long as the generator can be brought to the same place afterwards.
#pragma once

#include <curand.h>

#include <cstdint>

#include "core/executor.hpp"

namespace variate::detail {

/// One call of cuRAND's host API, for up to 2^28 values. Log-normals move a generator as normals do.
struct CurandCall {
  enum class Kind : std::uint8_t { Words, Uniforms, Normals };

  Kind kind;
  Type type;
  void* out;
  std::uint64_t count;
};

class StandIn {
 public:
  /// Whether the kernels follow the engine's default ordering in the cuRAND that is loaded.
  static bool suits(Engine engine);

  StandIn(Engine engine, Executor& executor) : isPhilox_(engine == Engine::CurandPhilox), executor_(executor) {}

  void restart(std::uint64_t seed);
  /// Queues the call on our kernels, or returns false if it is for the generator.
  bool make(const CurandCall& call);
  /// Readies the generator for a call that `make` has declined. Returns whether this object is of use after it.
  bool giveWay(curandGenerator_t generator, const CurandCall& call);
  /// Moves the generator past what our kernels have made.
  void catchUp(curandGenerator_t generator);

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

}  // namespace variate::detail
