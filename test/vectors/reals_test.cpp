// The Dirichlet and the multivariate normal.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "vectors/helpers.hpp"
#include "vectors/oracles.hpp"

namespace variate::test {
namespace {

constexpr std::array realTypes{Type::F32, Type::F64};

Verdict rowsSumToOne(const Values& rows, std::size_t width) {
  const double slack = rows.type == Type::F32 ? 0x1p-23 : 0x1p-48;
  Verdict verdict = inSupport(sumsOf(rows, width, [](std::size_t) { return true; }), {1 - slack, 1 + slack});
  verdict.add("shares", inSupport(rows, {0, 1}));
  return verdict;
}

Verdict marginalsFit(const Values& rows, const std::vector<double>& alpha) {
  const double total = std::accumulate(alpha.begin(), alpha.end(), 0.0);
  Verdict verdict = rowsSumToOne(rows, alpha.size());
  for (const std::size_t i : {std::size_t{0}, alpha.size() / 2, alpha.size() - 1}) {
    const Oracle oracle = alpha[i] == 0 ? constant(0) : betaMarginal(alpha[i], total - alpha[i]);
    verdict.add(text("share ", i), fits(columnOf(rows, i, alpha.size()), oracle));
  }
  return verdict;
}

/// Whether the combination of the components with these coefficients is the normal that it should be.
Verdict combinationFits(const Values& rows, const std::vector<double>& mean, const std::vector<double>& cov,
                        const std::vector<double>& coefficients) {
  const std::size_t k = mean.size();
  Wide expected = 0;
  Wide variance = 0;
  std::vector<double> sums(rows.size() / k);
  for (std::size_t i = 0; i < k; ++i) {
    expected += coefficients[i] * mean[i];
    for (std::size_t j = 0; j < k; ++j) variance += Wide{coefficients[i]} * coefficients[j] * cov[i * k + j];
    for (std::size_t r = 0; r < sums.size(); ++r) sums[r] += coefficients[i] * static_cast<double>(rows[r * k + i]);
  }
  return fits(sums, normalMarginal(expected, std::sqrt(variance)));
}

}  // namespace

BACKEND_TEST_CASE("each share of a Dirichlet row is a beta", "[dirichlet]") {
  const auto rng = makeRandom(1, backend);
  // The last two mix rows that need rescaling with rows that do not, in f32 and in f64.
  for (const std::vector<double>& alpha : std::vector<std::vector<double>>{
           {0.5, 0.5, 0.5}, {5, 9, 0, 8}, {0.999, 1, 300}, {0.004, 0.01, 0.002}, {0.0004, 0.001, 0.0002}}) {
    for (const Type type : realTypes) {
      CAPTURE(alpha, nameOf(type));
      CHECK(marginalsFit(draw(*rng, Dirichlet(alpha), type, {1 << 17}), alpha));
    }
  }
}

BACKEND_TEST_CASE("sums of Dirichlet shares are betas at every width", "[dirichlet]") {
  const auto rng = makeRandom(2, backend);
  for (const std::size_t k : widths) {
    const std::vector<double> alpha = uneven(k);
    const auto chosen = [](std::size_t i) { return i % 3 == 0; };
    const double inside = sumsOf(alpha, k, chosen)[0];
    for (const Type type : realTypes) {
      CAPTURE(k, nameOf(type));
      const Values rows = draw(*rng, Dirichlet(alpha), type, {300 + (1 << 17) / k});
      CHECK(rowsSumToOne(rows, k));
      CHECK(fits(sumsOf(rows, k, chosen), betaMarginal(inside, std::accumulate(alpha.begin(), alpha.end(), -inside))));
    }
  }
}

BACKEND_TEST_CASE("each Dirichlet row follows its own alphas", "[dirichlet]") {
  const auto rng = makeRandom(3, backend);
  const Array<float> alpha = nativeCopy<float>(*rng, {0.25, 2, 7, 30, 0.5, 1}, {2, 1, 3});
  const std::size_t times = 1 << 16;
  for (const Type type : realTypes) {
    const Values rows = draw(*rng, Dirichlet(alpha), type, {2, times});
    CHECK(marginalsFit(rows.slice(0, 3 * times), {0.25, 2, 7}));
    CHECK(marginalsFit(rows.slice(3 * times, 3 * times), {30, 0.5, 1}));
  }
}

BACKEND_TEST_CASE("tiny alphas give corners, in proportion", "[dirichlet]") {
  const auto rng = makeRandom(4, backend);
  const std::size_t count = 1 << 15;
  for (const std::vector<double>& alpha : std::vector<std::vector<double>>{
           {1e-4, 1e-4, 1e-4, 1e-4}, {1e-50, 3e-50, 0, 4e-50}, {0x1p-1074, 0x3p-1074, 0x2p-1074, 0}}) {
    for (const Type type : realTypes) {
      CAPTURE(alpha, nameOf(type));
      const Values rows = draw(*rng, Dirichlet(alpha), type, {count});
      CHECK(rowsSumToOne(rows, 4));
      std::vector<std::uint64_t> corners(4);
      for (std::size_t i = 0; i < rows.size(); ++i) corners[i % 4] += rows[i] > 0.99 ? 1 : 0;
      CHECK(countsFit(corners, std::vector{1.0, alpha[1] / alpha[0], alpha[2] / alpha[0], alpha[3] / alpha[0]}));
      const Wide atCorner = 4 * betaMarginal(1e-4L, 3e-4L).tail(0.99L);
      const std::uint64_t total = std::accumulate(corners.begin(), corners.end(), std::uint64_t{0});
      CHECK((alpha[0] == 1e-4 ? bool(countFits(total, count, atCorner)) : total == count));
    }
  }
}

BACKEND_TEST_CASE("alphas far apart keep the spread of the small share", "[dirichlet]") {
  const auto rng = makeRandom(5, backend);
  const std::vector<double> alpha{1, 1e15};
  const auto logTail = [](Wide x) { return 1e15L * std::log1p(-x); };
  const Oracle small =
      continuous([=](Wide x) { return -std::expm1(logTail(x)); }, [=](Wide x) { return std::exp(logTail(x)); }, {0, 1});
  const std::vector<double> huge{1e18, 1e18};
  for (const Type type : realTypes) {
    CHECK(fits(columnOf(draw(*rng, Dirichlet(alpha), type, {1 << 16}), 0, 2), small));
    CHECK(
        fits(columnOf(draw(*rng, Dirichlet(huge), type, {1 << 16}), 0, 2), normalMarginal(0.5, 1 / std::sqrt(8e18L))));
  }
}

BACKEND_TEST_CASE("degenerate Dirichlet rows are exact", "[dirichlet]") {
  const auto rng = makeRandom(6, backend);
  const Array<double> alpha = nativeCopy<double>(*rng, {0, 0, 0, 0, 3, 0}, {2, 3});
  for (const Type type : realTypes) {
    const Values rows = draw(*rng, Dirichlet(alpha), type, {1000, 2});
    for (std::size_t i = 0; i < 6; ++i) CHECK(fits(columnOf(rows, i, 6), constant(i == 4 ? 1 : 0)));
  }
}

BACKEND_TEST_CASE("combinations of multivariate normal components are the right normals", "[normal]") {
  const auto rng = makeRandom(7, backend);
  for (const std::size_t k : {1, 3, 32, 33, 70}) {
    const std::vector<double> mean = uneven(k);
    std::vector<double> cov(k * k);
    for (std::size_t i = 0; i < cov.size(); ++i) {
      const auto [row, column] = std::pair(i / k, i % k);
      cov[i] = (1 + mean[row]) * (1 + mean[column]) * std::pow(-0.8, std::max(row, column) - std::min(row, column));
    }
    const Array<double> matrix = nativeCopy(*rng, cov, {k, k});
    for (const Type type : realTypes) {
      CAPTURE(k, nameOf(type));
      const Values rows = draw(*rng, MultivariateNormal(mean, matrix), type, {k > 3 ? 1 << 13 : 1 << 18});
      CHECK(fits(columnOf(rows, k - 1, k), normalMarginal(mean.back(), 1 + mean.back())));
      CHECK(combinationFits(rows, mean, cov, std::vector<double>(k, 1)));
      CHECK(combinationFits(rows, mean, cov, mean));
    }
  }
}

BACKEND_TEST_CASE("a singular covariance keeps its values in a plane", "[normal]") {
  const auto rng = makeRandom(8, backend);
  // The third component is the sum of the first two, the fourth is constant, and the fifth is on a scale of its own.
  const std::vector<double> cov{0.1, 0, 0.1, 0, 0, 0, 0.7, 0.7, 0, 0, 0.1, 0.7,  0.8,
                                0,   0, 0,   0, 0, 0, 0,   0,   0, 0, 0,   1e-30};
  const std::vector<float> rounded(cov.begin(), cov.end());
  const std::vector<double> mean{1, 2, 3, 4, 0};
  for (const Parameter& matrix : {Parameter(onHost(cov.data(), {5, 5})), Parameter(onHost(rounded.data(), {5, 5}))}) {
    const Values rows = draw(*rng, MultivariateNormal(mean, matrix), Type::F64, {1 << 15});
    Wide off = 0;
    for (std::size_t i = 0; i < rows.size(); i += 5) off = std::max(off, std::abs(rows[i] + rows[i + 1] - rows[i + 2]));
    CHECK(off < (matrix.type() == Type::F32 ? 1e-5 : 1e-13));
    CHECK(fits(columnOf(rows, 0, 5), normalMarginal(1, std::sqrt(0.1L))));
    CHECK(fits(columnOf(rows, 3, 5), constant(4)));
    CHECK(fits(columnOf(rows, 4, 5), normalMarginal(0, 1e-15L)));
  }
}

BACKEND_TEST_CASE("a smooth kernel's covariance, singular but for rounding, is accepted", "[normal]") {
  const auto rng = makeRandom(9, backend);
  const std::size_t k = 200;
  std::vector<double> cov;
  for (int i = 0; i < int{k}; ++i) {
    for (int j = 0; j < int{k}; ++j) cov.push_back(std::exp(-(i - j) * (i - j) / 900.0));
  }
  const std::vector<float> rounded(cov.begin(), cov.end());
  const std::vector<double> mean(k);
  for (const Parameter& matrix : {Parameter(onHost(cov.data(), {k, k})), Parameter(onHost(rounded.data(), {k, k}))}) {
    CHECK(combinationFits(draw(*rng, MultivariateNormal(mean, matrix), Type::F64, {1 << 12}), mean, cov, uneven(k)));
  }
}

BACKEND_TEST_CASE("floats take variances from beyond their range", "[normal]") {
  const std::vector<double> mean(9);
  std::vector<double> cov(81);
  for (std::size_t i = 0; i < 9; ++i) cov[i * 10] = i < 2 ? 1e300 : 1e-60;
  cov[1] = cov[9] = -5e299;
  const Values rows =
      draw(*makeRandom(12, backend), MultivariateNormal(mean, onHost(cov.data(), {9, 9})), Type::F32, {1 << 12});
  for (std::size_t i = 1; i < rows.size(); i += 9) REQUIRE(std::abs(rows[i]) == std::numeric_limits<float>::max());
  CHECK(fits(columnOf(rows, 8, 9), normalMarginal(0, 1e-30L)));
}

BACKEND_TEST_CASE("each multivariate normal row has its own mean", "[normal]") {
  const auto rng = makeRandom(10, backend);
  const Array<int> mean = nativeCopy<int>(*rng, {1, 2, 30, 40}, {2, 2});
  const Array<float> cov = nativeCopy<float>(*rng, {4, 1, 1, 9}, {2, 2});
  const Values rows = draw(*rng, MultivariateNormal(mean, cov), Type::F32, {1 << 15, 2});
  CHECK(fits(columnOf(rows, 0, 4), normalMarginal(1, 2)));
  CHECK(fits(columnOf(rows, 3, 4), normalMarginal(40, 3)));
}

TEST_CASE("long rows fit throughout a fill of 10^9 elements", "[gpu][huge]") {
  CurandRandom rng(11);
  // One element from each of 2^21 rows of 512, since those of one row are not independent.
  const std::vector<double> alpha(512, 0.5);
  const std::vector<double> mean(512, 1);
  std::vector<double> cov(mean.size() * mean.size(), 0.5);
  for (std::size_t i = 0; i < mean.size(); ++i) cov[i * 513] = 4;
  const std::size_t rows = 1 << 21;
  for (const auto& [law, oracle] : {std::pair<AnyLaw, Oracle>(Dirichlet(alpha), betaMarginal(0.5, 255.5)),
                                    {MultivariateNormal(mean, onHost(cov.data(), {512, 512})), normalMarginal(1, 2)}}) {
    const Array<float> values = rng.sample<float>(law, {rows});
    std::vector<float> diagonal(rows);
    for (std::size_t row = 0; row < rows; ++row) diagonal[row] = values[row * 512 + row % 512];
    CHECK(fits(diagonal, oracle));
  }
}

}  // namespace variate::test
