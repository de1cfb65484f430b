// Quaternions of any length but zero, whose components are lanes or plain numbers.
#pragma once

#include "math/vectors.hpp"

namespace aerobake::detail {

template <class F>
struct Q4 {
  V3<F> axis;
  F w;

  static AEROBAKE_INLINE Q4 from(const F* q) { return {{q[0], q[1], q[2]}, q[3]}; }

  /// `b` and then `a`.
  friend AEROBAKE_INLINE Q4 operator*(const Q4& a, const Q4& b) {
    return {b.axis * a.w + a.axis * b.w + cross(a.axis, b.axis), a.w * b.w - dot(a.axis, b.axis)};
  }
  AEROBAKE_INLINE Q4 inverse() const { return {{-axis.x, -axis.y, -axis.z}, w}; }

  AEROBAKE_INLINE Rotation<F> matrix() const {
    const F values[4] = {axis.x, axis.y, axis.z, w};
    return Rotation<F>::from(values);
  }
};

}  // namespace aerobake::detail
