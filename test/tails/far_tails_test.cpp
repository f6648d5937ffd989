// The core laws at tail probabilities near 2^-64. Each case fixes the bits that the shortest path to a tail needs, so
// it knows how its sampler uses words. The share of the tail that takes that path is the chance that no attempt is
// rejected.
#include "tails/conditioned_retries.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <vector>

#include "core/oracles.hpp"
#include "support/catch.hpp"
#include "support/fit.hpp"
#include "variate/generators.hpp"
#include "variate/laws/gamma.hpp"

namespace variate::test {
namespace {

using enum FarTail::End;
using detail::isFloat;
using detail::ZigguratLayers;

/// A condition on a word: it has `bits` wherever `mask` is set.
struct FixedBits {
  [[nodiscard]] std::uint32_t imposedOn(std::uint32_t word) const { return (word & ~mask) | bits; }

  std::uint32_t mask = 0;
  std::uint32_t bits = 0;
};

/// The values beyond `start`, of which `share` come from attempts that were never rejected.
struct Tail {
  FarTail::End end;
  Wide start;
  Wide share;
};

/// The conditions on the first two blocks of each value's retries.
using RetryConditions = std::array<FixedBits, 8>;
RetryConditions
    retryConditions;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables): samplers pass nothing on

constexpr FixedBits leading(int count, std::uint32_t prefix = 0) {
  return {UINT32_MAX << (32 - count), prefix << (32 - count)};
}

// The base box, far enough across to take in its tail.
constexpr FixedBits normalRight = leading(15, 0b01111);
constexpr FixedBits normalLeft = leading(15, 0b10000);
constexpr FixedBits exponentialRight = leading(13, 0b111);

/// The chance that a point of a ziggurat lies under a curve of the given area.
Wide efficiency(const detail::Ziggurat& ziggurat, Wide area) { return area / ZigguratLayers::count / ziggurat.area; }

/// The chance that the first attempt in a normal's tail is accepted.
Wide tailShareBeyond(Wide edge) {
  return edge * std::sqrt(2 * std::numbers::pi_v<Wide>) * std::exp(edge * edge / 2) * normalOracle().tail(edge);
}

/// The same for the ziggurat, times the chance that its own first attempt is accepted.
Wide normalTailShare() {
  return efficiency(detail::normalZiggurat, std::sqrt(std::numbers::pi_v<Wide> / 2)) *
         tailShareBeyond(detail::normalEdge);
}

/// The same, times the chance that Marsaglia and Tsang's test passes.
Wide gammaTailShare(Wide shape) {
  const Wide d = shape - 1 / 3.0L;
  return normalTailShare() * std::tgamma(shape) * std::exp(d) * std::pow(d, 0.5L - shape) /
         std::sqrt(2 * std::numbers::pi_v<Wide>);
}

/// `groups` has a condition for the leading word of each group of a value's own bits, and `rest` for the first
/// group's next 32 bits, which for a float are its first retry.
template <class T, class L>
Verdict tailFits(const L& law, const Oracle& oracle, const Tail& tail, const std::vector<FixedBits>& groups,
                 const RetryConditions& retries, std::uint64_t draws, FixedBits rest = {}) {
  using S = typename L::template Sampler<T>;
  const S sampler = L::withNumbers(law.parameters(), [](auto... arguments) { return S(arguments...); });
  std::array<FixedBits, S::wordCount> own{};
  for (std::size_t i = 0; i < groups.size(); ++i) own.at((i + 1) * detail::wordsIn<T> - 1) = groups[i];
  retryConditions = retries;
  (isFloat<T> ? retryConditions[0] : own[0]) = rest;

  CpuRandom source(1);
  const auto next = [&](std::uint64_t count) {
    std::vector<T> values(count);
    for (T& value : values) {
      std::array<std::uint32_t, S::wordCount> words{};
      std::ranges::transform(own, words.begin(), [&](FixedBits condition) { return condition.imposedOn(source()); });
      value = detail::drawFrom(sampler, words.data(), {1, source.position(), words[0]});
    }
    return Values(values);
  };
  int fixed = 0;
  for (const FixedBits condition : own) fixed += std::popcount(condition.mask);
  for (const FixedBits condition : retryConditions) fixed += std::popcount(condition.mask);
  return farTailFits(next, std::ldexp(tail.share, fixed), oracle, tail.end, tail.start, draws);
}

/// Conditions on consecutive retries, from word number `first`.
RetryConditions from(std::ptrdiff_t first, const std::vector<FixedBits>& conditions, RetryConditions others = {}) {
  std::ranges::copy(conditions, others.begin() + first);
  return others;
}

/// A float takes one retry to widen its bits.
template <class T>
constexpr int firstRetry = isFloat<T> ? 1 : 0;

template <class T>
Verdict normalFits(FarTail::End end, std::uint64_t draws, Wide deviation = 1) {
  // The tail starts a block: three words for a uniform below 2^-29, then one that accepts it.
  const FixedBits ofZiggurat = end == Upper ? normalRight : normalLeft;
  // The words nearer to 0 than 2^16. The lowest of the negative ones is not, and is one in 65,536.
  const FixedBits ofInversion = leading(16, end == Upper ? 0 : 0xFFFF);
  const Wide share = isFloat<T> ? tailShareBeyond(detail::parabolaEdge) : normalTailShare();
  return tailFits<T>(Normal(), normalOracle(0, deviation), {end, end == Upper ? 9.03125 : -9.03125, share},
                     {isFloat<T> ? ofInversion : ofZiggurat},
                     from(4 * firstRetry<T>, {leading(29), {}, {}, leading(17)}), draws);
}

template <class T>
Verdict exponentialFits(FarTail::End end, std::uint64_t draws) {
  const Wide share = efficiency(detail::exponentialZiggurat, 1);
  if (end == Upper) {
    return tailFits<T>(Exponential(), exponentialOracle(), {Upper, 44, share}, {exponentialRight},
                       from(firstRetry<T>, {leading(32), leading(18)}), draws);
  }
  // The first 2^-59 of every box, the narrowest of which is over 2^-5 wide.
  return tailFits<T>(Exponential(), exponentialOracle(), {Lower, 0x1p-64, share}, {{.mask = 0x3FFFFF}},
                     from(firstRetry<T>, {leading(7)}), draws, leading(30));
}

template <class T>
Verdict gammaFits(FarTail::End end, std::uint64_t draws) {
  // Both ends lie in the normal's tail, and pass the test only with a uniform in its last cell.
  const FixedBits lastCell = leading(9, 511);
  const Wide share = gammaTailShare(2.5);
  if (end == Upper) {
    return tailFits<T>(Gamma(2.5), gammaOracle(2.5), {Upper, 50.125, share}, {normalRight, lastCell},
                       from(4, {leading(24), {}, {}, leading(12)}, from(firstRetry<T>, {leading(2)})), draws);
  }
  return tailFits<T>(Gamma(2.5), gammaOracle(2.5), {Lower, 0x1.cp-26, share}, {normalLeft, lastCell},
                     from(4, {leading(4, 3)}, from(firstRetry<T>, {leading(30)})), draws);
}

TEMPLATE_TEST_CASE("Both tails are right near 2^-64", "[tails]", float, double) {
  const FarTail::End end = GENERATE(Lower, Upper);
  CAPTURE(end == Upper);
  CHECK(normalFits<TestType>(end, usualDraws));
  CHECK(exponentialFits<TestType>(end, usualDraws));
  CHECK(gammaFits<TestType>(end, usualDraws / 4));
}

// Hidden, for it takes a minute. Run it after changing a sampler: test_tails [slow].
TEMPLATE_TEST_CASE("Both tails are right near 2^-64 over 2^25 draws", "[.][slow]", float, double) {
  constexpr std::uint64_t draws = 1 << 25;
  for (const FarTail::End end : {Lower, Upper}) {
    CAPTURE(end == Upper);
    CHECK(normalFits<TestType>(end, draws));
    CHECK(exponentialFits<TestType>(end, draws));
    CHECK(gammaFits<TestType>(end, draws));
  }
}

TEST_CASE("A far tail that is 3% too light is rejected", "[tails]") {
  CHECK_FALSE(normalFits<double>(Upper, usualDraws, 1.00036));
}

TEST_CASE("A boosted gamma's lower tail is right through the library", "[tails]") {
  CHECK(farTailFits(Gamma(0.5), Type::F32, gammaOracle(0.5), {Lower, {0, 0x7FFFFF}, {0, 0}, 0x1p-56}));
  CHECK(farTailFits(Gamma(0.5), Type::F64, gammaOracle(0.5),
                    {Lower, {0, 0, UINT32_MAX, 0xFFFFF}, {0, 0, 0, 0}, 0x1p-114}));
}

}  // namespace

detail::Block conditioned(detail::Block words, std::uint64_t block) {
  if (4 * block >= retryConditions.size()) return words;
  const FixedBits* const fixed = &retryConditions.at(4 * block);
  return {fixed[0].imposedOn(words.a), fixed[1].imposedOn(words.b), fixed[2].imposedOn(words.c),
          fixed[3].imposedOn(words.d)};
}

}  // namespace variate::test
