#include "commands/commands.hpp"

#include "bank/sections.hpp"
#include "page/web/shell.hpp"
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

using ::testing::DoubleNear;
using ::testing::Pointwise;

class Cli : public Workspace {
 protected:
  Cli() {
    take_sample("crate.obj");
    bake("crate.obj --law basic --cells 3");
  }
};

TEST_F(Cli, EveryCommandHasHelpWithExamplesAndMistakesExitTwo) {
  for (const auto& command : make_commands())
    EXPECT_THAT(run(command->usage().name + " --help").out, HasSubstr("Examples:\n  "));
  EXPECT_THAT(run("--version").out, ::testing::MatchesRegex("aerobake [0-9.]+ \\(bank format 3\\)\n"));
  const std::pair<const char*, const char*> mistakes[] = {
      {"", "--help"},
      {"bkae", "did you mean 'bake'"},
      {"bake crate.obj", "--output"},
      {"bake crate.obj -o a.aero --modle box", "did you mean '--model'"},
      {"bake crate.obj -o a.aero --cells 0", "--cells: '0' is out of range"},
      {"bake crate.obj -o a.aero --axes x,x,y", "--axes"},
      {"bake crate.obj -o a.aero --shard 3/2", "--shard"},
      {"bake crate.obj -o a.aero --budget lots", "--budget"},
      {"eval out.aero --com 1,2", "--com"},
      {"simulate out.aero --mass 0", "--mass"},
      {"simulate out.aero --mass 1 --hz nan", "--hz"}};
  for (const auto& [arguments, message] : mistakes) {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_EQ(run("bake crate.obj -o crate.obj/a.aero").status, 3);
  EXPECT_EQ(run("inspect out.aero >/dev/full").status, 3);
}

TEST_F(Cli, InspectGivesTheCratesMeasuresAndItsTable) {
  const json bank = json::parse(run("inspect out.aero --json").out);
  EXPECT_EQ(bank["format"], 3);
  const json expected = {{"name", "crate"},   {"model", "table"}, {"law", "basic"}, {"origin", {0, 0.5, 0}},
                         {"size", {1, 1, 1}}, {"area", 6},        {"volume", 1}};
  for (const auto& [key, value] : expected.items()) EXPECT_EQ(bank["bodies"][0][key], value);

  // For a unit cube, F_t = −2d, M_c = −(2/6) d and v_r = √(10/36); the other linear terms vanish.
  const auto rows = run("inspect out.aero --body crate --table").rows();
  ASSERT_EQ(rows.size(), 56U);
  for (const std::vector<double>& row : rows) {
    ASSERT_EQ(row.size(), 22U);
    const auto at = [&](std::size_t i) { return dvec3(row[i], row[i + 1], row[i + 2]); };
    EXPECT_TRUE(is_near(at(3), at(0) * -2.0, 1e-4));
    for (const std::size_t zero : {6U, 9U, 12U}) EXPECT_TRUE(is_near(at(zero), {}, 1e-3));
    EXPECT_NEAR(glm::dot(at(15), at(0)), -0.2, 0.03);
    EXPECT_TRUE(is_near(at(18), at(0) / -3.0, 1e-4));
    EXPECT_NEAR(row[21], std::sqrt(10.0 / 36), 1e-4);
  }
}

TEST_F(Cli, EvalTakesLooseInputAndItsOptions) {
  const auto rows = run("eval out.aero --density 1 --scale 2 --com 0,0,0",
                        "\xEF\xBB\xBF# note\r\n\r\n10,0,\t0, 0 0 0  # more\r\n0 0 0 0 0 0")
                        .rows();
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_THAT(rows[0], Pointwise(DoubleNear(0.05), {-400, 0, 0, 0, 0, 400}));
  EXPECT_EQ(run("eval out.aero", "0 0 0 0 0 0\n").out, "0 0 0 0 0 0\n");

  const Outcome bad = run("eval out.aero", "1 0 0 0 0 0\n1 2 3\n");
  EXPECT_EQ(bad.status, 1);
  EXPECT_EQ(bad.rows().size(), 1U);
  EXPECT_THAT(bad.err, HasSubstr("line 2"));
  EXPECT_THAT(run("eval out.aero --body krate").err, HasSubstr("did you mean 'crate'"));
}

TEST_F(Cli, VerifyNamesEachBadBankAndItsFault) {
  std::string bytes = read("out.aero");
  write("cut.aero", bytes.substr(0, 999));
  write("flipped.aero", bytes.replace(999, 4, "oops"));
  EXPECT_EQ(run("verify out.aero").status, 0);
  const Outcome outcome = run("verify cut.aero out.aero flipped.aero gone.aero");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("out.aero: ok"));
  EXPECT_THAT(outcome.err,
              ::testing::ContainsRegex("cut.aero: .*cut short.*flipped.aero: .*checksum.*gone.aero: no such file"));
}

TEST_F(Cli, EveryCommandSaysThatABankIsFromANewerFormat) {
  std::string bytes = read("out.aero");
  const_cast<FileHeader*>(sections_of(bytes.data()).header)->format = format_version + 1;
  write("next.aero", bytes);
  for (const char* line : {"inspect next.aero", "eval next.aero", "wind next.aero", "verify next.aero",
                           "simulate next.aero --mass 1", "simulate out.aero --mass 1 --wind-bank next.aero",
                           "pack next.aero -o out.aero", "diff out.aero next.aero", "view next.aero -o a.html"}) {
    if (std::string_view(line).starts_with("view") && page_shell().empty()) continue;  // That is refused first.
    const Outcome outcome = run(line);
    EXPECT_EQ(outcome.status, 1) << line;
    EXPECT_THAT(outcome.err, ::testing::ContainsRegex("next.aero: .*newer format.*; ")) << line;
  }
  EXPECT_EQ(run("verify out.aero").status, 0);
}

TEST_F(Cli, NoOutputReplacesASourceOrABank) {
  write("aerobake.toml", "");
  fs::create_symlink("crate.obj", path("link.json"));
  const std::string before = read("crate.obj") + read("out.aero");
  for (const char* line : {"bake -o a.aero --report crate.obj", "bake -o a.aero --report link.json",
                           "bake -o a.aero --depfile aerobake.toml", "bake -o out.aero --report out.aero",
                           "bake -o crate.obj", "pack out.aero -o crate.obj"}) {
    const Outcome outcome = run(line);
    EXPECT_EQ(outcome.status, 2) << line;
    EXPECT_THAT(outcome.err, HasSubstr("replace")) << line;
  }
  EXPECT_EQ(read("crate.obj") + read("aerobake.toml") + read("out.aero"), before);
}

TEST_F(Cli, AListMayComeThroughAPipe) {
  ASSERT_EQ(shell("echo crate.obj | aerobake bake @/dev/stdin --law basic --cells 3 -o a.aero --depfile a.d").status,
            0);
  EXPECT_EQ(read("a.aero"), read("out.aero"));
  EXPECT_THAT(read("a.d"), Not(HasSubstr("stdin")));
  EXPECT_THAT(shell("find . -name '*.obj' -print0 | aerobake bake @/dev/stdin -o a.aero").err, HasSubstr("-print0"));
}

TEST_F(Cli, DiffSaysWhatCameWentAndChanged) {
  write_box("plank.obj");
  take_sample("sandstorm.aero.toml");
  ASSERT_EQ(
      run("bake crate.obj plank.obj sandstorm.aero.toml --law basic --cells 3 --drag-scale 1.1 -o new.aero").status, 0);
  EXPECT_EQ(run("diff new.aero new.aero").status, 0);
  const Outcome outcome = run("diff out.aero new.aero");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex(
                               "^changed crate: force by 10%.*\nadded plank\nadded wind volume sandstorm/core"));
  EXPECT_THAT(run("diff new.aero out.aero").out, HasSubstr("removed plank"));
}

TEST_F(Cli, SimulateWritesTheStartAndEachStepOfAFall) {
  const Outcome fall = run("simulate out.aero --mass 20 --hz 200 --seconds 2 --position 1,100,-3");
  EXPECT_THAT(fall.out,
              ::testing::StartsWith("t,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n0,1,100,-3,0,0,0,1,0,0,0,0,0,0\n0.005,"));
  ASSERT_EQ(fall.rows().size(), 401U);
  const double terminal = std::sqrt(20 * 9.81 / 1.225);
  EXPECT_NEAR(fall.rows().back()[9], -terminal * std::tanh(9.81 * 2 / terminal), 0.03);
  EXPECT_NEAR(fall.rows().back()[2], 100 - terminal * terminal / 9.81 * std::log(std::cosh(9.81 * 2 / terminal)), 0.05);
}

TEST_F(Cli, WindAndSimulateReadABanksVolumes) {
  write("w.aero.toml",
        "[[storm]]\nradius = 9000\nheight = 900\nvelocity = [30, 0, 0]\n[[storm]]\nbase = [0, 5000, 0]\nradius = "
        "90\nheight = 90\nspin = 2");
  ASSERT_EQ(run("bake w.aero.toml -o w.aero").status, 0);
  EXPECT_EQ(run("wind w.aero --time 3", "1 2 3\n5 5001 0\n0 -500 0").out, "30 0 0 0 0 0\n0 0 -10 0 2 0\n0 0 0 0 0 0\n");
  EXPECT_NEAR(run("simulate out.aero --mass 1 --gravity 0 --position 0,9,0 --wind-bank w.aero").rows().back()[8], 30,
              0.1);
  EXPECT_NEAR(run("simulate out.aero --mass 0.1 --gravity 0 --position 0,5009,0 --wind-bank w.aero").rows().back()[12],
              2, 0.1);
  EXPECT_THAT(run("wind out.aero").err, HasSubstr("no wind volumes"));
}

TEST_F(Cli, NoWindOfTheSampleTornadoPasses103MetresASecond) {
  take_sample("tornado.aero.toml");
  bake("tornado.aero.toml");
  const HeldBank held(read("out.aero"));
  WindField field;
  ASSERT_EQ(field.add_bank(held.bank()), Status::Ok);
  Random random(1);
  double fastest = 0;
  for (int i = 0; i < 300000; ++i) {
    const dvec3 p = random.in_cube(300);
    fastest =
        std::max(fastest, glm::length(widen(field.sample({p.x, p.y + 290, p.z}, random.between(0, 3000)).velocity)));
  }
  EXPECT_GT(fastest, 90);
  EXPECT_LE(fastest, 103);
}

}  // namespace
}  // namespace aerobake::detail
