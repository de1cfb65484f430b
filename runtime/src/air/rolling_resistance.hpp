// Engines have no rolling resistance, and games let their damping stand in for it. The air turns that damping off,
// since it is wrong in flight, and so applies it itself while a body rolls.
#pragma once

#include "air/external_acceleration.hpp"

namespace aerobake::detail {

/// The impulse of the engine's damping on a body that something bears, as far as it travels by turning. A crate that
/// slides, a mill that turns on the spot and a load that hangs under a canopy get none.
template <class F>
AEROBAKE_INLINE V6<F> rolling_resistance(const EngineLanes<F>& body, const BodyConstants<F>& constants,
                                         const V6<F>& momentum, const V3<F>& external, F dt) {
  const F gravity = dot(body.gravity, body.gravity);
  const F borne = one_if<F>(F(0.5F) * gravity < -dot(external, body.gravity));
  const F travel = sqrt(dot(body.motion.linear, body.motion.linear));
  const F rim = sqrt(dot(body.motion.angular, body.motion.angular)) * body.radius;
  // A thin roller's rim goes far more slowly than its ends' bounding ball does.
  const F share = borne * share_within(rim, travel) * share_within(travel, rim * F(0.05F));
  return {momentum.linear * (min(constants.linear_damping * dt, F(1.0F)) * -share),
          momentum.angular * (min(constants.angular_damping * dt, F(1.0F)) * -share)};
}

}  // namespace aerobake::detail
