// Kernels that belong to no law.
#pragma once

#include <cuda_runtime_api.h>

#include "core/job.hpp"

namespace variate::detail::gpu {

/// Queues `Executor::wrapOnes`, on that many multiprocessors, or with 0 on all.
void launchWrapOnes(const Job& job, CudaStream stream, unsigned multiprocessors = 0);

/// Fails if the current device cannot run the code that the library was built for.
cudaError_t loadKernels();

}  // namespace variate::detail::gpu
