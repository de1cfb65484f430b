#include "shapes/derived_fluid.hpp"

#include <algorithm>

#include "bank/access.hpp"
#include "shapes/measures.hpp"

namespace aerobake::detail {

Fluid fluid_in(const Body& body) {
  return has_fluid(*Access::record(body)) ? decode_fluid(Access::fluid(body), *Access::shape(body)) : Fluid();
}

Fluid moved_fluid(Fluid fluid, const Matrix3& turn, const V3d& shift) {
  fluid.normals = turn.carry(fluid.normals);
  fluid.roundness = turn.carry(fluid.roundness);
  fluid.center = turn.times(fluid.center) + shift;
  return fluid;
}

Fluid fluid_of_part(const Part& part, const BodyRecord& compound) {
  const V3d origin = placed_point(part, vector_of<double>(Access::record(part.body)->origin));
  return moved_fluid(fluid_in(part.body), Matrix3::of(part.rotation), origin - vector_of<double>(compound.origin));
}

Fluid stretched_fluid(const Fluid& own, const Fluid& before, const Fluid& after, const V3d& factors) {
  const Matrix3 map = Matrix3::diagonal(factors);
  const auto follow = [&](double Fluid::*value) {
    return before.*value > 0 ? own.*value * (after.*value / before.*value) : 0;
  };
  const double round = before.roundness.trace();
  return {follow(&Fluid::area),
          follow(&Fluid::run),
          follow(&Fluid::longest_run),
          after.normals,
          own.roundness * (round > 0 ? std::min(after.roundness.trace() / round, 1.0) : 1),
          own.roughness,
          own.is_blunt && after.is_blunt,
          follow(&Fluid::added),
          follow(&Fluid::turning),
          own.volume * map.determinant(),
          map.times(own.center),
          own.gas_density};
}

Fluid united_fluid(Fluid parts, const Fluid& box, double weight, double unity) {
  parts.normals = parts.normals * (1 - unity);
  parts.normals.add(box.normals, unity);
  if (unity > 0.5) parts.is_blunt = parts.is_blunt && box.is_blunt;
  parts.area = lerp(parts.area, box.area * weight, unity);
  parts.added = lerp(parts.added, box.added * std::min(weight, 1.0), unity);
  for (const auto value : {&Fluid::run, &Fluid::longest_run, &Fluid::turning})
    parts.*value = lerp(parts.*value, box.*value, unity);
  return parts;
}

}  // namespace aerobake::detail
