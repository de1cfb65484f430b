// The ground's lift and the load on a grounded body, one call at a time.
#include "aerobake/ground.h"

#include "aerobake/ground.hpp"
#include "support/loose_things.hpp"

namespace aerobake::detail {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float endless = std::numeric_limits<float>::infinity();

/// A thing that lies flat in a wind along X.
struct Lying {
  Lying(const LooseThing& thing, double wind)
      : body(body_of(thing)), state(make_state(body)), mass(make_mass(body, static_cast<float>(thing.mass))) {
    state.wind_velocity.x = static_cast<float>(wind);
    ground.height = static_cast<float>(thing.size.y / 2);
  }

  Wrench force() const { return ground_force(body, state, ground); }
  Impulse impulse(float dt) const { return ground_impulse(body, state, mass, ground, dt); }
  float load() const { return wind_load(body, state, mass.mass, options, ground); }

  Body body;
  BodyState state;
  MassProperties mass;
  Ground ground;
  WakeOptions options;
};

TEST(GroundLift, LiftsASheetAQuarterChordAheadOfItsMiddle) {
  const Wrench wrench = Lying(loose_thing("plywood"), 10).force();
  const double lift = 0.2 * 0.5 * air_density * 100 * 1.2 * 2.4;
  EXPECT_TRUE(is_near(wrench.force, {0, lift, 0}, 0.01 * lift));
  EXPECT_TRUE(is_near(wrench.torque, {0, 0, -0.3 * lift}, 0.01 * lift));
}

TEST(GroundLift, IsZeroInStillAirHoweverTheBodyMoves) {
  Random random(1);
  for (const LooseThing& thing : loose_things) {
    Lying lying(thing, 0);
    lying.state.velocity = narrow(random.in_cube(30));
    lying.state.spin = narrow(random.in_cube(30));
    EXPECT_TRUE(same_bits(lying.force(), Wrench()));
    EXPECT_TRUE(same_bits(lying.impulse(0.1F), Impulse()));
  }
}

TEST(GroundLift, FadesWithTheGapAndIsGoneABodyAway) {
  for (const LooseThing& thing : loose_things) {
    Lying lying(thing, 20);
    const float touching = lying.force().force.y;
    float last = touching;
    for (int i = 0; i < 21; ++i) {
      lying.ground.height += static_cast<float>(std::sqrt(thing.size.x * thing.size.z) / 20);
      const float lift = lying.force().force.y;
      EXPECT_LE(lift, last);
      EXPECT_LT(last - lift, 0.1F * touching);
      last = lift;
    }
    EXPECT_EQ(last, 0);
  }
}

TEST(GroundLift, TurnsWithTheWholeScene) {
  Random random(2);
  for (const LooseThing& thing : loose_things) {
    Lying lying(thing, 20);
    const Wrench level = lying.force();
    const float load = lying.load();
    const glm::dquat turn = random.rotation();
    lying.state.rotation = quat_of(turn);
    lying.state.wind_velocity = narrow(turn * dvec3(20, 0, 0));
    lying.ground.normal = narrow(turn * dvec3(0, 3, 0));
    lying.options.gravity = narrow(turn * dvec3(0, -9.81, 0));
    EXPECT_TRUE(is_near(lying.force().force, turn * widen(level.force), 1e-4 * level.force.y));
    EXPECT_TRUE(is_near(lying.force().torque, turn * widen(level.torque), 1e-4 * level.force.y));
    EXPECT_NEAR(lying.load(), load, 0.01 * load) << thing.name;
  }
}

TEST(GroundLift, FollowsAScaleAndAMirror) {
  const Mesh mesh = box_at({0.4, 0.1, 0.6}, {0.3, 0.2, -0.1});
  const DefaultBaked baked(mesh);
  const DefaultBaked mirrored(inside_out(scaled(mesh, dvec3(-2))));
  BodyState state = make_state(baked.body());
  state.wind_velocity = {12, 0, 5};
  state.center_of_mass_body = {0.35F, 0.18F, -0.2F};
  BodyState twin = state;
  twin.center_of_mass_body = narrow(widen(state.center_of_mass_body) * -2.0);
  state.scale = -2;
  const Ground ground = {{0, 1, 0}, 0.4F};
  const Wrench expected = ground_force(mirrored.body(), twin, ground);
  ASSERT_GT(expected.force.y, 1);
  const Wrench actual = ground_force(baked.body(), state, ground);
  EXPECT_TRUE(is_near(actual.force, widen(expected.force), 1e-3 * expected.force.y));
  EXPECT_TRUE(is_near(actual.torque, widen(expected.torque), 1e-3 * expected.force.y));

  // With this much friction it tips, so its footprint counts.
  const WakeOptions rough = {{0, -9.81F, 0}, 50};
  EXPECT_NEAR(wind_load(baked.body(), state, 5, rough, ground) / wind_load(mirrored.body(), twin, 5, rough, ground), 1,
              0.02);
  EXPECT_NEAR(wind_load(baked.body(), state, 5, rough) / wind_load(mirrored.body(), twin, 5, rough), 1, 0.02);
}

TEST(GroundLift, DoesNotDependOnHowASheetLiesInItsFrame) {
  const LooseThing& plywood = loose_thing("plywood");
  const glm::dquat turn = glm::angleAxis(0.7, glm::normalize(dvec3(1, 2, 3)));
  const DefaultBaked askew(turned(box_mesh(plywood.size), turn));
  Lying lying(plywood, 10);
  const Wrench expected = lying.force();
  lying.body = askew.body();
  lying.state.rotation = quat_of(glm::conjugate(turn));
  EXPECT_TRUE(is_near(lying.force().force, widen(expected.force), 0.02 * expected.force.y));
  EXPECT_TRUE(is_near(lying.force().torque, widen(expected.torque), 0.02 * expected.force.y));
}

TEST(GroundLift, ItsImpulseIsForceTimesStepUntilThatWouldThrowTheBody) {
  const Lying heavy(loose_thing("plywood"), 20);
  EXPECT_TRUE(is_near(heavy.impulse(1.0F / 30).linear, widen(heavy.force().force) / 30.0, 1e-5));
  EXPECT_TRUE(is_near(heavy.impulse(1.0F / 30).angular, widen(heavy.force().torque) / 30.0, 1e-5));

  Lying light(loose_thing("paper"), 70);
  light.mass = make_mass(light.body, 0.002F);
  for (const float dt : {1.0F / 240, 1.0F / 30, 1e30F}) {
    const Impulse impulse = light.impulse(dt);
    const float windward_edge = impulse.linear.y / 0.002F - impulse.angular.z / light.mass.inertia_body.zz * 0.105F;
    EXPECT_GT(windward_edge, 10);
    EXPECT_LT(windward_edge, 35);
  }
  light.mass.inertia_body = {};
  EXPECT_GT(light.impulse(0.1F).linear.y, 0);
  EXPECT_TRUE(is_near(light.impulse(0.1F).angular, dvec3(0), 0));
}

TEST(GroundLift, BadInputGivesZeroOrAFiniteResult) {
  const Lying good(loose_thing("brick"), 20);
  for (const float bad : {not_a_number, endless, -endless, 3e38F, -3e38F, 1e-44F, 0.0F}) {
    Lying lying = good;
    BodyState& s = lying.state;
    for (float* value :
         {&s.rotation.w, &s.velocity.x, &s.velocity.y, &s.spin.z, &s.wind_velocity.x, &s.density,
          &s.center_of_mass_body.y, &s.scale, &s.drag_scale, &lying.ground.normal.y, &lying.ground.height,
          &lying.mass.mass, &lying.mass.inertia_body.xz, &lying.options.friction}) {
      lying = good;
      *value = bad;
      const Wrench wrench = lying.force();
      const Impulse impulse = lying.impulse(0.02F);
      for (const Vec3& v : {wrench.force, wrench.torque, impulse.linear, impulse.angular})
        EXPECT_TRUE(std::isfinite(glm::length(widen(v))));
      EXPECT_TRUE(lying.load() >= 0 && std::isfinite(lying.load()));
      if (!std::isfinite(bad) && value != &lying.options.friction) {
        EXPECT_TRUE(same_bits(impulse, Impulse())) << bad << " at " << (value - &s.rotation.x);
      }
    }
  }
  for (const float dt : {0.0F, -1.0F, not_a_number, endless}) EXPECT_TRUE(same_bits(good.impulse(dt), Impulse()));
  Lying none = good;
  none.body = Body();
  EXPECT_TRUE(same_bits(none.force(), Wrench()));
  EXPECT_TRUE(same_bits(none.impulse(1), Impulse()));
  EXPECT_EQ(none.load(), 0);
}

TEST(GroundLoad, IsOneWhereTheWindAndTheSlopeUseUpTheGrip) {
  for (const double slope : {-0.3, 0.0, 0.3}) {
    const LooseThing& carton = loose_thing("full_carton");
    Lying lying(carton, 20);
    const dvec3 gravity = dvec3(std::sin(slope), -std::cos(slope), 0) * 9.81;
    lying.options.gravity = narrow(gravity);
    const dvec3 air = widen(compute_force(lying.body, lying.state).force) + widen(lying.force().force);
    const dvec3 total = air / double{lying.load()} + gravity * carton.mass;
    EXPECT_NEAR(total.x / -total.y, 0.5, 1e-3) << slope;
  }
}

TEST(GroundLoad, ABreathDoesNotMoveWhatRestsOnTooSteepASlope) {
  Lying lying(loose_thing("brick"), 1);
  lying.options.gravity = {8, -5, 0};
  EXPECT_GT(lying.load(), 0);
  EXPECT_LT(lying.load(), 0.1);
  lying.options.gravity = {};
  EXPECT_GT(lying.load(), 1);
}

TEST(GroundLoad, CGivesTheSameBits) {
  const Lying lying(loose_thing("plank"), 20);
  const auto twin = [](auto c, const auto& from) {
    static_assert(sizeof c == sizeof from);
    std::memcpy(&c, &from, sizeof c);
    return c;
  };
  const auto body = twin(aerobake_body(), lying.body);
  const auto state = twin(aerobake_body_state(), lying.state);
  const auto mass = twin(aerobake_mass_properties(), lying.mass);
  const auto options = twin(aerobake_wake_options(), lying.options);
  const auto ground = twin(aerobake_ground(), lying.ground);
  EXPECT_TRUE(same_bits(aerobake_ground_force(body, &state, &ground), twin(aerobake_wrench(), lying.force())));
  EXPECT_TRUE(same_bits(aerobake_ground_impulse(body, &state, &mass, &ground, 0.02F),
                        twin(aerobake_impulse(), lying.impulse(0.02F))));
  EXPECT_EQ(aerobake_ground_wind_load(body, &state, mass.mass, &options, &ground), lying.load());
}

}  // namespace
}  // namespace aerobake::detail
