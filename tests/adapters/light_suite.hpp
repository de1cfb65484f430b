// Bodies that weigh little beside the air in and around them.
#pragma once

#include "adapters/in_engine.hpp"
#include "geometry/solids.hpp"

namespace aerobake::detail {

template <class Rig>
class Light : public InEngine<Rig> {
 protected:
  typename Rig::Handle add_ball(const Baked& baked, float mass, const dvec3& center) {
    const auto ball = this->rig_.add_ball(baked.info().size.y / 2, mass, center);
    EXPECT_TRUE(this->rig_.air.attach(ball, baked.body()));
    return ball;
  }

  const DefaultBaked beach_ball_{capsule_mesh(0, 0.25, 0.25, 48)};
  const DefaultBaked balloon_{capsule_mesh(0, 0.15, 0.15, 48), {{"gas_density", "0.17"}}};
};

TYPED_TEST_SUITE_P(Light);

TYPED_TEST_P(Light, ABeachBallStartsToFallAsTheoryHasItAndKeepsItsMass) {
  const auto ball = this->add_ball(this->beach_ball_, 0.1F, {0, 100, 0});
  this->run(0.05);
  EXPECT_NEAR(-this->rig_.velocity(ball).y / 0.05, 9.81 * 0.1 / (0.1 + 1.5 * 1.225 * pi / 6 * 0.125), 0.1);
  EXPECT_NEAR(this->rig_.mass(ball), 0.1, 1e-6);
}

TYPED_TEST_P(Light, ACrateOfAKilogramFallsLandsAndSleeps) {
  const DefaultBaked crate(box_mesh({1, 1, 1}));
  this->rig_.add_ground();
  const auto handle = this->rig_.add({1, 1, 1}, 1, {0, 3, 0});
  ASSERT_TRUE(this->rig_.air.attach(handle, crate.body()));
  this->run(10);
  EXPECT_NEAR(this->rig_.position(handle).y, 0.5, 0.03);
  EXPECT_FALSE(this->rig_.is_awake(handle));
}

TYPED_TEST_P(Light, AHeliumBalloonRises) {
  for (const int rate : {30, 60}) {
    this->rate_ = rate;
    const double rise = -this->speed_of_fall(this->add_ball(this->balloon_, 0.004F, {rate, 0, 0}));
    EXPECT_GT(rise, 1.8);
    EXPECT_LT(rise, 2.8);
  }
}

TYPED_TEST_P(Light, ABalloonLiftsALoadJustBelowItsBuoyancyAndNoneAbove) {
  const double spare = (1.225 - 0.17) * double{this->balloon_.info().volume} - 0.004;
  for (const double share : {0.85, 1.15}) {
    const auto balloon = this->add_ball(this->balloon_, 0.004F, {10 * share, 0, 0});
    const auto load = this->rig_.add({0.1, 0.1, 0.1}, share * spare, {10 * share, -0.5, 0});
    this->rig_.join(balloon, load, {10 * share, -0.5, 0});
    EXPECT_GT(this->speed_of_fall(load) * (share - 1), 0.02);
  }
}

TYPED_TEST_P(Light, ABalloonOnAStringLeansInTheWindAndDoesNotWhirl) {
  const auto balloon = this->add_ball(this->balloon_, 0.004F, {0, 1.15, 0});
  // The string is one light link, from an anchor to the balloon's underside.
  const auto string = this->rig_.add({0.02, 0.9, 0.02}, 0.001, {0, 0.5, 0});
  this->rig_.join(this->rig_.add({0.01, 0.01, 0.01}, 0, {0, -0.1, 0}), string, {0, 0, 0});
  this->rig_.join(string, balloon, {0, 1, 0});
  this->blow({10, 0, 0});
  this->run(5);
  double spin = 0;
  dvec3 place(0);
  this->each_tick_ = [&] {
    spin = std::max(spin, glm::length(this->rig_.spin(balloon)));
    place += this->rig_.position(balloon) / 600.0;
  };
  this->run(10);
  EXPECT_LT(spin, 5);
  EXPECT_GT(place.x, 1);
  EXPECT_GT(place.y, 0) << "it stays above its anchor";
}

TYPED_TEST_P(Light, AHotAirBalloonTakesUpTheWindSlowly) {
  const DefaultBaked envelope(capsule_mesh(0, 8.5, 8.5, 48), {{"gas_density", "0.95"}});
  const double volume = envelope.info().volume, mass = (1.225 - 0.95) * volume;
  const auto balloon = this->add_ball(envelope, static_cast<float>(mass), {0, 500, 0});
  this->blow({5, 0, 0});
  this->run(1);
  const double drag = envelope.wrench({{-5, 0, 0}, {}}).linear.x;
  EXPECT_NEAR(this->rig_.velocity(balloon).x / (drag / (1.5 * 1.225 * volume)), 1, 0.05);
  EXPECT_NEAR(this->rig_.velocity(balloon).y, 0, 0.01);
}

REGISTER_TYPED_TEST_SUITE_P(Light, ABeachBallStartsToFallAsTheoryHasItAndKeepsItsMass,
                            ACrateOfAKilogramFallsLandsAndSleeps, AHeliumBalloonRises,
                            ABalloonLiftsALoadJustBelowItsBuoyancyAndNoneAbove,
                            ABalloonOnAStringLeansInTheWindAndDoesNotWhirl, AHotAirBalloonTakesUpTheWindSlowly);

}  // namespace aerobake::detail
