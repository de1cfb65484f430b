// The stable step: the air's impulse on a body over one time step.
//
// Without gravity, adding the impulse never raises the body's kinetic energy relative to the air, whatever
// the step, mass, shape or wind. With gravity, a steady fall does not depend on the step. For a heavy body, the impulse
// tends to force times step as the step shrinks. For a light one it also holds buoyancy, and the resistance of the air
// that it carries. The guarantees of force.hpp hold here too.
#pragma once

#include "aerobake/bank.hpp"
#include "aerobake/force.hpp"

namespace aerobake {

struct StepOptions {
  float dt = 1.0F / 60;  ///< Seconds. Zero or less gives no impulse.
  /// The acceleration that the engine adds in this step, and that the velocity given does not hold yet.
  /// The step allows for it, but the impulse does not contain it.
  Vec3 gravity = bank_gravity;
};

/// With the bank's gravity filled in, for a game that adds it to its bodies.
StepOptions make_step_options(const Bank& bank, float dt);

struct MassProperties {
  float mass = 1;  ///< Kilograms. Zero, negative or infinite gives no impulse.
  /// About the centre of mass, in the body's axes, at the body's present scale.
  /// A diagonal entry that is zero or infinite means that the body cannot turn about that axis, and gives no
  /// angular impulse about it.
  Inertia inertia_body = uniform_density;
};

/// With the inertia at uniform density filled in, for a game that turns its bodies by it.
MassProperties make_mass(const Body& body, float kilograms, float scale = 1);

/// `MassProperties` for a batch. An array left empty takes the default.
struct MassBatch {
  Strided<const float> mass;
  Strided<const Inertia> inertia_body;
  Strided<const float> gravity_scale;  ///< Multiplies `StepOptions::gravity`; 1 by default.
  /// For a body that is not in free fall: all that the engine will add to its motion in this step, joints, contacts and
  /// thrust included, in the world frame. It takes the place of gravity, but for buoyancy. Without it, the step
  /// withholds drag from a light body that something else holds. air.hpp estimates both.
  Strided<const Vec3> acceleration = {};
  Strided<const Vec3> spin_acceleration = {};

  MassBatch from(std::size_t first) const {
    return {mass.from(first), inertia_body.from(first), gravity_scale.from(first), acceleration.from(first),
            spin_acceleration.from(first)};
  }
};

/// In the world frame, at and about the centre of mass.
struct Impulse {
  Vec3 linear;   ///< N s
  Vec3 angular;  ///< N m s
};

Impulse compute_impulse(const Body& body, const BodyState& state, const MassProperties& mass,
                        const StepOptions& options);

/// Writes `batch.count` results. The outputs must not overlap the inputs.
void compute_impulses(const BodyBatch& batch, const MassBatch& masses, const StepOptions& options, Strided<Vec3> linear,
                      Strided<Vec3> angular);

}  // namespace aerobake
