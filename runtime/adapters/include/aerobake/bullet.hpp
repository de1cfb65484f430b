// Shaped drag and wind for Bullet 3.
//
//   aerobake::BulletAir air(world);
//   air.attach(&rigid_body, bank.find("crate"));
//   air.begin_tick(time);  // each frame, before world.stepSimulation()
#pragma once

#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <btBulletDynamicsCommon.h>

#include "aerobake/engine_air.hpp"

namespace aerobake {
namespace detail {

class BulletEngine {
 public:
  using Handle = btRigidBody*;

  static EngineHandle key(Handle body) { return reinterpret_cast<std::uintptr_t>(body); }
  static Engine of(btDynamicsWorld& world) {
    return {&world, read, push, wake, describe, exchange_damping, inherit_motion, cast_ray, identify};
  }
  static btVector3 to(const Position& p) {
    return {static_cast<btScalar>(p.x), static_cast<btScalar>(p.y), static_cast<btScalar>(p.z)};
  }

 private:
  /// btScalar may be a double.
  static float from(btScalar value) { return static_cast<float>(value); }
  static Vec3 from(const btVector3& v) { return {from(v.x()), from(v.y()), from(v.z())}; }
  static btVector3 to(const Vec3& v) { return {v.x, v.y, v.z}; }
  static Handle find(EngineHandle handle) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it was one
    return reinterpret_cast<Handle>(static_cast<std::uintptr_t>(handle));
  }

  static Presence presence_of(Handle body) {
    if (body == nullptr) return Presence::Destroyed;
    if (body->isStaticOrKinematicObject() || !body->isInWorld() || body->getActivationState() == DISABLE_SIMULATION)
      return Presence::Idle;
    return body->isActive() ? Presence::Awake : Presence::Asleep;
  }

  /// Bullet's own conversion has branches that a tumbling body makes unpredictable. Each row here is the quaternion
  /// times four of one of its components, and any length will do.
  static Quat rotation_of(const btMatrix3x3& m) {
    const btScalar x = m[0].x(), y = m[1].y(), z = m[2].z();
    const btScalar xy = m[0].y() + m[1].x(), xz = m[0].z() + m[2].x(), yz = m[1].z() + m[2].y();
    const btScalar wx = m[2].y() - m[1].z(), wy = m[0].z() - m[2].x(), wz = m[1].x() - m[0].y();
    const btScalar rows[4][4] = {{1 + x - y - z, xy, xz, wx},
                                 {xy, 1 - x + y - z, yz, wy},
                                 {xz, yz, 1 - x - y + z, wz},
                                 {wx, wy, wz, 1 + x + y + z}};
    // The chosen component is at least a half.
    const int late = z > 0 ? 1 : 0;
    const int best = 2 * late + (late * static_cast<int>(x + y > 0) | (1 - late) * static_cast<int>(y > x));
    const btScalar* row = rows[best];
    return {from(row[0]), from(row[1]), from(row[2]), from(row[3])};
  }

  /// How far the fetching of bodies runs ahead of their reading.
  static constexpr std::size_t bodies_ahead = 6;

  /// The flags lie between the transform and the motion. Among bodies that are not wanted, only they are read.
  static void prefetch(const btRigidBody& body, bool with_motion) {
    prefetch_body(&body.getAnisotropicFriction() + 1, 2 * sizeof(btMatrix3x3) - sizeof(btVector3));
    if (!with_motion) return;
    prefetch_body(&body, sizeof(void*) + sizeof(btTransform));
    prefetch_body(&body.getInvInertiaTensorWorld(), sizeof(btMatrix3x3) + 9 * sizeof(btVector3));
    prefetch_body(&body.getAngularFactor(), 1);
  }

  static void read(const EngineHandle* handles, std::size_t count, Presence wanted, EngineBody* bodies,
                   void* /*user*/) {
    for (std::size_t i = 0; i < count; ++i) {
      if (const std::size_t next = i + bodies_ahead; next < count && find(handles[next]) != nullptr)
        prefetch(*find(handles[next]), i > 0 && bodies[i - 1].presence == wanted);
      bodies[i].presence = presence_of(find(handles[i]));
      if (bodies[i].presence != wanted || wanted < Presence::Asleep) continue;
      Handle body = find(handles[i]);
      const btVector3& position = body->getCenterOfMassPosition();
      const bool travels = !body->getLinearFactor().isZero();
      bodies[i] = {{position.x(), position.y(), position.z()},
                   rotation_of(body->getWorldTransform().getBasis()),
                   from(body->getLinearVelocity()),
                   from(body->getAngularVelocity()),
                   from(body->getGravity() * body->getLinearFactor()),
                   travels ? from(body->getInvMass()) : 0,
                   from(body->getInvInertiaDiagLocal()),
                   {},
                   wanted};
    }
  }

  /// Impulses, since Bullet clears forces after it has run its actions.
  static void push(const EnginePush* pushes, std::size_t count, void* /*user*/) {
    for (std::size_t i = 0; i < count; ++i) {
      Handle body = find(pushes[i].handle);
      if (pushes[i].may_sleep && !gDisableDeactivation && gDeactivationTime > 0 &&
          body->getActivationState() != DISABLE_DEACTIVATION &&
          body->getLinearVelocity().length() < body->getLinearSleepingThreshold() &&
          body->getAngularVelocity().length() < body->getAngularSleepingThreshold()) {
        body->setDeactivationTime(gDeactivationTime);
        continue;
      }
      body->applyCentralImpulse(to(pushes[i].impulse.linear));
      body->applyTorqueImpulse(to(pushes[i].impulse.angular));
      if (pushes[i].keep_awake) body->activate();
    }
  }

  static void wake(EngineHandle handle, void* /*user*/) { find(handle)->activate(); }

  /// Bullet's own bounds of a turned shape are those of its turned box, and their centre is not the shape's.
  static void add_bounds(const btCollisionShape& shape, const btTransform& pose, btVector3& low, btVector3& high) {
    const auto add = [&](const btVector3& point) {
      low.setMin(point);
      high.setMax(point);
    };
    if (shape.isCompound()) {
      const auto& compound = static_cast<const btCompoundShape&>(shape);
      for (int i = 0; i < compound.getNumChildShapes(); ++i)
        add_bounds(*compound.getChildShape(i), pose * compound.getChildTransform(i), low, high);
    } else if (shape.isConvex()) {
      const auto& convex = static_cast<const btConvexShape&>(shape);
      // A hull's margin lies outside its points, and that of other shapes within their size.
      const bool hull = shape.getShapeType() == CONVEX_HULL_SHAPE_PROXYTYPE;
      for (int side = 0; side < 6; ++side) {
        const btVector3 direction = pose.getBasis()[side / 2] * (side % 2 == 0 ? 1 : -1);
        add(pose * (hull ? convex.localGetSupportingVertexWithoutMargin(direction)
                         : convex.localGetSupportingVertex(direction)));
      }
    } else {
      btVector3 corners[2];
      shape.getAabb(pose, corners[0], corners[1]);
      for (const btVector3& corner : corners) add(corner);
    }
  }

  static void describe(EngineHandle handle, const Quat& baked, EngineShape& shape, void* /*user*/) {
    const btCollisionShape& own = *find(handle)->getCollisionShape();
    const btMatrix3x3 turn(btQuaternion(baked.x, baked.y, baked.z, baked.w).inverse());
    btVector3 low(BT_LARGE_FLOAT, BT_LARGE_FLOAT, BT_LARGE_FLOAT);
    btVector3 high = -low;
    add_bounds(own, btTransform(turn), low, high);
    if (low.x() > high.x()) return;
    const btMatrix3x3 stretch = turn.scaled(own.getLocalScaling()).timesTranspose(turn);
    shape = {from((low + high) / 2), from(high - low), from(btVector3(stretch[0].x(), stretch[1].y(), stretch[2].z()))};
  }

  static void exchange_damping(EngineHandle handle, EngineDamping& damping, void* /*user*/) {
    Handle body = find(handle);
    const EngineDamping was = {from(body->getLinearDamping()), from(body->getAngularDamping())};
    body->setDamping(damping.linear, damping.angular);
    damping = was;
  }

  static void inherit_motion(EngineHandle piece, EngineHandle whole, void* /*user*/) {
    const btRigidBody& source = *find(whole);
    btRigidBody& body = *find(piece);
    body.setLinearVelocity(
        source.getVelocityInLocalPoint(body.getCenterOfMassPosition() - source.getCenterOfMassPosition()));
    body.setAngularVelocity(source.getAngularVelocity());
    body.activate();
  }

  /// Finds what the body can rest on.
  class Solids final : public btCollisionWorld::ClosestRayResultCallback {
   public:
    Solids(const btRigidBody& body, const btVector3& start, const btVector3& end)
        : ClosestRayResultCallback(start, end), body_(&body) {
      // The default test misses a large box from close by.
      m_flags |= btTriangleRaycastCallback::kF_UseGjkConvexCastRaytest;
      m_collisionFilterGroup = body.getBroadphaseProxy()->m_collisionFilterGroup;
      m_collisionFilterMask = body.getBroadphaseProxy()->m_collisionFilterMask;
    }
    bool needsCollision(btBroadphaseProxy* proxy) const override {
      const auto* other = static_cast<const btCollisionObject*>(proxy->m_clientObject);
      return other != body_ && other->hasContactResponse() && body_->checkCollideWith(other) &&
             ClosestRayResultCallback::needsCollision(proxy);
    }

   private:
    const btRigidBody* body_;
  };

  static bool cast_ray(EngineHandle handle, const Position& start, const Vec3& direction, float length, EngineHit& hit,
                       void* user) {
    Solids solids(*find(handle), to(start), to(start) + to(direction) * length);
    static_cast<btDynamicsWorld*>(user)->rayTest(solids.m_rayFromWorld, solids.m_rayToWorld, solids);
    if (!solids.hasHit()) return false;
    hit = {from(solids.m_closestHitFraction) * length, from(solids.m_hitNormalWorld),
           from(gCalculateCombinedFrictionCallback(find(handle), solids.m_collisionObject))};
    return true;
  }

  static std::uint64_t identify(EngineHandle handle, void* /*user*/) {
    return static_cast<std::uint64_t>(find(handle)->getWorldArrayIndex());
  }
};

}  // namespace detail

/// Must not outlive its world. Detach a body before deleting it; one that is only out of the world is skipped.
///
/// Bullet runs actions after it has moved the bodies, so each impulse belongs to the sub-step that follows.
/// Bodies move at the right speed, but between steps their velocity lacks that sub-step's gravity. To read
/// exact velocities, choose `Stepping::Manual` and call `step` from the world's pre-tick callback.
class BulletAir final : public EngineAir<detail::BulletEngine>, private btActionInterface {
 public:
  explicit BulletAir(btDynamicsWorld& world, const AirOptions& options = {}, Stepping stepping = Stepping::Automatic)
      : EngineAir(detail::BulletEngine::of(world), options),
        hooked_(stepping == Stepping::Automatic ? &world : nullptr) {
    if (hooked_ != nullptr) hooked_->addAction(this);
  }
  ~BulletAir() override {
    if (hooked_ != nullptr) hooked_->removeAction(this);
  }

  using EngineAir::draw;
  /// With `Stepping::Automatic`, the world's `debugDrawWorld` calls this, in any mode that draws wireframes, boxes or
  /// normals.
  void draw(btIDebugDraw* drawer, const DrawOptions& options = {}) const {
    const auto line = [](const Position& from, const Position& to, std::uint32_t color, void* user) {
      const auto channel = [&](int shift) { return static_cast<btScalar>(color >> shift & 0xFF) / 255; };
      static_cast<btIDebugDraw*>(user)->drawLine(detail::BulletEngine::to(from), detail::BulletEngine::to(to),
                                                 {channel(16), channel(8), channel(0)});
    };
    draw(LineSink{line, drawer}, options);
  }

 private:
  void updateAction(btCollisionWorld* /*world*/, btScalar dt) override { step(static_cast<float>(dt)); }
  void debugDraw(btIDebugDraw* drawer) override { draw(drawer); }

  btDynamicsWorld* hooked_;
};

}  // namespace aerobake
