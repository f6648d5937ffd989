#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/laws/gamma.hpp"
#include "variate/sampling/poisson_draw.hpp"

namespace variate {

namespace detail {

/// A Poisson count whose rate is gamma, of shape n and scale (1 - p) / p. The gamma's words come first.
template <class Rate>
class NegativeBinomialSampler : public YieldsCounts {
 public:
  using Value = std::int64_t;
  using Table = typename Rate::Table;
  /// The count needs one word, but only whole pairs load as vectors.
  static constexpr int wordCount = Rate::wordCount + 2;

  VARIATE_CALLS_EITHER
  VARIATE_HD NegativeBinomialSampler(double n, double p) : rate_(n, scaleOf(p)) {}

  template <class Use>
  static void specialise(Use&& use, double n, double p) {
    withSharedSampler<Rate>([&]<class Chosen>(const Chosen& /*rate*/) { use(NegativeBinomialSampler<Chosen>(n, p)); },
                            n, scaleOf(p));
  }

  VARIATE_HD static const Table& table() { return Rate::table(); }

  [[nodiscard]] VARIATE_HD Attempt<Value> first(const std::uint32_t* words, const Table& layers) const {
    const auto [rate, rateStands] = rate_.first(words, layers);
    const std::uint32_t word = countWord(words);
    const auto [value, stands] = PoissonSampler(rate).first(&word, {});
    // A sum vectorises, where a conjunction of these two does not.
    return {value, int{rateStands} + int{stands} == 2};
  }

  VARIATE_HD Value finish(const std::uint32_t* words, Retries& retries) const {
    const auto [rate, stands] = rate_.first(words, table());
    const PoissonSampler count(min(stands ? rate : rate_.finish(words, retries), +maxCount));
    const std::uint32_t word = countWord(words);
    return drawFrom(count, &word, retries);
  }

 private:
  VARIATE_HD static double scaleOf(double p) { return min((1 - p) / p, largest<double>); }

  VARIATE_HD static std::uint32_t countWord(const std::uint32_t* words) {
    return leadingWord(bitsAt<double>(words + Rate::wordCount));
  }

  Rate rate_;
};

}  // namespace detail

/// The number of failures before the n-th success, each trial a success with probability p. The mean is n (1 - p) / p,
/// and n need not be whole. An n of 0 or a p of 1 gives 0.
class NegativeBinomial : public detail::Law<NegativeBinomial, double, double> {
 public:
  static constexpr std::string_view name = "negative_binomial";
  static constexpr std::array<ParameterInfo, 2> signature{
      {{"n", {0, detail::StandardGamma<double>::maxShape}}, {"p", {detail::smallest<double>, 1}}}};
  using Outputs = detail::CountTypes;
  template <class T>
  using Sampler = detail::NegativeBinomialSampler<detail::GammaSampler<double>>;

  VARIATE_HD NegativeBinomial(const Parameter& n, const Parameter& p) : Law(n, p) {}

  VARIATE_HD static const char* objection(double n, double p) {
    return rateIsWithin(detail::maxCount, n, p) ? nullptr : "(n + 9.5 sqrt(n) + 45) (1 - p) / p must be at most 2^62";
  }

  VARIATE_HD static const char* misfit(Type output, double n, double p) {
    return detail::misfitOfCounts(output, rateIsWithin(detail::maxMeanInInt32, n, p));
  }

 private:
  /// Whether less than 2^-64 of the gamma lies above a limit of 2 * 10^9 or more.
  VARIATE_HD static bool rateIsWithin(double limit, double n, double p) {
    const bool plainly = n == 0 || (n <= 1e6 && p >= 1e-3);
    return plainly || detail::fma(detail::sqrt(n), 9.5, n + 45) * (1 - p) <= limit * p;
  }
};

}  // namespace variate
