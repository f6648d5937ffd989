// Sobol points against cuRAND's, and what may be made of them.
#if VARIATE_WITH_CUDA

#include <cfloat>
#include <cmath>

#include "engines/direct_curand.hpp"
#include "engines/engines.hpp"
#include "engines/oracles.hpp"
#include "support/catch.hpp"
#include "support/statistics.hpp"
#include "variate/variate.hpp"

namespace variate::test {
namespace {

constexpr std::array curandTypes{CURAND_RNG_QUASI_SOBOL32, CURAND_RNG_QUASI_SCRAMBLED_SOBOL32, CURAND_RNG_QUASI_SOBOL64,
                                 CURAND_RNG_QUASI_SCRAMBLED_SOBOL64};

std::unique_ptr<Random> makeSobol(Seed seed, Backend backend, int dimensions, Engine engine = Engine::Sobol32) {
  return makeRandom(seed, backend, {.engine = engine, .dimensions = dimensions});
}

/// cuRAND's output, which runs through one dimension at a time, as rows.
template <class T>
std::vector<T> asRows(const Array<T>& columns, std::size_t dimensions) {
  const std::size_t points = columns.size() / dimensions;
  std::vector<T> rows(columns.size());
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = columns.data()[i % dimensions * points + i / dimensions];
  return rows;
}

template <class T>
std::vector<T> belowOne(std::vector<T> uniforms) {
  std::ranges::replace(uniforms, T{1}, std::nextafter(T{1}, T{0}));
  return uniforms;
}

Wide largestGap(const Values& a, const Values& b) {
  Wide gap = 0;
  for (std::size_t i = 0; i < a.size(); ++i) gap = std::max(gap, std::abs(a[i] - b[i]));
  return gap;
}

/// The relative error in z's tail probability against p's, scaled to be about the relative error in a large z.
Wide quantileError(Wide z, Wide p) {
  return std::abs(normalTail(p < 0.5L ? -z : z) / std::min(p, 1 - p) - 1) / (1 + z * z);
}

BACKEND_TEST_CASE("Sobol's seed 0 gives cuRAND's points, as rows", "[sobol]") {
  struct Case {
    int dimensions;
    std::size_t points;
    std::uint64_t skipped;
  };
  for (std::size_t kind = 0; kind < sobolEngines.size(); ++kind) {
    for (const Case& each : {Case{1, 70'001, 0}, Case{7, 3001, 12'345}, Case{20'000, 3, (1U << 31) - 1}}) {
      INFO(nameOf(sobolEngines[kind]) << " in " << each.dimensions);
      const std::unique_ptr<Random> rng = makeSobol(0, backend, each.dimensions, sobolEngines[kind]);
      DirectCurand direct(curandTypes[kind], backend);
      expectSuccess(curandSetQuasiRandomGeneratorDimensions(direct.handle(), each.dimensions));
      expectSuccess(curandSetGeneratorOffset(direct.handle(), each.skipped));
      rng->skip<float>(Uniform(), each.skipped);

      const auto ours = [&](const AnyLaw& law, Type type) {
        return draw(*rng, law, type, {each.points, each.dimensions});
      };
      const auto theirs = [&](auto function, auto... arguments) {
        return asRows(direct.call(function, each.points * each.dimensions, arguments...), each.dimensions);
      };
      CHECK(sameBits(ours(Uniform(), Type::F64), belowOne(theirs(curandGenerateUniformDouble))));
      CHECK(sameBits(ours(Uniform(), Type::F32), belowOne(theirs(curandGenerateUniform))));
      CHECK((kind < 2 ? sameBits(ours(Bits(), Type::U32), theirs(curandGenerate))
                      : sameBits(ours(Bits(), Type::U64), theirs(curandGenerateLongLong))));
      CHECK(largestGap(ours(Normal(1, 2), Type::F64), theirs(curandGenerateNormalDouble, 1.0, 2.0)) < 1e-9);
      CHECK(largestGap(ours(Normal(), Type::F32), theirs(curandGenerateNormal, 0.0F, 1.0F)) < 1e-5);
    }
  }
}

TEST_CASE("Sobol's normals invert the CDF, far into the tails", "[sobol]") {
  // In one dimension, point 2^k - 1 lies at 2^-k.
  for (int k = 1; k <= 52; ++k) {
    for (const std::uint64_t back : {1, 2, 3}) {
      const std::unique_ptr<Random> rng = makeSobol(0, Backend::Cpu, 1, Engine::Sobol64);
      rng->skip<double>(Normal(), (std::uint64_t{2} << k) - back);
      const std::uint64_t x = rng->clone()->next<std::uint64_t>(Bits());
      CAPTURE(k, back);
      CHECK(quantileError(rng->clone()->next<float>(Normal()), ((x >> 32) + 0.5L) * 0x1p-32L) < 6 * FLT_EPSILON);
      CHECK(quantileError(rng->nextGaussian(), ((x >> 11) + 0.5L) * 0x1p-53L) < 6 * DBL_EPSILON);
    }
  }
}

TEST_CASE("Sobol's float normals invert the CDF across its range", "[sobol]") {
  constexpr std::size_t count = 1 << 17;
  const Array<std::uint32_t> words = makeSobol(3, Backend::Cpu, 1)->sample<std::uint32_t>(Bits(), {count});
  const Array<float> normals = makeSobol(3, Backend::Cpu, 1)->sample<float>(Normal(), {count});
  Wide worst = 0;
  for (std::size_t i = 0; i < count; ++i)
    worst = std::max(worst, quantileError(normals[i], (words[i] + 0.5L) * 0x1p-32L));
  CHECK(worst < 6 * FLT_EPSILON);
}

BACKEND_TEST_CASE("a shifted Sobol sequence keeps one point in each stratum", "[sobol]") {
  for (const Engine engine : sobolEngines) {
    const Values points = draw(*makeSobol(5, backend, 2, engine), Uniform(), Type::F64, {1024, 2});
    std::vector<int> squares(1024);
    for (std::size_t i = 0; i < 1024; ++i)
      ++squares.at(32 * static_cast<int>(32 * points[2 * i]) + static_cast<int>(32 * points[2 * i + 1]));
    CHECK(squares == std::vector<int>(1024, 1));
  }
}

TEST_CASE("Sobol replicates give honest error bars, far below Monte Carlo's", "[sobol]") {
  constexpr int replicates = 400;
  constexpr int points = 256;
  double sum = 0;
  double squares = 0;
  for (int seed = 1; seed <= replicates; ++seed) {
    const std::unique_ptr<Random> rng = makeSobol(seed, Backend::Cpu, 3);
    double error = -0.125;
    for (int i = 0; i < points; ++i) error += rng->nextDouble() * rng->nextDouble() * rng->nextDouble() / points;
    sum += error;
    squares += error * error;
  }
  const double deviation = std::sqrt(squares / replicates);
  CHECK(estimateFits(sum / replicates, 0, deviation / std::sqrt(replicates)));
  CHECK(deviation < std::sqrt((1.0 / 27 - 1.0 / 64) / points) / 5);
}

BACKEND_TEST_CASE("Sobol's shards count points, and its parameters may differ by axis", "[sobol]") {
  constexpr std::size_t total = 50'000;
  const std::vector<double> means{0, 10, 20};
  CpuRandom whole(6, {.engine = Engine::ScrambledSobol64, .dimensions = 3}, {.threads = 3});
  const std::unique_ptr<Random> rng = restoreRandom(whole.saveState(), backend);
  const Array<double> standard = whole.sample(Normal(), {total, 3});
  std::vector<double> expected;
  for (std::size_t i = 3 * 777; i < 3 * 877; ++i) expected.push_back(standard.data()[i] + means[i % 3]);
  Array<double> shard(Shape{100, 3}, rng->nativeMemory());
  rng->fillShard(shard, Normal(means, 1), 777, total);
  CHECK(sameBits(shard.toHost(), expected));
  CHECK(rng->saveState() == whole.saveState());
  CHECK(std::abs(rng->next(LogNormal()) / std::exp(whole.nextGaussian()) - 1) < 1e-15);
}

BACKEND_TEST_CASE("Sobol's scalar calls give a fill's values, in any mixture and with any buffer", "[sobol]") {
  constexpr std::size_t points = 3000;
  constexpr std::size_t dimensions = 7;
  for (const Engine engine : sobolEngines) {
    const auto make = [&] { return makeSobol(8, backend, dimensions, engine); };
    const Array<float> floats = make()->nextFloat({points * dimensions});
    const Array<double> doubles = make()->nextDouble({points * dimensions});
    const Array<double> normals = make()->nextGaussian({points * dimensions});
    for (const std::size_t buffer : {1, 5, 512}) {
      CAPTURE(nameOf(engine), buffer);
      const std::unique_ptr<Random> rng = make();
      dynamic_cast<BuiltinRandom&>(*rng).setScalarBufferSize(buffer);
      rng->setSeed(9);
      rng->nextGaussian();
      rng->setSeed(8);
      CpuRandom chooser(buffer);
      std::size_t wrong = 0;
      for (std::size_t i = 0; i < floats.size(); i = rng->position()) {
        const int call = chooser.nextInt(2000);
        if (call < 3) {
          rng->skip<float>(Uniform(), call * call * call);
        } else if (call % 4 == 0) {
          wrong += rng->nextFloat() != floats[i] ? 1 : 0;
        } else if (call % 4 == 1) {
          wrong += rng->nextDouble() != doubles[i] ? 1 : 0;
        } else {
          wrong += (call % 4 == 2 ? rng->nextGaussian() : rng->next(Normal())) != normals[i] ? 1 : 0;
        }
      }
      CHECK(wrong == 0);
    }
  }
}

TEST_CASE("Sobol's scalar buffer grows to its size, and tells what is left", "[sobol]") {
  CpuRandom rng(1, Engine::Sobol64);
  rng.setScalarBufferSize(10);
  CHECK(rng.scalarBufferRemaining() == 0);
  for (const std::size_t run : {4, 8, 10, 10}) {
    for (std::size_t left = run; left > 0; --left) {
      rng.nextDouble();
      CHECK(rng.scalarBufferRemaining() == left - 1);
    }
  }
}

TEST_CASE("Sobol gives the CPU's bits on the GPU", "[sobol][gpu]") {
  for (const Engine engine : sobolEngines) {
    const std::unique_ptr<Random> cpu = makeSobol(7, Backend::Cpu, 5, engine);
    const std::unique_ptr<Random> gpu = makeSobol(7, Backend::Gpu, 5, engine);
    for (const AnyLaw& law : std::array<AnyLaw, 4>{Uniform(), Uniform(-1, 2), Normal(), LogNormal(1, 2)}) {
      for (const Type type : {Type::F32, Type::F64}) {
        INFO(nameOf(engine) << ": " << describe(law, type));
        CHECK(sameBits(draw(*gpu, law, type, {200'001, 5}), draw(*cpu, law, type, {200'001, 5})));
      }
    }
    // A host fill this large is made in pieces that end within a point.
    CHECK(sameBits(gpu->nextFloat({1'700'000, 5}), cpu->nextFloat({1'700'000, 5})));
  }
}

BACKEND_TEST_CASE("Sobol refuses what would spoil its sequence, and stays where it was", "[sobol]") {
  const std::unique_ptr<Random> rng = makeSobol(0, backend, 3);
  CHECK(throws<UnsupportedError>([&] { rng->sample(Gamma(2), {4, 3}); }, "gamma", "sobol32"));
  CHECK(throws<UnsupportedError>([&] { rng->next(Poisson(2)); }, "poisson", "sobol32"));
  CHECK(throws<UnsupportedError>([&] { rng->skip<double>(Gamma(2), 1); }, "gamma", "sobol32"));
  CHECK(throws<UnsupportedError>([&] { rng->nextInt(6); }, "sobol32"));
  CHECK(throws<UnsupportedError>([&] { rng->split(); }, "split", "sobol32"));
  CHECK(throws<ArgumentError>([&] { rng->nextDouble({4}); }, "4 elements", "dimensions = 3"));
  CHECK(throws<ArgumentError>([&] { rng->nextDouble({3, 4}); }, "{3, 4}", "dimensions = 3"));
  CHECK(rng->position() == 0);
  rng->nextDouble();
  CHECK(throws<ArgumentError>([&] { rng->nextDouble({1, 3}); }, "start at a point", "1 of"));
}

BACKEND_TEST_CASE("a 32-bit Sobol sequence ends after 2^32 points", "[sobol]") {
  const std::unique_ptr<Random> rng = makeSobol(0, backend, 1);
  CHECK(throws<ArgumentError>([&] { rng->skip<float>(Uniform(), (1LL << 32) + 1); }, "4294967296"));
  const std::unique_ptr<Random> top = rng->clone();
  top->skip<float>(Uniform(), 0xAAAA'AAAA);  // whose Gray code is all ones
  CHECK(top->clone()->nextFloat() == 1 - 0x1p-24F);
  CHECK(draw(*top, Uniform(), Type::F64, {1})[0] == 1 - 0x1p-53);

  rng->skip<float>(Uniform(), (1LL << 32) - 2);
  CHECK(throws<ArgumentError>([&] { rng->nextFloat({3}); }, "last point", "2 left"));
  CHECK(sameBits(draw(*rng, Bits(), Type::U32, {2}), std::array<std::uint32_t, 2>{0x8000'0001, 1}));
  CHECK(throws<ArgumentError>([&] { rng->nextFloat(); }, "last point"));
}

}  // namespace
}  // namespace variate::test

#endif
