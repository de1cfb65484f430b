#pragma once

#include "math/plain.hpp"

namespace aerobake::detail {

/// Lebedev's 50 directions (1976), whose weighted mean is exact for polynomials up to degree 11.
struct SphereRule {
  static constexpr std::size_t size = 50;
  V3d directions[size] = {};
  double weights[size] = {};

  /// True for one of each two opposite directions, since none is square to this vector.
  static bool leads(const V3d& direction) { return dot(direction, {1, 4, 16}) > 0; }

  SphereRule();
};

}  // namespace aerobake::detail
