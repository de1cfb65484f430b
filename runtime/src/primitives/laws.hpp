// The force law of each primitive. docs/reference/primitives.md gives the formulas and their sources.
#pragma once

#include "bank/primitive_layout.hpp"
#include "math/exact.hpp"
#include "primitives/loads.hpp"

namespace aerobake::detail {

/// A medium as one body meets it, in the body's frame.
struct Flow {
  V3d velocity;  ///< Of the centre of mass, relative to the medium,
  V3d spin;      ///< and the body's angular velocity, likewise.
  double density;
  double viscosity;
  double drag_scale;

  V3d velocity_at(const V3d& arm) const { return velocity + cross(spin, arm); }
  /// Dynamic pressure over the square of the speed.
  double pressure() const { return 0.5 * density * drag_scale; }
};

/// A primitive at the body's present scale and control angles.
struct Placed {
  const Primitive& primitive;
  Span<PolarPoint> polar;
  V3d arm;  ///< From the centre of mass.
  V3d x, y;
  double scale;

  double value(std::size_t index) const { return primitive.values[index]; }
  double metres(std::size_t index) const { return value(index) * scale; }
};

void add_sphere(const Placed& sphere, const Flow& flow, Loads& loads);
void add_spinner(const Placed& spinner, const Flow& flow, Loads& loads);
void add_slender(const Placed& slender, const Flow& flow, Loads& loads);
void add_plate(const Placed& plate, const Flow& flow, Loads& loads);
void add_foil(const Placed& foil, const Flow& flow, Loads& loads);
/// `up` is a unit vector.
void add_canopy(const Placed& canopy, const Flow& flow, const V3d& up, Loads& loads);

}  // namespace aerobake::detail
