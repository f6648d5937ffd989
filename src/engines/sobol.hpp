// Sobol points as rows, and the values made from their coordinates, for both backends.
#pragma once

#include <cstdint>
#include <type_traits>

#include "core/job.hpp"
#include "variate/laws/bits.hpp"
#include "variate/laws/log_normal.hpp"
#include "variate/laws/normal.hpp"
#include "variate/laws/uniform.hpp"
#include "variate/math/exp.hpp"
#include "variate/math/integer.hpp"
#include "variate/math/normal_quantile.hpp"

namespace variate::detail::sobol {

/// A sequence in Gray-code order. A coordinate is a fraction of 64 bits, of which a 32-bit engine uses the high half.
struct Sequence {
  /// Rows of `dimensions` entries: point 0, and then the direction vector of each bit.
  const std::uint64_t* table;
  std::uint32_t dimensions;
  bool has64Bits;

  [[nodiscard]] VARIATE_HD std::uint64_t direction(int bit, std::uint32_t axis) const {
    return table[(bit + 1) * dimensions + axis];
  }

  [[nodiscard]] VARIATE_HD std::uint64_t coordinate(std::uint64_t point, std::uint32_t axis) const {
    std::uint64_t x = table[axis];
    for (std::uint64_t gray = point ^ point >> 1; gray != 0; gray &= gray - 1) x ^= direction(lowestBit(gray), axis);
    return x;
  }

  /// What turns a point's coordinate into that of the point 2^leap later. Their Gray codes differ in two bits at most.
  [[nodiscard]] VARIATE_HD std::uint64_t change(std::uint64_t point, int leap, std::uint32_t axis) const {
    return direction(leap + lowestBit(~(point >> leap)), axis) ^ (leap > 0 ? direction(leap - 1, axis) : 0);
  }
};

// The ways of making a value of coordinate x, for the output's element number `index`.

template <class Unsigned>
struct LeadingBits {
  using Value = Unsigned;
  VARIATE_HD Value operator()(std::uint64_t x, bool /*has64Bits*/, std::uint64_t /*index*/) const {
    return static_cast<Value>(x >> (64 - 8 * sizeof(Value)));
  }
};

/// The middle of x's cell, among the 2^32 or 2^53 that cuRAND tells apart.
template <Real T>
VARIATE_HD inline T middleOf(std::uint64_t x, bool has64Bits) {
  if constexpr (isFloat<T>) {
    return fma(static_cast<float>(highWord(x)), 0x1p-32F, 0x1p-33F);
  } else {
    // In halves, since a vector of 64-bit integers has no conversion before AVX-512.
    const double low = has64Bits ? fma(toReal<double>((x & UINT32_MAX) >> 11), 0x1p-53, 0x1p-54) : 0x1p-33;
    return fma(toReal<double>(x >> 32), 0x1p-32, low);
  }
}

/// cuRAND's uniform, except that 1 becomes its lower neighbour, which lies in the same strata.
template <Real T>
struct Unit {
  using Value = T;
  VARIATE_HD T operator()(std::uint64_t x, bool has64Bits, std::uint64_t /*index*/) const {
    const T middle = middleOf<T>(x, has64Bits);
    return min(isFloat<T> || has64Bits ? middle : middle + T{0x1p-33}, nextDown(T{1}));
  }
};

/// A coordinate as its distance from the nearer end, which keeps the precision of both tails.
template <Real T>
struct Folded {
  VARIATE_HD Folded(std::uint64_t x, bool has64Bits)
      : mask(static_cast<std::int64_t>(x) >> 63), tail(middleOf<T>(x ^ static_cast<std::uint64_t>(mask), has64Bits)) {}

  /// The normal of this size on the coordinate's side.
  [[nodiscard]] VARIATE_HD T withSign(T z) const { return mask != 0 ? z : 0 - z; }

  std::int64_t mask;
  T tail;
};

template <Real T>
struct Gaussian {
  using Value = T;
  VARIATE_HD T operator()(std::uint64_t x, bool has64Bits, std::uint64_t /*index*/) const {
    const Folded<T> folded(x, has64Bits);
    return folded.withSign(upperQuantile(folded.tail));
  }
};

enum class Family : std::uint8_t { Uniform, Normal, LogNormal };

/// Any other parameters, as numbers or per element.
template <Real T>
struct Scaled {
  using Value = T;
  VARIATE_HD T operator()(std::uint64_t x, bool has64Bits, std::uint64_t index) const {
    const auto a = first.at<double>(index);
    const auto b = second.at<double>(index);
    if (family == Family::Uniform) {
      const std::uint32_t words[2] = {lowWord(x), highWord(x)};
      return UniformSampler<T>(a, b).first(words + 2 - wordsIn<T>, {}).value;
    }
    const double y = fma(static_cast<double>(Gaussian<T>()(x, has64Bits, index)), b, a);
    return saturate<T>(family == Family::Normal ? y : exp(y));
  }

  Family family;
  Operand first;
  Operand second;
};

/// Whether a law keeps the points evenly spread: it must turn one coordinate into one value, in order.
inline bool keepsSequence(const LawInfo& law) {
  return &law == &Uniform::info() || &law == &Normal::info() || &law == &LogNormal::info() || &law == &Bits::info();
}

/// Calls `use` with the way of making values of a law that `keepsSequence`. `operands` is null if all are numbers.
template <class Use>
void withValues(const LawInfo& law, const Parameter* parameters, const Operands* operands, Type type, Use use) {
  const auto choose = [&]<Real T>(T /*zero*/) {
    if (&law == &Bits::info()) return use(LeadingBits<BitsOf<T>>());
    const Family family = &law == &Uniform::info()  ? Family::Uniform
                          : &law == &Normal::info() ? Family::Normal
                                                    : Family::LogNormal;
    if (operands != nullptr) return use(Scaled<T>{family, operands->of[0], operands->of[1]});
    const Number a = parameters[0].number();
    const Number b = parameters[1].number();
    if (family == Family::LogNormal || a.as<double>() != 0 || b.as<double>() != 1) {
      return use(Scaled<T>{family, {.number = a, .broadcast = {}}, {.number = b, .broadcast = {}}});
    }
    return family == Family::Uniform ? use(Unit<T>()) : use(Gaussian<T>());
  };
  sizeOf(type) == sizeof(float) ? choose(float{}) : choose(double{});
}

/// The same for a plan.
template <class Use>
void withValues(const Plan& plan, Use use) {
  withValues(plan.law, plan.parameters, plan.operands ? &*plan.operands : nullptr, plan.type, use);
}

/// Makes the job's values at `offset`, and at every 2^leap points after it, up to `end`.
template <class Values>
VARIATE_HD inline void walk(const Sequence& sequence, const Values& values, const Job& job, std::uint64_t offset,
                            std::uint64_t end, int leap) {
  if (offset >= end) return;
  auto* const out = static_cast<typename Values::Value*>(job.out);
  std::uint64_t point = (job.words.position + offset) / sequence.dimensions;
  const auto axis = static_cast<std::uint32_t>(job.words.position + offset - point * sequence.dimensions);
  const std::uint64_t stride = std::uint64_t{sequence.dimensions} << leap;
  std::uint64_t x = sequence.coordinate(point, axis);
  const auto put = [&](auto... changes) {
    ((x ^= changes, out[offset] = values(x, sequence.has64Bits, job.first + offset), offset += stride), ...);
  };
  // Every aligned group of eight steps makes the same seven changes, which need no look-up.
  constexpr bool unrolls = std::is_empty_v<Values>;  // one with parameters is too long to repeat
  const std::uint64_t byOne = sequence.change(0, leap, axis);
  const std::uint64_t byTwo = sequence.change(std::uint64_t{1} << leap, leap, axis);
  const std::uint64_t byFour = sequence.change(std::uint64_t{3} << leap, leap, axis);
  for (std::uint64_t change = 0;; point += std::uint64_t{1} << leap) {
    put(change);
    if (unrolls && offset + 6 * stride < end && (point >> leap) % 8 == 0) {
      put(byOne, byTwo, byOne, byFour, byOne, byTwo, byOne);
      point += std::uint64_t{7} << leap;
    }
    if (offset >= end) return;
    change = sequence.change(point, leap, axis);
  }
}

/// Queues a job whose position counts coordinates. The sequence's table is in device memory.
void launch(const Sequence& sequence, const Job& job, CudaStream stream);

}  // namespace variate::detail::sobol
