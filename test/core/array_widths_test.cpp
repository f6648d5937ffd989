// Each backend checks and reads parameter arrays in several widths, which must all agree.
#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "support/catch.hpp"
#include "support/values.hpp"
#include "variate/error.hpp"
#include "variate/generators.hpp"

namespace variate::test {
namespace {

/// Longer than any vector, and no multiple of one.
constexpr std::size_t length = 37;

/// The values, or nothing if the law is refused.
std::optional<Values> tryToDraw(Random& rng, const LawInfo& law, const AnyLaw::NamedParameters& parameters, Type type) {
  try {
    rng.setSeed(1);
    return draw(rng, AnyLaw(law.name, parameters), type, {length}, rng.nativeMemory());
  } catch (const ArgumentError&) {
    return std::nullopt;
  }
}

/// Tries parameters from a pool as numbers, as arrays of T, and as arrays of `Wider`.
template <class T, class Wider>
void checkAgreement(Random& rng, const LawInfo& law, const std::vector<T>& pool, Random& chooser) {
  std::array<std::vector<T>, maxParameters> narrow;
  std::array<std::vector<Wider>, maxParameters> wide;
  AnyLaw::NamedParameters numbers;
  AnyLaw::NamedParameters narrowArrays;
  AnyLaw::NamedParameters wideArrays;
  std::vector<T> chosen;
  for (std::size_t i = 0; i < law.signature.size(); ++i) {
    const ParameterInfo& parameter = law.signature[i];
    if (parameter.fallback && chooser.nextInt(3) == 0) continue;
    const T value = chosen.emplace_back(pool[chooser.nextLong(pool.size())]);
    narrow[i].assign(length, value);
    // A value that `Wider` does not hold stays in a T.
    const bool fits = std::floating_point<Wider> || value >= 0;
    if (fits) wide[i].assign(length, static_cast<Wider>(value));
    numbers.emplace_back(parameter.name, value);
    narrowArrays.emplace_back(parameter.name, narrow[i]);
    wideArrays.emplace_back(parameter.name, fits ? Parameter(wide[i]) : Parameter(narrow[i]));
  }
  for (const Type type : law.types) {
    CAPTURE(law.name, nameOf(type), chosen);
    const std::optional<Values> fromNarrow = tryToDraw(rng, law, narrowArrays, type);
    const std::optional<Values> fromWide = tryToDraw(rng, law, wideArrays, type);
    REQUIRE(fromNarrow.has_value() == tryToDraw(rng, law, numbers, type).has_value());
    REQUIRE(fromNarrow.has_value() == fromWide.has_value());
    if (fromNarrow && fromWide) REQUIRE(sameBits(*fromNarrow, *fromWide));
  }
}

BACKEND_TEST_CASE("Arrays of any width are refused where their numbers are, and otherwise agree", "[parameters]") {
  using Float = std::numeric_limits<float>;
  const std::vector<float> reals{-Float::infinity(),
                                 -Float::max(),
                                 -1,
                                 -Float::denorm_min(),
                                 0,
                                 Float::denorm_min(),
                                 0.25F,
                                 1 - 0x1p-24F,
                                 1,
                                 1 + 0x1p-23F,
                                 3,
                                 40,
                                 1e30F,
                                 Float::max(),
                                 Float::infinity(),
                                 Float::quiet_NaN()};
  const std::vector<std::int64_t> wholes{
      INT64_MIN, INT32_MIN - 1LL, INT32_MIN,     -1,       0, 1, 2, 7, INT32_MAX, 1LL << 31,
      1LL << 32, (1LL << 32) + 1, INT64_MAX - 1, INT64_MAX};
  const std::vector<std::int32_t> smallWholes{INT32_MIN, -1, 0, 1, 2, 7, INT32_MAX - 1, INT32_MAX};
  const auto rng = makeRandom(1, backend);
  const int rounds = backend == Backend::Cpu ? 50 : 6;
  CpuRandom chooser(1);
  for (const LawInfo* law : catalogue()) {
    const bool readsRows = std::ranges::any_of(law->signature, [](const ParameterInfo& each) { return each.rank > 0; });
    if (law->yieldsRows || readsRows) continue;
    for (int round = 0; round < rounds << law->signature.size(); ++round) {
      checkAgreement<float, double>(*rng, *law, reals, chooser);
      checkAgreement<std::int64_t, std::uint64_t>(*rng, *law, wholes, chooser);
      checkAgreement<std::int32_t, double>(*rng, *law, smallWholes, chooser);
    }
  }
}

}  // namespace
}  // namespace variate::test
