// Whether the wind lifts, slides or tips a body that rests on the ground.
#pragma once

#include "aerobake/ground.hpp"
#include "math/plain.hpp"

namespace aerobake::detail {

/// How a body stands, where its engine's shape tells more than its bounding box. Zero where it does not.
struct Footprint {
  float height = 0;  ///< Of the centre of mass over the shape's lowest point.
  float reaches[4] =
      {};  ///< From below the centre of mass to the edge about which it tips, along `tipping_directions`.
};

/// Out over the four edges of the bounding box's lowest face. Like `up`, they are unit vectors in the body's axes.
void tipping_directions(const V3d& up, V3d (&directions)[4]);

/// What the ground does to a body beyond bearing it.
struct Stance {
  Ground ground;
  float sharpness;  ///< `edge_sharpness`.
  Footprint footprint = {};
};

/// `wind_load`, for a body whose force and torque in free air are known. Without `stance`, it stands on level ground
/// that adds no lift.
float resting_load(const Body& body, const BodyState& state, const Wrench& free_air, float mass,
                   const WakeOptions& options, const Stance* stance);

}  // namespace aerobake::detail
