// The standard normal in float, by inversion. All but one first attempt in 32,768 stand, so the threads of a warp
// seldom wait for one another, as they do with a ziggurat.
//
// The quantile z(p) has z'' = z z'^2. So near a point with the score z0, it is z0 + w + z0 w^2 / 2, where w is the step
// along the tangent. A table has such points, 32 for each halving of the tail, which keeps the CDF right to 2^-22.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "variate/config.hpp"
#include "variate/sampling/parabola_tables.hpp"
#include "variate/sampling/sampler.hpp"
#include "variate/sampling/standard_normal.hpp"

namespace variate::detail {

/// Read as signed, a word gives the sign of the value, and its size over 2^32 is the probability beyond the value.
/// The members mean what those of `StandardNormal` do, but a value may be 0.
class InvertedNormal : public SeldomRetries {
 public:
  using Table = Parabolas;
  VARIATE_HD static const Table& table() {
    static constexpr Parabolas local = normalParabolas;  // device code gets a copy of its own
    return local;
  }

  static constexpr double firstBound = 4.17;

  template <std::same_as<float> T>
  VARIATE_HD static Attempt<T> firstNormal(std::uint32_t word, const Table& parabolas) {
    constexpr int withinPiece = fractionBits<float> - 5;
    constexpr std::uint32_t pieces = sizeof parabolas / sizeof(Parabola);
    const auto point = static_cast<float>(static_cast<std::int32_t>(word));
    const auto start = bitCast<float>(toBits(point) & UINT32_MAX << withinPiece);
    const Parabola& piece = parabolas.pieces[static_cast<int>((toBits(point) >> withinPiece) % pieces)];
    const float score = start * piece.scoreOverStart;
    const float step = fma(start, -parabolaAnchor, point) * piece.slope;
    return {fma(step, fma(step, 0.5F * score, 1.0F), score), abs(point) >= 0x1p16F};
  }

  VARIATE_HD static double normalFrom(std::uint64_t bits, Retries& retries) {
    const auto [z, stands] = firstNormal<float>(highWord(bits), table());
    if (stands) return z;
    const double beyond = StandardNormal::tailBeyond(parabolaEdge, retries);
    return bits >> 63 != 0 ? -beyond : beyond;
  }
};

/// The quicker method for normals of type T that are used as they are.
template <Real T>
using PlainNormal = std::conditional_t<isFloat<T>, InvertedNormal, StandardNormal>;

}  // namespace variate::detail
