// The sampler that the Poisson, binomial and hypergeometric laws share. Each value takes one word.
//
// Below a variance of 16,384 the value is the word's quantile. Nearly always an estimate or a table settles it, and
// otherwise a sum of exact masses. From that variance on, the method is rejection.
#pragma once

#include <cstdint>

#include "variate/config.hpp"
#include "variate/math/integer.hpp"
#include "variate/sampling/count_estimate.hpp"
#include "variate/sampling/count_inversion.hpp"
#include "variate/sampling/count_rejection.hpp"
#include "variate/sampling/count_table.hpp"
#include "variate/sampling/masses.hpp"
#include "variate/sampling/sampler.hpp"

namespace variate::detail {

/// How a first attempt is made. With `Any`, the parameters choose at each value.
enum class CountMethod : std::uint8_t { Any, Sums, Cumulants, Rejection };

template <Masses M, CountMethod Method = CountMethod::Any>
class CountSampler : public WithoutTable, public YieldsCounts {
 public:
  using Value = std::int64_t;
  using Store = CountStore;
  static constexpr int wordCount = 1;

  template <class... Arguments>
  VARIATE_HD explicit CountSampler(Arguments... arguments) : masses_(arguments...), moments_(masses_.moments()) {}

  template <class Use, class... Arguments>
  static void specialise(Use&& use, Arguments... arguments) {
    const CountSampler general(arguments...);
    if (general.sums()) {
      use(CountSampler<M, CountMethod::Sums>(general.masses_));
    } else if (general.inverts()) {
      use(CountSampler<M, CountMethod::Cumulants>(general.masses_));
    } else {
      use(CountSampler<M, CountMethod::Rejection>(general.masses_));
    }
  }

  bool operator==(const CountSampler& other) const { return masses_ == other.masses_; }

  [[nodiscard]] VARIATE_HD Attempt<Value> first(const std::uint32_t* words, NoTable /*table*/) const {
    const Rounded k = sums() ? quantileBySums(masses_, words[0]) : nearMean(words[0]);
    return {masses_.outcome(k.whole), k.stands()};
  }

  /// Gives the value of any word, whether or not its first attempt stands.
  VARIATE_HD Value finish(const std::uint32_t* words, Retries& retries) const {
    if (inverts()) return invert(words[0], retries);
    return masses_.outcome(countByRejection(masses_, moments_, words[0], retries));
  }

  VARIATE_HD Value invert(std::uint32_t word, Retries& retries) const {
    return masses_.outcome(exactQuantile(masses_, moments_, word, retries));
  }

  /// A value from retry words alone.
  VARIATE_HD Value fresh(Retries& retries) const {
    const std::uint32_t word = retries.word();
    // mass(0) is at least 1 - mean, which settles most classes of a long, sparse multinomial.
    if (word + 1.0 < (1 - moments_.mean) * 0x1p32) return masses_.outcome(0);
    const auto [value, stands] = first(&word, {});
    return stands ? value : finish(&word, retries);
  }

  /// A table's values have 32 bits.
  [[nodiscard]] std::uint64_t storeBreakEven() const
    requires(Method == CountMethod::Sums || Method == CountMethod::Cumulants)
  {
    return masses_.outcome(0) < 1 << 30 ? CountStore::breakEven : UINT64_MAX;
  }

  void tabulate(CountStore& store) const {
    auto k = static_cast<double>(lowestTabulated());
    double mass = masses_.mass(lowestTabulated());
    store.tabulate([&] {
      const double taken = mass;
      const Ratio<double> rise = masses_.rise(k++);
      mass = fma(mass, rise.above / rise.below, 0.0);
      return taken;
    });
  }

  [[nodiscard]] TabulatedCounts<CountSampler<M>> tabulated(const CountStore* store) const {
    return {CountSampler<M>(masses_), store, masses_.outcome(lowestTabulated()),
            masses_.outcome(1) - masses_.outcome(0)};
  }

 private:
  [[nodiscard]] VARIATE_HD bool sums() const {
    if (Method != CountMethod::Any) return Method == CountMethod::Sums;
    return static_cast<float>(moments_.mean) < leastExpandedMean;
  }

  [[nodiscard]] VARIATE_HD bool inverts() const {
    if (Method != CountMethod::Any) return Method != CountMethod::Rejection;
    return moments_.variance < CountHat::leastVariance;
  }

  /// The lower tail is lighter than the normal's, so less than 2^-39 lies below this.
  [[nodiscard]] std::int64_t lowestTabulated() const {
    return static_cast<std::int64_t>(max(fma(sqrt(double{moments_.variance}), -7.0, moments_.mean), 0.0));
  }

  /// Stands only in the support, and for a mean below 2^30.
  [[nodiscard]] VARIATE_HD Rounded nearMean(std::uint32_t word) const {
    const double mean = min(moments_.mean, 0x1p30);
    const double shifted = mean + roundingShift<double>;
    const auto fraction = static_cast<float>(mean - (shifted - roundingShift<double>));
    const std::uint32_t whole = lowWord(toBits(shifted));
    const Estimate spread = inverts() ? quantileByCumulants(moments_, word) : proposalInBox(moments_, word);
    const auto [offset, doubt] = Estimate(spread.value + fraction, spread.margin).nearest();
    const std::uint32_t k = whole + static_cast<std::uint32_t>(offset);
    const auto highest = static_cast<std::uint32_t>(min<std::int64_t>(masses_.highest(), INT32_MAX));
    return {static_cast<std::int32_t>(k), doubt | whole << 1 | k | (highest - k)};
  }

  M masses_;
  Moments moments_;
};

}  // namespace variate::detail
