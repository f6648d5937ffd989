// Samplers that pass one standard draw through a function.
#pragma once

#include <concepts>
#include <cstdint>

#include "variate/config.hpp"
#include "variate/sampling/location_scale.hpp"
#include "variate/sampling/sampler.hpp"
#include "variate/sampling/standard_exponential.hpp"
#include "variate/sampling/two_ends.hpp"

namespace variate::detail {

/// A symmetric law with a location and a scale. `Quantile::at(s)` is the standard value, with the sign of s, beyond
/// which lies a probability of |s| / 2. It must not exceed 1 / |s| in size.
template <Real T, class Quantile>
class SymmetricInversion : public WithoutTable, public SeldomRetries {
 public:
  using Value = T;
  static constexpr int wordCount = wordsIn<T>;

  VARIATE_HD SymmetricInversion(double loc, double scale) : scaling_(loc, scale, 1 / leastPreciseSigned<T>) {}

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, NoTable /*table*/) const {
    const T s = signedUnit(bitsAt<T>(words));
    return scaling_.first(Quantile::at(s), abs(s) > leastPreciseSigned<T>);
  }

  VARIATE_HD T finish(const std::uint32_t* words, Retries& retries) const {
    return scaling_.finish(Quantile::at(refineSignedUnit<T>(bitsAt<T>(words), retries)));
  }

 private:
  LocationScale<T> scaling_;
};

/// A function of a standard exponential, whose ziggurat saves a logarithm and has both tails precise. `Map` is built
/// from the law's arguments, and has `first(e, stands)` in T and `finish(e)` in double.
template <Real T, class Map>
class MappedExponential : public StandardExponential {
 public:
  using Value = T;
  static constexpr int wordCount = wordsIn<T>;

  template <std::same_as<double>... Arguments>
  VARIATE_HD explicit MappedExponential(Arguments... arguments) : map_(arguments...) {}

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, const Table& layers) const {
    const auto [e, stands] = firstExponential<T>(bitsAt<T>(words), layers);
    return map_.first(e, stands);
  }

  VARIATE_HD T finish(const std::uint32_t* words, Retries& retries) const {
    return map_.finish(exponentialFrom(widen(bitsAt<T>(words), retries), retries));
  }

 private:
  Map map_;
};

}  // namespace variate::detail
