// Lines through solids.
#pragma once

#include <optional>

#include "geometry/ray_scene.hpp"

namespace aerobake::detail {

/// Where a line passes through a solid.
struct Chord {
  double from, to;
  std::uint32_t first, last;  ///< The triangles there.
};

/// One mesh, for lines. Winding is not trusted: a line is inside between pairs of its hits.
class ChordFinder {
 public:
  /// The mesh must outlive it.
  explicit ChordFinder(const Mesh& mesh);

  const Bounds& bounds() const { return bounds_; }

  /// Replaces `chords` with those of the line through `point`, which is at 0, along a unit `direction`. There are none
  /// if the line does not come within the bounds between `from` and `to`, or if the mesh is open where it passes.
  void find(const dvec3& point, const dvec3& direction, double from, double to, std::vector<Chord>& chords) const;

 private:
  const Mesh& mesh_;
  Bounds bounds_;
  std::optional<RayScene> rays_;  ///< Centred on zero, with a diagonal of 1. A few triangles are quicker without.
};

}  // namespace aerobake::detail
