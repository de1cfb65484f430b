// What a designer puts together: a car with a wing, the sample parachute, and the sample tornado.
#pragma once

#include "adapters/in_engine.hpp"
#include "authoring/description.hpp"
#include "base/files.hpp"

namespace aerobake::detail {

template <class Rig>
class Authored : public InEngine<Rig> {
 protected:
  static HeldBank sample(const std::string& name) {
    const std::string file = AEROBAKE_SOURCE_DIR "/sample_assets/" + name + ".aero.toml";
    return HeldBank(bake_description(name, file, read_file(file), {}).bank);
  }

  /// On a body of these parts that drives along +X at 40 m/s.
  dvec3 force_on(const std::vector<Part>& parts, const dvec3& size) {
    const auto handle = this->rig_.add(size, 1200, {});
    this->rig_.set_motion(handle, {40, 0, 0}, {});
    EXPECT_TRUE(this->rig_.air.attach(handle, parts.data(), parts.size()));
    this->rig_.air.step(1e-4F);
    const dvec3 force = widen(this->rig_.air.last_load(handle).value().wrench.force);
    EXPECT_TRUE(this->rig_.air.detach(handle));
    this->rig_.remove(handle);
    return force;
  }
};

TYPED_TEST_SUITE_P(Authored);

TYPED_TEST_P(Authored, AWingOrAFinOverACarPushesAsInTheirJointBake) {
  const DefaultBaked cube(box_mesh(dvec3(1)));
  struct Lifting {
    Mesh mesh;
    dvec3 axis;
  };
  for (const auto& [mesh, axis] :
       {Lifting{box_mesh({0.4, 0.03, 1.6}), {0, 0, -1}}, Lifting{sheet_mesh(0.5, 1.8), {0, 0, -1}},
        Lifting{box_mesh({0.5, 0.9, 0.02}), {0, 1, 0}}}) {
    const DefaultBaked wing(mesh);
    const dvec3 across = glm::cross(axis, dvec3(1, 0, 0));
    // The higher car is one block, and the lower one a row of eight.
    for (const auto& [height, blocks] : {std::pair(1.4, 1), std::pair(0.8, 8)}) {
      const dvec3 car(4.4, height, 1.8);
      for (const auto& [gap, degrees] : {std::pair(1.0, 12.0), std::pair(1.5, 6.0)}) {
        const glm::dquat turn = glm::angleAxis(glm::radians(degrees), axis);
        const dvec3 place(-1.8, height / 2 + gap, 0);
        std::vector<Part> parts = {{wing.body(), narrow(place), quat_of(turn)}};
        for (int i = 0; i < blocks; ++i) {
          const dvec3 middle(car.x * ((i + 0.5) / blocks - 0.5), 0, 0);
          parts.push_back({cube.body(), narrow(middle), {}, narrow(car / dvec3(blocks, 1, 1))});
        }
        const DefaultBaked whole(joined({box_mesh(car), moved(turned(mesh, turn), place)}));
        const dvec3 truth = whole.wrench({{40, 0, 0}, {}}).linear;
        const dvec3 force = this->force_on(parts, widen(whole.info().size));
        SCOPED_TRACE(::testing::Message() << blocks << " blocks, " << gap << " m, lift " << glm::dot(truth, across));
        EXPECT_GT(glm::dot(truth, across), 100);
        EXPECT_NEAR(glm::dot(force, across) / glm::dot(truth, across), 1, 0.2);
        EXPECT_NEAR(force.x / truth.x, 1, 0.2);
      }
    }
  }
}

TYPED_TEST_P(Authored, TheParachuteGoesWithAWindFromAnySideAndGlidesForward) {
  const HeldBank held = this->sample("parachute");
  const auto jump = [&](const dvec3& wind) {
    this->rig_.air.options().steady_wind = narrow(wind);
    const auto jumper = this->rig_.add({1, 2, 1}, 100, {});
    EXPECT_TRUE(this->rig_.air.attach(jumper, held.bank().body(0)));
    this->run(4.5);
    const dvec3 before = this->rig_.position(jumper);
    this->run(1);
    const dvec3 velocity = this->rig_.position(jumper) - before;
    EXPECT_TRUE(is_near(this->rig_.rotation(jumper) * dvec3(1, 0, 0), {1, 0, 0}, 0.05)) << "it keeps its heading";
    EXPECT_TRUE(this->rig_.air.detach(jumper));
    this->rig_.remove(jumper);
    return velocity;
  };
  const dvec3 glide = jump({});
  EXPECT_TRUE(is_near(glide, {5, -10, 0}, 1));
  // Seen from the air, every jump ends alike.
  for (int eighth = 0; eighth < 8; ++eighth) {
    const dvec3 wind = glm::angleAxis(eighth * pi / 4, dvec3(0, 1, 0)) * dvec3(8, 0, 0);
    EXPECT_TRUE(is_near(jump(wind) - wind, glide, 1)) << eighth;
  }
}

TYPED_TEST_P(Authored, TheTornadoDoesNotBlowOutOfTheRoadAndScattersEqualProps) {
  const HeldBank held = this->sample("tornado");
  WindField field;
  ASSERT_EQ(field.add_bank(held.bank()), Status::Ok);
  this->rig_.air.options().wind = &field;
  this->rig_.add({2000, 20, 2000}, 0, {0, -10, 0});
  const DefaultBaked crate(box_mesh(dvec3(1)));
  constexpr int count = 24;
  std::vector<typename TypeParam::Handle> crates;
  for (int i = 0; i < count; ++i) {
    const dvec3 spot = glm::angleAxis(2 * pi * i / count, dvec3(0, 1, 0)) * dvec3(40, 0, 0);
    const dvec3 near_road = wind_at(field, spot + dvec3(0, 0.05, 0));
    EXPECT_LT(std::abs(near_road.y), 0.1 * glm::length(near_road));
    // They cannot turn, so only the wind can part them.
    crates.push_back(this->rig_.add(dvec3(1), 25, spot + dvec3(0, 0.5, 0)));
    this->rig_.lock(crates.back(), {1, 1, 1}, {0, 0, 0});
    ASSERT_TRUE(this->rig_.air.attach(crates.back(), crate.body()));
  }
  this->run(8);
  double lowest = 1e9, highest = 0;
  for (const auto handle : crates) {
    lowest = std::min(lowest, this->rig_.position(handle).y);
    highest = std::max(highest, this->rig_.position(handle).y);
  }
  EXPECT_GT(lowest, 50);
  EXPECT_GT(highest - lowest, 50) << "a smooth tornado leaves them within 5 m";
}

REGISTER_TYPED_TEST_SUITE_P(Authored, AWingOrAFinOverACarPushesAsInTheirJointBake,
                            TheParachuteGoesWithAWindFromAnySideAndGlidesForward,
                            TheTornadoDoesNotBlowOutOfTheRoadAndScattersEqualProps);

}  // namespace aerobake::detail
