// First attempts and tables must give the very value that the exact method does.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "discrete/oracles.hpp"
#include "support/rows.hpp"
#include "support/scripted.hpp"
#include "variate/generators.hpp"
#include "variate/laws/binomial.hpp"
#include "variate/laws/geometric.hpp"
#include "variate/laws/hypergeometric.hpp"
#include "variate/laws/log_series.hpp"
#include "variate/laws/poisson.hpp"
#include "variate/laws/table_count.hpp"
#include "variate/laws/zipf.hpp"

namespace variate::test {
namespace {

using Count = std::int64_t;

/// Finds places where the exact value changes with the last word, and tries first attempts all around them.
template <class S>
Verdict standsOnlyIfRight(const S& sampler, double leastStanding) {
  constexpr int searches = 200;
  CpuRandom rng(7);
  std::vector<std::uint32_t> words(S::wordCount);
  const auto exact = [&](std::uint32_t word) {
    words.back() = word;
    detail::Retries retries(1, word, word);
    return sampler.finish(words.data(), retries);
  };
  int standing = 0;
  for (int i = 0; i < searches; ++i) {
    rng.fill(words, Bits());
    standing += sampler.first(words.data(), {}).stands ? 1 : 0;
    std::uint32_t from = rng();
    std::uint32_t to = ~(rng() >> rng.nextInt(16));
    if (from > to) std::swap(from, to);
    for (const Count value = exact(to); to - from > 1;) {
      const std::uint32_t middle = from + (to - from) / 2;
      (exact(middle) == value ? to : from) = middle;
    }
    for (std::uint32_t distance = 1; distance < 1U << 26; distance *= 4) {
      for (const std::uint32_t word : {to - distance, from + distance}) {
        const Count wanted = exact(word);
        const auto [value, stands] = sampler.first(words.data(), {});
        if (stands && value != wanted) return Verdict(text("word ", word, " gives ", value, ", not ", wanted));
      }
    }
  }
  return standing >= leastStanding * searches ? Verdict() : Verdict(text("only ", standing, " attempts stood"));
}

/// Draws from the words around each step of the CDF and each edge of a cell, in one fill and one at a time.
template <class L>
Verdict tableChangesNothing(const L& law, const Oracle& oracle) {
  std::vector<std::uint32_t> words;
  const auto addAround = [&](Wide place) {
    for (int offset = -3; offset <= 3; ++offset) {
      words.push_back(static_cast<std::uint32_t>(static_cast<Count>(place * 0x1p32L) + offset));
    }
  };
  for (int cell = 0; cell < 2048; ++cell) addAround(cell / 2048.0L);
  for (Wide k = oracle.support.low; k < oracle.support.high && oracle.tail(k) > 0x1p-34L; ++k) {
    // A mirrored law takes its words from the other end.
    if (oracle.cdf(k) > 0x1p-34L) addAround(oracle.cdf(k)), addAround(oracle.tail(k));
  }
  ScriptedRandom together = ScriptedRandom::repeating(words);
  ScriptedRandom apart = ScriptedRandom::repeating(words);
  std::vector<Count> single(words.size());
  for (Count& value : single) value = apart.next(law);
  return sameBits(together.sample(law, {words.size()}), single);
}

/// The tail of a law that inverts one word, given the leading bits of that word.
Verdict endFits(const AnyLaw& law, const Oracle& oracle, FarTail::End end, int bits) {
  const bool upper = end == FarTail::End::Upper;
  const Wide share = std::ldexp(1.0L, -bits);
  // The quantile of the words' inner edge, by halving.
  Wide low = oracle.support.low;
  for (Wide high = 0x1p62L; low < high;) {
    const Wide middle = std::floor((low + high) / 2);
    if (upper ? oracle.tail(middle) <= share / 2 : oracle.cdf(middle) >= share) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  const std::uint32_t mask = UINT32_MAX << (32 - bits);
  return farTailFits(law, Type::I64, oracle, {end, {mask}, {upper ? mask : 0}, low}, 1 << 15);
}

}  // namespace

TEST_CASE("a first attempt stands only with the value of the exact method", "[short cuts]") {
  for (const double p : {1.0, 1 - 1e-6, 0.7, 0.3, 0.01, 1e-4}) {
    CAPTURE(p);
    CHECK(standsOnlyIfRight(detail::GeometricSampler(p), 0.9));
  }
  for (const double p : {0.0, 1e-5, 0.3, 0.9, 0.999, 1 - 1e-12}) {
    CAPTURE(p);
    CHECK(standsOnlyIfRight(detail::LogSeriesSampler(p), p > 0.9999 ? 0.2 : 0.9));
  }
  for (const double a : {1.01, 1.3, 2.0, 3.5, 10.0, 1e6}) {
    CAPTURE(a);
    CHECK(standsOnlyIfRight(detail::ZipfSampler(a), a < 1.1 ? 0.02 : 0.8));
  }
  for (const double r : {0.0, 1e-3, 1.0, 2.7, 1e4, 1e200}) {
    CAPTURE(r);
    CHECK(standsOnlyIfRight(detail::TableCountSampler(17, r), 0.85));
  }
  for (const double rate : {0.3, 4.9, 5.0, 80.0, 16384.0, 1e6 + 0.3, 1e9}) {
    CAPTURE(rate);
    CHECK(standsOnlyIfRight(detail::PoissonSampler(rate), rate < 1e4 ? 0.9 : 0.6));
  }
}

TEST_CASE("a proposal at the pole of the rejection hat does not stand", "[short cuts]") {
  const detail::PoissonSampler sampler(1e6);
  const auto pole = static_cast<std::uint32_t>(detail::CountHat::boxHeight * 0x1p31);
  int standing = 0;
  for (std::uint32_t word = pole - 1000; word < pole + 1000; ++word)
    standing += sampler.first(&word, {}).stands ? 1 : 0;
  CHECK(standing == 0);
}

TEST_CASE("a table gives the values of one-off draws", "[short cuts]") {
  for (const double rate : {0.0, 1e-8, 4.0, 30.0, 1000.0, 16383.0}) {
    CAPTURE(rate);
    CHECK(tableChangesNothing(Poisson(rate), poissonOracle(rate)));
  }
  // The first has its steps exactly on the edges of cells.
  CHECK(tableChangesNothing(Binomial(10, 0.5), binomialOracle(10, 0.5)));
  CHECK(tableChangesNothing(Binomial(100, 0.7), binomialOracle(100, 0.7)));
  CHECK(tableChangesNothing(Hypergeometric(700, 500, 1100), hypergeometricOracle(700, 500, 1100)));
  for (const double p : {1.0, 0.5, 0.0625}) CHECK(tableChangesNothing(Geometric(p), geometricOracle(p)));
}

TEST_CASE("the last word at either end spreads over the tail beyond it", "[short cuts]") {
  using enum FarTail::End;
  CHECK(endFits(Poisson(4), poissonOracle(4), Upper, 32));
  CHECK(endFits(Poisson(200), poissonOracle(200), Upper, 32));
  CHECK(endFits(Poisson(200), poissonOracle(200), Lower, 32));
  CHECK(endFits(Binomial(100, 0.3), binomialOracle(100, 0.3), Lower, 32));
  CHECK(endFits(Hypergeometric(500, 700, 100), hypergeometricOracle(500, 700, 100), Upper, 32));
  CHECK(endFits(Geometric(0.1), geometricOracle(0.1), Upper, 32));
  CHECK(endFits(Geometric(1e-17), geometricOracle(1e-17), Upper, 32));
  CHECK(endFits(Zipf(2), zipfOracle(2), Upper, 32));
}

}  // namespace variate::test
