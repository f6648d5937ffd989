// What a sampler is: the part of a law that turns words into values, knowing nothing of loops, threads or launches.
#pragma once

#include <concepts>
#include <cstdint>
#include <cstring>

#include "variate/config.hpp"
#include "variate/engines/retries.hpp"
#include "variate/math/real.hpp"
#include "variate/sampling/conditions.hpp"

namespace variate::detail {

/// The outcome of a first attempt. `value` means nothing unless it stands.
template <class T>
struct Attempt {
  T value;
  // GCC keeps a const local of a plain struct in memory, and then no loop vectorises. A mutable member prevents that.
  mutable bool stands;
};

/// A sampler is built from valid parameters, and has
///   - `Value`, what it yields, and `wordCount`, how many words each value takes;
///   - `table()`, the look-up table of the first attempt, which a backend may copy to faster memory;
///   - `first(words, table)`, cheap and free of branches, so that it vectorises;
///   - `finish(words, retries)`, called only where the first attempt did not stand.
template <class S>
concept Sampler = requires(const S sampler, const std::uint32_t* words, Retries& retries) {
  { S::wordCount } -> std::convertible_to<int>;
  { sampler.first(words, sampler.table()) } -> std::same_as<Attempt<typename S::Value>>;
  { sampler.finish(words, retries) } -> std::same_as<typename S::Value>;
};

/// A sampler whose values a table gives faster. For a fill of `storeBreakEven()` values or more, a backend has it
/// `tabulate` a `Store`, copies that to its own memory, and uses the sampler `tabulated(copy)`, with the same values.
template <class S>
concept Tabulable = Sampler<S> && std::equality_comparable<S> && requires(const S sampler, typename S::Store& store) {
  { sampler.storeBreakEven() } -> std::convertible_to<std::uint64_t>;
  sampler.tabulate(store);
  { sampler.tabulated(&store) } -> Sampler;
};

/// A sampler with a short cut to the usual outcome of `finish`, for where a whole warp waits for one thread's. Where
/// `second(words, retries)` stands, it is that value. It reads a copy of the retries, within their first block.
template <class S>
concept HasSecond = Sampler<S> && requires(const S sampler, const std::uint32_t* words, const Retries& retries) {
  { sampler.second(words, retries) } -> std::same_as<Attempt<typename S::Value>>;
};

struct NoTable {};

/// The base of a sampler that looks nothing up.
struct WithoutTable {
  using Table = NoTable;
  VARIATE_HD static NoTable table() { return {}; }
};

/// The base of a sampler whose first attempt always stands.
template <class T>
struct NeverRetries {
  using Value = T;
  VARIATE_HD static T finish(const std::uint32_t* /*words*/, Retries& /*retries*/) { __builtin_unreachable(); }
};

template <Sampler S>
inline constexpr bool mayRetry = !std::derived_from<S, NeverRetries<typename S::Value>>;

/// The base of a sampler whose first attempts fail so seldom that it is cheaper to ask only whether any of a few did.
struct SeldomRetries {};

/// The base of a sampler of counts. One such sampler serves every output type: the backend converts its values.
struct YieldsCounts {};

/// The base of a sampler whose first attempt rounds nothing, so that a caller may inline it under any flags and modes.
struct AttemptsExactly {};

/// A count as the output type, held at the type's largest value.
template <class T, class Count>
VARIATE_HD inline T countAs(Count count) {
  if constexpr (std::same_as<T, std::int32_t>) count = min<Count>(count, INT32_MAX);
  return static_cast<T>(count);
}

/// A sampler's value as the output type.
template <Sampler S, class T>
VARIATE_HD inline T outputOf(typename S::Value value) {
  if constexpr (std::derived_from<S, YieldsCounts>) {
    return countAs<T>(value);
  } else {
    return static_cast<T>(value);
  }
}

/// Calls `use` with the sampler for parameters that all values share. A sampler may choose a faster one for them, that
/// gives the same values, in a static `specialise(use, arguments...)`.
template <Sampler S, class Use, class... Arguments>
void withSharedSampler(Use&& use, Arguments... arguments) {
  if constexpr (requires { S::specialise(use, arguments...); }) {
    S::specialise(use, arguments...);
  } else {
    use(S(arguments...));
  }
}

/// The words that fill a T.
template <class T>
inline constexpr int wordsIn = sizeof(T) / sizeof(std::uint32_t);

/// Group number `index` of as many words as fill a T, low word first.
template <class T>
VARIATE_HD inline BitsOf<T> bitsAt(const std::uint32_t* words, int index = 0) {
  const std::uint32_t* const group = words + index * wordsIn<T>;
#ifdef __CUDA_ARCH__
  return wordsIn<T> == 1 ? group[0] : joinWords(group[0], group[wordsIn<T> - 1]);
#else
  // One wide load vectorises without shuffles.
  BitsOf<T> bits;
  std::memcpy(&bits, group, sizeof bits);
  return bits;
#endif
}

/// The leading 32 of those bits.
template <class Bits>
VARIATE_HD constexpr std::uint32_t leadingWord(Bits bits) {
  return static_cast<std::uint32_t>(bits >> (8 * sizeof(Bits) - 32));
}

/// Bits continued to 64, so that a `finish` can work in double for both real types.
VARIATE_HD inline std::uint64_t widen(std::uint32_t bits, Retries& retries) { return joinWords(retries.word(), bits); }
VARIATE_HD inline std::uint64_t widen(std::uint64_t bits, Retries& /*retries*/) { return bits; }

/// One whole draw.
template <Sampler S>
VARIATE_HD inline typename S::Value drawFrom(const S& sampler, const std::uint32_t* words, Retries retries) {
  const auto attempt = sampler.first(words, sampler.table());
  return attempt.stands ? attempt.value : sampler.finish(words, retries);
}

}  // namespace variate::detail
