// No command destroys a file or drops a body, and nothing is passed over in silence.
#include "batch/orphans.hpp"
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

class NoLoss : public Workspace {
 protected:
  Outcome quick(const std::string& arguments) const { return run("bake -q --law basic --model box " + arguments); }
  std::vector<std::string> names(const std::string& bank) const {
    return names_in(json::parse(run("inspect --json " + bank).out)["bodies"]);
  }
  std::uintmax_t bytes_below(const std::string& folder) const {
    std::uintmax_t sum = 0;
    for (const auto& entry : fs::recursive_directory_iterator(path(folder)))
      sum += entry.is_regular_file() ? entry.file_size() : 0;
    return sum;
  }
};

TEST_F(NoLoss, PackKeepsWhatOnlyItsOutputHeld) {
  for (const std::string name : {"a", "b"}) {
    write_box(name + ".obj");
    ASSERT_EQ(quick(fmt::format("{0}.obj -o banks/{0}.aero", name)).status, 0);
  }
  ASSERT_EQ(run("pack banks -o banks/a.aero").status, 0);
  EXPECT_THAT(names("banks/a.aero"), ElementsAre("a", "b"));

  write_box("b.obj", {7, 1, 1});
  ASSERT_EQ(quick("b.obj -o banks/b.aero").status, 0);
  fs::create_directory_symlink(path("banks"), path("link"));
  ASSERT_EQ(run("pack banks -o link/a.aero").status, 0);
  EXPECT_THAT(names("banks/a.aero"), ElementsAre("a", "b"));
  EXPECT_EQ(json::parse(run("inspect --json banks/a.aero").out)["bodies"][1]["size"][0], 7);
}

TEST_F(NoLoss, NoOutputReplacesAFileOfAnotherKind) {
  write_box("box.obj");
  ASSERT_EQ(quick("box.obj -o box.aero").status, 0);
  const std::map<std::string, std::string> files = {{"scene.bin", std::string(40, '\0')},
                                                    {"table.csv", "x,y,z\n1,2,3\n"},
                                                    {"list.txt", "box.obj\n"},
                                                    {"old.md2", "IDP2"},
                                                    {"package.json", "{\n  \"name\": 1\n}\n"},
                                                    {"index.html", "<!doctype html><p>Mine"},
                                                    {"Makefile", "all: \\\n  game\n\tcc game.c\n"}};
  for (const auto& [name, bytes] : files) {
    write(name, bytes);
    for (const char* command :
         {"bake box.obj -o x.aero --report", "bake box.obj -o x.aero --html", "bake box.obj -o x.aero --depfile",
          "bake box.obj -o", "pack box.aero -o", "view box.aero -o", "simulate box.aero --mass 1 --html"}) {
      const Outcome outcome = run(fmt::format("{} {}", command, name));
      EXPECT_EQ(outcome.status, 2) << command << " " << name;
      EXPECT_THAT(outcome.err, HasSubstr(name));
      ASSERT_EQ(read(name), bytes) << command;
    }
  }
  fs::create_symlink(path("table.csv"), path("box.obj.aero"));
  EXPECT_EQ(quick("box.obj -o .").status, 2);
  EXPECT_EQ(read("table.csv"), files.at("table.csv"));
  write("list.aero", "box.obj\n");
  EXPECT_EQ(quick("@list.aero -o list.aero").status, 2);
  EXPECT_EQ(read("list.aero"), "box.obj\n");
  EXPECT_EQ(quick("box.obj -o x.aero --report same --depfile same").status, 2);
}

TEST_F(NoLoss, AnOutputReplacesItsOwnKindAndAnEmptyFile) {
  write_box("box.obj");
  write("report", "");
  for (int pass = 0; pass < 2; ++pass) EXPECT_EQ(quick("box.obj -o x.aero --report report --depfile deps").status, 0);
  for (int pass = 0; pass < 2; ++pass) EXPECT_EQ(run("pack x.aero -o bank.bytes").status, 0);
}

TEST_F(NoLoss, PruneSparesTheOutputsOfOtherRoots) {
  for (const char* name : {"content/props/a.obj", "content/rocks/b.obj", "content/rocks/c.obj", "more/d.obj"})
    write_box(name);
  for (const bool listed : {true, false}) {
    ASSERT_EQ(quick("content -o baked").status, 0);
    if (!listed) fs::remove(roots_file(path("baked")));
    for (int pass = 0; pass < 2; ++pass) ASSERT_EQ(quick("content/props -o baked --prune").status, 0);
    EXPECT_TRUE(exists("baked/rocks/b.obj.aero"));
  }
  fs::remove(path("content/rocks/c.obj"));
  ASSERT_EQ(quick("more -o baked --prune").status, 0);
  EXPECT_TRUE(exists("baked/a.obj.aero"));
  EXPECT_TRUE(exists("baked/rocks/b.obj.aero"));
  EXPECT_FALSE(exists("baked/rocks/c.obj.aero"));
}

TEST_F(NoLoss, AFolderLinkThatLeadsNowhereFailsAndKeepsItsBodies) {
  write_box("content/a.obj");
  fs::create_symlink("gone", path("content/notes.txt"));
  for (const std::string link : {"rocks", "rocks.v2"}) {
    write_box("share/deep/b.obj");
    fs::create_directory_symlink(path("share"), path("content/" + link));
    for (const char* output : {"out.aero", "baked"}) ASSERT_EQ(quick(std::string("content -o ") + output).status, 0);
    fs::remove_all(path("share"));
    for (const char* output : {"out.aero", "baked --prune"}) {
      const Outcome outcome = quick(std::string("content -o ") + output);
      EXPECT_EQ(outcome.status, 1);
      EXPECT_THAT(outcome.err, HasSubstr("content/" + link + ": the link leads nowhere"));
    }
    EXPECT_THAT(names("out.aero"), ElementsAre("a", link + "/deep/b"));
    EXPECT_TRUE(exists("baked/" + link + "/deep/b.obj.aero"));
    fs::remove(path("content/" + link));
  }
}

TEST_F(NoLoss, AScanWarnsOfA3dFileWithoutAnExport) {
  write_box("art/export/Crate.obj");
  write("art/crate.blend", "BLENDER-v304");
  EXPECT_EQ(quick("art -o out.aero --strict").status, 0);
  for (const std::string name : {"art/brick.usda", "art/cloth.abc", "art/door.BLEND", "art/wall.hkx"}) {
    write(name, "data");
    const Outcome outcome = quick("art -o out.aero --strict");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr(name + ": a scan does not read this format"));
  }
  write("art/aerobake.toml", "exclude = ['*.usda', '*.abc', '*.blend', '*.hkx']");
  EXPECT_EQ(quick("art -o out.aero --strict").status, 0);
}

TEST_F(NoLoss, AToolsOwnFormatIsNeverCalledDamaged) {
  write("a.blend", "BLENDER-v402" + std::string(200, '\0'));
  write("a.mdl", "IDST0" + std::string(400, '\0'));
  for (const char* name : {"a.blend", "a.mdl"})
    EXPECT_THAT(refusal(name), ::testing::AllOf(HasSubstr("export it as glTF"), Not(HasSubstr("damaged"))));
}

TEST_F(NoLoss, TheCacheKeepsToItsSizeAndDropsWhatWasUsedLongestAgo) {
  write_box("kept.obj");
  write("c/ab/mine.txt", "");
  for (int save = 1; save <= 20; ++save) {
    write_box("box.obj", {save, 1, 1});
    const Outcome outcome = run("bake kept.obj box.obj --law basic --model box -o out.aero --cache c --cache-size 4KB");
    EXPECT_THAT(outcome.err, HasSubstr(save == 1 ? "0 cached" : "1 cached"));
  }
  EXPECT_LE(bytes_below("c"), 4000U);
  EXPECT_TRUE(exists("c/ab/mine.txt"));
}

TEST_F(NoLoss, TextThatIsNotUtf8IsReadWhereItDoesNoHarmAndElseNamed) {
  const std::string body = "[[body.sphere]]\nradius = 1\n";
  write("a.aero.toml",
        "# B\xF6"
        "e\n[[body]]\n" +
            body + "# \xE9");
  EXPECT_EQ(bake("a.aero.toml").size(), 1U);
  fs::remove(path("out.aero"));
  write("latin.aero.toml",
        "[[body]]\nname = 'B\xF6"
        "e'\n" +
            body);
  EXPECT_THAT(refusal("latin.aero.toml"), ::testing::AllOf(HasSubstr("latin.aero.toml:2"), HasSubstr("is not UTF-8")));
  ASSERT_EQ(shell("iconv -f latin1 -t utf-8 latin.aero.toml >a.aero.toml").status, 0);
  EXPECT_THAT(names_in(bake("a.aero.toml")), ElementsAre("a/Böe"));
  for (const char* encoding : {"utf-16le", "utf-16be"}) {
    ASSERT_EQ(
        shell(fmt::format(R"((printf '\357\273\277'; cat a.aero.toml) | iconv -f utf-8 -t {} >b.aero.toml)", encoding))
            .status,
        0);
    EXPECT_THAT(names_in(bake("b.aero.toml")), ElementsAre("b/Böe"));
  }
}

}  // namespace
}  // namespace aerobake::detail
