#include <numeric>

#include "geometry/principal_axes.hpp"
#include "geometry/stored.hpp"
#include "law/wing.hpp"
#include "model/compact.hpp"

namespace aerobake::detail {
namespace {

// These were chosen by trial.

/// By a whole body's thickness over its width. A wing section of 12% is still all wing.
constexpr Ramp blunt_by_proportions = {0.12, 0.5};
constexpr double least_compactness = 0.5;
/// A body that is less of a wing than this may still have thin parts.
constexpr double least_whole_share = 0.3;

constexpr double least_thinness = 0.05;
/// Panels of one wing differ by less than 32° from their neighbours.
constexpr double wing_fold_cosine = 0.85;
/// By the mean squared cosine between its panels and its plane: a half pipe has 0.5, and is no wing.
constexpr Ramp coherent_by_cosines = {0.65, 0.85};

Wing wing_of(std::vector<std::size_t> members, const std::vector<Panel>& panels, const dvec3& rough_normal) {
  Wing wing;
  wing.panels = std::move(members);
  const auto aligned = [&](const Panel& panel) {
    return glm::dot(panel.normal, rough_normal) < 0 ? -panel.normal : panel.normal;
  };
  double weight = 0;
  for (const std::size_t i : wing.panels) {
    const Panel& panel = panels[i];
    const double planform = panel.area * std::abs(glm::dot(panel.normal, rough_normal));
    wing.area += planform;
    wing.normal += aligned(panel) * planform;
    wing.center += panel.position * planform;
    weight += panel.weight * planform;
  }
  wing.normal = glm::normalize(wing.normal);
  wing.center /= wing.area;
  wing.weight = weight / wing.area;
  const dmat3 flatten = dmat3(1) - glm::outerProduct(wing.normal, wing.normal);
  for (const std::size_t i : wing.panels) {
    const Panel& panel = panels[i];
    const double share = panel.area * std::abs(glm::dot(panel.normal, rough_normal)) / wing.area;
    const dvec3 offset = flatten * (panel.position - wing.center);
    wing.spread += (glm::outerProduct(offset, offset) + flatten * panel.spread * flatten) * share;
    wing.camber += glm::outerProduct(offset, flatten * aligned(panel)) * share;
  }
  wing.area /= 2;
  const dvec3 variances = principal_axes(wing.spread).values;
  wing.aspect = std::sqrt(variances[2] / std::max(variances[1], 1e-8 * variances[2]));
  return wing;
}

/// Whether two panels about meet, or are the two sides of one place.
bool touch(const Panel& a, const Panel& b) {
  const double cosine = glm::dot(a.normal, b.normal);
  if (std::abs(cosine) < wing_fold_cosine) return false;
  const dvec3 offset = b.position - a.position;
  const double height = glm::dot(offset, a.normal);
  // A panel in front of another's plane is across a gap of air from it, like the next slat of a blind.
  const double gap = cosine < 0 ? (height > 1e-3 ? 1e9 : -height) : std::abs(height);
  const dvec3 along = offset - a.normal * height;
  const double distance = glm::length(along);
  if (gap > (cosine < 0 ? 0.45 * a.region_width : 0.3 * distance + 1e-3)) return false;
  // No point of a triangle is farther from its middle than √8 standard deviations.
  const auto reach = [&](const Panel& panel) {
    return std::sqrt(8 * std::max(glm::dot(along, panel.spread * along), 0.0));
  };
  return distance * distance <= reach(a) + reach(b) + 1e-12;
}

std::vector<Wing> thin_parts(const std::vector<Panel>& panels) {
  std::vector<std::size_t> left;
  for (std::size_t i = 0; i < panels.size(); ++i) {
    if (panels[i].thinness > least_thinness) left.push_back(i);
  }
  std::vector<Wing> wings;
  while (!left.empty()) {
    std::vector<std::size_t> members = {left.back()};
    left.pop_back();
    for (std::size_t next = 0; next < members.size(); ++next) {
      const Panel& panel = panels[members[next]];
      const auto joining =
          std::stable_partition(left.begin(), left.end(), [&](std::size_t i) { return !touch(panel, panels[i]); });
      members.insert(members.end(), joining, left.end());
      left.erase(joining, left.end());
    }
    dmat3 normals(0);
    dvec3 facing(0);
    double area = 0;
    double thin = 0;
    for (const std::size_t i : members) {
      normals += glm::outerProduct(panels[i].normal, panels[i].normal) * panels[i].area;
      facing += panels[i].normal * panels[i].area;
      area += panels[i].area;
      thin += panels[i].thinness * panels[i].area;
    }
    const PrincipalAxes principal = principal_axes(normals / area);
    // The air must pass on both sides, whose normals then cancel.
    const double share = thin / area * coherent_by_cosines.at(principal.values[2]) *
                         (1 - glm::smoothstep(0.4, 0.9, glm::length(facing) / area));
    if (share > 0) wings.emplace_back(wing_of(std::move(members), panels, principal.axes[2])).share = share;
  }
  return wings;
}

}  // namespace

std::vector<Wing> find_wings(const std::vector<Panel>& panels, const Subject& subject, double compactness) {
  const Proportions whole(stored(subject.measures.inertia_per_kg));
  const double share = 1 - blunt_by_proportions.at(whole.edges[0] / whole.edges[1]);
  if (subject.surface.probe && (compactness < least_compactness || share < least_whole_share))
    return thin_parts(panels);
  if (!(share > 0)) return {};
  std::vector<std::size_t> all(panels.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<Wing> wings = {wing_of(std::move(all), panels, widen(whole.axes[0]))};
  wings[0].share = share;
  return wings;
}

}  // namespace aerobake::detail
