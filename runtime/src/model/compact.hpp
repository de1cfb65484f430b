// The autorotation and the spin lift of a compact body: one that is about convex, as debris is. They follow from
// its proportions alone, so the baker and bodies made at run time share them.
// docs/theory/aerodynamics.md gives the reasons.
#pragma once

#include "model/box_codec.hpp"

namespace aerobake::detail {

/// The box that has the body's inertia.
struct Proportions {
  /// `spread` is the mean of r rᵀ over its mass.
  explicit Proportions(const Symmetric3& spread);

  V3d axes[3] = {};      ///< Across its thickness, its width and its length.
  double edges[3] = {};  ///< Above zero.
  double flatness;       ///< 1 for a plate or a strip, and 0 for a block or a rod.
};

/// In any one unit of length.
struct CompactBody {
  Proportions proportions;
  double volume;
  double area;  ///< Of its whole surface.
  /// From its centre of mass to the centroid of its surface.
  V3d imbalance;
  /// What pressure alone gives K's angular block, about the centroid of the surface.
  Symmetric3 spin_damping;
};

/// For a plate of this width and aspect ratio, whose strips damp its pitch by `damping`.
Autorotation plate_autorotation(const V3d& normal, double width, double aspect, double damping, const V3d& imbalance);
Autorotation compact_autorotation(const CompactBody& body);

/// What a plate that turns about its span adds to the spin lift tensor, over ∫ |r×n| dA of both its sides.
double paddle_gain(double aspect);
/// What a solid adds, over its volume. With the runtime's saturation it is near a baseball's lift (Sawicki,
/// Hubbard and Stronge, 2003), and above a tennis ball's (Stepanek, 1988).
constexpr double magnus_gain = 0.93;
/// The spin lift tensor B.
Symmetric3 compact_lift(const CompactBody& body);

/// A long body that moves along the unit vector d feels the torque (l · d) d × l, which turns it broadside. This is l.
V3d munk_axis(const Proportions& proportions, double volume);

}  // namespace aerobake::detail
