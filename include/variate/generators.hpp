// The library's own generators. Each is one engine on one backend.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "variate/config.hpp"
#include "variate/options.hpp"
#include "variate/random.hpp"
#include "variate/seed.hpp"
#include "variate/state.hpp"

struct curandGenerator_st;  // NOLINT(readability-identifier-naming): cuRAND's own name

namespace variate {

namespace detail {
class Executor;
class Source;
struct Resumer;
}  // namespace detail

/// What `CpuRandom` and `CurandRandom` share. Using one that was moved from throws `UnsupportedError`.
class VARIATE_API BuiltinRandom : public Random {
 public:
  BuiltinRandom(const BuiltinRandom&) = delete;
  BuiltinRandom& operator=(const BuiltinRandom&) = delete;
  ~BuiltinRandom() override;

  /// The most words that the scalar buffer may hold.
  static constexpr std::size_t maxScalarBuffer = std::size_t{1} << 26;

  /// Where the words come from.
  [[nodiscard]] Engine engine() const { return options_.engine; }
  /// The engine with its stream, substream and dimensions.
  [[nodiscard]] const EngineOptions& engineOptions() const { return options_; }

  void setStreamNumber(std::uint64_t number, std::uint64_t substream = 0) final;
  std::unique_ptr<Random> split() final;
  [[nodiscard]] std::unique_ptr<Random> clone() const final;
  [[nodiscard]] std::string saveState() const final;

  /// Sets how many words scalar calls fetch at a time, from the next refill on: 1 to `maxScalarBuffer`. This changes
  /// no value, except where cuRAND's engines serve scalar calls and standard fills in turn.
  void setScalarBufferSize(Extent words);
  /// The words in a refill.
  [[nodiscard]] std::size_t scalarBufferSize() const { return tape_.batch; }
  /// The words, or Sobol coordinates, that have been fetched and not yet drawn.
  [[nodiscard]] std::size_t scalarBufferRemaining() const;

 protected:
  /// Makes the source of an engine that `CpuRandom` and `CurandRandom` do not take.
  using SourceMaker = std::function<std::unique_ptr<detail::Source>(detail::Executor&)>;

  BuiltinRandom(Seed seed, const EngineOptions& engine, std::unique_ptr<detail::Executor> executor,
                const SourceMaker& makeSource = {});
  BuiltinRandom(BuiltinRandom&& other) noexcept;
  BuiltinRandom& operator=(BuiltinRandom&& other) noexcept;

  [[nodiscard]] detail::Executor& executor() const;
  [[nodiscard]] detail::Source& source() const;

 private:
  friend struct detail::Resumer;

  /// A generator with this one's backend and engine, for `resume` to place.
  [[nodiscard]] virtual std::unique_ptr<BuiltinRandom> sibling(const EngineOptions& engine) const = 0;
  [[nodiscard]] std::unique_ptr<Random> siblingAt(const Seed& seed, const EngineOptions& engine,
                                                  std::uint64_t position) const;
  void resume(const Seed& seed, const EngineOptions& engine, std::uint64_t position);

  void nextWords(std::span<std::uint32_t> words) final;
  void reseed(const Seed& seed) final;
  void skipWords(std::uint64_t count) final;
  bool drawOwn(const detail::Request& request) final;
  double drawOwnPlain(detail::PlainReal call) final;
  [[nodiscard]] detail::Stride strideOf(std::string_view call, const LawInfo& law, const Parameter* parameters,
                                        Type type) const final;
  [[nodiscard]] const EngineOptions* builtinEngine() const final { return &options_; }
  void drawAfter(std::uint64_t words, const detail::Request& request) final;
  void draw(const detail::Request& request) final;
  detail::Buffer allocate(std::size_t bytes, Memory memory) final;

  Seed seed_;
  EngineOptions options_;
  std::unique_ptr<detail::Executor> executor_;
  std::unique_ptr<detail::Source> source_;
};

/// Draws on the CPU, with vector instructions, and with threads for large fills. It never touches the GPU, so it takes
/// every pointer for host memory and refuses device views. One thread may use it at a time.
class VARIATE_API CpuRandom final : public BuiltinRandom {
 public:
  explicit CpuRandom(Seed seed = Seed::fromSystem(), const CpuOptions& options = {});
  CpuRandom(Seed seed, Engine engine, const CpuOptions& options = {});
  CpuRandom(Seed seed, const EngineOptions& engine, const CpuOptions& options = {});

  /// The instruction set in use, never `Best`.
  [[nodiscard]] InstructionSet instructionSet() const;

 private:
  [[nodiscard]] std::unique_ptr<BuiltinRandom> sibling(const EngineOptions& engine) const override;

  CpuOptions cpu_;
};

/// Draws on an NVIDIA GPU, into host or device memory. Constructing one with no GPU throws `GpuError`. One thread may
/// use it at a time.
class VARIATE_API CurandRandom final : public BuiltinRandom {
 public:
  explicit CurandRandom(Seed seed = Seed::fromSystem(), const GpuOptions& options = {});
  CurandRandom(Seed seed, Engine engine, const GpuOptions& options = {});
  CurandRandom(Seed seed, const EngineOptions& engine, const GpuOptions& options = {});

  [[nodiscard]] Backend backend() const override { return Backend::Gpu; }
  /// The device and the stream that fills are queued on. Children and clones inherit both.
  [[nodiscard]] int device() const;
  [[nodiscard]] CudaStream cudaStream() const;

  /// The `curandGenerator_t` that this object owns, or null for an engine that needs none.
  [[nodiscard]] curandGenerator_st* curandGenerator() const;

 private:
  [[nodiscard]] std::unique_ptr<BuiltinRandom> sibling(const EngineOptions& engine) const override;
};

/// A generator on the chosen backend. With the default engine, the numbers do not depend on that choice.
VARIATE_API std::unique_ptr<Random> makeRandom(Seed seed = Seed::fromSystem(), Backend backend = Backend::Auto,
                                               Engine engine = Engine::Philox, const GpuOptions& gpu = {});
/// The same, on a numbered stream or with dimensions: `makeRandom(42, Backend::Auto, {.streamNumber = rank})`.
VARIATE_API std::unique_ptr<Random> makeRandom(Seed seed, Backend backend, const EngineOptions& engine,
                                               const GpuOptions& gpu = {});

/// Resumes from the text of `Random::saveState`. It refuses what `readState` in state.hpp refuses.
VARIATE_API std::unique_ptr<Random> restoreRandom(std::string_view state, Backend backend = Backend::Auto,
                                                  const GpuOptions& gpu = {});

}  // namespace variate
