// What all laws share: holding parameters, and checking them.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

#include "variate/catalogue.hpp"
#include "variate/config.hpp"
#include "variate/math/real.hpp"
#include "variate/parameter.hpp"
#include "variate/type.hpp"

namespace variate::detail {

inline constexpr Range anyFinite{-largest<double>, largest<double>};
inline constexpr Range nonNegative{0, largest<double>};
inline constexpr Range positive{smallest<double>, largest<double>};
inline constexpr Range unitInterval{0, 1};

/// The catalogue's entry for a law. The library holds one for each header named in laws.hpp.
template <class L>
VARIATE_API const LawInfo& infoOf();

/// Throws `ArgumentError` if the parameters that are numbers are invalid.
VARIATE_API void checkNumbers(const LawInfo& law, const Parameter* parameters);

/// The T in a range that is nearest to one of its ends. `inward` is 1 for the lower end, and -1 for the upper.
template <class T>
constexpr T endWithin(double end, int inward) {
  if constexpr (std::same_as<T, float>) {
    if (end < -largest<double> || end > largest<double>) return end < 0 ? -infinity<float> : infinity<float>;
    if (end > 0 && end < smallest<float>) return inward > 0 ? smallest<float> : 0;
    const auto nearest = static_cast<float>(clamp<double>(end, -largest<float>, largest<float>));
    if (inward * static_cast<double>(nearest) >= inward * end) return nearest;
    return std::bit_cast<float>(std::bit_cast<std::int32_t>(nearest) + (end > 0 ? inward : -inward));
  } else if constexpr (std::same_as<T, std::int32_t> || std::same_as<T, std::int64_t>) {
    using Limits = std::numeric_limits<T>;
    return static_cast<T>(clamp<WideInt>(static_cast<WideInt>(end), Limits::min(), Limits::max()));
  } else {
    return static_cast<T>(end);
  }
}

// Plain constants, which device code may read.
template <class L, std::size_t I, class T>
inline constexpr T lowestOf = endWithin<T>(L::signature[I].range.low, 1);
template <class L, std::size_t I, class T>
inline constexpr T highestOf = endWithin<T>(L::signature[I].range.high, -1);

template <class T, class>
using Each = T;

/// The base of a law whose sampler is built from `Arguments`, each a `double`, an `int64_t` or a `WideInt`.
///
/// The derived class gives its `name`, its `signature`, its `Outputs`, and `Sampler<T>` for each of those. Where ranges
/// alone do not say what is valid, it also hides `objection` or `misfit`.
template <class Derived, class... Arguments>
class Law {
 public:
  using Indices = std::index_sequence_for<Arguments...>;

  static const LawInfo& info() { return infoOf<Derived>(); }
  [[nodiscard]] VARIATE_HD const Parameter* parameters() const { return parameters_; }

  /// The rule that arguments within their ranges break, such as "high must be at least low", or null.
  VARIATE_HD static const char* objection(Arguments... /*arguments*/) { return nullptr; }

  /// Why valid arguments do not suit an output type, or null.
  VARIATE_HD static const char* misfit(Type /*output*/, Arguments... /*arguments*/) { return nullptr; }

  /// Arguments may be given in narrower types, which are quicker to check.
  template <class... Given>
  VARIATE_HD static bool accepts(Given... arguments) {
    return inRange(Indices{}, arguments...) && Derived::objection(arguments...) == nullptr;
  }
  template <class... Given>
  VARIATE_HD static bool acceptsFor(Type output, Given... arguments) {
    return accepts(arguments...) && Derived::misfit(output, arguments...) == nullptr;
  }

  /// Returns `use(arguments...)`, where argument i is `get(i, zero)`, given a zero of the type that it must have.
  template <class Get, class Use>
  VARIATE_HD static decltype(auto) withArguments(Get&& get, Use&& use) {
    return unpack(Indices{}, get, use);
  }

  /// The same, for parameters that are all numbers.
  template <class Use>
  VARIATE_HD static decltype(auto) withNumbers(const Parameter* parameters, Use&& use) {
    return withArguments([&](auto i, auto zero) { return parameters[i.value].number().template as<decltype(zero)>(); },
                         use);
  }

  /// Calls `use(arguments...)` if the parameters are numbers that suit the output type, and returns whether it did.
  template <class Use>
  VARIATE_HD static bool withValidNumbers(const Parameter* parameters, Type output, Use&& use) {
    return !hasArrays(Indices{}, parameters) && withNumbers(parameters, [&](Arguments... arguments) {
      const bool valid = acceptsFor(output, arguments...);
      if (valid) use(arguments...);
      return valid;
    });
  }

 private:
  friend Derived;

  struct Checked {};

  /// The check comes first, so that no call lies between the numbers' stores and a draw, and the compiler folds them.
  VARIATE_HD explicit Law(const Each<Parameter, Arguments>&... parameters) : Law(check(parameters...), parameters...) {}
  VARIATE_HD explicit Law(Checked /*tag*/, const Each<Parameter, Arguments>&... parameters)
      : parameters_{copyOf(parameters)...} {}

  /// A kernel cannot throw, so there each draw checks instead.
  VARIATE_HD static Checked check([[maybe_unused]] const Each<Parameter, Arguments>&... parameters) {
#ifndef VARIATE_ON_DEVICE
    if ((parameters.isArray() || ...) || !accepts(parameters.number().template as<Arguments>()...)) [[unlikely]]
      checkNumbers(info(), std::array<Parameter, sizeof...(Arguments)>{copyOf(parameters)...}.data());
#endif
    return {};
  }

  /// Copies no more of a number than it uses.
  VARIATE_HD static Parameter copyOf(const Parameter& parameter) {
    return parameter.isArray() ? parameter : Parameter(parameter.number());
  }

  template <std::size_t... I>
  VARIATE_HD static bool hasArrays(std::index_sequence<I...> /*indices*/,
                                   [[maybe_unused]] const Parameter* parameters) {
    return (parameters[I].isArray() || ...);
  }

  template <std::size_t... I, class... Given>
  VARIATE_HD static bool inRange(std::index_sequence<I...> /*indices*/, Given... arguments) {
    return (true & ... & ((arguments >= lowestOf<Derived, I, Given>)&(arguments <= highestOf<Derived, I, Given>)));
  }

  VARIATE_CALLS_EITHER
  template <std::size_t... I, class Get, class Use>
  VARIATE_HD static decltype(auto) unpack(std::index_sequence<I...> /*indices*/, [[maybe_unused]] Get& get, Use& use) {
    return use(get(std::integral_constant<std::size_t, I>{}, Arguments{})...);
  }

  Parameter parameters_[max<std::size_t>(sizeof...(Arguments), 1)];
};

}  // namespace variate::detail
