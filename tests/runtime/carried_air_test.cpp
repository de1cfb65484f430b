// Added mass, enclosed gas and buoyancy, against their closed forms.
#include <gmock/gmock.h>

#include "bake/baked_asset.hpp"
#include "flight/flight.hpp"
#include "support/derived.hpp"
#include "support/described.hpp"

namespace aerobake::detail {
namespace {

constexpr double sea_air = air_density;

/// The volume of air that a body at rest carries along when it is pushed, or its moment of inertia when it is turned.
double carried_along(const Body& body, const Six& push, double mass = 1e-2) {
  const Vec3 linear = narrow(push.linear), angular = narrow(push.angular);
  const auto kilograms = static_cast<float>(mass);
  const Inertia inertia = {kilograms, kilograms, kilograms};
  BodyBatch batch;
  batch.count = 1;
  batch.body = uniform(body);
  Impulse impulse;
  compute_impulses(batch, {uniform(kilograms), uniform(inertia), {}, uniform(linear), uniform(angular)}, {1, {}},
                   &impulse.linear, &impulse.angular);
  const double kept = 1 + dot(Six{widen(impulse.linear), widen(impulse.angular)}, push) / mass;
  return mass * (1 / kept - 1) / sea_air;
}

TEST(CarriedAir, BallsDiscsAndCylindersHaveLambsAddedMass) {
  const Six along_x = {{1, 0, 0}, {}}, along_y = {{0, 1, 0}, {}}, about_x = {{}, {1, 0, 0}};
  const DefaultBaked ball(capsule_mesh(0, 0.5, 0.5, 48));
  EXPECT_NEAR(carried_along(ball.body(), along_x), 1.5 * pi / 6, 0.02);
  EXPECT_LT(carried_along(ball.body(), about_x), 0.1 * 0.1 * pi / 6) << "under a tenth of what a solid ball of air has";
  EXPECT_NEAR(carried_along(Described("[[body.sphere]]\nradius = 0.5").body(), along_x), 1.5 * pi / 6, 0.01);

  const glm::dquat askew = Random(1).rotation();
  const DefaultBaked disc(turned(lathe_mesh({{0, 0}, {1, 0}}, 64), askew));
  EXPECT_NEAR(carried_along(disc.body(), {askew * along_y.linear, {}}, 1), 8.0 / 3, 0.1);
  EXPECT_NEAR(carried_along(disc.body(), {askew * along_x.linear, {}}, 1), 0, 0.03);
  EXPECT_NEAR(carried_along(disc.body(), {{}, askew * about_x.angular}, 1), 16.0 / 45, 0.03);

  const DefaultBaked pipe(cylinder_mesh(20, 0.5, 0.5, 48));
  EXPECT_NEAR(carried_along(pipe.body(), along_x) / (20 * pi / 4), 2, 0.1);
  EXPECT_NEAR(carried_along(pipe.body(), along_y) / (20 * pi / 4), 1, 0.1);
}

TEST(CarriedAir, ASlabCarriesAlikeHoweverItIsMade) {
  const Vec3 edges = {2, 0.1F, 1}, half = {1, 0.1F, 1};
  const Body cube = baked_unit_cube().body();
  CustomBody box;
  ASSERT_EQ(box.make_box(edges), Status::Ok);
  const CustomBody stretched = made_stretched(cube, edges);
  const CustomBody halves = made_compound({{cube, {-0.5F, 0, 0}, {}, half}, {cube, {0.5F, 0, 0}, {}, half}});
  const DefaultBaked baked(box_mesh(widen(edges)));
  // A rectangle of 2 by 1 has 0.757 of a strip's π / 4 for each metre (Meyerhoff, 1970). A thickness of a tenth adds
  // 14% to a strip's (Wendel, 1950), and this holds 0.2 m³.
  for (const Body& body : {baked.body(), box.body(), stretched.body(), halves.body()})
    EXPECT_NEAR(carried_along(body, {{0, 1, 0}, {}}), 1.14 * 0.757 * pi / 2 + 0.2, 0.25);
}

TEST(CarriedAir, BuoyancyActsAtTheCentreOfTheVolume) {
  const DefaultBaked balloon(moved(capsule_mesh(0, 0.5, 0.5, 48), {0, 3, 0}), {{"gas_density", "0.2"}});
  const CustomBody pair = made_compound({{balloon.body(), {2, 0, 0}, {}}, {baked_unit_cube().body(), {}, {}}});
  const double lift = (sea_air - 0.2) * 9.81 * double{balloon.info().volume};
  for (const auto& [body, center] : {std::pair(balloon.body(), dvec3(0, 3, 0)), {pair.body(), dvec3(2, 3, 0)}}) {
    BodyState state;
    state.center_of_mass_body = {-1, 0, 0};
    const Vec3 held;
    BodyBatch batch;
    batch.count = 1;
    batch.body = uniform(body);
    batch.center_of_mass_body = uniform(state.center_of_mass_body);
    const MassProperties mass = {1e3F, {1e5F, 1e5F, 1e5F}};
    Vec3 force, torque;
    compute_impulses(batch, {uniform(mass.mass), uniform(mass.inertia_body), {}, uniform(held)}, {1}, &force, &torque);
    EXPECT_TRUE(is_near(force, {0, lift, 0}, 0.01 * lift));
    EXPECT_TRUE(is_near(torque, {0, 0, (center.x + 1) * lift}, 0.03 * lift));
  }
}

TEST(CarriedAir, NothingFloatsUnaskedAndAVacuumCarriesNothing) {
  for (const char* gas : {"air", "0.17"}) {
    const DefaultBaked crate(box_mesh({1, 1, 1}), {{"gas_density", gas}});
    for (const double density : {0.0, 1.225, 1000.0}) {
      Flight flight(crate.body(), 1);
      flight.density = density;
      for (int i = 0; i < 60; ++i) flight.step(1.0 / 60);
      if (density == 0) {
        EXPECT_NEAR(flight.state.velocity.y, -9.81, 1e-3);
      }
      EXPECT_EQ(flight.state.velocity.y > 0, gas[0] == '0' && density > 0) << gas << " in " << density;
    }
  }
}

TEST(CarriedAir, AGasInAnOpenMeshDrawsAWarning) {
  AssetPlan plan;
  plan.bodies.emplace_back().mesh = sheet_mesh(1, 1);
  plan.bodies[0].options.gas_density = 0.17;
  EXPECT_THAT(bake_asset("sheet", plan, {}).warnings, ::testing::ElementsAre(leak_warning("sheet")));
}

}  // namespace
}  // namespace aerobake::detail
