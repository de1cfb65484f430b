// Take-off: wind over a body on the ground lifts it, and raises its windward edge.
// docs/theory/aerodynamics.md has the model.
//
// The ground is at rest: on a moving deck, give the body's velocity and the wind's relative to it. These calls never
// allocate, lock or fail. Input that is not finite, or a result too large for a float, gives zero.
#pragma once

#include "aerobake/step.hpp"
#include "aerobake/wake.hpp"

namespace aerobake {

/// The plane under a body.
struct Ground {
  Vec3 normal = bank_up;  ///< In the world frame, out of the ground. Any length but zero will do.
  float height = 0;       ///< Of the centre of mass above the plane.
};

/// What the ground's nearness adds to `compute_force`. Zero in still air, and once the gap under the body is about
/// as large as the body.
Wrench ground_force(const Body& body, const BodyState& state, const Ground& ground);

/// The stable form of `ground_force`, to add to `compute_impulse`. However light the body and long the step, it
/// raises the body at no more than a share of the wind's speed.
Impulse ground_impulse(const Body& body, const BodyState& state, const MassProperties& mass, const Ground& ground,
                       float dt);

/// As in wake.hpp, but with `ground_force`, and on this ground, which may slope. Above 1, the body moves.
float wind_load(const Body& body, const BodyState& state, float mass, const WakeOptions& options, const Ground& ground);

}  // namespace aerobake
