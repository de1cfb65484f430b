// The loops of a wind query that work on doubles or integers, which the SIMD layer lacks. They are plain code without
// branches, for the compiler to widen. `Tag` is private to a path's source file, as in the layer.
#pragma once

#include <cmath>

#include "bank/tunnel_grid.hpp"
#include "wind/run_job.hpp"

namespace aerobake::detail {

template <class Tag>
std::size_t mark_inside(RunPoints& points, const MaskedBox& given) {
  const MaskedBox box = given;
  const std::size_t count = in_whole_blocks(points.count);
  std::int32_t total = 0;
  for (std::size_t i = 0; i < count; ++i) {
    double within = 1;
    AEROBAKE_UNROLL
    for (std::size_t axis = 0; axis < 3; ++axis) {
      within = points.at[axis][i] >= box.low[axis] ? within : 0;
      within = points.at[axis][i] <= box.high[axis] ? within : 0;
    }
    points.inside[i] = static_cast<std::int32_t>(within) & static_cast<std::int32_t>((points.masks[i] & box.mask) != 0);
    total += points.inside[i];
  }
  return static_cast<std::size_t>(total);
}

template <class Tag>
void find_codes(RunPoints& points) {
  const std::size_t count = in_whole_blocks(points.count);
  for (std::size_t i = 0; i < count; ++i) points.codes[i] = 0;
  for (std::size_t axis = 3; axis-- > 0;) {
    for (std::size_t i = 0; i < count; ++i)
      points.codes[i] = points.codes[i] << 1 | spread_bits(wrapped_cell_of(points.at[axis][i]));
  }
}

/// Gives the bits of `sine_of_turns`, also for turns that are too many to have a fraction.
template <class Tag>
void find_sines(GustJob& job) {
  const std::size_t count = in_whole_blocks(job.count);
  for (std::size_t wave = 0; wave < gust_wave_count; ++wave) {
    for (std::size_t i = 0; i < count; ++i) {
      const double turns = job.carried[0][i] * job.turns_per_metre[0][wave] +
                           job.carried[1][i] * job.turns_per_metre[1][wave] +
                           job.carried[2][i] * job.turns_per_metre[2][wave] + job.turns_so_far[wave] + job.phase[wave];
      // From 2^52 on, turns are whole, and as good as none until `floor_of` gives up.
      const double fine = ::fabs(turns) < 0x1p52 ? turns : 0;
      const double wild = ::fabs(turns) < 4e18 ? 0 : turns;
      const double offset = ::copysign(0x1p52, turns + 0.25);
      const double nearest = (fine + 0.25 + offset) - offset;
      const double within = fine - (nearest + (nearest > fine + 0.25 ? -1.0 : 0.0)) + wild;
      const double mirrored = 0.5 - within;
      const double x = 2 * pi * (within < mirrored ? within : mirrored);
      const double s = x * x;
      job.sines[wave][i] = static_cast<float>(
          x * (1 + s * (-1.0 / 6 +
                        s * (1.0 / 120 + s * (-1.0 / 5040 +
                                              s * (1.0 / 362880 + s * (-1.0 / 39916800 + s * (1.0 / 6227020800))))))));
    }
  }
}

}  // namespace aerobake::detail
