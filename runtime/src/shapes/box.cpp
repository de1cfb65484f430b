// Bodies from three edges.
#include <algorithm>

#include "bank/validate.hpp"
#include "shapes/hull.hpp"

namespace aerobake {

using namespace detail;  // NOLINT(google-build-using-namespace)

Status CustomBody::make_kerner_box(Vec3 edges) {
  if (!all_finite(edges) || std::min({edges.x, edges.y, edges.z}) < 0) return Status::InvalidArgument;
  const double e[3] = {edges.x, edges.y, edges.z};
  const double area = 2 * (e[0] * e[1] + e[1] * e[2] + e[0] * e[2]);
  if (area <= 0) return Status::InvalidArgument;
  const double length = std::max({e[0], e[1], e[2]}) / 2;
  const double volume = e[0] * e[1] * e[2];

  // Kerner: F_x = −ρ V v_x e_y e_z and M_x = −(ρ/6) Ω ω_x e_x e_y e_z (e_y² + e_z²). The kernel has the ½ρ.
  double damping[triangle_values] = {};
  float inertia_per_kg[3] = {};
  for (int axis = 0; axis < 3; ++axis) {
    const double a = e[(axis + 1) % 3];
    const double b = e[(axis + 2) % 3];
    damping[triangle_index(axis, axis)] = 2 * a * b / area;
    damping[triangle_index(axis + 3, axis + 3)] = volume * (a * a + b * b) / (3 * area * length * length * length);
    inertia_per_kg[axis] = static_cast<float>((a * a + b * b) / 12);
  }

  CustomRecord made;
  made.record.size = edges;
  made.record.area = static_cast<float>(area);
  made.record.volume = static_cast<float>(volume);
  made.record.inertia_per_kg = {inertia_per_kg[0], inertia_per_kg[1], inertia_per_kg[2], 0, 0, 0};
  made.shape = {ShapeKind::PlainBox, Encoding::Float32, 0, 0, made.record.area, static_cast<float>(length), 1};
  made.set_damping(damping);
  return keep(made);
}

Status CustomBody::make_box(Vec3 edges) {
  // Kerner's box has the same measures and the same limits.
  CustomBody plain;
  if (const Status status = plain.make_kerner_box(edges); status != Status::Ok) return status;
  Hull hull(reinterpret_cast<const CustomRecord*>(plain.storage_)->record);
  hull.record().law = Law::Calibrated;
  const V3d half = vector_of<double>(edges) * (0.5 / hull.length());
  for (int side = 0; side < 6; ++side) {
    const auto reach = [&](int turn) { return unit_axis((side + turn) % 3) * component(half, (side + turn) % 3); };
    const double sign = side < 3 ? 1 : -1;
    Face face = {unit_axis(side % 3) * sign, 4 * norm(cross(reach(1), reach(2))), 4, {}};
    for (int i = 0; i < 4; ++i)
      face.points[i] = reach(0) * sign + reach(1 + i % 2) * std::sqrt(2.0 / 3) * (i < 2 ? 1.0 : -1.0);
    hull.add(face, 1);
  }
  const Fluid ordinary;
  return keep(hull.turning_box(&ordinary));
}

}  // namespace aerobake
