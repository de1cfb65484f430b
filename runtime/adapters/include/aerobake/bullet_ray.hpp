// A ray through a Bullet world that is exact on boxes. Include bullet.hpp.
#pragma once

#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <btBulletDynamicsCommon.h>

namespace aerobake::detail {

/// Finds the nearest of what a body collides with, or of all solids if there is no body.
class BulletRay final : public btCollisionWorld::ClosestRayResultCallback {
 public:
  BulletRay(const btCollisionObject* body, const btVector3& start, const btVector3& end)
      : ClosestRayResultCallback(start, end), body_(body) {
    // The default test misses a large hull from close by.
    m_flags |= btTriangleRaycastCallback::kF_UseGjkConvexCastRaytest;
    if (body == nullptr || body->getBroadphaseHandle() == nullptr) return;
    m_collisionFilterGroup = body->getBroadphaseHandle()->m_collisionFilterGroup;
    m_collisionFilterMask = body->getBroadphaseHandle()->m_collisionFilterMask;
    // By default Bullet puts a kinematic body with the static ones, which never meet each other. Walls still shelter
    // it.
    if (m_collisionFilterGroup == btBroadphaseProxy::StaticFilter) {
      m_collisionFilterGroup = btBroadphaseProxy::DefaultFilter;
      m_collisionFilterMask |= btBroadphaseProxy::StaticFilter;
    }
  }

  /// Both of Bullet's tests iterate, and miss a long wall or a wide floor. So this takes the boxes from them.
  bool needsCollision(btBroadphaseProxy* proxy) const override {
    const auto* other = static_cast<const btCollisionObject*>(proxy->m_clientObject);
    if (other == body_ || !other->hasContactResponse() || !ClosestRayResultCallback::needsCollision(proxy) ||
        (body_ != nullptr && !body_->checkCollideWith(other)))
      return false;
    const btCollisionShape& shape = *other->getCollisionShape();
    if (shape.getShapeType() != BOX_SHAPE_PROXYTYPE) return true;
    self_->test_box(*other, static_cast<const btBoxShape&>(shape).getHalfExtentsWithMargin());
    return false;
  }

 private:
  /// A ray that starts inside hits at once.
  void test_box(const btCollisionObject& box, const btVector3& half) {
    const btTransform& pose = box.getWorldTransform();
    const btVector3 start = pose.invXform(m_rayFromWorld);
    const btVector3 way = (m_rayToWorld - m_rayFromWorld) * pose.getBasis();
    btScalar enters = 0, leaves = m_closestHitFraction;
    btVector3 normal = -way;
    for (int axis = 0; axis < 3; ++axis) {
      const btScalar sign = way[axis] < 0 ? -1 : 1;
      const btScalar speed = btMax(way[axis] * sign, btScalar(1e-15));
      const btScalar near_face = (-half[axis] - start[axis] * sign) / speed;
      leaves = btMin(leaves, (half[axis] - start[axis] * sign) / speed);
      if (near_face <= enters) continue;
      enters = near_face;
      normal = btMatrix3x3::getIdentity()[axis] * -sign;
    }
    if (!(enters < leaves)) return;
    btCollisionWorld::LocalRayResult hit(&box, nullptr, normal.normalized(), enters);
    addSingleResult(hit, false);
  }

  const btCollisionObject* body_;
  BulletRay* self_ = this;  ///< Bullet's filter is const.
};

}  // namespace aerobake::detail
