// Autorotation: the torque that keeps a falling plate or shard turning. docs/theory/validation.md has the measurements.
//
// The damping matrix sums the surface as if each strip met the air alone. That damps pitch with a torque of about
// V K ω, and would stop every tumble. Real flow differs in two ways, and each becomes a torque along the spin:
//
// 1. Thin-aerofoil theory gives a plate no damping of pitch about the middle of its chord, and a block's edges shed
//    vortices that keep it turning. So a torque V c₁ ω takes that damping back. c₁ is stored as `ReliefRoot` squared.
// 2. A plate that pitches stalls late on the way up and reattaches late on the way down, which does work on it in each
//    half turn. That is V c₂ cos⁶α ω, at the angle of attack α, so it is gone broadside and a small flutter stays one.
//    c₂ is stored as `DriveRoot` squared.
//
// Measured plates settle where their edges move at a fixed share of the airspeed. So both torques are multiplied by
// V² / (V² + (ℓ ω)²), with ℓ stored as `Limit`: they beat the damping at a low spin, and lose to it at a high one.
//
// The power that the torque τ gives to the spin, τ·ω, must come from the flight. A drag of τ·ω / V takes exactly that.
#pragma once

#include "solver/box.hpp"

namespace aerobake::detail {

/// The middle of the surface moves at `speed` along the unit vector `d`. `instant_weight` is that of turn_average.hpp.
template <class F>
AEROBAKE_INLINE V6<F> autorotation_wrench(const V3<F>& d, F speed, const V3<F>& spin,
                                          const Coefficients<F>& coefficients, F instant_weight) {
  const F* values = coefficients.turning;
  // A block's normal is zero, which leaves it the first torque about any axis across the flow.
  const V3<F> normal = {values[turning_value::Plate], values[turning_value::Plate + 1],
                        values[turning_value::Plate + 2]};
  const F sine = dot(normal, d);
  // Both axes are cos α long.
  const V3<F> roll_axis = d - normal * sine;
  const V3<F> pitch_axis = cross(normal, d);

  // Roll stays damped, and nothing may spin a plate up like a wheel, so both are taken out of the spin.
  const V3<F> without_roll = spin - roll_axis * dot(roll_axis, spin);
  const V3<F> in_plane = without_roll - normal * dot(normal, without_roll);
  const F limit = values[turning_value::Limit];
  const F fade = speed * speed / (speed * speed + abs(dot(in_plane, without_roll)) * (limit * limit));

  // Where the step spans much of a turn, sin²α takes its mean of 1/2, and cos⁴α its mean of 3/8.
  const F averaged = F(1.0F) - instant_weight;
  const F late_stall = values[turning_value::DriveRoot] * values[turning_value::DriveRoot];
  const F broadside = sine * sine * instant_weight + dot(normal, normal) * (averaged * F(0.5F));
  const F undamping = (values[turning_value::ReliefRoot] * values[turning_value::ReliefRoot]) *
                          (F(1.0F) - values[turning_value::BroadsideDamping] * broadside) +
                      late_stall * (averaged * F(0.375F));
  const V3<F> torque =
      (in_plane - roll_axis * dot(roll_axis, in_plane)) * undamping +
      pitch_axis * (dot(pitch_axis, spin) * (dot(pitch_axis, pitch_axis) * (late_stall * instant_weight)));
  return {d * (dot(torque, spin) * -fade), torque * (speed * fade)};
}

}  // namespace aerobake::detail
