// The compiled form of a law: what each law's own translation units give the rest of the library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "variate/catalogue.hpp"
#include "variate/host_draws.hpp"
#include "variate/options.hpp"

namespace variate::detail {

class Executor;
struct Job;
struct Plan;

/// No element is invalid.
inline constexpr std::uint64_t noIndex = UINT64_MAX;

/// Where and how a GPU kernel runs.
struct Launch {
  Executor& executor;
  CudaStream stream;
  /// For parameters per element: device memory that is lowered to the first index with invalid arguments.
  std::uint64_t* firstInvalid;
  /// Look for that index, and draw nothing.
  bool checkOnly;
};

using GpuKernel = void (*)(const Job&, const Launch&);

/// One law in one output type.
struct Kernel {
  int words;
  /// Both work through a job on the calling thread.
  void (*fill)(InstructionSet, const Job&);
  std::uint64_t (*firstInvalid)(InstructionSet, const Job&);
  /// Null in a build without CUDA.
  GpuKernel launch;
};

/// Why a set of arguments is invalid.
struct Fault {
  /// The parameter that is out of its range, if that is the cause; else the rule that is broken.
  std::optional<std::size_t> parameter;
  bool mustBeWhole = false;
  const char* rule = nullptr;
};

/// The sizes that the parameters of a row law give its values.
struct RowLayout {
  /// The elements in a value.
  std::size_t length;
  std::uint64_t words;
  /// The elements in a row of parameters, or 0 if there is none.
  std::size_t classes;
};

/// The steps of a row law's fill on one backend.
struct RowSteps {
  /// Throws `ArgumentError` for the first element or row of parameters that is invalid.
  void (*check)(const Plan&, Executor&);
  /// Works out what all the values share. It may throw as well.
  void (*prepare)(Plan&, Executor&);
  /// On the CPU, it works through the job on the calling thread.
  void (*run)(const Job&, Executor&);
};

/// A law that reads rows of parameters or yields rows. Its kernels are empty.
struct RowCode {
  /// Throws `ArgumentError` if the parameters' shapes or numbers are invalid, or do not suit the type.
  RowLayout (*layout)(const Parameter*, Type);
  RowSteps cpu;
  RowSteps gpu;
};

struct LawCode {
  /// One for each of `LawInfo::types`.
  std::span<const Kernel> kernels;
  /// Checks the parameters that are numbers, the rules between them if all are, and then the output type if given.
  std::optional<Fault> (*findFault)(const Parameter*, std::optional<Type>);
  /// Null for a scalar law.
  const RowCode* rows = nullptr;
  /// `HostDraws::one`. Null for a row law.
  bool (*one)(InstructionSet, const Parameter*, Type, const ValueWords&, void* value) = nullptr;
};

/// A law's kernel for the output type at that place in its list. gpu/law_module.cuh defines it.
template <class L>
GpuKernel gpuKernelOf(std::size_t typeIndex);

}  // namespace variate::detail
