// The calibrated law: the wrench of straight flight on a set of panels. The baker and every body that is made at run
// time call this code, and differ only in the panels that they supply. docs/theory/validation.md has the sources.
// Any unit of length will do. Pressures are shares of the dynamic pressure, and wrenches are at unit speed without ½ρ.
#pragma once

#include "core/span.hpp"
#include "math/symmetric3.hpp"
#include "model/constants.hpp"

namespace aerobake::detail {

/// A piece of surface that has air in front of it.
struct LawPanel {
  V3d normal = {};
  double area = 0;
  V3d center = {};
  Symmetric3 moment = {};     ///< The mean of r rᵀ over it.
  Symmetric3 roundness = {};  ///< About 1 along a tangent in which it curves away smoothly, and 0 where it is flat.
  double weight = 1;          ///< Scales its force: drag scale and porosity.
  double enclosure = 0;       ///< 0 in the open, and 1 in a pocket as deep as a hemisphere.
  double member_aspect = 1;   ///< The aspect ratio of the limb or bar that it belongs to.
};

/// A panel's roundness. `turning` is the mean of t tᵀ over the surface within `curvature_reach`, where t is the change
/// of the normal as the surface curves away. `flat_share` is the part of that surface which lies in the panel's plane.
Symmetric3 roundness_of(const Symmetric3& turning, const V3d& normal, double flat_share);

/// A thin part, loaded as a lifting surface: its lift comes from the circulation round all of it, not panel by panel.
struct Wing {
  Wing() = default;
  /// Measures the planform of the panels from `from` up to `to`, which cover both its sides.
  Wing(const LawPanel* panels, std::size_t from, std::size_t to, const V3d& rough_normal, double wing_share);

  std::size_t first = 0, end = 0;
  double share = 0;  ///< How much of its load is a wing's. The rest is a bluff body's.
  double weight = 0;
  V3d normal = {}, center = {};
  double area = 0;    ///< Of one side.
  double aspect = 0;  ///< Its length over its width.
  Symmetric3 spread;  ///< The covariance of its planform. Only the part in its plane counts.
  Symmetric3 camber;  ///< The covariance of position and normal, likewise.
};

struct LawBody {
  Span<LawPanel> panels;
  Span<Wing> wings;        ///< Their panels come first, in the same order.
  V3d munk_axis = {};      ///< See `munk_axis`.
  double compactness = 1;  ///< 1 if it is about convex, and 0 if it has limbs or shells.
  double porosity = 0;     ///< 1 for a porous body of many small parts, such as a tree's crown.
};

struct WingLoad {
  V6<double> wrench;
  double pressure;  ///< The mean difference between its sides. Above zero where the side of its normal is pushed.
};

/// What the baker's vortex lattice has found for a wing, in the place of `wing_load`.
struct SolvedWing {
  WingLoad load;
  double share;  ///< As `Wing::share`. The wrench has it already.
};

/// The terms of a windward panel's pressure that depend on the whole of its body, or of its part.
struct BluffFlow {
  double suction_per_sine, suction_per_shoulder, pocket_pressure;
};

struct LawFlow {
  V3d direction;                     ///< The unit vector along which the body moves.
  const double* exposure = nullptr;  ///< For each panel, the share of the flow that reaches it. Null if all does.
  double cavity_length = 0;          ///< That of the dead air between parts in tandem.
  double gaps = 0;                   ///< The share of the silhouette's edge that lies between joined limbs or bars.
  const BluffFlow* parts = nullptr;  ///< For each panel, its part's terms. Null if the body is one part.
  Span<SolvedWing> solved = {};      ///< For the first wings.

  double reaching(std::size_t panel) const { return exposure != nullptr ? exposure[panel] : 1; }
};

BluffFlow bluff_flow(const LawBody& body, const LawFlow& flow, const LawConstants& k);

/// About zero. Unless `pressures` is null, it gets each panel's pressure above that in the wake.
V6<double> law_wrench(const LawBody& body, const LawFlow& flow, const LawConstants& k, double* pressures = nullptr);

struct Outline {
  double area;
  double aspect;  ///< Its length over its mean width.
};
Outline outline_of(Span<LawPanel> panels, const LawFlow& flow);

/// The base suction behind a thin plate of this aspect ratio.
double plate_suction(double aspect, const LawConstants& k);

/// A wing as one flow meets it.
struct WingView {
  V3d normal, forward;  ///< Toward its windward side, and toward its leading edge.
  double sine;          ///< Of the angle of attack.
  double round;         ///< 1 if that edge is round and thick enough to keep its suction, and 0 if it is sharp.
  double exposure;      ///< The share of the flow that reaches its windward side.
};
WingView view_of(const Wing& wing, const LawPanel* panels, const LawFlow& flow);
/// The share of the vortex lift that comes from the side edges, at an aspect ratio across the flow.
double side_edge_share(double aspect);
/// A stalled plate keeps much of its broadside force at a grazing angle, and a short one nearly all.
double stalled_pressure(const Wing& wing, double aspect, double sine, const LawConstants& k);
/// In chords ahead of the middle. It is near the quarter chord at a grazing angle.
inline double pressure_center_lead(double sine) { return 0.3 * (1 - sine); }

/// By formulas, for a wing that no lattice is solved for. The wrench is before the wing's share.
WingLoad wing_load(const Wing& wing, const LawPanel* panels, const LawFlow& flow, const LawConstants& k);

}  // namespace aerobake::detail
