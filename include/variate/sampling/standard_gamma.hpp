// The gamma law of scale 1 (Marsaglia and Tsang, "A simple method for generating gamma variables", 2000).
//
// For a shape a >= 1, let d = a - 1/3 and t = z / sqrt(9 d) with z normal. Then d (1 + t)^3 is accepted with
// probability exp(-3 d R(t)), where R(t) = t - t^2/2 + t^3/3 - log(1 + t). This is the paper's test with the large
// terms cancelled by hand. A shape below 1 draws at a + 1 and multiplies by the boost U^(1/a).
#pragma once

#include <cstdint>

#include "variate/config.hpp"
#include "variate/math/log.hpp"
#include "variate/sampling/sampler.hpp"
#include "variate/sampling/standard_normal.hpp"
#include "variate/sampling/unit.hpp"

namespace variate::detail {

/// A gamma value as body * exp(logBoost), a form that does not underflow at tiny shapes.
template <Real T>
struct GammaParts {
  T body;
  /// 0 for shapes from 1 up, and never below -largest.
  mutable T logBoost;  // mutable for the reason given at `Attempt`
};

/// Takes two groups of bits: the normal's, then nine bits for the acceptance test above those of the boost's uniform.
template <Real T>
class StandardGamma : public StandardNormal {
 public:
  static constexpr int wordCount = 2 * wordsIn<T>;

  /// Up to this shape, a body is finite in either type.
  static constexpr double maxShape = 1e30;

  /// Shape 0 gives the lowest `logBoost`.
  VARIATE_HD explicit StandardGamma(double shape)
      : shape_(shape),
        exactD_(shape + (shape < 1 ? 2.0 / 3 : -1.0 / 3)),
        exactC_(1 / sqrt(9 * exactD_)),
        d_(static_cast<T>(exactD_)),
        c_(1 / sqrt(9 * d_)),
        boostPower_(shape < 1 ? 1 / max(static_cast<T>(shape), 64 / largest<T>) : T{0}),
        leastUniform_(leastUniformOf(shape)) {}

  [[nodiscard]] VARIATE_HD double shape() const { return shape_; }
  [[nodiscard]] VARIATE_HD bool boosted() const { return shape_ < 1; }

  /// A first attempt at the body alone, which is the whole value where the shape is not boosted.
  [[nodiscard]] VARIATE_HD Attempt<T> firstBody(const std::uint32_t* words, const Table& layers) const {
    const auto [z, sure] = firstNormal<T>(bitsAt<T>(words), layers);
    const T t = c_ * z;
    return {expandedCube(d_, t), allOf(sure, squeezes(testCell(words), z, t))};
  }

  [[nodiscard]] VARIATE_HD Attempt<GammaParts<T>> firstParts(const std::uint32_t* words, const Table& layers) const {
    const auto [body, stands] = firstBody(words, layers);
    const auto [logBoost, precise] = firstBoost(words);
    return {{body, logBoost}, allOf(stands, precise)};
  }

  /// The body that starts from these words, whether or not its first attempt stands.
  [[nodiscard]] VARIATE_HD double bodyFrom(const std::uint32_t* words, Retries& retries) const {
    std::uint64_t normalBits = widen(bitsAt<T>(words), retries);
    std::uint64_t test = joinWords(retries.word(), testCells - 1 - testCell(words));
    for (;;) {
      const auto [z, isNormal] = tryNormal(normalBits, retries);
      const double t = exactC_ * z;
      const double v = fma(exactC_, z, 1.0);
      // The expansion would lose the digits of a value near 0.
      if (isNormal && v > 0 && accepts(test, t, v, retries))
        return v < 0.75 ? exactD_ * v * (v * v) : expandedCube(exactD_, t);
      retries.startBlock();
      normalBits = retries.twoWords();
      test = retries.twoWords() >> (32 - testBits);
    }
  }

  /// The same for the whole value.
  [[nodiscard]] VARIATE_HD GammaParts<double> partsFrom(const std::uint32_t* words, Retries& retries) const {
    const double body = bodyFrom(words, retries);
    if (!boosted()) return {body, 0};
    const auto [quick, precise] = firstBoost(words);
    const double logBoost =
        precise && shape_ > 0x1p-60 ? quick : quickLog(refineOpenUnit<T>(bitsAt<T>(words, 1), retries)) / shape_;
    return {body, max(logBoost, -largest<double>)};
  }

 private:
  static constexpr int testBits = 9;
  static constexpr std::uint32_t testCells = 1U << testBits;

  /// The boost of a first attempt stands above this uniform. None does if `boostPower_` had to be cut short.
  VARIATE_HD static T leastUniformOf(double shape) {
    const T boosted = shape < 64 / largest<T> ? 1 : leastPreciseUnit<T>;
    return shape > 0 && shape < 1 ? boosted : 0;
  }

  [[nodiscard]] VARIATE_HD Attempt<T> firstBoost(const std::uint32_t* words) const {
    const T u = openUnit<T>(bitsAt<T>(words, 1));
    return {quickLog(u) * boostPower_, u > leastUniform_};
  }

  /// The cell of the test's uniform, counted down from 1.
  VARIATE_HD static std::uint32_t testCell(const std::uint32_t* words) {
    return leadingWord(bitsAt<T>(words, 1)) >> (32 - testBits);
  }

  /// d (1 + t)^3. Expanding it about d keeps the digits of a small t, which a large shape depends on.
  template <Real U>
  VARIATE_HD static U expandedCube(U d, U t) {
    return polynomial(t, d, 3 * d, 3 * d, d);
  }

  /// Whether every uniform of a cell is accepted for certain. For each d and t, the chance of rejection is below
  /// z^4 / (107 d (1 + 0.8 t)). That exceeds 1 before t falls to -0.9.
  [[nodiscard]] VARIATE_HD bool squeezes(std::uint32_t cell, T z, T t) const {
    const T perCell = d_ * (T{107} / testCells);
    return static_cast<T>(static_cast<std::int32_t>(cell)) * fma(static_cast<T>(0.8) * perCell, t, perCell) >
           z * z * (z * z);
  }

  /// Whether the uniform with these 41 leading bits accepts t = v - 1. An estimate in float nearly always tells.
  VARIATE_HD bool accepts(std::uint64_t test, double t, double v, Retries& retries) const {
    const auto d = static_cast<float>(exactD_);
    const float cost = 3 * d * plainRemainder(static_cast<float>(t), static_cast<float>(v));
    const float lead =
        fma(static_cast<float>(lowWord(test >> testBits)), -0x1p-32F, quickExp(-clamp(cost, 0.0F, 80.0F)));
    if (abs(lead) > (d + 1) * 0x1p-17F) return lead > 0;
    return refine(toReal<double>(test), 0x1p-32 / testCells, retries) < exp(-3 * exactD_ * remainder(t, v));
  }

  /// R(t) as it is defined, whose terms cancel for a small t.
  template <Real U>
  VARIATE_HD static U plainRemainder(U t, U v) {
    return fma(t, polynomial(t, U{1}, U{-0.5}, U{1} / 3), -quickLog(v));
  }

  /// R(t), for t > -1.
  VARIATE_HD static double remainder(double t, double v) {
    if (abs(t) > 0x1p-6) return plainRemainder(t, v);
    return t * t * (t * t) * polynomial(-t, 1.0 / 4, 1.0 / 5, 1.0 / 6, 1.0 / 7, 1.0 / 8, 1.0 / 9, 1.0 / 10, 1.0 / 11);
  }

  double shape_;
  double exactD_;
  double exactC_;
  T d_;
  T c_;
  T boostPower_;
  T leastUniform_;
};

}  // namespace variate::detail
