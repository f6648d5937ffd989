// Turns a row law's method into the steps that an executor calls, on either backend.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "core/executor.hpp"
#include "core/row_check.hpp"
#include "rows/row.hpp"

namespace variate::detail {

/// A fault as one number, so that the least is the first: by parameter and offset, and then the rules by row.
struct RowFault {
  static constexpr int indexBits = 60;
  static constexpr std::size_t ruleStage = maxParameters;
  static constexpr int mostRules = 4;

  VARIATE_HD static std::uint64_t of(std::uint64_t stage, std::uint64_t index) { return stage << indexBits | index; }
  static std::size_t stageOf(std::uint64_t fault) { return fault >> indexBits; }
  static std::uint64_t indexOf(std::uint64_t fault) { return fault - of(stageOf(fault), 0); }
};

/// Looks through a stretch of a parameter array for elements that are out of range.
struct FindOutside {
  static constexpr std::uint32_t stretch = 2048;

  template <class Team>
  VARIATE_HD void operator()(Team& team, std::uint64_t item) const {
    const std::uint64_t start = item * stretch;
    const Row row{static_cast<const std::byte*>(data) + start * sizeOf(type), type,
                  static_cast<std::uint32_t>(min<std::uint64_t>(size - start, stretch))};
    const auto search = [&](auto at, auto low, auto high) {
      const auto strays = [=](std::size_t i) { return (at(i) >= low ? 0.0 : 1.0) + (at(i) <= high ? 0.0 : 1.0); };
      if (team.reduce(row.size, 0.0, strays, Plus()) == 0) return;
      team.each(row.size, [&](std::size_t i) {
        if (strays(i) != 0) team.report(RowFault::of(which, start + i));
      });
    };
    if (whole) {
      search([row](std::size_t i) { return row.at<std::int64_t>(i); }, static_cast<std::int64_t>(range.low),
             static_cast<std::int64_t>(range.high));
    } else {
      row.read([&](auto at) { search(at, range.low, range.high); });
    }
  }

  const void* data;
  Type type;
  std::uint64_t size;
  Range range;
  bool whole;
  std::size_t which;
};

template <class L>
struct FindBrokenRule {
  template <class Team>
  VARIATE_HD void operator()(Team& team, std::uint64_t row) const {
    const int rule = Rows<L>::brokenRule(team, job, row);
    if (rule >= 0) team.report(RowFault::of(RowFault::ruleStage, row * RowFault::mostRules + rule));
  }

  RowJob job;
};

template <class L>
concept HasRules = requires { Rows<L>::rules; };

template <class L, class Backend>
void checkRows(const Plan& plan, Executor& executor) {
  Backend backend(executor);
  for (std::size_t i = 0; i < L::signature.size(); ++i) {
    if (!plan.parameters[i].isArray()) continue;
    const Operand& array = plan.operands.value().of[i];
    const std::uint64_t size = bytesOf(plan.parameters[i]) / sizeOf(array.type);
    backend.test((size - 1) / FindOutside::stretch + 1, 32,
                 FindOutside{array.data, array.type, size, L::signature[i].range, L::whole[i], i});
  }
  if constexpr (HasRules<L>) {
    const Shape combinations = combinationsOf(plan);
    RowJob job(wholeOf(plan));
    for (std::size_t i = 0; i < L::signature.size(); ++i) {
      job.operands[i].broadcast = Broadcast(batchOf(plan.law, plan.parameters, i), combinations.extents());
    }
    // Most rules are settled by the start of a row, so many rows do not need large teams.
    const std::uint32_t lanes = min(lanesFor(job.classes), combinations.size() >= 4096 ? 32 : mostLanes);
    backend.test(combinations.size(), lanes, FindBrokenRule<L>{job});
  }

  const std::uint64_t fault = backend.verdict();
  if (fault == noIndex) return;
  const Fetch fetch = std::bind_front(&Backend::fetch, &backend);
  const std::size_t stage = RowFault::stageOf(fault);
  const std::uint64_t index = RowFault::indexOf(fault);
  if constexpr (HasRules<L>) {
    if (stage == RowFault::ruleStage) {
      refuseCombination(plan, index / RowFault::mostRules, Rows<L>::rules.at(index % RowFault::mostRules), fetch);
    }
  }
  refuseOutside(plan, stage, L::whole.at(stage), index, fetch);
}

/// Whether the run stands in for the check, so that each row of parameters is read once.
template <class L>
bool checksLate(const Plan& plan) {
  constexpr bool canDoubt = requires { Rows<L>::reportsDoubts; };
  return canDoubt && plan.rows->mayRefuseLate && plan.count > 1 && combinationsOf(plan).size() == plan.count;
}

template <class L, class Backend>
void checkUnlessLate(const Plan& plan, Executor& executor) {
  if (!checksLate<L>(plan)) checkRows<L, Backend>(plan, executor);
}

template <class L, class Backend>
void prepareRows(Plan& plan, Executor& executor) {
  Backend backend(executor);
  if constexpr (requires { Rows<L>::prepare(backend, plan); }) Rows<L>::prepare(backend, plan);
}

template <class L, class Backend>
void runRows(const Job& job, Executor& executor) {
  Backend backend(executor);
  const bool late = checksLate<L>(*job.plan);
  if (late) backend.listen();
  backend.forParts(job, [&](const Job& part) { Rows<L>::run(backend, part); });
  if (late && backend.verdict() != noIndex) checkRows<L, Backend>(*job.plan, executor);
}

template <class L, class Backend>
constexpr RowSteps stepsOf() {
  return {&checkUnlessLate<L, Backend>, &prepareRows<L, Backend>, &runRows<L, Backend>};
}

/// gpu/row_module.cuh defines it.
template <class L>
RowSteps gpuStepsOf();

}  // namespace variate::detail
