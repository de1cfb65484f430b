// Estimates what joints, contacts and thrust do to a body, from how the engine changed its motion in the last step.
//
// The step needs the whole of the external change e in math/step_equation.hpp. A light canopy that is told of
// gravity alone expects the air to stop it within the step, and so gives the load below it a fraction of the drag.
#pragma once

#include "air/engine_lanes.hpp"

namespace aerobake::detail {

/// `part` over `whole`, from 0 to 1.
template <class F>
AEROBAKE_INLINE F share_within(F part, F whole) {
  return min(max(part, F(0.0F)), whole) / max(whole, F(1e-37F));
}

/// `vector`, shortened to the projection of `other` on it. Zero if they point apart.
template <class F>
AEROBAKE_INLINE V3<F> confirmed_by(const V3<F>& vector, const V3<F>& other) {
  const F share = share_within(dot(vector, other), dot(vector, vector));
  return select3(F(0.0F) < share, vector * share, V3<F>{0.0F, 0.0F, 0.0F});
}

/// Whether constraints give a body under a tenth of the acceleration that gravity and the air give it.
template <class F>
AEROBAKE_INLINE typename F::Mask is_unconstrained(const EngineLanes<F>& body, const V3<F>& external,
                                                  const V3<F>& aerodynamic) {
  return F(100.0F) * dot(external, external) < dot(body.gravity, body.gravity) + dot(aerodynamic, aerodynamic);
}

/// The acceleration beyond gravity in a step of `dt`, which began with the motion `before` and moved the body by
/// `travel`. `air_force` is the air's in that step.
template <class F>
AEROBAKE_INLINE V6<F> measured_acceleration(const EngineLanes<F>& body, const V6<F>& before, const V3<F>& travel,
                                            const V3<F>& air_force, float dt) {
  const F rate(1 / dt);
  const V3<F> free_fall = before.linear + body.gravity * F(dt);
  // A force moves a body, but a velocity that the game has just set has not moved it yet. So the change counts only as
  // far as the travel confirms it. Half will do, since engines round and correct positions.
  const V3<F> linear = confirmed_by(body.motion.linear - free_fall, (travel * rate - free_fall) * F(2.0F)) * rate;
  const V3<F> angular = (body.motion.angular - before.angular) * rate;

  // A free body's spin also changes by precession, which is no load. By Euler's equations that is at most ω², so less
  // than that does not count unless something holds the body.
  const F spin_squared = max(dot(before.angular, before.angular), dot(body.motion.angular, body.motion.angular));
  const F precession = select(is_unconstrained(body, linear, air_force * body.inverse_mass), spin_squared, F(0.0F));
  return {linear, select3(precession * precession < dot(angular, angular), angular, V3<F>{0.0F, 0.0F, 0.0F})};
}

/// The acceleration to expect in the coming step, with gravity, from those that were measured in the last two.
template <class F>
AEROBAKE_INLINE V6<F> expected_acceleration(const EngineLanes<F>& body, const V6<F>& wind, const V6<F>& last,
                                            const V6<F>& earlier, F dt) {
  // An impact lasts one step, so only what both steps had is expected again.
  V6<F> lasting = {confirmed_by(last.linear, earlier.linear), confirmed_by(last.angular, earlier.angular)};

  // When a constraint lets go, the air has already pushed against it for that step, which launches the body. So the
  // expected change is capped, at these multiples of the airspeed: for a body that stands still, as paper on a wall
  // does, and for one that is dragged through the air.
  const F standing(2.0F);
  const F dragged(10.0F);
  const F change_squared = body.square_of(lasting) * dt * dt;
  const F airspeed_squared = body.square_of(body.motion - wind);
  if (const auto large = airspeed_squared < change_squared; any(large)) {
    const F airspeed = sqrt(airspeed_squared);
    // Support against gravity is exempt from the cap: losing it cannot launch the body.
    const F cap = max(standing * airspeed + sqrt(dot(body.gravity, body.gravity)) * dt,
                      dragged * min(airspeed, sqrt(body.square_of(body.motion))));
    lasting = lasting * select(large, share_within(cap, sqrt(change_squared)), F(1.0F));
  }
  return {body.gravity + lasting.linear, lasting.angular};
}

}  // namespace aerobake::detail
