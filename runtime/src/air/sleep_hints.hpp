// What a step tells the engine about sleep. Engines put to sleep whatever is slow, which is wrong for a falling leaf,
// and for a vane or a ball that a breeze is slowly moving.
// Some also judge speed just after the air's impulse, which is wrong for a carton that the wind pins to a wall.
#pragma once

#include "air/external_acceleration.hpp"

namespace aerobake::detail {

/// 1 for a body that is in flight, however slowly. `external` is its linear acceleration.
template <class F>
AEROBAKE_INLINE F is_in_flight(const EngineLanes<F>& body, const V3<F>& wind, const V3<F>& external,
                               const V3<F>& air_force) {
  // All of these are squares.
  const F zero(0.0F);
  const F gravity = dot(body.gravity, body.gravity);
  const F wind_speed = dot(wind, wind);
  const F constraint = dot(external, external);
  const F air = dot(air_force, air_force) * (body.inverse_mass * body.inverse_mass);
  const V3<F> airspeed = wind - body.motion.linear;
  // It goes at over a twentieth of its airspeed, so the wind has not pinned it anywhere.
  const F moves = one_if<F>(dot(airspeed, airspeed) < F(400.0F) * dot(body.motion.linear, body.motion.linear));

  // Nothing holds it, or it drifts with the wind and has no weight.
  const F drifts = select(gravity == zero, moves * one_if<F>(zero < wind_speed), zero);
  const F unconstrained = select(is_unconstrained(body, external, air_force), F(1.0F), drifts);
  const F driven = one_if<F>(zero < min(body.inverse_mass, max(gravity, wind_speed)));
  // A canopy is constrained by its load, but the air carries at least a quarter of both.
  const F carried = select(max(gravity, constraint) < F(16.0F) * air, moves, zero);
  return select(zero < unconstrained, driven, carried);
}

/// Counts the time for which the air has been moving a constrained body along a direction that is left free to it, and
/// returns 1 once that has lasted. `momentum` is the body's, and `other` is all of its acceleration but the air's.
template <class F>
AEROBAKE_INLINE F is_pushed(const EngineLanes<F>& body, const V3<F>& wind, const V6<F>& momentum, const V6<F>& other,
                            const V6<F>& aerodynamic, F dt, F& pushed_seconds) {
  // An ideal joint does no work, and neither does the ground under a rolling ball. So along a free direction, the air's
  // power is all of the change in kinetic energy. Friction, or a pendulum's weight, would cancel most of it.

  const F air_power = dot(momentum, aerodynamic);
  const F net = body.square_of(aerodynamic + other);
  const F speed = body.square_of(body.motion);
  // Where a solver's friction lets a body creep, its velocity is new in each step, and does not build up.
  const F accelerates = one_if<F>(abs(dot(momentum, other)) < F(0.7F) * abs(air_power)) *
                        one_if<F>(F(least_acceleration * least_acceleration) < net) *
                        one_if<F>(F(4.0F) * net * dt * dt < speed);

  // A mill at its full speed no longer accelerates. It goes at over 2% of the wind's speed, and the air does not brake
  // it.
  const F wind_speed = dot(wind, wind);
  const F braking = min(air_power, F(0.0F)) * speed;
  const F energy = dot(momentum, body.motion);
  const F runs =
      one_if<F>(max(F(0.02F * 0.02F) * wind_speed, F(0.01F * 0.01F)) < speed) *
      one_if<F>(braking * braking < F(0.1F * 0.1F) * body.square_of(aerodynamic) * speed * (energy * energy));

  // A solver's jitter meets either test now and then, but not for a tenth of a second.
  const F windy = one_if<F>(speed < F(400.0F) * wind_speed);
  pushed_seconds = min(pushed_seconds + dt, F(1.0F)) * (max(accelerates, runs) * windy);
  return one_if<F>(F(0.1F) < pushed_seconds);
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
