// Ticks in what a level holds: bodies on the ground, in piles and on joints, paper, and a great many sleepers.
#include "aerobake/jolt.hpp"
#include "bench/engine_tick.hpp"
#include "jolt_world.hpp"

// Jolt.h must come before any other header of Jolt's.
#include <Jolt/Physics/Constraints/PointConstraint.h>

#include "aerobake/custom_body.hpp"

namespace aerobake::detail {
namespace {

/// A Jolt world with ground, and pieces from the benchmarks' bank at a quarter of their size.
class Level {
 public:
  Level(JPH::uint max_bodies, const Ambient& ambient) : world(max_bodies) {
    const std::vector<std::uint8_t>& bytes = bench_bank(ModelChoice::Box);
    sound_ = field_.add(ambient) == Status::Ok && bank_.open(bytes.data(), bytes.size()) == Status::Ok;
    air.options().wind = &field_;
    world.add_box({2000, 2, 2000}, 0, {0, -1, 0});
  }

  bool is_sound() const { return sound_; }

  /// `foot` is the middle of its underside.
  JPH::BodyID add(const Body& body, float scale, float mass, const dvec3& foot,
                  JPH::EActivation activation = JPH::EActivation::Activate) {
    const dvec3 size = glm::max(widen(body.info().size) * double{scale}, 0.01);
    const Vec3 edges = narrow(size);
    const Vec3 center = narrow(foot + dvec3(0, size.y / 2, 0));
    const JPH::BodyID id = world.add(JoltWorld::box({edges.x, edges.y, edges.z}), mass, {center.x, center.y, center.z},
                                     JPH::Quat::sIdentity(), activation);
    sound_ = air.attach(id, body, {scale, 1, all_layers, {}, {}}) && sound_;
    return id;
  }

  JPH::BodyID add_piece(const dvec3& foot, JPH::EActivation activation = JPH::EActivation::Activate) {
    constexpr float scale = 0.25F;
    constexpr float wood = 600;
    const Body body = bank_.body(static_cast<std::uint32_t>(random() % bank_.body_count()));
    return add(body, scale, wood * body.info().volume * scale * scale * scale, foot, activation);
  }

  JoltWorld world;
  JoltAir air{world.system, {}, Stepping::Manual};
  std::mt19937 random{1};

 private:
  WindField field_;
  Bank bank_;
  bool sound_;
};

}  // namespace

void jolt_level_tick(benchmark::State& state) {
  Level level(2 * crowd_size, {{25, 0, 0}, {}, {6, 4, 30, 1}});
  JPH::BodyInterface& bodies = level.world.bodies();
  JPH::PhysicsSettings settings = level.world.system.GetPhysicsSettings();
  settings.mAllowSleeping = false;
  level.world.system.SetPhysicsSettings(settings);
  const auto anywhere = [&](double low, double high) {
    return dvec3(between(level.random, -100, 100), between(level.random, low, high), between(level.random, -100, 100));
  };
  for (int i = 0; i < 64; ++i) {
    const Vec3 at = narrow(anywhere(1.5, 1.5));
    level.world.add_box({0.3F, 3, 10}, 0, {at.x, at.y, at.z});
  }

  // What lands or leaves is thrown in again from above, so that each kind keeps its share of the bodies.
  std::vector<JPH::BodyID> flying;
  std::vector<JPH::BodyID> lying;
  flying.reserve(crowd_size);
  for (std::size_t i = 0; i < crowd_size / 2; ++i) flying.push_back(level.add_piece(anywhere(2, 60)));
  CustomBody paper;
  if (paper.make_cuboid({0.3F, 0, 0.21F}) != Status::Ok) return state.SkipWithError("the paper was refused");
  for (std::size_t i = 0; i < crowd_size / 8; ++i)
    flying.push_back(level.add(paper.body(), 1, 0.005F, anywhere(2, 60)));
  // Half of those on the ground start alone, and half in piles of four.
  while (lying.size() < crowd_size / 4) {
    const dvec3 foot = anywhere(0, 0);
    for (int layer = 0; layer < (lying.size() < crowd_size / 8 ? 1 : 4); ++layer)
      lying.push_back(level.add_piece(foot + dvec3(0, 0.5 * layer, 0)));
  }
  for (std::size_t i = 0; i < crowd_size / 8; ++i) {
    const JPH::BodyID id = level.add_piece(anywhere(2, 6));
    JPH::PointConstraintSettings joint;
    joint.mPoint1 = joint.mPoint2 = bodies.GetCenterOfMassPosition(id) + JPH::Vec3(0, 1, 0);
    level.world.system.AddConstraint(bodies.CreateConstraint(&joint, JPH::BodyID(), id));
  }
  if (!level.is_sound()) return state.SkipWithError("the scene was refused");

  time_ticks(state, level.air, crowd_size, 120, [&](float dt) {
    for (const std::vector<JPH::BodyID>* group : {&flying, &lying}) {
      for (const JPH::BodyID id : *group) {
        const JPH::RVec3 at = bodies.GetPosition(id);
        if (at.GetX() < 150 && (group == &lying || at.GetY() > 1)) continue;
        const Vec3 to = narrow(group == &lying ? anywhere(0.5, 0.5) : anywhere(20, 60));
        bodies.SetPosition(id, {to.x, to.y, to.z}, JPH::EActivation::Activate);
      }
    }
    level.world.update(dt);
  });
}

void sleeper_tick(benchmark::State& state) {
  constexpr std::size_t count = 100'000;
  Level level(count + 1, {{3, 0, 0}, {}, {0.5F, 4, 30, 1}});
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t row = i / 320;
    level.add_piece(dvec3(i % 320, 0, row) * 2.0 - dvec3(320, 0, 320), JPH::EActivation::DontActivate);
  }
  level.world.system.OptimizeBroadPhase();
  if (!level.is_sound()) return state.SkipWithError("the scene was refused");
  time_ticks(state, level.air, count, 30, [&](float dt) { level.world.update(dt); });
  const JPH::uint awake = level.world.system.GetNumActiveBodies(JPH::EBodyType::RigidBody);
  if (awake > 0) state.SkipWithError("the wind woke a body");
}

}  // namespace aerobake::detail
