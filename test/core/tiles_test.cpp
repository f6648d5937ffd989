// The GPU's element kernels at each size of tile, in few enough launches for compute-sanitizer.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <variate/variate.hpp>
#include <vector>

#include "support/catch.hpp"
#include "support/verdict.hpp"

using namespace variate;

namespace {

/// Fills from the given word, `offset` elements into a device array, and compares with the CPU.
template <class T>
bool agrees(const AnyLaw& law, std::size_t count, int position, std::size_t offset, Engine engine = Engine::Philox) {
  CpuRandom cpu(7, engine);
  CurandRandom gpu(7, engine);
  for (int i = 0; i < position; ++i) CHECK(cpu.nextInt() == gpu.nextInt());
  std::vector<T> expected(offset + count + 1, T{9});
  Array<T> filled = Array<T>(expected).toDevice();
  gpu.fill(onDevice(filled.deviceData() + offset, count), law);
  cpu.fill(onHost(expected.data() + offset, count), law);
  return std::ranges::equal(filled.toHost(), expected);
}

template <class T>
void checkEveryPath(const AnyLaw& law) {
  // One value for each thread; a part of a step; whole steps and a remainder; the largest tiles.
  for (const std::size_t count : {1'001, 200'003, 600'005, 3'200'007}) {
    INFO(law.info().name << " in " << nameOf(typeOf<T>) << ", " << count << " values");
    CHECK(agrees<T>(law, count, 0, 0));
    CHECK(agrees<T>(law, count, 1, 3));
  }
}

}  // namespace

TEST_CASE("every size of tile gives the CPU's values, and writes nothing else", "[gpu][sanitizer]") {
  checkEveryPath<float>(Uniform());
  checkEveryPath<float>(Normal());
  checkEveryPath<double>(Exponential());
  checkEveryPath<float>(Gamma(0.3));
  checkEveryPath<double>(Gamma(2.5));
  checkEveryPath<double>(Beta(2, 5));
  checkEveryPath<std::int32_t>(NegativeBinomial(5, 0.3));
  checkEveryPath<std::uint8_t>(Bernoulli(0.3));
  checkEveryPath<std::int64_t>(Poisson(4));
}

TEST_CASE("a tile finishes more values than its queue holds", "[gpu][sanitizer]") {
  // Half of the first attempts are rejected.
  checkEveryPath<std::uint32_t>(UniformInt(0, (1U << 31) + 1));
}

TEST_CASE("tiles take parameters per element, and another engine's words", "[gpu][sanitizer]") {
  for (const std::size_t count : {1'001, 1'100'003}) {
    const Array<float> shapes = CpuRandom(1).sample<float>(Uniform(0.1, 10), {count});
    CHECK(agrees<float>(Gamma(shapes, shapes), count, 1, 1));
    CHECK(agrees<float>(Gamma(shapes, shapes), count, 0, 0));
    CHECK(agrees<float>(Normal(shapes, 2), count, 0, 0));
    CHECK(agrees<float>(Normal(shapes, 0.1), count, 0, 0));
    CHECK(agrees<std::int32_t>(Poisson(shapes), count, 0, 0));
    const Array<double> wide = CpuRandom(1).sample<double>(Uniform(0.1, 10), {count});
    CHECK(agrees<double>(Uniform(0, wide), count, 0, 0));
    CHECK(agrees<double>(Beta(wide, wide), count, 0, 0));
    CHECK(agrees<double>(Normal(shapes), count, 0, 0, Engine::Xorwow));
    CHECK(agrees<float>(Gamma(2.5), count, 3, 0, Engine::Xorwow));
  }
}

TEST_CASE("tiles cross a carry in Philox's counter", "[gpu][sanitizer]") {
  for (const std::uint64_t before : {400'000, 400'001}) {
    CpuRandom cpu(7);
    CurandRandom gpu(7);
    cpu.skip<std::uint32_t>(Bits(), (std::uint64_t{1} << 34) - before);
    gpu.skip<std::uint32_t>(Bits(), (std::uint64_t{1} << 34) - before);
    CHECK(std::ranges::equal(gpu.sample<float>(Normal(), {3'200'007}, Memory::Device).toHost(),
                             cpu.sample<float>(Normal(), {3'200'007})));
  }
}

TEST_CASE("tiles find the first bad element wherever it lies", "[gpu][sanitizer]") {
  constexpr std::size_t count = 1'100'003;
  Array<float> scales({count});
  std::ranges::fill(scales, 1.0F);
  // Each is the first in its turn: the last of all, in a whole step, and the very first.
  for (const std::size_t bad : {count - 1, std::size_t{777'777}, std::size_t{0}}) {
    scales[bad] = -1;
    for (const int position : {0, 1}) {
      CurandRandom gpu(7);
      gpu.skip<std::uint32_t>(Bits(), position);
      CHECK(test::throws<ArgumentError>([&] { return gpu.sample<float>(Normal(0, scales), {count}, Memory::Device); },
                                        test::text("scale[", bad, "] = -1")));
    }
  }
}
