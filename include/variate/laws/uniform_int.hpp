#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "variate/law.hpp"
#include "variate/math/integer.hpp"
#include "variate/sampling/sampler.hpp"

namespace variate {

namespace detail {

/// Multiplies and keeps the high half, rejecting the few low halves that would bias it (Lemire, "Fast random integer
/// generation in an interval", 2019). Signed outputs have the same bits as unsigned ones.
template <class Unsigned>
class UniformIntSampler : public WithoutTable, public AttemptsExactly {
 public:
  using Value = Unsigned;
  static constexpr int wordCount = wordsIn<Unsigned>;

  VARIATE_HD UniformIntSampler(WideInt low, WideInt high, std::int64_t endpoint)
      : low_(static_cast<Unsigned>(low)),
        count_(static_cast<Unsigned>(high) - low_ + static_cast<Unsigned>(endpoint)),
        doubtful_(min<Unsigned>(count_, 0 - count_)) {}

  /// A division is worth its cost where many values share it, and a wide range would leave many of them in doubt.
  template <class Use>
  static void specialise(Use&& use, WideInt low, WideInt high, std::int64_t endpoint) {
    UniformIntSampler sampler(low, high, endpoint);
    if (sampler.doubtful_ >> (8 * sizeof(Unsigned) - 16) != 0) sampler.doubtful_ = sampler.surplus();
    use(sampler);
  }

  [[nodiscard]] VARIATE_HD Attempt<Unsigned> first(const std::uint32_t* words, NoTable /*table*/) const {
    const auto bits = bitsAt<Unsigned>(words);
    return {valueOf(bits), bits * count_ >= doubtful_};
  }

  VARIATE_HD Unsigned finish(const std::uint32_t* words, Retries& retries) const {
    auto bits = bitsAt<Unsigned>(words);
    for (const Unsigned rejected = surplus(); bits * count_ < rejected;) {
      bits = static_cast<Unsigned>(sizeof(Unsigned) == 4 ? retries.word() : retries.twoWords());
    }
    return valueOf(bits);
  }

 private:
  /// How many low halves are rejected.
  [[nodiscard]] VARIATE_HD Unsigned surplus() const { return (0 - count_) % count_; }

  [[nodiscard]] VARIATE_HD Unsigned valueOf(Unsigned bits) const {
    return low_ + (count_ == 0 ? bits : multiplyHigh(bits, count_));
  }

  Unsigned low_;
  Unsigned count_;     // 0 for the type's whole range
  Unsigned doubtful_;  // at least the surplus
};

}  // namespace detail

/// Integers in [low, high), or in [low, high] with `endpoint`, all equally likely. They must fit the output type.
class UniformInt : public detail::Law<UniformInt, detail::WideInt, detail::WideInt, std::int64_t> {
 public:
  static constexpr std::string_view name = "integers";
  static constexpr std::array<ParameterInfo, 3> signature{
      {{"low", {-0x1p63, 0x1p64}, 0}, {"high", {-0x1p63, 0x1p64}}, {"endpoint", {0, 1}, 0}}};
  using Outputs = TypeList<std::int64_t, std::int32_t, std::uint64_t, std::uint32_t>;
  template <class T>
  using Sampler = detail::UniformIntSampler<detail::BitsOf<T>>;

  VARIATE_HD UniformInt(const Parameter& low, const Parameter& high, bool endpoint = false)
      : Law(low, high, endpoint) {}

  /// Integers in [low, high].
  VARIATE_HD static UniformInt closed(const Parameter& low, const Parameter& high) { return {low, high, true}; }

  // Arrays of bounds are checked in a narrower type than `WideInt` where one holds them.

  template <class Int>
  VARIATE_HD static const char* objection(Int low, Int high, std::int64_t endpoint) {
    if (endpoint != 0 ? low <= high : low < high) return nullptr;
    return endpoint != 0 ? "high must be at least low" : "high must be above low";
  }

  template <class Int>
  VARIATE_HD static const char* misfit(Type output, Int low, Int high, std::int64_t endpoint) {
    const bool isSigned = output == Type::I32 || output == Type::I64;
    const std::uint64_t highest = (output == Type::I32 || output == Type::U32 ? UINT32_MAX : UINT64_MAX) >> isSigned;
    const auto lowest = static_cast<std::int64_t>(isSigned ? ~highest : 0);
    using Positive = std::conditional_t<sizeof(Int) <= 8, std::uint64_t, Int>;
    const bool highFits = detail::anyOf(high <= 0, static_cast<Positive>(high) + endpoint - 1 <= highest);
    return detail::allOf(low >= lowest, highFits) ? nullptr : "every value must fit the output type";
  }
};

}  // namespace variate
