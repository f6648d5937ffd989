#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/math/near_one.hpp"
#include "variate/sampling/counts.hpp"
#include "variate/sampling/geometric_draw.hpp"

namespace variate {

namespace detail {

/// Rejection-inversion (Hoermann and Derflinger, "Rejection-inversion to generate variates from monotone discrete
/// distributions", 1996). One uniform gives an x of density proportional to x^-a, and k is the nearest whole number.
/// The curve is convex, so k has a little too much area, and a sliver at its lower end is rejected. The least x is
/// placed so that k = 1 has no sliver.
class ZipfSampler : public WithoutTable, public YieldsCounts {
 public:
  using Value = std::int64_t;
  static constexpr int wordCount = 1;

  /// From an `a` of 10,000 on, every first attempt gives 1.
  VARIATE_HD explicit ZipfSampler(double a)
      : power_(a - 1),
        roughPower_(min(static_cast<float>(power_), 1e4F)),
        roughScale_(1 / roughPower_),
        roughStart_(fma(logOfArea(roughPower_), -roughScale_, 0.0F)) {}

  [[nodiscard]] VARIATE_HD Attempt<Value> first(const std::uint32_t* words, NoTable /*table*/) const {
    const Estimate rise = scaledExponential(roughScale_, words[0]);
    const float logX = rise.value + roughStart_;
    const float x = quickExp(logX);
    const float margin = fma(x, rise.margin + 0x1p-20F, 0.0F);
    const auto [k, doubt] = Estimate(x, margin).nearest();
    const std::uint32_t inSliver =
        toBits(pastSliver(x - margin, static_cast<float>(k), roughPower_)) & toBits(1.5F - x);
    const Rounded accepted(k, doubt | inSliver | toBits(20 - logX));
    return {accepted.whole, accepted.stands()};
  }

  VARIATE_HD Value finish(const std::uint32_t* words, Retries& retries) const {
    const double logArea = logOfArea(power_);
    for (std::uint32_t word = words[0];; word = retries.word()) {
      const double x = quickExp(min((exponentialQuantile(word, retries) - logArea) / power_, 50.0));
      if (x >= 0x1p63) return INT64_MAX;
      if (x >= 0x1p33) return withFreshDigits(x, retries);
      const double k = (x + roundingShift<double>)-roundingShift<double>;
      if (k == 1 || pastSliver(x, k, power_) > 0 || accepts(x, k)) return static_cast<Value>(k);
    }
  }

  /// Positive only past the sliver, for s = a - 1. The sliver starts at k - 1/2, and by the error of the midpoint rule
  /// is at most a (a + 1) / (24 k^2) wide.
  template <Real T>
  VARIATE_HD static T pastSliver(T x, T k, T s) {
    return fma(x - (k - T{0.5}), 24 * k * k, -(s + 1) * (s + 2));
  }

 private:
  /// With s = a - 1, the log of s times the area under the curve: 1 for k = 1, and 1.5^-s / s for the rest.
  template <Real T>
  VARIATE_HD static T logOfArea(T s) {
    const T excess = s + quickExpm1(min(s, T{100}) * static_cast<T>(-0.4054651081081644));
    return quickLog(1 + excess, excess);
  }

  /// Whether the area from x to k + 1/2 is at most k^-a. Both sides are multiplied by s k^s.
  [[nodiscard]] VARIATE_HD bool accepts(double x, double k) const {
    const auto tail = [&](double from) { return quickExpm1(-power_ * quickLog(from / k, (from - k) / k)); };
    return tail(x) - tail(k + 0.5) <= power_ / k;
  }

  /// x is not good to its last digits. Below its leading 32 bits, the law is flat to within rounding.
  VARIATE_HD static Value withFreshDigits(double x, Retries& retries) {
    const auto freshBits = static_cast<int>(toBits(x) >> fractionBits<double>) - exponentBias<double> - 31;
    const Value mask = (Value{1} << freshBits) - 1;
    return (static_cast<Value>(x) & ~mask) | (retries.word() & mask);
  }

  double power_;
  float roughPower_;
  float roughScale_;
  float roughStart_;
};

}  // namespace detail

/// The counts k from 1 up, with probability proportional to k^-a. Its tail outruns every type, so values saturate: at
/// 2^31 - 1 in `int32_t`, and otherwise at 2^63 - 1. With a = 1.1, about one value in 80 reaches the latter.
class Zipf : public detail::Law<Zipf, double> {
 public:
  static constexpr std::string_view name = "zipf";
  static constexpr std::array<ParameterInfo, 1> signature{{{"a", {1 + 0x1p-52, detail::largest<double>}}}};
  using Outputs = detail::CountTypes;
  template <class T>
  using Sampler = detail::ZipfSampler;

  VARIATE_HD explicit Zipf(const Parameter& a) : Law(a) {}
};

}  // namespace variate
