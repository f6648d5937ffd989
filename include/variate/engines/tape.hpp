// Where a generator stands in its sequence of words.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "variate/engines/retries.hpp"

namespace variate::detail {

/// `nextFloat()`, `nextDouble()` and `nextGaussian()`.
enum class PlainReal : std::uint8_t { Float, Double, Gaussian };

/// The seed, the stream and the position, with the words that scalar calls have read ahead.
struct Tape {
  /// The words drawn so far.
  [[nodiscard]] std::uint64_t position() const { return origin + used; }
  /// Words that the engine has made and no draw has taken.
  [[nodiscard]] std::span<const std::uint32_t> unread() const { return std::span(ahead).subspan(used); }

  /// Whether that many words are unread.
  [[nodiscard]] bool holds(std::size_t count) const { return used + count <= ahead.size(); }
  /// The unread words, and the same after moving past `count` of them.
  [[nodiscard]] const std::uint32_t* peek() const { return ahead.data() + used; }
  const std::uint32_t* take(std::size_t count) { return ahead.data() + std::exchange(used, used + count); }

  /// Whether the value of a plain call is ready, and that value. An engine that makes them ready has no words ahead.
  [[nodiscard]] bool isReady(PlainReal call) const {
    return origin - readyFrom < ready[static_cast<std::size_t>(call)].size();
  }
  double takeReady(PlainReal call) { return ready[static_cast<std::size_t>(call)][origin++ - readyFrom]; }
  /// Drops those values. The next will start at the present position.
  void dropReady() {
    for (std::vector<double>& values : ready) values.clear();
    readyFrom = origin;
  }

  /// Goes to a position in a seed's stream.
  void start(std::uint64_t newSeed, std::uint64_t newStream, std::uint64_t newPosition) {
    seed = newSeed;
    stream = newStream;
    retryKey = Retries::keyOf(seed, stream);
    moveTo(newPosition);
    dropReady();
  }

  /// Moves on by any number of words.
  void advance(std::uint64_t words) {
    if (used + words < ahead.size()) {
      used += words;
    } else {
      moveTo(position() + words);
    }
  }

  /// Forgets the words read ahead.
  void moveTo(std::uint64_t newPosition) {
    origin = newPosition;
    used = 0;
    ahead.clear();
  }

  std::uint64_t seed = 0;
  std::uint64_t stream = 0;
  std::uint64_t retryKey = 0;
  /// The position of `ahead[0]`.
  std::uint64_t origin = 0;
  std::size_t used = 0;
  std::vector<std::uint32_t> ahead;
  /// How many words to read at a time. With 0, only those that a draw needs.
  std::size_t batch = 0;
  /// Whether the engine makes double uniforms in its own way, and perhaps more. They go through `Random::drawOwn`.
  bool hasOwnDraws = false;
  /// Whether it makes every draw so, and has no words to read.
  bool hasOnlyOwnDraws = false;
  /// For each `PlainReal`, the values from a position on that such an engine has made ahead. They save a virtual call.
  std::array<std::vector<double>, 3> ready;
  std::uint64_t readyFrom = 0;
};

/// How far one value moves a generator.
struct Stride {
  std::uint64_t words;
  /// The plan's values that count as one: the coordinates of a Sobol point.
  std::uint64_t group = 1;
  /// Skips stop at this position. It leaves more words than any program can draw before the position would wrap.
  std::uint64_t end = std::uint64_t{1} << 63;
};

}  // namespace variate::detail
