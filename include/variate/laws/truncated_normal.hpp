#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/sampling/conditions.hpp"
#include "variate/sampling/normal_strips.hpp"
#include "variate/sampling/standard_normal.hpp"
#include "variate/sampling/truncated_envelope.hpp"
#include "variate/sampling/two_ends.hpp"

namespace variate {

namespace detail {

/// Draws a probability from a range that covers the interval, and rejects from the normal's strips. An interval that is
/// very narrow, or begins over 4.6 deviations out, is left to `EnvelopeSampler`.
template <Real T>
class TruncatedNormalSampler {
 public:
  using Value = T;
  using Table = StripEdges;
  static constexpr int wordCount = EnvelopeSampler<T>::wordCount;

  VARIATE_HD static const Table& table() { return StripPoint::table(); }

  VARIATE_HD TruncatedNormalSampler(double loc, double scale, double low, double high)
      : interval_(loc, low, high), loc_(loc) {
    const float inverse = quickReciprocal(static_cast<float>(scale));
    const float lowScore = fma(static_cast<float>(low - loc), inverse, 0.0F);
    const float highScore = fma(static_cast<float>(high - loc), inverse, 0.0F);
    // Probabilities count from the bound that is further out, where they keep their digits.
    const bool mirrored = highScore > -lowScore;
    step_ = mirrored ? -scale : scale;
    const float endScore = mirrored ? -lowScore : highScore;
    const StripMass start(mirrored ? highScore : lowScore);
    const StripMass end(endScore);
    // Past the mean, subtracting from 1 may round either way, so the range takes in one more float.
    const float most = endScore < 0 ? end.atMost() : min(1 - (end.atLeast() - 0x1p-24F), 1.0F);
    const float sureMost = endScore < 0 ? end.atLeast() : 1 - end.atMost();
    const float span = most - start.atLeast();

    const bool suits = allOf(isModerate(static_cast<float>(scale)), abs(interval_.peak) < largest<T> / 2,
                             endScore > -4.6F, span > most * 0x1p-6F);
    least_ = start.atLeast();
    span_ = most - least_;
    // A first attempt keeps `firstPreciseCell` cells from each bound.
    sureLeast_ = suits ? fma(span, 0x1p-20F, start.atMost()) : 2;
    sureMost_ = fma(span, -0x1p-20F, sureMost);
  }

  template <class Use>
  static void specialise(Use&& use, double loc, double scale, double low, double high) {
    const TruncatedNormalSampler strips(loc, scale, low, high);
    strips.usesStrips() ? use(strips) : use(EnvelopeSampler<T>(loc, scale, low, high));
  }

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, const Table& edges) const {
    const std::uint64_t bits = bitsAt<T>(words);
    const auto oneToTwo = bitCast<double>(bitsOfOne<double> | (isFloat<T> ? bits << 20 | 1 << 19 : bits >> 12));
    const double p = fma(oneToTwo, span_, least_ - span_);
    const double offset = offsetOf(StripPoint(min(p, 1 - p), edges), p > 0.5);
    const bool accepted = leadingWord(bitsAt<T>(words, 1)) < surelyAccepted;
    return {static_cast<T>(interval_.peak + offset), allOf(accepted, p > sureLeast_, p < sureMost_)};
  }

  VARIATE_HD T finish(const std::uint32_t* words, Retries& retries) const {
    const auto [low, high, peak] = interval_;
    const double scale = abs(step_);
    if (!usesStrips()) return drawFrom(EnvelopeSampler<T>(loc_, scale, low, high), words, retries);
    double s = refineSignedUnit<T>(bitsAt<T>(words), retries);
    for (std::uint64_t u = widen(bitsAt<T>(words, 1), retries);; u = retries.twoWords()) {
      const auto [offset, accepted] = attempt(s, u, retries);
      if (accepted && offset >= low - peak && offset <= high - peak) {
        return static_cast<T>(interval_.place(offset / scale, scale, retries));
      }
      retries.startBlock();
      s = refineSignedUnit<double>(retries.twoWords(), retries);
    }
  }

 private:
  static constexpr auto surelyAccepted = static_cast<std::uint32_t>((1 - 2 * StripPoint::spread) * 0x1p32);

  [[nodiscard]] VARIATE_HD bool usesStrips() const { return sureLeast_ < 2; }

  /// How far from the peak a score of `edge - inward` is, on the side past the mean or before it.
  [[nodiscard]] VARIATE_HD double offsetOf(double edge, double inward, bool isPastMean) const {
    const double outward = isPastMean ? step_ : -step_;
    return fma(-inward, outward, fma(edge, outward, loc_ - interval_.peak));
  }
  [[nodiscard]] VARIATE_HD double offsetOf(const StripPoint& point, bool isPastMean) const {
    return offsetOf(point.edge(), point.inward(), isPastMean);
  }

  /// The offset at which a `signedUnit` cuts the range of probabilities, and whether the uniform bits accept it.
  VARIATE_HD Attempt<double> attempt(double s, std::uint64_t bits, Retries& retries) const {
    const double from = s > 0 ? least_ : least_ + span_;
    const double p = fma(0.5 * s, span_, from);
    const double mass = min(p, fma(-0.5 * s, span_, 1 - from));
    const double height = unit(bits) * (1 + StripPoint::spread);
    if (mass >= StripPoint::least) {
      const StripPoint point(mass, table());
      return {offsetOf(point, p > 0.5), height < point.relativeDensity()};
    }
    const double beyond = StandardNormal::tailBeyond(StripPoint(StripPoint::least, table()).edge(), retries);
    return {offsetOf(beyond, 0, p > 0.5), height < stripTailMass / StripPoint::least};
  }

  TruncatedInterval interval_;
  double loc_;
  /// The scale, negative if probabilities count from the upper bound.
  double step_;
  /// The range that covers the interval, and one that lies within it.
  double least_;
  double span_;
  double sureLeast_;
  double sureMost_;
};

}  // namespace detail

/// A `Normal(loc, scale)` given that it lies in [low, high]. The bounds are values, not standard scores, and may be
/// infinite. A scale of 0 gives the point of the interval nearest to `loc`.
class TruncatedNormal : public detail::Law<TruncatedNormal, double, double, double, double> {
 public:
  static constexpr std::string_view name = "truncated_normal";
  static constexpr std::array<ParameterInfo, 4> signature{
      {{"loc", {-1e300, 1e300}, 0},
       {"scale", {0, 1e300}, 1},
       {"low", {-detail::infinity<double>, detail::largest<double>}, -detail::infinity<double>},
       {"high", {-detail::largest<double>, detail::infinity<double>}, detail::infinity<double>}}};
  using Outputs = Reals;
  template <class T>
  using Sampler = detail::TruncatedNormalSampler<T>;

  VARIATE_HD TruncatedNormal(const Parameter& loc, const Parameter& scale, const Parameter& low, const Parameter& high)
      : Law(loc, scale, low, high) {}

  VARIATE_HD static const char* objection(double /*loc*/, double /*scale*/, double low, double high) {
    return low <= high ? nullptr : "high must be at least low";
  }
};

}  // namespace variate
