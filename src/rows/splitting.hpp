// Sharing a count among classes, for the multinomial and multivariate hypergeometric laws. Any two groups of classes
// split their count by the law's own two-class form. The classes are dealt to the lanes in turn: the count is split
// down a binary tree to the lanes, and each lane then splits off its classes one by one. Sizes are exact integers.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/row_check.hpp"
#include "rows/row.hpp"
#include "rows/weights.hpp"

namespace variate::detail {

/// A row takes a word for each node of the tree and for each lane. Each stands for the retries that belong to it.
inline RowLayout splittingLayout(const Parameter& sizes) {
  const std::size_t k = classesOf(sizes);
  return {k, 2 * lanesFor(k) - 1, k};
}

/// An `Urn` is built from a team and a row of parameters. It has `sizesAt` and `countAt`, the places of its parameters;
/// `size(i)`; `replaces`; and `split(count, a, b, retries)`, how many of a count fall to size a rather than to size b.
template <class Urn>
struct SplitCount {
  template <class Team>
  VARIATE_HD void operator()(Team& team, std::uint64_t row) const {
    clear(team, row);
    split(team, row);
  }

  RowJob job;

 private:
  /// Up to this many items, throwing each at a lane's classes beats splits, if the classes are over twice as many.
  static constexpr int mostThrown = 8;

  template <class Team>
  VARIATE_HD void clear(Team& team, std::uint64_t row) const {
    withCountType(job.type, [&](auto zero) {
      auto* const out = static_cast<decltype(zero)*>(job.out) + row * job.classes;
      team.each(job.classes, [=](std::size_t i) { out[i] = zero; });
    });
  }

  /// Writes the counts that are not 0.
  template <class Team>
  VARIATE_HD void split(Team& team, std::uint64_t row) const {
    const std::int64_t count = job.countOf(Urn::countAt, row);
    if (count == 0) return;

    const Urn urn(team, job.rowOf(Urn::sizesAt, row));
    const std::uint32_t lanes = team.size();
    WideUnsigned* const sums = team.sums();
    std::int64_t* const counts = team.counts();
    team.each(lanes, [&](std::size_t lane) {
      WideUnsigned sum = 0;
      for (std::size_t i = lane; i < job.classes; i += lanes) sum += urn.size(i);
      sums[lane] = sum;
      counts[lane] = lane == 0 ? count : 0;
    });
    for (std::uint32_t half = lanes / 2; half > 0; half /= 2) {
      team.each(half, [&](std::size_t lane) { sums[lane] += sums[lane + half]; });
    }
    for (std::uint32_t half = 1; half < lanes; half *= 2) {
      team.each(half, [&](std::size_t lane) {
        sums[lane] -= sums[lane + half];
        if (counts[lane] == 0) return;
        Retries retries = job.retries(row, half + lane - 1);
        counts[lane + half] = share(counts[lane], sums[lane + half], sums[lane], retries);
        counts[lane] -= counts[lane + half];
      });
    }
    team.each(lanes, [&](std::size_t lane) {
      if (counts[lane] > 0) splitLane(urn, row, lane, lanes, counts[lane], sums[lane]);
    });
  }

  VARIATE_HD static std::int64_t share(std::int64_t count, WideUnsigned own, WideUnsigned rest, Retries& retries) {
    if (own == 0) return 0;
    return rest == 0 ? count : Urn::split(count, own, rest, retries);
  }

  VARIATE_HD void splitLane(const Urn& urn, std::uint64_t row, std::size_t i, std::uint32_t lanes, std::int64_t count,
                            WideUnsigned rest) const {
    Retries retries = job.retries(row, lanes - 1 + i);
    for (; count > 0; i += lanes) {
      if (count <= mostThrown && i + 2 * static_cast<std::size_t>(count) * lanes < job.classes) {
        return throwItems(urn, row, i, lanes, static_cast<int>(count), rest, retries);
      }
      const WideUnsigned own = urn.size(i);
      rest -= own;
      const std::int64_t taken = share(count, own, rest, retries);
      if (taken > 0) storeCount(job.out, job.type, row * job.classes + i, taken);
      count -= taken;
    }
  }

  VARIATE_HD void throwItems(const Urn& urn, std::uint64_t row, std::size_t i, std::uint32_t lanes, int count,
                             WideUnsigned total, Retries& retries) const {
    WideUnsigned points[mostThrown];  // from the highest down
    for (int thrown = 0; thrown < count; ++thrown) {
      retries.startBlock();
      WideUnsigned point = pointFrom(retries.word(), Urn::replaces ? total : total - thrown, retries);
      int place = thrown;
      for (; place > 0 && points[place - 1] <= point; --place) {
        points[place] = points[place - 1];
        // Without replacement, the point counts only the items that are left.
        if (!Urn::replaces) ++point;
      }
      points[place] = point;
    }
    for (WideUnsigned sum = 0; count > 0; i += lanes) {
      sum += urn.size(i);
      const int before = count;
      while (count > 0 && points[count - 1] < sum) --count;
      if (count < before) storeCount(job.out, job.type, row * job.classes + i, before - count);
    }
  }
};

}  // namespace variate::detail
