// One sub-step of an `Air`. For each run of blocks: read the engine, sample the wind, run the kernel, and push.
#include <algorithm>
#include <utility>

#include "air/awake_set.hpp"
#include "air/eddies.hpp"
#include "air/ground_probe.hpp"
#include "air/gyroscope.hpp"
#include "air/long_body.hpp"
#include "air/sheltering.hpp"
#include "air/step_job.hpp"
#include "math/exact.hpp"
#include "simd/baseline.hpp"
#include "simd/target.hpp"
#include "solver/assembly.hpp"
#include "solver/ground_lift.hpp"

namespace aerobake {
namespace detail {
namespace {

/// The ground under a body is looked for again after this many steps.
constexpr std::uint32_t steps_between_probes = 6;
/// Bodies that touch can only sleep together, so all are offered for it in the same step.
constexpr std::uint32_t steps_between_sleep_turns = 32;

StepKernels step_kernels() {
#if defined(AEROBAKE_X86)
  if (resolve(SimdPath::Best) != SimdPath::Sse2) return avx2_step_kernels;
#endif
  return four_lane_step_kernels;
}

/// One job's share of a step. It writes only to its own blocks, and to the records of its own bodies.
class Stepper : RunJob {
 public:
  Stepper(AirState& state, float step_dt)
      : state_(state), sampler_(state.options.wind, state.clock.time, step_dt, state.options.steady_wind) {
    dt = step_dt;
    last_dt = state.clock.last_dt;
    density = state.options.density;
    viscosity = state.options.viscosity;
    for (std::size_t i = 0; i < 3; ++i) {
      const double turns = state.clock.time / eddy_periods[i];
      eddy_turns[i] = static_cast<float>(clamped(turns - static_cast<double>(floor_of(turns)), 0.0, 1.0));
    }
    casts_rays = state.engine.cast_ray != nullptr;
    sleep_turn = state.clock.step % steps_between_sleep_turns == 0;
    std::copy_n(sampler_.positions, 3, origins);
    std::copy_n(sampler_.winds, 6, winds);
    // The kernel reads whole blocks, beyond the last body.
    for (float* row : sampler_.winds) std::fill_n(row, run_lanes, 0.0F);
    add_ground_lift = [](RunJob& job, std::size_t block, std::size_t first, std::size_t end) {
      for (std::size_t lane = first; lane < end; ++lane)
        job.impulses[lane] = static_cast<Stepper&>(job).ground_lift_of(block, lane);
    };
    step_assemblies = [](RunJob& job, std::size_t block, std::size_t first, std::size_t end) {
      for (std::size_t lane = first; lane < end; ++lane)
        job.impulses[lane] = static_cast<Stepper&>(job).assembly_impulse_of(block, lane);
    };
  }

  void step_blocks(std::size_t first, std::size_t end) {
    has_last_step = true;
    for (; first < end; first += run_blocks) step_run(&state_.blocks[first], std::min(run_blocks, end - first));
  }

  /// Steps the resting bodies that have woken, of those from `first` to `end` in the engine's list of awake bodies.
  void step_listed_wakers(std::size_t first, std::size_t end) {
    for (; first < end; first += run_lanes) {
      EngineHandle listed[run_lanes];
      const std::size_t count = std::min(run_lanes, end - first);
      state_.engine.list_awake(first, count, listed, state_.engine.user);
      for (const EngineHandle handle : Span<EngineHandle>{listed, count}) {
        const std::uint32_t index = state_.indices.find(handle);
        if (index != HandleMap::none && state_.summaries[index].lane == no_lane && !state_.summaries[index].is_cloth)
          add_waker(index);
      }
    }
    step_wakers();
  }

  /// The same for a range of the attached bodies, in an engine that has no such list.
  void step_polled_wakers(std::size_t first, std::size_t end) {
    while (first < end) {
      EngineHandle resting[run_lanes];
      std::size_t indices[run_lanes];
      std::size_t count = 0;
      for (; first < end && count < run_lanes; ++first) {
        resting[count] = state_.handles[first];
        indices[count] = first;
        count += state_.summaries[first].lane == no_lane && !state_.summaries[first].is_cloth ? 1U : 0U;
      }
      if (count == 0) break;
      state_.engine.read(resting, count, Presence::Awake, bodies, state_.engine.user);
      std::size_t woken = 0;
      for (std::size_t i = 0; i < count; ++i) {
        if (bodies[i].presence == Presence::Destroyed) state_.deferred[indices[i]] = deferred::Detach;
        if (bodies[i].presence == Presence::Awake) indices[woken++] = indices[i];
      }
      for (std::size_t i = 0; i < woken; ++i) add_waker(indices[i]);
    }
    step_wakers();
  }

 private:
  /// A body that has just woken takes its first step in a block of this job's own. `finish_step` gives it a lane.
  void add_waker(std::size_t index) {
    if (waker_count_++ == 0) clear_block(wakers_, BlockKind::Box);
    append_lane(state_, index, wakers_);
    if (waker_count_ == block_lanes) step_wakers();
  }

  void step_wakers() {
    if (std::exchange(waker_count_, 0) == 0) return;
    has_last_step = false;
    step_run(&wakers_, 1);
    for (std::size_t lane = 0; lane < wakers_.count; ++lane) {
      if (bodies[lane].presence != Presence::Awake) continue;
      copy_back(state_, wakers_, lane);
      state_.summaries[wakers_.bodies[lane]].stiff = stiffnesses[lane] > stiff_from;
      state_.deferred[wakers_.bodies[lane]] |= deferred::Wake;
    }
  }

  void step_run(AwakeBlock* first, std::size_t length) {
    std::size_t count = 0;
    for (block_count = 0; block_count < length; count += first[block_count++].count) {
      const AwakeBlock& block = *(blocks[block_count] = first + block_count);
      starts[block_count] = count;
      std::memcpy(handles_ + count, block.handles, sizeof block.handles);
      std::memcpy(hints_ + count, block.hints, sizeof block.hints);
      std::memcpy(sampler_.masks + count, block.masks, sizeof block.masks);
      std::memcpy(sampler_.exposures + count, block.exposures, sizeof block.exposures);
      if (block.is_sheltered) fade_shelter(first[block_count], count);
    }
    upcoming = first + length;

    state_.engine.read(handles_, count, Presence::Awake, bodies, state_.engine.user);
    bool all_awake = true;
    for (std::size_t b = 0; b < length; ++b) all_awake = note_changes(b) && all_awake;
    kernels_.locate_bodies(*this);
    sampler_.sample(count, WindScope::All, hints_);
    for (std::size_t b = 0; b < length; ++b) {
      std::memcpy(blocks[b]->hints, hints_ + starts[b], sizeof blocks[b]->hints);
      if (blocks[b]->largest_radius > long_radius_) sample_long_bodies(b);
    }
    spinning_blocks = 0;
    kernels_.step_bodies(*this);
    for (std::size_t b = 0; carries_gyroscopes && b < length && state_.engine.exchange_gyroscopic != nullptr; ++b) {
      if ((spinning_blocks >> b & 1) != 0 || blocks[b]->has_gyroscopes) carry_gyroscopes(b);
    }
    for (std::size_t b = 0; b < length && has_last_step; ++b) note_stiffness(b);

    if (!all_awake) {
      const auto rests = [&](const EnginePush& push) { return bodies[&push - pushes].presence != Presence::Awake; };
      count = static_cast<std::size_t>(std::remove_if(pushes, pushes + count, rests) - pushes);
    }
    if (count > 0) state_.engine.push(pushes, count, state_.engine.user);
  }

  /// Takes a block's shelter one step toward its goal, and hands it to the sampler's points from `start` on.
  AEROBAKE_NOINLINE void fade_shelter(AwakeBlock& block, std::size_t start) {
    using F = Baseline<struct FadingTag>::Lanes;

    float(*rows)[wind_run] = sampler_.shelter_rows();
    F unlike_open(0.0F);
    for (std::size_t row = 0; row < open_row::Count; ++row) {
      for (std::size_t lane = 0; lane < block_lanes; lane += F::width) {
        const F goal = F::load(block.shelter_goal.rows[row] + lane);
        const F now = faded(F::load(block.shelter.rows[row] + lane), goal, dt);
        now.store(block.shelter.rows[row] + lane);
        now.store(rows[row] + start + lane);
        unlike_open = unlike_open + abs(now - F(open_values[row])) + abs(goal - now);
      }
    }
    block.is_sheltered = any(F(0.0F) < unlike_open);
  }

  /// Returns whether all of a block's bodies are still awake.
  bool note_changes(std::size_t b) {
    const AwakeBlock& block = *blocks[b];
    bool all_awake = true;
    for (std::size_t lane = 0; lane < block.count; ++lane) {
      const EngineBody& body = bodies[starts[b] + lane];
      if (AEROBAKE_UNLIKELY(body.presence != Presence::Awake)) {
        set_aside(block, lane, bodies[starts[b] + lane]);
        all_awake = false;
      } else if (AEROBAKE_UNLIKELY(body.shape_stamp != block.shape_stamps[lane])) {
        state_.deferred[block.bodies[lane]] = deferred::Reshape;
      }
    }
    return all_awake;
  }

  /// The kernel takes whole blocks, and spoils the lane of a body that is no longer awake. So that is copied back
  /// first.
  AEROBAKE_COLD void set_aside(const AwakeBlock& block, std::size_t lane, EngineBody& body) {
    const Presence presence = body.presence;
    if (has_last_step) {
      copy_back(state_, block, lane);
      state_.deferred[block.bodies[lane]] = presence == Presence::Destroyed ? deferred::Detach : deferred::Rest;
    }
    body = {};
    body.position = {block.positions[0][lane], block.positions[1][lane], block.positions[2][lane]};
    body.presence = presence;
  }

  AEROBAKE_COLD void sample_long_bodies(std::size_t b) {
    WindSampler along(state_.options.wind, state_.clock.time, dt, state_.options.steady_wind);
    for (std::size_t lane = 0; lane < blocks[b]->count; ++lane) {
      const std::size_t index = blocks[b]->bodies[lane], i = starts[b] + lane;
      if (!(state_.summaries[index].radius > long_radius_)) continue;
      const auto [velocity, spin] = wind_along(along, WindScope::All, state_, index, bodies[i]);
      const float values[] = {velocity.x, velocity.y, velocity.z, spin.x, spin.y, spin.z};
      for (std::size_t row = 0; row < 6; ++row) sampler_.winds[row][i] = values[row];
    }
  }

  AEROBAKE_NOINLINE void carry_gyroscopes(std::size_t b) {
    AwakeBlock& block = *blocks[b];
    const bool had_gyroscopes = std::exchange(block.has_gyroscopes, false);
    for (std::size_t lane = 0; lane < block.count; ++lane) {
      const std::size_t index = block.bodies[lane], i = starts[b] + lane;
      const bool was_carried = had_gyroscopes && state_.bodies[index].memory.is_carried != 0;
      if (!(spinners[b][lane] > 0 || was_carried) || !is_stepped(b, lane)) continue;
      const Vec3 last_spin = {last_spins[b][0][lane], last_spins[b][1][lane], last_spins[b][2][lane]};
      const float carried = density * block.constants.at(offsetof(BodyConstants<float>, carried_volume), lane);
      const SpinnerStep step = {
          index, bodies[i], sampler_.wind(i), last_spin, dt, stiffnesses[i], carried * bodies[i].inverse_mass};
      if (carry_if_gyroscope(state_, step, block.history, lane, pushes[i])) block.has_gyroscopes = true;
    }
  }

  /// A stiff body leaves its block only well below the threshold, so that one near it does not move in every step.
  void note_stiffness(std::size_t b) {
    const AwakeBlock& block = *blocks[b];
    if (block.kind == BlockKind::Primitives) return;
    const bool stiff = block.kind == BlockKind::StiffBox || block.kind == BlockKind::StiffTable;
    const float threshold = stiff ? 0.7F * stiff_from : stiff_from;
    for (std::size_t lane = 0; lane < block.count; ++lane) {
      if ((stiffnesses[starts[b] + lane] > threshold) != stiff)
        state_.deferred[block.bodies[lane]] |= deferred::Regroup;
    }
  }

  bool is_stepped(std::size_t b, std::size_t lane) const {
    return lane < blocks[b]->count && bodies[starts[b] + lane].presence == Presence::Awake;
  }

  static MassProperties mass_in(const LaneBody<float>& body) {
    return {body.mass,
            {body.moments.x, body.moments.y, body.moments.z, body.products.x, body.products.y, body.products.z}};
  }

  Impulse ground_lift_of(std::size_t b, std::size_t lane) {
    if (!is_stepped(b, lane) || !(lanes.at(offsetof(LaneBody<float>, ground_matters), lane) > 0)) return {};
    const std::size_t index = blocks[b]->bodies[lane], i = starts[b] + lane;
    const float ground = blocks[b]->history.at(offsetof(StepHistory<float>, ground), lane);
    const auto known = static_cast<GroundState>(static_cast<std::uint32_t>(ground));
    if (known == GroundState::Unknown ||
        (state_.clock.step + (state_.summaries[index].phase >> 8)) % steps_between_probes == 0)
      state_.deferred[index] |= deferred::ProbeGround;
    if (known < GroundState::Near) return {};
    const AttachedBody& attached = state_.bodies[index];
    return lift_impulse(attached.placed.body, state_of(state_.options, attached, bodies[i], sampler_.wind(i)),
                        mass_in(lanes.get(lane)), ground_under(attached.memory.ground, bodies[i].position), dt,
                        attached.placed.sharpness);
  }

  Impulse assembly_impulse_of(std::size_t b, std::size_t lane) {
    if (!is_stepped(b, lane) || !(blocks[b]->constants.get(lane).has_primitives > 0)) return {};
    const AttachedBody& attached = state_.bodies[blocks[b]->bodies[lane]];
    const std::size_t i = starts[b] + lane;
    const LaneBody<float> given = lanes.get(lane);
    const AssemblyStep step = {
        mass_in(given),   to_vec3(given.acceleration.linear), to_vec3(given.acceleration.angular), dt, 1,
        bodies[i].gravity};
    return assembly_load(attached.placed.body, state_of(state_.options, attached, bodies[i], sampler_.wind(i)), &step);
  }

  AirState& state_;
  WindSampler sampler_;
  float long_radius_ = least_long_radius(sampler_.feature_size());
  StepKernels kernels_ = step_kernels();
  EngineHandle handles_[run_lanes] = {};
  std::uint32_t hints_[run_lanes] = {};
  std::size_t waker_count_ = 0;
  AwakeBlock wakers_;
};

}  // namespace
}  // namespace detail

void Air::step(float dt) {
  if (state_ != nullptr && state_->running_parts > 0) return;
  step_part(dt, 0, 1);
  finish_step(dt);
}

void Air::step_part(float dt, std::size_t part, std::size_t parts) {
  if (state_ == nullptr || state_->in_call || part >= parts || !(dt > 0)) return;
  detail::AirState& state = *state_;
  state.step_open = true;
  ++state.running_parts;
  const auto share = [&](std::size_t count, std::size_t number) {
    return static_cast<std::size_t>(std::uint64_t{count} * number / parts);
  };
  detail::Stepper stepper(state, dt);
  stepper.step_blocks(share(state.blocks.size(), part), share(state.blocks.size(), part + 1));
  if (const std::size_t count = state.handles.size(); count > state.awake_count + state.cloths.size()) {
    // A lookup for each awake body costs less than a read of each sleeper, unless the sleepers are few.
    const std::size_t listed = engine_.list_awake != nullptr ? engine_.list_awake(0, 0, nullptr, engine_.user) : 0;
    if (engine_.list_awake != nullptr && listed < 4 * (count - state.awake_count)) {
      stepper.step_listed_wakers(share(listed, part), share(listed, part + 1));
    } else {
      stepper.step_polled_wakers(share(count, part), share(count, part + 1));
    }
  }
  if (state.cloth_calls != nullptr) state.cloth_calls->step(state, dt, part, parts);
  --state.running_parts;
}

void Air::finish_step(float dt) {
  if (!(dt > 0)) return;
  if (state_ == nullptr) {
    time_ += double{dt};
    tick_open_ = false;
    return;
  }
  if (state_->in_call || state_->running_parts > 0) return;
  detail::AirState& state = *state_;
  state.step_open = false;
  state.tick_open = false;
  const detail::CallScope scope(state);
  detail::carry_out_deferred(state);
  state.clock.time += double{dt};
  state.clock.last_dt = dt;
  ++state.clock.step;
}

}  // namespace aerobake
