// A body's bounding box, as the ground meets it.
#pragma once

#include "aerobake/force.hpp"
#include "bank/layout.hpp"
#include "math/plain.hpp"

namespace aerobake::detail {

/// In the body's axes, about its centre of mass, at its present scale.
template <class Number>
struct Reach {
  Reach(const BodyRecord& record, const BodyState& state)
      : center((vector_of<Number>(record.origin) - vector_of<Number>(state.center_of_mass_body)) * state.scale),
        half(vector_of<Number>(record.size) * (0.5F * std::abs(state.scale))) {}

  /// How far the box reaches along a unit vector.
  AEROBAKE_INLINE Number along(const V3<Number>& d) const {
    return dot(center, d) + dot(half, {std::abs(d.x), std::abs(d.y), std::abs(d.z)});
  }

  V3<Number> center;
  V3<Number> half;
};

}  // namespace aerobake::detail
