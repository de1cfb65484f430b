#include "bodies/collision.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "bodies/lods.hpp"
#include "bodies/sanity.hpp"
#include "bodies/shape_forms.hpp"
#include "settings/glob.hpp"

namespace aerobake::detail {
namespace {

class GeometrySorter {
 public:
  GeometrySorter(std::vector<Node>& nodes, const Settings& settings, std::vector<std::string>& warnings)
      : nodes_(nodes),
        settings_(settings),
        warnings_(warnings),
        dropped_(nodes.size()),
        dealt_out_(nodes.size()),
        shapes_(nodes.size()) {}

  SortedGeometry run() {
    for (Node& node : nodes_) {
      node.marked_collider = !settings_.collider_pattern.empty() && !node.name.empty() &&
                             matches_name(settings_.collider_pattern, node.name);
      // The meshes below a marked group are its shapes.
      if (node.parent != no_node && nodes_[static_cast<std::size_t>(node.parent)].marked_collider)
        node.marked_collider = true;
    }
    segments_ = segments_for_round_shapes(count_round_shapes(), settings_.limits);
    for (std::size_t i = 0; i < nodes_.size(); ++i) deal_out_to_bones(i);
    drop_unwanted();
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      if (!dropped_[i] && (!is_shape(i) || is_own_body(i))) list_as_owner(i);
    }
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      if (is_shape(i) && !nodes_[i].mesh.empty()) give_to_owner(i);
    }
    replace_render_meshes();
    return std::move(sorted_);
  }

 private:
  static constexpr std::size_t none = SIZE_MAX;

  std::size_t parent_of(std::size_t node) const {
    return nodes_[node].parent == no_node ? none : static_cast<std::size_t>(nodes_[node].parent);
  }
  std::optional<CollisionName> convention_of(std::size_t node) const {
    std::optional<CollisionName> named = collision_name(nodes_[node].object_name);
    if (named || !nodes_[node].marked_collider) return named;
    return CollisionName{.owners = {}, .needs_owner = false, .loosely_named = true};
  }

  bool is_shape(std::size_t node) const { return nodes_[node].role == NodeRole::Collider || convention_of(node); }

  /// Godot makes the shape of a `-rigid` node from its own mesh alone.
  bool is_below_rigid_mesh(std::size_t node) const {
    std::size_t above = parent_of(node);
    while (above != none && !is_own_body(above)) above = parent_of(above);
    return above != none && (!nodes_[above].mesh.empty() || !shapes_[above].empty());
  }
  bool is_own_body(std::size_t node) const {
    const auto collision = collision_name(nodes_[node].object_name);
    return collision && collision->own_body;
  }
  ShapeForm form_of(const Node& node) const {
    const auto collision = collision_name(node.object_name);
    return collision && node.role != NodeRole::Collider ? collision->form : ShapeForm::AsModelled;
  }
  std::size_t count_round_shapes() const {
    return static_cast<std::size_t>(std::ranges::count_if(nodes_, [&](const Node& node) {
      return !node.mesh.empty() && (form_of(node) == ShapeForm::Sphere || form_of(node) == ShapeForm::Capsule);
    }));
  }

  void list_as_owner(std::size_t index) {
    const Node& node = nodes_[index];
    std::set<std::string> names = {node.name, node.object_name,
                                   node.object_name.substr(namespace_of(node.object_name).size())};
    if (const auto lod = lod_name(node.object_name))
      names.insert({lod->base, lod->base.substr(namespace_of(lod->base).size())});
    if (const auto marked = godot_name(node.object_name)) names.insert(marked->base + marked->number);
    for (const std::string& name : names) by_name_[lower_case(name)].push_back(index);
    if (!node.mesh.empty()) render_meshes_.emplace_back(index, node.mesh.bounds());
  }

  /// Blast's default export is one skinned mesh with a bone for each chunk. A character stays whole.
  void deal_out_to_bones(std::size_t skinned) {
    std::map<int, std::vector<std::uint32_t>> by_bone;
    const std::vector<int> bones = std::exchange(nodes_[skinned].bones, {});
    for (std::uint32_t i = 0; i < bones.size(); ++i) by_bone[bones[i]].push_back(i);
    const auto is_chunk = [&](const auto& entry) {
      return entry.first != no_node && is_piece(nodes_[static_cast<std::size_t>(entry.first)], settings_);
    };
    if (by_bone.empty() || !std::all_of(by_bone.begin(), by_bone.end(), is_chunk)) return;

    dealt_out_[skinned] = true;
    const Mesh whole = std::exchange(nodes_[skinned].mesh, {});
    for (const auto& [bone, triangles] : by_bone) {
      Node& chunk = nodes_[static_cast<std::size_t>(bone)];
      Mesh part = whole.subset(triangles);
      if (is_shape(skinned)) {
        part.drop_degenerate();
        if (!part.empty())
          shapes_[static_cast<std::size_t>(bone)].append(
              true_shape(std::move(part), form_of(nodes_[skinned]), segments_));
      } else {
        chunk.mesh.append(part);
      }
      chunk.reach = nodes_[skinned].reach;
    }
  }

  void drop_unwanted() {
    const std::vector<bool> coarser = find_coarser_lods(nodes_);
    const std::vector<std::vector<std::size_t>> children = children_of(nodes_);
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      Node& node = nodes_[i];
      dropped_[i] = (parent_of(i) != none && dropped_[parent_of(i)]) || is_not_imported(node.object_name) ||
                    coarser[i] ||
                    (!settings_.part_rules.empty() && !node.name.empty() && settings_.for_part({node.name}).skip);
      if (dropped_[i] || loses_its_mesh(node.object_name)) node.mesh = {};
      if (dropped_[i]) shapes_[i] = {};
      const bool had_mesh = !node.mesh.empty();
      if (node.flattened && !node.mesh.empty()) {
        warnings_.push_back(
            fmt::format("node '{}' is flattened by a scale of zero; fix its scale, or skip it with a rule", node.name));
      }
      node.mesh.drop_degenerate();
      const bool is_empty_piece = children[i].empty() && !dropped_[i] && shapes_[i].empty() &&
                                  !loses_its_mesh(node.object_name) && is_piece(node, settings_) && !dealt_out_[i];
      if (node.mesh.empty() && !node.flattened && (had_mesh || is_empty_piece))
        sorted_.without_area.push_back(node.name);
    }
  }

  /// Of several nodes with one name, the shape's parent owns it, or else the nearest with a mesh.
  std::size_t find_by_name(std::size_t shape, const CollisionName& collision) const {
    for (const std::string& name : collision.owners) {
      const auto found = by_name_.find(lower_case(name));
      if (found == by_name_.end()) continue;
      const dvec3 center = nodes_[shape].mesh.bounds().center();
      const auto rank = [&](std::size_t node) {
        const Mesh& mesh = nodes_[node].mesh;
        if (node == parent_of(shape) && !mesh.empty()) return -1.0;
        return mesh.empty() ? (node == parent_of(shape) ? 1e200 : 1e300)
                            : glm::distance(mesh.bounds().center(), center);
      };
      return *std::min_element(found->second.begin(), found->second.end(),
                               [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); });
    }
    return none;
  }

  /// The nearest ancestor that is a rigid body or, failing that, has a render mesh.
  std::size_t find_above(std::size_t shape) const {
    std::size_t with_mesh = none;
    for (std::size_t node = parent_of(shape); node != none; node = parent_of(node)) {
      if (nodes_[node].role == NodeRole::RigidBody || is_own_body(node)) return node;
      if (with_mesh == none && !nodes_[node].mesh.empty() && !is_shape(node)) with_mesh = node;
    }
    return with_mesh;
  }

  /// The render mesh whose bounds lie nearest to the shape's, among those that it reaches. Failing that, the only one.
  std::size_t find_by_place(std::size_t shape) const {
    const Bounds own = nodes_[shape].mesh.bounds();
    std::pair<double, std::size_t> best = {1e300, render_meshes_.size() == 1 ? render_meshes_[0].first : none};
    for (const auto& [node, bounds] : render_meshes_) {
      if (gap_between(own, bounds) <= 0.1 * largest(bounds.size()))
        best = std::min(best, {glm::distance(own.low, bounds.low) + glm::distance(own.high, bounds.high), node});
    }
    return best.second;
  }

  void give_to_owner(std::size_t shape) {
    Node& node = nodes_[shape];
    std::size_t owner = none;
    if (node.role == NodeRole::Collider) {
      owner = find_above(shape);
      if (owner == none) owner = parent_of(shape);
    } else if (const auto collision = convention_of(shape)) {
      const bool stands_alone = collision->own_body || (collision->is_godots && is_below_rigid_mesh(shape));
      owner = stands_alone ? shape : find_by_name(shape, collision_name(node.name).value_or(*collision));
      if (owner == none) owner = find_by_name(shape, *collision);
      if (owner == none && !collision->visible) owner = find_above(shape);
      if (owner == none && collision->loosely_named) owner = find_by_place(shape);
      if (owner == none) owner = stand_alone(shape, *collision);
    }
    shapes_[owner].append(true_shape(std::exchange(node.mesh, {}), form_of(node), segments_));
    nodes_[owner].reach = std::max(nodes_[owner].reach, node.reach);
  }

  /// Shapes that name the same missing owner still form one body.
  std::size_t stand_alone(std::size_t shape, const CollisionName& collision) {
    if (collision.needs_owner || (!collision.visible && !render_meshes_.empty())) {
      warnings_.push_back(
          fmt::format("collision shape '{}' has no owner, since no mesh {}, so it counts on its own; "
                      "rename it after its mesh, or make it that mesh's child",
                      nodes_[shape].name,
                      collision.owners.empty() ? "lies where it does" : "is named '" + collision.owners.back() + "'"));
    }
    return collision.needs_owner ? orphans_.try_emplace(collision.owners.back(), shape).first->second : shape;
  }

  /// An owner without a mesh is a group, and its shapes replace the meshes below it, as a rigid body's do.
  void replace_render_meshes() {
    std::vector<std::size_t> replacer_below(nodes_.size(), none);
    std::map<std::size_t, Bounds> replaced_bounds;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      Node& node = nodes_[i];
      const bool own_body = node.role == NodeRole::RigidBody || is_own_body(i) || is_piece(node, settings_);
      const std::size_t replacer = parent_of(i) != none && !own_body ? replacer_below[parent_of(i)] : none;
      const bool is_group = node.role == NodeRole::RigidBody || (node.mesh.empty() && !is_shape(i));
      node.has_shapes = !shapes_[i].empty();
      node.aside = !own_body && is_below_rigid_mesh(i);
      replacer_below[i] = node.has_shapes && is_group ? i : replacer;
      if (node.has_shapes && !node.aside) ++sorted_.owners;
      if (replacer == none && !node.has_shapes) continue;
      if (!node.mesh.empty()) replaced_bounds[node.has_shapes ? i : replacer].add(node.mesh.bounds());
      node.mesh = std::move(shapes_[i]);
      // A collider is solid, whatever its material.
      for (Finish& finish : node.mesh.finishes) finish.coverage = 1;
    }
    for (const auto& [owner, bounds] : replaced_bounds) warn_of_misfit_collider(nodes_[owner], bounds, warnings_);
  }

  std::vector<Node>& nodes_;
  const Settings& settings_;
  std::vector<std::string>& warnings_;
  std::vector<bool> dropped_;
  std::vector<bool> dealt_out_;
  std::vector<Mesh> shapes_;
  std::map<std::string, std::vector<std::size_t>> by_name_;
  std::map<std::string, std::size_t> orphans_;
  std::vector<std::pair<std::size_t, Bounds>> render_meshes_;
  int segments_ = 0;
  SortedGeometry sorted_;
};

}  // namespace

SortedGeometry keep_geometry_that_counts(std::vector<Node>& nodes, const Settings& settings,
                                         std::vector<std::string>& warnings) {
  return GeometrySorter(nodes, settings, warnings).run();
}

bool is_piece(const Node& node, const Settings& settings) {
  if (!settings.piece_pattern.empty() && matches_name(settings.piece_pattern, node.name)) return true;
  return is_piece_name(piece_name_of(node));
}

std::string piece_name_of(const Node& node) {
  const auto collision = collision_name(node.object_name);
  const std::string& name =
      collision && (collision->visible || node.has_shapes) ? collision->owners[0] : node.object_name;
  const auto lod = lod_name(name);
  return lod ? lod->base : name;
}

}  // namespace aerobake::detail
