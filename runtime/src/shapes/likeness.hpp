// Which stand-ins a body is like, judged by its force and its measures.
#pragma once

#include "shapes/stand_in.hpp"

namespace aerobake::detail {

struct Likeness {
  double weights[solid_count];  ///< The sum of their forces with these weights is near the body's.
  Solid nearest;
  double solidity;  ///< 1 for a body that fills its outline, and 0 for one of limbs or shells.
  double miss;      ///< Without `any_solid`: the box's error in force, as a share of the body's force.
};

/// Without `any_solid`, only the box is tried.
Likeness likeness_of(const MeshSampler& mesh, const Matrix3& reaches, bool any_solid);

}  // namespace aerobake::detail
