#include "surface/surface.hpp"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "base/failure.hpp"

namespace aerobake::detail {
namespace {

/// Each edge belongs to exactly two triangles.
bool is_closed(const Mesh& mesh) {
  std::vector<std::uint64_t> edges;
  for (const Indices& t : mesh.triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      const auto [low, high] = std::minmax(t[i], t[(i + 1) % 3]);
      edges.push_back(std::uint64_t{low} << 32 | high);
    }
  }
  std::sort(edges.begin(), edges.end());
  for (std::size_t i = 0; i < edges.size(); i += 2) {
    if (i + 1 == edges.size() || edges[i] != edges[i + 1] || (i > 0 && edges[i] == edges[i - 1])) return false;
  }
  // One sphere-like shell, by Euler's formula: two copies of a solid would pass the tests that follow.
  return 2 * mesh.vertices.size() == mesh.triangles.size() + 4;
}

/// Most hulls and fracture pieces are closed and convex. Air reaches exactly their outsides.
std::optional<std::vector<Patch>> convex_patches(const Mesh& mesh) {
  if (mesh.triangles.size() > 5000 || has_screens(mesh) || !is_closed(mesh)) return std::nullopt;
  dvec3 inside(0);
  for (const dvec3& vertex : mesh.vertices) inside += vertex / static_cast<double>(mesh.vertices.size());

  std::vector<Patch> patches;
  double dents = 0;
  double volume = 0;
  for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    Corners corners = mesh.corners(i);
    if (glm::dot(area_vector(corners), corners[0] - inside) < 0) std::swap(corners[1], corners[2]);
    const dvec3 outward = area_vector(corners);
    const double level = glm::dot(outward, corners[0]);
    double highest = level;
    for (const dvec3& vertex : mesh.vertices) highest = std::max(highest, glm::dot(outward, vertex));
    // Weighted by area, so that a sliver's uncertain normal does not count.
    dents += highest - level;
    volume += (level - glm::dot(outward, inside)) / 3;
    if (dents > 1e-3) return std::nullopt;
    patches.push_back({corners, i, false});
  }
  if (!(dents < 2e-3 * volume && volume > 1e-9)) return std::nullopt;
  return patches;
}

/// Halves a triangle until probes at the corners of each part agree, and joins again what came out alike.
class TriangleCutter {
 public:
  TriangleCutter(const AirProbe& probe, double total_area, std::vector<Patch>& patches, std::vector<Corners>* buried)
      : probe_(probe),
        coarse_(std::sqrt(total_area) / 32),
        fine_(coarse_ / 10),
        speck_(total_area / 3e5),
        patches_(patches),
        buried_(buried) {}

  void cut(std::uint32_t triangle, const Corners& corners) {
    triangle_ = triangle;
    const double a = glm::distance(corners[1], corners[2]);
    const double b = glm::distance(corners[0], corners[2]);
    const double c = glm::distance(corners[0], corners[1]);
    const double area = area_of(corners);
    const Sides middle = probe_.sides_at(triangle, center_of(corners));
    if (area < 4 * speck_ || std::max({a, b, c}) < fine_) return emit(corners, middle);

    // Probes keep a little off the edges, where neighbours touch.
    incenter_ = (corners[0] * a + corners[1] * b + corners[2] * c) / (a + b + c);
    shrink_ = std::max(1 - (fine_ / 4) * (a + b + c) / (2 * area), 0.9);
    const Part whole = {corners, {at(corners[0]), at(corners[1]), at(corners[2])}};
    if (const auto sides = classify(whole, middle != whole.sides[0])) emit(corners, *sides);
  }

 private:
  struct Part {
    Corners corners;
    std::array<Sides, 3> sides;
  };

  Sides at(const dvec3& point) const { return probe_.sides_at(triangle_, incenter_ + (point - incenter_) * shrink_); }

  /// The sides of a part that is alike all over. Otherwise nothing, and its pieces have been emitted.
  std::optional<Sides> classify(Part part, bool known_mixed) {
    const Corners before = part.corners;
    const double longest = longest_edge_first(part.corners);
    std::rotate(part.sides.begin(),
                part.sides.begin() + (std::find(before.begin(), before.end(), part.corners[0]) - before.begin()),
                part.sides.end());
    const auto& [c, s] = part;
    const bool alike = !known_mixed && s[0] == s[1] && s[1] == s[2];
    const bool smallest = longest < fine_ || area_of(c) < speck_;
    if (alike && (longest < coarse_ || smallest)) return s[0];
    if (smallest) return probe_.sides_at(triangle_, center_of(c));

    const dvec3 split = (c[0] + c[1]) / 2.0;
    const Sides there = at(split);
    const Part halves[] = {{{c[0], split, c[2]}, {s[0], there, s[2]}}, {{split, c[1], c[2]}, {there, s[1], s[2]}}};
    const std::optional<Sides> first = classify(halves[0], false);
    const std::optional<Sides> second = classify(halves[1], false);
    if (first && first == second) return first;
    if (first) emit(halves[0].corners, *first);
    if (second) emit(halves[1].corners, *second);
    return std::nullopt;
  }

  void emit(const Corners& c, Sides sides) {
    if (sides == NoSide) {
      if (buried_ != nullptr) buried_->push_back(c);
      return;
    }
    patches_.push_back({sides == Back ? Corners{c[0], c[2], c[1]} : c, triangle_, sides == BothSides});
  }

  const AirProbe& probe_;
  double coarse_, fine_, speck_;
  std::vector<Patch>& patches_;
  std::vector<Corners>* buried_;
  std::uint32_t triangle_ = 0;
  dvec3 incenter_{0};
  double shrink_ = 1;
};

std::vector<Patch> probed_patches(const Mesh& mesh, const AirProbe& probe, std::vector<Corners>* buried) {
  const double area = mesh.area();
  const std::size_t count = mesh.triangles.size();
  const std::size_t run = std::clamp<std::size_t>(count / 16, 4, 4096);
  struct Run {
    std::vector<Patch> patches;
    std::vector<Corners> buried;
  };
  std::size_t next = 0;
  const auto start_run = [&](tbb::flow_control& flow) {
    if (next >= count) flow.stop();
    return std::exchange(next, next + run);
  };
  const auto cut_run = [&](std::size_t first) {
    Run found;
    found.patches.reserve(run);
    TriangleCutter cutter(probe, area, found.patches, buried != nullptr ? &found.buried : nullptr);
    for (std::size_t i = first; i < std::min(count, first + run); ++i)
      cutter.cut(static_cast<std::uint32_t>(i), mesh.corners(i));
    return found;
  };
  // Runs are joined while later ones are cut, so a dense mesh's patches are never held twice.
  std::vector<Patch> patches;
  patches.reserve(count + count / 8);
  const auto join_run = [&](const Run& found) {
    patches.insert(patches.end(), found.patches.begin(), found.patches.end());
    if (buried != nullptr) buried->insert(buried->end(), found.buried.begin(), found.buried.end());
  };
  tbb::parallel_pipeline(8 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()),
                         tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, start_run) &
                             tbb::make_filter<std::size_t, Run>(tbb::filter_mode::parallel, cut_run) &
                             tbb::make_filter<Run, void>(tbb::filter_mode::serial_in_order, join_run));
  return patches;
}

}  // namespace

Surface find_surface(const Mesh& mesh, double crack, std::vector<Corners>* buried) {
  if (mesh.empty()) fail("the geometry has no area; give it at least one proper triangle");
  Surface surface;
  const Bounds bounds = mesh.bounds();
  surface.center = bounds.center();
  surface.scale = largest(bounds.size());
  surface.mesh = mesh;
  for (dvec3& vertex : surface.mesh.vertices) vertex = (vertex - surface.center) / surface.scale;

  if (auto patches = convex_patches(surface.mesh)) {
    surface.patches = std::move(*patches);
    return surface;
  }
  surface.probe = std::make_shared<AirProbe>(surface.mesh, crack);
  surface.patches = probed_patches(surface.mesh, *surface.probe, buried);
  // Only specks far below a voxel can all miss the probes. They count as sheets.
  if (surface.patches.empty()) {
    if (buried != nullptr) buried->clear();
    for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i)
      surface.patches.push_back({surface.mesh.corners(i), i, true});
  }
  return surface;
}

}  // namespace aerobake::detail
