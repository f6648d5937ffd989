// The default engine as a small struct.
#pragma once

#include <concepts>
#include <cstdint>
#include <cstring>

#include "variate/config.hpp"
#include "variate/engines/jump.hpp"
#include "variate/engines/philox.hpp"

namespace variate {

/// The words of one Philox stream, on the host or in a kernel: what `curand()` gives after
/// `curand_init(seed, stream, position)`.
class PhiloxStream : public detail::WordEngine {
 public:
  /// Starts at a word of a stream, in constant time.
  VARIATE_HD explicit PhiloxStream(std::uint64_t seed, std::uint64_t stream = 0, std::uint64_t position = 0)
      : seed_(seed), stream_(stream), nextBlock_(position / 4) {
    while (left_ != (0 - position) % 4) (*this)();
  }

  /// The next word.
  VARIATE_HD std::uint32_t operator()() {
    if (left_ == 0) ready_ = nextBlock();
    left_ = (left_ - 1) % 4;
    const std::uint32_t word = ready_.a;
    ready_ = {ready_.b, ready_.c, ready_.d, ready_.d};
    return word;
  }

  /// The next four words, sooner than four calls would give them.
  VARIATE_HD detail::Block nextFour() {
    const detail::Block old = ready_;
    const auto [a, b, c, d] = nextBlock();
    if (left_ == 0) return {a, b, c, d};
    ready_ = {left_ == 1 ? d : (left_ == 2 ? c : b), left_ == 2 ? d : c, d, d};
    if (left_ == 1) return {old.a, a, b, c};
    if (left_ == 2) return {old.a, old.b, a, b};
    return {old.a, old.b, old.c, a};
  }

  /// Passes over words, in constant time.
  VARIATE_HD void discard(std::uint64_t words) { *this = PhiloxStream(seed_, stream_, 4 * nextBlock_ - left_ + words); }

 private:
  VARIATE_HD detail::Block nextBlock() { return detail::Philox::block(seed_, nextBlock_++, stream_); }

  std::uint64_t seed_;
  std::uint64_t stream_;
  std::uint64_t nextBlock_;
  /// How many words of `ready_` are unread: its first ones, and never all four. So whole blocks keep no registers.
  std::uint32_t left_ = 0;
  detail::Block ready_{};
};

namespace detail {

/// The next words of any engine struct.
template <class E, int Count>
VARIATE_HD inline void takeWords(E& engine, std::uint32_t (&words)[Count]) {
  constexpr int inBlocks = std::same_as<E, PhiloxStream> ? Count - Count % 4 : 0;
  if constexpr (inBlocks > 0) {
    VARIATE_UNROLL
    for (int i = 0; i < inBlocks; i += 4) {
      const Block block = engine.nextFour();
      words[i] = block.a;
      words[i + 1] = block.b;
      words[i + 2] = block.c;
      words[i + 3] = block.d;
    }
  }
  VARIATE_UNROLL
  for (int i = inBlocks; i < Count; ++i) words[i] = engine();
}

/// The words of a Philox stream from any position on. Threads that differ in their positions still run together.
template <int Count>
VARIATE_HD inline void philoxWordsAt(std::uint64_t seed, std::uint64_t stream, std::uint64_t position,
                                     std::uint32_t (&words)[Count]) {
  const auto offset = static_cast<int>(position % 4);
  std::uint32_t made[Count + 6] = {};
  VARIATE_UNROLL
  for (int i = 0; i < Count + 3; i += 4) {
    if (i >= Count && i >= offset + Count) break;
    const Block block = Philox::block(seed, position / 4 + i / 4, stream);
    std::memcpy(made + i, &block, sizeof block);
  }
  VARIATE_UNROLL
  for (int i = 0; i < Count + 2; ++i) made[i] = (offset & 1) != 0 ? made[i + 1] : made[i];
  VARIATE_UNROLL
  for (int i = 0; i < Count; ++i) words[i] = (offset & 2) != 0 ? made[i + 2] : made[i];
}

}  // namespace detail
}  // namespace variate
