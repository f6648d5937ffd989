#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/sampling/inverted_normal.hpp"

namespace variate {

namespace detail {

template <Real T>
class NormalSampler : public PlainNormal<T> {
  using Standard = PlainNormal<T>;

 public:
  using Value = T;
  static constexpr int wordCount = wordsIn<T>;

  VARIATE_HD NormalSampler(double loc, double scale)
      : loc_(loc), scale_(scale), neverOverflows_(fma(scale, 2 * Standard::firstBound, 2 * abs(loc)) < largest<T>) {}

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, const typename Standard::Table& table) const {
    const auto [z, stands] = Standard::template firstNormal<T>(bitsAt<T>(words), table);
    return {fma(z, static_cast<T>(scale_), static_cast<T>(loc_)), allOf(stands, neverOverflows_ != 0)};
  }

  [[nodiscard]] VARIATE_HD Attempt<T> second(const std::uint32_t* words, Retries retries) const
    requires(!isFloat<T>)
  {
    const auto [z, stands] = Standard::secondNormal(bitsAt<T>(words), retries);
    return {fma(z, scale_, loc_), allOf(stands, neverOverflows_ != 0)};
  }

  VARIATE_HD T finish(const std::uint32_t* words, Retries& retries) const {
    return saturate<T>(fma(Standard::normalFrom(widen(bitsAt<T>(words), retries), retries), scale_, loc_));
  }

 private:
  double loc_;
  double scale_;
  int neverOverflows_;
};

}  // namespace detail

/// The Gaussian law with mean `loc` and standard deviation `scale`.
class Normal : public detail::Law<Normal, double, double> {
 public:
  static constexpr std::string_view name = "normal";
  static constexpr std::array<ParameterInfo, 2> signature{
      {{"loc", detail::anyFinite, 0}, {"scale", detail::nonNegative, 1}}};
  using Outputs = Reals;
  template <class T>
  using Sampler = detail::NormalSampler<T>;

  VARIATE_HD explicit Normal(const Parameter& loc = 0.0, const Parameter& scale = 1.0) : Law(loc, scale) {}
};

}  // namespace variate
