// Inverting one row of weights many times, with a guide table (Chen and Asau, "On generating random variates from an
// empirical distribution", 1974). The table is built in the backend's memory, and changes no value.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "rows/row.hpp"
#include "rows/weights.hpp"
#include "variate/sampling/conditions.hpp"

namespace variate::detail {

/// The first i in [low, high) that is `reached`, or else `high`.
template <class Reached>
VARIATE_HD std::uint32_t firstReached(std::uint32_t low, std::uint32_t high, Reached reached) {
  while (low < high) {
    const std::uint32_t middle = low + (high - low) / 2;
    if (reached(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

struct ClassTable {
  /// Weights are summed in at most this many stretches.
  static constexpr std::uint32_t mostStretches = 1024;

  ClassTable(std::size_t classCount, std::uint64_t draws)
      : classes(static_cast<std::uint32_t>(classCount)),
        // Several cells to a class leave few with more than one bound, if a cache holds them and the draws repay them.
        cells(static_cast<std::uint32_t>(
            std::bit_ceil(min(max(min<std::size_t>(8 * classCount, 1 << 15), classCount), draws / 2)))),
        shift(32 - std::countr_zero(cells)),
        crowded(std::bit_ceil(classes)) {}

  [[nodiscard]] std::size_t bytes() const {
    return (classes + std::size_t{2} * mostStretches) * sizeof(WideUnsigned) + quickSize() * sizeof(std::uint32_t);
  }

  [[nodiscard]] ClassTable placedAt(void* memory) const {
    ClassTable table = *this;
    table.stretchSums = static_cast<WideUnsigned*>(memory);
    table.stretchGreatest = reinterpret_cast<double*>(table.stretchSums + mostStretches);
    table.cumulative = table.stretchSums + std::size_t{2} * mostStretches;
    table.quick = reinterpret_cast<std::uint32_t*>(table.cumulative + classes);
    return table;
  }

  [[nodiscard]] VARIATE_HD std::size_t quickSize() const { return std::size_t{cells} + classes; }

  /// The class of a word, from its cell alone. `copy` is `quick`, or a copy of it in faster memory.
  [[nodiscard]] VARIATE_HD Attempt<std::int32_t> first(std::uint32_t word, const std::uint32_t* copy) const {
    const std::uint32_t entry = copy[static_cast<std::int32_t>(word >> shift)];
    const std::uint32_t place = placeOf(word);
    const bool above = place > entry;
    return {static_cast<std::int32_t>(entry & (crowded - 1)) + (above ? 1 : 0),
            allOf((place ^ entry) > lowBits(), !allOf(above, (entry & crowded) != 0))};
  }

  /// The class of the word at an offset in a job, whether or not its first attempt stands.
  [[nodiscard]] __attribute__((noinline)) VARIATE_HD std::uint32_t finish(std::uint32_t word, const std::uint32_t* copy,
                                                                          const Words& words,
                                                                          std::uint64_t offset) const {
    const std::uint32_t* const bounds = copy + cells;
    const std::uint32_t cell = word >> shift;
    const std::uint32_t last = cell + 1 < cells ? copy[cell + 1] & (crowded - 1) : classes - 1;
    const std::uint32_t found =
        firstReached(copy[cell] & (crowded - 1), last, [&](std::uint32_t i) { return word <= bounds[i]; });
    if (word < bounds[found]) return found;
    Retries retries(words.retryKey, words.position + offset, word);
    const WideUnsigned point = pointFrom(word, cumulative[classes - 1], retries);
    return firstReached(found, last, [&](std::uint32_t i) { return point < cumulative[i]; });
  }

  /// A cell's entry holds the first class that it reaches, below the bit `crowded`, which is set if it has a second
  /// bound. The bits above are the leading ones of its first bound's place.
  [[nodiscard]] VARIATE_HD std::uint32_t entryOf(std::uint32_t cell, std::uint32_t firstClass) const {
    const std::uint32_t* const bounds = quick + cells;
    if (bounds[firstClass] >> shift != cell) return ~lowBits() | firstClass;
    const bool hasSecond = firstClass + 1 == classes || bounds[firstClass + 1] >> shift == cell;
    return (placeOf(bounds[firstClass]) & ~lowBits()) | (hasSecond ? crowded : 0) | firstClass;
  }

  std::uint32_t classes;
  std::uint32_t cells;
  int shift;
  std::uint32_t crowded;
  WideUnsigned* stretchSums = nullptr;
  double* stretchGreatest = nullptr;
  /// The exact weight up to and including each class.
  WideUnsigned* cumulative = nullptr;
  /// An entry for each cell of words. Then each class's bound: the last word that reaches it.
  std::uint32_t* quick = nullptr;

 private:
  /// How far through its cell a word lies, in 32 bits.
  [[nodiscard]] VARIATE_HD std::uint32_t placeOf(std::uint32_t word) const { return word * cells; }
  [[nodiscard]] VARIATE_HD std::uint32_t lowBits() const { return 2 * crowded - 1; }
};

/// Fills in a `ClassTable`. Each stage needs the whole of the one before.
struct BuildClassTable {
  enum class Stage : std::uint8_t { Greatest, Sums, Bounds, Guide };

  template <class Backend>
  static void run(Backend& backend, const ClassTable& table, Row weights) {
    const std::uint32_t stretch = max(1024U, (weights.size - 1) / ClassTable::mostStretches + 1);
    const std::uint32_t stretches = (weights.size - 1) / stretch + 1;
    for (const Stage stage : {Stage::Greatest, Stage::Sums, Stage::Bounds, Stage::Guide}) {
      if (stretches == 1 && stage < Stage::Bounds) continue;
      backend.forTeams(stage == Stage::Guide ? (table.cells - 1) / cellsPerTeam + 1 : stretches, mostLanes,
                       BuildClassTable{table, weights, stretch, stretches, stage});
    }
  }

  template <class Team>
  VARIATE_HD void operator()(Team& team, std::uint64_t item) const {
    if (stage == Stage::Guide) return guide(team, static_cast<std::uint32_t>(item) * cellsPerTeam);
    const auto start = static_cast<std::uint32_t>(item) * stretch;
    const Row part{weights.addressOf(start), weights.type, min(stretch, weights.size - start)};
    // A single stretch depends on no other team, and so goes through its three stages at once.
    const auto isDue = [&](Stage step) { return stage == step || stretches == 1; };
    if (isDue(Stage::Greatest)) {
      const double greatest = part.greatest(team);
      team.each(1, [&](std::size_t) { table.stretchGreatest[item] = greatest; });
    }
    if (stage == Stage::Greatest) return;
    const ExactWeights exact(Row{table.stretchGreatest, Type::F64, stretches}.greatest(team));
    const auto weightAt = [&](std::size_t i) { return exact(part.at(i)); };
    if (isDue(Stage::Sums)) {
      const WideUnsigned sum = team.reduce(part.size, WideUnsigned{0}, weightAt, Plus());
      team.each(1, [&](std::size_t) { table.stretchSums[item] = sum; });
    }
    if (stage == Stage::Bounds) accumulate(team, static_cast<std::uint32_t>(item), part.size, weightAt);
  }

  ClassTable table;
  Row weights;
  std::uint32_t stretch;
  std::uint32_t stretches;
  Stage stage;

 private:
  static constexpr std::uint32_t cellsPerTeam = mostLanes;

  template <class Team, class WeightAt>
  VARIATE_HD void accumulate(Team& team, std::uint32_t item, std::uint32_t size, WeightAt weightAt) const {
    const auto sumOfFirst = [&](std::uint32_t count) {
      return team.reduce(count, WideUnsigned{0}, [&](std::size_t i) { return table.stretchSums[i]; }, Plus());
    };
    const WideUnsigned before = sumOfFirst(item);
    const WideUnsigned total = sumOfFirst(stretches);

    // Each lane sums a run of classes. Doubling blocks of lanes then turn those sums into running ones.
    const std::uint32_t run = (size - 1) / mostLanes + 1;
    const std::uint32_t lanes = (size - 1) / run + 1;
    WideUnsigned* const sums = team.sums();
    team.each(lanes, [&](std::size_t lane) {
      WideUnsigned sum = 0;
      for (std::size_t i = lane * run; i < min<std::size_t>((lane + 1) * run, size); ++i) sum += weightAt(i);
      sums[lane] = sum;
    });
    for (std::size_t block = 1; block < lanes; block *= 2) {
      team.each(lanes, [&](std::size_t lane) {
        if ((lane & block) != 0) sums[lane] += sums[(lane & (0 - block)) - 1];
      });
    }
    const double wordsPerWeight = 0x1p32 / roughly(total);
    team.each(lanes, [&](std::size_t lane) {
      WideUnsigned sum = lane == 0 ? before : before + sums[lane - 1];
      for (std::size_t i = lane * run; i < min<std::size_t>((lane + 1) * run, size); ++i) {
        sum += weightAt(i);
        table.cumulative[std::size_t{item} * stretch + i] = sum;
        table.quick[table.cells + std::size_t{item} * stretch + i] = lastWordBelow(sum, total, wordsPerWeight);
      }
    });
  }

  /// The last word whose lowest point lies below the sum, or 0.
  VARIATE_HD static std::uint32_t lastWordBelow(WideUnsigned sum, WideUnsigned total, double wordsPerWeight) {
    auto word = static_cast<std::uint64_t>(min(fma(roughly(sum), wordsPerWeight, 0.01), 0x1p32 - 1));
    while (word > 0 && pointIn(total, word << 32, 0) >= sum) --word;
    return lowWord(word);
  }

  template <class Team>
  VARIATE_HD void guide(Team& team, std::uint32_t firstCell) const {
    const std::uint32_t* const bounds = table.quick + table.cells;
    const std::uint32_t end = min(firstCell + cellsPerTeam, table.cells);
    team.each((end - firstCell - 1) / Team::width + 1, [&](std::size_t group) {
      const auto start = static_cast<std::uint32_t>(firstCell + group * Team::width);
      std::uint32_t found = 0;
      for (std::uint32_t cell = start; cell < min(start + Team::width, end); ++cell) {
        const auto reached = [&](std::uint32_t i) { return bounds[i] >= cell << table.shift; };
        // The answer is usually close to the last one.
        const std::uint32_t near = min(found + 3, table.classes - 1);
        found = firstReached(found, reached(near) ? near : table.classes - 1, reached);
        table.quick[cell] = table.entryOf(cell, found);
      }
    });
  }
};

}  // namespace variate::detail
