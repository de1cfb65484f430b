#pragma once

#include "aerobake/jolt.hpp"
// Jolt's other headers need Jolt.h first.
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/StateRecorderImpl.h>

#include "adapters/in_engine.hpp"
#include "jolt_world.hpp"

namespace aerobake::detail {

struct JoltRig {
  using Handle = JPH::BodyID;
  static JPH::Vec3 to(const glm::vec3& v) { return {v.x, v.y, v.z}; }
  static dvec3 from(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }

  Handle add(const dvec3& size, double mass, const dvec3& center) {
    return jolt.add_box(to(size), static_cast<float>(mass), to(center));
  }
  Handle add_ballasted(const dvec3& size, float mass, const dvec3& center, const dvec3& offset) {
    return jolt.add(new JPH::OffsetCenterOfMassShape(JoltWorld::box(to(size)), to(offset)), mass, to(center));
  }
  void remove(Handle id) {
    jolt.bodies().RemoveBody(id);
    jolt.bodies().DestroyBody(id);
  }
  void update(float dt, int sub_steps) { jolt.update(dt, sub_steps); }
  void set_motion(Handle id, const dvec3& v, const dvec3& w) {
    jolt.bodies().SetLinearAndAngularVelocity(id, to(v), to(w));
  }
  dvec3 position(Handle id) { return from(jolt.bodies().GetCenterOfMassPosition(id)); }
  dvec3 velocity(Handle id) { return from(jolt.bodies().GetLinearVelocity(id)); }
  dvec3 spin(Handle id) { return from(jolt.bodies().GetAngularVelocity(id)); }
  bool is_awake(Handle id) { return jolt.bodies().IsActive(id); }
  float damping(Handle id) const {
    return jolt.system.GetBodyLockInterfaceNoLock().TryGetBody(id)->GetMotionProperties()->GetLinearDamping();
  }

  static constexpr bool centers_hulls = true;
  Handle add_asleep(const dvec3& size, float mass, const dvec3& center) {
    return jolt.add(JoltWorld::box(to(size)), mass, to(center), JPH::Quat::sIdentity(), JPH::EActivation::DontActivate);
  }
  Handle add_hull(const std::vector<dvec3>& points, const dvec3& scale, const glm::dquat& turn) {
    JPH::ConvexHullShapeSettings hull;
    for (const dvec3& point : points) hull.mPoints.push_back(to(point));
    const glm::quat q(turn);
    const JPH::Ref<JPH::Shape> scaled = new JPH::ScaledShape(hull.Create().Get(), to(scale));
    return jolt.add(new JPH::RotatedTranslatedShape(JPH::Vec3::sZero(), {q.x, q.y, q.z, q.w}, scaled), 5000,
                    JPH::RVec3::sZero());
  }
  /// At a height of 0.
  void add_ground() { add({2000, 2, 400}, 0, {0, -1, 0}); }
  Handle add_ball(float radius, float mass, const dvec3& center) {
    return jolt.add(new JPH::SphereShape(radius), mass, to(center));
  }
  /// Its axis is Y.
  Handle add_cylinder(float radius, float length, float mass, const dvec3& center) {
    return jolt.add(new JPH::CylinderShape(length / 2, radius, std::min(length, radius) / 10), mass, to(center));
  }
  void turn(Handle id, const glm::quat& q) {
    jolt.bodies().SetRotation(id, {q.x, q.y, q.z, q.w}, JPH::EActivation::DontActivate);
  }
  void wake(Handle id) { jolt.bodies().ActivateBody(id); }
  void put_to_sleep(Handle id) { jolt.bodies().DeactivateBody(id); }
  void enlarge(Handle id, float factor) {
    jolt.bodies().SetShape(id, new JPH::ScaledShape(body(id).GetShape(), JPH::Vec3::sReplicate(factor)), false,
                           JPH::EActivation::DontActivate);
  }
  Status attach_with_mass(Handle id, const Bank& bank) { return air.attach_with_mass(id, bank, bank.body(0)); }
  double mass(Handle id) const { return 1 / body(id).GetMotionProperties()->GetInverseMass(); }
  glm::dmat3 inverse_inertia(Handle id) const {
    const JPH::Mat44 m = body(id).GetInverseInertia();
    return {from(m.GetAxisX()), from(m.GetAxisY()), from(m.GetAxisZ())};
  }
  JPH::Body& body(Handle id) const { return *jolt.system.GetBodyLockInterfaceNoLock().TryGetBody(id); }
  /// 1 leaves an axis free.
  void lock(Handle id, const glm::ivec3& travel, const glm::ivec3& turn) const {
    const int free = travel.x + 2 * travel.y + 4 * travel.z + 8 * turn.x + 16 * turn.y + 32 * turn.z;
    JPH::MassProperties mass = body(id).GetShape()->GetMassProperties();
    mass.ScaleToMass(1 / body(id).GetMotionProperties()->GetInverseMass());
    body(id).GetMotionProperties()->SetMassProperties(static_cast<JPH::EAllowedDOFs>(free), mass);
  }
  void join(Handle a, Handle b, const dvec3& point) {
    JPH::PointConstraintSettings joint;
    joint.mPoint1 = joint.mPoint2 = to(point);
    jolt.system.AddConstraint(joint.Create(body(a), body(b)));
  }
  /// To the world.
  void hinge(Handle id, const dvec3& point, const dvec3& axis = {0, 0, 1}) {
    JPH::HingeConstraintSettings joint;
    joint.mPoint1 = joint.mPoint2 = to(point);
    joint.mHingeAxis1 = joint.mHingeAxis2 = to(axis);
    joint.mNormalAxis1 = joint.mNormalAxis2 = to(axis).GetNormalizedPerpendicular();
    jolt.system.AddConstraint(joint.Create(JPH::Body::sFixedToWorld, body(id)));
  }
  void add_force(Handle id, const dvec3& force) const { body(id).AddForce(to(force)); }
  void add_torque(Handle id, const dvec3& torque) const { body(id).AddTorque(to(torque)); }
  void set_gyroscopic(Handle id, bool on) const { body(id).SetApplyGyroscopicForce(on); }
  bool is_gyroscopic(Handle id) const { return body(id).GetApplyGyroscopicForce(); }
  /// A gyroscope has the mean spin of its last step.
  static constexpr bool has_true_spin = false;
  void teleport(Handle id, const dvec3& center) {
    jolt.bodies().SetPosition(id, to(center), JPH::EActivation::Activate);
  }
  void scale_gravity(Handle id, double factor) { jolt.bodies().SetGravityFactor(id, static_cast<float>(factor)); }
  void clear_gravity() { jolt.system.SetGravity(JPH::Vec3::sZero()); }
  void set_friction(Handle id, float friction) { jolt.bodies().SetFriction(id, friction); }
  glm::dquat rotation(Handle id) const {
    const JPH::Quat q = body(id).GetRotation();
    return {q.GetW(), q.GetX(), q.GetY(), q.GetZ()};
  }
  /// Returns what restores the engine.
  std::function<void()> save() {
    const auto recorder = std::make_shared<JPH::StateRecorderImpl>();
    jolt.system.SaveState(*recorder);
    return [this, recorder] {
      recorder->Rewind();
      EXPECT_TRUE(jolt.system.RestoreState(*recorder));
    };
  }
  std::size_t drawn_lines() const {
    struct Counter {
      std::size_t lines = 0;
      // NOLINTNEXTLINE(readability-identifier-naming): as in JPH::DebugRenderer
      void DrawLine(JPH::RVec3Arg /*from*/, JPH::RVec3Arg /*to*/, JPH::ColorArg /*color*/) { ++lines; }
    } counter;
    air.draw(&counter);
    return counter.lines;
  }

  JoltWorld jolt;
  JoltAir air{jolt.system};
};

}  // namespace aerobake::detail
