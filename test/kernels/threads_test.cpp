// Draws in a user's threads equal `CpuRandom`'s: on the host, in a device's code run on the host, and in a kernel.
#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <tuple>
#include <vector>

#include "kernels/places.hpp"
#include "support/catch.hpp"
#include "variate/error.hpp"
#include "variate/generators.hpp"
#include "variate/system.hpp"

namespace variate::test {
namespace {

constexpr unsigned threads = 4000;

struct Place {
  const char* name;
  void (*run)(const Work&, std::span<const Arguments>, std::span<Record>);
  /// Whether constructing a law with bad parameters throws.
  bool throws = false;
};

bool canFuse() {
#ifdef __x86_64__
  return instructionSets().back() != InstructionSet::Portable;
#else
  return true;
#endif
}

std::vector<Place> placesOn([[maybe_unused]] Backend backend) {
#if VARIATE_WITH_CUDA
  if (backend == Backend::Gpu) return {{"in a kernel", runInKernel}};
#endif
  std::vector<Place> places{{"on the host", runInLoop, true}};
  if (canFuse()) places.push_back({"in device code on the host", runDeviceCodeOnHost});
  return places;
}

/// Whether each thread records what `expect(thread, record)` does.
template <class Expect>
Verdict gives(const Place& place, const Work& work, Expect expect,
              const std::vector<Arguments>& arguments = std::vector<Arguments>(threads)) {
  std::vector<Record> records(threads);
  place.run(work, arguments, records);
  for (unsigned thread = 0; thread < threads; ++thread) {
    const Record& got = records[thread];
    Record expected;
    expect(thread, expected);
    const auto [a, b] = std::ranges::mismatch(got.bits, expected.bits);
    if (got.count != expected.count) return Verdict(text(place.name, ": ", got.count, " draws, not ", expected.count));
    if (a == std::end(got.bits)) continue;
    const double* const given = arguments[thread].of;
    return Verdict(text(place.name, ": draw ", a - got.bits, " of thread ", thread, " has bits ", *a, ", not ", *b,
                        ", given ", given[0], ", ", given[1], ", ", given[2], ", ", given[3]));
  }
  return {};
}

/// Arguments on both sides of the samplers' switches and of the laws' limits, most of which round when multiplied.
Arguments randomArguments(Random& random) {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  constexpr double inf = std::numeric_limits<double>::infinity();
  constexpr std::array pool{0.0, 1e-300, 0.003, 0.1,  0.3, 0.3,  0.7,   0.7, 0.97, 1.0,   1.0,  1.1,  2.0, 2.7, 2.7,
                            5.0, 7.0,    13.0,  33.3, 70., 710., 3000., 1e5, 1e10, 1e300, -0.7, -3.0, nan, inf};
  Arguments arguments{};
  for (double& each : arguments.of) each = pool.at(random.nextInt(pool.size()));
  return arguments;
}

template <class L>
std::optional<AnyLaw> lawIfValid(const Arguments& arguments) {
  try {
    return lawOf<L>(arguments, typename L::Indices());
  } catch (const ArgumentError&) {
    return std::nullopt;
  }
}

/// The next value. Where `CpuRandom` refuses, it is the marker, and the value's words are passed over.
template <class T>
T nextOrMarker(Random& random, const std::optional<AnyLaw>& law, int words) {
  try {
    if (law) return random.next<T>(*law);
  } catch (const ArgumentError&) {  // NOLINT(bugprone-empty-catch): the parameters do not suit this type
  }
  random.skip<std::uint32_t>(Bits(), words);
  return invalid<T>;
}

template <class L>
void checkLaw(const Place& place) {
  using Usual = typename LawWork<L>::Usual;
  using Other = typename LawWork<L>::Other;
  CAPTURE(L::name);
  CpuRandom parent(11);
  std::vector<Arguments> arguments(threads);
  std::vector<std::optional<AnyLaw>> laws(threads);
  for (unsigned thread = 0; thread < threads; ++thread) {
    // Every eighth thread takes its first arguments, valid or not.
    do {
      arguments[thread] = randomArguments(parent);
      laws[thread] = lawIfValid<L>(arguments[thread]);
    } while (!laws[thread] && (place.throws || thread % 8 != 7));
  }
  CHECK((place.throws || L::signature.empty() || !std::ranges::all_of(laws, &std::optional<AnyLaw>::has_value)));

  const ReservedStreams streams = parent.reserveStreams(threads);
  CpuRandom random(streams.seed());
  const auto expect = [&](unsigned thread, Record& record) {
    random.setStreamNumber(streams.streamNumber(thread));
    random.skip<std::uint32_t>(Bits(), thread % 4);
    record.add(nextOrMarker<Usual>(random, laws[thread], L::template Sampler<Usual>::wordCount));
    for (int i = 0; i < 2; ++i)
      record.add(nextOrMarker<Other>(random, laws[thread], L::template Sampler<Other>::wordCount));
    record.add(random());
  };
  CHECK(gives(place, LawWork<L>{streams}, expect, arguments));
}

TEST_CASE("the device's code is compiled for the host with products fused into sums", "[threads]") {
  const double nearOne = 1 + 0x1p-30;
  CHECK((!canFuse() || productPlus(nearOne, nearOne, -(1 + 0x1p-29)) == 0x1p-60));
}

BACKEND_TEST_CASE("every scalar law on a reserved stream gives CpuRandom's value or the marker",
                  "[threads][sanitizer]") {
  for (const Place& place : placesOn(backend)) {
    std::apply([&]<class... L>(L*... /*laws*/) { (checkLaw<L>(place), ...); }, ScalarLaws());
  }
}

template <class E>
Verdict makesCallsAs(Engine engine, const Place& place) {
  CpuRandom random(5, engine);
  return gives(place, CallsWork<E>{5}, [&](unsigned thread, Record& record) {
    random.setStreamNumber(thread);
    makeCalls(random, thread, record);
  });
}

BACKEND_TEST_CASE("the Java-style calls and fills on each engine struct give CpuRandom's values", "[threads]") {
  for (const Place& place : placesOn(backend)) {
    CHECK(makesCallsAs<PhiloxStream>(Engine::Philox, place));
    CHECK(makesCallsAs<Pcg32>(Engine::Pcg32, place));
    CHECK(makesCallsAs<XorShiftStar>(Engine::XorShiftStar, place));
    CHECK(makesCallsAs<Mrg31k3p>(Engine::Mrg31k3p, place));
  }
}

BACKEND_TEST_CASE("a call with bad arguments gives the marker and takes its words", "[threads]") {
  const std::vector<double> means{1, 2};
  const auto expect = [](unsigned /*thread*/, Record& record) {
    record.addAll({INT32_MIN, INT32_MIN, INT32_MIN});
    record.add(INT64_MIN);
    record.addAll({invalid<float>, invalid<float>});
    record.addAll({invalid<double>, invalid<double>, invalid<double>});
    record.add(13);
  };
  for (const Place& place : placesOn(backend)) CHECK(gives(place, BadCallsWork{Normal(means)}, expect));
}

template <class T, class L>
Verdict equalsFill(const Place& place, const L& law, std::uint64_t position) {
  CpuRandom random(3, EngineOptions{.streamNumber = 9});
  random.skip<std::uint32_t>(Bits(), position);
  const Array<T> filled = random.clone()->sample<T>(law, {threads - 2});
  const auto at = [&](unsigned i) { return i < filled.size() ? filled[i] : invalid<T>; };
  const ValuesWork<T, L> work{random.reserveValues<T>(law, filled.size())};
  return gives(place, work, [&](unsigned thread, Record& record) {
    record.add(at(thread));
    for (unsigned i = 0; i < 5; ++i) record.add(at(thread + i));
  });
}

BACKEND_TEST_CASE("reserved values are the fill's elements, and the marker beyond them", "[threads][sanitizer]") {
  const std::uint64_t position = GENERATE(0ULL, 1ULL, 2ULL, (1ULL << 34) - 1001);
  for (const Place& place : placesOn(backend)) {
    CHECK(equalsFill<float>(place, Normal(0.1, 0.3), position));
    CHECK(equalsFill<double>(place, Exponential(0.3), position));
    CHECK(equalsFill<std::int32_t>(place, UniformInt(-1'000'000'000, 2'000'000'000), position));
  }
}

}  // namespace
}  // namespace variate::test
