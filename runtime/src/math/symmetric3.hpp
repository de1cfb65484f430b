// Symmetric 3×3 matrices, for code that runs once for a body.
#pragma once

#include "math/plain.hpp"

namespace aerobake::detail {

struct Symmetric3 {
  double entries[6] = {};  ///< The lower triangle, row by row.

  double at(int row, int column) const { return entries[triangle_index(row, column)]; }
  double trace() const { return entries[0] + entries[2] + entries[5]; }

  V3d times(const V3d& v) const {
    const double* m = entries;
    return {dot({m[0], m[1], m[3]}, v), dot({m[1], m[2], m[4]}, v), dot({m[3], m[4], m[5]}, v)};
  }
  /// vᵀ M v
  double along(const V3d& v) const { return dot(times(v), v); }
  /// M += weight × v vᵀ
  void add_square(const V3d& v, double weight);
  /// M += weight × other + diagonal × I
  void add(const Symmetric3& other, double weight, double diagonal = 0);
  Symmetric3 operator*(double factor) const;

  struct Pair {
    double minor, major;
  };
  /// The eigenvalues of its part in the plane of a unit normal.
  Pair across(const V3d& normal) const;
};

/// Between ∫ r rᵀ and the tensor of inertia that goes with it.
Symmetric3 inertia_of_spread(const Symmetric3& spread);
Symmetric3 spread_of_inertia(const Symmetric3& inertia);

struct Eigenvectors {
  double values[3];  ///< Rising.
  V3d axes[3];
};

/// By Jacobi's rotations, which need only exactly rounded operations.
Eigenvectors eigenvectors_of(const Symmetric3& matrix);

}  // namespace aerobake::detail
