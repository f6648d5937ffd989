// The usual case of a scalar call, inline: the words have been read ahead, and nothing is wrong.
#pragma once

#include <concepts>
#include <cstdint>

#include "variate/engines/tape.hpp"
#include "variate/host_draws.hpp"
#include "variate/laws/uniform.hpp"
#include "variate/sampling/sampler.hpp"
#include "variate/sampling/unit.hpp"

namespace variate::detail {

/// The value of a Java-style call with no arguments.
template <class T>
inline T plainOf(const std::uint32_t* words) {
  if constexpr (Real<T>) {
    return unit(bitsAt<T>(words));
  } else {
    return static_cast<T>(bitsAt<T>(words));
  }
}

// Each of these gives a value and moves the tape, or returns false and does neither.

/// A sampler's first attempt.
template <std::derived_from<AttemptsExactly> S, class T>
inline bool attemptQuickly(Tape& tape, const S& sampler, T& value) {
  if (!tape.holds(S::wordCount)) [[unlikely]]
    return false;
  const auto attempt = sampler.first(tape.peek(), sampler.table());
  if (!attempt.stands) [[unlikely]]
    return false;
  tape.used += S::wordCount;
  value = outputOf<S, T>(attempt.value);
  return true;
}

/// A draw of any scalar law, with no virtual call and no search for its code.
template <class L, class T>
inline bool drawQuickly(Tape& tape, InstructionSet set, const Parameter* parameters, T& value) {
  using S = typename L::template Sampler<T>;
  bool drawn = false;
  if constexpr (std::derived_from<S, AttemptsExactly>) {
    L::withValidNumbers(parameters, typeOf<T>, [&](auto... a) { drawn = attemptQuickly(tape, S(a...), value); });
  } else if (tape.holds(S::wordCount) && !(std::same_as<L, Uniform> && tape.hasOwnDraws)) [[likely]] {
    drawn = HostDraws<L>::one(set, parameters, typeOf<T>, {tape.peek(), tape.retryKey, tape.position()}, &value);
    if (drawn) tape.used += S::wordCount;
  }
  return drawn;
}

}  // namespace variate::detail
