// Assemblies are bodies with primitives, with or without a mesh under them. They are solved one at a time.
#pragma once

#include "aerobake/step.hpp"
#include "solver/batch_job.hpp"

namespace aerobake::detail {

struct AssemblyStep {
  MassProperties mass;
  Vec3 acceleration, spin_acceleration;  ///< All that the engine will add, in the world frame.
  float dt = 0;
  float gravity_scale = 1;
  Vec3 gravity = {};  ///< Gives buoyancy, and tells a canopy which way is down unless the state does.
};

/// The impulse over `step`, or the force and torque if that is null.
Impulse assembly_load(const Body& body, const BodyState& state, const AssemblyStep* step);

/// Writes the result of each body of the job that has primitives.
void run_assemblies(const Job& job);

}  // namespace aerobake::detail
