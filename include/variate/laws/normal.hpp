#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/sampling/standard_normal.hpp"

namespace variate {

namespace detail {

template <Real T>
class NormalSampler : public StandardNormal {
 public:
  using Value = T;
  static constexpr int words = wordsIn<T>;

  VARIATE_HD NormalSampler(double loc, double scale)
      : loc_(loc), scale_(scale), neverOverflows_(fma(scale, 2 * firstBound, 2 * abs(loc)) < largest<T>) {}

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, const Table& layers) const {
    const auto [z, stands] = firstNormal<T>(bitsAt<T>(words), layers);
    return {fma(z, static_cast<T>(scale_), static_cast<T>(loc_)), allOf(stands, neverOverflows_ != 0)};
  }

  [[nodiscard]] VARIATE_HD Attempt<T> second(const std::uint32_t* words, Retries retries) const {
    const auto [z, stands] = secondNormal(widen(bitsAt<T>(words), retries), retries);
    return {static_cast<T>(fma(z, scale_, loc_)), allOf(stands, neverOverflows_ != 0)};
  }

  VARIATE_HD T finish(const std::uint32_t* words, Retries& retries) const {
    return saturate<T>(fma(normalFrom(widen(bitsAt<T>(words), retries), retries), scale_, loc_));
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
