#include "geometry/solids.hpp"

#include "system/paths.hpp"

#include <libqhull_r/libqhull_r.h>

#include <algorithm>
#include <cstdio>
#include <memory>

namespace aerobake::detail {
namespace {

/// The facets of a hull in two or three dimensions, as indices of points. Empty if the points are flat.
std::vector<Indices> hull_facets(std::vector<double> coordinates, int dimension) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> messages(std::fopen(null_device(), "w"), close);
  const auto state = std::make_unique<qhT>();
  qhT* qh = state.get();
  qh_zero(qh, messages.get());
  char options[] = "qhull Qt Pp";
  const int count = static_cast<int>(coordinates.size()) / dimension;

  std::vector<Indices> facets;
  if (qh_new_qhull(qh, dimension, count, coordinates.data(), False, options, nullptr, messages.get()) == 0) {
    for (const facetT* facet = qh->facet_list; facet != nullptr && facet->next != nullptr; facet = facet->next) {
      Indices indices = {};
      void* const* corners = &facet->vertices->e[0].p;
      for (int i = 0; i < dimension; ++i) {
        const int id = qh_pointid(qh, static_cast<const vertexT*>(corners[i])->point);
        indices[static_cast<std::size_t>(i)] = static_cast<std::uint32_t>(id);
      }
      facets.push_back(indices);
    }
  }
  int long_count = 0;
  int long_bytes = 0;
  qh_freeqhull(qh, False);
  qh_memfreeshort(qh, &long_count, &long_bytes);
  return facets;
}

std::vector<Indices> flat_hull(const std::vector<dvec3>& points) {
  const auto farthest = [&](const auto& distance) {
    return *std::max_element(points.begin(), points.end(),
                             [&](const dvec3& a, const dvec3& b) { return distance(a) < distance(b); });
  };
  const dvec3 along = farthest([&](const dvec3& p) { return glm::distance(p, points[0]); }) - points[0];
  const dvec3 aside =
      farthest([&](const dvec3& p) { return glm::length(glm::cross(along, p - points[0])); }) - points[0];
  const dvec3 normal = glm::cross(along, aside);
  if (!(glm::length(normal) > 0)) return {};

  const auto [u, v] = tangents_of(glm::normalize(normal));
  std::vector<double> coordinates;
  for (const dvec3& point : points) coordinates.insert(coordinates.end(), {glm::dot(point, u), glm::dot(point, v)});
  std::vector<Indices> fan = hull_facets(std::move(coordinates), 2);
  for (Indices& edge : fan) edge[2] = fan[0][0];
  return fan;
}

}  // namespace

Mesh box_mesh(const dvec3& size) {
  Mesh mesh;
  for (int i = 0; i < 8; ++i) mesh.vertices.push_back((dvec3(i >> 2, (i >> 1) & 1, i & 1) - 0.5) * size);
  mesh.triangles = {{0, 1, 3}, {0, 3, 2}, {4, 6, 7}, {4, 7, 5}, {0, 4, 5}, {0, 5, 1},
                    {2, 3, 7}, {2, 7, 6}, {0, 2, 6}, {0, 6, 4}, {1, 5, 7}, {1, 7, 3}};
  return mesh;
}

Mesh lathe_mesh(const std::vector<glm::dvec2>& profile, int segments) {
  Mesh mesh;
  const auto around = static_cast<std::uint32_t>(segments);
  for (const glm::dvec2& ring : profile) {
    for (std::uint32_t i = 0; i < around; ++i) {
      const double angle = 2 * pi * i / around;
      mesh.vertices.emplace_back(ring.x * std::cos(angle), ring.y, ring.x * std::sin(angle));
    }
  }
  const auto at = [&](std::uint32_t ring, std::uint32_t i) {
    return ring * around + (profile[ring].x == 0 ? 0 : i % around);
  };
  for (std::uint32_t ring = 0; ring + 1 < profile.size(); ++ring) {
    for (std::uint32_t i = 0; i < around; ++i) {
      mesh.triangles.push_back({at(ring, i), at(ring + 1, i), at(ring + 1, i + 1)});
      mesh.triangles.push_back({at(ring, i), at(ring + 1, i + 1), at(ring, i + 1)});
    }
  }
  mesh.drop_degenerate();
  return mesh;
}

Mesh capsule_mesh(double length, double bottom_radius, double top_radius, int segments) {
  const int rings = segments / 4;
  std::vector<glm::dvec2> profile;
  for (int i = -rings; i <= rings; ++i) {
    const double angle = pi / 2 * i / rings;
    const glm::dvec2 unit(std::abs(i) == rings ? 0 : std::cos(angle), std::sin(angle));
    if (i <= 0) profile.push_back(unit * bottom_radius - glm::dvec2(0, length / 2));
    if (i > 0 || (i == 0 && length > 0)) profile.push_back(unit * top_radius + glm::dvec2(0, length / 2));
  }
  return lathe_mesh(profile, segments);
}

Mesh cylinder_mesh(double height, double bottom_radius, double top_radius, int segments) {
  const double y = height / 2;
  return lathe_mesh({{0, -y}, {bottom_radius, -y}, {top_radius, y}, {0, y}}, segments);
}

Mesh convex_hull(const std::vector<dvec3>& points) {
  Mesh mesh;
  if (points.size() < 3) return mesh;
  std::vector<double> coordinates;
  for (const dvec3& point : points) {
    const dvec3 near_zero = point - points[0];
    coordinates.insert(coordinates.end(), {near_zero.x, near_zero.y, near_zero.z});
  }
  mesh.vertices = points;
  mesh.triangles = hull_facets(std::move(coordinates), 3);
  if (mesh.empty()) mesh.triangles = flat_hull(points);
  mesh.drop_degenerate();
  return mesh;
}

double hull_volume(const std::vector<dvec3>& points) {
  const Mesh hull = convex_hull(points);
  double volume = 0;
  for (std::size_t i = 0; i < hull.triangles.size(); ++i)
    volume += std::abs(glm::dot(area_vector(hull.corners(i)), hull.corners(i)[0] - hull.vertices[0])) / 3;
  return volume;
}

}  // namespace aerobake::detail
