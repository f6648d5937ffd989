// The exponential function, within 1.5 ulp, with the same bits on every processor.
// src/tools/fit_polynomials.py gives the coefficients.
#pragma once

#include "variate/config.hpp"
#include "variate/math/log.hpp"
#include "variate/math/real.hpp"

namespace variate::detail {

/// (exp(f) - 1) / f, for |f| up to log(2) / 2.
VARIATE_HD inline float expSlope(float f) {
  return polynomial(f, 1.0F, 0.5F, 0.166665763F, 0.0416665599F, 0.00836318545F, 0.00139256951F);
}
VARIATE_HD inline double expSlope(double f) {
  return polynomial(f, 1.0, 0.5, 0.1666666666666667, 0.04166666666666667, 0.008333333333326129, 0.0013888888888884583,
                    0.0001984126987484414, 2.4801587323329187e-05, 2.7557255370388127e-06, 2.7557276013511227e-07,
                    2.5105229411378484e-08, 2.0913811242218933e-09);
}

/// exp(x) = (1 + rest * expSlope(rest)) * 2^k.
template <Real T>
struct ExpParts {
  VARIATE_HD explicit ExpParts(T x)
      : shiftedK(fma(x, static_cast<T>(1.4426950408889634), roundingShift<T>)),
        k(shiftedK - roundingShift<T>),
        rest(fma(k, -ln2Low<T>, fma(k, -ln2High<T>, x))) {}

  [[nodiscard]] VARIATE_HD T mantissa() const { return fma(expSlope(rest), rest, T{1}); }

  T shiftedK;
  T k;
  T rest;
};

/// The largest |x| that `quickExp` takes.
template <Real T>
inline constexpr T quickExpLimit = isFloat<T> ? 86 : 707;

/// exp(x) for |x| up to `quickExpLimit`.
template <Real T>
VARIATE_HD inline T quickExp(T x) {
  const ExpParts<T> parts(x);
  return bitCast<T>(toBits(parts.mantissa()) + (toBits(parts.shiftedK) << fractionBits<T>));
}

/// The number as a T. It may underflow, or overflow to infinity. The mantissa is 0, or from 2^-100 to 2^100; for a
/// double, from 2^-960 to 2^960. Any mantissa will do where the exponent is 0.
template <Real T>
VARIATE_HD inline T join(Binary<T> x) {
  // Two steps, since one power of two cannot span from the denormals to the largest value.
  constexpr T reach = 2 * (exponentBias<T> - 1);
  const T exponent = clampSize(x.exponent, reach);
  const T shiftedHalf = fma(exponent, T{0.5}, roundingShift<T>);
  const T shiftedRest = (exponent - (shiftedHalf - roundingShift<T>)) + roundingShift<T>;
  const auto power = [](T shifted) { return bitCast<T>((toBits(shifted) << fractionBits<T>)+bitsOfOne<T>); };
  return x.mantissa * power(shiftedHalf) * power(shiftedRest);
}

/// factor * exp(x) for any x but NaN, with no underflow or overflow before the end.
template <Real T>
VARIATE_HD inline T timesExp(Binary<T> factor, T x) {
  const ExpParts<T> parts(clampSize(x, T{4096}));
  return join(Binary<T>{factor.mantissa * parts.mantissa(), factor.exponent + parts.k});
}

/// exp(x) for any x but NaN.
template <Real T>
VARIATE_HD inline T exp(T x) {
  return timesExp(Binary<T>{1, 0}, x);
}

}  // namespace variate::detail
