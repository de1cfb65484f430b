// Whether the wind lifts, slides or tips a body that rests on the ground.
#pragma once

#include "aerobake/ground.hpp"

namespace aerobake::detail {

/// `wind_load`, for a body whose force and torque in free air are known. Without `ground`, it stands on a level one
/// that adds no lift.
float resting_load(const Body& body, const BodyState& state, const Wrench& free_air, float mass,
                   const WakeOptions& options, const Ground* ground);

}  // namespace aerobake::detail
