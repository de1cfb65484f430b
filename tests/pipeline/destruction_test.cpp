#include "accuracy/clusters.hpp"
#include "accuracy/debris.hpp"
#include "aerobake/bank_builder.hpp"
#include "bank/bank_contents.hpp"
#include "import/import.hpp"
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

/// The part of a 4 m beam from `from` to `to`.
Mesh beam(double from, double to) { return box_at({to - from, 1, 1}, {(from + to) / 2, 0, 0}); }

class Destruction : public Workspace {
 protected:
  /// "name<parent:volume" for each whole and piece.
  std::vector<std::string> tree_of(const json& gltf, const std::string& flags = "") {
    write("s.gltf", gltf.dump());
    std::vector<std::string> lines;
    for (const json& body : bake("s.gltf --law basic " + flags)) {
      if (body["role"] == "node") continue;
      lines.push_back(fmt::format("{}<{}:{:.2g}", body["name"].get<std::string>(),
                                  body["parent"].is_null() ? "" : body["parent"].get<std::string>(),
                                  body["volume"].get<double>()));
    }
    return lines;
  }

  json reported_bodies(const std::string& arguments) {
    bake(arguments + " --report r.json");
    return json::parse(read("r.json"))["assets"][0]["bodies"];
  }
};

TEST_F(Destruction, BlenderCellsAndTheOriginalLeftBesideThem) {
  const std::vector<NamedMesh> cells = {{"Beam_cell", beam(0, 1)}, {"Beam_cell.001", beam(1, 4)}};
  EXPECT_THAT(tree_of(gltf_json(cells)), ElementsAre("s<:4", "s/Beam_cell<s:1", "s/Beam_cell.001<s:3"));
  EXPECT_EQ(tree_of(gltf_json({{"Beam", beam(0, 4)}, cells[0], cells[1]})), tree_of(gltf_json(cells)));
  EXPECT_THAT(tree_of(gltf_json({cells[0], cells[1], {"Post_cell", beam(4, 5)}, {"Post_cell.001", beam(5, 6)}})),
              ::testing::Contains("s/Post<s:2"));
}

TEST_F(Destruction, HoudiniPiecesImplyTheirParents) {
  EXPECT_THAT(tree_of(gltf_json({{"piece0", beam(0, 1)}, {"piece1-0", beam(1, 2)}, {"piece1-1", beam(2, 4)}})),
              ElementsAre("s<:4", "s/piece0<s:1", "s/piece1<s:3", "s/piece1-0<s/piece1:1", "s/piece1-1<s/piece1:2"));
}

TEST_F(Destruction, AParentChunkIsABodyOfItsOwnAndIsNeverSummedWithItsChildren) {
  // The children stick out of their parent, so a sum would show.
  const json gltf = gltf_json({{"chunk_0", beam(0, 4)},
                               {"chunk_1", beam(0, 1), 0},
                               {"chunk_2", beam(1, 5), 0},
                               {"collisionHull_1_0", beam(0, 0.5), 1}});
  EXPECT_THAT(tree_of(gltf), ElementsAre("s<:4", "s/chunk_0<s:4", "s/chunk_1<s/chunk_0:0.5", "s/chunk_2<s/chunk_0:4"));
  EXPECT_THAT(tree_of(gltf, "--split none"), ElementsAre("s<:4"));
}

TEST_F(Destruction, ASkinnedBlastMeshIsSplitByBoneButACharacterIsNot) {
  const auto skinned = [](const std::string& prefix) {
    json gltf = gltf_json(
        {{"Mesh", joined({beam(0, 1), beam(1, 4)})}, {prefix + "0", {}}, {prefix + "1", {}, 1}, {prefix + "2", {}, 1}});
    std::vector<float> joints;
    std::vector<float> weights;
    for (int vertex = 0; vertex < 72; ++vertex) {
      joints.insert(joints.end(), {vertex < 36 ? 0.0F : 1.0F, 0, 0, 0});
      weights.insert(weights.end(), {1, 0, 0, 0});
    }
    const int first = add_accessor(gltf, joints, "VEC4", 4);
    add_accessor(gltf, weights, "VEC4", 4);
    gltf["meshes"][0]["primitives"][0]["attributes"].update({{"JOINTS_0", first}, {"WEIGHTS_0", first + 1}});
    gltf["skins"][0]["joints"] = {2, 3};
    gltf["nodes"][0]["skin"] = 0;
    return gltf;
  };
  EXPECT_THAT(tree_of(skinned("chunk_")), ElementsAre("s<:4", "s/chunk_1<s:1", "s/chunk_2<s:3"));
  EXPECT_THAT(tree_of(skinned("spine_"), "--split nodes"), ElementsAre("s/Mesh<:4"));
}

TEST_F(Destruction, BlastsSkinnedFbxIsSplitByBoneWithItsHierarchy) {
  // Three tetrahedra: the root chunk, and its two halves.
  std::string objects = R"(Geometry: 1, "Geometry::Rock", "Mesh" {
    Vertices: *36 {
      a: 0,0,0,2,0,0,0,3,0,0,0,2, 0,0,0,2,0,0,0,3,0,0,0,0.5, 0,0,0.5,2,0,0,0,3,0,0,0,2
    }
    PolygonVertexIndex: *36 {
      a: 0,1,-3,0,1,-4,0,2,-4,1,2,-4, 4,5,-7,4,5,-8,4,6,-8,5,6,-8, 8,9,-11,8,9,-12,8,10,-12,9,10,-12
    }
  }
  Model: 2, "Model::Rock", "Mesh" {
  }
  Deformer: 3, "Deformer::Skin", "Skin" {
  }
  )";
  std::string links = "C: \"OO\",2,0\nC: \"OO\",1,2\nC: \"OO\",3,1\n";
  for (int chunk = 0; chunk < 3; ++chunk) {
    objects += fmt::format(R"(Model: 1{0}, "Model::chunk_{0}", "LimbNode" {{
    }}
    Deformer: 2{0}, "SubDeformer::", "Cluster" {{
      Indexes: *4 {{
        a: {1},{2},{3},{4}
      }}
      Weights: *4 {{
        a: 1,1,1,1
      }}
      Transform: {5}
      TransformLink: {5}
    }}
    )",
                           chunk, 4 * chunk, 4 * chunk + 1, 4 * chunk + 2, 4 * chunk + 3,
                           "*16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1\n}");
    links += fmt::format("C: \"OO\",1{0},{1}\nC: \"OO\",2{0},3\nC: \"OO\",1{0},2{0}\n", chunk, chunk == 0 ? 0 : 10);
  }
  write("s.fbx",
        "; FBX 7.4.0\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: {\n"
        "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",100\n}\n}\nObjects: {\n" +
            objects + "}\nConnections: {\n" + links + "}\n");
  const json bodies = bake("s.fbx --law basic");
  ASSERT_THAT(names_in(bodies), ElementsAre("s", "s/chunk_0", "s/chunk_1", "s/chunk_2"));
  EXPECT_NEAR(bodies[0]["volume"], 2, 1e-4);
  EXPECT_NEAR(bodies[3]["volume"], 1.5, 1e-4);
  EXPECT_EQ(bodies[3]["parent"], "s/chunk_0");
}

TEST_F(Destruction, OnlyWholeWordsOrTheConfiguredPatternMarkPieces) {
  EXPECT_EQ(tree_of(gltf_json({{"WallShard01", beam(0, 1)}, {"wall_frag_2", beam(1, 4)}})).size(), 3U);
  const json plain = gltf_json({{"mantelpiece", beam(0, 1)}, {"fragile", beam(2, 4)}});
  EXPECT_EQ(tree_of(plain).size(), 1U);
  EXPECT_EQ(tree_of(plain, "--pieces '*e'").size(), 3U);
}

TEST_F(Destruction, CommandsTakeTheWholeByDefaultAndHintAtThePiece) {
  tree_of(gltf_json({{"Jar_cell", beam(0, 1)}, {"Jar_cell.001-convcol", beam(1, 4)}}));
  EXPECT_EQ(run("eval out.aero", "1 0 0 0 0 0").out, run("eval out.aero --body s", "1 0 0 0 0 0").out);
  EXPECT_THAT(run("eval out.aero --body Jar_cell_001").err,
              ::testing::AllOf(HasSubstr("'s/Jar_cell.001-convcol'"), HasSubstr("--names godot")));
  EXPECT_THAT(run("eval out.aero --body Jar_cel").err, HasSubstr("'s/Jar_cell'"));
}

TEST_F(Destruction, PiecesThatFlyAlikeAsBoxesGetThemAndEqualPiecesShareTheirData) {
  std::vector<NamedMesh> nodes = {{"chunk_a_wing", scaled(cylinder_mesh(0.8, 0.04, 0.04, 64), {1, 1, 0.1})},
                                  {"chunk_big", moved(shard_mesh(1, {3, 2, 1}), {0, 4, 0})}};
  for (int i = 0; i < 20; ++i)
    nodes.push_back({fmt::format("chunk_{:02}", i), moved(shard_mesh(2, {0.2, 0.2, 0.2}), {0.37 * i, 1, 0})});
  write("s.obj", obj_text(nodes));
  const json automatic = reported_bodies("s.obj --split nodes");
  for (const json& body : automatic)
    EXPECT_EQ(body["model"], body["name"] == "s/chunk_a_wing" ? "table" : "box") << body["name"];
  bake("s.obj --split nodes --model table --cells 3");
  EXPECT_LT(read("out.aero").size(), 4 * 3072U);
}

TEST_F(Destruction, ABudgetIsNeverPassedAndBuysTheMostWhereItMatters) {
  std::vector<NamedMesh> nodes;
  nodes.reserve(12);
  for (unsigned i = 0; i < 12; ++i)
    nodes.push_back({fmt::format("chunk_{}", i), moved(shard_mesh(i, dvec3(i == 7 ? 0.9 : 0.2)), {i, 0, 0})});
  write("s.obj", obj_text(nodes));
  double last_error = 1e9;
  for (const int budget : {3000, 5000, 12000, 40000}) {
    const json bodies = reported_bodies(fmt::format("s.obj --law basic --split nodes --budget {}", budget));
    EXPECT_LE(read("out.aero").size(), static_cast<std::size_t>(budget));
    EXPECT_EQ(bodies[7]["model"], budget > 3000 ? "table" : "box");
    double error = 0;
    for (const json& body : bodies) error += body["error"].get<double>();
    EXPECT_LT(error, last_error);
    last_error = error;
  }
  EXPECT_THAT(refusal("s.obj --budget 1KB"), HasSubstr("raise --budget"));
}

TEST_F(Destruction, ARoomyBudgetKeepsTheTumble) {
  write_box("box.obj");
  for (const std::string flags : {"--model table", "--model table --cells 2", "--model box", "--cells 1"}) {
    bake("box.obj --budget 1MB " + flags);
    EXPECT_TRUE(traits_of(read_bank(read("out.aero")).bodies.at(0).header().kind).turning) << flags;
  }
}

TEST_F(Destruction, TheLeastBudgetStillTakesEightyBytesForEachShape) {
  std::vector<NamedMesh> nodes;
  nodes.reserve(10);
  for (unsigned i = 0; i < 10; ++i)
    nodes.push_back({fmt::format("c{}", i), moved(shard_mesh(i, dvec3(0.2)), {i, 0, 0})});
  write("s.obj", obj_text(nodes));
  for (const char* model : {"auto", "box", "table --cells 2"}) {
    // The basic law has the linear kinds alone.
    bake(fmt::format("s.obj --split nodes --law basic --model {}", model));
    const std::size_t linear = read("out.aero").size();
    bake(fmt::format("s.obj --split nodes --model {} --budget {}", model, linear));
    EXPECT_EQ(read("out.aero").size(), linear) << model;
  }
}

TEST_F(Destruction, ClustersUnderTheDefaultLawAreCloseToABakeOfTheSamePieces) {
  const AssetPlan plan = plan_bodies(import_scene(AEROBAKE_SOURCE_DIR "/sample_assets/wall.glb", {}), {});
  std::vector<double> errors;
  for (const auto& [count, trials] : cluster_errors(plan, {})) {
    for (const RatioErrors& trial : trials) errors.push_back(trial.front());
  }
  EXPECT_LE(median_of(errors), 0.2);
}

TEST_F(Destruction, ClustersMatchABakeOfTheSamePiecesInEitherFrame) {
  // Two rows of four bricks.
  std::vector<NamedMesh> bricks(8);
  for (std::size_t i = 0; i < 8; ++i) bricks[i] = {fmt::format("chunk_{}", i), box_mesh({0.998, 0.498, 0.4})};
  json gltf = gltf_json(bricks);
  for (std::size_t i = 0; i < 8; ++i)
    gltf["nodes"][i].update({{"translation", {i % 4, i < 4 ? 0 : 0.5, 0}}, {"rotation", {0, i % 2, 0, 1 - i % 2}}});
  const Baked solid(box_at({1.998, 0.998, 0.4}, {1.5, 0.25, 0}), {{"model", "box"}});

  for (const char* frame : {"asset", "node"}) {
    tree_of(gltf, std::string("--frame ") + frame);
    const HeldBank held(read("out.aero"));
    const std::uint32_t middle[] = {2, 3, 6, 7, 3};
    CustomBody cluster;
    ASSERT_EQ(cluster.make_cluster(held.bank(), middle, 5), Status::Ok);
    EXPECT_LT(difference(cluster.body(), solid.body()), 0.1);
    EXPECT_NEAR(wrench_of(cluster.body(), {{1, 0, 0}, {}}, {}).linear.x, -1.225 * 0.4, 0.01);
    EXPECT_NEAR(cluster.body().info().volume, 4 * 0.998 * 0.498 * 0.4, 1e-4);
    EXPECT_TRUE(is_near(cluster.body().info().centroid, {1.5, 0.25, 0}, 1e-4));
    EXPECT_NEAR(cluster.body().info().inertia_per_kg.zz, solid.info().inertia_per_kg.zz, 2e-3);

    const std::uint32_t stranger[] = {1, 99};
    EXPECT_EQ(cluster.make_cluster(held.bank(), stranger, 2), Status::NotAFractureSet);
    EXPECT_EQ(cluster.make_cluster(held.bank(), stranger, 0), Status::InvalidArgument);
  }
}

TEST(BankBuilder, BakesHullsTrianglesAndSetsFromMemoryInAnyOrder) {
  const auto hull = [](const Mesh& mesh) {
    Geometry geometry;
    geometry.hulls.emplace_back(1, narrow(mesh.bounds().center()));
    for (const dvec3& vertex : mesh.vertices) geometry.hulls[0].push_back(narrow(vertex));
    return geometry;
  };
  const Geometry triangle = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {0, 1, 2}, {}};
  const std::vector<FracturePiece> pieces = {
      {"left", {}}, {"a", hull(beam(0, 1)), 0}, {"b", hull(beam(1, 2)), 0}, {"right", hull(beam(2, 4))}};
  BankBuilder forward;
  forward.add_body("flat", hull(sheet_mesh(2, 1)));
  forward.add_body("triangle", triangle);
  forward.add_fracture_set("beam", pieces);
  const std::vector<std::uint8_t> bytes = forward.bytes();
  Bank bank;
  ASSERT_EQ(bank.open(bytes.data(), bytes.size()), Status::Ok);
  EXPECT_NEAR(bank.find("flat").info().area, 4, 1e-5);
  EXPECT_NEAR(bank.find("beam").info().volume, 4, 1e-3);
  EXPECT_NEAR(bank.find("beam/left").info().volume, 2, 1e-3);
  EXPECT_EQ(bank.find("beam/b").info().parent, bank.find("beam/left").index());

  BankBuilder part;
  part.add_fracture_set("beam", pieces);
  BankBuilder backward;
  backward.add_body("triangle", triangle);
  backward.add_bank(part.bytes().data(), part.bytes().size());
  backward.add_body("flat", hull(sheet_mesh(2, 1)));
  EXPECT_THROW(backward.add_body("flat", triangle), BakeError);
  EXPECT_THROW(backward.add_body("nan", {{{NAN, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {0, 1, 2}, {}}), BakeError);
  EXPECT_THROW(backward.add_body("index", {triangle.vertices, {0, 1, 3}, {}}), BakeError);
  EXPECT_THROW(backward.add_body("empty", {}), BakeError);
  EXPECT_THROW(backward.add_body("cells", triangle, {Law::Basic, ModelChoice::Table, 17}), BakeError);
  EXPECT_EQ(backward.bytes(), bytes);
}

}  // namespace
}  // namespace aerobake::detail
