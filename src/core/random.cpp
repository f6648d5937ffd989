#include "variate/random.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/check.hpp"
#include "core/float_mode.hpp"
#include "cpu/cpu_executor.hpp"
#include "cpu/instruction_set.hpp"
#include "engines/buffered_source.hpp"
#include "variate/error.hpp"

namespace variate {
namespace {

[[noreturn]] void refuseSubclass(std::string_view call, std::string_view hook) {
  throw UnsupportedError(fmt::format("{}: this subclass of Random does not override {}", call, hook));
}

/// Throws if `count` values from the position on would pass the end.
void checkReach(std::string_view call, std::string_view name, std::uint64_t count, std::uint64_t position,
                const detail::Stride& stride) {
  if (stride.words == 0) return;
  const std::uint64_t most = (stride.end - std::min(position, stride.end)) / stride.words;
  if (count <= most) return;
  throw ArgumentError(
      fmt::format("{}: {} = {} must be at most {}, which reaches the end of the stream", call, name, count, most));
}

/// Makes nothing, so that a fill on it only runs the checks.
class NoSource final : public detail::Source {
  void produce(detail::Job /*job*/, detail::Tape& /*tape*/) override {}
  void read(const detail::Tape& /*tape*/, std::uint64_t /*position*/, std::span<std::uint32_t> /*words*/) override {}
};

/// The words of a user's subclass.
template <class NextWords>
class SubclassSource final : public detail::BufferedSource {
 public:
  SubclassSource(detail::Executor& executor, NextWords nextWords) : BufferedSource(executor), nextWords_(nextWords) {}

 private:
  void generate(std::span<std::uint32_t> words) override { nextWords_(words); }
  NextWords nextWords_;
};

}  // namespace

Random::Random(Seed seed, std::uint64_t position) : instructionSet_(detail::cpu::resolve(InstructionSet::Best)) {
  tape_.start(seed.value(), 0, position);
}

Random::Random(Random&& other) noexcept
    : tape_(std::exchange(other.tape_, {})),
      instructionSet_(other.instructionSet_),
      java_(std::exchange(other.java_, nullptr)) {}

Random& Random::operator=(Random&& other) noexcept {
  tape_ = std::exchange(other.tape_, {});
  instructionSet_ = other.instructionSet_;
  java_ = std::exchange(other.java_, nullptr);
  return *this;
}

Random::~Random() = default;

void Random::reseed(const Seed& seed) {
  restart(seed.value());
  tape_.start(seed.value(), tape_.stream, 0);
}

void Random::setStreamNumber(std::uint64_t /*number*/, std::uint64_t /*substream*/) {
  refuseSubclass("setStreamNumber", "it");
}
std::unique_ptr<Random> Random::split() { refuseSubclass("split", "it"); }
std::unique_ptr<Random> Random::clone() const { refuseSubclass("clone", "it"); }
std::string Random::saveState() const { refuseSubclass("saveState", "it"); }

void Random::nextBytes(std::span<std::byte> bytes) {
  nextBytes(std::span(reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()));
}

void Random::skipWords(std::uint64_t /*count*/) { refuseSubclass("skip", "skipWords, which skip and fillShard need"); }

void Random::draw(const detail::Request& request) {
  const detail::StandardFloatMode mode;
  detail::Plan plan(request);
  detail::CpuExecutor executor({instructionSet_, 1});
  SubclassSource source(executor, [this](std::span<std::uint32_t> words) { nextWords(words); });
  executor.fill(plan, source, tape_);
}

detail::Buffer Random::allocate(std::size_t bytes, Memory memory) {
  return detail::CpuExecutor({instructionSet_, 1}).allocate(bytes, memory);
}

void Random::drawOne(const LawInfo& law, const Parameter* parameters, Type type, void* value) {
  if (detail::hasArrays(law, parameters)) [[unlikely]] {
    draw({law, parameters, {value, type, Memory::Host, 1}});
    return;
  }
  // The law's code sets the float mode for itself, and reading that takes as long as a draw.
  if (tape_.hasOwnDraws) [[unlikely]] {
    const detail::StandardFloatMode mode;
    if (drawOwn({law, parameters, {value, type, Memory::Host, 1}})) return;
  }
  const detail::Kernel& kernel = detail::kernelFor(law, type);
  if (!tape_.holds(kernel.words)) {
    const detail::StandardFloatMode mode;
    // An engine that cannot go back must not be read for a call that is then refused.
    detail::checkParameters(law, parameters, type);
    readAhead(kernel.words);
  }
  if (!law.code->one(instructionSet_, parameters, type, {tape_.peek(), tape_.retryKey, tape_.position()}, value)) {
    const detail::StandardFloatMode mode;
    detail::checkParameters(law, parameters, type);
  }
  tape_.used += kernel.words;
}

detail::Stride Random::strideOf(std::string_view /*call*/, const LawInfo& law, const Parameter* parameters,
                                Type type) const {
  return {detail::wordsPerValue(law, parameters, type)};
}

void Random::passOver(std::uint64_t words) {
  skipWords(words - std::min<std::uint64_t>(words, tape_.unread().size()));
  tape_.advance(words);
}

void Random::skipValues(std::string_view call, const LawInfo& law, const Parameter* parameters, Type type,
                        std::uint64_t count) {
  const detail::StandardFloatMode mode;
  const detail::Stride stride = strideOf(call, law, parameters, type);
  detail::checkParameters(law, parameters, type);
  checkReach(call, "count", count, tape_.position(), stride);
  passOver(count * stride.words);
}

void Random::drawShard(const detail::Request& request, std::uint64_t first, std::uint64_t total) {
  const detail::StandardFloatMode mode;
  const detail::Stride stride = strideOf("fillShard", request.law, request.parameters, request.output.type);
  const std::uint64_t count = detail::Plan(request).count / stride.group;
  if (first > total || count > total - first) {
    throw ArgumentError(fmt::format("fillShard: first = {} plus the output's {} values must be at most total = {}",
                                    first, count, total));
  }
  checkReach("fillShard", "total", total, tape_.position(), stride);
  drawAfter(first * stride.words, request);
  passOver((total - first - count) * stride.words);
}

void Random::drawAfter(std::uint64_t words, const detail::Request& request) {
  // A subclass cannot go back, so everything that might refuse runs before it moves.
  detail::Plan plan(request);
  NoSource none;
  detail::CpuExecutor({instructionSet_, 1}).fill(plan, none, tape_);
  passOver(words);
  draw(request);
}

void Random::readAhead(std::size_t count) {
  std::vector<std::uint32_t>& ahead = tape_.ahead;
  ahead.erase(ahead.begin(), ahead.begin() + static_cast<std::ptrdiff_t>(tape_.used));
  tape_.origin += std::exchange(tape_.used, 0);
  const std::size_t kept = ahead.size();
  ahead.resize(std::max(count, kept + tape_.batch));
  try {
    nextWords(std::span(ahead).subspan(kept));
  } catch (...) {
    ahead.resize(kept);
    throw;
  }
}

}  // namespace variate
