// An engine at work on one backend.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "core/executor.hpp"
#include "core/job.hpp"
#include "variate/engines/tape.hpp"
#include "variate/options.hpp"
#include "variate/seed.hpp"

struct curandGenerator_st;  // NOLINT(readability-identifier-naming): cuRAND's own name

namespace variate {
class Random;
}

namespace variate::detail {

class Source {
 public:
  Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  /// Makes the job's values from the words at the tape's position, and moves the tape past them.
  virtual void produce(Job job, Tape& tape) = 0;

  /// Fills host memory with the words from `position` on, which are the next that the tape has not read.
  virtual void read(const Tape& tape, std::uint64_t position, std::span<std::uint32_t> words) = 0;
  /// How many words scalar calls read at a time.
  [[nodiscard]] virtual std::size_t scalarBatch() const { return 0; }
  /// How many of those are left.
  [[nodiscard]] virtual std::size_t unread(const Tape& tape) const { return tape.unread().size(); }

  /// Goes to the start of a seed's stream. If it refuses them, nothing changes.
  virtual void restart(const Seed& /*seed*/, const EngineOptions& /*options*/) {}
  /// Throws `UnsupportedError`, in the name of the call, unless the source follows the tape wherever that is moved.
  virtual void requireSeeking(std::string_view /*call*/) const {}
  /// Likewise, unless a child can be seeded from the source's words.
  virtual void requireSplitting() const {}
  /// How far a value moves the tape, given the words that its sampler takes.
  [[nodiscard]] virtual Stride strideOf(const LawInfo& /*law*/, Type /*type*/, std::uint64_t words) const {
    return {words};
  }

  /// The flags of these names in `Tape`.
  [[nodiscard]] virtual bool hasOwnDraws() const { return false; }
  [[nodiscard]] virtual bool hasOnlyOwnDraws() const { return false; }
  /// Makes one value in the engine's own way, or returns false. `words` is the generator that the tape belongs to.
  virtual bool drawOwn(const Request& /*request*/, Tape& /*tape*/, Random& /*words*/) { return false; }
  /// The same value sooner, for a call that the flags say is the engine's own.
  virtual double drawOwnPlain(PlainReal /*call*/, Tape& /*tape*/, Random& /*words*/) { return 0; }

  /// Whether the tape is the whole state, so that any backend can make the words, and a failed job costs nothing.
  [[nodiscard]] virtual bool isStateless() const { return false; }
  [[nodiscard]] virtual curandGenerator_st* curandGenerator() { return nullptr; }
};

/// The executor must outlive the source's use. Call `restart` first.
std::unique_ptr<Source> makeSource(Engine engine, Executor& executor);

/// The words at the tape's position: in `buffer`, or Philox's if that is null.
inline Words wordsAt(const Tape& tape, const std::uint32_t* buffer = nullptr) {
  return {tape.seed, tape.stream, tape.retryKey, tape.position(), buffer};
}

}  // namespace variate::detail
