// A turning box's series: what its translation terms have beyond −K d, in spherical harmonics.
#pragma once

#include "bank/layout.hpp"
#include "math/vectors.hpp"

namespace aerobake::detail {

/// Padded to whole pairs.
constexpr int series_terms = 2 * term_pairs(most_degree);

/// The real harmonics of a unit vector by rising degree l, times `gain`. They have Schmidt's scaling: none exceeds 1,
/// and the mean square of each is 1 / (2 l + 1).
template <class F>
AEROBAKE_INLINE void harmonics(const V3<F>& u, F gain, F* out) {
  // The real and imaginary parts of (x + i y)^m.
  F cosine[most_degree + 1] = {gain, u.x * gain};
  F sine[most_degree + 1] = {F(0.0F), u.y * gain};
  AEROBAKE_UNROLL_TIGHT
  for (int m = 2; m <= most_degree; ++m) {
    cosine[m] = cosine[m - 1] * u.x - sine[m - 1] * u.y;
    sine[m] = sine[m - 1] * u.x + cosine[m - 1] * u.y;
  }
  // The associated Legendre functions over their powers of the sine, for each degree and order.
  const F z = u.z;
  const F zz = z * z;
  const F legendre[] = {F(1.0F),
                        z,
                        F(1.0F),
                        zz * F(1.5F) - F(0.5F),
                        z * F(1.7320508F),
                        F(0.8660254F),
                        z * (zz * F(2.5F) - F(1.5F)),
                        zz * F(3.0618622F) - F(0.6123724F),
                        z * F(1.9364917F),
                        F(0.7905694F),
                        zz * (zz * F(4.375F) - F(3.75F)) + F(0.375F),
                        z * (zz * F(5.5339859F) - F(2.3717082F)),
                        zz * F(3.9131190F) - F(0.5590170F),
                        z * F(2.0916501F),
                        F(0.7395100F)};
  AEROBAKE_UNROLL_TIGHT
  for (int l = 0; l <= most_degree; ++l) {
    out[l * l] = legendre[triangle_index(l, 0)] * gain;
    AEROBAKE_UNROLL_TIGHT
    for (int m = 1; m <= l; ++m) {
      out[l * l + 2 * m - 1] = legendre[triangle_index(l, m)] * cosine[m];
      out[l * l + 2 * m] = legendre[triangle_index(l, m)] * sine[m];
    }
  }
  out[series_terms - 1] = F(0.0F);
}

}  // namespace aerobake::detail
