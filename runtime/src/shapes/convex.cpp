// Bodies from a convex mesh, or from three edges.
#include <algorithm>

#include "bank/validate.hpp"
#include "math/exact.hpp"
#include "shapes/hull.hpp"

namespace aerobake {
namespace {

using namespace detail;  // NOLINT(google-build-using-namespace)

/// A vertex may stand this share of the mesh's size in front of a face. Engines' hulls merge faces that are nearly
/// in one plane, and keep their vertices.
constexpr double dent_tolerance = 0.01;
/// A mesh is flat where its volume is under this share of its area times its size.
constexpr double least_thickness = 1e-6;

/// Sums a mesh's triangles. Points are from the middle of its bounds, in units of half their diagonal.
struct ConvexSum {
  Hull hull;
  double area = 0;
  double volume = 0;
  double solid_angle = 0;
  V3d first = {};
  Symmetric3 second;

  /// The corners are from `inside`, and wound outward.
  void add(const V3d (&corners)[3], const V3d& outward, const V3d& inside) {
    const auto& [a, b, c] = corners;
    const double size = norm(outward);
    Face face = {outward * (1 / size), size / 2, 3, {}};
    // The middles of the edges have a triangle's second moment.
    for (int i = 0; i < 3; ++i) face.points[i] = inside + (corners[i] + corners[(i + 1) % 3]) * 0.5;
    hull.add(face, 1);
    area += face.area;

    const double cone = dot(outward, a) / 6;
    volume += cone;
    first = first + (a + b + c) * (cone / 4);
    for (const V3d& point : {a, b, c, a + b + c}) second.add_square(point, cone / 20);

    // Van Oosterom and Strackee (1983).
    double cosine = norm(a) * norm(b) * norm(c);
    for (int i = 0; i < 3; ++i) cosine += norm(corners[i]) * dot(corners[(i + 1) % 3], corners[(i + 2) % 3]);
    const double per_length = 1 / std::sqrt(cosine * cosine + 36 * cone * cone);
    const double acute = angle_of(6 * cone * per_length, std::abs(cosine) * per_length);
    solid_angle += 2 * (cosine < 0 ? pi - acute : acute);
  }
};

/// `made` has its bounds.
void set_length(CustomRecord& made) {
  made.shape.length = static_cast<float>(norm(vector_of<double>(made.record.size)) / 2);
  made.shape.area = made.shape.length * made.shape.length;
  made.record.law = Law::Calibrated;
}

void set_inertia(const Symmetric3& spread, double scale, BodyRecord& record) {
  Symmetric3 inertia;
  inertia.add(spread, -scale * scale, scale * scale * spread.trace());
  const auto entry = [&](int row, int column) { return static_cast<float>(inertia.at(row, column)) + 0.0F; };
  record.inertia_per_kg = {entry(0, 0), entry(1, 1), entry(2, 2), entry(0, 1), entry(0, 2), entry(1, 2)};
}

}  // namespace

Status CustomBody::make_convex(Strided<const Vec3> vertices, std::size_t vertex_count, const std::uint32_t* indices,
                               std::size_t triangle_count) {
  if (!vertices || indices == nullptr || triangle_count == 0) return Status::InvalidArgument;
  // Only the vertices that triangles use count, so that one array may hold many pieces.
  const Span<std::uint32_t> used = {indices, 3 * triangle_count};
  V3d low = {1e300, 1e300, 1e300};
  V3d high = low * -1.0;
  V3d mean = {};
  for (const std::uint32_t index : used) {
    if (index >= vertex_count || !all_finite(vertices[index])) return Status::InvalidArgument;
    const V3d p = vector_of<double>(vertices[index]);
    low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    mean = mean + p * (1 / static_cast<double>(used.size));
  }
  CustomRecord made;
  made.record.origin = to_vec3((low + high) * 0.5);
  made.record.size = to_vec3(high - low);
  set_length(made);
  const double length = made.shape.length;
  if (!(length > 0)) return Status::Degenerate;
  const auto point_at = [&](std::uint32_t index) { return (vector_of<double>(vertices[index]) - mean) * (1 / length); };
  // A sliver's plane is only as good as its rounded corners.
  const double rounding = 1e-6 * (1 + norm(mean) / length);

  ConvexSum sum;
  bool dented = false;
  for (const std::uint32_t* triangle = used.begin(); triangle != used.end(); triangle += 3) {
    const V3d corners[3] = {point_at(triangle[0]), point_at(triangle[1]), point_at(triangle[2])};
    V3d outward = cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (!(dot(outward, outward) > 0)) continue;
    if (dot(outward, corners[0]) < 0) outward = outward * -1.0;
    sum.add(corners, outward, (mean - vector_of<double>(made.record.origin)) * (1 / length));
    const double farthest =
        (dot(outward, corners[0]) + 2 * dent_tolerance * norm(outward) + 4 * rounding) * length + dot(outward, mean);
    for (const std::uint32_t index : used) dented |= dot(outward, vector_of<double>(vertices[index])) > farthest;
  }
  if (!(sum.volume > least_thickness * sum.area)) return Status::Degenerate;
  // Seen from inside, a closed surface fills the sphere once.
  if (dented || !(std::abs(sum.solid_angle / (4 * pi) - 1) < 1e-3)) return Status::NotConvex;

  const V3d centroid = sum.first * (1 / sum.volume);
  Symmetric3 spread;
  spread.add(sum.second, 1 / sum.volume);
  spread.add_square(centroid, -1);
  set_inertia(spread, length, made.record);
  made.record.centroid = to_vec3(mean + centroid * length);
  made.record.area = static_cast<float>(sum.area * length * length);
  made.record.volume = static_cast<float>(sum.volume * length * length * length);
  if (!all_finite(made.record.volume)) return Status::InvalidArgument;
  sum.hull.make_turning_box(made);
  return made.store(storage_);
}

Status CustomBody::make_cuboid(Vec3 edges) {
  // Kerner's box has the same measures and the same limits.
  CustomBody plain;
  if (const Status status = plain.make_box(edges); status != Status::Ok) return status;
  CustomRecord made;
  made.record = reinterpret_cast<const CustomRecord*>(plain.storage_)->record;
  set_length(made);
  const V3d half = vector_of<double>(edges) * (0.5 / double{made.shape.length});
  const V3d axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  Hull hull;
  for (int side = 0; side < 6; ++side) {
    const auto reach = [&](int turn) { return axes[(side + turn) % 3] * dot(axes[(side + turn) % 3], half); };
    const double sign = side < 3 ? 1 : -1;
    Face face = {axes[side % 3] * sign, 4 * norm(cross(reach(1), reach(2))), 4, {}};
    for (int i = 0; i < 4; ++i)
      face.points[i] = reach(0) * sign + reach(1 + i % 2) * std::sqrt(2.0 / 3) * (i < 2 ? 1.0 : -1.0);
    hull.add(face, 1);
  }
  hull.make_turning_box(made);
  return made.store(storage_);
}

}  // namespace aerobake
