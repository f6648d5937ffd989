// The CPU's driver for scalar laws. It works a tile at a time: makes the words, runs every first attempt in one
// vectorised loop, collects those that did not stand, and finishes them.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>

#include "core/job.hpp"
#include "core/stores.hpp"
#include "cpu/arguments.hpp"
#include "cpu/element_check.hpp"
#include "cpu/instruction_set.hpp"
#include "cpu/vector_ops.hpp"
#include "variate/sampling/sampler.hpp"

namespace variate::detail::cpu {

/// Writes counts as the output type. Defined for `int32_t` and `int64_t`.
template <class Count>
void storeCounts(InstructionSet set, std::span<const Count> counts, Type type, void* out);

/// The same sampler for every element.
template <Sampler S>
struct Unvarying {
  const S& operator()(std::size_t /*i*/) const { return sampler; }
  S sampler;
};

template <Sampler S, class SamplerAt>
void attemptAll(SamplerAt samplerAt, const std::uint32_t* __restrict words, std::size_t count,
                typename S::Value* __restrict values, std::uint32_t* __restrict stands) {
#ifndef __clang__
#pragma GCC ivdep
#endif
  for (std::size_t i = 0; i < count; ++i) {
    auto&& sampler = samplerAt(i);
    const auto attempt = sampler.first(words + i * S::wordCount, sampler.table());
    values[i] = attempt.value;
    if constexpr (mayRetry<S>) stands[i] = attempt.stands;
  }
}

template <Sampler S, class SamplerAt>
void finishAll(InstructionSet set, SamplerAt samplerAt, const Words& source, const std::uint32_t* words,
               std::span<const std::uint32_t> pending, typename S::Value* values) {
  // A block made in a vector costs a fifth of one made alone, so each value gets as many as it is likely to use.
  constexpr int likelyBlocks = std::min(S::wordCount, 3);
  const int blocksEach = set == InstructionSet::Portable ? 0 : likelyBlocks;
  constexpr std::size_t atOnce = 8 * vectorBlocks;
  const auto retriesOf = [=](std::size_t i) {
    return Retries(source.retryKey, source.position + i * S::wordCount, words[i * S::wordCount]);
  };
  for (std::size_t done = 0; done < pending.size(); done += atOnce) {
    const auto some = pending.subspan(done, std::min(atOnce, pending.size() - done));
    alignas(64) Block blocks[atOnce * likelyBlocks];
    Block* end = blocks;
    for (const std::size_t i : some) {
      for (int ahead = 0; ahead < blocksEach; ++ahead) *end++ = retriesOf(i).counter(ahead);
    }
    while ((end - blocks) % vectorBlocks != 0) *end++ = {};
    if (end != blocks) philoxBlocks(set, source.retryKey, {blocks, end});
    runScalar(set, [=, &blocks] {
      const Block* made = blocks;
      for (const std::size_t i : some) {
        Retries retries = retriesOf(i);
        retries.supply(made, made + blocksEach);
        retries.startBlock();
        made += blocksEach;
        values[i] = samplerAt(i).finish(words + i * S::wordCount, retries);
      }
    });
  }
}

/// Draws one tile, whose element i has the sampler `samplerAt(i)`. Its finish takes the same from `finisherAt(i)`.
template <Sampler S, class SamplerAt, class FinisherAt>
void drawTile(InstructionSet set, const Words& source, std::size_t count, SamplerAt samplerAt, FinisherAt finisherAt,
              typename S::Value* values) {
  alignas(64) std::uint32_t madeWords[tileSize * S::wordCount];
  const std::uint32_t* words = source.buffer;
  if (words == nullptr) {
    philoxWords(set, source.seed, source.stream, source.position, {madeWords, count * S::wordCount});
    words = madeWords;
  }

  alignas(64) std::uint32_t stands[tileSize];
  runVectorised(set, [=, &stands] { attemptAll<S>(samplerAt, words, count, values, stands); });

  if constexpr (mayRetry<S>) {
    std::uint32_t indices[tileSize];
    finishAll<S>(set, finisherAt, source, words, {indices, findZeros(set, {stands, count}, indices)}, values);
  }
}

/// The same, into the tile's output.
template <Sampler S, class SamplerAt, class FinisherAt>
void fillTile(InstructionSet set, const Job& tile, SamplerAt samplerAt, FinisherAt finisherAt) {
  using Value = typename S::Value;
  if constexpr (std::derived_from<S, YieldsCounts>) {
    if (tile.plan->type != typeOf<Value>) {
      alignas(64) Value counts[tileSize];
      drawTile<S>(set, tile.words, tile.count, samplerAt, finisherAt, counts);
      storeCounts<Value>(set, {counts, tile.count}, tile.plan->type, tile.out);
      return;
    }
  }
  drawTile<S>(set, tile.words, tile.count, samplerAt, finisherAt, static_cast<Value*>(tile.out));
}

template <class Work>
void forEachTile(const Job& job, Work work) {
  for (std::uint64_t done = 0; done < job.count; done += tileSize) work(job.slice(done, tileSize));
}

/// The sampler of each element, straight from the operands. So one finish serves columns of either width.
template <class L, Sampler S>
struct FromOperands {
  S operator()(std::size_t i) const {
    return withArgumentsAt<L>(operands, first + i, [](auto... a) { return S(a...); });
  }
  const Operands& operands;
  std::uint64_t first;
};

template <class L, Sampler S, template <class> class Width>
void fillPerElement(InstructionSet set, const Job& job) {
  ArgumentTile<L, Width> arguments;
  forEachTile(job, [&](const Job& tile) {
    const auto samplerAt = [columns = arguments.load(set, tile)](std::size_t i) {
      const auto widened = [&](auto which, auto zero) -> decltype(zero) { return std::get<which.value>(columns)[i]; };
      return L::withArguments(widened, [](auto... a) { return S(a...); });
    };
    fillTile<S>(set, tile, samplerAt, FromOperands<L, S>{job.plan->operands.value(), tile.first});
  });
}

template <class L, Sampler S>
void fill(InstructionSet set, const Job& job) {
  if constexpr (!L::signature.empty()) {
    if (job.plan->operands) {
      // The other samplers work in double or in counts, and gain too little for a second loop.
      if constexpr (std::same_as<typename S::Value, float> || std::unsigned_integral<typename S::Value>) {
        if (allNarrow<L>(*job.plan->operands)) return fillPerElement<L, S, Narrow>(set, job);
      }
      return fillPerElement<L, S, Full>(set, job);
    }
  }
  const auto fillWith = [&]<Sampler Shared>(const Shared& sampler) {
    const Unvarying<Shared> samplerAt{sampler};
    forEachTile(job, [&](const Job& tile) { fillTile<Shared>(set, tile, samplerAt, samplerAt); });
  };
  const auto inPlace = [](const auto& store) { return &store; };
  L::withNumbers(job.plan->parameters,
                 [&](auto... a) { withFillSampler<S>(job.plan->count, inPlace, fillWith, a...); });
}

}  // namespace variate::detail::cpu
