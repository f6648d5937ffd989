// The noncentral chi-square as a central part and one shifted square, with no Poisson draw.
//
// From 1 degree of freedom up, X(df, nonc) = X(df - 1, 0) + (Z + sqrt(nonc))^2. For any df, it is also central with
// df + 2 N degrees, where N counts the arrivals of a unit Poisson process up to nonc / 2. Let E be the first arrival.
// If it comes too late, N is 0. Otherwise the process starts afresh, and X is X(df + 2, nonc - 2 E), which has the
// first form.
#pragma once

#include <cstdint>

#include "variate/config.hpp"
#include "variate/math/near_one.hpp"
#include "variate/sampling/conditions.hpp"
#include "variate/sampling/gamma_ratio.hpp"
#include "variate/sampling/standard_gamma.hpp"
#include "variate/sampling/two_ends.hpp"

namespace variate::detail {

/// Takes four groups of bits: two for the gamma, then Z and the arrival.
template <Real T, Boost B>
class NoncentralSum {
 public:
  static constexpr int wordCount = 4 * wordsIn<T>;

  /// From here on the first form is used, since its gamma needs no boost. `Boost::None` requires it.
  static constexpr double leastDirect = 3;

  VARIATE_HD NoncentralSum(double df, double nonc) : df_(df), nonc_(nonc), waits_(df < leastDirect ? 1 : 0) {}

  /// Half of X.
  [[nodiscard]] VARIATE_HD Attempt<GammaParts<T>> first(const std::uint32_t* words,
                                                        const ZigguratLayers& layers) const {
    const T u = openUnit<T>(bitsAt<T>(words, 3));
    const T rest = B == Boost::None ? static_cast<T>(nonc_) : fma(2 * waits_, quickLog(u), static_cast<T>(nonc_));
    const bool hasSquare = B == Boost::None || rest > waits_ - 1;
    const bool precise = B == Boost::None || isClearOfEnds(fma(u - T{0.5}, waits_, T{0.5}));
    const auto [central, stands] = firstPartsOf<B>(gamma(hasSquare), words, layers);
    const auto [z, sure] = StandardNormal::firstNormal<T>(bitsAt<T>(words, 2), layers);
    const T sum = plusSquare(central, z, abs(rest));
    const T body = hasSquare ? sum : central.body;
    const T logBoost = hasSquare ? T{0} : central.logBoost;
    return {{body, logBoost}, allOf(stands, sure, precise)};
  }

  VARIATE_HD GammaParts<double> finish(const std::uint32_t* words, Retries& retries) const {
    double rest = nonc_;
    if (!isDirect()) {
      const auto [distance, isUpper] = refineBothEnds<T>(bitsAt<T>(words, 3), retries);
      rest = fma(2.0, quickLog(isUpper ? 1 - distance : distance, isUpper ? -distance : distance - 1), rest);
    }
    const bool hasSquare = isDirect() || rest > 0;
    const GammaParts<double> central = partsOf<B>(gamma(hasSquare), words, retries);
    if (!hasSquare) return central;
    const double z = StandardNormal::normalFrom(widen(bitsAt<T>(words, 2), retries), retries);
    return {plusSquare(central, z, rest), 0};
  }

 private:
  [[nodiscard]] VARIATE_HD bool isDirect() const { return B == Boost::None || waits_ == 0; }

  [[nodiscard]] VARIATE_HD StandardGamma<T> gamma(bool hasSquare) const {
    const T added = hasSquare ? waits_ - T{0.5} : T{0};
    return StandardGamma<T>(fma(df_, 0.5, static_cast<double>(added)));
  }

  /// central + (z + sqrt(nonc))^2 / 2. Expanding the square keeps the digits of z beside a large nonc.
  template <Real U>
  VARIATE_HD static U plusSquare(GammaParts<U> central, U z, U nonc) {
    const U root = sqrt(nonc);
    const U twice = fma(z, U{2}, 2 * root);  // z is a product, which a plain sum might fuse with
    const U square = nonc > 256 ? fma(z, fma(root, U{2}, z), nonc) : U{0.25} * twice * twice;
    return fma(square, U{0.5}, central.body * quickExp(max(central.logBoost, -quickExpLimit<U>)));
  }

  double df_;
  double nonc_;
  T waits_;  // 1 if the arrival counts, else 0: GCC does not vectorise the tests that a flag would need
};

}  // namespace variate::detail
