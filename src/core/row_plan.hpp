// What the plan of a row law holds beyond that of a scalar law.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>

#include "core/job.hpp"
#include "variate/shape.hpp"

namespace variate::detail {

struct RowPlan {
  RowPlan(Shape shape, std::size_t classCount) : samples(std::move(shape)), classes(classCount) {}

  /// The output's shape, counted in values.
  Shape samples;
  /// The elements in a row of parameters.
  std::size_t classes;
  /// Whether a refusal after the values are drawn would still leave the engine, and host memory, as they were.
  bool mayRefuseLate = false;
  /// What all the values share, in the backend's memory, if the law has prepared anything.
  void* table = nullptr;
  /// The fill of a scalar law that gives each element its first form, and that law's parameters.
  std::optional<Plan> inner;
  std::array<Parameter, maxParameters> innerParameters;
};

/// The axes of a parameter that broadcast: all but those that one value reads whole.
inline std::span<const std::size_t> batchOf(const LawInfo& law, const Parameter* parameters, std::size_t which) {
  const auto extents = parameters[which].extents();
  return extents.first(extents.size() - law.signature[which].rank);
}

}  // namespace variate::detail
