#include "flight/flight.hpp"
#include "support/bodies.hpp"

namespace aerobake::detail {
namespace {

dmat3 tensor_of(const Inertia& i) { return {i.xx, i.xy, i.xz, i.xy, i.yy, i.yz, i.xz, i.yz, i.zz}; }

Flight flown(Flight flight, double rate, double seconds) {
  for (int i = 0; i < rate * seconds; ++i) flight.step(1 / rate);
  return flight;
}

TEST(Step, EnergyRelativeToTheAirNeverRises) {
  Random random(1);
  for (const Body& body : assorted_bodies()) {
    const BodyInfo info = body.info();
    const double size = glm::length(widen(info.size));
    for (int i = 0; i < 3000; ++i) {
      const glm::dquat q = random.rotation();
      const auto mass = static_cast<float>(random.power(-9, 6));
      const MassProperties properties = {mass, body.inertia(mass * static_cast<float>(random.power(-1, 1)))};
      const BodyState state = {quat_of(q),
                               narrow(random.direction() * random.power(-2, 2.5)),
                               narrow(random.direction() * (random.power(-2, 2.5) / size)),
                               narrow(random.direction() * random.between(0, 103)),
                               {},
                               narrow(widen(info.centroid) + random.in_cube(size / 4))};
      const Impulse impulse = compute_impulse(body, state, properties, {static_cast<float>(random.power(-5, 3)), {}});

      const dmat3 inertia = glm::mat3_cast(q) * tensor_of(properties.inertia_body) * glm::transpose(glm::mat3_cast(q));
      const auto energy = [&](const dvec3& v, const dvec3& w) {
        return double{mass} * glm::dot(v, v) + glm::dot(w, inertia * w);
      };
      const dvec3 v = widen(state.velocity) - widen(state.wind_velocity);
      const dvec3 w = widen(state.spin);
      ASSERT_LE(energy(v + widen(impulse.linear) / double{mass}, w + glm::inverse(inertia) * widen(impulse.angular)),
                energy(v, w) * (1 + 1e-12))
          << i;
    }
  }
}

TEST(Step, IsTheExactSolutionOfQuadraticDragInOneDimension) {
  const Baked cube(box_mesh({1, 1, 1}));
  for (const float dt : {0.001F, 0.1F, 10.0F}) {
    const Impulse impulse =
        compute_impulse(cube.body(), {{}, {50, 0, 0}, {}, {}, {}, {}}, {2, cube.body().inertia(2)}, {dt, {}});
    EXPECT_NEAR(50 + impulse.linear.x / 2, 50 / (1 + air_density / 2 * 50 * dt), 0.02);
  }
}

TEST(Step, PaperInATornadoAtTenHertzEndsUpMovingWithTheWind) {
  const Baked paper(sheet_mesh(0.297, 0.21));
  Flight flight(paper.body(), 0.005);
  flight.gravity = {};
  flight.wind = {0, 103, 0};
  for (int i = 0; i < 100; ++i) {
    flight.step(0.1);
    ASSERT_LE(glm::length(flight.state.velocity), 103.001);
  }
  EXPECT_TRUE(is_near(flight.state.velocity, flight.wind, 0.1));
}

TEST(Step, TerminalSpeedIsTheClosedFormAtEveryRate) {
  const std::tuple<Mesh, double, double> cases[] = {{box_mesh({1, 1, 1}), 20, 1},
                                                    {sheet_mesh(0.297, 0.21), 0.005, 0.297 * 0.21}};
  for (const auto& [mesh, mass, area] : cases) {
    for (const char* model : {"table", "box"}) {
      const Baked baked(mesh, {{"model", model}});
      for (const double rate : {10, 30, 60, 240}) {
        const double speed = -flown({baked.body(), mass}, rate, 12).state.velocity.y;
        EXPECT_NEAR(speed / std::sqrt(mass * 9.81 / (double{air_density} * area)), 1, 0.002) << model << " " << rate;
      }
    }
  }
}

TEST(Step, ConvergesOnThePlainForce) {
  Random random(2);
  for (const Body& body : assorted_bodies()) {
    const BodyInfo info = body.info();
    const float size = static_cast<float>(glm::length(widen(info.size)));
    const BodyState state = {quat_of(random.rotation()),
                             narrow(random.in_cube(20)),
                             narrow(random.in_cube(10 / size)),
                             {},
                             {},
                             info.centroid};
    // It is too heavy for the air that it carries to count.
    const float mass = 10 * info.area * std::max(1.0F, 2 * size);
    const Wrench wrench = compute_force(body, state);
    const auto miss = [&](float dt) {
      const Impulse impulse = compute_impulse(body, state, {mass, body.inertia(mass)}, {dt});
      return (glm::distance(widen(impulse.linear) / double{dt}, widen(wrench.force)) +
              glm::distance(widen(impulse.angular) / double{dt}, widen(wrench.torque)) / double{size}) /
             glm::length(widen(wrench.force));
    };
    // A chip spins so fast that only shorter steps see less than a turn.
    EXPECT_LT(miss(1e-3F * std::min(size, 1.0F)), miss(1e-2F * std::min(size, 1.0F)) / 5);
    EXPECT_LT(miss(1e-6F), 1e-4);
  }
}

TEST(Step, GlidingPlateKeepsItsGlideAngleAtThirtyHertz) {
  const Baked plate(box_mesh({0.3, 0.002, 0.3}));
  for (const double tilt : {10, 25, 50}) {
    Flight flight(plate.body(), 0.02);
    flight.state.rotation = glm::angleAxis(glm::radians(tilt), dvec3(0, 0, 1));
    const auto angle = [&](double rate) {
      const dvec3 v = flown(flight, rate, 3).state.velocity;
      return glm::degrees(std::atan2(-v.y, std::abs(v.x)));
    };
    EXPECT_LT(angle(1000), tilt + 10) << "it should glide, not drop";
    EXPECT_NEAR(angle(30), angle(1000), 0.5);
  }
}

TEST(Step, BadMassOrStepGivesNoImpulseAndZeroInertiaLocksTheSpin) {
  const Baked cube(box_mesh({1, 1, 1}));
  const BodyState state = {{}, {10, 0, 0}, {}, {}, {}, {0, 0.3F, 0}};
  for (const float mass : {0.0F, -1.0F, INFINITY, NAN})
    EXPECT_TRUE(same_bits(compute_impulse(cube.body(), state, {mass, {1, 1, 1}}, {}), Impulse()));
  for (const float dt : {0.0F, -1.0F, NAN})
    EXPECT_TRUE(same_bits(compute_impulse(cube.body(), state, {1, {1, 1, 1}}, {dt}), Impulse()));
  EXPECT_NEAR(10 + compute_impulse(cube.body(), state, {1, {}}, {0.1F, {}}).linear.x, 10 / (1 + air_density), 0.01);
}

TEST(Flight, FreeBodyKeepsItsMomentumAndEnergyAndFlipsAboutItsMiddleAxis) {
  const Baked brick(box_mesh({3, 2, 1}));
  Flight flight(brick.body(), 1);
  flight.density = 0;
  flight.state.spin = {0.01, 8, 0};
  const auto momentum = [&] {
    return flight.state.rotation * (flight.inertia * (glm::conjugate(flight.state.rotation) * flight.state.spin));
  };
  const dvec3 before = momentum();
  const double energy = glm::dot(before, flight.state.spin);
  double lowest = 1;
  for (int i = 0; i < 300; ++i) {
    flight.step(1.0 / 30);
    lowest = std::min(lowest, (flight.state.rotation * dvec3(0, 1, 0)).y);
  }
  EXPECT_TRUE(is_near(momentum(), before, 1e-9));
  EXPECT_NEAR(glm::dot(momentum(), flight.state.spin), energy, 1e-8);
  EXPECT_LT(lowest, -0.99);
  EXPECT_NEAR(flight.state.position.y, -9.81 * 100 / 2, 1e-6);
}

TEST(Wake, LoadIsOneWhereTheBodyLiftsSlidesOrTips) {
  const auto load = [](const dvec3& size, const Vec3& wind) {
    return wind_load(Baked(box_mesh(size)).body(), {{}, {}, {}, wind, {}, {}}, 100, {{0, -10, 0}, 0.5F});
  };
  const auto speed_for = [](double force, double area) {
    return static_cast<float>(std::sqrt(force / (double{air_density} * area)));
  };
  EXPECT_NEAR(load({1, 1, 1}, {0, speed_for(1000, 1), 0}), 1, 1e-3);
  EXPECT_NEAR(load({1, 1, 1}, {speed_for(500, 1), 0, 0}), 1, 1e-3);
  // A wall 2 m high and 0.2 m thick tips under a tenth of its weight.
  EXPECT_NEAR(load({0.2, 2, 1}, {speed_for(100, 2), 0, 0}), 1, 1e-3);
  EXPECT_EQ(load({1, 1, 1}, {0, -50, 0}), 0);
}

TEST(Wake, TheLimitKeepsTheMostLoaded) {
  const Baked cube(box_mesh({1, 1, 1}));
  const Body body = cube.body();
  std::vector<Vec3> winds(200);
  for (std::size_t i = 0; i < winds.size(); ++i) winds[i].x = static_cast<float>(i * 7 % 200);
  BodyBatch batch;
  batch.count = winds.size();
  batch.body = uniform(body);
  batch.wind_velocity = winds.data();
  const float mass = 2500;  // Slides at 100.05 m/s.
  std::vector<Wake> wakes(200);
  EXPECT_EQ(select_wakes(batch, uniform(mass), {}, wakes.data(), 200), 99U);
  ASSERT_EQ(select_wakes(batch, uniform(mass), {}, wakes.data(), 3), 3U);
  for (std::size_t i = 0; i < 3; ++i) EXPECT_EQ(winds[wakes[i].index].x, static_cast<float>(199 - i));
}

}  // namespace
}  // namespace aerobake::detail
