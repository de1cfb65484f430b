// The engine's bodies, transposed into lanes.
#pragma once

#include "air/step_job.hpp"

namespace aerobake::detail {

/// A body that can only turn counts as very heavy.
template <class F>
AEROBAKE_INLINE F mass_of(F inverse_mass, F largest_inverse_moment, F radius) {
  const F turning = max(largest_inverse_moment * radius * radius * F(1e-4F), F(1e-30F));
  return F(1.0F) / select(F(0.0F) < inverse_mass, inverse_mass, turning);
}

template <class F>
struct EngineLanes {
  AEROBAKE_INLINE EngineLanes(const EngineBody* bodies, const BodyConstants<F>& constants) : radius(constants.radius) {
    static_assert(offsetof(EngineBody, presence) - offsetof(EngineBody, velocity) == 17 * sizeof(float));
    F v[18];
    AEROBAKE_UNROLL
    for (const std::size_t first : {0U, 4U, 8U, 12U, 13U}) {
      F::gather4(
          [&](int lane) { return reinterpret_cast<const char*>(&bodies[lane].velocity) + first * sizeof(float); },
          v + first);
    }
    motion = V6<F>::from(v);
    gravity = {v[6], v[7], v[8]};
    inverse_mass = v[9];
    inverse_moments = {v[10], v[11], v[12]};
    principal_axes = (constants.baked_rotation.inverse() * Q4<F>::from(v + 13)).matrix();
    in_baked_axes(inverse_moments, inverse_inertia);
  }

  /// The lower triangle of the tensor that is `diagonal` in the principal axes.
  AEROBAKE_INLINE void in_baked_axes(const V3<F>& diagonal, F* tensor) const {
    const V3<F>* rows[] = {&principal_axes.row_x, &principal_axes.row_y, &principal_axes.row_z};
    AEROBAKE_UNROLL
    for (int i = 0; i < 3; ++i) {
      const V3<F> scaled = {rows[i]->x * diagonal.x, rows[i]->y * diagonal.y, rows[i]->z * diagonal.z};
      AEROBAKE_UNROLL
      for (int j = 0; j <= i; ++j) tensor[triangle_index(i, j)] = dot(scaled, *rows[j]);
    }
  }

  /// The change in motion that an impulse makes. Locks on world axes are left out, so they show as external.
  AEROBAKE_INLINE V6<F> response(const Rotation<F>& rotation, const V6<F>& impulse) const {
    return {impulse.linear * inverse_mass,
            rotation.to_world(times_symmetric(inverse_inertia, rotation.to_body(impulse.angular)))};
  }

  /// The mass and the inertia themselves, which only the implicit step and plain code need.
  AEROBAKE_INLINE void find_mass(LaneBody<F>& body) const {
    const V3<F>& inverse = inverse_moments;
    const F largest = max(max(inverse.x, inverse.y), inverse.z);
    body.mass = mass_of(inverse_mass, largest, radius);
    // A locked axis need not be one of the baked ones, so it gets a large moment. With all locked, the inertia is zero.
    const F turns = select(F(0.0F) < largest, F(1.0F), F(0.0F));
    const auto moment = [&](F given) {
      return turns / max(max(given, largest * select(F(0.0F) < given, F(1e-7F), F(1e-5F))), F(1e-37F));
    };
    F inertia[6];
    in_baked_axes({moment(inverse.x), moment(inverse.y), moment(inverse.z)}, inertia);
    body.moments = {inertia[0], inertia[2], inertia[5]};
    body.products = {inertia[1], inertia[3], inertia[4]};
  }

  /// In the world frame.
  AEROBAKE_INLINE V6<F> momentum(const Rotation<F>& rotation) const {
    const auto over = [](F speed, F inverse) { return select(F(0.0F) < inverse, speed / inverse, F(0.0F)); };
    const V3<F> spin = principal_axes.to_body(rotation.to_body(motion.angular));
    const V3<F> turning = {over(spin.x, inverse_moments.x), over(spin.y, inverse_moments.y),
                           over(spin.z, inverse_moments.z)};
    return {motion.linear * over(F(1.0F), inverse_mass), rotation.to_world(principal_axes.to_world(turning))};
  }

  /// The square of a motion's size, with spin counted at the body's radius.
  AEROBAKE_INLINE F square_of(const V6<F>& v) const {
    return dot(v.linear, v.linear) + dot(v.angular, v.angular) * radius * radius;
  }

  V6<F> motion;
  V3<F> gravity;
  F inverse_mass;
  V3<F> inverse_moments;
  Rotation<F> principal_axes;  ///< Turns those into the baked axes.
  F inverse_inertia[6];        ///< In the baked axes, as a lower triangle.
  F radius;
};

}  // namespace aerobake::detail
