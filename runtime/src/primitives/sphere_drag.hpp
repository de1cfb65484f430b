#pragma once

#include "bank/fluid_layout.hpp"
#include "math/exact.hpp"
#include "model/reynolds.hpp"
#include "simd/scalar.hpp"

namespace aerobake::detail {

/// A sphere's drag over its speed is `stokes` + `inertial` × the speed.
template <class Number>
struct SphereDrag {
  Number stokes;
  Number pressure_area;
  Number reynolds_per_speed;
  float roughness;  ///< Over the diameter.

  /// The last is as in `FluidRecord`, but in metres.
  SphereDrag(Number radius, Number density, Number viscosity, float its_roughness)
      : stokes(static_cast<Number>(6 * pi) * viscosity * radius),
        pressure_area(static_cast<Number>(pi / 2) * density * radius * radius),
        reynolds_per_speed(viscosity > 0 ? 2 * density * radius / viscosity : 0),
        roughness(its_roughness / static_cast<float>(2 * radius)) {}

  /// As for a baked ball, whose area along the flow is 8/3 of its silhouette.
  Number inertial(Number speed) const {
    float coefficient = ball_pressure + static_cast<float>(reference_friction * 8 / 3);
    if (reynolds_per_speed > 0) {
      const BoundaryLayer<ScalarLanes<struct SphereTag>> layer(1 / static_cast<float>(reynolds_per_speed * speed),
                                                               roughness);
      const auto [pressure, friction] = layer.separation(1.0F);
      coefficient = ball_pressure * pressure.v + (layer.friction() + friction).v * (8.0F / 3);
    }
    return pressure_area * static_cast<Number>(coefficient);
  }

  /// White's fit, for the spheres of formats 1 and 2, and for those that are given a fall speed.
  Number inertial_without_crisis(Number speed) const {
    const Number viscous = reynolds_per_speed > 0 ? 6 / (1 + std::sqrt(reynolds_per_speed * speed)) : 0;
    return pressure_area * (viscous + static_cast<Number>(0.4));
  }
};

}  // namespace aerobake::detail
