// One thread's work in the rows that draw inside a user's code, for a kernel and for a host loop alike.
#pragma once

#include <cstdint>

#include "variate/laws/gamma.hpp"
#include "variate/reserved_streams.hpp"

namespace variate::bench {

/// Each consumer sums this many values, so that none can be optimised away.
inline constexpr int valuesPerThread = 256;

/// Takes normals `Batch` at a time, or by single calls.
template <int Batch, class T = float>
struct SumOfNormals {
  VARIATE_HD float operator()(const ReservedStreams& streams, std::uint64_t thread) const {
    KernelRandom<> random = streams[thread];
    T sum = 0;
    for (int i = 0; i < valuesPerThread; i += Batch) {
      if constexpr (Batch == 1) {
        sum += random.next<T>(Normal());
      } else {
        T values[Batch];
        random.fill(values, Normal());
        for (const T value : values) sum += value;
      }
    }
    return static_cast<float>(sum);
  }
};

/// One of 100 shapes from 0.1 to 10, which differs between neighbouring threads and between calls.
VARIATE_HD inline float shapeOf(std::uint64_t thread, int call) {
  return 0.1F * static_cast<float>(1 + (static_cast<std::uint32_t>(thread) * 37 + call * 61) % 100);
}

struct SumOfGammas {
  VARIATE_HD float operator()(const ReservedStreams& streams, std::uint64_t thread) const {
    KernelRandom<> random = streams[thread];
    float sum = 0;
    for (int i = 0; i < valuesPerThread; ++i) sum += random.next<float>(Gamma(shapeOf(thread, i)));
    return sum;
  }
};

}  // namespace variate::bench
