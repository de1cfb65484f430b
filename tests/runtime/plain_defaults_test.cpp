// What a program leaves at its default is right.
#include "aerobake/ground.hpp"
#include "aerobake/particles.hpp"
#include "bake/baked_asset.hpp"
#include "support/bodies.hpp"

namespace aerobake::detail {
namespace {

TEST(PlainDefaults, AWindOnACratesFaceDoesNotTurnItAboutItsFoot) {
  const DefaultBaked crate(box_at({1, 1, 1}, {0, 0.5, 0}));
  BodyState state;
  state.wind_velocity = {20, 0, 0};
  const Wrench wrench = compute_force(crate.body(), state);
  EXPECT_TRUE(is_near(wrench.torque, {}, 0.01 * wrench.force.x));

  const std::vector<Body> bodies(19, crate.body());
  BodyBatch batch;
  batch.count = bodies.size();
  batch.body = bodies.data();
  batch.wind_velocity = uniform(state.wind_velocity);
  std::vector<Vec3> torques(bodies.size());
  compute_forces(batch, {}, torques.data());
  for (const Vec3& torque : torques) EXPECT_TRUE(same_bits(torque, wrench.torque));

  state.center_of_mass_body = {};
  EXPECT_NEAR(compute_force(crate.body(), state).torque.z, -0.5F * wrench.force.x, 0.01 * wrench.force.x);
}

TEST(PlainDefaults, APlainMassTurnsAsItsShapeDoesAboutAnyCentre) {
  const DefaultBaked board(box_mesh({2, 0.1, 1}));
  BodyState state;
  state.velocity = {5, -8, 1};
  state.spin = {3, 0, -2};
  for (const float off_centre : {0.0F, 0.5F}) {
    state.center_of_mass_body = {off_centre, 0, 0};
    // A box has m (a² + b²) / 12, and the parallel axis theorem adds m d².
    const float moved = 0.2F * off_centre * off_centre;
    const Inertia box = {0.2F * 1.01F / 12, 0.2F * 5 / 12 + moved, 0.2F * 4.01F / 12 + moved};
    const Impulse expected = compute_impulse(board.body(), state, {0.2F, box}, {});
    const double size = glm::length(widen(expected.angular));
    EXPECT_GT(size, 0.01);
    EXPECT_TRUE(
        is_near(compute_impulse(board.body(), state, {0.2F}, {}).angular, widen(expected.angular), 1e-3 * size));
  }
  EXPECT_TRUE(is_near(compute_impulse(board.body(), state, {0.2F, {}}, {}).angular, {}, 0)) << "zero still locks it";
}

struct ZUpSheet : Baked {
  ZUpSheet() : Baked(baked_bank()) {}

  static std::string baked_bank() {
    Settings settings;
    settings.axes = {1, -3, 2};
    AssetPlan plan;
    BodyPlan& body = plan.bodies.emplace_back();
    body.name = "sheet";
    body.mesh = sheet_mesh(0.3, 0.2);
    body.options.law = Law::Basic;
    change_axes(body, settings.axes);
    return bake_asset("sheet", std::move(plan), settings).bank;
  }
};

TEST(PlainDefaults, GravityAndTheGroundFollowTheBanksAxes) {
  const Baked y_up(sheet_mesh(0.3, 0.2));
  const ZUpSheet z_up;
  ASSERT_TRUE(is_near(z_up.body().up(), {0, 0, 1}, 0));

  // At its terminal speed, the air gives a sheet back just what gravity adds in a step.
  constexpr float mass = 0.005F;
  const float terminal = std::sqrt(mass * 9.81F / (air_density * 0.06F));
  std::vector<Body> bodies;
  std::vector<Vec3> velocities;
  for (int i = 0; i < 21; ++i) {
    bodies.push_back(i % 3 == 0 ? y_up.body() : z_up.body());
    velocities.push_back(narrow(widen(bodies.back().up()) * double{-terminal}));
  }
  BodyBatch batch;
  batch.count = bodies.size();
  batch.body = bodies.data();
  batch.velocity = velocities.data();
  std::vector<Vec3> impulses(bodies.size());
  compute_impulses(batch, {uniform(mass), {}, {}}, {}, impulses.data(), {});
  for (std::size_t i = 0; i < bodies.size(); ++i)
    EXPECT_TRUE(is_near(impulses[i], widen(bodies[i].up()) * (0.005 * 9.81 / 60), 1e-6)) << i;

  BodyState state;
  state.wind_velocity = {5, 0, 0};
  EXPECT_GT(ground_force(z_up.body(), state, {}).force.z, 0.1F);
  EXPECT_NEAR(wind_load(z_up.body(), state, mass, {}, {}), wind_load(y_up.body(), state, mass, {}, {}), 0.01);

  Vec3 velocity;
  ParticleBatch leaves;
  leaves.count = 1;
  leaves.particle = make_particle(z_up.body(), 100);
  leaves.velocity = &velocity;
  step_particles(leaves, 0);
  EXPECT_TRUE(is_near(velocity, {0, 0, -9.81 / 60}, 1e-3));
}

}  // namespace
}  // namespace aerobake::detail
