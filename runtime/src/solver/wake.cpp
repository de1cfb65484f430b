#include "aerobake/wake.hpp"

#include <algorithm>

#include "bank/access.hpp"
#include "solver/reach.hpp"

namespace aerobake {
namespace {

using detail::V3f;
using detail::vector_of;

float load_of(const Body& body, const BodyState& state, const Wrench& wrench, float mass, const WakeOptions& options) {
  const V3f force = vector_of<float>(wrench.force);
  const V3f gravity = vector_of<float>(options.gravity);
  if (!body || !(mass > 0) || dot(force, force) == 0) return 0;
  const float g = norm(gravity);
  if (!(g > 0)) return 3e38F;

  const V3f up = gravity * (-1 / g);
  const float lift = dot(force, up);
  const V3f side = force - up * lift;
  const float slide = options.friction > 0 ? norm(side) / options.friction : 3e38F;

  // The ground's grip and the wind together turn the body about the edge of its footprint.
  const detail::Reach<float> box(*detail::Access::record(body), state);
  const detail::Rotation<float> rotation = detail::rotation_of<float>(state.rotation);
  const auto reach = [&](const V3f& direction) { return box.along(rotation.to_body(direction)); };
  const V3f lean = side * reach(up * -1.0F) + cross(vector_of<float>(wrench.torque), up);
  const float moment = norm(lean);
  const float footprint = moment > 0 ? reach(lean * (1 / moment)) : 0;
  const float tip = footprint > 0 ? moment / footprint : 0;

  const float load = (lift + std::max(slide, tip)) / (mass * g);
  return load > 0 ? std::min(load, 3e38F) : 0;
}

}  // namespace

float wind_load(const Body& body, const BodyState& state, float mass, const WakeOptions& options) {
  return load_of(body, state, compute_force(body, state), mass, options);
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
      const Wake wake = {static_cast<std::uint32_t>(first + i),
                         load_of(part.body[i], state, wrenches[i], mass ? mass[first + i] : 1, options)};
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
