// The stable step for tables and boxes, across lanes. step_equation.hpp has the equation.
//
// Everything here is about the centre of mass and per kilogram, with spins multiplied by the shape's length.
#pragma once

#include "math/step_equation.hpp"
#include "solver/box.hpp"

namespace aerobake::detail {

/// The lower triangle of K about the centre of mass, from L about the origin.
template <class F>
AEROBAKE_INLINE void damping_about_center(const Coefficients<F>& coefficients, const V3<F>& arm, F* damping) {
  F rows[6][6];
  AEROBAKE_UNROLL
  for (int j = 0; j < 6; ++j) {
    F column[6];
    AEROBAKE_UNROLL
    for (int i = 0; i < 6; ++i)
      column[i] = i < j ? F(0.0F) : coefficients.factor()[triangle_index(i, j)] * coefficients.unit;
    if (j < 3) {
      V6<F> moved = V6<F>::from(column);
      moved.angular = moved.angular + cross(arm, moved.linear);
      moved.to(column);
    }
    AEROBAKE_UNROLL
    for (int i = 0; i < 6; ++i) rows[i][j] = column[i];
  }
  AEROBAKE_UNROLL
  for (int i = 0; i < 6; ++i) {
    AEROBAKE_UNROLL
    for (int j = 0; j <= i; ++j) {
      F sum = rows[i][0] * rows[j][0];
      AEROBAKE_UNROLL
      for (int k = 1; k <= j; ++k) sum = sum + rows[i][k] * rows[j][k];
      damping[triangle_index(i, j)] = sum;
    }
  }
}

/// Below this many time constants in a step, one look at the air is as good as two. From twice as many it gets two.
constexpr float corrected_from = 0.1F;

/// The air at one motion, in the block's terms.
template <class F>
struct AirSample {
  V6<F> wrench;  ///< About the centre of mass.
  F surface_speed;
};

/// What the force lacks of its mean over a turn across the flow. Its swing is mostly that of −K d, whose mean about
/// the axis k is a plain drag of (trace K − kᵀ K k) / 2.
template <class F>
AEROBAKE_INLINE V3<F> swing_of(const F* k, const V6<F>& motion) {
  const auto times_k = [&](const V3<F>& u) {
    return V3<F>{dot({k[0], k[1], k[3]}, u), dot({k[1], k[2], k[4]}, u), dot({k[3], k[4], k[5]}, u)};
  };
  // The third axis, across both v and k, has the rest of the trace.
  const V3<F>& v = motion.linear;
  const V3<F> third = cross(v, motion.angular);
  const V3<F> pushed = times_k(v);
  const F drags =
      dot(pushed, v) / max(dot(v, v), F(tiny)) + dot(times_k(third), third) / max(dot(third, third), F(tiny));
  return pushed - v * (drags * F(0.5F));
}

/// M + dt D, eliminated.
template <class F>
struct StepMatrix {
  F entries[triangle_values];

  AEROBAKE_NOINLINE void solve(V6<F>& vector) const {
    vector = substitute([&](int i, int j) { return entries[triangle_index(i, j)]; }, vector);
  }
};

/// The linear step judges the air at the motion from before it. A light plate's velocity follows its plane within a
/// step, so that motion has an angle of attack that the plate never has, and the step loses the speed that it should
/// turn.
///
/// So the air is judged again, at the mean motion over the step: halfway to the predicted one where the air is weak,
/// and all the way where it is stiff, but for the part of the change that only follows the body's turn. Returns the
/// step from there, less `change`. The block's motion is overwritten.
template <class F, class SampleAgain>
AEROBAKE_NOINLINE V6<F> correction(Block<F>& block, const StepMatrix<F>& matrix, const SpinInertia<F>& inertia,
                                   const V6<F>& before, const V6<F>& change, const V6<F>& fall, F dt, F push,
                                   const SampleAgain& sample_again) {
  const V3<F> turn = before.angular * (dt / block.length);
  const V6<F> whole = change + fall;
  const V6<F> settling = {whole.linear - cross(turn, before.linear) * (F(4.0F) / (F(4.0F) + dot(turn, turn))),
                          whole.angular};
  // What the air is too weak to settle within the step.
  V6<F> unsettled = {settling.linear, inertia.momentum(settling.angular)};
  matrix.solve(unsettled);
  V6<F> mean = before + (whole + settling - unsettled) * F(0.5F);
  mean.linear = mean.linear + cross(mean.angular, block.arm);

  const F size =
      block.with_sign_of_scale(max(max(max_abs(mean.linear), max_abs(mean.angular)), abs(block.speed) * F(1e-9F)));
  block.motion = mean * (F(1.0F) / size);
  AirSample<F> again;
  sample_again(again);
  // One factor of the speed stays that from before the step, which keeps quadratic drag exact along a line.
  V6<F> rest = again.wrench * (push * size / max(again.surface_speed, F(tiny))) -
               V6<F>{change.linear, inertia.momentum(change.angular)};
  matrix.solve(rest);
  return rest;
}

/// What the rest of the world adds to the motion in this step.
template <class F>
AEROBAKE_INLINE V6<F> fall_of(const StepJob& step, std::size_t index, const Block<F>& block) {
  const bool told = step.acceleration.first != nullptr;
  const V3<F> pull =
      told ? read_vec3<F>(step.acceleration, index) : V3<F>{F(step.gravity.x), F(step.gravity.y), F(step.gravity.z)};
  V6<F> fall = {
      block.rotation.to_body(pull) * (told ? F(step.dt) : read_float<F>(step.gravity_scale, index) * F(step.dt)),
      {F(0.0F), F(0.0F), F(0.0F)}};
  if (step.spin_acceleration.first != nullptr)
    fall.angular = block.rotation.to_body(read_vec3<F>(step.spin_acceleration, index)) * (block.length * F(step.dt));
  return fall;
}

/// The impulse in the world frame. `sample_again` samples the block at its motion.
template <class F, class SampleAgain>
AEROBAKE_INLINE V6<F> implicit_impulse(const StepJob& step, std::size_t index, Block<F>& block,
                                       const Coefficients<F>& coefficients, F steady, const AirSample<F>& sample,
                                       const SampleAgain& sample_again) {
  const F zero(0.0F);
  const F one(1.0F);
  const F mass = max(read_float<F>(step.mass, index), zero);
  const F over_mass = one / mass;
  const F unit = over_mass / (block.length * block.length);
  const SpinInertia<F> inertia(read_vec3<F>(step.inertia, index) * unit,
                               read_vec3<F>(step.inertia, index, offsetof(Inertia, xy)) * unit, F(immovable));
  const V6<F> fall = fall_of(step, index, block);

  const V6<F> motion = {block.motion.linear - cross(block.motion.angular, block.arm), block.motion.angular};

  // D = stiffness × K. Where a table resists the present motion more than K does (a wing below its stall),
  // the stiffness rises to match, or the step would overshoot.
  StepMatrix<F> matrix;
  F(&a)[triangle_values] = matrix.entries;
  damping_about_center(coefficients, block.arm, a);
  const F least = sample.surface_speed;
  V6<F> wrench = sample.wrench;
  if (any(steady < one))
    wrench.linear =
        select3(steady < one, wrench.linear + swing_of(a, motion) * (least * (one - steady)), wrench.linear);
  const F secant = -dot(wrench, motion) / dot(times_symmetric(a, motion), motion);
  const F stiffness = min(max(secant, least), least * F(most_stiffening));

  // Past this many time constants a step has long since reached the air's speed, and floats would overflow.
  const F steps = min(block.gain * over_mass * F(step.dt), F(1e7F));
  // A sheet's K is singular. The raised diagonal keeps the solve well posed, and keeps the table's rounding
  // noise from being amplified along the sheet.
  AEROBAKE_UNROLL
  for (int i = 0; i < 6; ++i) a[triangle_index(i, i)] = a[triangle_index(i, i)] * F(1.0002F);
  const F implicit = steps * stiffness;
  AEROBAKE_UNROLL
  for (F& value : a) value = value * implicit;

  // The step's length in time constants of the body's speed. The linear kinds keep the step that they were baked for.
  const F lightness = a[0] + a[2] + a[5];
  const F corrected = select(block.is_turning(), min(max(lightness * F(1 / corrected_from) - one, zero), one), zero);

  F resisted[6];
  AEROBAKE_UNROLL
  for (int i = 0; i < 6; ++i) {
    resisted[i] = dot({a[triangle_index(i, 0)], a[triangle_index(i, 1)], a[triangle_index(i, 2)]}, fall.linear);
    if (step.spin_acceleration.first != nullptr)
      resisted[i] =
          resisted[i] + dot({a[triangle_index(i, 3)], a[triangle_index(i, 4)], a[triangle_index(i, 5)]}, fall.angular);
  }
  const auto entry = [&](int i, int j) -> F& { return a[triangle_index(i, j)]; };
  inertia.template add_to<true>(entry, one);
  eliminate<true, F>(entry);
  V6<F> change = wrench * (steps * block.speed) - V6<F>::from(resisted);
  matrix.solve(change);

  const V6<F> before = motion * block.speed;
  const bool any_corrected = any(zero < corrected);
  if (any_corrected) {
    const V6<F> rest =
        correction(block, matrix, inertia, before, change, fall, F(step.dt), steps * least, sample_again) * corrected;
    change = {select3(zero < corrected, change.linear + rest.linear, change.linear),
              select3(zero < corrected, change.angular + rest.angular, change.angular)};
  }

  // An impulse that does no positive work at the final motion cannot have added energy. Lift and rounding
  // can break that by a little; slowing the final motion restores it, as a fully implicit step would.
  // A corrected step turns the velocity without loss, so it is held to the energy itself: to the work at the sum of
  // the first motion and the final one.
  const V6<F> after = before + change + fall;
  V6<F> impulse = {change.linear, inertia.momentum(change.angular)};
  const V6<F> momentum = {after.linear, inertia.momentum(after.angular)};
  V6<F> judged = after;
  F linear_size = sum_abs(after.linear);
  F angular_size = sum_abs(after.angular);
  if (any_corrected) {
    judged = after + (after - change) * corrected;
    linear_size = linear_size + sum_abs(change.linear) * corrected * F(4.0F) + linear_size * corrected;
    angular_size = angular_size + sum_abs(change.angular) * corrected * F(4.0F) + angular_size * corrected;
  }
  const F rounding = F(2e-6F) * (sum_abs(impulse.linear) * (linear_size + angular_size * sum_abs(block.arm)) +
                                 sum_abs(impulse.angular) * angular_size);
  const F excess = min(max((dot(impulse, judged) + rounding) / dot(momentum, after), zero), one);
  impulse = impulse - momentum * excess;
  impulse.angular = inertia.where_free(impulse.angular);
  return to_world(block, impulse, mass);
}

}  // namespace aerobake::detail
