// An envelope for a normal density on any interval: flat around the peak, with an exponential tail on each side.
//
// Let y be the distance from the peak, in the unit over which the density falls by a factor of e. Its logarithm is then
// -(1 - c) y - c y^2, where the curvature c is 1 if the peak is the mean, and tends to 0 as the interval moves away.
// The tangent at y = 1 has slope -(1 + c), and meets the flat top at c / (1 + c).
#pragma once

#include <cstdint>

#include "variate/config.hpp"
#include "variate/math/exp.hpp"
#include "variate/math/near_one.hpp"
#include "variate/math/reciprocal.hpp"
#include "variate/sampling/sampler.hpp"
#include "variate/sampling/truncated_interval.hpp"
#include "variate/sampling/two_ends.hpp"

namespace variate::detail {

template <Real U>
class TruncatedEnvelope {
 public:
  /// The peak is `gap` from the mean, and the interval reaches `below` and `above` it.
  VARIATE_HD TruncatedEnvelope(U gap, U scale, U below, U above) {
    const U score = gap / scale;
    const bool isFar = score > U{0x1p30};  // where its square, or the score itself, might overflow
    const U deviations = (isFar ? scale : U{2}) / (isFar ? gap : score + sqrt(fma(score, score, U{2})));
    unit_ = scale * deviations;
    curvature_ = U{0.5} * deviations * deviations;
    slope_ = fma(U{0.5} * deviations, deviations, U{1});
    run_ = quickReciprocal(slope_);
    corner_ = curvature_ * run_;
    setSide(below / unit_, lowerArea_, lowerEnd_);
    setSide(above / unit_, upperArea_, upperEnd_);
  }

  [[nodiscard]] VARIATE_HD U unit() const { return unit_; }

  /// The signed y at which a `signedUnit` cuts the envelope's area, and whether the uniform u accepts it.
  [[nodiscard]] VARIATE_HD Attempt<U> attempt(U s, U u) const {
    const U area = lowerArea_ + upperArea_;
    const U fraction = U{0.5} * abs(s);
    const U pastPeak = fma(fraction, area, s > 0 ? -lowerArea_ : -upperArea_);
    const bool isUpper = pastPeak * s > 0;
    const U inner = abs(pastPeak);
    const U outer = (pastPeak < 0 ? fraction : 1 - fraction) * area;

    // The envelope's height in a tail follows from the area on either side of the point, whichever is precise.
    const U height = fma(outer, slope_, isUpper ? upperEnd_ : lowerEnd_);
    const U beyondCorner = fma(-curvature_, run_, inner);
    const U inTail = fma(quickLog(height, -beyondCorner * slope_), -run_, corner_);
    const U y = beyondCorner < 0 ? inner : inTail;
    const U logRatio = beyondCorner < 0 ? -y * fma(curvature_, y - 1, U{1}) : -curvature_ * (y - 1) * (y - 1);
    return {isUpper ? y : -y, u < quickExp(max(logRatio, -quickExpLimit<U>))};
  }

 private:
  /// Finds the area of a side of that length, and the height at its end.
  VARIATE_HD void setSide(U length, U& area, U& end) const {
    const U flat = min(length, corner_);
    const U logEnd = max((flat - length) * slope_, -quickExpLimit<U>);
    area = fma(quickExpm1(logEnd), -run_, flat);
    end = quickExp(logEnd);
  }

  U unit_;
  U curvature_;
  U slope_;
  U run_;  // 1 / slope
  U corner_;
  U lowerArea_;
  U lowerEnd_;
  U upperArea_;
  U upperEnd_;
};

/// A truncated normal on any interval, by rejection from that envelope.
template <Real T>
class EnvelopeSampler : public WithoutTable {
 public:
  using Value = T;
  static constexpr int wordCount = 2 * wordsIn<T>;

  VARIATE_HD EnvelopeSampler(double loc, double scale, double low, double high)
      : interval_(loc, low, high),
        isPoint_(anyOf(scale == 0, low == high)),
        envelope_(envelopeIn<T>(loc, scale)),
        exactEnvelope_(envelopeIn<double>(loc, scale)) {
    const T step = envelope_.unit();
    const auto width = static_cast<T>(high - low);
    fits_ = allOf(isModerate(step), width > step * T{0x1p-50}, abs(interval_.peak) < largest<T> / 2);
    // Near a bound, roundings on the scale of the peak's distance would spoil the tail.
    const T margin = guard * min(step, width);
    leastOffset_ = fma(static_cast<T>(low - interval_.peak), 1 - guard, margin);
    mostOffset_ = fma(static_cast<T>(high - interval_.peak), 1 - guard, -margin);
  }

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, NoTable /*table*/) const {
    const T s = signedUnit(bitsAt<T>(words));
    const T u = openUnit<T>(bitsAt<T>(words, 1));
    const auto [y, accepted] = envelope_.attempt(s, u);
    const T step = envelope_.unit();
    const bool precise = allOf(abs(s) > leastPreciseSigned<T>, u > leastPreciseUnit<T>);
    const bool inside = allOf(y * step > leastOffset_, y * step < mostOffset_);
    const T value = fma(y, step, static_cast<T>(interval_.peak));
    return {clamp(value, static_cast<T>(interval_.low), static_cast<T>(interval_.high)),
            allOf(accepted, precise, inside, fits_ != 0)};
  }

  VARIATE_HD T finish(const std::uint32_t* words, Retries& retries) const {
    const auto [low, high, peak] = interval_;
    const double unit = exactEnvelope_.unit();
    if (isPoint_ != 0 || unit == 0) return saturate<T>(peak);
    double s = refineSignedUnit<T>(bitsAt<T>(words), retries);
    // The density is flat here, and the width might underflow in the envelope's unit.
    if (high - low < unit * 0x1p-60) return saturate<T>(fma(0.5 * s, high - low, s > 0 ? low : high));
    double u = refineOpenUnit<T>(bitsAt<T>(words, 1), retries);
    for (;;) {
      const auto [y, accepted] = exactEnvelope_.attempt(s, u);
      if (accepted) return saturate<T>(interval_.place(y, unit, retries));
      retries.startBlock();
      s = refineSignedUnit<float>(retries.word(), retries);
      u = fineUnit(retries);
    }
  }

 private:
  static constexpr auto guard = static_cast<T>(isFloat<T> ? 0x1p-10 : 0x1p-26);

  template <Real U>
  [[nodiscard]] VARIATE_HD TruncatedEnvelope<U> envelopeIn(double loc, double scale) const {
    const auto [low, high, peak] = interval_;
    return {static_cast<U>(abs(peak - loc)), static_cast<U>(scale), static_cast<U>(peak - low),
            static_cast<U>(high - peak)};
  }

  TruncatedInterval interval_;
  int isPoint_;
  TruncatedEnvelope<T> envelope_;
  TruncatedEnvelope<double> exactEnvelope_;
  int fits_;
  T leastOffset_;
  T mostOffset_;
};

}  // namespace variate::detail
