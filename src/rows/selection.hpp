// The random part of permutations and of choices without replacement. Each backend has its own way to carry it out.
#pragma once

#include <cstddef>
#include <cstdint>

#include "rows/row.hpp"
#include "variate/laws/uniform_int.hpp"
#include "variate/math/log.hpp"
#include "variate/sampling/standard_exponential.hpp"

namespace variate::detail {

extern template VARIATE_API const LawInfo& infoOf<UniformInt>();

// Without weights, the order is that of the Fisher-Yates shuffle (Durstenfeld, "Algorithm 235", 1964): step i swaps
// item i with a target from i up to n - 1. Choosing k items is stopping after k steps.

/// The words that a step takes. With one, a larger n would be rejected too often.
VARIATE_HD constexpr int wordsPerStep(std::uint64_t n) { return n <= 1 << 28 ? 1 : 2; }

/// The target of a step, from the bits of its words, which are at this position.
template <class Bits>
VARIATE_HD std::uint64_t swapTarget(std::uint64_t step, std::uint64_t n, const std::uint32_t* words,
                                    std::uint64_t retryKey, std::uint64_t position) {
  const Bits bits = bitsAt<Bits>(words);
  const auto left = static_cast<Bits>(n - step);
  // Only a low half below the count can be rejected, so the sampler and its division are seldom needed.
  if (static_cast<Bits>(bits * left) >= left) [[likely]]
    return step + multiplyHigh(bits, left);
  return step + drawFrom(UniformIntSampler<Bits>(0, left, 0), words, Retries(retryKey, position, words[0]));
}

// With weights, each class finishes a race at an exponential time over its weight, and the first k are chosen in
// order (Efraimidis and Spirakis, "Weighted random sampling with a reservoir", 2006). The lower index wins a tie.

inline constexpr int wordsPerRacer = 2;

/// A finishing time and a class, which sort in that order.
using Racer = WideUnsigned;

VARIATE_HD inline Racer racerOf(std::uint64_t time, std::uint64_t index) { return Racer{time} << 64 | index; }

/// A number that sorts as the time does: the bits of a double with one more exponent bit, which no weight overflows.
VARIATE_HD inline std::uint64_t timeOver(double exponential, double weight) {
  const Binary<double> parts = split(weight);
  const std::uint64_t time = toBits(exponential / parts.mantissa) +
                             (static_cast<std::uint64_t>(static_cast<int>(1024 - parts.exponent)) << 52);
  return weight == 0 ? UINT64_MAX : time;
}

/// A little less than `timeOver`, with no division. A double's bits fall short of its logarithm by under 0.09 octaves.
VARIATE_HD inline std::uint64_t earliestTimeOver(double exponential, double weight) {
  return toBits(exponential) - toBits(weight) + (std::uint64_t{1023 + 1024} << 52) - (std::uint64_t{3} << 48);
}

/// A racer's exponential, from its words, which are at this position.
VARIATE_HD inline double exponentialAt(const std::uint32_t* words, std::uint64_t retryKey, std::uint64_t position) {
  const std::uint64_t bits = bitsAt<double>(words);
  const auto attempt = StandardExponential::firstExponential<double>(bits, StandardExponential::table());
  if (attempt.stands) return attempt.value;
  Retries retries(retryKey, position, words[0]);
  return StandardExponential::exponentialFrom(bits, retries);
}

VARIATE_HD inline std::uint64_t finishingTime(double weight, const std::uint32_t* words, std::uint64_t retryKey,
                                              std::uint64_t position) {
  return timeOver(exponentialAt(words, retryKey, position), weight);
}

}  // namespace variate::detail
