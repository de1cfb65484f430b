// Runs code before each of a Bullet world's sub-steps. Include bullet.hpp.
#pragma once

#include <btBulletDynamicsCommon.h>

namespace aerobake::detail {

/// Bullet runs its actions after it has moved the bodies, when the length of the next sub-step is not known. Only its
/// one pre-tick callback runs before. So a hook takes that callback's place, and calls the game's own first. The
/// callback gets no pointer but the world's, so the world's first action is always its newest hook, which knows the
/// older ones.
class BulletHook : public btActionInterface {
 public:
  BulletHook() = default;
  BulletHook(const BulletHook&) = delete;
  BulletHook& operator=(const BulletHook&) = delete;

  ~BulletHook() override {
    if (world_ == nullptr) return;
    BulletHook* newest = &newest_in(*world_);
    for (BulletHook* hook = newest; hook != nullptr; hook = hook->older_) {
      if (hook->older_ == this) hook->older_ = older_;
    }
    if (newest == this) newest = older_;
    if (newest != nullptr && newest->games_ == nullptr) newest->games_ = games_;
    if (newest == nullptr && Inside::callback(*world_) == before_step) Inside::callback(*world_) = games_;
    world_->removeAction(this);
    if (newest != nullptr) newest->come_first();
  }

 protected:
  /// Worlds that have actions are all discrete ones.
  void hook_into(btDynamicsWorld& world) {
    if (world.getWorldType() == BT_SIMPLE_DYNAMICS_WORLD) return;
    world_ = static_cast<btDiscreteDynamicsWorld*>(&world);
    if (Inside::callback(world) == before_step) older_ = &newest_in(*world_);
    world.addAction(this);
    come_first();
    keep_hooked();
  }

  /// The game may set its own callback at any time.
  void keep_hooked() {
    if (world_ == nullptr || Inside::callback(*world_) == before_step) return;
    for (BulletHook* hook = &newest_in(*world_); hook != nullptr; hook = hook->older_) hook->games_ = nullptr;
    games_ = Inside::callback(*world_);
    Inside::callback(*world_) = before_step;
  }

  virtual void on_step(btScalar dt) = 0;

 private:
  /// Bullet keeps these members for its subclasses.
  struct Inside : btDiscreteDynamicsWorld {
    static btInternalTickCallback& callback(btDynamicsWorld& world) {
      return world.*&Inside::m_internalPreTickCallback;
    }
    static btAlignedObjectArray<btActionInterface*>& actions(btDiscreteDynamicsWorld& world) {
      return world.*&Inside::m_actions;
    }
  };

  static BulletHook& newest_in(btDiscreteDynamicsWorld& world) {
    return static_cast<BulletHook&>(*Inside::actions(world)[0]);
  }

  /// The game's actions keep their order.
  void come_first() {
    btAlignedObjectArray<btActionInterface*>& actions = Inside::actions(*world_);
    for (int i = actions.findLinearSearch(this); i > 0; --i) actions.swap(i, i - 1);
  }

  static void before_step(btDynamicsWorld* world, btScalar dt) {
    BulletHook& newest = newest_in(static_cast<btDiscreteDynamicsWorld&>(*world));
    for (const BulletHook* hook = &newest; hook != nullptr; hook = hook->older_) {
      if (hook->games_ != nullptr) hook->games_(world, dt);
    }
    for (BulletHook* hook = &newest; hook != nullptr; hook = hook->older_) hook->on_step(dt);
  }

  void updateAction(btCollisionWorld* /*world*/, btScalar /*dt*/) override { keep_hooked(); }

  btDiscreteDynamicsWorld* world_ = nullptr;
  BulletHook* older_ = nullptr;
  btInternalTickCallback games_ = nullptr;
};

}  // namespace aerobake::detail
