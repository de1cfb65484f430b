#include "bodies/engine_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "bodies/naming.hpp"

namespace aerobake::detail {
namespace {

constexpr std::string_view forbidden_in_godot = ".:@/\"%";
constexpr std::string_view forbidden_in_unreal = "\"' ,/.:|&!~\n\r\t@#(){}[]=;^%$`";

std::string with_underscores(std::string_view name, std::string_view forbidden) {
  std::string text(name);
  std::ranges::replace_if(
      text, [&](char c) { return forbidden.find(c) != std::string_view::npos; }, '_');
  return text;
}

/// The name of the `count`th body that is called `name`, from 2.
std::string repeated_name(const std::string& name, int count, Names engine) {
  if (engine == Names::Godot) return fmt::format("{}{}", name, count);
  if (engine == Names::Unity) return fmt::format("{} {}", name, count - 1);
  if (engine == Names::Unreal) return fmt::format("{}{}", name, count - 1);
  return fmt::format("{}~{}", name, count);
}

/// For a format that has no list of its own. A lone root without a mesh is the reader's, and no node of the file.
std::vector<ListedNode> listed_in_scene_order(const std::vector<Node>& nodes) {
  std::vector<ListedNode> listed;
  listed.reserve(nodes.size());
  for (const Node& node : nodes) {
    listed.push_back(
        {node.name, node.mesh.empty() ? ListedKind::Empty : ListedKind::Mesh, static_cast<int>(listed.size())});
  }
  for (const Node& node : nodes) {
    for (const int bone : node.bones) {
      if (bone != no_node) listed[static_cast<std::size_t>(bone)].kind = ListedKind::Joint;
    }
  }
  if (std::ranges::count(nodes, no_node, &Node::parent) == 1 && nodes[0].mesh.empty()) listed.erase(listed.begin());
  return listed;
}

std::string unnumbered_in_godot(const ListedNode& node) {
  if (!node.name.empty()) return with_underscores(node.name, forbidden_in_godot);
  if (node.kind == ListedKind::Mesh) return "Mesh";
  return node.kind == ListedKind::Camera ? "Camera" : "Node";
}

}  // namespace

std::string engine_name(std::string_view name, Names engine) {
  std::string shown(name);
  if (engine == Names::Godot) {
    shown = with_underscores(name, forbidden_in_godot);
    // Godot 4 leaves `-rigid` on the body's node.
    const std::optional<GodotName> marked = godot_name(shown);
    if (marked && marked->suffix != "rigid") shown = marked->base + marked->number;
  } else if (engine == Names::Unreal) {
    shown = with_underscores(name.substr(namespace_of(name).size()), forbidden_in_unreal);
  }
  return shown.empty() ? std::string(name) : shown;
}

void number_nodes_as_godot(Scene& scene) {
  std::set<std::string> taken;
  std::map<std::string, int> counts;
  for (const ListedNode& node : scene.listed.empty() ? listed_in_scene_order(scene.nodes) : scene.listed) {
    // A joint becomes a bone, and is named later.
    if (node.kind == ListedKind::Joint) continue;
    const std::string wanted = unnumbered_in_godot(node);
    std::string name = wanted;
    int& count = counts.try_emplace(wanted, 1).first->second;
    while (!taken.insert(name).second) name = repeated_name(wanted, ++count, Names::Godot);
    if (node.placed != no_node) scene.nodes.at(static_cast<std::size_t>(node.placed)).numbered_name = name;
  }
}

void name_bodies(std::vector<BodyPlan>& bodies, Names engine) {
  std::set<std::string> taken;
  for (BodyPlan& body : bodies) taken.insert(body.name = engine_name(body.name, engine));
  std::map<std::string, int> uses;
  for (BodyPlan& body : bodies) {
    int& count = uses[body.name];
    if (++count == 1) continue;
    while (!taken.insert(repeated_name(body.name, count, engine)).second) ++count;
    body.name = repeated_name(body.name, count, engine);
  }
}

}  // namespace aerobake::detail
