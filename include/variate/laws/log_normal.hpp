#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/math/exp.hpp"
#include "variate/sampling/inverted_normal.hpp"

namespace variate {

namespace detail {

/// exp(mean) * exp(sigma z). Adding the exponents instead would round a small sigma away beside a large mean.
template <Real T>
class LogNormalSampler : public PlainNormal<T> {
  using Standard = PlainNormal<T>;

 public:
  using Value = T;
  static constexpr int wordCount = wordsIn<T>;

  VARIATE_HD LogNormalSampler(double mean, double sigma)
      : mean_(mean), sigma_(sigma), median_(medianOf(mean)), reach_(quickExpLimit<T> - abs(static_cast<T>(mean))) {}

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, const typename Standard::Table& table) const {
    const auto [z, stands] = Standard::template firstNormal<T>(bitsAt<T>(words), table);
    const T exponent = z * static_cast<T>(sigma_);
    return {median_ * quickExp(exponent), allOf(stands, abs(exponent) < reach_)};
  }

  VARIATE_HD T finish(const std::uint32_t* words, Retries& retries) const {
    const double z = Standard::normalFrom(widen(bitsAt<T>(words), retries), retries);
    if (abs(mean_) > quickExpLimit<double>) return saturate<T>(exp(fma(z, sigma_, mean_)));
    return saturate<T>(timesExp(quickSplit(quickExp(mean_)), z * sigma_));
  }

 private:
  /// exp(mean), wherever `reach_` is positive.
  VARIATE_HD static T medianOf(double mean) {
    const auto rounded = static_cast<T>(mean);
    const T median = quickExp(rounded);
    return isFloat<T> ? fma(median, static_cast<T>(mean - rounded), median) : median;
  }

  double mean_;
  double sigma_;
  T median_;
  T reach_;  // exponents below this neither overflow nor underflow
};

}  // namespace detail

/// exp(X), where X is normal with the given mean and standard deviation.
class LogNormal : public detail::Law<LogNormal, double, double> {
 public:
  static constexpr std::string_view name = "lognormal";
  static constexpr std::array<ParameterInfo, 2> signature{
      {{"mean", detail::anyFinite, 0}, {"sigma", detail::nonNegative, 1}}};
  using Outputs = Reals;
  template <class T>
  using Sampler = detail::LogNormalSampler<T>;

  VARIATE_HD explicit LogNormal(const Parameter& mean = 0.0, const Parameter& sigma = 1.0) : Law(mean, sigma) {}
};

}  // namespace variate
