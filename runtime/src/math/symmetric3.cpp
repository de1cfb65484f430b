#include "math/symmetric3.hpp"

#include <algorithm>
#include <utility>

namespace aerobake::detail {

void Symmetric3::add_square(const V3d& v, double weight) {
  add({{v.x * v.x, v.y * v.x, v.y * v.y, v.z * v.x, v.z * v.y, v.z * v.z}}, weight);
}

void Symmetric3::add(const Symmetric3& other, double weight, double diagonal) {
  AEROBAKE_UNROLL
  for (int i = 0; i < 6; ++i) entries[i] += other.entries[i] * weight + (i == 0 || i == 2 || i == 5 ? diagonal : 0);
}

Symmetric3 Symmetric3::operator*(double factor) const {
  Symmetric3 result = *this;
  for (double& entry : result.entries) entry *= factor;
  return result;
}

Symmetric3::Pair Symmetric3::across(const V3d& normal) const {
  // The two invariants of P M P, where P projects on the plane: its trace, and the sum of its squared entries.
  const V3d turned = times(normal);
  const double own = dot(turned, normal);
  const double sum = trace() - own;
  double squares = own * own - 2 * dot(turned, turned);
  AEROBAKE_UNROLL
  for (int i = 0; i < 6; ++i) squares += entries[i] * entries[i] * (i == 0 || i == 2 || i == 5 ? 1 : 2);
  const double gap = std::sqrt(std::max(2 * squares - sum * sum, 0.0));
  return {(sum - gap) / 2, (sum + gap) / 2};
}

Symmetric3 inertia_of_spread(const Symmetric3& spread) {
  Symmetric3 inertia;
  inertia.add(spread, -1, spread.trace());
  return inertia;
}

Symmetric3 spread_of_inertia(const Symmetric3& inertia) {
  Symmetric3 spread;
  spread.add(inertia, -1, inertia.trace() / 2);
  return spread;
}

Eigenvectors eigenvectors_of(const Symmetric3& matrix) {
  Eigenvectors result = {{}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  // Each sweep of three rotations about squares the error. An entry that is only rounding gets none, so that a
  // body that lies along the axes keeps them.
  for (int turn = 0; turn < 15; ++turn) {
    V3d& p = result.axes[turn % 3];
    V3d& q = result.axes[(turn + 1) % 3];
    const double across = dot(matrix.times(p), q);
    if (!(std::abs(across) > 1e-9 * std::abs(matrix.trace()))) continue;
    const double ratio = (matrix.along(q) - matrix.along(p)) / (2 * across);
    const double tangent = (ratio < 0 ? -1 : 1) / (std::abs(ratio) + std::sqrt(ratio * ratio + 1));
    const double cosine = 1 / std::sqrt(tangent * tangent + 1);
    const V3d old = p;
    p = (p - q * tangent) * cosine;
    q = (q + old * tangent) * cosine;
  }
  for (int i = 0; i < 3; ++i) result.values[i] = matrix.along(result.axes[i]);
  for (const int i : {0, 1, 0}) {
    if (result.values[i] <= result.values[i + 1]) continue;
    std::swap(result.values[i], result.values[i + 1]);
    std::swap(result.axes[i], result.axes[i + 1]);
  }
  return result;
}

}  // namespace aerobake::detail
