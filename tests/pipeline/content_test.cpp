// Which geometry counts, how it is split and framed, and what is warned of.
#include "bodies/plan.hpp"
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

Mesh cube_at(double edge, double x = 0) { return box_at(dvec3(edge), {x, 0, 0}); }

class Content : public Workspace {
 protected:
  json bake_nodes(const std::vector<NamedMesh>& nodes, const std::string& flags = "") {
    return bake_gltf(gltf_json(nodes), flags);
  }
  json bake_gltf(const json& gltf, const std::string& flags = "") {
    write("a.gltf", gltf.dump());
    return bake("a.gltf --law basic " + flags);
  }
  /// Of the file's one body.
  double volume_of(const std::vector<NamedMesh>& nodes) {
    const json bodies = bake_nodes(nodes);
    EXPECT_EQ(bodies.size(), 1U) << nodes.back().name;
    EXPECT_EQ(messages_, "") << nodes.back().name;
    return bodies[0]["volume"];
  }
};

TEST_F(Content, CollisionShapesReplaceTheirOwnersMesh) {
  for (const char* shape : {"UCX_Rock", "UCX_Rock_01", "ubx_rock_00.001", "Rock-col", "Rock_COL.001", "Rock-colonly",
                            "Rock-convcolonly2"}) {
    EXPECT_NEAR(volume_of({{"Rock", cube_at(3)}, {shape, cube_at(1)}}), 1, 1e-5) << shape;
  }
  EXPECT_NEAR(volume_of({{"Rock", cube_at(3)}, {"Shape-colonly", cube_at(1), 0}}), 1, 1e-5);
  EXPECT_NEAR(volume_of({{"Rock", {}}, {"Top", cube_at(3), 0}, {"UCX_Rock_00", cube_at(1)}}), 1, 1e-5);
  EXPECT_NEAR(volume_of({{"Rock-convcol", joined({cube_at(1), cube_at(1, 2)})}}), 3, 1e-5);
  EXPECT_NEAR(volume_of({{"Protocol", cube_at(1)}, {"Rig-noimp", {}}, {"Helper", cube_at(9), 1}}), 1, 1e-5);
}

TEST_F(Content, UnrealNamesAreMatchedAgainstTheFilesOwn) {
  const json bodies = bake_nodes(
      {{"Tree", cube_at(3)}, {"Tree_01", cube_at(3, 9)}, {"UCX_Tree_01", cube_at(1, 9)}, {"UCX_Tree_02", cube_at(2)}});
  ASSERT_THAT(names_in(bodies), ElementsAre("a/Tree", "a/Tree_01"));
  EXPECT_NEAR(bodies[0]["volume"], 8, 1e-5);
  EXPECT_NEAR(bodies[1]["volume"], 1, 1e-5);
}

TEST_F(Content, CoarseSphereAndCapsuleMeshesStandForTrueOnes) {
  EXPECT_NEAR(volume_of({{"Ball", cube_at(3)}, {"USP_Ball", capsule_mesh(0, 1, 1, 4)}}), 4 * pi / 3, 0.03);
  EXPECT_NEAR(volume_of({{"Pill", cube_at(3)}, {"UCP_Pill", turned(capsule_mesh(2, 1, 1, 8), Random(1).rotation())}}),
              4 * pi / 3 + 2 * pi, 0.06);
}

TEST_F(Content, OnlyTheFinestLodCounts) {
  EXPECT_NEAR(volume_of({{"Rock_LOD2", cube_at(3)}, {"Rock_LOD1", cube_at(1)}, {"Rock_lod10", cube_at(2)}}), 1, 1e-5);
  EXPECT_NEAR(volume_of({{"Rock", cube_at(1)}, {"Rock_LOD1", cube_at(2)}}), 1, 1e-5);
  EXPECT_NEAR(volume_of({{"LOD0", {}}, {"Fine", cube_at(1), 0}, {"LOD1", {}}, {"Coarse", cube_at(2), 2}}), 1, 1e-5);
  EXPECT_NEAR(volume_of({{"Rock_LOD0", cube_at(3)}, {"Rock_LOD1", cube_at(2)}, {"UCX_Rock", cube_at(1)}}), 1, 1e-5);
}

TEST_F(Content, GltfRigidBodiesTakeTheCollidersBelowThem) {
  json gltf = gltf_json({{"Cart", cube_at(9)}, {"Wheel", cube_at(9), 0}, {"Ball", {}}, {"Look", cube_at(9), 2}});
  gltf["extensions"]["KHR_implicit_shapes"]["shapes"] = {{{"type", "box"}, {"box", {{"size", {1, 2, 3}}}}},
                                                         {{"type", "sphere"}, {"sphere", {{"radius", 1}}}}};
  const auto physics = [&](std::size_t node) -> json& {
    return gltf["nodes"][node]["extensions"]["KHR_physics_rigid_bodies"];
  };
  physics(0)["motion"] = physics(2)["motion"] = json::object();
  physics(1)["collider"]["geometry"]["shape"] = 0;
  physics(2)["collider"]["geometry"]["shape"] = 1;
  const json bodies = bake_gltf(gltf);
  ASSERT_THAT(names_in(bodies), ElementsAre("a/Ball", "a/Cart"));
  EXPECT_NEAR(bodies[0]["volume"], 4 * pi / 3, 0.03);
  EXPECT_NEAR(bodies[1]["volume"], 6, 1e-5);
}

TEST_F(Content, EachSplitModeGivesItsBodies) {
  const std::vector<NamedMesh> nodes = {
      {"Rock", joined({cube_at(1), subdivided(cube_at(1, 2))})}, {"Rock", cube_at(1, 4)}, {"Rock~2", cube_at(1, 6)}};
  EXPECT_THAT(names_in(bake_nodes(nodes)), ElementsAre("a", "a/Rock", "a/Rock~2", "a/Rock~3"));
  EXPECT_THAT(names_in(bake_nodes(nodes, "--split none")), ElementsAre("a"));
  EXPECT_THAT(names_in(bake_nodes(nodes, "--split nodes")), ElementsAre("a/Rock", "a/Rock~2", "a/Rock~3"));
  EXPECT_EQ(bake_nodes(nodes, "--split islands").size(), 4U);

  write("b.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\ng a\nf 1 2 3\ng b c\nf 1 2 4\ng a\nf 1 3 4\n");
  EXPECT_THAT(names_in(bake("b.obj --split nodes")), ElementsAre("b/a", "b/b c"));
  write("c.obj",
        "o gr\xF6\xDF"
        "e\n" +
            read("b.obj"));
  EXPECT_THAT(names_in(bake("c.obj --split nodes")), ElementsAre("c/gr\uFFFD\uFFFDe"));
  EXPECT_THAT(messages_, HasSubstr("was not saved as UTF-8"));
}

TEST_F(Content, UnitAndUpApplyOnlyWhereTheFormatStatesNone) {
  write("b.obj", obj_text({{"Box", box_at({10, 20, 30}, {0, 100, 15})}}));
  const json body = bake("b.obj --unit cm --up z")[0];
  EXPECT_TRUE(is_near(vector_in(body["size"]), {0.1, 0.3, 0.2}, 1e-6));
  EXPECT_TRUE(is_near(vector_in(body["origin"]), {0, 0.15, -1}, 1e-6));
  EXPECT_TRUE(is_near(vector_in(bake_nodes({{"Box", box_mesh({1, 2, 3})}}, "--unit mm --up z --scale 2")[0]["size"]),
                      {2, 4, 6}, 1e-6));
}

TEST_F(Content, NodeFrameKeepsTheRestPoseAndScale) {
  json gltf = gltf_json({{"Plank", box_at({2, 1, 0.5}, {1, 0, 0})}});
  gltf["nodes"][0].update(
      {{"translation", {5, 6, 7}}, {"rotation", {0, 0, std::sqrt(0.5), std::sqrt(0.5)}}, {"scale", {2, 2, 2}}});
  EXPECT_TRUE(is_near(vector_in(bake_gltf(gltf, "--split nodes")[0]["origin"]), {5, 8, 7}, 1e-5));
  const json body = bake_gltf(gltf, "--split nodes --frame node")[0];
  EXPECT_TRUE(is_near(vector_in(body["origin"]), {2, 0, 0}, 1e-5));
  EXPECT_TRUE(is_near(vector_in(body["size"]), {4, 2, 1}, 1e-5));
  EXPECT_TRUE(is_near(vector_in(body["rest_position"]), {5, 6, 7}, 1e-5));
  EXPECT_NEAR(body["rest_rotation"][2], std::sqrt(0.5), 1e-6);
}

TEST_F(Content, ANodeFrameThatHasNoMeaningStillGivesARigidRestPose) {
  for (const dvec3& axis : {dvec3(0), dvec3(1, 1e-160, 0), dvec3(1e200, 1e200, 0), dvec3(NAN)}) {
    Scene scene;
    Node& node = scene.nodes.emplace_back();
    node.mesh = box_mesh({2, 1, 1});
    node.world[1] = glm::dvec4(axis, 0);
    node.world[3] = glm::dvec4(axis * 1e200, 1);
    Settings settings;
    settings.apply({{"split", "nodes"}, {"frame", "node"}});
    const dmat4 rest = plan_bodies(std::move(scene), settings).bodies.at(0).rest;
    EXPECT_NEAR(glm::determinant(rest), 1, 1e-9);
    EXPECT_EQ(dvec3(rest[3]), dvec3(0));
  }
}

TEST_F(Content, MirroredAxesMirrorTheForceAndTurnTheTorqueAround) {
  write("b.obj", obj_text({{"Shard", shard_mesh(1, {1, 2, 3})}}));
  const std::vector<double> plain =
      shell("aerobake bake -q --law basic b.obj -o a.aero && aerobake eval a.aero", "1 2 3 4 5 6").rows().at(0);
  const std::vector<double> swapped =
      shell("aerobake bake -q --law basic b.obj --axes x,z,y -o a.aero && aerobake eval a.aero", "1 3 2 -4 -6 -5")
          .rows()
          .at(0);
  const double tolerance = 0.01 * glm::length(dvec3(plain[0], plain[1], plain[2]));
  EXPECT_TRUE(is_near(dvec3(swapped[0], swapped[2], swapped[1]), {plain[0], plain[1], plain[2]}, tolerance));
  EXPECT_TRUE(is_near(-dvec3(swapped[3], swapped[5], swapped[4]), {plain[3], plain[4], plain[5]}, tolerance));
}

TEST_F(Content, WarningsNameTheFileTheNodeAndTheRemedy) {
  const auto expect_warning = [&](const char* node, const char* cause) {
    EXPECT_THAT(messages_,
                ::testing::ContainsRegex(fmt::format("^warning: [ab]\\.[a-z]+: .*'{}'.*{}.*; [^\n]+\n$", node, cause)));
  };
  write("b.obj", obj_text({{"Crate", cube_at(600)}}));
  bake("b.obj");
  expect_warning("Crate", "unit");
  EXPECT_THAT(refusal("b.obj --strict"), HasSubstr("--strict"));
  bake("b.obj --strict --unit mm");

  bake_nodes({{"Crate", cube_at(1)}, {"Speck", cube_at(0.1, 80)}});
  expect_warning("Speck", "stray");
  bake_nodes({{"Chip", cube_at(0.05, 20000)}});
  expect_warning("Chip", "precision");
  bake_nodes({{"Crate", cube_at(1)}, {"UCX_Crat_00", cube_at(1)}});
  expect_warning("UCX_Crat_00", "no owner");
  json flat = gltf_json({{"Decal", cube_at(1)}});
  flat["nodes"][0]["scale"] = {1, 0, 1};
  bake_gltf(flat);
  expect_warning("Decal", "flattened");

  bake_nodes(
      {{"Balloon", cube_at(1)}, {"String", box_at({20, 0.002, 0.002}, {10, 0, 0})}, {"Label", sheet_mesh(1.2, 1.2)}});
  EXPECT_EQ(messages_, "");
}

}  // namespace
}  // namespace aerobake::detail
