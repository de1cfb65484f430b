// Bodies from a convex mesh.
#include <algorithm>

#include "bank/validate.hpp"
#include "shapes/hull.hpp"

namespace aerobake {
namespace {

using namespace detail;  // NOLINT(google-build-using-namespace)

/// A vertex may stand this share of the mesh's size in front of a face. Engines' hulls merge faces that are nearly
/// in one plane, and keep their vertices.
constexpr double dent_tolerance = 0.01;
/// A mesh is flat where its volume is under this share of its area times its size.
constexpr double least_thickness = 1e-6;
/// Up to this many triangles, each face is tested against every vertex. A larger mesh's are tested against its extreme
/// vertices alone, along lines that are at most 19° apart, which keeps the time linear.
constexpr std::size_t fully_tested_triangles = 256;
constexpr int extreme_steps = 7;
constexpr int extreme_lines = 3 * extreme_steps * extreme_steps;

/// Sums a mesh's triangles. Points are from the middle of its bounds, in units of half their diagonal.
struct ConvexSum {
  Hull& hull;
  double area = 0;
  double volume = 0;
  double solid_angle = 0;
  V3d first = {};
  Symmetric3 second = {};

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

/// Fills `extremes` with the two outermost vertices along each line through the corners of a cube map.
void find_extremes(Strided<const Vec3> vertices, Span<std::uint32_t> used, std::uint32_t* extremes) {
  for (int line = 0; line < extreme_lines; ++line, extremes += 2) {
    const auto along = [](int step) { return step % extreme_steps - (extreme_steps - 1) / 2.0; };
    const int axis = line / (extreme_steps * extreme_steps);
    const V3d direction = unit_axis(axis) * along(extreme_steps - 1) + unit_axis((axis + 1) % 3) * along(line) +
                          unit_axis((axis + 2) % 3) * along(line / extreme_steps);
    double low = 1e300, high = -1e300;
    for (const std::uint32_t index : used) {
      const double height = dot(direction, vector_of<double>(vertices[index]));
      if (height < low) extremes[0] = index;
      if (height > high) extremes[1] = index;
      low = std::min(low, height);
      high = std::max(high, height);
    }
  }
}

}  // namespace

Status CustomBody::make_convex(Strided<const Vec3> vertices, std::size_t vertex_count, const std::uint32_t* indices,
                               std::size_t triangle_count) {
  if (!vertices || indices == nullptr || triangle_count == 0 || triangle_count > max_convex_triangles)
    return Status::InvalidArgument;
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
  BodyRecord bounds = {};
  bounds.origin = to_vec3((low + high) * 0.5);
  bounds.size = to_vec3(high - low);
  bounds.law = Law::Calibrated;
  Hull hull(bounds);
  BodyRecord& record = hull.record();
  const double length = hull.length();
  if (!(length > 0)) return Status::Degenerate;
  const auto point_at = [&](std::uint32_t index) { return (vector_of<double>(vertices[index]) - mean) * (1 / length); };
  // A sliver's plane is only as good as its rounded corners.
  const double rounding = 1e-6 * (1 + norm(mean) / length);

  std::uint32_t extremes[2 * extreme_lines];
  Span<std::uint32_t> tested = used;
  if (triangle_count > fully_tested_triangles) {
    find_extremes(vertices, used, extremes);
    tested = {extremes, std::size(extremes)};
  }

  ConvexSum sum = {hull};
  bool dented = false;
  for (const std::uint32_t* triangle = used.begin(); triangle != used.end(); triangle += 3) {
    const V3d corners[3] = {point_at(triangle[0]), point_at(triangle[1]), point_at(triangle[2])};
    V3d outward = cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (!(dot(outward, outward) > 0)) continue;
    if (dot(outward, corners[0]) < 0) outward = outward * -1.0;
    sum.add(corners, outward, (mean - vector_of<double>(record.origin)) * (1 / length));
    const double farthest =
        (dot(outward, corners[0]) + 2 * dent_tolerance * norm(outward) + 4 * rounding) * length + dot(outward, mean);
    for (const std::uint32_t index : tested) dented |= dot(outward, vector_of<double>(vertices[index])) > farthest;
  }
  if (!(sum.volume > least_thickness * sum.area)) return Status::Degenerate;
  // Seen from inside, a closed surface fills the sphere once.
  if (dented || !(std::abs(sum.solid_angle / (4 * pi) - 1) < 1e-3)) return Status::NotConvex;

  const V3d centroid = sum.first * (1 / sum.volume);
  Symmetric3 spread = sum.second * (1 / sum.volume);
  spread.add_square(centroid, -1);
  set_mass_spread(spread * (length * length), record);
  record.centroid = to_vec3(mean + centroid * length);
  record.area = static_cast<float>(sum.area * length * length);
  record.volume = static_cast<float>(sum.volume * length * length * length);
  if (!all_finite(record.volume)) return Status::InvalidArgument;
  const Fluid ordinary;
  return keep(hull.turning_box(&ordinary));
}

}  // namespace aerobake
