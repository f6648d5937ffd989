#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/sampling/sampler.hpp"

namespace variate {

namespace detail {

template <class Unsigned>
struct BitsSampler : WithoutTable, NeverRetries<Unsigned>, AttemptsExactly {
  static constexpr int wordCount = wordsIn<Unsigned>;

  VARIATE_HD static Attempt<Unsigned> first(const std::uint32_t* words, NoTable /*table*/) {
    return {bitsAt<Unsigned>(words), true};
  }
};

}  // namespace detail

/// Every value of an integer type, equally likely: the engine's own words, the low one first in 64 bits.
class Bits : public detail::Law<Bits> {
 public:
  static constexpr std::string_view name = "bits";
  static constexpr std::array<ParameterInfo, 0> signature{};
  using Outputs = TypeList<std::uint32_t, std::int32_t, std::uint64_t, std::int64_t>;
  template <class T>
  using Sampler = detail::BitsSampler<detail::BitsOf<T>>;

  Bits() = default;
};

}  // namespace variate
