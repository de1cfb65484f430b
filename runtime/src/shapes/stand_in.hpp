// A simple solid that stands in for a body whose mesh is gone. It has a law at any proportions, so it tells what a
// change of proportions does.
#pragma once

#include "model/compact.hpp"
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
  /// How far it is a wing, from 0 to 1. It follows from the proportions, unless it is set.
  double thinness() const { return thinness_; }
  void set_thinness(double thinness);

  /// Of moving along a unit direction. The opposite direction has the opposite force and the same torque.
  V6<double> wrench(const V3d& direction) const;
  /// All but the tumble.
  ShapeTerms terms() const;

  static constexpr double skin_friction = 0.00767;

 private:
  /// One of two opposite sides.
  struct Side {
    V3d normal;
    double area;
    V3d center;
    V3d edges[2];  ///< From its middle, where it is flat.
    V3d bends[2];  ///< The directions in which it curves away, each as long as the root of its roundness.
    V3d lever;     ///< Of the push that the wing leaves to it.
    bool is_round;
  };
  static constexpr std::size_t most_sides = 25;

  void add_side(const V3d& normal, double area, const V3d& first, const V3d& second, int curves);
  V6<double> blunt_wrench(const V3d& direction) const;
  V6<double> wing_wrench(const V3d& direction) const;

  Solid solid_;
  bool calibrated_;
  Symmetric3 spread_;
  CompactBody body_;
  double thinness_;
  double planform_ = 0;
  V3d munk_axis_ = {};
  Matrix3 halves_ = {};
  std::size_t count_ = 0;
  Side sides_[most_sides];
};

/// The tumble that the baker gives a compact body with these measures and this damping.
Tumble tumble_if_compact(const BodyRecord& record, const ShapeTerms& terms);

}  // namespace aerobake::detail
