// What a row law's method is written with. It is written once, for a backend and its teams.
//
// A backend has
//   - `forTeams(count, lanes, work)`, which has a team of `lanes` lanes call `work(team, item)` for each item;
//   - `test`, the same after `listen()`, from when `verdict()` is the least number reported, or `noIndex`;
//   - `fetch(to, from, bytes)` to the host, `table(bytes)` for a whole fill, and `work(bytes)` for one step of it;
//   - `draw(job)` for a job of a scalar law, and the special loops `lookUp`, `multiply`, `choose` and `race`;
//   - `changeRows(job, out, work)`, where `work(team, row, values)` reads a row of the output and then rewrites it;
//   - `forBatches(job, use)`, which calls `use` on parts that are small enough for `work`;
//   - `leavesToHost(plan, which, tableBytes)`, whether it had the host prepare, since that parameter came from there;
//   - `worthWaiting`, how many elements pay for a verdict;
//   - `runLength(count, lanes)`, how many neighbouring rows a team may take and still leave the backend busy.
//
// Every lane of a team makes the same calls, with the same arguments:
//   - `each(count, step)` shares out `step(i)` for i below count, and `wait()`s for all the lanes;
//   - `update(count, values, change)` does the same for `values[i] = change(values[i])`;
//   - `reduce(count, identity, at, combine)` gives every lane the combination of `at(i)`;
//   - `sums()` and `counts()` are arrays that the lanes share, with an entry for each; `bounds()`, `reals()` and
//     `tallies()` have several, and the last two may be the same memory;
//   - within a step, `increment(count)` adds 1 where other lanes may too, and `report(number)` feeds the verdict;
//   - `width` is how many neighbouring elements a step should take for vector instructions to pay;
//   - `isCheckedFirst` says that it never meets invalid parameters.
//
// The order of `reduce` is the same everywhere for a team of L = `lanesFor(count)` lanes, so rounding is too. Lane l
// combines i = l, l + L, ... in turn; then lane l takes in lane l + L / 2, and so on by halves.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "core/job.hpp"
#include "core/row_plan.hpp"
#include "variate/engines/retries.hpp"
#include "variate/sampling/sampler.hpp"

namespace variate::detail {

/// The method of a row law: `layout(parameters, type)` and `run(backend, job)`; `prepare(backend, plan)` if the values
/// share any work; `rules` with `brokenRule(team, job, row)` if ranges alone do not say what is valid; and
/// `reportsDoubts` if `run` is safe on any row of parameters, and reports whenever one might be invalid.
template <class L>
struct Rows;

inline constexpr std::uint32_t mostLanes = 256;
/// Odd, so that lanes which walk through their own entries use different banks of a GPU's shared memory.
inline constexpr std::uint32_t realsPerLane = 9;
inline constexpr std::uint32_t talliesPerLane = 48;

/// The lanes that share a row. Values depend on it.
VARIATE_HD constexpr std::uint32_t lanesFor(std::size_t length) {
  if (length <= 128) return length <= 16 ? 1 : 8;
  return length <= 2048 ? 32 : mostLanes;
}

struct Plus {
  template <class T>
  VARIATE_HD T operator()(T a, T b) const {
    return a + b;
  }
};
struct Greatest {
  template <class T>
  VARIATE_HD T operator()(T a, T b) const {
    return max(a, b);
  }
};
struct Least {
  template <class T>
  VARIATE_HD T operator()(T a, T b) const {
    return min(a, b);
  }
};

/// A row of parameters, of any element type.
struct Row {
  template <class Argument = double>
  [[nodiscard]] VARIATE_HD Argument at(std::size_t i) const {
    if (type == Type::F32) return toArgument<Argument>(static_cast<const float*>(data)[i]);
    if (type == Type::F64) return toArgument<Argument>(static_cast<const double*>(data)[i]);
    return withType(type, [&](auto zero) { return toArgument<Argument>(static_cast<const decltype(zero)*>(data)[i]); });
  }

  /// Returns `use(at)`, where `at(i)` is a double. For reals it does not look at the type, so that loops vectorise.
  VARIATE_CALLS_EITHER
  template <class Use>
  VARIATE_HD auto read(Use use) const {
    if (type == Type::F32)
      return use([from = static_cast<const float*>(data)](std::size_t i) { return double{from[i]}; });
    if (type == Type::F64) return use([from = static_cast<const double*>(data)](std::size_t i) { return from[i]; });
    return use([row = *this](std::size_t i) { return row.at(i); });
  }

  [[nodiscard]] VARIATE_HD const void* addressOf(std::size_t i) const {
    return static_cast<const std::byte*>(data) + i * sizeOf(type);
  }

  template <class Team>
  VARIATE_HD double greatest(Team& team) const {
    return read([&](auto at) { return team.reduce(size, 0.0, at, Greatest()); });
  }

  /// Whether at least `wanted` elements are above 0. It seldom has to read far.
  template <class Team>
  VARIATE_HD bool hasPositive(Team& team, std::uint64_t wanted) const {
    std::uint64_t found = 0;
    for (std::uint32_t done = 0, most = team.size(); found < wanted && done < size; done += most, most *= 2) {
      const auto isPositive = [&](std::size_t i) { return at(done + i) > 0 ? 1U : 0U; };
      found += team.reduce(min(most, size - done), 0U, isPositive, Plus());
    }
    return found >= wanted;
  }

  const void* data;
  Type type;
  std::uint32_t size;
};

/// The word at an offset from a job's first.
VARIATE_HD inline std::uint32_t wordAt(const Words& words, std::uint64_t offset) {
  if (words.buffer != nullptr) return words.buffer[offset];
  const std::uint64_t position = words.position + offset;
  const Block block = Philox::block(words.seed, position / 4, words.stream);
  const bool odd = position % 2 != 0;
  if (position % 4 < 2) return odd ? block.b : block.a;
  return odd ? block.d : block.c;
}

/// A job as teams see it. Rows count from the job's first.
struct RowJob {
  explicit RowJob(const Job& job)
      : out(job.out),
        type(job.plan->type),
        classes(static_cast<std::uint32_t>(job.plan->rows->classes)),
        first(job.first),
        wordsPerValue(job.plan->wordsPerValue),
        words(job.words) {
    std::copy_n(job.plan->operands.value().of, std::size(operands), operands);
  }

  /// A parameter that is a row.
  [[nodiscard]] VARIATE_HD Row rowOf(int which, std::uint64_t row) const {
    const Operand& operand = operands[which];
    const std::uint64_t offset = operand.broadcast.offsetAt(first + row) * classes * sizeOf(operand.type);
    return {static_cast<const std::byte*>(operand.data) + offset, operand.type, classes};
  }

  /// A parameter that is a count.
  [[nodiscard]] VARIATE_HD std::int64_t countOf(int which, std::uint64_t row) const {
    return operands[which].at<std::int64_t>(first + row);
  }

  [[nodiscard]] VARIATE_HD std::uint32_t word(std::uint64_t row, std::uint64_t i) const {
    return wordAt(words, row * wordsPerValue + i);
  }

  /// The retries that belong to word i of a row.
  [[nodiscard]] VARIATE_HD Retries retries(std::uint64_t row, std::uint64_t i) const {
    return {words.retryKey, words.position + row * wordsPerValue + i, word(row, i)};
  }

  void* out;
  Type type;
  std::uint32_t classes;
  std::uint64_t first;
  std::uint64_t wordsPerValue;
  Words words;
  Operand operands[2];
};

/// Calls `use` with a zero of the type, which is one of `CountTypes`.
VARIATE_CALLS_EITHER
template <class Use>
VARIATE_HD void withCountType(Type type, Use use) {
  if (type == Type::I32) return use(std::int32_t{});
  if (type == Type::I64) return use(std::int64_t{});
  return type == Type::F32 ? use(float{}) : use(double{});
}

template <class Use>
void withRealType(Type type, Use use) {
  type == Type::F32 ? use(float{}) : use(double{});
}

VARIATE_HD inline void storeCount(void* out, Type type, std::uint64_t index, std::int64_t count) {
  withCountType(type, [&]<class T>(T /*zero*/) { static_cast<T*>(out)[index] = static_cast<T>(count); });
}

/// Hands the work of `changeRows` each row where it lies.
template <class T, class Work>
struct InPlace {
  template <class Team>
  VARIATE_HD void operator()(Team& team, std::uint64_t row) const {
    work(team, row, out + row * length);
  }

  Work work;
  T* out;
  std::size_t length;
};

/// Calls `use` on slices of a job that have at most `elements` elements, or else one row.
template <class Use>
void forEachBatch(const Job& job, std::uint64_t elements, std::uint64_t elementsPerRow, Use use) {
  const auto rows = max<std::uint64_t>(elements / elementsPerRow, 1);
  for (std::uint64_t done = 0; done < job.count; done += rows) use(job.slice(done, rows));
}

/// The inner plan's job that takes the same words as these rows, with one value for each of their elements.
inline Job innerJob(const Job& rows, void* out) {
  const std::size_t length = rows.plan->valueLength;
  return {&rows.plan->rows->inner.value(), out, rows.first * length, rows.count * length, rows.words};
}

}  // namespace variate::detail
