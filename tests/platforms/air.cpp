#include "scene.hpp"

namespace scene {
namespace {

/// A handle is an index into the bodies, each of which turns alike about every axis.
aerobake::Engine engine_of(std::vector<RigidBody>& world) {
  aerobake::Engine engine;
  engine.user = &world;
  engine.read = [](const aerobake::EngineHandle* handles, std::size_t count, aerobake::Presence /*wanted*/,
                   aerobake::EngineBody* read, void* user) {
    for (std::size_t i = 0; i < count; ++i) {
      const RigidBody& body = static_cast<std::vector<RigidBody>*>(user)->at(static_cast<std::size_t>(handles[i]));
      const float turning = 1 / body.mass.inertia_body.xx;
      read[i] = {body.position,
                 body.state.rotation,
                 body.state.velocity,
                 body.state.spin,
                 earth_step.gravity,
                 1 / body.mass.mass,
                 {turning, turning, turning},
                 {},
                 aerobake::Presence::Awake};
    }
  };
  engine.push = [](const aerobake::EnginePush* pushes, std::size_t count, void* user) {
    for (std::size_t i = 0; i < count; ++i)
      static_cast<std::vector<RigidBody>*>(user)->at(static_cast<std::size_t>(pushes[i].handle)).impulse =
          pushes[i].impulse;
  };
  engine.cast_ray = [](aerobake::EngineHandle /*handle*/, const aerobake::Position& from,
                       const aerobake::Vec3& direction, float length, aerobake::EngineHit& hit, void* /*user*/) {
    hit = {static_cast<float>(from.y), {0, 1, 0}, 0.5F};
    return direction.y < -0.9F && hit.distance < length;
  };
  return engine;
}

}  // namespace

std::uint64_t hash_air(const aerobake::Bank& bank) {
  const Weather weather(bank);
  Debris debris(bank);
  aerobake::Air air(engine_of(debris.bodies));
  air.options().wind = &weather.field();
  for (std::size_t i = 0; i < debris.bodies.size(); ++i) {
    RigidBody& body = debris.bodies[i];
    const aerobake::Inertia& own = body.mass.inertia_body;
    const float mean = (own.xx + own.yy + own.zz) / 3;
    body.mass.inertia_body = {mean, mean, mean, 0, 0, 0};
    body.advance({});
    require_ok(air.attach(i, body.shape));
  }
  const aerobake::StepOptions step = earth_step;
  Digest digest;
  for (int tick = 0; tick < 200; ++tick) {
    air.begin_tick(tick / 60.0);
    air.step(step.dt);
    for (RigidBody& body : debris.bodies) {
      require(body.impulse.linear.x != 0 || tick > 0, std::string("the air pushed ") + body.shape.name());
      digest.add(body.impulse);
      body.advance(step);
    }
  }
  return digest.value();
}

}  // namespace scene
