// The damping matrix K = L Lᵀ that every shape has, and the linear boxes, which have nothing else.
#pragma once

#include "solver/block.hpp"

namespace aerobake::detail {

/// The values that every shape starts with, each to be multiplied by `unit`.
template <class F>
struct Coefficients {
  F values[32];
  F unit;
  F turning[turning_value::Count];  ///< Ready for use, and zero in a lane of a linear kind. Unset if all are.

  AEROBAKE_INLINE const F* factor() const { return values + lift_values; }
};

/// A narrow shape is too short to be read as floats, so its lane reads zeros instead.
template <class F>
AEROBAKE_NOINLINE void read_wide_coefficients(const ShapeLanes<F>& block, Coefficients<F>& coefficients,
                                              std::size_t count) {
  static constexpr float zeros[32] = {};
  const char* from[F::width];
  for (int lane = 0; lane < F::width; ++lane) {
    const bool floats = block.header(lane).encoding == Encoding::Float32;
    from[lane] = floats ? block.shape[lane] + ShapeOffsets<4>::box : reinterpret_cast<const char*>(zeros);
  }
  const auto wide = block.is(Encoding::Float32);
  for (std::size_t i = 0; i < count; i += 4) {
    F values[4];
    F::gather4([&](int lane) { return from[lane] + sizeof(float) * i; }, values);
    for (std::size_t j = 0; j < 4; ++j)
      coefficients.values[i + j] = by_shape(wide, values[j], coefficients.values[i + j]);
  }
  coefficients.unit = by_shape(wide, F(1.0F), coefficients.unit);
}

/// Sixteen 16-bit values from each lane's address, times 65536, and then through `finish`.
template <class F, class At, class Finish>
AEROBAKE_INLINE void read_shorts(At at, Finish finish, F* out) {
  if constexpr (F::width == 1) {
    // One body's values stay side by side, so compilers vectorise this.
    const auto* values = reinterpret_cast<const std::int16_t*>(at(0));
    for (std::size_t i = 0; i < 16; ++i) out[i].v = finish(F(static_cast<float>(values[i] * 65536))).v;
  } else {
    F pairs[8];
    gather8(at, pairs);
    AEROBAKE_UNROLL
    for (std::size_t i = 0; i < 8; ++i) {
      out[2 * i] = finish(pairs[i].low_short());
      out[2 * i + 1] = finish(pairs[i].high_short());
    }
  }
}

/// A lane of a linear kind reads its own first bytes, and multiplies them by zero.
template <class F>
AEROBAKE_INLINE void read_turning(const ShapeLanes<F>& block, Coefficients<F>& coefficients) {
  const auto turning = block.is_turning();
  std::uint32_t offsets[F::width];
  by_shape(turning, by_shape(block.is(Encoding::Float32), F(ShapeOffsets<4>::scales), F(ShapeOffsets<2>::scales)),
           F(0.0F))
      .store_ints(offsets);
  const F unit = by_shape(turning, F(lift_range / (65536.0F * int16_unit)), F(0.0F));
  read_shorts([&](int lane) { return block.shape[lane] + offsets[lane]; }, [&](F value) { return value * unit; },
              coefficients.turning);
}

/// The force of a table needs only the lift, and not the factor that follows it.
template <class F>
AEROBAKE_INLINE void read_coefficients(const ShapeLanes<F>& block, Coefficients<F>& coefficients, bool with_factor) {
  const std::size_t count = with_factor ? 32 : 16;
  std::size_t next = 0;
  do {
    read_shorts([&](int lane) { return block.shape[lane] + ShapeOffsets<2>::box + 2 * next; },
                [](F value) { return value; }, coefficients.values + next);
  } while ((next += 16) < count);
  coefficients.unit = F(1.0F / (65536.0F * int16_unit));
  if (any(block.is(Encoding::Float32))) read_wide_coefficients(block, coefficients, count);
  if (block.any_turning) read_turning(block, coefficients);
}

/// K × motion, in units of the square of the factor's.
template <class F>
AEROBAKE_INLINE V6<F> times_damping(const F* factor, const V6<F>& motion) {
  F in[6];
  F middle[6];
  F out[6];
  motion.to(in);
  AEROBAKE_UNROLL_TIGHT
  for (int j = 0; j < 6; ++j) {
    middle[j] = factor[triangle_index(j, j)] * in[j];
    AEROBAKE_UNROLL_TIGHT
    for (int i = j + 1; i < 6; ++i) middle[j] = middle[j] + factor[triangle_index(i, j)] * in[i];
  }
  AEROBAKE_UNROLL_TIGHT
  for (int i = 0; i < 6; ++i) {
    out[i] = factor[triangle_index(i, 0)] * middle[0];
    AEROBAKE_UNROLL_TIGHT
    for (int j = 1; j <= i; ++j) out[i] = out[i] + factor[triangle_index(i, j)] * middle[j];
  }
  return V6<F>::from(out);
}

/// U²: the square of the speed at which the spin alone moves a typical part of the surface. The linear kinds take Ω ℓ
/// about any axis. That is far too much for a strip that tumbles about its length, so the turning kinds have a matrix.
template <class F>
AEROBAKE_INLINE F spin_speed_squared_of(const ShapeLanes<F>& block, const Coefficients<F>& coefficients) {
  const V3<F>& w = block.motion.angular;
  const F plain = dot(w, w) * (block.spin_length * block.spin_length);
  if (!block.any_turning) return plain;
  const F* l = coefficients.turning + turning_value::Sweep;
  const V3<F> swept = {l[0] * w.x + l[1] * w.y + l[3] * w.z, l[2] * w.y + l[4] * w.z, l[5] * w.z};
  return by_shape(block.is_turning(), dot(swept, swept), plain);
}

/// The fitted box is W = −S K ξ, with S = √(V² + U²). Kerner's plain box has a diagonal K, and takes V for the force
/// and Ω for the torque.
template <class F>
AEROBAKE_INLINE V6<F> box_wrench(const ShapeLanes<F>& block, const Coefficients<F>& coefficients, F surface_speed) {
  const V6<F>& m = block.motion;
  F linear_speed = surface_speed;
  F angular_speed = linear_speed;
  const auto plain = block.is(ShapeKind::PlainBox);
  if (any(plain)) {
    linear_speed = by_shape(plain, sqrt(dot(m.linear, m.linear)), linear_speed);
    angular_speed = by_shape(plain, sqrt(dot(m.angular, m.angular)), angular_speed);
  }
  const V6<F> damped = times_damping(coefficients.factor(), m);
  const F unit = -coefficients.unit * coefficients.unit;
  return {damped.linear * (linear_speed * unit), damped.angular * (angular_speed * unit)};
}

}  // namespace aerobake::detail
