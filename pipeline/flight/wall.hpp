// A fixed box in a flight's way, which stops the body and shelters it.
#pragma once

#include <optional>

#include "aerobake/engine.hpp"
#include "flight/floor.hpp"

namespace aerobake::detail {

/// Its sides lie along the world's axes.
struct Wall {
  /// A ray that starts inside it hits nothing.
  bool cast(const dvec3& from, const dvec3& direction, EngineHit& hit) const;

  /// The side that a point lies squarely before, or is nearest to from within. There is none beyond an edge.
  std::optional<Floor> side_before(const dvec3& point) const;

  dvec3 low, high;
  float porosity = 0;
};

}  // namespace aerobake::detail
