// A simple solid that stands in for a body whose mesh is gone. The law can be applied to it at any proportions,
// which shows what a stretch does to the body.
#pragma once

#include "model/fluid.hpp"
#include "shapes/convex_law.hpp"
#include "shapes/terms.hpp"

namespace aerobake::detail {

/// The first three are cylinders along that axis. A rock is an ellipsoid whose facets meet in sharp edges.
enum class Solid { CylinderX, CylinderY, CylinderZ, Box, Ellipsoid, Rock };
constexpr int solid_count = 6;

/// Three perpendicular axes, each as long as a body's root-mean-square reach along it. They are the frame's own if
/// the body lies about square to those, since the principal axes of a cube or a barrel are anywhere.
Matrix3 reaches_of(const Symmetric3& spread);

/// Its middle is at zero.
class StandIn {
 public:
  /// `reaches` may be skewed. Without `calibrated`, it follows the basic law.
  StandIn(Solid solid, const Matrix3& reaches, bool calibrated);

  const CompactBody& body() const { return body_; }
  /// It follows from the proportions, unless it is set.
  void set_wing_share(double share) { law_.finish(body_.proportions, body_.volume, share); }

  /// Of moving along a unit direction. The opposite direction has the opposite force and the same torque.
  V6<double> wrench(const V3d& direction, const LawConstants& k = fitted_constants) const;
  /// All but the autorotation.
  ShapeTerms terms() const;
  Fluid fluid() const;

 private:
  void add_opposite_panels(const V3d& normal, double area, const V3d& first, const V3d& second, int curves);

  Solid solid_;
  bool calibrated_;
  CompactBody body_;
  Matrix3 halves_ = {};
  ConvexLaw law_;
  V3d edges_[ConvexLaw::most_panels / 2][2] = {};  ///< Half edges of each pair of panels; zero where they curve.
};

/// The autorotation that the baker gives a compact body with these measures and this damping.
Autorotation autorotation_if_compact(const BodyRecord& record, const ShapeTerms& terms);

}  // namespace aerobake::detail
