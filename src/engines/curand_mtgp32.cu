// Stands in for cuRAND's MTGP32 (Saito and Matsumoto, "Variants of Mersenne twister suitable for graphic processors",
// 2013), which is 192 twisters that take turns at 256 words. Their parameters and seeding are its device API's.
#include <curand_kernel.h>
#include <curand_mtgp32_host.h>
#include <curand_mtgp32dc_p_11213.h>

#include <concepts>
#include <cstdint>
#include <memory>
#include <vector>

#include "engines/curand_seekless.hpp"

namespace variate::detail {
namespace {

constexpr unsigned twisters = 192;
constexpr unsigned stateWords = 351;
/// A block of threads takes one twister, and makes a word each in a round.
constexpr unsigned threads = 256;
constexpr unsigned roundWords = twisters * threads;

struct Twister {
  mtgp32_params_fast_t parameters;
  std::uint32_t state[stateWords];
};

template <class T>
__device__ T valueOf(std::uint32_t word) {
  if constexpr (std::same_as<T, double>) {
    return wrapped(_curand_uniform_double(word));
  } else if constexpr (std::same_as<T, float>) {
    return wrapped(_curand_uniform(word));
  } else {
    return word;
  }
}

/// Passes over `skipped` words and makes `count` values. It leaves the twisters before the round of the next word.
template <class T>
__global__ void __launch_bounds__(threads) mtgpValues(Twister* all, std::uint64_t skipped, T* out, unsigned count) {
  // A round reads the state and writes after it, so one barrier a round is enough.
  constexpr unsigned ringWords = 1024;
  __shared__ std::uint32_t ring[ringWords];
  __shared__ std::uint32_t twists[16];
  __shared__ std::uint32_t tempers[16];
  Twister& twister = all[blockIdx.x];
  const mtgp32_params_fast_t& parameters = twister.parameters;
  if (threadIdx.x < 16) {
    twists[threadIdx.x] = parameters.tbl[threadIdx.x];
    tempers[threadIdx.x] = parameters.tmp_tbl[threadIdx.x];
  }
  const auto middle = static_cast<unsigned>(parameters.pos);
  const int leftShift = parameters.sh1;
  const int rightShift = parameters.sh2;
  const std::uint32_t mask = parameters.mask;
  for (unsigned i = threadIdx.x; i < stateWords; i += threads) ring[i] = twister.state[i];

  const std::uint64_t end = skipped + count;
  unsigned at = threadIdx.x;
  const auto word = [&](unsigned ahead) -> std::uint32_t& { return ring[(at + ahead) % ringWords]; };
  for (std::uint64_t passed = 0; passed < end; passed += roundWords, at += threads) {
    __syncthreads();
    std::uint32_t x = (word(0) & mask) ^ word(1);
    x ^= x << leftShift ^ word(middle) >> rightShift;
    x ^= twists[x % 16];
    std::uint32_t helper = word(middle - 1);
    helper ^= helper >> 16;
    const T value = valueOf<T>(x ^ tempers[(helper ^ helper >> 8) % 16]);
    word(stateWords) = x;
    // Before the first value, this wraps round to a large number.
    const std::uint64_t place = passed + blockIdx.x * threads + threadIdx.x - skipped;
    if (place < count) out[place] = value;
  }
  __syncthreads();
  const auto kept = static_cast<unsigned>(end / roundWords * threads);
  for (unsigned i = threadIdx.x; i < stateWords; i += threads) twister.state[i] = ring[(kept + i) % ringWords];
}

class Mtgp32StandIn final : public SeeklessStandIn {
 public:
  explicit Mtgp32StandIn(Executor& executor) : SeeklessStandIn(executor, std::uint64_t{1} << 23) {}

 private:
  void start(curandGenerator_t /*generator*/, const CurandCall& call, std::uint64_t seed,
             std::uint64_t position) override {
    std::vector<Twister> seeded(twisters);
    for (unsigned i = 0; i < twisters; ++i) {
      seeded[i].parameters = mtgp32dc_params_fast_11213[i];
      mtgp32_init_state(seeded[i].state, &seeded[i].parameters, (lowWord(seed) ^ highWord(seed)) + i + 1);
    }
    executor().copy(memory<Twister>(twisters), seeded.data(), twisters * sizeof(Twister));
    launch(call, position);
  }

  void resume(const CurandCall& call, std::uint64_t position) override { launch(call, position % roundWords); }

  void launch(const CurandCall& call, std::uint64_t skipped) {
    withOutputOf(call, [&](auto* out) {
      mtgpValues<<<twisters, threads, 0, stream()>>>(memory<Twister>(twisters), skipped, out,
                                                     static_cast<unsigned>(call.count));
    });
  }
};

}  // namespace

std::unique_ptr<StandIn> makeMtgp32StandIn(Executor& executor) { return std::make_unique<Mtgp32StandIn>(executor); }

}  // namespace variate::detail
