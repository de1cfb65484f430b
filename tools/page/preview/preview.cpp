#include "page/preview/preview.hpp"

#include <meshoptimizer.h>
#include <tbb/parallel_for.h>

#include "bake/body_baker.hpp"
#include "geometry/axes.hpp"

namespace aerobake::detail {
namespace {

/// Collects loose triangles of a surface, and welds them in the preview's frame.
class TriangleHeap {
 public:
  explicit TriangleHeap(const dmat3& to_preview) : to_preview_(to_preview) {}

  void add(Corners corners) {
    if (glm::determinant(to_preview_) < 0) std::swap(corners[1], corners[2]);
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    for (const dvec3& corner : corners) vertices_.emplace_back(to_preview_ * corner);
    triangles_.push_back({first, first + 1, first + 2});
  }
  Mesh mesh() const { return triangles_.empty() ? Mesh() : weld(vertices_, triangles_); }

 private:
  dmat3 to_preview_;
  std::vector<glm::vec3> vertices_;
  std::vector<Indices> triangles_;
};

void simplify(Mesh& mesh, std::size_t triangles) {
  if (mesh.triangles.size() <= triangles) return;
  const std::vector<glm::vec3> points(mesh.vertices.begin(), mesh.vertices.end());
  const std::uint32_t* indices = mesh.triangles[0].data();
  const std::size_t count = 3 * mesh.triangles.size();
  std::vector<Indices> kept(mesh.triangles.size());
  constexpr float tolerance = 0.02F;  // Of the mesh's size.
  std::size_t left = meshopt_simplify(kept[0].data(), indices, count, &points[0].x, points.size(), sizeof points[0],
                                      3 * triangles, tolerance, 0, nullptr);
  // Edge collapses keep the topology, which a heap of small parts does not allow.
  if (left > 4 * triangles || left == 0) {
    left = meshopt_simplifySloppy(kept[0].data(), indices, count, &points[0].x, points.size(), sizeof points[0],
                                  3 * triangles, 1, nullptr);
  }
  kept.resize(left / 3);
  mesh.triangles = std::move(kept);
  mesh.drop_degenerate();
}

BodyPreview preview_body(const BodyPlan& plan, const BodyRole& role, const Axes& axes, const Fidelity& fidelity) {
  std::vector<Corners> hidden;
  const Surface surface = find_surface(plan.mesh, plan.options.crack, &hidden);
  const dmat3 upright = glm::transpose(axes_matrix(axes));
  const dmat3 turn = upright * dmat3(plan.rest);

  BodyPreview preview;
  preview.node = plan.name;
  preview.center = upright * dvec3(plan.rest * glm::dvec4(surface.center, 1));
  TriangleHeap outside(turn * surface.scale);
  TriangleHeap sheets = outside;
  TriangleHeap buried = outside;
  for (const Patch& patch : surface.patches) (patch.two_sided ? sheets : outside).add(patch.corners);
  for (const Corners& corners : hidden) {
    buried.add(corners);
    preview.buried_area += area_of(corners) * surface.scale * surface.scale;
  }
  preview.outside = outside.mesh();
  preview.sheets = sheets.mesh();
  preview.buried = buried.mesh();

  if (!plan.options.is_measured()) {
    const Measures measures = measure(surface);
    preview.pressure =
        map_pressure({surface, measures, plan.weights, drag_factor(plan.options), !is_debris(role, surface)},
                     plan.options.law, turn, fidelity.pressure_winds);
  }
  preview.reduce(fidelity);
  return preview;
}

}  // namespace

void BodyPreview::reduce(const Fidelity& fidelity) {
  const std::size_t counted = outside.triangles.size() + sheets.triangles.size();
  const std::size_t before = counted + buried.triangles.size();
  if (before > fidelity.triangles) {
    // The buried surface gets a third at most, or what the rest leaves over.
    simplify(buried, fidelity.triangles - std::min(counted, fidelity.triangles * 2 / 3));
    const std::size_t room = fidelity.triangles - std::min(buried.triangles.size(), fidelity.triangles / 3);
    constexpr std::size_t fewest = 12;
    for (Mesh* mesh : {&outside, &sheets})
      simplify(*mesh, std::max(room * mesh->triangles.size() / std::max<std::size_t>(counted, 1), fewest));
    reduced = reduced || outside.triangles.size() + sheets.triangles.size() + buried.triangles.size() < before;
  }
  pressure.reduce(fidelity);
}

AssetPreview preview_asset(const AssetPlan& plan, const Axes& axes, const Fidelity& fidelity) {
  const Fidelity& of_pieces = fidelity_among(std::max(plan.bodies.size(), fidelity.most_bodies));
  const std::vector<BodyRole> roles = roles_in(plan);
  AssetPreview preview(plan.bodies.size());
  tbb::parallel_for(std::size_t{0}, preview.size(), [&](std::size_t i) {
    const bool is_whole = plan.bodies[i].name.empty();
    preview[i] = preview_body(plan.bodies[i], roles[i], axes, is_whole ? fidelity : of_pieces);
  });
  return preview;
}

}  // namespace aerobake::detail
