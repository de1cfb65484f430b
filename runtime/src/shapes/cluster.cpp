// Joins pieces of a fracture set into one box.
//
// The set's surface is stored as flat facets. A facet feels air if exactly one of its two leaves is in the
// cluster, so the damping matrix is a plain sum: nothing is subtracted, and it cannot turn negative.
#include <algorithm>
#include <bitset>

#include "aerobake/custom_body.hpp"
#include "bank/access.hpp"
#include "bank/facet_frame.hpp"
#include "bank/sections.hpp"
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

/// Sums the members' boxes and mass in the frame of the whole.
class MassSum {
 public:
  explicit MassSum(const V3d& reference) : reference_(reference) {}

  void add(const BodyInfo& piece) {
    const auto rotation = rotation_of<double>(piece.rest_rotation);
    const V3d rows[3] = {rotation.row_x, rotation.row_y, rotation.row_z};
    const V3d shift = vector_of<double>(piece.rest_position) - reference_;
    const V3d origin = rotation.to_world(vector_of<double>(piece.origin)) + shift;
    const V3d centroid = rotation.to_world(vector_of<double>(piece.centroid)) + shift;
    const double o[3] = {origin.x, origin.y, origin.z};
    const double c[3] = {centroid.x, centroid.y, centroid.z};
    const V3d size = vector_of<double>(piece.size);
    const Inertia& g = piece.inertia_per_kg;
    const V3d tensor[3] = {{g.xx, g.xy, g.xz}, {g.xy, g.yy, g.yz}, {g.xz, g.yz, g.zz}};

    // Pieces that enclose nothing weigh by their area, which matters only if all of them do.
    const double mass = piece.volume > 0 ? double{piece.volume} : 1e-6 * double{piece.area};
    mass_ += mass;
    volume_ += double{piece.volume};
    moment_ = moment_ + centroid * mass;
    for (int i = 0; i < 3; ++i) {
      const V3d& row = rows[i];
      const double reach = dot({std::abs(row.x), std::abs(row.y), std::abs(row.z)}, size) / 2;
      low_[i] = std::min(low_[i], o[i] - reach);
      high_[i] = std::max(high_[i], o[i] + reach);
      const V3d turned = {dot(tensor[0], row), dot(tensor[1], row), dot(tensor[2], row)};
      for (int j = 0; j < 3; ++j) {
        inertia_[i][j] += mass * (dot(turned, rows[j]) + (i == j ? dot(centroid, centroid) : 0) - c[i] * c[j]);
      }
    }
  }

  void write(BodyRecord& record) const {
    const V3d low = {low_[0], low_[1], low_[2]};
    const V3d high = {high_[0], high_[1], high_[2]};
    const V3d centroid = moment_ * (1 / mass_);
    const double c[3] = {centroid.x, centroid.y, centroid.z};
    const auto entry = [&](int i, int j) {
      return static_cast<float>(inertia_[i][j] / mass_ - (i == j ? dot(centroid, centroid) : 0) + c[i] * c[j]);
    };
    record.origin = to_vec3((low + high) * 0.5 + reference_);
    record.size = to_vec3(high - low);
    record.centroid = to_vec3(centroid + reference_);
    record.volume = static_cast<float>(volume_);
    record.inertia_per_kg = {entry(0, 0), entry(1, 1), entry(2, 2), entry(0, 1), entry(0, 2), entry(1, 2)};
  }

 private:
  V3d reference_;
  V3d moment_ = {0, 0, 0};
  double mass_ = 0;
  double volume_ = 0;
  double low_[3] = {1e300, 1e300, 1e300};
  double high_[3] = {-1e300, -1e300, -1e300};
  double inertia_[3][3] = {};
};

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
  MassSum mass(vector_of<double>(whole.origin));
  Leaves counted;
  for (std::size_t widest = no_leaf, next = 0; widest > 0; widest = next, next = 0) {
    for (std::size_t i = 0; i < count; ++i) {
      const BodyRecord& piece = sections.bodies[pieces[i]];
      const std::size_t leaves = std::size_t{piece.end_leaf} - piece.first_leaf;
      if (leaves < widest) next = std::max(next, leaves);
      if (leaves != widest || counted[piece.first_leaf]) continue;
      for (std::size_t leaf = piece.first_leaf; leaf < piece.end_leaf; ++leaf) counted[leaf] = true;
      mass.add(bank.body(pieces[i]).info());
    }
  }
  if (counted.none()) return Status::NotAFractureSet;
  CustomRecord made;
  mass.write(made.record);

  const double length = norm(vector_of<double>(made.record.size)) / 2;
  const V3d step = vector_of<double>(whole.size) * (1.0 / 65535);
  const V3d corner =
      vector_of<double>(whole.origin) - vector_of<double>(whole.size) * 0.5 - vector_of<double>(made.record.origin);
  Hull hull;
  // Facets are weighted by the drag scale, and unless they are sided by the law too. The outside of the whole tells by
  // how much.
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

  made.record.area = weighted_whole > 0 ? static_cast<float>(double{whole.area} * weighted / weighted_whole) : 0;
  made.record.law = whole.law;
  made.shape.area = static_cast<float>(length * length);
  made.shape.length = static_cast<float>(length);
  if (sections.is_sided(*set)) {
    hull.make_turning_box(made);
  } else {
    hull.make_linear_box(made);
  }
  return made.store(storage_);
}

}  // namespace aerobake
