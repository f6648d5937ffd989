// Where a kernel finds the sampler for each element.
//
// `at(index)` is the sampler of an element that has passed `check`, which reports it otherwise. `withStep` does both
// for a step of elements, and `prefetch` readies the parameters of a later one.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cuda/std/tuple>
#include <utility>

#include "core/job.hpp"
#include "gpu/readers.cuh"
#include "variate/law.hpp"
#include "variate/sampling/sampler.hpp"

namespace variate::detail::gpu {

/// One sampler for every element.
template <Sampler S>
struct Shared {
  using Sampler = S;
  static constexpr bool varies = false;

  [[nodiscard]] __device__ decltype(auto) table() const { return sampler.table(); }
  [[nodiscard]] __device__ const S& at(std::uint64_t /*index*/) const { return sampler; }
  [[nodiscard]] __device__ static bool check(std::uint64_t /*index*/) { return true; }
  __device__ static void prefetch(std::uint64_t /*first*/, unsigned /*count*/, unsigned /*rank*/) {}

  template <class Step, class Use>
  __device__ void withStep(Step /*step*/, Use use) const {
    use([this](unsigned /*e*/) -> const S& { return sampler; });
  }

  S sampler;
};

/// A sampler for each element, built from the arguments that the readers give.
template <class L, Sampler S, class... Readers>
class PerElement {
 public:
  using Sampler = S;
  static constexpr bool varies = true;

  PerElement(const Operands& all, Type output, std::uint64_t* firstInvalid)
      : readers_(L::withArguments([&](auto i, auto /*zero*/) { return all.of[i.value]; },
                                  [](const auto&... operands) { return cuda::std::tuple(Readers(operands)...); })),
        output_(output),
        firstInvalid_(firstInvalid) {}

  /// Whether the readers can read a job's operands.
  static bool suits(const Job& job) {
    const Operand* next = job.plan->operands->of;
    return (Readers::suits(*next++, job.first) && ...);
  }

  [[nodiscard]] __device__ static decltype(auto) table() { return S::table(); }

  [[nodiscard]] __device__ S at(std::uint64_t index) const {
    return withReaders([&](const Readers&... readers) { return samplerOf(readers.at(index)...); });
  }

  __device__ bool check(std::uint64_t index) const {
    const bool valid = withReaders([&](const Readers&... readers) { return accepts(readers.at(index)...); });
    if (!valid) atomicMin(reinterpret_cast<unsigned long long*>(firstInvalid_), index);
    return valid;
  }

  __device__ void prefetch(std::uint64_t first, unsigned count, unsigned rank) const {
    withReaders([&](const Readers&... readers) { (readers.prefetch(first, count, rank), ...); });
  }

  /// Calls `use(samplerAt)` if every element of the step is valid.
  template <class Step, class Use>
  __device__ void withStep(Step step, Use use) const {
    const auto withColumns = [&](const auto&... columns) {
      bool valid = true;
#pragma unroll
      for (unsigned e = 0; e < Step::count; ++e) valid &= accepts(columns.values[e]...);
      if (valid) [[likely]] {
        use([&](unsigned e) { return samplerOf(columns.values[e]...); });
      } else {
#pragma unroll 1
        for (unsigned e = 0; e < Step::count; ++e) check(step.indexOf(e));
      }
    };
    withReaders([&](const Readers&... readers) { withColumns(readers.column(step)...); });
  }

 private:
  template <class Use>
  __device__ decltype(auto) withReaders(Use use) const {
    return cuda::std::apply(use, readers_);
  }

  template <class... Given>
  [[nodiscard]] __device__ bool accepts(Given... given) const {
    return L::acceptsFor(Real<typename S::Value> ? typeOf<typename S::Value> : output_, given...);
  }

  template <class... Given>
  __device__ static S samplerOf(Given... given) {
    const auto widened = [all = cuda::std::tuple(given...)](auto i, auto zero) -> decltype(zero) {
      return cuda::std::get<i.value>(all);
    };
    return L::withArguments(widened, [](auto... arguments) { return S(arguments...); });
  }

  cuda::std::tuple<Readers...> readers_;
  Type output_;
  std::uint64_t* firstInvalid_;
};

/// The type that the arrays of an argument most likely have: a wide one just where the values of the law are wide.
template <Sampler S, class Argument>
using LikelyElement = std::conditional_t<sizeof(typename S::Value) == 8 && !std::derived_from<S, YieldsCounts>,
                                         WideElement<Argument>, NarrowElement<Argument>>;

template <Sampler S, class L, class... Arguments>
auto fromAnyArrays(const Law<L, Arguments...>&) -> PerElement<L, S, AnyReader<Arguments>...>;
template <Sampler S, class L, class... Arguments>
auto fromLikelyArrays(const Law<L, Arguments...>&) -> PerElement<L, S, PackReader<LikelyElement<S, Arguments>>...>;

/// Samplers for any parameters, and for those that can be read in packs.
template <class L, Sampler S>
using FromAnyArrays = decltype(fromAnyArrays<S>(std::declval<L>()));
template <class L, Sampler S>
using FromLikelyArrays = decltype(fromLikelyArrays<S>(std::declval<L>()));

}  // namespace variate::detail::gpu
