#include <thread>

#include "support/bodies.hpp"

namespace aerobake::detail {
namespace {

/// As a game might hold a body.
struct GameObject {
  char tag = 0;
  Body body;
  BodyState state;
  MassProperties mass;
  Wrench wrench;
  Impulse impulse;
};

template <class T>
Strided<T> across(T& first) {
  return {&first, sizeof(GameObject)};
}

std::vector<GameObject> game_objects(std::size_t count) {
  Random random(static_cast<unsigned>(count));
  std::vector<GameObject> objects(count);
  for (GameObject& object : objects) {
    if (random.below(20) > 0) object.body = assorted_bodies()[random.below(assorted_bodies().size())];
    const auto factor = [&] { return static_cast<float>(random.between(0.5, 2)); };
    object.state = {quat_of(random.rotation()),
                    narrow(random.in_cube(30)),
                    narrow(random.in_cube(5)),
                    narrow(random.in_cube(30)),
                    narrow(random.in_cube(1)),
                    object.body.info().centroid,
                    factor(),
                    factor(),
                    factor()};
    if (random.below(20) == 0) object.state.velocity.y = NAN;
    object.mass.mass = factor();
    object.mass.inertia_body = object.body.inertia(object.mass.mass);
  }
  return objects;
}

BodyBatch batch_over(const std::vector<GameObject>& objects, SimdPath path) {
  const BodyState& s = objects[0].state;
  return {objects.size(),
          across(objects[0].body),
          across(s.rotation),
          across(s.velocity),
          across(s.spin),
          across(s.wind_velocity),
          across(s.wind_spin),
          across(s.center_of_mass_body),
          across(s.density),
          across(s.scale),
          across(s.drag_scale),
          {},
          path};
}

TEST(Batch, EveryPathAndCountGivesTheBitsOfTheSingleCall) {
  for (const SimdPath path : simd_paths()) {
    for (const std::size_t count : {1U, 3U, 4U, 7U, 8U, 9U, 31U, 33U, 1000U}) {
      std::vector<GameObject> objects = game_objects(count);
      GameObject& first = objects[0];
      compute_forces(batch_over(objects, path), across(first.wrench.force), across(first.wrench.torque));
      compute_impulses(batch_over(objects, path),
                       {across(std::as_const(first).mass.mass), across(std::as_const(first).mass.inertia_body), {}}, {},
                       across(first.impulse.linear), across(first.impulse.angular));
      for (const GameObject& object : objects) {
        ASSERT_TRUE(same_bits(object.wrench, compute_force(object.body, object.state)))
            << static_cast<int>(path) << " " << count;
        ASSERT_TRUE(same_bits(object.impulse, compute_impulse(object.body, object.state, object.mass, {})))
            << static_cast<int>(path) << " " << count;
      }
    }
  }
}

TEST(Batch, PackedUniformAndOmittedArraysGiveTheSameBits) {
  Random random(1);
  std::vector<Vec3> velocities(21);
  for (Vec3& velocity : velocities) velocity = narrow(random.in_cube(20));
  const Vec3 wind = {3, 0, -4};
  for (const SimdPath path : simd_paths()) {
    for (const Body& body : assorted_bodies()) {
      BodyBatch batch;
      batch.count = velocities.size();
      batch.body = uniform(body);
      batch.velocity = velocities.data();
      batch.wind_velocity = uniform(wind);
      batch.path = path;
      std::vector<Vec3> forces(batch.count);
      compute_forces(batch, forces.data(), {});
      for (std::size_t i = 0; i < batch.count; ++i)
        ASSERT_TRUE(same_bits(forces[i], compute_force(body, {{}, velocities[i], {}, wind, {}, {}}).force));
    }
  }
}

TEST(Batch, ThreadsThatShareABankGiveTheBitsOfOne) {
  std::vector<GameObject> objects = game_objects(1001);
  const BodyBatch batch = batch_over(objects, SimdPath::Best);
  std::vector<std::thread> threads;
  for (std::size_t first = 0; first < batch.count; first += 300) {
    threads.emplace_back([&, first] {
      compute_forces(batch.slice(first, 300), across(objects[first].wrench.force),
                     across(objects[first].wrench.torque));
    });
  }
  for (std::thread& thread : threads) thread.join();
  for (const GameObject& object : objects)
    ASSERT_TRUE(same_bits(object.wrench, compute_force(object.body, object.state)));
  EXPECT_EQ(batch.slice(2000, 5).count, 0U);
}

}  // namespace
}  // namespace aerobake::detail
