// The Dirichlet law: a row of gammas, divided by its sum. The gamma law's own kernels fill the output, with a scale
// that lifts the values far from underflow, and then a team normalises each row in place.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/row_check.hpp"
#include "rows/row.hpp"
#include "variate/laws/dirichlet.hpp"
#include "variate/laws/gamma.hpp"
#include "variate/math/exp.hpp"
#include "variate/math/log.hpp"
#include "variate/sampling/unit.hpp"

namespace variate::detail {

extern template VARIATE_API const LawInfo& infoOf<Gamma>();

/// The gammas' scale. The largest alpha still gives a finite value.
template <Real T>
inline constexpr double gammaLift = isFloat<T> ? 0x1p64 : 0x1p900;

template <Real T>
struct Normalise {
  template <class Team>
  VARIATE_HD void operator()(Team& team, std::uint64_t row, T* shares) const {
    const auto sum = [&] {
      return team.reduce(job.classes, 0.0, [=](std::size_t i) { return double{shares[i]}; }, Plus());
    };
    double total = sum();
    // An alpha may be out of range.
    if (total > gammaLift<T> * mostAlpha / 2) team.report(0);
    // From a total of 1 up, a gamma that underflowed would have underflowed as a share too.
    if (total < 1) [[unlikely]] {
      if (!rescale(team, row, shares)) return;
      total = sum();
    }
    const double inverse = 1 / total;
    team.update(job.classes, shares, [=](double gamma) {
      // The product of a double and its inverse may fall just short of 1.
      return static_cast<T>(!isFloat<T> && gamma == total ? 1 : gamma * inverse);
    });
  }

  RowJob job;

 private:
  static constexpr double mostAlpha = Dirichlet::signature[0].range.high;

  /// Scales a row up by way of logarithms, unless every alpha is 0. All that is known of a gamma that underflowed is
  /// that it lies below some tiny bound, where it is that bound times U^(1 / alpha): so it takes a new uniform.
  template <class Team>
  VARIATE_HD bool rescale(Team& team, std::uint64_t row, T* shares) const {
    const Row alpha = job.rowOf(0, row);
    // Measured in this unit, the largest logarithm is finite however small the alphas are.
    const double unit = min(alpha.greatest(team), 1.0);
    if (unit == 0) return false;
    const auto logAt = [&](std::size_t i) {
      if (alpha.at(i) == 0) return -infinity<double>;
      constexpr double bound = smallestNormal<T>;
      if (shares[i] >= bound) return (quickLog(double{shares[i]}) - quickLog(bound)) * unit;
      // The gamma's own retries belong to its first word.
      Retries retries = job.retries(row, i * Gamma::Sampler<T>::wordCount + 1);
      return quickLog(fineUnit(retries)) * (unit / alpha.at(i));
    };
    const double greatest = team.reduce(job.classes, -infinity<double>, logAt, Greatest());
    team.each(job.classes, [&](std::size_t i) {
      shares[i] = static_cast<T>(timesExp(quickSplit(gammaLift<T>), (logAt(i) - greatest) / unit));
    });
    return true;
  }
};

/// Reports if the elements of a row are not all equal.
struct FindVariety {
  template <class Team>
  VARIATE_HD void operator()(Team& team, std::uint64_t /*item*/) const {
    team.each(row.size, [&](std::size_t i) {
      if (row.at(i) != row.at(0)) team.report(0);
    });
  }

  Row row;
};

template <>
struct Rows<Dirichlet> {
  static RowLayout layout(const Parameter* parameters, Type type) {
    const std::size_t k = classesOf(parameters[0]);
    return {k, k * (type == Type::F32 ? Gamma::Sampler<float>::wordCount : Gamma::Sampler<double>::wordCount), k};
  }

  /// The gamma kernels report most bad alphas, and `Normalise` those that are only too large.
  static constexpr bool reportsDoubts = true;

  template <class Backend>
  static void prepare(Backend& backend, Plan& plan) {
    RowPlan& rows = *plan.rows;
    if (!backend.leavesToHost(plan, 0, 0)) {
      rows.innerParameters = {shapeOf(backend, plan), plan.type == Type::F32 ? gammaLift<float> : gammaLift<double>};
      const Shape shape = outputShape(plan.law, plan.parameters, rows.samples);
      rows.inner.emplace(Request{
          Gamma::info(), rows.innerParameters.data(), {plan.out, plan.type, plan.memory, shape.size(), &shape}});
    }
    Plan& gammas = rows.inner.value();
    if (gammas.operands) gammas.operands->of[0].data = plan.operands.value().of[0].data;
  }

  template <class Backend>
  static void run(Backend& backend, const Job& job) {
    backend.draw(innerJob(job, job.out));
    withRealType(job.plan->type, [&]<class T>(T /*zero*/) {
      backend.changeRows(job, static_cast<T*>(job.out), Normalise<T>{RowJob(job)});
    });
  }

 private:
  /// The gammas' shape. One number gives the same values as a row that repeats it, and sooner.
  template <class Backend>
  static Parameter shapeOf(Backend& backend, const Plan& plan) {
    if (plan.count * plan.valueLength < Backend::worthWaiting || combinationsOf(plan).size() > 1)
      return plan.parameters[0];
    const Row alpha = RowJob(wholeOf(plan)).rowOf(0, 0);
    backend.test(1, mostLanes, FindVariety{alpha});
    if (backend.verdict() != noIndex) return plan.parameters[0];
    return withType(alpha.type, [&](auto value) {
      backend.fetch(&value, alpha.data, sizeof value);
      return Parameter(static_cast<double>(value));
    });
  }
};

}  // namespace variate::detail
