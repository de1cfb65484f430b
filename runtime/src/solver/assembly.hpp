#pragma once

#include "aerobake/force.hpp"
#include "solver/job.hpp"

namespace aerobake::detail {

using MeshForce = Wrench (*)(const Body& body, const BodyState& state);

/// Writes the result of each body of the job that has primitives. `mesh_force` runs the kernel on the mesh under them.
void run_assemblies(const Job& job, MeshForce mesh_force);

}  // namespace aerobake::detail
