// The interface of every generator.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "variate/array.hpp"
#include "variate/bound.hpp"
#include "variate/catalogue.hpp"
#include "variate/config.hpp"
#include "variate/engines/tape.hpp"
#include "variate/host_draws.hpp"
#include "variate/laws/bits.hpp"
#include "variate/laws/exponential.hpp"
#include "variate/laws/normal.hpp"
#include "variate/laws/uniform.hpp"
#include "variate/laws/uniform_int.hpp"
#include "variate/options.hpp"
#include "variate/quick_draws.hpp"
#include "variate/request.hpp"
#include "variate/seed.hpp"
#include "variate/shape.hpp"
#include "variate/view.hpp"

namespace variate {

/// Whether `choice` may pick an index more than once.
enum class Replace : std::uint8_t { No, Yes };

class ReservedStreams;
template <Element T, ScalarLaw L>
class ReservedValues;

namespace detail {
/// Two places whose items change over.
struct Swap {
  std::size_t a;
  std::size_t b;
};
/// Carries out some swaps, in order.
using ApplySwaps = std::function<void(std::span<const Swap>)>;
struct Shuffler;
namespace java {
class ScalarCalls;
}
}  // namespace detail

/// A source of random values, in the style of `java.util.Random`.
///
/// Each numeric call has three forms: one value; an `Array` of a shape, as in `nextInt(6, {100})`; and a fill of the
/// caller's memory, as in `nextInt(6, values)`. A generator moves but does not copy. All but `JavaRandom` have one
/// owner at a time: give each thread a child of `split`.
///
/// A subclass supplies words in `nextWords`, and gets every draw. Skipping and sharding, numbered streams, `split`,
/// `clone` and `saveState` throw `UnsupportedError` unless it overrides them.
class VARIATE_API Random {
 public:
  Random(const Random&) = delete;
  Random& operator=(const Random&) = delete;
  virtual ~Random();

  /// Rewinds to the start of the sequence of this seed. The stream number stays.
  void setSeed(Seed seed) { reseed(seed); }
  /// The seed as 64 bits, which `setSeed` takes back.
  [[nodiscard]] virtual std::uint64_t getSeed() const { return tape_.seed; }
  /// The 32-bit words drawn since seeding.
  [[nodiscard]] virtual std::uint64_t position() const { return tape_.position(); }

  /// Goes to the start of one of the seed's independent streams. `EngineOptions` gives the limits.
  virtual void setStreamNumber(std::uint64_t number, std::uint64_t substream = 0);
  /// 0 unless set. A child of `split` has a number of 2^63 or more, which cannot be set.
  [[nodiscard]] std::uint64_t streamNumber() const { return tape_.stream; }

  /// An independent generator with this one's engine and backend. This one moves on, so the next child differs.
  virtual std::unique_ptr<Random> split();
  /// A generator that will give the same values as this one.
  [[nodiscard]] virtual std::unique_ptr<Random> clone() const;
  /// One line of text from which `restoreRandom` resumes, on either backend and in any later release.
  [[nodiscard]] virtual std::string saveState() const;

  /// `Backend::Cpu` or `Backend::Gpu`.
  [[nodiscard]] virtual Backend backend() const { return Backend::Cpu; }
  /// The memory that this generator fills with no copy.
  [[nodiscard]] Memory nativeMemory() const { return backend() == Backend::Gpu ? Memory::Device : Memory::Host; }

  /// One value of any law: `next(Gamma(2.5))`, or `next<float>(Gamma(2.5))`.
  template <class T = void, Distribution L>
    requires Produces<L, OutputOf<L, T>>
  OutputOf<L, T> next(const L& law) {
    OutputOf<L, T> value;
    if constexpr (ScalarLaw<L>) {
      if (detail::drawQuickly<L>(tape_, instructionSet_, law.parameters(), value)) [[likely]]
        return value;
    }
    drawOne(law.info(), law.parameters(), typeOf<OutputOf<L, T>>, &value);
    return value;
  }

  /// Fills a contiguous range, a `View`, an `Array`, a Thrust vector or an Eigen object, in storage order, with its
  /// type. A fill of device memory is queued on the generator's CUDA stream; any other is complete on return.
  template <Writable Out, Produces<ValueOf<Out>> L>
  void fill(Out&& out, const L& law) {
    fill(locate(out), law);
  }
  /// The same, with the element type chosen at run time.
  template <Distribution L>
  void fill(const AnyView& out, const L& law) {
    submit({law.info(), law.parameters(), out});
  }

  /// A new array of draws: `sample(Gamma(2.5), {n})`, or `sample<float>(Gamma(2.5), {n}, Memory::Device)`.
  template <class T = void, Distribution L, ShapeArgument S = Extents>
    requires Produces<L, OutputOf<L, T>>
  Array<OutputOf<L, T>> sample(const L& law, const S& shape, Memory memory = Memory::Host) {
    return sampleFor<OutputOf<L, T>>(Call::Law, law, shape, memory);
  }

  /// Fills `out` with the values from number `first` on of a fill of `total`, and moves on by all `total`. A row of a
  /// vector law is one value, and so is a Sobol point. Parameter arrays describe `out`, not the whole fill.
  template <Writable Out, Produces<ValueOf<Out>> L>
  void fillShard(Out&& out, const L& law, Extent first, Extent total) {
    fillShard(locate(out), law, first, total);
  }
  /// The same, with the element type chosen at run time.
  template <Distribution L>
  void fillShard(const AnyView& out, const L& law, Extent first, Extent total) {
    submitShard({law.info(), law.parameters(), out}, first.length(), total.length());
  }

  /// Moves on as if `count` values of type T had been drawn, in constant or logarithmic time.
  template <Element T, Produces<T> L>
  void skip(const L& law, Extent count) {
    skipValues("skip", law.info(), law.parameters(), typeOf<T>, count.length());
  }
  /// The same, with the type chosen at run time.
  template <Distribution L>
  void skip(Type type, const L& law, Extent count) {
    skipValues("skip", law.info(), law.parameters(), type, count.length());
  }

  /// New Philox streams for the threads of one launch. It draws a `nextLong()`, so the next reservation differs, and a
  /// saved state covers them all. Its result is in variate/reserved_streams.hpp.
  ReservedStreams reserveStreams(Extent count);
  /// The next `count` values of a law as a function of their index, moving on as their fill would. It needs the default
  /// engine, and parameters that are numbers. variate/reserved_values.hpp defines it.
  template <class T = void, ScalarLaw L>
    requires Produces<L, OutputOf<L, T>>
  ReservedValues<OutputOf<L, T>, L> reserveValues(const L& law, Extent count);

  /// The numbers below n in a random order. variate/shuffle.hpp defines this call and the next three.
  template <class T = std::int64_t>
  Array<T> permutation(Extent n, Memory memory = Memory::Host);
  /// Reorders a random-access range, or anything that `fill` takes along its first axis.
  template <class Items>
  void shuffle(Items&& items);
  /// `size` indices below n, all equally likely.
  template <class T = std::int64_t>
  Array<T> choice(Extent n, Extent size, Replace replace = Replace::Yes, Memory memory = Memory::Host);
  /// The same, in proportion to n weights.
  template <class T = std::int64_t, Readable Weights>
  Array<T> choice(Extent n, Extent size, Replace replace, const Weights& weights, Memory memory = Memory::Host);

  /// Fills bytes with words, low byte first. The rest of a word that is cut short is dropped.
  template <WritableAs<std::uint8_t> Out>
  void nextBytes(Out&& bytes) {
    submit({Bits::info(), nullptr, locate(bytes), Call::Bytes});
  }
  void nextBytes(std::span<std::byte> bytes);
  void nextBytes(std::span<char> bytes) { nextBytes(std::as_writable_bytes(bytes)); }
  void nextBytes(std::span<std::int8_t> bytes) { nextBytes(std::as_writable_bytes(bytes)); }

  /// True or false, equally likely.
  bool nextBoolean() {
    // Java's is true for a high word, and `Bernoulli` for a low one.
    return ((*this)() >= 0x80000000) == (java_ != nullptr);
  }

  // The bound of a scalar call is deduced, so that a braced list never matches it and is always a shape.

  /// Any 32-bit integer.
  std::int32_t nextInt() { return nextPlain<std::int32_t>(); }
  template <ShapeArgument S = Extents>
  Array<std::int32_t> nextInt(const S& shape, Memory memory = Memory::Host) {
    return sampleFor<std::int32_t>(Call::Plain, Bits(), shape, memory);
  }
  template <WritableAs<std::int32_t> Out>
  void nextInt(Out&& out) {
    fillFor(Call::Plain, Bits(), out);
  }

  /// An integer in [0, bound).
  template <std::convertible_to<IntBound> B>
  std::int32_t nextInt(B bound) {
    return nextInteger<Call::Below, std::int32_t>(0, IntBound(bound).value());
  }
  template <ShapeArgument S = Extents>
  Array<std::int32_t> nextInt(IntBound bound, const S& shape, Memory memory = Memory::Host) {
    return sampleFor<std::int32_t>(Call::Below, detail::valuesBelow(bound.value()), shape, memory);
  }
  template <WritableAs<std::int32_t> Out>
  void nextInt(IntBound bound, Out&& out) {
    fillFor(Call::Below, detail::valuesBelow(bound.value()), out);
  }

  /// An integer in [origin, bound).
  template <std::convertible_to<IntBound> B>
  std::int32_t nextInt(IntBound origin, B bound) {
    return nextInteger<Call::Between, std::int32_t>(origin.value(), IntBound(bound).value());
  }
  template <ShapeArgument S = Extents>
  Array<std::int32_t> nextInt(IntBound origin, IntBound bound, const S& shape, Memory memory = Memory::Host) {
    return sampleFor<std::int32_t>(Call::Between, detail::valuesBetween(origin.value(), bound.value()), shape, memory);
  }
  template <WritableAs<std::int32_t> Out>
  void nextInt(IntBound origin, IntBound bound, Out&& out) {
    fillFor(Call::Between, detail::valuesBetween(origin.value(), bound.value()), out);
  }

  /// Any 64-bit integer.
  std::int64_t nextLong() { return nextPlain<std::int64_t>(); }
  template <ShapeArgument S = Extents>
  Array<std::int64_t> nextLong(const S& shape, Memory memory = Memory::Host) {
    return sampleFor<std::int64_t>(Call::Plain, Bits(), shape, memory);
  }
  template <WritableAs<std::int64_t> Out>
  void nextLong(Out&& out) {
    fillFor(Call::Plain, Bits(), out);
  }

  /// An integer in [0, bound).
  template <std::convertible_to<LongBound> B>
  std::int64_t nextLong(B bound) {
    return nextInteger<Call::Below, std::int64_t>(0, LongBound(bound).value());
  }
  template <ShapeArgument S = Extents>
  Array<std::int64_t> nextLong(LongBound bound, const S& shape, Memory memory = Memory::Host) {
    return sampleFor<std::int64_t>(Call::Below, detail::valuesBelow(bound.value()), shape, memory);
  }
  template <WritableAs<std::int64_t> Out>
  void nextLong(LongBound bound, Out&& out) {
    fillFor(Call::Below, detail::valuesBelow(bound.value()), out);
  }

  /// An integer in [origin, bound).
  template <std::convertible_to<LongBound> B>
  std::int64_t nextLong(LongBound origin, B bound) {
    return nextInteger<Call::Between, std::int64_t>(origin.value(), LongBound(bound).value());
  }
  template <ShapeArgument S = Extents>
  Array<std::int64_t> nextLong(LongBound origin, LongBound bound, const S& shape, Memory memory = Memory::Host) {
    return sampleFor<std::int64_t>(Call::Between, detail::valuesBetween(origin.value(), bound.value()), shape, memory);
  }
  template <WritableAs<std::int64_t> Out>
  void nextLong(LongBound origin, LongBound bound, Out&& out) {
    fillFor(Call::Between, detail::valuesBetween(origin.value(), bound.value()), out);
  }

  /// A multiple of 2^-24 in [0, 1).
  float nextFloat() { return nextPlain<float>(); }
  template <ShapeArgument S = Extents>
  Array<float> nextFloat(const S& shape, Memory memory = Memory::Host) {
    return sampleFor<float>(Call::Plain, Uniform(), shape, memory);
  }
  template <WritableAs<float> Out>
  void nextFloat(Out&& out) {
    fillFor(Call::Plain, Uniform(), out);
  }

  /// A float in [0, bound).
  template <std::convertible_to<float> B>
  float nextFloat(B bound) {
    return drawBelow<float>(bound);
  }
  template <ShapeArgument S = Extents>
  Array<float> nextFloat(float bound, const S& shape, Memory memory = Memory::Host) {
    return sampleFor<float>(Call::Below, detail::valuesBelow(bound), shape, memory);
  }
  template <WritableAs<float> Out>
  void nextFloat(float bound, Out&& out) {
    fillFor(Call::Below, detail::valuesBelow(bound), out);
  }

  /// A float in [origin, bound).
  template <std::convertible_to<float> B>
  float nextFloat(float origin, B bound) {
    return drawBetween<float>(origin, bound);
  }
  template <ShapeArgument S = Extents>
  Array<float> nextFloat(float origin, float bound, const S& shape, Memory memory = Memory::Host) {
    return sampleFor<float>(Call::Between, detail::valuesBetween(origin, bound), shape, memory);
  }
  template <WritableAs<float> Out>
  void nextFloat(float origin, float bound, Out&& out) {
    fillFor(Call::Between, detail::valuesBetween(origin, bound), out);
  }

  /// A multiple of 2^-53 in [0, 1).
  double nextDouble() { return nextPlain<double>(); }
  template <ShapeArgument S = Extents>
  Array<double> nextDouble(const S& shape, Memory memory = Memory::Host) {
    return sampleFor<double>(Call::Plain, Uniform(), shape, memory);
  }
  template <WritableAs<double> Out>
  void nextDouble(Out&& out) {
    fillFor(Call::Plain, Uniform(), out);
  }

  /// A double in [0, bound).
  template <std::convertible_to<double> B>
  double nextDouble(B bound) {
    return drawBelow<double>(bound);
  }
  template <ShapeArgument S = Extents>
  Array<double> nextDouble(double bound, const S& shape, Memory memory = Memory::Host) {
    return sampleFor<double>(Call::Below, detail::valuesBelow(bound), shape, memory);
  }
  template <WritableAs<double> Out>
  void nextDouble(double bound, Out&& out) {
    fillFor(Call::Below, detail::valuesBelow(bound), out);
  }

  /// A double in [origin, bound).
  template <std::convertible_to<double> B>
  double nextDouble(double origin, B bound) {
    return drawBetween<double>(origin, bound);
  }
  template <ShapeArgument S = Extents>
  Array<double> nextDouble(double origin, double bound, const S& shape, Memory memory = Memory::Host) {
    return sampleFor<double>(Call::Between, detail::valuesBetween(origin, bound), shape, memory);
  }
  template <WritableAs<double> Out>
  void nextDouble(double origin, double bound, Out&& out) {
    fillFor(Call::Between, detail::valuesBetween(origin, bound), out);
  }

  /// A standard normal. The caller's memory may hold floats.
  double nextGaussian();
  template <ShapeArgument S = Extents>
  Array<double> nextGaussian(const S& shape, Memory memory = Memory::Host) {
    return sampleFor<double>(Call::Plain, Normal(), shape, memory);
  }
  template <WritableAs<double, float> Out>
  void nextGaussian(Out&& out) {
    fillFor(Call::Plain, Normal(), out);
  }

  /// A normal with the given mean and standard deviation.
  double nextGaussian(double mean, double deviation);
  template <ShapeArgument S = Extents>
  Array<double> nextGaussian(double mean, double deviation, const S& shape, Memory memory = Memory::Host) {
    return sample<double>(detail::gaussians(mean, deviation), shape, memory);
  }
  template <WritableAs<double, float> Out>
  void nextGaussian(double mean, double deviation, Out&& out) {
    fill(out, detail::gaussians(mean, deviation));
  }

  /// An exponential with mean 1. The caller's memory may hold floats.
  double nextExponential();
  template <ShapeArgument S = Extents>
  Array<double> nextExponential(const S& shape, Memory memory = Memory::Host) {
    return sample<double>(Exponential(), shape, memory);
  }
  template <WritableAs<double, float> Out>
  void nextExponential(Out&& out) {
    fill(out, Exponential());
  }

  /// The standard's uniform random bit generator, as `std::shuffle` and the std distributions take it.
  using result_type = std::uint32_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT32_MAX; }
  result_type operator()() { return static_cast<result_type>(nextInt()); }

 protected:
  /// The seed keys the extra words that rejections use, so a subclass that replays its words replays its values.
  /// Its clone, or its restored state, passes `getSeed()` and `position()`.
  explicit Random(Seed seed = 0, std::uint64_t position = 0);
  Random(Random&& other) noexcept;
  Random& operator=(Random&& other) noexcept;

  /// Fills the span with the next words. A subclass is asked for no more words than its draws take.
  virtual void nextWords(std::span<std::uint32_t> words) = 0;

  /// Called by `setSeed`. A subclass with a seed of its own restarts here.
  virtual void restart(std::uint64_t /*seed*/) {}

  /// Passes over the next words, for `skip` and `fillShard`. Unless overridden, it throws `UnsupportedError`.
  virtual void skipWords(std::uint64_t count);

 private:
  friend class BuiltinRandom;
  friend class JavaRandom;
  friend detail::Shuffler;
  using Call = detail::Call;

  /// `draw` and `drawShard` for arrays of any layout. Those two take only dense row-major ones.
  void submit(const detail::Request& request);
  void submitShard(const detail::Request& request, std::uint64_t first, std::uint64_t total);

  virtual void draw(const detail::Request& request);
  virtual detail::Buffer allocate(std::size_t bytes, Memory memory);
  /// All of `setSeed`.
  virtual void reseed(const Seed& seed);
  /// Where `Tape::hasOwnDraws`: makes one value in the engine's own way, or returns false to leave it to the sampler.
  virtual bool drawOwn(const detail::Request& /*request*/) { return false; }
  /// The same for a call with no arguments that the engine is known to serve.
  virtual double drawOwnPlain(detail::PlainReal /*call*/) { return 0; }
  /// An engine with a shuffle of its own passes on its swaps for `size` items, and returns true.
  virtual bool drawOwnSwaps(std::size_t /*size*/, const detail::ApplySwaps& /*apply*/) { return false; }
  /// Throws, in the name of the call, if values of this kind cannot be skipped.
  [[nodiscard]] virtual detail::Stride strideOf(std::string_view call, const LawInfo& law, const Parameter* parameters,
                                                Type type) const;
  /// Passes over words and then draws. If it refuses, it does neither.
  virtual void drawAfter(std::uint64_t words, const detail::Request& request);

  virtual void drawOne(const LawInfo& law, const Parameter* parameters, Type type, void* value);
  virtual void drawShard(const detail::Request& request, std::uint64_t first, std::uint64_t total);
  virtual void skipValues(std::string_view call, const LawInfo& law, const Parameter* parameters, Type type,
                          std::uint64_t count);
  void passOver(std::uint64_t words);

  /// The engine of a `CpuRandom` or `CurandRandom`, or else null.
  [[nodiscard]] virtual const EngineOptions* builtinEngine() const { return nullptr; }
  /// Passes over the words of `count` values, and returns where they start.
  detail::StreamPlace reserveWords(const LawInfo& law, const Parameter* parameters, Type type, std::uint64_t count);

  template <class L, class Out>
  void fillFor(Call call, const L& law, Out& out) {
    submit({law.info(), law.parameters(), locate(out), call});
  }

  template <class T, class L, class S>
  Array<T> sampleFor(Call call, const L& law, const S& shape, Memory memory) {
    Shape extents = outputShape(law.info(), law.parameters(), Shape(shape));
    detail::Buffer buffer = allocate(extents.size() * sizeof(T), memory);
    Array<T> values(std::move(extents), std::move(buffer));
    fillFor(call, law, values);
    return values;
  }

  template <class T>
  T nextPlain() {
    if (!tape_.holds(detail::wordsIn<T>) || (detail::Real<T> && tape_.hasOwnDraws)) [[unlikely]]
      return drawPlain<T>();
    return detail::plainOf<T>(tape_.take(detail::wordsIn<T>));
  }

  template <Call Form, class T>
  T nextInteger(T origin, T bound) {
    T value;
    if (tape_.holds(detail::wordsIn<T>) && origin < bound &&
        detail::attemptQuickly(tape_, UniformInt::Sampler<T>(origin, bound, 0), value)) [[likely]]
      return value;
    return Form == Call::Below ? drawBelow(bound) : drawBetween(origin, bound);
  }

  // Every case that quick_draws.hpp leaves.

  template <class T>
  T drawPlain();
  template <class T>
  T drawBelow(T bound);
  template <class T>
  T drawBetween(T origin, T bound);
  template <class T>
  T sampleBetween(T origin, T bound);
  /// `next`, kept out of line for the few scalar draws whose first attempt fails.
  template <class T, class L, class... Arguments>
  T nextRarely(Arguments... arguments);

  /// The next words, left in place.
  const std::uint32_t* peek(std::size_t count) {
    if (!tape_.holds(count)) [[unlikely]]
      readAhead(count);
    return tape_.peek();
  }
  const std::uint32_t* take(std::size_t count) {
    peek(count);
    return tape_.take(count);
  }
  void readAhead(std::size_t count);

  detail::Tape tape_;
  InstructionSet instructionSet_;
  /// Set in a `JavaRandom`, whose tape stays empty: it answers the scalar calls.
  detail::java::ScalarCalls* java_ = nullptr;
};

}  // namespace variate
