#pragma once

#include "math/exact.hpp"

namespace aerobake::detail {

/// The calibrated law's fitted constants, from scripts/fit_law.sh. docs/theory/aerodynamics.md outlines the law.
/// Pressures are shares of the dynamic pressure.
struct LawConstants {
  double face_pressure = 0.648;  ///< The mean pressure on a face that is square to the flow.
  double peak_suction = 3.04;    ///< The most suction on a rounded shoulder before the flow separates.
  double end_leak = 0.437;       ///< The share of it that is lost round the ends of a cylinder as long as it is wide.
  double base_suction = 0.506;   ///< Behind a short, bluff body whose silhouette is compact.
  double strip_suction = 1.76;   ///< Behind an endless strip, as a multiple of that.
  double strip_aspect = 26.5;    ///< The silhouette's aspect ratio at which suction is halfway to a strip's.
  double round_base_share = 0.864;     ///< What is left of the suction behind a compact body whose nose has no drag.
  double reattached_share = 0.301;     ///< What is left of the suction behind a long body.
  double reattachment_length = 0.958;  ///< In widths: where it has fallen halfway behind a compact silhouette,
  double beam_reattachment_length = 2.18;  ///< and behind a beam.
  double round_reattachment = 0.525;       ///< What is left of that length for a beam whose nose is round.
  double beam_peak = 0.918;                ///< The rise in suction behind a sharp beam that is about 0.6 widths deep.
  double beam_nose_gain = 0.267;           ///< The rise behind a beam whose nose has no drag of its own.
  double beam_aspect = 1.82;               ///< The aspect ratio, less one, at which a body is half a beam in these.
  double joined_suction = 0.591;           ///< The rise behind limbs and bars that end on one another.
  double tail_sine = 0.32;                 ///< The slope of a tail at which the flow is half separated.

  double lift_slope = 0.931;        ///< Relative to Helmbold's formula.
  double camber_lift = 0.854;       ///< Relative to thin-aerofoil theory.
  double vortex_lift = 3.16;        ///< Polhamus's K_v.
  double stalled_share = 0.453;     ///< What a long, stalled plate keeps of its broadside force at a grazing angle.
  double stall_sine = 0.539;        ///< The sine of the stall angle of a very slender plate,
  double round_stall_sine = 0.416;  ///< and of a thick wing with a round nose.
};
constexpr LawConstants fitted_constants;

// The thresholds below, and those in law.cpp and wing.cpp, were chosen by trial and are held fixed in the fit.

/// A wake has half recovered this many of its body's widths downstream. It recovers with the cube of the distance.
constexpr double wake_widths = 3.5;
/// A panel's roundness comes from the surface within this share of the root of the body's area.
constexpr double curvature_reach = 0.25;
/// By the cosine of a fold, from 37° to 22°. One of more than about 30° is an edge, where the flow separates.
constexpr Interval smooth_by_cosine = {0.8, 0.93};
/// The mean squared sine of the turn within reach at which a panel is half round: that of 4°.
constexpr double half_round_turning = 0.005;

/// An even strip of width w has the variance w² / 12 across it.
constexpr double width_squared_per_variance = 12;

}  // namespace aerobake::detail
