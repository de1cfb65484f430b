#include "bodies/sanity.hpp"

#include <algorithm>
#include <span>

#include "base/failure.hpp"

namespace aerobake::detail {
namespace {

std::string node_label(const Node& node) { return node.name.empty() ? "the mesh" : "node '" + node.name + "'"; }

struct Weighted {
  double value, weight;
};

double quantile(std::vector<Weighted> samples, double share) {
  std::sort(samples.begin(), samples.end(), [](const Weighted& a, const Weighted& b) { return a.value < b.value; });
  double rest = 0;
  for (const Weighted& sample : samples) rest += sample.weight * share;
  for (const Weighted& sample : samples) {
    if ((rest -= sample.weight) <= 0) return sample.value;
  }
  return samples.back().value;
}

/// Geometry is stray if an empty gap parts it from the bulk. A mast or a string is far, but attached.
bool warn_of_strays(std::span<const Node> nodes, std::vector<std::string>& warnings) {
  std::vector<Corners> sample;
  std::vector<double> areas;
  for (const Node& node : nodes) {
    const std::size_t stride = node.mesh.triangles.size() / 4096 + 1;
    for (std::size_t i = 0; i < node.mesh.triangles.size(); i += stride) {
      sample.push_back(node.mesh.corners(i));
      areas.push_back(area_of(sample.back()) * static_cast<double>(stride));
    }
  }
  if (sample.empty()) return false;
  const auto quantile_of = [&](double share, const auto& measure) {
    std::vector<Weighted> values;
    values.reserve(sample.size());
    for (std::size_t i = 0; i < sample.size(); ++i) values.push_back({measure(sample[i]), areas[i]});
    return quantile(std::move(values), share);
  };
  dvec3 middle(0);
  for (int axis = 0; axis < 3; ++axis)
    middle[axis] = quantile_of(0.5, [&](const Corners& t) { return center_of(t)[axis]; });
  const auto distances = [&](const Corners& t) {
    return std::minmax({glm::distance(t[0], middle), glm::distance(t[1], middle), glm::distance(t[2], middle)});
  };
  const double bulk = quantile_of(0.8, [&](const Corners& t) { return distances(t).second; });

  const Node* stray = nullptr;
  double farthest = 8 * bulk;
  for (const Node& node : nodes) {
    for (std::size_t i = 0; i < node.mesh.triangles.size(); ++i) {
      const auto [near, far] = distances(node.mesh.corners(i));
      if (near < 5 * bulk && far > 4 * bulk) return false;
      if (near <= farthest) continue;
      farthest = near;
      stray = &node;
    }
  }
  if (stray == nullptr) return false;
  warnings.push_back(
      fmt::format("{} has stray geometry {:.3g} m away from the rest, which lies within {:.3g} m; delete it, "
                  "or skip its node with a rule",
                  node_label(*stray), farthest, bulk));
  return true;
}

void warn_of_unit(const Scene& scene, const Settings& settings, std::vector<std::string>& warnings) {
  if (settings.scale != 1 || (scene.states_frame ? settings.unit == 1 : settings.unit.has_value())) return;
  const Node* biggest = nullptr;
  double size = 0;
  Bounds all;
  for (const Node& node : scene.nodes) {
    if (node.mesh.empty()) continue;
    const Bounds bounds = node.mesh.bounds();
    all.add(bounds);
    if (largest(bounds.size()) > size) biggest = &node;
    size = std::max(size, largest(bounds.size()));
  }
  const double whole = largest(all.size());
  const bool suspect = size > 90 || whole < (scene.states_frame ? 0.001 : 0.002);
  if (biggest == nullptr || !suspect) return;
  warnings.push_back(fmt::format(
      "{} is {:.4g} m across, so the unit is suspect; {}", node_label(*biggest), size,
      scene.states_frame ? "export it with the right unit, or correct it with --scale (--unit m if the size is right)"
                         : "say which with --unit (--unit m if the size is right)"));
}

void warn_of_precision(const Scene& scene, std::vector<std::string>& warnings) {
  for (const Node& node : scene.nodes) {
    if (node.mesh.empty()) continue;
    const double size = largest(node.mesh.bounds().size());
    const double step = node.reach * 0x1p-23;
    if (node.reach < 100 || step < 1e-3 * size) continue;
    warnings.push_back(
        fmt::format("{} is {:.3g} m across but {:.6g} m from the origin, where precision is lost (steps of "
                    "{:.2g} m); move it near the origin and export again",
                    node_label(node), size, node.reach, step));
  }
}

}  // namespace

void warn_of_odd_geometry(const Scene& scene, const Settings& settings, bool one_body,
                          std::vector<std::string>& warnings) {
  bool strays = one_body && warn_of_strays(scene.nodes, warnings);
  for (std::size_t i = 0; i < scene.nodes.size() && !one_body && settings.split != Split::Islands; ++i) {
    strays = warn_of_strays({&scene.nodes[i], 1}, warnings) || strays;
  }
  if (!strays) warn_of_unit(scene, settings, warnings);
  warn_of_precision(scene, warnings);
}

void warn_of_misfit_collider(const Node& owner, const Bounds& mesh, std::vector<std::string>& warnings) {
  // A tree's collider may be its trunk alone. A wrong unit is a factor of 10 or more.
  constexpr double most_ratio = 6;
  const Bounds shape = owner.mesh.bounds();
  const double size = largest(mesh.size());
  const double own = largest(shape.size());
  if (own * most_ratio < size || own > most_ratio * size) {
    warnings.push_back(
        fmt::format("the collider of {} is {:.3g} m across, and its mesh {:.3g} m; give both the same scale, or skip "
                    "the collider with a rule",
                    node_label(owner), own, size));
  } else if (const double gap = gap_between(shape, mesh); gap > 0.1 * size) {
    warnings.push_back(fmt::format(
        "the collider of {} lies {:.3g} m away from its mesh; move it onto the mesh, or skip it with a rule",
        node_label(owner), gap));
  }
}

void warn_of_lost_textures(const Scene& scene, const std::vector<bool>& used, std::vector<std::string>& warnings) {
  for (std::size_t i = 0; i < used.size(); ++i) {
    const Material& material = scene.materials[i];
    if (!used[i] || material.trouble.empty()) continue;
    warnings.push_back(
        fmt::format("the material '{}' is cut out, but {}, so it counts as solid; put the texture in place as a PNG, "
                    "TGA, JPEG or WebP, or set porosity",
                    material.name, material.trouble));
  }
}

void warn_of_lost_pieces(const std::vector<std::string>& names, std::vector<std::string>& warnings) {
  for (const std::string& name : names) {
    warnings.push_back(fmt::format(
        "node '{}' has no area, so it gets no body and a game will not find it; delete it, or skip it with a rule",
        name));
  }
}

}  // namespace aerobake::detail
