// The CPU's search for invalid elements in the parameter arrays of a scalar law.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <tuple>
#include <type_traits>
#include <utility>

#include "core/job.hpp"
#include "cpu/arguments.hpp"
#include "cpu/instruction_set.hpp"

namespace variate::detail::cpu {

/// Whether `rule(arguments...)` is null for every element.
template <class Rule, class... T>
bool allObey(InstructionSet set, std::size_t count, Rule rule, const T*... columns) {
  return runVectorised(set, [=] {
    // GCC does not vectorise the sum of a rule that has several outcomes, so they are stored first.
    std::uint32_t breaks[tileSize];
    for (std::size_t i = 0; i < count; ++i) breaks[i] = rule(columns[i]...) != nullptr ? 1 : 0;
    return std::accumulate(breaks, breaks + count, 0U) == 0;
  });
}

/// Whether a law has a rule of its own in place of the one that it inherits.
template <class Rule>
bool hides(Rule* inherited, std::type_identity_t<Rule>* rule) {
  return rule != inherited;
}

/// Whether a tile's arguments are valid for certain. The steps of `acceptsFor` vectorise only when taken one by one.
template <class L, class... T>
bool allValid(InstructionSet set, const Job& tile, const T*... columns) {
  const auto inRange = [&]<std::size_t... I>(std::index_sequence<I...> /*indices*/) {
    return ((!tile.plan->parameters[I].isArray() ||
             allWithin<T>(set, {columns, tile.count}, lowestOf<L, I, T>, highestOf<L, I, T>)) &&
            ...);
  };
  const auto suit = [&]<class Out>(Out /*zero*/) {
    if constexpr (L::Outputs::template has<Out>) {
      return allObey(set, tile.count, [](T... a) { return L::misfit(typeOf<Out>, a...); }, columns...);
    } else {
      return false;
    }
  };
  const auto objection = [](T... a) { return L::objection(a...); };
  return inRange(typename L::Indices{}) &&
         (!hides(&L::Law::objection, &L::objection) || allObey(set, tile.count, objection, columns...)) &&
         (!hides(&L::Law::misfit, &L::misfit) || withType(tile.plan->type, suit));
}

template <class L, template <class> class Width>
std::uint64_t firstInvalidAs(InstructionSet set, const Job& job) {
  const auto accepts = [type = job.plan->type](auto... a) { return L::acceptsFor(type, a...); };
  ArgumentTile<L, Width> arguments;
  for (std::uint64_t done = 0; done < job.count; done += tileSize) {
    const Job tile = job.slice(done, tileSize);
    const auto areValid = [&](const auto*... columns) { return allValid<L>(set, tile, columns...); };
    if (std::apply(areValid, arguments.load(set, tile))) continue;
    for (std::uint64_t index = tile.first; index < tile.first + tile.count; ++index) {
      if (!withArgumentsAt<L>(job.plan->operands.value(), index, accepts)) return index;
    }
  }
  return noIndex;
}

template <class L>
std::uint64_t firstInvalid(InstructionSet set, const Job& job) {
  return allNarrow<L>(job.plan->operands.value()) ? firstInvalidAs<L, Narrow>(set, job)
                                                  : firstInvalidAs<L, Full>(set, job);
}

}  // namespace variate::detail::cpu
