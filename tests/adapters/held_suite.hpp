// Bodies that something else holds or pushes: joints, thrust, locked axes and walls.
#pragma once

#include "adapters/in_engine.hpp"

namespace aerobake::detail {

template <class Rig>
class Held : public InEngine<Rig> {
 protected:
  /// A flat canopy of 30 m² that cannot tilt.
  typename Rig::Handle add_canopy(double mass, const dvec3& center) {
    const auto canopy = this->rig_.add({6, 0.05, 5}, mass, center);
    this->rig_.lock(canopy, {1, 1, 1}, {0, 0, 0});
    EXPECT_TRUE(this->rig_.air.attach(canopy, canopy_.body()));
    return canopy;
  }

  DefaultBaked canopy_{sheet_mesh(6, 5)};
};

/// Four sheets of half a metre hang from a post, and air passes it at `speed`: as wind, or because it is `towed`.
/// Returns the highest speed of a sheet past the post over `speed`, and its farthest distance over the chain's length.
template <class Rig>
std::pair<double, double> stream_chain(const Baked& sheet, double mass, int rate, double speed, bool towed) {
  const dvec3 flow = dvec3(0.98, 0, 0.2) * speed, travel = towed ? -flow : dvec3(0);
  const WindField wind = field_of(Ambient{narrow(flow + travel), {}, {}});
  Rig rig;
  rig.air.options().wind = &wind;
  const auto post = rig.add({0.01, 0.01, 0.01}, towed ? 1e6 : 0, {});
  if (towed) rig.scale_gravity(post, 0);
  constexpr double pitch = 0.54;
  std::vector<typename Rig::Handle> links;
  for (const double i : {0, 1, 2, 3}) {
    const auto link = rig.add({0.004, 0.5, 0.5}, mass, {0, -pitch * (i + 0.5), 0});
    rig.join(links.empty() ? post : links.back(), link, {0, -pitch * i, 0});
    rig.set_motion(link, travel, {});
    EXPECT_TRUE(rig.air.attach(link, sheet.body()));
    links.push_back(link);
  }
  double fastest = 0, farthest = 0;
  for (int tick = 0; tick < 5 * rate; ++tick) {
    if (towed) rig.set_motion(post, travel, {});
    for (const auto link : links) {
      fastest = std::max(fastest, glm::distance(rig.velocity(link), travel));
      farthest = std::max(farthest, glm::distance(rig.position(link), rig.position(post)));
    }
    rig.air.begin_tick(static_cast<double>(tick) / rate);
    rig.update(1.0F / static_cast<float>(rate), 1);
  }
  return {fastest / speed, farthest / (4 * pitch)};
}

TYPED_TEST_SUITE_P(Held);

TYPED_TEST_P(Held, ACanopyBearsTheLoadOnItsJointAtAnyRate) {
  double x = 0;
  for (const int rate : {30, 60}) {
    for (const double mass : {3.0, 1.0}) {
      this->rate_ = rate;
      const auto canopy = this->add_canopy(mass, {x += 20, 0, 0});
      const auto load = this->rig_.add({0.5, 0.5, 0.5}, 90 - mass, {x, -5, 0});
      this->rig_.join(canopy, load, {x, -5, 0});
      EXPECT_NEAR(this->speed_of_fall(load) / this->terminal_speed(this->canopy_, 90), 1, 0.02)
          << rate << " Hz, " << mass << " kg";
    }
  }
}

TYPED_TEST_P(Held, ACanopyThatMayTiltSinksAsFast) {
  this->rate_ = 30;
  const auto canopy = this->rig_.add({6, 0.05, 5}, 3, {});
  ASSERT_TRUE(this->rig_.air.attach(canopy, this->canopy_.body()));
  const auto load = this->rig_.add({0.5, 0.5, 0.5}, 87, {0, -5, 0});
  this->rig_.join(canopy, load, {0, -5, 0});
  EXPECT_NEAR(this->speed_of_fall(load) / this->terminal_speed(this->canopy_, 90), 1, 0.05);
}

TYPED_TEST_P(Held, ThrustMeetsTheWholeDrag) {
  this->rate_ = 30;
  const auto canopy = this->add_canopy(3, {});
  this->each_tick_ = [&] { this->rig_.add_force(canopy, {0, -87 * 9.81, 0}); };
  EXPECT_NEAR(this->speed_of_fall(canopy) / this->terminal_speed(this->canopy_, 90), 1, 0.02);
}

TYPED_TEST_P(Held, ABodyOnARailFeelsTheWindAcrossIt) {
  // It cannot follow the wind, so it slides until the force along its rail is gone. That speed is found by bisection.
  this->rate_ = 30;
  const DefaultBaked sail(turned(sheet_mesh(1, 1), glm::angleAxis(0.9, dvec3(0, 0, 1))));
  double low = 0;
  double high = 40;
  const auto lift_at = [&](double rise) { return sail.wrench({{-10, rise, 0}, {}}).linear.y - 0.4 * 9.81; };
  const double side = lift_at(0) > 0 ? 1 : -1;
  for (int i = 0; i < 30; ++i) (side * lift_at(side * (low + high) / 2) > 0 ? low : high) = (low + high) / 2;

  const WindField wind = field_of(Ambient{{10, 0, 0}, {}, {}});
  this->rig_.air.options().wind = &wind;
  const auto slider = this->rig_.add({0.6, 0.8, 1}, 0.4, {});
  this->rig_.lock(slider, {0, 1, 0}, {0, 0, 0});
  ASSERT_TRUE(this->rig_.air.attach(slider, sail.body()));
  EXPECT_NEAR(-this->speed_of_fall(slider) / (side * low), 1, 0.02);
}

TYPED_TEST_P(Held, AVaneThatMayOnlyTurnPointsDownwind) {
  const DefaultBaked blade(box_mesh({1, 0.4, 0.01}));
  const auto vane = this->rig_.add_ballasted({1, 0.4, 0.01}, 0.3F, {}, {-0.6, 0, 0});
  this->rig_.lock(vane, {0, 0, 0}, {0, 1, 0});
  ASSERT_TRUE(this->rig_.air.attach(vane, blade.body()));
  for (const dvec3& direction : {dvec3(0, 0, 1), dvec3(-0.8, 0, 0.6)}) {
    const WindField wind = field_of(Ambient{narrow(direction * 8.0), {}, {}});
    this->rig_.air.options().wind = &wind;
    this->run(8);
    EXPECT_TRUE(is_near(this->rig_.rotation(vane) * dvec3(1, 0, 0), direction, 0.05));
  }
}

TYPED_TEST_P(Held, ImpactsTeleportsAndSetVelocitiesAreNotExpectedAgain) {
  const DefaultBaked paper(sheet_mesh(0.3, 0.2));
  this->rig_.add({9, 2, 9}, 0, {0, -1, 0});
  const auto sheet = this->rig_.add({0.3, 0.1, 0.2}, 0.005, {0, 9, 0});
  this->rig_.lock(sheet, {1, 1, 1}, {0, 0, 0});
  ASSERT_TRUE(this->rig_.air.attach(sheet, paper.body()));
  double fastest_rise = 0;
  this->each_tick_ = [&] { fastest_rise = std::max(fastest_rise, this->rig_.velocity(sheet).y); };
  for (const double height : {5.0, 500.0, 0.4}) {
    this->run(0.5);
    this->rig_.teleport(sheet, {0, height, 0});
    this->rig_.set_motion(sheet, {0, -12, 0}, {});
  }
  this->run(1);
  EXPECT_LT(fastest_rise, 1);
  EXPECT_NEAR(this->rig_.position(sheet).y, 0.05, 0.03);
}

TYPED_TEST_P(Held, ACanopyThatLosesItsLoadIsNotThrownFar) {
  const auto canopy = this->add_canopy(3, {});
  bool loaded = true;
  this->each_tick_ = [&] { this->rig_.add_force(canopy, {0, loaded ? -87 * 9.81 : 0, 0}); };
  this->run(3);
  loaded = false;
  const double height = this->rig_.position(canopy).y;
  this->run(0.1);
  EXPECT_LT(this->rig_.position(canopy).y, height + 0.05);
  EXPECT_NEAR(this->speed_of_fall(canopy) / this->terminal_speed(this->canopy_, 3), 1, 0.02);
}

TYPED_TEST_P(Held, AChainOfLightSheetsStreamsInAGale) {
  const DefaultBaked sheet(box_mesh({0.004, 0.5, 0.5}));
  for (const auto& [rate, speed] : {std::pair(30, 15.0), {60, 30.0}, {60, 45.0}}) {
    for (const double mass : {0.02, 0.15}) {
      for (const bool towed : {false, true}) {
        SCOPED_TRACE(::testing::Message() << rate << " Hz, " << speed << " m/s, " << mass << " kg, towed: " << towed);
        const auto [fastest, farthest] = stream_chain<TypeParam>(sheet, mass, rate, speed, towed);
        // With fine steps, the last sheet cracks like a whip at up to 2.4 times the wind's speed.
        EXPECT_LT(fastest, 2.5);
        // The joints of an engine stretch in such a gust, but a chain that has torn drifts off by tens of lengths.
        EXPECT_LT(farthest, 10);
      }
    }
  }
}

TYPED_TEST_P(Held, ACanopyThatRocksAsItOpensStillBrakesItsLoad) {
  this->rate_ = 30;
  const glm::dquat tilt = glm::angleAxis(0.1, dvec3(0, 0, 1));
  const dvec3 below = tilt * dvec3(0, -5, 0);
  const auto canopy = this->rig_.add({6, 0.05, 5}, 3, {});
  this->rig_.turn(canopy, tilt);
  ASSERT_TRUE(this->rig_.air.attach(canopy, this->canopy_.body()));
  const auto load = this->rig_.add({0.5, 0.5, 0.5}, 87, below);
  this->rig_.join(canopy, load, below);
  for (const auto body : {canopy, load}) this->rig_.set_motion(body, {0, -40, 0}, {});
  this->run(1);
  EXPECT_LT(glm::length(this->rig_.velocity(load)), 20);
}

REGISTER_TYPED_TEST_SUITE_P(Held, AChainOfLightSheetsStreamsInAGale, ACanopyThatRocksAsItOpensStillBrakesItsLoad,
                            ACanopyBearsTheLoadOnItsJointAtAnyRate, ACanopyThatMayTiltSinksAsFast,
                            ThrustMeetsTheWholeDrag, ABodyOnARailFeelsTheWindAcrossIt,
                            AVaneThatMayOnlyTurnPointsDownwind, ImpactsTeleportsAndSetVelocitiesAreNotExpectedAgain,
                            ACanopyThatLosesItsLoadIsNotThrownFar);

}  // namespace aerobake::detail
