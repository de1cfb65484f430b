// Force and torque on bodies that move through air.
//
// These calls never allocate, lock or fail, and may run on any number of threads. A body's result depends
// only on its own input: not on its place in a batch, the SIMD path or the platform. In air (and water) at rest,
// force · velocity + torque · spin is never positive. Input that is not finite, or a result too large for
// a float, gives zero.
#pragma once

#include <cstddef>

#include "aerobake/body.hpp"
#include "aerobake/primitives.hpp"

namespace aerobake {

/// One body's motion and the air around it. Vectors are in the world frame unless their name says not.
struct BodyState {
  Quat rotation;
  Vec3 velocity;       ///< Of the centre of mass.
  Vec3 spin;           ///< Angular velocity.
  Vec3 wind_velocity;  ///< At the body's origin, `BodyInfo::origin`.
  Vec3 wind_spin;      ///< The air's angular velocity.
  /// In the unscaled body's frame; it may move from call to call. Torque is about this point.
  Vec3 center_of_mass_body = at_centroid;
  float density = air_density;
  /// Uniform size, relative to the baked one. A negative one also mirrors the body through the zero of its frame.
  float scale = 1;
  float drag_scale = 1;  ///< Multiplies the result. This and `density` count as 0 if negative.
  PrimitiveState primitives = {};
};

/// A body at rest in still air, with its centroid filled in for the caller to read or to move.
BodyState make_state(const Body& body);

/// `BodyState` for many bodies, in the caller's arrays. An array left empty takes `BodyState`'s default.
/// Models may be mixed freely; runs of one model are a little faster.
struct BodyBatch {
  std::size_t count = 0;
  Strided<const Body> body;
  Strided<const Quat> rotation;
  Strided<const Vec3> velocity;
  Strided<const Vec3> spin;
  Strided<const Vec3> wind_velocity;
  Strided<const Vec3> wind_spin;
  Strided<const Vec3> center_of_mass_body;
  Strided<const float> density;
  Strided<const float> scale;
  Strided<const float> drag_scale;
  Strided<const PrimitiveState> primitives = {};
  SimdPath path = SimdPath::Best;

  /// At most `length` bodies from `first` on: one job's share.
  BodyBatch slice(std::size_t first, std::size_t length) const;
};

/// In the world frame; the torque is about the centre of mass.
struct Wrench {
  Vec3 force;
  Vec3 torque;
};

/// Force times a time step is unstable for light bodies in strong wind. To drive an engine, see step.hpp.
Wrench compute_force(const Body& body, const BodyState& state);

/// Writes `batch.count` results. The outputs must not overlap the inputs.
void compute_forces(const BodyBatch& batch, Strided<Vec3> force, Strided<Vec3> torque);

}  // namespace aerobake
