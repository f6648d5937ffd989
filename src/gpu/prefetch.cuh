#pragma once

namespace variate::detail::gpu {

/// Starts some global memory on its way to the cache.
__device__ inline void prefetch(const void* address) { asm volatile("prefetch.global.L1 [%0];" : : "l"(address)); }

}  // namespace variate::detail::gpu
