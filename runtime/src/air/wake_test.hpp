// Whether a wind moves a sleeping body. It fell asleep in balance with the wind of that time, so only a change counts.
#pragma once

#include "air/state.hpp"

namespace aerobake::detail {

/// A sleeping body, as the engine has it.
struct Sleeper {
  const AirOptions& options;
  const AttachedBody& attached;
  const EngineBody& body;

  bool is_moved_by(const Wind& wind) const;
  /// See `BodySummary::safe_pressure`.
  float safe_pressure() const;
  /// Whether the ground that rays found is as level, and grips as well, as that which is guessed without them.
  bool stands_as_guessed() const;
  float weight() const;
};

/// Gravity less buoyancy. By this, a balloon rests on the ceiling as a crate does on the floor.
Vec3 apparent_gravity(const AirOptions& options, const Placement& placed, const EngineBody& body);

}  // namespace aerobake::detail
