#include "aerobake/ground.hpp"

#include <algorithm>
#include <limits>

#include "bank/access.hpp"
#include "solver/ground_lift.hpp"
#include "solver/reach.hpp"

namespace aerobake {
namespace {

using detail::V3d;
using detail::vector_of;

/// What wake.hpp's load is where nothing holds the body.
constexpr float unheld_load = 3e38F;
/// A body that rests on a slope which should move it is held by something else. So the slope uses at most this share
/// of its grip or footprint, and a breath of air does not wake it.
constexpr double most_slope_share = 0.9;

/// A body over its ground.
struct Grounded {
  Grounded(const Body& body, const BodyState& state, const Ground& ground)
      : rotation(detail::rotation_of<double>(state.rotation)),
        normal(vector_of<double>(ground.normal) * (1 / norm(vector_of<double>(ground.normal)))),
        up(rotation.to_body(normal)),
        lift(detail::ground_lift(*detail::Access::record(body), state, rotation, up, ground.height)) {}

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
double turning_ease(const Inertia& inertia, V3d& lever) {
  const auto free = [](float moment) { return moment > 0 && moment <= std::numeric_limits<float>::max(); };
  const bool x = free(inertia.xx), y = free(inertia.yy), z = free(inertia.zz);
  lever = {x ? lever.x : 0, y ? lever.y : 0, z ? lever.z : 0};
  const V3d a = {x ? inertia.xx : 1, x && y ? inertia.xy : 0, x && z ? inertia.xz : 0};
  const V3d b = {a.y, y ? inertia.yy : 1, y && z ? inertia.yz : 0};
  const V3d c = {a.z, b.z, z ? inertia.zz : 1};
  const V3d bc = cross(b, c);
  return std::abs(dot(lever, bc * lever.x + cross(c, a) * lever.y + cross(a, b) * lever.z) / dot(a, bc));
}

/// A force in the body's axes, split by the ground.
struct SplitForce {
  SplitForce(const V3d& force, const V3d& up) : lift(dot(force, up)), side(force - up * lift) {}

  double lift;
  V3d side;
};

/// The load λ at which |air.side + λ weight.side| = −friction (air.lift + λ weight.lift).
double sliding_load(const SplitForce& air, const SplitForce& weight, double friction) {
  if (!(friction > 0)) return dot(air.side, air.side) > 0 ? unheld_load : 0;
  const double most = most_slope_share * friction * -weight.lift;
  const double pull = norm(weight.side);
  const V3d slope = weight.side * ((pull > most ? most / pull : 1) / friction);
  const V3d side = air.side * (1 / friction);
  const double a = weight.lift * weight.lift - dot(slope, slope);
  const double b = dot(side, slope) - air.lift * weight.lift;
  const double c = air.lift * air.lift - dot(side, side);
  return (b + std::sqrt(std::max(b * b - a * c, 0.0))) / a;
}

/// The greatest load about the four edges of the box's lowest face.
double tipping_load(const detail::Reach<double>& box, const V3d& up, const SplitForce& air, const V3d& torque,
                    const SplitForce& weight) {
  const double height = box.along(up * -1.0);
  const V3d lean = air.side * height + cross(torque, up);
  const double steepest = std::max({std::abs(up.x), std::abs(up.y), std::abs(up.z)});
  double load = 0;
  for (const V3d& axis : {V3d{1, 0, 0}, V3d{0, 1, 0}, V3d{0, 0, 1}}) {
    if (std::abs(dot(axis, up)) == steepest) continue;
    const V3d across = cross(axis, up);
    const double over_length = 1 / norm(across);
    for (const V3d& out : {across * over_length, across * -over_length}) {
      const double footprint = box.along(out);
      if (!(footprint > 0)) continue;
      const double righting = footprint * -weight.lift;
      const double left = righting - std::min(dot(weight.side, out) * height, most_slope_share * righting);
      load = std::max(load, (dot(lean, out) + air.lift * footprint) / left);
    }
  }
  return load;
}

}  // namespace

Wrench ground_force(const Body& body, const BodyState& state, const Ground& ground) {
  if (!body) return {};
  const Grounded on(body, state, ground);
  return on.push<Wrench>(on.lift.force, on.lift.lever);
}

Impulse ground_impulse(const Body& body, const BodyState& state, const MassProperties& mass, const Ground& ground,
                       float dt) {
  constexpr float largest = std::numeric_limits<float>::max();
  if (!body || !(dt > 0 && dt <= largest && mass.mass > 0 && mass.mass <= largest)) return {};
  const Grounded on(body, state, ground);
  if (!(on.lift.force > 0)) return {};
  // A limit, where an implicit step would withhold some lift from a body that the ground still bears, and so move
  // its threshold with the step.
  V3d lever = on.lift.lever;
  const double most = on.lift.slack / (1.0 / mass.mass + turning_ease(mass.inertia_body, lever));
  return on.push<Impulse>(std::min(most, on.lift.force * dt), lever);
}

float wind_load(const Body& body, const BodyState& state, float mass, const WakeOptions& options,
                const Ground& ground) {
  if (!body || !(mass > 0)) return 0;
  const Grounded on(body, state, ground);
  const Wrench free_air = compute_force(body, state);
  const V3d force = on.rotation.to_body(vector_of<double>(free_air.force)) + on.up * on.lift.force;
  const V3d torque = on.rotation.to_body(vector_of<double>(free_air.torque)) + on.lift.lever * on.lift.force;
  if (!(dot(force, force) > 0)) return 0;
  const SplitForce air(force, on.up);
  const SplitForce weight(on.rotation.to_body(vector_of<double>(options.gravity)) * mass, on.up);
  if (weight.lift >= 0) return unheld_load;

  const detail::Reach<double> box(*detail::Access::record(body), state);
  const double load =
      std::max(sliding_load(air, weight, options.friction), tipping_load(box, on.up, air, torque, weight));
  return static_cast<float>(detail::clamped<double>(load, 0, unheld_load));
}

}  // namespace aerobake
