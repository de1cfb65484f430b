// The calibrated law, cut down to what the sides of a convex body can tell. docs/debris.md has its error.
#pragma once

#include "model/compact.hpp"
#include "shapes/hull.hpp"

namespace aerobake::detail {

class HullLaw {
 public:
  /// The skin's drag, as a share of the dynamic pressure.
  static constexpr double friction = 0.0058;

  /// `middle` is the centroid of the surface. Areas and the volume hold `drag_scale`. The arguments must outlive the
  /// law.
  HullLaw(Span<Side> sides, const CompactBody& body, const V3d& middle, double drag_scale);

  /// Of moving along a unit direction at unit speed, without the ½ρ.
  V6<double> wrench(const V3d& direction) const;
  /// The multiple of the basic law's pressure that is nearest to this law's.
  double mean_pressure() const;

 private:
  /// What the flow along one direction does to the body as a whole.
  struct Flow;
  Flow flow_along(const V3d& direction, double* sines, double* shoulders) const;
  V6<double> plate_wrench(const V3d& direction) const;

  Span<Side> sides_;
  const CompactBody& body_;
  V3d middle_;
  double drag_scale_;
  V3d munk_axis_;
  double thinness_;
  double planform_ = 0;
  Symmetric3 bends_[Hull::most_sides];  ///< For each side: 1 along a direction in which it curves away smoothly.
};

}  // namespace aerobake::detail
