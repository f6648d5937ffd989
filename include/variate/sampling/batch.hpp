// A few values drawn by one thread, in its registers.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>

#include "variate/config.hpp"
#include "variate/engines/retries.hpp"
#include "variate/math/integer.hpp"
#include "variate/sampling/sampler.hpp"

namespace variate::detail {

/// The most values in a batch: one bit of a word for each.
inline constexpr int maxBatch = 32;

/// The words of one value, until that value takes their place. Sharing halves the registers of a batch.
template <class T, int Words>
struct Slot {
  static constexpr int size = max<int>(Words, wordsIn<T>);

  VARIATE_HD void put(T value) { std::memcpy(words, &value, sizeof value); }
  [[nodiscard]] VARIATE_HD T value() const {
    T held;
    std::memcpy(&held, words, sizeof held);
    return held;
  }

  std::uint32_t words[size];
};

/// Out of line, so that the rare path is not repeated at every call, nor its constants hoisted into the caller's loop.
/// It makes its own sampler, so that the caller works out nothing that only a finish needs.
/// Compiled separately, such a function would not keep to the launch bounds of the kernel that calls it.
template <Sampler S, class T, class... Arguments>
#ifdef __CUDACC_RDC__
__attribute__((always_inline))
#else
__attribute__((noinline))
#endif
VARIATE_HD inline T finishApart(Slot<T, S::wordCount> own, std::uint64_t retryKey, std::uint64_t position,
                                Arguments... arguments) {
  Retries retries(retryKey, position, own.words[0]);
  retries.startBlock();
  const S sampler(arguments...);
  if constexpr (HasSecond<S>) {
    const auto [value, stands] = sampler.second(own.words, retries);
    if (stands) return outputOf<S, T>(value);
  }
  return outputOf<S, T>(sampler.finish(own.words, retries));
}

/// The largest power of two below a count.
template <int Count>
inline constexpr int halfOf = std::bit_floor(Count - 1U);

/// The words of `slots[index]`, chosen from `Count` slots by the bits of the index.
template <int Count, class T, int Words>
VARIATE_HD inline Slot<T, Words> slotAt(const Slot<T, Words>* slots, int index) {
  if constexpr (Count == 1) {
    return *slots;
  } else {
    constexpr int half = halfOf<Count>;
    Slot<T, Words> chosen = slotAt<half>(slots, index);
    const Slot<T, Words> upper = slotAt<Count - half>(slots + half, index);
    VARIATE_UNROLL
    for (int i = 0; i < Words; ++i) chosen.words[i] = (index & half) != 0 ? upper.words[i] : chosen.words[i];
    return chosen;
  }
}

/// Draws consecutive values with the sampler `S(arguments...)`, from words that start at `position`. Every first
/// attempt comes before any finish, so the threads of a warp finish together, whichever of their values failed.
template <Sampler S, class T, int Count, class... Arguments>
VARIATE_HD inline void drawBatch(const std::uint32_t (&words)[Count * S::wordCount], std::uint64_t retryKey,
                                 std::uint64_t position, T (&values)[Count], const Arguments&... arguments) {
  const S sampler(arguments...);
  if constexpr (std::derived_from<S, SeldomRetries>) {
    bool allStand = true;
    VARIATE_UNROLL
    for (int i = 0; i < Count; ++i) {
      const auto [value, stands] = sampler.first(words + i * S::wordCount, sampler.table());
      values[i] = outputOf<S, T>(value);
      allStand &= stands;
    }
    if (allStand) [[likely]]
      return;
  }

  Slot<T, S::wordCount> slots[Count] = {};
  std::uint32_t pending = 0;
  VARIATE_UNROLL
  for (int i = 0; i < Count; ++i) {
    std::memcpy(slots[i].words, words + i * S::wordCount, S::wordCount * sizeof *words);
    const auto [value, stands] = sampler.first(words + i * S::wordCount, sampler.table());
    if (stands) {
      slots[i].put(outputOf<S, T>(value));
    } else {
      pending |= 1U << i;
    }
  }

  // A run-time index would move the slots out of registers, so they are read and written by choices on bits.
  while (pending != 0) {
    const std::uint32_t failed = Count == 1 ? 1 : pending & (0 - pending);
    pending = Count == 1 ? 0 : pending ^ failed;
    const int index = Count == 1 ? 0 : lowestBit(failed);
    const T value =
        finishApart<S, T>(slotAt<Count>(slots, index), retryKey, position + index * S::wordCount, arguments...);
    VARIATE_UNROLL
    for (int i = 0; i < Count; ++i) {
      if ((failed >> i & 1) != 0) slots[i].put(value);
    }
  }
  VARIATE_UNROLL
  for (int i = 0; i < Count; ++i) values[i] = slots[i].value();
}

}  // namespace variate::detail
