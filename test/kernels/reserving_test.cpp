// What reserving does to a generator, and what it refuses.
#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <set>
#include <span>
#include <thread>
#include <type_traits>
#include <vector>

#include "support/catch.hpp"
#include "support/scripted.hpp"
#include "support/values.hpp"
#include "variate/variate.hpp"

namespace variate::test {
namespace {

static_assert(std::is_trivially_copyable_v<ReservedStreams> && sizeof(ReservedStreams) == 24);
static_assert(std::is_trivially_copyable_v<ReservedValues<float, Gamma>>);
static_assert(std::uniform_random_bit_generator<KernelRandom<>> && !std::copy_constructible<KernelRandom<>>);
static_assert(ScalarLaw<Gamma> && !ScalarLaw<Dirichlet> && !ScalarLaw<Categorical> && !ScalarLaw<AnyLaw>);

/// The first draws of three streams in each of 1,000 reservations.
std::vector<std::int64_t> firstDraws(Random& random) {
  std::vector<std::int64_t> draws;
  for (int launch = 0; launch < 1000; ++launch) {
    const ReservedStreams streams = random.reserveStreams(3);
    for (std::uint64_t i = 0; i < streams.size(); ++i) draws.push_back(streams[i].nextLong());
  }
  return draws;
}

bool allDiffer(const std::vector<std::int64_t>& draws) {
  return std::set(draws.begin(), draws.end()).size() == draws.size();
}

BACKEND_TEST_CASE("successive reservations differ, and a saved state resumes them", "[reserve]") {
  const Engine engine = GENERATE(Engine::Philox, Engine::Pcg32, Engine::Mrg31k3p, Engine::Java);
  const std::unique_ptr<Random> random = makeRandom(1, backend, engine);
  std::vector<std::int64_t> draws = firstDraws(*random);
  CHECK(random->position() == 2000);
  const std::string state = random->saveState();
  const std::vector<std::int64_t> later = firstDraws(*random);
  CHECK(firstDraws(*restoreRandom(state, Backend::Cpu)) == later);
  draws.insert(draws.end(), later.begin(), later.end());
  CHECK(allDiffer(draws));
}

TEST_CASE("reservations differ between streams of one seed, and where a subclass repeats its words", "[reserve]") {
  CpuRandom first(1);
  CpuRandom second(1, {.streamNumber = 1});
  ScriptedRandom constant = ScriptedRandom::repeating({7});
  std::vector<std::int64_t> draws;
  for (Random* const random : std::array<Random*, 3>{&first, &second, &constant}) {
    for (const std::int64_t draw : firstDraws(*random)) draws.push_back(draw);
  }
  CHECK(allDiffer(draws));
}

TEST_CASE("the last of the most streams is one that CpuRandom can be set to", "[reserve]") {
  CpuRandom random(1);
  for (int launch = 0; launch < 100; ++launch) {
    const ReservedStreams streams = random.reserveStreams(ReservedStreams::maxSize);
    const std::uint64_t last = streams.size() - 1;
    CHECK(streams[last].nextLong() ==
          CpuRandom(streams.seed(), {.streamNumber = streams.streamNumber(last)}).nextLong());
  }
}

BACKEND_TEST_CASE("reserving values moves a generator as their fill does", "[reserve]") {
  const std::unique_ptr<Random> random = makeRandom(2, backend);
  random->nextInt();
  const std::unique_ptr<Random> twin = random->clone();
  const auto gammas = random->reserveValues(Gamma(0.3), 1001);
  const auto counts = random->reserveValues<float>(Poisson(40), 1001);
  std::vector<double> gotGammas(gammas.size());
  std::vector<float> gotCounts(counts.size());
  std::thread([&] {
    for (std::size_t i = gammas.size(); i-- > 0;) gotGammas[i] = gammas(i);
  }).join();
  for (std::size_t i = 0; i < counts.size(); ++i) gotCounts[i] = counts(i);
  CHECK(sameBits(gotGammas, draw(*twin, Gamma(0.3), Type::F64, {1001})));
  CHECK(sameBits(gotCounts, draw(*twin, Poisson(40), Type::F32, {1001})));
  CHECK(random->saveState() == twin->saveState());
  CHECK(isInvalid(gammas(UINT64_MAX)));
}

TEST_CASE("a run of reserved values is that part of the fill, and then the marker", "[reserve]") {
  const auto check = [](auto zero, const auto& law) {
    using T = decltype(zero);
    constexpr std::size_t size = 9001;
    CpuRandom parent(4);
    const std::unique_ptr<Random> random = parent.split();
    random->nextInt();
    const Values expected = draw(*random->clone(), law, typeOf<T>, {size});
    const auto values = random->reserveValues<T>(law, size);
    for (const std::uint64_t first : {std::uint64_t{0}, std::uint64_t{3}, size - 1, size, UINT64_MAX}) {
      CAPTURE(describe(law, typeOf<T>), first);
      const std::size_t within = size - std::min(first, size);
      std::vector<T> run(within + 2);
      values.fill(first, run);
      CHECK(sameBits(std::span(run).first(within), expected.slice(size - within, within)));
      CHECK(std::ranges::all_of(std::span(run).last(2), isInvalid<T>));
    }
  };
  check(0.0F, Normal(1, 2));
  check(0.0, Gamma(0.3));
  check(0, Poisson(40));
  check(std::uint64_t{}, Bits());
}

TEST_CASE("a refused reservation names its cause and leaves the generator where it was", "[reserve]") {
  CpuRandom random(3);
  const std::vector<double> shapes{1, 2};
  CHECK(throws<ArgumentError>([&] { return random.reserveStreams(-1); }, "-1"));
  CHECK(throws<ArgumentError>([&] { return random.reserveStreams(UINT64_MAX); }, "reserveStreams: count", "2^62"));
  CHECK(throws<ArgumentError>([&] { return random.reserveValues(Normal(), UINT64_MAX); }, "reserveValues: count"));
  CHECK(throws<ArgumentError>([&] { return random.reserveValues(Gamma(shapes), 2); }, "gamma must be numbers"));
  CHECK(throws<ArgumentError>([&] { return random.reserveValues<int>(Poisson(1e10), 2); }, "poisson", "i32"));
  CHECK(random.position() == 0);

  for (const Engine engine : {Engine::Pcg32, Engine::Java}) {
    const std::unique_ptr<Random> other = makeRandom(3, Backend::Cpu, engine);
    CHECK(throws<UnsupportedError>([&] { return other->reserveValues(Normal(), 2); }, "reserveValues", "philox"));
    CHECK(other->position() == 0);
  }
#if VARIATE_WITH_CUDA
  CHECK(throws<UnsupportedError>([] { return CpuRandom(0, Engine::Sobol32).reserveStreams(2); }, "sobol32"));
#endif
}

TEST_CASE("a PhiloxStream gives the default engine's words from any position", "[reserve]") {
  const std::uint64_t start = (std::uint64_t{1} << 34) - GENERATE(range(8, 12));
  const int passed = GENERATE(range(0, 5));
  CpuRandom random(7, {.streamNumber = 5});
  random.skip<std::uint32_t>(Bits(), start);
  PhiloxStream stream(7, 5, start);
  for (int round = 0; round < 4; ++round) {
    const auto [a, b, c, d] = stream.nextFour();
    for (const std::uint32_t word : {a, b, c, d, stream(), stream(), stream()}) CHECK(word == random());
    stream.discard(passed);
    random.skip<std::uint32_t>(Bits(), passed);
  }
}

TEMPLATE_TEST_CASE("only NaN is the marker of a real type", "[reserve]", float, double) {
  using Limits = std::numeric_limits<TestType>;
  CHECK(isInvalid(invalid<TestType>));
  CHECK(isInvalid(-invalid<TestType>));
  for (const TestType x : {TestType{0}, Limits::infinity(), -Limits::infinity(), Limits::lowest()}) {
    CHECK_FALSE(isInvalid(x));
  }
}

}  // namespace
}  // namespace variate::test
