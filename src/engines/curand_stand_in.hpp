// The pass that turns cuRAND's uniforms of 1 into 0 halves the speed of its fastest generators. So our kernels stand in
// for those and write the final values at once, for as long as the generator can be brought to the same place
// afterwards.
#pragma once

#include <curand.h>

#include <cstdint>
#include <memory>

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

/// Makes calls in the default ordering of cuRAND 10.4.
class StandIn {
 public:
  StandIn() = default;
  StandIn(const StandIn&) = delete;
  StandIn& operator=(const StandIn&) = delete;
  virtual ~StandIn() = default;

  virtual void restart(std::uint64_t seed) = 0;
  /// Queues the call on our kernels, or returns false if it is for the generator.
  virtual bool make(curandGenerator_t generator, const CurandCall& call) = 0;
  /// Readies the generator for a call that `make` has declined. Returns whether this object is of use after it.
  virtual bool giveWay(curandGenerator_t generator, const CurandCall& call) = 0;
  /// Moves the generator past what our kernels have made.
  virtual void catchUp(curandGenerator_t generator) = 0;
};

/// For `CurandPhilox` or `Mrg32k3a`.
std::unique_ptr<StandIn> makeLanesStandIn(Engine engine, Executor& executor);
std::unique_ptr<StandIn> makeMt19937StandIn(Executor& executor);
std::unique_ptr<StandIn> makeMtgp32StandIn(Executor& executor);

/// Calls `use` with the call's output, as an array of its own type.
template <class Use>
void withOutputOf(const CurandCall& call, Use use) {
  if (call.type == Type::F64) return use(static_cast<double*>(call.out));
  call.type == Type::F32 ? use(static_cast<float*>(call.out)) : use(static_cast<std::uint32_t*>(call.out));
}

/// One of cuRAND's uniforms, moved into [0, 1).
template <class T>
VARIATE_HD T wrapped(T uniform) {
  return uniform == 1 ? 0 : uniform;
}

}  // namespace variate::detail
