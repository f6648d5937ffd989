// cuRAND's pseudorandom engines against direct calls.
#if VARIATE_WITH_CUDA

#include <cuda_runtime_api.h>

#include <cctype>

#include "engines/direct_curand.hpp"
#include "engines/engines.hpp"
#include "engines/oracles.hpp"
#include "support/catch.hpp"
#include "support/fit.hpp"
#include "support/rows.hpp"
#include "variate/variate.hpp"

namespace variate::test {
namespace {

constexpr std::uint64_t seed = 0x1234'5678'9ABC;

struct Kind {
  Engine engine;
  curandRngType_t type;
  bool makesPairs;
};
constexpr std::array<Kind, 5> kinds{{{Engine::Xorwow, CURAND_RNG_PSEUDO_XORWOW, true},
                                     {Engine::Mrg32k3a, CURAND_RNG_PSEUDO_MRG32K3A, true},
                                     {Engine::Mtgp32, CURAND_RNG_PSEUDO_MTGP32, false},
                                     {Engine::Mt19937, CURAND_RNG_PSEUDO_MT19937, false},
                                     {Engine::CurandPhilox, CURAND_RNG_PSEUDO_PHILOX4_32_10, false}}};
constexpr Kind xorwow = kinds.front();
constexpr Kind mrg32k3a = kinds[1];
constexpr Kind mtgp32 = kinds[2];
constexpr Kind mt19937 = kinds[3];
constexpr Kind philox = kinds.back();

DirectCurand directly(const Kind& kind, Backend backend) {
  DirectCurand direct(kind.type, backend);
  expectSuccess(curandSetPseudoRandomGeneratorSeed(direct.handle(), seed));
  return direct;
}

template <class T>
Array<T> withoutOnes(Array<T> uniforms) {
  std::replace(uniforms.data(), uniforms.data() + uniforms.size(), T{1}, T{0});
  return uniforms;
}

/// Makes each standard fill on both sides.
void checkProgram(Random& rng, DirectCurand& direct, const Kind& kind, std::size_t count, Memory memory,
                  std::size_t offset) {
  CAPTURE(count, memory, offset);
  const auto same = [&](const AnyLaw& law, const Values& theirs) {
    INFO(describe(law, theirs.type));
    CHECK(sameBits(draw(rng, law, theirs.type, {count}, memory, offset), theirs.slice(0, count)));
  };
  const std::size_t normals = kind.makesPairs ? count + count % 2 : count;
  same(Bits(), direct.call(curandGenerate, count));
  same(Normal(1, 2), direct.call(curandGenerateNormal, normals, 1.0F, 2.0F));
  same(Uniform(), withoutOnes(direct.call(curandGenerateUniform, count)));
  same(Normal(), direct.call(curandGenerateNormalDouble, normals, 0.0, 1.0));
  same(Uniform(), withoutOnes(direct.call(curandGenerateUniformDouble, count)));
  same(LogNormal(0.5, 0.25), direct.call(curandGenerateLogNormal, normals, 0.5F, 0.25F));
  same(LogNormal(-1, 3), direct.call(curandGenerateLogNormalDouble, normals, -1.0, 3.0));
  same(Bits(), direct.call(curandGenerate, count));
}

/// Draws batches on both sides until cuRAND gives a 1, as it does for about one float in 2^25.
void checkOneBecomesZero(const Kind& kind, Backend backend) {
  constexpr std::size_t count = 1 << 20;
  const std::unique_ptr<Random> rng = makeRandom(seed, backend, kind.engine);
  DirectCurand direct = directly(kind, backend);
  for (int batch = 0; batch < 1000; ++batch) {
    const Array<float> theirs = direct.call(curandGenerateUniform, count);
    const Array<float> ours = rng->nextFloat({count}, rng->nativeMemory()).toHost();
    const float* const one = std::ranges::find(theirs, 1.0F);
    if (one == theirs.end()) continue;
    CHECK(ours[one - theirs.begin()] == 0);
    return;
  }
  FAIL("cuRAND gave no 1");
}

BACKEND_TEST_CASE("a program of standard fills gets cuRAND's numbers", "[curand]") {
  for (const Kind& kind : kinds) {
    INFO(nameOf(kind.engine));
    const std::unique_ptr<Random> rng = makeRandom(seed, backend, kind.engine);
    DirectCurand direct = directly(kind, backend);
    for (const std::size_t count : {1000, 1, 3, 55, 70'001}) {
      for (const std::size_t offset : {0, 1, 2}) checkProgram(*rng, direct, kind, count, rng->nativeMemory(), offset);
      for (const std::size_t offset : {0, 1}) checkProgram(*rng, direct, kind, count, Memory::Host, offset);
    }
    // Scalar calls and other laws take cuRAND's words, in order.
    const Values words = direct.call(curandGenerate, 40'000);
    CHECK(sameBits(wordsOf(*rng, 5), words.slice(0, 5)));
    CHECK(sameBits(draw(*rng, Bits(), Type::U32, {39'995}), words.slice(5, 39'995)));
    // These run past a refill of the scalar buffer.
    CHECK(sameBits(wordsOf(*rng, 40'000), direct.call(curandGenerate, 40'000)));
  }
}

BACKEND_TEST_CASE("fills past the size of the staging buffer get cuRAND's numbers", "[curand][huge]") {
  const std::unique_ptr<Random> rng = makeRandom(seed, backend, xorwow.engine);
  DirectCurand direct = directly(xorwow, backend);
  const std::size_t count = (backend == Backend::Gpu ? 1 << 23 : 1 << 17) + 1001;
  checkProgram(*rng, direct, xorwow, count, Memory::Host, 0);
  checkProgram(*rng, direct, xorwow, count, rng->nativeMemory(), 1);
}

BACKEND_TEST_CASE("seeding again replays cuRAND's numbers", "[curand]") {
  const std::unique_ptr<Random> rng = makeRandom(99, backend, xorwow.engine);
  for (int round = 0; round < 2; ++round) {
    rng->nextGaussian();
    rng->setSeed(seed);
    DirectCurand direct = directly(xorwow, backend);
    checkProgram(*rng, direct, xorwow, 101, rng->nativeMemory(), 0);
  }
}

BACKEND_TEST_CASE("a refused call leaves cuRAND's generator where it was", "[curand]") {
  const std::unique_ptr<Random> rng = makeRandom(seed, backend, xorwow.engine);
  const std::vector shapes{1.0, -1.0};
  CHECK(throws<UnsupportedError>([&] { rng->skip<float>(Normal(), 1); }, "skip", "xorwow"));
  CHECK(throws<ArgumentError>([&] { return rng->sample(Gamma(shapes), {2}, rng->nativeMemory()); }, "shape[1]"));
  CHECK(throws<ArgumentError>([&] { return rng->next<float>(Uniform(0, 1e300)); }));
  DirectCurand direct = directly(xorwow, backend);
  checkProgram(*rng, direct, xorwow, 10, rng->nativeMemory(), 0);
}

TEST_CASE("fills that are made in pieces get cuRAND's numbers", "[curand][gpu]") {
  for (const Kind& kind : kinds) {
    INFO(nameOf(kind.engine));
    CurandRandom rng(seed, kind.engine);
    DirectCurand direct = directly(kind, Backend::Gpu);
    checkProgram(rng, direct, kind, 8'400'001, kind.makesPairs ? Memory::Device : Memory::Host, 1);
  }
}

/// Takes one step of a program on both sides. A capital letter stands for a fill large enough for our own kernels.
void checkStep(CurandRandom& rng, DirectCurand& direct, const Kind& kind, char step, std::size_t offset) {
  const std::size_t count = (std::isupper(step) != 0 ? 10 << 20 : 0) + 70'001;
  const auto same = [&](const AnyLaw& law, const Values& theirs) {
    CHECK(sameBits(draw(rng, law, theirs.type, {theirs.size()}, Memory::Device, offset), theirs));
  };
  const std::size_t normals = kind.makesPairs ? count + 1 : count;
  switch (std::tolower(step)) {
    case 'w': same(Bits(), direct.call(curandGenerate, count)); break;
    case 'f': same(Uniform(), withoutOnes(direct.call(curandGenerateUniform, count))); break;
    case 'd': same(Uniform(), withoutOnes(direct.call(curandGenerateUniformDouble, count))); break;
    case 'n': same(Normal(), direct.call(curandGenerateNormal, normals, 0.0F, 1.0F)); break;
    case 'm': same(Normal(), direct.call(curandGenerateNormalDouble, normals, 0.0, 1.0)); break;
    case 'l': same(LogNormal(), direct.call(curandGenerateLogNormal, normals, 0.0F, 1.0F)); break;
    case 'k': same(LogNormal(), direct.call(curandGenerateLogNormalDouble, normals, 0.0, 1.0)); break;
    case 'c': CHECK(sameBits(wordsOf(rng, 65'536), direct.call(curandGenerate, 65'536))); break;
    case 'h': {
      Array<std::uint32_t> words(Shape{count}, Memory::Device);
      expectSuccess(curandGenerate(rng.curandGenerator(), words.deviceData(), count));
      CHECK(sameBits(words.toHost(), direct.call(curandGenerate, count)));
      break;
    }
    default: rng.setSeed(seed), direct = directly(kind, Backend::Gpu);
  }
}

void checkSteps(const Kind& kind, std::string_view program) {
  CurandRandom rng(seed, kind.engine);
  DirectCurand direct = directly(kind, Backend::Gpu);
  for (std::size_t i = 0; i < program.size(); ++i) {
    CAPTURE(nameOf(kind.engine), program, i);
    checkStep(rng, direct, kind, program[i], i % 3);
  }
}

TEST_CASE("large uniform fills get cuRAND's numbers amid any other calls", "[curand][gpu]") {
  // Words, floats, doubles, normals and log-normals of both types, scalar calls, calls on the handle, and seeding.
  for (const std::string_view program : {"FwfcfsfFnfFlfFhF", "wDdddmdDkDdwF", "wwDsFDhdddd", "wwwDfD", "Fmddddw"}) {
    for (const Kind& kind : {mrg32k3a, philox}) checkSteps(kind, program);
  }
}

TEST_CASE("large uniform fills get the Mersenne twisters' numbers amid any other calls", "[curand][gpu]") {
  // The first of them starts at the head of a round of the twisters, and then within one.
  for (const std::string_view program : {"FwfcdsDFFnfFD", "wnmlkcDdwFhF"}) {
    for (const Kind& kind : {mtgp32, mt19937}) checkSteps(kind, program);
  }
}

TEST_CASE("large uniform fills keep the legacy ordering", "[curand][gpu]") {
  for (const Kind& kind : {mrg32k3a, mtgp32, mt19937, philox}) {
    INFO(nameOf(kind.engine));
    CurandRandom rng(seed, {.engine = kind.engine, .legacyOrdering = true});
    DirectCurand direct = directly(kind, Backend::Gpu);
    expectSuccess(curandSetGeneratorOrdering(direct.handle(), CURAND_ORDERING_PSEUDO_LEGACY));
    for (const char step : {'F', 'n', 'D', 'w'}) checkStep(rng, direct, kind, step, 0);
  }
}

TEST_CASE("cuRAND's uniforms of 1 become 0, in stream order", "[curand][gpu][huge]") {
  constexpr std::size_t count = 150'000'001;
  cudaStream_t stream = nullptr;
  REQUIRE(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) == cudaSuccess);
  std::vector<float> ours(count);
  for (const Kind& kind : kinds) {
    INFO(nameOf(kind.engine));
    CurandRandom rng(seed, kind.engine, {.stream = stream});
    CHECK(dynamic_cast<CurandRandom&>(*CurandRandom(1, kind.engine, {.stream = stream}).split()).cudaStream() ==
          stream);
    const Array<float> made = rng.nextFloat({count}, Memory::Device);
    cudaMemcpyAsync(ours.data(), made.deviceData(), count * sizeof(float), cudaMemcpyDefault, stream);
    REQUIRE(cudaStreamSynchronize(stream) == cudaSuccess);
    Array<float> theirs = directly(kind, Backend::Gpu).call(curandGenerateUniform, count);
    std::size_t ones = 0;
    for (float& value : std::span(theirs.data(), count)) {
      if (value == 1) value = 0, ++ones;
    }
    CHECK(ones > 0);
    CHECK(std::equal(ours.begin(), ours.end(), theirs.data()));
  }
  cudaStreamDestroy(stream);
}

TEST_CASE("a double of 1 becomes 0 wherever in a fill it falls", "[curand][gpu]") {
  struct Case {
    Kind kind;
    std::uint64_t seed;
    std::size_t place;
  };
  // About one double in 2^32 is 1 with these engines. A search over seeds found these.
  for (const Case& each : {Case{mrg32k3a, 4, 6'689'016}, Case{mtgp32, 186, 607'765}}) {
    DirectCurand direct(each.kind.type, Backend::Gpu);
    expectSuccess(curandSetPseudoRandomGeneratorSeed(direct.handle(), each.seed));
    REQUIRE(direct.call(curandGenerateUniformDouble, each.place + 1)[each.place] == 1);
    Array<double> out(Shape{1 << 24}, Memory::Device);
    // The 1 comes before the first aligned address, after the last, between them, and in a large fill.
    for (const auto [before, count, offset] :
         std::array<std::array<std::size_t, 3>, 4>{{{0, 4, 1}, {2, 3, 0}, {5000, 9001, 1}, {each.place, 1 << 24, 0}}}) {
      CAPTURE(nameOf(each.kind.engine), before);
      CurandRandom rng(each.seed, each.kind.engine);
      rng.fill(onDevice(out.deviceData(), each.place - before), Uniform());
      rng.fill(onDevice(out.deviceData() + offset, count), Uniform());
      double value = -1;
      cudaMemcpy(&value, out.deviceData() + offset + before, sizeof value, cudaMemcpyDefault);
      CHECK(value == 0);
    }
  }
}

TEST_CASE("cuRAND's uniforms of 1 become 0 on the CPU", "[curand]") { checkOneBecomesZero(philox, Backend::Cpu); }

BACKEND_TEST_CASE("cuRAND's uniforms of 1 become 0 in fills of one piece", "[curand][huge]") {
  checkOneBecomesZero(xorwow, backend);
}

TEST_CASE("a fill of more than 2^32 values ends as cuRAND's does", "[curand][gpu][huge]") {
  constexpr std::size_t tail = 1000;
  constexpr std::size_t count = (std::size_t{1} << 32) + tail;
  Array<float> out(Shape{count}, Memory::Device);
  const auto lastValues = [&] {
    std::vector<float> values(tail);
    cudaMemcpy(values.data(), out.deviceData() + count - tail, tail * sizeof(float), cudaMemcpyDefault);
    return values;
  };
  for (const Kind& kind : kinds) {
    INFO(nameOf(kind.engine));
    CurandRandom rng(seed, kind.engine);
    DirectCurand direct = directly(kind, Backend::Gpu);
    // Direct calls of a modest size, so that a 32-bit count within cuRAND would show.
    const auto theirs = [&](auto function, auto... arguments) {
      for (int part = 0; part < 16; ++part)
        expectSuccess(function(direct.handle(), out.deviceData(), 1 << 28, arguments...));
      return direct.call(function, tail, arguments...);
    };
    rng.nextFloat(out);
    const std::vector<float> uniforms = lastValues();
    CHECK(sameBits(uniforms, theirs(curandGenerateUniform)));
    rng.nextGaussian(out);
    const std::vector<float> normals = lastValues();
    CHECK(sameBits(normals, theirs(curandGenerateNormal, 0.0F, 1.0F)));
    rng.fill(onDevice(reinterpret_cast<std::uint32_t*>(out.deviceData()), count), Bits());
    theirs(curandGenerateUniform);
    CHECK(sameBits(draw(rng, Uniform(), Type::F32, {tail}), direct.call(curandGenerateUniform, tail)));
  }
}

BACKEND_TEST_CASE("the legacy ordering is cuRAND's, and survives seeding", "[curand]") {
  for (const Kind& kind : kinds) {
    if (kind.engine == Engine::Mt19937 && backend == Backend::Cpu) continue;
    INFO(nameOf(kind.engine));
    const std::unique_ptr<Random> rng = makeRandom(1, backend, {.engine = kind.engine, .legacyOrdering = true});
    rng->nextInt();
    rng->setSeed(seed);
    DirectCurand direct = directly(kind, backend);
    expectSuccess(curandSetGeneratorOrdering(direct.handle(), CURAND_ORDERING_PSEUDO_LEGACY));
    CHECK(sameBits(draw(*rng, Bits(), Type::U32, {100'000}), direct.call(curandGenerate, 100'000)));
  }
}

BACKEND_TEST_CASE("other laws fit on cuRAND's words, and split freely", "[curand]") {
  const Rows rows{{Gamma(0.5), halfGammaOracle()}, {Exponential(), standardExponentialOracle()}};
  const Maker make = seeded(backend, xorwow.engine);
  CHECK(rowsFit(*make(), rows));
  CHECK(rowsFitAsArrays(*make(), rows));
  CHECK(rowsKeepSplits(make, rows, {.skips = false}));
}

TEST_CASE("other laws on cuRAND's words are the same on both backends", "[curand][gpu]") {
  CpuRandom cpu(seed, xorwow.engine);
  CurandRandom gpu(seed, xorwow.engine);
  CHECK(gpu.curandGenerator() != nullptr);
  CHECK(cpu.nextInt() == gpu.nextInt());
  for (const Type type : {Type::F32, Type::F64}) {
    CHECK(sameBits(draw(gpu, Gamma(0.7), type, {100'001}), draw(cpu, Gamma(0.7), type, {100'001})));
  }
}

BACKEND_TEST_CASE("Poisson on cuRAND's words is exact where cuRAND's own is not", "[curand]") {
  const std::unique_ptr<Random> rng = makeRandom(seed, backend, Engine::Xorwow);
  CHECK(rng->next(Poisson(0)) == 0);
  CHECK(std::abs(draw(*rng, Poisson(1e10), Type::I64, {1})[0] - 1e10) < 1e6);
  CHECK(fits(*rng, Poisson(3000), Type::I32, poissonSumOracle(3000), backend == Backend::Gpu ? 1 << 28 : 1 << 20));
}

BACKEND_TEST_CASE("cuRAND's engines refuse to save, clone and skip, by name", "[curand]") {
  for (const Engine engine : curandEngines) {
    const std::unique_ptr<Random> rng = makeRandom(seed, backend, engine);
    std::vector<float> out(2);
    CHECK(throws<UnsupportedError>([&] { return rng->saveState(); }, "saveState", nameOf(engine)));
    CHECK(throws<UnsupportedError>([&] { return rng->clone(); }, "clone", nameOf(engine)));
    CHECK(throws<UnsupportedError>([&] { rng->skip<float>(Normal(), 2); }, "skip", nameOf(engine)));
    CHECK(throws<UnsupportedError>([&] { rng->fillShard(out, Normal(), 0, 2); }, "fillShard", nameOf(engine)));
    CHECK(throws<UnsupportedError>([&] { restoreRandom(writeState({{engine}}), backend); }, "restoreRandom"));
    CHECK(rng->position() == 0);
  }
}

}  // namespace
}  // namespace variate::test

#endif
