// The shape of a block of threads, and the two ways in which its threads share out elements.
#pragma once

#include <cstddef>
#include <cstdint>

#include "variate/math/real.hpp"

namespace variate::detail::gpu {

inline constexpr unsigned warpLanes = 32;
inline constexpr unsigned threads = 256;
/// This many blocks must fit on a multiprocessor, which limits a thread's registers.
inline constexpr int residentBlocks = 4;

/// In bytes.
inline constexpr unsigned cacheLine = 128;
inline constexpr std::size_t widestAccess = 16;

/// Neighbouring elements, which load or store at once.
template <class T, unsigned Count>
struct alignas(min(Count * sizeof(T), widestAccess)) Pack {
  T values[Count];
};

/// The elements that a thread takes at once, where neighbouring threads of a block take neighbouring packs.
template <unsigned Packs, unsigned PerPack>
struct PackStep {
  static constexpr unsigned count = Packs * PerPack;

  [[nodiscard]] __device__ std::uint64_t indexOf(unsigned e) const {
    return first + (e / PerPack * threads * PerPack + e % PerPack);
  }

  std::uint64_t first;
};

/// The same, where neighbouring lanes of a warp take neighbouring elements. A step that is not whole may run past the
/// job, and repeats the `last` element there.
template <unsigned Count>
struct LaneStep {
  static constexpr unsigned count = Count;

  [[nodiscard]] __device__ std::uint64_t unclamped(unsigned e) const { return first + e * warpLanes; }
  [[nodiscard]] __device__ std::uint64_t indexOf(unsigned e) const { return min(unclamped(e), last); }

  std::uint64_t first;
  std::uint64_t last;
  bool isWhole;
};

}  // namespace variate::detail::gpu
