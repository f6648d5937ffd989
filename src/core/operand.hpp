// A parameter as the backends read it: the argument for each index of the output.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "variate/config.hpp"
#include "variate/math/integer.hpp"
#include "variate/parameter.hpp"
#include "variate/type.hpp"

namespace variate::detail {

/// Maps an output index i to an offset in a parameter array. However the array broadcasts, that offset is a sum of
/// multiples of quotients of i: `i` for the output's own shape, `i / m` for a column, `i - m * (i / m)` for a row.
class Broadcast {
 public:
  Broadcast() = default;
  /// The extents must broadcast.
  Broadcast(std::span<const std::size_t> parameter, std::span<const std::size_t> output);

  static bool possible(std::span<const std::size_t> parameter, std::span<const std::size_t> output);

  [[nodiscard]] bool isIdentity() const { return termCount_ == 0 && slope_ == 1; }

  [[nodiscard]] VARIATE_HD std::uint64_t offsetAt(std::uint64_t index) const {
    std::uint64_t offset = index * slope_;
#ifdef __CUDA_ARCH__
#pragma unroll 1
#endif
    for (int k = 0; k < termCount_; ++k) offset += terms_[k].factor * terms_[k].divisor.divide(index);
    return offset;
  }

 private:
  struct Term {
    Divisor divisor;
    std::uint64_t factor;  // modulo 2^64
  };

  std::uint64_t slope_ = 0;
  int termCount_ = 0;
  Term terms_[Parameter::maxRank] = {};
};

struct Operand {
  /// Whether it is an array with the output's shape.
  [[nodiscard]] bool isDense() const { return data != nullptr && broadcast.isIdentity(); }

  template <class Argument>
  [[nodiscard]] VARIATE_HD Argument at(std::uint64_t index) const {
    if (data == nullptr) return number.as<Argument>();
    const std::uint64_t offset = broadcast.offsetAt(index);
    return withType(type,
                    [&](auto zero) { return toArgument<Argument>(static_cast<const decltype(zero)*>(data)[offset]); });
  }

  /// Null for a number.
  const void* data = nullptr;
  Type type = Type::F64;
  Number number;
  Broadcast broadcast;
};

}  // namespace variate::detail
