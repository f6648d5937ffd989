#include <algorithm>
#include <bit>
#include <type_traits>

#include "gpu/runtime.hpp"
#include "gpu/utilities.hpp"
#include "variate/math/real.hpp"

namespace variate::detail::gpu {
namespace {

constexpr unsigned mostThreads = 1024;
constexpr unsigned loadsPerThread = 8;
constexpr unsigned loadBytes = 16;

template <class T>
__device__ void wrapOne(T& value) {
  if (value == 1) value = 0;
}

__device__ bool holdsOne(float4 read) { return fmaxf(fmaxf(read.x, read.y), fmaxf(read.z, read.w)) == 1; }
__device__ bool holdsOne(double2 read) { return read.x == 1 || read.y == 1; }

/// The first `head` values come before an aligned address. Tiles are taken last first, since those may be in the cache.
template <class T>
__global__ void __launch_bounds__(mostThreads) wrapOnes(T* values, std::uint64_t count, unsigned head) {
  using Load = std::conditional_t<isFloat<T>, float4, double2>;
  constexpr unsigned perLoad = loadBytes / sizeof(T);
  const std::uint64_t loads = (count - head) / perLoad;
  const unsigned tile = blockDim.x * loadsPerThread;
  for (std::uint64_t done = std::uint64_t{blockIdx.x} * tile; done < loads; done += std::uint64_t{gridDim.x} * tile) {
    const auto size = static_cast<unsigned>(min(loads - done, std::uint64_t{tile}));
    T* const first = values + head + (loads - done - size) * perLoad;
    // All the loads come first, so that they are in flight together.
    Load read[loadsPerThread];
    for (unsigned k = 0; k < loadsPerThread; ++k) {
      read[k] = __ldcs(reinterpret_cast<const Load*>(first) + min(k * blockDim.x + threadIdx.x, size - 1));
    }
    bool found = false;
    for (const Load each : read) found |= holdsOne(each);
    if (!found) continue;
    for (unsigned i = threadIdx.x; i < size; i += blockDim.x) {
      for (unsigned j = 0; j < perLoad; ++j) wrapOne(first[i * perLoad + j]);
    }
  }
  if (blockIdx.x != 0) return;
  const std::uint64_t afterLoads = head + loads * perLoad + threadIdx.x;
  if (threadIdx.x < head) wrapOne(values[threadIdx.x]);
  if (afterLoads < count) wrapOne(values[afterLoads]);
}

template <class T>
void launch(T* values, std::uint64_t count, CudaStream stream, unsigned multiprocessors) {
  const std::uint64_t head = (0 - std::bit_cast<std::uintptr_t>(values)) % loadBytes / sizeof(T);
  const unsigned threads = multiprocessors == 0 ? mostThreads / 4 : mostThreads;
  const std::uint64_t tiles = count * sizeof(T) / (threads * loadsPerThread * loadBytes) + 1;
  const unsigned blocks = multiprocessors == 0 ? static_cast<unsigned>(tiles) : multiprocessors;
  wrapOnes<<<blocks, threads, 0, stream>>>(values, count, static_cast<unsigned>(std::min(head, count)));
}

}  // namespace

void launchWrapOnes(const Job& job, CudaStream stream, unsigned multiprocessors) {
  if (job.plan->type == Type::F32) {
    launch(static_cast<float*>(job.out), job.count, stream, multiprocessors);
  } else {
    launch(static_cast<double*>(job.out), job.count, stream, multiprocessors);
  }
  check(cudaGetLastError(), "kernel launch");
}

cudaError_t loadKernels() {
  cudaFuncAttributes attributes{};
  return cudaFuncGetAttributes(&attributes, wrapOnes<float>);
}

}  // namespace variate::detail::gpu
