#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/math/near_one.hpp"
#include "variate/sampling/counts.hpp"
#include "variate/sampling/geometric_draw.hpp"

namespace variate {

namespace detail {

/// A geometric count whose success probability is (1 - p)^U, with U uniform (Kemp, "Efficient generation of
/// logarithmically distributed pseudo-random variables", 1981). The first word gives U, and the second the count.
class LogSeriesSampler : public WithoutTable, public YieldsCounts {
 public:
  using Value = std::int64_t;
  static constexpr int wordCount = 2;

  VARIATE_HD explicit LogSeriesSampler(double p)
      : p_(p), roughLog_(quickLog(static_cast<float>(1 - p), -static_cast<float>(p))) {}

  [[nodiscard]] VARIATE_HD Attempt<Value> first(const std::uint32_t* words, NoTable /*table*/) const {
    const float logSuccess = roughUnit(words[0]) * roughLog_;
    const Estimate failures = scaledExponential(1 / rateOf(logSuccess), words[1]);
    // The exponential magnifies the error of its argument.
    const auto [value, stands] = trialsOf({failures.value, fma(failures.margin, fma(logSuccess, -1.25F, 4.5F), 0.0F)});
    return {value, stands && words[0] >= firstNarrowWord};
  }

  VARIATE_HD Value finish(const std::uint32_t* words, Retries& retries) const {
    const double logSuccess = refine(words[0], 0x1p-32, retries) * quickLog(1 - p_, -p_);
    return trialsFrom(rateOf(logSuccess), words[1], retries);
  }

 private:
  template <Real T>
  VARIATE_HD static T rateOf(T logSuccess) {
    return geometricRate(quickExp(logSuccess), -quickExpm1(logSuccess));
  }

  double p_;
  float roughLog_;
};

}  // namespace detail

/// The counts k from 1 up, with probability proportional to p^k / k. A p of 0 gives 1.
class LogSeries : public detail::Law<LogSeries, double> {
 public:
  static constexpr std::string_view name = "logseries";
  static constexpr std::array<ParameterInfo, 1> signature{{{"p", {0, 1 - 0x1p-53}}}};
  using Outputs = detail::CountTypes;
  template <class T>
  using Sampler = detail::LogSeriesSampler;

  VARIATE_HD explicit LogSeries(const Parameter& p) : Law(p) {}

  VARIATE_HD static const char* misfit(Type output, double p) {
    return detail::misfitOfCounts(output, 1 - p >= detail::minSuccessInInt32);
  }
};

}  // namespace variate
