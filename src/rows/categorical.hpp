// The categorical law, by inversion: the value is the class that holds a uniform point of the `ExactWeights` laid end
// to end. One word gives the point's leading bits, which nearly always settle it, and retries give the rest.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/row_check.hpp"
#include "rows/class_table.hpp"
#include "rows/row.hpp"
#include "rows/weights.hpp"
#include "variate/laws/categorical.hpp"

namespace variate::detail {

/// Inverts a row of weights once, with no memory.
struct InvertRow {
  template <class Team>
  VARIATE_HD void operator()(Team& team, std::uint64_t row) const {
    const Row weights = job.rowOf(0, row);
    const std::uint32_t word = job.word(row, 0);
    const Attempt<std::uint32_t> attempt = weights.read([&](auto at) { return first(team, weights.size, at, word); });
    const std::uint32_t index = attempt.stands ? attempt.value : exactly(team, weights, word, job.retries(row, 0));
    team.each(1, [&](std::size_t) { storeCount(job.out, job.type, row, index); });
  }

  VARIATE_HD static bool isModerate(double total) { return total > 0x1p-900 && total < 0x1p1000; }

  template <class Team>
  VARIATE_HD static std::uint32_t exactly(Team& team, Row weights, std::uint32_t word, Retries retries) {
    const auto at = [weights, exact = ExactWeights(weights.greatest(team))](std::size_t i) {
      return exact(weights.at(i));
    };
    const WideUnsigned total = team.reduce(weights.size, WideUnsigned{0}, at, Plus());
    return locate(team, weights.size, at, pointFrom(word, total, retries)).index;
  }

  RowJob job;

 private:
  static constexpr std::uint32_t shortestPart = 512;

  /// A class, and how far into it a point lies.
  template <class Sum>
  struct Place {
    std::uint32_t index;
    Sum depth;
  };

  /// The middle of the points that start with a word.
  VARIATE_HD static double pointOf(std::uint32_t word, double total) { return (word + 0.5) * 0x1p-32 * total; }

  /// How far rounding, and the later bits of a point, can move it against a sum, if the total `isModerate`.
  VARIATE_HD static double marginOf(std::uint32_t count, double total) {
    return total * fma(count + 64.0, 0x1p-51, 0x1p-33);
  }

  template <class Team, class At, class Sum>
  VARIATE_HD static Place<Sum> locate(Team& team, std::uint32_t count, At at, Sum point) {
    std::uint32_t start = 0;
    while (count > 8) {
      const std::uint32_t half = count / 2;
      const Sum lower = team.reduce(half, Sum{0}, [=](std::size_t i) { return at(start + i); }, Plus());
      const bool isAbove = point >= lower;
      point -= isAbove ? lower : Sum{0};
      start += isAbove ? half : 0;
      count = isAbove ? count - half : half;
    }
    Sum sum = 0;
    Sum passed = 0;
    std::uint32_t index = start;
    for (std::uint32_t i = start; i + 1 < start + count; ++i) {
      sum += at(i);
      index += sum <= point ? 1 : 0;
      passed = sum <= point ? sum : passed;
    }
    return {index, point - passed};
  }

  /// Some neighbouring classes, the weight before them, and that of the whole row.
  struct Part {
    std::uint32_t start;
    std::uint32_t count;
    double before;
    double total;
  };

  /// The part that holds a word's point. A long row is summed in parts, so that only one of them is read again.
  template <class Team, class At>
  VARIATE_HD static Part partFor(Team& team, std::uint32_t count, At at, std::uint32_t word) {
    constexpr std::uint32_t mostParts = 16;
    const std::uint32_t length = (count / (mostParts * shortestPart) + 1) * shortestPart;
    double before[mostParts];
    double total = 0;
    for (std::uint32_t start = 0, part = 0; start < count; start += length, ++part) {
      before[part] = total;
      total += team.reduce(min(length, count - start), 0.0, [=](std::size_t i) { return at(start + i); }, Plus());
    }
    std::uint32_t part = 0;
    while ((part + 1) * length < count && before[part + 1] <= pointOf(word, total)) ++part;
    return {part * length, min(length, count - part * length), before[part], total};
  }

  /// Sums in doubles, in any order. The class stands if no rounding, and no later bit of the point, could change it.
  template <class Team, class At>
  VARIATE_HD static Attempt<std::uint32_t> first(Team& team, std::uint32_t count, At at, std::uint32_t word) {
    const auto checkedAt = [=](std::size_t i) { return Team::isCheckedFirst || at(i) >= 0 ? at(i) : infinity<double>; };
    if (count > shortestPart) return firstIn(team, partFor(team, count, checkedAt, word), count, at, word);
    return firstIn(team, {0, count, 0, team.reduce(count, 0.0, checkedAt, Plus())}, count, at, word);
  }

  template <class Team, class At>
  VARIATE_HD static Attempt<std::uint32_t> firstIn(Team& team, Part part, std::uint32_t count, At at,
                                                   std::uint32_t word) {
    if (!Team::isCheckedFirst && !isModerate(part.total)) team.report(0);
    const auto partAt = [at, start = part.start](std::size_t i) { return at(start + i); };
    const auto [index, depth] = locate(team, part.count, partAt, pointOf(word, part.total) - part.before);
    const double margin = marginOf(count, part.total);
    return {part.start + index, isModerate(part.total) && depth > margin && partAt(index) - depth > margin};
  }
};

template <>
struct Rows<Categorical> {
  static RowLayout layout(const Parameter* parameters, Type /*type*/) { return {1, 1, classesOf(parameters[0])}; }

  static constexpr std::array rules{"a row of weights must not be all 0"};
  static constexpr bool reportsDoubts = true;

  template <class Team>
  VARIATE_HD static int brokenRule(Team& team, const RowJob& job, std::uint64_t row) {
    return job.rowOf(0, row).hasPositive(team, 1) ? -1 : 0;
  }

  template <class Backend>
  static void prepare(Backend& backend, Plan& plan) {
    constexpr std::uint64_t tableBreakEven = 128;
    if (plan.count < tableBreakEven || combinationsOf(plan).size() > 1) return;
    const ClassTable table(plan.rows->classes, plan.count);
    plan.rows->table = backend.table(table.bytes());
    plan.cost = 1;
    BuildClassTable::run(backend, table.placedAt(plan.rows->table), RowJob(wholeOf(plan)).rowOf(0, 0));
  }

  template <class Backend>
  static void run(Backend& backend, const Job& job) {
    const RowPlan& rows = *job.plan->rows;
    if (rows.table != nullptr) {
      backend.lookUp(job, ClassTable(rows.classes, job.plan->count).placedAt(rows.table));
    } else {
      // Each halving waits for the whole team, so a smaller one does better where there are rows enough.
      const bool plenty = job.count >= 4096 && rows.classes > 32;
      backend.forTeams(job.count, lanesFor(plenty ? rows.classes / 8 + 16 : rows.classes), InvertRow{RowJob(job)});
    }
  }
};

}  // namespace variate::detail
