// The linear maps of points and of wrenches that move one body's terms into another's frame.
#pragma once

#include "math/symmetric3.hpp"

namespace aerobake::detail {

inline double component(const V3d& v, int axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }
inline V3d unit_axis(int axis) { return {axis == 0 ? 1.0 : 0.0, axis == 1 ? 1.0 : 0.0, axis == 2 ? 1.0 : 0.0}; }
V3d unit_vector(const V3d& v);

struct Matrix3 {
  V3d columns[3];

  static Matrix3 diagonal(const V3d& entries);
  static Matrix3 of(const Quat& rotation);

  V3d times(const V3d& v) const;
  Matrix3 times(const Matrix3& other) const;
  V3d transposed_times(const V3d& v) const { return {dot(columns[0], v), dot(columns[1], v), dot(columns[2], v)}; }
  /// What becomes of a normal times its area.
  Matrix3 cofactors() const;
  double determinant() const;
  /// M S Mᵀ
  Symmetric3 carry(const Symmetric3& tensor) const;
};

struct Matrix6 {
  double at[6][6] = {};

  /// Maps a force and a torque, and then takes the torque about a point from which the old one lies at `arm`.
  static Matrix6 of(const Matrix3& force, const Matrix3& torque, const V3d& arm);
  static Matrix6 shift(const V3d& arm);

  V6<double> times(const V6<double>& v) const;
  void add(const Matrix6& other, double weight);
  /// M += weight × v vᵀ
  void add_square(const V6<double>& v, double weight);
  /// M K Mᵀ
  Matrix6 carry(const Matrix6& damping) const;
  /// The lower triangle, row by row.
  void to_triangle(double* values) const;
  /// The symmetric block on the diagonal that starts at row `first`.
  Symmetric3 block(int first) const;
};

}  // namespace aerobake::detail
