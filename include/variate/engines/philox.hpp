// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3", 2011).
#pragma once

#include <cstdint>

#include "variate/config.hpp"
#include "variate/math/integer.hpp"

namespace variate::detail {

/// Four consecutive words.
struct Block {
  std::uint32_t a, b, c, d;
};

struct Philox {
  static constexpr int rounds = 10;
  static constexpr std::uint32_t multiplierA = 0xD2511F53;
  static constexpr std::uint32_t multiplierC = 0xCD9E8D57;
  static constexpr std::uint32_t keyStepLow = 0x9E3779B9;
  static constexpr std::uint32_t keyStepHigh = 0xBB67AE85;

  /// The block at a 128-bit counter. Word p of a stream is word p % 4 of block(seed, p / 4, stream), as in cuRAND.
  VARIATE_HD static constexpr Block block(std::uint64_t key, std::uint64_t counterLow, std::uint64_t counterHigh) {
    Block x{lowWord(counterLow), highWord(counterLow), lowWord(counterHigh), highWord(counterHigh)};
    std::uint32_t keyLow = lowWord(key);
    std::uint32_t keyHigh = highWord(key);
    for (int round = 0; round < rounds; ++round) {
      const std::uint64_t productA = fullProduct(x.a, multiplierA);
      const std::uint64_t productC = fullProduct(x.c, multiplierC);
      x = {highWord(productC) ^ x.b ^ keyLow, lowWord(productC), highWord(productA) ^ x.d ^ keyHigh, lowWord(productA)};
      keyLow += keyStepLow;
      keyHigh += keyStepHigh;
    }
    return x;
  }
};

/// Positions have 64 bits, so streams only reach low counters under 2^62. These ranges lie above, one for each use.
enum class Domain : std::uint8_t { Retry, RetryKey, SeedList };

/// The low half of a counter in one of those ranges.
VARIATE_HD constexpr std::uint64_t reservedCounter(Domain domain, std::uint64_t index) {
  return (0x80 | static_cast<std::uint64_t>(domain)) << 56 | index;
}

/// A block that no stream reaches: number `index` (below 2^56) for the given use, key and subject.
VARIATE_HD constexpr Block reservedBlock(Domain domain, std::uint64_t key, std::uint64_t subject,
                                         std::uint64_t index = 0) {
  return Philox::block(key, reservedCounter(domain, index), subject);
}

/// 64 bits of `reservedBlock`.
VARIATE_HD constexpr std::uint64_t reservedHash(Domain domain, std::uint64_t key, std::uint64_t subject,
                                                std::uint64_t index = 0) {
  const Block block = reservedBlock(domain, key, subject, index);
  return joinWords(block.a, block.b);
}

}  // namespace variate::detail
