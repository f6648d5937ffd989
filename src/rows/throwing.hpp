// A multinomial row of few items: each is a categorical draw, from a Philox stream that the row's retries choose.
// Running sums in doubles settle nearly every item, and exact sums the rest.
#pragma once

#include <cstddef>
#include <cstdint>

#include "rows/categorical.hpp"
#include "rows/row.hpp"
#include "variate/sampling/conditions.hpp"

namespace variate::detail {

/// A row's running sums, in the team's `bounds`, each as the nearest number of words. An entry ends a run of classes.
class RunningSums {
 public:
  template <class Team>
  VARIATE_HD RunningSums(Team& team, std::uint32_t classes)
      : bounds_(team.bounds()),
        classes_(classes),
        run_((classes - 1) / (team.size() * realsPerLane) + 1),
        entries_((classes - 1) / run_ + 1) {}

  template <class Team>
  VARIATE_HD void build(Team& team, Row weights) {
    double* const ends = team.reals();
    weights.read([&](auto at) {
      team.each(team.size() * realsPerLane, [&](std::size_t entry) {
        double sum = 0;
        for (std::size_t i = entry * run_; i < min<std::size_t>((entry + 1) * run_, classes_); ++i) sum += at(i);
        ends[entry] = sum;
      });
    });
    // Each lane sums its own entries. Doubling blocks of lanes then carry the last of those across.
    const auto lastOf = [](std::size_t lane) { return (lane + 1) * realsPerLane - 1; };
    team.each(team.size(), [&](std::size_t lane) {
      for (std::size_t i = lane * realsPerLane; i < lastOf(lane); ++i) ends[i + 1] += ends[i];
    });
    for (std::size_t block = 1; block < team.size(); block *= 2) {
      team.each(team.size(), [&](std::size_t lane) {
        if ((lane & block) != 0) ends[lastOf(lane)] += ends[lastOf((lane & (0 - block)) - 1)];
      });
    }
    team.each(team.size() - 1, [&](std::size_t lane) {
      for (std::size_t i = lastOf(lane) + 1; i < lastOf(lane + 1); ++i) ends[i] += ends[lastOf(lane)];
    });
    total_ = ends[entries_ - 1];
    wordsPerWeight_ = 0x1p32 / total_;
    team.each(entries_, [&](std::size_t i) {
      bounds_[i] = static_cast<std::uint32_t>(min(fma(ends[i], wordsPerWeight_, 0.5), 0x1p32 - 1));
    });
  }

  [[nodiscard]] VARIATE_HD double total() const { return total_; }

  /// Calls `use(j, attempt)` with the class of each word. The four searches overlap.
  template <class Use>
  VARIATE_HD void classify(Row weights, Block block, Use use) const {
    const std::uint32_t words[] = {block.a, block.b, block.c, block.d};
    std::uint32_t found[4] = {};
    for (std::uint32_t left = entries_; left > 1; left -= left / 2) {
      for (int j = 0; j < 4; ++j) found[j] += left / 2 * std::uint32_t{bounds_[found[j] + left / 2 - 1] <= words[j]};
    }
    Attempt<std::uint32_t> attempts[4];
    std::uint32_t depths[4];
    for (int j = 0; j < 4; ++j) {
      const std::uint32_t low = found[j] == 0 ? 0 : bounds_[found[j] - 1];
      attempts[j] = {found[j] * run_, allOf(low < words[j], words[j] + std::uint64_t{1} < bounds_[found[j]])};
      depths[j] = words[j] - low;
    }
    if (run_ > 1) weights.read([&](auto at) { withinRuns(at, depths, attempts); });
    for (std::uint32_t j = 0; j < 4; ++j) use(j, attempts[j]);
  }

 private:
  /// Moves each attempt on from the start of its run, into which its word lies so deep.
  template <class At>
  VARIATE_HD void withinRuns(At at, const std::uint32_t* depths, Attempt<std::uint32_t>* attempts) const {
    // Half a word for a point's later bits, half for the bound, and the rest for rounding in sums of 2^16 weights.
    constexpr double margin = 1.25;
    double beyond[4];
    std::uint32_t starts[4];
    for (int j = 0; j < 4; ++j) {
      beyond[j] = depths[j] + 0.5;
      starts[j] = attempts[j].value;
    }
    for (std::uint32_t i = 0; i + 1 < run_; ++i) {
      for (int j = 0; j < 4; ++j) {
        beyond[j] = fma(at(min(starts[j] + i, classes_ - 1)), -wordsPerWeight_, beyond[j]);
        attempts[j] = {attempts[j].value + (beyond[j] > 0 ? 1 : 0), allOf(attempts[j].stands, abs(beyond[j]) > margin)};
      }
    }
  }

  std::uint32_t* bounds_;
  std::uint32_t classes_;
  std::uint32_t run_;
  std::uint32_t entries_;
  double total_ = 0;
  double wordsPerWeight_ = 0;
};

/// Has some lane call `add(index)` with the class of each of a row's items, and waits for them all.
template <class Team, class Add>
VARIATE_HD void forEachItem(Team& team, const RowJob& job, std::uint64_t row, Row weights, const RunningSums& sums,
                            std::uint32_t count, Add add) {
  constexpr std::uint32_t none = UINT32_MAX;
  Retries retries = job.retries(row, 0);
  retries.startBlock();
  const std::uint64_t seed = retries.twoWords();
  const Words words{seed, retries.twoWords(), seed, 0, nullptr};
  // The first pass adds the items that stand. Each pass finds the next that does not, for the whole team to settle.
  for (std::uint32_t from = 0; from < count;) {
    const auto firstDoubtIn = [&](std::size_t ahead) {
      const std::size_t block = from / 4 + ahead;
      std::uint32_t doubt = none;
      sums.classify(weights, Philox::block(words.seed, block, words.stream),
                    [&](std::uint32_t j, Attempt<std::uint32_t> attempt) {
                      const auto item = static_cast<std::uint32_t>(4 * block + j);
                      if (item < from || item >= count) return;
                      if (!attempt.stands) doubt = min(doubt, item);
                      if (attempt.stands && from == 0) add(attempt.value);
                    });
      return doubt;
    };
    const std::uint32_t item = team.reduce((count + 3) / 4 - from / 4, none, firstDoubtIn, Least());
    if (item == none) break;
    const std::uint32_t word = wordAt(words, item);
    const std::uint32_t index = InvertRow::exactly(team, weights, word, Retries(words.retryKey, item, word));
    team.each(1, [&](std::size_t) { add(index); });
    from = item + 1;
  }
  team.wait();
}

/// Fills a row of the output with fewer than 2^16 items. They are counted in the team's `tallies`, if those suffice.
template <class Team>
VARIATE_HD void throwItems(Team& team, const RowJob& job, std::uint64_t row, Row weights, const RunningSums& sums,
                           std::uint32_t count) {
  const bool tallied = job.classes <= team.size() * talliesPerLane;
  std::uint16_t* const tallies = team.tallies();
  const auto withRow = [&](auto use) {
    withCountType(job.type, [&]<class T>(T /*zero*/) { use(static_cast<T*>(job.out) + row * job.classes); });
  };
  const auto clear = [&](auto* counts) { team.each(job.classes, [=](std::size_t i) { counts[i] = 0; }); };
  tallied ? clear(tallies) : withRow(clear);
  forEachItem(team, job, row, weights, sums, count, [&](std::uint32_t index) {
    tallied ? team.increment(tallies[index]) : withRow([&](auto* out) { team.increment(out[index]); });
  });
  if (tallied) withRow([&](auto* out) { team.each(job.classes, [=](std::size_t i) { out[i] = tallies[i]; }); });
}

}  // namespace variate::detail
