#include "shapes/matrices.hpp"

namespace aerobake::detail {

V3d unit_vector(const V3d& v) {
  const double size = norm(v);
  return size > 0 ? v * (1 / size) : v;
}

Matrix3 Matrix3::diagonal(const V3d& entries) { return {{{entries.x, 0, 0}, {0, entries.y, 0}, {0, 0, entries.z}}}; }

Matrix3 Matrix3::of(const Quat& rotation) {
  const auto [x, y, z] = rotation_of<double>(rotation);
  return {{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}};
}

V3d Matrix3::times(const V3d& v) const { return columns[0] * v.x + columns[1] * v.y + columns[2] * v.z; }

Matrix3 Matrix3::times(const Matrix3& other) const {
  return {{times(other.columns[0]), times(other.columns[1]), times(other.columns[2])}};
}

Matrix3 Matrix3::cofactors() const {
  Matrix3 result = {};
  for (int i = 0; i < 3; ++i) result.columns[i] = cross(columns[(i + 1) % 3], columns[(i + 2) % 3]);
  return result;
}

double Matrix3::determinant() const { return dot(cofactors().columns[0], columns[0]); }

Symmetric3 Matrix3::carry(const Symmetric3& tensor) const {
  Symmetric3 result;
  for (int i = 0; i < 3; ++i) {
    const V3d row = times(tensor.times(transposed_times(unit_axis(i))));
    for (int j = 0; j <= i; ++j) result.entries[triangle_index(i, j)] = component(row, j);
  }
  return result;
}

Matrix6 Matrix6::of(const Matrix3& force, const Matrix3& torque, const V3d& arm) {
  Matrix6 result;
  for (int j = 0; j < 3; ++j) {
    const V3d moment = cross(arm, force.columns[j]);
    for (int i = 0; i < 3; ++i) {
      result.at[i][j] = component(force.columns[j], i);
      result.at[i + 3][j] = component(moment, i);
      result.at[i + 3][j + 3] = component(torque.columns[j], i);
    }
  }
  return result;
}

Matrix6 Matrix6::shift(const V3d& arm) { return of(Matrix3::diagonal({1, 1, 1}), Matrix3::diagonal({1, 1, 1}), arm); }

V6<double> Matrix6::times(const V6<double>& v) const {
  double out[6];
  for (int i = 0; i < 6; ++i) out[i] = dot(V6<double>::from(at[i]), v);
  return V6<double>::from(out);
}

void Matrix6::add(const Matrix6& other, double weight) {
  for (int i = 0; i < 6; ++i) {
    for (int j = 0; j < 6; ++j) at[i][j] += other.at[i][j] * weight;
  }
}

void Matrix6::add_square(const V6<double>& v, double weight) {
  double values[6];
  v.to(values);
  for (int i = 0; i < 6; ++i) {
    for (int j = 0; j < 6; ++j) at[i][j] += values[i] * weight * values[j];
  }
}

Matrix6 Matrix6::carry(const Matrix6& damping) const {
  Matrix6 result;
  for (int i = 0; i < 6; ++i) times(damping.times(V6<double>::from(at[i]))).to(result.at[i]);
  return result;
}

void Matrix6::to_triangle(double* values) const {
  for (int i = 0; i < 6; ++i) {
    for (int j = 0; j <= i; ++j) *values++ = at[i][j];
  }
}

Symmetric3 Matrix6::block(int first) const {
  const int x = first, y = first + 1, z = first + 2;
  return {{at[x][x], at[y][x], at[y][y], at[z][x], at[z][y], at[z][z]}};
}

}  // namespace aerobake::detail
