#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/sampling/count_table.hpp"
#include "variate/sampling/counts.hpp"
#include "variate/sampling/geometric_draw.hpp"

namespace variate {

namespace detail {

/// Inverts one word.
class GeometricSampler : public WithoutTable, public YieldsCounts {
 public:
  using Value = std::int64_t;
  using Store = CountStore;
  static constexpr int wordCount = 1;

  VARIATE_HD explicit GeometricSampler(double p)
      : p_(p), scale_(1 / geometricRate(static_cast<float>(p), static_cast<float>(1 - p))) {}

  bool operator==(const GeometricSampler& other) const { return p_ == other.p_; }

  [[nodiscard]] VARIATE_HD Attempt<Value> first(const std::uint32_t* words, NoTable /*table*/) const {
    return trialsOf(scaledExponential(scale_, words[0]));
  }

  VARIATE_HD Value finish(const std::uint32_t* words, Retries& retries) const { return invert(words[0], retries); }

  VARIATE_HD Value invert(std::uint32_t word, Retries& retries) const {
    return trialsFrom(geometricRate(p_, 1 - p_), word, retries);
  }

  /// With a smaller p, too many of the table's cells would be crowded.
  [[nodiscard]] std::uint64_t storeBreakEven() const { return p_ >= 1.0 / 16 ? CountStore::breakEven : UINT64_MAX; }

  void tabulate(CountStore& store) const {
    store.tabulate([this, survival = 1.0]() mutable {
      const double mass = fma(survival, p_, 0.0);
      survival -= mass;
      return mass;
    });
  }

  [[nodiscard]] TabulatedCounts<GeometricSampler> tabulated(const CountStore* store) const {
    return {*this, store, 1, 1};
  }

 private:
  double p_;
  float scale_;
};

}  // namespace detail

/// The number of trials up to and including the first success, each a success with probability p. It starts at 1.
class Geometric : public detail::Law<Geometric, double> {
 public:
  static constexpr std::string_view name = "geometric";
  /// A smaller p could overflow 64 bits.
  static constexpr std::array<ParameterInfo, 1> signature{{{"p", {5e-18, 1}}}};
  using Outputs = detail::CountTypes;
  template <class T>
  using Sampler = detail::GeometricSampler;

  VARIATE_HD explicit Geometric(const Parameter& p) : Law(p) {}

  VARIATE_HD static const char* misfit(Type output, double p) {
    return detail::misfitOfCounts(output, p >= detail::minSuccessInInt32);
  }
};

}  // namespace variate
