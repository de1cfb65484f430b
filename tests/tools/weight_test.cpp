// The settings mass, density and fall_speed, as a user meets them.
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

class Weight : public Workspace {
 protected:
  /// The mean over starts that the baker never tried, from the way that `simulate` prints.
  double simulated_fall(const std::string& arguments = "", std::size_t up = 2) {
    Random random(3);
    double sum = 0;
    for (int start = 0; start < 4; ++start) {
      const glm::dquat q = random.rotation();
      const auto rows = run(fmt::format("simulate out.aero --seconds 40 --rotation={},{},{},{} --spin={},0,0 {}", q.x,
                                        q.y, q.z, q.w, start % 2, arguments))
                            .rows();
      sum += (rows.at(1200).at(up) - rows.at(2400).at(up)) / 20;
    }
    return sum / 4;
  }

  void write_pillar() const {
    write("pillar.obj", obj_text({{"Pillar_cell", box_at({1, 1, 1}, {0, 0.5, 0})},
                                  {"Pillar_cell.001", box_at({1, 3, 1}, {0, 2.5, 0})}}));
  }
};

TEST_F(Weight, TheBankKeepsAMassAndSimulateStartsFromIt) {
  write_box("box.obj", {2, 1, 0.5});
  EXPECT_FALSE(bake("box.obj")[0].contains("mass"));
  EXPECT_EQ(run("simulate out.aero").status, 2);
  fs::rename(path("out.aero"), path("plain.aero"));

  EXPECT_EQ(bake("box.obj --density 500")[0]["mass"], 500);
  EXPECT_EQ(run("simulate out.aero").out, run("simulate plain.aero --mass 500").out);
  EXPECT_EQ(run("simulate out.aero --stretch 2,1,1").out, run("simulate plain.aero --stretch 2,1,1 --mass 1000").out);
  EXPECT_EQ(run("simulate out.aero --mass 3").out, run("simulate plain.aero --mass 3").out);
  EXPECT_THAT(run("diff plain.aero out.aero").out, HasSubstr("mass 0 to 500 kg"));
  ASSERT_EQ(run("pack out.aero -o packed.aero").status, 0);
  EXPECT_TRUE(read("packed.aero") == read("out.aero"));
}

TEST_F(Weight, ALaterMassOrDensityReplacesEither) {
  write_box("box.obj", {2, 1, 0.5});
  write("aerobake.toml", "[defaults]\ndensity = 500\n");
  EXPECT_EQ(bake("box.obj --mass 7")[0]["mass"], 7);
  write("aerobake.toml", "[[rule]]\nasset = 'box'\ndensity = 30\n");
  EXPECT_EQ(bake("box.obj --mass 7")[0]["mass"], 30);
  write("aerobake.toml", "[[rule]]\nnode = 'Box'\nmass = 'none'\n");
  EXPECT_FALSE(bake("box.obj --density 7")[0].contains("mass"));
  write("aerobake.toml", "[[rule]]\nasset = 'box'\ndensity = 30\nmass = 1\n");
  EXPECT_THAT(run("bake box.obj -o out.aero").err, HasSubstr("aerobake.toml:1: mass and density are both given"));
}

TEST_F(Weight, PiecesShareTheWholesMassOrAddUpToIt) {
  write_pillar();
  const auto masses = [&](const std::string& flags) {
    std::vector<double> found;
    for (const json& body : bake("pillar.obj " + flags)) found.push_back(body.value("mass", 0.0));
    return found;
  };
  EXPECT_THAT(masses("--mass 100"), ElementsAre(100, 25, 75));
  EXPECT_THAT(masses("--density 10"), ElementsAre(::testing::DoubleNear(40, 1e-3), 10, 30));
  write("aerobake.toml", "[[rule]]\nnode = '*_cell*'\nmass = 2\n");
  EXPECT_THAT(masses(""), ElementsAre(4, 2, 2));
}

TEST_F(Weight, AScrapOrAnOpenPieceDoesNotChangeWhatTheOthersGet) {
  Mesh half_lost = box_at({1, 2, 1}, {0, 5, 0});
  half_lost.triangles.resize(8);
  write("a.obj", obj_text({{"A_cell", box_at({1, 1, 1}, {0, 0.5, 0})},
                           {"A_cell.001", box_at({1, 3, 1}, {0, 2.5, 0})},
                           {"A_cell.002", half_lost},
                           {"A_cell.003", moved(sheet_mesh(1, 1), {0, 6.1, 0})}}));
  for (const char* flags : {"--mass 600", "--density 100"}) {
    const json bodies = bake(std::string("a.obj ") + flags);
    const double expected[] = {600, 100, 300, 200, 0};
    for (std::size_t i = 0; i < 5; ++i) EXPECT_NEAR(bodies[i]["mass"], expected[i], 0.1) << flags;
    EXPECT_GT(bodies[4]["mass"], 0);
    EXPECT_THAT(messages_,
                ::testing::AllOf(HasSubstr("'a/A_cell.002' has lost much of its surface"), Not(HasSubstr("003"))));
  }
}

TEST_F(Weight, AHollowCrateWeighsItsBoardsHoweverItIsModelled) {
  std::vector<NamedMesh> boards;
  std::vector<Mesh> meshes;
  for (const double side : {-0.49, 0.49}) {
    meshes.insert(meshes.end(), {box_at({1, 0.02, 1}, {0, side, 0}), box_at({0.02, 0.96, 1}, {side, 0, 0}),
                                 box_at({0.96, 0.96, 0.02}, {0, 0, side})});
  }
  for (const char* stem : {"Crate_piece_", "Board"}) {
    boards.clear();
    for (const Mesh& mesh : meshes) boards.push_back({stem + std::to_string(boards.size()), mesh});
    write(std::string(stem) + ".obj", obj_text(boards));
  }
  write("joined.obj", obj_text({{"Crate", joined(meshes)}}));
  write_box("solid.obj", {1, 1, 1});
  const double volume = 1 - std::pow(0.96, 3);
  for (const char* arguments : {"Crate_piece_.obj", "Board.obj", "joined.obj", "solid.obj --thickness 0.02"}) {
    const json whole = bake(std::string("--strict --density 600 ") + arguments)[0];
    EXPECT_NEAR(whole["mass"], 600 * volume, 0.01) << arguments;
    EXPECT_NEAR(whole["inertia_per_kg"][0], (1 - std::pow(0.96, 5)) / 6 / volume, 0.003) << arguments;
  }
}

TEST_F(Weight, NodesThatOverlapOrCloseASolidTogetherCountItOnce) {
  write("a.obj", obj_text({{"A", box_mesh({1, 1, 1})}, {"B", box_at({1, 0.5, 0.5}, {0.5, 0, 0})}}));
  const json overlapping = bake("a.obj --strict --density 100");
  EXPECT_NEAR(overlapping[0]["mass"], 112.5, 1);
  EXPECT_NEAR(overlapping[2]["mass"], 25, 1e-3);
  const Mesh cube = box_mesh({1, 1, 1});
  write("a.obj", obj_text({{"Box", cube.subset({0, 1, 2, 3, 4, 5, 6, 7, 8, 9})}, {"Lid", cube.subset({10, 11})}}));
  const json closing = bake("a.obj --strict --density 60");
  EXPECT_NEAR(closing[0]["mass"], 60, 0.1);
  EXPECT_NEAR(closing[2]["mass"], 10, 0.1);
}

TEST_F(Weight, ThicknessWeighsSheetsAndOpenMeshesAndWithoutItTheyAreNamed) {
  Mesh open = box_mesh({2, 2, 2});
  open.triangles.resize(10);
  write("a.obj", obj_text({{"Shed", joined({open, box_at(dvec3(0.1), {1.2, 0, 0})})}}));
  bake("a.obj --density 500");
  EXPECT_THAT(messages_, HasSubstr("much of 'a' is open, and density gives it only the 0.5 kg of its closed parts"));
  EXPECT_NEAR(bake("a.obj --strict --density 500 --thickness 0.05")[0]["mass"], 500 * 20 * 0.05 + 0.5, 1);
  write("ball.obj", obj_text({{"Ball", capsule_mesh(0, 1, 1)}}));
  EXPECT_NEAR(bake("ball.obj --density 3 --thickness 0.5")[0]["mass"], 4 * pi * (1 - 0.125), 0.1);
}

TEST_F(Weight, APieceWithItsOwnMassLeavesTheRestToTheOthers) {
  write_pillar();
  write("aerobake.toml", "[[rule]]\nnode = '*.001'\nmass = 10\n");
  const json bodies = bake("pillar.obj --strict --mass 100");
  EXPECT_EQ(bodies[0]["mass"], 100);
  EXPECT_EQ(bodies[1]["mass"], 90);
  EXPECT_NEAR(bodies[0]["centroid"][1], 0.9 * 0.5 + 0.1 * 2.5, 1e-5);
  bake("pillar.obj --mass 4");
  EXPECT_THAT(messages_, HasSubstr("'pillar' is given 4 kg, but rules make its parts weigh 11"));
}

TEST_F(Weight, ABodyFallsAtTheSpeedThatItIsGiven) {
  const std::tuple<const char*, double, double> cases[] = {
      {"crate.obj", 20, 8},       {"chair.ply", 4, 6},      {"sheet.obj", 0.005, 2.5},
      {"sheet.obj", 0.005, 0.55}, {"road_sign.dae", 10, 7}, {"baseball.aero.toml", 0.145, 20}};
  for (const auto& [sample, mass, speed] : cases) {
    take_sample(sample);
    bake(fmt::format("{} --strict --mass {} --fall-speed {}", sample, mass, speed));
    EXPECT_NEAR(simulated_fall() / speed, 1, 0.05) << sample;
  }
  bake("chair.ply --mass 4 --fall-speed 6 --axes x,-z,y --budget 1KB");
  EXPECT_NEAR(simulated_fall("", 3) / 6, 1, 0.05);
}

TEST_F(Weight, ALevelStartThatFallsOtherwiseIsNotedWithItsSpeed) {
  take_sample("crate.obj");
  take_sample("ball.stl");
  bake("crate.obj --strict --mass 15 --fall-speed 12 --report report.json");
  EXPECT_THAT(messages_, HasSubstr("note: 'crate' falls at 12 m/s from most starts"));
  const auto rows = run("simulate out.aero --seconds 30").rows();
  const double level = json::parse(read("report.json"))["assets"][0]["bodies"][0]["fall"]["level"];
  EXPECT_NEAR(level, (rows.at(1200).at(2) - rows.at(1800).at(2)) / 10, 0.01 * level);
  bake("ball.stl --mass 0.15 --fall-speed 20");
  EXPECT_THAT(messages_, ::testing::Not(HasSubstr("note:")));
}

TEST_F(Weight, TheReportedDragScaleGivesTheSameForcesAsThatSetting) {
  take_sample("chair.ply");
  bake("chair.ply --mass 4 --fall-speed 6 --drag-scale 2 --report report.json");
  const auto tuned = run("eval out.aero", "3 -9 2 1 5 -2").rows().at(0);
  const double scale = json::parse(read("report.json"))["assets"][0]["bodies"][0]["fall"]["drag_scale"];
  bake(fmt::format("chair.ply --drag-scale {}", scale));
  const auto set = run("eval out.aero", "3 -9 2 1 5 -2").rows().at(0);
  for (std::size_t i = 0; i < 6; ++i) EXPECT_NEAR(tuned[i], set[i], 0.002 * std::abs(set[1]));
}

TEST_F(Weight, OnePieceCanHaveAFallOfItsOwn) {
  write_pillar();
  write("aerobake.toml", "[defaults]\ndensity = 20\n[[rule]]\nnode = '*.001'\nfall_speed = 5\n");
  bake("pillar.obj");
  EXPECT_NEAR(simulated_fall("--body pillar/Pillar_cell.001"), 5, 0.25);
  EXPECT_GT(simulated_fall("--body pillar/Pillar_cell"), 14);
}

TEST_F(Weight, WhatCannotBeMetIsExplained) {
  take_sample("crate.obj");
  take_sample("sheet.obj");
  EXPECT_THAT(refusal("crate.obj --fall-speed 5"), HasSubstr("set mass or density too"));
  bake("crate.obj --mass 5000 --fall-speed 1");
  EXPECT_THAT(messages_, HasSubstr("even with 1000 times its drag; lower its mass"));
  bake("crate.obj --mass 0.001 --fall-speed 100");
  EXPECT_THAT(messages_, HasSubstr("raise its mass"));
  EXPECT_FALSE(bake("sheet.obj --density 800")[0].contains("mass"));
  EXPECT_THAT(messages_, HasSubstr("'sheet' encloses no volume"));
}

}  // namespace
}  // namespace aerobake::detail
