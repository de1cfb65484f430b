// A body wakes when the air's load on it has changed enough to matter, and at no other time.
#pragma once

#include "adapters/in_engine.hpp"

namespace aerobake::detail {

template <class Rig>
class Sleep : public InEngine<Rig> {
 protected:
  Sleep() { this->rig_.air.options().wind = &field_; }

  std::size_t count_awake(const std::vector<typename Rig::Handle>& handles) {
    return static_cast<std::size_t>(
        std::count_if(handles.begin(), handles.end(), [&](auto handle) { return this->rig_.is_awake(handle); }));
  }

  WindField field_;
};

TYPED_TEST_SUITE_P(Sleep);

TYPED_TEST_P(Sleep, AHingedSignSleepsInASteadyWindAndDropsWhenItDies) {
  const DefaultBaked board(box_mesh({0.02, 1, 1}));
  const auto sign = this->rig_.add({0.02, 1, 1}, 12, {0, 3, 0});
  this->rig_.hinge(sign, {0, 3.5, 0});
  this->rig_.add({9, 2, 9}, 0, {0, -1, 0});
  ASSERT_TRUE(this->rig_.air.attach(sign, board.body()));
  const auto swing = [&] { return std::asin(2 * this->rig_.position(sign).x); };
  const WindId wind = add_to(this->field_, Ambient{{8, 0, 0}, {}, {}});
  this->run(30);
  ASSERT_FALSE(this->rig_.is_awake(sign));
  EXPECT_GT(swing(), 0.25);
  this->woken_ = 0;
  this->run(2);
  EXPECT_EQ(this->woken_, 0U);
  ASSERT_EQ(this->field_.remove(wind), Status::Ok);
  double least = 1;
  this->each_tick_ = [&] { least = std::min(least, swing()); };
  this->run(2);
  EXPECT_LT(least, 0);
}

TYPED_TEST_P(Sleep, PaperStaysAwakeInMidAirUnderAnyGravity) {
  const Baked paper(sheet_mesh(0.3, 0.2));
  const auto add_sheet = [&](double x) {
    const auto sheet = this->rig_.add({0.3, 0.01, 0.2}, 0.00005, {x, 0, 0});
    EXPECT_TRUE(this->rig_.air.attach(sheet, paper.body()));
    return sheet;
  };
  const auto slow = add_sheet(0);
  this->rig_.scale_gravity(slow, 0.02);
  EXPECT_NEAR(this->speed_of_fall(slow) / this->terminal_speed(paper, 0.00005 * 0.02), 1, 0.02);

  // A planet's pull comes from the game.
  this->rig_.clear_gravity();
  const auto pulled = add_sheet(5);
  this->each_tick_ = [&] { this->rig_.add_force(pulled, {0, -0.00005 * 0.2, 0}); };
  EXPECT_NEAR(this->speed_of_fall(pulled) / this->terminal_speed(paper, 0.00005 * 0.2 / 9.81), 1, 0.05);

  add_to(this->field_, Ambient{{0, -0.02F, 0}, {}, {}});
  EXPECT_NEAR(this->speed_of_fall(add_sheet(10)), 0.02, 0.001);
}

TYPED_TEST_P(Sleep, CartonsThatASteadyWindPinsToAWallStayAsleep) {
  const DefaultBaked carton(box_mesh({0.4, 0.4, 0.4}));
  this->rig_.add({90, 2, 90}, 0, {0, -1, 0});
  this->rig_.add({2, 20, 90}, 0, {1.2, 10, 0});
  std::vector<typename TypeParam::Handle> cartons;
  for (int i = 0; i < 40; ++i) {
    cartons.push_back(this->rig_.add({0.4, 0.4, 0.4}, i % 2 == 0 ? 0.5 : 0.2, {0, 0.2, i - 20}));
    ASSERT_TRUE(this->rig_.air.attach(cartons.back(), carton.body()));
  }
  add_to(this->field_, Storm{{}, 500, 200, {15, 0, 0}});
  this->run(6);
  this->woken_ = 0;
  this->run(2);
  EXPECT_EQ(this->woken_, 0U);
  EXPECT_EQ(this->count_awake(cartons), 0U);
}

TYPED_TEST_P(Sleep, AShortGustOverAFewOfManySleepersWakesJustThose) {
  std::vector<typename TypeParam::Handle> under;
  std::vector<typename TypeParam::Handle> others;
  this->rig_.add({900, 2, 900}, 0, {0, -1, 0});
  const Baked carton(box_mesh({0.5, 0.5, 0.5}));
  for (int i = 0; i < 10'000; ++i) {
    const int row = i / 100;
    const dvec3 at(3 * (i % 100) - 150, 0.25, 3 * row - 150);
    const auto handle = this->rig_.add_asleep({0.5, 0.5, 0.5}, 1, at);
    ASSERT_TRUE(this->rig_.air.attach(handle, carton.body()));
    (std::hypot(at.x, at.z) < 14 ? under : others).push_back(handle);
  }
  ASSERT_EQ(under.size(), 69U);
  this->run(0.1);
  const WindId gust = add_to(this->field_, Storm{{0, -5, 0}, 14.5F, 20, {25, 0, 0}, {}, 0.02F});
  this->run(0.1);
  ASSERT_EQ(this->field_.remove(gust), Status::Ok);
  EXPECT_EQ(this->count_awake(under), 69U);
  EXPECT_EQ(this->count_awake(others), 0U);
}

TYPED_TEST_P(Sleep, EachBodysOwnFrictionAndGravityAndEachFocusCount) {
  this->rig_.add({900, 2, 900}, 0, {0, -1, 0});
  const auto add_crate = [&](double z, float friction, double gravity) {
    const auto crate = this->rig_.add({1, 1, 1}, 40, {0, 0.5, z});
    this->rig_.set_friction(crate, friction);
    this->rig_.scale_gravity(crate, gravity);
    EXPECT_TRUE(this->rig_.air.attach(crate, this->crate_.body()));
    return crate;
  };
  const std::vector staying = {add_crate(0, 1, 1), add_crate(100, 0.002F, 1)};
  const std::vector going = {add_crate(3, 0.002F, 1), add_crate(203, 1, 0.05)};
  this->run(4);
  const Focus foci[] = {{{0, 0, 0}, 20}, {{0, 0, 200}, 20}};
  ASSERT_EQ(this->field_.set_foci(foci, 2), Status::Ok);
  add_to(this->field_, Ambient{{7, 0, 0}, {}, {}});
  this->run(0.2);
  EXPECT_EQ(this->count_awake(staying), 0U);
  EXPECT_EQ(this->count_awake(going), 2U);
  ASSERT_EQ(this->field_.set_foci(nullptr, 0), Status::Ok);
  this->run(0.2);
  EXPECT_TRUE(this->rig_.is_awake(staying[1])) << "with no focus, ambient wind wakes everywhere";
}

TYPED_TEST_P(Sleep, ABlastShorterThanAStepWakesACrateAndPushesItAlikeAtAnyRate) {
  this->rig_.clear_gravity();
  std::vector<double> speeds;
  for (const int rate : {30, 240}) {
    this->rate_ = rate;
    const auto crate = this->rig_.add_asleep({1, 1, 1}, 20, {2, 0, rate});
    ASSERT_TRUE(this->rig_.air.attach(crate, this->crate_.body()));
    Blast blast;
    blast.center = {0, 0, static_cast<double>(rate)};
    blast.radius = 10;
    blast.speed = 80;
    blast.duration = 0.01F;
    blast.birth = this->time_;
    add_to(this->field_, blast);
    this->run(0.1);
    speeds.push_back(this->rig_.velocity(crate).x);
  }
  EXPECT_GT(speeds[0], 0.5);
  EXPECT_NEAR(speeds[0] / speeds[1], 1, 0.03);
}

TYPED_TEST_P(Sleep, ABlastWakesAllThatItMovesInItsOwnTick) {
  this->rig_.clear_gravity();
  std::vector<typename TypeParam::Handle> near;
  std::vector<typename TypeParam::Handle> far;
  for (int i = 0; i < 2000; ++i) {
    const dvec3 place(2 * (i % 50) - 49, 0, 2 * (i - i % 50) / 50 - 39);
    const auto crate = this->rig_.add_asleep({1, 1, 1}, 20, place);
    ASSERT_TRUE(this->rig_.air.attach(crate, this->crate_.body()));
    if (glm::length(place) < 20) near.push_back(crate);
    if (glm::length(place) > 30) far.push_back(crate);
  }
  ASSERT_GT(near.size(), this->rig_.air.options().max_wakes = 128);
  this->run(0.1);
  Blast blast;
  blast.radius = 30;
  blast.speed = 80;
  blast.duration = 0.005F;
  blast.birth = this->time_;
  add_to(this->field_, blast);
  this->run(0.1);
  for (const auto crate : near) ASSERT_GT(glm::dot(this->rig_.velocity(crate), this->rig_.position(crate)), 0.1);
  EXPECT_EQ(this->count_awake(far), 0U);
}

REGISTER_TYPED_TEST_SUITE_P(Sleep, ABlastWakesAllThatItMovesInItsOwnTick,
                            ABlastShorterThanAStepWakesACrateAndPushesItAlikeAtAnyRate,
                            AHingedSignSleepsInASteadyWindAndDropsWhenItDies, PaperStaysAwakeInMidAirUnderAnyGravity,
                            CartonsThatASteadyWindPinsToAWallStayAsleep, AShortGustOverAFewOfManySleepersWakesJustThose,
                            EachBodysOwnFrictionAndGravityAndEachFocusCount);

}  // namespace aerobake::detail
