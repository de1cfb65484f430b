#include "support/described.hpp"
#include "support/winds.hpp"

namespace aerobake::detail {
namespace {

Vec3 settled(const Particle& particle, float dt, const WindField* wind = nullptr) {
  Vec3 velocity;
  ParticleBatch batch;
  batch.count = 1;
  batch.particle = particle;
  batch.velocity = &velocity;
  batch.wind = wind;
  for (int i = 0; i < 3000; ++i) step_particles(batch, 0, {dt});
  return velocity;
}

TEST(Particles, TerminalSpeedIsTheClosedFormsAtAnyStep) {
  for (const float dt : {0.004F, 1.0F / 60, 5.0F}) {
    EXPECT_NEAR(settled({0.002F, 0, 0.01F}, dt).y, -std::sqrt(2 * 0.002 * 9.81 / (1.225 * 0.01)), 1e-4) << dt;
    // A droplet of fog obeys Stokes' law.
    const double mass = 1000 * 4 / 3.0 * pi * std::pow(5e-6, 3);
    EXPECT_NEAR(settled({static_cast<float>(mass), 5e-6F, 0}, dt).y / (-mass * 9.81 / (6 * pi * 1.789e-5 * 5e-6)), 1,
                2e-3)
        << dt;
  }
}

TEST(Particles, NoStepOvershootsTheWindAndBadVelocitiesBecomeZero) {
  const WindField gale = field_of(Ambient{{100, 0, 0}, {}, {}});
  for (const float mass : {0.0F, 1e-12F, 1e-6F, 1.0F}) {
    Vec3 velocities[] = {{-50, 0, 0}, {NAN, 0, 0}};
    ParticleBatch batch;
    batch.count = 2;
    batch.particle = {mass, 0.001F, 0.01F};
    batch.velocity = velocities;
    batch.wind = &gale;
    step_particles(batch, 0, {0.1F, {}});
    EXPECT_GT(velocities[0].x, mass < 1e-9F ? 99.9 : -50);
    EXPECT_LE(velocities[0].x, 100);
    EXPECT_TRUE(same_bits(velocities[1], Vec3()));
  }
}

TEST(Particles, ASphereKeepsItsRadiusAndAnythingElseItsMeanDragArea) {
  EXPECT_EQ(make_particle(Described("[[body.sphere]]\nradius = 0.25").body(), 1, 2).radius, 0.5F);
  // The mean of 2 sin²α over all directions is 2/3.
  EXPECT_NEAR(make_particle(Described("[[body.foil]]\narea = 3").body(), 1).drag_area, 2, 0.01);
  EXPECT_EQ(make_particle(Body(), 1).drag_area, 0);
}

TEST(Particles, PositionsCountFromTheAnchorAndSlicesMatchTheWhole) {
  const dvec3 far(4e6, 0, -7e6);
  const WindField near_field = field_of(test_tornado());
  const WindField far_field = field_of(test_tornado(far));
  Random random(2);
  std::vector<Vec3> positions(300);
  for (Vec3& position : positions) position = narrow(random.in_cube(100) + dvec3(0, 100, 0));
  std::vector<Vec3> near_velocities(300);
  std::vector<Vec3> far_velocities(300);
  step_particles({300, {1e-3F, 0, 0.01F}, {}, positions.data(), near_velocities.data(), &near_field}, 3);
  const ParticleBatch batch = {300, {1e-3F, 0, 0.01F}, place(far), positions.data(), far_velocities.data(), &far_field};
  for (std::size_t first = 0; first < 400; first += 77) step_particles(batch.slice(first, 77), 3);
  for (std::size_t i = 0; i < 300; ++i) EXPECT_TRUE(is_near(far_velocities[i], widen(near_velocities[i]), 1e-3)) << i;
  EXPECT_GT(glm::length(widen(near_velocities[0])), 1);
}

}  // namespace
}  // namespace aerobake::detail
