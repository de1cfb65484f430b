// Takes one body through surface, law and model.
#pragma once

#include "bodies/plan.hpp"
#include "fit/fitter.hpp"
#include "surface/facets.hpp"

namespace aerobake::detail {

/// What the rest of its asset asks of a body.
struct BodyRole {
  bool piece = false;         ///< One of several, so that a table has to be worth its bytes.
  bool budgeted = false;      ///< A budget will choose among the fits.
  bool leaf = false;          ///< Its surface is needed for clusters.
  bool sided_facets = false;  ///< Its clusters get the run-time form of the calibrated law.
};

/// For each body, whether it is a piece and a leaf.
std::vector<BodyRole> roles_in(const AssetPlan& plan);

/// Debris comes by the hundred and is mostly convex, so no wings are solved for it.
bool is_debris(const BodyRole& role, const Surface& surface);

struct BakedBody {
  Measures measures;
  Fluid fluid;
  double drag_area = 0;
  /// Means over all directions. 1 where it was not checked, as for a convex body.
  double drag_over_silhouette = 1;
  double facet_drag = 0;  ///< What its facets' areas are multiplied by.
  double tuned_by = 1;    ///< What its forces have been multiplied by, to meet a fall speed.
  std::vector<Fit> fits;  ///< By rising size. The last is the one to take, unless a budget chooses.
  std::string reason;

  Leaf leaf;  ///< In the body's own frame.
};

BakedBody bake_body(const BodyPlan& plan, const BodyRole& role);

}  // namespace aerobake::detail
