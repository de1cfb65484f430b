// The part that every shape starts with, from numbers to bytes. Shared by the baker and by bodies made at run time.
#pragma once

#include "math/symmetric3.hpp"
#include "model/series.hpp"

namespace aerobake::detail {

/// What keeps a body turning. solver/turning.hpp has the formula, and compact.hpp the values for a piece of debris.
struct Tumble {
  V3d plate = {};
  double relief = 0;
  double drive = 0;
  double limit = 0;
};

/// A table stores its coupling times this.
constexpr double coupling_share = 0.9;
/// Where an entry of K_a lies among a table's coupling values.
constexpr std::size_t coupling_index(std::size_t axis, std::size_t entry) {
  return axis < 2 ? 2 * entry + axis : 2 * triangle_values + entry;
}

/// A turning box's U over the surface's root-mean-square speed. Bakes of shards fit 1.1 to 1.3.
constexpr double box_sweep_gain = 1.2;
/// The tumble that a turning box was encoded from, given the one that it stores.
Tumble tumble_before_box(const Tumble& stored);

/// Lengths are in units of `header.length`, and areas in units of `header.area`.
struct BoxValues {
  ShapeHeader header = {};
  double damping[triangle_values] = {};
  Symmetric3 lift;
  V3d lift_center = {};

  // For the turning kinds.
  Symmetric3 sweep;  ///< U² = ωᵀ sweep ω
  Tumble tumble;
  double series[series_terms][6] = {};  ///< A turning box's alone.
};

/// The drag of K in its worst direction, which is also where spin lift levels off. Above zero.
double broadside_of(const double* damping);

/// Writes all of a box, or a table up to its scales. The stored area is chosen so that the factor's largest entry is 1,
/// which spares it a scale of its own. Returns that area over the given one; the rest of a table is divided by it too.
double encode_box(const BoxValues& values, void* shape);

}  // namespace aerobake::detail
