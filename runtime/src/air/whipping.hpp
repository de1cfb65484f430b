// Keeps the air from tearing a chain of light bodies apart.
//
// A joint under tension turns its body back like a spring, and engines take that spring explicitly. Once the tension
// would move the body by a fraction of its size in a step, each turn overshoots (Tournier and others, 2015). The links
// then whip around and never lie edge on, so their drag keeps the tension up. A link in that state gets no more of the
// air's impulse than its joints can bear, until it lies in the flow again.
#pragma once

#include "air/external_acceleration.hpp"

namespace aerobake::detail {

/// From 0 to 1: how far a body that swings is whipped by what holds it. Thrust through the centre of mass and a
/// wheel's bearing give no such `unexplained` angular acceleration.
template <class F>
AEROBAKE_INLINE F whipped_share(F swinging, const V3<F>& unexplained, F dt) {
  return swinging * ramp_from(0.05F, sqrt(dot(unexplained, unexplained)) * dt * dt);
}

/// The change of velocity that joints can bear in a step. A velocity that is not the body's `pace` is the engine's
/// shaking, and the air may always take that away.
template <class F>
AEROBAKE_INLINE F bearable_change(const EngineLanes<F>& body, const V3<F>& pace, F dt) {
  const V3<F> shaking = body.motion.linear - pace;
  return F(0.2F) * body.radius / dt + sqrt(dot(shaking, shaking));
}

/// The share of the air's `impulse` that a body gets, which is exactly 1 unless it is `whipped`.
template <class F>
AEROBAKE_INLINE F bearable_share(const EngineLanes<F>& body, F whipped, F bearable, const V3<F>& impulse) {
  const F change = sqrt(dot(impulse, impulse)) * body.inverse_mass;
  return select(bearable < change, F(1.0F) - whipped * (F(1.0F) - bearable / change), F(1.0F));
}

}  // namespace aerobake::detail
