#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "variate/law.hpp"
#include "variate/laws/bernoulli.hpp"
#include "variate/sampling/counts.hpp"
#include "variate/sampling/geometric_draw.hpp"

namespace variate {

namespace detail {

/// Customer i opens a table with probability r / (r + i). While that is high, each customer has a trial, which one byte
/// nearly always settles. After that a geometric count leaps to the next candidate as if the probability had stayed the
/// same, and thinning corrects for its fall. So the cost follows the number of tables, not of customers.
class TableCountSampler : public WithoutTable, public YieldsCounts {
 public:
  using Value = std::int64_t;
  /// A byte for each of customers 1 to 16. Customer 0 always opens a table.
  static constexpr int wordCount = 4;

  /// Past an r of 10^100, no customer ever shares a table.
  VARIATE_HD TableCountSampler(std::int64_t customers, double r) : customers_(customers), r_(min(r, 1e100)) {}

  [[nodiscard]] VARIATE_HD Attempt<Value> first(const std::uint32_t* words, NoTable /*table*/) const {
    const Rounded tables = firstTrials(words, std::make_integer_sequence<std::uint32_t, ownTrials>{});
    return {tables.whole, tables.stands()};
  }

  VARIATE_HD Value finish(const std::uint32_t* words, Retries& retries) const {
    const auto trials = static_cast<std::int32_t>(
        min(customers_, static_cast<Value>(clamp(trialsPerLeap * r_, ownTrials + 1.0, 0x1p30))));
    std::int32_t tables = min(trials, 1);
    std::int32_t next = 1;
    for (Block bytes{words[0], words[1], words[2], words[3]};;) {
      for (int i = 0; i < 4; ++i, bytes = {bytes.b, bytes.c, bytes.d, 0}) {
        for (int shift = 24; shift >= 0 && next < trials; shift -= 8) {
          tables += opens(toReal<double>(next++), toReal<double>(bytes.a >> shift & 255), retries) ? 1 : 0;
        }
      }
      if (next >= trials) return tables + leapsFrom(next, retries);
      retries.startBlock();
      bytes = {retries.word(), retries.word(), retries.word(), retries.word()};
    }
  }

 private:
  static constexpr std::uint32_t ownTrials = 4 * wordCount;
  /// About how many trials cost as much as one leap.
  static constexpr double trialsPerLeap = 32;

  template <std::uint32_t... I>
  [[nodiscard]] VARIATE_HD Rounded firstTrials(const std::uint32_t* words,
                                               std::integer_sequence<std::uint32_t, I...> /*trials*/) const {
    const auto customers = static_cast<std::uint32_t>(min<Value>(customers_, ownTrials + 2));
    const float r = min(static_cast<float>(r_), 1e30F);
    std::uint32_t tables = min(customers, 1U);
    std::uint32_t doubt = ownTrials + 1 - customers;
    const auto trial = [&](std::uint32_t i, std::uint32_t byte) {
      const float total = r + static_cast<float>(i);
      const float middle = fma(static_cast<float>(static_cast<std::int32_t>(byte)), 0x1p-8F, 0x1p-9F);
      const float gap = fma(middle, total, -r);
      // Each condition is a sign bit.
      const std::uint32_t present = i - customers;
      tables += (present & toBits(gap)) >> 31;
      doubt |= present & toBits(fma(total, -0x1.002p-9F, abs(gap)));
    };
    (trial(I + 1, words[I / 4] >> (24 - I % 4 * 8) & 255), ...);
    return {static_cast<std::int32_t>(tables), doubt};
  }

  /// Whether a uniform that starts with this byte is below r / (r + seated).
  VARIATE_HD bool opens(double seated, double byte, Retries& retries) const {
    const double below = fma(r_, 256 - byte, -byte * seated);
    const double above = fma(seated, byte + 1, (byte - 255) * r_);
    return min(below, above) > 0 ? wins(below, above, retries) : below > 0;
  }

  VARIATE_HD Value leapsFrom(Value next, Retries& retries) const {
    Value tables = 0;
    while (next < customers_) {
      retries.startBlock();
      const auto seated = static_cast<double>(next);
      const Value leap = trialsFrom(quickLog(1 + r_ / seated, r_ / seated), retries.word(), retries);
      if (leap > customers_ - next) break;
      next += leap;
      tables += wins(r_ + seated, static_cast<double>(leap - 1), retries) ? 1 : 0;
    }
    return tables;
  }

  /// True with probability a / (a + b). The trial is for the rarer outcome, whose probability keeps its digits.
  VARIATE_HD static bool wins(double a, double b, Retries& retries) {
    const std::uint32_t word = retries.word();
    const BernoulliSampler rarer(min(a, b) / (a + b));
    const auto [happens, stands] = rarer.first(&word, {});
    return ((stands ? happens : rarer.finish(&word, retries)) != 0) == (a < b);
  }

  std::int64_t customers_;
  double r_;
};

}  // namespace detail

/// The number of tables that `customers` occupy in a Chinese restaurant of concentration r: the sum of
/// Bernoulli(r / (r + i)) for i below `customers`. No customers give 0, and otherwise an r of 0 gives 1.
class TableCount : public detail::Law<TableCount, std::int64_t, double> {
 public:
  static constexpr std::string_view name = "table_count";
  static constexpr std::array<ParameterInfo, 2> signature{
      {{"customers", {0, detail::maxCount}}, {"r", detail::nonNegative}}};
  using Outputs = detail::CountTypes;
  template <class T>
  using Sampler = detail::TableCountSampler;

  VARIATE_HD TableCount(const Parameter& customers, const Parameter& r) : Law(customers, r) {}

  /// A draw's time grows with its result, so the mean has a limit. That also keeps every value within 32 bits.
  VARIATE_HD static const char* objection(std::int64_t customers, double r) {
    constexpr double mostTables = 1e6;
    const auto seats = static_cast<double>(customers);
    // Spares the logarithm. With a smaller r, even 2^62 customers fill too few tables.
    if (seats <= mostTables || r <= mostTables / 100) return nullptr;
    return r * detail::quickLog(1 + seats / r, seats / r) <= mostTables
               ? nullptr
               : "the expected number of tables, r log(1 + customers / r), must be at most 10^6";
  }
};

}  // namespace variate
