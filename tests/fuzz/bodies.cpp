// Node names and hierarchies, as the bodies stage reads them.
//
// The first line holds settings as `key=value`. Each other is a node: `PARENT SHAPE X SCALE NAME`.
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <set>

#include "base/text.hpp"
#include "fuzz/targets.hpp"
#include "geometry/solids.hpp"
#include "import/scene_builder.hpp"

namespace aerobake::detail {
namespace {

bool is_finite_point(const dvec3& point) { return std::isfinite(point.x + point.y + point.z); }

void check_mesh(const Mesh& mesh) {
  for (const dvec3& vertex : mesh.vertices) require(is_finite_point(vertex), "vertices are finite");
  for (const Indices& triangle : mesh.triangles) {
    for (const std::uint32_t index : triangle) require(index < mesh.vertices.size(), "indices are in range");
  }
}

Settings settings_in(std::string_view line) {
  SettingValues values;
  for (const std::string_view word : split(line, " ")) {
    const std::vector<std::string_view> sides = split(word, "=");
    if (sides.size() == 2) values[std::string(sides[0])] = sides[1];
  }
  Settings settings;
  settings.apply(values);
  settings.part_rules = {{{"*skip*"}, {{"skip", "true"}}}, {{"*wire*"}, {{"porosity", "0.5"}}}};
  return settings;
}

/// `shape` has a letter for each of: box, sheet, rigid body, collider, and triangles dealt out to bones.
void add_fuzzed_node(std::string_view line, SceneBuilder& builder) {
  const auto count = static_cast<int>(builder.scene().nodes.size());
  const std::int64_t parent = parse_integer(take_word(line)).value_or(no_node);
  const std::string_view shape = take_word(line);
  const auto has = [&](char letter) { return shape.find(letter) != std::string_view::npos; };
  const dvec3 place(parse_number(take_word(line)).value_or(0), 0, 0);
  const dvec3 scale(1, parse_number(take_word(line)).value_or(1), 1);
  const int index = builder.add_node(trim(line), parent >= 0 && parent < count ? static_cast<int>(parent) : no_node,
                                     glm::scale(glm::translate(dmat4(1), place), scale));
  if (has('b')) builder.set_mesh(index, box_mesh({1, 2, 3}));
  if (has('s')) builder.set_mesh(index, Mesh{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}}});

  Node& node = builder.scene().nodes.back();
  if (has('r')) node.role = NodeRole::RigidBody;
  if (has('c') && node.parent != no_node) node.role = NodeRole::Collider;
  for (std::size_t i = 0; i < node.mesh.triangles.size() && has('d'); ++i)
    node.bones.push_back(std::max(count - 1 - static_cast<int>(i % 2), no_node));
}

}  // namespace

void check_scene(const Scene& scene) {
  const auto count = static_cast<int>(scene.nodes.size());
  std::size_t triangles = 0;
  int index = 0;
  for (const Node& node : scene.nodes) {
    require(node.parent >= no_node && node.parent < index++, "a parent comes before its children");
    require(node.name == clean_name(node.name), "names are valid UTF-8");
    require(node.bones.empty() || node.bones.size() == node.mesh.triangles.size(), "each triangle has a bone");
    for (const int bone : node.bones) require(bone >= no_node && bone < count, "bones are nodes");
    check_mesh(node.mesh);
    triangles += node.mesh.triangles.size();
  }
  require(triangles <= fuzz_limits.triangles, "the limit on triangles holds");
}

void check_planning(Scene scene, const Settings& settings) {
  AssetPlan plan;
  if (!succeeds([&] { plan = plan_bodies(std::move(scene), settings); })) return;
  require(!plan.bodies.empty(), "a plan has a body");
  std::set<std::string> names;
  for (const BodyPlan& body : plan.bodies) {
    require(names.insert(body.name).second && body.name == clean_name(body.name), "names are distinct and valid");
    require(!body.mesh.empty(), "a body has triangles");
    require(body.weights.empty() || body.weights.size() == body.mesh.triangles.size(), "each triangle has a weight");
    check_mesh(body.mesh);
    require(is_finite_point(body.rest[3]) && std::abs(glm::determinant(body.rest) - 1) < 1e-3, "a rest pose is rigid");
    std::size_t depth = 0;
    for (int above = body.parent; above != no_node; above = plan.bodies.at(static_cast<std::size_t>(above)).parent)
      require(++depth < plan.bodies.size(), "parents form no loop");
  }
}

void fuzz_bodies(const std::string& bytes) {
  succeeds([&] {
    std::string_view rest = bytes;
    const Settings settings = settings_in(take_line(rest));
    SideFiles side_files;
    SceneBuilder builder("fuzz", fuzz_limits, side_files);
    while (!rest.empty()) add_fuzzed_node(take_line(rest), builder);
    check_planning(std::move(builder.scene()), settings);
  });
}

}  // namespace aerobake::detail
