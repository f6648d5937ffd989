// The arguments of a run of elements, laid out so that a loop over them vectorises.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>

#include "core/job.hpp"
#include "variate/law.hpp"

namespace variate::detail::cpu {

/// Values in a tile. Its words, values and flags stay in the first-level cache.
inline constexpr std::size_t tileSize = 1024;

/// Half as wide as an argument. A loop over `WideInt`s does not vectorise, and one that knows its doubles to be floats
/// has twice the lanes, with nothing to round.
template <class Argument>
using Narrow = std::conditional_t<Real<Argument>, float, std::int64_t>;

template <class Argument>
using Full = Argument;

/// Whether a `Narrow<Argument>` holds each of an operand's arguments exactly.
template <class Argument>
bool isNarrow(const Operand& operand);

/// The argument for one output index.
template <class Argument>
Argument argumentAt(const Operand& operand, std::uint64_t index);

/// The arguments for as many output indices from `first` on as `room` has: the caller's own array, or a copy in `room`.
template <class T>
const T* loadArguments(InstructionSet set, const Operand& operand, std::uint64_t first, std::span<T> room);

template <class T>
bool allWithin(InstructionSet set, std::span<const T> arguments, T lowest, T highest);

/// Returns `use(arguments...)` for one output index.
template <class L, class Use>
decltype(auto) withArgumentsAt(const Operands& operands, std::uint64_t index, Use use) {
  return L::withArguments([&](auto i, auto zero) { return argumentAt<decltype(zero)>(operands.of[i.value], index); },
                          use);
}

/// Whether all of a law's operands are narrow.
template <class L>
bool allNarrow(const Operands& operands) {
  const auto isNarrowAt = [&](auto i, auto zero) { return isNarrow<decltype(zero)>(operands.of[i.value]); };
  return L::withArguments(isNarrowAt, [](auto... narrow) { return (narrow && ...); });
}

/// A tile's arguments, in one column for each parameter.
template <class... T>
class Columns {
 public:
  /// The columns of the next tile of a job.
  std::tuple<const T*...> load([[maybe_unused]] InstructionSet set, const Job& tile) {
    return [&]<std::size_t... I>(std::index_sequence<I...> /*indices*/) {
      return std::tuple<const T*...>(std::get<I>(columns_).load(set, tile.plan->operands.value().of[I], tile)...);
    }(std::index_sequence_for<T...>{});
  }

 private:
  template <class Argument>
  class Column {
   public:
    // With a defaulted constructor, a tuple would zero the room.
    Column() {}  // NOLINT(modernize-use-equals-default, cppcoreguidelines-pro-type-member-init)

    const Argument* load(InstructionSet set, const Operand& operand, const Job& tile) {
      // A job's first tile is its largest, and a number's column does not change.
      if (loaded_ == nullptr || operand.data != nullptr) {
        loaded_ = loadArguments(set, operand, tile.first, std::span(room_, tile.count));
      }
      return loaded_;
    }

   private:
    alignas(64) Argument room_[tileSize];
    const Argument* loaded_ = nullptr;
  };

  std::tuple<Column<T>...> columns_;
};

template <template <class> class Width, class L, class... Arguments>
auto columnsOf(const Law<L, Arguments...>&) -> Columns<Width<Arguments>...>;

/// The columns for a law's arguments, which are `Narrow` or `Full`.
template <class L, template <class> class Width>
using ArgumentTile = decltype(columnsOf<Width>(std::declval<L>()));

}  // namespace variate::detail::cpu
