#include "scene.hpp"

#include <cmath>
#include <iterator>
#include <limits>

namespace scene {
namespace {

/// A scene in which nothing flies would agree everywhere too.
void check_flight(const Debris& debris, const Spray& spray) {
  std::size_t tables = 0;
  std::size_t boxes = 0;
  std::size_t authored = 0;
  for (const RigidBody& body : debris.bodies) {
    const aerobake::Position& p = body.position;
    require(std::abs(p.x) + std::abs(p.y) + std::abs(p.z) < 20000, std::string(body.shape.name()) + " stayed near");
    const aerobake::BodyInfo info = body.shape.info();
    if (p.y > 60) ++(info.primitive_count > 0 ? authored : info.model == aerobake::Model::Table ? tables : boxes);
  }
  require(tables > 0 && boxes > 0 && authored > 0 && tables + boxes + authored > debris.bodies.size() / 4,
          "the tornado lifted tables, boxes and primitives");
  std::size_t aloft = 0;
  for (const Spray::Cloud& cloud : spray.clouds) {
    for (const aerobake::Vec3& position : cloud.positions) aloft += position.y > 60 ? 1 : 0;
  }
  require(aloft > 0, "the tornado lifted particles");
}

float extreme(Dice& dice) {
  using Limits = std::numeric_limits<float>;
  const float values[] = {0,
                          Limits::denorm_min(),
                          1e-39F,
                          Limits::min(),
                          1e-20F,
                          1,
                          3e9F,
                          1e19F,
                          1e30F,
                          Limits::max(),
                          Limits::infinity(),
                          Limits::quiet_NaN()};
  const float value = values[dice.below(static_cast<std::uint32_t>(std::size(values)))];
  return dice.below(2) == 0 ? value : -value;
}

void spoil(RigidBody& body, Dice& dice) {
  aerobake::BodyState& state = body.state;
  aerobake::Vec3* const vectors[] = {&state.velocity,
                                     &state.spin,
                                     &state.wind_velocity,
                                     &state.wind_spin,
                                     &state.center_of_mass_body,
                                     &state.primitives.water.velocity,
                                     &state.primitives.down};
  float* const numbers[] = {&state.rotation.x,
                            &state.rotation.w,
                            &state.density,
                            &state.scale,
                            &state.drag_scale,
                            &state.primitives.viscosity,
                            &state.primitives.water.density,
                            &body.mass.mass,
                            &body.mass.inertia_body.yy,
                            &body.mass.inertia_body.xz};
  for (aerobake::Vec3* vector : vectors) {
    const std::uint32_t how = dice.below(12);
    if (how == 0) *vector = {extreme(dice), extreme(dice), extreme(dice)};
    if (how == 1) vector->y = extreme(dice);
    if (how >= 8) *vector = {-0.0F, 0, -0.0F};
  }
  // Motion along an axis or a diagonal lies on the borders of a table's cells.
  if (dice.below(3) == 0) {
    state.rotation = {};
    state.velocity = {static_cast<float>(dice.below(3)) - 1, static_cast<float>(dice.below(3)) - 1, -1};
  }
  for (float* number : numbers) {
    if (dice.below(16) == 0) *number = extreme(dice);
  }
  // A negative scale mirrors, where the frozen hash has it give no force.
  if (state.scale < 0) state.scale = 0;
}

void spoil(Spray::Cloud& cloud, Dice& dice) {
  for (float* number : {&cloud.particle.mass, &cloud.particle.radius, &cloud.particle.drag_area}) {
    if (dice.below(6) == 0) *number = extreme(dice);
  }
  cloud.positions.front().x = extreme(dice);
  cloud.velocities.back() = {extreme(dice), extreme(dice), extreme(dice)};
}

}  // namespace

std::uint64_t hash_tornado(const aerobake::Bank& bank, aerobake::SimdPath path) {
  constexpr int rate = 30;
  constexpr int seconds = 60;
  aerobake::StepOptions step = earth_step;
  step.dt = 1.0F / rate;
  Weather weather(bank);
  Debris debris(bank);
  Spray spray(bank);
  Dice dice;
  Digest digest;
  for (int tick = 0; tick < rate * seconds; ++tick) {
    const double time = static_cast<double>(tick) / rate;
    if (tick == rate * seconds / 2) weather.change(time);
    if (tick % 10 == 0) debris.steer(dice);
    if (tick % 5 == 0) spray.advance(weather.field(), time, {5 * step.dt, step.gravity}, digest);
    debris.blow(weather.field(), time, path);
    debris.push(step, path);
    if (tick % rate == 0) debris.record_forces(path, digest);
    for (RigidBody& body : debris.bodies) {
      digest.add(body.impulse);
      body.advance(step);
    }
  }
  for (const RigidBody& body : debris.bodies) digest.add(body.position);
  check_flight(debris, spray);
  return digest.value();
}

std::uint64_t hash_extremes(const aerobake::Bank& bank, aerobake::SimdPath path) {
  const Weather weather(bank);
  Debris debris(bank);
  const std::vector<RigidBody> sound = debris.bodies;
  const Spray calm(bank);
  Dice dice;
  Digest digest;
  for (int round = 0; round < 100; ++round) {
    debris.bodies = sound;
    for (RigidBody& body : debris.bodies) {
      for (double* coordinate : {&body.position.x, &body.position.y, &body.position.z}) {
        if (dice.below(8) == 0) *coordinate = extreme(dice);
      }
    }
    debris.blow(weather.field(), round % 4 == 0 ? extreme(dice) : dice.between(-100, 1000), path);
    for (RigidBody& body : debris.bodies) {
      digest.add(body.state.wind_velocity);
      digest.add(body.state.wind_spin);
      spoil(body, dice);
    }
    aerobake::StepOptions step = earth_step;
    if (round % 4 == 1) step.dt = extreme(dice);
    debris.steer(dice);
    if (round % 4 == 2) debris.angles[dice.below(2)] = extreme(dice);
    debris.push(step, path);
    for (const RigidBody& body : debris.bodies) digest.add(body.impulse);
    debris.record_forces(path, digest);

    Spray spray = calm;
    for (Spray::Cloud& cloud : spray.clouds) spoil(cloud, dice);
    spray.advance(weather.field(), round, step, digest);
  }
  return digest.value();
}

}  // namespace scene
