// Which sleeping bodies an `Air` wakes. A level has many, so each goes through tests that cost more and more, and most
// leave at the first:
//
// 1. Is the strongest ambient wind anywhere below its safe wind? Then only the local volumes are sampled, if any.
// 2. Is the wind at its place below its safe wind, or the same as when it was last judged?
// 3. Only then is it read from the engine, and its load found.
#include <algorithm>
#include <utility>

#include "air/awake_set.hpp"
#include "air/blasts.hpp"
#include "air/ground_probe.hpp"
#include "air/long_body.hpp"
#include "air/sheltering.hpp"
#include "air/wake_test.hpp"

namespace aerobake {
namespace detail {
namespace {

/// A wind that differs by less than this share from the one that was last judged is not judged again.
constexpr float same_wind = 0.02F;
/// A tick checks at least about this many sleepers, so that a small world has all checked in each.
constexpr double least_checks = 4096;
/// A tick surveys about this many at most. A survey casts rays, and takes a few microseconds.
constexpr double most_surveys = 64;
/// The game may move, weigh or destroy a sleeper without a word. So a tick reads about this many again, and each is
/// read at least every 16 rounds.
constexpr double most_reads = 512;
constexpr double most_rounds_unread = 16;

bool differs(const Wind& a, const Wind& b, float radius) {
  const auto size = [&](const V3f& velocity, const V3f& spin) {
    return dot(velocity, velocity) + dot(spin, spin) * radius * radius;
  };
  const V3f velocity = vector_of<float>(a.velocity);
  const V3f spin = vector_of<float>(a.spin);
  return size(velocity - vector_of<float>(b.velocity), spin - vector_of<float>(b.spin)) >
         same_wind * same_wind * size(velocity, spin);
}

/// Jolt runs no step while every body sleeps. Without one, this finds the bodies that have fallen asleep.
void find_new_sleepers(AirState& state) {
  for (std::size_t b = 0; b < state.blocks.size(); ++b) {
    const AwakeBlock& block = state.blocks[b];
    EngineBody bodies[block_lanes];
    state.engine.read(block.handles, block.count, Presence::Asleep, bodies, state.engine.user);
    for (std::size_t lane = 0; lane < block.count; ++lane) {
      if (bodies[lane].presence == Presence::Awake) continue;
      copy_back(state, block, lane);
      state.deferred[block.bodies[lane]] = deferred::Rest;
    }
  }
  carry_out_deferred(state);
}

class Waker {
 public:
  /// `share` of the sleepers have their turn: those whose phases follow the cursor.
  Waker(AirState& state, const BlastBalls& blasts, WindSampler& sampler, double share)
      : state_(state),
        blasts_(blasts),
        cursor_(state.clock.wake_cursor),
        window_(static_cast<std::uint64_t>(share * 0x1p32)),
        sampler_(sampler) {
    const auto rounds = [&](std::size_t bodies, double each_tick, double most) {
      std::uint32_t period = 1;
      while (period < most && period * each_tick < static_cast<double>(bodies) * share) period *= 2;
      return period;
    };
    std::size_t unsurveyed = 0;
    for (std::size_t i = 0; state.surveys_due && i < state.summaries.size(); ++i)
      unsurveyed += state.summaries[i].lane == no_lane && state.summaries[i].survey != Survey::Done ? 1U : 0U;
    state.surveys_due = unsurveyed > 0;
    rounds_per_survey_ = rounds(unsurveyed, most_surveys, 1e6);
    rounds_per_read_ = rounds(state.summaries.size() - state.awake_count, most_reads, most_rounds_unread);
    state.clock.wake_cursor += window_;
  }

  std::size_t run() {
    const bool has_local_wind = sampler_.has_local_wind();
    for (std::size_t index = 0; index < state_.summaries.size(); ++index) {
      const BodySummary& body = state_.summaries[index];
      if (body.lane != no_lane || body.is_cloth) continue;
      if (!has_turn(body) && (blasts_.empty() || !blasts_.may_reach(body.position, body.radius))) continue;
      if (has_turn(body) && (is_round_of(body, rounds_per_read_) || may_survey(body))) {
        if (body.is_sheltered && (has_local_wind || !is_safe(body, ambient_bound_ * body.exposure)))
          watch_sleeper(state_, index);
        add<&Waker::read_bodies>(to_read_, index);
      } else if (!is_safe(body, ambient_bound_ * body.exposure)) {
        add<&Waker::sample_all_wind>(to_sample_, index);
      } else if (has_local_wind) {
        add<&Waker::sample_local_wind>(to_sample_locally_, index);
      }
    }
    sample_local_wind();
    sample_all_wind();
    read_bodies();
    return woken_;
  }

 private:
  /// The bodies that wait for one of the tests, so that it can take a run of them at once.
  struct Queue {
    static constexpr std::size_t capacity = 64;
    std::size_t count = 0;
    std::size_t indices[capacity];

    Span<std::size_t> take() { return {indices, std::exchange(count, 0)}; }
  };

  template <void (Waker::*Test)()>
  void add(Queue& queue, std::size_t index) {
    queue.indices[queue.count++] = index;
    if (queue.count == Queue::capacity) (this->*Test)();
  }

  std::uint32_t ahead_of_cursor(const BodySummary& body) const {
    return body.phase - static_cast<std::uint32_t>(cursor_);
  }
  bool has_turn(const BodySummary& body) const { return ahead_of_cursor(body) < window_; }
  /// True in one of every `period` rounds, a power of two. The phase's low bits spread the bodies over those.
  bool is_round_of(const BodySummary& body, std::uint32_t period) const {
    return ((((cursor_ + ahead_of_cursor(body)) >> 32) + body.phase) & (period - 1)) == 0;
  }
  bool may_survey(const BodySummary& body) const {
    return body.survey != Survey::Done && is_round_of(body, rounds_per_survey_);
  }

  bool is_safe(const BodySummary& body, float speed) const {
    return state_.options.density * speed * speed < body.safe_pressure;
  }

  /// The speed of the sampled wind, with its spin counted at the body's radius.
  float speed_at(std::size_t i, const BodySummary& body) const {
    const Wind wind = sampler_.wind(i);
    return norm(vector_of<float>(wind.velocity)) + norm(vector_of<float>(wind.spin)) * body.radius;
  }

  void sample(Span<std::size_t> indices, WindScope scope) {
    for (std::size_t i = 0; i < indices.size; ++i) {
      const BodySummary& body = state_.summaries[indices[i]];
      // The test of the local wind decides whether a sheltered body needs rays, so it takes the free wind.
      if (scope == WindScope::Local) {
        sampler_.set_point(i, body.position, body.mask, body.exposure);
      } else {
        set_body_point(sampler_, i, state_, indices[i], body.position);
      }
    }
    if (indices.size > 0) sampler_.sample(indices.size, scope);
  }

  /// Passes on the bodies that `stays` does not hold back. They are listed first, since the next test samples too.
  template <void (Waker::*Next)(), class Stays>
  void filter(Queue& queue, WindScope scope, Queue& next, const Stays& stays) {
    const Span<std::size_t> indices = queue.take();
    sample(indices, scope);
    std::size_t passed = 0;
    for (std::size_t i = 0; i < indices.size; ++i) {
      const BodySummary& body = state_.summaries[indices[i]];
      // One sample says too little of the wind along a long body.
      if (body.radius > long_radius_ || !stays(i, indices[i], body)) queue.indices[passed++] = indices[i];
    }
    for (std::size_t i = 0; i < passed; ++i) add<Next>(next, queue.indices[i]);
  }

  void sample_local_wind() {
    filter<&Waker::sample_all_wind>(to_sample_locally_, WindScope::Local, to_sample_,
                                    [&](std::size_t i, std::size_t /*index*/, const BodySummary& body) {
                                      return is_safe(body, ambient_bound_ * body.exposure + speed_at(i, body));
                                    });
  }

  void sample_all_wind() {
    for (const std::size_t index : Span<std::size_t>{to_sample_.indices, to_sample_.count}) {
      if (state_.summaries[index].is_sheltered) watch_sleeper(state_, index);
    }
    filter<&Waker::read_bodies>(
        to_sample_, WindScope::Waking, to_read_, [&](std::size_t i, std::size_t index, const BodySummary& body) {
          return is_safe(body, speed_at(i, body)) ||
                 !differs(sampler_.wind(i), state_.bodies[index].memory.judged_wind, body.radius);
        });
  }

  void read_bodies() {
    const Span<std::size_t> indices = to_read_.take();
    if (indices.size == 0) return;
    EngineHandle handles[Queue::capacity];
    for (std::size_t i = 0; i < indices.size; ++i) handles[i] = state_.handles[indices[i]];
    state_.engine.read(handles, indices.size, Presence::Asleep, bodies_, state_.engine.user);
    for (std::size_t i = 0; i < indices.size; ++i) {
      if (bodies_[i].presence == Presence::Asleep)
        bodies_[i].gravity = apparent_gravity(state_.options, state_.bodies[indices[i]].placed, bodies_[i]);
      refresh(indices[i], bodies_[i]);
    }

    // Only wind inside a focus triggers the check, but the load uses the full wind.
    Wind triggers[Queue::capacity];
    std::size_t triggered[Queue::capacity];
    std::size_t places[Queue::capacity];
    std::size_t count = 0;
    sample(indices, WindScope::Waking);
    for (std::size_t i = 0; i < indices.size; ++i) triggers[i] = sampler_.wind(i);
    for (std::size_t i = 0; i < indices.size; ++i) {
      if (bodies_[i].presence != Presence::Asleep) continue;
      const BodySummary& summary = state_.summaries[indices[i]];
      const Wind& wind = triggers[i] = wind_on(indices[i], bodies_[i], WindScope::Waking, triggers[i]);
      if (is_safe(summary,
                  norm(vector_of<float>(wind.velocity)) + norm(vector_of<float>(wind.spin)) * summary.radius) ||
          !differs(wind, state_.bodies[indices[i]].memory.judged_wind, summary.radius))
        continue;
      triggered[count] = indices[i];
      places[count++] = i;
    }
    Wind winds[Queue::capacity];
    sample({triggered, count}, WindScope::All);
    for (std::size_t k = 0; k < count; ++k) winds[k] = sampler_.wind(k);
    for (std::size_t k = 0; k < count; ++k) {
      const EngineBody& body = bodies_[places[k]];
      judge(triggered[k], body, triggers[places[k]], wind_on(triggered[k], body, WindScope::All, winds[k]));
    }
  }

  /// `at_origin`, unless the body is long.
  Wind wind_on(std::size_t index, const EngineBody& body, WindScope scope, const Wind& at_origin) {
    const BodySummary& summary = state_.summaries[index];
    return summary.radius > long_radius_ ? wind_along(sampler_, scope, state_, index, body) : at_origin;
  }

  /// Brings what is known of a resting body up to date with the engine.
  void refresh(std::size_t index, const EngineBody& body) {
    BodySummary& summary = state_.summaries[index];
    AttachedBody& attached = state_.bodies[index];
    if (body.presence == Presence::Destroyed) state_.deferred[index] = deferred::Detach;
    if (body.presence == Presence::Idle) {
      summary.survey = Survey::Done;
      summary.safe_pressure = 3e38F;
      attached.memory.surveyed_weight = -1;
    }
    if (body.presence != Presence::Asleep) return;
    if (body.shape_stamp != attached.placed.shape_stamp) follow_shape(state_, index);

    const Sleeper sleeper = {state_.options, attached, body};
    const Position origin = origin_of(attached.placed, body);
    const V3d moved = vector_of<double>(origin) - vector_of<double>(std::exchange(summary.position, origin));
    if (norm(moved) > 0.01 * double{summary.radius} || sleeper.weight() != attached.memory.surveyed_weight) {
      attached.memory.history.ground = static_cast<float>(GroundState::Unknown);
      // The first weighing of a body that has just fallen asleep changes nothing of its balance.
      const float weighed = std::exchange(attached.memory.surveyed_weight, sleeper.weight());
      if (summary.survey != Survey::Due && weighed != sleeper.weight()) forget_balance(state_, index);
      request_survey(state_, index);
    }
    if (!may_survey(summary)) return;
    if (state_.engine.cast_ray != nullptr) {
      attached.memory.history.ground = static_cast<float>(
          probe_ground(state_.engine, state_.handles[index], body, attached.placed, true, attached.memory.ground));
    }
    if (summary.survey == Survey::Due || !sleeper.stands_as_guessed()) {
      const bool touches = attached.memory.history.ground == static_cast<float>(GroundState::Touching);
      const V3f down =
          touches ? vector_of<float>(attached.memory.ground.normal) * -1.0F : vector_of<float>(body.gravity);
      attached.memory.footprint =
          measure_footprint(state_.engine, state_.handles[index], body, attached.placed, to_vec3(down));
      summary.safe_pressure = sleeper.safe_pressure();
    }
    summary.survey = Survey::Done;
  }

  void judge(std::size_t index, const EngineBody& body, const Wind& trigger, const Wind& wind) {
    const BodySummary& summary = state_.summaries[index];
    // A blast would be over before a body woke in a later tick, so no limit holds for it.
    const bool is_blasted = blasts_.may_reach(summary.position, summary.radius);
    if (woken_ + sheltered_ >= state_.options.max_wakes && !is_blasted) return;
    if (Sleeper{state_.options, state_.bodies[index], body}.is_moved_by(wind)) {
      if (!is_blasted && !is_still_exposed(state_, index, body, sampler_)) {
        ++sheltered_;
        return;
      }
      state_.engine.wake(state_.handles[index], state_.engine.user);
      ++woken_;
    } else if (summary.survey == Survey::Done) {
      state_.bodies[index].memory.judged_wind = trigger;
    }
  }

  AirState& state_;
  const BlastBalls& blasts_;
  std::uint64_t cursor_, window_;
  WindSampler& sampler_;
  float ambient_bound_ = sampler_.ambient_bound();
  float long_radius_ = least_long_radius(sampler_.feature_size());
  std::uint32_t rounds_per_survey_ = 1, rounds_per_read_ = 1;
  std::size_t woken_ = 0;
  std::size_t sheltered_ = 0;  ///< Bodies that would have been woken, had a ray not found them shelter.
  Queue to_sample_locally_, to_sample_, to_read_;
  EngineBody bodies_[Queue::capacity];
};

}  // namespace
}  // namespace detail

std::size_t Air::begin_tick(double time) {
  if (state_ == nullptr) {
    time_ = time;
    tick_open_ = true;
    return 0;
  }
  detail::AirState& state = *state_;
  if (state.is_busy()) return 0;
  const detail::CallScope scope(state);
  const bool has_stepped = state.clock.time > state.clock.tick_time;
  const double last_tick = std::exchange(state.clock.tick_time, state.clock.time = time);
  state.tick_open = true;
  if (!has_stepped && engine_.wake != nullptr) detail::find_new_sleepers(state);
  const detail::BlastBalls blasts(options_.wind, std::min(last_tick, time), time,
                                  time + double{options_.wake_interval});
  detail::WindSampler sampler(options_.wind, time, options_.wake_interval, options_.steady_wind);
  update_shelter(state, blasts, sampler);
  const auto resting = static_cast<double>(state.handles.size() - state.awake_count);
  if (resting == 0 || engine_.wake == nullptr) return 0;
  const double by_clock = options_.wake_interval > 0 ? (time - last_tick) / double{options_.wake_interval} : 1;
  const double share = detail::clamped(by_clock, detail::least_checks / resting,
                                       std::min(static_cast<double>(options_.max_wake_checks) / resting, 1.0));
  std::size_t woken = detail::Waker(state, blasts, sampler, share).run();
  if (state.cloth_calls != nullptr)
    woken += state.cloth_calls->wake(state, last_tick, options_.max_wakes - std::min(woken, options_.max_wakes));
  detail::carry_out_deferred(state);
  return woken;
}

}  // namespace aerobake
