#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/math/exp.hpp"
#include "variate/math/trigonometry.hpp"
#include "variate/sampling/conditions.hpp"
#include "variate/sampling/standard_normal.hpp"
#include "variate/sampling/two_ends.hpp"

namespace variate {

namespace detail {

/// Covers the density f(s) = exp(-2 kappa sin^2(s pi / 2)) of an angle of s half turns. A flat floor covers the part of
/// f below it, and a normal bell the part above. Over 93% of the points under the two are accepted, at any kappa.
template <Real U>
class VonMisesEnvelope {
 public:
  /// The floor is at least exp(-2 kappa). The bell's precision is fitted to lie just under the most that covers f.
  VARIATE_HD explicit VonMisesEnvelope(U kappa)
      : kappa_(kappa),
        floor_(1 / polynomial(kappa, U{1}, U{2}, U{2}, U{1})),
        deviation_(1 / (pi<U> * sqrt(precisionFor(kappa)))),
        bellArea_(deviation_ * static_cast<U>(2.5066282746310002)),
        area_(fma(bellArea_, 1 - floor_, 2 * floor_)) {}

  [[nodiscard]] VARIATE_HD U floor() const { return floor_; }
  [[nodiscard]] VARIATE_HD U deviation() const { return deviation_; }

  /// One uniform picks the floor or the bell, and then a height under it.
  [[nodiscard]] VARIATE_HD bool picksFloor(U u) const { return u * area_ < 2 * floor_; }

  /// The angle and whether it is accepted, given a point of (-1, 1) for the floor and a normal for the bell.
  [[nodiscard]] VARIATE_HD Attempt<U> attempt(U u, U point, U z) const {
    const U s = picksFloor(u) ? point : z * deviation_;
    const U sine = sinRightAngles(s);
    const U density = quickExp(max(-2 * kappa_ * sine * sine, -quickExpLimit<U>));
    const U bellHeight = fma(u, area_, -2 * floor_) * quickExp(U{-0.5} * z * z);
    const U height = picksFloor(u) ? u * area_ : bellHeight;
    const U ceiling = picksFloor(u) ? 2 * density : bellArea_ * (density - floor_);
    return {s, allOf(height < ceiling, abs(s) <= 1)};
  }

 private:
  VARIATE_HD static U precisionFor(U kappa) {
    const U rest = fma(kappa, static_cast<U>(-0.35), static_cast<U>(0.49)) / fma(kappa, static_cast<U>(0.3), U{1});
    return fma(kappa, static_cast<U>(0.995), rest);
  }

  U kappa_;
  U floor_;
  U deviation_;
  U bellArea_;
  U area_;
};

template <Real T>
class VonMisesSampler : public StandardNormal {
 public:
  using Value = T;
  static constexpr int wordCount = 2 * wordsIn<T>;

  VARIATE_HD VonMisesSampler(double mu, double kappa)
      : mu_(reduceAngle(mu)), exactEnvelope_(kappa), envelope_(static_cast<T>(kappa)) {}

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, const Table& layers) const {
    const auto [z, sure] = firstNormal<T>(bitsAt<T>(words), layers);
    const T u = openUnit<T>(bitsAt<T>(words, 1));
    const auto [s, accepted] = envelope_.attempt(u, signedUnit(bitsAt<T>(words)), z);
    return {angle(static_cast<T>(mu_), s), allOf(accepted, sure, u > leastPreciseUnit<T>)};
  }

  VARIATE_HD T finish(const std::uint32_t* words, Retries& retries) const {
    std::uint64_t bits = widen(bitsAt<T>(words), retries);
    double u = refineOpenUnit<T>(bitsAt<T>(words, 1), retries);
    for (;;) {
      const double z = exactEnvelope_.picksFloor(u) ? 0 : normalFrom(bits, retries);
      const auto [s, accepted] = exactEnvelope_.attempt(u, signedUnit(bits), z);
      if (accepted) return static_cast<T>(angle(mu_, s));
      retries.startBlock();
      bits = retries.twoWords();
      u = fineUnit(retries);
    }
  }

 private:
  template <Real U>
  VARIATE_HD static U angle(U mu, U s) {
    const U sum = fma(s, pi<U>, mu);
    return sum + (sum > pi<U> ? -2 * pi<U> : sum < -pi<U> ? 2 * pi<U> : U{0});
  }

  double mu_;
  VonMisesEnvelope<double> exactEnvelope_;
  VonMisesEnvelope<T> envelope_;
};

}  // namespace detail

/// Angles in [-pi, pi], with density proportional to exp(kappa cos(x - mu)). kappa = 0 gives the uniform law.
class VonMises : public detail::Law<VonMises, double, double> {
 public:
  static constexpr std::string_view name = "vonmises";
  static constexpr std::array<ParameterInfo, 2> signature{{{"mu", {-1e15, 1e15}}, {"kappa", {0, 1e30}}}};
  using Outputs = Reals;
  template <class T>
  using Sampler = detail::VonMisesSampler<T>;

  VARIATE_HD VonMises(const Parameter& mu, const Parameter& kappa) : Law(mu, kappa) {}
};

}  // namespace variate
