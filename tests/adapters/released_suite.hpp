// Bodies that are let go exactly as a designer placed them, or with much spin.
#pragma once

#include "adapters/in_engine.hpp"
#include "geometry/solids.hpp"
#include "support/described.hpp"

namespace aerobake::detail {

template <class Rig>
class Released : public InEngine<Rig> {};

TYPED_TEST_SUITE_P(Released);

TYPED_TEST_P(Released, UprightPlywoodFallsAsATiltedSheetDoes) {
  const dvec3 size(1.2, 2.4, 0.012);
  const DefaultBaked baked(box_mesh(size));
  std::vector<typename TypeParam::Handle> sheets;
  for (const double degrees : {0.0, 1.0}) {
    sheets.push_back(this->rig_.add(size, 20, {500 * degrees, 0, 0}));
    this->rig_.turn(sheets.back(), glm::angleAxis(glm::radians(degrees), dvec3(1, 0, 0)));
    ASSERT_TRUE(this->rig_.air.attach(sheets.back(), baked.body()));
  }
  double fastest[2] = {};
  this->each_tick_ = [&] {
    for (std::size_t i = 0; i < 2; ++i) fastest[i] = std::max(fastest[i], -this->rig_.velocity(sheets[i]).y);
  };
  this->run(15);
  EXPECT_NEAR(this->rig_.position(sheets[0]).y / this->rig_.position(sheets[1]).y, 1, 0.2);
  EXPECT_LT(fastest[0], 1.3 * fastest[1]);
}

TYPED_TEST_P(Released, AnUprightPoleTurnsBroadside) {
  const DefaultBaked baked(box_mesh({0.05, 2, 0.05}));
  const auto pole = this->rig_.add({0.05, 2, 0.05}, 2.5, {});
  ASSERT_TRUE(this->rig_.air.attach(pole, baked.body()));
  double uprightness = 1;
  this->each_tick_ = [&] { uprightness = std::min(uprightness, (this->rig_.rotation(pole) * dvec3(0, 1, 0)).y); };
  this->run(8);
  EXPECT_LT(uprightness, 0.3);
}

TYPED_TEST_P(Released, LevelThingsFlutter) {
  struct Thing {
    const char* name;
    Mesh mesh;
    dvec3 size;
    double mass;
  };
  const Thing things[] = {{"paper", sheet_mesh(0.297, 0.21), {0.297, 0.002, 0.21}, 0.005},
                          {"door", box_mesh({2, 0.04, 0.9}), {2, 0.04, 0.9}, 15},
                          {"coin", cylinder_mesh(0.002, 0.012, 0.012), {0.024, 0.002, 0.024}, 0.007}};
  for (const Thing& thing : things) {
    const DefaultBaked baked(thing.mesh);
    const auto handle = this->rig_.add(thing.size, thing.mass, {});
    ASSERT_TRUE(this->rig_.air.attach(handle, baked.body()));
    double uprightness = 1, drift = 0;
    this->each_tick_ = [&] {
      uprightness = std::min(uprightness, (this->rig_.rotation(handle) * dvec3(0, 1, 0)).y);
      drift = std::max(drift, glm::length(this->rig_.position(handle) * dvec3(1, 0, 1)));
    };
    this->run(6);
    EXPECT_LT(uprightness, std::cos(glm::radians(5.0))) << thing.name;
    EXPECT_GT(drift, 0.2 * thing.size.x) << thing.name;
    ASSERT_TRUE(this->rig_.air.detach(handle));
  }
}

TYPED_TEST_P(Released, PaperDoesNotOutrunAGale) {
  const DefaultBaked a4(sheet_mesh(0.297, 0.21));
  Random random(4);
  std::vector<typename TypeParam::Handle> sheets;
  for (int i = 0; i < 200; ++i) {
    sheets.push_back(this->rig_.add({0.297, 0.002, 0.21}, 0.005, {0, 0, 50 * i}));
    this->rig_.turn(sheets.back(), random.rotation());
    ASSERT_TRUE(this->rig_.air.attach(sheets.back(), a4.body()));
  }
  this->blow({60, 0, 0});
  double fastest = 0;
  this->each_tick_ = [&] {
    for (const auto sheet : sheets) fastest = std::max(fastest, glm::length(this->rig_.velocity(sheet)));
  };
  this->run(2);
  EXPECT_GT(fastest, 59);
  EXPECT_LT(fastest, 1.3 * 60);
}

TYPED_TEST_P(Released, ATableTennisBallKeepsItsTopspin) {
  const Described ball("[[body.sphere]]\nradius = 0.02\n[[body.spinner]]\nradius = 0.02\nlength = 0.02");
  const auto handle = this->rig_.add_ball(0.02F, 0.0027F, {});
  ASSERT_TRUE(this->rig_.air.attach(handle, ball.body()));
  dvec3 position(0), velocity(12, 2, 0);
  const dvec3 spin(0, 0, -400);
  this->rig_.set_motion(handle, velocity, spin);
  this->run(0.4);
  EXPECT_LT(this->rig_.spin(handle).z, -300);
  // The same forces, in tiny steps.
  constexpr double dt = 1e-4;
  for (int i = 0; i < 4000; ++i) {
    velocity += (ball.wrench(velocity, spin).linear / 0.0027 + dvec3(0, -9.81, 0)) * dt;
    position += velocity * dt;
  }
  EXPECT_TRUE(is_near(this->rig_.position(handle), position, 0.05 * glm::length(position)));
}

REGISTER_TYPED_TEST_SUITE_P(Released, UprightPlywoodFallsAsATiltedSheetDoes, AnUprightPoleTurnsBroadside,
                            LevelThingsFlutter, PaperDoesNotOutrunAGale, ATableTennisBallKeepsItsTopspin);

}  // namespace aerobake::detail
