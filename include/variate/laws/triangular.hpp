#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/sampling/conditions.hpp"
#include "variate/sampling/sampler.hpp"
#include "variate/sampling/two_ends.hpp"

namespace variate {

namespace detail {

/// By inversion.
template <Real T>
class TriangularSampler : public WithoutTable {
 public:
  using Value = T;
  static constexpr int wordCount = wordsIn<T>;

  VARIATE_HD TriangularSampler(double left, double mode, double right)
      : left_(left),
        mode_(mode),
        right_(right),
        low_(static_cast<T>(left)),
        high_(static_cast<T>(right)),
        width_(static_cast<T>(right - left)),
        rise_(static_cast<T>(mode - left)),
        riseArea_(static_cast<T>((right - left) * (mode - left))),
        fallArea_(static_cast<T>((right - left) * (right - mode))),
        fits_(allOf(isModerate(width_), max(-low_, high_) <= largest<T>)) {}

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, NoTable /*table*/) const {
    const T u = openUnit<T>(bitsAt<T>(words));
    const bool rising = u * width_ < rise_;
    const T distance = sqrt(rising ? u * riseArea_ : fma(-u, fallArea_, fallArea_));
    return {rising ? min(low_ + distance, high_) : max(high_ - distance, low_), allOf(isClearOfEnds(u), fits_ != 0)};
  }

  /// Measures from the nearer end, on whichever side of the mode the value falls.
  VARIATE_HD T finish(const std::uint32_t* words, Retries& retries) const {
    if (left_ == right_) return saturate<T>(left_);
    const auto [p, isUpper] = refineBothEnds<T>(bitsAt<T>(words), retries);
    const double shrink = right_ - left_ > largest<double> ? 0.5 : 1;
    const double start = (isUpper ? right_ : left_) * shrink;
    const double end = isUpper ? left_ : right_;
    const double width = fma(end, shrink, -start);
    const double peak = fma(mode_, shrink, -start) / width;
    const double beyondPeak = fma(1 - peak, p, peak) / (1 + sqrt((1 - p) * (1 - peak)));
    const double value = fma(p < peak ? sqrt(p * peak) : beyondPeak, width, start) / shrink;
    return saturate<T>(clamp(value, left_, right_));
  }

 private:
  double left_;
  double mode_;
  double right_;
  T low_;
  T high_;
  T width_;
  T rise_;
  T riseArea_;
  T fallArea_;
  int fits_;
};

}  // namespace detail

/// A density that rises in a straight line from `left` to `mode`, and falls to `right`. Any of them may coincide.
class Triangular : public detail::Law<Triangular, double, double, double> {
 public:
  static constexpr std::string_view name = "triangular";
  static constexpr std::array<ParameterInfo, 3> signature{
      {{"left", detail::anyFinite}, {"mode", detail::anyFinite}, {"right", detail::anyFinite}}};
  using Outputs = Reals;
  template <class T>
  using Sampler = detail::TriangularSampler<T>;

  VARIATE_HD Triangular(const Parameter& left, const Parameter& mode, const Parameter& right)
      : Law(left, mode, right) {}

  VARIATE_HD static const char* objection(double left, double mode, double right) {
    return left <= mode && mode <= right ? nullptr : "mode must be at least left and at most right";
  }
};

}  // namespace variate
