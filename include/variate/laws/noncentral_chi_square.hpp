#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/math/exp.hpp"
#include "variate/sampling/noncentral_sum.hpp"

namespace variate {

namespace detail {

template <Real T, Boost B = Boost::Possible>
class NoncentralChiSquareSampler : public StandardNormal {
 public:
  using Value = T;
  static constexpr int wordCount = NoncentralSum<T, B>::wordCount;

  VARIATE_HD NoncentralChiSquareSampler(double df, double nonc) : sum_(df, nonc) {}

  template <class Use>
  static void specialise(Use&& use, double df, double nonc) {
    const bool plain = df >= NoncentralSum<T, B>::leastDirect;
    plain ? use(NoncentralChiSquareSampler<T, Boost::None>(df, nonc)) : use(NoncentralChiSquareSampler(df, nonc));
  }

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, const Table& layers) const {
    const auto [half, stands] = sum_.first(words, layers);
    return {doubled(half), stands};
  }

  VARIATE_HD T finish(const std::uint32_t* words, Retries& retries) const {
    return static_cast<T>(doubled(sum_.finish(words, retries)));
  }

 private:
  template <Real U>
  VARIATE_HD static U doubled(GammaParts<U> half) {
    return timesExp(Binary<U>{2 * half.body, 0}, half.logBoost);
  }

  NoncentralSum<T, B> sum_;
};

}  // namespace detail

/// The sum of the squares of `df` normals of variance 1, whose squared means sum to `nonc`. `df` need not be whole, and
/// at 0 the value is 0 with probability exp(-nonc / 2).
class NoncentralChiSquare : public detail::Law<NoncentralChiSquare, double, double> {
 public:
  static constexpr std::string_view name = "noncentral_chisquare";
  static constexpr std::array<ParameterInfo, 2> signature{
      {{"df", {0, detail::maxDegrees}}, {"nonc", {0, detail::maxDegrees}}}};
  using Outputs = Reals;
  template <class T>
  using Sampler = detail::NoncentralChiSquareSampler<T>;

  VARIATE_HD NoncentralChiSquare(const Parameter& df, const Parameter& nonc) : Law(df, nonc) {}
};

}  // namespace variate
