#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/sampling/binomial_draw.hpp"

namespace variate {

/// The number of successes in n independent trials, each a success with probability p.
class Binomial : public detail::Law<Binomial, std::int64_t, double> {
 public:
  static constexpr std::string_view name = "binomial";
  static constexpr std::array<ParameterInfo, 2> signature{{{"n", {0, detail::maxCount}}, {"p", detail::unitInterval}}};
  using Outputs = detail::CountTypes;
  template <class T>
  using Sampler = detail::BinomialSampler;

  VARIATE_HD Binomial(const Parameter& n, const Parameter& p) : Law(n, p) {}

  VARIATE_HD static const char* misfit(Type output, std::int64_t n, double p) {
    return detail::misfitOfCounts(output, n <= INT32_MAX || static_cast<double>(n) * p <= detail::maxMeanInInt32);
  }
};

}  // namespace variate
