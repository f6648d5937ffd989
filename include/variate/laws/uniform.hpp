#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/sampling/sampler.hpp"
#include "variate/sampling/unit.hpp"

namespace variate {

namespace detail {

/// The least T that is not below x, for x within the range of T.
template <Real T>
VARIATE_HD inline T roundUp(double x) {
  const auto nearest = static_cast<T>(x);
  const T above = -nextDown(-nearest);
  return static_cast<double>(nearest) < x ? above : nearest;
}

template <Real T>
struct UnitSampler : WithoutTable, NeverRetries<T> {
  static constexpr int wordCount = wordsIn<T>;

  VARIATE_HD static Attempt<T> first(const std::uint32_t* words, NoTable /*table*/) {
    return {unit(bitsAt<T>(words)), true};
  }
};

template <Real T>
class UniformSampler : public WithoutTable, public NeverRetries<T> {
 public:
  static constexpr int wordCount = wordsIn<T>;

  VARIATE_HD UniformSampler(double low, double high) {
    const T lowest = low == high ? static_cast<T>(low) : roundUp<T>(low);
    const T bound = low == high ? lowest : roundUp<T>(high);
    highest_ = max(nextDown(bound), lowest);
    // Where the width overflows, work at half scale.
    const bool wide = bound - lowest > largest<T>;
    const T shrink = wide ? T{0.5} : T{1};
    start_ = lowest * shrink;
    width_ = fma(bound, shrink, -start_);
    stretch_ = wide ? T{2} : T{1};
  }

  template <class Use>
  static void specialise(Use&& use, double low, double high) {
    low == 0 && high == 1 ? use(UnitSampler<T>()) : use(UniformSampler(low, high));
  }

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, NoTable /*table*/) const {
    return {min(fma(unit(bitsAt<T>(words)), width_, start_) * stretch_, highest_), true};
  }

 private:
  T start_;
  T width_;
  T stretch_;
  T highest_;
};

}  // namespace detail

/// Reals in [low, high), from 24 or 53 random bits. The upper bound never occurs; equal bounds give that value.
class Uniform : public detail::Law<Uniform, double, double> {
 public:
  static constexpr std::string_view name = "uniform";
  static constexpr std::array<ParameterInfo, 2> signature{
      {{"low", detail::anyFinite, 0}, {"high", detail::anyFinite, 1}}};
  using Outputs = Reals;
  template <class T>
  using Sampler = detail::UniformSampler<T>;

  VARIATE_HD Uniform() : Uniform(0.0, 1.0) {}
  VARIATE_HD Uniform(const Parameter& low, const Parameter& high) : Law(low, high) {}

  VARIATE_HD static const char* objection(double low, double high) {
    return low <= high ? nullptr : "high must be at least low";
  }

  VARIATE_HD static const char* misfit(Type output, double low, double high) {
    if (output != Type::F32) return nullptr;
    const bool holdsOne = detail::anyOf(low == high, detail::roundUp<float>(low) < high);
    if (detail::max(-low, high) > detail::largest<float>) return "the bounds must lie within the range of a float";
    return holdsOne ? nullptr : "[low, high) must hold a float";
  }
};

}  // namespace variate
