#include "air/gyroscope.hpp"

#include <utility>

#include "air/step_job.hpp"
#include "bank/access.hpp"
#include "math/exact.hpp"
#include "math/free_rotor.hpp"
#include "solver/forces.hpp"

namespace aerobake::detail {
namespace {

/// A part of a step turns by at most this many radians, and takes at most this many of the body's time constants.
constexpr double turn_in_a_part = 0.3;
constexpr double stiffness_in_a_part = 0.1;
constexpr double most_parts = 32;

/// Up to this share of its mass, the air that a gyroscope carries matters less than the order of its integration.
constexpr float light_gyroscope = 0.1F;

Q4<double> unit_turn(const Q4<float>& q) {
  const Q4<double> wide = {vector_of<double>(q.axis), q.w};
  const double scale = 1 / std::sqrt(dot(wide.axis, wide.axis) + wide.w * wide.w);
  return {wide.axis * scale, wide.w * scale};
}

/// As `is_unconstrained`. Near the ground the air also lifts a body, which only the kernel does.
bool flies_freely(const EngineBody& body, const StepHistory<float>& history) {
  const V3f gravity = vector_of<float>(body.gravity), air = history.wrench.linear * body.inverse_mass;
  const V3f& external = history.external.linear;
  return body.inverse_mass > 0 && history.ground <= static_cast<float>(GroundState::None) &&
         100 * dot(external, external) <= dot(gravity, gravity) + dot(air, air);
}

/// How closely it spins about an axis on which it is a gyroscope, as a squared cosine. For a disc, a boomerang and a
/// seed that is the axis of the greatest moment. A ball that spirals turns about its axis of symmetry.
float alignment_of(const EngineBody& body, bool may_spiral) {
  const V3f spin = vector_of<float>(body.spin), inverse = vector_of<float>(body.inverse_inertia);
  const float heavy = std::min({inverse.x, inverse.y, inverse.z}), light = std::max({inverse.x, inverse.y, inverse.z});
  if (!(heavy > 0 && light > 1.1F * heavy)) return 0;
  const V3f own = (turn_of(body.rotation) * turn_of(body.principal_axes)).matrix().to_body(spin);
  const auto about = [&](float given) {
    return std::abs(inverse.x == given ? own.x : inverse.y == given ? own.y : own.z);
  };
  const bool spirals = may_spiral && middle_of(body.inverse_inertia) < 1.02F * heavy;
  const float along = std::max(about(heavy), spirals ? about(light) : 0);
  return along * along / dot(spin, spin);
}

/// The kernel has picked any body that is not carried yet, and it must be within 30° of its axis. A spiralling ball
/// spins along the flow, which a tumbling strip does not. One that is carried may slow to two thirds, and stray by 60°.
bool is_gyroscope(const SpinnerStep& step, float radius, bool is_carried) {
  const V3f spin = vector_of<float>(step.body.spin);
  const V3f flow = vector_of<float>(step.body.velocity) - vector_of<float>(step.wind.velocity);
  const float spin_speed = norm(spin), flow_speed = norm(flow);
  if (!is_carried) return alignment_of(step.body, std::abs(dot(flow, spin)) > 0.866F * spin_speed * flow_speed) > 0.75F;
  return 1.5F * spin_speed > least_gyroscope_spin && 1.5F * spin_speed * radius > least_gyroscope_rim * flow_speed &&
         alignment_of(step.body, true) > 0.25F;
}

/// Of the torques in the last two steps, what both had. A blow lasts one step, and is not expected again.
V3d lasting_torque(const V3d& last, const V3d& earlier) {
  return last * clamped(dot(last, earlier) / dot(last, last), 0.0, 1.0);
}

struct Flown {
  V6<double> impulse;  ///< The air's.
  V3d mean_spin;       ///< The steady spin that makes the same turn.
};

/// Takes `rotor` through the step, with each part's impulse in the middle of its turn. `torque` is the game's.
Flown fly_in_parts(const AirState& state, const SpinnerStep& step, const V3d& torque, FreeRotor& rotor) {
  const AttachedBody& attached = state.bodies[step.index];
  const Body& body = attached.placed.body;
  const double dt = step.dt, inverse_mass = step.body.inverse_mass;
  const double wanted =
      std::max(norm(rotor.spin_of(rotor.momentum)) * dt / turn_in_a_part, double{step.stiffness} / stiffness_in_a_part);
  const std::int64_t parts = floor_of(clamped(wanted + 1, 1.0, most_parts));
  const double part_dt = dt / static_cast<double>(parts);
  // The kernel does not know how stiff primitives are. Only the implicit step knows the air that a body carries.
  const bool is_stiff = Access::record(body)->has_primitives != 0 || step.lightness > light_gyroscope ||
                        step.stiffness * part_dt > stiff_from * dt;

  const Q4<double> start = rotor.attitude;
  const Q4<double> baked = unit_turn(turn_of(step.body.principal_axes).inverse() * turn_of(attached.placed.rotation));
  const FreeRotor in_baked_axes = {baked.inverse(), rotor.inverse_moments, {}};
  const Vec3 x = to_vec3(in_baked_axes.momentum_of({1, 0, 0})), y = to_vec3(in_baked_axes.momentum_of({0, 1, 0})),
             z = to_vec3(in_baked_axes.momentum_of({0, 0, 1}));
  const MassProperties mass = {1 / step.body.inverse_mass, {x.x, y.y, z.z, x.y, x.z, y.z}};

  BodyState now = state_of(state.options, attached, step.body, step.wind);
  Flown flown = {};
  V3d swept = {0, 0, 0}, velocity = vector_of<double>(step.body.velocity);
  const V3d fall = vector_of<double>(step.body.gravity) * part_dt;
  for (std::int64_t part = 0; part < parts; ++part) {
    rotor.drift(part == 0 ? part_dt / 2 : part_dt);
    const Q4<double> turn = rotor.attitude * baked;
    const Vec3 axis = to_vec3(turn.axis);
    now.rotation = {axis.x, axis.y, axis.z, static_cast<float>(turn.w)};
    // The midpoint rule: the first pass finds the motion in the middle of the impulse. A stiff body needs no second.
    V6<double> impulse = {};
    for (const double ahead : {0.0, 0.5}) {
      now.spin = to_vec3(rotor.spin_of(rotor.momentum + (impulse.angular + torque * part_dt) * ahead));
      now.velocity = to_vec3(velocity + (fall + impulse.linear * inverse_mass) * ahead);
      if (is_stiff) {
        const Impulse given =
            compute_impulse_in_lanes(body, now, mass, {static_cast<float>(part_dt), step.body.gravity});
        impulse = {vector_of<double>(given.linear), vector_of<double>(given.angular)};
        break;
      }
      const Wrench given = compute_force(body, now);
      impulse = V6<double>{vector_of<double>(given.force), vector_of<double>(given.torque)} * part_dt;
    }
    flown.impulse = flown.impulse + impulse;
    velocity = velocity + fall + impulse.linear * inverse_mass;
    swept = swept + vector_of<double>(now.spin) * part_dt;
    rotor.momentum = rotor.momentum + impulse.angular + torque * part_dt;
  }
  rotor.drift(part_dt / 2);
  flown.mean_spin = angles_of_turn(rotor.attitude * start.inverse(), swept) * (1 / dt);
  // Near a whole turn in a step, the least wobble takes a steady spin about a quite different axis.
  const V3d stray = flown.mean_spin * dt - swept;
  if (state.engine.turn == nullptr && dot(stray, stray) > 0.25 * dot(swept, swept))
    flown.mean_spin = rotor.momentum * (dot(swept, rotor.momentum) / (dot(rotor.momentum, rotor.momentum) * dt));
  return flown;
}

bool take_gyroscopic_term(AirState& state, std::size_t index) {
  std::uint32_t setting = 0;
  if (!state.engine.exchange_gyroscopic(state.handles[index], setting, state.engine.user)) return false;
  if (setting != 0) state.bodies[index].gyroscopic_setting = setting;
  return true;
}

}  // namespace

void return_gyroscopic_term(AirState& state, std::size_t index) {
  std::uint32_t own = std::exchange(state.bodies[index].gyroscopic_setting, 0U);
  if (own != 0 && read_one(state.engine, state.handles[index], Presence::Destroyed).presence != Presence::Destroyed)
    state.engine.exchange_gyroscopic(state.handles[index], own, state.engine.user);
}

bool carry_if_gyroscope(AirState& state, const SpinnerStep& step, Wide<StepHistory>& histories, std::size_t lane,
                        EnginePush& push) {
  const EngineBody& body = step.body;
  BodyMemory& memory = state.bodies[step.index].memory;
  const auto leave_to_engine = [&] {
    return_gyroscopic_term(state, step.index);
    return false;
  };
  const bool was_carried = std::exchange(memory.is_carried, 0U) != 0;
  if (!is_gyroscope(step, state.bodies[step.index].placed.radius, was_carried)) return leave_to_engine();
  StepHistory<float> history = histories.get(lane);
  if (!flies_freely(body, history) || !take_gyroscopic_term(state, step.index)) return leave_to_engine();

  const double dt = step.dt, last_dt = state.clock.last_dt;
  const V3d spin = vector_of<double>(body.spin);
  const FreeRotor before = {
      unit_turn(turn_of(body.rotation) * turn_of(body.principal_axes)), vector_of<double>(body.inverse_inertia), {}};
  FreeRotor rotor = before;
  rotor.momentum = rotor.momentum_of(spin);
  V3d measured = {0, 0, 0}, expected = {0, 0, 0};
  if (const V3d change = spin - vector_of<double>(step.last_spin);
      was_carried && norm(change) < sudden_spin_change * norm(spin)) {
    // The engine added the game's torque at the attitude from before its turn.
    const FreeRotor earlier = {turn_by(spin * -last_dt) * before.attitude, before.inverse_moments, {}};
    const V3d added = earlier.momentum_of(change);
    const V3d kept = vector_of<double>(memory.carried_momentum()) + added;
    // The game may also have turned the body, or changed its inertia.
    if (norm(rotor.spin_of(kept) - spin) < norm(spin)) {
      rotor.momentum = kept;
      measured = added * (1 / last_dt);
      expected = lasting_torque(measured, vector_of<double>(memory.games_torque()));
    }
  }

  const Flown flown = fly_in_parts(state, step, expected, rotor);
  const V3d final_spin = rotor.spin_of(rotor.momentum);
  // The engine will add the expected torque once more.
  const V3d given = (state.engine.turn != nullptr ? final_spin : flown.mean_spin) - before.spin_of(expected * dt);
  if (!(norm(given) + norm(flown.mean_spin) + norm(flown.impulse.linear) < 1e30)) return leave_to_engine();

  memory.is_carried = 1;
  memory.carried_momentum() = to_vec3(rotor.momentum - expected * dt);
  memory.games_torque() = to_vec3(measured);
  push.impulse = {to_vec3(flown.impulse.linear), to_vec3(before.momentum_of(given - spin))};
  push.spin_gain = to_vec3(given - spin);
  history.motion = {vector_of<float>(body.velocity) + vector_of<float>(push.impulse.linear) * body.inverse_mass,
                    vector_of<float>(body.spin) + vector_of<float>(push.spin_gain)};
  history.wrench = {vector_of<float>(flown.impulse.linear * (1 / dt)),
                    vector_of<float>(flown.impulse.angular * (1 / dt))};
  histories.set(lane, history);
  if (state.engine.turn != nullptr)
    state.engine.turn(push.handle, to_vec3(flown.mean_spin), to_vec3(final_spin), step.dt, state.engine.user);
  return true;
}

}  // namespace aerobake::detail
