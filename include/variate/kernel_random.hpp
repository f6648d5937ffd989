// A generator that lives in one thread's registers.
#pragma once

#include <concepts>
#include <cstdint>

#include "variate/bound.hpp"
#include "variate/config.hpp"
#include "variate/engines/philox_stream.hpp"
#include "variate/engines/retries.hpp"
#include "variate/host_draws.hpp"
#include "variate/invalid.hpp"
#include "variate/law.hpp"
#include "variate/laws/exponential.hpp"
#include "variate/laws/normal.hpp"
#include "variate/laws/uniform.hpp"
#include "variate/laws/uniform_int.hpp"
#include "variate/sampling/batch.hpp"

namespace variate {

/// The scalar calls of `Random`, for a kernel's thread or for the host. E is `PhiloxStream`, `Pcg32`, `XorShiftStar` or
/// `Mrg31k3p`. It gives the values of a `CpuRandom` with that engine, seed and stream number.
///
/// No call throws. One with invalid arguments gives `invalid<T>`, and takes its words as a valid one would.
template <class E = PhiloxStream>
class KernelRandom : public detail::WordEngine {
 public:
  /// Starts one of a seed's numbered streams.
  VARIATE_HD explicit KernelRandom(std::uint64_t seed, std::uint64_t stream = 0)
      : KernelRandom(E(seed, stream), seed, stream) {}
  /// Draws on an engine in any state. The seed and the stream key the extra words that rejections use.
  VARIATE_HD KernelRandom(const E& engine, std::uint64_t seed, std::uint64_t stream)
      : engine_(engine), retryKey_(detail::Retries::keyOf(seed, stream)) {}

  /// It moves but does not copy, since a copy would repeat its values: pass it by reference.
  KernelRandom(const KernelRandom&) = delete;
  KernelRandom& operator=(const KernelRandom&) = delete;
  KernelRandom(KernelRandom&&) noexcept = default;
  KernelRandom& operator=(KernelRandom&&) noexcept = default;
  ~KernelRandom() = default;

  /// The words drawn so far.
  [[nodiscard]] VARIATE_HD std::uint64_t position() const { return position_; }

  /// One value of a scalar law whose parameters are numbers: `next(Gamma(shape))`, or `next<float>(Gamma(shape))`.
  template <class T = void, ScalarLaw L>
    requires Produces<L, OutputOf<L, T>>
  VARIATE_HD OutputOf<L, T> next(const L& law) {
    return drawOne<L, OutputOf<L, T>>(law.parameters());
  }

  /// The values of up to 32 calls of `next`. In a kernel this is faster, because a warp meets its rejections together.
  template <Element T, int Count, ScalarLaw L>
    requires Produces<L, T> && (Count <= detail::maxBatch)
  VARIATE_HD void fill(T (&values)[Count], const L& law) {
    draw<L>(law.parameters(), values);
  }

  /// The next word.
  VARIATE_HD std::uint32_t operator()() {
    ++position_;
    return engine_();
  }
  /// True or false, equally likely.
  VARIATE_HD bool nextBoolean() { return (*this)() < 0x80000000; }

  /// Any 32-bit integer, one in [0, bound), or one in [origin, bound).
  VARIATE_HD std::int32_t nextInt() { return static_cast<std::int32_t>((*this)()); }
  VARIATE_HD std::int32_t nextInt(detail::Whole auto bound) { return nextInt(0, bound); }
  VARIATE_HD std::int32_t nextInt(detail::Whole auto origin, detail::Whole auto bound) {
    return drawBetween<std::int32_t>(+origin, +bound);
  }

  /// Any 64-bit integer, one in [0, bound), or one in [origin, bound).
  VARIATE_HD std::int64_t nextLong() {
    const std::uint32_t low = (*this)();
    return static_cast<std::int64_t>(detail::joinWords(low, (*this)()));
  }
  VARIATE_HD std::int64_t nextLong(detail::Whole auto bound) { return nextLong(0, bound); }
  VARIATE_HD std::int64_t nextLong(detail::Whole auto origin, detail::Whole auto bound) {
    return drawBetween<std::int64_t>(+origin, +bound);
  }

  /// A float in [0, 1), [0, bound) or [origin, bound).
  VARIATE_HD float nextFloat() { return detail::unit((*this)()); }
  VARIATE_HD float nextFloat(std::convertible_to<float> auto bound) { return nextFloat(0, bound); }
  VARIATE_HD float nextFloat(float origin, std::convertible_to<float> auto bound) {
    return drawBetween<float>(origin, static_cast<float>(bound));
  }

  /// A double in [0, 1), [0, bound) or [origin, bound).
  VARIATE_HD double nextDouble() {
    std::uint32_t words[2];
    take<Uniform, double>(words);
    return detail::unit(detail::bitsAt<double>(words));
  }
  VARIATE_HD double nextDouble(std::convertible_to<double> auto bound) { return nextDouble(0, bound); }
  VARIATE_HD double nextDouble(double origin, std::convertible_to<double> auto bound) {
    return drawBetween<double>(origin, static_cast<double>(bound));
  }

  /// A standard normal, or one with the given mean and standard deviation.
  VARIATE_HD double nextGaussian() { return nextGaussian(0, 1); }
  VARIATE_HD double nextGaussian(double mean, double deviation) { return drawWith<Normal, double>(mean, deviation); }
  /// An exponential with mean 1.
  VARIATE_HD double nextExponential() { return drawWith<Exponential, double>(1.0, 1.0); }

 private:
  /// The words of some values of a law.
  template <class L, class T, int Count>
  VARIATE_HD void take(std::uint32_t (&words)[Count]) {
    if constexpr (std::same_as<L, Uniform> && std::same_as<T, double> && requires { E::fractionOf(0); }) {
      // clRNG's uniforms take one step each.
      VARIATE_UNROLL
      for (int i = 0; i < Count; ++i) words[i] = i % 2 == 0 ? 0 : E::fractionOf((*this)());
    } else {
      detail::takeWords(engine_, words);
      position_ += Count;
    }
  }

  template <class L, class T, int Count>
  VARIATE_HD void draw(const Parameter* parameters, T (&values)[Count]) {
    using S = typename L::template Sampler<T>;
    const std::uint64_t start = position_;
    std::uint32_t words[Count * S::wordCount];
    take<L, T>(words);
#ifdef VARIATE_ON_DEVICE
    const bool valid = L::withValidNumbers(parameters, typeOf<T>, [&](auto... arguments) {
      detail::drawBatch<S>(words, retryKey_, start, values, arguments...);
    });
    VARIATE_UNROLL
    for (int i = 0; i < Count && !valid; ++i) values[i] = detail::marker<T>();
#else
    for (int i = 0; i < Count; ++i) {
      const detail::ValueWords own{words + i * S::wordCount, retryKey_, start + i * S::wordCount};
      if (!detail::HostDraws<L>::one(InstructionSet::Best, parameters, typeOf<T>, own, &values[i])) {
        values[i] = detail::marker<T>();
      }
    }
#endif
  }

  template <class L, class T>
  VARIATE_HD T drawOne(const Parameter* parameters) {
    T value[1];
    draw<L>(parameters, value);
    return value[0];
  }

  /// Makes no law object, whose constructor would throw on the host.
  template <class L, class T, class... Arguments>
  VARIATE_HD T drawWith(Arguments... arguments) {
    const Parameter parameters[] = {arguments...};
    return drawOne<L, T>(parameters);
  }

  /// The laws take a little more than Java's calls: equal real bounds, and a bound just past an integer type's values.
  template <class T>
  VARIATE_HD T drawBetween(auto origin, auto bound) {
    if constexpr (detail::Real<T>) {
      return drawWith<Uniform, T>(origin, origin < bound ? bound : detail::marker<T>());
    } else {
      const bool fits = detail::WideInt{bound} < -detail::WideInt{invalid<T>};
      return drawWith<UniformInt, T>(origin, fits ? Number(bound) : Number(origin), false);
    }
  }

  E engine_;
  std::uint64_t retryKey_;
  std::uint64_t position_ = 0;
};

}  // namespace variate
