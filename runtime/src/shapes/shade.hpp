// How the parts of a compound keep the flow from one another. Each is a box, from whose faces rays go upwind.
#pragma once

#include "core/span.hpp"
#include "shapes/matrices.hpp"

namespace aerobake::detail {

struct ShadingBox {
  V3d center;
  Matrix3 axes;
  double halves[3];
  double radius;
  double opacity;  ///< The share of the flow through the box that the part stops.

  double face_area(int axis) const { return 4 * halves[(axis + 1) % 3] * halves[(axis + 2) % 3]; }
};

/// The flow that reaches the windward face across each of a box's axes.
struct Exposure {
  double shares[3];
  V3d moments[3];  ///< The mean over the face of that share times the place on it, from its middle.
};

/// For the box at `index`, while all move along a unit direction.
Exposure exposure_of(Span<ShadingBox> boxes, std::size_t index, const V3d& direction);

}  // namespace aerobake::detail
