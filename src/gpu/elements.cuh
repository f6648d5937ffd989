// The GPU's driver for scalar laws: chooses a kernel and a tile size for a job, and queues it.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/executor.hpp"
#include "core/job.hpp"
#include "core/stores.hpp"
#include "gpu/fused_kernel.cuh"
#include "gpu/samplers.cuh"
#include "gpu/staged_kernel.cuh"

namespace variate::detail::gpu {

/// Tiles shrink until a job has this many, about two for each multiprocessor.
inline constexpr std::uint64_t fewestTiles = 256;

/// The most values for a thread such that the tiles in flight, with their parameters, fit in the L2 cache.
template <Sampler S>
std::uint64_t mostInCache(const Plan& plan) {
  std::size_t bytesPerValue = plan.valueBytes;
  if (plan.operands) {
    for (const Operand& operand : plan.operands->of) bytesPerValue += operand.isDense() ? sizeOf(operand.type) : 0;
  }
  // With nothing to finish, smaller tiles read their parameters faster still.
  return (plan.operands && !mayRetry<S> ? 96 : 192) / bytesPerValue;
}

/// Queues a kernel whose threads take a multiple of `Layout::step` values each, or at most `Layout::mostLoose`.
template <template <class> class Layout, class Samplers>
void launchTiles(void (*kernel)(Samplers, Run), const Samplers& samplers, const Job& job, const Launch& launch,
                 std::uint32_t shortfall = 0) {
  using S = typename Samplers::Sampler;
  constexpr std::uint64_t step = Layout<Samplers>::step;
  const std::uint64_t wanted = isCompound<S> ? mostPerThread<Samplers> : mostInCache<S>(*job.plan);
  const std::uint64_t most = clamp<std::uint64_t>(wanted, step, mostPerThread<Samplers>) / step * step;
  auto perThread = clamp<std::uint64_t>(job.count / (fewestTiles * threads), 1, most);
  if (perThread > Layout<Samplers>::mostLoose) perThread = (perThread + step - 1) / step * step;
  const auto tileSize = static_cast<std::uint32_t>(perThread * threads);
  const auto tiles = static_cast<unsigned>((job.count + shortfall - 1) / tileSize + 1);
  kernel<<<tiles, threads, 0, launch.stream>>>(
      samplers, Run{job.out, job.plan->type, tileSize, shortfall, job.first, job.count, job.words});
}

/// How many values the job's output starts past the start of a cache line.
inline std::uint32_t misalignmentOf(const Job& job) {
  return static_cast<std::uint32_t>(std::bit_cast<std::uintptr_t>(job.out) % cacheLine / job.plan->valueBytes);
}

/// Whether a job's words and output suit the fused kernel.
inline bool isAligned(const Job& job) {
  return job.words.buffer == nullptr && job.words.position % 4 == 0 &&
         misalignmentOf(job) * job.plan->valueBytes % 32 == 0;
}

template <Sampler S>
void launchShared(const Shared<S>& samplers, const Job& job, const Launch& launch) {
  if constexpr (isFusable<S>) {
    if (isAligned(job)) return launchTiles<Fused>(fillFused<Shared<S>>, samplers, job, launch);
  }
  launchTiles<Staged>(fillStaged<Shared<S>>, samplers, job, launch, misalignmentOf(job));
}

template <class L, Sampler S>
void launchPerElement(const Job& job, const Launch& launch) {
  // A count with three parameters has so much code that a pack of them would outgrow the instruction cache.
  if constexpr (isFusable<S> && (!std::derived_from<S, YieldsCounts> || L::signature.size() < 3)) {
    using Likely = FromLikelyArrays<L, S>;
    if (!launch.checkOnly && isAligned(job) && Likely::suits(job)) {
      const Likely samplers(*job.plan->operands, job.plan->type, launch.firstInvalid);
      return launchTiles<Fused>(fillFused<Likely>, samplers, job, launch);
    }
  }
  using Any = FromAnyArrays<L, S>;
  const Any samplers(*job.plan->operands, job.plan->type, launch.firstInvalid);
  launchTiles<Staged>(launch.checkOnly ? checkTiles<Any> : fillStaged<Any>, samplers, job, launch, misalignmentOf(job));
}

template <class L, Sampler S>
void launchElements(const Job& job, const Launch& launch) {
  if constexpr (!L::signature.empty()) {
    if (job.plan->operands) return launchPerElement<L, S>(job, launch);
  }
  const auto mirror = [&]<class Store>(const Store& store) {
    return static_cast<const Store*>(launch.executor.mirror(std::as_bytes(std::span(&store, 1))));
  };
  const auto launchWith = [&]<Sampler Chosen>(const Chosen& sampler) { launchShared<Chosen>({sampler}, job, launch); };
  L::withNumbers(job.plan->parameters,
                 [&](auto... a) { withFillSampler<S>(job.plan->count, mirror, launchWith, a...); });
}

}  // namespace variate::detail::gpu
