// The air's force and torque on a block of bodies: the sum of a table or a box, spin lift and autorotation.
#pragma once

#include <cstring>
#include "model/strips.hpp"
#include "solver/box.hpp"
#include "solver/series.hpp"
#include "solver/spin_lift.hpp"
#include "solver/table.hpp"
#include "solver/viscous.hpp"

namespace aerobake::detail {

/// The air's load at the block's motion, in the block's units.
template <class F>
struct AirSample {
  V6<F> wrench;     ///< About the centre of mass.
  F surface_speed;  ///< S: how fast a typical point of the surface moves through the air.
  ViscousGains<F> viscous;

  /// What friction adds to each entry on the diagonal of S K's linear block, where it is more than K holds.
  AEROBAKE_INLINE F viscous_damping() const { return max(viscous.friction, F(0.0F)) * surface_speed; }
};

/// Removes whatever part of the wrench would feed energy into the motion. The margin covers the rounding
/// of the later move to the centre of mass and the world frame.
template <class F>
AEROBAKE_INLINE V6<F> dissipative(const ShapeLanes<F>& block, const V6<F>& wrench) {
  const F margin = F(4e-6F) * sum_abs(wrench) * (F(1.0F) + sum_abs(block.arm));
  const F excess = dot(wrench, block.motion) + margin;
  const auto gains = F(0.0F) < excess;
  if (!any(gains)) return wrench;
  const V6<F> mended = wrench - block.motion * (excess / dot(block.motion, block.motion));
  return select6(gains, mended, wrench);
}

/// Adds to the lanes of wing tables.
template <class F>
AEROBAKE_NOINLINE void add_strips(const ShapeLanes<F>& block, V6<F>& wrench) {
  static_assert(sizeof wrench == 6 * F::width * sizeof(float));
  float motions[6][F::width], wrenches[6][F::width];
  std::memcpy(motions, &block.motion, sizeof motions);
  std::memcpy(wrenches, &wrench, sizeof wrenches);
  for (int lane = 0; lane < F::width; ++lane) {
    if (block.header(lane).kind != ShapeKind::WingTable) continue;
    float motion[6], own[6];
    for (int i = 0; i < 6; ++i) motion[i] = motions[i][lane];
    strips_wrench(strips_of(block.header(lane)), motion, own);
    for (int i = 0; i < 6; ++i) wrenches[i][lane] += own[i];
  }
  std::memcpy(static_cast<void*>(&wrench), wrenches, sizeof wrenches);
}

/// For a table, `lookup` has its rows. A second look within a step keeps the Reynolds number of the `first`.
template <class Rows, class F>
AEROBAKE_NOINLINE void sample_wrench(const ShapeLanes<F>& block, const TableLookup<F>& lookup,
                                     const Coefficients<F>& coefficients, const WrenchWeights<F>& weights,
                                     AirSample<F>& sample, const AirSample<F>* first = nullptr) {
  // The order lets each stage's roots, divisions and stores finish behind the stage after it.
  const bool any_series = any(block.is(ShapeKind::TurningBox));
  const F v_squared = dot(block.motion.linear, block.motion.linear);
  const F speed = sqrt(v_squared);
  const F over_speed = F(1.0F) / max(speed, F(tiny));
  const SpinLiftLanes<F> spin_lift(block, coefficients);
  const F spin_speed_squared = spin_speed_squared_of(block, coefficients);
  sample.surface_speed = sqrt(v_squared + spin_speed_squared);
  sample.viscous = first != nullptr ? first->viscous : viscous_gains(block, speed, sample.surface_speed);
  float rows[F::width][8];
  if (any_series) sum_series<Rows>(block, block.motion.linear * over_speed, rows);

  V6<F> wrench = {};
  V6<F> lift;
  if (block.any_table) {
    TableLanes<F> table(block, lookup, spin_speed_squared);
    lift = spin_lift.wrench(block, coefficients, weights);
    wrench = table.wrench(block, lookup, weights.instant);
    if (AEROBAKE_UNLIKELY(any(block.is(ShapeKind::WingTable)))) {
      // A copy, so that the usual path can keep its wrench in registers.
      V6<F> with_strips = wrench;
      add_strips(block, with_strips);
      wrench = with_strips;
    }
  } else {
    lift = spin_lift.wrench(block, coefficients, weights);
  }
  if (!block.all_tables) {
    V6<F> box = box_wrench(block, coefficients, sample.surface_speed);
    if (any_series) box = box + series_wrench(rows, coefficients, sample.surface_speed * speed, weights.instant);
    wrench = block.any_table ? select6(block.is_table(), wrench, box) : box;
  }
  wrench.linear =
      wrench.linear * sample.viscous.pressure - block.motion.linear * (sample.viscous.friction * sample.surface_speed);
  wrench = dissipative(block, wrench + lift);
  sample.wrench = {wrench.linear, wrench.angular + cross(block.arm, wrench.linear)};
}

}  // namespace aerobake::detail
