#include "bodies/wrappers.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "bodies/naming.hpp"
#include "geometry/topology.hpp"

namespace aerobake::detail {
namespace {

/// More closed children than this are objects, and not the materials of one.
constexpr std::size_t most_materials = 8;

/// Sketchfab calls a node's meshes `NODE_MATERIAL_0`, `NODE_0`, `Object_7` or `defaultMaterial`, by the source's
/// format.
bool is_sketchfab_mesh(const Node& child, const Node& parent) {
  const std::string_view name = without_number(child.name, '.');
  const std::string_view stem = without_number(name, '_');
  return name == "defaultMaterial" || (stem != name && (stem == "Object" || name.starts_with(parent.name + "_")));
}

class Unwrapper {
 public:
  explicit Unwrapper(std::vector<Node>& nodes) : nodes_(nodes), children_(children_of(nodes)) {}

  void run() {
    std::vector<bool> in_sketchfab(nodes_.size());
    std::vector<bool> numbered(nodes_.size());
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      Node& node = nodes_[i];
      const auto above = static_cast<std::size_t>(node.parent);
      const bool is_child = node.parent != no_node;
      in_sketchfab[i] = node.name.starts_with("Sketchfab_") || node.name.starts_with("OSG_Scene") ||
                        node.name.starts_with("RootNode (") || (is_child && in_sketchfab[above]);
      // From a glTF, Sketchfab appends each node's index.
      numbered[i] = is_child && (numbered[above] || nodes_[above].name == "GLTF_SceneRootNode");
      node.object_name = numbered[i] ? without_number(node.name, '_') : node.name;
      if (node.mesh.empty() && !node.unnamed && !node.name.empty() && !node.lod_group) gather(i, in_sketchfab[i]);
    }
  }

 private:
  void gather(std::size_t index, bool in_sketchfab) {
    Node& node = nodes_[index];
    std::vector<Node*> wrapped;
    for (const std::size_t i : children_[index]) {
      Node& child = nodes_[i];
      if (child.mesh.empty() || !children_[i].empty() || child.role != NodeRole::Plain || child.hidden != node.hidden)
        continue;
      const bool first_of_material = child.name.starts_with(node.name + "_") && child.name.ends_with("_0") &&
                                     child.name.size() > node.name.size() + 3;
      if (child.unnamed || (in_sketchfab ? is_sketchfab_mesh(child, node) : first_of_material))
        wrapped.push_back(&child);
    }
    if (wrapped.empty() || (!in_sketchfab && !are_one_object(index, wrapped))) return;
    for (Node* child : wrapped) {
      if (!child->bones.empty() || !node.bones.empty()) {
        node.bones.resize(node.mesh.triangles.size(), no_node);
        child->bones.resize(child->mesh.triangles.size(), no_node);
        node.bones.insert(node.bones.end(), child->bones.begin(), child->bones.end());
      }
      node.mesh.append(child->mesh);
      node.reach = std::max(node.reach, child->reach);
      node.flattened = node.flattened || child->flattened;
      Node husk;
      husk.parent = child->parent;
      *child = husk;
    }
  }

  /// Without a converter's mark, a group of objects may look like a wrapper.
  bool are_one_object(std::size_t index, const std::vector<Node*>& wrapped) const {
    const auto all = [&](const auto& test) { return std::ranges::all_of(wrapped, test); };
    if (!all([&](const Node* child) { return child->world == wrapped[0]->world; })) return false;
    const bool closed = all([](const Node* child) { return is_watertight(child->mesh); });
    if (all([](const Node* child) { return child->unnamed; })) return !closed || wrapped.size() <= most_materials;
    // `Wall_Part_0` is no material of `Wall` if `Wall_Part_1` is beside it.
    const auto has_mesh = [&](std::size_t child) { return !nodes_[child].mesh.empty(); };
    if (std::cmp_greater(std::ranges::count_if(children_[index], has_mesh), wrapped.size())) return false;
    const std::string& name = nodes_[index].name;
    return !closed || wrapped.size() == 1 || collision_name(name) || is_piece_name(name);
  }

  std::vector<Node>& nodes_;
  std::vector<std::vector<std::size_t>> children_;
};

/// Blender 2 names an OBJ's object `OBJECT_MESH` where the two differ. Both may hold underscores, so the cut is where
/// the left is complete, or where the right is a name that Blender would give.
std::string_view blender_object(std::string_view name, const std::set<std::string_view>& stems) {
  static const std::set<std::string_view> primitives = {"Cube",     "Plane",   "Sphere", "Icosphere",
                                                        "Cylinder", "Cone",    "Torus",  "Circle",
                                                        "Grid",     "Suzanne", "Mesh",   "Untitled"};
  for (std::size_t cut = name.find('_', 1); cut != std::string_view::npos; cut = name.find('_', cut + 1)) {
    const std::string_view left = name.substr(0, cut);
    const std::string_view right = name.substr(cut + 1);
    const std::string_view mesh = without_number(right, '.');
    const std::string_view object = without_number(left, '.');
    if (right.find_first_not_of("0123456789") == std::string_view::npos) continue;
    // Tools and artists append these to a name that ends in a number too, as in `Plank.001_cell`.
    const std::string suffix = "a_" + std::string(right.substr(0, right.find_first_of("_.")));
    if (mesh != object && (is_piece_name(suffix) || collision_name(suffix) || lod_name(suffix))) continue;
    if (left.size() == object.size() + 4 || mesh == object || primitives.contains(mesh) || has_dashed_suffix(left) ||
        (mesh != right && stems.contains(mesh) && left.size() > 3))
      return left;
  }
  return name;
}

}  // namespace

void see_through_wrappers(Scene& scene) {
  Unwrapper(scene.nodes).run();
  if (scene.states_frame) return;
  std::set<std::string_view> stems;
  for (const Node& node : scene.nodes) stems.insert(without_number(node.name, '.'));
  for (Node& node : scene.nodes) node.object_name = blender_object(node.name, stems);
}

}  // namespace aerobake::detail
