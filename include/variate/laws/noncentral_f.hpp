#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/sampling/gamma_ratio.hpp"
#include "variate/sampling/noncentral_sum.hpp"

namespace variate {

namespace detail {

template <Real T, Boost B = Boost::Possible>
class NoncentralFSampler : public StandardNormal {
  using Sum = NoncentralSum<T, B>;

 public:
  using Value = T;
  /// A quarter go unused, since GCC does not vectorise a stride of six.
  static constexpr int wordCount = 8 * wordsIn<T>;

  VARIATE_HD NoncentralFSampler(double dfnum, double dfden, double nonc) : sum_(dfnum, nonc), ratio_(dfnum, dfden) {}

  template <class Use>
  static void specialise(Use&& use, double dfnum, double dfden, double nonc) {
    const bool plain = dfnum >= Sum::leastDirect && dfden >= 2;
    plain ? use(NoncentralFSampler<T, Boost::None>(dfnum, dfden, nonc)) : use(NoncentralFSampler(dfnum, dfden, nonc));
  }

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, const Table& layers) const {
    const auto [x, stands] = sum_.first(words, layers);
    return ratio_.first(x, stands, words + Sum::wordCount, layers);
  }

  VARIATE_HD T finish(const std::uint32_t* words, Retries& retries) const {
    return ratio_.finish(sum_.finish(words, retries), words + Sum::wordCount, retries);
  }

 private:
  Sum sum_;
  VarianceRatio<T, B> ratio_;
};

}  // namespace detail

/// A `NoncentralChiSquare(dfnum, nonc)` over a `ChiSquare(dfden)`, each divided by its degrees of freedom.
class NoncentralF : public detail::Law<NoncentralF, double, double, double> {
 public:
  static constexpr std::string_view name = "noncentral_f";
  static constexpr std::array<ParameterInfo, 3> signature{{{"dfnum", {detail::smallest<double>, detail::maxDegrees}},
                                                           {"dfden", {detail::smallest<double>, detail::maxDegrees}},
                                                           {"nonc", {0, detail::maxDegrees}}}};
  using Outputs = Reals;
  template <class T>
  using Sampler = detail::NoncentralFSampler<T>;

  VARIATE_HD NoncentralF(const Parameter& dfnum, const Parameter& dfden, const Parameter& nonc)
      : Law(dfnum, dfden, nonc) {}
};

}  // namespace variate
