#include "cpu/arguments.hpp"

#include <algorithm>
#include <concepts>

#include "cpu/instruction_set.hpp"
#include "variate/sampling/sampler.hpp"

namespace variate::detail::cpu {

template <class Argument>
bool isNarrow(const Operand& operand) {
  if constexpr (std::same_as<Argument, double>) {
    if (operand.data != nullptr) return operand.type == Type::F32;
    const auto number = operand.number.as<double>();
    return static_cast<double>(saturate<float>(number)) == number;
  } else if constexpr (std::same_as<Argument, WideInt>) {
    if (operand.data == nullptr) return operand.number.as<double>() < 0x1p63;
    return withType(operand.type, []<class T>(T /*zero*/) { return !Real<T> && !std::same_as<T, std::uint64_t>; });
  } else {
    return true;
  }
}

template <class Argument>
Argument argumentAt(const Operand& operand, std::uint64_t index) {
  return operand.at<Argument>(index);
}

template <class T>
const T* loadArguments(InstructionSet set, const Operand& operand, std::uint64_t first, std::span<T> room) {
  if (operand.data == nullptr) {
    runVectorised(set, [room, number = operand.number.as<T>()] { std::ranges::fill(room, number); });
    return room.data();
  }
  return withType(operand.type, [&]<class Given>(Given /*zero*/) -> const T* {
    const auto* const data = static_cast<const Given*>(operand.data);
    if (!operand.broadcast.isIdentity()) {
      for (std::size_t i = 0; i < room.size(); ++i)
        room[i] = toArgument<T>(data[operand.broadcast.offsetAt(first + i)]);
    } else if constexpr (std::same_as<Given, T>) {
      return data + first;
    } else {
      runVectorised(set, [=] {
        for (std::size_t i = 0; i < room.size(); ++i) room[i] = toArgument<T>(data[first + i]);
      });
    }
    return room.data();
  });
}

template <class T>
bool allWithin(InstructionSet set, std::span<const T> arguments, T lowest, T highest) {
  return runVectorised(set, [=] {
    BitsOf<T> inside = 0;
    for (const T x : arguments) inside += allOf(x >= lowest, x <= highest) ? 1 : 0;
    return inside == arguments.size();
  });
}

template bool isNarrow<double>(const Operand&);
template bool isNarrow<std::int64_t>(const Operand&);
template bool isNarrow<WideInt>(const Operand&);

template double argumentAt(const Operand&, std::uint64_t);
template std::int64_t argumentAt(const Operand&, std::uint64_t);
template WideInt argumentAt(const Operand&, std::uint64_t);

template const float* loadArguments(InstructionSet, const Operand&, std::uint64_t, std::span<float>);
template const double* loadArguments(InstructionSet, const Operand&, std::uint64_t, std::span<double>);
template const std::int64_t* loadArguments(InstructionSet, const Operand&, std::uint64_t, std::span<std::int64_t>);
template const WideInt* loadArguments(InstructionSet, const Operand&, std::uint64_t, std::span<WideInt>);

template bool allWithin(InstructionSet, std::span<const float>, float, float);
template bool allWithin(InstructionSet, std::span<const double>, double, double);
template bool allWithin(InstructionSet, std::span<const std::int64_t>, std::int64_t, std::int64_t);
template bool allWithin(InstructionSet, std::span<const WideInt>, WideInt, WideInt);

}  // namespace variate::detail::cpu
