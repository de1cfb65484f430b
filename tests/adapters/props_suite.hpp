// Props that stay where they are put: on hinges, on ropes and on the ground.
#pragma once

#include "adapters/in_engine.hpp"
#include "geometry/solids.hpp"

namespace aerobake::detail {

template <class Rig>
class Props : public InEngine<Rig> {
 protected:
  using Handle = typename Rig::Handle;

  /// On its side, free to roll along X.
  Handle add_barrel(float mass, double z) {
    const Handle barrel = this->rig_.add_cylinder(0.3F, 0.9F, mass, {0, 0.3, z});
    this->rig_.turn(barrel, glm::angleAxis(pi / 2, dvec3(1, 0, 0)));
    return barrel;
  }

  /// The angle in radians through which a body turns about Y, in all, over the coming seconds.
  double heading_change(Handle handle, double seconds) {
    double angle = 0;
    this->each_tick_ = [&] { angle += this->rig_.spin(handle).y / this->rate_; };
    this->run(seconds);
    this->each_tick_ = [] {};
    return std::abs(angle);
  }

  DefaultBaked barrel_{cylinder_mesh(0.9, 0.3, 0.3)};
};

TYPED_TEST_SUITE_P(Props);

TYPED_TEST_P(Props, AVaneFindsALightWind) {
  const DefaultBaked fin(box_mesh({0.5, 0.3, 0.02}));
  std::vector<typename TypeParam::Handle> vanes;
  for (const double degrees : {20.0, 50.0, 90.0, 150.0}) {
    const glm::dquat turn = glm::angleAxis(glm::radians(degrees), dvec3(0, 1, 0));
    const dvec3 post(0, 5, degrees);
    vanes.push_back(this->rig_.add({0.5, 0.3, 0.02}, 1.5, post + turn * dvec3(0.4, 0, 0)));
    this->rig_.turn(vanes.back(), turn);
    this->rig_.hinge(vanes.back(), post, {0, 1, 0});
    ASSERT_TRUE(this->rig_.air.attach(vanes.back(), fin.body()));
  }
  this->blow({1.5, 0, 0});
  this->run(90);
  for (const auto vane : vanes) EXPECT_GT((this->rig_.rotation(vane) * dvec3(1, 0, 0)).x, std::cos(glm::radians(5.0)));
}

TYPED_TEST_P(Props, AHeavyWindmillStartsInALightWind) {
  std::vector<Mesh> blades;
  for (int i = 0; i < 4; ++i) {
    const Mesh pitched = turned(box_at({1.7, 0.4, 0.02}, {1.15, 0, 0}), glm::angleAxis(0.45, dvec3(1, 0, 0)));
    blades.push_back(turned(pitched, glm::angleAxis(i * pi / 2, dvec3(0, 0, 1))));
  }
  const DefaultBaked sails(joined(blades));
  const auto mill = this->rig_.add_asleep({4, 4, 0.2}, 150, {0, 9, 0});
  this->rig_.hinge(mill, {0, 9, 0});
  this->rig_.put_to_sleep(mill);
  ASSERT_TRUE(this->rig_.air.attach(mill, sails.body()));
  this->blow({0, 0, 3});
  this->run(60);
  EXPECT_TRUE(this->rig_.is_awake(mill));
  EXPECT_GT(std::abs(this->rig_.spin(mill).z), 0.5);
}

TYPED_TEST_P(Props, SleepersThatCanRollGoAsTheirAwakeTwinsDo) {
  this->rig_.add_ground();
  const DefaultBaked football(capsule_mesh(0, 0.11, 0.11));
  const std::array balls = {this->rig_.add_ball(0.11F, 0.43F, {0, 0.11, 0}),
                            this->rig_.add_ball(0.11F, 0.43F, {0, 0.11, 5})};
  const std::array barrels = {this->add_barrel(15, 10), this->add_barrel(15, 15)};
  for (const auto ball : balls) ASSERT_TRUE(this->rig_.air.attach(ball, football.body()));
  for (const auto barrel : barrels) ASSERT_TRUE(this->rig_.air.attach(barrel, this->barrel_.body()));
  this->run(4);
  for (const auto& twins : {balls, barrels}) {
    ASSERT_FALSE(this->rig_.is_awake(twins[0]));
    this->rig_.wake(twins[1]);
  }
  this->blow({3, 0, 0});
  this->run(8);
  for (const auto& twins : {balls, barrels}) {
    EXPECT_GT(this->rig_.position(twins[1]).x, 1);
    EXPECT_NEAR(this->rig_.position(twins[0]).x / this->rig_.position(twins[1]).x, 1, 0.1);
  }
}

TYPED_TEST_P(Props, AHeavyBarrelRollsAboutAsFarAsItWouldUnattached) {
  this->rig_.add_ground();
  const auto attached = this->add_barrel(200, 0);
  const auto plain = this->add_barrel(200, 50);
  ASSERT_TRUE(this->rig_.air.attach(attached, this->barrel_.body()));
  for (const auto barrel : {attached, plain}) this->rig_.set_motion(barrel, {3, 0, 0}, {0, 0, -10});
  this->run(150);
  EXPECT_EQ(this->rig_.is_awake(attached), this->rig_.is_awake(plain));

  EXPECT_NEAR(this->rig_.position(attached).x / this->rig_.position(plain).x, 1, 0.2);
}

TYPED_TEST_P(Props, ASlidingCartonDoesNotSpinForEver) {
  this->rig_.add_ground();
  const DefaultBaked baked(box_mesh({0.6, 0.2, 0.4}));
  const auto carton = this->rig_.add({0.6, 0.2, 0.4}, 0.5, {0, 0.1, 0});
  this->rig_.set_friction(carton, 0.2F);
  this->rig_.set_motion(carton, {}, {0, 3, 0});
  ASSERT_TRUE(this->rig_.air.attach(carton, baked.body()));
  this->blow({12, 0, 0});
  this->run(25);
  EXPECT_LT(this->heading_change(carton, 10), pi);
  EXPECT_GT(this->rig_.position(carton).x, 20);
}

TYPED_TEST_P(Props, ACrateOnARopeDoesNotSpinForEver) {
  const DefaultBaked baked(box_mesh({1, 0.6, 0.5}));
  const auto crate = this->rig_.add({1, 0.6, 0.5}, 20, {0, 5, 0});
  this->rig_.join(this->rig_.add({0.1, 0.1, 0.1}, 0, {0, 8, 0}), crate, {0, 8, 0});
  this->rig_.set_motion(crate, {}, {0, 3, 0});
  ASSERT_TRUE(this->rig_.air.attach(crate, baked.body()));
  this->blow({12, 0, 0});
  this->run(60);
  EXPECT_LT(this->heading_change(crate, 10), pi);
}

TYPED_TEST_P(Props, AShortGustMovesAllOfManySleepers) {
  this->rig_.add_ground();
  const DefaultBaked baked(box_mesh({0.4, 0.4, 0.4}));
  std::vector<std::pair<typename TypeParam::Handle, double>> cartons;
  for (int i = 0; i < 2000; ++i) {
    const int row = i / 50;
    const double x = 3 * (i % 50);
    cartons.emplace_back(this->rig_.add_asleep({0.4, 0.4, 0.4}, 1, {x, 0.2, 3 * row - 60}), x);
    ASSERT_TRUE(this->rig_.air.attach(cartons.back().first, baked.body()));
  }
  this->run(0.1);
  this->blow({30, 0, 0});
  this->run(0.1);
  this->blow({});
  this->run(0.1);
  double least = 1e9, most = 0;
  for (const auto& [carton, start] : cartons) {
    least = std::min(least, this->rig_.position(carton).x - start);
    most = std::max(most, this->rig_.position(carton).x - start);
  }
  EXPECT_GT(least, 0.3);
  EXPECT_GT(least, 0.8 * most);
}

TYPED_TEST_P(Props, ACarsLiftFollowsItsAirspeed) {
  this->rig_.add_ground();
  std::vector<dvec3> corners;
  for (const glm::dvec2 point :
       {glm::dvec2(2.2, -0.6), {2.2, -0.1}, {0.6, 0.6}, {-1.2, 0.6}, {-2.2, 0.1}, {-2.2, -0.6}}) {
    for (const double side : {-0.9, 0.9}) corners.emplace_back(point, side);
  }
  const DefaultBaked baked(convex_hull(corners));
  const auto lift_at = [&](double speed, double headwind) {
    const auto car = this->rig_.add({4.4, 1.2, 1.8}, 1200, {0, 0.6, 0});
    this->rig_.set_friction(car, speed > 0 ? 0.0F : 1.0F);
    EXPECT_TRUE(this->rig_.air.attach(car, baked.body()));
    this->blow({-headwind, 0, 0});
    this->each_tick_ = [&] { this->rig_.set_motion(car, {speed, 0, 0}, {}); };
    this->run(0.5);
    const double lift = this->rig_.air.last_load(car).value().wrench.force.y;
    EXPECT_TRUE(this->rig_.air.detach(car));
    this->rig_.remove(car);
    return lift;
  };
  // A tenth of the dynamic pressure on its frontal area.
  const double small = 0.1 * 0.5 * 1.225 * 50 * 50 * 1.2 * 1.8;
  const double still = lift_at(50, 0);
  EXPECT_NEAR(lift_at(20, 30), still, small);
  EXPECT_NEAR(lift_at(0, 50), still, 3 * small) << "parked";
}

REGISTER_TYPED_TEST_SUITE_P(Props, AVaneFindsALightWind, AHeavyWindmillStartsInALightWind,
                            SleepersThatCanRollGoAsTheirAwakeTwinsDo, AHeavyBarrelRollsAboutAsFarAsItWouldUnattached,
                            ASlidingCartonDoesNotSpinForEver, ACrateOnARopeDoesNotSpinForEver,
                            AShortGustMovesAllOfManySleepers, ACarsLiftFollowsItsAirspeed);

}  // namespace aerobake::detail
