// The GPU's driver for row laws. A team is one thread, part of a warp, a warp or a whole block, by the row's length.
// rows/row.hpp says what each call does.
#pragma once

#include <cuda_pipeline_primitives.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "core/executor.hpp"
#include "cpu/cpu_executor.hpp"
#include "gpu/permutations.hpp"
#include "gpu/product.cuh"
#include "gpu/runtime.hpp"
#include "gpu/steps.cuh"
#include "rows/row.hpp"

namespace variate::detail::gpu {

class Team {
 public:
  static constexpr std::uint32_t width = 1;
  static constexpr bool isCheckedFirst = false;

  __device__ Team(std::uint32_t lanes, std::uint64_t* verdict)
      : lanes_(lanes),
        lane_(threadIdx.x & (lanes - 1)),
        mask_(lanes >= warpLanes ? ~0U : ((1U << lanes) - 1) << (threadIdx.x - lane_) % warpLanes),
        verdict_(verdict) {}

  [[nodiscard]] __device__ std::uint32_t size() const { return lanes_; }

  template <class Step>
  __device__ void each(std::uint32_t count, Step step) const {
    for (std::uint32_t i = lane_; i < count; i += lanes_) step(i);
    wait();
  }

  /// It starts from the end, which is the likeliest to be still in the cache.
  template <class T, class Change>
  __device__ void update(std::uint32_t count, T* values, Change change) const {
    constexpr std::uint32_t inFlight = 8;
    const std::uint32_t inRuns = count & (0 - inFlight * lanes_);
    for (std::uint32_t i = inRuns + lane_; i < count; i += lanes_) values[i] = change(values[i]);
    for (std::uint32_t end = inRuns; end > 0; end -= inFlight * lanes_) {
      T* const run = values + (end - inFlight * lanes_ + lane_);
      T read[inFlight];
      for (std::uint32_t j = 0; j < inFlight; ++j) read[j] = run[j * lanes_];
      for (std::uint32_t j = 0; j < inFlight; ++j) run[j * lanes_] = change(read[j]);
    }
    wait();
  }

  __device__ void wait() const {
    if (lanes_ > warpLanes) {
      __syncthreads();
    } else if (lanes_ > 1) {
      __syncwarp(mask_);
    }
  }

  template <class T, class At, class Combine>
  __device__ T reduce(std::uint32_t count, T identity, At at, Combine combine) const {
    T partial = identity;
    std::uint32_t i = lane_;
    // A lane starts several loads before it waits for one.
    const auto takeRuns = [&]<std::uint32_t Length>() {
#pragma unroll 1
      for (; i + (Length - 1) * lanes_ < count; i += Length * lanes_) {
        T read[Length];
#pragma unroll
        for (std::uint32_t j = 0; j < Length; ++j) read[j] = at(i + j * lanes_);
        for (const T value : read) partial = combine(partial, value);
      }
    };
    if constexpr (Real<T>) {
      takeRuns.template operator()<8>();
      takeRuns.template operator()<3>();
    }
    takeRuns.template operator()<1>();
    if (lanes_ > warpLanes) partial = foldWarps(partial, combine);
    for (std::uint32_t half = min(lanes_, +warpLanes) / 2; half > 0; half /= 2) {
      partial = combine(partial, exchange(partial, half));
    }
    return partial;
  }

  [[nodiscard]] __device__ WideUnsigned* sums() const {
    __shared__ WideUnsigned all[mostLanes];
    return all + (threadIdx.x - lane_);
  }
  [[nodiscard]] __device__ std::int64_t* counts() const {
    __shared__ std::int64_t all[mostLanes];
    return all + (threadIdx.x - lane_);
  }
  [[nodiscard]] __device__ std::uint32_t* bounds() const {
    __shared__ std::uint32_t all[mostLanes * realsPerLane];
    return all + std::size_t{threadIdx.x - lane_} * realsPerLane;
  }
  [[nodiscard]] __device__ std::uint16_t* tallies() const {
    alignas(double) __shared__ std::uint16_t all[mostLanes * talliesPerLane];
    return all + std::size_t{threadIdx.x - lane_} * talliesPerLane;
  }
  [[nodiscard]] __device__ double* reals() const {
    static_assert(realsPerLane * sizeof(double) <= talliesPerLane * sizeof(std::uint16_t));
    return reinterpret_cast<double*>(tallies());
  }

  /// Atomics take a pair of tallies at once.
  __device__ static void increment(std::uint16_t& tally) {
    const auto odd = static_cast<std::uint32_t>(__cvta_generic_to_shared(&tally)) / 2 % 2;
    atomicAdd(reinterpret_cast<std::uint32_t*>(&tally - odd), 1U << 16 * odd);
  }
  template <class T>
  __device__ static void increment(T& count) {
    using Atomic = std::conditional_t<std::same_as<T, std::int64_t>, unsigned long long, T>;
    atomicAdd(reinterpret_cast<Atomic*>(&count), Atomic{1});
  }

  __device__ void report(std::uint64_t number) const {
    if (verdict_ != nullptr && number < *verdict_) atomicMin(reinterpret_cast<unsigned long long*>(verdict_), number);
  }

 private:
  template <class T>
  __device__ T exchange(T value, std::uint32_t distance) const {
    std::uint32_t words[sizeof(T) / 4];
    memcpy(words, &value, sizeof value);
    for (std::uint32_t& word : words) word = __shfl_xor_sync(mask_, word, static_cast<int>(distance));
    memcpy(&value, words, sizeof value);
    return value;
  }

  /// The halvings from a block down to a warp, which every warp does for itself.
  template <class T, class Combine>
  __device__ T foldWarps(T partial, Combine combine) const {
    static_assert(mostLanes == 8 * warpLanes);
    __shared__ T all[mostLanes];
    all[lane_] = partial;
    __syncthreads();
    const auto pair = [&](int w) {
      return combine(all[lane_ % warpLanes + w * warpLanes], all[lane_ % warpLanes + (w + 4) * warpLanes]);
    };
    partial = combine(combine(pair(0), pair(2)), combine(pair(1), pair(3)));
    __syncthreads();
    return partial;
  }

  std::uint32_t lanes_;
  std::uint32_t lane_;
  std::uint32_t mask_;
  std::uint64_t* verdict_;
};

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

class RowBackend {
 public:
  static constexpr std::size_t worthWaiting = std::size_t{1} << 23;

  explicit RowBackend(Executor& executor) : executor_(executor), stream_(executor.gpu().value().stream) {}

  template <class Run>
  static void forParts(const Job& job, Run run) {
    run(job);
  }

  /// Batches small enough for the L2 cache lose more between kernels than they gain.
  template <class Use>
  static void forBatches(const Job& job, Use use) {
    forEachBatch(job, std::size_t{128} << 20, job.plan->valueBytes, use);
  }

  /// The GPU holds a wave of teams at a time, and the last wave should be full too.
  [[nodiscard]] std::uint64_t runLength(std::uint64_t count, std::uint32_t lanes) const {
    constexpr std::uint64_t longest = 16;
    const std::uint64_t wave = std::uint64_t{mostLanes} / lanes * residentTeamBlocks * processors();
    const std::uint64_t waves = (count - 1) / (wave * longest) + 1;
    return (count - 1) / (wave * waves) + 1;
  }

  bool leavesToHost(Plan& plan, std::size_t which, std::size_t tableBytes) {
    const void*& data = plan.operands.value().of[which].data;
    if (data == plan.parameters[which].data()) return false;
    const void* const uploaded = std::exchange(data, plan.parameters[which].data());
    CpuExecutor host({InstructionSet::Best, 1});
    plan.law.code->rows->cpu.prepare(plan, host);
    data = uploaded;
    if (tableBytes > 0) {
      const void* const made = std::exchange(plan.rows->table, table(tableBytes));
      executor_.copy(plan.rows->table, made, tableBytes);
    }
    return true;
  }

  template <class Work>
  void forTeams(std::uint64_t count, std::uint32_t lanes, const Work& work) {
    const auto blocks = static_cast<unsigned>(std::min<std::uint64_t>((count - 1) / (mostLanes / lanes) + 1, 1 << 16));
    runTeams<<<blocks, mostLanes, 0, stream_>>>(work, count, lanes, verdict_);
    check(cudaGetLastError(), "kernel launch");
  }

  template <class T, class Work>
  void changeRows(const Job& job, T* out, const Work& work) {
    StagedRows layout(static_cast<std::uint32_t>(job.plan->valueLength));
    const std::size_t leastBytes = std::size_t{layout.together} * layout.pitch * sizeof(T);
    // Two blocks must fit on a multiprocessor, so that one loads while the other works.
    const std::size_t room = attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin) * 2 / 5;
    if (leastBytes > room) return forTeams(job.count, layout.lanes, InPlace<T, Work>{work, out, layout.length});
    // Teams take several short rows each, for more loads under way, if that leaves blocks enough.
    const auto mostBytes = min<std::size_t>(16 * mostLanes * sizeof(T), room);
    const auto turns = max<std::size_t>(min(job.count / (layout.together * processors()), mostBytes / leastBytes), 1);
    layout.together *= turns;
    const auto kernel = changeStagedRows<T, Work>;
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(room)),
          "cudaFuncSetAttribute");
    kernel<<<static_cast<unsigned>((job.count - 1) / layout.together + 1), mostLanes, turns * leastBytes, stream_>>>(
        work, out, job.count, layout, verdict_);
  }

  void listen() {
    if (verdict_ != nullptr) return;
    verdict_ = verdictMemory();
    check(cudaMemsetAsync(verdict_, 0xFF, sizeof noIndex, stream_), "cudaMemsetAsync");
  }

  template <class Work>
  void test(std::uint64_t count, std::uint32_t lanes, const Work& work) {
    listen();
    forTeams(count, lanes, work);
  }

  std::uint64_t verdict() {
    std::uint64_t least = noIndex;
    if (verdict_ != nullptr) fetch(&least, verdict_, sizeof least);
    return least;
  }

  void fetch(void* to, const void* from, std::size_t bytes) {
    executor_.copy(to, from, bytes);
    wait(stream_);
  }

  void* table(std::size_t bytes) { return executor_.scratch(Scratch::Table, bytes); }
  void* work(std::size_t bytes) { return executor_.scratch(Scratch::Work, bytes); }

  void draw(const Job& job) { job.plan->kernel.launch(job, {executor_, stream_, verdictMemory(), false}); }

  /// Fills a job of one word a value by looking each word up.
  template <class Table>
  void lookUp(const Job& job, const Table& table) {
    constexpr std::size_t sharedLimit = 48 << 10;
    const std::size_t bytes = table.quickSize() * sizeof(std::uint32_t);
    withCountType(job.plan->type, [&]<class T>(T /*zero*/) {
      const bool small = bytes <= sharedLimit;
      const auto kernel = small ? lookUpWords<T, true, Table> : lookUpWords<T, false, Table>;
      // No more blocks than run at once, since each copies the table.
      int resident = 0;
      check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel, lookUpThreads, small ? bytes : 0),
            "occupancy");
      const auto blocks =
          static_cast<unsigned>(std::min<std::uint64_t>(job.count / (8 * lookUpThreads) + 1, resident * processors()));
      kernel<<<blocks, lookUpThreads, small ? bytes : 0, stream_>>>(table, job.words, static_cast<T*>(job.out),
                                                                    job.count);
    });
  }

  /// Fills rows with the products of normals and loadings.
  template <class Product>
  void multiply(std::uint64_t rows, const Product& product) {
    const std::uint32_t k = product.loadings.k;
    if (k <= 4) return forTeams(rows, 1, product);
    if (k <= 32 ? launchProduct<2>(product, rows, stream_) : launchProduct<8>(product, rows, stream_)) return;
    forTeams(rows, std::min(std::bit_ceil(k), mostLanes), product);
  }

  /// Fills rows with the first numbers of random orders of those below n.
  void choose(const Job& job, std::uint64_t n) { chooseUniformly(job, n, executor_); }

  /// Fills rows with the first classes to finish a race.
  void race(const Job& job) { chooseByRace(job, executor_); }

 private:
  [[nodiscard]] std::uint64_t attribute(cudaDeviceAttr which) const {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, which, executor_.gpu().value().device), "cudaDeviceGetAttribute");
    return value;
  }
  [[nodiscard]] std::uint64_t processors() const { return attribute(cudaDevAttrMultiProcessorCount); }

  std::uint64_t* verdictMemory() {
    return static_cast<std::uint64_t*>(executor_.scratch(Scratch::FirstInvalid, sizeof noIndex));
  }

  Executor& executor_;
  CudaStream stream_;
  std::uint64_t* verdict_ = nullptr;
};

}  // namespace variate::detail::gpu
