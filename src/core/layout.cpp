// Restates a fill of arrays in any layout as one of dense row-major arrays, whose elements pair up by the same indices.
//
// A column-major array is a row-major one with its axes reversed. So such an output is filled in place, in storage
// order, and each parameter's axes are reversed to match. Only an array that is then not dense is copied.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "core/check.hpp"
#include "core/operand.hpp"
#include "core/strided.hpp"
#include "variate/error.hpp"
#include "variate/random.hpp"

namespace variate {
namespace detail {
namespace {

bool isPlain(const Request& request) {
  return detail::isPlain(request.output) &&
         std::all_of(request.parameters, request.parameters + request.law.signature.size(),
                     [](const Parameter& parameter) { return parameter.layout() == Layout::RowMajor; });
}

/// Whether the output's last axis holds one value: a vector law's row, or a Sobol point.
bool fillsRows(const EngineOptions* builtin, const LawInfo& law) {
  return law.yieldsRows || (builtin != nullptr && builtin->dimensions > 1);
}

class Restatement {
 public:
  Restatement(const Random& random, const EngineOptions* builtin, const Request& request)
      : random_(random),
        request_(request),
        axes_(axesOf(request.output)),
        samples_(request.output.extents()),
        reversed_(request.output.layout == Layout::ColumnMajor && !isDense(axes_) && !fillsRows(builtin, request.law)) {
    if (request.law.yieldsRows && samples_.size() > 1) samples_ = samples_.first(samples_.size() - 1);
    if (reversed_) std::ranges::reverse(axes_);
    for (std::size_t i = 0; i < request.law.signature.size(); ++i) {
      parameters_[i] = request.parameters[i].isArray() ? restate(i) : request.parameters[i];
    }
  }

  template <class Draw>
  void passTo(Draw draw) const {
    try {
      withRowMajor(random_, request_.law.name, request_.output, axes_,
                   [&](const AnyView& output) { draw({request_.law, parameters_.data(), output, request_.call}); });
    } catch (const ArgumentError& error) {
      if (!reversed_ || !hasArrays(request_.law, request_.parameters)) throw;
      throw ArgumentError(fmt::format("{} (the output is column-major, so axes are listed in reverse)", error.what()));
    }
  }

 private:
  /// A parameter's axes, in the order in which the fill goes through them.
  [[nodiscard]] Axes matchedAxes(std::size_t which) const {
    const Parameter& parameter = request_.parameters[which];
    const ParameterInfo& info = request_.law.signature[which];
    Axes axes = axesOf(parameter.extents(), parameter.layout());
    const bool isColumn = parameter.layout() == Layout::Column && info.rank == 0 && samples_.size() > 1;
    if (isColumn) axes.push_back({1, 0});
    if (!isColumn && !reversed_) return axes;

    const Shape shape = shapeOf(axes);
    const auto batch = shape.extents().first(shape.rank() - info.rank);
    if (!Broadcast::possible(batch, samples_)) {
      throw ArgumentError(fmt::format("{}: {}, of shape {}, does not broadcast to the samples' shape {}{}",
                                      request_.law.name, info.name, toString(shape.extents()), toString(samples_),
                                      isColumn ? "; it is a column, and its transpose() is a row" : ""));
    }
    if (reversed_ && !batch.empty()) {
      axes.insert(axes.begin(), samples_.size() - batch.size(), {1, 0});
      std::ranges::reverse(std::span(axes).first(samples_.size()));
    }
    return axes;
  }

  Parameter restate(std::size_t which) {
    const Parameter& parameter = request_.parameters[which];
    const Axes axes = matchedAxes(which);
    const void* data = parameter.data();
    // The fill refuses a null address.
    if (!isDense(axes) && data != nullptr) {
      if (parameter.memory() == Memory::Device || deviceOf(random_, data)) {
        throw UnsupportedError(fmt::format(
            "{}: {}, of shape {}, is in device memory, and its layout does not match the output's; make both row-major",
            request_.law.name, request_.law.signature[which].name, toString(parameter.extents())));
      }
      copies_[which] = gather(data, parameter.type(), axes);
      data = copies_[which].data();
    }
    return withType(parameter.type(), [&]<class T>(T /*zero*/) {
      return Parameter(View<const T>{static_cast<const T*>(data), shapeOf(axes), parameter.memory()});
    });
  }

  const Random& random_;
  const Request& request_;
  Axes axes_;
  /// The output's extents, counted in values.
  std::span<const std::size_t> samples_;
  bool reversed_;
  std::array<Buffer, maxParameters> copies_;
  std::array<Parameter, maxParameters> parameters_;
};

template <class Draw>
void asRowMajor(const Random& random, const EngineOptions* builtin, const Request& request, Draw draw) {
  isPlain(request) ? draw(request) : Restatement(random, builtin, request).passTo(draw);
}

}  // namespace
}  // namespace detail

void Random::submit(const detail::Request& request) {
  detail::asRowMajor(*this, builtinEngine(), request, [&](const detail::Request& plain) { draw(plain); });
}

void Random::submitShard(const detail::Request& request, std::uint64_t first, std::uint64_t total) {
  detail::asRowMajor(*this, builtinEngine(), request,
                     [&](const detail::Request& plain) { drawShard(plain, first, total); });
}

}  // namespace variate
