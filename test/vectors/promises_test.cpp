// What every row law promises: the same bits however it is drawn, and the same refusals on both backends.
#include <algorithm>
#include <cmath>
#include <limits>

#include "support/sameness.hpp"
#include "vectors/helpers.hpp"

namespace variate::test {
namespace {

/// Every row law at a width. The arrays live as long as this does.
struct Laws {
  Laws(std::size_t k, const Shape& batch) : shape(withAxis(batch, k)), sizes(uneven(shape.size())), tiny(sizes) {
    for (std::size_t i = 0; i < sizes.size(); i += k) sizes[i] = sizes[i + 1] = 4;
    for (double& alpha : tiny) alpha *= 1e-3 / static_cast<double>(k);
    const View<double> rows = onHost(sizes.data(), shape);
    all = {
        Dirichlet(rows),      Dirichlet(onHost(tiny.data(), shape)), Categorical(rows),      Multinomial(2 * k, rows),
        Multinomial(5, rows), MultivariateHypergeometric(rows, k),   WeightedChoice(rows, 2)};
    if (batch.rank() == 0) all.insert(all.end(), {Permutation(k), Choice(k + 9, k), Choice(std::int64_t{1} << 30, k)});
    if (k > 200) return;
    cov.assign(k * k, 0.5);
    for (std::size_t i = 0; i < k; i += 2) cov[i * k + i] = 1 + sizes[i];
    all.emplace_back(MultivariateNormal(rows, onHost(cov.data(), {k, k})));
  }

  static Shape withAxis(const Shape& batch, std::size_t k) { return batch.rank() == 0 ? Shape{k} : Shape{batch[0], k}; }

  /// Calls `check(law, type)` for the first two types of each law.
  template <class Check>
  void forEach(Check check) const {
    for (const AnyLaw& law : all) {
      for (const Type type : law.info().types.first(2)) check(law, type);
    }
  }

  Shape shape;
  std::vector<double> sizes;
  std::vector<double> tiny;
  std::vector<double> cov;
  std::vector<AnyLaw> all;
};

/// Whether a fill is refused with these phrases, and leaves the generator where it was.
template <class... Phrases>
Verdict refuses(Random& rng, const AnyLaw& law, Type type, const Shape& size, const Phrases&... phrases) {
  const std::uint64_t position = rng.position();
  const Verdict verdict = throws<ArgumentError>([&] { return draw(rng, law, type, size); }, phrases...);
  return rng.position() == position ? verdict : Verdict("the generator moved");
}

}  // namespace

TEST_CASE("row laws give the same bits on every instruction set and thread count", "[sameness]") {
  for (const std::size_t k : {3, 70, 2049}) {
    const Laws laws(k, {3});
    laws.forEach([&](const AnyLaw& law, Type type) { CHECK(sameOnInstructionSets(law, type, {1 + 1000 / k, 3})); });
  }
  const Laws laws(70, {});
  for (const AnyLaw& law : laws.all) CHECK(sameOnThreads(law, law.info().types.front(), {2500}));
}

BACKEND_TEST_CASE("splitting a fill between rows changes nothing, on any engine", "[sameness]") {
  const Laws laws(19, {});
  laws.forEach([&](const AnyLaw& law, Type type) {
    CHECK(keepsSplits([&] { return makeRandom(1, backend); }, law, type, {.count = 3000}));
    if (VARIATE_WITH_CUDA == 0) return;
    const auto xorwow = [&] { return makeRandom(1, backend, Engine::Xorwow); };
    CHECK(keepsSplits(xorwow, law, type, {.count = 500, .skips = false}));
    CHECK(sameBits(draw(*xorwow(), law, type, {500}),
                   draw(*makeRandom(1, Backend::Cpu, Engine::Xorwow), law, type, {500})));
  });
}

TEST_CASE("a subclass that supplies Philox's words gets Philox's rows", "[sameness]") {
  struct Relay final : Random {
    Relay() : Random(5) {}
    void nextWords(std::span<std::uint32_t> words) override { source.fill(words, Bits()); }
    CpuRandom source{5};
  };
  for (const std::size_t k : {3, 2049}) {
    const Laws laws(k, {});
    laws.forEach([&](const AnyLaw& law, Type type) {
      Relay relay;
      CpuRandom rng(5);
      CHECK(sameBits(draw(relay, law, type, {20 + 30000 / k}), draw(rng, law, type, {20 + 30000 / k})));
    });
  }
}

BACKEND_TEST_CASE("equal alphas give the same values in a fill of any size", "[sameness]") {
  const std::size_t count = backend == Backend::Gpu ? 1 << 20 : 1 << 10;
  for (const double each : {0.5, 2.5}) {
    const std::vector<double> alpha(16, each);
    for (const Type type : Dirichlet::info().types) {
      CHECK(sameBits(draw(*makeRandom(2, backend), Dirichlet(onHost(alpha.data(), {8})), type, {count}),
                     draw(*makeRandom(2, backend), Dirichlet(onHost(alpha.data(), {2, 8})), type, {count / 2, 2})));
    }
  }
}

TEST_CASE("row laws give the CPU's bits on the GPU", "[sameness][gpu]") {
  for (const std::size_t k : widths) {
    const std::size_t count = 3 + 20000 / k;
    const Laws shared(k, {});
    shared.forEach([&](const AnyLaw& law, Type type) { CHECK(sameOnGpu(law, type, {count})); });
    const Laws each(k, {count});
    each.forEach([&](const AnyLaw& law, Type type) { CHECK(sameOnGpu(law, type, {count})); });
  }
}

TEST_CASE("the GPU's tiles of multivariate normal rows give the CPU's bits", "[sameness][gpu]") {
  for (const std::size_t k : {5, 32, 33, 64, 65, 300}) {
    const std::size_t count = 600;
    std::vector<double> mean = uneven(count * k);
    // Scales far apart take the pivots out of order, and some components are constant.
    const std::vector<double> scales = uneven(k);
    for (const double spread : {0, 3}) {
      std::vector<double> cov(k * k);
      for (std::size_t i = 0; i < cov.size(); ++i) {
        cov[i] = std::pow(scales[i / k] * scales[i % k], spread) * (i / k == i % k ? 1 : 0.3);
      }
      const MultivariateNormal law(onHost(mean.data(), spread == 0 ? Shape{k} : Shape{count, k}),
                                   onHost(cov.data(), {k, k}));
      for (const Type type : MultivariateNormal::info().types) CHECK(sameOnGpu(law, type, {count}));
    }
  }
}

// Small enough for compute-sanitizer, and it reaches every kernel of the row laws but that of a huge permutation.
TEST_CASE("a few rows of each size of team give the CPU's bits on the GPU", "[gpu][sanitizer]") {
  CurandRandom gpu(9);
  CpuRandom cpu(9);
  const auto agrees = [&](const AnyLaw& law, std::size_t count) {
    const Type type = law.info().types[1];
    return sameBits(draw(gpu, law, type, {count}), draw(cpu, law, type, {count}));
  };
  for (const std::size_t k : {3, 6, 17, 129, 2049}) {
    const Laws laws(k, {});
    for (const AnyLaw& law : laws.all) CHECK(agrees(law, 5));
    CHECK(agrees(Categorical(laws.sizes), 1 << 15));
    if (k < 100) CHECK(agrees(WeightedChoice(laws.sizes, 2), 256));
    if (k > 200) continue;
    CHECK(agrees(Permutation(k), 300));
    const Array<double> cov = nativeCopy(gpu, laws.cov, {k, k});
    CHECK(sameBits(gpu.sample<double>(MultivariateNormal(laws.sizes, cov), {520}),
                   cpu.sample<double>(MultivariateNormal(laws.sizes, onHost(laws.cov.data(), {k, k})), {520})));
  }
  const std::vector<double> tooLongToStage = uneven(30000);
  CHECK(agrees(Dirichlet(tooLongToStage), 2));
}

TEST_CASE("large fills of rows give the CPU's bits on the GPU", "[sameness][gpu][huge]") {
  const Laws laws(40, {});
  const auto agrees = [](const AnyLaw& law, Type type, const Shape& size) {
    return sameBits(draw(*makeRandom(8, Backend::Gpu), law, type, size, Memory::Host),
                    draw(*makeRandom(8, Backend::Cpu), law, type, size));
  };
  for (const AnyLaw& law : laws.all) CHECK(agrees(law, law.info().types[1], {220'001}));
  const std::vector<double> weights = uneven(1 << 20);
  CHECK(agrees(Categorical(weights), Type::I32, {1 << 22}));
  CHECK(agrees(WeightedChoice(weights, 100'000), Type::I32, {1}));
  CHECK(agrees(WeightedChoice(std::span(weights).first(10'000), 128), Type::I64, {4000}));
  CHECK(agrees(Permutation(9'000'001), Type::I32, {1}));
  CHECK(agrees(Choice(20'000'000, 9'000'001), Type::I64, {1}));
}

BACKEND_TEST_CASE("rows go to a shape that ends in their length, or end to end in a flat range", "[shapes]") {
  const std::vector<double> alpha{1, 2, 3};
  const auto rng = makeRandom(3, backend);
  const Array<double> shaped = rng->sample(Dirichlet(alpha), {2, 5});
  CHECK(shaped.shape() == Shape{2, 5, 3});
  std::vector<double> flat(30);
  makeRandom(3, backend)->fill(flat, Dirichlet(alpha));
  CHECK(sameBits(flat, shaped));
  std::vector<double> shard(6);
  makeRandom(3, backend)->fillShard(shard, Dirichlet(alpha), 4, 10);
  CHECK(sameBits(shard, Values(shaped).slice(12, 6)));

  const std::uint64_t position = rng->position();
  CHECK(rng->sample(Dirichlet(alpha), {0}).shape() == Shape{0, 3});
  CHECK(rng->sample(Choice(5, 0), {4}).shape() == Shape{4, 0});
  rng->skip<int>(Permutation(0), 5);
  CHECK(
      throws<ArgumentError>([&] { rng->fill(onHost(flat.data(), {3, 10}), Dirichlet(alpha)); }, "{3, 10}", "end in 3"));
  CHECK(throws<ArgumentError>([&] { rng->fill(onHost(flat.data(), 29), Dirichlet(alpha)); }, "{29}", "whole rows"));
  CHECK(throws<ArgumentError>([&] { return rng->next(Dirichlet(alpha)); }, "row of 3"));
  CHECK(throws<ArgumentError>([&] { rng->fill(flat, Dirichlet(flat)); }, "overlaps"));
  CHECK(refuses(*rng, Dirichlet(onHost(flat.data(), {10, 3})), Type::F32, {4}, "{10, 3}", "{4}"));
  CHECK(rng->position() == position);
}

TEST_CASE("a row law refuses bad numbers and shapes when it is made", "[errors]") {
  const std::vector<double> row{1, 2, 3, 4};
  const std::vector<double> empty;
  CHECK(throws<ArgumentError>([] { return Dirichlet(2.0); }, "alpha = 2 must be an array"));
  CHECK(throws<ArgumentError>([&] { return Categorical(empty); }, "weights of shape {0}"));
  CHECK(throws<ArgumentError>([&] { return Multinomial(2.5, row); }, "n = 2.5 must be a whole number"));
  CHECK(throws<ArgumentError>([&] { return MultivariateNormal(row, onHost(row.data(), {2, 2})); }, "{4}", "{2, 2}"));
  CHECK(throws<ArgumentError>([] { return Permutation(-1); }, "n = -1"));
  CHECK(throws<ArgumentError>([&] { return Permutation(row); }, "n must be a number"));
  CHECK(throws<ArgumentError>([] { return Choice(3, 4); }, "k must be at most n", "n = 3, k = 4"));
  CHECK(throws<ArgumentError>([&] { return WeightedChoice(row, 5); }, "k = 5"));
}

BACKEND_TEST_CASE("a bad element or row is named, and the generator stays where it was", "[errors]") {
  const auto rng = makeRandom(4, backend);
  std::vector<float> values(30000, 1);
  values[3 * 7001 + 2] = std::numeric_limits<float>::quiet_NaN();
  values[3 * 9000] = -1;
  const Array<float> rows = nativeCopy(*rng, values, {10000, 3});
  CHECK(refuses(*rng, Dirichlet(rows), Type::F32, {10000}, "dirichlet: alpha[7001, 2] = nan must be in [0, 1e+18]"));
  CHECK(refuses(*rng, Categorical(rows), Type::I32, {10000}, "weights[7001, 2] = nan must be finite and at least 0"));
  CHECK(
      refuses(*rng, MultivariateHypergeometric(rows, 1), Type::I32, {10000}, "colors[7001, 2] = nan must be a whole"));

  const Array<double> sparse = nativeCopy<double>(*rng, {1, 2, 0, 0, 0, 0}, {3, 2});
  const Array<std::int64_t> n = nativeCopy<std::int64_t>(*rng, {3, 0, 7}, {3});
  CHECK(refuses(*rng, Categorical(sparse), Type::I32, {5, 3}, "all 0", "weights[1, :]"));
  CHECK(refuses(*rng, Multinomial(n, sparse), Type::I32, {3}, "all 0", "n[2] = 7, pvals[2, :]"));
  CHECK(refuses(*rng, MultivariateHypergeometric(sparse, n), Type::I32, {3}, "colors[2, :], nsample[2] = 7"));
  CHECK(refuses(*rng, WeightedChoice(sparse, 2), Type::I32, {3}, "at least k above 0", "weights[1, :], k = 2"));

  const std::vector<double> huge{0x1p62, 0x1p62};
  CHECK(refuses(*rng, MultivariateHypergeometric(huge, 1), Type::I64, {1}, "at most 2^62"));
  CHECK(refuses(*rng, Multinomial(3e9, huge), Type::I32, {1}, "fit the output type"));
  CHECK(refuses(*rng, Choice(3e9, 1), Type::I32, {1}, "fit the output type"));

  const auto refusesCov = [&](const std::vector<double>& cov, const char* phrase) {
    const Array<double> matrix = nativeCopy(*rng, cov, {2, 2});
    return refuses(*rng, MultivariateNormal(huge, matrix), Type::F64, {1}, phrase);
  };
  CHECK(refusesCov({1, 0.5, 0.25, 1}, "symmetric (given cov[0, 1] = 0.5, cov[1, 0] = 0.25)"));
  CHECK(refusesCov({1, 1.001, 1.001, 1}, "positive semidefinite"));
  CHECK(refusesCov({0, 1, 1, 0}, "positive semidefinite"));
  CHECK(refusesCov({1, 0, 0, -1}, "positive semidefinite"));
}

BACKEND_TEST_CASE("one bad row among rows of any length is refused, whatever the engine", "[errors]") {
  std::vector<Engine> engines{Engine::Philox};
  if (backend == Backend::Gpu) engines.push_back(Engine::Xorwow);
  for (const Engine engine : engines) {
    const auto rng = makeRandom(5, backend, engine);
    for (const std::size_t k : {3, 70, 2049}) {
      const auto rowsWith = [&](double last, double others = 1) {
        std::vector<double> values(9 * k, 1);
        std::fill_n(&values[7 * k], k, others);
        values[8 * k - 1] = last;
        return nativeCopy(*rng, values, {9, k});
      };
      const std::string element = text("[7, ", k - 1, "] = ");
      for (const double bad : {-1e-300, std::nan(""), std::numeric_limits<double>::infinity()}) {
        const Array<double> rows = rowsWith(bad);
        CHECK(refuses(*rng, Categorical(rows), Type::I32, {9}, element));
        CHECK(refuses(*rng, Dirichlet(rows), Type::F32, {9}, element));
      }
      const Array<double> large = rowsWith(1.000001e18);
      for (const Type type : Dirichlet::info().types) CHECK(refuses(*rng, Dirichlet(large), type, {9}, element));
      const Array<double> zeros = rowsWith(0, 0);
      CHECK(refuses(*rng, Categorical(zeros), Type::I32, {9}, "all 0", "weights[7, :]"));
    }
    CHECK(sameBits(draw(*rng, Bits(), Type::U32, {8}), draw(*makeRandom(5, backend, engine), Bits(), Type::U32, {8})));
  }
}

BACKEND_TEST_CASE("rows from denormal to huge give an error or values in the support", "[sweep]") {
  const auto rng = makeRandom(6, backend);
  CpuRandom chooser(7);
  int accepted = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const std::size_t k = 1 + chooser.nextInt(2 << chooser.nextInt(8));
    const int top = chooser.nextBoolean() ? chooser.nextInt(-1074, 1024) : chooser.nextInt(-20, 62);
    std::vector<double> row(k);
    for (double& x : row) x = std::ldexp(chooser.nextInt(4) / 2.0, top - chooser.nextInt(1 << chooser.nextInt(12)));
    std::vector<double> whole = row;
    for (double& x : whole) x = std::floor(x);
    const std::int64_t n = chooser.nextLong(std::int64_t{1} << chooser.nextInt(63));
    CAPTURE(row, n);

    const auto attempt = [&](const AnyLaw& law, Type type, auto isSound) {
      try {
        const Values values = draw(*rng, law, type, {law.info().yieldsRows ? 4 : 200});
        CAPTURE(describe(law, type));
        CHECK(inSupport(values, {}));
        bool sound = true;
        for (std::size_t i = 0; i < values.size(); ++i) sound = sound && isSound(values, i);
        CHECK(sound);
        ++accepted;
      } catch (const ArgumentError& error) {
        CHECK(std::string_view(error.what()).starts_with(law.info().name));
      }
    };
    // Whether an element keeps to its limit, and the row that it starts has the total.
    const auto keeps = [k](Wide total, Wide slack, auto limitAt) {
      return [=](const Values& values, std::size_t i) {
        Wide sum = 0;
        for (std::size_t j = 0; i % k == 0 && j < k; ++j) sum += values[i + j];
        return values[i] >= 0 && values[i] <= limitAt(i % k) && (i % k > 0 || std::abs(sum - total) <= slack);
      };
    };
    const auto unlessZero = [&](std::size_t i) { return row[i] > 0 ? unbounded : 0; };
    const auto isWeighted = [&](const Values& values, std::size_t i) {
      return row.at(static_cast<std::size_t>(values[i])) > 0;
    };
    const Type real = trial % 2 == 0 ? Type::F32 : Type::F64;
    attempt(Dirichlet(row), real, keeps(std::ranges::max(row) > 0 ? 1 : 0, 1e-6, unlessZero));
    attempt(Categorical(row), Type::I32, isWeighted);
    attempt(WeightedChoice(row, 1 + k / 4), Type::I64, isWeighted);
    attempt(Multinomial(n, row), Type::I64, keeps(static_cast<Wide>(n), 0, unlessZero));
    attempt(MultivariateHypergeometric(whole, n), Type::I64,
            keeps(static_cast<Wide>(n), 0, [&](std::size_t i) { return whole[i]; }));
    std::vector<double> cov(k * k);
    for (std::size_t i = 0; i < cov.size(); ++i) cov[i] = std::sqrt(row[i / k]) * std::sqrt(row[i % k]);
    attempt(MultivariateNormal(row, onHost(cov.data(), {k, k})), real, [](const Values&, std::size_t) { return true; });
  }
  CHECK(accepted > 1200);
}

}  // namespace variate::test
