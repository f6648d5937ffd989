// The GPU backend: finds where a fill's memory is, moves what must move, and queues the kernels.
#include <fmt/format.h>

#include <algorithm>

#include "core/check.hpp"
#include "core/executor.hpp"
#include "core/row_plan.hpp"
#include "cpu/cpu_executor.hpp"
#include "engines/philox_source.hpp"
#include "gpu/gpu.hpp"
#include "gpu/runtime.hpp"
#include "gpu/utilities.hpp"
#include "variate/error.hpp"

namespace variate::detail::gpu {
namespace {

/// Below this many values, the CPU fills host memory sooner than a launch and a copy would.
constexpr std::uint64_t smallFill = 16384;

/// What a pointer points to. Kernels can write to all but `Host`, and the CPU can to all but `Device`.
enum class Place : std::uint8_t { Host, Managed, Device };

std::size_t elementsInArrays(const Plan& plan) {
  std::size_t total = 0;
  for (const Parameter& parameter : std::span(plan.parameters, plan.law.signature.size())) {
    if (parameter.isArray()) total += bytesOf(parameter) / sizeOf(parameter.type());
  }
  return total;
}

class GpuExecutor final : public Executor {
 public:
  explicit GpuExecutor(const GpuOptions& options) : options_{resolveDevice(options.device), options.stream} {}

  void fill(Plan& plan, Source& source, Tape& tape) override {
    if (plan.count == 0) return;
    const Place output = placeOf(plan, plan.out, plan.memory, "the output");
    if (plan.count * plan.valueLength < smallFill && source.isStateless() && output == Place::Host &&
        isAllOnHost(plan)) {
      PhiloxSource onHost(host_);
      host_.fill(plan, onHost, tape);
      return;
    }

    const StreamScope scope(options_);
    const bool inPlace = output != Place::Host;
    if (plan.rows) {
      startRows(plan, source.isStateless() && inPlace);
    } else if (plan.operands) {
      uploadParameters(plan);
      // One pass can check and draw only if a refusal then leaves the engine, and host memory, as they were.
      if (!source.isStateless() || !inPlace) launch(wholeOf(plan), true);
    }
    deliver(plan, source, tape, inPlace);
    if (plan.memory == Memory::Host && output != Place::Device) wait(options_.stream);
  }

  Buffer allocate(std::size_t bytes, Memory memory) override {
    if (memory == Memory::Host) return {bytes, memory};
    const StreamScope scope(options_);
    return {bytes, memory, options_.device};
  }

  [[nodiscard]] InstructionSet instructionSet() const override { return host_.instructionSet(); }
  [[nodiscard]] std::optional<GpuOptions> gpu() const override { return options_; }

  void run(const Job& job) override {
    if (job.plan->rows) {
      job.plan->law.code->rows->gpu.run(job, *this);
      check(cudaGetLastError(), "kernel launch");
    } else {
      launch(job, false);
    }
  }

  void wrapOnes(const Job& job) override { launchWrapOnes(job, options_.stream); }

  void copy(void* to, const void* from, std::size_t bytes) override {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, options_.stream), "cudaMemcpyAsync");
  }

  [[nodiscard]] std::size_t batch() const override { return std::size_t{1} << 23; }

 private:
  [[nodiscard]] Place placeOf(const Plan& plan, const void* pointer, Memory declared, std::string_view what) const {
    cudaPointerAttributes attributes{};
    check(cudaPointerGetAttributes(&attributes, pointer), "cudaPointerGetAttributes");
    const auto refuse = [&](std::string_view why) {
      throw ArgumentError(fmt::format("{}: {} {}", plan.law.name, what, why));
    };
    if (attributes.type == cudaMemoryTypeManaged) return Place::Managed;
    if (attributes.type == cudaMemoryTypeDevice) {
      if (attributes.device == options_.device) return Place::Device;
      refuse(fmt::format("is on device {}, and the generator on device {}", attributes.device, options_.device));
    }
    if (declared == Memory::Host) return Place::Host;
    // Pinned memory that the caller calls device memory is mapped, and is filled in stream order like the rest.
    if (attributes.devicePointer != pointer) refuse("is a device view of ordinary host memory");
    return Place::Managed;
  }

  [[nodiscard]] bool isOnHost(const Plan& plan, std::size_t which) const {
    const Parameter& parameter = plan.parameters[which];
    return placeOf(plan, parameter.data(), parameter.memory(), plan.law.signature[which].name) == Place::Host;
  }

  [[nodiscard]] bool isAllOnHost(const Plan& plan) const {
    for (std::size_t i = 0; i < plan.law.signature.size(); ++i) {
      if (plan.parameters[i].isArray() && !isOnHost(plan, i)) return false;
    }
    return true;
  }

  void uploadParameters(Plan& plan) {
    for (std::size_t i = 0; i < plan.law.signature.size(); ++i) {
      if (!plan.parameters[i].isArray() || !isOnHost(plan, i)) continue;
      const std::size_t bytes = bytesOf(plan.parameters[i]);
      void* const onDevice = scratch(Scratch::Parameters, bytes, i);
      copy(onDevice, plan.parameters[i].data(), bytes);
      plan.operands.value().of[i].data = onDevice;
    }
  }

  void startRows(Plan& plan, bool mayRefuseLate) {
    const RowCode& code = *plan.law.code->rows;
    // Checking a few parameters where they are saves waiting for the stream.
    const bool checkOnHost = isAllOnHost(plan) && elementsInArrays(plan) < smallFill;
    plan.rows->mayRefuseLate = mayRefuseLate && !checkOnHost;
    if (checkOnHost) code.cpu.check(plan, host_);
    uploadParameters(plan);
    if (!checkOnHost) code.gpu.check(plan, *this);
    code.gpu.prepare(plan, *this);
  }

  /// Queues a job. With parameters per element, it also waits for the kernel's verdict on them.
  void launch(const Job& job, bool checkOnly) {
    const Plan& plan = *job.plan;
    std::uint64_t* verdict = nullptr;
    if (plan.operands) {
      verdict = static_cast<std::uint64_t*>(scratch(Scratch::FirstInvalid, sizeof noIndex));
      check(cudaMemsetAsync(verdict, 0xFF, sizeof noIndex, options_.stream), "cudaMemsetAsync");
    }
    plan.kernel.launch(job, {*this, options_.stream, verdict, checkOnly});
    check(cudaGetLastError(), "kernel launch");
    if (verdict == nullptr) return;

    const auto fetch = [this](void* to, const void* from, std::size_t bytes) {
      copy(to, from, bytes);
      wait(options_.stream);
    };
    std::uint64_t invalid = noIndex;
    fetch(&invalid, verdict, sizeof invalid);
    if (invalid != noIndex) refuseElement(plan, invalid, fetch);
  }

  GpuOptions options_;
  CpuExecutor host_{{InstructionSet::Best, 1}};
};

}  // namespace

std::unique_ptr<Executor> makeExecutor(const GpuOptions& options) { return std::make_unique<GpuExecutor>(options); }

}  // namespace variate::detail::gpu
