// Joins pieces of a fracture set into one box.
//
// The set's surface is stored as flat facets. A facet feels air if exactly one of its two leaves is in the
// cluster, so the damping matrix is a plain sum: nothing is subtracted, and it cannot turn negative.
#include <algorithm>
#include <bitset>

#include "bank/access.hpp"
#include "bank/facet_frame.hpp"
#include "bank/sections.hpp"
#include "shapes/derived_fluid.hpp"
#include "shapes/hull.hpp"

namespace aerobake {
namespace {

using namespace detail;  // NOLINT(google-build-using-namespace)

using Leaves = std::bitset<std::size_t{no_leaf} + 1>;

const FractureSet* set_of(const Sections& sections, std::uint32_t piece) {
  if (piece >= sections.bodies.size) return nullptr;
  while (sections.bodies[piece].parent != no_body) piece = sections.bodies[piece].parent;
  return sections.set_with_whole(piece);
}

/// Four points with the facet's own second moment stand for it.
Face face_of(const Facet& facet, const V3d& center, double radius, double area) {
  const FacetFrame frame(facet);
  const double a = facet.stretch[0] / 127.0;
  const double b = facet.stretch[1] / 127.0;
  const double root = std::sqrt(std::max(1 - a * a - b * b, 0.0));
  // The square root of the matrix (1 + a, b; b, 1 − a), times half the squared radius.
  const double scale = radius / std::sqrt(4 + 4 * root);
  const V3d along = (frame.x * (1 + a + root) + frame.y * b) * scale;
  const V3d across = (frame.x * b + frame.y * (1 - a + root)) * scale;
  return {frame.normal,
          area,
          4,
          {center + (along + across), center - (along + across), center + (along - across), center - (along - across)}};
}

}  // namespace

Status CustomBody::make_cluster(const Bank& bank, const std::uint32_t* pieces, std::size_t count) {
  if (pieces == nullptr || count == 0) return Status::InvalidArgument;
  const Sections sections = sections_of(bank.data());
  const FractureSet* set = set_of(sections, pieces[0]);
  if (set == nullptr) return Status::NotAFractureSet;
  const BodyRecord& whole = sections.bodies[set->whole];

  Leaves joined;
  for (std::size_t i = 0; i < count; ++i) {
    if (set_of(sections, pieces[i]) != set) return Status::NotAFractureSet;
    const BodyRecord& piece = sections.bodies[pieces[i]];
    for (std::size_t leaf = piece.first_leaf; leaf < piece.end_leaf; ++leaf) joined[leaf] = true;
  }

  // Mass comes from the widest members first, so that a chunk listed beside its children counts once.
  MeasureSum measures;
  Leaves counted;
  for (std::size_t widest = no_leaf, next = 0; widest > 0; widest = next, next = 0) {
    for (std::size_t i = 0; i < count; ++i) {
      const BodyRecord& piece = sections.bodies[pieces[i]];
      const std::size_t leaves = std::size_t{piece.end_leaf} - piece.first_leaf;
      if (leaves < widest) next = std::max(next, leaves);
      if (leaves != widest || counted[piece.first_leaf]) continue;
      for (std::size_t leaf = piece.first_leaf; leaf < piece.end_leaf; ++leaf) counted[leaf] = true;
      const BodyInfo info = bank.body(pieces[i]).info();
      measures.add({bank.body(pieces[i]), info.rest_position, info.rest_rotation});
    }
  }
  if (counted.none()) return Status::NotAFractureSet;
  Hull hull(measures.record());
  BodyRecord& record = hull.record();

  const double length = norm(vector_of<double>(record.size)) / 2;
  const V3d step = vector_of<double>(whole.size) * (1.0 / 65535);
  const V3d corner =
      vector_of<double>(whole.origin) - vector_of<double>(whole.size) * 0.5 - vector_of<double>(record.origin);
  // A facet's area is times the drag scale, and in a set without sides also times the law's pressure. The whole's outer
  // facets, against its true area, give that factor.
  double weighted = 0;
  double weighted_whole = 0;
  for (std::size_t i = 0; i < set->facet_count; ++i) {
    const Facet& facet = sections.facets[set->first_facet + i];
    const double width = double{set->facet_scale} * facet.width / 65535 / length;
    if (facet.neighbour == no_leaf) weighted_whole += width * width;
    if (joined[facet.leaf] == joined[facet.neighbour]) continue;
    const V3d r = corner + V3d{step.x * facet.position[0], step.y * facet.position[1], step.z * facet.position[2]};
    const int side_bits = sections.is_sided(*set) ? facet_side_mask : 0;
    const Face face = face_of(facet, r * (1 / length),
                              std::max({step.x, step.y, step.z}) * (facet.radius & ~side_bits) / length, width * width);
    const double out_of_leaf = (facet.radius & side_bits) / double{facet_side_mask};
    hull.add(face, joined[facet.leaf] ? out_of_leaf : 1 - out_of_leaf);
    weighted += width * width;
  }

  record.area = weighted_whole > 0 ? static_cast<float>(double{whole.area} * weighted / weighted_whole) : 0;
  record.law = whole.law;
  const Body intact = bank.body(set->whole);
  const Fluid like = fluid_in(intact);
  return keep(sections.is_sided(*set) ? hull.turning_box(has_fluid(whole) ? &like : nullptr) : hull.linear_box(),
              Access::up_axis(intact));
}

}  // namespace aerobake
