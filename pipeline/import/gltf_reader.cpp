#include "import/gltf_reader.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <set>

#include "base/failure.hpp"
#include "geometry/solids.hpp"
#include "import/gltf_extensions.hpp"
#include "import/gltf_mesh.hpp"
#include "import/gltf_physics.hpp"

namespace aerobake::detail {
namespace {

template <std::size_t Count>
std::array<double, Count> numbers(const Json& object, const char* key, const std::array<double, Count>& fallback) {
  return object.contains(key) ? object.at(key).get<std::array<double, Count>>() : fallback;
}

dmat4 compose(const double* translation, const double* q, const double* scale) {
  const dmat4 rotation = glm::mat4_cast(glm::normalize(glm::dquat(q[3], q[0], q[1], q[2])));
  return glm::scale(glm::translate(dmat4(1), glm::make_vec3(translation)) * rotation, glm::make_vec3(scale));
}

constexpr std::array<double, 3> no_translation = {0, 0, 0};
constexpr std::array<double, 4> no_rotation = {0, 0, 0, 1};
constexpr std::array<double, 3> no_scale = {1, 1, 1};

dmat4 local_transform(const Json& node) {
  if (node.contains("matrix")) {
    const std::array<double, 16> m = numbers<16>(node, "matrix", {});
    if (std::abs(m[3]) + std::abs(m[7]) + std::abs(m[11]) + std::abs(m[15] - 1) > 1e-3)
      fail("a node's matrix has perspective, or is stored row by row; export the file again");
    return {glm::dmat4x3(glm::make_mat4(m.data()))};
  }
  return compose(numbers(node, "translation", no_translation).data(), numbers(node, "rotation", no_rotation).data(),
                 numbers(node, "scale", no_scale).data());
}

/// The nodes that MSFT_lod names as another's coarser levels. Some files have them in the scene too.
std::set<std::size_t> coarser_levels(const Json& root) {
  std::set<std::size_t> levels;
  std::size_t index = 0;
  for (const Json& node : member(root, "nodes")) {
    for (const Json& id : member(extension(node, "MSFT_lod"), "ids")) {
      if (const std::size_t level = whole_number(id, "ids"); level != index) levels.insert(level);
    }
    ++index;
  }
  return levels;
}

const Json& instances_of(const Json& node) { return member(extension(node, "EXT_mesh_gpu_instancing"), "attributes"); }

class GltfReader {
 public:
  GltfReader(std::string bytes, SceneBuilder& builder)
      : document_(std::move(bytes), builder),
        builder_(builder),
        materials_(document_, builder),
        physics_(document_.json()),
        coarser_(coarser_levels(document_.json())) {}

  void run() {
    refuse_unknown_extensions(document_.json());
    // Every node is placed before any mesh is read, since a skin may name a later node.
    walk(roots(), [&](const Json& index, const Json& node, int parent) {
      const int placed = builder_.add_node(name_of(index, node), parent, local_transform(node));
      at(placed).unnamed = node.value("name", "").empty();
      if (member(extension(node, "KHR_node_visibility"), "visible") == false) at(placed).hidden = true;
      if (!placed_.try_emplace(whole_number(index, "nodes"), placed).second) {
        fail("node {} has two parents or is its own ancestor; export the file again", index.dump());
      }
      if (GltfPhysics::is_body(node)) at(placed).role = NodeRole::RigidBody;
      const bool inherits =
          parent != no_node && !GltfPhysics::is_body(node) && senses_[static_cast<std::size_t>(parent)];
      senses_.push_back(inherits || GltfPhysics::is_trigger_body(node));
      frames_.push_back(at(placed).world);
      return placed;
    });
    // A few bytes can ask for any number of shapes and instances, so they are counted before they are made.
    std::uint64_t triangles = 0;
    for_each_node([&](const Json& node, int placed) { builder_.expect_triangles(triangles += cost_of(node, placed)); });
    for_each_node([&](const Json& node, int placed) {
      if (node.contains("mesh")) add_mesh(node, placed);
      add_collider(node, placed);
    });
    list_nodes();
  }

 private:
  void list_nodes() {
    std::vector<ListedNode>& listed = builder_.scene().listed;
    for (const Json& node : member(document_.json(), "nodes")) {
      ListedNode& entry = listed.emplace_back();
      if (const Json& name = member(node, "name"); name.is_string()) entry.name = name.get<std::string>();
      if (node.contains("camera")) entry.kind = ListedKind::Camera;
      if (node.contains("mesh")) entry.kind = ListedKind::Mesh;
    }
    for (const auto& [index, placed] : placed_) {
      listed.at(index).placed = placed;
      if (!at(placed).unnamed) listed[index].name = at(placed).name;
    }
    for (const Json& skin : member(document_.json(), "skins")) {
      for (const Json& joint : member(skin, "joints")) {
        if (joint.is_number_unsigned() && joint < listed.size())
          listed[joint.get<std::size_t>()].kind = ListedKind::Joint;
      }
    }
  }

  template <class Visit>
  void for_each_node(const Visit& visit) {
    for (const auto& [index, placed] : placed_) {
      const Json& node = document_.item("nodes", index);
      within("node '" + at(placed).name + "'", [&, target = placed] { visit(node, target); });
    }
  }

  Node& at(int placed) { return builder_.scene().nodes[static_cast<std::size_t>(placed)]; }

  Json roots() const {
    const Json& root = document_.json();
    if (!member(root, "scenes").empty()) return member(document_.item("scenes", whole_member(root, "scene")), "nodes");
    std::vector<bool> is_child(member(root, "nodes").size());
    for (const Json& node : member(root, "nodes")) {
      for (const Json& child : member(node, "children")) is_child.at(whole_number(child, "children")) = true;
    }
    Json orphans = Json::array();
    for (std::size_t i = 0; i < is_child.size(); ++i) {
      if (!is_child[i]) orphans.push_back(i);
    }
    return orphans;
  }

  /// Depth first, in the file's order, and without coarser levels. `visit` returns what its node's children get as
  /// their parent.
  template <class Visit>
  void walk(const Json& roots, const Visit& visit, bool takes_any_root = false) {
    std::vector<std::pair<const Json*, int>> stack;
    const auto push = [&](const Json& indices, int parent) {
      for (std::size_t i = indices.size(); i-- > 0;) stack.emplace_back(&indices.at(i), parent);
    };
    push(roots, no_node);
    while (!stack.empty()) {
      const auto [index, parent] = stack.back();
      stack.pop_back();
      if (coarser_.contains(whole_number(*index, "nodes")) && !(takes_any_root && parent == no_node)) continue;
      const Json& node = document_.item("nodes", *index);
      push(member(node, "children"), visit(*index, node, parent));
    }
  }

  std::string name_of(const Json& index, const Json& node) const {
    std::string name = node.value("name", "");
    if (name.empty() && node.contains("mesh")) name = document_.item("meshes", node.at("mesh")).value("name", "");
    return name.empty() ? fmt::format("node_{}", whole_number(index, "nodes")) : name;
  }

  GltfCollider collider_of(const Json& node, int placed) {
    return physics_.collider_of(node, senses_[static_cast<std::size_t>(placed)]);
  }

  /// Visits the nodes at and below one that a collider refers to, each with its transform to that node's frame.
  template <class Visit>
  void walk_referenced(const Json& top, const Visit& visit) {
    std::vector<dmat4> frames;
    const auto step = [&](const Json& /*index*/, const Json& node, int parent) {
      if (frames.size() > member(document_.json(), "nodes").size())
        fail("its nodes form a loop; export the file again");
      frames.push_back(parent == no_node ? dmat4(1) : frames[static_cast<std::size_t>(parent)] * local_transform(node));
      if (node.contains("mesh")) visit(node, frames.back());
      return static_cast<int>(frames.size() - 1);
    };
    walk(Json::array({top}), step, true);
  }

  /// The triangles that a node adds. An instance of nothing is still a node, and counts as one.
  std::uint64_t cost_of(const Json& node, int placed) {
    std::uint64_t cost = 0;
    if (node.contains("mesh")) {
      cost = count_gltf_triangles(document_, node);
      std::uint64_t copies = 0;
      for (const Json& accessor : instances_of(node))
        copies = std::max<std::uint64_t>(copies, whole_member(document_.item("accessors", accessor), "count"));
      // Each factor is checked alone, so that their product cannot overflow.
      builder_.expect_triangles(std::max(cost, copies));
      if (copies > 0) cost = copies * std::max<std::uint64_t>(cost, 1);
    }
    const GltfCollider collider = collider_of(node, placed);
    if (collider.solid != nullptr) cost += collider.solid->triangles.size();
    if (collider.mesh != nullptr) cost += count_gltf_triangles(document_, *collider.mesh);
    if (collider.node != nullptr) {
      walk_referenced(*collider.node,
                      [&](const Json& part, const dmat4& /*frame*/) { cost += count_gltf_triangles(document_, part); });
    }
    return cost;
  }

  void add_mesh(const Json& node, int placed) {
    if (node.contains("skin")) return add_skinned_mesh(node, placed);
    const RawMesh raw = read_gltf_mesh(document_, node, {}, builder_, &materials_);
    const Json& instances = instances_of(node);
    if (instances.empty()) return builder_.set_mesh(placed, raw);

    const auto read = [&](const char* name, std::size_t components) {
      return instances.contains(name) ? document_.read_accessor(instances.at(name), components) : std::vector<double>();
    };
    const std::vector<double> translations = read("TRANSLATION", 3);
    const std::vector<double> rotations = read("ROTATION", 4);
    const std::vector<double> scales = read("SCALE", 3);
    const std::size_t count = std::max({translations.size() / 3, rotations.size() / 4, scales.size() / 3});
    const Mesh mesh = raw.welded();
    for (std::size_t i = 0; i < count; ++i) {
      const dmat4 local = compose(3 * i < translations.size() ? &translations[3 * i] : no_translation.data(),
                                  4 * i < rotations.size() ? &rotations[4 * i] : no_rotation.data(),
                                  3 * i < scales.size() ? &scales[3 * i] : no_scale.data());
      builder_.set_mesh(builder_.add_node(std::string(at(placed).name), placed, local), mesh);
    }
  }

  /// A skinned mesh is placed by its joints alone; its own node's transform does not count.
  void add_skinned_mesh(const Json& node, int placed) {
    at(placed).world = dmat4(1);
    builder_.set_mesh(placed, posed_mesh(node));
  }

  /// In the world's frame.
  RawMesh posed_mesh(const Json& node) {
    const Json& skin = document_.item("skins", node.at("skin"));
    std::vector<double> inverse_binds;
    if (skin.contains("inverseBindMatrices"))
      inverse_binds = document_.read_accessor(skin.at("inverseBindMatrices"), 16);
    std::vector<int> joint_nodes;
    std::vector<dmat4> poses;
    for (const Json& joint : skin.at("joints")) {
      const auto found = placed_.find(whole_number(joint, "joints"));
      joint_nodes.push_back(found == placed_.end() ? no_node : found->second);
      const std::size_t first = 16 * poses.size();
      const dmat4 unbind = first < inverse_binds.size() ? glm::make_mat4(&inverse_binds[first]) : dmat4(1);
      poses.push_back(found == placed_.end() ? dmat4(1) : frames_[static_cast<std::size_t>(found->second)] * unbind);
    }
    RawMesh raw = read_gltf_mesh(document_, node, poses, builder_, &materials_);
    for (int& bone : raw.bones) bone = bone == no_node ? no_node : joint_nodes[static_cast<std::size_t>(bone)];
    return raw;
  }

  void add_collider(const Json& node, int placed) {
    const GltfCollider collider = collider_of(node, placed);
    if (!collider.exists()) return;
    Mesh mesh = collider.solid != nullptr ? *collider.solid : Mesh();
    Mesh posed;
    const auto add_part = [&](const Json& part, const dmat4& frame) {
      const bool skinned = part.contains("skin");
      const RawMesh raw = skinned ? posed_mesh(part) : read_gltf_mesh(document_, part, {}, builder_);
      Mesh welded = raw.welded();
      // A mesh without joints stays with its node.
      const bool follows_joints = !raw.bones.empty();
      if (!follows_joints) welded.transform(frame);
      (follows_joints ? posed : mesh).append(welded);
    };
    if (collider.node != nullptr) walk_referenced(*collider.node, add_part);
    if (collider.mesh != nullptr) add_part(deformed_like(*collider.mesh, node), dmat4(1));

    dmat4 frame = frames_[static_cast<std::size_t>(placed)];
    if (!posed.empty()) {
      mesh.transform(std::exchange(frame, dmat4(1)));
      mesh.append(posed);
    }
    const int shape = builder_.add_node(std::string(at(placed).name), placed, dmat4(1));
    at(shape).world = frame;
    at(shape).role = NodeRole::Collider;
    at(shape).hidden = false;
    builder_.set_mesh(shape, std::move(mesh));
    if (collider.hull) at(shape).mesh = convex_hull(at(shape).mesh.vertices);
  }

  /// A collider's mesh takes the skin and the morph weights of its node, unless it has its own.
  static Json deformed_like(const Json& shape, const Json& node) {
    Json part = {{"mesh", whole_member(shape, "mesh")}};
    const bool same_mesh = member(node, "mesh") == part.at("mesh");
    if (shape.contains("skin") || node.contains("skin"))
      part["skin"] = whole_member(shape.contains("skin") ? shape : node, "skin");
    const Json& weighted =
        !shape.contains("weights") && (same_mesh || shape.value("useNodeWeights", false)) ? node : shape;
    if (weighted.contains("weights")) part["weights"] = weighted.at("weights").get<std::vector<double>>();
    return part;
  }

  GltfDocument document_;
  SceneBuilder& builder_;
  GltfMaterials materials_;
  GltfPhysics physics_;
  std::set<std::size_t> coarser_;
  std::map<std::size_t, int> placed_;
  std::vector<dmat4> frames_;  ///< Of each placed node. A skinned mesh's node loses its own in the scene.
  std::vector<bool> senses_;   ///< Whether each placed node belongs to a trigger body.
};

}  // namespace

void read_gltf(std::string bytes, SceneBuilder& builder) {
  try {
    GltfReader(std::move(bytes), builder).run();
  } catch (const Json::exception& error) {
    const std::string_view reason = error.what();
    fail("its JSON is cut short or not valid glTF ({}); copy or export it again",
         reason.substr(reason.find(' ') + 1, 200));
  } catch (const std::out_of_range&) {
    fail("a node index is out of range; export the file again");
  }
}

}  // namespace aerobake::detail
