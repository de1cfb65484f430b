// Drag against size and speed, on default bakes.
#include "accuracy/debris.hpp"
#include "accuracy/flow.hpp"
#include "support/derived.hpp"
#include "support/described.hpp"

namespace aerobake::detail {
namespace {

constexpr double kinematic_viscosity = 1.789e-5 / 1.225;

/// On the area of a disc of this diameter.
double ball_drag(const Body& body, double diameter, double speed, BodyState state = {}) {
  state.velocity = narrow(dvec3(0.6, 0, 0.8) * speed);
  const double force = glm::length(widen(compute_force(body, state).force));
  return force / (double{state.density} / 2 * speed * speed * pi / 4 * diameter * diameter);
}

TEST(Reynolds, BallsCylindersHullsAndCarsAgreeWithPublishedValues) {
  EXPECT_LT(mean_flow_error(run_flows(AEROBAKE_SOURCE_DIR "/tools/accuracy/flow.tsv",
                                      {"ball", "long_cylinder", "streamlined_hull", "ogive_body", "car_body"})),
            0.25);
}

TEST(Reynolds, ABallFollowsTheStandardCurveHoweverItIsMade) {
  const Mesh mesh = capsule_mesh(0, 0.01, 0.01, 32);
  const DefaultBaked table(mesh), box(mesh, {{"model", "box"}});
  const Described sphere("[[body.sphere]]\nradius = 0.01");
  const OwnedBody convex = made_at_run_time(mesh);
  // Clift, Grace and Weber (1978).
  for (const auto& [reynolds, drag] :
       {std::pair(0.01, 2405.0), {1, 27.2}, {10, 4.26}, {100, 1.09}, {1e3, 0.471}, {1e4, 0.419}}) {
    for (const Body& body : {table.body(), box.body(), sphere.body(), *convex})
      EXPECT_NEAR(ball_drag(body, 0.02, reynolds * kinematic_viscosity / 0.02) / drag, 1, 0.15) << reynolds;
  }
}

TEST(Reynolds, AFootballHasItsCrisisNearTwelveMetresASecond) {
  const DefaultBaked baked(capsule_mesh(0, 0.11, 0.11, 48));
  const Described sphere("[[body.sphere]]\nradius = 0.11");
  // Goff and Carré (2010).
  for (const double speed : {5, 8, 12, 18, 25}) {
    const double published = 0.155 + 0.346 / (1 + std::exp((speed - 12.19) / 1.309));
    for (const Body& body : {baked.body(), sphere.body()}) EXPECT_NEAR(ball_drag(body, 0.22, speed), published, 0.05);
  }
}

TEST(Reynolds, RoughnessBringsTheCrisisSoonerAndMakesItShallower) {
  double last_speed = 1e9, last_drag = 0;
  for (const char* roughness : {"0", "0.0003", "0.001", "0.0025"}) {
    const DefaultBaked ball(capsule_mesh(0, 0.1, 0.1, 32), {{"roughness", roughness}});
    const Described sphere(std::string("[[body.sphere]]\nradius = 0.1\nroughness = ") + roughness);
    double least = 1, at = 0;
    for (int step = 0; step < 100; ++step) {
      const double speed = 2 * std::pow(1.04, step), drag = ball_drag(ball.body(), 0.2, speed);
      if (drag < least) std::tie(least, at) = std::pair(drag, speed);
    }
    EXPECT_LT(at, std::exchange(last_speed, at));
    EXPECT_GT(least, std::exchange(last_drag, least));
    EXPECT_NEAR(ball_drag(sphere.body(), 0.2, at), least, 0.03);
  }
}

TEST(Reynolds, ItFollowsTheScaleAndTheFluid) {
  const SettingValues polished = {{"roughness", "0"}};
  const DefaultBaked ball(capsule_mesh(0, 0.5, 0.5, 32), polished);
  for (const double reynolds : {3.0, 1e5, 6e5}) {
    const double in_air = ball_drag(ball.body(), 1, reynolds * kinematic_viscosity);
    BodyState small_in_water;
    small_in_water.scale = -0.05F;
    small_in_water.density = 1000;
    small_in_water.primitives.viscosity = 1e-3F;
    EXPECT_NEAR(ball_drag(ball.body(), 0.05, reynolds * 1e-6 / 0.05, small_in_water) / in_air, 1, 0.03);
    const CustomBody shrunk = made_stretched(ball.body(), {0.1F, -0.1F, 0.1F});
    EXPECT_NEAR(ball_drag(shrunk.body(), 0.1, reynolds * kinematic_viscosity / 0.1) / in_air, 1, 0.03);
    const CustomBody alone = made_compound({{ball.body(), {1, 2, 3}, {}}});
    EXPECT_NEAR(ball_drag(alone.body(), 1, reynolds * kinematic_viscosity) / in_air, 1, 0.1);
  }
}

TEST(Reynolds, ACubeKeepsItsDragUntilItIsDust) {
  const DefaultBaked cube(box_mesh({1, 1, 1}));
  const auto drag = [&](double speed) { return -cube.wrench({{speed, 0, 0}, {}}).linear.x; };
  for (const double speed : {0.1, 100.0}) EXPECT_NEAR(drag(speed) / (speed * speed) / drag(1), 1, 0.05);
  // Happel and Brenner (1965).
  EXPECT_NEAR(drag(1e-8) / (1.789e-5 * 1e-8), 12.7, 1.3);
}

TEST(Reynolds, RaindropsFallAsGunnAndKinzerMeasured) {
  for (const auto& [diameter, speed] : {std::pair(0.5e-3, 2.06), {1e-3, 4.03}, {1.5e-3, 5.41}, {2e-3, 6.49}}) {
    const double mass = 1000 * pi / 6 * std::pow(diameter, 3);
    const DefaultBaked baked(capsule_mesh(0, diameter / 2, diameter / 2, 32));
    const Described sphere(fmt::format("[[body.sphere]]\nradius = {}", diameter / 2));
    for (const Body& body : {baked.body(), sphere.body()}) {
      Flight drop(body, mass);
      for (int i = 0; i < 400; ++i) drop.step(1.0 / 60);
      EXPECT_NEAR(-drop.state.velocity.y / speed, 1, 0.1) << diameter;
    }
    Vec3 velocity;
    for (int i = 0; i < 400; ++i)
      step_particles({1, make_particle(sphere.body(), static_cast<float>(mass)), {}, {}, &velocity}, 0);
    EXPECT_NEAR(-velocity.y / speed, 1, 0.1) << diameter;
  }
}

TEST(Reynolds, DustSettlesAtStokessSpeedAtAnyRate) {
  const DefaultBaked grain(capsule_mesh(0, 5e-6, 5e-6, 32));
  const double mass = 2500 * pi / 6 * 1e-15;
  for (const double rate : {10, 60, 1000}) {
    Flight flight(grain.body(), mass);
    for (int i = 0; i < 100; ++i) flight.step(1 / rate);
    EXPECT_NEAR(-flight.state.velocity.y / (mass * 9.81 / (3 * pi * 1.789e-5 * 1e-5)), 1, 0.05) << rate;
  }
}

TEST(Reynolds, ALightBallSlowsSteadilyThroughItsCrisis) {
  const DefaultBaked ball(capsule_mesh(0, 0.11, 0.11, 32));
  for (const double mass : {0.001, 0.03, 0.43}) {
    for (const double rate : {5, 60}) {
      Flight flight(ball.body(), mass);
      flight.gravity = {};
      flight.state.velocity.x = 40;
      for (int i = 0; i < 10 * rate; ++i) {
        const double before = flight.state.velocity.x;
        flight.step(1 / rate);
        ASSERT_LT(glm::length(flight.state.velocity), before);
        ASSERT_GT(flight.state.velocity.x, 0);
      }
    }
  }
}

}  // namespace
}  // namespace aerobake::detail
