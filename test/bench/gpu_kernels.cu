// Draws inside a user's kernel and a Thrust reduction, beside cuRAND's device API on Philox.
#include <curand_kernel.h>
#include <thrust/execution_policy.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/transform_reduce.h>

#include <cstdint>
#include <cuda/std/functional>
#include <memory>
#include <string>

#include "consumers.hpp"
#include "gpu.hpp"
#include "variate/generators.hpp"
#include "variate/reserved_values.hpp"

namespace variate::bench {
namespace {

constexpr unsigned threads = 1 << 20;
constexpr std::uint64_t values = std::uint64_t{threads} * valuesPerThread;

/// Starting Philox in the kernel costs less than reading a saved state.
__device__ curandStatePhilox4_32_10_t curandAt(std::uint64_t seed, std::uint64_t stream) {
  curandStatePhilox4_32_10_t state;
  curand_init(seed, stream, 0, &state);
  return state;
}

struct CurandNormals {
  __device__ float operator()(const ReservedStreams& streams, std::uint64_t thread) const {
    auto state = curandAt(streams.seed(), thread);
    float sum = 0;
    for (int i = 0; i < valuesPerThread; i += 4) {
      const float4 z = curand_normal4(&state);
      sum += z.x + z.y + z.z + z.w;
    }
    return sum;
  }
};

struct CurandDoubleNormals {
  __device__ float operator()(const ReservedStreams& streams, std::uint64_t thread) const {
    auto state = curandAt(streams.seed(), thread);
    double sum = 0;
    for (int i = 0; i < valuesPerThread; i += 2) {
      const double2 z = curand_normal2_double(&state);
      sum += z.x + z.y;
    }
    return static_cast<float>(sum);
  }
};

/// cuRAND has no gamma, so its users write Marsaglia and Tsang's.
struct CurandGammas {
  __device__ static float gamma(curandStatePhilox4_32_10_t& state, float shape) {
    const float boost = shape < 1 ? powf(curand_uniform(&state), 1 / shape) : 1;
    const float d = (shape < 1 ? shape + 1 : shape) - 1.0F / 3;
    const float c = rsqrtf(9 * d);
    for (;;) {
      const float z = curand_normal(&state);
      const float root = 1 + c * z;
      if (root <= 0) continue;
      const float v = root * root * root;
      const float u = curand_uniform(&state);
      if (u < 1 - 0.0331F * z * z * z * z || logf(u) < z * z / 2 + d * (1 - v + logf(v))) return boost * d * v;
    }
  }

  __device__ float operator()(const ReservedStreams& streams, std::uint64_t thread) const {
    auto state = curandAt(streams.seed(), thread);
    float sum = 0;
    for (int i = 0; i < valuesPerThread; ++i) sum += gamma(state, shapeOf(thread, i));
    return sum;
  }
};

struct CurandNormalAt {
  std::uint64_t seed;

  __device__ float operator()(std::uint64_t index) const {
    auto state = curandAt(seed, index);
    return curand_normal(&state);
  }
};

template <class Consumer>
__global__ void consume(ReservedStreams streams, float* sums) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  sums[thread] = Consumer()(streams, thread);
}

template <class Consumer>
Work launching() {
  return repeatOnGpu(
      [random = std::make_shared<CpuRandom>(1), sums = std::make_shared<Array<float>>(Shape{threads}, Memory::Device)] {
        consume<Consumer><<<threads / 256, 256>>>(random->reserveStreams(threads), sums->deviceData());
      });
}

template <class Function>
Work reducing(const Function& function) {
  return repeatOnGpu([function] {
    const thrust::counting_iterator<std::uint64_t> first(0);
    thrust::transform_reduce(thrust::device, first, first + values, function, 0.0F, cuda::std::plus<float>());
  });
}

void addRows(Suite& suite) {
  const auto add = [&](const std::string& name, const Prepare& ours, const Peer& peer) {
    suite.rows.push_back({Group::Gpu, name, static_cast<double>(values), ours, {peer}, {{.timesPeer = 1}}});
  };
  const Peer normals{"curand_normal4", launching<CurandNormals>};
  add("kernel: normal f32 by single calls", launching<SumOfNormals<1>>, normals);
  add("kernel: normal f32 4 at a time", launching<SumOfNormals<4>>, normals);
  add("kernel: normal f32 8 at a time", launching<SumOfNormals<8>>, normals);
  add("kernel: normal f32 16 at a time", launching<SumOfNormals<16>>, normals);
  const Peer doubles{"curand_normal2_double", launching<CurandDoubleNormals>};
  add("kernel: normal f64 by single calls", launching<SumOfNormals<1, double>>, doubles);
  add("kernel: normal f64 16 at a time", launching<SumOfNormals<16, double>>, doubles);
  add("kernel: gamma f32 with a computed shape", launching<SumOfGammas>, {"on cuRAND", launching<CurandGammas>});
  add("Thrust: sum of reserved normal f32",
      [] { return reducing(CpuRandom(1).reserveValues<float>(Normal(), values)); },
      {"curand_normal", [] { return reducing(CurandNormalAt{1}); }});
}

const Registration registration(addRows);

}  // namespace
}  // namespace variate::bench
