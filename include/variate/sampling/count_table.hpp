// A table that finds the quantile of a word in one look-up, for a large fill of counts that share their parameters.
//
// A threshold is a value of the CDF, rounded to a whole number of words. The word on either side of it is left to the
// law's own sampler, and every other word has one quantile beyond doubt. So the table changes no value.
#pragma once

#include <cstdint>

#include "variate/config.hpp"
#include "variate/sampling/sampler.hpp"

namespace variate::detail {

/// A word's leading bits choose a cell. Adding the word to the cell's entry carries into the leading bits just if the
/// word is past the cell's threshold, and leaves there the word's rank: how many thresholds are below it.
struct alignas(16) CountCells {
  static constexpr int indexBits = 11;
  static constexpr int lowBits = 32 - indexBits;
  static constexpr std::uint32_t size = 1U << indexBits;
  /// The rank of every word in a cell with several thresholds.
  static constexpr std::uint32_t crowded = size - 1;

  std::uint32_t entries[size];
};

struct CountStore {
  static constexpr std::uint32_t capacity = CountCells::crowded - 1;

  /// Making a store costs about as much as this many draws without one.
  static constexpr std::uint64_t breakEven = 4096;

  /// Fills the store from `nextMass()`, which gives the masses in order, from one with less than 2^-36 below it.
  template <class NextMass>
  void tabulate(NextMass nextMass) {
    double sum = 0;
    for (count = 0; count < capacity && (count == 0 || thresholds[count - 1] < UINT32_MAX); ++count) {
      sum += nextMass();
      thresholds[count] = static_cast<std::uint32_t>(min(fma(sum, 0x1p32, 0.5), 0x1p32 - 1));
    }
    std::uint32_t rank = 0;
    for (std::uint32_t index = 0; index < CountCells::size; ++index) {
      const std::uint32_t start = index << CountCells::lowBits;
      while (rank < count && thresholds[rank] < start) ++rank;
      cells.entries[index] = sumAt(start, rank) - start;
      firstRanks[index] = static_cast<std::uint16_t>(min(rank, count - 1));
    }
    firstRanks[CountCells::size] = static_cast<std::uint16_t>(count - 1);
  }

  CountCells cells;
  std::uint32_t thresholds[capacity];
  std::uint32_t count;
  /// Where the search for each cell's words starts, and that for the cell before ends.
  std::uint16_t firstRanks[CountCells::size + 1];

 private:
  /// The entry plus the word, for the first word of a cell. The two words beside a threshold get low bits of 0 and 1.
  [[nodiscard]] std::uint32_t sumAt(std::uint32_t start, std::uint32_t rank) const {
    constexpr std::uint32_t width = 1U << CountCells::lowBits;
    const auto touches = [&](std::uint32_t i) { return i >= count || thresholds[i] - start <= width; };
    if (!touches(rank)) return rank * width;
    const bool single = start != 0 && !touches(rank + 1) && thresholds[rank] != start;
    return single ? (rank + 1) * width - (thresholds[rank] - 1 - start) : CountCells::crowded * width;
  }
};

/// The values of S, a sampler by inversion of one word, as origin + direction * rank.
template <class S>
class TabulatedCounts : public YieldsCounts {
 public:
  using Value = std::int32_t;
  using Table = CountCells;
  static constexpr int wordCount = 1;

  TabulatedCounts(const S& sampler, const CountStore* store, std::int64_t origin, std::int64_t direction)
      : sampler_(sampler),
        store_(store),
        origin_(static_cast<std::uint32_t>(origin)),
        direction_(static_cast<std::uint32_t>(direction)) {}

  [[nodiscard]] VARIATE_HD const Table& table() const { return store_->cells; }

  [[nodiscard]] VARIATE_HD Attempt<Value> first(const std::uint32_t* words, const Table& cells) const {
    const std::uint32_t sum = cells.entries[words[0] >> Table::lowBits] + words[0];
    return {valueOf(sum >> Table::lowBits),
            sum << Table::indexBits >= 2U << Table::indexBits && sum < Table::crowded << Table::lowBits};
  }

  VARIATE_HD Value finish(const std::uint32_t* words, Retries& retries) const {
    const std::uint32_t word = words[0];
    const std::uint16_t* const ranks = store_->firstRanks + (word >> Table::lowBits);
    const std::uint32_t* next = store_->thresholds + ranks[0];
    // Ends at the first threshold that is not below the word, or at the last of all.
    for (std::uint32_t left = ranks[1] - ranks[0] + 1U; left > 1; left -= left / 2)
      next += next[left / 2 - 1] < word ? left / 2 : 0;
    if (word != 0 && *next > word && *next - word > 1)
      return valueOf(static_cast<std::uint32_t>(next - store_->thresholds));
    return static_cast<Value>(sampler_.invert(word, retries));
  }

 private:
  [[nodiscard]] VARIATE_HD Value valueOf(std::uint32_t rank) const {
    return static_cast<Value>(origin_ + direction_ * rank);
  }

  S sampler_;
  const CountStore* store_;
  std::uint32_t origin_;
  std::uint32_t direction_;
};

}  // namespace variate::detail
