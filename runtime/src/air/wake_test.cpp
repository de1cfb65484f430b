#include "air/wake_test.hpp"

#include <algorithm>

#include "air/ground_probe.hpp"
#include "bank/access.hpp"
#include "math/exact.hpp"
#include "shapes/derived_fluid.hpp"
#include "solver/forces.hpp"
#include "solver/slide_and_tip.hpp"

namespace aerobake::detail {
namespace {

/// A hanging body wakes when the load on its joint changes by this share, which is a swing of three degrees.
constexpr float swinging_change = 0.05F;
/// A body that is caught behind something wakes when the wind's pressure changes by this share.
constexpr float freeing_change = 0.25F;
/// A body on a joint is woken to try whether it moves, if its load is this many times that in which it fell asleep, or
/// has turned by more than the angle of this sine.
constexpr float untried_growth = 3, untried_sine = 0.3F;
/// Winds between the directions that `safe_pressure` tries are taken to load a body at most this many times as much.
constexpr float direction_margin = 1.6F;

/// A round body has this many times the law's drag just before its crisis.
constexpr float round_margin = 1.3F;

/// Below this Reynolds number, friction could use up those margins.
constexpr float least_safe_reynolds = 300;

/// Until rays have looked, a body is taken to stand on level ground.
std::optional<GroundPlane> support_of(const Sleeper& sleeper) {
  const auto known = static_cast<GroundState>(static_cast<std::uint32_t>(sleeper.attached.memory.history.ground));
  if (!(sleeper.weight() > 0) || known == GroundState::None || known == GroundState::Near) return std::nullopt;
  if (known == GroundState::Touching) return sleeper.attached.memory.ground;
  return level_ground(sleeper.attached.placed, sleeper.body, sleeper.options.friction);
}

float load_on(const Sleeper& sleeper, const GroundPlane& plane, const BodyState& state, const Wrench& wrench) {
  const Stance stance = {ground_under(plane, sleeper.body.position), sleeper.attached.placed.sharpness,
                         sleeper.attached.memory.footprint};
  return resting_load(sleeper.attached.placed.body, state, wrench, 1 / sleeper.body.inverse_mass,
                      {sleeper.body.gravity, plane.friction}, &stance);
}

Wind balanced_wind(const AttachedBody& attached) {
  return attached.memory.is_balanced != 0 ? wind_of(attached.memory.history.wind) : Wind();
}

/// Nothing tells which ways a joint leaves free. All that is known is that it bore the load `before`.
bool is_untried(const V6<float>& before, const V6<float>& now) {
  const float old_size = dot(before, before), size = dot(now, now), shared = std::max(dot(before, now), 0.0F);
  return size > untried_growth * untried_growth * old_size ||
         shared * shared < (1 - untried_sine * untried_sine) * size * old_size;
}

void find_wrenches(const Body& body, const BodyState* states, std::size_t count, Wrench* wrenches) {
  compute_few_forces(batch_of(body, states, count), {&wrenches->force, sizeof(Wrench)},
                     {&wrenches->torque, sizeof(Wrench)});
}

}  // namespace

Vec3 apparent_gravity(const AirOptions& options, const Placement& placed, const EngineBody& body) {
  const FluidRecord& fluid = Access::fluid(placed.body);
  if (fluid.gas < 0) return body.gravity;
  const float length = Access::shape(placed.body)->length * placed.scale;
  const float lifted =
      (options.density - fluid.gas * gas_step) * value_of_root(fluid.volume) * std::abs(length * length * length);
  return to_vec3(vector_of<float>(body.gravity) * (1 - lifted * body.inverse_mass));
}

float Sleeper::weight() const {
  return body.inverse_mass > 0 ? norm(vector_of<float>(body.gravity)) / body.inverse_mass : 0;
}

bool Sleeper::stands_as_guessed() const {
  constexpr float level_cosine = 0.9999F;
  const std::optional<GroundPlane> plane = support_of(*this);
  const V3f gravity = vector_of<float>(body.gravity);
  return plane && plane->friction >= options.friction &&
         -dot(vector_of<float>(plane->normal), gravity) > level_cosine * norm(gravity);
}

bool Sleeper::is_moved_by(const Wind& wind) const {
  // The wind in which it fell asleep, and the present one. They are padded to four, which selects the SIMD kernel.
  const BodyState before = state_of(options, attached, body, balanced_wind(attached));
  const BodyState now = state_of(options, attached, body, wind);
  const BodyState states[] = {before, now, now, now};
  Wrench loads[4];
  find_wrenches(attached.placed.body, states, 4, loads);

  if (const std::optional<GroundPlane> plane = support_of(*this)) {
    if (load_on(*this, *plane, before, loads[0]) <= 1) return load_on(*this, *plane, now, loads[1]) > 1;
    // The old wind should have moved it, so it is caught behind something. A flat sheet's own force says little of
    // whether it comes free, so the dynamic pressures are compared.
    const V3f air = vector_of<float>(now.wind_velocity);
    const V3f old_air = vector_of<float>(before.wind_velocity);
    return norm(air * norm(air) - old_air * norm(old_air)) > freeing_change * dot(old_air, old_air);
  }

  // Torques are over the radius, so that they compare with forces.
  const float radius = attached.placed.radius;
  const auto spatial = [&](const Wrench& load) {
    return V6<float>{vector_of<float>(load.force), vector_of<float>(load.torque) * (1 / radius)};
  };
  const V6<float> old_load = spatial(loads[0]), load = spatial(loads[1]);
  const float pushing = norm(load.linear - old_load.linear), turning = norm(load.angular - old_load.angular);
  const float inverse_moment = std::max({body.inverse_inertia.x, body.inverse_inertia.y, body.inverse_inertia.z});
  if (!(pushing * body.inverse_mass + turning * radius * radius * inverse_moment > 2 * least_acceleration))
    return false;
  const V3f borne = body.inverse_mass > 0 ? vector_of<float>(body.gravity) * (1 / body.inverse_mass) : V3f{0, 0, 0};
  return pushing + turning > swinging_change * norm(borne + old_load.linear) || is_untried(old_load, load);
}

// A baked body's load grows about as ρ V², so one wind from each side tells the pressure at which it reaches 1.
// Primitives change with their Reynolds number and their controls, and a hanging body feels almost any wind, so those
// get none.
float Sleeper::safe_pressure() const {
  const std::optional<GroundPlane> plane = support_of(*this);
  if (!plane || attached.placed.body.info().primitive_count > 0) return 0;
  const V3f up = vector_of<float>(plane->normal);
  const V3f side = cross(up, std::abs(up.x) < 0.7F ? V3f{1, 0, 0} : V3f{0, 0, 1});
  const V3f east = side * (1 / norm(side));
  const V3f north = cross(up, east);

  // Eight winds along the ground, and eight between those that rise at 45°.
  constexpr std::size_t count = 16;
  BodyState states[count];
  BodyState still = state_of(options, attached, body, {});
  still.velocity = still.spin = {};
  still.density = 1;
  still.primitives.viscosity = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const double turns = static_cast<double>(i) / count;
    const V3f level =
        east * static_cast<float>(sine_of_turns(turns)) + north * static_cast<float>(sine_of_turns(turns + 0.25));
    states[i] = still;
    states[i].wind_velocity = to_vec3(i % 2 == 0 ? level : (level + up) * 0.70710678F);
  }
  Wrench wrenches[count];
  find_wrenches(attached.placed.body, states, count, wrenches);
  float worst = 1e-30F;
  for (std::size_t i = 0; i < count; ++i) worst = std::max(worst, load_on(*this, *plane, states[i], wrenches[i]));

  const Fluid fluid = fluid_in(attached.placed.body);
  const float safe = 1 / (direction_margin * worst * (fluid.roundness.trace() > 0 ? round_margin : 1));
  const float run = static_cast<float>(fluid.run) * attached.placed.scale,
              viscous = least_safe_reynolds * options.viscosity;
  if (fluid.area > 0 && safe * options.density * run * run < viscous * viscous) return 0;
  // A body that fell asleep in a stronger wind may be caught behind something, and then a lull matters too.
  const V3f slept_in = vector_of<float>(balanced_wind(attached).velocity);
  return options.density * dot(slept_in, slept_in) < safe ? safe : 0;
}

}  // namespace aerobake::detail
