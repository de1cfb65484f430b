// The baker as a build engineer runs it.
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

class Bake : public Workspace {
 protected:
  void write_tree(const std::string& folder = "art") {
    for (int i = 0; i < 6; ++i)
      write_box(fmt::format("{}/{}/box{}.obj", folder, i % 2 == 0 ? "props" : "rocks", i), {1, 1 + i, 2});
    take_sample("timber.glb");
    take_sample("canyon.aero.toml");
    ASSERT_EQ(shell("mv timber.glb canyon.aero.toml " + folder + " && touch " + folder + "/notes.txt").status, 0);
  }

  /// A glTF whose buffer is a file of its own.
  void write_with_side_file(const std::string& stem, const std::string& uri, float height) const {
    json gltf = gltf_json({{"Sail", {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}}}}});
    gltf["buffers"][0]["uri"] = uri;
    const float corners[] = {0, 0, 0, 1, 0, 0, 0, height, 0};
    if (!exists(stem + ".gltf")) write(stem + ".gltf", gltf.dump());
    write(stem + ".bin", {reinterpret_cast<const char*>(corners), sizeof corners});
  }

  json totals(const std::string& arguments) const {
    run("bake -q --report r.json " + arguments);
    return json::parse(read("r.json"))["totals"];
  }
};

TEST_F(Bake, NamesStartAtTheRootHoweverFilesAreListed) {
  write_box("art/props/crate.v2.obj");
  EXPECT_THAT(names_in(bake("art")), ElementsAre("props/crate.v2"));
  EXPECT_THAT(names_in(bake("art/props/crate.v2.obj")), ElementsAre("crate.v2"));
  write("list.txt", "art/props/crate.v2.obj\n");
  for (const char* input : {"art", "art/props/", "./art/../art/props/crate.v2.obj", "@list.txt art"})
    EXPECT_THAT(names_in(bake(std::string(input) + " --root .")), ElementsAre("art/props/crate.v2"));
  write("art/aerobake.toml", "");
  EXPECT_THAT(names_in(bake("art/props/crate.v2.obj")), ElementsAre("props/crate.v2"));
  ASSERT_EQ(run("bake art -o baked").status, 0);
  EXPECT_TRUE(exists("baked/props/crate.v2.obj.aero"));
}

TEST_F(Bake, NeitherThreadsOrderPlaceShardsNorTheCacheChangeAByte) {
  write_tree();
  bake("art -j1");
  const std::string expected = read("out.aero");
  for (const char* line :
       {"aerobake bake art -o b.aero", "aerobake bake art -j5 --no-cache -o b.aero",
        "aerobake bake --no-cache --root art art/timber.glb art/rocks art/canyon.aero.toml art/props -o b.aero",
        "cp -r art 'moved é' && aerobake bake --no-cache 'moved é' -o b.aero",
        "for i in 1 2 3 4 5 6 7 8 9; do aerobake bake art --shard $i/9 -o s/$i.aero || exit; done; aerobake pack "
        "s/[5-9].aero s/[1-4].aero -o b.aero",
        "aerobake bake art -o folder && aerobake pack folder -o b.aero"}) {
    fs::remove(path("b.aero"));
    ASSERT_EQ(shell(line).status, 0) << line;
    EXPECT_TRUE(read("b.aero") == expected) << line;
  }
}

TEST_F(Bake, TheCacheFollowsContentSideFilesAndSettings) {
  write_box("art/box.obj");
  write_with_side_file("art/a+b c", "a+b%20c.bin", 1);
  const std::string arguments = "art -o out.aero --cache cache";
  EXPECT_EQ(totals(arguments)["baked"], 2);
  EXPECT_EQ(shell("touch art/*").status, 0);
  EXPECT_EQ(totals(arguments)["cached"], 2);
  EXPECT_EQ(totals(arguments + " --no-cache")["baked"], 2);
  EXPECT_EQ(totals(arguments + " --cells 2")["baked"], 2);

  write_with_side_file("art/a+b c", "", 3);
  EXPECT_EQ(totals(arguments)["baked"], 1);
  EXPECT_EQ(bake("art --cache cache")[0]["size"][1], 3);
  const std::string good = read("out.aero");
  EXPECT_EQ(shell("for f in cache/*/*; do printf x | dd of=$f bs=1 seek=99 conv=notrunc; done").status, 0);
  EXPECT_EQ(totals(arguments)["baked"], 2);
  EXPECT_TRUE(read("out.aero") == good);
}

TEST_F(Bake, SeveralBakersShareACacheAndAnOutputAtOnce) {
  write_tree();
  const Outcome outcome =
      shell("for i in 1 2 3 4; do (aerobake bake -q art --cache c -o same.aero || echo failed) & done; wait");
  EXPECT_EQ(outcome.out + outcome.err, "");
  bake("art --no-cache");
  EXPECT_TRUE(read("same.aero") == read("out.aero"));
  EXPECT_EQ(totals("art --cache c -o same.aero")["cached"], 8);
}

TEST_F(Bake, CheckWritesNothingAndFindsWhatIsStale) {
  write_box("art/box.obj");
  EXPECT_EQ(run("bake art -o baked --check --cache cache").status, 1);
  EXPECT_FALSE(exists("baked") || exists("cache"));
  EXPECT_EQ(run("bake art -o baked").status, 0);
  EXPECT_EQ(run("bake art -o baked --check --no-cache").status, 0);
  write_box("art/box.obj", {1, 1, 1});
  const Outcome stale = run("bake art -o baked --check");
  EXPECT_EQ(stale.status, 1);
  EXPECT_THAT(stale.err, HasSubstr("stale: baked/box.obj.aero"));
}

TEST_F(Bake, OutputsWhoseSourceIsGoneAreReportedAndRemovedOnlyOnRequest) {
  write_box("art/a.obj");
  write_box("art/b.obj");
  EXPECT_EQ(shell("aerobake bake art -o baked && aerobake pack baked -o baked/all.aero && rm art/b.obj").status, 0);
  EXPECT_THAT(run("bake art -o baked").err, HasSubstr("baked/b.obj.aero: its source is gone"));
  EXPECT_TRUE(exists("baked/b.obj.aero"));
  for (const char* shard : {"1/2", "2/2"})
    EXPECT_EQ(run(std::string("bake art -o baked --prune --shard ") + shard).status, 0);
  EXPECT_EQ(shell("ls baked").out, "a.obj.aero\nall.aero\n");
}

TEST_F(Bake, ABadFileFailsItselfAndKeepsItsOldOutput) {
  write_box("art/a.obj");
  write_box("art/b.obj");
  const json before = bake("art");
  write("art/b.obj", "v nan 0 0\n");
  write_box("art/c.obj");
  for (const char* output : {"baked", "out.aero"}) {
    const Outcome outcome = run(std::string("bake art missing.obj --report r.json -o ") + output);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, ::testing::AllOf(HasSubstr("error: art/b.obj: line 1"),
                                              HasSubstr("error: missing.obj: no such file"), HasSubstr("2 failed")));
  }
  EXPECT_EQ(shell("ls -A baked").out, "a.obj.aero\nc.obj.aero\n");
  const json after = json::parse(run("inspect out.aero --json").out)["bodies"];
  EXPECT_THAT(names_in(after), ElementsAre("a", "b", "c"));
  EXPECT_EQ(after[1], before[1]);
  EXPECT_EQ(json::parse(read("r.json"))["assets"][1]["status"], "failed");
}

TEST_F(Bake, EqualNamesAndEmptyRunsAreErrors) {
  write_box("art/crate.obj");
  write("art/crate.gltf", gltf_json({{"Lid", box_mesh({1, 1, 1})}}).dump());
  EXPECT_THAT(refusal("art"), HasSubstr("art/crate.gltf and art/crate.obj both give the name 'crate'"));
  EXPECT_EQ(run("bake art -o baked").status, 0);
  EXPECT_THAT(run("pack baked -o all.aero").err, HasSubstr("both give the name 'crate'"));
  write("empty/readme.txt", "");
  EXPECT_THAT(refusal("empty"), HasSubstr("nothing to bake"));
}

TEST_F(Bake, AFullDiskOrAKillLeavesOldOutputsWholeAndTheNextRunCarriesOn) {
  write_tree();
  bake("art --model box");
  const std::string old = read("out.aero");
  const Outcome full = shell("ulimit -f 2; aerobake bake -q art -o out.aero --no-cache");
  EXPECT_EQ(full.status, 3);
  EXPECT_THAT(full.err, HasSubstr("out.aero: cannot write"));
  EXPECT_TRUE(read("out.aero") == old);
  EXPECT_FALSE(exists(".out.aero.part"));

  // Each run is stopped as soon as it has reported its first file.
  for (const char* signal : {"KILL", "TERM"}) {
    shell(fmt::format(
        "aerobake bake art -o baked --no-cache -j1 2>log & until grep -q / log; do :; done; kill -{} $!; wait",
        signal));
    EXPECT_EQ(shell("find baked -name '*.aero' | xargs aerobake verify").status, 0);
  }
  write(".out.aero.part", std::string(1 << 20, 'x'));
  bake("art");
  EXPECT_FALSE(exists(".out.aero.part"));
  EXPECT_EQ(shell("aerobake bake art -o baked && aerobake pack baked -o b.aero && cmp b.aero out.aero").status, 0);
}

TEST_F(Bake, NamesStayTextInReportsAndLogs) {
  const std::string nasty = "a\"b\\c </script> $(x) \x1b[2J é";
  write("art/it's \"x\".gltf", gltf_json({{nasty, box_mesh({900, 900, 900})}}).dump());
  EXPECT_THAT(names_in(bake("art --split nodes --report r.json")), ElementsAre("it's \"x\"/" + nasty));
  EXPECT_THAT(messages_, ::testing::AllOf(HasSubstr("\\x1b[2J"), Not(HasSubstr("\x1b"))));
  const json body = json::parse(read("r.json"))["assets"][0]["bodies"][0];
  EXPECT_THAT(body["warnings"][0].get<std::string>(), HasSubstr(nasty));
  EXPECT_GT(body["bytes"], 100);
}

TEST_F(Bake, ATerminalGetsABarAndALogGetsPlainLines) {
  write_tree();
  const std::string log = run("bake art -o a.aero").err;
  EXPECT_THAT(log, ::testing::AllOf(HasSubstr("[8/8] "), HasSubstr("8 files (8 baked, 0 cached, 0 failed)"),
                                    Not(HasSubstr("\r"))));
  EXPECT_THAT(shell("TERM=xterm script -qec 'aerobake bake art -o b.aero' /dev/null").out,
              ::testing::ContainsRegex("\r\\[###-+\\] 1/8  0:[0-9]+ left"));
}

TEST_F(Bake, NinjaReadsOddNamesFromTheDepfile) {
  write_box("art/a #1 $x: b.obj");
  write("build.ninja",
        "rule bake\n command = aerobake bake art -o $out --depfile d\n depfile = d\n deps = gcc\nbuild a.aero: bake\n");
  EXPECT_THAT(shell("ninja && ninja && ninja -t deps").out,
              ::testing::AllOf(HasSubstr("no work to do"), HasSubstr("art/a #1 $x: b.obj\n")));
}

TEST_F(Bake, TheCMakeFunctionBakesAgainExactlyWhenAnInputChanges) {
  write_with_side_file("src/my art/größe 1", "größe%201.bin", 1);
  write("src/CMakeLists.txt",
        fmt::format(
            "cmake_minimum_required(VERSION 3.22)\nproject(game NONE)\ninclude([[{}/cmake/aerobake_add_bank.cmake]])\n"
            "aerobake_add_bank(props OUTPUT props.aero INPUTS \"my art\" OPTIONS --model box)\n",
            AEROBAKE_SOURCE_DIR));
  ASSERT_EQ(shell("cmake -S src -B b -G Ninja").status, 0);
  const auto bakes = [&] {
    // File times can be as coarse as a clock tick.
    const Outcome built = shell("ninja -C b && sleep 0.05");
    EXPECT_EQ(built.status, 0) << built.out;
    return built.out.find("Baking props.aero") != std::string::npos;
  };
  const auto bodies = [&] { return json::parse(run("inspect b/props.aero --json").out)["bodies"]; };
  EXPECT_TRUE(bakes());
  EXPECT_FALSE(bakes());
  ASSERT_EQ(shell("touch 'src/my art/größe 1.bin'").status, 0);
  EXPECT_TRUE(bakes());
  write_box("src/my art/new/crate.obj");
  EXPECT_TRUE(bakes());
  EXPECT_EQ(bodies().size(), 2U);
  EXPECT_FALSE(bakes());
  fs::remove(path("src/my art/new/crate.obj"));
  EXPECT_TRUE(bakes());
  EXPECT_EQ(bodies().size(), 1U);
  write("src/aerobake.toml", "[defaults]\nmass = 3\n");
  EXPECT_TRUE(bakes());
  EXPECT_EQ(bodies()[0]["mass"], 3);
  EXPECT_FALSE(bakes());
}

}  // namespace
}  // namespace aerobake::detail
