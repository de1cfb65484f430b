// Light debris among obstacles, where the estimate of what holds a body is at its worst.
#pragma once

#include "adapters/in_engine.hpp"

namespace aerobake::detail {

template <class Rig>
class Gale : public InEngine<Rig> {};

TYPED_TEST_SUITE_P(Gale);

TYPED_TEST_P(Gale, DebrisThatScrapesAlongGroundAndWallsIsNotShotOut) {
  constexpr double speed = 25;
  const DefaultBaked card(box_mesh({0.3, 0.01, 0.2}));
  const WindField wind = field_of(Ambient{{speed, 0, 0}, {}, {}});
  this->rig_.air.options().wind = &wind;
  this->rig_.add({4000, 2, 400}, 0, {0, -1, 0});
  Random random(1);
  std::vector<typename TypeParam::Handle> cards;
  for (int i = 0; i < 100; ++i) {
    this->rig_.add({6, 1.5, 0.8}, 0, {8, 0.75, 2 * i - 100});
    cards.push_back(
        this->rig_.add({0.3, 0.01, 0.2}, random.power(-2.5, -0.5), dvec3(0, 1, 2 * i - 100) + random.in_cube(0.5)));
    this->rig_.set_motion(cards.back(), {}, random.in_cube(10));
    ASSERT_TRUE(this->rig_.air.attach(cards.back(), card.body()));
  }
  std::vector<dvec3> before;
  double fastest = 0;
  this->each_tick_ = [&] {
    for (std::size_t i = 0; i < cards.size(); ++i) {
      const dvec3 now = this->rig_.position(cards[i]);
      if (i == before.size()) before.push_back(now);
      fastest = std::max(fastest, glm::distance(std::exchange(before[i], now), now) * this->rate_);
    }
  };
  this->run(6);
  EXPECT_GT(fastest, 0.9 * speed);
  EXPECT_LT(fastest, 1.3 * speed);
}

REGISTER_TYPED_TEST_SUITE_P(Gale, DebrisThatScrapesAlongGroundAndWallsIsNotShotOut);

}  // namespace aerobake::detail
