// Defines `HostDraws`: the values that the CPU draws one or a few at a time.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>

#include "core/float_mode.hpp"
#include "cpu/instruction_set.hpp"
#include "variate/engines/philox.hpp"
#include "variate/host_draws.hpp"
#include "variate/parameter.hpp"
#include "variate/sampling/batch.hpp"
#include "variate/sampling/sampler.hpp"

namespace variate::detail {
namespace cpu {

/// Calls `use` with a null pointer to the law's sampler for one of its output types.
template <class L, class Use, class... T>
void withSamplerFor(Type type, TypeList<T...> /*outputs*/, Use use) {
  (void)((type == typeOf<T> && (use(static_cast<typename L::template Sampler<T>*>(nullptr)), true)) || ...);
}

/// By value, the closure would be copied in wider pieces than it was written in, which stalls for as long as a draw.
template <class Work>
auto runBriefly(InstructionSet set, const Work& work) {
  return runScalar(set == InstructionSet::Best ? resolve(set) : set, std::cref(work));
}

/// Draws element `index` of an array of the output type.
template <Sampler S>
void drawElement(const S& sampler, const ValueWords& own, Type type, void* values, int index) {
  const auto value = drawFrom(sampler, own.words, {own.retryKey, own.position, own.words[0]});
  const auto store = [&](auto output) {
    std::memcpy(static_cast<std::byte*>(values) + index * sizeof output, &output, sizeof output);
  };
  if constexpr (std::derived_from<S, YieldsCounts>) {
    withType(type, [&]<class T>(T /*zero*/) { store(countAs<T>(value)); });
  } else {
    store(value);
  }
}

/// Inlined, it would have all its keys worked out and spilled ahead of a loop that mostly runs once.
[[gnu::noinline]] inline Block blockAt(const StreamPlace& start, std::uint64_t position) {
  return Philox::block(start.seed, position / 4, start.stream);
}

template <Sampler S>
void drawRun(const S& sampler, Type type, const StreamPlace& start, std::uint64_t first, int count, void* values) {
  const std::uint64_t position = start.position + first * S::wordCount;
  const auto skipped = static_cast<int>(position % 4);
  std::uint32_t words[maxBatch * S::wordCount + 4];
  for (int made = 0; made < skipped + count * S::wordCount; made += 4) {
    const Block block = blockAt(start, position + made);
    std::memcpy(words + made, &block, sizeof block);
  }
  for (int i = 0; i < count; ++i) {
    drawElement(sampler, {words + skipped + i * S::wordCount, start.retryKey, position + i * S::wordCount}, type,
                values, i);
  }
}

}  // namespace cpu

template <class L>
bool HostDraws<L>::one(InstructionSet set, const Parameter* parameters, Type type, const ValueWords& words,
                       void* value) {
  const StandardFloatMode mode;
  bool valid = false;
  cpu::withSamplerFor<L>(type, typename L::Outputs{}, [&]<class S>(S* /*tag*/) {
    valid = cpu::runBriefly(set, [=, &words] {
      const auto drawWith = [&](const auto& sampler) { cpu::drawElement(sampler, words, type, value, 0); };
      return L::withValidNumbers(parameters, type, [&](auto... a) { withSharedSampler<S>(drawWith, a...); });
    });
  });
  return valid;
}

template <class L>
void HostDraws<L>::makeSampler(const Parameter* parameters, Type type, void* sampler) {
  const StandardFloatMode mode;
  cpu::withSamplerFor<L>(type, typename L::Outputs{}, [&]<class S>(S* /*tag*/) {
    L::withNumbers(parameters, [&](auto... a) { std::construct_at(static_cast<S*>(sampler), a...); });
  });
}

template <class L>
void HostDraws<L>::run(const void* sampler, Type type, const StreamPlace& start, std::uint64_t first, int count,
                       void* values) {
  const StandardFloatMode mode;
  cpu::withSamplerFor<L>(type, typename L::Outputs{}, [&]<class S>(S* /*tag*/) {
    cpu::runBriefly(InstructionSet::Best,
                    [=, &start] { cpu::drawRun(*static_cast<const S*>(sampler), type, start, first, count, values); });
  });
}

}  // namespace variate::detail
