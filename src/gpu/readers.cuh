// How kernels read one parameter of a law, where values do not share their arguments.
//
// A reader gives the argument `at` an index, and a `column` of them for a step of a thread's elements.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "core/operand.hpp"
#include "gpu/steps.cuh"

namespace variate::detail::gpu {

template <class T, unsigned Count>
struct Column {
  T values[Count];
};

/// Starts `count` elements on their way to the L2 cache. Each caller takes one line, by its `rank` from 0 on.
__device__ inline void prefetchLines(const void* elements, unsigned size, std::uint64_t first, unsigned count,
                                     unsigned rank) {
  const unsigned offset = rank * cacheLine;
  if (offset >= count * size) return;
  asm volatile("prefetch.global.L2 [%0];" : : "l"(static_cast<const std::byte*>(elements) + first * size + offset));
}

/// The types that arrays of an argument usually have.
template <class Argument>
using NarrowElement = std::conditional_t<Real<Argument>, float, std::int32_t>;
template <class Argument>
using WideElement = std::conditional_t<Real<Argument>, double, std::int64_t>;

/// Reads a number, or an array of any type that broadcasts in any way.
template <class Argument>
class AnyReader {
 public:
  explicit AnyReader(const Operand& operand)
      : operand_(operand),
        number_(operand.number.as<Argument>()),
        denseSize_(operand.isDense() ? sizeOf(operand.type) : 0) {}

  [[nodiscard]] __device__ Argument at(std::uint64_t index) const {
    return operand_.data == nullptr ? number_ : operand_.at<Argument>(index);
  }

  __device__ void prefetch(std::uint64_t first, unsigned count, unsigned rank) const {
    prefetchLines(operand_.data, denseSize_, first, count, rank);
  }

  template <unsigned Count>
  [[nodiscard]] __device__ Column<Argument, Count> column(LaneStep<Count> step) const {
    Column<Argument, Count> column;
    const auto read = [&]<class T>(T /*zero*/, auto offsetOf) {
#pragma unroll
      for (unsigned e = 0; e < Count; ++e) {
        column.values[e] = toArgument<Argument>(static_cast<const T*>(operand_.data)[offsetOf(e)]);
      }
    };
    const auto inPlace = [&](unsigned e) { return step.unclamped(e); };
    const bool direct = denseSize_ != 0 && step.isWhole;
    if (operand_.data == nullptr) {
      for (Argument& value : column.values) value = number_;
    } else if (direct && operand_.type == typeOf<NarrowElement<Argument>>) {
      read(NarrowElement<Argument>{}, inPlace);
    } else if (direct && operand_.type == typeOf<WideElement<Argument>>) {
      read(WideElement<Argument>{}, inPlace);
    } else {
      std::uint64_t offsets[Count];
      for (unsigned e = 0; e < Count; ++e) offsets[e] = operand_.broadcast.offsetAt(step.indexOf(e));
      withType(operand_.type, [&](auto zero) { read(zero, [&](unsigned e) { return offsets[e]; }); });
    }
    return column;
  }

 private:
  Operand operand_;
  Argument number_;
  /// The size of an element if the array has the output's shape, else 0.
  unsigned denseSize_;
};

/// Reads a number that a T holds, or an aligned array of T with the output's shape, a pack at a time.
template <class T>
class PackReader {
 public:
  explicit PackReader(const Operand& operand)
      : data_(static_cast<const T*>(operand.data)), number_(static_cast<T>(operand.number.as<WideElement<T>>())) {}

  /// Whether it can read an operand from the given index on.
  static bool suits(const Operand& operand, std::uint64_t first) {
    if (operand.data == nullptr) {
      const auto number = operand.number.as<std::conditional_t<Real<T>, double, WideInt>>();
      return number >= std::numeric_limits<T>::lowest() && number <= std::numeric_limits<T>::max() &&
             static_cast<T>(number) == number;
    }
    return operand.type == typeOf<T> && operand.isDense() &&
           std::bit_cast<std::uintptr_t>(static_cast<const T*>(operand.data) + first) % widestAccess == 0;
  }

  [[nodiscard]] __device__ T at(std::uint64_t index) const { return data_ == nullptr ? number_ : data_[index]; }

  __device__ void prefetch(std::uint64_t first, unsigned count, unsigned rank) const {
    if (data_ != nullptr) prefetchLines(data_, sizeof(T), first, count, rank);
  }

  template <unsigned Packs, unsigned PerPack>
  [[nodiscard]] __device__ Column<T, Packs * PerPack> column(PackStep<Packs, PerPack> step) const {
    Column<T, Packs * PerPack> column;
    for (T& value : column.values) value = number_;
    if (data_ == nullptr) return column;
#pragma unroll
    for (unsigned p = 0; p < Packs; ++p) {
      const auto pack = *reinterpret_cast<const Pack<T, PerPack>*>(data_ + step.indexOf(p * PerPack));
      for (unsigned e = 0; e < PerPack; ++e) column.values[p * PerPack + e] = pack.values[e];
    }
    return column;
  }

 private:
  const T* data_;
  T number_;
};

}  // namespace variate::detail::gpu
