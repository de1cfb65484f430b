#include "aerobake/ground.hpp"

#include <algorithm>
#include <limits>

#include "bank/access.hpp"
#include "solver/defaults.hpp"
#include "solver/ground_lift.hpp"

namespace aerobake {
namespace {

using detail::V3d;

/// A body over its ground.
struct Grounded {
  Grounded(const Body& body, const BodyState& state, const Ground& ground, float sharpness)
      : rotation(detail::rotation_of<double>(state.rotation)),
        normal(detail::unit_normal(body, ground)),
        up(rotation.to_body(normal)),
        lift(detail::ground_lift(body, state, rotation, up, ground.height, sharpness)) {}

  /// A force or an impulse of this size, where the lift acts.
  template <class Result>
  Result push(double size, const V3d& lever) const {
    const V3d turn = rotation.to_world(lever) * size;
    constexpr double largest = std::numeric_limits<float>::max();
    if (!(size > 0 && size * size + dot(turn, turn) < largest * largest)) return {};
    return {detail::to_vec3(normal * size), detail::to_vec3(turn)};
  }

  detail::Rotation<double> rotation;
  V3d normal;
  V3d up;  ///< The normal in the body's axes.
  detail::GroundLift lift;
};

/// leverᵀ I⁻¹ lever, over the axes that can turn. Takes the others out of `lever`.
double angular_inverse_mass(const Inertia& inertia, V3d& lever) {
  const auto free = [](float moment) { return moment > 0 && moment <= std::numeric_limits<float>::max(); };
  const bool x = free(inertia.xx), y = free(inertia.yy), z = free(inertia.zz);
  lever = {x ? lever.x : 0, y ? lever.y : 0, z ? lever.z : 0};
  const V3d a = {x ? inertia.xx : 1, x && y ? inertia.xy : 0, x && z ? inertia.xz : 0};
  const V3d b = {a.y, y ? inertia.yy : 1, y && z ? inertia.yz : 0};
  const V3d c = {a.z, b.z, z ? inertia.zz : 1};
  const V3d bc = cross(b, c);
  return std::abs(dot(lever, bc * lever.x + cross(c, a) * lever.y + cross(a, b) * lever.z) / dot(a, bc));
}

}  // namespace

Wrench ground_force(const Body& body, const BodyState& state, const Ground& ground) {
  if (!body) return {};
  const Grounded on(body, state, ground, detail::edge_sharpness(body));
  return on.push<Wrench>(on.lift.force, on.lift.lever);
}

Impulse ground_impulse(const Body& body, const BodyState& state, const MassProperties& mass, const Ground& ground,
                       float dt) {
  return body ? detail::lift_impulse(body, state, mass, ground, dt, detail::edge_sharpness(body)) : Impulse();
}

Impulse detail::lift_impulse(const Body& body, const BodyState& state, const MassProperties& mass, const Ground& ground,
                             float dt, float sharpness) {
  constexpr float largest = std::numeric_limits<float>::max();
  if (!(dt > 0 && dt <= largest && mass.mass > 0 && mass.mass <= largest)) return {};
  const Grounded on(body, state, ground, sharpness);
  if (!(on.lift.force > 0)) return {};
  // The impulse is explicit, but may not raise the point where it acts beyond the speed at which the lift is gone. An
  // implicit step would withhold lift from a body that is still on the ground, so take-off would depend on dt.
  V3d lever = on.lift.lever;
  const Inertia inertia =
      detail::inertia_for(body, mass.inertia_body, mass.mass, state.center_of_mass_body, state.scale);
  const double most = on.lift.slack / (1.0 / mass.mass + angular_inverse_mass(inertia, lever));
  return on.push<Impulse>(std::min(most, on.lift.force * dt), lever);
}

}  // namespace aerobake
