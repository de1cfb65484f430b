// Fracture sets, wrappers and engines' conventions, as the plan of a scene shows them.
#include "base/failure.hpp"
#include "bodies/engine_names.hpp"
#include "geometry/islands.hpp"
#include "import/import.hpp"
#include "support/workspace.hpp"
#include "surface/measures.hpp"

namespace aerobake::detail {
namespace {

using ::testing::IsEmpty;

Mesh slice(double from, double to) { return box_at({to - from, 1, 1}, {(from + to) / 2, 0, 0}); }

Mesh lacking(Mesh mesh, std::ptrdiff_t first, std::ptrdiff_t count) {
  mesh.triangles.erase(mesh.triangles.begin() + first, mesh.triangles.begin() + first + count);
  return mesh;
}

Mesh unwelded(const Mesh& mesh) {
  Mesh soup;
  for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) soup.append(mesh.subset({i}));
  return soup;
}

Mesh merged(const Mesh& mesh) { return weld({mesh.vertices.begin(), mesh.vertices.end()}, mesh.triangles); }

Scene scene_of(const std::vector<NamedMesh>& nodes) {
  Scene scene;
  scene.states_frame = true;
  for (const NamedMesh& named : nodes) {
    Node& node = scene.nodes.emplace_back();
    node.name = named.name;
    node.unnamed = named.name.empty();
    node.mesh = named.mesh;
    node.parent = named.parent;
  }
  return scene;
}

class Recognition : public ::testing::Test {
 protected:
  /// "name<parent:volume" for each whole and piece, where the whole is "*".
  std::vector<std::string> plan(Scene scene, const SettingValues& values = {}) {
    Settings settings;
    settings.apply(values);
    const AssetPlan planned = plan_bodies(std::move(scene), settings);
    warnings_ = planned.warnings;
    const auto name = [](const BodyPlan& body) { return body.name.empty() ? "*" : body.name; };
    std::vector<std::string> lines;
    for (const BodyPlan& body : planned.bodies) {
      if (body.is_node) continue;
      const std::string parent =
          body.parent == no_node ? "" : "<" + name(planned.bodies[static_cast<std::size_t>(body.parent)]);
      lines.push_back(fmt::format("{}{}:{:.2g}", name(body), parent, measure(find_surface(body.mesh, 0.02)).volume));
    }
    return lines;
  }
  /// Of a scene that draws no warning.
  std::vector<std::string> bodies(const std::vector<NamedMesh>& nodes, const SettingValues& values = {}) {
    std::vector<std::string> lines = plan(scene_of(nodes), values);
    EXPECT_THAT(warnings_, IsEmpty()) << nodes.back().name;
    return lines;
  }

  std::vector<std::string> warnings_;
};

TEST_F(Recognition, PartsThatFitAreASetWhateverTheirNamesAndWithAMarginToo) {
  EXPECT_THAT(bodies({{"a", slice(0, 1)}, {"b", slice(1, 4)}}), ElementsAre("*:4", "a<*:1", "b<*:3"));
  EXPECT_THAT(bodies({{"a", slice(0, 0.999)}, {"b", slice(1.001, 4)}}), ElementsAre("*:4", "a<*:1", "b<*:3"));
  const Mesh pane = box_mesh({1, 0.004, 1});
  EXPECT_EQ(bodies({{"a", pane}, {"b", moved(pane, {1, 0, 0})}}).size(), 3U);

  Scene wall = import_scene(AEROBAKE_SOURCE_DIR "/sample_assets/wall.glb", {});
  const std::size_t named = plan_bodies(wall, {}).bodies.size();
  Mesh all;
  for (Node& node : wall.nodes) {
    node.name = "Object";
    all.append(node.mesh);
  }
  EXPECT_EQ(plan_bodies(wall, {}).bodies.size(), named);
  EXPECT_EQ(plan_bodies(scene_of({{"Wall", all}}), {}).bodies.size(), named);
}

TEST_F(Recognition, PartsThatOnlyTouchOrThatOverlapAreOneBody) {
  std::vector<NamedMesh> table = {{"Top", box_at({2, 0.1, 1}, {0, 1.05, 0})}};
  for (const double x : {-0.9, 0.9}) {
    for (const double z : {-0.4, 0.4}) table.push_back({"Leg", box_at({0.2, 1, 0.2}, {x, 0.5, z})});
  }
  EXPECT_THAT(bodies(table), ElementsAre("*:0.36"));
  EXPECT_THAT(bodies({{"a", slice(0, 2)}, {"b", slice(1, 3)}}), ElementsAre("*:3"));
  EXPECT_THAT(bodies({{"convex_0", slice(0, 1)}, {"convex_1", slice(1, 3)}}), ElementsAre("*:3"));
  EXPECT_THAT(bodies({{"Crate", slice(0, 3)}, {"UCX_Crate_00", slice(0, 1)}, {"UCX_Crate_01", slice(1, 3)}}),
              ElementsAre("*:3"));
}

TEST_F(Recognition, CoarserSiblingsBecomeTheParentsOfWhatFillsThem) {
  for (const char* stem : {"Part", "chunk_"}) {
    const auto named = [&](const char* pattern) { return fmt::format(fmt::runtime(pattern), stem); };
    EXPECT_THAT(bodies({{named("{}1"), slice(0, 1)},
                        {named("{}2"), slice(1, 3)},
                        {named("{}3"), slice(0, 3)},
                        {named("{}4"), slice(3, 7)}}),
                ElementsAre("*:7", named("{}3<*:3"), named("{0}1<{0}3:1"), named("{0}2<{0}3:2"), named("{}4<*:4")));
  }
  EXPECT_THAT(bodies({{"Intact", slice(0, 4)}, {"a", slice(0, 1)}, {"b", slice(1, 4)}}),
              ElementsAre("*:4", "a<*:1", "b<*:3"));
}

TEST_F(Recognition, SolidsOfOneMeshArePiecesHoweverItsVerticesAreShared) {
  const Mesh row = joined({slice(0, 1), slice(1, 3), moved(slice(0, 1), {0, 1, 0})});
  for (const Mesh& mesh : {row, merged(row), unwelded(row), scaled(merged(row), {-1, 1, 1})}) {
    EXPECT_THAT(bodies({{"W", mesh}}, {{"split", "islands"}}), ElementsAre("W:1", "W~2:2", "W~3:1"));
    EXPECT_THAT(bodies({{"W", mesh}}), ElementsAre("*:4", "W<*:1", "W~2<*:2", "W~3<*:1"));
  }
  EXPECT_EQ(find_islands(unwelded(capsule_mesh(1, 1, 1, 16))).size(), 1U);
  Mesh both_sides = slice(0, 1);
  for (const Indices& t : slice(0, 1).triangles) both_sides.triangles.push_back({t[0], t[2], t[1]});
  EXPECT_EQ(find_islands(unwelded(both_sides)).size(), 1U);
}

TEST_F(Recognition, DoubtNamesTheSetting) {
  plan(
      scene_of({{"Floor", box_at({9, 1, 9}, {0, -3, 0})}, {"a", slice(0, 1)}, {"b", slice(1, 2)}, {"c", slice(2, 3)}}));
  EXPECT_THAT(warnings_,
              ElementsAre(::testing::AllOf(HasSubstr("'a'"), HasSubstr("`pieces`"), HasSubstr("--split none"))));
  std::vector<NamedMesh> flying;
  flying.reserve(9);
  for (int i = 0; i < 9; ++i) flying.push_back({fmt::format("Rock.{:03}", i), slice(2 * i, 2 * i + 0.5 + 0.1 * i)});
  plan(scene_of(flying));
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("--split nodes")));
  EXPECT_EQ(bodies(flying, {{"split", "none"}}).size(), 1U);
}

TEST_F(Recognition, MeshesOnChildrenBelongToTheNamedNode) {
  const Mesh outer = lacking(slice(0, 1), 0, 2);
  const Mesh inner = lacking(slice(0, 1), 2, 10);
  EXPECT_THAT(bodies({{"Sketchfab_model", {}},
                      {"A", {}, 0},
                      {"A_Clay_0", outer, 1},
                      {"A_Cut_0", inner, 1},
                      {"B", {}, 0},
                      {"Object_9", slice(1, 3), 4}}),
              ElementsAre("*:3", "A<*:1", "B<*:2"));
  EXPECT_THAT(bodies({{"Sketchfab_model", {}},
                      {"GLTF_SceneRootNode", {}, 0},
                      {"Urn_0", {}, 1},
                      {"Object_4", slice(0, 3), 2},
                      {"UCX_Urn_00_1", {}, 1},
                      {"Object_6", slice(0, 1), 4}}),
              ElementsAre("*:1"));
  EXPECT_THAT(bodies({{"Urn", {}}, {"", slice(0, 3), 0}, {"UCX_Urn", {}}, {"", outer, 2}, {"", inner, 2}},
                     {{"split", "nodes"}}),
              ElementsAre("Urn:1"));
  EXPECT_THAT(bodies({{"W", {}}, {"W_Part_0", slice(0, 1), 0}, {"W_Part_1", slice(1, 3), 0}}),
              ElementsAre("*:3", "W_Part_0<*:1", "W_Part_1<*:2"));
}

TEST_F(Recognition, ConventionsAreReadThroughNamespacesAndBlendersMeshNames) {
  EXPECT_THAT(bodies({{"set:a:Urn", slice(0, 3)}, {"set:a:UCX_Urn_00", slice(0, 1)}}), ElementsAre("*:1"));
  EXPECT_THAT(bodies({{"set:Urn", slice(0, 3)}, {"UCX_Urn", slice(0, 1)}}), ElementsAre("*:1"));
  for (const char* shape : {"UCX_Urn_00_Cube.001", "UCX_Urn_Urn_Cube.002", "Urn-colonly_Shape", "UCX_Urn.001_Clay"}) {
    Scene scene = scene_of({{"Urn_Cube", slice(0, 3)}, {shape, slice(0, 1)}});
    scene.states_frame = false;
    EXPECT_THAT(plan(scene), ElementsAre("*:1")) << shape;
  }
}

TEST_F(Recognition, LevelsOfDetailAreKnownByTheirGroupOrByAnyPlaceInTheName) {
  for (const auto& [fine, coarse] :
       {std::pair("LOD0_Urn", "LOD1_Urn"), {"LOD_Urn0", "LOD_Urn1"}, {"Urn_LOD0_a", "Urn_LOD1_a"}})
    EXPECT_THAT(bodies({{coarse, slice(0, 1.2)}, {fine, slice(0, 1)}}), ElementsAre("*:1")) << fine;
  EXPECT_THAT(bodies({{"Urn_LODGroup", {}}, {"far", slice(0, 1.2), 0}, {"near", subdivided(slice(0, 1)), 0}}),
              ElementsAre("*:1"));
  EXPECT_THAT(bodies({{"LODs", {}}, {"left", slice(0, 1), 0}, {"right", slice(2, 3), 0}}), ElementsAre("*:2"));
  EXPECT_THAT(bodies({{"Explode1", slice(0, 1)}, {"Explode2", slice(2, 3)}}), ElementsAre("*:2"));
  Scene stated = scene_of({{"Urn", {}}, {"near", slice(0, 1), 0}, {"far", slice(0, 5), 0}});
  stated.nodes[0].lod_group = true;
  EXPECT_THAT(plan(stated), ElementsAre("*:1"));
}

TEST_F(Recognition, GodotsAndUnrealsOwnRulesHold) {
  for (const char* gone : {"Floor-navmesh", "Wall_OccOnly.001", "Rig$noimp_old"})
    EXPECT_THAT(bodies({{"Urn", slice(0, 1)}, {gone, slice(2, 5)}}), ElementsAre("*:1")) << gone;
  EXPECT_THAT(bodies({{"Urn-occ", slice(0, 3)}, {"Urn$colonly", slice(0, 1)}}), ElementsAre("*:1"));
  const Mesh gapped = joined({slice(0, 1), slice(2, 3)});
  EXPECT_THAT(bodies({{"Urn", slice(5, 6)}, {"Urn-rigid", gapped}, {"Cup-rigid", slice(7, 9)}}),
              ElementsAre("Urn:1", "Urn-rigid:3", "Cup-rigid:2"));
  // Unreal wraps each connected part on its own.
  const Mesh open = lacking(gapped, 0, 2);
  EXPECT_THAT(bodies({{"Urn", slice(0, 5)}, {"UCX_Urn", open}}), ElementsAre("*:2"));
}

TEST_F(Recognition, HiddenMeshesCountOnlyAsShapesOrPieces) {
  const auto hiding = [&](const std::vector<NamedMesh>& nodes) {
    Scene scene = scene_of(nodes);
    for (std::size_t i = 1; i < nodes.size(); ++i) scene.nodes[i].hidden = true;
    return plan(scene);
  };
  EXPECT_THAT(hiding({{"Urn", slice(0, 1)}, {"Variant", slice(0, 3)}}), ElementsAre("*:1"));
  EXPECT_THAT(hiding({{"Urn", slice(0, 1)}, {"UCX_Urn", slice(0, 3)}}), ElementsAre("*:3"));
  EXPECT_THAT(hiding({{"Urn", slice(0, 3)}, {"a", slice(0, 1)}, {"b", slice(1, 3)}}),
              ElementsAre("*:3", "a<*:1", "b<*:2"));
}

TEST_F(Recognition, BodiesTakeTheNamesThatAnEngineShows) {
  EXPECT_EQ(engine_name("Jar_cell.001-convcol", Names::Godot), "Jar_cell_001");
  EXPECT_EQ(engine_name("Jar-col.002", Names::Godot), "Jar_002");
  EXPECT_EQ(engine_name("set:Jar.001", Names::Unreal), "Jar_001");
  const std::vector<NamedMesh> twice = {{"A.1", slice(0, 1)}, {"A.1", slice(2, 4)}};
  EXPECT_THAT(bodies(twice, {{"split", "nodes"}, {"names", "godot"}}), ElementsAre("A_1:1", "A_12:2"));
  EXPECT_THAT(bodies(twice, {{"split", "nodes"}, {"names", "unity"}}), ElementsAre("A.1:1", "A.1 1:2"));
}

TEST_F(Recognition, LostFacesAreClosedButMouthsStayOpen) {
  const Mesh ball = capsule_mesh(0, 1, 1, 32);
  for (const Mesh& holed : {lacking(ball, 500, 1), lacking(ball, 500, 8), unwelded(lacking(ball, 500, 1))})
    EXPECT_THAT(bodies({{"Scan", holed}}), ElementsAre("*:4.1"));
  const Mesh cup = lathe_mesh({{0, 0}, {1, 0}, {1, 3}}, 16);
  const Mesh bottle = lathe_mesh({{0, 0}, {1, 0}, {1, 4}, {0.3, 5}, {0.3, 6}}, 16);
  for (const Mesh& open : {cup, bottle, lacking(slice(0, 1), 0, 2)})
    EXPECT_THAT(bodies({{"Open", open}}), ElementsAre("*:0"));
  EXPECT_THAT(bodies({{"chunk_1", lacking(slice(0, 1), 0, 1)}, {"chunk_2", slice(1, 3)}}),
              ElementsAre("*:3", "chunk_1<*:1", "chunk_2<*:2"));
}

TEST_F(Recognition, APieceThatIsLeftOutAndAGiantDoorAreWarnedOf) {
  plan(scene_of({{"chunk_1", slice(0, 1)},
                 {"chunk_2", slice(1, 2)},
                 {"chunk_3", scaled(slice(2, 3), {1, 0, 0})},
                 {"chunk_4", {}}}));
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("'chunk_3' has no area"), HasSubstr("'chunk_4' has no area")));
  plan(scene_of({{"Door", box_mesh({90, 210, 5})}}));
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("unit is suspect")));
  EXPECT_EQ(bodies({{"Ship", box_mesh({30, 30, 210})}}, {{"unit", "m"}}).size(), 1U);
}

TEST_F(Recognition, SpheresThatTheBakerMakesAreHeldToTheLimit) {
  std::vector<NamedMesh> nodes = {{"Heap", slice(0, 1)}};
  for (int i = 0; i < 300; ++i)
    nodes.push_back({fmt::format("USP_Heap_{}", i), moved(capsule_mesh(0, 1, 1, 4), {0.1 * i, 0, 0})});
  EXPECT_LT(plan_bodies(scene_of(nodes), {}).bodies.at(0).mesh.triangles.size(), 80'000U);
  EXPECT_THROW(plan(scene_of(nodes), {{"max_triangles", "10000"}}), Failure);
}

}  // namespace
}  // namespace aerobake::detail
