// A load is the multiple of the body's weight that would just keep it in place, so above 1 it moves.
#include "solver/slide_and_tip.hpp"

#include <algorithm>

#include "solver/bounding_box.hpp"
#include "solver/ground_lift.hpp"

namespace aerobake {
namespace detail {
namespace {

/// The load where nothing holds the body.
constexpr float unheld_load = 3e38F;
/// A body that rests on a slope which should move it is held by something else. So the slope uses at most this share
/// of its grip or footprint, and a breath of air does not wake it.
constexpr double most_slope_share = 0.9;

/// A force in the body's axes, split by the ground.
struct SplitForce {
  SplitForce(const V3d& force, const V3d& up) : lift(dot(force, up)), side(force - up * lift) {}

  double lift;
  V3d side;
};

/// Coulomb's limit: the load λ at which |air.side + λ weight.side| = −friction (air.lift + λ weight.lift).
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

/// The greatest ratio of the wind's overturning moment to the weight's righting one, about the four edges of the box's
/// lowest face.
double tipping_load(const BoundingBox& box, const Footprint& known, const V3d& up, const SplitForce& air,
                    const V3d& torque, const SplitForce& weight) {
  const double height = known.height > 0 ? double{known.height} : box.along(up * -1.0);
  const V3d lean = air.side * height + cross(torque, up);
  V3d outward[4];
  tipping_directions(up, outward);
  double load = 0;
  for (std::size_t i = 0; i < 4; ++i) {
    const double reach = known.height > 0 ? double{known.reaches[i]} : box.along(outward[i]);
    if (!(reach > 0)) continue;
    const double righting = reach * -weight.lift;
    const double left = righting - std::min(dot(weight.side, outward[i]) * height, most_slope_share * righting);
    load = std::max(load, (dot(lean, outward[i]) + air.lift * reach) / left);
  }
  return load;
}

}  // namespace

void tipping_directions(const V3d& up, V3d (&directions)[4]) {
  const V3d axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
  const double slopes[] = {std::abs(up.x), std::abs(up.y), std::abs(up.z)};
  const V3d* level = axes + (std::max_element(slopes, slopes + 3) - slopes) + 1;
  for (std::size_t i = 0; i < 2; ++i) {
    const V3d across = cross(level[i], up);
    directions[i] = across * (1 / norm(across));
    directions[i + 2] = directions[i] * -1.0;
  }
}

float resting_load(const Body& body, const BodyState& state, const Wrench& free_air, float mass,
                   const WakeOptions& options, const Stance* stance) {
  if (!body || !(mass > 0)) return 0;
  const Rotation<double> rotation = rotation_of<double>(state.rotation);
  const V3d gravity = rotation.to_body(vector_of<double>(gravity_of(body, options.gravity)));
  V3d force = rotation.to_body(vector_of<double>(free_air.force));
  V3d torque = rotation.to_body(vector_of<double>(free_air.torque));
  const V3d up =
      stance != nullptr ? rotation.to_body(unit_normal(body, stance->ground)) : gravity * (-1 / norm(gravity));
  if (stance != nullptr) {
    const GroundLift lift = ground_lift(body, state, rotation, up, stance->ground.height, stance->sharpness);
    force = force + up * lift.force;
    torque = torque + lift.lever * lift.force;
  }
  if (!(dot(force, force) > 0)) return 0;
  const SplitForce air(force, up);
  const SplitForce weight(gravity * mass, up);
  if (!(weight.lift < 0)) return unheld_load;
  const double load =
      std::max(sliding_load(air, weight, options.friction),
               tipping_load(BoundingBox(body, state), stance != nullptr ? stance->footprint : Footprint(), up, air,
                            torque, weight));
  return static_cast<float>(clamped<double>(load, 0, unheld_load));
}

}  // namespace detail

float wind_load(const Body& body, const BodyState& state, float mass, const WakeOptions& options) {
  return detail::resting_load(body, state, compute_force(body, state), mass, options, nullptr);
}

float wind_load(const Body& body, const BodyState& state, float mass, const WakeOptions& options,
                const Ground& ground) {
  if (!body) return 0;
  const detail::Stance stance = {ground, detail::edge_sharpness(body)};
  return detail::resting_load(body, state, compute_force(body, state), mass, options, &stance);
}

std::size_t select_wakes(const BodyBatch& resting, Strided<const float> mass, const WakeOptions& options, Wake* wakes,
                         std::size_t limit) {
  if (limit == 0 || !resting.body) return 0;
  const auto before = [](const Wake& a, const Wake& b) {
    return a.load != b.load ? a.load > b.load : a.index < b.index;
  };

  // `wakes` is a heap with the least loaded on top until the end.
  constexpr std::size_t run = 64;
  Wrench wrenches[run];
  std::size_t found = 0;
  for (std::size_t first = 0; first < resting.count; first += run) {
    const BodyBatch part = resting.slice(first, run);
    compute_forces(part, {&wrenches[0].force, sizeof(Wrench)}, {&wrenches[0].torque, sizeof(Wrench)});
    for (std::size_t i = 0; i < part.count; ++i) {
      BodyState state;
      if (part.rotation) state.rotation = part.rotation[i];
      if (part.center_of_mass_body) state.center_of_mass_body = part.center_of_mass_body[i];
      if (part.scale) state.scale = part.scale[i];
      const Wake wake = {
          static_cast<std::uint32_t>(first + i),
          detail::resting_load(part.body[i], state, wrenches[i], mass ? mass[first + i] : 1, options, nullptr)};
      if (wake.load <= 1) continue;
      if (found == limit) {
        if (!before(wake, wakes[0])) continue;
        std::pop_heap(wakes, wakes + found--, before);
      }
      wakes[found++] = wake;
      std::push_heap(wakes, wakes + found, before);
    }
  }
  std::sort_heap(wakes, wakes + found, before);
  return found;
}

}  // namespace aerobake
