// Reads as many bodies as there are lanes, and brings their motion into the shape's own terms.
#pragma once

#include <cstddef>

#include "bank/access.hpp"
#include "bank/pivot.hpp"
#include "solver/streams.hpp"

namespace aerobake::detail {

/// Stands in for no body: a box without area.
struct EmptyShape {
  ShapeHeader header;
  std::int16_t values[box_values + shape_overread];
};
static constexpr EmptyShape empty_shape = {{ShapeKind::FittedBox, Encoding::Int16, 0, 0, 0, 1, 0}, {}};

/// `select` for a mask that follows from the kind of shape. One lane branches on it, as the rest of the kernel does.
template <class F>
AEROBAKE_INLINE F by_shape(typename F::Mask mask, F a, F b) {
  if constexpr (F::width == 1) {
    return any(mask) ? a : b;
  } else {
    return select(mask, a, b);
  }
}

/// All of the model is of degree two in the motion, so the kernel works on the motion divided by its
/// largest component. Nothing overflows or underflows on the way, and no epsilon is absolute.
///
/// A negative scale mirrors the body through zero. `length` and `speed` then are both negative, so the shape sees the
/// opposite velocity and the same spin, and its force is reversed on the way out while its torque is not.
template <class F>
struct Block {
  const char* shape[F::width];
  /// The one-byte fields that start a `ShapeHeader`. A gather moves them as the bits of one float, which no
  /// arithmetic may touch; `byte` turns one field into a number.
  F packed_header;
  F kind;
  F encoding;
  F spin_length;
  F has_primitives;  ///< 1 or 0.
  bool any_table, all_tables, any_turning;

  Rotation<F> rotation;
  V3<F> arm;  ///< From the centre of mass to the pivot, in the body's frame, over `length`.

  F length;      ///< The shape's unit of length at this scale.
  F speed;       ///< The largest component of (velocity, spin × length), relative to the air.
  F gain;        ///< ½ρ × area × drag multiplier × |speed|.
  V6<F> motion;  ///< (velocity of the pivot, spin × length) over `speed`, in the body's frame.

  AEROBAKE_INLINE typename F::Mask is(ShapeKind other) const { return kind == F(static_cast<float>(other)); }
  AEROBAKE_INLINE F with_sign_of_scale(F size) const { return select(length < F(0.0F), F(0.0F) - size, size); }
  AEROBAKE_INLINE F cells() const { return packed_header.byte(offsetof(ShapeHeader, cells)); }
  AEROBAKE_INLINE F spin_cells() const { return packed_header.byte(offsetof(ShapeHeader, spin_cells)); }
  AEROBAKE_INLINE typename F::Mask is_table() const { return F(0.0F) < cells(); }
  AEROBAKE_INLINE typename F::Mask is_turning() const { return F(static_cast<float>(last_linear_kind)) < kind; }
  AEROBAKE_INLINE typename F::Mask is(Encoding other) const { return encoding == F(static_cast<float>(other)); }
  AEROBAKE_INLINE const ShapeHeader& header(int lane) const {
    return *reinterpret_cast<const ShapeHeader*>(shape[lane]);
  }
};

/// The mesh under primitives may be in another medium, so `run_assemblies` takes it. Here it counts as no body.
template <class F>
AEROBAKE_NOINLINE void leave_out_assemblies(const char* const* records, Block<F>& block) {
  for (int lane = 0; lane < F::width; ++lane) {
    if (records[lane][offsetof(BodyRecord, has_primitives)] != 0)
      block.shape[lane] = reinterpret_cast<const char*>(&empty_shape);
  }
}

template <class F>
AEROBAKE_NOINLINE void read_block(const Job& job, std::size_t index, Block<F>& block) {
  const char* record[F::width];
  const char* handle = job.body.first + index * job.body.stride;
  AEROBAKE_UNROLL
  for (int lane = 0; lane < F::width; ++lane) {
    const Body& body = *reinterpret_cast<const Body*>(handle + static_cast<std::size_t>(lane) * job.body.stride);
    record[lane] = reinterpret_cast<const char*>(Access::record(body));
    block.shape[lane] = reinterpret_cast<const char*>(Access::shape(body));
    // Read as a record, the empty shape is at the origin and has no primitives.
    if (AEROBAKE_UNLIKELY(record[lane] == nullptr))
      record[lane] = block.shape[lane] = reinterpret_cast<const char*>(&empty_shape);
  }
  // The first 16 bytes of a record are its origin and then its one-byte fields.
  F origin[4];
  F::gather4([&](int lane) { return record[lane]; }, origin);
  block.has_primitives = origin[3].byte(offsetof(BodyRecord, has_primitives) - sizeof(Vec3));
  if (AEROBAKE_UNLIKELY(any(F(0.0F) < block.has_primitives))) leave_out_assemblies(record, block);

  F header[4];
  F::gather4([&](int lane) { return block.shape[lane]; }, header);
  const F area = header[offsetof(ShapeHeader, area) / sizeof(float)];
  const F length = header[offsetof(ShapeHeader, length) / sizeof(float)];
  block.spin_length = header[offsetof(ShapeHeader, spin_length) / sizeof(float)];
  block.packed_header = header[0];
  block.kind = header[0].byte(offsetof(ShapeHeader, kind));
  block.encoding = header[0].byte(offsetof(ShapeHeader, encoding));
  block.any_table = any(block.is_table());
  block.all_tables = all(block.is_table());
  block.any_turning = any(block.is_turning());

  const F zero(0.0F);
  const F scale = read_float<F>(job.scale, index);
  const F medium = max(read_float<F>(job.density, index), zero) * max(read_float<F>(job.drag_scale, index), zero);
  const F gain = (F(0.5F) * medium) * (area * (scale * scale));
  const V3<F> arm = V3<F>{origin[0], origin[1], origin[2]} - read_vec3<F>(job.center_of_mass, index);
  block.arm = arm * (F(1.0F) / length);
  const auto to_pivot = [&](const F& from, int axis) {
    return by_shape(block.is_turning(), from + (block.spin_length.byte(axis) - F(pivot_bias)) * F(pivot_step), from);
  };
  block.arm = {to_pivot(block.arm.x, 0), to_pivot(block.arm.y, 1), to_pivot(block.arm.z, 2)};
  block.length = length * scale;

  F quaternion[4];
  const char* first = job.rotation.first + index * job.rotation.stride;
  F::gather4([&](int lane) { return first + static_cast<std::size_t>(lane) * job.rotation.stride; }, quaternion);
  AEROBAKE_UNROLL
  for (std::size_t lane = 3; lane < F::width; lane += 4) prefetch(first, (2 * F::width + lane) * job.rotation.stride);
  block.rotation = Rotation<F>::from(quaternion);

  V6<F> motion = {block.rotation.to_body(read_vec3<F>(job.velocity, index) - read_vec3<F>(job.wind_velocity, index)),
                  block.rotation.to_body(read_vec3<F>(job.spin, index)) * block.length};
  motion.linear = motion.linear + cross(motion.angular, block.arm);
  if (job.wind_spin.first != nullptr) {
    motion.angular = motion.angular - block.rotation.to_body(read_vec3<F>(job.wind_spin, index)) * block.length;
  }
  const F speed = max(max_abs(motion.linear), max_abs(motion.angular));
  block.speed = block.with_sign_of_scale(speed);
  block.motion = motion * (F(1.0F) / block.speed);
  block.gain = gain * speed;
}

/// Turns a result into the world frame. `linear` is scaled by `gain`, and `angular` by `gain × length`.
template <class F>
AEROBAKE_INLINE V6<F> to_world(const Block<F>& block, const V6<F>& result, F gain) {
  return {block.rotation.to_world(result.linear * gain),
          block.rotation.to_world(result.angular * (gain * block.length))};
}

/// Writes zero for a body whose result is not finite. That includes 0/0, for a body at rest in the air.
/// Adding zero turns −0 into 0, so that not even a sign depends on which terms a block could skip.
template <class F>
AEROBAKE_INLINE void write_block(const Job& job, std::size_t index, V6<F> result) {
  const V3<F> zero = {F(0.0F), F(0.0F), F(0.0F)};
  const V3<F> sum = result.linear + result.angular;
  const auto finite = abs(sum.x + sum.y + sum.z) < F(3e38F);
  if (!all(finite)) result = {select3(finite, result.linear, zero), select3(finite, result.angular, zero)};
  write_vec3(job.linear, index, result.linear + zero);
  write_vec3(job.angular, index, result.angular + zero);
}

}  // namespace aerobake::detail
