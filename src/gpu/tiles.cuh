// What the kernels for scalar laws share. A thread block takes one tile: it runs every first attempt, queues those that
// did not stand, and finishes them in full warps, so that a rare branch does not hold up 31 other threads.
//
// A finish overwrites a value that is already stored. That is cheap only while the value is still in the L2 cache, so
// tiles are small, and each is finished before its block ends.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "core/job.hpp"
#include "gpu/steps.cuh"
#include "gpu/words.cuh"
#include "variate/sampling/sampler.hpp"

namespace variate::detail::gpu {

/// Whether a sampler takes more words than its value holds. Such samplers are bound by arithmetic, not by memory.
template <Sampler S>
inline constexpr bool isCompound = S::wordCount > wordsIn<typename S::Value>;

/// The most values that a kernel gives a thread. Larger tiles finish in fuller warps, and spread the cost of a start.
template <class Samplers>
inline constexpr unsigned mostPerThread = !Samplers::varies && Samplers::Sampler::wordCount == 1 ? 48 : 32;

/// A bit for each of a thread's values.
template <class Samplers>
using FailureMask = std::conditional_t<(mostPerThread<Samplers> > 32), std::uint64_t, std::uint32_t>;

/// What a kernel needs of a job.
struct Run {
  void* out;
  Type type;
  /// The values that each block takes, but for the `shortfall` of the first, which aligns the stores of the others.
  std::uint32_t tileSize;
  std::uint32_t shortfall;
  std::uint64_t first;
  std::uint64_t count;
  Words words;
};

/// The part of a run that this block takes.
struct Tile {
  __device__ Tile(const Run& run, std::uint32_t shortfall)
      : start(std::uint64_t{blockIdx.x} * run.tileSize - (blockIdx.x == 0 ? 0 : shortfall)),
        count(static_cast<unsigned>(min(std::uint64_t{blockIdx.x + 1} * run.tileSize - shortfall, run.count) - start)) {
  }

  std::uint64_t start;
  unsigned count;
};

/// Calls `use` with the output as an array of its own type, and a function that turns a value into that type.
template <Sampler S, class Use>
__device__ inline void withOutput(const Run& run, Use use) {
  using Value = typename S::Value;
  if constexpr (std::derived_from<S, YieldsCounts>) {
    withType(run.type,
             [&]<class T>(T /*zero*/) { use(static_cast<T*>(run.out), [](Value v) { return countAs<T>(v); }); });
  } else {
    use(static_cast<Value*>(run.out), [](Value v) { return v; });
  }
}

/// A copy of a table in shared memory, made by all the threads of a block. A barrier must come before it is read.
template <class Table>
__device__ inline const Table& shareTable(const Table& table) {
  __shared__ Table shared;
  if constexpr (!std::is_empty_v<Table>) {
    static_assert(alignof(Table) >= sizeof(uint4));
    constexpr unsigned pieces = sizeof(Table) / sizeof(uint4);
#pragma unroll
    for (unsigned done = 0; done < pieces; done += threads) {
      const unsigned i = done + threadIdx.x;
      if (done + threads <= pieces || i < pieces) {
        reinterpret_cast<uint4*>(&shared)[i] = reinterpret_cast<const uint4*>(&table)[i];
      }
    }
  }
  return shared;
}

/// Notes which first attempts of a step need a finish. If that is seldom, one that does stands for them all.
template <Sampler S, unsigned Count>
class Failures {
 public:
  /// The value of the step's e-th attempt.
  __device__ typename S::Value note(unsigned e, Attempt<typename S::Value> attempt) {
    if (!attempt.stands) bits_ |= 1U << e;
    allStand_ &= attempt.stands;
    return attempt.value;
  }

  [[nodiscard]] __device__ std::uint32_t bits() const {
    return std::derived_from<S, SeldomRetries> ? (allStand_ ? 0 : (1U << Count) - 1) : bits_;
  }

 private:
  std::uint32_t bits_ = 0;
  bool allStand_ = true;
};

/// Finishes and stores the run's value `index`.
template <Start From, class Samplers>
__device__ inline void finishOne(const Samplers& samplers, const Run& run, std::uint64_t index) {
  using S = typename Samplers::Sampler;
  const S& sampler = samplers.at(run.first + index);
  const auto group = wordsOf<S::wordCount, From>(run.words, index);
  if (std::derived_from<S, SeldomRetries> && sampler.first(group.words, samplers.table()).stands) return;
  Retries retries(run.words.retryKey, run.words.position + index * S::wordCount, group.words[0]);
  retries.startBlock();
  const auto value = sampler.finish(group.words, retries);
  withOutput<S>(run, [&](auto* out, auto convert) { out[index] = convert(value); });
}

/// The elements of a tile that wait to be finished, in shared memory.
class FinishQueue {
 public:
  /// A barrier must follow.
  __device__ void clear() {
    if (threadIdx.x == 0) queued_ = 0;
  }

  /// Finishes the element `elementOf(thread, k)` for each bit k of each thread's `failed`. All threads must call it.
  template <Start From, class Samplers, class Mask, class ElementOf>
  __device__ void finish(const Samplers& samplers, const Run& run, Tile tile, Mask failed, ElementOf elementOf) {
    if constexpr (mayRetry<typename Samplers::Sampler>) {
      unsigned waiting = push(failed);
      const unsigned lane = threadIdx.x % warpLanes;
      // Most warps leave here, before the set-up of the loop.
      if (threadIdx.x - lane >= waiting) return;
      for (;;) {
        const unsigned queued = min(waiting, +capacity);
        for (unsigned q = threadIdx.x; q - lane < queued; q += threads) {
          if (q < queued) {
            finishOne<From>(samplers, run, tile.start + elementOf(entries_[q] % threads, entries_[q] / threads));
          }
          // Otherwise lanes that are done early go on alone, and each later value takes several passes.
          __syncwarp();
        }
        if (waiting <= capacity) return;
        __syncthreads();
        clear();
        __syncthreads();
        waiting = push(failed);
      }
    }
  }

 private:
  static constexpr unsigned capacity = 4 * threads;

  /// Takes as many of each thread's failures as fit, and returns how many the block had.
  template <class Mask>
  __device__ unsigned push(Mask& failed) {
    if (failed != 0) take(failed);
    __syncthreads();
    return queued_;
  }

  template <class Mask>
  __device__ void take(Mask& failed) {
#pragma unroll 1
    for (unsigned place = atomicAdd(&queued_, __popcll(failed)); failed != 0 && place < capacity; ++place) {
      const unsigned k = sizeof(Mask) == 4 ? 31 - __clz(static_cast<int>(failed)) : 63 - __clzll(failed);
      entries_[place] = static_cast<std::uint16_t>(k * threads + threadIdx.x);
      failed ^= Mask{1} << k;
    }
  }

  std::uint16_t entries_[capacity];
  unsigned queued_;
};

}  // namespace variate::detail::gpu
