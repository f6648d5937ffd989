// Setting aside streams and values for the caller's own loops and kernels.
#include <fmt/format.h>

#include <cstdint>

#include "core/check.hpp"
#include "engines/traits.hpp"
#include "variate/error.hpp"
#include "variate/reserved_streams.hpp"

namespace variate {

ReservedStreams Random::reserveStreams(Extent count) {
  if (count.length() > ReservedStreams::maxSize) {
    throw ArgumentError(fmt::format("reserveStreams: count = {} must be at most 2^62", count.length()));
  }
  if (const EngineOptions* const builtin = builtinEngine(); builtin != nullptr && detail::isSobol(builtin->engine)) {
    throw UnsupportedError(
        fmt::format("reserveStreams: the {} engine has one sequence, which this would spoil", nameOf(builtin->engine)));
  }
  // Philox is a bijection, so no two positions of a generator give one key, even if its words repeat.
  const std::uint64_t start = tape_.position();
  const detail::Block key = detail::Philox::block(tape_.retryKey, static_cast<std::uint64_t>(nextLong()), start);
  return {detail::joinWords(key.a, key.b), detail::joinWords(key.c, key.d) % ReservedStreams::maxSize, count.length()};
}

detail::StreamPlace Random::reserveWords(const LawInfo& law, const Parameter* parameters, Type type,
                                         std::uint64_t count) {
  if (const EngineOptions* const builtin = builtinEngine(); builtin == nullptr || builtin->engine != Engine::Philox) {
    throw UnsupportedError(
        "reserveValues: only the default engine, philox, finds a value by its index; use reserveStreams or fill");
  }
  if (detail::hasArrays(law, parameters)) {
    throw ArgumentError(fmt::format(
        "reserveValues: the parameters of {} must be numbers; for one per element, use reserveStreams or fill",
        law.name));
  }
  const detail::StreamPlace start{tape_.seed, tape_.stream, tape_.retryKey, tape_.position()};
  skipValues("reserveValues", law, parameters, type, count);
  return start;
}

}  // namespace variate
