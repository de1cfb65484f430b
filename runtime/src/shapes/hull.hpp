// A box from a body's flat faces, with no bake: for convex meshes and for clusters.
#pragma once

#include "math/symmetric3.hpp"
#include "shapes/custom_record.hpp"

namespace aerobake::detail {

/// From the body's origin, in units of its shape's length.
struct Face {
  V3d normal;
  double area;  ///< Times any drag scale.
  int count;
  V3d points[4];  ///< They have the face's centroid and second moment.
};

/// The faces that look about the same way. Pressure follows the normal, so they act as one.
struct Side {
  V3d normal;
  double area;
  V3d center;
  Symmetric3 spread;
  Symmetric3 turning;  ///< The covariance of its faces' normals.
};

class Hull {
 public:
  static constexpr int most_sides = 56;

  /// The air is in front of `front_share` of the face's area, and behind the rest.
  void add(const Face& face, double front_share);

  /// Each fills in the shape of a record that has its measures, its shape's length, and the square of that as its area.
  void make_linear_box(CustomRecord& made) const;
  void make_turning_box(CustomRecord& made);

 private:
  void add_to_side(const Face& face, const V3d& normal, double area);

  double damping_[triangle_values] = {};  ///< K = ∫ J Jᵀ dA
  double swept_ = 0;
  int side_count_ = 0;
  Side sides_[most_sides];  ///< Sums that are weighted by area, until a box is made.
};

}  // namespace aerobake::detail
