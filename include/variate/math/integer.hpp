// Wide integer products, division by way of them, and bits.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

#include "variate/config.hpp"

namespace variate::detail {

/// Holds every signed and unsigned 64-bit integer, and their differences.
__extension__ using WideInt = __int128;
__extension__ using WideUnsigned = unsigned __int128;

VARIATE_HD constexpr std::uint32_t lowWord(std::uint64_t x) { return static_cast<std::uint32_t>(x); }
VARIATE_HD constexpr std::uint32_t highWord(std::uint64_t x) { return static_cast<std::uint32_t>(x >> 32); }
VARIATE_HD constexpr std::uint64_t joinWords(std::uint32_t low, std::uint32_t high) {
  return std::uint64_t{high} << 32 | low;
}

VARIATE_HD constexpr std::uint64_t fullProduct(std::uint32_t a, std::uint32_t b) {
#ifdef __CUDA_ARCH__
  // nvcc makes one instruction of these halves, and two of a 64-bit product with a constant.
  if (!__builtin_is_constant_evaluated()) return joinWords(a * b, __umulhi(a, b));
#endif
  return std::uint64_t{a} * b;
}

/// The high half of a full product.
VARIATE_HD inline std::uint32_t multiplyHigh(std::uint32_t a, std::uint32_t b) { return highWord(fullProduct(a, b)); }
VARIATE_HD inline std::uint64_t multiplyHigh(std::uint64_t a, std::uint64_t b) {
#ifdef __CUDA_ARCH__
  return __umul64hi(a, b);
#else
  return static_cast<std::uint64_t>(WideUnsigned{a} * b >> 64);
#endif
}

/// The place of the lowest bit that is set. There must be one.
template <std::unsigned_integral Bits>
VARIATE_HD inline int lowestBit(Bits bits) {
#ifdef __CUDA_ARCH__
  return (sizeof bits <= 4 ? __ffs(static_cast<int>(bits)) : __ffsll(static_cast<long long>(bits))) - 1;
#else
  return __builtin_ctzll(bits);
#endif
}

/// Divides numbers below 2^63 by a fixed divisor from 2 to 2^63 (Granlund and Montgomery, 1994).
class Divisor {
 public:
  Divisor() = default;
  explicit Divisor(std::uint64_t divisor)
      : shift_(static_cast<int>(std::bit_width(divisor - 1)) - 1),
        reciprocal_(static_cast<std::uint64_t>(((WideUnsigned{1} << (64 + shift_)) + divisor - 1) / divisor)) {}

  [[nodiscard]] VARIATE_HD std::uint64_t divide(std::uint64_t x) const {
    return multiplyHigh(x, reciprocal_) >> shift_;
  }

 private:
  int shift_ = 0;
  std::uint64_t reciprocal_ = 0;
};

}  // namespace variate::detail
