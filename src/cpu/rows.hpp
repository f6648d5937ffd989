// The CPU's driver for row laws. One thread plays every lane of a team, so a loop over lanes is a vector loop.
// rows/row.hpp says what each call does.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "core/executor.hpp"
#include "cpu/instruction_set.hpp"
#include "cpu/permutations.hpp"
#include "cpu/threads.hpp"
#include "cpu/vector_ops.hpp"
#include "rows/row.hpp"

namespace variate::detail::cpu {

class Team {
 public:
  static constexpr std::uint32_t width = 16;
  static constexpr bool isCheckedFirst = true;

  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the lanes write their shared arrays before they read them
  explicit Team(std::uint32_t lanes) : lanes_(lanes) {}

  [[nodiscard]] std::uint32_t size() const { return lanes_; }

  template <class Step>
  static void each(std::size_t count, Step step) {
    for (std::size_t i = 0; i < count; ++i) step(i);
  }

  template <class T, class Change>
  static void update(std::size_t count, T* values, Change change) {
    for (std::size_t i = 0; i < count; ++i) values[i] = change(values[i]);
  }

  static void wait() {}

  template <class T, class At, class Combine>
  static T reduce(std::size_t count, T identity, At at, Combine combine) {
    // Integers come out the same in any order.
    if constexpr (Real<T>) {
      switch (lanesFor(count)) {
        case 8: return reduceIn<8>(count, identity, at, combine);
        case 32: return reduceIn<32>(count, identity, at, combine);
        case mostLanes: return reduceIn<mostLanes>(count, identity, at, combine);
        default: break;
      }
    }
    for (std::size_t i = 0; i < count; ++i) identity = combine(identity, at(i));
    return identity;
  }

  WideUnsigned* sums() { return sums_.data(); }
  std::int64_t* counts() { return counts_.data(); }
  double* reals() { return reals_.data(); }
  std::uint32_t* bounds() { return bounds_.data(); }
  std::uint16_t* tallies() { return tallies_.data(); }

  template <class T>
  static void increment(T& count) {
    ++count;
  }

  void report(std::uint64_t number) { least_ = std::min(least_, number); }
  [[nodiscard]] std::uint64_t least() const { return least_; }

 private:
  template <std::size_t Lanes, class T, class At, class Combine>
  static T reduceIn(std::size_t count, T identity, At at, Combine combine) {
    std::array<T, Lanes> partial;
    partial.fill(identity);
    std::size_t done = 0;
    for (; done + Lanes <= count; done += Lanes) {
#ifndef __clang__  // which warns wherever it cannot comply
#pragma omp simd
#endif
      for (std::size_t lane = 0; lane < Lanes; ++lane) partial[lane] = combine(partial[lane], at(done + lane));
    }
    for (std::size_t lane = 0; lane < count % Lanes; ++lane) partial[lane] = combine(partial[lane], at(done + lane));
    return fold<Lanes / 2>(partial.data(), combine);
  }

  template <std::size_t Half, class T, class Combine>
  static T fold(T* partial, Combine combine) {
    if constexpr (Half == 0) {
      return partial[0];
    } else {
      for (std::size_t lane = 0; lane < Half; ++lane) partial[lane] = combine(partial[lane], partial[lane + Half]);
      return fold<Half / 2>(partial, combine);
    }
  }

  std::uint32_t lanes_;
  std::uint64_t least_ = noIndex;
  std::array<WideUnsigned, mostLanes> sums_;
  std::array<std::int64_t, mostLanes> counts_;
  std::array<double, std::size_t{mostLanes} * realsPerLane> reals_;
  std::array<std::uint32_t, std::size_t{mostLanes} * realsPerLane> bounds_;
  std::array<std::uint16_t, std::size_t{mostLanes} * talliesPerLane> tallies_;
};

class RowBackend {
 public:
  static constexpr std::size_t worthWaiting = 256;

  explicit RowBackend(Executor& executor)
      : executor_(executor), set_(executor.instructionSet()), threads_(executor.threads()) {}

  /// Calls `run` on parts of a job, with their words made in advance unless one row has too many.
  template <class Run>
  void forParts(const Job& job, Run run) {
    // The executor has already shared the fill among the threads.
    threads_ = 1;
    alignas(64) std::uint32_t words[mostWords];
    forEachBatch(job, std::size(words), job.plan->wordsPerValue, [&](Job part) {
      if (part.words.buffer == nullptr && part.wordCount() <= std::size(words)) {
        philoxWords(set_, part.words.seed, part.words.stream, part.words.position, {words, part.wordCount()});
        part.words.buffer = words;
      }
      run(part);
    });
  }

  /// A part is already small enough.
  template <class Use>
  static void forBatches(const Job& job, Use use) {
    use(job);
  }

  static std::uint64_t runLength(std::uint64_t count, std::uint32_t /*lanes*/) { return count; }

  static bool leavesToHost(Plan& /*plan*/, std::size_t /*which*/, std::size_t /*tableBytes*/) { return false; }

  template <class Work>
  void forTeams(std::uint64_t count, std::uint32_t lanes, const Work& work) {
    const auto onRange = [&](std::uint64_t first, std::uint64_t items) {
      return runScalar(set_, [=, &work] {
        const Work own = work;  // a copy that no store can alias
        Team team(lanes);
        for (std::uint64_t item = first; item < first + items; ++item) own(team, item);
        return team.least();
      });
    };
    const std::uint64_t grain = 32 * mostLanes / lanes;
    verdict_ = std::min(verdict_, threads_ == 1 ? onRange(0, count) : leastOverRanges(count, grain, threads_, onRange));
  }

  template <class T, class Work>
  void changeRows(const Job& job, T* out, const Work& work) {
    const std::size_t length = job.plan->valueLength;
    forTeams(job.count, lanesFor(length), InPlace<T, Work>{work, out, length});
  }

  static void listen() {}

  template <class Work>
  void test(std::uint64_t count, std::uint32_t lanes, const Work& work) {
    forTeams(count, lanes, work);
  }
  [[nodiscard]] std::uint64_t verdict() const { return verdict_; }

  void fetch(void* to, const void* from, std::size_t bytes) { executor_.copy(to, from, bytes); }
  void* table(std::size_t bytes) { return executor_.scratch(Scratch::Table, bytes); }

  void* work(std::size_t bytes) {
    if (work_.bytes() < bytes) work_ = Buffer(bytes, Memory::Host);
    return work_.data();
  }

  void draw(const Job& job) const { job.plan->kernel.fill(set_, job); }

  /// Fills a job of one word a value by looking each word up.
  template <class Table>
  void lookUp(const Job& job, const Table& table) const {
    withCountType(job.plan->type, [&]<class T>(T /*zero*/) {
      T* const out = static_cast<T*>(job.out);
      std::uint32_t stands[mostWords];
      std::uint32_t failed[mostWords];
      runVectorised(set_, [&stands, table, out, words = job.words.buffer, count = job.count] {
#ifndef __clang__
#pragma omp simd
#endif
        for (std::size_t i = 0; i < count; ++i) {
          const Attempt<std::int32_t> attempt = table.first(words[i], table.quick);
          out[i] = static_cast<T>(attempt.value);
          stands[i] = attempt.stands ? 1 : 0;
        }
      });
      for (const std::uint32_t i : std::span(failed, findZeros(set_, {stands, job.count}, failed))) {
        out[i] = static_cast<T>(table.finish(job.words.buffer[i], table.quick, job.words, i));
      }
    });
  }

  template <class Product>
  void multiply(std::uint64_t rows, const Product& product) {
    forTeams(rows, 1, product);
  }

  /// Fills rows with the first numbers of random orders of those below n.
  void choose(const Job& job, std::uint64_t n) {
    chooseUniformly(set_, job, n, work(bytesToChoose(n, job.plan->valueLength)));
  }

  /// Fills rows with the first classes to finish a race.
  void race(const Job& job) { chooseByRace(set_, job, work(bytesToRace(job.plan->rows->classes))); }

 private:
  /// Few enough for a part's words and values to stay in the first-level cache.
  static constexpr std::size_t mostWords = 4096;

  Executor& executor_;
  InstructionSet set_;
  int threads_;
  std::uint64_t verdict_ = noIndex;
  Buffer work_;
};

}  // namespace variate::detail::cpu
