// Defines the catalogue's entry for one law. The build compiles this once for each law in variate/laws.hpp.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <optional>

#include "core/law_code.hpp"
#include "cpu/elements.hpp"
#include "cpu/single_values.hpp"
#include "variate/law.hpp"

namespace variate::detail {

template <class L>
std::optional<Fault> findFault(const Parameter* parameters, std::optional<Type> output) {
  return L::withNumbers(parameters, [&](auto... arguments) {
    std::optional<Fault> fault;
    bool allNumbers = true;
    std::size_t i = 0;
    [[maybe_unused]] const auto check = [&]<class Argument>(Argument argument) {
      const Range range = L::signature[i].range;
      const bool inRange =
          argument >= static_cast<Argument>(range.low) && argument <= static_cast<Argument>(range.high);
      allNumbers &= !parameters[i].isArray();
      if (!fault && !inRange && !parameters[i].isArray()) fault = {i, !std::floating_point<Argument>};
      ++i;
    };
    (check(arguments), ...);
    if (fault || !allNumbers) return fault;
    const char* rule = L::objection(arguments...);
    if (rule == nullptr && output) rule = L::misfit(*output, arguments...);
    if (rule != nullptr) fault = {std::nullopt, false, rule};
    return fault;
  });
}

template <class L, class S>
Kernel kernelOf([[maybe_unused]] std::size_t typeIndex) {
  Kernel kernel{S::wordCount, &cpu::fill<L, S>, &cpu::firstInvalid<L>, nullptr};
#if VARIATE_WITH_CUDA
  kernel.launch = gpuKernelOf<L>(typeIndex);
#endif
  return kernel;
}

template <class L, class... T>
const LawInfo& describeLaw(TypeList<T...> /*outputs*/) {
  static constexpr std::array types{typeOf<T>...};
  static const auto kernels = [] {
    std::size_t typeIndex = 0;
    return std::array{kernelOf<L, typename L::template Sampler<T>>(typeIndex++)...};
  }();
  static const LawCode code{kernels, &findFault<L>, nullptr, &HostDraws<L>::one};
  static const LawInfo info{L::name, L::signature, types, &code};
  return info;
}

template <class L>
const LawInfo& infoOf() {
  static const LawInfo& info = describeLaw<L>(typename L::Outputs{});
  return info;
}

}  // namespace variate::detail
