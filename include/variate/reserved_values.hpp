// `Random::reserveValues`, and its result.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "variate/config.hpp"
#include "variate/engines/philox_stream.hpp"
#include "variate/host_draws.hpp"
#include "variate/invalid.hpp"
#include "variate/law.hpp"
#include "variate/random.hpp"
#include "variate/sampling/batch.hpp"

namespace variate {

/// A fill that is worked out on demand: a function from an index to that element. It has no mutable state, so any
/// number of threads may call it or its copies, on the host or in a kernel, in any order.
template <Element T, ScalarLaw L>
class ReservedValues {
 public:
  /// The type of an element.
  using Value = T;

  /// Element `index` of the fill, or `invalid<T>` from `size()` on.
  VARIATE_HD T operator()(std::uint64_t index) const {
    T value[1];
    get(index, value);
    return value[0];
  }

  /// Without this, an Eigen matrix would take element `row + col`, and so repeat values.
  template <class Index>
  VARIATE_HD T operator()(Index /*row*/, Index /*col*/) const {
    static_assert(sizeof(Index) == 0, "include <variate/eigen.hpp> to use reserved values in an Eigen matrix");
    return detail::marker<T>();
  }

  /// Up to 32 consecutive elements. They share Philox's blocks, so this is faster than a call for each.
  template <int Count>
    requires(Count <= detail::maxBatch)
  VARIATE_HD void get(std::uint64_t first, T (&values)[Count]) const {
#ifdef VARIATE_ON_DEVICE
    const std::uint64_t position = start_.position + first * S::wordCount;
    std::uint32_t words[Count * S::wordCount];
    detail::philoxWordsAt(start_.seed, start_.stream, position, words);
    detail::drawBatch<S>(words, start_.retryKey, position, values, sampler_);
#else
    detail::HostDraws<L>::run(&sampler_, typeOf<T>, start_, first, Count, values);
#endif
    // Those values belong to the generator's later draws.
    const std::uint64_t reserved = size_ - detail::min(first, size_);
    if (reserved >= Count) return;
    VARIATE_UNROLL
    for (int i = 0; i < Count; ++i) values[i] = i < static_cast<int>(reserved) ? values[i] : detail::marker<T>();
  }

  /// Any number of consecutive elements, on the host and on the calling thread. A long run goes at the speed of a fill.
  void fill(std::uint64_t first, std::span<T> values) const {
    const std::size_t reserved = std::min<std::uint64_t>(values.size(), size_ - std::min(first, size_));
    if (reserved > 0)
      detail::fillFrom(L::info(), numbers_, start_, first, locatedAt(values.data(), Memory::Host, reserved));
    std::ranges::fill(values.subspan(reserved), detail::marker<T>());
  }

  /// How many values were reserved.
  [[nodiscard]] VARIATE_HD std::uint64_t size() const { return size_; }

 private:
  friend Random;
  using S = typename L::template Sampler<T>;

  ReservedValues(const L& law, const detail::StreamPlace& start, std::uint64_t size) : start_(start), size_(size) {
    detail::HostDraws<L>::makeSampler(law.parameters(), typeOf<T>, &sampler_);
    std::transform(law.parameters(), law.parameters() + L::signature.size(), numbers_, std::mem_fn(&Parameter::number));
  }

  detail::StreamPlace start_;
  std::uint64_t size_;
  /// For `fill`, which may choose a table or a cheaper sampler by them.
  Number numbers_[std::max<std::size_t>(L::signature.size(), 1)];
  // The union leaves it for the library to construct.
  union {
    S sampler_;  // NOLINT(readability-identifier-naming): private, as its union is
  };
};

template <class T, ScalarLaw L>
  requires Produces<L, OutputOf<L, T>>
ReservedValues<OutputOf<L, T>, L> Random::reserveValues(const L& law, Extent count) {
  return {law, reserveWords(law.info(), law.parameters(), typeOf<OutputOf<L, T>>, count.length()), count.length()};
}

}  // namespace variate
