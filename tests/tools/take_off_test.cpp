// How things rest, slide and take off on the ground of `simulate`.
#include "aerobake/ground.hpp"
#include "flight/flight.hpp"
#include "support/flights.hpp"
#include "support/loose_things.hpp"

namespace aerobake::detail {
namespace {

Flight laid_down(const LooseThing& thing, double yaw_degrees, double wind) {
  Flight flight(body_of(thing), thing.mass);
  flight.state.rotation = glm::angleAxis(glm::radians(yaw_degrees), dvec3(0, 1, 0));
  flight.wind = {wind, 0, 0};
  flight.floor.emplace().lift_out(flight);
  return flight;
}

bool stays_put(Flight flight, int hz) {
  const dvec3 start = flight.state.position;
  for (int i = 0; i < hz; ++i) flight.step(1.0 / hz);
  return glm::distance(flight.state.position, start) < 1e-4 && glm::length(flight.state.spin) < 1e-4;
}

bool takes_off(const LooseThing& thing, Flight flight, int hz) {
  for (int i = 0; i < 3 * hz; ++i) {
    flight.step(1.0 / hz);
    if (thing.is_aloft(flight.state.position.y, flight.state.rotation)) return true;
  }
  return false;
}

double energy_of(const Flight& flight) {
  const FlightState& s = flight.state;
  const dvec3 spin = glm::conjugate(s.rotation) * s.spin;
  return flight.mass * (glm::dot(s.velocity, s.velocity) / 2 + 9.81 * s.position.y) +
         glm::dot(spin, flight.inertia * spin) / 2;
}

/// That of the air which a sheet carries across its plane. It bears the sheet on as gravity slows it.
double carried_energy(const LooseThing& thing, const Flight& flight) {
  const double across = (glm::conjugate(flight.state.rotation) * flight.state.velocity).y;
  const double added = 0.68 * pi / 4 * 1.225 * thing.size.x * thing.size.x * thing.size.z;
  return thing.is_sheet() ? added * across * across / 2 : 0;
}

TEST(TakeOff, ThingsFlyNearTheirPublishedThresholds) {
  for (const LooseThing& thing : loose_things) {
    for (const double yaw : {0, 30, 60, 90}) {
      for (const int hz : {30, 60, 240}) {
        SCOPED_TRACE(fmt::format("{} at {} degrees and {} Hz", thing.name, yaw, hz));
        const auto in = [&](double share) { return laid_down(thing, yaw, share * thing.threshold()); };
        // A block slides before it flies.
        EXPECT_TRUE(stays_put(in(thing.is_sheet() ? 0.9 : 0.5), hz));
        EXPECT_FALSE(takes_off(thing, in(0.7), hz));
        EXPECT_TRUE(takes_off(thing, in(thing.is_sheet() ? 1.1 : 1.3), hz));
      }
    }
  }
}

TEST(TakeOff, ThingsStartToMoveWhereTheirLoadIsOne) {
  for (const LooseThing& thing : loose_things) {
    for (const double yaw : {0, 30, 90}) {
      SCOPED_TRACE(fmt::format("{} at {} degrees", thing.name, yaw));
      BodyState state = make_state(body_of(thing));
      state.rotation = quat_of(laid_down(thing, yaw, 0).state.rotation);
      state.wind_velocity.x = 1;
      const Ground ground = {{0, 1, 0}, static_cast<float>(thing.size.y / 2)};
      const double wind = 1 / std::sqrt(wind_load(body_of(thing), state, static_cast<float>(thing.mass), {}, ground));
      EXPECT_TRUE(stays_put(laid_down(thing, yaw, 0.85 * wind), 60));
      EXPECT_FALSE(stays_put(laid_down(thing, yaw, 1.05 * wind), 60));
    }
  }
}

TEST(TakeOff, AHurricaneLeavesConcreteAndCarriesPaperOff) {
  for (const int hz : {30, 60, 240}) {
    EXPECT_TRUE(stays_put(laid_down(loose_thing("concrete"), 30, 70), hz));
    Flight paper = laid_down(loose_thing("paper"), 30, 70);
    paper.inertia *= 0.002 / paper.mass;
    paper.mass = 0.002;
    for (int i = 0; i < hz; ++i) {
      paper.step(1.0 / hz);
      // Over the ground it may be faster for a moment, as in free air, where a sheet's lift turns its airspeed about.
      EXPECT_LT(glm::distance(paper.state.velocity, paper.wind), 70) << hz;
    }
    EXPECT_LT(glm::distance(paper.state.velocity, paper.wind), 3) << hz;
    EXPECT_GT(paper.state.position.x, 50) << hz;
  }
}

TEST(TakeOff, InStillAirWhatIsThrownDownComesToRestAndGainsNoEnergy) {
  Random random(3);
  for (const LooseThing& thing : loose_things) {
    for (const int hz : {30, 60, 240}) {
      SCOPED_TRACE(fmt::format("{} at {} Hz", thing.name, hz));
      Flight flight = laid_down(thing, 0, 0);
      flight.state = {0, {0, 1.5, 0}, random.rotation(), random.in_cube(4), random.in_cube(6)};
      const double first = energy_of(flight);
      double least = first + carried_energy(thing, flight);
      double gained = 0;
      for (int i = 0; i < 8 * hz; ++i) {
        flight.step(1.0 / hz);
        least = std::min(least, energy_of(flight) + carried_energy(thing, flight));
        gained = std::max(gained, energy_of(flight) - least);
      }
      EXPECT_LT(gained, 0.005 * first);
      EXPECT_LT(glm::length(flight.state.velocity) + glm::length(flight.state.spin), 1e-4);
      const dvec3 off_a_face = glm::abs(thing.size / 2.0 - flight.state.position.y);
      EXPECT_LT(std::min({off_a_face.x, off_a_face.y, off_a_face.z}), 1e-5);
    }
  }
}

class GroundedFlights : public Flights {};

TEST_F(GroundedFlights, ACardLiesInABreezeAndFliesInAWind) {
  const auto highest = [&](const char* wind) {
    double height = 0;
    for (const Moment& moment : fly("card.obj", fmt::format("--mass 0.002 --seconds 2 --ground 3 --wind {},0,0", wind)))
      height = std::max(height, moment.position.y - 3);
    return height;
  };
  EXPECT_LT(highest("2"), 0.001);
  EXPECT_GT(highest("10"), 0.1);
}

TEST_F(GroundedFlights, ABlockSlidesAsFarAsItsFrictionAllowsAlongAnyUpAxis) {
  write_box("slab.obj", {1, 1, 1});
  for (const auto& [axes, upward] : {std::pair("", 2), std::pair(" --axes x,-z,y", 3)}) {
    bake(std::string("slab.obj") + axes);
    for (const auto& [flag, friction] : {std::pair("", 0.5), std::pair(" --friction 0.2", 0.2)}) {
      const std::vector<double> end =
          run(std::string("simulate out.aero --mass 2000 --ground -1 --position 0,-1,-1 --velocity 5,0,0 --seconds 3") +
              flag)
              .rows()
              .back();
      const double expected = 25 / (2 * friction * 9.81);
      EXPECT_NEAR(end[1], expected, 0.03 * expected);
      EXPECT_NEAR(end[static_cast<std::size_t>(upward)], -0.5, 1e-5);
    }
  }
}

TEST_F(GroundedFlights, APostTipsOverWhereItCannotSlide) {
  write_box("post.obj", {0.2, 1, 0.2});
  bake("post.obj");
  const std::string flags = "simulate out.aero --mass 20 --ground 0 --friction 1 --seconds 4 --wind ";
  EXPECT_NEAR(run(flags + "12,0,0").rows().back()[2], 0.5, 1e-5);
  EXPECT_NEAR(run(flags + "20,0,0 --html post.html").rows().back()[2], 0.1, 1e-3);
  EXPECT_TRUE(exists("post.html"));
}

TEST_F(GroundedFlights, BadFlagsAreRefused) {
  write_box("box.obj");
  bake("box.obj");
  for (const char* flags : {"--friction 1", "--ground 0 --friction -1", "--ground low", "--ground nan"})
    EXPECT_EQ(run(std::string("simulate out.aero --mass 1 ") + flags).status, 2) << flags;
}

}  // namespace
}  // namespace aerobake::detail
