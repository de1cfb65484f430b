#include "adapters/adapter_suite.hpp"
#include "adapters/authored_suite.hpp"
#include "adapters/bullet_rig.hpp"
#include "adapters/gale_suite.hpp"
#include "adapters/held_suite.hpp"
#include "adapters/level_suite.hpp"
#include "adapters/sleep_suite.hpp"
#include "adapters/take_off_suite.hpp"

namespace aerobake::detail {

INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Adapter, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Authored, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Held, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Sleep, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Level, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, TakeOff, BulletRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Bullet, Gale, BulletRig, );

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
