// The lift of wind over a body that is near the ground.
#pragma once

#include "aerobake/ground.hpp"
#include "bank/layout.hpp"
#include "math/plain.hpp"

namespace aerobake::detail {

/// A force along the ground's normal. Vectors are in the body's axes.
struct GroundLift {
  double force = 0;  ///< Never negative or NaN.
  V3d lever = {};    ///< Its torque about the centre of mass, for each newton.
  double slack = 0;  ///< How much faster the point where it acts may rise, before the lift is gone.
};

/// In the world frame.
V3d unit_normal(const Body& body, const Ground& ground);

/// 1 for a body with sharp edges, over which the flow separates and sucks it up. 0 for a streamlined or round one, such
/// as a car, whose own law already has what lift it gets. It is judged by the drag along the body's length.
float edge_sharpness(const Body& body);

/// `ground_impulse`, for a body whose `edge_sharpness` is known.
Impulse lift_impulse(const Body& body, const BodyState& state, const MassProperties& mass, const Ground& ground,
                     float dt, float sharpness);

/// `up` is the ground's unit normal in the body's axes.
GroundLift ground_lift(const Body& body, const BodyState& state, const Rotation<double>& rotation, const V3d& up,
                       double height, float sharpness);

}  // namespace aerobake::detail
