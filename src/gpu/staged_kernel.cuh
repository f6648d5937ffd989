// The general kernel for scalar laws: any engine, position, address and parameters. Each warp takes its own part of the
// tile, with neighbouring values on neighbouring lanes, and passes their words through shared memory.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

#include "gpu/samplers.cuh"
#include "gpu/steps.cuh"
#include "gpu/tiles.cuh"
#include "gpu/words.cuh"

namespace variate::detail::gpu {

template <class Samplers>
struct Staged {
  using S = typename Samplers::Sampler;
  /// A thread takes this many values at once. More of a long sampler would outgrow the instruction cache.
  static constexpr unsigned step = [] {
    if (std::same_as<typename S::Value, std::int64_t>) return Samplers::varies ? 2U : 4U;
    const unsigned wordsAtOnce = isCompound<S> ? 8 : (Samplers::varies ? 4 * S::wordCount : 16);
    return std::bit_floor(max(wordsAtOnce / S::wordCount, 1U));
  }();
  /// It makes the words of this many at once, which fill whole blocks.
  static constexpr unsigned refill = max<unsigned>(step, sizeof(WordGroup<4>) / alignof(WordGroup<S::wordCount>));
  static constexpr unsigned mostLoose = 0;
};

template <class Samplers>
__global__ void __launch_bounds__(threads, residentBlocks)
    fillStaged(const __grid_constant__ Samplers samplers, const __grid_constant__ Run run) {
  using S = typename Samplers::Sampler;
  constexpr unsigned step = Staged<Samplers>::step;
  constexpr unsigned refill = Staged<Samplers>::refill;
  constexpr unsigned warps = threads / warpLanes;
  __shared__ FinishQueue queue;
  __shared__ typename WarpWords<S::wordCount, refill>::Room rooms[warps];
  const Tile tile(run, run.shortfall);
  // The shuffle tells the compiler that a warp's lanes share this.
  const unsigned warp = __shfl_sync(~0U, threadIdx.x / warpLanes, 0);
  const unsigned lane = threadIdx.x % warpLanes;
  const unsigned perWarp = run.tileSize / warps;
  const unsigned end = min((warp + 1) * perWarp, tile.count);
  const auto prefetch = [&](unsigned i) {
    if (i < end) samplers.prefetch(run.first + tile.start + i, min(end - i, step * warpLanes), lane);
  };
  queue.clear();
  prefetch(warp * perWarp);
  const auto& table = shareTable<typename S::Table>(samplers.table());
  WarpWords<S::wordCount, refill> words(rooms[warp], run.words, tile.start + warp * perWarp);
  __syncthreads();

  FailureMask<Samplers> failed = 0;
#pragma unroll 1
  for (unsigned k = 0, i = warp * perWarp; i < end; k += step, i += step * warpLanes) {
    prefetch(i + step * warpLanes);
    if (k % refill == 0) words.refill(run.count);
    const bool isWhole = i + step * warpLanes <= end;
    const LaneStep<step> elements{run.first + tile.start + i + lane, run.first + run.count - 1, isWhole};
    samplers.withStep(elements, [&](auto samplerAt) {
      typename S::Value values[step];
      Failures<S, step> failures;
#pragma unroll
      for (unsigned e = 0; e < step; ++e) {
        values[e] = failures.note(e, samplerAt(e).first(words.at(k % refill + e).words, table));
      }
      const auto store = [&](unsigned count) {
        withOutput<S>(run, [&](auto* out, auto convert) {
#pragma unroll
          for (unsigned e = 0; e < step; ++e) {
            if (e < count) (out + tile.start + i + lane)[e * warpLanes] = convert(values[e]);
          }
        });
        failed |= FailureMask<Samplers>{failures.bits() & ((1U << count) - 1)} << k;
      };
      isWhole ? store(step) : store((end - i + warpLanes - 1 - lane) / warpLanes);
    });
  }
  queue.finish<Start::Anywhere>(samplers, run, tile, failed, [perWarp](unsigned thread, unsigned k) {
    return thread / warpLanes * perWarp + k * warpLanes + thread % warpLanes;
  });
}

/// Looks for invalid arguments, and draws nothing.
template <class Samplers>
__global__ void checkTiles(const __grid_constant__ Samplers samplers, const __grid_constant__ Run run) {
  const Tile tile(run, run.shortfall);
  samplers.prefetch(run.first + tile.start, tile.count, threadIdx.x);
  for (unsigned i = threadIdx.x; i < tile.count; i += threads) samplers.check(run.first + tile.start + i);
}

}  // namespace variate::detail::gpu
