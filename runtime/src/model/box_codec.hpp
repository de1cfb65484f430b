// The part that every shape starts with, from numbers to bytes. Shared by the baker and by bodies made at run time.
#pragma once

#include "math/symmetric3.hpp"
#include "model/series.hpp"

namespace aerobake::detail {

/// The torques that keep a body tumbling, which a sum over its surface lacks. solver/turning.hpp has the formula, and
/// compact.hpp the values for debris. A bank calls the two gains relief and drive.
struct Autorotation {
  V3d plate = {};          ///< A plate's normal. It shrinks to zero for a block.
  double cross_flow = 0;   ///< The gain of the torque along the spin across the flow. It cancels damping.
  double pitch = 0;        ///< The gain of the torque along a plate's pitch rate.
  double fade_length = 0;  ///< Both are halved where the spin times this length is the airspeed.
};

/// A table stores its coupling times this.
constexpr double coupling_share = 0.9;
/// Where an entry of K_a lies among a table's coupling values.
constexpr std::size_t coupling_index(std::size_t axis, std::size_t entry) {
  return axis < 2 ? 2 * entry + axis : 2 * triangle_values + entry;
}

/// A turning box's U over the surface's root-mean-square speed. Bakes of shards fit 1.1 to 1.3.
constexpr double box_sweep_gain = 1.2;
/// The autorotation that a turning box was encoded from, given the one that it stores.
Autorotation autorotation_before_box(const Autorotation& stored);

/// Lengths are in units of `header.length`, and areas in units of `header.area`.
struct BoxValues {
  ShapeHeader header = {};
  double damping[triangle_values] = {};
  Symmetric3 lift;
  V3d lift_center = {};

  // For the turning kinds.
  Symmetric3 sweep;  ///< U² = ωᵀ sweep ω
  Autorotation autorotation;
  double series[series_terms][6] = {};  ///< A turning box's alone.
};

/// The lower triangle L with L Lᵀ = K, for K positive semi-definite. Both are `triangle_values` long.
/// A direction in which K is nothing but rounding gets a column of zeros.
void factorize(const double* damping, double* factor);

/// `harmonics` for one direction.
void harmonics_at(const V3d& direction, double gain, double* terms);

/// The drag of K in its worst direction, which is also where spin lift levels off. Above zero.
double broadside_of(const double* damping);

/// Writes all of a box, or a table up to its scales. The stored area is chosen so that the factor's largest entry is 1,
/// so that the factor needs no scale. Returns that area over the given one; the rest of a table is divided by it too.
double encode_box(const BoxValues& values, void* shape);

}  // namespace aerobake::detail
