// What the public batch calls hand to a kernel.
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

template <class T>
static const T& element(const Source& source, std::size_t index) {
  return *reinterpret_cast<const T*>(source.first + index * source.stride);
}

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

// The kernel of batch_kernel.hpp for each instruction set, which isa/ compiles. Each needs at least as many bodies as
// it has lanes. It returns whether any body has primitives, and leaves those bodies to `run_assemblies`.
bool run_scalar(const Job& job);
bool run_scalar_forces(const Job& job);  ///< Takes no step, so a game that leaves that to an `Air` links less.
bool run_four_lanes(const Job& job);
bool run_avx2(const Job& job);
bool run_avx512(const Job& job);

}  // namespace aerobake::detail
