#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/sampling/location_scale.hpp"
#include "variate/sampling/standard_exponential.hpp"

namespace variate {

namespace detail {

/// The leading bit is the sign, and the rest make an exponential.
template <Real T>
class LaplaceSampler : public StandardExponential {
 public:
  using Value = T;
  static constexpr int wordCount = wordsIn<T>;

  VARIATE_HD LaplaceSampler(double loc, double scale) : scaling_(loc, scale, static_cast<T>(firstBound)) {}

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, const Table& layers) const {
    const BitsOf<T> bits = bitsAt<T>(words);
    const auto [size, stands] = firstExponential<T>(bits << 1, layers);
    return scaling_.first(withSignOf(size, bits), stands);
  }

  VARIATE_HD T finish(const std::uint32_t* words, Retries& retries) const {
    const std::uint64_t bits = widen(bitsAt<T>(words), retries);
    return scaling_.finish(withSignOf(exponentialFrom(bits << 1, retries), bits));
  }

 private:
  template <Real U>
  VARIATE_HD static U withSignOf(U size, BitsOf<U> bits) {
    return bitCast<U>(toBits(size) | (bits & toBits(-U{0})));
  }

  LocationScale<T> scaling_;
};

}  // namespace detail

/// The double exponential: density proportional to exp(-|x - loc| / scale).
class Laplace : public detail::Law<Laplace, double, double> {
 public:
  static constexpr std::string_view name = "laplace";
  static constexpr std::array<ParameterInfo, 2> signature{
      {{"loc", detail::anyFinite, 0}, {"scale", detail::nonNegative, 1}}};
  using Outputs = Reals;
  template <class T>
  using Sampler = detail::LaplaceSampler<T>;

  VARIATE_HD explicit Laplace(const Parameter& loc = 0.0, const Parameter& scale = 1.0) : Law(loc, scale) {}
};

}  // namespace variate
