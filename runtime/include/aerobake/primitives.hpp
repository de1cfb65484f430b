// What authored primitives (balls, wings, sails, parachutes) need to know beyond the body's motion.
#pragma once

#include <cstddef>

#include "aerobake/types.hpp"

namespace aerobake {

/// Air at sea level and 15 °C, in kg/m³ and Pa s.
inline constexpr float air_density = 1.225F;
inline constexpr float air_viscosity = 1.789e-5F;

/// The second medium, for whatever was authored with `medium = "water"`. It may be any fluid.
struct Water {
  Vec3 velocity;         ///< Its flow, in the world frame.
  float density = 1000;  ///< 0 lifts the body out of it.
  float viscosity = 1e-3F;
};

/// But for `viscosity`, it is read only for a body that has primitives.
struct PrimitiveState {
  /// The angle of each control in radians, by the index that `Body::find_control` gives. The caller owns
  /// the array. Controls beyond `angle_count` stand at 0.
  const float* angles = nullptr;
  std::size_t angle_count = 0;
  Water water;
  float viscosity = air_viscosity;  ///< Of the air. At 0, no drag follows the Reynolds number.
  /// Which way a canopy falls, at any length. Left zero, it is the step's gravity, or else the bank's down.
  Vec3 down;
};

}  // namespace aerobake
