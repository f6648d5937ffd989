// The multivariate normal's matrix product, in tiles. Each sum takes its columns in order, as `Columns::combine` does.
#pragma once

#include <cuda_pipeline_primitives.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "gpu/prefetch.cuh"
#include "gpu/runtime.hpp"
#include "gpu/steps.cuh"
#include "variate/math/real.hpp"

namespace variate::detail::gpu {

/// A block takes a tile of the output, and its columns pass through shared memory a chunk at a time. A warp takes a few
/// components, so that it can stop at their depth, and each of its lanes takes those of a few rows. `Across` warps
/// share the same rows.
template <class T, unsigned Across, class Product>
class ProductTile {
  static constexpr unsigned warps = 8;
  static constexpr unsigned rowsPerLane = Across == warps ? 4 : 2;
  static constexpr unsigned width = 8;

 public:
  static constexpr unsigned threads = warps * warpLanes;
  static constexpr unsigned residentBlocks = (isFloat<T> ? 3 : 2) + (Across == warps ? 0 : 1);
  static constexpr unsigned rows = warps / Across * rowsPerLane * warpLanes;
  static constexpr unsigned components = Across * width;

  /// The last tile overlaps the one before, and so is whole too.
  __device__ ProductTile(const Product& product, std::uint32_t allRows)
      : product_(product), k_(product.loadings.k), firstRow_(min(blockIdx.y * rows, allRows - rows)) {}

  __device__ void run() {
    __shared__ Memory memory;
    const unsigned first = blockIdx.x * components;
    // Warps w and w + 4 share a scheduler, so a shallow one is paired with a deep one.
    const unsigned own = threadIdx.x / warpLanes;
    const unsigned place = own < warps / 2 ? own : 3 * warps / 2 - 1 - own;
    const unsigned offset = place % Across * width;
    const unsigned row = place / Across * rowsPerLane * warpLanes;
    const auto depthBelow = [&](unsigned end) { return product_.factor.depths[min(end, k_) - 1]; };
    const unsigned depth = first + offset < k_ ? depthBelow(first + offset + width) : 0;
    const unsigned deepest = depthBelow(first + components);
    const auto start = [&](unsigned step) {
      if (step * chunk < deepest) load(memory.chunks[step % stages], first, step * chunk);
      __pipeline_commit();
    };
    for (unsigned step = 0; step + 1 < stages; ++step) start(step);
    if (!product_.sharesMean && first + offset < k_) {
      for (unsigned r = threadIdx.x % warpLanes; r < rowsPerLane * warpLanes; r += warpLanes) {
        prefetch(product_.meanOf(firstRow_ + row + r).addressOf(first + offset));
      }
    }
    for (unsigned step = 0, done = 0; done < deepest; ++step, done += chunk) {
      __pipeline_wait_prior(stages - 2);
      __syncthreads();
      start(step + stages - 1);
      if (done < depth)
        accumulate(memory.chunks[step % stages], row + threadIdx.x % warpLanes, offset, min(depth - done, +chunk));
    }
    __syncthreads();
    if (first + offset < k_) store(memory.turned[own], firstRow_ + row, first + offset);
  }

 private:
  static constexpr unsigned vector = 16 / sizeof(T);
  static constexpr unsigned chunk = rowsPerLane * vector;
  /// The chunks in shared memory: one in use, and the rest on their way.
  static constexpr unsigned stages = 3;

  template <unsigned Count>
  struct alignas(16) Values {
    T of[Count];
  };

  /// The padding spreads the lanes over the banks.
  struct Chunk {
    alignas(16) T normals[rows][chunk + vector];
    alignas(16) T loadings[chunk][components];
  };
  union Memory {
    Chunk chunks[stages];
    T turned[warps][warpLanes][width + 1];
  };

  /// An element some rows further down, by one multiply-add.
  template <class Element>
  [[nodiscard]] __device__ Element* below(Element* element, unsigned count) const {
    using Byte = std::conditional_t<std::is_const_v<Element>, const char, char>;
    const auto bytesPerColumn = static_cast<unsigned>(count * sizeof(T));
    return reinterpret_cast<Element*>(reinterpret_cast<Byte*>(element) + std::size_t{k_} * bytesPerColumn);
  }

  /// Past the last column, the loadings are 0 and the normals repeat.
  __device__ void load(Chunk& memory, unsigned firstComponent, unsigned firstColumn) const {
    const unsigned c = threadIdx.x % chunk;
    const unsigned row = threadIdx.x / chunk;
    const T* const from = product_.normals + std::size_t{firstRow_ + row} * k_ + min(firstColumn + c, k_ - 1);
#pragma unroll
    for (unsigned step = 0; step < rows; step += threads / chunk) {
      __pipeline_memcpy_async(&memory.normals[row + step][c], below(from, step), sizeof(T));
    }
    constexpr unsigned perColumn = components / vector;
    static_assert(chunk * perColumn <= threads);
    const unsigned column = threadIdx.x / perColumn;
    const unsigned i = threadIdx.x % perColumn * vector;
    if (column >= chunk) return;
    auto* const to = reinterpret_cast<Values<vector>*>(&memory.loadings[column][i]);
    if (firstColumn + column < k_ && firstComponent + i < k_) {
      __pipeline_memcpy_async(to, product_.loadings.column(firstColumn + column) + firstComponent + i, sizeof *to);
    } else {
      *to = {};
    }
  }

  __device__ void accumulate(const Chunk& memory, unsigned row, unsigned offset, unsigned columns) {
#pragma unroll 2
    for (unsigned c = 0; c < columns; c += vector) {
      Values<vector> normals[rowsPerLane];
#pragma unroll
      for (unsigned r = 0; r < rowsPerLane; ++r) {
        normals[r] = reinterpret_cast<const Values<vector>&>(memory.normals[row + r * warpLanes][c]);
      }
#pragma unroll
      for (unsigned v = 0; v < vector; ++v) {
        const auto loadings = reinterpret_cast<const Values<width>&>(memory.loadings[c + v][offset]);
#pragma unroll
        for (unsigned r = 0; r < rowsPerLane; ++r) {
          for (unsigned j = 0; j < width; ++j) sums_[r][j] = fma(loadings.of[j], normals[r].of[v], sums_[r][j]);
        }
      }
    }
  }

  /// The sums change lanes, so that neighbouring lanes write neighbouring components.
  __device__ void store(T (&turned)[warpLanes][width + 1], unsigned firstRow, unsigned firstComponent) const {
    const unsigned lane = threadIdx.x % warpLanes;
    const unsigned i = min(firstComponent + lane % width, k_ - 1);
    const bool exists = firstComponent + lane % width < k_;
    const unsigned row = firstRow + lane / width;
    const double deviation = product_.factor.deviations[i];
    const double sharedMean = product_.meanOf(0).at(i);
    T* const out = static_cast<T*>(product_.job.out) + std::size_t{row} * k_ + i;
#pragma unroll
    for (unsigned r = 0; r < rowsPerLane; ++r) {
      for (unsigned j = 0; j < width; ++j) turned[lane][j] = sums_[r][j];
      __syncwarp();
      const auto put = [&](unsigned step, double mean) {
        *below(out, r * warpLanes + step) =
            Product::valueOf(mean, deviation, turned[lane / width + step][lane % width]);
      };
      if (exists && product_.sharesMean) {
#pragma unroll
        for (unsigned step = 0; step < warpLanes; step += warpLanes / width) put(step, sharedMean);
      } else if (exists) {
#pragma unroll 1
        for (unsigned step = 0; step < warpLanes; step += warpLanes / width)
          put(step, product_.meanOf(row + r * warpLanes + step).at(i));
      }
      __syncwarp();
    }
  }

  const Product& product_;
  unsigned k_;
  unsigned firstRow_;
  T sums_[rowsPerLane][width] = {};
};

template <class Tile, class Product>
__global__ void __launch_bounds__(Tile::threads, Tile::residentBlocks)
    multiplyTiles(const __grid_constant__ Product product, std::uint32_t rows) {
  Tile(product, rows).run();
}

/// Queues the rows of one batch, unless they are too few for a tile.
template <unsigned Across, class Product>
bool launchProduct(const Product& product, std::uint64_t rows, CudaStream stream) {
  using Tile = ProductTile<std::remove_cvref_t<decltype(*product.normals)>, Across, Product>;
  if (rows < Tile::rows) return false;
  const auto count = static_cast<std::uint32_t>(rows);
  const dim3 grid((product.loadings.k - 1) / Tile::components + 1, (count - 1) / Tile::rows + 1);
  multiplyTiles<Tile><<<grid, Tile::threads, 0, stream>>>(product, count);
  check(cudaGetLastError(), "kernel launch");
  return true;
}

}  // namespace variate::detail::gpu
