// Real air is never perfectly even, so no real body keeps a balance that is unstable. A sheet that a designer has
// placed exactly upright, or exactly level, would keep it for ever. So a body in free flight that hardly turns gets a
// slight torque from eddies. Its mean is zero, and it depends only on the clock and on the body's identity.
#pragma once

#include "air/external_acceleration.hpp"

namespace aerobake::detail {

/// In seconds. They share no period, so the torque's axis wanders.
constexpr double eddy_periods[3] = {1.13, 1.71, 2.37};

/// The eddies' angular impulse over a step, in the world frame. `air` is the air's own impulse, and `weight` is 0 for
/// the lanes that get none.
template <class F>
AEROBAKE_INLINE V3<F> eddy_impulse(const RunJob& job, const EngineLanes<F>& body, const BodyConstants<F>& constants,
                                   const Rotation<F>& rotation, const V3<F>& airspeed, const V6<F>& air, F weight) {
  // As a coefficient of moment, this is that of a plate at an angle of about a degree.
  constexpr float strength = 0.008F;
  // A plate that is broadside also sheds eddies of its own, which move its centre of pressure by this share of its
  // radius.
  constexpr float wander = 0.035F;
  // However light the body, its rim gains at most this share of the airspeed in a second.
  constexpr float most_kick = 0.36F;
  const auto wave = [&](int axis, float spread) {
    const F turns = F(job.eddy_turns[axis]) + constants.phase * F(spread);
    return abs(turns - truncate(turns) - F(0.5F)) * F(4.0F) - F(1.0F);
  };
  const F speed_squared = dot(airspeed, airspeed);
  const F size = body.radius * constants.eddy_share *
                 max(F(0.25F * strength * job.density * job.dt) * speed_squared * constants.wetted_area,
                     F(wander) * sqrt(dot(air.linear, air.linear)));
  // They only end a balance. A body that the air turns twice as hard, as at the end of a swing, is left alone.
  const F balance = F(1.0F) - share_within(sqrt(dot(air.angular, air.angular)), size + size);
  // A roll about the flow would change nothing.
  const V3<F> axis = {wave(0, 7), wave(1, 13), wave(2, 29)};
  const V3<F> across = axis - airspeed * (dot(axis, airspeed) / max(speed_squared, F(1e-30F)));
  const V3<F> impulse = across * (size * weight * balance);
  const V3<F> rim_change = times_symmetric(body.inverse_inertia, rotation.to_body(impulse)) * body.radius;
  return impulse * share_within(F(most_kick * job.dt) * sqrt(speed_squared), sqrt(dot(rim_change, rim_change)));
}

}  // namespace aerobake::detail
