// The Java-style calls: their argument checks, and scalar forms that go straight to the samplers.
#include <fmt/format.h>

#include <cmath>
#include <concepts>
#include <string_view>

#include "core/rounding.hpp"
#include "java/scalar_calls.hpp"
#include "variate/error.hpp"
#include "variate/laws/uniform_int.hpp"
#include "variate/random.hpp"

namespace variate {
namespace {

template <class T>
[[noreturn, gnu::noinline]] void refuse(std::string_view call, std::string_view name, T value, std::string_view range) {
  throw ArgumentError(fmt::format("{}: {} = {} must be {}", call, name, value, range));
}

template <class T>
constexpr std::string_view callOf =
    std::floating_point<T> ? (sizeof(T) == 4 ? "nextFloat" : "nextDouble") : (sizeof(T) == 4 ? "nextInt" : "nextLong");

template <class T>
void checkFinite(std::string_view call, std::string_view name, T value) {
  if (std::floating_point<T> && !std::isfinite(value)) refuse(call, name, value, "finite");
}

template <class T>
void checkBound(T bound) {
  checkFinite(callOf<T>, "bound", bound);
  if (bound <= 0) refuse(callOf<T>, "bound", bound, "above 0");
}

template <class T>
[[noreturn, gnu::noinline]] void refuseRange(T origin, T bound) {
  refuse(callOf<T>, "bound", bound, fmt::format("above origin = {}", origin));
}

template <class T>
void checkRange(T origin, T bound) {
  checkFinite(callOf<T>, "origin", origin);
  checkFinite(callOf<T>, "bound", bound);
  if (bound <= origin) refuseRange(origin, bound);
}

void checkGaussian(double mean, double deviation) {
  checkFinite("nextGaussian", "mean", mean);
  checkFinite("nextGaussian", "deviation", deviation);
  if (deviation < 0) refuse("nextGaussian", "deviation", deviation, "at least 0");
}

template <class T>
using LawBetween = std::conditional_t<std::floating_point<T>, Uniform, UniformInt>;

}  // namespace

namespace detail {

template <class T>
AnyLaw valuesBelow(T bound) {
  checkBound(bound);
  return LawBetween<T>(0, bound);
}

template <class T>
AnyLaw valuesBetween(T origin, T bound) {
  checkRange(origin, bound);
  return LawBetween<T>(origin, bound);
}

template AnyLaw valuesBelow(std::int32_t);
template AnyLaw valuesBelow(std::int64_t);
template AnyLaw valuesBelow(float);
template AnyLaw valuesBelow(double);
template AnyLaw valuesBetween(std::int32_t, std::int32_t);
template AnyLaw valuesBetween(std::int64_t, std::int64_t);
template AnyLaw valuesBetween(float, float);
template AnyLaw valuesBetween(double, double);

void refuseBound(Number value, Type type) {
  const bool isInt = type == Type::I32;
  value.visit([&](auto given) {
    refuse(isInt ? callOf<std::int32_t> : callOf<std::int64_t>, "origin or bound", given,
           isInt ? "in [-2^31, 2^31 - 1]" : "in [-2^63, 2^63 - 1]");
  });
  __builtin_unreachable();
}

AnyLaw gaussians(double mean, double deviation) {
  checkGaussian(mean, deviation);
  return Normal(mean, deviation);
}

}  // namespace detail

template <class T, class L, class... Arguments>
[[gnu::noinline]] T Random::nextRarely(Arguments... arguments) {
  return next<T>(L(arguments...));
}

template <class T>
T Random::drawPlain() {
  if (java_ != nullptr) return java_->plain<T>();
  if constexpr (std::same_as<T, float>) {
    if (tape_.isReady(detail::PlainReal::Float)) return static_cast<float>(tape_.takeReady(detail::PlainReal::Float));
    if (tape_.hasOnlyOwnDraws) return static_cast<float>(drawOwnPlain(detail::PlainReal::Float));
  } else if constexpr (std::same_as<T, double>) {
    if (tape_.isReady(detail::PlainReal::Double)) return tape_.takeReady(detail::PlainReal::Double);
    if (tape_.hasOwnDraws) return drawOwnPlain(detail::PlainReal::Double);
  }
  return detail::plainOf<T>(take(detail::wordsIn<T>));
}

template <class T>
[[gnu::noinline]] T Random::sampleBetween(T origin, T bound) {
  if constexpr (std::integral<T>) {
    using Sampler = UniformInt::Sampler<T>;
    detail::Attempt<typename Sampler::Value> attempt{};
    const auto tryFirst = [&](const auto& sampler) { attempt = sampler.first(peek(Sampler::wordCount), {}); };
    detail::withSharedSampler<Sampler>(tryFirst, origin, bound, 0);
    if (attempt.stands) {
      tape_.used += Sampler::wordCount;
      return static_cast<T>(attempt.value);
    }
  }
  return nextRarely<T, LawBetween<T>>(origin, bound);
}

template <class T>
T Random::drawBelow(T bound) {
  checkBound(bound);
  return java_ != nullptr ? java_->below(bound) : sampleBetween<T>(0, bound);
}

template <class T>
T Random::drawBetween(T origin, T bound) {
  checkRange(origin, bound);
  return java_ != nullptr ? java_->between(origin, bound) : sampleBetween(origin, bound);
}

template std::int32_t Random::drawPlain();
template std::int32_t Random::drawBelow(std::int32_t);
template std::int32_t Random::drawBetween(std::int32_t, std::int32_t);
template std::int64_t Random::drawPlain();
template std::int64_t Random::drawBelow(std::int64_t);
template std::int64_t Random::drawBetween(std::int64_t, std::int64_t);
template float Random::drawPlain();
template float Random::drawBelow(float);
template float Random::drawBetween(float, float);
template double Random::drawPlain();
template double Random::drawBelow(double);
template double Random::drawBetween(double, double);

double Random::nextGaussian() {
  using detail::StandardNormal;
  if (java_ != nullptr) [[unlikely]]
    return java_->gaussian();
  if (tape_.hasOnlyOwnDraws) [[unlikely]] {
    constexpr detail::PlainReal call = detail::PlainReal::Gaussian;
    return tape_.isReady(call) ? tape_.takeReady(call) : drawOwnPlain(call);
  }
  if (!detail::roundsToNearest()) [[unlikely]]
    return nextRarely<double, Normal>();
  const auto [z, stands] =
      StandardNormal::firstNormal<double>(detail::bitsAt<double>(peek(2)), StandardNormal::table());
  if (!stands) [[unlikely]]
    return nextRarely<double, Normal>();
  tape_.used += 2;
  return z;
}

double Random::nextGaussian(double mean, double deviation) {
  checkGaussian(mean, deviation);
  return next(Normal(mean, deviation));
}

double Random::nextExponential() {
  using detail::StandardExponential;
  if (java_ != nullptr || !detail::roundsToNearest()) [[unlikely]]
    return nextRarely<double, Exponential>();
  const auto [x, stands] =
      StandardExponential::firstExponential<double>(detail::bitsAt<double>(peek(2)), StandardExponential::table());
  if (!stands) [[unlikely]]
    return nextRarely<double, Exponential>();
  tape_.used += 2;
  return x;
}

}  // namespace variate
