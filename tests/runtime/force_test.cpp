#include "support/bodies.hpp"

namespace aerobake::detail {
namespace {

constexpr double rho = air_density;

TEST(Force, UnitCubeFaceOnTakesRhoVSquared) {
  for (const char* model : {"table", "box"}) {
    const Baked cube(box_mesh({1, 1, 1}), {{"model", model}});
    for (const dvec3 direction : {dvec3(1, 0, 0), dvec3(0, -1, 0), dvec3(0, 0, 1)}) {
      const Six wrench = cube.wrench({direction * 10.0, {}});
      EXPECT_TRUE(is_near(wrench.linear, direction * (-rho * 100), 0.02));
      EXPECT_TRUE(is_near(wrench.angular, {}, 1e-3));
    }
  }
}

TEST(Force, SphereHasTheBasicLawsCoefficientOfFourThirds) {
  const Baked sphere(capsule_mesh(0, 1, 1));
  const dvec3 direction = Random(1).direction();
  EXPECT_TRUE(is_near(sphere.wrench({direction, {}}).linear / (rho / 2 * pi), direction * (-4.0 / 3), 0.01));
}

TEST(Force, StripSpinningAboutItsMiddleTakesTheClosedFormTorque) {
  // Two sides of ½ρ Ω² |x|³ w dx, from −l/2 to l/2, make ρ Ω² w l⁴ / 32.
  const Baked strip(sheet_mesh(2, 0.5), {{"cells", "4"}});
  EXPECT_TRUE(is_near(strip.wrench({{}, {0, 0, 3}}).angular, {0, 0, -rho * 9 * 0.5 * 16 / 32}, 0.005));
}

TEST(Force, ManhattanBlendIsThePublishedFormula) {
  // A strip that moves along its normal and spins about it: R and C vanish, so W = ½ρ V (V + Ω v_r) T.
  const Baked strip(sheet_mesh(2, 0.5), {{"blend", "manhattan"}, {"cells", "2"}});
  const double sweep_radius = std::sqrt((4 + 0.25) / 12);
  EXPECT_NEAR(strip.wrench({{0, 5, 0}, {0, 8, 0}}).linear.y, -rho * 5 * (5 + 8 * sweep_radius), 0.01);
}

TEST(Force, PlainBoxIsThePublishedFormula) {
  const dvec3 e(2, 1, 0.25);
  const dvec3 v(3, -4, 12);
  const dvec3 w(1, 2, -2);
  CustomBody box;
  ASSERT_EQ(box.make_kerner_box(narrow(e)), Status::Ok);
  const Six wrench = wrench_of(box.body(), {v, w}, {});
  EXPECT_TRUE(is_near(wrench.linear, -rho * 13 * v * (e.x * e.y * e.z / e), 1e-3));
  EXPECT_TRUE(is_near(wrench.angular, -rho / 6 * 3 * w * (e.x * e.y * e.z) * (glm::dot(e, e) - e * e), 1e-4));
}

TEST(Force, PlainBoxRefusesBadEdgesAndKeepsWhatItHad) {
  CustomBody box;
  EXPECT_FALSE(box.body());
  ASSERT_EQ(box.make_kerner_box({1, 2, 0}), Status::Ok);
  for (const Vec3 edges :
       {Vec3{-1, 1, 1}, Vec3{1, 0, 0}, Vec3{NAN, 1, 1}, Vec3{INFINITY, 1, 1}, Vec3{1e30F, 1e30F, 1}}) {
    EXPECT_EQ(box.make_kerner_box(edges), Status::InvalidArgument);
  }
  EXPECT_EQ(box.body().info().area, 4);
}

TEST(Force, WorldPoseWindDensityAndMultiplierActAsStated) {
  Random random(2);
  const Baked shard(shard_mesh(1, {1, 0.4, 0.7}));
  const dvec3 origin = widen(shard.info().origin);
  for (int i = 0; i < 50; ++i) {
    const glm::dquat q = random.rotation();
    const Six relative = {random.in_cube(10), random.in_cube(10)};
    const Six air = {random.in_cube(10), random.in_cube(3)};
    // The quaternion need not have unit length.
    const Wrench got = compute_force(shard.body(), {quat_of(q * 3.0), narrow(q * relative.linear + air.linear),
                                                    narrow(q * relative.angular + air.angular), narrow(air.linear),
                                                    narrow(air.angular), narrow(origin), 2 * air_density, 1, 1.5F});
    const Six expected = shard.wrench(relative) * 3;
    EXPECT_TRUE(is_near(got.force, q * expected.linear, 0.02));
    EXPECT_TRUE(is_near(got.torque, q * expected.angular, 0.02));
  }
}

TEST(Force, MovedCentreOfMassAgreesWithTheIntegralAboutIt) {
  const Mesh mesh = shard_mesh(4, {2, 1, 1});
  const dvec3 center(0.3, -0.2, 0.1);
  const Baked shard(mesh);
  const Baked shifted(moved(mesh, -center));
  const ReferenceIntegral reference(sides_of(mesh), center, 24);
  const auto moved_center = [&](const Six& motion) { return wrench_of(shard.body(), motion, center); };
  for (const double error : errors_between(
           moved_center, [&](const Six& motion) { return reference.wrench(motion); }, reference.length()))
    EXPECT_LT(error, 0.09);
  for (const double error : errors_between(
           moved_center, [&](const Six& motion) { return wrench_of(shifted.body(), motion, {}); }, 1))
    EXPECT_LT(error, 1e-3);
}

TEST(Force, RunTimeScaleAgreesWithABakeAtThatSize) {
  const Mesh mesh = moved(shard_mesh(5, {1, 0.5, 1}), {0.2, 1, 0});
  const Baked small(mesh);
  const Baked large(scaled(mesh, dvec3(10)));
  const dvec3 center(0.1, 0.9, 0);
  const auto inflated = [&](const Six& motion) {
    const Wrench wrench = compute_force(
        small.body(), {{}, narrow(motion.linear), narrow(motion.angular), {}, {}, narrow(center), air_density, 10});
    return Six{widen(wrench.force), widen(wrench.torque)};
  };
  for (const double error : errors_between(
           inflated, [&](const Six& motion) { return wrench_of(large.body(), motion, center * 10.0); }, 4))
    EXPECT_LT(error, 1e-3);
}

TEST(Force, AirAtRestNeverAddsEnergy) {
  Random random(3);
  for (const Body& body : assorted_bodies()) {
    const double size = glm::length(widen(body.info().size));
    for (int i = 0; i < 4000; ++i) {
      // Half the states are squeezed toward the XZ plane and the Y axis, where a sheet feels next to nothing.
      const double squeeze = i % 2 == 0 ? 1 : random.power(-9, 0);
      BodyState state;
      if (i % 4 < 2) state.rotation = quat_of(random.rotation());
      state.velocity = narrow(random.direction() * dvec3(1, squeeze, 1) * random.power(-3, 3));
      state.spin = narrow(random.direction() * dvec3(squeeze, 1, squeeze) * (random.power(-3, 3) / size));
      state.center_of_mass_body = narrow(widen(body.info().origin) + random.in_cube(i % 3 == 0 ? 0 : size));
      const Wrench wrench = compute_force(body, state);
      ASSERT_LE(
          glm::dot(widen(wrench.force), widen(state.velocity)) + glm::dot(widen(wrench.torque), widen(state.spin)), 0)
          << i;
    }
  }
}

TEST(Force, RestHugeAndNonFiniteInputGiveZero) {
  for (const Body& body : assorted_bodies()) {
    for (const float value : {0.0F, 3e38F, INFINITY, -INFINITY, NAN}) {
      for (Vec3 BodyState::*field :
           {&BodyState::velocity, &BodyState::spin, &BodyState::wind_velocity, &BodyState::wind_spin}) {
        BodyState state;
        state.*field = {value, value, value};
        EXPECT_TRUE(same_bits(compute_force(body, state), Wrench()));
      }
    }
    EXPECT_TRUE(same_bits(compute_force(body, {{0, 0, 0, 0}, {1, 2, 3}, {}, {}, {}, {}}), Wrench()));
    EXPECT_TRUE(same_bits(compute_force(body, {{}, {1, 2, 3}, {}, {}, {}, {}, -1}), Wrench()));
  }
  EXPECT_TRUE(same_bits(compute_force(Body(), {{}, {1, 2, 3}, {}, {}, {}, {}}), Wrench()));
}

TEST(Force, StaysQuadraticFromCreepingToAbsurdSpeeds) {
  const Baked cube(box_mesh({1, 1, 1}));
  for (const double speed : {1e-15, 1e-5, 1e5, 1e15})
    EXPECT_NEAR(cube.wrench({{speed, 0, 0}, {}}).linear.x / (speed * speed), -rho, 1e-3);
}

}  // namespace
}  // namespace aerobake::detail
