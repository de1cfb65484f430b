// How the parts of a compound keep the flow from one another. Each is a box, from whose faces rays go upwind.
#pragma once

#include "model/compact.hpp"
#include "shapes/terms.hpp"

namespace aerobake::detail {

struct ShadingBox {
  V3d center;
  Matrix3 axes;
  double halves[3];
  double opacity;         ///< The share of the flow through the box that the part stops.
  double membership = 0;  ///< How far it is one of the parts that may fill a box together.
  // Scratch.
  double rise = 0;        ///< How far it stands in front of the face that is being shaded.
  V3f from_start = {};    ///< Its centre from where the rays start, along its own axes.
  bool is_ahead = false;  ///< Those rays may hit it.

  double face_area(int axis) const { return 4 * halves[(axis + 1) % 3] * halves[(axis + 2) % 3]; }
  /// From its centre, along a unit direction.
  double reach(const V3d& direction) const {
    const V3d n = axes.transposed_times(direction);
    return dot(V3d{std::abs(n.x), std::abs(n.y), std::abs(n.z)}, {halves[0], halves[1], halves[2]});
  }
  double area() const;
  double silhouette(const V3d& direction) const;
};

/// A box as the lines along 4 of a grid's directions see it. Distances on a line are in lengths of the wake.
struct LineBlock {
  static constexpr std::size_t width = 4;
  /// A line serves two opposite corners of the grid.
  static std::size_t count_for(int cells) { return (CornerGrid::size_for(cells) / 2 + width - 1) / width; }

  float steps[3][width];      ///< The distance to each of its middle planes, for each metre off that plane.
  float crossings[3][width];  ///< The distance from there to its face.
};

class Shade {
 public:
  /// `blocks` has room for `LineBlock::count_for` for each box. The arguments must outlive this.
  Shade(ShadingBox* boxes, std::size_t count, const Proportions& whole, const CornerGrid& grid, LineBlock* blocks);

  /// Fills in each corner's `exposure` for one box. Returns the mean exposure of its faces across each axis.
  V3d cast(std::size_t index) const;
  /// Adds `weight` times each corner's `felt` to its wrench, cut by that exposure. `turn` and `arm` place the part.
  void add_felt(std::size_t index, const Matrix3& turn, const V3d& arm, double weight) const;

 private:
  void cast_face(std::size_t index, int axis, double side) const;

  ShadingBox* boxes_;
  std::size_t count_;
  const CornerGrid& grid_;
  LineBlock* blocks_;
  std::size_t blocks_each_;
  double rays_per_area_;
};

}  // namespace aerobake::detail
