// An `Air`'s state as bytes: its clock, a key for each body, and then each body's record and its controls' angles.
#include <algorithm>
#include <utility>

#include "air/awake_set.hpp"
#include "air/saved_air.hpp"

namespace aerobake {
namespace detail {
namespace {

Span<float> angles_of(const AttachedBody& attached) {
  const Extras* extras = attached.placed.extras;
  return extras == nullptr ? Span<float>() : Span<float>{extras->angles.begin(), extras->angles.size()};
}

/// Of the engine's body and of what is attached to it. Measures are left out, so that a saved game outlives a new bake.
std::uint64_t key_of(const AirState& state, std::size_t index) {
  const Engine& engine = state.engine;
  const EngineHandle handle = state.handles[index];
  const AttachedBody& attached = state.bodies[index];
  const std::uint64_t identity[] = {engine.identify != nullptr ? engine.identify(handle, engine.user) : handle,
                                    angles_of(attached).size};
  std::uint64_t key = xxh64(identity, sizeof identity, 0);
  const auto add = [&](const Body& body) { key = xxh64(body.name(), std::strlen(body.name()), key); };
  add(attached.request.source);
  if (const Extras* extras = attached.placed.extras) {
    for (const Part& part : extras->parts) add(part.body);
  }
  return key;
}

struct Keyed {
  std::uint64_t key;
  std::size_t index;

  bool operator<(const Keyed& other) const { return key != other.key ? key < other.key : index < other.index; }
};

/// Finds the present index of each saved body, in `order`. It stays empty if all are in their saved order.
Status match_bodies(const AirState& state, const char* keys, Buffer<std::size_t>& order) {
  const std::size_t count = state.handles.size();
  const auto saved_key = [&](std::size_t i) {
    std::uint64_t key = 0;
    std::memcpy(&key, keys + i * sizeof key, sizeof key);
    return key;
  };
  std::size_t same = 0;
  while (same < count && saved_key(same) == key_of(state, same)) ++same;
  if (same == count) return Status::Ok;

  Buffer<Keyed> saved(state.allocator);
  Buffer<Keyed> present(state.allocator);
  if (!saved.make_room(count) || !present.make_room(count) || !order.make_room(count)) return Status::OutOfMemory;
  for (std::size_t i = 0; i < count; ++i) {
    saved.push({saved_key(i), i});
    present.push({key_of(state, i), i});
    order.push(0);
  }
  for (Buffer<Keyed>* list : {&saved, &present}) {
    std::make_heap(list->begin(), list->end());
    std::sort_heap(list->begin(), list->end());
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (saved[i].key != present[i].key) return Status::ForeignState;
    order[saved[i].index] = present[i].index;
  }
  return Status::Ok;
}

/// Puts the bodies in their saved order, so that the next rollback finds them there and need not allocate. Each cycle
/// of the permutation is walked once.
void reorder(AirState& state, Buffer<std::size_t>& order) {
  for (std::size_t start = 0; start < order.size(); ++start) {
    std::size_t at = start;
    while (order[at] != start) {
      const std::size_t from = std::exchange(order[at], at);
      std::swap(state.handles[at], state.handles[from]);
      std::swap(state.summaries[at], state.summaries[from]);
      std::swap(state.bodies[at], state.bodies[from]);
      at = from;
    }
    order[at] = at;
  }
  for (std::size_t i = 0; i < order.size(); ++i) relink_lane(state, i);
  if (order.size() > 0) state.indices.rebuild();
}

SavedBody saved_body(const AirState& state, std::size_t index) {
  const BodySummary& summary = state.summaries[index];
  SavedBody saved = {summary.position,      state.bodies[index].memory,
                     summary.safe_pressure, summary.exposure,
                     summary.phase,         summary.survey};
  if (summary.lane == no_lane || (state.deferred[index] & deferred::Rest) != 0) return saved;
  const AwakeBlock& block = state.blocks[summary.lane / block_lanes];
  const std::size_t lane = summary.lane % block_lanes;
  saved.position = {block.positions[0][lane], block.positions[1][lane], block.positions[2][lane]};
  saved.memory.history = block.history.get(lane);
  saved.memory.awake = 1;
  return saved;
}

void restore_body(AirState& state, std::size_t index, SavedBody saved) {
  BodySummary& summary = state.summaries[index];
  const bool awake = std::exchange(saved.memory.awake, 0) != 0;
  // Any bytes with a sound checksum must be safe.
  saved.memory.history.ground = clamped(saved.memory.history.ground, 0.0F, static_cast<float>(GroundState::Touching));
  state.bodies[index].memory = saved.memory;
  summary.position = saved.position;
  summary.safe_pressure = saved.safe_pressure;
  summary.exposure = saved.exposure;
  summary.phase = saved.phase;
  summary.survey = saved.survey;
  if (summary.lane == no_lane) {
    if (awake) give_lane(state, index);
  } else if (awake) {
    write_state(state, index, state.blocks[summary.lane / block_lanes], summary.lane % block_lanes);
  } else {
    free_lane(state, index);
  }
}

}  // namespace
}  // namespace detail

std::size_t Air::save(void* bytes, std::size_t capacity) const {
  std::optional<detail::CallScope> scope;
  if (state_ != nullptr) scope.emplace(*state_);
  const std::size_t count = state_ != nullptr ? state_->handles.size() : 0;
  const auto write = [&](void* to) {
    detail::StateWriter out(to, capacity, detail::air_tag, detail::air_version);
    out.put(detail::SavedClock{state_ != nullptr ? state_->clock : detail::AirClock{time_}, count});
    for (std::size_t i = 0; i < count; ++i) out.put(to == nullptr ? 0 : detail::key_of(*state_, i));
    for (std::size_t i = 0; i < count; ++i) {
      out.put(to == nullptr ? detail::SavedBody() : detail::saved_body(*state_, i));
      for (const float angle : detail::angles_of(state_->bodies[i])) out.put(angle);
    }
    return out.finish();
  };
  const std::size_t size = write(nullptr);
  return bytes != nullptr && size <= capacity ? write(bytes) : size;
}

Status Air::restore(const void* bytes, std::size_t size) {
  detail::StateReader in(bytes, size, detail::air_tag, detail::air_version);
  const detail::SavedClock saved = read_clock(in);
  if (in.status() != Status::Ok) return in.status();
  if (const Status status = prepare(); status != Status::Ok) return status;
  detail::AirState& state = *state_;
  const detail::CallScope scope(state);
  const std::size_t count = attached_count();
  if (saved.body_count != count) return Status::ForeignState;
  const char* keys = in.take(count * sizeof(std::uint64_t));
  if (keys == nullptr) return in.status();
  detail::Buffer<std::size_t> order(allocator_);
  if (const Status status = detail::match_bodies(state, keys, order); status != Status::Ok) return status;
  std::size_t expected = 0;
  for (const detail::AttachedBody& attached : state.bodies)
    expected += saved_body_bytes(in) + detail::angles_of(attached).size * sizeof(float);
  if (in.left() != expected) return Status::DamagedState;

  detail::reorder(state, order);
  for (std::size_t i = 0; i < count; ++i) {
    detail::restore_body(state, i, read_body(in, saved.clock, state.summaries[i].phase));
    for (std::size_t k = 0; k < detail::angles_of(state.bodies[i]).size; ++k)
      state.bodies[i].placed.extras->angles[k] = in.get<float>();
  }
  state.clock = saved.clock;
  state.surveys_due = true;
  return Status::Ok;
}

}  // namespace aerobake
