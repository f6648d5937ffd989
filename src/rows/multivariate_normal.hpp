// The multivariate normal: the mean, plus standard normals times a Cholesky factor of the covariance. Pivoting on the
// diagonal lets that be singular (Higham, "Analysis of the Cholesky decomposition of a semi-definite matrix", 1990).
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "core/row_check.hpp"
#include "rows/row.hpp"
#include "variate/laws/multivariate_normal.hpp"
#include "variate/laws/normal.hpp"

namespace variate::detail {

extern template VARIATE_API const LawInfo& infoOf<Normal>();

/// A square matrix of side k. Each column is padded to a whole number of any team's `width`.
template <Real T>
struct Columns {
  Columns(std::size_t side, void* memory)
      : k(static_cast<std::uint32_t>(side)), stride(strideOf(side)), data(static_cast<T*>(memory)) {}

  static std::uint32_t strideOf(std::size_t side) { return static_cast<std::uint32_t>((side + 15) / 16 * 16); }
  [[nodiscard]] VARIATE_HD T* column(std::size_t c) const { return data + c * stride; }

  /// Has a team call `use(i, sum)` for the components from `first` on. It sums the first `depthAt(i)` columns in order,
  /// with these coefficients, or takes the greater depth of a later component. A GPU loads `InFlight` columns at a
  /// time.
  template <int InFlight, class Team, class DepthAt, class CoefficientAt, class Use>
  VARIATE_HD void combine(Team& team, std::uint32_t first, DepthAt depthAt, CoefficientAt coefficientAt,
                          Use use) const {
    constexpr std::uint32_t width = Team::width;
    team.each((k - 1) / width + 1 - first / width, [&](std::size_t group) {
      const std::size_t start = (first / width + group) * width;
      const auto count = min<std::size_t>(k - start, width);
      const std::uint32_t depth = depthAt(start + count - 1);
      T sums[width] = {};
#ifdef __CUDA_ARCH__
#pragma unroll InFlight
#endif
      for (std::uint32_t c = 0; c < depth; ++c) {
        const T coefficient = coefficientAt(c);
        const T* const part = column(c) + start;
#if !defined(__CUDACC__) && !defined(__clang__)
#pragma omp simd
#endif
        for (std::size_t j = 0; j < width; ++j) sums[j] = fma(part[j], coefficient, sums[j]);
      }
      for (std::size_t j = max<std::size_t>(first, start) - start; j < count; ++j) use(start + j, sums[j]);
    });
  }

  std::uint32_t k;
  std::uint32_t stride;
  T* data;
};

/// What a fill keeps of its covariance.
struct Factor {
  Factor(std::size_t k, void* memory)
      : deviations(static_cast<double*>(memory)),
        depths(reinterpret_cast<std::uint32_t*>(deviations + Columns<double>::strideOf(k))),
        loadings(depths + Columns<double>::strideOf(k)) {}

  static std::size_t bytes(std::size_t k, Type type) {
    return Columns<double>::strideOf(k) * (sizeof(double) + sizeof(std::uint32_t) + k * sizeOf(type));
  }

  double* deviations;
  /// The columns past this many are 0 for a component and for all before it.
  std::uint32_t* depths;
  /// `Columns` in the output's type, whose outer products sum to the correlations. So no float overflows.
  void* loadings;
};

/// Finds columns whose outer products sum to the covariance, and a `Factor`'s deviations and depths. Reports the offset
/// of an element that is not symmetric, or `indefinite` if no factor comes close to the matrix.
struct Factorise {
  static constexpr std::uint64_t indefinite = noIndex - 1;
  static constexpr bool runsAlone = true;

  template <class Team>
  VARIATE_HD void operator()(Team& team, std::uint64_t /*item*/) const {
    const std::uint32_t k = columns.k;
    const auto varianceAt = [&](std::size_t i) { return cov.at(i * k + i); };
    const double precision = cov.type == Type::F32 ? 0x1p-23 : 0x1p-52;
    const double tolerance = sqrt(precision) * team.reduce(k, 0.0, varianceAt, Greatest());
    // The variance that the columns so far leave to each component.
    double* const leftOver = columns.column(k);
    team.each(k * columns.stride, [&](std::size_t i) { columns.data[i] = 0; });
    team.each(k, [&](std::size_t i) {
      leftOver[i] = varianceAt(i);
      factor.deviations[i] = sqrt(max(leftOver[i], 0.0));
      factor.depths[i] = 0;
    });
    team.each(k * k, [&](std::size_t index) {
      const auto i = static_cast<std::uint32_t>(index);
      if (abs(cov.at(i) - cov.at(i % k * k + i / k)) > tolerance) team.report(i);
    });

    // A component is used up once what is left of its variance could be rounding.
    const double noise = 4 * sqrt(static_cast<double>(k)) * precision;
    const auto worthAt = [&](std::size_t i) { return leftOver[i] > noise * abs(varianceAt(i)) ? leftOver[i] : 0.0; };
    std::uint32_t rank = 0;
    for (std::uint32_t first = 0; rank < k; ++rank) {
      const double most = team.reduce(k, 0.0, worthAt, Greatest());
      if (most == 0) break;
      // The first pivot that is large enough keeps most factors triangular, which halves the work.
      const auto placeAt = [&](std::size_t i) { return 16 * worthAt(i) >= most ? static_cast<std::uint32_t>(i) : k; };
      const std::uint32_t pivot = team.reduce(k, k, placeAt, Least());
      const double root = sqrt(leftOver[pivot]);
      while (leftOver[first] <= 0) ++first;
      team.wait();
      forResiduals(team, first, rank, pivot, [&](std::size_t i, double residual) {
        // No component gets more than its variance, which keeps a pivot that is only rounding from doing harm.
        const double room = sqrt(max(leftOver[i], 0.0));
        const double entry = i == pivot ? root : clamp(residual / root, -room, room);
        if (abs(fma(-entry, root, residual)) > tolerance) team.report(indefinite);
        columns.column(rank)[i] = entry;
        factor.depths[i] = rank + 1;
        leftOver[i] = i == pivot ? -infinity<double> : fma(-entry, entry, leftOver[i]);
      });
    }
    for (std::uint32_t other = 0; other < k; ++other) {
      if (leftOver[other] == -infinity<double>) continue;
      forResiduals(team, 0, rank, other, [&](std::size_t /*i*/, double residual) {
        if (abs(residual) > tolerance) team.report(indefinite);
      });
    }
  }

  Factor factor;
  /// It has room for one more column.
  Columns<double> columns;
  Row cov;

 private:
  /// Calls `use(i, residual)` with what the columns so far leave unexplained in one row of the matrix, from `first` on.
  template <class Team, class Use>
  VARIATE_HD void forResiduals(Team& team, std::uint32_t first, std::uint32_t rank, std::size_t row, Use use) const {
    columns.combine<16>(
        team, first, [=](std::size_t /*i*/) { return rank; }, [&](std::size_t c) { return columns.column(c)[row]; },
        [&](std::size_t i, double explained) { use(i, cov.at(row * columns.k + i) - explained); });
  }
};

/// Makes a column of the loadings.
template <Real T>
struct Standardise {
  template <class Team>
  VARIATE_HD void operator()(Team& team, std::uint64_t c) const {
    team.each(from.stride, [&](std::size_t i) {
      const double entry = from.column(c)[i];
      to.column(c)[i] = entry == 0 ? 0 : static_cast<T>(entry / deviations[i]);
    });
  }

  Columns<double> from;
  const double* deviations;
  Columns<T> to;
};

template <Real T>
struct Correlate {
  template <class Team>
  VARIATE_HD void operator()(Team& team, std::uint64_t row) const {
    const Row mean = meanOf(row);
    const T* const own = normals + row * loadings.k;
    T* const out = static_cast<T*>(job.out) + row * loadings.k;
    loadings.template combine<4>(
        team, 0, [&](std::size_t i) { return factor.depths[i]; }, [=](std::size_t c) { return own[c]; },
        [&](std::size_t i, T sum) { out[i] = valueOf(mean.at(i), factor.deviations[i], sum); });
  }

  [[nodiscard]] VARIATE_HD Row meanOf(std::uint64_t row) const { return job.rowOf(0, row); }
  VARIATE_HD static T valueOf(double mean, double deviation, T sum) {
    const auto value = static_cast<T>(fma(deviation, double{sum}, mean));
    // No deviation is large enough to carry a double past the largest.
    return isFloat<T> ? clamp(value, -largest<T>, largest<T>) : value;
  }

  RowJob job;
  Factor factor;
  Columns<T> loadings;
  const T* normals;
  bool sharesMean;
};

template <>
struct Rows<MultivariateNormal> {
  static RowLayout layout(const Parameter* parameters, Type type) {
    const LawInfo& law = MultivariateNormal::info();
    const std::size_t k = classesOf(parameters[0]);
    const auto cov = parameters[1].extents();
    if (cov.size() != 2 || cov[0] != k || cov[1] != k) {
      refuseLayout(law, parameters, "cov must be one square matrix, as wide as a row of mean");
    }
    if (k > 4096) refuseLayout(law, parameters, "there must be at most 4096 components");
    return {k, k * wordsPerValue(Normal::info(), nullptr, type), k};
  }

  template <class Backend>
  static void prepare(Backend& backend, Plan& plan) {
    RowPlan& rows = *plan.rows;
    const std::size_t k = rows.classes;
    // Each pivot waits for the one before, which suits a CPU until the columns are long.
    if (k <= 256 && backend.leavesToHost(plan, 1, Factor::bytes(k, plan.type))) return;
    const Operand& cov = plan.operands.value().of[1];
    rows.table = backend.table(Factor::bytes(k, plan.type));
    const Factor factor(k, rows.table);
    const Columns<double> columns(k, backend.work((k + 1) * Columns<double>::strideOf(k) * sizeof(double)));
    backend.test(1, k <= 32 ? 32 : mostLanes,
                 Factorise{factor, columns, {cov.data, cov.type, static_cast<std::uint32_t>(k * k)}});
    const std::uint64_t fault = backend.verdict();
    if (fault == Factorise::indefinite) refuseLayout(plan.law, plan.parameters, "cov must be positive semidefinite");
    if (fault != noIndex) refuseAsymmetry(plan, 1, fault, std::bind_front(&Backend::fetch, &backend));
    withRealType(plan.type, [&]<class T>(T /*zero*/) {
      backend.forTeams(k, 32, Standardise<T>{columns, factor.deviations, {k, factor.loadings}});
    });

    rows.innerParameters = {0.0, 1.0};
    rows.inner.emplace(
        Request{Normal::info(), rows.innerParameters.data(), {plan.out, plan.type, plan.memory, plan.count * k}});
  }

  template <class Backend>
  static void run(Backend& backend, const Job& job) {
    const std::size_t k = job.plan->valueLength;
    const Factor factor(k, job.plan->rows->table);
    const Parameter& mean = job.plan->parameters[0];
    const bool sharesMean = bytesOf(mean) == k * sizeOf(mean.type());
    backend.forBatches(job, [&](const Job& part) {
      void* const normals = backend.work(part.count * part.plan->valueBytes);
      backend.draw(innerJob(part, normals));
      withRealType(part.plan->type, [&]<class T>(T /*zero*/) {
        backend.multiply(
            part.count, Correlate<T>{RowJob(part), factor, {k, factor.loadings}, static_cast<T*>(normals), sharesMean});
      });
    });
  }
};

}  // namespace variate::detail
