#include "aerobake/custom_body.hpp"

#include <algorithm>
#include <cstddef>

#include "bank/access.hpp"
#include "bank/validate.hpp"
#include "math/plain.hpp"
#include "shapes/custom_record.hpp"

namespace aerobake {

Status CustomBody::make_box(Vec3 edges) {
  using detail::triangle_index;
  if (!detail::all_finite(edges) || std::min({edges.x, edges.y, edges.z}) < 0) return Status::InvalidArgument;
  const double e[3] = {edges.x, edges.y, edges.z};
  const double area = 2 * (e[0] * e[1] + e[1] * e[2] + e[0] * e[2]);
  if (area <= 0) return Status::InvalidArgument;
  const double length = std::max({e[0], e[1], e[2]}) / 2;
  const double volume = e[0] * e[1] * e[2];

  // Kerner: F_x = −ρ V v_x e_y e_z and M_x = −(ρ/6) Ω ω_x e_x e_y e_z (e_y² + e_z²). The kernel has the ½ρ.
  double damping[detail::triangle_values] = {};
  float inertia_per_kg[3] = {};
  for (int axis = 0; axis < 3; ++axis) {
    const double a = e[(axis + 1) % 3];
    const double b = e[(axis + 2) % 3];
    damping[triangle_index(axis, axis)] = 2 * a * b / area;
    damping[triangle_index(axis + 3, axis + 3)] = volume * (a * a + b * b) / (3 * area * length * length * length);
    inertia_per_kg[axis] = static_cast<float>((a * a + b * b) / 12);
  }

  detail::CustomRecord made;
  made.record.size = edges;
  made.record.area = static_cast<float>(area);
  made.record.volume = static_cast<float>(volume);
  made.record.inertia_per_kg = {inertia_per_kg[0], inertia_per_kg[1], inertia_per_kg[2], 0, 0, 0};
  made.shape.kind = detail::ShapeKind::PlainBox;
  made.shape.area = static_cast<float>(area);
  made.shape.length = static_cast<float>(length);
  made.shape.spin_length = 1;
  made.set_damping(damping);
  return made.store(storage_);
}

Body CustomBody::body() const {
  const auto* made = reinterpret_cast<const detail::CustomRecord*>(storage_);
  return made->shape.length > 0 ? detail::Access::make_body(&made->record, &made->shape) : Body();
}

}  // namespace aerobake
