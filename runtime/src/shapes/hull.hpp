// A box from a body's flat faces, with no bake: for convex meshes and for clusters.
#pragma once

#include "model/fluid.hpp"
#include "shapes/convex_law.hpp"
#include "shapes/custom_record.hpp"
#include "shapes/measures.hpp"

namespace aerobake::detail {

/// From the body's origin, in units of its shape's length.
struct Face {
  V3d normal;
  double area;  ///< Times any drag scale.
  int count;
  V3d points[4];  ///< They have the face's centroid and second moment.
};

/// Merges faces that point about the same way into one panel, since pressure follows the normal.
class Hull {
 public:
  /// `record` needs its bounds now, and the rest of its measures before a box is made.
  explicit Hull(const BodyRecord& record);

  BodyRecord& record() { return made_.record; }
  double length() const { return made_.shape.length; }

  /// The air is in front of `front_share` of the face's area, and behind the rest.
  void add(const Face& face, double front_share);

  CustomRecord& linear_box();
  /// It takes the roughness and the gas of `like`. Without that, it gets no fluid record.
  CustomRecord& turning_box(const Fluid* like);

 private:
  void add_to_panel(const Face& face, const V3d& normal, double area);

  CustomRecord made_;
  Matrix6 damping_;   ///< K = ∫ J Jᵀ dA, where J = (n, r × n).
  double swept_ = 0;  ///< The torque of a unit spin under the basic law, summed over the axes.
  /// Until a box is made, its panels hold sums weighted by area, and their roundness the sum of n nᵀ.
  ConvexLaw law_;
};

}  // namespace aerobake::detail
