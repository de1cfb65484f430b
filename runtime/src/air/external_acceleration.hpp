// Estimates what joints, contacts and thrust do to a body, from how the engine changed its motion in the last step.
//
// The step needs the whole of the external change e in math/step_equation.hpp. A light canopy that is told of gravity
// alone expects the air to stop it within the step, and so gives the load below it a fraction of the drag.
#pragma once

#include "air/engine_lanes.hpp"

namespace aerobake::detail {

/// Masks cannot be combined in the SIMD layer, so conditions are 1 or 0, and multiply.
template <class F>
AEROBAKE_INLINE F one_if(typename F::Mask mask) {
  return select(mask, F(1.0F), F(0.0F));
}

/// `part` over `whole`, from 0 to 1.
template <class F>
AEROBAKE_INLINE F share_within(F part, F whole) {
  return min(max(part, F(0.0F)), whole) / max(whole, F(1e-37F));
}

/// 0 up to `from`, and 1 from twice that.
template <class F>
AEROBAKE_INLINE F ramp_from(float from, F value) {
  return min(max(value * F(1 / from) - F(1.0F), F(0.0F)), F(1.0F));
}

/// `vector`, shortened to the projection of `other` on it. Zero if they point apart.
template <class F>
AEROBAKE_INLINE V3<F> confirmed_by(const V3<F>& vector, const V3<F>& other) {
  const F share = share_within(dot(vector, other), dot(vector, vector));
  return select3(F(0.0F) < share, vector * share, V3<F>{0.0F, 0.0F, 0.0F});
}

/// The square of the acceleration that gravity and the air give a body, against which constraints are measured.
template <class F>
AEROBAKE_INLINE F free_acceleration_squared(const EngineLanes<F>& body, const V3<F>& air_force) {
  return dot(body.gravity, body.gravity) + dot(air_force, air_force) * (body.inverse_mass * body.inverse_mass);
}

/// Whether constraints give a body under a tenth of the acceleration that gravity and the air give it.
template <class F>
AEROBAKE_INLINE typename F::Mask is_unconstrained(const EngineLanes<F>& body, const V3<F>& external,
                                                  const V3<F>& air_force) {
  return F(100.0F) * dot(external, external) < free_acceleration_squared(body, air_force);
}

/// The acceleration beyond gravity in the last step, which took `dt`. It is exactly zero in free flight.
template <class F>
AEROBAKE_INLINE V6<F> unexplained_acceleration(const EngineLanes<F>& body, const StepHistory<F>& last, float dt) {
  const V3<F> zero = {0.0F, 0.0F, 0.0F};
  const V6<F> change = (body.motion - last.motion) * F(1 / dt);
  const V3<F> linear = change.linear - body.gravity;
  // Below a hundredth of the free acceleration, it is rounding.
  const F free = free_acceleration_squared(body, last.wrench.linear);
  const F held = dot(linear, linear);
  // A free body's spin also changes by precession, which is no load. By Euler's equations that is at most ω², so less
  // than that does not count unless something holds the body.
  const F spin_squared =
      max(dot(last.motion.angular, last.motion.angular), dot(body.motion.angular, body.motion.angular));
  const F precession = select(F(100.0F) * held < free, spin_squared, F(0.0F));
  return {select3(free < F(1e4F) * held, linear, zero),
          select3(precession * precession < dot(change.angular, change.angular), change.angular, zero)};
}

/// A force moves a body, but a velocity that the game has just set has not moved it yet. So a linear acceleration
/// counts only as far as the body's `pace`, its travel in that step over `dt`, confirms it. Half will do, since engines
/// round and correct positions.
template <class F>
AEROBAKE_INLINE V3<F> confirmed_by_travel(const V3<F>& acceleration, const EngineLanes<F>& body,
                                          const StepHistory<F>& last, const V3<F>& pace, float dt) {
  const V3<F> free_fall = last.motion.linear + body.gravity * F(dt);
  return confirmed_by(acceleration, (pace - free_fall) * F(2 / dt));
}

/// From 0 to 1: how far a body turns across the flow by more than an engine's joints can follow in a step. One whose
/// airspeed comes from its own `pace` may turn further, since a canopy rocks as it opens and must still bear its load.
template <class F>
AEROBAKE_INLINE F swinging_share(const EngineLanes<F>& body, const V3<F>& wind, const V3<F>& pace, F dt) {
  const V3<F> flow = body.motion.linear - wind;
  const V3<F> across = cross(body.motion.angular, flow);
  const F flow_squared = max(dot(flow, flow), F(1e-30F));
  const F followed = F(0.15F) + F(0.2F) * share_within(F(2.0F) * dot(pace, flow), flow_squared);
  return ramp_from(1, sqrt(dot(across, across) / flow_squared) * dt / followed);
}

/// The acceleration to expect in the coming step, beyond gravity, from those that were measured in the last two.
/// `net_squared` is that of its whole acceleration in the last step. `buoyancy` is the most that its gas can lift, in
/// its own weights. `swinging` is its `swinging_share`.
template <class F>
AEROBAKE_INLINE V6<F> expected_acceleration(const EngineLanes<F>& body, const V6<F>& wind, const V6<F>& last,
                                            const V6<F>& earlier, const V3<F>& pace, F swinging, F net_squared,
                                            F buoyancy, F dt, F& held_seconds) {
  // An impact lasts one step, so only what both steps had is expected again.
  const V6<F> lasting = {confirmed_by(last.linear, earlier.linear), confirmed_by(last.angular, earlier.angular)};
  const F size_squared = body.square_of(lasting);
  constexpr float trusted_after = 0.25F;
  const F airspeed_squared = body.square_of(body.motion - wind);
  // A hold that has begun to give way shows first in the body's own motion.
  const F steady = one_if<F>(F(4.0F) * body.square_of(last - earlier) < size_squared) *
                   one_if<F>(net_squared * dt * dt < F(0.05F * 0.05F) * airspeed_squared);
  held_seconds = min(held_seconds + dt, F(2 * trusted_after)) * steady;

  // When a constraint lets go, the air has already pushed against it for that step, which launches the body. So the
  // expected change is capped at a multiple of the airspeed. That is small for paper that scrapes along a wall, and
  // grows for a sail that stays tied. It is largest for a canopy that its load drags through the air.
  const F scraping(0.2F), tied(2.0F), dragged(10.0F);
  const auto large = scraping * scraping * airspeed_squared < size_squared * dt * dt;
  if (!any(large)) return lasting;
  const F airspeed = sqrt(airspeed_squared);
  const F size = sqrt(size_squared);
  const F trust = ramp_from(trusted_after, held_seconds);
  // A stretched joint also gives a body a velocity along its pull. If the air pushed harder for that, it would stretch
  // the joint further, without end. So a body is dragged only as far as it travels that way, and does not swing.
  const F dragging = min(dot(body.motion.linear, lasting.linear), dot(pace, lasting.linear)) * (F(1.0F) - swinging) /
                     max(size, F(1e-37F));
  // Support against gravity or buoyancy is exempt from the cap: losing it cannot launch the body.
  const F cap = max((scraping + (tied - scraping) * trust) * airspeed +
                        sqrt(dot(body.gravity, body.gravity)) * (F(1.0F) + buoyancy) * dt,
                    dragged * min(airspeed, dragging));
  return lasting * select(large, share_within(cap, size * dt), F(1.0F));
}

}  // namespace aerobake::detail
