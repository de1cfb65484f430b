// The implicit step for tables and boxes, across lanes. math/step_equation.hpp derives its equation.
//
// Everything here is in the body's frame, about the centre of mass and per kilogram. Spins are multiplied by the
// shape's length, so that all six components of a motion are speeds.
#pragma once

#include "math/step_equation.hpp"
#include "solver/carried_air.hpp"
#include "solver/turn_average.hpp"
#include "solver/wrench.hpp"

namespace aerobake::detail {

template <class F>
struct StepInputs {
  F mass;
  V3<F> moments, products;  ///< The inertia's diagonal, and its xy, xz and yz, in kg m².
  V6<F> external;           ///< The change in motion that gravity, joints and contacts will add in this step.
  bool any_external_spin;
  float dt;
  Surroundings<F> air;
};

/// The lower triangle of K about the centre of mass, from L about the origin.
template <class F>
AEROBAKE_INLINE void damping_about_center(const Coefficients<F>& coefficients, const V3<F>& arm, F* damping) {
  F rows[6][6];
  AEROBAKE_UNROLL_TIGHT
  for (int j = 0; j < 6; ++j) {
    F column[6];
    AEROBAKE_UNROLL_TIGHT
    for (int i = 0; i < 6; ++i)
      column[i] = i < j ? F(0.0F) : coefficients.factor()[triangle_index(i, j)] * coefficients.unit;
    if (j < 3) {
      V6<F> moved = V6<F>::from(column);
      moved.angular = moved.angular + cross(arm, moved.linear);
      moved.to(column);
    }
    AEROBAKE_UNROLL_TIGHT
    for (int i = 0; i < 6; ++i) rows[i][j] = column[i];
  }
  AEROBAKE_UNROLL_TIGHT
  for (int i = 0; i < 6; ++i) {
    AEROBAKE_UNROLL_TIGHT
    for (int j = 0; j <= i; ++j) {
      F sum = rows[i][0] * rows[j][0];
      AEROBAKE_UNROLL_TIGHT
      for (int k = 1; k <= j; ++k) sum = sum + rows[i][k] * rows[j][k];
      damping[triangle_index(i, j)] = sum;
    }
  }
}

/// The step's length in time constants of the body's speed, from which the corrector fades in. It counts fully from
/// twice as many.
constexpr float corrected_from = 0.1F;

/// M + dt D, factorised.
template <class F>
struct StepMatrix {
  F entries[triangle_values];

  AEROBAKE_NOINLINE void solve(V6<F>& vector) const {
    vector = substitute([&](int i, int j) { return entries[triangle_index(i, j)]; }, vector);
  }
};

/// All that resists a change of a body's motion.
template <class F>
struct StepInertia {
  SpinInertia<F> spin;
  const CarriedLanes<F>* air;  ///< Null if no lane is light.

  /// The body's alone, as the engine knows it.
  AEROBAKE_INLINE V6<F> own_momentum(const V6<F>& motion) const {
    return {motion.linear, spin.momentum(motion.angular)};
  }
  AEROBAKE_INLINE V6<F> momentum(const V6<F>& motion) const {
    return air != nullptr ? with_air(motion, motion, false) : own_momentum(motion);
  }
  /// The impulse of the drag alone, in a step in which the air makes the `change`.
  AEROBAKE_INLINE V6<F> drag_behind(const V6<F>& change, const V6<F>& external) const {
    return air != nullptr ? with_air(change, change + external, true) : own_momentum(change);
  }
  AEROBAKE_NOINLINE V6<F> with_air(const V6<F>& own, const V6<F>& of_air, bool less_lift) const {
    const V6<F> sum = own_momentum(own) + air->momentum(of_air);
    return less_lift ? sum - air->lift : sum;
  }
};

/// The body's mean motion over the step, for the corrector. `predicted` is the whole change that the first solve gives.
///
/// Where the air is weak the motion changes evenly, and its mean lies halfway. Where the air is stiff the motion
/// settles at once, and its mean is the final motion. (M + dt D)⁻¹ M goes from 1 to 0 between the two, so it gives the
/// part that stays unsettled. Velocity that merely follows the body's own turn changes evenly in either case.
template <class F>
AEROBAKE_INLINE V6<F> mean_motion(const StepMatrix<F>& matrix, const StepInertia<F>& inertia, const V6<F>& before,
                                  const V6<F>& predicted, const V3<F>& turn) {
  // To first order, Cayley's rotation by the angles `turn`.
  const V3<F> following = cross(turn, before.linear) * (F(4.0F) / (F(4.0F) + dot(turn, turn)));
  const V6<F> settling = {predicted.linear - following, predicted.angular};
  V6<F> unsettled = inertia.momentum(settling);
  matrix.solve(unsettled);
  return before + (predicted + settling - unsettled) * F(0.5F);
}

/// One Newton iteration with the same matrix, which evaluates the wrench again at the mean motion. Without it, a light
/// plate loses speed in every turn: its velocity follows its plane within a step, so the motion from before the step
/// has an angle of attack that the plate never has.
///
/// Returns what to add to `change`. `impulse_gain` is dt ½ρ A / m, times the speed. The block's motion is overwritten.
template <class Rows, class F>
AEROBAKE_NOINLINE V6<F> corrector(const StepInputs<F>& step, ShapeLanes<F>& block, TableLookup<F>& lookup,
                                  const Coefficients<F>& coefficients, const WrenchWeights<F>& weights,
                                  const StepMatrix<F>& matrix, const StepInertia<F>& inertia, const V6<F>& before,
                                  const V6<F>& change, const AirSample<F>& first, F impulse_gain) {
  V6<F> mean =
      mean_motion(matrix, inertia, before, change + step.external, before.angular * (F(step.dt) / block.length));
  mean.linear = mean.linear + cross(mean.angular, block.arm);
  const F size =
      block.with_sign_of_scale(max(max(max_abs(mean.linear), max_abs(mean.angular)), abs(block.speed) * F(1e-9F)));
  block.motion = mean * (F(1.0F) / size);
  if (block.any_table) look_up<Rows>(block, lookup);
  AirSample<F> again;
  sample_wrench<Rows>(block, lookup, coefficients, weights, again, &first);

  // The wrench goes as S ξ. S keeps its value from before the step, which makes quadratic drag exact along a line.
  V6<F> residual = again.wrench * (impulse_gain * first.surface_speed * size / max(again.surface_speed, F(tiny))) -
                   inertia.drag_behind(change, step.external);
  matrix.solve(residual);
  return residual;
}

/// From 0 to 1: how far a step fails to resolve a light body's flight. A gust that strikes a sheet flips it, and stops
/// it in the air, within a few chords. A step that is longer than that would see only the poses at its ends, and let
/// the sheet slice on. `stiffness` is the step's length in time constants of the speed, and `turn` the angle that it
/// turns.
template <class F>
AEROBAKE_INLINE F unresolved_share(F stiffness, const V3<F>& airspeed, const V3<F>& external, F turn, float dt) {
  const auto ramp = [](F value, float from) { return min(max(value * F(1 / from) - F(1.0F), F(0.0F)), F(1.0F)); };
  // In a steady tumble, the drag is what gravity or a rope supplies. In a gust it is far more.
  const float fall = 9.81F * dt;
  const F suddenness = stiffness * sqrt(dot(airspeed, airspeed) / max(dot(external, external), F(fall * fall)));
  return ramp(suddenness, 10) * ramp(turn, 0.2F) * ramp(stiffness, 2 * corrected_from);
}

/// The impulse that gives `change`, cut so that it cannot add kinetic energy relative to the air.
///
/// An impulse P changes the energy by P·(ξ₀ + ξ₁)/2, which is never more than its work P·ξ₁ at the final motion. Lift
/// and rounding can make that work a little positive, and taking a share of the final momentum off P brings it back
/// to zero. A corrected step should turn a velocity without loss, so it is held to the energy itself.
///
/// The air that a light body carries does work of its own, as when it bears a ball on that gravity slows. So there the
/// drag alone may do none, and the body itself may gain only what buoyancy and the external change can give.
template <class F>
AEROBAKE_INLINE V6<F> energy_safe_impulse(const StepInertia<F>& inertia, const V3<F>& arm, const V6<F>& before,
                                          const V6<F>& external, const V6<F>& change, F corrected) {
  const V6<F> after = before + change + external;
  const V6<F> impulse = inertia.own_momentum(change), momentum = inertia.own_momentum(after);
  V6<F> working = after;
  F linear_size = sum_abs(after.linear);
  F angular_size = sum_abs(after.angular);
  if (any(F(0.0F) < corrected)) {
    working = after + (after - change) * corrected;
    linear_size = linear_size + sum_abs(change.linear) * corrected * F(4.0F) + linear_size * corrected;
    angular_size = angular_size + sum_abs(change.angular) * corrected * F(4.0F) + angular_size * corrected;
  }
  const F rounding = F(2e-6F) * (sum_abs(impulse.linear) * (linear_size + angular_size * sum_abs(arm)) +
                                 sum_abs(impulse.angular) * angular_size);
  const F work = dot(impulse, working) + rounding, energy = dot(momentum, after);
  F excess = work / energy;
  if (const CarriedLanes<F>* air = inertia.air) {
    const F allowed = sum_abs(air->lift - air->momentum(external)) * sum_abs(working);
    const F of_drag =
        dot(inertia.drag_behind(change, external), after + before * corrected) / dot(inertia.momentum(after), after);
    excess = select(F(0.0F) < air->share, max(of_drag, (work - allowed) / energy), excess);
  }
  excess = min(max(excess, F(0.0F)), F(1.0F));
  const V6<F> safe = impulse - momentum * excess;
  return {safe.linear, inertia.spin.where_free(safe.angular)};
}

/// The air's impulse in the world frame, from its `sample` at the block's motion. That motion may be overwritten.
template <class Rows, class F>
AEROBAKE_NOINLINE V6<F> implicit_impulse(const StepInputs<F>& step, ShapeLanes<F>& block, TableLookup<F>& lookup,
                                         const Coefficients<F>& coefficients, const WrenchWeights<F>& weights,
                                         const AirSample<F>& sample) {
  const F zero(0.0F);
  const F one(1.0F);
  const F over_mass = one / step.mass;
  const F unit = over_mass / (block.length * block.length);
  CarriedLanes<F> carried;
  const StepInertia<F> inertia = {{step.moments * unit, step.products * unit, F(immovable)},
                                  carried.weigh(block, step.air, over_mass) ? &carried : nullptr};
  const V6<F> motion = motion_of_center(block);

  // `a` is K, then dt D, then M_a + dt D, and at last M + M_a + dt D.
  StepMatrix<F> matrix;
  F(&a)[triangle_values] = matrix.entries;
  damping_about_center(coefficients, block.arm, a);
  const V6<F> wrench = {averaged_force(sample.wrench.linear, a, motion, sample.surface_speed, weights.instant),
                        sample.wrench.angular};

  // A box's wrench is −S K ξ, so D = S K. Where a table resists the present motion more than that (a wing below its
  // stall), the secant through the wrench takes the place of S, or the step would overshoot.
  const F viscous = sample.viscous_damping();
  const F secant =
      -(dot(wrench, motion) + viscous * dot(motion.linear, motion.linear)) / dot(times_symmetric(a, motion), motion);
  const F damping_speed = min(max(secant, sample.surface_speed), sample.surface_speed * F(most_stiffening));
  // Past this a step has long since reached the air's speed, and floats would overflow.
  const F gain_dt_per_mass = min(block.gain * over_mass * F(step.dt), F(1e7F));

  // A sheet's K is singular. The raised diagonal keeps the solve well posed, and keeps the table's rounding
  // noise from being amplified along the sheet.
  AEROBAKE_UNROLL
  for (int i = 0; i < 6; ++i) a[triangle_index(i, i)] = a[triangle_index(i, i)] * F(1.0002F);
  const F scale = gain_dt_per_mass * damping_speed;
  const V6<F> before = motion * block.speed;
  if (inertia.air != nullptr) {
    carried.fill(block, step.air, over_mass, a, scale);
    const F pull = sqrt(dot(wrench.linear, wrench.linear)) * gain_dt_per_mass * abs(block.speed);
    carried.steady_on_string(block, step.air, pull * F(step.dt) / abs(block.length), before.angular);
  }
  AEROBAKE_UNROLL
  for (F& value : a) value = value * scale;

  // The linear kinds have no stall that the corrector could find.
  const F linear_trace = a[0] + a[2] + a[5];
  const F corrected = select(block.is_turning(), min(max(linear_trace * F(1 / corrected_from) - one, zero), one), zero);

  AEROBAKE_UNROLL
  for (int i = 0; i < 3; ++i) a[triangle_index(i, i)] = a[triangle_index(i, i)] + gain_dt_per_mass * viscous;
  for (std::size_t i = 0; inertia.air != nullptr && i < triangle_values; ++i) a[i] = a[i] + carried.inertia[i];

  F resisted[6];  // That times the external change.
  const auto entry = [&](int i, int j) -> F& { return a[triangle_index(i, j)]; };
  AEROBAKE_UNROLL
  for (int i = 0; i < 6; ++i) {
    resisted[i] = dot({entry(i, 0), entry(i, 1), entry(i, 2)}, step.external.linear);
    if (step.any_external_spin)
      resisted[i] = resisted[i] + dot({entry(i, 3), entry(i, 4), entry(i, 5)}, step.external.angular);
  }
  inertia.spin.template add_to<true>(entry, one);
  eliminate<true, F>(entry);
  V6<F> change = wrench * (gain_dt_per_mass * block.speed) - V6<F>::from(resisted);
  if (inertia.air != nullptr) change = change + carried.lift;
  matrix.solve(change);

  if (any(zero < corrected)) {
    const V3<F> spin = before.angular + change.angular + step.external.angular;
    const F turn = sqrt(max(dot(spin, spin), dot(before.angular, before.angular))) * F(step.dt) / abs(block.length);
    const V6<F> rest = corrector<Rows>(step, block, lookup, coefficients, weights, matrix, inertia, before, change,
                                       sample, gain_dt_per_mass);
    change = select6(zero < corrected, change + rest * corrected, change);
    // A flip that the step cannot resolve gets the mean drag of a turn, which is half of that broadside.
    const F drag = F(0.5F) * linear_trace *
                   unresolved_share(linear_trace, before.linear, step.external.linear, turn, step.dt) * corrected;
    const V3<F> after = before.linear + change.linear + step.external.linear;
    change.linear = select3(zero < drag, change.linear - after * (drag / (one + drag)), change.linear);
  }
  return to_world(block, energy_safe_impulse(inertia, block.arm, before, step.external, change, corrected), step.mass);
}

}  // namespace aerobake::detail
