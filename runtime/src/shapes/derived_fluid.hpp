// The Reynolds number's terms and the carried air of stretched and compound bodies.
#pragma once

#include "aerobake/custom_body.hpp"
#include "model/fluid.hpp"
#include "shapes/matrices.hpp"

namespace aerobake::detail {

/// Empty for a body that has no fluid record.
Fluid fluid_in(const Body& body);

/// Through a turn or a mirror, and then a shift.
Fluid moved_fluid(Fluid fluid, const Matrix3& turn, const V3d& shift);

/// That of a part without a stretch, in the compound that has this record.
Fluid fluid_of_part(const Part& part, const BodyRecord& compound);

/// `own` changes as its stand-in does from `before` to `after`. The factors are above zero.
Fluid stretched_fluid(const Fluid& own, const Fluid& before, const Fluid& after, const V3d& factors);

/// Moves the sum of a compound's parts by the share `unity` toward the one box that they fill, which has `weight` times
/// its drag.
Fluid united_fluid(Fluid parts, const Fluid& box, double weight, double unity);

}  // namespace aerobake::detail
