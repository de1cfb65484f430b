// Vectors and rotations whose components are lanes, or plain numbers.
#pragma once

#include "core/compiler.hpp"
#include "math/triangle.hpp"

namespace aerobake::detail {

/// Keeps a divisor above zero. Only ever applied to values that are relative to a size of about 1.
constexpr float tiny = 1e-18F;

template <class F>
struct V3 {
  F x, y, z;

  friend AEROBAKE_INLINE V3 operator+(const V3& a, const V3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend AEROBAKE_INLINE V3 operator-(const V3& a, const V3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend AEROBAKE_INLINE V3 operator*(const V3& a, F k) { return {a.x * k, a.y * k, a.z * k}; }
  friend AEROBAKE_INLINE F dot(const V3& a, const V3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend AEROBAKE_INLINE V3 cross(const V3& a, const V3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
};

template <class F>
AEROBAKE_INLINE F sum_abs(const V3<F>& a) {
  return abs(a.x) + abs(a.y) + abs(a.z);
}

template <class F>
AEROBAKE_INLINE F max_abs(const V3<F>& a) {
  return max(max(abs(a.x), abs(a.y)), abs(a.z));
}

template <class F>
AEROBAKE_INLINE V3<F> select3(typename F::Mask mask, const V3<F>& a, const V3<F>& b) {
  return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z)};
}

/// A spatial vector: a velocity and a spin, or a force and a torque.
template <class F>
struct V6 {
  V3<F> linear, angular;

  static AEROBAKE_INLINE V6 from(const F* v) { return {{v[0], v[1], v[2]}, {v[3], v[4], v[5]}}; }
  AEROBAKE_INLINE void to(F* v) const {
    v[0] = linear.x;
    v[1] = linear.y;
    v[2] = linear.z;
    v[3] = angular.x;
    v[4] = angular.y;
    v[5] = angular.z;
  }

  friend AEROBAKE_INLINE V6 operator+(const V6& a, const V6& b) { return {a.linear + b.linear, a.angular + b.angular}; }
  friend AEROBAKE_INLINE V6 operator-(const V6& a, const V6& b) { return {a.linear - b.linear, a.angular - b.angular}; }
  friend AEROBAKE_INLINE V6 operator*(const V6& a, F k) { return {a.linear * k, a.angular * k}; }
  friend AEROBAKE_INLINE F dot(const V6& a, const V6& b) { return dot(a.linear, b.linear) + dot(a.angular, b.angular); }
};

template <class F>
AEROBAKE_INLINE F sum_abs(const V6<F>& a) {
  return sum_abs(a.linear) + sum_abs(a.angular);
}

template <class F>
AEROBAKE_INLINE V6<F> select6(typename F::Mask mask, const V6<F>& a, const V6<F>& b) {
  return {select3(mask, a.linear, b.linear), select3(mask, a.angular, b.angular)};
}

/// The product of a symmetric 3×3 matrix, stored as its lower triangle, and a vector.
template <class F>
AEROBAKE_INLINE V3<F> times_symmetric(const F* m, const V3<F>& v) {
  return {dot(V3<F>{m[0], m[1], m[3]}, v), dot(V3<F>{m[1], m[2], m[4]}, v), dot(V3<F>{m[3], m[4], m[5]}, v)};
}

/// The product of a symmetric 6×6 matrix, stored as its lower triangle, and a vector.
template <class F>
AEROBAKE_INLINE V6<F> times_symmetric(const F* triangle, const V6<F>& vector) {
  F in[6];
  F out[6];
  vector.to(in);
  AEROBAKE_UNROLL_TIGHT
  for (int i = 0; i < 6; ++i) {
    out[i] = triangle[triangle_index(i, 0)] * in[0];
    AEROBAKE_UNROLL_TIGHT
    for (int j = 1; j < 6; ++j) out[i] = out[i] + triangle[triangle_index(i, j)] * in[j];
  }
  return V6<F>::from(out);
}

template <class F>
struct Rotation {
  V3<F> row_x, row_y, row_z;

  /// From a quaternion (x, y, z, w) of any length.
  static AEROBAKE_INLINE Rotation from(const F* q) {
    const F s = F(2.0F) / ((q[0] * q[0] + q[1] * q[1]) + (q[2] * q[2] + q[3] * q[3]));
    const F x = q[0] * s;
    const F y = q[1] * s;
    const F z = q[2] * s;
    const F xx = q[0] * x, xy = q[0] * y, xz = q[0] * z;
    const F yy = q[1] * y, yz = q[1] * z, zz = q[2] * z;
    const F wx = q[3] * x, wy = q[3] * y, wz = q[3] * z;
    const F one(1.0F);
    return {
        {one - (yy + zz), xy - wz, xz + wy}, {xy + wz, one - (xx + zz), yz - wx}, {xz - wy, yz + wx, one - (xx + yy)}};
  }

  AEROBAKE_INLINE V3<F> to_world(const V3<F>& v) const { return {dot(row_x, v), dot(row_y, v), dot(row_z, v)}; }
  AEROBAKE_INLINE V3<F> to_body(const V3<F>& v) const { return row_x * v.x + row_y * v.y + row_z * v.z; }
};

}  // namespace aerobake::detail
