// Turning cuRAND's uniforms of exactly 1 into 0 takes a pass over them. Its slower generators leave memory bandwidth
// to spare, so that pass can follow on another stream while the generator makes the next piece.
#pragma once

#include <cuda_runtime_api.h>

#include <algorithm>
#include <cstdint>
#include <memory>

#include "core/job.hpp"
#include "gpu/runtime.hpp"
#include "gpu/utilities.hpp"

namespace variate::detail {

class Chaser {
 public:
  /// Each call to cuRAND costs some microseconds, which a smaller piece would not repay.
  static constexpr std::uint64_t leastPieceBytes = std::uint64_t{64} << 20;

  /// The generator's device must be current.
  explicit Chaser(const GpuOptions& generator) : generatorStream_(generator.stream) {
    int count = 0;
    gpu::check(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, generator.device),
               "cudaDeviceGetAttribute");
    // MTGP32 loses half its speed if the pass shares a multiprocessor with it.
    multiprocessors_ = static_cast<unsigned>(std::max(count / 4, 1));
    cudaStream_t stream = nullptr;
    gpu::check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "cudaStreamCreate");
    ownStream_.reset(stream);
    cudaEvent_t event = nullptr;
    gpu::check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "cudaEventCreate");
    event_.reset(event);
  }

  /// Has `generate` queue the job in pieces of whole MiB. They shrink, since nothing hides the pass over the last,
  /// but slowly, since the pass is little faster than the generator.
  template <class Generate>
  void run(const Job& job, Generate generate) {
    const std::uint64_t least = leastPieceBytes / job.plan->valueBytes;
    for (std::uint64_t done = 0; done < job.count;) {
      const std::uint64_t fifth = (job.count - done) / 5;
      const Job piece = job.slice(done, fifth - fifth % (least / 64) + least);
      generate(piece);
      done += piece.count;
      if (done < job.count) {
        order(generatorStream_, ownStream_.get());
        gpu::launchWrapOnes(piece, ownStream_.get(), multiprocessors_);
      } else {
        gpu::launchWrapOnes(piece, generatorStream_);
      }
    }
    order(ownStream_.get(), generatorStream_);
  }

 private:
  struct Destroy {
    void operator()(cudaStream_t stream) const { cudaStreamDestroy(stream); }
    void operator()(cudaEvent_t event) const { cudaEventDestroy(event); }
  };

  void order(CudaStream earlier, CudaStream later) {
    gpu::check(cudaEventRecord(event_.get(), earlier), "cudaEventRecord");
    gpu::check(cudaStreamWaitEvent(later, event_.get()), "cudaStreamWaitEvent");
  }

  CudaStream generatorStream_;
  unsigned multiprocessors_;
  std::unique_ptr<CUstream_st, Destroy> ownStream_;
  std::unique_ptr<CUevent_st, Destroy> event_;
};

}  // namespace variate::detail
