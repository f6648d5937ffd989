// cuRAND writes Sobol points one dimension after another and takes no seed, so only its tables are used here.
#include <curand.h>
#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/check.hpp"
#include "cpu/instruction_set.hpp"
#include "cpu/threads.hpp"
#include "engines/curand_source.hpp"
#include "engines/sobol.hpp"
#include "engines/sobol_buffer.hpp"
#include "variate/engines/seed_hash.hpp"
#include "variate/error.hpp"

namespace variate::detail {
namespace {

/// The points that the CPU makes one axis at a time, while their rows stay in its cache.
constexpr std::uint64_t tilePoints = 256;
constexpr std::uint64_t valuesPerThread = 65536;

/// The table of a `sobol::Sequence`, from cuRAND's tables of `Word`.
template <class Word, class GetVectors, class GetScramble>
std::vector<std::uint64_t> tableOf(std::size_t dimensions, GetVectors getVectors, curandDirectionVectorSet_t set,
                                   GetScramble getScramble, bool scrambled) {
  constexpr std::size_t bits = 8 * sizeof(Word);
  Word(*vectors)[bits] = nullptr;
  Word* scramble = nullptr;
  checkCurand(getVectors(&vectors, set), "curandGetDirectionVectors");
  checkCurand(getScramble(&scramble), "curandGetScrambleConstants");
  std::vector<std::uint64_t> table((bits + 1) * dimensions);
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    if (scrambled) table[axis] = std::uint64_t{scramble[axis]} << (64 - bits);
    for (std::size_t bit = 0; bit < bits; ++bit) {
      table[(bit + 1) * dimensions + axis] = std::uint64_t{vectors[axis][bit]} << (64 - bits);
    }
  }
  return table;
}

/// The tape's position counts coordinates.
class SobolSource final : public Source {
 public:
  SobolSource(Engine engine, Executor& executor)
      : engine_(engine),
        has64Bits_(engine == Engine::Sobol64 || engine == Engine::ScrambledSobol64),
        executor_(executor),
        scalars_(has64Bits_, executor.instructionSet()) {}

  void restart(const Seed& seed, const EngineOptions& options) override {
    const auto dimensions = static_cast<std::uint32_t>(options.dimensions);
    std::vector<std::uint64_t> table = curandTable(dimensions);
    if (seed.value() != 0 || options.streamNumber != 0) {
      const std::uint64_t used = has64Bits_ ? UINT64_MAX : joinWords(0, UINT32_MAX);
      for (std::uint32_t axis = 0; axis < dimensions; ++axis) {
        table[axis] ^= seedHash(seed.value(), options.streamNumber, axis) & used;
      }
    }
    scalars_.clear();
    table_ = std::move(table);
    sequence_ = {table_.data(), dimensions, has64Bits_};
    deviceTable_ = nullptr;
  }

  void produce(Job job, Tape& tape) override {
    if (job.first == 0) checkFill(*job.plan, tape.position());
    job.words.position = tape.position();
    if (const auto gpu = executor_.gpu()) {
      sobol::launch({deviceTable(), sequence_.dimensions, has64Bits_}, job, gpu->stream);
    } else {
      sobol::withValues(*job.plan, [&](const auto& values) { walkOnHost(values, job); });
    }
    tape.advance(job.count);
  }

  void read(const Tape& /*tape*/, std::uint64_t /*position*/, std::span<std::uint32_t> /*words*/) override {
    refuse("this call");
  }

  [[nodiscard]] std::size_t scalarBatch() const override { return 65536; }
  [[nodiscard]] std::size_t unread(const Tape& tape) const override { return scalars_.heldFrom(tape.position()); }

  void requireSplitting() const override {
    throw UnsupportedError(
        fmt::format("split: the {} engine has one sequence; use fillShard for its parts, or seeds for replicates",
                    nameOf(engine_)));
  }

  [[nodiscard]] Stride strideOf(const LawInfo& law, Type /*type*/, std::uint64_t /*words*/) const override {
    if (!sobol::keepsSequence(law)) refuse(law.name);
    return {sequence_.dimensions, sequence_.dimensions, end()};
  }

  [[nodiscard]] bool hasOwnDraws() const override { return true; }
  [[nodiscard]] bool hasOnlyOwnDraws() const override { return true; }

  bool drawOwn(const Request& request, Tape& tape, Random& /*words*/) override {
    const LawInfo& law = request.law;
    if (!sobol::keepsSequence(law)) refuse(law.name);
    kernelFor(law, request.output.type);
    checkParameters(law, request.parameters, request.output.type);
    if (unread(tape) == 0) readAhead(law.name, tape);
    const std::uint64_t x = scalars_.coordinateAt(tape.position());
    sobol::withValues(law, request.parameters, nullptr, request.output.type, [&](const auto& values) {
      const auto value = cpu::runScalar(executor_.instructionSet(), [&] { return values(x, has64Bits_, 0); });
      std::memcpy(request.output.data, &value, sizeof value);
    });
    tape.advance(1);
    return true;
  }

  double drawOwnPlain(PlainReal call, Tape& tape, Random& /*words*/) override {
    if (unread(tape) == 0) readAhead(call == PlainReal::Gaussian ? Normal::name : Uniform::name, tape);
    scalars_.convert(call, tape.ready.at(static_cast<std::size_t>(call)));
    return tape.takeReady(call);
  }

 private:
  [[nodiscard]] std::vector<std::uint64_t> curandTable(std::size_t dimensions) const {
    const bool scrambled = engine_ == Engine::ScrambledSobol32 || engine_ == Engine::ScrambledSobol64;
    if (has64Bits_) {
      return tableOf<unsigned long long>(
          dimensions, curandGetDirectionVectors64,
          scrambled ? CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 : CURAND_DIRECTION_VECTORS_64_JOEKUO6,
          curandGetScrambleConstants64, scrambled);
    }
    return tableOf<unsigned>(
        dimensions, curandGetDirectionVectors32,
        scrambled ? CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 : CURAND_DIRECTION_VECTORS_32_JOEKUO6,
        curandGetScrambleConstants32, scrambled);
  }

  [[noreturn]] void refuse(std::string_view what) const {
    throw UnsupportedError(
        fmt::format("{} would spoil the sequence of the {} engine, which gives uniform, normal, lognormal and bits",
                    what, nameOf(engine_)));
  }

  /// The position after the last point.
  [[nodiscard]] std::uint64_t end() const {
    return has64Bits_ ? Stride{}.end : std::uint64_t{sequence_.dimensions} << 32;
  }

  void checkReach(std::string_view law, std::uint64_t position, std::uint64_t count) const {
    const std::uint64_t left = end() - std::min(position, end());
    if (count <= left) return;
    throw ArgumentError(fmt::format("{}: {} values would pass the last point of the {} engine, which has {} left", law,
                                    count, nameOf(engine_), left));
  }

  void checkFill(const Plan& plan, std::uint64_t position) const {
    if (!sobol::keepsSequence(plan.law)) refuse(plan.law.name);
    const std::uint32_t dimensions = sequence_.dimensions;
    if (plan.count % dimensions != 0) {
      throw ArgumentError(fmt::format("{}: the output's {} elements must be whole points of dimensions = {}",
                                      plan.law.name, plan.count, dimensions));
    }
    if (position % dimensions != 0) {
      throw ArgumentError(
          fmt::format("{}: a fill must start at a point, and scalar calls have taken {} of this point's {} coordinates",
                      plan.law.name, position % dimensions, dimensions));
    }
    checkReach(plan.law.name, position, plan.count);
  }

  void readAhead(std::string_view law, Tape& tape) {
    checkReach(law, tape.position(), 1);
    tape.dropReady();
    const std::uint64_t position = tape.position();
    const std::span<std::uint64_t> run =
        scalars_.startRun(position, std::min<std::uint64_t>(tape.batch, end() - position));
    walkOnHost(sobol::LeadingBits<std::uint64_t>(), {nullptr, run.data(), 0, run.size(), wordsAt(tape)});
  }

  template <class Values>
  void walkOnHost(const Values& values, const Job& job) const {
    const std::uint64_t tile = tilePoints * sequence_.dimensions;
    const auto work = [&](std::uint64_t first, std::uint64_t count) {
      cpu::runScalar(executor_.instructionSet(), [&, sequence = sequence_] {
        for (std::uint64_t start = first; start < first + count; start += tile) {
          const std::uint64_t stop = std::min(start + tile, first + count);
          for (std::uint64_t offset = start; offset < std::min(start + sequence.dimensions, stop); ++offset) {
            sobol::walk(sequence, values, job, offset, stop, 0);
          }
        }
      });
      return noIndex;
    };
    cpu::leastOverRanges(job.count, std::max(tile, valuesPerThread), executor_.threads(), work);
  }

  const std::uint64_t* deviceTable() {
    if (deviceTable_ == nullptr) {
      const std::size_t bytes = std::span(table_).size_bytes();
      void* const place = executor_.scratch(Scratch::Engine, bytes);
      executor_.copy(place, table_.data(), bytes);
      deviceTable_ = static_cast<const std::uint64_t*>(place);
    }
    return deviceTable_;
  }

  Engine engine_;
  bool has64Bits_;
  Executor& executor_;
  std::vector<std::uint64_t> table_;
  sobol::Sequence sequence_{};
  const std::uint64_t* deviceTable_ = nullptr;
  sobol::ScalarBuffer scalars_;
};

}  // namespace

std::unique_ptr<Source> makeSobolSource(Engine engine, Executor& executor) {
  return std::make_unique<SobolSource>(engine, executor);
}

}  // namespace variate::detail
