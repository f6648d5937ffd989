// The GPU's driver for row laws. rows/row.hpp says what each call does.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "core/executor.hpp"
#include "cpu/cpu_executor.hpp"
#include "gpu/permutations.hpp"
#include "gpu/product.cuh"
#include "gpu/row_kernels.cuh"
#include "gpu/runtime.hpp"
#include "rows/row.hpp"

namespace variate::detail::gpu {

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
