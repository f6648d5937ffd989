#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/math/reciprocal.hpp"
#include "variate/sampling/conditions.hpp"
#include "variate/sampling/standard_normal.hpp"
#include "variate/sampling/unit.hpp"

namespace variate {

namespace detail {

/// Michael, Schucany and Haas, "Generating random variates using transformations with multiple roots", 1976. A normal
/// gives a ratio r >= 1, and the value is mean * r with probability 1 / (1 + r), or else mean / r. Written this way,
/// nothing cancels.
template <Real T>
class WaldSampler : public StandardNormal {
 public:
  using Value = T;
  static constexpr int wordCount = 2 * wordsIn<T>;

  VARIATE_HD WaldSampler(double mean, double scale)
      : exactMean_(mean),
        scale_(scale),
        mean_(static_cast<T>(mean)),
        spread_(mean_ / static_cast<T>(scale)),
        fits_(allOf(isModerate(mean_), isModerate(spread_))) {}

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, const Table& layers) const {
    const auto [z, sure] = firstNormal<T>(bitsAt<T>(words), layers);
    const T u = openUnit<T>(bitsAt<T>(words, 1));
    constexpr auto leastPreciseNormal = static_cast<T>(isFloat<T> ? 0x1p-9 : flat);
    return {root(mean_, z * z * spread_, u),
            allOf(sure, abs(z) > leastPreciseNormal, u > leastPreciseUnit<T>, fits_ != 0)};
  }

  VARIATE_HD T finish(const std::uint32_t* words, Retries& retries) const {
    if (exactMean_ == 0 || scale_ == 0) return 0;
    double z = abs(normalFrom(widen(bitsAt<T>(words), retries), retries));
    if (z < flat) z = flat * fineUnit(retries);
    const double w = z * sqrt(exactMean_) / sqrt(scale_);
    // Here the upper root has a probability below 2^-200, and the mean drops out of the lower.
    if (w > 0x1p100) return saturate<T>(scale_ / z / z);
    return saturate<T>(root(exactMean_, w * w, refineOpenUnit<T>(bitsAt<T>(words, 1), retries)));
  }

 private:
  /// Small normals make the upper tail. Below this their density is flat, so a uniform can supply more digits.
  static constexpr double flat = 0x1p-30;

  /// The value for y = z^2 mean / scale.
  template <Real U>
  VARIATE_HD static U root(U mean, U y, U u) {
    const U excess = fma(y, U{0.5}, sqrt(fma(U{0.25} * y, y, y)));  // r - 1
    const U inverse = quickReciprocal(1 + excess);
    const U lower = excess < 1 ? fma(-mean, excess * inverse, mean) : mean * inverse;
    return u * (2 + excess) < 1 ? fma(mean, excess, mean) : lower;
  }

  double exactMean_;
  double scale_;
  T mean_;
  T spread_;
  int fits_;
};

}  // namespace detail

/// The inverse Gaussian, with variance mean^3 / scale. A mean or scale of 0 gives 0.
class Wald : public detail::Law<Wald, double, double> {
 public:
  static constexpr std::string_view name = "wald";
  static constexpr std::array<ParameterInfo, 2> signature{
      {{"mean", detail::nonNegative}, {"scale", detail::nonNegative}}};
  using Outputs = Reals;
  template <class T>
  using Sampler = detail::WaldSampler<T>;

  VARIATE_HD Wald(const Parameter& mean, const Parameter& scale) : Law(mean, scale) {}
};

}  // namespace variate
