#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/math/exp.hpp"
#include "variate/sampling/standard_gamma.hpp"

namespace variate {

namespace detail {

template <Real T>
class PlainGammaSampler;

template <Real T>
class GammaSampler : public StandardGamma<T> {
 public:
  using Value = T;

  VARIATE_HD GammaSampler(double shape, double scale) : StandardGamma<T>(shape), scale_(scale) {}

  template <class Use>
  static void specialise(Use&& use, double shape, double scale) {
    const bool plain = shape >= 1 && shape * scale <= 0x1p100 && isUsual(static_cast<T>(scale));
    plain ? use(PlainGammaSampler<T>(shape, scale)) : use(GammaSampler(shape, scale));
  }

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, const ZigguratLayers& layers) const {
    const auto [parts, stands] = this->firstParts(words, layers);
    const auto scale = static_cast<T>(scale_);
    const T value = timesExp(Binary<T>{parts.body * scale, 0}, parts.logBoost);
    return {min(value, largest<T>), allOf(stands, anyOf(isUsual(scale), scale_ == 0))};
  }

  VARIATE_HD T finish(const std::uint32_t* words, Retries& retries) const {
    const auto [body, logBoost] = this->partsFrom(words, retries);
    const auto [mantissa, exponent] = split(scale_);
    // Rounding once lets a value underflow only if the whole product does.
    return saturate<T>(timesExp(Binary<double>{body * mantissa, exponent}, logBoost));
  }

 private:
  /// Whether the scale times a body will do as a mantissa for `timesExp`.
  VARIATE_HD static bool isUsual(T scale) {
    return allOf(scale >= static_cast<T>(isFloat<T> ? 0x1p-90 : 0x1p-950),
                 scale <= static_cast<T>(isFloat<T> ? 0x1p90 : 0x1p950));
  }

  double scale_;
};

/// The same values with less work, where there is no boost and no value is near the ends of the type's range.
template <Real T>
class PlainGammaSampler : public StandardGamma<T> {
 public:
  using Value = T;

  PlainGammaSampler(double shape, double scale) : StandardGamma<T>(shape), scale_(scale) {}

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, const ZigguratLayers& layers) const {
    const auto [body, stands] = this->firstBody(words, layers);
    return {body * static_cast<T>(scale_), stands};
  }

  VARIATE_HD T finish(const std::uint32_t* words, Retries& retries) const {
    return static_cast<T>(this->bodyFrom(words, retries) * scale_);
  }

 private:
  double scale_;
};

}  // namespace detail

/// Density proportional to x^(shape - 1) exp(-x / scale), with mean shape * scale. A shape or scale of 0 gives 0.
class Gamma : public detail::Law<Gamma, double, double> {
 public:
  static constexpr std::string_view name = "gamma";
  static constexpr std::array<ParameterInfo, 2> signature{
      {{"shape", {0, detail::StandardGamma<double>::maxShape}}, {"scale", detail::nonNegative, 1}}};
  using Outputs = Reals;
  template <class T>
  using Sampler = detail::GammaSampler<T>;

  VARIATE_HD explicit Gamma(const Parameter& shape, const Parameter& scale = 1.0) : Law(shape, scale) {}
};

}  // namespace variate
