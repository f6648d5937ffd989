// The Sobol coordinates that scalar calls have read ahead.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/float_mode.hpp"
#include "cpu/instruction_set.hpp"
#include "engines/sobol.hpp"
#include "variate/engines/tape.hpp"

namespace variate::detail::sobol {

/// `Gaussian<double>` for many coordinates, as one vector loop for the middle and another for the tails.
template <bool Has64Bits>
void makeNormals(std::span<const std::uint64_t> x, double* normals) {
  constexpr std::size_t tile = 1024;
  std::array<std::size_t, tile> places;
  std::array<double, tile> tails;
  std::array<double, tile> sizes;
  for (std::size_t start = 0; start < x.size(); start += tile) {
    std::size_t found = 0;
    for (std::size_t first = start; first < std::min(start + tile, x.size()); first += 64) {
      const std::size_t count = std::min<std::size_t>(64, x.size() - first);
      std::uint64_t inTails = 0;
      for (std::size_t i = 0; i < count; ++i) {
        const Folded<double> folded(x[first + i], Has64Bits);
        normals[first + i] = folded.withSign(middleQuantile(folded.tail));
        inTails |= (isInMiddle(folded.tail) ? std::uint64_t{0} : std::uint64_t{1}) << i;
      }
      for (; inTails != 0; inTails &= inTails - 1, ++found) {
        places[found] = first + static_cast<std::size_t>(lowestBit(inTails));
        tails[found] = Folded<double>(x[places[found]], Has64Bits).tail;
      }
    }
    for (std::size_t k = 0; k < found; ++k) sizes[k] = tailQuantile(tails[k]);
    for (std::size_t k = 0; k < found; ++k) {
      const double size = isInFarTail(tails[k]) ? upperQuantile(tails[k]) : sizes[k];
      normals[places[k]] = Folded<double>(x[places[k]], Has64Bits).withSign(size);
    }
  }
}

/// A run of coordinates.
class ScalarBuffer {
 public:
  ScalarBuffer(bool has64Bits, InstructionSet set) : has64Bits_(has64Bits), set_(set) {}

  void clear() { coordinates_.clear(); }

  /// How many coordinates are held from a position on.
  [[nodiscard]] std::size_t heldFrom(std::uint64_t position) const {
    return position - first_ < coordinates_.size() ? coordinates_.size() - (position - first_) : 0;
  }

  /// Room for up to `most` coordinates from a position on, which the caller must fill. Runs start short and double,
  /// so that a draw after a skip stays cheap.
  std::span<std::uint64_t> startRun(std::uint64_t position, std::size_t most) {
    const bool continues = position == first_ + coordinates_.size();
    coordinates_.resize(std::min(most, continues ? std::max(2 * coordinates_.size(), shortestRun) : shortestRun));
    first_ = position;
    return coordinates_;
  }

  /// The coordinate at a position that is held.
  [[nodiscard]] std::uint64_t coordinateAt(std::uint64_t position) const { return coordinates_[position - first_]; }

  /// Makes one kind of value from the whole run.
  void convert(PlainReal call, std::vector<double>& values) const {
    const StandardFloatMode mode;
    values.resize(coordinates_.size());
    const auto convertBy = [&](auto valueOf) {
      cpu::runVectorised(set_, [&, has64Bits = has64Bits_] {
        std::ranges::transform(coordinates_, values.begin(), [=](std::uint64_t x) { return valueOf(x, has64Bits, 0); });
      });
    };
    switch (call) {
      case PlainReal::Float: convertBy(Unit<float>()); break;
      case PlainReal::Double: convertBy(Unit<double>()); break;
      case PlainReal::Gaussian:
        cpu::runVectorised(set_, [&] {
          has64Bits_ ? makeNormals<true>(coordinates_, values.data()) : makeNormals<false>(coordinates_, values.data());
        });
        break;
    }
  }

 private:
  static constexpr std::size_t shortestRun = 4;

  bool has64Bits_;
  InstructionSet set_;
  /// The position of the first coordinate.
  std::uint64_t first_ = 0;
  std::vector<std::uint64_t> coordinates_;
};

}  // namespace variate::detail::sobol
