// What a body's Reynolds number changes in the force that its shape holds.
#pragma once

#include "model/reynolds.hpp"
#include "solver/block.hpp"

namespace aerobake::detail {

/// The force becomes `pressure` times the shape's, less `friction` S v.
template <class F>
struct ViscousGains {
  F pressure, friction;
};

/// `speed` is that of the block's linear motion, and `surface_speed` its S.
template <class F>
AEROBAKE_INLINE ViscousGains<F> viscous_gains(const ShapeLanes<F>& block, F speed, F surface_speed) {
  const F zero(0.0F), one(1.0F);
  const F root_of_area = block.fluid_short(offsetof(FluidRecord, area), root_step);
  const F run = abs(block.fluid_square(offsetof(FluidRecord, run)) * block.length);
  const F reynolds = run * surface_speed * abs(block.speed) * block.over_viscosity;
  const F fade = select(root_of_area < zero, min(F(2.0F) - reynolds * F(2 / settled_reynolds), one), one);
  const F area = select(block.over_viscosity < F(3e38F), root_of_area * root_of_area * fade, zero);
  if (!any(zero < area)) return {one, zero};

  const V3<F> d = block.motion.linear * (one / max(speed, F(tiny))), twice = d + d;
  const F xx = d.x * d.x, yy = d.y * d.y, zz = d.z * d.z, xy = twice.x * d.y, xz = twice.x * d.z, yz = twice.y * d.z;
  const auto n = [&](std::size_t i) { return block.fluid_byte(offsetof(FluidRecord, normals) + i); };
  const F facing = zz + ((n(0) * (xx - zz) + n(2) * (yy - zz)) + (n(1) * xy + n(3) * xz + n(4) * yz)) * F(byte_step);

  // Along a thread the layer grows thicker than the thread is wide, and then no further.
  const F shortness = max(block.fluid_byte(offsetof(FluidRecord, shortness)) * F(byte_step), F(1 / 30.0F));
  const F runs = sqrt(max(facing, shortness * shortness));
  const F root = block.fluid_short(offsetof(FluidRecord, roughness), root_step);
  const BoundaryLayer<F> layer(runs * (one / reynolds), runs * (root * abs(root) * F(roughness_unit) / run));

  F pressure = one, skin = layer.friction();
  const auto r = [&](std::size_t i) { return block.fluid_byte(offsetof(FluidRecord, roundness) + i); };
  if (const auto is_round = zero < (r(0) + r(2) + r(5)) * area; any(is_round)) {
    const F round = ((r(0) * xx + r(2) * yy + r(5) * zz) + (r(1) * xy + r(3) * xz + r(4) * yz)) * F(byte_step);
    const Separation<F> separation = layer.separation(min(max(round, zero), one));
    pressure = select(is_round, separation.pressure, one);
    skin = select(is_round, skin + separation.friction, skin);
  }
  const F friction = (one - facing) * (skin - pressure * F(static_cast<float>(reference_friction))) + layer.creep();
  return {pressure, select(zero < area, area * friction, zero)};
}

}  // namespace aerobake::detail
