// The correctly rounded operations that all samplers are built from, and the bits of floats and doubles.
//
// Values agree everywhere only if no compiler is free to choose. So samplers call nothing from libm but these, and
// write every product that feeds a sum as an explicit `fma`.
#pragma once

#include <cfloat>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "variate/config.hpp"

namespace variate::detail {

template <class T>
concept Real = std::same_as<T, float> || std::same_as<T, double>;

/// The unsigned integer as wide as T.
template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

template <Real T>
inline constexpr bool isFloat = std::same_as<T, float>;
template <Real T>
inline constexpr int fractionBits = isFloat<T> ? 23 : 52;
template <Real T>
inline constexpr int exponentBias = isFloat<T> ? 127 : 1023;
template <Real T>
inline constexpr BitsOf<T> fractionMask = (BitsOf<T>{1} << fractionBits<T>)-1;
template <Real T>
inline constexpr BitsOf<T> bitsOfOne = BitsOf<T>{exponentBias<T>} << fractionBits<T>;
template <Real T>
inline constexpr T largest = isFloat<T> ? FLT_MAX : DBL_MAX;
template <Real T>
inline constexpr T smallestNormal = isFloat<T> ? FLT_MIN : DBL_MIN;
template <Real T>
inline constexpr T smallest = isFloat<T> ? FLT_TRUE_MIN : DBL_TRUE_MIN;
template <Real T>
inline constexpr T infinity = static_cast<T>(__builtin_huge_val());

template <class To, class From>
VARIATE_HD inline To bitCast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

template <Real T>
VARIATE_HD inline BitsOf<T> toBits(T x) {
  return bitCast<BitsOf<T>>(x);
}

VARIATE_HD inline float fma(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
VARIATE_HD inline double fma(double a, double b, double c) { return __builtin_fma(a, b, c); }
VARIATE_HD inline float sqrt(float x) { return __builtin_sqrtf(x); }
VARIATE_HD inline double sqrt(double x) { return __builtin_sqrt(x); }
VARIATE_HD inline float abs(float x) { return __builtin_fabsf(x); }
VARIATE_HD inline double abs(double x) { return __builtin_fabs(x); }

/// Both give `b` if the two are equal or either is NaN, on every processor.
template <class T>
VARIATE_HD constexpr T min(T a, T b) {
  return a < b ? a : b;
}
template <class T>
VARIATE_HD constexpr T max(T a, T b) {
  return a > b ? a : b;
}
template <class T>
VARIATE_HD constexpr T clamp(T x, T low, T high) {
  return min(max(x, low), high);
}

/// x held within [-limit, limit].
template <Real T>
VARIATE_HD inline T clampSize(T x, T limit) {
#ifdef __CUDA_ARCH__
  // A GPU has no one instruction for the lesser of two doubles.
  if constexpr (!isFloat<T>) return abs(x) < limit ? x : (x > 0 ? limit : -limit);
#endif
  return clamp(x, -limit, limit);
}

/// x rounded to T, with overflow held at the largest finite value.
template <Real T>
VARIATE_HD inline T saturate(double x) {
  return static_cast<T>(clampSize<double>(x, largest<T>));
}

/// The neighbour below a finite x.
template <Real T>
VARIATE_HD inline T nextDown(T x) {
  const T moved = bitCast<T>(static_cast<BitsOf<T>>(x > 0 ? toBits(x) - 1 : toBits(x) + 1));
  return x == 0 ? -smallest<T> : moved;
}

/// c0 + c1 x + c2 x^2 + ..., by Horner's rule.
template <Real T, std::same_as<T>... Higher>
VARIATE_HD inline T polynomial([[maybe_unused]] T x, T constant, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return constant;
  } else {
    return fma(polynomial(x, higher...), x, constant);
  }
}

/// Adding this to a smaller number rounds it to an integer, which the sum then holds in its low bits.
template <Real T>
inline constexpr T roundingShift = static_cast<T>(BitsOf<T>{3} << (fractionBits<T> - 1));

/// An integer below 2^fractionBits as a real. Unlike a cast, this vectorises for doubles before AVX-512.
template <Real T>
VARIATE_HD inline T toReal(BitsOf<T> integer) {
  constexpr auto offset = static_cast<T>(BitsOf<T>{1} << fractionBits<T>);
  return bitCast<T>(toBits(offset) | integer) - offset;
}

}  // namespace variate::detail
