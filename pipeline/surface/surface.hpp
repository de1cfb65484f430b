// The part of a mesh that air can reach.
#pragma once

#include <memory>

#include "surface/air_probe.hpp"

namespace aerobake::detail {

/// All or part of a triangle, wound so that its normal points into the air.
struct Patch {
  Corners corners;
  std::uint32_t triangle = 0;
  bool two_sided = false;

  double wetted_area() const { return area_of(corners) * (two_sided ? 2 : 1); }
};

/// Coordinates are normalised: the mesh's bounding box is centred on zero, and its longest side is 1.
struct Surface {
  dvec3 center{0};   ///< Where zero is in the body's frame.
  double scale = 1;  ///< Metres in one unit.
  Mesh mesh;
  std::vector<Patch> patches;
  std::shared_ptr<const AirProbe> probe;  ///< Null for a convex solid, where nothing hides anything.

  dvec3 to_body(const dvec3& point) const { return center + point * scale; }
};

/// `crack` is a share of the longest side. Fails if the mesh has no area. `buried`, if given, gets the parts of
/// triangles that air does not reach, in the surface's coordinates.
Surface find_surface(const Mesh& mesh, double crack, std::vector<Corners>* buried = nullptr);

}  // namespace aerobake::detail
