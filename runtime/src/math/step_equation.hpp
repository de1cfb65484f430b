// The linearly implicit step, which is backward Euler with the air's wrench linearised.
//
// A body with the 6×6 mass matrix M moves at ξ through the air, and feels the wrench W(ξ). In a step of dt, the air
// changes ξ by x, and gravity, joints and contacts change it by e. Backward Euler takes the wrench at the step's end:
//
//     M x = dt W(ξ + x + e).
//
// The wrench fades as the body gives way to it: W(ξ + δ) ≈ W − D δ, where the damping matrix D is positive
// semi-definite. Putting that in gives one linear system,
//
//     (M + dt D) x = dt (W − D e).
//
// For a heavy body, dt D is small beside M, and x is the explicit dt M⁻¹ W. For a very light one, x tends to
// D⁻¹ W − e, which brings it to the air's speed and no further. In a steady state dt W = −M e, and x = −e solves the
// system whatever D is. So terminal speed and glide do not depend on dt, provided that e is known.
//
// Tables and boxes (floats in lanes, D symmetric) and primitives (doubles, with lift in D) each build their own D.
#pragma once

#include "math/plain.hpp"

namespace aerobake::detail {

/// The moment of an axis that cannot turn, per kilogram and square length.
constexpr float immovable = 1e9F;
/// A mesh's D rises to at most this many times its fitted box's. That is above a long wing's lift slope over its drag.
constexpr float most_stiffening = 16;

/// The angular block of M. An axis whose moment is zero, negative or huge is locked.
template <class F>
class SpinInertia {
 public:
  /// `products` are xy, xz and yz. `locked` is `immovable` in the units of the others.
  AEROBAKE_INLINE SpinInertia(const V3<F>& diagonal, const V3<F>& products, F locked)
      : products_(products), locked_(locked), diagonal_{moment(diagonal.x), moment(diagonal.y), moment(diagonal.z)} {}

  AEROBAKE_INLINE const V3<F>& diagonal() const { return diagonal_; }

  AEROBAKE_INLINE V3<F> momentum(const V3<F>& spin) const {
    return {dot(V3<F>{diagonal_.x, products_.x, products_.y}, spin),
            dot(V3<F>{products_.x, diagonal_.y, products_.z}, spin),
            dot(V3<F>{products_.y, products_.z, diagonal_.z}, spin)};
  }

  /// Leaves nothing about a locked axis.
  AEROBAKE_INLINE V3<F> where_free(const V3<F>& impulse) const {
    const F zero(0.0F);
    return {select(diagonal_.x < locked_, impulse.x, zero), select(diagonal_.y < locked_, impulse.y, zero),
            select(diagonal_.z < locked_, impulse.z, zero)};
  }

  /// Adds all of M to a matrix that `eliminate` takes.
  template <bool Symmetric, class Entry>
  AEROBAKE_INLINE void add_to(const Entry& entry, F mass) const {
    const auto add = [&](int i, int j, F value) {
      entry(i, j) = entry(i, j) + value;
      if (!Symmetric && i != j) entry(j, i) = entry(j, i) + value;
    };
    add(0, 0, mass);
    add(1, 1, mass);
    add(2, 2, mass);
    add(3, 3, diagonal_.x);
    add(4, 4, diagonal_.y);
    add(5, 5, diagonal_.z);
    add(4, 3, products_.x);
    add(5, 3, products_.y);
    add(5, 4, products_.z);
  }

 private:
  AEROBAKE_INLINE F moment(F given) const { return select(F(0.0F) < given, min(given, locked_), locked_); }

  V3<F> products_;
  F locked_;
  V3<F> diagonal_;
};

/// Gaussian elimination, which needs no pivoting where the symmetric part is positive definite. `entry(row, column)`
/// gives a reference, and is overwritten. If `Symmetric`, it gives the same one on both sides of the diagonal.
template <bool Symmetric, class F, class Entry>
AEROBAKE_INLINE void eliminate(const Entry& entry) {
  AEROBAKE_UNROLL_TIGHT
  for (int j = 0; j < 6; ++j) {
    entry(j, j) = F(1.0F) / entry(j, j);
    AEROBAKE_UNROLL_TIGHT
    for (int i = j + 1; i < 6; ++i) {
      const F ratio = entry(i, j) * entry(j, j);
      const int end = Symmetric ? i + 1 : 6;
      AEROBAKE_UNROLL_TIGHT
      for (int k = j + 1; k < end; ++k) entry(i, k) = entry(i, k) - ratio * entry(j, k);
    }
  }
}

/// Solves for one right side, with the entries that `eliminate` left.
template <class Entry, class F>
AEROBAKE_INLINE V6<F> substitute(const Entry& entry, const V6<F>& right_side) {
  F x[6];
  right_side.to(x);
  AEROBAKE_UNROLL_TIGHT
  for (int j = 0; j < 6; ++j) {
    AEROBAKE_UNROLL_TIGHT
    for (int i = j + 1; i < 6; ++i) x[i] = x[i] - entry(i, j) * entry(j, j) * x[j];
  }
  AEROBAKE_UNROLL_TIGHT
  for (int j = 5; j >= 0; --j) {
    AEROBAKE_UNROLL_TIGHT
    for (int k = j + 1; k < 6; ++k) x[j] = x[j] - entry(j, k) * x[k];
    x[j] = x[j] * entry(j, j);
  }
  return V6<F>::from(x);
}

}  // namespace aerobake::detail
