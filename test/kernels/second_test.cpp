// A sampler's second attempt must never change a value.
#include <cstdint>

#include "support/catch.hpp"
#include "variate/engines/philox_stream.hpp"
#include "variate/laws/normal.hpp"

namespace variate::test {
namespace {

TEST_CASE("a double normal's second attempt mostly stands, and then equals its finish", "[threads]") {
  using S = Normal::Sampler<double>;
  const S sampler(0.1, 0.3);
  PhiloxStream engine(1);
  constexpr int cases = 400'000;
  int standing = 0;
  int wrong = 0;
  for (int tried = 0; tried < cases;) {
    std::uint32_t words[S::wordCount];
    detail::takeWords(engine, words);
    // Wedges lie in the last steps of a box, so one that is near an end finds them sooner.
    std::uint32_t& leading = words[S::wordCount - 1];
    leading = (leading & 1U << 21) != 0 ? leading & ~0x1F0000U : leading | 0x1F0000U;
    if (sampler.first(words, S::table()).stands) continue;
    detail::Retries retries(2, tried++, words[0]);
    const auto [value, stands] = sampler.second(words, retries);
    standing += stands ? 1 : 0;
    wrong += stands && value != sampler.finish(words, retries) ? 1 : 0;
  }
  CHECK(wrong == 0);
  CHECK(standing > 0.97 * cases);
}

}  // namespace
}  // namespace variate::test
