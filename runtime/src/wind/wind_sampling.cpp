#include <algorithm>

#include "isa/kernels.hpp"
#include "wind/run.hpp"

namespace aerobake {

WindBatch WindBatch::slice(std::size_t first, std::size_t length) const {
  if (first >= count) return {};
  return {std::min(length, count - first),
          position.from(first),
          mask.from(first),
          exposure.from(first),
          hint.from(first),
          waking,
          path,
          dt};
}

void WindField::sample(const WindBatch& batch, double time, Strided<Vec3> velocity, Strided<Vec3> spin) const {
  if (state_ == nullptr || !batch.position || !(std::abs(time) < 1e15)) {
    for (std::size_t i = 0; i < batch.count; ++i) {
      if (velocity) velocity[i] = {};
      if (spin) spin[i] = {};
    }
    return;
  }
  const detail::AxisMap axes(axes_);
  detail::query_wind({*state_,
                      axes,
                      time,
                      detail::clamped(double{batch.dt}, 0.0, 1e15),
                      detail::wind_kernels(batch.path),
                      {foci(), focus_count_}},
                     batch, velocity, spin);
}

Wind WindField::sample(const Position& position, double time, std::uint32_t mask, std::uint32_t* hint) const {
  WindBatch batch;
  batch.count = 1;
  batch.position = &position;
  batch.mask = &mask;
  batch.hint = hint;
  Wind wind;
  sample(batch, time, &wind.velocity, &wind.spin);
  return wind;
}

}  // namespace aerobake
