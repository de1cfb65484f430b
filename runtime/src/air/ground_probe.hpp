// The ground under a body, as the engine's rays find it.
#pragma once

#include "aerobake/ground.hpp"
#include "air/state.hpp"

namespace aerobake::detail {

/// Sets `plane` if the ground is near or touching. `thorough` also looks under the body's ends, for a plank that lies
/// across a gap.
GroundState probe_ground(const Engine& engine, EngineHandle handle, const EngineBody& body, const Placement& placed,
                         bool thorough, GroundPlane& plane);

/// From the engine's shape, on ground that faces against `down`. Zero if the engine cannot tell.
Footprint measure_footprint(const Engine& engine, EngineHandle handle, const EngineBody& body, const Placement& placed,
                            const Vec3& down);

/// The plane as a body at this position has it.
Ground ground_under(const GroundPlane& plane, const Position& position);

/// Level ground that the body's bounding box just touches.
GroundPlane level_ground(const Placement& placed, const EngineBody& body, float friction);

}  // namespace aerobake::detail
