#include "engines/curand_source.hpp"

#include <curand.h>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "engines/buffered_source.hpp"
#include "engines/curand_chaser.hpp"
#include "engines/curand_stand_in.hpp"
#include "gpu/runtime.hpp"
#include "variate/engines/seed_hash.hpp"
#include "variate/error.hpp"
#include "variate/laws/log_normal.hpp"
#include "variate/laws/normal.hpp"
#include "variate/laws/uniform.hpp"

namespace variate::detail {
namespace {

/// The most values in one call. Given 2^32, MTGP32 returns wrong numbers and MT19937 kills the CUDA context.
constexpr std::uint64_t mostPerCall = std::uint64_t{1} << 28;

curandRngType_t curandTypeOf(Engine engine) {
  switch (engine) {
    case Engine::Mrg32k3a: return CURAND_RNG_PSEUDO_MRG32K3A;
    case Engine::Mtgp32: return CURAND_RNG_PSEUDO_MTGP32;
    case Engine::Mt19937: return CURAND_RNG_PSEUDO_MT19937;
    case Engine::CurandPhilox: return CURAND_RNG_PSEUDO_PHILOX4_32_10;
    default: return CURAND_RNG_PSEUDO_XORWOW;
  }
}

struct DestroyGenerator {
  void operator()(curandGenerator_t generator) const { curandDestroyGenerator(generator); }
};

double argumentOf(const Plan& plan, std::size_t which) { return plan.parameters[which].number().as<double>(); }

/// Whether a plan is one of the calls that cuRAND has.
bool isStandard(const Plan& plan) {
  if (plan.operands) return false;
  if (&plan.law == &Uniform::info()) return argumentOf(plan, 0) == 0 && argumentOf(plan, 1) == 1;
  if (&plan.law != &Normal::info() && &plan.law != &LogNormal::info()) return false;
  return plan.type == Type::F64 || std::max(std::abs(argumentOf(plan, 0)), argumentOf(plan, 1)) <= largest<float>;
}

/// Null for a generator that has none.
std::unique_ptr<StandIn> standInFor(Engine engine, Executor& executor) {
  int version = 0;
  checkCurand(curandGetVersion(&version), "curandGetVersion");
  // Any release may change its default ordering.
  if (version / 100 != 104) return nullptr;
  if (engine == Engine::Mt19937) return makeMt19937StandIn(executor);
  if (engine == Engine::Mtgp32) return makeMtgp32StandIn(executor);
  return engine == Engine::Xorwow ? nullptr : makeLanesStandIn(engine, executor);
}

class CurandSource final : public BufferedSource {
 public:
  CurandSource(Engine engine, Executor& executor) : BufferedSource(executor), engine_(engine), gpu_(executor.gpu()) {
    if (gpu_) standIn_ = standInFor(engine, executor);
  }
  CurandSource(const CurandSource&) = delete;
  CurandSource& operator=(const CurandSource&) = delete;

  ~CurandSource() override {
    std::optional<gpu::DeviceScope> scope;
    if (gpu_) scope.emplace(gpu_->device);
    chaser_.reset();
    generator_.reset();
  }

  void restart(const Seed& seed, const EngineOptions& options) override {
    const auto scope = enter();
    // Setting the seed does not rewind. Setting the offset does, but the Mersenne twisters refuse that.
    const bool rewinds = generator_ && engine_ != Engine::Mtgp32 && engine_ != Engine::Mt19937;
    if (!rewinds) create();
    if (options.legacyOrdering) {
      checkCurand(curandSetGeneratorOrdering(handle(), CURAND_ORDERING_PSEUDO_LEGACY), "curandSetGeneratorOrdering");
      if (engine_ == Engine::Mrg32k3a || engine_ == Engine::Mtgp32) standIn_.reset();
    }
    const std::uint64_t key = options.streamNumber == 0 ? seed.value() : seedHash(seed.value(), options.streamNumber);
    checkCurand(curandSetPseudoRandomGeneratorSeed(handle(), key), "curandSetPseudoRandomGeneratorSeed");
    if (rewinds) checkCurand(curandSetGeneratorOffset(handle(), 0), "curandSetGeneratorOffset");
    if (standIn_) standIn_->restart(key);
  }

  void produce(Job job, Tape& tape) override {
    if (!isStandard(*job.plan)) {
      BufferedSource::produce(job, tape);
      return;
    }
    for (std::uint64_t done = 0; done < job.count; done += mostPerCall) {
      const Job part = job.slice(done, mostPerCall);
      &job.plan->law == &Uniform::info() ? uniforms(part) : normals(part);
    }
    // The words read ahead for scalar calls stay, but their retries must not be used twice.
    tape.origin += job.wordCount();
  }

  void read(const Tape& tape, std::uint64_t position, std::span<std::uint32_t> words) override {
    const auto scope = enter();
    BufferedSource::read(tape, position, words);
    if (gpu_) gpu::wait(gpu_->stream);
  }

  void requireSeeking(std::string_view call) const override {
    throw UnsupportedError(fmt::format("{}: cuRAND cannot save or seek the {} engine", call, nameOf(engine_)));
  }

  [[nodiscard]] std::size_t scalarBatch() const override { return 65536; }

  [[nodiscard]] curandGenerator_st* curandGenerator() override {
    if (standIn_) standIn_->catchUp(handle());
    // The caller may now move the generator at any time.
    standIn_.reset();
    return handle();
  }

 private:
  [[nodiscard]] curandGenerator_t handle() const { return generator_.get(); }

  void create() {
    curandGenerator_t made = nullptr;
    checkCurand((gpu_ ? curandCreateGenerator : curandCreateGeneratorHost)(&made, curandTypeOf(engine_)),
                "curandCreateGenerator");
    generator_.reset(made);
    if (gpu_) checkCurand(curandSetStream(made, gpu_->stream), "curandSetStream");
  }

  [[nodiscard]] std::optional<gpu::StreamScope> enter() const {
    return gpu_ ? std::optional<gpu::StreamScope>(std::in_place, *gpu_) : std::nullopt;
  }

  /// Has the stand-in make a call, or else readies the generator for it and returns false.
  bool standsIn(const CurandCall& call) {
    if (!standIn_) return false;
    if (standIn_->make(handle(), call)) return true;
    // It does not return on seeding, since a program that repeats itself would pay for catching up each time.
    if (!standIn_->giveWay(handle(), call)) standIn_.reset();
    return false;
  }

  void generate(std::span<std::uint32_t> words) override {
    for (std::size_t done = 0; done < words.size(); done += mostPerCall) {
      const std::uint64_t count = std::min<std::uint64_t>(mostPerCall, words.size() - done);
      if (standsIn({CurandCall::Kind::Words, Type::U32, &words[done], count})) continue;
      checkCurand(curandGenerate(handle(), &words[done], count), "curandGenerate");
    }
  }

  void uniforms(const Job& job) {
    if (standsIn({CurandCall::Kind::Uniforms, job.plan->type, job.out, job.count})) return;
    const auto generate = [this](const Job& part) {
      checkCurand(part.plan->type == Type::F32
                      ? curandGenerateUniform(handle(), static_cast<float*>(part.out), part.count)
                      : curandGenerateUniformDouble(handle(), static_cast<double*>(part.out), part.count),
                  "curandGenerateUniform");
    };
    // These two leave no bandwidth for the pass, and each call to MT19937 is slow to start.
    const bool chaseable = engine_ != Engine::Mt19937 && engine_ != Engine::CurandPhilox;
    if (gpu_ && chaseable && job.count * job.plan->valueBytes >= 2 * Chaser::leastPieceBytes) {
      if (!chaser_) chaser_.emplace(*gpu_);
      chaser_->run(job, generate);
    } else {
      generate(job);
      executor().wrapOnes(job);
    }
  }

  /// XORWOW and MRG32k3a write normals in pairs: they refuse an odd count, and a pair at an odd address kills the CUDA
  /// context. No generator's numbers depend on how a request is cut.
  void normals(const Job& job) {
    if (standsIn({CurandCall::Kind::Normals, job.plan->type, job.out, job.count})) return;
    const std::size_t valueBytes = job.plan->valueBytes;
    const std::size_t most = executor().batch();
    const bool aligned = std::bit_cast<std::uintptr_t>(job.out) % (2 * valueBytes) == 0;
    const std::uint64_t unit = engine_ == Engine::Xorwow || engine_ == Engine::Mrg32k3a ? 2 : 1;
    const std::uint64_t inPlace = aligned ? job.count - job.count % unit : 0;
    if (inPlace > 0) makeNormals(*job.plan, job.out, inPlace);
    for (std::uint64_t done = inPlace; done < job.count; done += most) {
      const Job part = job.slice(done, most);
      const std::size_t made = part.count + part.count % unit;
      void* const staged = executor().scratch(Scratch::Engine, made * valueBytes);
      makeNormals(*job.plan, staged, made);
      executor().copy(part.out, staged, part.count * valueBytes);
    }
  }

  void makeNormals(const Plan& plan, void* out, std::size_t count) {
    const bool plain = &plan.law == &Normal::info();
    const double mean = argumentOf(plan, 0);
    const double deviation = argumentOf(plan, 1);
    checkCurand(plan.type == Type::F32 ? (plain ? curandGenerateNormal : curandGenerateLogNormal)(
                                             handle(), static_cast<float*>(out), count, static_cast<float>(mean),
                                             static_cast<float>(deviation))
                                       : (plain ? curandGenerateNormalDouble : curandGenerateLogNormalDouble)(
                                             handle(), static_cast<double*>(out), count, mean, deviation),
                plain ? "curandGenerateNormal" : "curandGenerateLogNormal");
  }

  Engine engine_;
  std::optional<GpuOptions> gpu_;
  std::unique_ptr<curandGenerator_st, DestroyGenerator> generator_;
  std::optional<Chaser> chaser_;
  std::unique_ptr<StandIn> standIn_;
};

}  // namespace

void checkCurand(int status, std::string_view call) {
  if (status == CURAND_STATUS_ALLOCATION_FAILED) throw MemoryError(fmt::format("{} ran out of memory", call));
  if (status != CURAND_STATUS_SUCCESS) throw GpuError(fmt::format("{} failed with status {}", call, status));
}

std::unique_ptr<Source> makeCurandSource(Engine engine, Executor& executor) {
  return std::make_unique<CurandSource>(engine, executor);
}

}  // namespace variate::detail
