// How kernels get at a job's words.
#pragma once

#include <curand_philox4x32_x.h>

#include <cstdint>

#include "core/job.hpp"
#include "gpu/steps.cuh"

namespace variate::detail::gpu {

/// The words of one value, aligned so that they load at once.
template <int Count>
struct alignas(Count % 4 == 0 ? 16 : (Count % 2 == 0 ? 8 : 4)) WordGroup {
  std::uint32_t words[Count];
};

/// cuRAND's Philox block with the given number in the job's stream.
__device__ inline WordGroup<4> philoxBlock(const Words& words, std::uint64_t block) {
  const uint4 made =
      curand_Philox4x32_10({lowWord(block), highWord(block), lowWord(words.stream), highWord(words.stream)},
                           {lowWord(words.seed), highWord(words.seed)});
  return {{made.x, made.y, made.z, made.w}};
}

/// Whether the numbers of `count` blocks from `first` on share their high word.
__device__ inline bool hasNoCarry(std::uint64_t first, std::uint32_t count) {
  return lowWord(first) <= UINT32_MAX - count;
}

/// Block `first + offset` where there is no carry, which makes two of Philox's products the same for every offset.
__device__ inline WordGroup<4> nearbyBlock(const Words& words, std::uint64_t first, std::uint32_t offset) {
  return philoxBlock(words, joinWords(lowWord(first) + offset, highWord(first)));
}

__device__ inline void putBlock(const WordGroup<4>& block, std::uint32_t* words) {
  words[0] = block.words[0];
  words[1] = block.words[1];
  words[2] = block.words[2];
  words[3] = block.words[3];
}

/// What a kernel knows of where a job's words start: anywhere in any engine, or with a block of Philox.
enum class Start : std::uint8_t { Anywhere, OfBlock };

/// `Count` of the words, from the one at `skipped` on. A varying index would take them out of the registers.
template <int Count, int Size>
__device__ inline WordGroup<Count> wordsAfter(unsigned skipped, const WordGroup<Size>& all) {
  WordGroup<Count> group;
#pragma unroll
  for (int k = 0; k < Count; ++k) {
    std::uint32_t word = all.words[k];
#pragma unroll
    for (int s = 1; s < 4; ++s) word = k + s < Size && skipped == s ? all.words[min(k + s, Size - 1)] : word;
    group.words[k] = word;
  }
  return group;
}

/// The words of the job's value `index`, made for it alone.
template <int Count, Start From>
__device__ inline WordGroup<Count> wordsOf(const Words& words, std::uint64_t index) {
  constexpr bool aligned = From == Start::OfBlock;
  if (!aligned && words.buffer != nullptr) {
    WordGroup<Count> group;
#pragma unroll
    for (int k = 0; k < Count; ++k) group.words[k] = words.buffer[index * Count + k];
    return group;
  }
  const std::uint64_t position = words.position + index * Count;
  const unsigned skipped = (aligned ? index * Count : position) % 4;
  constexpr int blocks = (Count + (aligned ? 3 : 6)) / 4;
  WordGroup<4 * blocks> all{};
#pragma unroll
  for (int b = 0; b < blocks; ++b) {
    if (aligned || 4 * b < static_cast<int>(skipped) + Count)
      putBlock(philoxBlock(words, position / 4 + b), all.words + 4 * b);
  }
  return wordsAfter<Count>(skipped, all);
}

/// Passes a run of the job's values, of `Count` words each, to the lanes of a warp, `Values` for each lane at a time.
/// All the lanes make every call.
template <int Count, unsigned Values>
class WarpWords {
  static constexpr unsigned perRefill = warpLanes * Values * Count;
  static_assert(Values * Count % 4 == 0);

 public:
  /// Shared memory. Where the run starts within a block, the rest of each refill's last block waits for the next.
  struct Room {
    alignas(16) std::uint32_t words[4 + perRefill + 4];
  };

  /// The run starts at the job's value `index`.
  __device__ WarpWords(Room& room, const Words& words, std::uint64_t index)
      : words_(words),
        offset_(index * Count),
        waiting_(words.buffer != nullptr ? 0 : (0 - words.position - offset_) % 4),
        start_(room.words + 4 + waiting_ % aligned) {
    if (waiting_ != 0) last_ = philoxBlock(words, (words.position + offset_) / 4);
  }

  /// Moves on to the next values. The job has `total` in all.
  __device__ void refill(std::uint64_t total) {
    __syncwarp();
    if (words_.buffer != nullptr) {
#pragma unroll 4
      for (unsigned i = lane(); i < perRefill; i += warpLanes) {
        if (offset_ + i < total * Count) start_[i] = words_.buffer[offset_ + i];
      }
    } else {
      if (waiting_ != 0 && lane() == warpLanes - 1) put(start_ - 4, last_);
      const std::uint64_t first = (words_.position + offset_ + waiting_) / 4;
      if (hasNoCarry(first, perRefill)) [[likely]] {
#pragma unroll
        for (unsigned b = 0; b < perRefill / 4; b += warpLanes) {
          put(start_ + 4 * (b + lane()), last_ = nearbyBlock(words_, first, b + lane()));
        }
      } else {
#pragma unroll 1
        for (unsigned b = lane(); b < perRefill / 4; b += warpLanes) {
          put(start_ + 4 * b, last_ = philoxBlock(words_, first + b));
        }
      }
    }
    offset_ += perRefill;
    __syncwarp();
  }

  /// The words of the lane's k-th value of this refill, which is the warp's `k * warpLanes + lane`.
  [[nodiscard]] __device__ WordGroup<Count> at(unsigned k) const {
    return reinterpret_cast<const WordGroup<Count>*>(start_ - waiting_)[k * warpLanes + lane()];
  }

 private:
  static constexpr unsigned aligned = alignof(WordGroup<Count>) / 4;

  __device__ static unsigned lane() { return threadIdx.x % warpLanes; }

  __device__ void put(std::uint32_t* place, const WordGroup<4>& block) const {
    if (waiting_ % aligned == 0) {
      *reinterpret_cast<WordGroup<4>*>(place) = block;
    } else {
      putBlock(block, place);
    }
  }

  const Words& words_;
  std::uint64_t offset_;
  /// How many of a refill's words are from the block before its first whole one.
  unsigned waiting_;
  /// Where that whole block goes, placed so that each value's words are aligned.
  std::uint32_t* start_;
  WordGroup<4> last_{};
};

}  // namespace variate::detail::gpu
