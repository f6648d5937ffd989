// The float normal's table, against the normal's CDF.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "core/oracles.hpp"
#include "support/catch.hpp"
#include "variate/sampling/inverted_normal.hpp"

namespace variate::test {
namespace {

using detail::InvertedNormal;

detail::Attempt<float> attemptAt(std::int64_t point) {
  return InvertedNormal::firstNormal<float>(static_cast<std::uint32_t>(point), InvertedNormal::table());
}

TEST_CASE("A float normal leaves beyond it the probability that its word stands for", "[normal]") {
  const Oracle normal = normalOracle();
  Wide worst = 0;
  Wide worstRelative = 0;
  bool regular = true;
  // 64 points in each piece, and both of its ends.
  for (std::int64_t size = 1 << 16; size <= std::int64_t{1} << 31; size += std::bit_floor<std::uint64_t>(size) >> 11) {
    for (const std::int64_t point : {size, std::max<std::int64_t>(size - 1, 1 << 16)}) {
      const auto [z, stands] = attemptAt(-point);
      const Wide wanted = 0x1p-32L * point;
      const Wide error = std::abs(normal.tail(-z) - wanted);
      worst = std::max(worst, error);
      worstRelative = std::max(worstRelative, error / wanted);
      regular &= stands && -z < InvertedNormal::firstBound && std::abs(attemptAt(point).value) == std::abs(z);
    }
  }
  CHECK(regular);
  CHECK(worst < 0x1p-22L);
  CHECK(worstRelative < 1e-5L);
}

TEST_CASE("The words that a float normal leaves to its tail have the tail's probability", "[normal]") {
  constexpr std::int64_t last = (1 << 16) - 1;
  for (const std::int64_t point : {-last, std::int64_t{0}, last}) CHECK_FALSE(attemptAt(point).stands);
  CHECK(std::abs(2 * normalOracle().tail(detail::parabolaEdge) / (0x1p-32L * (2 * last + 1)) - 1) < 1e-12L);
}

}  // namespace
}  // namespace variate::test
