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

#include "air/external_acceleration.hpp"
#include "air/sleep_hints.hpp"
#include "solver/implicit_step.hpp"

namespace aerobake::detail {

/// Finds each body's baked frame, and the point at which it feels the wind.
template <class F>
void locate_bodies(RunJob& job) {
  for (std::size_t b = 0; b < job.block_count; ++b) {
    AwakeBlock& block = *job.blocks[b];
    for (std::size_t first = 0; first < block.count; first += F::width) {
      const std::size_t start = job.starts[b] + first;
      const EngineBody* bodies = job.bodies + start;
      F own[4];
      F::gather4([&](int lane) { return reinterpret_cast<const char*>(&bodies[lane].rotation); }, own);
      const BodyConstants<F>& constants = block.constants.view<F>(first);
      const Rotation<F> rotation = (Q4<F>::from(own) * constants.baked_rotation).matrix();
      job.rotations[b].store(first, rotation);

      const V3<F> arm = rotation.to_world(constants.origin);
      const F arms[] = {arm.x, arm.y, arm.z};
      static constexpr double Position::*axes[] = {&Position::x, &Position::y, &Position::z};
      AEROBAKE_UNROLL
      for (std::size_t axis = 0; axis < 3; ++axis) {
        float offsets[F::width];
        arms[axis].store(offsets);
        double* origins = job.origins[axis] + start;
        AEROBAKE_UNROLL
        for (std::size_t lane = 0; lane < F::width; ++lane) {
          const double position = bodies[lane].position.*axes[axis];
          double& last = block.positions[axis][first + lane];
          job.travels[axis][start + lane] = static_cast<float>(position - last);
          last = position;
          origins[lane] = position + double{offsets[lane]};
        }
      }
    }
  }
}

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
    set_motion(lanes, motion.linear - wind_.linear, motion.angular, &wind_.angular,
               max(F(job.density), F(0.0F)) * constants.drag_scale);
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
    const F zero(0.0F);
    const F dt(job.dt);

    const Coefficients<F>& coefficients = stored.coefficients.view<F>(first_);
    const F instant_weight = instant_weight_of(lanes, dt);
    AirSample<F> sample;
    prefetch_upcoming(job, 0);
    sample_wrench<Rows>(lanes, lookup, coefficients, instant_weight, sample);
    prefetch_upcoming(job, 1);

    const BodyConstants<F>& constants = stored.constants.view<F>(first_);
    StepHistory<F> history;
    stored.history.load(first_, history);
    const EngineLanes<F> body(job.bodies + start, constants);
    const V6<F> earlier = history.external;
    if (job.has_last_step) {
      const V3<F> travel = {F::load(job.travels[0] + start), F::load(job.travels[1] + start),
                            F::load(job.travels[2] + start)};
      history.external = measured_acceleration(body, history.motion, travel, history.wrench.linear, job.last_dt);
    }
    prefetch_upcoming(job, 2);

    const V6<F> expected = expected_acceleration(body, wind_, history.external, earlier, dt);
    V6<F> impulse = explicit_impulse(body, constants, sample, instant_weight, external_change(expected, dt), dt);
    const F stiffness = stiffness_of(body, constants, sample.surface_speed * dt);
    stiffness.store(job.stiffnesses + start);
    const F implicit_share = min(max(stiffness * F(1 / stiff_from) - F(1.0F), zero), F(1.0F));
    const F ground_matters = job.casts_rays ? needs_ground(job, body, constants, history) : zero;
    history.ground = history.ground * ground_matters;

    if (any(zero < implicit_share + ground_matters + constants.has_primitives)) {
      impulse = finish_slowly(job, body, {{}, {}, {}, expected, ground_matters}, constants.has_primitives, coefficients,
                              instant_weight, sample, implicit_share, impulse);
    } else {
      impulse = finite_or_zero(impulse);
    }
    prefetch_upcoming(job, 3);

    const V6<F> change = body.response(lanes.rotation, impulse);
    const F rate(1 / job.dt);
    const F flies = is_in_flight(body, wind_.linear, history.external.linear, change.linear * rate);
    const F settled = has_settled(body, wind_.linear, job, history.still_seconds);
    history.motion = body.motion + change;
    history.wind = wind_;
    history.wrench = impulse * rate;
    stored.history.store(first_, history);
    write_pushes(job.pushes + start, stored.handles + first_, impulse, change.angular, flies,
                 job.sleep_turn ? settled * (F(1.0F) - flies) : zero);
  }

  ShapeLanes<F> lanes;
  TableLookup<F> lookup;

 private:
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
    return to_world(lanes, plain - times_symmetric(constants.damping, change + external) * sample.surface_speed, gain);
  }

  /// The step's length in the body's time constants: the trace of dt M⁻¹ D, which is at least its largest eigenvalue.
  AEROBAKE_INLINE F stiffness_of(const EngineLanes<F>& body, const BodyConstants<F>& constants, F travel) const {
    const auto k = [&](int i, int j) { return constants.damping[triangle_index(i, j)]; };
    const F* inverse = body.inverse_inertia;
    const F products = inverse[1] * k(4, 3) + inverse[3] * k(5, 3) + inverse[4] * k(5, 4);
    const F turning = inverse[0] * k(3, 3) + inverse[2] * k(4, 4) + inverse[5] * k(5, 5) + (products + products);
    const F sliding = body.inverse_mass * (k(0, 0) + k(1, 1) + k(2, 2));
    // max() turns the NaN of a body at rest in the air into 0.
    return max(lanes.gain * travel * (sliding + turning * (lanes.length * lanes.length)), F(0.0F));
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

  /// The impulse of a block in which some body is stiff, near the ground, or has primitives.
  AEROBAKE_NOINLINE V6<F> finish_slowly(RunJob& job, const EngineLanes<F>& body, LaneBody<F> lane, F has_primitives,
                                        const Coefficients<F>& coefficients, F instant_weight,
                                        const AirSample<F>& sample, F implicit_share, V6<F> impulse) {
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
      const V6<F> implicit = implicit_impulse<Rows>({lane.mass, lane.moments, lane.products, external, true, job.dt},
                                                    lanes, lookup, coefficients, instant_weight, sample);
      const V6<F> blend = select6(implicit_share < F(1.0F), impulse + (implicit - impulse) * implicit_share, implicit);
      impulse = select6(zero < implicit_share, blend, impulse);
    }
    if (any(zero < has_primitives)) impulse = select6(zero < has_primitives, call(job.step_assemblies), impulse);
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
    constexpr std::size_t lines = (sizeof(AwakeBlock) + 255) / 256;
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
