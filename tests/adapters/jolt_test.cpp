#include <Jolt/Jolt.h>  // Jolt's other headers need this one first.

#include <Jolt/Core/JobSystemThreadPool.h>

#include <thread>

#include "adapters/adapter_suite.hpp"
#include "adapters/authored_suite.hpp"
#include "adapters/flier_suite.hpp"
#include "adapters/gale_suite.hpp"
#include "adapters/gyroscope_suite.hpp"
#include "adapters/held_suite.hpp"
#include "adapters/jolt_rig.hpp"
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

INSTANTIATE_TYPED_TEST_SUITE_P(Jolt, Adapter, JoltRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Jolt, Authored, JoltRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Jolt, Gyroscope, JoltRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Jolt, Flier, JoltRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Jolt, Held, JoltRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Jolt, Light, JoltRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Jolt, Sleep, JoltRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Jolt, Level, JoltRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Jolt, TakeOff, JoltRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Jolt, Gale, JoltRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Jolt, Props, JoltRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Jolt, Released, JoltRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Jolt, Placed, JoltRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Jolt, Sheltered, JoltRig, );
INSTANTIATE_TYPED_TEST_SUITE_P(Jolt, ShelterControl, JoltRig, );

TEST(JoltAir, ALeafGetsItsOwnInertiaBack) {
  JoltRig rig;
  const dvec3 size(0.05, 0.002, 0.03);
  const Baked leaf(box_mesh(size));
  const JPH::BodyID id = rig.add(size, 0.0002, {});
  const auto moments = [&] { return JoltRig::from(rig.body(id).GetInverseInertia().GetDiagonal3().Reciprocal()); };
  ASSERT_NEAR(moments().y, 0.4 * 0.0002, 1e-8) << "Jolt's ball of 1 m";
  ASSERT_TRUE(rig.air.attach(id, leaf.body()));
  EXPECT_NEAR(moments().y / (0.0002 * (size.x * size.x + size.z * size.z) / 12), 1, 0.01);
}

TEST(JoltAir, TheCapOnSpinIsLiftedUntilDetach) {
  JoltRig rig;
  const DefaultBaked brick(box_mesh({0.2, 0.065, 0.1}));
  const JPH::BodyID id = rig.add({0.2, 0.065, 0.1}, 2.5, {});
  JPH::MotionProperties& motion = *rig.body(id).GetMotionProperties();
  motion.SetMaxAngularVelocity(40);
  ASSERT_TRUE(rig.air.attach(id, brick.body()));
  rig.set_motion(id, {}, {0, 200, 0});
  rig.air.begin_tick(0);
  rig.update(1.0F / 60, 1);
  EXPECT_GT(rig.spin(id).y, 195);
  ASSERT_TRUE(rig.air.detach(id));
  EXPECT_EQ(motion.GetMaxAngularVelocity(), 40);
}

TEST(JoltAir, NoOtherStepListenerRunsBesideIt) {
  // Vehicles are listeners like these.
  struct Listener final : JPH::PhysicsStepListener {
    std::thread::id thread;
    void OnStep(const JPH::PhysicsStepListenerContext& /*context*/) override {
      thread = std::this_thread::get_id();
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
  };
  JoltRig rig;
  rig.add({1, 1, 1}, 20, {});
  std::vector<Listener> listeners(64);
  for (Listener& listener : listeners) rig.jolt.system.AddStepListener(&listener);
  rig.jolt.system.SetPhysicsSettings({});
  JPH::JobSystemThreadPool jobs(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, 3);
  JPH::TempAllocatorMalloc scratch;
  rig.air.begin_tick(0);
  rig.jolt.system.Update(1.0F / 60, 1, &scratch, &jobs);
  ASSERT_NE(listeners[0].thread, std::thread::id());
  for (const Listener& listener : listeners) EXPECT_EQ(listener.thread, listeners[0].thread);
}

}  // namespace aerobake::detail
