#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>

#include "adapters/adapter_suite.hpp"
#include "adapters/authored_suite.hpp"
#include "adapters/bullet_rig.hpp"
#include "adapters/flier_suite.hpp"
#include "adapters/gale_suite.hpp"
#include "adapters/gyroscope_suite.hpp"
#include "adapters/held_suite.hpp"
#include "adapters/level_suite.hpp"
#include "adapters/light_suite.hpp"
#include "adapters/placed_suite.hpp"
#include "adapters/props_suite.hpp"
#include "adapters/released_suite.hpp"
#include "adapters/shelter_control_suite.hpp"
#include "adapters/shelter_suite.hpp"
#include "adapters/sleep_suite.hpp"
#include "adapters/take_off_suite.hpp"

namespace aerobake::detail {

INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Adapter, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Authored, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Gyroscope, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Flier, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Held, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Light, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Sleep, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Level, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, TakeOff, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Gale, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Props, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Released, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Placed, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Sheltered, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, ShelterControl, BulletRig, );

TEST(BulletAir, LongFramesDoNotDisturbAFall) {
  const Baked cube(box_mesh({1, 1, 1}));
  for (const int most_sub_steps : {0, 10}) {
    BulletRig rig;
    btRigidBody* body = rig.add({1, 1, 1}, 0.05, {});
    BulletRig::lock(body, {1, 1, 1}, {0, 0, 0});
    ASSERT_TRUE(rig.air.attach(body, cube.body()));
    double time = 0;
    for (int frame = 0; frame < 300; ++frame) {
      const float dt = frame % 55 == 54 ? 0.1F : 1.0F / 60;
      const double height = BulletRig::position(body).y;
      rig.air.begin_tick(time += double{dt});
      rig.bullet.world.stepSimulation(dt, most_sub_steps);
      ASSERT_LE(BulletRig::position(body).y, height);
      if (frame < 30) continue;
      ASSERT_NEAR(BulletRig::velocity(body).y, -std::sqrt(0.05 * 9.81 / 1.225), 0.005) << frame;
    }
  }
}

TEST(BulletAir, TheGamesPreTickCallbackStillRunsAndIsGivenBack) {
  BulletWorld bullet;
  int calls = 0;
  bullet.world.setInternalTickCallback(
      [](btDynamicsWorld* world, btScalar /*dt*/) { ++*static_cast<int*>(world->getWorldUserInfo()); }, &calls, true);
  auto first = std::make_unique<BulletAir>(bullet.world);
  auto second = std::make_unique<BulletAir>(bullet.world);
  for (auto* air : {&first, &second, &second}) {
    bullet.world.stepSimulation(1.0F / 60, 0);
    air->reset();
  }
  EXPECT_EQ(calls, 3);
}

TEST(BulletAir, ASpinThatBulletCutsLeavesTheFallSpeedAlone) {
  BulletRig rig;
  const Described ball("[[body.sphere]]\nradius = 0.02");
  const std::array balls = {rig.add_ball(0.02F, 0.0027F, {}), rig.add_ball(0.02F, 0.0027F, {1, 0, 0})};
  for (btRigidBody* body : balls) ASSERT_TRUE(rig.air.attach(body, ball.body()));
  for (int tick = 0; tick < 300; ++tick) {
    balls[1]->setAngularVelocity({0, 400, 0});
    rig.air.begin_tick(tick / 60.0);
    rig.update(1.0F / 60, 1);
  }
  EXPECT_NEAR(BulletRig::velocity(balls[1]).y / BulletRig::velocity(balls[0]).y, 1, 0.01);
}

TEST(BulletAir, AWallSheltersAPlayerThatIsNoDynamicBody) {
  BulletWorld bullet;
  BulletAir air(bullet.world);
  air.options().steady_wind = {25, 0, 0};
  ProbeOptions probe;
  probe.body = BulletAir::key_of(bullet.add_box({0.5F, 1.8F, 0.5F}, 0, {2, 0.9F, 0}));
  EXPECT_EQ(air.wind_at({2, 1.5, 0}, probe).open_share, 1);
  bullet.add_box({0.3F, 6, 12}, 0, {0, 0, 0});
  EXPECT_LT(air.wind_at({2, 1.5, 0}, probe).open_share, 0.1);
}

TEST(BulletAir, AMultiBodysLinkIsRefusedWithTheReason) {
  BulletRig rig;
  const Baked cube(box_mesh({1, 1, 1}));
  btMultiBody chain(0, 1, {1, 1, 1}, false, true);
  btMultiBodyLinkCollider link(&chain, -1);
  EXPECT_THAT(describe(rig.air.attach(&link, cube.body())), HasSubstr("btMultiBody"));
}

TEST(BulletAir, SteppedFromThePreTickCallbackItLeavesExactVelocities) {
  BulletWorld bullet;
  BulletAir air(bullet.world, {}, Stepping::Manual);
  bullet.world.setInternalTickCallback(
      [](btDynamicsWorld* world, btScalar dt) { static_cast<BulletAir*>(world->getWorldUserInfo())->step(dt); }, &air,
      true);
  const Baked crate(box_mesh({1, 1, 1}));
  btRigidBody* body = bullet.add_box({1, 1, 1}, 0.5F, {0, 0, 0});
  ASSERT_TRUE(air.attach(body, crate.body()));
  for (int i = 0; i < 300; ++i) bullet.world.stepSimulation(1.0F / 60);
  EXPECT_NEAR(body->getLinearVelocity().y(), -std::sqrt(0.5 * 9.81 / 1.225), 0.002);
}

}  // namespace aerobake::detail
