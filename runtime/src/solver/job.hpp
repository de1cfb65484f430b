// What the public calls hand to a kernel.
#pragma once

#include <cstddef>

#include "aerobake/types.hpp"

namespace aerobake::detail {

/// An array that the caller left out points at its default, with stride 0. `wind_spin` may be null.
struct Source {
  const char* first;
  std::size_t stride;
};

struct Sink {
  char* first;
  std::size_t stride;
};

struct StepJob {
  Source mass, inertia, gravity_scale;
  float dt;
  Vec3 gravity;
  Source acceleration, spin_acceleration;  ///< Null if left out.
};

struct Job {
  std::size_t count;
  Source body, rotation, velocity, spin, wind_velocity, wind_spin, center_of_mass, density, scale, drag_scale,
      primitives;
  Sink linear, angular;
  const StepJob* step;  ///< Null for plain forces.
};

/// Tells whether any of the bodies has primitives. It leaves the results of those to `run_assemblies`.
using BodyKernel = bool (*)(const Job& job);

}  // namespace aerobake::detail
