#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/math/exp.hpp"
#include "variate/math/near_one.hpp"
#include "variate/math/trigonometry.hpp"
#include "variate/sampling/conditions.hpp"
#include "variate/sampling/standard_exponential.hpp"
#include "variate/sampling/two_ends.hpp"

namespace variate {

namespace detail {

/// One coordinate of a bivariate t, whose angle is uniform and whose squared radius is df (exp(2 E / df) - 1) for an
/// exponential E (Bailey, "Polar generation of random variates with the t-distribution", 1994). It never rejects.
template <Real T>
class StudentTSampler : public StandardExponential {
 public:
  using Value = T;
  static constexpr int wordCount = 2 * wordsIn<T>;

  VARIATE_HD explicit StudentTSampler(double df) : df_(min(df, +normalDegrees)), power_(2 / static_cast<T>(df_)) {}

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, const Table& layers) const {
    const auto [e, stands] = firstExponential<T>(bitsAt<T>(words), layers);
    const T exponent = e * power_;
    const T radius = sqrt(static_cast<T>(df_) * quickExpm1(exponent));
    return {radius * sinRightAngles(signedUnit(bitsAt<T>(words, 1))), allOf(stands, exponent < quickExpLimit<T>)};
  }

  VARIATE_HD T finish(const std::uint32_t* words, Retries& retries) const {
    const double half = exponentialFrom(widen(bitsAt<T>(words), retries), retries) / df_;
    const double factor = sqrt(df_) * sinRightAngles(refineSignedUnit<T>(bitsAt<T>(words, 1), retries));
    if (2 * half < quickExpLimit<double>) return saturate<T>(factor * sqrt(quickExpm1(2 * half)));
    const T size = saturate<T>(timesExp(split(abs(factor)), half));
    return factor < 0 ? -size : size;
  }

 private:
  /// Beyond this, no value that can occur differs from a normal's.
  static constexpr double normalDegrees = 0x1p80;

  double df_;
  T power_;
};

}  // namespace detail

/// Student's t with `df` degrees of freedom, which need not be whole. Infinity gives the standard normal.
class StudentT : public detail::Law<StudentT, double> {
 public:
  static constexpr std::string_view name = "standard_t";
  static constexpr std::array<ParameterInfo, 1> signature{
      {{"df", {detail::smallest<double>, detail::infinity<double>}}}};
  using Outputs = Reals;
  template <class T>
  using Sampler = detail::StudentTSampler<T>;

  VARIATE_HD explicit StudentT(const Parameter& df) : Law(df) {}
};

}  // namespace variate
