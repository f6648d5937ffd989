#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/sampling/standard_exponential.hpp"

namespace variate {

namespace detail {

template <Real T>
class ExponentialSampler : public StandardExponential {
 public:
  using Value = T;
  static constexpr int wordCount = wordsIn<T>;

  VARIATE_HD ExponentialSampler(double scale, double rate)
      : scale_(scale), rate_(rate), mean_(rate == 1 ? static_cast<T>(scale) : static_cast<T>(1 / rate)) {}

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, const Table& layers) const {
    const auto [x, stands] = firstExponential<T>(bitsAt<T>(words), layers);
    return {x * mean_, allOf(stands, mean_ < largest<T> / 16)};
  }

  VARIATE_HD T finish(const std::uint32_t* words, Retries& retries) const {
    const double x = exponentialFrom(widen(bitsAt<T>(words), retries), retries);
    return saturate<T>(rate_ == 1 ? x * scale_ : x / rate_);
  }

 private:
  double scale_;
  double rate_;
  T mean_;
};

}  // namespace detail

/// Waiting times with density exp(-x / scale) / scale. `Exponential(2)` has mean 2; `withRate(2)` has mean 1/2.
class Exponential : public detail::Law<Exponential, double, double> {
 public:
  static constexpr std::string_view name = "exponential";
  static constexpr std::array<ParameterInfo, 2> signature{
      {{"scale", detail::nonNegative, 1}, {"rate", detail::positive, 1}}};
  using Outputs = Reals;
  template <class T>
  using Sampler = detail::ExponentialSampler<T>;

  VARIATE_HD explicit Exponential(const Parameter& scale = 1.0) : Law(scale, 1.0) {}

  /// The law with mean 1 / rate.
  VARIATE_HD static Exponential withRate(const Parameter& rate) { return {1.0, rate}; }

  VARIATE_HD static const char* objection(double scale, double rate) {
    return scale == 1 || rate == 1 ? nullptr : "only one of scale and rate may be given";
  }

 private:
  VARIATE_HD Exponential(const Parameter& scale, const Parameter& rate) : Law(scale, rate) {}
};

}  // namespace variate
