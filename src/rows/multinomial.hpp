// The multinomial law, by binomial splits of the `ExactWeights`, or item by item where the items are few.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "rows/splitting.hpp"
#include "rows/throwing.hpp"
#include "variate/laws/multinomial.hpp"
#include "variate/sampling/binomial_draw.hpp"

namespace variate::detail {

class WeightedUrn {
 public:
  static constexpr int countAt = 0;
  static constexpr int sizesAt = 1;
  static constexpr bool replaces = true;

  template <class Team>
  VARIATE_HD WeightedUrn(Team& team, Row weights) : weights_(weights), exact_(weights.greatest(team)) {}

  [[nodiscard]] VARIATE_HD WideUnsigned size(std::size_t i) const { return exact_(weights_.at(i)); }

  VARIATE_HD static std::int64_t split(std::int64_t count, WideUnsigned a, WideUnsigned b, Retries& retries) {
    // The smaller probability is the one that a double holds well.
    const std::int64_t fewer = freshBinomial(count, roughly(min(a, b)) / roughly(a + b), retries);
    return a < b ? fewer : count - fewer;
  }

 private:
  Row weights_;
  ExactWeights exact_;
};

/// Fills a few neighbouring rows, which share their running sums if they share their weights.
struct ThrowOrSplit {
  /// Values depend on this. With more classes or items, exact sums would be needed too often.
  VARIATE_HD static bool throws(std::int64_t count, std::uint32_t classes) {
    return lanesFor(classes) > 1 && classes <= 1 << 16 &&
           count <= min<std::int64_t>(4 * std::int64_t{classes}, 1 << 15);
  }

  template <class Team>
  VARIATE_HD void operator()(Team& team, std::uint64_t item) const {
    const RowJob& job = splitter.job;
    RunningSums sums(team, job.classes);
    const void* summed = nullptr;
    for (std::uint64_t row = item * together; row < min((item + 1) * together, rows); ++row) {
      const std::int64_t count = job.countOf(WeightedUrn::countAt, row);
      const Row weights = job.rowOf(WeightedUrn::sizesAt, row);
      const bool few = throws(count, job.classes);
      if (few && weights.data != summed) {
        sums.build(team, weights);
        summed = weights.data;
      }
      if (few && InvertRow::isModerate(sums.total())) {
        throwItems(team, job, row, weights, sums, static_cast<std::uint32_t>(count));
      } else {
        splitter(team, row);
      }
    }
  }

  SplitCount<WeightedUrn> splitter;
  std::uint64_t rows;
  std::uint64_t together;
};

template <>
struct Rows<Multinomial> {
  static RowLayout layout(const Parameter* parameters, Type /*type*/) { return splittingLayout(parameters[1]); }

  static constexpr std::array rules{"a row of pvals must not be all 0, unless n is 0",
                                    "n must fit the output type, i32"};

  template <class Team>
  VARIATE_HD static int brokenRule(Team& team, const RowJob& job, std::uint64_t row) {
    const std::int64_t n = job.countOf(0, row);
    if (n > 0 && !job.rowOf(1, row).hasPositive(team, 1)) return 0;
    return job.type == Type::I32 && n > INT32_MAX ? 1 : -1;
  }

  template <class Backend>
  static void run(Backend& backend, const Job& job) {
    const SplitCount<WeightedUrn> splitter{RowJob(job)};
    const std::uint32_t classes = splitter.job.classes;
    const std::int64_t fewest = job.plan->parameters[0].isArray() ? 0 : splitter.job.countOf(0, 0);
    if (!ThrowOrSplit::throws(fewest, classes)) return backend.forTeams(job.count, lanesFor(classes), splitter);
    const std::uint64_t together = backend.runLength(job.count, lanesFor(classes));
    backend.forTeams((job.count - 1) / together + 1, lanesFor(classes), ThrowOrSplit{splitter, job.count, together});
  }
};

}  // namespace variate::detail
