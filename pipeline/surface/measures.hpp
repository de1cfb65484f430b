#pragma once

#include "surface/surface.hpp"

namespace aerobake::detail {

/// ∫ dm, ∫ r dm and ∫ r rᵀ dm.
struct Moments {
  double mass = 0;
  dvec3 first{0};
  dmat3 second{0};

  void add(const Moments& other, double weight) {
    mass += other.mass * weight;
    first += other.first * weight;
    second += other.second * weight;
  }
  dvec3 center() const { return first / mass; }
  dmat3 spread() const { return second / mass - glm::outerProduct(center(), center()); }
  /// The same mass at the points that `place` moves its own to.
  Moments placed(const dmat4& place) const;
};

/// Where a body's material may be, in metres in the body's frame.
struct Bulk {
  Moments solid;   ///< Of the enclosed volume,
  Moments skin;    ///< of the surface that encloses it,
  Moments sheets;  ///< and of the surface that encloses nothing, with one side counted.
};

/// In metres, in the body's frame.
struct Measures {
  Bounds bounds;
  double area = 0;
  double volume = 0;
  dvec3 centroid{0};
  dmat3 inertia_per_kg{0};  ///< About the centroid.
  dvec3 middle{0};          ///< Of the surface.
  double length = 0;        ///< Root-mean-square distance of the surface from the middle of `bounds`.
  Bulk bulk;
};

/// Sheets weigh as plates this thick, as a share of the longest side.
constexpr double sheet_thickness = 0.002;

/// The inertia of one kilogram, from its ∫ r rᵀ dm.
dmat3 inertia_of_spread(const dmat3& spread);

/// The volume is what the wetted surface encloses, so overlaps count once and sealed hollows count as solid.
Measures measure(const Surface& surface);

/// From the middle of the bounds. Where nothing is enclosed, it is the middle of the surface.
dvec3 center_of_volume(const Measures& measures);

}  // namespace aerobake::detail
