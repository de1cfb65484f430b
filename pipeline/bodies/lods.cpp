#include "bodies/lods.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "bodies/naming.hpp"

namespace aerobake::detail {
namespace {

void mark_named_levels(const std::vector<Node>& nodes, std::vector<bool>& coarser) {
  // `LOD0` and `LOD1` without a base name are alternatives only under one parent.
  const auto group_of = [&](const Node& node, const LodName& lod) {
    return std::pair(lower_case(lod.base), lod.base.empty() ? node.parent : no_node);
  };
  std::map<std::pair<std::string, int>, std::int64_t> finest;
  for (const Node& node : nodes) {
    if (const auto lod = lod_name(node.object_name)) {
      std::int64_t& level = finest.try_emplace(group_of(node, *lod), lod->level).first->second;
      level = std::min(level, lod->level);
    }
  }
  // A mesh with the bare name is the finest of its LODs, unless there is a LOD0.
  for (const Node& node : nodes) {
    const auto group = finest.find({lower_case(node.object_name), no_node});
    if (group != finest.end() && !node.name.empty() && !node.mesh.empty()) group->second = 0;
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const auto lod = lod_name(nodes[i].object_name);
    coarser[i] = lod && lod->level > finest[group_of(nodes[i], *lod)];
  }
}

/// A format's own group lists the finest first. In one that only its name marks, the finest has the most triangles.
void mark_levels_of_groups(const std::vector<Node>& nodes, std::vector<bool>& coarser) {
  std::vector<std::size_t> triangles(nodes.size());
  std::vector<Bounds> bounds(nodes.size());
  for (std::size_t i = nodes.size(); i-- > 0;) {
    const Node& node = nodes[i];
    if (node.role == NodeRole::Collider || node.marked_collider || collision_name(node.object_name)) continue;
    triangles[i] += node.mesh.triangles.size();
    bounds[i].add(node.mesh.bounds());
    if (node.parent == no_node) continue;
    triangles[static_cast<std::size_t>(node.parent)] += triangles[i];
    bounds[static_cast<std::size_t>(node.parent)].add(bounds[i]);
  }
  const std::vector<std::vector<std::size_t>> children = children_of(nodes);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const bool stated = nodes[i].lod_group;
    if (!stated && !(nodes[i].mesh.empty() && is_lod_group_name(nodes[i].object_name))) continue;
    std::vector<std::size_t> levels = children[i];
    std::erase_if(levels, [&](std::size_t child) { return triangles[child] == 0 || coarser[child]; });
    if (levels.empty()) continue;
    const std::size_t finest =
        stated ? levels[0] : *std::ranges::max_element(levels, {}, [&](std::size_t level) { return triangles[level]; });
    for (const std::size_t level : levels) {
      // A folder that is called `LODs` may hold different things, which lie in different places.
      const dvec3 apart = glm::max(glm::abs(bounds[level].low - bounds[finest].low),
                                   glm::abs(bounds[level].high - bounds[finest].high));
      coarser[level] = level != finest && (stated || largest(apart) <= 0.5 * largest(bounds[finest].size()));
    }
  }
}

}  // namespace

std::vector<bool> find_coarser_lods(const std::vector<Node>& nodes) {
  std::vector<bool> coarser(nodes.size());
  mark_named_levels(nodes, coarser);
  if (std::ranges::any_of(nodes,
                          [](const Node& node) { return node.lod_group || is_lod_group_name(node.object_name); }))
    mark_levels_of_groups(nodes, coarser);
  return coarser;
}

}  // namespace aerobake::detail
