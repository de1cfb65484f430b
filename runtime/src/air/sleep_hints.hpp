// What a step tells the engine about sleep. Engines put to sleep whatever is slow, which is wrong for a falling leaf.
// Some also judge speed just after the air's impulse, which is wrong for a carton that the wind pins to a wall.
#pragma once

#include "air/external_acceleration.hpp"

namespace aerobake::detail {

/// Masks cannot be combined in the SIMD layer, so conditions are 1 or 0, and multiply.
template <class F>
AEROBAKE_INLINE F one_if(typename F::Mask mask) {
  return select(mask, F(1.0F), F(0.0F));
}

/// 1 for a body that is in flight, however slowly. `external` and `aerodynamic` are its linear accelerations.
template <class F>
AEROBAKE_INLINE F is_in_flight(const EngineLanes<F>& body, const V3<F>& wind, const V3<F>& external,
                               const V3<F>& aerodynamic) {
  // All of these are squares.
  const F zero(0.0F);
  const F gravity = dot(body.gravity, body.gravity);
  const F wind_speed = dot(wind, wind);
  const F constraint = dot(external, external);
  const F air = dot(aerodynamic, aerodynamic);
  const V3<F> airspeed = wind - body.motion.linear;
  // It goes at over a twentieth of its airspeed, so the wind has not pinned it anywhere.
  const F moves = one_if<F>(dot(airspeed, airspeed) < F(400.0F) * dot(body.motion.linear, body.motion.linear));

  // Nothing holds it, or it drifts with the wind and has no weight.
  const F drifts = select(gravity == zero, moves * one_if<F>(zero < wind_speed), zero);
  const F unconstrained = select(is_unconstrained(body, external, aerodynamic), F(1.0F), drifts);
  const F driven = one_if<F>(zero < min(body.inverse_mass, max(gravity, wind_speed)));
  // A canopy is constrained by its load, but the air carries at least a quarter of both.
  const F carried = select(max(gravity, constraint) < F(16.0F) * air, moves, zero);
  return select(zero < unconstrained, driven, carried);
}

/// Counts the time for which a body has gone at under 1% of the wind's speed, and returns 1 once it may sleep.
template <class F>
AEROBAKE_INLINE F has_settled(const EngineLanes<F>& body, const V3<F>& wind, const RunJob& job, F& still_seconds) {
  constexpr float settled_after = 2;
  // Motion takes back ten times its own duration, so that a solver's single jolt does not start the count over.
  constexpr float motion_cost = 10;
  const auto still = body.square_of(body.motion) < F(0.01F * 0.01F) * dot(wind, wind);
  still_seconds = still_seconds + select(still, F(job.dt), F(-motion_cost * job.dt));
  still_seconds = job.has_last_step ? min(max(still_seconds, F(0.0F)), F(1.25F * settled_after)) : F(0.0F);
  return select(still, one_if<F>(F(settled_after) < still_seconds), F(0.0F));
}

}  // namespace aerobake::detail
