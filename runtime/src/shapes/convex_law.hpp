// The calibrated law on a body that is about convex, and so has no shadows or pockets and is at most one wing.
#pragma once

#include "math/sphere_rule.hpp"
#include "model/compact.hpp"
#include "model/law.hpp"
#include "shapes/matrices.hpp"

namespace aerobake::detail {

struct ConvexLaw {
  static constexpr std::size_t most_panels = 56;

  /// Once the panels are in place. `volume` is times their weight.
  void finish(const Proportions& proportions, double volume, double wing_share) {
    munk = munk_axis(proportions, volume);
    wing = wing_share > 0 ? Wing(panels, 0, count, proportions.axes[0], wing_share) : Wing();
  }

  V6<double> wrench(const V3d& direction, const LawConstants& k = fitted_constants) const {
    return law_wrench({{panels, count}, {&wing, wing.area > 0 ? 1U : 0U}, munk}, {direction}, k);
  }

  /// Fills in the wrench along each of the rule's directions. Returns the multiple of the basic law's pressure that
  /// has the same mean drag: that law's is a third of the area, and friction's is on the other two thirds.
  double sample(const SphereRule& rule, double area, V6<double>* wrenches) const {
    double drag = 0;
    for (std::size_t i = 0; i < SphereRule::size; ++i)
      drag -= rule.weights[i] * dot((wrenches[i] = wrench(rule.directions[i])).linear, rule.directions[i]);
    return 3 * drag / area - 2 * reference_friction;
  }

  std::size_t count = 0;
  LawPanel panels[most_panels];
  Wing wing;
  V3d munk = {};
};

/// Adds the skin friction of a surface with this covariance to K, which is about its centroid. Friction acts along
/// two of the three axes at each point.
inline void add_friction(Matrix6& damping, double area, const Symmetric3& spread) {
  const Symmetric3 sweep = inertia_of_spread(spread);
  const double friction = reference_friction * area;
  for (int i = 0; i < 9; ++i) {
    damping.at[i / 3][i % 3] += i / 3 == i % 3 ? friction * 2 / 3 : 0;
    damping.at[i / 3 + 3][i % 3 + 3] += friction * sweep.at(i / 3, i % 3);
  }
}

}  // namespace aerobake::detail
