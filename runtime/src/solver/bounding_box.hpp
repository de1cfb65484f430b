#pragma once

#include "aerobake/force.hpp"
#include "math/plain.hpp"
#include "solver/defaults.hpp"

namespace aerobake::detail {

/// A body's bounding box in its own axes, about its centre of mass, at its present scale.
struct BoundingBox {
  BoundingBox(const Body& body, const BodyState& state)
      : center((vector_of<double>(Access::record(body)->origin) -
                vector_of<double>(center_of_mass_of(body, state.center_of_mass_body))) *
               state.scale),
        half(vector_of<double>(Access::record(body)->size) * (0.5F * std::abs(state.scale))) {}

  /// The support function: how far the box reaches along a unit vector.
  double along(const V3d& d) const { return dot(center, d) + dot(half, {std::abs(d.x), std::abs(d.y), std::abs(d.z)}); }

  V3d center;
  V3d half;
};

}  // namespace aerobake::detail
