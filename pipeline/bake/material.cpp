#include "bake/material.hpp"

#include "geometry/axes.hpp"
#include "geometry/faces.hpp"
#include "geometry/islands.hpp"
#include "geometry/principal_axes.hpp"
#include "geometry/topology.hpp"

namespace aerobake::detail {
namespace {

/// Of the surface. A fin or a label on a solid stays below this.
constexpr double open_share = 1.0 / 3;

/// The share of a solid that lies within `thickness` of its surface. It takes the solid for a box with its proportions
/// and its ratio of area to volume, which is exact for any box and for a ball, and to first order for any shape.
double wall_share(const Bulk& bulk, double thickness) {
  const dvec3 variances = principal_axes(bulk.solid.spread()).values;
  const dvec3 thinness = 1.0 / glm::sqrt(glm::max(variances, 1e-12 * variances[2] + 1e-300));
  const dvec3 worn = thinness * (thickness * bulk.skin.mass / bulk.solid.mass / (thinness.x + thinness.y + thinness.z));
  const dvec3 left = glm::max(1.0 - worn, 0.0);
  return 1 - left.x * left.y * left.z;
}

/// Infinite unless the mesh is several closed solids.
double volume_of_solids(const Mesh& mesh) {
  if (mesh.empty() || !may_have_islands(mesh) || !is_watertight(mesh)) return std::numeric_limits<double>::infinity();
  const std::vector<Island> islands = find_islands(mesh);
  if (islands.size() < 2) return std::numeric_limits<double>::infinity();
  double volume = 0;
  for (const Island& island : islands) volume += find_faces(mesh.subset(island)).volume;
  return volume;
}

}  // namespace

Moments moments_of(const BodyRecord& record, double mass) {
  const dmat3 inertia = widen(record.inertia_per_kg);
  const dvec3 center = widen(record.centroid);
  const dmat3 spread = dmat3((inertia[0][0] + inertia[1][1] + inertia[2][2]) / 2) - inertia;
  return {mass, center * mass, (spread + glm::outerProduct(center, center)) * mass};
}

void set_moments(BodyRecord& record, const Moments& moments) {
  record.centroid = narrow(moments.center());
  record.inertia_per_kg = inertia_of(inertia_of_spread(moments.spread()));
}

Bulk bulk_of(const BodyRecord& record) {
  if (record.volume > 0) return {moments_of(record, record.volume), moments_of(record, record.area), {}};
  return {{}, {}, moments_of(record, record.area / 2)};
}

bool is_open(const Bulk& bulk) { return bulk.sheets.mass >= open_share * (bulk.sheets.mass + bulk.skin.mass); }

Moments material_of(const Bulk& bulk, const Mesh& mesh, double thickness) {
  Moments material;
  material.add(bulk.sheets, thickness);
  if (!(bulk.solid.mass > 0)) return material;
  double share = thickness > 0 ? wall_share(bulk, thickness) : volume_of_solids(mesh) / bulk.solid.mass;
  // Cracks between solids are no hollow.
  if (share > (thickness > 0 ? 1 : 0.98)) share = 1;
  // The thinner the wall, the more it lies as the surface does.
  material.add(bulk.solid, share * share);
  material.add(bulk.skin, share * (1 - share) * bulk.solid.mass / bulk.skin.mass);
  return material;
}

}  // namespace aerobake::detail
