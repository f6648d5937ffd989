// Stands in for cuRAND's MT19937 (Matsumoto and Nishimura, 1998), which is 8,192 twisters that take turns. A round has
// all 624 words of each. cuRAND does not show their states, but a round of words is the states, tempered. So the
// kernel starts from one of cuRAND's rounds.
#include <cstddef>
#include <cstdint>
#include <memory>

#include "engines/curand_seekless.hpp"
#include "variate/math/real.hpp"

namespace variate::detail {
namespace {

constexpr unsigned twisters = 8192;
constexpr unsigned stateWords = 624;
constexpr unsigned roundWords = twisters * stateWords;
/// A round is a table of 78 rows, in which each twister has this many columns side by side. A thread takes one column.
constexpr unsigned columns = 8;
constexpr unsigned rowWords = twisters * columns;

constexpr unsigned threads = 128;

__device__ std::uint32_t tempered(std::uint32_t x) {
  x ^= x >> 11;
  x ^= x << 7 & 0x9D2C5680;
  x ^= x << 15 & 0xEFC60000;
  return x ^ x >> 18;
}

__device__ std::uint32_t untempered(std::uint32_t y) {
  y ^= y >> 18;
  y ^= y << 15 & 0xEFC60000;
  std::uint32_t x = y;
  for (int settled = 7; settled < 32; settled += 7) x = y ^ (x << 7 & 0x9D2C5680);
  return x ^ x >> 11 ^ x >> 22;
}

/// Calls `use(row, i)` for each row of a column, where i is the place of that word in the twister's state.
template <class Use>
__device__ void forEachRow(unsigned column, Use use) {
  // After the first row come 11 runs of 7 rows, each with 56 consecutive words. The first row has those left between.
  static constexpr std::uint16_t leftBetween[columns] = {0, 113, 170, 283, 340, 397, 510, 567};
  use(0, leftBetween[column]);
#pragma unroll 1
  for (unsigned run = 0; run < 11; ++run) {
    const unsigned start = max((227 * run + 3) / 4, 1U) + 7 * column;
#pragma unroll
    for (unsigned k = 0; k < 7; ++k) use(1 + 7 * run + k, start + k);
  }
}

/// Moves a state on by a round, with the other threads of its columns. They are all in one warp.
__device__ void twist(std::uint32_t* state, unsigned column) {
  // A word depends on the new one 227 places before it, so fewer than that are made at once.
  constexpr unsigned each = 13;
#pragma unroll
  for (unsigned done = 0; done < stateWords; done += each * columns) {
    std::uint32_t made[each];
#pragma unroll
    for (unsigned k = 0; k < each; ++k) {
      const unsigned i = done + k * columns + column;
      const std::uint32_t next = state[i + 1 < stateWords ? i + 1 : 0];
      const std::uint32_t joined = (state[i] & 0x80000000) | (next & 0x7FFFFFFF);
      made[k] = state[i < 227 ? i + 397 : i - 227] ^ joined >> 1 ^ (next & 1) * 0x9908B0DF;
    }
    __syncwarp();
#pragma unroll
    for (unsigned k = 0; k < each; ++k) state[done + k * columns + column] = made[k];
    __syncwarp();
  }
}

template <class T>
__device__ T valueOf(std::uint32_t word) {
  if constexpr (Real<T>) {
    // The middle of the word's cell, which only a float rounds to 1.
    const double middle = bitCast<double>(toBits(0x1p20) | word) - (0x1p20 - 0x1p-33);
    return isFloat<T> ? wrapped(static_cast<T>(middle)) : static_cast<T>(middle);
  } else {
    return word;
  }
}

/// Makes values from word `first` of a round on, and leaves in its place the last round that they reach.
template <class T>
__global__ void __launch_bounds__(threads) twisterValues(std::uint32_t* round, unsigned first, T* out, unsigned count) {
  // The padding puts the lanes of a warp in different banks.
  __shared__ std::uint32_t states[threads / columns][stateWords + 24];
  std::uint32_t* const state = states[threadIdx.x / columns];
  const unsigned column = threadIdx.x % columns;
  const unsigned own = blockIdx.x * threads + threadIdx.x;
  const bool twists = first + count > roundWords;
  forEachRow(column, [&](unsigned row, unsigned i) {
    // Within one round, the words before the first are not needed, and may never have been made.
    const unsigned word = row * rowWords + own;
    state[i] = twists || word >= first ? untempered(round[word]) : 0;
  });

  for (unsigned passed = 0;; passed += roundWords) {
    // Before the first value, this wraps round to a large number.
    const unsigned top = passed + own - first;
    if (passed >= first && passed + roundWords <= first + count) {
      forEachRow(column,
                 [&](std::size_t row, unsigned i) { (out + top)[row * rowWords] = valueOf<T>(tempered(state[i])); });
    } else {
      forEachRow(column, [&](unsigned row, unsigned i) {
        if (top + row * rowWords < count) out[top + row * rowWords] = valueOf<T>(tempered(state[i]));
      });
    }
    if (passed + roundWords >= first + count) break;
    __syncwarp();
    twist(state, column);
  }
  if (!twists) return;
  forEachRow(column, [&](unsigned row, unsigned i) { round[row * rowWords + own] = tempered(state[i]); });
}

class Mt19937StandIn final : public SeeklessStandIn {
 public:
  /// A fill of two rounds takes all the words that cuRAND makes for its start.
  explicit Mt19937StandIn(Executor& executor) : SeeklessStandIn(executor, std::uint64_t{2} * roundWords) {}

 private:
  void start(curandGenerator_t generator, const CurandCall& call, std::uint64_t /*seed*/,
             std::uint64_t position) override {
    const auto head = static_cast<unsigned>((roundWords - position % roundWords) % roundWords);
    if (head > 0) {
      generate(generator, round() + (roundWords - head), head);
      launch(roundWords - head, call, 0, head);
    }
    generate(generator, round(), roundWords);
    launch(0, call, head, call.count);
  }

  void resume(const CurandCall& call, std::uint64_t position) override {
    launch(static_cast<unsigned>((position - 1) % roundWords + 1), call, 0, call.count);
  }

  /// The round of the last word used.
  std::uint32_t* round() { return memory<std::uint32_t>(roundWords); }

  /// Makes the call's values in [from, to), from word `first` of the round on.
  void launch(unsigned first, const CurandCall& call, unsigned from, std::uint64_t to) {
    withOutputOf(call, [&](auto* out) {
      twisterValues<<<rowWords / threads, threads, 0, stream()>>>(round(), first, out + from,
                                                                  static_cast<unsigned>(to - from));
    });
  }
};

}  // namespace

std::unique_ptr<StandIn> makeMt19937StandIn(Executor& executor) { return std::make_unique<Mt19937StandIn>(executor); }

}  // namespace variate::detail
