// Rain, snow, sparks and leaves: point masses that share one description, and have no rotation.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aerobake/step.hpp"
#include "aerobake/wind.hpp"

namespace aerobake {

/// The drags of `radius` and `drag_area` add. Values below zero count as zero.
struct Particle {
  float mass = 0;       ///< Kilograms. With none, a particle that has any drag moves with the air.
  float radius = 0;     ///< Of a sphere, whose drag follows its Reynolds number.
  float drag_area = 0;  ///< Drag coefficient times area, in m².
  Vec3 up = {0, 1, 0};  ///< For `bank_gravity`, in a batch that has no wind field to tell it.
};

/// A body that is one sphere, baked with no drag scale, gives its radius. Any other, such as a plate, is taken to
/// tumble, and gives its mean drag area over all directions. That takes some microseconds, so keep the result.
Particle make_particle(const Body& body, float mass, float scale = 1);

struct ParticleBatch {
  std::size_t count = 0;
  Particle particle;
  /// Positions are floats, relative to this point: an emitter or the camera, far from the world's origin.
  Position anchor;
  Strided<const Vec3> position;     ///< Left empty, every particle is at the anchor.
  Strided<Vec3> velocity;           ///< In the world frame. Read, and replaced.
  const WindField* wind = nullptr;  ///< Null for still air.
  std::uint32_t mask = all_layers;  ///< The wind volumes that they feel.
  float density = air_density;
  float viscosity = air_viscosity;

  /// At most `length` particles from `first` on: one job's share.
  ParticleBatch slice(std::size_t first, std::size_t length) const;
};

/// Samples the wind at `time`, and advances each velocity by one step of gravity and drag. The game moves
/// the particles. No step overshoots the air's speed, and terminal speed does not depend on the step. A
/// velocity that is not finite becomes zero. The guarantees of force.hpp hold here too.
void step_particles(const ParticleBatch& batch, double time, const StepOptions& options = {});

}  // namespace aerobake
