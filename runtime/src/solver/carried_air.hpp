// The air that a body carries with it, inside and around it, and the buoyancy of its gas.
//
// The engine's mass M is what a scale reads. The carried air adds M_a to the inertia and nothing to the weight, so the
// air pushes back by M_a times the body's whole acceleration. With the buoyancy b, the equation of
// math/step_equation.hpp becomes
//
//     (M + M_a + dt D) x = dt (W + b) − (M_a + dt D) e,
//
// and the engine still gets the impulse M x. The turning of M_a with the body gives Munk's moment and a part of the
// spin lift, which the shape already holds as they are in real, separated flow.
#pragma once

#include "aerobake/primitives.hpp"
#include "model/fluid.hpp"
#include "solver/block.hpp"

namespace aerobake::detail {

/// The volume of all the air that a shape carries, along three axes together. A gas always counts, and so is vast.
template <class F>
AEROBAKE_INLINE F carried_bulk(const ShapeConstants<F>& shape, F drag_scale) {
  const F bulk = shape.fluid_square(offsetof(FluidRecord, added)) + shape.fluid_square(offsetof(FluidRecord, volume));
  return select(shape.fluid_short(offsetof(FluidRecord, gas), 1) < F(0.0F), bulk * min(drag_scale, F(1.0F)), F(1e9F)) *
         abs(shape.length * shape.length * shape.length);
}

/// The weight of autorotation, for a body whose `carried_bulk` of air weighs `lightness` times its mass. A heavy
/// plate's flutter grows because its gain is above its damping. In a light one the added mass does a little of that, so
/// autorotation gives way by as much.
template <class F>
AEROBAKE_INLINE F autorotation_beside(F lightness) {
  return F(1.0F) - F(0.07F) * min(max(lightness * F(1 / (4 * light_from)) - F(0.5F), F(0.0F)), F(1.0F));
}

/// What a step tells of the air around a block's bodies.
template <class F>
struct Surroundings {
  F density, drag_scale;
  V3<F> fall;     ///< Gravity times dt, in the body's frame.
  F is_held;      ///< 1 where e is estimated from what joints and contacts did in the last steps, and else 0.
  F lifting_off;  ///< 1 for a sheet under the ground's lift, which is fitted to real take-offs and so holds its added
                  ///< mass.
};

/// Per kilogram and about the centre of mass, in the units of implicit_step.hpp. All is zero for a heavy body.
template <class F>
struct CarriedLanes {
  F share;                     ///< How far it counts, from 0 to 1.
  F inertia[triangle_values];  ///< M_a
  V6<F> lift;                  ///< b dt

  /// Returns whether any lane has a `share`.
  AEROBAKE_INLINE bool weigh(const ShapeConstants<F>& shape, const Surroundings<F>& air, F over_mass) {
    share =
        min(max(carried_bulk(shape, air.drag_scale) * air.density * over_mass * F(1 / light_from) - F(1.0F), F(0.0F)),
            F(1.0F));
    return any(F(0.0F) < share);
  }

  /// The added mass is a multiple of `damping`, the shape's K, since both sum how the surface pushes the air aside.
  /// `stiffness` is dt D over the mass and over K.
  AEROBAKE_NOINLINE void fill(const ShapeConstants<F>& shape, const Surroundings<F>& air, F over_mass, const F* damping,
                              F stiffness) {
    const F zero(0.0F), one(1.0F);
    const F added = shape.fluid_square(offsetof(FluidRecord, added)),
            volume = shape.fluid_square(offsetof(FluidRecord, volume));
    const F gas_density = shape.fluid_short(offsetof(FluidRecord, gas), gas_step);
    // Past a million times the body's own mass, floats would round that away.
    const F per_density =
        min(abs(shape.length * shape.length * shape.length) * over_mass, F(1e6F) / (air.density * (added + volume)));
    const F unit = per_density * share;
    const auto is_light = zero < share, is_ambient = gas_density < zero;
    const F reached = min(air.drag_scale, one);
    // A closed body that is held under water is still full of air.
    F inside = select(is_ambient, min(air.density, F(air_density)) * reached, gas_density) * volume * unit;
    F around = air.density * reached * added * unit;

    // An estimate of e follows a change only in M_a / M steps, and the air's force on what holds the body lags as
    // long. So a held body carries no more than keeps that to two steps, or to a fifth of the time that drag takes.
    const F trace = max(damping[0] + damping[2] + damping[5], F(tiny));
    const F kept = max(F(2.0F) / (around + inside), F(0.2F) / (stiffness * trace));
    const F cut = select(zero < air.is_held, min(kept, one), one);
    inside = inside * cut;
    around = around * cut * (one - air.lifting_off) / trace;

    const F turning = shape.fluid_byte(offsetof(FluidRecord, turning)) * F(byte_step);
    const auto center = [&](std::size_t i) { return shape.fluid_byte(offsetof(FluidRecord, center) + i); };
    const V3<F> arm = shape.arm + V3<F>{center(0), center(1), center(2)} * F(byte_step);
    const F x = arm.x * inside, y = arm.y * inside, z = arm.z * inside;
    // clang-format off
    const F of_gas[triangle_values] = {
        inside,
        zero, inside,
        zero, zero, inside,
        zero, -z, y, y * arm.y + z * arm.z,
        z, zero, -x, -x * arm.y, x * arm.x + z * arm.z,
        -y, x, zero, -x * arm.z, -y * arm.z, x * arm.x + y * arm.y};
    // clang-format on
    for (int i = 0, entry = 0; i < 6; ++i) {
      for (int j = 0; j <= i; ++j, ++entry)
        inertia[entry] =
            select(is_light,
                   of_gas[entry] + damping[entry] * around * (i < 3 ? one : turning) * (j < 3 ? one : turning), zero);
    }
    const V3<F> upthrust = air.fall * select(is_ambient, zero, (gas_density - air.density) * volume * unit);
    lift = select6(is_light, V6<F>{upthrust, cross(arm, upthrust)}, V6<F>{{zero, zero, zero}, {zero, zero, zero}});
  }

  /// The pull of a string turns a balloon back in less than a step, and an engine then overshoots until it whirls. So
  /// that spring is taken implicitly (Tournier and others, 2015), which damps just what the step cannot follow.
  /// `spring` is dt² times its stiffness.
  AEROBAKE_INLINE void steady_on_string(const ShapeConstants<F>& shape, const Surroundings<F>& air, F spring,
                                        const V3<F>& spin) {
    const auto is_tied = F(0.0F) < air.is_held * share * (shape.fluid_short(offsetof(FluidRecord, gas), 1) + F(1.0F));
    if (!any(is_tied)) return;
    for (int i = 3; i < 6; ++i)
      inertia[triangle_index(i, i)] = inertia[triangle_index(i, i)] + select(is_tied, spring, F(0.0F));
    lift.angular = select3(is_tied, lift.angular - spin * spring, lift.angular);
  }

  AEROBAKE_NOINLINE V6<F> momentum(const V6<F>& motion) const {
    F in[6], out[6];
    motion.to(in);
    for (int i = 0; i < 6; ++i) {
      out[i] = F(0.0F);
      AEROBAKE_UNROLL_TIGHT
      for (int j = 0; j < 6; ++j) out[i] = out[i] + inertia[triangle_index(i, j)] * in[j];
    }
    return V6<F>::from(out);
  }
};

}  // namespace aerobake::detail
