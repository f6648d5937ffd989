// The inverse of the normal CDF (Wichura, "Algorithm AS 241", 1988), with the same bits on every processor.
// src/tools/fit_polynomials.py gives the coefficients that are not his.
#pragma once

#include "variate/config.hpp"
#include "variate/math/log.hpp"
#include "variate/math/real.hpp"

namespace variate::detail {

/// The z >= 0 that a standard normal exceeds with probability p, for p in [2^-33, 1/2].
VARIATE_HD inline float upperQuantile(float p) {
  // Wichura's middle piece leaves 15% of values to the tail, so nearly every warp would run both. This one, a
  // polynomial in a logarithm as in Giles's "Approximating the erfinv function", leaves 0.1%.
  if (p >= 0x1p-11F) {
    // The logarithm, in base 2, needs only a small absolute error, which comes cheaper than `quickLog`.
    const auto [mantissa, exponent] = quickSplit(64 * fma(-p, p, p));
    const float f = mantissa - 1;
    const float x = polynomial(f, exponent, 1.44269502F, -0.721352935F, 0.480916709F, -0.360225171F, 0.287288874F,
                               -0.249271825F, 0.232652575F, -0.14275974F);
    return (0.5F - p) * polynomial(x, 4.43583965F, -0.478564322F, -0.00693829171F, 0.000960553705F, 0.00013579111F,
                                   4.43773797e-06F, -7.84174517e-07F, -1.03000659e-07F, -1.07859166e-09F,
                                   7.38450634e-10F, 5.06294034e-11F);
  }
  const float r = sqrt(-quickLog(p)) - 1.6F;
  return polynomial(r, 1.4234372777F, 2.7568153900F, 1.3067284816F, 0.17023821103F) /
         polynomial(r, 1.0F, 0.73700164250F, 0.12021132975F);
}

/// Whether p is one of the 85% that `middleQuantile` serves.
VARIATE_HD inline bool isInMiddle(double p) { return 0.5 - p <= 0.425; }

/// `upperQuantile` with no branch, which is right where `isInMiddle(p)`.
VARIATE_HD inline double middleQuantile(double p) {
  const double q = 0.5 - p;
  const double r = fma(-q, q, 0.180625);
  return q *
         polynomial(r, 3.3871328727963666080, 133.14166789178437745, 1971.5909503065514427, 13731.693765509461125,
                    45921.953931549871457, 67265.770927008700853, 33430.575583588128105, 2509.0809287301226727) /
         polynomial(r, 1.0, 42.313330701600911252, 687.18700749205790830, 5394.1960214247511077, 21213.794301586595867,
                    39307.895800092710610, 28729.085735721942674, 5226.4952788528545610);
}

/// Whether p lies beyond `tailQuantile`, at less than e^-25.
VARIATE_HD inline bool isInFarTail(double p) { return p < 1.3887943864964021e-11; }

/// `upperQuantile` with no branch, between the middle and the far tail.
VARIATE_HD inline double tailQuantile(double p) {
  const double r = sqrt(-quickLog(p)) - 1.6;
  return polynomial(r, 1.42343711074968357734, 4.63033784615654529590, 5.76949722146069140550, 3.64784832476320460504,
                    1.27045825245236838258, 2.41780725177450611770e-1, 2.27238449892691845833e-2,
                    7.74545014278341407640e-4) /
         polynomial(r, 1.0, 2.05319162663775882187, 1.67638483018380384940, 6.89767334985100004550e-1,
                    1.48103976427480074590e-1, 1.51986665636164571966e-2, 5.47593808499534494600e-4,
                    1.05075007164441684324e-9);
}

/// `upperQuantile` for a double in [1e-300, 1/2].
VARIATE_HD inline double upperQuantile(double p) {
  if (isInMiddle(p)) return middleQuantile(p);
  if (!isInFarTail(p)) return tailQuantile(p);
  const double r = sqrt(-quickLog(p)) - 5;
  return polynomial(r, 6.65790464350110377720, 5.46378491116411436990, 1.78482653991729133580,
                    2.96560571828504891230e-1, 2.65321895265761230930e-2, 1.24266094738807843860e-3,
                    2.71155556874348757815e-5, 2.01033439929228813265e-7) /
         polynomial(r, 1.0, 5.99832206555887937690e-1, 1.36929880922735805310e-1, 1.48753612908506148525e-2,
                    7.86869131145613259100e-4, 1.84631831751005468180e-5, 1.42151175831644588870e-7,
                    2.04426310338993978564e-15);
}

}  // namespace variate::detail
