#include <fnmatch.h>

#include "settings/config_file.hpp"
#include "settings/glob.hpp"
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

using Configuration = Workspace;

TEST(Glob, FollowsTheRulesOfGitignore) {
  for (const char* glob :
       {"*.fbx", "props", "props/**", "**/old/*", "props/**/Crate.FBX", "./props/old", "props\\old\\c[a-r]at?.fbx"})
    EXPECT_TRUE(matches_path(glob, "props/old/crate.fbx")) << glob;
  for (const char* glob : {"*.obj", "prop", "props/*.fbx", "old/*", "/old", ""})
    EXPECT_FALSE(matches_path(glob, "props/old/crate.fbx")) << glob;
}

TEST(Glob, ALeadingSlashNamesOneBodyExactly) {
  EXPECT_TRUE(matches_body("rock", "pile/Rock"));
  EXPECT_TRUE(matches_body("/pile/Rock[1]", "pile/Rock[1]"));
  for (const char* other : {"/Rock", "/pile/rock", "/pile/*"}) EXPECT_FALSE(matches_body(other, "pile/Rock")) << other;
}

TEST(Glob, MatchesNamesAsPosixDoes) {
  const auto words = [](std::string_view letters, std::size_t longest) {
    std::vector<std::string> all = {""};
    for (std::size_t i = 0; all[i].size() < longest; ++i) {
      for (const char letter : letters) all.push_back(all[i] + letter);
    }
    return all;
  };
  const std::vector<std::string> names = words("ac-]", 3);
  for (const std::string& pattern : words("ac*?[]!-", 5)) {
    // POSIX leaves open what a set that never ends means.
    if (pattern.ends_with('-') && pattern.find('[') != std::string::npos) continue;
    for (const std::string& name : names)
      ASSERT_EQ(matches_name(pattern, name), fnmatch(pattern.c_str(), name.c_str(), 0) == 0) << pattern << " " << name;
  }
}

TEST_F(Configuration, DefaultsFlagsAndRulesApplyInThatOrder) {
  for (const char* name : {"art/größe.obj", "art/scans/rock.obj", "art/wip/junk.obj", "other/left_out.obj"})
    write_box(name);
  const std::string text =
      "include = ['art/**']\n\nexclude = 'wip'\n[defaults]\nmodel = 'box'\ncells = 2\nprecision = 32\n"
      "[[rule]]\nasset = 'größe'\nmodel = 'table'\n[[rule]]\nasset = 'art/scans/*'\nunit = 'cm'\n";
  write("aerobake.toml", text);
  const json bodies = bake(". --precision 16 --unit m");
  ASSERT_THAT(names_in(bodies), ElementsAre("art/größe", "art/scans/rock"));
  EXPECT_EQ(bodies[0]["cells"], 2);
  EXPECT_EQ(bodies[0]["precision"], 16);
  EXPECT_EQ(bodies[1]["model"], "box");
  EXPECT_NEAR(bodies[1]["size"][0], 0.02, 1e-7);

  std::string windows = "\xEF\xBB\xBF";
  for (const char c : text) windows += c == '\n' ? "\r\n" : std::string(1, c);
  write("aerobake.toml", windows);
  write("lists/all.txt", "\xEF\xBB\xBF..\\art\\größe.obj\r\n\r\n# a note\r\n  \"art/scans/rock.obj\"  \r\n");
  EXPECT_EQ(bake("@lists/all.txt --precision 16 --unit m"), bodies);
}

TEST_F(Configuration, NodeRulesWeighAndSkipPartsOfOneBody) {
  write("yard.obj", obj_text({{"Wall", moved(sheet_mesh(1, 1), {-1, 0, 0})},
                              {"Fence", moved(sheet_mesh(1, 1), {1, 0, 0})},
                              {"Sky", sheet_mesh(9, 9)}}));
  write("aerobake.toml",
        "[defaults]\nlaw = 'basic'\ndrag_scale = 2\n[[rule]]\nnode = 'fen*'\nporosity = 0.75\n[[rule]]\nnode = "
        "'Sky'\nskip = true\n");
  bake("yard.obj");
  const std::vector<double> wrench = run("eval out.aero", "0 -1 0 0 0 0").rows().at(0);
  EXPECT_NEAR(wrench[1], 1.225 * 2 * 1.25, 1e-3);
  EXPECT_NEAR(wrench[5], -1.225 * 2 * 0.75, 1e-3);
}

TEST_F(Configuration, MistakesAreRefusedWithTheirLine) {
  write_box("box.obj");
  const std::pair<const char*, const char*> mistakes[] = {
      {"[defaults]\n\ncels = 3", "aerobake.toml:3: unknown key 'cels'; did you mean 'cells'?"},
      {"exlude = []", "aerobake.toml:1: unknown key 'exlude'; did you mean 'exclude'?"},
      {"\nmodel = 'box'", "aerobake.toml:2: unknown key 'model' at the top level"},
      {"[defaults]\ncells = 17", "aerobake.toml:2: cells: '17' is out of range"},
      {"[defaults]\nporosity = nan", "aerobake.toml:2: 'porosity' is not finite"},
      {"[[rule]]\nnode = 'a'\nunit = 'cm'", "aerobake.toml:3: 'unit' holds for a whole file"},
      {"[[rule]]\nunit = 'cm'", "aerobake.toml:1: this rule applies to nothing"},
      {"[defaults]\nlaw = basic", "aerobake.toml:2: not valid TOML"}};
  for (const auto& [text, message] : mistakes) {
    write("aerobake.toml", text);
    EXPECT_THAT(refusal("box.obj", 2), HasSubstr(message));
  }
}

TEST_F(Configuration, InitWritesAFileThatChangesNothingAndWhoseExamplesAreValid) {
  write_box("box.obj");
  const json before = bake("box.obj");
  ASSERT_EQ(run("init").status, 0);
  EXPECT_EQ(bake("box.obj"), before);
  ASSERT_EQ(shell(R"(sed -i -E 's/^# ([a-z_]+ = |\[\[)/\1/' aerobake.toml)").status, 0);
  const std::string edited = read("aerobake.toml");
  // Mass and density exclude one another.
  for (const char* other : {"mass", "density"}) {
    const std::string text = shell(fmt::format("sed '/^{} = /d' aerobake.toml", other)).out;
    EXPECT_EQ(Config::parse(text, "edited").settings_for("scans/a.obj", "scans/a", {}).settings.budget, 64000U);
  }
  EXPECT_EQ(run("init").status, 1);
  EXPECT_EQ(read("aerobake.toml"), edited);
}

TEST_F(Configuration, BadWindDescriptionsAreRefusedWithTheirLine) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"[[storm]]\nheight = 1\nradius = -4", ":3: 'radius' must be above zero"},
      {"[[storm]]\nheight = 1\nradius = nan", ":3: 'radius' is not finite"},
      {"[[storm]]\nheight = 1\nradios = 4", ":3: unknown key 'radios'; did you mean 'radius'?"},
      {"\n[[storm]]\nheight = 1", ":2: this 'storm' lacks 'radius'"},
      {"[[strom]]", ":1: unknown key 'strom'; did you mean 'storm'?"},
      {"[[tornado]]\nheight = 9\nup = [[1, 0], [0, 1]]", ":3: 'up' is not sorted"},
      {"[[tornado]]\nheight = 9\nradius = [[0, 5], [1, -1]]", ":3: 'radius' must not be negative"},
      {"[[tornado]]\nheight = 9\norbits = [{radius = 1, period = 0}]", ":3: 'orbits' must"},
      {"[[tornado]]\nheight = 9\ngust = {strength = 1, length = 0}", ":3: 'gust.length' must be above zero"},
      {"[[tunnel]]\npoints = [{position = [0, 0, 0], radius = 1}]", ":2: 'points' must have at least two"},
      {"[[tunnel]]\npoints = [\n{position = [0, 0, 0], radius = 1},\n{position = [9, 0, 0], radius = -1}]",
       ":4: 'radius' must be above zero"},
      {"[[tunnel]]\npoints = [{position = [0, 0, 0], radius = 9e4}, {position = [1e7, 0, 0], radius = 9e4}]",
       ":2: 'points' would cover more than the limit"},
      {"[ambient]\nvelocity = [1, 2]", ":2: 'velocity' must be three numbers"},
      {"[ambient.gust]\nstrength = 1\nperiod = 0", ":3: 'gust.period' must be above zero"},
      {"[terrain]\nspacing = 1\nheights = [[0, 1],\n[2]]", ":4: this row has 1 heights"},
      {"[[ambient]]\nname = 'a'\n[[ambient]]\nname = 'a'", ":4: the name 'a' is empty or used twice"},
      {"# nothing", ":1: the file describes nothing"}};
  for (const auto& [text, message] : mistakes) {
    write("w.aero.toml", text);
    EXPECT_THAT(refusal("w.aero.toml"), HasSubstr(std::string("error: w.aero.toml") + message));
  }
}

}  // namespace
}  // namespace aerobake::detail
