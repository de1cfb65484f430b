#pragma once

#include "aerobake/force.hpp"
#include "aerobake/step.hpp"

namespace aerobake::detail {

/// Views `count` states of one body as a batch. Both must outlive it.
BodyBatch batch_of(const Body& body, const BodyState* states, std::size_t count);

/// `compute_forces` for the runtime's own small batches. It gives the same bits in four lanes, so a game that makes no
/// batch call links no wider kernel.
void compute_few_forces(const BodyBatch& batch, Strided<Vec3> force, Strided<Vec3> torque);

/// `compute_impulse`, by the four-lane kernel that an `Air` links anyway.
Impulse compute_impulse_in_lanes(const Body& body, const BodyState& state, const MassProperties& mass,
                                 const StepOptions& options);

}  // namespace aerobake::detail
