// The [[body]] tables of a description, through the command.
#include "support/workspace.hpp"

namespace aerobake::detail {
namespace {

class BodyDescription : public Workspace {
 protected:
  Six eval(const std::string& options, const std::string& motion = "9 -2 3 1 2 -3\n") const {
    const std::vector<double> r = run("eval out.aero " + options, motion).rows().at(0);
    return {{r[0], r[1], r[2]}, {r[3], r[4], r[5]}};
  }
};

TEST_F(BodyDescription, EachFaultNamesTheFileTheLineAndTheRemedy) {
  const std::string plate = "[[body]]\n[[body.plate]]\nspan = 1\nchord = 1\n";
  const std::string foil = "[[body]]\n[[body.foil]]\narea = 1\n";
  const std::tuple<std::string, int, const char*> faults[] = {
      {"[[body]]\n[[body.sphere]]\nradius = -1", 3, "give a number from"},
      {"[[body]]\n[[body.sphere]]\nradius = nan", 3, "radius"},
      {"[[body]]\n[[body.sphere]]\nradius = 'big'", 3, "number"},
      {"[[body]]\n[[body.sphere]]\nradios = 1", 3, "'radius'"},
      {"[[body]]\n\n[[body.plate]]\nspan = 1", 3, "chord"},
      {"[[body]]\n[[body.spere]]\nradius = 1", 2, "'sphere'"},
      {"\n[[body]]\nname = 'bare'", 2, "add a mesh, or a primitive"},
      {plate + "position = [1, 2]", 5, "three"},
      {plate + "width = 1", 5, "takes: aspect_ratio, chord, hinge"},
      {plate + "medium = 'oil'", 5, "\"water\""},
      {plate + "hinge = {control = 'flap', axis = [0, 0, 0]}", 5, "direction"},
      {plate + "hinge = {axis = [0, 0, 1]}", 5, "control"},
      {plate + plate, 5, "used twice"},
      {foil + "polar_deg = [[10, 1, 0.1],\n[5, 1, 0.1]]", 5, "rising angles"},
      {foil + "polar_deg = [[0, 0, -0.1], [10, 1, 0.1]]", 4, "a drag from 0"},
      {"[[body]]\n[[body.canopy]]\ndesign_mass = 90\nmin_sink = 10\nmax_sink = 5", 5, "from 10"}};
  for (const auto& [text, line, remedy] : faults) {
    write("thing.aero.toml", text);
    EXPECT_THAT(refusal("thing.aero.toml"),
                ::testing::AllOf(HasSubstr(fmt::format("thing.aero.toml:{}", line)), HasSubstr(remedy)))
        << text;
  }
  write("thing.aero.toml", "[[body]]\nmesh = 'lost.obj'");
  EXPECT_THAT(refusal("thing.aero.toml"), ::testing::AllOf(HasSubstr("thing.aero.toml:2"), HasSubstr("lost.obj")));
}

TEST_F(BodyDescription, PrimitivesAddToAMeshWhichTheCacheAndTheDepfileFollow) {
  write_box("art/parts/hull.obj");
  const std::string keel = "[[body.foil]]\narea = 0.01\nposition = [0, -1, 0]\nmedium = 'water'\n";
  write("art/boat.aero.toml",
        "[[body]]\nname = 'all'\nmesh = 'parts/hull.obj'\n" + keel + "[[body]]\nname = 'keel'\n" + keel);
  for (const double length : {2.0, 5.0}) {
    write_box("art/parts/hull.obj", {length, 1, 0.5});
    EXPECT_THAT(names_in(bake("art --depfile out.d")), ElementsAre("boat/all", "boat/keel", "parts/hull"));
    const Six hull = eval("--com 0,0,0 --body parts/hull");
    const Six alone = eval("--com 0,0,0 --body boat/keel");
    EXPECT_TRUE(is_near(eval("--com 0,0,0 --body boat/all").linear, hull.linear + alone.linear, 0.01));
    EXPECT_TRUE(is_near(eval("--com 0,0,0 --body boat/all").angular, hull.angular + alone.angular, 0.01));
  }
  bake("art/boat.aero.toml --depfile out.d");
  EXPECT_THAT(read("out.d"), HasSubstr("hull.obj"));
}

TEST_F(BodyDescription, DragScaleAndPorosityApplyByFlagAndByRule) {
  write("sails.aero.toml",
        "[[body]]\nname = 'net'\nfoil = [{area = 1}]\n[[body]]\nname = 'cloth'\nfoil = [{area = 1}]");
  write("aerobake.toml", "[[rule]]\nnode = 'net'\nporosity = 0.75");
  bake("sails.aero.toml --drag-scale 2");
  EXPECT_NEAR(eval("--body cloth", "0 -10 0 0 0 0").linear.y, 2 * 122.5, 1e-3);
  EXPECT_NEAR(eval("--body net", "0 -10 0 0 0 0").linear.y, 0.5 * 122.5, 1e-3);
}

TEST_F(BodyDescription, LikelySlipsOfUnitOrSignAreWarnedOf) {
  write("wing.aero.toml",
        "[[body]]\n[[body.foil]]\narea = 1\npolar_deg = [[0, 0, 0.1], [0.3, 1.2, 0.2]]\n"
        "hinge = {control = 'flap', axis = [0, 0, 1]}");
  bake("wing.aero.toml");
  EXPECT_THAT(messages_, HasSubstr("line 4: 'polar_deg' ends at 0.3 degrees"));
  EXPECT_THAT(run("eval out.aero --control flap=15").err, HasSubstr("radians"));
  EXPECT_THAT(run("simulate out.aero --mass 1 --gravity -9.81").err, HasSubstr("falls upward"));
  EXPECT_EQ(run("inspect out.aero --table --json").status, 2);
}

TEST_F(BodyDescription, OtherAxesGiveTheSameForcesInThoseAxes) {
  write("kite.aero.toml", R"([[body]]
    plate = [{span = 2, chord = 0.5, position = [1, 2, 3], rotation_deg = [10, 20, 30], hinge = {control = "flap", axis = [1, 1, 0]}}]
    spinner = [{radius = 0.3, length = 1}]
    canopy = [{design_mass = 20, rotation_deg = [20, 0, -30]}])");
  bake("kite.aero.toml");
  const Six authored = eval("--control flap=0.3");
  // Swapping Y and Z is a mirror, which turns spins and torques about.
  bake("kite.aero.toml --axes x,z,y");
  const Six mirrored = eval("--control flap=0.3", "9 3 -2 -1 3 -2\n");
  EXPECT_TRUE(is_near(mirrored.linear, {authored.linear.x, authored.linear.z, authored.linear.y}, 1e-2));
  EXPECT_TRUE(is_near(-mirrored.angular, {authored.angular.x, authored.angular.z, authored.angular.y}, 1e-2));
}

TEST_F(BodyDescription, EvalTakesControlsAndWaterAndDiffAndPackSeePrimitives) {
  const auto describe_keel = [&](double area) {
    write("keel.aero.toml",
          fmt::format(
              "[[body]]\nmedium = 'water'\n[[body.foil]]\narea = {}\nhinge = {{control = 'trim', axis = [0, 0, 1]}}",
              area));
    bake("keel.aero.toml");
  };
  describe_keel(1);
  EXPECT_NEAR(eval("--water 0,2,0 --water-density 500", "0 0 0 0 0 0").linear.y, 2000, 0.01);
  EXPECT_NEAR(eval("--control trim=1.5707963", "1 0 0 0 0 0").linear.x, -1000, 0.01);
  const Outcome misspelt = run("eval out.aero --control trin=1");
  EXPECT_EQ(misspelt.status, 2);
  EXPECT_THAT(misspelt.err, HasSubstr("did you mean 'trim'"));

  ASSERT_EQ(run("pack out.aero -o packed.aero").status, 0);
  EXPECT_EQ(run("diff out.aero packed.aero").status, 0);
  describe_keel(1.5);
  const Outcome changed = run("diff packed.aero out.aero");
  EXPECT_EQ(changed.status, 1);
  EXPECT_THAT(changed.out, HasSubstr("50"));
}

}  // namespace
}  // namespace aerobake::detail
