// A block of bodies, one to a SIMD lane: their shapes' headers, and their motion in the shapes' own units.
#pragma once

#include <cstddef>
#include <cstring>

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

/// What stays the same while a body keeps its shape, its scale and its centre of mass.
template <class F>
struct ShapeConstants {
  /// The one-byte fields that start a `ShapeHeader`. A gather moves them as the bits of one float, which no
  /// arithmetic may touch; `byte` turns one field into a number.
  F packed_header;
  F kind;
  F encoding;
  F spin_length;  ///< A linear kind's lever of spin. In a turning kind it holds the three bytes of bank/pivot.hpp.
  V3<F> arm;      ///< From the centre of mass to the shape's pivot, in the body's frame, over `length`.
  F length;       ///< The shape's unit of length at this scale.
  F area;         ///< The shape's unit of area at this scale.
  F fluid[sizeof(FluidRecord) / sizeof(float)];  ///< The words of its `FluidRecord`, as bits like `packed_header`.

  /// The field of that record which is a byte at this offset, in its steps.
  AEROBAKE_INLINE F fluid_byte(std::size_t offset) const {
    return fluid[offset / 4].byte(static_cast<int>(offset % 4)) - F(byte_bias);
  }
  /// Likewise one of 16 bits, times `step`.
  AEROBAKE_INLINE F fluid_short(std::size_t offset, float step) const {
    return (offset % 4 == 0 ? fluid[offset / 4].low_short() : fluid[offset / 4].high_short()) * F(step / 65536);
  }
  /// The value of a root that is not negative.
  AEROBAKE_INLINE F fluid_square(std::size_t offset) const {
    const F root = fluid_short(offset, root_step);
    return root * root;
  }
};

/// Force and torque are quadratic in the motion. So the kernel works on the motion divided by its largest component,
/// and scales the result back. Nothing overflows or underflows on the way, and no epsilon is absolute.
///
/// A negative scale mirrors the body through zero. `length` and `speed` then are both negative, so the shape sees the
/// opposite velocity and the same spin, and its force is reversed on the way out while its torque is not.
template <class F>
struct ShapeLanes : ShapeConstants<F> {
  using ShapeConstants<F>::packed_header;
  using ShapeConstants<F>::kind;
  using ShapeConstants<F>::encoding;
  using ShapeConstants<F>::length;

  const char* shape[F::width];

  bool any_table, all_tables, any_turning;

  Rotation<F> rotation;
  F speed;           ///< The largest component of (velocity, spin × length), relative to the air.
  F gain;            ///< ½ρ × area × drag multiplier × |speed|.
  F over_viscosity;  ///< Kinematic, in s/m². Where it is not finite, the Reynolds number does not count.
  V6<F> motion;      ///< (velocity of the pivot, spin × length) over `speed`, in the body's frame.

  /// Lets the kernel skip the terms that no lane has.
  AEROBAKE_INLINE void note_kinds() {
    any_table = any(is_table());
    all_tables = all(is_table());
    any_turning = any(is_turning());
  }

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

/// Fills in the constants of the shapes that `block.shape` and `fluids` point to. `origin` is as seen from the
/// centre of mass.
template <class F>
AEROBAKE_INLINE void read_shapes(ShapeLanes<F>& block, const FluidRecord* const* fluids, const V3<F>& origin, F scale) {
  F header[4];
  F::gather4([&](int lane) { return block.shape[lane]; }, header);
  F words[8];
  gather8([&](int lane) { return reinterpret_cast<const char*>(fluids[lane]); }, words);
  std::memcpy(static_cast<void*>(block.fluid), words, sizeof block.fluid);
  const F length = header[offsetof(ShapeHeader, length) / sizeof(float)];
  block.spin_length = header[offsetof(ShapeHeader, spin_length) / sizeof(float)];
  block.packed_header = header[0];
  block.kind = header[0].byte(offsetof(ShapeHeader, kind));
  block.encoding = header[0].byte(offsetof(ShapeHeader, encoding));
  block.note_kinds();
  block.area = header[offsetof(ShapeHeader, area) / sizeof(float)] * (scale * scale);
  block.length = length * scale;

  const V3<F> arm = origin * (F(1.0F) / length);
  const auto to_pivot = [&](const F& from, int axis) {
    return by_shape(block.is_turning(), from + (block.spin_length.byte(axis) - F(pivot_bias)) * F(pivot_step), from);
  };
  block.arm = {to_pivot(arm.x, 0), to_pivot(arm.y, 1), to_pivot(arm.z, 2)};
}

/// For a block that has its constants and its rotation. The vectors are in the world frame, and `airspeed` is the
/// velocity of the centre of mass less the wind. `wind_spin` may be null. No scalar is below zero.
template <class F>
AEROBAKE_INLINE void set_motion(ShapeLanes<F>& block, const V3<F>& airspeed, const V3<F>& spin, const V3<F>* wind_spin,
                                F density, F viscosity, F drag_scale) {
  V6<F> motion = {block.rotation.to_body(airspeed), block.rotation.to_body(spin) * block.length};
  motion.linear = motion.linear + cross(motion.angular, block.arm);
  if (wind_spin != nullptr) motion.angular = motion.angular - block.rotation.to_body(*wind_spin) * block.length;

  const F speed = max(max_abs(motion.linear), max_abs(motion.angular));
  block.speed = block.with_sign_of_scale(speed);
  // A body at rest in the air has no drag, but may still have buoyancy.
  block.motion = motion * select(speed == F(0.0F), F(0.0F), F(1.0F) / block.speed);
  block.over_viscosity = density / viscosity;
  block.gain = (F(0.5F) * (density * drag_scale)) * block.area * speed;
}

/// The block's motion, with the velocity of the centre of mass for that of the pivot.
template <class F>
AEROBAKE_INLINE V6<F> motion_of_center(const ShapeLanes<F>& block) {
  return {block.motion.linear - cross(block.motion.angular, block.arm), block.motion.angular};
}

/// Turns a result into the world frame. `linear` is scaled by `gain`, and `angular` by `gain × length`.
template <class F>
AEROBAKE_INLINE V6<F> to_world(const ShapeLanes<F>& block, const V6<F>& result, F gain) {
  return {block.rotation.to_world(result.linear * gain),
          block.rotation.to_world(result.angular * (gain * block.length))};
}

/// Zero for a body whose result is not finite.
/// Adding zero turns −0 into 0, so that not even a sign depends on which terms a block could skip.
template <class F>
AEROBAKE_INLINE V6<F> finite_or_zero(V6<F> result) {
  const V3<F> zero = {F(0.0F), F(0.0F), F(0.0F)};
  const V3<F> sum = result.linear + result.angular;
  const auto finite = abs(sum.x + sum.y + sum.z) < F(3e38F);
  if (!all(finite)) result = select6(finite, result, V6<F>{zero, zero});
  return {result.linear + zero, result.angular + zero};
}

}  // namespace aerobake::detail
