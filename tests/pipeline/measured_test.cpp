// Tables from OpenFOAM and from CSV.
#include "geometry/directions.hpp"
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

class Measured : public Workspace {
 protected:
  Measured() { write_box("cube.obj", {2, 2, 2}); }

  /// Stands in for OpenFOAM, with a solver that runs `solve` and counts its calls.
  void fake_openfoam(const std::string& solve) const {
    write("foam/bin/blockMesh", "#!/bin/sh\nmkdir -p constant/polyMesh\n");
    write("foam/bin/snappyHexMesh", "#!/bin/sh\necho mesh >> \"$WM_PROJECT_DIR/calls\"\n");
    write("foam/bin/simpleFoam",
          "#!/bin/sh\necho solve >> \"$WM_PROJECT_DIR/calls\"\nmkdir -p postProcessing/forces/0\n" + solve);
    shell("chmod +x foam/bin/*");
  }

  /// The force is the inflow times `factor`.
  static std::string solver_with(const char* factor) {
    return fmt::format(R"sh(tr -d '();' <0/U | awk '/^internalField/ {{ for (i = 1; i <= 8; i++) {{ k = {}
      print i, k * $3, k * $4, k * $5 > "postProcessing/forces/0/force.dat"; print i, 0, 0, 0 > "postProcessing/forces/0/moment.dat" }} }}')sh",
                       factor);
  }

  Outcome bake_with_fake(const std::string& flags = "") const {
    return shell(
        "unset WM_PROJECT_DIR; PATH=$PWD/foam/bin:$PATH aerobake bake cube.obj --law openfoam --cells 1 --cases cases "
        "--no-cache -o out.aero " +
        flags);
  }
  std::string calls() const { return shell("sort foam/calls | uniq -c | tr -s ' \\n' ' '").out; }
  double force_along_x() const { return run("eval out.aero --density 2", "1 0 0 0 0 0").rows().at(0)[0]; }
};

TEST_F(Measured, OneMeshServesEveryDirectionAndAStoppedRunResumes) {
  fake_openfoam("case $PWD in *x+1.000y+1.000z+1.000) exit 1;; esac\n" + solver_with("1.1"));
  const Outcome stopped = bake_with_fake("-j1");
  EXPECT_EQ(stopped.status, 1);
  EXPECT_THAT(stopped.err,
              ::testing::AllOf(HasSubstr("7 of 8 directions"), HasSubstr("OpenFOAM failed or diverged; see cases/")));
  EXPECT_FALSE(exists("out.aero"));

  fake_openfoam(solver_with("1.1"));
  ASSERT_EQ(bake_with_fake().status, 0);
  EXPECT_EQ(calls(), " 1 mesh 9 solve ");
  EXPECT_NEAR(force_along_x(), -1.1 * 4, 1e-3);
  EXPECT_THAT(run("inspect out.aero").out, HasSubstr("openfoam"));
}

TEST_F(Measured, CasesAreWrittenForASchedulerAndReadBackWithoutOpenFoam) {
  const std::string bake_line = "bake cube.obj --law openfoam --cells 1 --cases cases -o out.aero";
  const Outcome written = run(bake_line + " --write-cases");
  EXPECT_EQ(written.status, 0);
  EXPECT_THAT(written.err, HasSubstr("8 cases wait in cases/"));
  EXPECT_FALSE(exists("out.aero"));

  fake_openfoam(solver_with("0.5"));
  ASSERT_EQ(shell("for c in cases/*/x*; do mv $c alone && WM_PROJECT_DIR=$PWD/foam PATH=$PWD/foam/bin:$PATH sh "
                  "alone/Allrun && mv alone $c || exit 1; done")
                .status,
            0);
  ASSERT_EQ(run(bake_line).status, 0);
  EXPECT_NEAR(force_along_x(), -0.5 * 4, 1e-3);
}

TEST_F(Measured, AMissingOrDivergingOpenFoamIsAnErrorAndNeverAFallback) {
  EXPECT_THAT(shell("b=$(command -v aerobake); mkdir p; ln -s $(command -v dirname) p; env -u WM_PROJECT_DIR "
                    "PATH=$PWD/p $b bake cube.obj --law openfoam -o out.aero")
                  .err,
              HasSubstr("OpenFOAM was not found"));
  for (const char* factor : {"1e9", "-1", "i * i * i * i / 2000"}) {
    fs::remove_all(path("cases"));
    fake_openfoam(solver_with(factor));
    EXPECT_THAT(bake_with_fake().err, HasSubstr("diverged or did not settle")) << factor;
  }
  EXPECT_FALSE(exists("out.aero"));
}

TEST_F(Measured, WritingCasesNamesTheFolderOfEveryBody) {
  write("art/two.obj", obj_text({{"A", box_mesh({1, 2, 3})}, {"B", moved(box_mesh({1, 1, 3}), {5, 0, 0})}}));
  write_box("flat.obj");
  write("art/boat.aero.toml",
        "[[body]]\nname = 'a'\nmesh = '../cube.obj'\n[[body]]\nname = 'b'\nmesh = '../flat.obj'\n");
  const Outcome written =
      run("bake art --split nodes --law openfoam --cells 1 --cases cases --write-cases -o out.aero");
  EXPECT_EQ(written.status, 0);
  int folders = 0;
  for (const fs::directory_entry& folder : fs::directory_iterator(path("cases"))) {
    EXPECT_THAT(written.err, HasSubstr("cases/" + folder.path().filename().string()));
    ++folders;
  }
  EXPECT_EQ(folders, 4);
}

TEST_F(Measured, TheOneFileOfOpenFoamOrgIsRead) {
  for (const char* porous : {"", " (0 0 0)"}) {
    fs::remove_all(path("cases"));
    fake_openfoam(fmt::format(R"sh(tr -d '();' <0/U | awk '/^internalField/ {{ print "# CofR : (0 0 0)"
      print "# Time forces(pressure viscous) moments(pressure viscous)"
      for (i = 0; i <= 8; i++) print i "\t((" $3, $4, $5 ") (" $3 / 4, $4 / 4, $5 / 4 "){0}) ((0 0 0.1) (0 0 0.1){0})"
      }}' >postProcessing/forces/0/forces.dat)sh",
                              porous));
    ASSERT_EQ(bake_with_fake().status, 0);
    EXPECT_NEAR(force_along_x(), -1.25 * 4, 1e-2);
  }
}

TEST_F(Measured, AnInstallationLaidOutLikeDebiansIsFoundAndItsComplaintsAreQuoted) {
  write("foam/share/openfoam/etc/controlDict", "");
  fake_openfoam("printf '\\n--> FOAM FATAL IO ERROR:\\n\\nno entry in %s\\n' \"${WM_PROJECT_DIR##*/foam/}\"; exit 1");
  EXPECT_THAT(bake_with_fake().err,
              ::testing::AllOf(HasSubstr("stopped with 'no entry in share/openfoam'"), Not(HasSubstr("simpler mesh"))));
}

TEST_F(Measured, ALongTableIsInterpolatedBetweenItsOwnRows) {
  std::string table;
  for (const dvec3& d : spread_directions(3000))
    table += fmt::format("{},{},{},{},{},{}\n", d.x, d.y, d.z, -3 * d.x, -d.y, -d.z);
  write("t.csv", table);
  bake("cube.obj --table t.csv --cells 4");
  EXPECT_NEAR(force_along_x(), -3, 1e-2);
}

TEST_F(Measured, RealOpenFoamGivesACubeItsPublishedDrag) {
  if (shell("test -n \"$AEROBAKE_OPENFOAM\"").status != 0)
    GTEST_SKIP() << "AEROBAKE_OPENFOAM does not name an installation";
  ASSERT_EQ(run("bake cube.obj --law openfoam --cases cases --write-cases -o out.aero").status, 0);
  const Outcome solved = shell(
      "cd cases/*/x+1.000y+0.000z+0.000 && WM_PROJECT_DIR=$AEROBAKE_OPENFOAM sh Allrun && tail -n 1 "
      "postProcessing/forces/0/force.dat | tr '\\t' ' '");
  ASSERT_EQ(solved.status, 0) << shell("tail -n 30 cases/*/x+1.000y+0.000z+0.000/log").out;
  EXPECT_NEAR(solved.rows().at(0).at(1), -1.05, 0.15);
}

TEST_F(Measured, ACsvIsReadAsSpreadsheetsSaveItAndFollowedByTheCache) {
  const std::string others = "-1,0,0,3,0,0\n0,1,0,0,-2,0\n0,-1,0,0,2,0\n0,0,2,0,0,-2\n0,0,-1,0,0,2\n";
  write("art/aerobake.toml", "[[rule]]\nasset = 'cube'\ntable = 'tunnel.csv'\n");
  write_box("art/cube.obj");
  write("art/tunnel.csv", "Run 7\ndx,dy,dz,fx,fy,fz\n\n1,0,0,-1.5,0,0\n" + others);
  EXPECT_EQ(bake("art")[0]["law"], "imported");
  EXPECT_NEAR(force_along_x(), -1.5, 1e-3);
  write("art/tunnel.csv", "\xEF\xBB\xBF\"1\";0;0;-2,25;0;0\r\n;;;;;\r\n" + others);
  bake("art");
  EXPECT_NEAR(force_along_x(), -2.25, 1e-3);

  for (const auto& [row, message] : {std::pair("", "nothing was measured near"),
                                     {"1,0,0,9,0,0\n", "line 1: its force drives"},
                                     {"1,0,0,x,0,0\n", "line 1: a value"}}) {
    write("art/tunnel.csv", row + others);
    EXPECT_THAT(refusal("art"), HasSubstr(std::string("tunnel.csv: ") + message));
  }
}

TEST_F(Measured, AnInspectedTableCanBeImportedAgain) {
  write("shard.obj", obj_text({{"Shard", shard_mesh(1, {1, 2, 3})}}));
  ASSERT_EQ(shell("aerobake bake shard.obj --cells 4 -o a.aero && aerobake inspect a.aero --table > t.csv").status, 0);
  bake("shard.obj --cells 4 --table t.csv");
  EXPECT_THAT(
      run("eval out.aero", "1 2 3 0 0 0").rows().at(0),
      ::testing::Pointwise(::testing::DoubleNear(2e-3), run("eval a.aero --viscosity 0", "1 2 3 0 0 0").rows().at(0)));
}

}  // namespace
}  // namespace aerobake::detail
