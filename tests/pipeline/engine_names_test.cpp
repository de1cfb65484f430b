// The names that `--names` gives, for files as an engine would read them.
#include "bodies/engine_names.hpp"

#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

using ::testing::UnorderedElementsAre;

class EngineNames : public Workspace {
 protected:
  /// Each has a mesh of its own, whose volume is its index plus one.
  static json nodes_called(const std::vector<std::string>& names) {
    std::vector<NamedMesh> nodes;
    for (const std::string& name : names) {
      const auto number = static_cast<double>(nodes.size() + 1);
      nodes.push_back({name, box_at({1, 1, number}, {3 * number, 0, 0})});
    }
    return gltf_json(nodes);
  }

  /// "name:volume" for each body.
  std::vector<std::string> named_for(const std::string& engine, const json& gltf) {
    write("a.gltf", gltf.dump());
    std::vector<std::string> lines;
    for (const json& body : bake("a.gltf --split nodes --law basic --model box --names " + engine)) {
      const std::string name = body["name"];
      lines.push_back(fmt::format("{}:{:.0f}", name.substr(2), body["volume"].get<double>()));
    }
    return lines;
  }
};

TEST_F(EngineNames, UnrealGetsNoCharacterThatItForbids) {
  EXPECT_EQ(engine_name("a\"' ,/.|&!~\n\r\t@#(){}[]=;^%$`-b", Names::Unreal), "a" + std::string(27, '_') + "-b");
  EXPECT_THAT(named_for("unreal", nodes_called({"Rock (1)", "a|b#2", "Rock", "Rock", "Rock1", "set:Rock"})),
              UnorderedElementsAre("Rock__1_:1", "a_b_2:2", "Rock:3", "Rock2:4", "Rock1:5", "Rock3:6"));
}

TEST_F(EngineNames, GodotNumbersByTheIndexOfANode) {
  json gltf = nodes_called({"Rock", "Rock", "Rock"});
  gltf["scenes"] = {{{"nodes", {2, 0, 1}}}};
  EXPECT_THAT(named_for("godot", gltf), UnorderedElementsAre("Rock3:3", "Rock:1", "Rock2:2"));
}

TEST_F(EngineNames, GodotCountsNodesWithoutAMeshAndOutsideTheSceneButNoJoints) {
  json gltf = nodes_called({"Rock", "Rock", "Rock", "Rock", "Rock"});
  for (const std::size_t empty : {0U, 2U}) gltf["nodes"][empty].erase("mesh");
  gltf["skins"] = {{{"joints", {2}}}};
  gltf["scenes"] = {{{"nodes", {0, 2, 3, 4}}}};
  EXPECT_THAT(named_for("godot", gltf), UnorderedElementsAre("Rock3:4", "Rock4:5"));
  EXPECT_THAT(named_for("file", gltf), UnorderedElementsAre("Rock:4", "Rock~2:5"));
}

TEST_F(EngineNames, GodotKeepsNoNameFreeForALaterNodeAndNumbersBeforeItDropsASuffix) {
  EXPECT_THAT(named_for("godot", nodes_called({"Rock", "Rock", "Rock2", "Urn-col", "Urn-col", "", ""})),
              UnorderedElementsAre("Rock:1", "Rock2:2", "Rock22:3", "Urn:4", "Urn2:5", "Mesh:6", "Mesh2:7"));
}

TEST_F(EngineNames, GodotNumbersThePiecesOfAFractureSetAfterTheirGroup) {
  write("a.gltf",
        gltf_json({{"Wall", {}}, {"Wall", box_at({1, 1, 1}, {0, 0, 0}), 0}, {"Wall", box_at({1, 1, 1}, {1, 0, 0}), 0}})
            .dump());
  EXPECT_THAT(names_in(bake("a.gltf --law basic --names godot")), ElementsAre("a", "a/Wall2", "a/Wall3"));
}

TEST_F(EngineNames, GodotTakesOtherFormatsInTheOrderOfTheScene) {
  Scene scene;
  scene.nodes.resize(4);
  for (Node& node : scene.nodes) {
    node.name = "Rock";
    node.parent = &node == scene.nodes.data() ? no_node : 0;
  }
  scene.nodes[3].mesh = box_mesh({1, 1, 1});
  scene.nodes[3].bones.assign(scene.nodes[3].mesh.triangles.size(), 2);
  number_nodes_as_godot(scene);
  EXPECT_EQ(scene.nodes[3].numbered_name, "Rock2");
}

}  // namespace
}  // namespace aerobake::detail
