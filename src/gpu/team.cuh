// The lanes that share a row on the GPU: one thread, part of a warp, a warp or a whole block, by the row's length.
// rows/row.hpp says what each call does.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "gpu/steps.cuh"
#include "rows/row.hpp"

namespace variate::detail::gpu {

class Team {
 public:
  static constexpr std::uint32_t width = 1;
  static constexpr bool isCheckedFirst = false;

  __device__ Team(std::uint32_t lanes, std::uint64_t* verdict)
      : lanes_(lanes),
        lane_(threadIdx.x & (lanes - 1)),
        mask_(lanes >= warpLanes ? ~0U : ((1U << lanes) - 1) << (threadIdx.x - lane_) % warpLanes),
        verdict_(verdict) {}

  [[nodiscard]] __device__ std::uint32_t size() const { return lanes_; }

  template <class Step>
  __device__ void each(std::uint32_t count, Step step) const {
    for (std::uint32_t i = lane_; i < count; i += lanes_) step(i);
    wait();
  }

  /// It starts from the end, which is the likeliest to be still in the cache.
  template <class T, class Change>
  __device__ void update(std::uint32_t count, T* values, Change change) const {
    constexpr std::uint32_t inFlight = 8;
    const std::uint32_t inRuns = count & (0 - inFlight * lanes_);
    for (std::uint32_t i = inRuns + lane_; i < count; i += lanes_) values[i] = change(values[i]);
    for (std::uint32_t end = inRuns; end > 0; end -= inFlight * lanes_) {
      T* const run = values + (end - inFlight * lanes_ + lane_);
      T read[inFlight];
      for (std::uint32_t j = 0; j < inFlight; ++j) read[j] = run[j * lanes_];
      for (std::uint32_t j = 0; j < inFlight; ++j) run[j * lanes_] = change(read[j]);
    }
    wait();
  }

  __device__ void wait() const {
    if (lanes_ > warpLanes) {
      __syncthreads();
    } else if (lanes_ > 1) {
      __syncwarp(mask_);
    }
  }

  template <class T, class At, class Combine>
  __device__ T reduce(std::uint32_t count, T identity, At at, Combine combine) const {
    T partial = identity;
    std::uint32_t i = lane_;
    // A lane starts several loads before it waits for one.
    const auto takeRuns = [&]<std::uint32_t Length>() {
#pragma unroll 1
      for (; i + (Length - 1) * lanes_ < count; i += Length * lanes_) {
        T read[Length];
#pragma unroll
        for (std::uint32_t j = 0; j < Length; ++j) read[j] = at(i + j * lanes_);
        for (const T value : read) partial = combine(partial, value);
      }
    };
    if constexpr (Real<T>) {
      takeRuns.template operator()<8>();
      takeRuns.template operator()<3>();
    }
    takeRuns.template operator()<1>();
    if (lanes_ > warpLanes) partial = foldWarps(partial, combine);
    for (std::uint32_t half = min(lanes_, +warpLanes) / 2; half > 0; half /= 2) {
      partial = combine(partial, exchange(partial, half));
    }
    return partial;
  }

  [[nodiscard]] __device__ WideUnsigned* sums() const {
    __shared__ WideUnsigned all[mostLanes];
    return all + (threadIdx.x - lane_);
  }
  [[nodiscard]] __device__ std::int64_t* counts() const {
    __shared__ std::int64_t all[mostLanes];
    return all + (threadIdx.x - lane_);
  }
  [[nodiscard]] __device__ std::uint32_t* bounds() const {
    __shared__ std::uint32_t all[mostLanes * realsPerLane];
    return all + std::size_t{threadIdx.x - lane_} * realsPerLane;
  }
  [[nodiscard]] __device__ std::uint16_t* tallies() const {
    alignas(double) __shared__ std::uint16_t all[mostLanes * talliesPerLane];
    return all + std::size_t{threadIdx.x - lane_} * talliesPerLane;
  }
  [[nodiscard]] __device__ double* reals() const {
    static_assert(realsPerLane * sizeof(double) <= talliesPerLane * sizeof(std::uint16_t));
    return reinterpret_cast<double*>(tallies());
  }

  /// Atomics take a pair of tallies at once.
  __device__ static void increment(std::uint16_t& tally) {
    const auto odd = static_cast<std::uint32_t>(__cvta_generic_to_shared(&tally)) / 2 % 2;
    atomicAdd(reinterpret_cast<std::uint32_t*>(&tally - odd), 1U << 16 * odd);
  }
  template <class T>
  __device__ static void increment(T& count) {
    using Atomic = std::conditional_t<std::same_as<T, std::int64_t>, unsigned long long, T>;
    atomicAdd(reinterpret_cast<Atomic*>(&count), Atomic{1});
  }

  __device__ void report(std::uint64_t number) const {
    if (verdict_ != nullptr && number < *verdict_) atomicMin(reinterpret_cast<unsigned long long*>(verdict_), number);
  }

 private:
  template <class T>
  __device__ T exchange(T value, std::uint32_t distance) const {
    std::uint32_t words[sizeof(T) / 4];
    memcpy(words, &value, sizeof value);
    for (std::uint32_t& word : words) word = __shfl_xor_sync(mask_, word, static_cast<int>(distance));
    memcpy(&value, words, sizeof value);
    return value;
  }

  /// The halvings from a block down to a warp, which every warp does for itself.
  template <class T, class Combine>
  __device__ T foldWarps(T partial, Combine combine) const {
    static_assert(mostLanes == 8 * warpLanes);
    __shared__ T all[mostLanes];
    all[lane_] = partial;
    __syncthreads();
    const auto pair = [&](int w) {
      return combine(all[lane_ % warpLanes + w * warpLanes], all[lane_ % warpLanes + (w + 4) * warpLanes]);
    };
    partial = combine(combine(pair(0), pair(2)), combine(pair(1), pair(3)));
    __syncthreads();
    return partial;
  }

  std::uint32_t lanes_;
  std::uint32_t lane_;
  std::uint32_t mask_;
  std::uint64_t* verdict_;
};

}  // namespace variate::detail::gpu
