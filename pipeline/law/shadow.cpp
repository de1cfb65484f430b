#include "law/shadow.hpp"

#include <tbb/parallel_for.h>

#include <map>

#include "geometry/cube_map.hpp"
#include "geometry/stored.hpp"

namespace aerobake::detail {
namespace {

// The numbers in this file were chosen by trial, and not measured or fitted.

/// Rays are cast toward the corners of a cube map with this many cells along a face, about 15° apart.
constexpr int shadow_cells = 6;

/// A panel that faces just away is blended with directions that it does face, so it gets a ray that grazes it at
/// this sine, about 1°.
constexpr double grazing_sine = 0.02;
/// One that faces away by more than this sine, about a cell's angle, counts as lit and gets no ray.
constexpr double averted_sine = -0.25;

std::vector<float> exposure_along(const dvec3& direction, const std::vector<Panel>& panels, Span<LawPanel> law_panels,
                                  const std::vector<std::size_t>& shadowed, const AirProbe& air) {
  std::vector<Obstacles> ahead;
  std::vector<double> lit(panels.size(), 1);
  for (const std::size_t i : shadowed) {
    const Panel& panel = panels[i];
    const double sine = glm::dot(panel.normal, direction);
    const dvec3 toward =
        sine >= grazing_sine ? direction : glm::normalize(direction + panel.normal * (grazing_sine - sine));
    for (const dvec3& probe : panel.probes()) {
      const Obstacles& found =
          ahead.emplace_back(sine < averted_sine ? Obstacles() : air.obstacles_on({probe, toward, past_the_body}));
      if (!std::isinf(std::min(found.solid, found.screen))) lit[i] -= 1 / static_cast<double>(panel.probes().size());
    }
  }
  const Outline outline = outline_of(law_panels, {stored(direction), lit.data()});
  const double half_way = wake_widths * std::sqrt(outline.area / outline.aspect);
  std::vector<float> row;
  const auto recovered = [&](double gap) {
    const double nearness = half_way / std::max(gap, 1e-9);
    return 1 / (1 + nearness * nearness * nearness);
  };
  auto found = ahead.begin();
  for (const std::size_t i : shadowed) {
    double sum = 0;
    for (std::size_t k = 0; k < panels[i].probes().size(); ++k, ++found)
      sum += recovered(found->solid) * lerp(recovered(found->screen), 1.0, found->open_share);
    row.push_back(static_cast<float>(sum / static_cast<double>(panels[i].probes().size())));
  }
  return row;
}

}  // namespace

ShadowMap::ShadowMap(const std::vector<Panel>& panels, Span<LawPanel> law_panels, const Surface& surface)
    : panel_count_(panels.size()) {
  for (std::size_t i = 0; i < panels.size(); ++i) {
    if (panels[i].can_be_shadowed) shadowed_.push_back(i);
  }
  if (shadowed_.empty()) return;
  std::map<dvec3, std::size_t, CornerOrder> known;
  std::vector<dvec3> directions;
  for (const dvec3& corner : cube_corners(shadow_cells, false)) {
    const auto [entry, added] = known.try_emplace(corner, directions.size());
    if (added) directions.push_back(glm::normalize(corner));
    row_of_corner_.push_back(entry->second);
  }
  rows_.resize(directions.size());
  tbb::parallel_for(std::size_t{0}, rows_.size(), [&](std::size_t i) {
    rows_[i] = exposure_along(directions[i], panels, law_panels, shadowed_, *surface.probe);
  });
}

std::vector<double> ShadowMap::exposure(const dvec3& direction) const {
  std::vector<double> result(panel_count_, 1);
  if (shadowed_.empty()) return result;
  for (const auto& [corner, weight] : cell_around(direction, shadow_cells, false)) {
    const std::vector<float>& row = rows_[row_of_corner_[corner]];
    for (std::size_t i = 0; i < row.size(); ++i) result[shadowed_[i]] -= weight * (1 - double{row[i]});
  }
  return result;
}

}  // namespace aerobake::detail
