// One step of a run of awake bodies, written once over the SIMD layer.
//
// Most debris is heavy: the air takes many steps to change its motion. Then dt D is small beside M in the equation of
// math/step_equation.hpp, and its solution is a short series that needs no matrix to be factorised:
//
//     M x = P − dt D (M⁻¹ P + e) + ...,    where P = dt W is the explicit impulse.
//
// A body that the air could stop within a few steps is stiff, and takes the whole implicit solve. Each lane chooses for
// itself. The two agree to first order in the stiffness, and both are exact in a steady state.
#pragma once

#include "air/eddies.hpp"
#include "air/locate_kernel.hpp"
#include "air/rolling_resistance.hpp"
#include "air/sleep_hints.hpp"
#include "air/spinners.hpp"
#include "air/whipping.hpp"
#include "solver/implicit_step.hpp"

namespace aerobake::detail {

/// Steps as many of a block's bodies as `F` has lanes. `begin` runs one block ahead of `finish`, so that the cache
/// misses of a table's look-up overlap the arithmetic of the block before it.
template <class F, class Rows>
class LaneStep {
 public:
  AEROBAKE_INLINE void begin(const RunJob& job, std::size_t block, std::size_t first) {
    block_ = block;
    first_ = first;
    const AwakeBlock& stored = *job.blocks[block];
    const std::size_t start = job.starts[block] + first;
    stored.shape_constants.load(first, static_cast<ShapeConstants<F>&>(lanes));
    std::memcpy(static_cast<void*>(lanes.shape), static_cast<const void*>(stored.shapes + first), sizeof lanes.shape);
    lanes.note_kinds();

    job.rotations[block].load(first, lanes.rotation);
    F values[8];
    AEROBAKE_UNROLL
    for (std::size_t i = 0; i < 6; ++i) values[i] = F::load(job.winds[i] + start);
    wind_ = V6<F>::from(values);
    gather8([&](int lane) { return reinterpret_cast<const char*>(&(job.bodies + start)[lane].velocity); }, values);
    const V6<F> motion = V6<F>::from(values);
    const BodyConstants<F>& constants = stored.constants.view<F>(first);
    set_motion(lanes, motion.linear - wind_.linear, motion.angular, &wind_.angular, max(F(job.density), F(0.0F)),
               max(F(job.viscosity), F(0.0F)), constants.drag_scale);
    if (lanes.any_table) return locate_cells(lanes, lookup);
    // A box's series stays in its bank, behind its header and its coefficients.
    for (const char* shape : lanes.shape) {
      AEROBAKE_UNROLL
      for (const std::size_t offset : {0U, 112U, 176U, 240U}) prefetch(shape, offset);
    }
  }

  AEROBAKE_INLINE void finish(RunJob& job) {
    AwakeBlock& stored = *job.blocks[block_];
    const std::size_t start = job.starts[block_] + first_;
    const BodyConstants<F>& constants = stored.constants.view<F>(first_);
    const Coefficients<F>& coefficients = stored.coefficients.view<F>(first_);
    const F zero(0.0F);
    const F dt(job.dt);
    prefetch_upcoming(job, 0);

    StepHistory<F> history;
    stored.history.load(first_, history);
    const EngineLanes<F> body(job.bodies + start, constants);
    const V6<F> unexplained =
        job.has_last_step ? unexplained_acceleration(body, history, job.last_dt) : history.external;
    if constexpr (carries_gyroscopes) note_spinners(job, body, history);
    const V3<F> none = {zero, zero, zero};
    Constraints held = {{body.gravity, none}, {none, none}, F(1.0F), F(1.0F), zero, zero, zero, zero};
    const bool any_held = any(zero < sum_abs(unexplained) + sum_abs(history.external) + history.ground);
    if (any_held) {
      held = measure_constraints(job, body, constants, unexplained, history);
    } else {
      history.pushed_seconds = history.held_seconds = zero;
    }
    prefetch_upcoming(job, 1);

    const F eddies = job.has_last_step ? eddy_weight(held.is_free * one_if<F>(zero < constants.eddy_share)) : zero;
    const F lightness = F(job.density) * constants.carried_volume * body.inverse_mass;
    const WrenchWeights<F> weights = {instant_weight_of(lanes, dt), held.may_tumble * autorotation_beside(lightness)};
    AirSample<F> sample;
    sample_wrench<Rows>(lanes, lookup, coefficients, weights, sample);
    prefetch_upcoming(job, 2);

    V6<F> impulse = explicit_impulse(body, constants, sample, weights.instant, external_change(held.expected, dt), dt);
    // A light body takes the implicit step, which alone knows the air that it carries.

    const F stiffness =
        max(min(lightness * F(stiff_from / light_from), F(2 * stiff_from)), stiffness_of(body, constants, sample, dt));
    stiffness.store(job.stiffnesses + start);
    const F implicit_share = min(max(stiffness * F(1 / stiff_from) - F(1.0F), zero), F(1.0F));

    if (any(zero < implicit_share + held.ground_matters + constants.has_primitives)) {
      impulse = finish_slowly(job, body, constants, {{}, {}, {}, held.expected, held.ground_matters}, coefficients,
                              weights, sample, implicit_share, held.is_free, impulse);
    } else {
      impulse = finite_or_zero(impulse);
    }
    if (any(zero < eddies)) {
      const V3<F> kicked = impulse.angular + eddy_impulse(job, body, constants, lanes.rotation,
                                                          body.motion.linear - wind_.linear, impulse, eddies);
      // What is not finite fails the test.
      impulse.angular = select3(zero < eddies + sum_abs(kicked) * zero, kicked, impulse.angular);
    }
    if (any(zero < held.whipped)) impulse = impulse * bearable_share(body, held.whipped, held.bearable, impulse.linear);
    prefetch_upcoming(job, 3);

    history.wind = wind_;
    history.wrench = impulse * F(1 / job.dt);
    if (any_held) impulse = impulse + held.resistance;
    const V6<F> change = body.response(lanes.rotation, impulse);
    history.motion = body.motion + change;
    const F stays_awake =
        max(is_in_flight(body, wind_.linear, history.external.linear, history.wrench.linear), held.is_pushed);
    const F settled = has_settled(body, wind_.linear, job, history.still_seconds);
    stored.history.store(first_, history);
    write_pushes(job.pushes + start, stored.handles + first_, impulse, change.angular, stays_awake,
                 job.sleep_turn ? settled * (F(1.0F) - stays_awake) : zero);
  }

  ShapeLanes<F> lanes;
  TableLookup<F> lookup;

 private:
  /// What follows from the joints and contacts of a body.
  struct Constraints {
    V6<F> expected;                                    ///< The acceleration in the coming step, gravity included.
    V6<F> resistance;                                  ///< The impulse of its rolling resistance.
    F is_free, may_tumble, is_pushed, ground_matters;  ///< 1 or 0.
    F whipped, bearable;                               ///< `whipped_share` and `bearable_change`.
  };

  /// Leaves the block to gyroscope.hpp if any of its bodies may become one.
  AEROBAKE_INLINE void note_spinners(RunJob& job, const EngineLanes<F>& body, const StepHistory<F>& history) const {
    const V3<F>& last = history.motion.angular;
    last.x.store(job.last_spins[block_][0] + first_);
    last.y.store(job.last_spins[block_][1] + first_);
    last.z.store(job.last_spins[block_][2] + first_);
    const F picked = may_become_gyroscope(body, lanes.rotation, body.motion.linear - wind_.linear, history);
    picked.store(job.spinners[block_] + first_);
    if (any(F(0.0F) < picked)) job.spinning_blocks |= 1U << block_;
  }

  /// A block of debris in free flight skips this.
  AEROBAKE_NOINLINE Constraints measure_constraints(const RunJob& job, const EngineLanes<F>& body,
                                                    const BodyConstants<F>& constants, const V6<F>& unexplained,
                                                    StepHistory<F>& history) const {
    const F dt(job.dt);
    const V6<F> earlier = history.external;
    V3<F> pace = body.motion.linear;
    if (job.has_last_step) {
      const auto row = [&](int axis) { return F::load(job.travels[block_][axis] + first_); };
      pace = V3<F>{row(0), row(1), row(2)} * F(1 / job.last_dt);
      history.external = {confirmed_by_travel(unexplained.linear, body, history, pace, job.last_dt),
                          unexplained.angular};
    }
    const F swinging = swinging_share(body, wind_.linear, pace, dt);
    Constraints held;
    const V6<F> aerodynamic = body.response(lanes.rotation, history.wrench);
    const V6<F> other = {unexplained.linear + body.gravity, unexplained.angular};
    const F volume =
        lanes.fluid_square(offsetof(FluidRecord, volume)) * abs(lanes.length * lanes.length * lanes.length);
    const F gas_volume = select(lanes.fluid_short(offsetof(FluidRecord, gas), 1) < F(0.0F), F(0.0F), volume);
    held.expected = expected_acceleration(body, wind_, history.external, earlier, pace, swinging,
                                          body.square_of(aerodynamic + other),
                                          F(job.density) * gas_volume * body.inverse_mass, dt, history.held_seconds);
    held.expected.linear = held.expected.linear + body.gravity;
    const auto was_free = [&](const V3<F>& external) {
      return max(one_if<F>(is_unconstrained(body, external, history.wrench.linear)),
                 one_if<F>(sum_abs(external) == F(0.0F)));
    };
    held.is_free =
        was_free(history.external.linear) * was_free(earlier.linear) * one_if<F>(F(0.0F) < body.inverse_mass);

    const V6<F> momentum = body.momentum(lanes.rotation);
    held.resistance = finite_or_zero(rolling_resistance(body, constants, momentum, history.external.linear, dt));
    held.is_pushed = is_pushed(body, wind_.linear, momentum, other, aerodynamic, dt, history.pushed_seconds);
    // A lane that is free must come out as it would from a block that skips this.
    const F touched = one_if<F>(F(0.0F) < sum_abs(unexplained) + sum_abs(earlier));
    history.pushed_seconds = history.pushed_seconds * touched;
    held.is_pushed = held.is_pushed * touched;
    held.is_free = max(held.is_free, F(1.0F) - touched);
    held.ground_matters = job.casts_rays ? needs_ground(job, body, constants, history) : F(0.0F);
    history.ground = history.ground * held.ground_matters;
    // Autorotation is for free flight, and for a body that the wind bowls end over end along the ground.
    const V3<F>& spin = body.motion.angular;
    const F yaw = dot(spin, body.gravity);
    const F bowls = one_if<F>(F(static_cast<float>(GroundState::None)) < history.ground) *
                    one_if<F>(F(2.0F) * yaw * yaw < dot(spin, spin) * dot(body.gravity, body.gravity));
    held.may_tumble = max(held.is_free, bowls);
    held.whipped = whipped_share(swinging, unexplained.angular, dt) * (F(1.0F) - held.is_free);
    held.bearable = bearable_change(body, pace, dt);
    return held;
  }

  /// 1 for a body whose rim does not turn, and 0 once it turns at 3% of the airspeed. The linear kinds have no
  /// balance to lose.
  AEROBAKE_INLINE F eddy_weight(F is_free) const {
    const V6<F>& motion = lanes.motion;
    const F left = dot(motion.linear, motion.linear) - dot(motion.angular, motion.angular) * F(1 / (0.03F * 0.03F));
    return select(lanes.is_turning(), min(max(left, F(0.0F)), F(1.0F)) * is_free, F(0.0F));
  }

  /// From the world frame into the block's own terms.
  AEROBAKE_INLINE V6<F> external_change(const V6<F>& acceleration, F dt) const {
    return {lanes.rotation.to_body(acceleration.linear) * dt,
            lanes.rotation.to_body(acceleration.angular) * (lanes.length * dt)};
  }

  /// The first two terms of the series, in the world frame.
  AEROBAKE_INLINE V6<F> explicit_impulse(const EngineLanes<F>& body, const BodyConstants<F>& constants,
                                         const AirSample<F>& sample, F instant_weight, const V6<F>& external,
                                         F dt) const {
    const V3<F> force = averaged_force(sample.wrench.linear, constants.damping, motion_of_center(lanes),
                                       sample.surface_speed, instant_weight);
    const V6<F> plain = V6<F>{force, sample.wrench.angular} * lanes.speed;
    const F gain = lanes.gain * dt;
    const V6<F> change = {plain.linear * (gain * body.inverse_mass),
                          times_symmetric(body.inverse_inertia, plain.angular) * (gain * lanes.length * lanes.length)};
    V6<F> eased = times_symmetric(constants.damping, change + external) * sample.surface_speed;
    eased.linear = eased.linear + (change.linear + external.linear) * sample.viscous_damping();
    return to_world(lanes, plain - eased, gain);
  }

  /// The step's length in the body's time constants: the trace of dt M⁻¹ D, which is at least its largest eigenvalue.
  AEROBAKE_INLINE F stiffness_of(const EngineLanes<F>& body, const BodyConstants<F>& constants,
                                 const AirSample<F>& sample, F dt) const {
    const auto k = [&](int i, int j) { return constants.damping[triangle_index(i, j)]; };
    const F* inverse = body.inverse_inertia;
    const F products = inverse[1] * k(4, 3) + inverse[3] * k(5, 3) + inverse[4] * k(5, 4);
    const F turning = inverse[0] * k(3, 3) + inverse[2] * k(4, 4) + inverse[5] * k(5, 5) + (products + products);
    const F sliding = body.inverse_mass * (k(0, 0) + k(1, 1) + k(2, 2));
    const F rate = (sliding + turning * (lanes.length * lanes.length)) * sample.surface_speed +
                   F(3.0F) * sample.viscous_damping() * body.inverse_mass;
    // max() turns a NaN into 0.
    return max(lanes.gain * dt * rate, F(0.0F));
  }

  /// Rays are dear. So the ground is only looked for in a wind that could lift a tenth of the body's weight, and only
  /// while something bears a fifth of that weight or the ground is known to be near.
  AEROBAKE_INLINE F needs_ground(const RunJob& job, const EngineLanes<F>& body, const BodyConstants<F>& constants,
                                 const StepHistory<F>& history) const {
    const F gravity = dot(body.gravity, body.gravity);
    const F lift = F(job.density) * dot(wind_.linear, wind_.linear) * constants.wetted_area * body.inverse_mass;
    const F supported = one_if<F>(F(0.2F) * gravity < -dot(history.external.linear, body.gravity));
    const F near = one_if<F>(F(static_cast<float>(GroundState::None)) < history.ground);
    return select(F(0.4F * 0.4F) * gravity < lift * lift, max(supported, near), F(0.0F));
  }

  /// The impulse of a block in which some body is stiff, is near the ground or has primitives.
  AEROBAKE_NOINLINE V6<F> finish_slowly(RunJob& job, const EngineLanes<F>& body, const BodyConstants<F>& constants,
                                        LaneBody<F> lane, const Coefficients<F>& coefficients,
                                        const WrenchWeights<F>& weights, const AirSample<F>& sample, F implicit_share,
                                        F is_free, V6<F> impulse) {
    const F zero(0.0F);
    const auto call = [&](RunJob::LaneCall plain_code) {
      job.lanes.store(first_, lane);
      plain_code(job, block_, first_, first_ + F::width);
      const Source impulses = {reinterpret_cast<const char*>(job.impulses), sizeof(Impulse)};
      return V6<F>{read_vec3<F>(impulses, first_), read_vec3<F>(impulses, first_, offsetof(Impulse, angular))};
    };
    body.find_mass(lane);
    V6<F> lift = {{zero, zero, zero}, {zero, zero, zero}};
    if (any(zero < lane.ground_matters)) {
      lift = call(job.add_ground_lift);
      lane.acceleration = lane.acceleration + body.response(lanes.rotation, lift) * F(1 / job.dt);
    }
    if (any(zero < implicit_share)) {
      const V6<F> external = external_change(lane.acceleration, F(job.dt));
      const Surroundings<F> air = {max(F(job.density), zero), constants.drag_scale,
                                   lanes.rotation.to_body(body.gravity) * F(job.dt), F(1.0F) - is_free,
                                   lane.ground_matters * constants.eddy_share};

      const V6<F> implicit =
          implicit_impulse<Rows>({lane.mass, lane.moments, lane.products, external, true, job.dt, air}, lanes, lookup,
                                 coefficients, weights, sample);
      const V6<F> blend = select6(implicit_share < F(1.0F), impulse + (implicit - impulse) * implicit_share, implicit);
      impulse = select6(zero < implicit_share, blend, impulse);
    }
    if (const auto assembly = zero < constants.has_primitives; any(assembly))
      impulse = select6(assembly, call(job.step_assemblies), impulse);
    return finite_or_zero(impulse) + lift;
  }

  static AEROBAKE_INLINE void write_pushes(EnginePush* pushes, const EngineHandle* handles, const V6<F>& impulse,
                                           const V3<F>& spin_gain, F keep_awake, F may_sleep) {
    const auto write = [&](std::size_t offset, const V3<F>& v) {
      F::scatter3([&](int lane) { return reinterpret_cast<char*>(pushes + lane) + offset; }, v.x, v.y, v.z);
    };
    write(offsetof(EnginePush, impulse.linear), impulse.linear);
    write(offsetof(EnginePush, impulse.angular), impulse.angular);
    write(offsetof(EnginePush, spin_gain), spin_gain);
    std::uint32_t flags[F::width];
    (keep_awake + may_sleep * F(2.0F)).store_ints(flags);
    AEROBAKE_UNROLL
    for (std::size_t lane = 0; lane < F::width; ++lane) {
      pushes[lane].handle = handles[lane];
      pushes[lane].keep_awake = (flags[lane] & 1) != 0;
      pushes[lane].may_sleep = (flags[lane] & 2) != 0;
    }
  }

  /// The engine's update has swept the cache, so the next run's blocks are fetched behind this one's work. That goes a
  /// quarter at a time, since a burst would stall on the queue of cache misses.
  AEROBAKE_INLINE void prefetch_upcoming(const RunJob& job, std::size_t quarter) const {
    constexpr std::size_t lines = (offsetof(AwakeBlock, shelter) + 255) / 256;
    if (first_ > 0) return;
    AEROBAKE_UNROLL
    for (std::size_t line = 0; line < lines; ++line)
      prefetch(job.upcoming, block_ * sizeof(AwakeBlock) + (quarter * lines + line) * 64);
  }

  std::size_t block_, first_;
  V6<F> wind_;
};

template <class F, class Rows>
void step_bodies(RunJob& job) {
  LaneStep<F, Rows> steps[2];
  LaneStep<F, Rows>* begun = nullptr;
  for (std::size_t block = 0, first = 0, turn = 0;; turn ^= 1) {
    LaneStep<F, Rows>* next = block < job.block_count ? &steps[turn] : nullptr;
    if (next != nullptr) next->begin(job, block, first);
    if (begun != nullptr) {
      const LaneStep<F, Rows>& ahead = next != nullptr && next->lanes.any_table ? *next : *begun;
      if (begun->lanes.any_table) blend_rows<Rows>(begun->lanes, begun->lookup, ahead.lanes, ahead.lookup, {});
      begun->finish(job);
    }
    if ((begun = next) == nullptr) return;
    if ((first += F::width) >= job.blocks[block]->count) {
      first = 0;
      ++block;
    }
  }
}

}  // namespace aerobake::detail
