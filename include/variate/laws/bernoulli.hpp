#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/sampling/sampler.hpp"

namespace variate {

namespace detail {

/// Compares a uniform with p, 32 binary digits at a time, so that the probability is exactly the double given.
class BernoulliSampler : public WithoutTable, public YieldsCounts, public AttemptsExactly, public SeldomRetries {
 public:
  using Value = std::int32_t;
  static constexpr int wordCount = 1;

  VARIATE_HD explicit BernoulliSampler(double p)
      : digits_(static_cast<std::uint32_t>(min(p * 0x1p32, 0x1p32 - 1))),
        rest_(fma(p, 0x1p32, -static_cast<double>(digits_))) {}

  [[nodiscard]] VARIATE_HD Attempt<Value> first(const std::uint32_t* words, NoTable /*table*/) const {
    return {words[0] < digits_, words[0] != digits_};
  }

  VARIATE_HD Value finish(const std::uint32_t* /*words*/, Retries& retries) const {
    for (BernoulliSampler next(rest_);; next = BernoulliSampler(next.rest_)) {
      const std::uint32_t word = retries.word();
      const auto [value, stands] = next.first(&word, {});
      if (stands) return value;
    }
  }

 private:
  std::uint32_t digits_;
  double rest_;
};

}  // namespace detail

/// 1 with probability p, else 0.
class Bernoulli : public detail::Law<Bernoulli, double> {
 public:
  static constexpr std::string_view name = "bernoulli";
  static constexpr std::array<ParameterInfo, 1> signature{{{"p", detail::unitInterval, 0.5}}};
  using Outputs = TypeList<bool, std::uint8_t, std::int32_t, std::int64_t, float, double>;
  template <class T>
  using Sampler = detail::BernoulliSampler;

  VARIATE_HD explicit Bernoulli(const Parameter& p = 0.5) : Law(p) {}
};

}  // namespace variate
