#include "geometry/chords.hpp"

#include <algorithm>

namespace aerobake::detail {
namespace {

constexpr std::size_t few_triangles = 16;

/// Möller and Trumbore's test (1997), for a whole line.
std::optional<double> crossing(const Corners& t, const dvec3& point, const dvec3& direction) {
  const dvec3 p = glm::cross(direction, t[2] - t[0]);
  const dvec3 q = glm::cross(point - t[0], t[1] - t[0]);
  const double scale = 1 / glm::dot(t[1] - t[0], p);
  const double u = glm::dot(point - t[0], p) * scale;
  const double v = glm::dot(direction, q) * scale;
  return u >= 0 && v >= 0 && u + v <= 1 ? std::optional(glm::dot(t[2] - t[0], q) * scale) : std::nullopt;
}

}  // namespace

ChordFinder::ChordFinder(const Mesh& mesh) : mesh_(mesh), bounds_(mesh.bounds()) {
  if (mesh.triangles.size() <= few_triangles) return;
  Mesh centred = {mesh.vertices, mesh.triangles};
  for (dvec3& vertex : centred.vertices) vertex = (vertex - bounds_.center()) / glm::length(bounds_.size());
  rays_.emplace(centred);
}

void ChordFinder::find(const dvec3& point, const dvec3& direction, double from, double to,
                       std::vector<Chord>& chords) const {
  chords.clear();
  const double size = glm::length(bounds_.size());
  const dvec3 offset = bounds_.center() - point;
  const dvec3 slope = glm::max(glm::abs(direction), 1e-30);
  const dvec3 middle = offset / glm::mix(slope, -slope, glm::lessThan(direction, dvec3(0)));
  const dvec3 half = (bounds_.size() / 2.0 + 1e-6 * size) / slope;
  if (std::max(largest(middle - half), from) > std::min(-largest(-middle - half), to)) return;

  // Each hit is held as a chord of no length until they are paired.
  const auto add = [&](std::uint32_t triangle, double at) { chords.push_back({at, at, triangle, triangle}); };
  if (rays_) {
    const double start = glm::dot(offset, direction) - size;
    rays_->each_hit({(direction * start - offset) / size, direction, 2},
                    [&](std::uint32_t triangle, double at) { add(triangle, start + at * size); });
  } else {
    for (std::uint32_t i = 0; i < mesh_.triangles.size(); ++i) {
      if (const std::optional<double> at = crossing(mesh_.corners(i), point, direction)) add(i, *at);
    }
  }
  std::ranges::sort(chords, {}, [](const Chord& hit) { return std::pair(hit.from, hit.first); });
  const auto same_first = [](const Chord& a, const Chord& b) { return a.first == b.first; };
  chords.erase(std::unique(chords.begin(), chords.end(), same_first), chords.end());
  const std::size_t count = chords.size() % 2 == 0 ? chords.size() / 2 : 0;
  for (std::size_t i = 0; i < count; ++i)
    chords[i] = {chords[2 * i].from, chords[2 * i + 1].from, chords[2 * i].first, chords[2 * i + 1].first};
  chords.resize(count);
}

}  // namespace aerobake::detail
