// How the samples that are made of primitives fly and sail.
#include "flight/flight.hpp"
#include "support/flights.hpp"
#include "support/winds.hpp"

namespace aerobake::detail {
namespace {

using ::testing::AllOf;
using ::testing::Gt;
using ::testing::Lt;

class AuthoredFlights : public Flights {
 protected:
  /// The speed made good along a heading that is `degrees` off the wind's eye, with the best trim of the sail.
  /// The crew keeps the boat upright and steers with the rudder. Head to wind it has no steerage, and is held.
  static dvec3 sail(const Body& boat, double degrees) {
    const double course = glm::radians(degrees);
    dvec3 best(0);
    double best_speed = -1e9;
    for (const double attack : {0.0, 0.15, 0.25, 0.4}) {
      Flight flight(boat, 150);
      float angles[2] = {};
      flight.primitives.angles = angles;
      flight.primitives.angle_count = 2;
      flight.gravity = {};
      flight.wind = {-wind_speed, 0, 0};
      flight.inertia = dmat3(1e9, 0, 0, 0, degrees > 0 ? 300 : 1e9, 0, 0, 0, 1e9);
      FlightState& now = flight.state;
      now.rotation = glm::angleAxis(course, dvec3(0, 1, 0));
      now.velocity = now.rotation * dvec3(1, 0, 0);
      for (int i = 0; i < 120 * 30; ++i) {
        const dvec3 bow = now.rotation * dvec3(1, 0, 0);
        const dvec3 eye = glm::conjugate(now.rotation) * (now.velocity - flight.wind);
        angles[boat.find_control("sail")] = static_cast<float>(attack - std::atan2(eye.z, eye.x));
        angles[boat.find_control("rudder")] =
            static_cast<float>(std::clamp(2 * (std::atan2(-bow.z, bow.x) - course), -0.5, 0.5));
        flight.step(1.0 / 30);
        now.velocity.y = 0;
      }
      const double speed = glm::dot(now.velocity, dvec3(std::cos(course), 0, -std::sin(course)));
      if (speed > best_speed) std::tie(best, best_speed) = std::pair(now.velocity, speed);
    }
    return best;
  }

  HeldBank baked(const std::vector<std::string>& samples) {
    for (const std::string& sample : samples) take_sample(sample);
    bake(samples[0]);
    return HeldBank(read("out.aero"));
  }

  static constexpr double wind_speed = 6;
};

TEST_F(AuthoredFlights, ABaseballCurvesWithItsSpinAsFarAsARealOne) {
  const auto swerve = [&](const std::string& spin) {
    const std::vector<Moment> moments =
        fly("baseball.aero.toml", "--mass 0.145 --velocity 30.5,0,0 --hz 240 --seconds 1 --spin 0," + spin + ",0");
    return std::find_if(moments.begin(), moments.end(), [](const Moment& at) { return at.position.x > 18.3; })
        ->position.z;
  };
  // Measured baseballs have C_L ≈ 0.62 (r ω / V)^0.7, here 0.22. Over 18.3 m they swerve by ρ A C_L x² / 4m.
  const double expected = 1.225 * pi * 0.0365 * 0.0365 * 0.22 * 18.3 * 18.3 / (4 * 0.145);
  EXPECT_NEAR(swerve("-188") / expected, 1, 0.15);
  EXPECT_NEAR(swerve("188"), -swerve("-188"), 1e-6);
  EXPECT_EQ(swerve("0"), 0);
}

TEST_F(AuthoredFlights, ACardDroppedFlatFluttersAndOneDroppedSteeplyTumbles) {
  for (const int hz : {60, 500}) {
    for (const double mass : {0.001, 0.002, 0.005}) {
      const auto dropped = [&](double degrees) { return drop("paper_card.aero.toml", mass, degrees, hz); };
      EXPECT_THAT(dropped(10).farthest, AllOf(Gt(glm::radians(12.0)), Lt(pi / 4))) << mass << " kg at " << hz;
      EXPECT_GE(dropped(10).reversals, 20);
      EXPECT_GT(dropped(75).farthest, 12 * pi) << mass << " kg at " << hz;
    }
  }
}

TEST_F(AuthoredFlights, AGliderTrimsItselfIntoASteadyGlideAndAnswersItsElevator) {
  const auto glide = [&](const std::string& options) {
    const std::vector<Moment> moments = fly("glider.aero.toml", "--mass 0.6 --seconds 90 " + options);
    const dvec3 velocity = moments.back().velocity;
    EXPECT_TRUE(is_near(moments[moments.size() - 150].velocity, velocity, 0.05)) << options;
    EXPECT_TRUE(is_near(moments.back().spin, {}, 0.01)) << options;
    return glm::dvec2(std::hypot(velocity.x, velocity.z), -velocity.y);
  };
  const glm::dvec2 trimmed = glide("--velocity 8,0,0");
  EXPECT_THAT(trimmed.x / trimmed.y, AllOf(Gt(8), Lt(15)));
  EXPECT_LT(glm::distance(glide("--rotation 0.3,0.1,0.3,0.9"), trimmed), 0.05) << "dropped from rest, banked";
  EXPECT_LT(glide("--velocity 8,0,0 --control elevator=-0.04").x, 0.9 * trimmed.x);
  EXPECT_GT(glide("--velocity 8,0,0 --control elevator=0.03@5").x, 1.1 * trimmed.x);
}

TEST_F(AuthoredFlights, ABoatMakesWayUpwindButNotStraightIntoItAndARacerOutrunsTheWind) {
  const HeldBank boats = baked({"boat.aero.toml", "boat_hull.obj"});
  const Body dinghy = boats.bank().find("boat/dinghy");
  EXPECT_GT(sail(dinghy, 50).x, 0.2 * wind_speed);
  EXPECT_LT(sail(dinghy, 0).x, 0);
  EXPECT_LT(glm::length(sail(dinghy, 100)), wind_speed);
  EXPECT_GT(glm::length(sail(boats.bank().find("boat/racer"), 100)), 1.2 * wind_speed);
}

TEST_F(AuthoredFlights, AParachuteSettlesDivesTradesTheDiveForDistanceAndTurns) {
  const auto jump = [&](const std::string& controls) {
    return fly("parachute.aero.toml", "--mass 100 --seconds 40 " + controls);
  };
  const dvec3 hands_off = jump("").back().velocity;
  EXPECT_TRUE(is_near(hands_off * dvec3(0, 1, 1), {0, -10, 0}, 0.1));
  EXPECT_NEAR(hands_off.x, 5, 0.2) << "it glides at half of its sink";
  EXPECT_LT(jump("--control pitch=0.7").back().velocity.x, -1) << "pulled up, it slides back";

  const std::string dive = "--control pitch=-0.9 --control pitch=0@10 ";
  const std::vector<Moment> dived = jump(dive);
  EXPECT_LT(dived[600].velocity.y, -22);
  EXPECT_GT(dived[620].velocity.x, dived[600].velocity.x + 1);
  EXPECT_NEAR(dived.back().velocity.y, -10, 0.2);
  EXPECT_GT(dived.back().position.x - dived[600].position.x, 30 * 5 + 15) << "farther than it glides in that time";

  const std::vector<Moment> turned_away = jump(dive + "--control bank=0.4@14 --control bank=0@22");
  EXPECT_GT(glm::normalize(turned_away.back().velocity * dvec3(1, 0, 1)).z, 0.95);
  const auto energy = [](const Moment& at) { return 9.81 * at.position.y + glm::dot(at.velocity, at.velocity) / 2; };
  for (std::size_t i = 1; i < turned_away.size(); ++i)
    ASSERT_LE(energy(turned_away[i]), energy(turned_away[i - 1]) + 1e-3);
}

TEST_F(AuthoredFlights, RainReachesARealDropsTerminalSpeed) {
  const HeldBank held = baked({"particles.aero.toml"});
  // Gunn and Kinzer (1949): diameters in mm, and speeds.
  for (const auto& [diameter, speed] : {std::pair(0.2, 0.72), std::pair(3.0, 8.06), std::pair(4.0, 8.83)}) {
    Vec3 velocity;
    const auto mass = static_cast<float>(1e-6 * pi / 6 * std::pow(diameter, 3));
    const Particle drop = make_particle(held.bank().find("particles/raindrop"), mass, static_cast<float>(diameter / 3));
    for (int i = 0; i < 600; ++i) step_particles({1, drop, {}, {}, &velocity}, 0);
    EXPECT_NEAR(-velocity.y / speed, 1, 0.1) << diameter;
  }
}

TEST_F(AuthoredFlights, AHundredThousandLeavesAreCarriedRoundTheTornado) {
  const HeldBank leaves = baked({"particles.aero.toml"});
  const HeldBank weather = baked({"tornado.aero.toml"});
  WindField field;
  ASSERT_EQ(field.add_bank(weather.bank()), Status::Ok);
  ASSERT_EQ(field.add_bank(weather.bank()), Status::InvalidArgument) << "a second copy would double the wind";
  constexpr std::size_t count = 100'000;
  Random random(1);
  std::vector<Vec3> positions(count);
  std::vector<Vec3> velocities(count);
  // Pairs start on opposite sides. The funnel bends and wanders, but the line between two turns as they circle it.
  for (std::size_t i = 0; i < count; i += 2) {
    const dvec3 offset = glm::angleAxis(random.between(0, pi), dvec3(0, 1, 0)) * dvec3(random.between(10, 180), 0, 0);
    const dvec3 middle(0, random.between(1, 20), 0);
    positions[i] = narrow(middle + offset);
    positions[i + 1] = narrow(middle - offset);
  }
  const auto line = [&](std::size_t pair) { return widen(positions[2 * pair]) - widen(positions[2 * pair + 1]); };
  std::vector<double> angles(count / 2);

  const ParticleBatch batch = {
      count, make_particle(leaves.bank().find("particles/leaf"), 4e-4F), {}, positions.data(), velocities.data(),
      &field};
  constexpr float dt = 0.1F;
  for (int tick = 0; tick < 250; ++tick) {
    step_particles(batch, tick * double{dt}, {dt});
    for (std::size_t pair = 0; pair < count / 2; ++pair) {
      const dvec3 before = line(pair);
      for (const std::size_t i : {2 * pair, 2 * pair + 1})
        positions[i] = narrow(widen(positions[i]) + widen(velocities[i]) * double{dt});
      angles[pair] += std::atan2(glm::cross(before, line(pair)).y, before.x * line(pair).x + before.z * line(pair).z);
    }
  }
  for (std::size_t i = 0; i < count; ++i) {
    ASSERT_LT(glm::length(widen(velocities[i])), 103) << i;
    ASSERT_GT(positions[i].y, 300) << i;
    ASSERT_GT(std::abs(angles[i / 2]), 2 * pi) << i;
  }
}

}  // namespace
}  // namespace aerobake::detail
