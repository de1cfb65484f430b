#include "bodies/plan.hpp"

#include <algorithm>
#include <set>

#include "base/failure.hpp"
#include "bodies/collision.hpp"
#include "bodies/engine_names.hpp"
#include "bodies/materials.hpp"
#include "bodies/pieces.hpp"
#include "bodies/sanity.hpp"
#include "bodies/wrappers.hpp"
#include "geometry/axes.hpp"
#include "geometry/islands.hpp"
#include "settings/glob.hpp"
#include "settings/written_glob.hpp"

namespace aerobake::detail {
namespace {

void bring_to_metres(Scene& scene, const Settings& settings) {
  const double scale = settings.scale * (scene.states_frame ? 1 : settings.unit.value_or(1));
  const bool z_up = settings.z_up && !scene.states_frame;
  if (scale == 1 && !z_up) return;
  const dmat4 change(axes_matrix(z_up ? Axes{1, 3, -2} : y_up_axes) * scale);
  for (Node& node : scene.nodes) {
    // A format without axes has no node transforms either, so its nodes' frames stay the asset's.
    node.world = change * node.world * (z_up ? glm::inverse(change) : dmat4(1));
    node.mesh.transform(change);
    node.reach *= scale;
  }
}

/// A node's frame without its scale, shear and mirroring, which stay in the geometry. A part that has no
/// meaning, as in an empty node's NaN, is left out.
dmat4 rigid_part(const dmat4& world) {
  dmat3 m(world);
  if (glm::determinant(m) < 0) m[0] = -m[0];
  if (!(glm::length(m[0]) > 0)) m[0] = glm::cross(m[1], m[2]);
  if (!(glm::length(m[1]) > 0)) m[1] = glm::cross(m[2], m[0]);
  const dvec3 x = glm::normalize(m[0]);
  const dvec3 z = glm::normalize(glm::cross(m[0], m[1]));
  const dmat3 rotation(x, glm::cross(z, x), z);
  dmat4 rigid(std::abs(glm::determinant(rotation) - 1) < 1e-9 ? rotation : dmat3(1));
  if (const dvec3 position(world[3]); glm::length(position) < 1e30) rigid[3] = glm::dvec4(position, 1);
  return rigid;
}

/// Lists the bodies first, since rules may know them by their final names, and then gives each its geometry.
class BodyPlanner {
 public:
  BodyPlanner(Scene scene, const Settings& settings) : scene_(std::move(scene)), settings_(settings) {}

  AssetPlan run() {
    bring_to_metres(scene_, settings_);
    note_globs_of_scene();
    if (settings_.names == Names::Godot) number_nodes_as_godot(scene_);
    see_through_wrappers(scene_);
    const SortedGeometry sorted = keep_geometry_that_counts(scene_.nodes, settings_, plan_.warnings);
    drop_skipped_materials(scene_, settings_);
    const std::size_t own_nodes = scene_.nodes.size();
    found_ = find_pieces(scene_, settings_, sorted.owners, plan_.warnings);
    for (std::size_t i = 0; i < own_nodes; ++i) {
      if (!scene_.nodes[i].mesh.empty()) (scene_.nodes[i].aside ? asides_ : meshes_).push_back(static_cast<int>(i));
    }
    if (meshes_.empty())
      fail("no surface is left, since every mesh is skipped or has no area; check its node names, scales and rules");
    children_.resize(found_.chunks.size() + 1);
    for (std::size_t i = 0; i < found_.chunks.size(); ++i)
      children_[static_cast<std::size_t>(found_.chunks[i].parent + 1)].push_back(static_cast<int>(i));

    split(sorted.owners);
    name_bodies(plan_.bodies, settings_.names);
    note_globs_of_bodies();
    std::vector<bool> alpha_counts(scene_.materials.size());
    for (std::size_t i = 0; i < plan_.bodies.size(); ++i) fill_body(plan_.bodies[i], sources_[i], alpha_counts);
    if (std::ranges::all_of(plan_.bodies, &BodyPlan::skipped))
      fail("rules skip all its bodies; skip the asset instead");

    scene_.nodes.resize(own_nodes);
    std::erase_if(scene_.nodes, [](const Node& node) { return node.aside; });
    if (plan_.split != "none") warn_of_lost_pieces(sorted.without_area, plan_.warnings);
    warn_of_odd_geometry(scene_, settings_, plan_.split == "none", plan_.warnings);
    warn_of_lost_textures(scene_, alpha_counts, plan_.warnings);
    return std::move(plan_);
  }

 private:
  struct BodySource {
    std::vector<int> nodes;
    int frame_node;
    std::optional<std::string> rule_name;  ///< What `node` rules know it by.
  };

  const Node& node_at(int index) const { return scene_.nodes[static_cast<std::size_t>(index)]; }
  const Chunk& chunk_at(int index) const { return found_.chunks[static_cast<std::size_t>(index)]; }
  std::string name_of(int node) const { return node_at(node).name.empty() ? "mesh" : node_at(node).name; }

  void note_globs(WrittenGlob::Key key, const std::vector<std::string>& globs, const auto& items, const auto& matches) {
    for (const std::string& glob : globs) {
      if (std::ranges::any_of(items, [&](const auto& item) { return matches(glob, item.name); }))
        plan_.matched_globs.push_back(WrittenGlob{key, glob}.mark());
    }
  }

  void note_globs_of_scene() {
    for (const PartRule& rule : settings_.part_rules) {
      note_globs(WrittenGlob::Key::Node, rule.nodes, scene_.nodes, matches_name);
      note_globs(WrittenGlob::Key::Material, rule.materials, scene_.materials, matches_name);
    }
    if (!settings_.piece_pattern.empty())
      note_globs(WrittenGlob::Key::Pieces, {settings_.piece_pattern}, scene_.nodes, matches_name);
    if (!settings_.collider_pattern.empty())
      note_globs(WrittenGlob::Key::Colliders, {settings_.collider_pattern}, scene_.nodes, matches_name);
  }

  void note_globs_of_bodies() {
    const auto matches = [&](const std::string& glob, const std::string& name) {
      return matches_body(glob, settings_.body_name(name));
    };
    for (const PartRule& rule : settings_.part_rules)
      note_globs(WrittenGlob::Key::Body, rule.bodies, plan_.bodies, matches);
  }

  void split(std::size_t owners) {
    const bool automatic = settings_.split == Split::Auto;
    plan_.split_reason = "asked for";
    if (automatic && !found_.chunks.empty()) {
      plan_.split = "fracture";
      plan_.fracture_set = true;
      add_whole();
      add_chunks(no_node, 0);
      plan_.split_reason =
          fmt::format("{} a fracture set of {} chunks", found_.named ? "node names mark" : "its parts fit together as",
                      plan_.bodies.size() - 1);
    } else if (settings_.split == Split::Nodes || (automatic && owners > 1)) {
      plan_.split = "nodes";
      if (automatic) plan_.split_reason = fmt::format("{} meshes have collision shapes", owners);
      split_nodes();
    } else if (settings_.split == Split::Islands) {
      plan_.split = "islands";
      split_islands();
    } else {
      plan_.split = "none";
      if (automatic) plan_.split_reason = "no fracture set, and at most one mesh with collision shapes";
      add_whole();
    }
    if (automatic && meshes_.size() + asides_.size() > 1) add_node_bodies();
  }

  /// A chunk's own mesh if it has one, and otherwise its children's: never both.
  void collect(int chunk, std::vector<int>& nodes) const {
    const int node = chunk == no_node ? no_node : chunk_at(chunk).node;
    if (node != no_node && !node_at(node).mesh.empty()) return nodes.push_back(node);
    for (const int child : children_[static_cast<std::size_t>(chunk + 1)]) collect(child, nodes);
  }

  std::vector<int> whole_nodes() const {
    if (found_.chunks.empty()) return meshes_;
    std::vector<int> nodes;
    collect(no_node, nodes);
    return nodes;
  }

  BodyPlan& add_body(const std::string& name, const std::vector<int>& nodes, int frame_node) {
    BodySource& source = sources_.emplace_back(BodySource{nodes, frame_node, {}});
    if (nodes.size() == 1 || !name.empty()) source.rule_name = nodes.size() == 1 ? node_at(nodes[0]).name : name;
    BodyPlan& body = plan_.bodies.emplace_back();
    body.name = name;
    if (!name.empty() && frame_node != no_node) {
      const Node& node = node_at(frame_node);
      if (name == node.name && !node.numbered_name.empty()) body.name = node.numbered_name;
    }
    return body;
  }

  void add_whole() { add_body("", whole_nodes(), meshes_.size() == 1 ? meshes_[0] : no_node); }

  /// They come last, so that they take no name from a piece.
  void add_node_bodies() {
    std::set<int> have_bodies;
    for (std::size_t i = 0; i < sources_.size(); ++i) {
      if (!plan_.bodies[i].name.empty()) have_bodies.insert(sources_[i].frame_node);
    }
    for (const int node : meshes_) {
      if (have_bodies.contains(node)) continue;
      BodyPlan& body = add_body(name_of(node), {node}, node);
      body.is_node = true;
      body.is_source = sources_[0].nodes == std::vector{node};
      if (!body.is_source && found_.ground != static_cast<std::size_t>(node)) body.parent = 0;
    }
    for (const int node : asides_) add_body(name_of(node), {node}, node).is_node = true;
  }

  void split_nodes() {
    std::vector<int> body_of(scene_.nodes.size(), no_node);
    if (settings_.split == Split::Nodes) {
      std::ranges::copy_if(asides_, std::back_inserter(meshes_), [&](int node) { return !node_at(node).hidden; });
      std::ranges::sort(meshes_);
    }
    for (const int node : meshes_) {
      body_of[static_cast<std::size_t>(node)] = static_cast<int>(plan_.bodies.size());
      add_body(name_of(node), {node}, node);
    }
    const auto body_of_chunk = [&](const Chunk& chunk) {
      return chunk.node == no_node ? no_node : body_of[static_cast<std::size_t>(chunk.node)];
    };
    for (const Chunk& chunk : found_.chunks) {
      if (body_of_chunk(chunk) == no_node) continue;
      BodyPlan& body = plan_.bodies[static_cast<std::size_t>(body_of_chunk(chunk))];
      body.broken_off = chunk.broken_off;
      if (chunk.parent != no_node) body.parent = body_of_chunk(chunk_at(chunk.parent));
    }
  }

  void add_chunks(int above, int parent_body) {
    for (const int index : children_[static_cast<std::size_t>(above + 1)]) {
      const Chunk& chunk = chunk_at(index);
      const int number = chunk.is_source ? parent_body : static_cast<int>(plan_.bodies.size());
      if (!chunk.is_source) {
        std::vector<int> nodes;
        collect(index, nodes);
        BodyPlan& body = add_body(chunk.name.empty() ? "mesh" : chunk.name, nodes, chunk.node);
        body.parent = parent_body;
        body.broken_off = chunk.broken_off;
      }
      add_chunks(index, number);
    }
  }

  /// Each island becomes a node like the one that it starts in.
  void split_islands() {
    Mesh all;
    std::vector<int> node_of;
    for (const int node : whole_nodes()) {
      all.append(node_at(node).mesh);
      node_of.resize(all.triangles.size(), node);
    }
    for (const Island& island : find_islands(all)) {
      const int node = node_of[island[0]];
      Node part;
      part.name = node_at(node).name;
      part.has_shapes = node_at(node).has_shapes;
      part.mesh = all.subset(island);
      scene_.nodes.push_back(std::move(part));
      add_body(name_of(node), {static_cast<int>(scene_.nodes.size() - 1)}, node);
    }
  }

  /// What a body's options are before its own rules.
  Settings inherited_by(const BodyPlan& body) const {
    Settings settings = settings_;
    BodyOptions& options = settings.body;
    if (body.is_node) {
      // What was measured, solved or asked of the whole does not hold for a part.
      options.mass = options.fall_speed = 0;
      options.measurements.clear();
      if (options.law == Law::OpenFoam) options.law = Law::Calibrated;
    }
    if (body.parent != no_node && plan_.split != "nodes") {
      const BodyOptions& above = plan_.bodies[static_cast<std::size_t>(body.parent)].options;
      options.mass = 0;
      options.density = above.density;
      options.thickness = above.thickness;
    }
    return settings;
  }

  void fill_body(BodyPlan& body, const BodySource& source, std::vector<bool>& alpha_counts) const {
    const Settings inherited = inherited_by(body);
    PartNames part = {source.rule_name, settings_.body_name(body.name)};
    body.skipped =
        inherited.for_part({std::nullopt, part.body}).skip || (!body.name.empty() && inherited.for_part(part).skip);
    if (source.nodes.size() == 1 && !settings_.part_rules.empty())
      part.material = main_material(node_at(source.nodes[0]).mesh, scene_);
    body.options = inherited.for_part(part).body;
    assemble_surface(body, source.nodes, scene_, settings_, alpha_counts);
    if (settings_.node_frame && source.frame_node != no_node) {
      body.rest = rigid_part(node_at(source.frame_node).world);
      body.mesh.transform(glm::inverse(body.rest));
    } else if (source.frame_node != no_node || source.nodes.size() == 1) {
      const int node = source.frame_node != no_node ? source.frame_node : source.nodes[0];
      body.to_node = glm::transpose(dmat3(rigid_part(node_at(node).world)));
    }
    change_axes(body, settings_.axes);
  }

  Scene scene_;
  const Settings& settings_;
  AssetPlan plan_;
  std::vector<BodySource> sources_;  ///< Of each body.
  std::vector<int> meshes_;          ///< The file's own nodes that are part of the whole,
  std::vector<int> asides_;          ///< and those that are not.
  FoundPieces found_;
  std::vector<std::vector<int>> children_;  ///< Of chunk i at i + 1, and of the whole at 0.
};

}  // namespace

void change_axes(BodyPlan& body, const Axes& axes) {
  if (axes == y_up_axes) return;
  const dmat4 change(axes_matrix(axes));
  body.mesh.transform(change);
  body.rest = change * body.rest * glm::transpose(change);
  body.to_node = dmat3(change) * body.to_node * glm::transpose(dmat3(change));
}

AssetPlan plan_bodies(Scene scene, const Settings& settings) { return BodyPlanner(std::move(scene), settings).run(); }

}  // namespace aerobake::detail
