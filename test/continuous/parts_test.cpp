// The parts of the samplers: their functions, their envelopes and their first attempts.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <vector>

#include "continuous/oracles.hpp"
#include "support/catch.hpp"
#include "variate/generators.hpp"
#include "variate/laws/beta.hpp"
#include "variate/laws/cauchy.hpp"
#include "variate/laws/logistic.hpp"
#include "variate/laws/noncentral_chi_square.hpp"
#include "variate/laws/student_t.hpp"
#include "variate/laws/triangular.hpp"
#include "variate/laws/truncated_normal.hpp"
#include "variate/laws/von_mises.hpp"
#include "variate/laws/wald.hpp"

namespace variate::test {
namespace {

constexpr Wide halfPi = std::numbers::pi_v<Wide> / 2;

/// The largest error, in units of the last place, for arguments spread evenly and by magnitude up to `most`.
template <class T, class Function, class Reference>
Wide worstUlps(Function function, Reference reference, T most, bool bothSigns = true) {
  CpuRandom rng(1);
  Wide worst = 0;
  for (int i = 0; i < 100'000; ++i) {
    const double size = i % 2 == 0 ? 1 - rng.nextDouble() : std::exp2(-60 * rng.nextDouble());
    const T x = static_cast<T>(size) * (bothSigns && i % 4 < 2 ? -most : most);
    const Wide exact = reference(static_cast<Wide>(x));
    const Wide ulp = exact == 0 ? std::numeric_limits<T>::denorm_min()
                                : std::ldexp(Wide{std::numeric_limits<T>::epsilon()}, std::ilogb(exact));
    const Wide error = std::abs(function(x) - exact) / ulp;
    if (!(error <= worst)) worst = std::isnan(error) ? unbounded : error;
  }
  return worst;
}

TEMPLATE_TEST_CASE("Functions are as accurate as they say", "[math]", float, double) {
  using T = TestType;
  const auto cot = [](Wide s) {
    return std::abs(s) < 0.5L ? 1 / std::tan(s * halfPi) : std::tan((std::copysign(1.0L, s) - s) * halfPi);
  };
  const auto expm1 = [](Wide x) { return std::expm1(x); };
  const auto log1p = [](T x) { return detail::quickLog(1 + x, x); };
  CHECK(worstUlps<T>(detail::quickReciprocal<T>, [](Wide x) { return 1 / x; }, 1e10) <= 1);
  CHECK(worstUlps<T>(detail::quickExpm1<T>, expm1, 2) <= 2.5);
  CHECK(worstUlps<T>(detail::quickExpm1<T>, expm1, detail::quickExpLimit<T>) <= 2.5);
  CHECK(worstUlps<T>(log1p, [](Wide x) { return std::log1p(x); }, 0.25) <= 2);
  CHECK(worstUlps<T>([](T x) { return detail::quickLog(x, x - 1); }, [](Wide x) { return std::log(x); }, 4, false) <=
        2);
  CHECK(worstUlps<T>([](T s) { return detail::sinRightAngles(s); }, [](Wide s) { return std::sin(s * halfPi); }, 1) <=
        3);
  CHECK(worstUlps<T>(detail::cotRightAngles<T>, cot, 1) <= 5);
}

TEST_CASE("Whole turns come off an angle without loss", "[math]") {
  for (double angle = 0.1; angle <= 1e15; angle *= -1.01) {
    const Wide reduced = detail::reduceAngle(angle);
    REQUIRE(std::abs(reduced) < 3.3L);
    REQUIRE(std::hypot(std::sin(reduced) - std::sin(Wide{angle}), std::cos(reduced) - std::cos(Wide{angle})) < 5e-16L);
  }
}

TEST_CASE("The von Mises envelope covers the density at every kappa", "[envelope]") {
  for (double kappa = 1e-6; kappa < 1e30; kappa *= kappa < 1e4 ? 1.03 : 3) {
    const detail::VonMisesEnvelope<double> envelope(kappa);
    const Wide floor = envelope.floor();
    const Wide reach = std::min(1.0, 30 * envelope.deviation());
    Wide worst = 0;
    for (int i = 1; i <= 300; ++i) {
      const Wide s = reach * i / 300;
      const Wide z = s / envelope.deviation();
      const Wide density = std::exp(-2 * kappa * std::sin(s * halfPi) * std::sin(s * halfPi));
      worst = std::max(worst, density / (floor + (1 - floor) * std::exp(-z * z / 2)));
    }
    CAPTURE(kappa);
    REQUIRE(worst <= 1 + 1e-15L);
    REQUIRE(floor >= std::exp(-2 * kappa) - 1e-15L);
  }
}

/// Calls `use(words, attempt)` with many first attempts.
template <class S, class Use>
void forFirstAttempts(const S& sampler, int count, Use use) {
  std::vector<std::uint32_t> words(static_cast<std::size_t>(count) * S::wordCount);
  CpuRandom(2).fill(words, Bits());
  for (std::size_t at = 0; at < words.size(); at += S::wordCount)
    use(&words[at], sampler.first(&words[at], sampler.table()));
}

/// The most by which the CDF at a value misses the uniform that it inverts, beyond what rounding the value explains.
template <class S, class Uniform>
Wide worstInversion(const S& sampler, const Oracle& oracle, Uniform uniformOf) {
  Wide worst = 0;
  forFirstAttempts(sampler, 50'000, [&](const std::uint32_t* words, auto attempt) {
    if (!attempt.stands) return;
    const Wide reach = std::abs(attempt.value) * std::numeric_limits<typename S::Value>::epsilon();
    const Wide u = uniformOf(detail::bitsAt<typename S::Value>(words));
    worst = std::max({worst, oracle.cdf(attempt.value - reach) - u, u - oracle.cdf(attempt.value + reach)});
  });
  return worst;
}

TEMPLATE_TEST_CASE("Inversions keep the promised accuracy of the CDF", "[accuracy]", float, double) {
  using T = TestType;
  const Wide promise = detail::isFloat<T> ? 0x1p-22L : 0x1p-45L;
  const auto fromEnds = [](detail::BitsOf<T> bits) { return 1 - std::ldexp(bits + 0.5L, -8 * int{sizeof bits}); };
  const auto lowBits = [](detail::BitsOf<T> bits) { return Wide{detail::openUnit<T>(bits)}; };
  CHECK(worstInversion(Cauchy::Sampler<T>(0, 1), cauchyOracle(0, 1), fromEnds) < promise);
  CHECK(worstInversion(Logistic::Sampler<T>(0, 1), logisticOracle(0, 1), fromEnds) < promise);
  for (const double mode : {0.0, 0.1, 0.7, 1.1}) {
    CAPTURE(mode);
    CHECK(worstInversion(Triangular::Sampler<T>(0, mode, 1.1), triangularOracle(0, mode, 1.1), lowBits) < promise);
  }
}

TEMPLATE_TEST_CASE("Most first attempts stand at everyday parameters", "[attempts]", float, double) {
  using T = TestType;
  const auto rate = [](const auto& sampler) {
    int stood = 0;
    forFirstAttempts(sampler, 10'000, [&](const std::uint32_t*, auto attempt) { stood += attempt.stands; });
    return stood / 10'000.0;
  };
  for (const double x : {0.001, 0.1, 0.5, 1.0, 1.3, 2.0, 3.0, 10.0, 1e3, 1e8}) {
    CAPTURE(x);
    CHECK(rate(Beta::Sampler<T>(x, x)) > 0.8);
    CHECK(rate(NoncentralChiSquare::Sampler<T>(x, 2)) > 0.88);
    CHECK(rate(StudentT::Sampler<T>(1 + x)) > 0.98);
    CHECK(rate(Wald::Sampler<T>(x, 1)) > 0.98);
    CHECK(rate(VonMises::Sampler<T>(0, x)) > 0.93);
    CHECK(rate(TruncatedNormal::Sampler<T>(x, 1, 0, HUGE_VAL)) > 0.97);
    CHECK((x > 3 || rate(TruncatedNormal::Sampler<T>(-x, 1, 0, HUGE_VAL)) > 0.97));
    CHECK((x < 0.1 || rate(TruncatedNormal::Sampler<T>(0, 1, -x, x)) > 0.97));
    CHECK(rate(detail::EnvelopeSampler<T>(-x, 1, 0, HUGE_VAL)) > 0.85);
    CHECK(rate(detail::EnvelopeSampler<T>(0, 1, -x, x)) > 0.85);
  }
}

}  // namespace
}  // namespace variate::test
