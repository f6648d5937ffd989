#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/math/exp.hpp"
#include "variate/sampling/conditions.hpp"
#include "variate/sampling/gamma_ratio.hpp"
#include "variate/sampling/standard_gamma.hpp"

namespace variate {

namespace detail {

/// X / (X + Y) for two gammas. Only the difference of their boosts' logarithms counts, so tiny shapes lose nothing.
template <Real T, Boost B = Boost::Possible>
class BetaSampler : public StandardNormal {
 public:
  using Value = T;
  static constexpr int wordCount = 2 * StandardGamma<T>::wordCount;

  VARIATE_HD BetaSampler(double a, double b) : x_(a), y_(b), comparable_(max(a, b) >= 0x1p-80) {}

  template <class Use>
  static void specialise(Use&& use, double a, double b) {
    min(a, b) >= 1 ? use(BetaSampler<T, Boost::None>(a, b)) : use(BetaSampler(a, b));
  }

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, const Table& layers) const {
    const auto [x, xStands] = firstPartsOf<B>(x_, words, layers);
    const auto [y, yStands] = firstPartsOf<B>(y_, words + StandardGamma<T>::wordCount, layers);
    return {share(x.body, y.body, boostDifference(x, y)), allOf(xStands, yStands, comparable_ != 0)};
  }

  VARIATE_HD T finish(const std::uint32_t* words, Retries& retries) const {
    const GammaParts<double> x = partsOf<B>(x_, words, retries);
    const GammaParts<double> y = partsOf<B>(y_, words + StandardGamma<T>::wordCount, retries);
    return static_cast<T>(share(x.body, y.body, boostDifference(x, y, x_.shape(), y_.shape(), retries)));
  }

 private:
  /// X / (X + Y), where X / Y = x / y * exp(difference). The lesser share is found first, so both ends round well.
  template <Real U>
  VARIATE_HD static U share(U x, U y, U difference) {
    const bool xShrinks = difference < 0;
    const U shrunk = timesExp(Binary<U>{xShrinks ? x : y, 0}, -abs(difference));
    const U wholeX = xShrinks ? shrunk : x;
    const U wholeY = xShrinks ? y : shrunk;
    const bool isLow = wholeX < wholeY;
    const U lesser = (isLow ? x : wholeY) / (wholeX + wholeY);
    // Shrinking last lets the value round once where it underflows.
    const U low = timesExp(Binary<U>{lesser, 0}, -abs(difference));
    return isLow ? (xShrinks ? low : lesser) : 1 - lesser;
  }

  StandardGamma<T> x_;
  StandardGamma<T> y_;
  int comparable_;  // whether a first attempt can tell which boost is the greater
};

}  // namespace detail

/// Density proportional to x^(a - 1) (1 - x)^(b - 1) on [0, 1]. a = 0 gives 0, b = 0 gives 1, and both give either with
/// equal chance.
class Beta : public detail::Law<Beta, double, double> {
 public:
  static constexpr std::string_view name = "beta";
  static constexpr std::array<ParameterInfo, 2> signature{
      {{"a", {0, detail::StandardGamma<double>::maxShape}}, {"b", {0, detail::StandardGamma<double>::maxShape}}}};
  using Outputs = Reals;
  template <class T>
  using Sampler = detail::BetaSampler<T>;

  VARIATE_HD Beta(const Parameter& a, const Parameter& b) : Law(a, b) {}
};

}  // namespace variate
