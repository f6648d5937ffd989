// Unless a row is short, the swaps of its shuffle are not made: each step works out which item it would receive. That
// is its target's own number, unless an earlier step had the same target and left its item there. In turn, that step's
// item is its own number, unless a still earlier step had it as a target. Sorting the steps by target shows both links,
// and the chains are short: under two links on average, and of the order of log n at most.
#include <algorithm>
#include <bit>
#include <cub/device/device_radix_sort.cuh>

#include "gpu/permutations.hpp"
#include "gpu/race.cuh"
#include "gpu/runtime.hpp"
#include "gpu/steps.cuh"
#include "rows/selection.hpp"

namespace variate::detail::gpu {
namespace {

constexpr std::uint32_t none = UINT32_MAX;

/// Short rows are sorted together, up to this many elements.
constexpr std::uint64_t batch = 1 << 22;

template <class Step>
__global__ void __launch_bounds__(threads, 4) forEachIndex(const __grid_constant__ Step step, std::uint64_t count) {
  const std::uint64_t i = std::uint64_t{blockIdx.x} * threads + threadIdx.x;
  if (i < count) step(i);
}

template <class Step>
void forEach(std::uint64_t count, CudaStream stream, const Step& step) {
  forEachIndex<<<static_cast<unsigned>((count - 1) / threads + 1), threads, 0, stream>>>(step, count);
}

/// Working memory for a stable sort of keys, each with an index.
template <class Key>
struct Sorter {
  Sorter(std::uint32_t size, Executor& executor) : count(size), stream(executor.gpu().value().stream) {
    cub::DoubleBuffer<std::uint32_t> narrow;
    std::size_t narrowBytes = 0;
    check(cub::DeviceRadixSort::SortPairs(nullptr, narrowBytes, narrow, narrow, count), "radix sort");
    check(cub::DeviceRadixSort::SortPairs(nullptr, spareBytes, keys, indices, count), "radix sort");
    spareBytes = std::max({spareBytes, narrowBytes, std::size_t{count} / 8 + 4});
    const std::size_t padded = (std::size_t{count} + 63) / 64 * 64;
    auto* const start =
        static_cast<Key*>(executor.scratch(Scratch::Work, 2 * padded * (sizeof(Key) + sizeof count) + spareBytes));
    auto* const rest = reinterpret_cast<std::uint32_t*>(start + 2 * padded);
    keys = {start, start + padded};
    indices = {rest, rest + padded};
    spare = rest + 2 * padded;
  }

  /// Sorts by the bits that numbers below `bound` may have, or by the highest `most` of them.
  template <class By>
  void sort(cub::DoubleBuffer<By>& by, cub::DoubleBuffer<std::uint32_t>& values, std::uint64_t bound, int most = 64) {
    const int end = std::max(static_cast<int>(std::bit_width(bound - 1)), 1);
    check(cub::DeviceRadixSort::SortPairs(spare, spareBytes, by, values, count, std::max(end - most, 0), end, stream),
          "radix sort");
  }

  std::uint32_t count;
  CudaStream stream;
  cub::DoubleBuffer<Key> keys;
  cub::DoubleBuffer<std::uint32_t> indices;
  /// For the sort itself. Between sorts it has room for a bit to each key.
  void* spare = nullptr;
  std::size_t spareBytes = 0;
};

/// Each thread takes the steps of about one Philox block.
template <class Key>
struct FindTargets {
  static constexpr std::uint32_t together = 4 / wordsIn<Key>;

  __device__ void operator()(std::uint32_t group) const {
    const std::uint64_t offset = std::uint64_t{group} * 4;
    const Block block = fourWords(words, offset, std::uint64_t{count} * wordsIn<Key>);
    const std::uint32_t own[] = {block.a, block.b, block.c, block.d};
    // The arrays are padded, so a group that runs past the end does no harm.
    Group<Key> found;
    Group<std::uint32_t> numbers;
    for (std::uint32_t i = 0; i < together; ++i) {
      const std::uint32_t step = numbers.values[i] = group * together + i;
      const std::uint32_t mine[] = {own[i * wordsIn<Key>], own[(i + 1) * wordsIn<Key> - 1]};
      found.values[i] = static_cast<Key>(swapTarget<Key>(step < k ? step : step % k, n, mine, words.retryKey,
                                                         words.position + offset + i * wordsIn<Key>));
    }
    reinterpret_cast<Group<Key>*>(targets)[group] = found;
    reinterpret_cast<Group<std::uint32_t>*>(steps)[group] = numbers;
  }

  template <class T>
  struct alignas(together * sizeof(T)) Group {
    T values[together];
  };

  Words words;
  std::uint64_t n;
  std::uint32_t k;
  std::uint32_t count;
  Key* targets;
  std::uint32_t* steps;
};

/// The steps of all the rows, numbered through, in order of target. Within a target they keep their own order.
template <class Key>
struct SortedSteps {
  /// Whether the step at a place, which may be one past the end, has the row and target of the one before it.
  [[nodiscard]] __device__ bool repeats(std::uint32_t place) const {
    return place > 0 && place < count && targets[place] == targets[place - 1] &&
           (count == k || steps[place] / k == steps[place - 1] / k);
  }
  [[nodiscard]] __device__ std::uint32_t rowStart(std::uint32_t step) const { return count == k ? 0 : step / k * k; }

  const Key* targets;
  const std::uint32_t* steps;
  std::uint32_t count;
  std::uint32_t k;
  /// For each step, the last one that had it as a target, or `none`.
  std::uint32_t* lastVisitor;
  /// A bit for each step, set if it has such a visitor. These stay in the cache, and end every chain.
  std::uint32_t* visited;
};

struct MarkVisited {
  __device__ void operator()(std::uint32_t word) const {
    std::uint32_t bits = 0;
    for (int i = 0; i < 8; ++i) {
      const uint4 four = reinterpret_cast<const uint4*>(lastVisitor)[word * 8 + i];
      bits |= static_cast<std::uint32_t>((four.x != none) | (four.y != none) << 1 | (four.z != none) << 2 |
                                         (four.w != none) << 3)
              << 4 * i;
    }
    visited[word] = bits;
  }

  const std::uint32_t* lastVisitor;
  std::uint32_t* visited;
};

template <class Key>
struct NoteVisitors : SortedSteps<Key> {
  __device__ void operator()(std::uint32_t place) const {
    const Key target = this->targets[place];
    const std::uint32_t step = this->steps[place];
    if (target < this->k && !this->repeats(place + 1)) this->lastVisitor[this->rowStart(step) + target] = step;
  }
};

/// Writes each step's item to the output, or leaves it at the step's sorted place in `items` if there are those.
template <class Key>
struct FindItems : SortedSteps<Key> {
  __device__ void operator()(std::uint32_t place) const {
    Key item = this->targets[place];
    if (this->repeats(place)) {
      // No chain reaches a step that was its own target, so each link leads to an earlier step.
      std::uint32_t step = this->steps[place - 1];
      while ((this->visited[step / 32] >> step % 32 & 1) != 0) step = this->lastVisitor[step];
      item = step - this->rowStart(step);
    }
    if (items != nullptr) {
      items[place] = item;
    } else {
      storeCount(out, type, this->steps[place], static_cast<std::int64_t>(item));
    }
  }

  Key* items;
  void* out;
  Type type;
};

struct Scatter {
  __device__ void operator()(std::uint32_t i) const { storeCount(out, type, places[i], items[i]); }

  const std::uint32_t* places;
  const std::uint32_t* items;
  void* out;
  Type type;
};

/// `Key` is as wide as a step's words.
template <class Key>
void chooseRows(const Job& job, std::uint64_t n, std::uint32_t k, Type type, Executor& executor) {
  Sorter<Key> sorter(static_cast<std::uint32_t>(job.count * k), executor);
  auto& [count, stream, keys, steps, spare, spareBytes] = sorter;
  forEach((count - 1) / FindTargets<Key>::together + 1, stream,
          FindTargets<Key>{job.words, n, k, count, keys.Current(), steps.Current()});
  sorter.sort(keys, steps, n);
  const SortedSteps<Key> sorted{
      keys.Current(), steps.Current(), count, k, steps.Alternate(), static_cast<std::uint32_t*>(spare)};
  const std::uint32_t bitWords = (count - 1) / 32 + 1;
  check(cudaMemsetAsync(sorted.lastVisitor, 0xFF, std::size_t{bitWords} * 32 * sizeof none, stream), "cudaMemsetAsync");
  forEach(count, stream, NoteVisitors<Key>{sorted});
  forEach(bitWords, stream, MarkVisited{sorted.lastVisitor, sorted.visited});
  if constexpr (sizeof(Key) == 4) {
    // Writes all over an output that outgrows the cache cost more than first sorting them into regions.
    if (count > 2 * batch) {
      forEach(count, stream, FindItems<Key>{sorted, keys.Alternate(), nullptr, type});
      cub::DoubleBuffer<Key> items(keys.Alternate(), keys.Current());
      sorter.sort(steps, items, count, 8);
      forEach(count, stream, Scatter{steps.Current(), items.Current(), job.out, type});
      return;
    }
  }
  forEach(count, stream, FindItems<Key>{sorted, nullptr, job.out, type});
}

void chooseRows(const Job& job, std::uint64_t n, std::uint64_t k, Type type, Executor& executor) {
  const auto choose = wordsPerStep(n) == 1 ? chooseRows<std::uint32_t> : chooseRows<std::uint64_t>;
  choose(job, n, static_cast<std::uint32_t>(k), type, executor);
}

/// A block keeps short rows in shared memory, where a thread makes the swaps of each.
struct SwapRows {
  static constexpr std::uint32_t longest = 1024;
  static constexpr std::uint32_t room = 20 << 10;

  SwapRows(const Job& part, std::uint32_t length)
      : job(part),
        count(part.count),
        n(length),
        k(static_cast<std::uint32_t>(part.plan->valueLength)),
        pitch(((n + 1) / 2 | 1) * 2),
        together(std::min(room / pitch, threads)) {}

  __device__ void operator()(std::uint64_t /*thread*/) const {
    __shared__ std::uint16_t items[room];
    const std::uint64_t first = std::uint64_t{blockIdx.x} * together;
    const auto rows = static_cast<std::uint32_t>(min<std::uint64_t>(count - first, together));
    if (threadIdx.x < rows) swap(items + threadIdx.x * pitch, (first + threadIdx.x) * k);
    __syncthreads();
    for (std::uint32_t i = threadIdx.x; i < rows * k; i += threads) {
      storeCount(job.out, job.type, first * k + i, items[i / k * pitch + i % k]);
    }
  }

  __device__ void swap(std::uint16_t* items, std::uint64_t offset) const {
    const Words& words = job.words;
    for (std::uint32_t i = 0; i < n; ++i) items[i] = static_cast<std::uint16_t>(i);
    for (std::uint32_t done = 0; done < k; done += 4) {
      const Block block = fourWords(words, offset + done, offset + k);
      const std::uint32_t own[] = {block.a, block.b, block.c, block.d};
#pragma unroll
      for (std::uint32_t j = 0; j < 4; ++j) {
        const std::uint32_t step = done + j;
        if (step >= k) break;
        const std::uint64_t target =
            swapTarget<std::uint32_t>(step, n, own + j, words.retryKey, words.position + offset + step);
        const std::uint16_t item = items[target];
        items[target] = items[step];
        items[step] = item;
      }
    }
  }

  RowJob job;
  std::uint64_t count;
  std::uint32_t n;
  std::uint32_t k;
  /// An odd number of words, which spreads the threads over the banks.
  std::uint32_t pitch;
  std::uint32_t together;
};

template <class T>
struct Gather {
  __device__ void operator()(std::uint64_t i) const { to[i] = from[order[i / width] * width + i % width]; }

  const std::uint32_t* order;
  std::uint64_t width;
  const T* from;
  T* to;
};

}  // namespace

void chooseUniformly(const Job& job, std::uint64_t n, Executor& executor) {
  const Plan& plan = *job.plan;
  if (n <= std::min<std::uint64_t>(SwapRows::longest, 32 * plan.valueLength)) {
    forEachBatch(job, batch, 1, [&](const Job& part) {
      const SwapRows rows(part, static_cast<std::uint32_t>(n));
      forEach(((part.count - 1) / rows.together + 1) * threads, executor.gpu().value().stream, rows);
    });
    return;
  }
  forEachBatch(job, batch, plan.valueLength,
               [&](const Job& part) { chooseRows(part, n, plan.valueLength, plan.type, executor); });
}

void chooseByRace(const Job& job, Executor& executor) {
  const auto classes = static_cast<std::uint32_t>(job.plan->rows->classes);
  const auto k = static_cast<std::uint32_t>(job.plan->valueLength);
  // A block or a warp to a row beats sorting where few are chosen, and there are rows enough to fill the GPU.
  if (k <= RunRace::mostWinners && classes > 2048 && (job.count >= 64 || classes <= 1 << 14)) {
    static_assert(RunRace::threads == threads);
    forEachBatch(job, batch, 1, [&](const Job& part) {
      forEach(part.count * threads, executor.gpu().value().stream, RunRace{RowJob(part), k});
    });
    return;
  }
  if (k <= 128 && job.count >= 256) {
    CudaStream stream = executor.gpu().value().stream;
    forEachBatch(job, 8 * batch, classes, [&](const Job& part) {
      auto* const times =
          static_cast<std::uint64_t*>(executor.scratch(Scratch::Work, part.count * classes * sizeof(std::uint64_t)));
      forEach(part.count * classes, stream, StartRace{RowJob(part), times, nullptr});
      forEach(part.count * warpLanes, stream, PickWinners{times, classes, k, part.out, part.plan->type});
    });
    return;
  }
  forEachBatch(job, batch, classes, [&](const Job& part) {
    Sorter<std::uint64_t> sorter(static_cast<std::uint32_t>(part.count * classes), executor);
    auto& [count, stream, keys, racers, spare, spareBytes] = sorter;
    forEach(count, stream, StartRace{RowJob(part), keys.Current(), racers.Current()});
    sorter.sort(keys, racers, UINT64_MAX);
    if (part.count > 1) {
      forEach(count, stream, FindRows{racers.Current(), classes, keys.Current()});
      sorter.sort(keys, racers, part.count);
    }
    forEach(part.count * k, stream, TakeWinners{racers.Current(), classes, k, part.out, part.plan->type});
  });
}

void reorder(const Job& job, std::uint64_t items, Executor& executor) {
  const Plan& plan = *job.plan;
  const std::size_t orderBytes = (items + 1) / 2 * 2 * sizeof(std::uint32_t);
  Job order = job;
  order.out = executor.scratch(Scratch::Table, orderBytes + plan.bytes);
  void* const original = static_cast<std::byte*>(order.out) + orderBytes;
  chooseRows(order, items, items, Type::I32, executor);
  executor.copy(original, job.out, plan.bytes);
  withType(plan.type, [&]<class T>(T /*zero*/) {
    using Bits = std::conditional_t<sizeof(T) == 1, std::uint8_t, BitsOf<T>>;
    forEach(plan.valueLength, executor.gpu().value().stream,
            Gather<Bits>{static_cast<std::uint32_t*>(order.out), plan.valueLength / items, static_cast<Bits*>(original),
                         static_cast<Bits*>(job.out)});
  });
}

std::optional<int> deviceHolding(const void* pointer) {
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, pointer), "cudaPointerGetAttributes");
  return attributes.type == cudaMemoryTypeDevice ? std::optional(attributes.device) : std::nullopt;
}

}  // namespace variate::detail::gpu
