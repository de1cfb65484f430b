// What the calibrated law adds to its elements for a body that turns: spin lift, and autorotation.
#pragma once

#include "law/panels.hpp"

namespace aerobake::detail {

/// A panel's elements are its points of pressure, and then its two of friction.
constexpr std::size_t pressure_points = 4;
constexpr std::size_t elements_per_panel = pressure_points + 2;

/// `aerodynamics` has the elements of these panels, and `compact` is the body's compactness.
void add_spin_terms(const Subject& subject, const std::vector<Panel>& panels, double compact,
                    Aerodynamics& aerodynamics);

/// As `munk_axis` gives it, in the surface's coordinates.
V3d munk_axis_of(const Subject& subject, const std::vector<Panel>& panels);

}  // namespace aerobake::detail
