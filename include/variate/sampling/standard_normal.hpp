// The standard normal, by a ziggurat with Marsaglia's tail method. The first attempt stands 99.5% of the time.
#pragma once

#include <cstdint>

#include "variate/config.hpp"
#include "variate/math/exp.hpp"
#include "variate/math/log.hpp"
#include "variate/sampling/sampler.hpp"
#include "variate/sampling/unit.hpp"
#include "variate/sampling/ziggurat_tables.hpp"

namespace variate::detail {

inline constexpr Ziggurat normalZiggurat(normalPlan);
inline constexpr double normalEdge = normalPlan.edge;

/// The leading ten bits choose a box, and the rest a signed point across it. Samplers that build on the normal derive
/// from this class for its table.
class StandardNormal {
 public:
  using Table = ZigguratLayers;
  VARIATE_HD static const Table& table() { return ziggurat().layers; }

  /// A value that stands is nonzero, and below this in magnitude.
  static constexpr double firstBound = 4.04;

  template <Real T>
  VARIATE_HD static Attempt<T> firstNormal(BitsOf<T> bits, const Table& layers) {
    const std::uint32_t word = leadingWord(bits);
    const std::uint32_t entry = layers.entries[Table::indexOf(word)];
    // The middle of the cell, so that the two signs mirror each other.
    const std::uint32_t steps = word << Table::indexBits | 1U << (Table::indexBits - 1);
    const bool sure = steps + Table::sureStepsOf(entry) < 2 * Table::sureStepsOf(entry);
    if constexpr (isFloat<T>) {
      return {static_cast<float>(static_cast<std::int32_t>(steps)) * Table::stepOf(entry), sure};
    } else {
      // The same in 52 bits: a point of [2^32, 2^33), measured from the middle.
      const auto point = bitCast<double>(toBits(0x3p31) ^ (bits >> 2 & fractionMask<double>));
      return {(point - 0x3p31 + 0x1p-21) * static_cast<double>(Table::stepOf(entry)), sure};
    }
  }

  /// Settles the point that these bits choose. If it does not stand, it is rejected.
  VARIATE_HD static Attempt<double> tryNormal(std::uint64_t bits, Retries& retries) {
    const auto [x, sure] = firstNormal<double>(bits, table());
    if (sure) return {x, true};
    const int index = Table::indexOf(highWord(bits));
    if (index != 0) return {x, ziggurat().heightIn(index, retries.word()) < quickExp(-0.5 * x * x)};
    if (abs(x) < normalEdge) return {x, true};
    const double beyond = tailBeyond(normalEdge, retries);
    return {x < 0 ? -beyond : beyond, true};
  }

  /// The normal that starts from these bits, whether or not its first attempt stands.
  VARIATE_HD static double normalFrom(std::uint64_t bits, Retries& retries) {
    for (;; bits = retries.twoWords()) {
      const auto [x, stands] = tryNormal(bits, retries);
      if (stands) return x;
    }
  }

  /// What `normalFrom` gives in its usual case: the point is clearly under the curve, or is clearly over it and the
  /// next is sure. That takes no branch, three more words, and the curve only in float.
  VARIATE_HD static Attempt<double> secondNormal(std::uint64_t bits, Retries& retries) {
    const int index = Table::indexOf(highWord(bits));
    const float x = firstNormal<float>(highWord(bits), table()).value;
    const float exponent = -0.5F * x * x;
    const float curve = quickExp(exponent);
    const float excess = static_cast<float>(ziggurat().heightIn(index, retries.word())) - curve;
    // x is within 2^-21 of its box's width. With the roundings, the curve is out by under a third of this.
    const bool clear = abs(excess) > curve * fma(exponent, -0x1p-18F, 0x1p-20F);
    const std::uint64_t next = retries.twoWords();
    const auto [z, sure] = firstNormal<double>(excess < 0 ? bits : next, table());
    return {z, allOf(index != 0, clear, anyOf(excess < 0, sure))};
  }

  /// A normal, given that it exceeds an edge of about 3 or more.
  VARIATE_HD static double tailBeyond(double edge, Retries& retries) {
    const double minusInverse = -1 / edge;
    for (;;) {
      retries.startBlock();
      const double excess = fma(quickLog(fineUnit(retries)), minusInverse, 0.0);
      if (fineUnit(retries) < exp(-0.5 * excess * excess)) return edge + excess;
    }
  }

 private:
  VARIATE_HD static const Ziggurat& ziggurat() {
    static constexpr Ziggurat local = normalZiggurat;  // device code gets a copy of its own
    return local;
  }
};

}  // namespace variate::detail
