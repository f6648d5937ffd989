// The fast kernel for scalar laws: Philox at an aligned position, with the output and any parameter arrays aligned too.
// A Philox block's words never leave the registers, and its values are stored at once.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "gpu/samplers.cuh"
#include "gpu/steps.cuh"
#include "gpu/tiles.cuh"
#include "gpu/words.cuh"

namespace variate::detail::gpu {

/// Whether each Philox block holds whole values, or each value whole blocks.
template <Sampler S>
inline constexpr bool isFusable = 4 % S::wordCount == 0 || S::wordCount % 4 == 0;

template <class Samplers>
struct Fused {
  using S = typename Samplers::Sampler;
  /// A pack is the fewest values that take whole blocks.
  static constexpr unsigned perPack = max(4 / S::wordCount, 1);
  static constexpr unsigned blocksPerPack = perPack * S::wordCount / 4;
  /// Making several blocks at once hides the latency of each. Building samplers too leaves registers for fewer.
  static constexpr unsigned blocksAtOnce = !Samplers::varies ? 4 : (std::derived_from<S, YieldsCounts> ? 1 : 2);
  static constexpr unsigned packs = max(blocksAtOnce / blocksPerPack, 1U);
  static constexpr unsigned step = packs * perPack;
  static constexpr unsigned mostLoose = perPack - 1;
};

/// Attempts and stores a step of a thread's values, from the tile's given pack on. It returns a bit for each that may
/// need a finish.
template <class Samplers, class Table>
__device__ inline std::uint32_t attemptPacks(const Samplers& samplers, const Table& table, const Run& run, Tile tile,
                                             std::uint64_t firstBlock, unsigned pack) {
  using F = Fused<Samplers>;
  using S = typename F::S;
  Failures<S, F::step> failures;
  samplers.withStep(PackStep<F::packs, F::perPack>{run.first + tile.start + pack * F::perPack}, [&](auto samplerAt) {
    typename S::Value values[F::step];
#pragma unroll
    for (unsigned p = 0; p < F::packs; ++p) {
      std::uint32_t words[4 * F::blocksPerPack];
#pragma unroll
      for (unsigned b = 0; b < F::blocksPerPack; ++b) {
        putBlock(nearbyBlock(run.words, firstBlock, (pack + p * threads) * F::blocksPerPack + b), words + 4 * b);
      }
#pragma unroll
      for (unsigned e = p * F::perPack; e < (p + 1) * F::perPack; ++e) {
        values[e] = failures.note(e, samplerAt(e).first(words + (e - p * F::perPack) * S::wordCount, table));
      }
    }
    withOutput<S>(run, [&]<class T>(T* out, auto convert) {
#pragma unroll
      for (std::size_t p = 0; p < F::packs; ++p) {
        Pack<T, F::perPack> converted;
        for (unsigned e = 0; e < F::perPack; ++e) converted.values[e] = convert(values[p * F::perPack + e]);
        (reinterpret_cast<Pack<T, F::perPack>*>(out + tile.start) + pack)[p * threads] = converted;
      }
    });
  });
  return failures.bits();
}

template <class Samplers>
__global__ void __launch_bounds__(threads, residentBlocks)
    fillFused(const __grid_constant__ Samplers samplers, const __grid_constant__ Run run) {
  using F = Fused<Samplers>;
  using S = typename F::S;
  __shared__ FinishQueue queue;
  const Tile tile(run, 0);
  const std::uint64_t firstBlock = (run.words.position + tile.start * S::wordCount) / 4;
  const unsigned inSteps = hasNoCarry(firstBlock, threads * mostPerThread<Samplers> * F::blocksPerPack)
                               ? tile.count / (threads * F::step) * F::step
                               : 0;
  const auto prefetch = [&](unsigned k) {
    if (!isCompound<S> && k < inSteps)
      samplers.prefetch(run.first + tile.start + k * threads, F::step * threads, threadIdx.x);
  };
  queue.clear();
  prefetch(0);

  FailureMask<Samplers> failed = 0;
  if (inSteps > 0) {
    const auto& table = shareTable<typename S::Table>(samplers.table());
    __syncthreads();
#pragma unroll 1
    for (unsigned k = 0; k < inSteps; k += F::step) {
      prefetch(k + F::step);
      const unsigned pack = k / F::perPack * threads + threadIdx.x;
      failed |= FailureMask<Samplers>{attemptPacks(samplers, table, run, tile, firstBlock, pack)} << k;
    }
  } else {
    __syncthreads();
  }

  // What is left over is loose: one value at a time, each with words made for it alone.
#pragma unroll 1
  for (unsigned k = inSteps, i = k * threads + threadIdx.x; i < tile.count; ++k, i += threads) {
    const std::uint64_t index = tile.start + i;
    if (!samplers.check(run.first + index)) continue;
    const auto group = wordsOf<S::wordCount, Start::OfBlock>(run.words, index);
    const auto first = samplers.at(run.first + index).first(group.words, samplers.table());
    withOutput<S>(run, [&](auto* out, auto convert) { out[index] = convert(first.value); });
    if (!first.stands) failed |= FailureMask<Samplers>{1} << k;
  }
  queue.finish<Start::OfBlock>(samplers, run, tile, failed, [inSteps](unsigned thread, unsigned k) {
    return k < inSteps ? (k / F::perPack * threads + thread) * F::perPack + k % F::perPack : k * threads + thread;
  });
}

}  // namespace variate::detail::gpu
