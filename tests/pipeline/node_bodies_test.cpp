// Every mesh of a file can be found by its name, and colliders stand for the right ones.
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

class NodeBodies : public Workspace {
 protected:
  static std::vector<NamedMesh> table() {
    return {{"Top", box_at({2, 0.1, 1}, {0, 1, 0})},
            {"Leg", box_at({0.1, 1, 0.1}, {-0.8, 0.5, 0})},
            {"Leg", box_at({0.1, 1, 0.1}, {0.8, 0.5, 0})}};
  }
  static std::vector<NamedMesh> wall(const std::string& stem = "Wall_cell") {
    return {{stem, box_at({1, 1, 0.25}, {0, 0.5, 0})}, {stem + ".001", box_at({3, 1, 0.25}, {2, 0.5, 0})}};
  }
  static std::vector<std::string> roles_in(const json& bodies) {
    std::vector<std::string> roles;
    for (const json& body : bodies) roles.push_back(body["role"]);
    return roles;
  }
};

TEST_F(NodeBodies, EveryMeshGetsOneBesideAWholeThatStaysAsItWas) {
  write("table.obj", obj_text(table()));
  bake("table.obj --split none");
  const std::string alone = run("eval out.aero", "3 -9 2 1 5 -2").out;
  const json bodies = bake("table.obj --report report.json");
  EXPECT_THAT(names_in(bodies), ElementsAre("table", "table/Leg", "table/Leg~2", "table/Top"));
  EXPECT_THAT(roles_in(bodies), ElementsAre("whole", "node", "node", "node"));
  EXPECT_TRUE(bodies[1]["parent"].is_null()) << "a game that spawns the pieces of a whole must find none";
  EXPECT_EQ(run("eval out.aero", "3 -9 2 1 5 -2").out, alone);
  const json report = json::parse(read("report.json"))["assets"][0]["bodies"];
  EXPECT_LT(report[3]["bytes"], 120) << "the second leg shares the data of the first";
}

TEST_F(NodeBodies, AnUnbrokenOriginalAHiddenMeshAndTheGroundAreFoundButAreNoPieces) {
  std::vector<NamedMesh> nodes = wall();
  nodes.insert(
      nodes.end(),
      {{"Wall", box_at({4, 1, 0.25}, {1.5, 0.5, 0})}, {"Plane", sheet_mesh(20, 20)}, {"Variant", box_mesh({9, 9, 9})}});
  json gltf = gltf_json(nodes);
  gltf["nodes"][4]["extensions"]["KHR_node_visibility"]["visible"] = false;
  write("a.gltf", gltf.dump());
  const json bodies = bake("a.gltf --strict --mass 1000");
  EXPECT_THAT(names_in(bodies), ElementsAre("a", "a/Plane", "a/Variant", "a/Wall", "a/Wall_cell", "a/Wall_cell.001"));
  EXPECT_THAT(roles_in(bodies), ElementsAre("whole", "node", "node", "node", "piece", "piece"));
  EXPECT_TRUE(is_near(vector_in(bodies[0]["size"]), {4, 1, 0.25}, 1e-6));
  std::vector<double> masses;
  for (const json& body : bodies) masses.push_back(body.value("mass", 0.0));
  EXPECT_THAT(masses, ElementsAre(1000, 0, 0, 1000, 250, 750));
}

TEST_F(NodeBodies, ABudgetThatHoldsTheWholeAloneStillWorks) {
  write("table.obj", obj_text(table()));
  for (const std::size_t budget : {300U, 500U, 1000U, 3000U, 64000U}) {
    const json bodies = bake(fmt::format("table.obj --strict --budget {}", budget));
    EXPECT_LE(read("out.aero").size(), budget);
    EXPECT_EQ(bodies.size(),
              messages_.find("no room for the bodies of its 3 mesh nodes") == std::string::npos ? 4U : 1U);
    EXPECT_TRUE(budget < 3000 || bodies.size() == 4);
  }
}

TEST_F(NodeBodies, OneGivesWayToAFileOfItsNameAndOutlastsAFailure) {
  write("art/table.obj", obj_text(table()));
  write_box("art/table/Top.obj", {7, 1, 1});
  write_box("art/props/Leg.obj", {5, 1, 1});
  const json bodies = bake("art --strict --no-cache");
  EXPECT_THAT(names_in(bodies), ElementsAre("props/Leg", "table", "table/Leg", "table/Leg~2", "table/Top"));
  EXPECT_EQ(bodies[4]["size"][0], 7);
  EXPECT_EQ(json::parse(run("inspect out.aero --json --body Leg").out)["bodies"][0]["name"], "props/Leg");
  const std::string bank = read("out.aero");
  ASSERT_EQ(shell("aerobake bake art -o parts && aerobake pack parts -o packed.aero").status, 0);
  EXPECT_TRUE(read("packed.aero") == bank);
  write("art/table.obj", "v nan 0 0\n");
  EXPECT_EQ(run("bake art --no-cache -o out.aero").status, 1);
  EXPECT_TRUE(read("out.aero") == bank);
}

TEST_F(NodeBodies, ARuleKnowsABodyByItsNameInTheBank) {
  write("props/table.obj", obj_text(table()));
  const auto drag = [&](const char* body) {
    return run(std::string("eval out.aero --body ") + body, "0 10 0 0 0 0").rows().at(0).at(1);
  };
  bake(".");
  const double whole = drag("props/table");
  const double leg = drag("Leg~2");
  write("aerobake.toml",
        "[[rule]]\nbody = 'props/table'\ndrag_scale = 2\n[[rule]]\nbody = 'Leg~2'\ndrag_scale = 3\n[[rule]]\nbody = "
        "'*/Top'\nskip = true\n");
  EXPECT_THAT(names_in(bake(". --strict")), ElementsAre("props/table", "props/table/Leg", "props/table/Leg~2"));
  EXPECT_NEAR(drag("props/table") / whole, 2, 0.01);
  EXPECT_NEAR(drag("Leg") / leg, 1, 0.01);
  EXPECT_NEAR(drag("Leg~2") / leg, 3, 0.03);
  write("aerobake.toml", "[[rule]]\nbody = 'chair'\nmass = 1\n[[rule]]\nmaterial = 'Oak'\nporosity = 0\n");
  bake(".");
  EXPECT_THAT(messages_, ::testing::AllOf(HasSubstr("the body glob 'chair' matches no body"),
                                          HasSubstr("'Oak' matches no material")));
}

TEST_F(NodeBodies, TheCellsOfANumberedObjectAreASet) {
  for (const char* stem : {"Plank.001_cell", "Plank.001_piece", "Old_Plank.012_shard"}) {
    std::vector<NamedMesh> nodes = wall(stem);
    nodes[1].mesh = moved(nodes[1].mesh, {1, 0, 0});
    write("a.obj", obj_text(nodes));
    EXPECT_THAT(roles_in(bake("a.obj")), ElementsAre("whole", "piece", "piece")) << stem;
  }
}

TEST_F(NodeBodies, CollidersAreKnownBySuffixOrByGlobAndMisfitsAreNamed) {
  const Mesh rock = capsule_mesh(0, 0.7, 0.7, 16);
  const Mesh cube = box_mesh({1, 1, 1});
  for (const char* name : {"Rock_collision", "rock_PHYS", "Rock_collision_01", "Stone_phys"}) {
    write("a.obj", obj_text({{"Rock", rock}, {name, cube}}));
    const json bodies = bake("a.obj --strict");
    ASSERT_EQ(bodies.size(), 1U) << name;
    EXPECT_NEAR(bodies[0]["volume"], 1, 1e-5) << name;
  }
  write("a.obj", obj_text({{"A", rock},
                           {"B", moved(rock, {5, 0, 0})},
                           {"hit1", moved(box_mesh({1, 1, 2}), {5, 0, 0})},
                           {"hit2", cube}}));
  const json bodies = bake("a.obj --strict --colliders 'hit*'");
  EXPECT_THAT(names_in(bodies), ElementsAre("a/A", "a/B"));
  EXPECT_NEAR(bodies[1]["volume"], 2, 1e-5);

  const std::pair<Mesh, const char*> misfits[] = {{box_mesh(dvec3(0.1)), "is 0.1 m across, and its mesh 1.4 m"},
                                                  {box_mesh(dvec3(39)), "is 39 m across"},
                                                  {moved(cube, {3, 0, 0}), "lies 1.8 m away"}};
  for (const auto& [shape, text] : misfits) {
    write("a.obj", obj_text({{"Rock", rock}, {"UCX_Rock", shape}}));
    bake("a.obj");
    EXPECT_THAT(messages_, HasSubstr(std::string("the collider of node 'Rock' ") + text));
  }
}

TEST_F(NodeBodies, TheChildrenOfAGodotRigidBodyAreNotItsShape) {
  for (const char* child : {"Flag", "Flag-col", "Crate-colonly"}) {
    write("a.gltf", gltf_json({{"Crate-rigid", box_mesh({1, 1, 1})}, {child, box_at({1, 3, 1}, {0, 2, 0}), 0}}).dump());
    const json bodies = bake("a.gltf --strict");
    ASSERT_EQ(bodies.size(), 3U) << child;
    EXPECT_NEAR(bodies[0]["volume"], 1, 1e-5) << child;
  }
}

TEST_F(NodeBodies, TheShardsOfAHollowThingAreASetWithinOneMesh) {
  // Six staves of a pipe whose wall is 1 cm thick, with a margin of 1 mm that widens toward the top.
  Mesh staves;
  for (int stave = 0; stave < 6; ++stave) {
    Mesh part = subdivided(subdivided(box_mesh({1, 1, 1})));
    for (dvec3& v : part.vertices) {
      const double radius = 0.15 + 0.01 * v.z;
      const double angle = stave * pi / 3 + v.x * (pi / 3 - (0.002 + 0.002 * v.y) / radius);
      v = {radius * std::cos(angle), 0.3 * v.y, radius * std::sin(angle)};
    }
    staves.append(part);
  }
  write("pipe.obj", obj_text({{"Pipe", staves}}));
  EXPECT_EQ(bake("pipe.obj --strict").size(), 7U);
}

}  // namespace
}  // namespace aerobake::detail
