#pragma once

#include <array>
#include <cstdint>

#include "variate/law.hpp"
#include "variate/sampling/gamma_ratio.hpp"
#include "variate/sampling/standard_gamma.hpp"

namespace variate {

namespace detail {

template <Real T, Boost B = Boost::Possible>
class FisherFSampler : public StandardNormal {
 public:
  using Value = T;
  static constexpr int wordCount = 2 * StandardGamma<T>::wordCount;

  VARIATE_HD FisherFSampler(double dfnum, double dfden) : x_(0.5 * dfnum), ratio_(dfnum, dfden) {}

  template <class Use>
  static void specialise(Use&& use, double dfnum, double dfden) {
    min(dfnum, dfden) >= 2 ? use(FisherFSampler<T, Boost::None>(dfnum, dfden)) : use(FisherFSampler(dfnum, dfden));
  }

  [[nodiscard]] VARIATE_HD Attempt<T> first(const std::uint32_t* words, const Table& layers) const {
    const auto [x, stands] = firstPartsOf<B>(x_, words, layers);
    return ratio_.first(x, stands, words + StandardGamma<T>::wordCount, layers);
  }

  VARIATE_HD T finish(const std::uint32_t* words, Retries& retries) const {
    return ratio_.finish(partsOf<B>(x_, words, retries), words + StandardGamma<T>::wordCount, retries);
  }

 private:
  StandardGamma<T> x_;
  VarianceRatio<T, B> ratio_;
};

}  // namespace detail

/// The ratio of two chi-squares, each divided by its degrees of freedom. dfnum = 0 gives 0.
class FisherF : public detail::Law<FisherF, double, double> {
 public:
  static constexpr std::string_view name = "f";
  static constexpr std::array<ParameterInfo, 2> signature{
      {{"dfnum", {0, detail::maxDegrees}}, {"dfden", {detail::smallest<double>, detail::maxDegrees}}}};
  using Outputs = Reals;
  template <class T>
  using Sampler = detail::FisherFSampler<T>;

  VARIATE_HD FisherF(const Parameter& dfnum, const Parameter& dfden) : Law(dfnum, dfden) {}
};

}  // namespace variate
