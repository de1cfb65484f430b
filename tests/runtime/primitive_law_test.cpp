// Each primitive against its formula, worked out here with the C library's functions.
#include "support/described.hpp"

namespace aerobake::detail {
namespace {

constexpr double sea_level = 1.225;

/// Moving along +X and sinking, so that the wind meets the underside.
dvec3 attacking(double degrees, double speed = 10) {
  return dvec3(std::cos(glm::radians(degrees)), -std::sin(glm::radians(degrees)), 0) * speed;
}

/// Lift and drag coefficients.
glm::dvec2 coefficients(const Described& wing, double area, double degrees) {
  const dvec3 force = wing.wrench(attacking(degrees)).linear / (0.5 * sea_level * 100 * area);
  return {glm::dot(force, attacking(degrees - 90, 1)), -glm::dot(force, attacking(degrees, 1))};
}

double helmbold_slope(double ratio, double sweep = 0) {
  return pi * ratio / (1 + std::sqrt(1 + std::pow(ratio / (2 * std::cos(sweep)), 2)));
}

TEST(Sphere, FollowsStokessLawInAirAndWater) {
  for (const auto& [medium, viscosity] : {std::pair("air", 1.789e-5), std::pair("water", 1e-3)}) {
    const Described ball(fmt::format("[[body.sphere]]\nradius = 0.01\nmedium = '{}'", medium));
    EXPECT_NEAR(ball.wrench({-1e-7, 0, 0}).linear.x / (6 * pi * viscosity * 0.01 * 1e-7), 1, 1e-3) << "Stokes' law";
  }
}

TEST(Spinner, LiftsAcrossTheWindAndTheSpin) {
  const Described rotor("[[body.spinner]]\nradius = 0.2\nlength = 3");
  const dvec3 velocity(7, -2, 1);
  const dvec3 spin(3, 5, 40);
  const dvec3 lift = 1.57 * sea_level * 3 * 0.04 * glm::cross(-velocity, spin);
  EXPECT_TRUE(is_near(rotor.wrench(velocity, spin).linear, lift, 1e-5 * glm::length(lift)));
  EXPECT_GT(rotor.wrench({10, 0, 0}, {0, 0, 10}).linear.y, 0) << "backspin lifts";
}

TEST(Plate, HasTheLiftSlopeAndInducedDragOfItsAspectRatio) {
  for (const double ratio : {0.5, 1.0, 4.0, 12.0}) {
    const Described wing(fmt::format("[[body.plate]]\nspan = {}\nchord = 1", ratio));
    EXPECT_NEAR(coefficients(wing, ratio, 0.2).x / glm::radians(0.2) / helmbold_slope(ratio), 1, 1e-3);
    for (const double degrees : {0.0, 5.0, -10.0}) {
      const glm::dvec2 c = coefficients(wing, ratio, degrees);
      EXPECT_NEAR(c.y, 0.045 + c.x * c.x / (0.8 * pi * ratio), 1e-5);
    }
  }
}

TEST(Plate, SweepLowersTheSlopeAndTheLeastSweptEdgeLeads) {
  const Described wing("[[body.plate]]\nspan = 4\nchord = 1");
  const auto at = [&](double sweep) { return wing.wrench(10.0 * dvec3(std::cos(sweep), -1e-3, std::sin(sweep))); };
  const auto slope = [&](double sweep) { return at(sweep).linear.y / (0.5 * sea_level * 100 * 4 * 1e-3) - 0.045; };
  EXPECT_NEAR(slope(0.5), helmbold_slope(4, 0.5), 1e-3);
  EXPECT_NEAR(slope(pi / 2 - 0.3), helmbold_slope(0.25, 0.3), 1e-3);
  // The force acts a quarter of the way back from whichever edge leads.
  EXPECT_NEAR(at(0).angular.z / at(0).linear.y, 0.25, 1e-5);
  EXPECT_NEAR(at(pi).angular.z / at(pi).linear.y, -0.25, 1e-5);
  EXPECT_NEAR(-at(pi / 2).angular.x / at(pi / 2).linear.y, 1, 1e-5);
}

TEST(Plate, StallsAtFifteenDegreesAndIsBluffBroadside) {
  const Described square("[[body.plate]]\nspan = 1\nchord = 1");
  for (int degrees = 0; degrees <= 90; ++degrees)
    EXPECT_LE(coefficients(square, 1, degrees).x, coefficients(square, 1, 15).x);
  EXPECT_NEAR(coefficients(square, 1, 90).x, 0, 1e-6);
  EXPECT_NEAR(coefficients(square, 1, 90).y, 1.17, 0.01) << "Hoerner's square plate";
  EXPECT_TRUE(is_near(square.wrench({0, -10, 0}).angular, {}, 1e-6));
}

TEST(Slender, FollowsTheCrossFlowPrinciple) {
  const Described pole("[[body.slender]]\nradius = 0.05\nlength = 2\nnose_drag = 0");
  for (const double degrees : {0.0, 10.0, 45.0, 90.0}) {
    const double sine = std::sin(glm::radians(degrees));
    EXPECT_NEAR(coefficients(pole, 0.2, degrees).x, 1.1 * sine * sine * std::cos(glm::radians(degrees)), 1e-5);
    EXPECT_NEAR(coefficients(pole, 0.2, degrees).y, 1.1 * sine * sine * sine + 0.02, 1e-5);
  }
  // ∫ ½ρ (ωx)² d C x dx over both halves.
  EXPECT_NEAR(pole.wrench({}, {0, 0, 10}).angular.z, -0.5 * sea_level * 100 * 0.1 * 1.12 / 2, 1e-4);
}

TEST(Foil, LiftIsSineOfTwiceTheAngleFromEitherEdgeAndSide) {
  const Described sail("[[body.foil]]\narea = 3");
  for (int degrees = -180; degrees < 180; degrees += 15) {
    EXPECT_NEAR(coefficients(sail, 3, degrees).x, std::sin(2 * glm::radians(1.0 * degrees)), 1e-5);
    EXPECT_NEAR(coefficients(sail, 3, degrees).y, 1 - std::cos(2 * glm::radians(1.0 * degrees)), 1e-5);
  }
}

TEST(Foil, FollowsAMeasuredPolarWhichIsMirroredIfItHasOneSide) {
  const Described sail("[[body.foil]]\narea = 2\npolar_deg = [[0, 0, 0.1], [20, 1.4, 0.3], [90, 0, 1.2]]");
  EXPECT_LT(glm::distance(coefficients(sail, 2, 10), {0.7, 0.2}), 1e-5);
  EXPECT_LT(glm::distance(coefficients(sail, 2, -55), {-0.7, 0.75}), 1e-5);
  const Described cambered("[[body.foil]]\narea = 2\npolar_deg = [[-10, -0.5, 0.04], [10, 1.3, 0.06]]");
  EXPECT_LT(glm::distance(coefficients(cambered, 2, 0), {0.4, 0.05}), 1e-5);
  EXPECT_LT(glm::distance(coefficients(cambered, 2, 45), {1, 1}), 1e-5);
}

TEST(Canopy, CarriesItsLoadAtASinkRateThatRisesLinearlyWithTheDive) {
  for (const double dive : {0.0, 30.0, 90.0}) {
    const Described chute(fmt::format(
        "[[body.canopy]]\ndesign_mass = 80\nmin_sink = 8\nmax_sink = 44\nlift = 0\nrotation_deg = [0, 0, {}]", -dive));
    EXPECT_TRUE(is_near(chute.wrench({5, -(8 + 36 * dive / 90), 0}).linear * dvec3(0, 1, 0), {0, 80 * 9.81, 0}, 0.01))
        << dive;
  }
}

TEST(Canopy, IsInBalanceAtItsGlideAndResistsAnyOtherLevelSpeed) {
  for (const double glide : {0.0, 0.5, 3.0}) {
    const Described chute(fmt::format("[[body.canopy]]\ndesign_mass = 80\nmin_sink = 5\nglide = {}", glide));
    const dvec3 steady(5 * glide, -5, 0);
    EXPECT_TRUE(is_near(chute.wrench(steady).linear, {0, 80 * 9.81, 0}, 0.01)) << glide;
    for (const dvec3& off : {dvec3(1, 0, 0), dvec3(-1, 0, 0), dvec3(0, 0, 1), dvec3(0, 0, -1)})
      EXPECT_LT(glm::dot(chute.wrench(steady + off).linear, off), -40) << glide;
  }
}

TEST(Canopy, ItsLiftDoesNoWorkAndItsDragIsAlongGravity) {
  const std::string chute = "[[body.canopy]]\ndesign_mass = 80\nrotation_deg = [25, 10, -40]\n";
  const dvec3 velocity(2, -25, 3);
  const dvec3 lift =
      Described(chute).wrench(velocity).linear - Described(chute + "lift = 0\nturn = 0").wrench(velocity).linear;
  EXPECT_GT(glm::length(lift), 100);
  EXPECT_NEAR(glm::dot(glm::normalize(lift), glm::normalize(velocity)), 0, 1e-5);

  PrimitiveState sideways;
  sideways.down = {0, 0, -3};
  const Described level("[[body.canopy]]\ndesign_mass = 80\nrotation_deg = [90, 0, 0]");
  EXPECT_TRUE(is_near(level.wrench({5, 0, -10}, {}, sideways).linear, {0, 0, 80 * 9.81}, 0.01));
}

TEST(Primitives, EachForceIsContinuousInDirection) {
  // Round great circles, among them those through the plate's poles and along its faces. The sharpest
  // feature is the plate's lift curve, which rises by its peak within 15°.
  std::vector<Described> upright;
  for (const char* text : {"plate]]\nspan = 2\nchord = 0.3", "plate]]\nspan = 1\nchord = 1", "foil]]\narea = 1",
                           "slender]]\nradius = 0.05\nlength = 2", "canopy]]\ndesign_mass = 10"})
    upright.emplace_back(std::string("[[body.") + text);
  Random random(3);
  for (const auto* bodies : {&assorted_primitives(), &std::as_const(upright)}) {
    for (const Described& body : *bodies) {
      for (int circle = 0; circle < 12; ++circle) {
        const glm::dquat plane =
            circle < 6 ? glm::dquat(dvec3(circle < 4 ? 0 : pi / 2, circle * pi / 4, 0)) : random.rotation();
        const dvec3 spin = random.in_cube(5) * static_cast<double>(circle % 2);
        constexpr int steps = 7200;
        double largest = 0;
        double jump = 0;
        Six last;
        for (int i = 0; i <= steps; ++i) {
          const Six now = body.wrench(plane * attacking(360.0 * i / steps), spin);
          largest = std::max(largest, glm::length(now.linear) + glm::length(now.angular));
          if (i > 0)
            jump = std::max(jump, glm::distance(now.linear, last.linear) + glm::distance(now.angular, last.angular));
          last = now;
        }
        EXPECT_LE(jump, 0.015 * largest + 1e-9) << "body " << &body - bodies->data() << ", circle " << circle;
      }
    }
  }
}

}  // namespace
}  // namespace aerobake::detail
