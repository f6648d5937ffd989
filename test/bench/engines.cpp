// The other engines on the CPU, scalar calls on every engine, and moving about in a stream.
#include <benchmark/benchmark.h>

#include <memory>
#include <string>

#include "fills.hpp"
#include "variate/generators.hpp"
#include "variate/system.hpp"

namespace variate::bench {
namespace {

template <class Call>
void addCall(Suite& suite, Engine engine, const std::string& name, Call call) {
  for (const Backend backend : {Backend::Cpu, Backend::Gpu}) {
    // cuRAND's CPU code takes seconds to seed MT19937.
    if (backend == Backend::Cpu && engine == Engine::Mt19937) continue;
    const auto ours = [=] {
      return repeat([call, random = std::shared_ptr(makeRandom(1, backend, engine))] {
        auto result = call(*random);
        benchmark::DoNotOptimize(result);
      });
    };
    const Group group = backend == Backend::Gpu ? Group::Gpu : Group::Scalar;
    suite.rows.push_back({group, "engine " + std::string(nameOf(engine)) + ": " + name, 1, ours});
  }
}

void addRows(Suite& suite) {
  for (const Engine engine : engines()) {
    if (engine == Engine::Java) continue;
    if (nameOf(engine).find("sobol") == std::string_view::npos) {
      addCall(suite, engine, "nextInt()", [](Random& random) { return random.nextInt(); });
    }
    addCall(suite, engine, "nextDouble()", [](Random& random) { return random.nextDouble(); });
    addCall(suite, engine, "nextGaussian()", [](Random& random) { return random.nextGaussian(); });
  }
  for (const Engine engine : {Engine::Philox, Engine::Mrg31k3p, Engine::Pcg32, Engine::XorShiftStar}) {
    addCall(suite, engine, "split()", [](Random& random) { return random.split(); });
    addCall(suite, engine, "skip 2^32 words, then nextInt()", [](Random& random) {
      random.skip<float>(Normal(), std::uint64_t{1} << 32);
      return random.nextInt();
    });
    for (const char* line : {"bits | u32", "normal | f32"}) {
      const Case draw = parseCases(line).front();
      const Fill fill(draw, suite.size.value_or(cpuSize));
      suite.rows.push_back({Group::Cpu, "engine " + std::string(nameOf(engine)) + ": " + draw.name(),
                            static_cast<double>(fill.values),
                            fillsOnHost(fill, [engine] { return makeRandom(1, Backend::Cpu, engine); })});
    }
  }
}

const Registration registration(addRows);

}  // namespace
}  // namespace variate::bench
