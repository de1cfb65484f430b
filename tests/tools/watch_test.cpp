// bake --watch, beside a shell that saves files.
#include "batch/watch.hpp"

#include "base/base64.hpp"
#include "cli/arguments.hpp"
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

class Watch : public Workspace {
 protected:
  /// In the script, `baked N` waits for the end of the Nth bake, and keeps its bank as N.aero.
  void watch(const std::string& arguments, const std::string& script) {
    const Outcome outcome = shell(fmt::format(
        "baked() {{ for i in $(seq 3000); do [ $(grep -c '^watching' log) -ge $1 ] && break; sleep 0.05; done; "
        "cp out.aero $1.aero; }}; : >log; aerobake bake {} -o out.aero --watch 2>>log & baked 1; {}; sleep 0.7; kill "
        "$!; wait $!",
        arguments, script));
    EXPECT_EQ(outcome.status, 128 + 15) << "it runs until it is stopped";
  }

  json bodies(int bake) { return json::parse(run(fmt::format("inspect --json {}.aero", bake)).out)["bodies"]; }
};

TEST_F(Watch, BakesWhatChangedAndOutlastsBrokenFilesAndSettings) {
  write_box("content/a.obj");
  write_box("content/b.obj");
  write_box("saves/wide.obj", {5, 1, 1});
  watch("content --report content/report.json",
        "cp saves/wide.obj content/b.obj; baked 2; "
        "printf 'v 0 0' >content/b.obj; baked 3; "
        "echo '[defaults' >content/aerobake.toml; baked 4; "
        "rm content/b.obj; cp saves/wide.obj content/c.obj; printf '[defaults]\\nmass = 3' >content/aerobake.toml; "
        "until grep -q 'c.obj: 1 body' log; do sleep 0.05; done; until tail -n 1 log | grep -q ^watching; do sleep "
        "0.05; done; baked 5");
  EXPECT_EQ(bodies(1)[1]["size"][0], 2);
  EXPECT_EQ(bodies(2)[1]["size"][0], 5);
  EXPECT_THAT(read("log"), HasSubstr("(1 baked, 1 cached, 0 failed)"));
  EXPECT_TRUE(read("3.aero") == read("2.aero"));
  EXPECT_TRUE(read("4.aero") == read("2.aero"));
  EXPECT_THAT(read("log"), HasSubstr("aerobake.toml:1"));
  EXPECT_THAT(names_in(bodies(5)), ElementsAre("a", "c"));
  EXPECT_EQ(bodies(5)[0]["mass"], 3);
}

TEST_F(Watch, FollowsAMeshThatADescriptionNamesAndIsOtherwiseIdle) {
  write("boat.aero.toml", "[[body]]\nmesh = 'hulls/hull.obj'\n");
  write_box("hulls/hull.obj");
  write_box("wide.obj", {5, 1, 1});
  watch("boat.aero.toml", "cp wide.obj hulls/hull.obj; baked 2; echo >notes.txt");
  EXPECT_EQ(bodies(2)[0]["size"][0], 5);
  EXPECT_EQ(shell("grep -c ^watching log").out, "2\n");
}

TEST_F(Watch, FollowsWhatAFailedSourceMissedWhereverItLies) {
  json gltf = gltf_json({{"Box", box_mesh({5, 1, 1})}});
  const std::string uri = gltf["buffers"][0]["uri"];
  write("saves/box.bin", decode_base64(uri.substr(uri.find(',') + 1)));
  gltf["buffers"][0]["uri"] = "data/box.dat";
  write("content/box.gltf", gltf.dump());
  write("content/boat.aero.toml", "[[body]]\nmesh = '../hulls/hull.obj'\n");
  write("hulls/hull.obj", "v 0 0");
  write_box("content/a.obj");
  watch("content",
        "mkdir content/data; cp saves/box.bin content/data/box.dat; baked 2; cp content/a.obj hulls/hull.obj; baked 3");
  EXPECT_THAT(names_in(bodies(1)), ElementsAre("a"));
  EXPECT_THAT(names_in(bodies(2)), ElementsAre("a", "box"));
  EXPECT_THAT(names_in(bodies(3)), ElementsAre("a", "boat", "box"));
}

TEST_F(Watch, ASideFileThatIsSavedDuringTheFirstBakeStartsAnother) {
  write("boat.aero.toml", "[[body]]\nmesh = 'hull.obj'\n");
  write_box("hull.obj");
  BatchRequest request;
  request.inputs.inputs = {path("boat.aero.toml")};
  request.output = path("out.aero");
  request.use_cache = false;
  request.worker_command = {AEROBAKE_BIN_DIR "/aerobake", worker_argument};
  SourceWatcher watcher(request.inputs);
  const BatchResult result = run_batch(request, {});
  write_box("hull.obj", {5, 1, 1});
  watcher.learn(result);
  EXPECT_TRUE(watcher.has_changes());
}

TEST_F(Watch, ABakeThatStopsReplacesTheReportOfTheLast) {
  write_box("box.obj");
  bake(". --report report.json");
  write("box.stl", "solid");
  ASSERT_EQ(run("bake . -o out.aero --report report.json").status, 1);
  EXPECT_THAT(json::parse(read("report.json"))["errors"][0].get<std::string>(), HasSubstr("both give the name"));
}

}  // namespace
}  // namespace aerobake::detail
