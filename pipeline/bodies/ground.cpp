#include "bodies/ground.hpp"

#include "bodies/collision.hpp"

namespace aerobake::detail {

std::optional<std::size_t> find_ground(const std::vector<Node>& nodes, const Settings& settings, bool in_set) {
  const auto footprint = [](const Bounds& bounds) { return bounds.size().x * bounds.size().z; };
  std::vector<std::pair<Bounds, std::size_t>> meshes;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (!nodes[i].mesh.empty() && !nodes[i].aside) meshes.emplace_back(nodes[i].mesh.bounds(), i);
  }
  if (meshes.size() < 3) return std::nullopt;
  const auto [floor, index] =
      *std::ranges::max_element(meshes, {}, [&](const auto& mesh) { return footprint(mesh.first); });
  Bounds rest;
  for (const auto& [bounds, node] : meshes) {
    if (node != index) rest.add(bounds);
  }

  const double width = std::min(floor.size().x, floor.size().z);
  const bool sheet = floor.size().y < 1e-4 * width;
  const bool flat = sheet || (in_set && floor.size().y < 0.1 * width);
  const bool low = floor.high.y <= rest.low.y + (sheet && in_set ? 0.51 : 0.05) * rest.size().y;
  const bool wide = width > 1.5 * std::max(rest.size().x, rest.size().z) && gap_between(floor, rest) < width;
  return flat && low && wide && !is_piece(nodes[index], settings) ? std::optional(index) : std::nullopt;
}

}  // namespace aerobake::detail
