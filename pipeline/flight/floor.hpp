// A level ground, or a wall's side, that a flying body's bounding box lands on, slides over and tips on.
#pragma once

#include <array>

#include "geometry/mesh.hpp"

namespace aerobake::detail {

struct Flight;

struct Floor {
  /// Of a point above it.
  double height_of(const dvec3& point) const { return glm::dot(point, up) - level; }
  /// Raises a body that reaches into the ground until it touches. Its velocity stays.
  void lift_out(Flight& flight) const;
  /// Whether the body might touch within `dt`, however it turns.
  bool is_near(const Flight& flight, double dt) const;
  /// Changes the body's velocity and spin, so that no corner passes the ground within `dt`. Nothing bounces.
  void bear(Flight& flight, double dt);

  dvec3 up{0, 1, 0};
  double level = 0;
  double friction = 0.5;
  /// The force on each corner in the last step. The solver starts from it, so that a resting body does not creep.
  std::array<dvec3, 8> forces = {};
};

}  // namespace aerobake::detail
