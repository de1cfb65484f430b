#include "rigid_body.hpp"

#include <cmath>

namespace scene {
namespace {

using aerobake::Vec3;

Vec3 plus(const Vec3& a, const Vec3& b, float share) {
  return {a.x + b.x * share, a.y + b.y * share, a.z + b.z * share};
}
float inner(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Vec3 outer(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// By the unit quaternion (axis, w).
Vec3 turned(const Vec3& axis, float w, const Vec3& v) { return plus(v, outer(axis, plus(outer(axis, v), v, w)), 2); }

/// By Cramer's rule, on a tensor scaled to a trace of 1 so that a chip's determinant does not underflow.
Vec3 divided(const Vec3& momentum, const aerobake::Inertia& inertia) {
  const float unit = 1 / (inertia.xx + inertia.yy + inertia.zz);
  const Vec3 x = plus({}, {inertia.xx, inertia.xy, inertia.xz}, unit);
  const Vec3 y = plus({}, {inertia.xy, inertia.yy, inertia.yz}, unit);
  const Vec3 z = plus({}, {inertia.xz, inertia.yz, inertia.zz}, unit);
  return plus({}, {inner(momentum, outer(y, z)), inner(momentum, outer(z, x)), inner(momentum, outer(x, y))},
              unit / inner(x, outer(y, z)));
}

}  // namespace

void RigidBody::advance(const aerobake::StepOptions& step) {
  const Vec3 axis = {state.rotation.x, state.rotation.y, state.rotation.z};
  const float w = state.rotation.w;
  state.velocity = plus(plus(state.velocity, impulse.linear, 1 / mass.mass), step.gravity, step.dt);
  state.spin = plus(state.spin, turned(axis, w, divided(turned(axis, -w, impulse.angular), mass.inertia_body)), 1);

  const Vec3 next_axis = plus(axis, plus(outer(state.spin, axis), state.spin, w), step.dt / 2);
  const float next_w = w - inner(state.spin, axis) * (step.dt / 2);
  const float length = std::sqrt(inner(next_axis, next_axis) + next_w * next_w);
  state.rotation = {next_axis.x / length, next_axis.y / length, next_axis.z / length, next_w / length};

  const Vec3 travel = plus({}, state.velocity, step.dt);
  position = {position.x + travel.x, position.y + travel.y, position.z + travel.z};
  if (position.y < 0) {
    position.y = 0;
    state.velocity = {state.velocity.x * 0.9F, state.velocity.y * -0.3F, state.velocity.z * 0.9F};
  }
}

}  // namespace scene
