#include "flight/wall.hpp"

#include <algorithm>
#include <limits>

namespace aerobake::detail {

bool Wall::cast(const dvec3& from, const dvec3& direction, EngineHit& hit) const {
  double enters = -1;
  double leaves = std::numeric_limits<double>::infinity();
  dvec3 normal(0);
  for (int axis = 0; axis < 3; ++axis) {
    if (direction[axis] == 0) {
      if (from[axis] < low[axis] || from[axis] > high[axis]) return false;
      continue;
    }
    const double to_low = (low[axis] - from[axis]) / direction[axis];
    const double to_high = (high[axis] - from[axis]) / direction[axis];
    leaves = std::min(leaves, std::max(to_low, to_high));
    if (std::min(to_low, to_high) <= enters) continue;
    enters = std::min(to_low, to_high);
    normal = dmat3(direction[axis] < 0 ? 1 : -1)[axis];
  }
  if (enters < 0 || enters > leaves) return false;
  hit = {static_cast<float>(enters), narrow(normal), static_cast<float>(Floor().friction), {}, porosity};
  return true;
}

std::optional<Floor> Wall::side_before(const dvec3& point) const {
  const dvec3 beyond = glm::max(low - point, point - high);
  int axis = beyond.x > beyond.y ? 0 : 1;
  if (beyond.z > beyond[axis]) axis = 2;
  if (beyond[(axis + 1) % 3] > 0 || beyond[(axis + 2) % 3] > 0) return std::nullopt;
  const bool above = 2 * point[axis] > low[axis] + high[axis];
  return Floor{dmat3(above ? 1 : -1)[axis], above ? high[axis] : -low[axis]};
}

}  // namespace aerobake::detail
