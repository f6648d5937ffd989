// The steps of a weighted choice without replacement. permutations.cu launches them.
#pragma once

#include <cstdint>

#include "gpu/prefetch.cuh"
#include "gpu/steps.cuh"
#include "rows/selection.hpp"

namespace variate::detail::gpu {

/// The four words from an offset, of which those from `end` on are not to be used.
__device__ inline Block fourWords(const Words& words, std::uint64_t offset, std::uint64_t end) {
  const std::uint64_t position = words.position + offset;
  if (words.buffer == nullptr && position % 4 == 0) return Philox::block(words.seed, position / 4, words.stream);
  const auto at = [&](std::uint64_t i) { return offset + i < end ? wordAt(words, offset + i) : 0; };
  return {at(0), at(1), at(2), at(3)};
}

/// The finishing time of a class, from wherever its words are.
__device__ inline std::uint64_t timeOf(const RowJob& job, std::uint64_t row, std::uint32_t index) {
  const std::uint64_t offset = row * job.wordsPerValue + std::uint64_t{index} * wordsPerRacer;
  const std::uint32_t own[] = {wordAt(job.words, offset), wordAt(job.words, offset + 1)};
  return finishingTime(job.rowOf(0, row).at(index), own, job.words.retryKey, job.words.position + offset);
}

/// A block runs a long row's race, two racers to a thread at a time. It lists those who beat a bound, and lowers that
/// when the list might overflow. No time goes to global memory.
struct RunRace {
  static constexpr std::uint32_t threads = 256;
  static constexpr std::uint32_t mostWinners = 512;

  __device__ void operator()(std::uint64_t thread) const {
    __shared__ Shortlist list;
    __shared__ StandardExponential::Table layers;
    const std::uint64_t row = thread / threads;
    const Row weights = job.rowOf(0, row);
    const std::size_t size = sizeOf(weights.type);
    for (std::uint32_t i = threadIdx.x; i < sizeof layers.entries / sizeof layers.entries[0]; i += threads) {
      layers.entries[i] = StandardExponential::table().entries[i];
    }
    list.clear();
    // At least k have a weight, and so beat this.
    Racer bound = racerOf(UINT64_MAX, 0);
    std::uint32_t timed = 0;
    for (std::uint32_t start = 0; start < job.classes; start += tile) {
      const std::uint32_t first = start + 2 * threadIdx.x;
      if (first + tile < job.classes) prefetch(static_cast<const std::byte*>(weights.data) + (first + tile) * size);
      double weight[2];
      weights.read([&](auto at) {
        for (std::uint32_t j = 0; j < 2; ++j) weight[j] = at(min(first + j, job.classes - 1));
      });
      const std::uint64_t offset = row * job.wordsPerValue + std::uint64_t{first} * wordsPerRacer;
      const Block block = fourWords(job.words, offset, (row + 1) * job.wordsPerValue);
      const std::uint32_t own[] = {block.a, block.b, block.c, block.d};
      bool crowded = false;
#pragma unroll
      for (std::uint32_t j = 0; j < 2; ++j) {
        const auto attempt =
            StandardExponential::firstExponential<double>(bitsAt<double>(own + j * wordsPerRacer), layers);
        const bool isBeaten = attempt.stands && earliestTimeOver(attempt.value, weight[j]) > highHalf(bound);
        if (isBeaten || weight[j] == 0 || first + j >= job.classes) continue;
        const std::uint32_t place = list.add(racerOf(toBits(attempt.value), first + j));
        if (!attempt.stands) list.unfinished[atomicAdd(&list.unfinishedCount, 1U)] = static_cast<std::uint16_t>(place);
        crowded = place + tile >= capacity;
      }
      if (__syncthreads_or(crowded ? 1 : 0) == 0 && start + tile < job.classes) continue;
      findTimes(list, timed, row);
      bound = cut(list, bound);
      timed = list.count;
      __syncthreads();
    }
    sort(list);
    for (std::uint32_t i = threadIdx.x; i < k; i += threads) {
      storeCount(job.out, job.type, row * k + i, static_cast<std::int64_t>(list.racers[i]));
    }
  }

  RowJob job;
  std::uint32_t k;

 private:
  static constexpr std::uint32_t tile = 2 * threads;
  static constexpr std::uint32_t perThread = 6;
  static constexpr std::uint32_t capacity = perThread * threads;
  static_assert(mostWinners + mostWinners / 4 + 8 + tile <= capacity);

  struct Shortlist {
    __device__ void clear() {
      if (threadIdx.x == 0) {
        count = unfinishedCount = latest = 0;
        earliest = UINT32_MAX;
      }
      __syncthreads();
    }

    __device__ std::uint32_t add(Racer racer) {
      const std::uint32_t place = atomicAdd(&count, 1U);
      racers[place] = racer;
      return place;
    }

    Racer racers[capacity];
    /// The places of those whose first attempt did not stand.
    std::uint16_t unfinished[capacity];
    std::uint32_t count;
    std::uint32_t unfinishedCount;
    /// The range of the times' leading words.
    std::uint32_t earliest;
    std::uint32_t latest;
  };

  __device__ static std::uint64_t highHalf(Racer racer) { return static_cast<std::uint64_t>(racer >> 64); }

  /// Those from `first` on were listed with their exponential. Their times are found here, in full warps.
  __device__ void findTimes(Shortlist& list, std::uint32_t first, std::uint64_t row) const {
    const Row weights = job.rowOf(0, row);
    for (std::uint32_t i = first + threadIdx.x; i < list.count; i += threads) {
      const auto index = static_cast<std::uint32_t>(list.racers[i]);
      list.racers[i] = racerOf(timeOver(bitCast<double>(highHalf(list.racers[i])), weights.at(index)), index);
    }
    __syncthreads();
    for (std::uint32_t i = threadIdx.x; i < list.unfinishedCount; i += threads) {
      Racer& racer = list.racers[list.unfinished[i]];
      const auto index = static_cast<std::uint32_t>(racer);
      racer = racerOf(timeOf(job, row, index), index);
    }
    __syncthreads();
  }

  /// A bitonic sort. Every comparison puts the earlier first, so those with a place past the end can be left out.
  __device__ static void sort(Shortlist& list) {
    for (std::uint32_t sorted = 1; sorted < list.count; sorted *= 2) {
      for (std::uint32_t gap = sorted; gap > 0; gap /= 2) {
        for (std::uint32_t pair = threadIdx.x; pair + (pair & (0 - gap)) < list.count; pair += threads) {
          const std::uint32_t low = pair + (pair & (0 - gap));
          const std::uint32_t high = low ^ (gap == sorted ? 2 * gap - 1 : gap);
          if (high >= list.count) continue;
          const Racer a = list.racers[low];
          const Racer b = list.racers[high];
          list.racers[low] = min(a, b);
          list.racers[high] = max(a, b);
        }
        __syncthreads();
      }
    }
  }

  /// Bisects for a bound that about k beat, and drops the rest. No two racers are equal, so there is one.
  __device__ Racer cut(Shortlist& list, Racer bound) const {
    Racer own[perThread];
    std::uint32_t earliest = UINT32_MAX;
    std::uint32_t latest = 0;
#pragma unroll
    for (std::uint32_t i = 0; i < perThread; ++i) {
      own[i] = bound;
      if (i * threads + threadIdx.x >= list.count) continue;
      own[i] = list.racers[i * threads + threadIdx.x];
      earliest = min(earliest, highWord(highHalf(own[i])));
      latest = max(latest, highWord(highHalf(own[i])));
    }
    atomicMin(&list.earliest, earliest);
    atomicMax(&list.latest, latest);
    __syncthreads();
    Racer low = Racer{list.earliest} << 96;
    bound = min(bound, (Racer{list.latest} + 1) << 96);

    const auto beating = [&](Racer limit) -> std::uint32_t {
      static_assert(perThread < 8);
      int count = 0;
      for (const Racer racer : own) count += racer < limit ? 1 : 0;
      return __syncthreads_count(count & 1) + 2 * __syncthreads_count(count & 2) + 4 * __syncthreads_count(count & 4);
    };
    for (std::uint32_t kept = beating(bound); kept > k + k / 4 + 8;) {
      const Racer middle = low + (bound - low) / 2;
      const std::uint32_t count = beating(middle);
      if (count < k) {
        low = middle;
      } else {
        bound = middle;
        kept = count;
      }
    }
    list.clear();
    for (const Racer racer : own) {
      if (racer < bound) list.add(racer);
    }
    __syncthreads();
    return bound;
  }
};

struct StartRace {
  __device__ void operator()(std::uint32_t racer) const {
    times[racer] = timeOf(job, racer / job.classes, racer % job.classes);
    if (racers != nullptr) racers[racer] = racer;
  }

  RowJob job;
  std::uint64_t* times;
  std::uint32_t* racers;
};

/// Takes a row's few winners one at a time, with no sort. Each lane of a warp knows the leader among every 32nd racer,
/// and all of them help it to find its next.
struct PickWinners {
  struct Leader {
    __device__ void challenge(Leader other) {
      if (other.time < time || (other.time == time && other.index < index)) *this = other;
    }
    [[nodiscard]] __device__ Leader bestInWarp() const {
      Leader best = *this;
      for (int half = warpLanes / 2; half > 0; half /= 2) {
        best.challenge({__shfl_xor_sync(~0U, best.time, half), __shfl_xor_sync(~0U, best.index, half)});
      }
      return best;
    }

    std::uint64_t time;
    std::uint32_t index;
  };

  __device__ void operator()(std::uint64_t thread) const {
    const std::uint32_t lane = thread % warpLanes;
    const std::uint64_t row = thread / warpLanes;
    std::uint64_t* const own = times + row * classes;
    const auto bestOf = [&](std::uint32_t first, std::uint32_t stride) {
      Leader best{UINT64_MAX, UINT32_MAX};
#pragma unroll 4
      for (std::uint32_t i = first; i < classes; i += stride) best.challenge({own[i], i});
      return best;
    };
    Leader leader = bestOf(lane, warpLanes);
    for (std::uint32_t place = 0; place < k; ++place) {
      const std::uint32_t winner = leader.bestInWarp().index;
      if (lane == 0) {
        storeCount(out, type, row * k + place, winner);
        own[winner] = UINT64_MAX;
      }
      __syncwarp();
      const Leader next = bestOf(winner % warpLanes + lane * warpLanes, warpLanes * warpLanes).bestInWarp();
      if (lane == winner % warpLanes) leader = next;
      __syncwarp();
    }
  }

  std::uint64_t* times;
  std::uint32_t classes;
  std::uint32_t k;
  void* out;
  Type type;
};

struct FindRows {
  __device__ void operator()(std::uint32_t place) const { rows[place] = racers[place] / classes; }

  const std::uint32_t* racers;
  std::uint32_t classes;
  std::uint64_t* rows;
};

struct TakeWinners {
  __device__ void operator()(std::uint32_t i) const {
    storeCount(out, type, i, racers[i / k * classes + i % k] % classes);
  }

  const std::uint32_t* racers;
  std::uint32_t classes;
  std::uint32_t k;
  void* out;
  Type type;
};

}  // namespace variate::detail::gpu
