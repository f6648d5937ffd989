// The kernels that run row laws.
#pragma once

#include <cuda_pipeline_primitives.h>

#include <cstdint>

#include "gpu/team.cuh"
#include "rows/row.hpp"

namespace variate::detail::gpu {

inline constexpr unsigned residentTeamBlocks = 4;

/// Work for one team may take all the registers, and so have more loads under way.
template <class Work>
concept RunsAlone = Work::runsAlone;

template <class Work>
__global__ void __launch_bounds__(mostLanes, RunsAlone<Work> ? 1 : residentTeamBlocks)
    runTeams(const __grid_constant__ Work work, std::uint64_t count, std::uint32_t lanes, std::uint64_t* verdict) {
  Team team(lanes, verdict);
  const int shift = __ffs(static_cast<int>(lanes)) - 1;
  const std::uint64_t teams = std::uint64_t{gridDim.x} * mostLanes >> shift;
  for (std::uint64_t item = (std::uint64_t{blockIdx.x} * mostLanes + threadIdx.x) >> shift; item < count;
       item += teams) {
    work(team, item);
  }
}

/// A block's rows in shared memory. Those that one thread takes are padded to an odd length, to spread them over banks.
struct StagedRows {
  explicit StagedRows(std::uint32_t elements)
      : length(elements),
        lanes(lanesFor(length)),
        pitch(lanes == 1 ? length | 1 : length),
        padding(length == pitch ? 0 : (1 << 20) / length + 1),
        together(mostLanes / lanes) {}

  [[nodiscard]] __device__ std::uint32_t placeOf(std::uint32_t element) const {
    return element + (element * padding >> 20);
  }

  std::uint32_t length;
  std::uint32_t lanes;
  std::uint32_t pitch;
  /// For each element, in units of 2^-20.
  std::uint32_t padding;
  std::uint32_t together;
};

/// Teams change rows in shared memory, so that global memory is read and written once, and in order.
template <class T, class Work>
__global__ void __launch_bounds__(mostLanes, residentTeamBlocks)
    changeStagedRows(const __grid_constant__ Work work, T* out, std::uint64_t count, StagedRows layout,
                     std::uint64_t* verdict) {
  extern __shared__ double stage[];
  T* const copy = reinterpret_cast<T*>(stage);
  const std::uint64_t first = std::uint64_t{blockIdx.x} * layout.together;
  const auto rows = static_cast<std::uint32_t>(min<std::uint64_t>(count - first, layout.together));
  const std::uint32_t elements = rows * layout.length;
  T* const own = out + first * layout.length;
  for (std::uint32_t i = threadIdx.x; i < elements; i += mostLanes) {
    __pipeline_memcpy_async(copy + layout.placeOf(i), own + i, sizeof(T));
  }
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
  Team team(layout.lanes, verdict);
  for (std::uint32_t row = threadIdx.x / layout.lanes; row < rows; row += mostLanes / layout.lanes) {
    work(team, first + row, copy + row * layout.pitch);
  }
  __syncthreads();
  for (std::uint32_t i = threadIdx.x; i < elements; i += mostLanes) own[i] = copy[layout.placeOf(i)];
}

inline constexpr unsigned lookUpThreads = 512;

/// Each thread looks up the four words of a Philox block at a time, in a copy of the table if it is `Small`.
template <class T, bool Small, class Table>
__global__ void __launch_bounds__(lookUpThreads)
    lookUpWords(const __grid_constant__ Table table, const __grid_constant__ Words words, T* out, std::uint64_t count) {
  extern __shared__ std::uint32_t copy[];
  if constexpr (Small) {
    for (std::uint32_t i = threadIdx.x; i < table.quickSize(); i += lookUpThreads) copy[i] = table.quick[i];
    __syncthreads();
  }
  struct alignas(16) Four {
    T values[4];
  };
  const std::uint32_t* const quick = Small ? copy : table.quick;
  const std::uint64_t thread = std::uint64_t{blockIdx.x} * lookUpThreads + threadIdx.x;
  const std::uint64_t threads = std::uint64_t{gridDim.x} * lookUpThreads;

  // The values before the first whole block and after the last go one by one, as do all of those from a buffer.
  const std::uint64_t head = words.buffer != nullptr ? count : min((0 - words.position) % 4, count);
  const std::uint64_t blocks = (count - head) / 4;
  for (std::uint64_t loose = thread; loose < count - 4 * blocks; loose += threads) {
    const std::uint64_t i = loose < head ? loose : loose + 4 * blocks;
    out[i] = static_cast<T>(table.finish(wordAt(words, i), quick, words, i));
  }
  const bool aligned = reinterpret_cast<std::uintptr_t>(out + head) % alignof(Four) == 0;
  for (std::uint64_t block = thread; block < blocks; block += threads) {
    const std::uint64_t i = head + 4 * block;
    const auto [a, b, c, d] = Philox::block(words.seed, (words.position + head) / 4 + block, words.stream);
    const std::uint32_t own[] = {a, b, c, d};
    Attempt<std::int32_t> attempts[4];
    for (int k = 0; k < 4; ++k) attempts[k] = table.first(own[k], quick);
    if (!allOf(attempts[0].stands, attempts[1].stands, attempts[2].stands, attempts[3].stands)) [[unlikely]] {
#pragma unroll
      for (int k = 0; k < 4; ++k) {
        if (!attempts[k].stands)
          attempts[k].value = static_cast<std::int32_t>(table.finish(own[k], quick, words, i + k));
      }
    }
    Four four;
    for (int k = 0; k < 4; ++k) four.values[k] = static_cast<T>(attempts[k].value);
    if (aligned) {
      *reinterpret_cast<Four*>(out + i) = four;
    } else {
      for (int k = 0; k < 4; ++k) out[i + k] = four.values[k];
    }
  }
}

}  // namespace variate::detail::gpu
