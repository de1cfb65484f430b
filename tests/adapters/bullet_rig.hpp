#pragma once

#include "adapters/in_engine.hpp"
#include "aerobake/bullet.hpp"
#include "bullet_world.hpp"

namespace aerobake::detail {

struct BulletRig {
  using Handle = btRigidBody*;
  static btVector3 to(const glm::vec3& v) { return {v.x, v.y, v.z}; }
  static dvec3 from(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

  Handle add(const dvec3& size, double mass, const dvec3& center) {
    Handle body = bullet.add_box(to(size), static_cast<float>(mass), to(center));
    body->setDamping(0.05F, 0.05F);
    return body;
  }
  Handle add_ballasted(const dvec3& size, float mass, const dvec3& center, const dvec3& offset) {
    Handle body = add(size, mass, center);
    offset_shape.addChildShape(btTransform(btQuaternion::getIdentity(), to(-offset)), body->getCollisionShape());
    body->setCollisionShape(&offset_shape);
    return body;
  }
  void remove(Handle body) { bullet.world.removeRigidBody(body); }
  void update(float dt, int sub_steps) {
    bullet.world.stepSimulation(dt, sub_steps, dt / static_cast<float>(sub_steps));
  }
  static void set_motion(Handle body, const dvec3& v, const dvec3& w) {
    body->setLinearVelocity(to(v));
    body->setAngularVelocity(to(w));
  }
  static dvec3 position(Handle body) { return from(body->getCenterOfMassPosition()); }
  static dvec3 velocity(Handle body) { return from(body->getLinearVelocity()); }
  static dvec3 spin(Handle body) { return from(body->getAngularVelocity()); }
  static bool is_awake(Handle body) { return body->isActive(); }
  static float damping(Handle body) { return body->getLinearDamping(); }

  static constexpr bool centers_hulls = false;
  Handle add_asleep(const dvec3& size, float mass, const dvec3& center) {
    Handle body = add(size, mass, center);
    body->forceActivationState(ISLAND_SLEEPING);
    return body;
  }
  Handle add_hull(const std::vector<dvec3>& corners, const dvec3& scale, const glm::dquat& turn) {
    btConvexHullShape& hull = hulls.emplace_back();
    for (const dvec3& point : corners) hull.addPoint(to(point));
    hull.setLocalScaling(to(scale));
    Handle body = add({1, 1, 1}, 5000, {});
    body->setCollisionShape(&hull);
    if (const glm::quat q(turn); q.w < 1) {
      compounds.emplace_back().addChildShape(btTransform(btQuaternion(q.x, q.y, q.z, q.w)), &hull);
      body->setCollisionShape(&compounds.back());
    }
    return body;
  }
  Handle add_shaped(std::unique_ptr<btCollisionShape> shape, float mass, const dvec3& center) {
    Handle body = add({1, 1, 1}, mass, center);
    btVector3 moments;
    shape->calculateLocalInertia(mass, moments);
    body->setCollisionShape(shapes.emplace_back(std::move(shape)).get());
    body->setMassProps(mass, moments);
    body->updateInertiaTensor();
    return body;
  }
  /// At a height of 0. Round shapes roll badly on a large box.
  void add_ground() {
    Handle ground = add({1, 1, 1}, 0, {});
    ground->setCollisionShape(shapes.emplace_back(std::make_unique<btStaticPlaneShape>(btVector3(0, 1, 0), 0)).get());
    bullet.world.updateSingleAabb(ground);
  }
  Handle add_ball(float radius, float mass, const dvec3& center) {
    return add_shaped(std::make_unique<btSphereShape>(radius), mass, center);
  }
  /// Its axis is Y.
  Handle add_cylinder(float radius, float length, float mass, const dvec3& center) {
    return add_shaped(std::make_unique<btCylinderShape>(btVector3(radius, length / 2, radius)), mass, center);
  }
  static void turn(Handle body, const glm::quat& q) {
    body->setCenterOfMassTransform(btTransform({q.x, q.y, q.z, q.w}, body->getCenterOfMassPosition()));
  }
  static void wake(Handle body) { body->activate(); }
  static void put_to_sleep(Handle body) { body->forceActivationState(ISLAND_SLEEPING); }
  void enlarge(Handle body, float factor) {
    auto* convex = static_cast<btConvexShape*>(body->getCollisionShape());
    body->setCollisionShape(shapes.emplace_back(std::make_unique<btUniformScalingShape>(convex, factor)).get());
  }
  Status attach_with_mass(Handle body, const Bank& bank) {
    return air.attach_with_mass(body, bank, bank.body(0), compounds.emplace_back());
  }
  static double mass(Handle body) { return body->getMass(); }
  static glm::dmat3 inverse_inertia(Handle body) {
    const btMatrix3x3& m = body->getInvInertiaTensorWorld();
    return {from(m[0]), from(m[1]), from(m[2])};
  }
  /// 1 leaves an axis free.
  static void lock(Handle body, const glm::ivec3& travel, const glm::ivec3& turn) {
    body->setLinearFactor(to(travel));
    body->setAngularFactor(to(turn));
  }
  void join(Handle a, Handle b, const dvec3& point) {
    bullet.world.addConstraint(&points.emplace_back(*a, *b, to(point - position(a)), to(point - position(b))));
  }
  /// To the world.
  void hinge(Handle body, const dvec3& point, const dvec3& axis = {0, 0, 1}) {
    const glm::dquat back = glm::inverse(rotation(body));
    bullet.world.addConstraint(&hinges.emplace_back(*body, to(back * (point - position(body))), to(back * axis)));
  }
  static void add_force(Handle body, const dvec3& force) { body->applyCentralForce(to(force)); }
  static void add_torque(Handle body, const dvec3& torque) { body->applyTorque(to(torque)); }
  static void set_gyroscopic(Handle body, bool on) { body->setFlags(on ? BT_ENABLE_GYROPSCOPIC_FORCE : 0); }
  static bool is_gyroscopic(Handle body) { return body->getFlags() == BT_ENABLE_GYROPSCOPIC_FORCE; }
  static constexpr bool has_true_spin = true;
  static void teleport(Handle body, const dvec3& center) { body->getWorldTransform().setOrigin(to(center)); }
  static void scale_gravity(Handle body, double factor) { body->setGravity(to(from(body->getGravity()) * factor)); }
  void clear_gravity() { bullet.world.setGravity({0, 0, 0}); }
  static void set_friction(Handle body, float friction) { body->setFriction(friction); }
  static glm::dquat rotation(Handle body) {
    const btQuaternion q = body->getOrientation();
    return {q.w(), q.x(), q.y(), q.z()};
  }
  /// Returns what restores the engine. Bullet has no call for that, and this is enough for bodies that touch nothing.
  std::function<void()> save() {
    std::vector<std::tuple<Handle, btTransform, dvec3, dvec3>> states;
    for (int i = 0; i < bullet.world.getNumCollisionObjects(); ++i) {
      Handle body = btRigidBody::upcast(bullet.world.getCollisionObjectArray()[i]);
      states.emplace_back(body, body->getWorldTransform(), velocity(body), spin(body));
    }
    return [states] {
      for (const auto& [body, pose, linear, angular] : states) {
        set_motion(body, linear, angular);
        body->setCenterOfMassTransform(pose);
      }
    };
  }
  std::size_t drawn_lines() {
    // The world draws each body's own shape too.
    struct Counter final : btIDebugDraw {
      std::size_t lines = 0;
      void drawLine(const btVector3& /*from*/, const btVector3& /*to*/, const btVector3& /*color*/) override {
        ++lines;
      }
      void drawBox(const btVector3& /*low*/, const btVector3& /*high*/, const btTransform& /*pose*/,
                   const btVector3& /*color*/) override {}
      void drawContactPoint(const btVector3& /*point*/, const btVector3& /*normal*/, btScalar /*distance*/, int /*age*/,
                            const btVector3& /*color*/) override {}
      void reportErrorWarning(const char* /*text*/) override {}
      void draw3dText(const btVector3& /*place*/, const char* /*text*/) override {}
      void setDebugMode(int /*mode*/) override {}
      int getDebugMode() const override { return DBG_DrawWireframe; }
    } counter;
    bullet.world.setDebugDrawer(&counter);
    bullet.world.debugDrawWorld();
    bullet.world.setDebugDrawer(nullptr);
    return counter.lines;
  }

  std::vector<std::unique_ptr<btCollisionShape>> shapes;
  std::deque<btConvexHullShape> hulls;
  std::deque<btCompoundShape> compounds;
  std::deque<btPoint2PointConstraint> points;
  std::deque<btHingeConstraint> hinges;
  btCompoundShape offset_shape;
  BulletWorld bullet;
  BulletAir air{bullet.world};
};

}  // namespace aerobake::detail
