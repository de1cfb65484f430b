// An `Air`'s state as bytes: its clock, and then for each body a key, its memory and its controls' angles.
#include <algorithm>
#include <utility>

#include "air/state.hpp"
#include "bank/saved_state.hpp"

namespace aerobake {
namespace {

using detail::AirState;

constexpr std::uint32_t air_tag = 0x52494161;  // "aAIR"
constexpr std::uint32_t air_version = 1;

detail::Span<float> angles_of(const detail::Entry& entry) {
  const detail::Extras* extras = entry.placed.extras;
  return extras == nullptr ? detail::Span<float>() : detail::Span<float>{extras->angles.begin(), extras->angles.size()};
}

/// Of the engine's body and of what is attached to it. Measures are left out, so that a saved game outlives a new bake.
std::uint64_t key_of(const Engine& engine, const AirState& state, std::size_t place) {
  const EngineHandle handle = state.handles[place];
  const std::uint64_t identity[] = {engine.identify != nullptr ? engine.identify(handle, engine.user) : handle,
                                    angles_of(state.entries[place]).size};
  std::uint64_t key = detail::xxh64(identity, sizeof identity, 0);
  const auto add = [&](const Body& body) { key = detail::xxh64(body.name(), std::strlen(body.name()), key); };
  add(state.requests[place].source);
  if (const detail::Extras* extras = state.entries[place].placed.extras) {
    for (const Part& part : extras->parts) add(part.body);
  }
  return key;
}

struct Keyed {
  std::uint64_t key;
  std::size_t place;

  bool operator<(const Keyed& other) const { return key != other.key ? key < other.key : place < other.place; }
};

/// Finds the present place of each saved body, in `order`. It stays empty if all are in their saved places.
Status match_bodies(const Engine& engine, const AirState& state, const char* keys, const Allocator& allocator,
                    detail::Buffer<std::size_t>& order) {
  const std::size_t count = state.handles.size();
  const auto saved_key = [&](std::size_t i) {
    std::uint64_t key = 0;
    std::memcpy(&key, keys + i * sizeof key, sizeof key);
    return key;
  };
  std::size_t same = 0;
  while (same < count && saved_key(same) == key_of(engine, state, same)) ++same;
  if (same == count) return Status::Ok;

  detail::Buffer<Keyed> saved(allocator);
  detail::Buffer<Keyed> present(allocator);
  if (!saved.make_room(count) || !present.make_room(count) || !order.make_room(count)) return Status::OutOfMemory;
  for (std::size_t i = 0; i < count; ++i) {
    saved.push({saved_key(i), i});
    present.push({key_of(engine, state, i), i});
    order.push(0);
  }
  for (detail::Buffer<Keyed>* list : {&saved, &present}) {
    std::make_heap(list->begin(), list->end());
    std::sort_heap(list->begin(), list->end());
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (saved[i].key != present[i].key) return Status::ForeignState;
    order[saved[i].place] = present[i].place;
  }
  return Status::Ok;
}

/// Bodies wake in their order, so that is state too. Each cycle of the permutation is walked once.
void reorder(AirState& state, detail::Buffer<std::size_t>& order) {
  for (std::size_t start = 0; start < order.size(); ++start) {
    std::size_t at = start;
    while (order[at] != start) {
      const std::size_t from = std::exchange(order[at], at);
      std::swap(state.handles[at], state.handles[from]);
      std::swap(state.entries[at], state.entries[from]);
      std::swap(state.requests[at], state.requests[from]);
      at = from;
    }
    order[at] = at;
  }
  if (order.size() > 0) state.places.rebuild();
}

struct Clock {
  double time = 0, tick_time = 0;
  float last_dt = 0;
  std::uint32_t step = 1, next_check = 0, count = 0;
};

}  // namespace

std::size_t Air::save(void* bytes, std::size_t capacity) const {
  const std::size_t count = state_ == nullptr ? 0 : state_->handles.size();
  const auto write = [&](void* to) {
    detail::StateWriter out(to, capacity, air_tag, air_version);
    out.put(state_ == nullptr ? Clock{time_}
                              : Clock{time_, state_->tick_time, state_->last_dt, state_->step, state_->next_check,
                                      static_cast<std::uint32_t>(count)});
    for (std::size_t i = 0; i < count; ++i) out.put(to == nullptr ? 0 : key_of(engine_, *state_, i));
    for (std::size_t i = 0; i < count; ++i) {
      out.put(state_->entries[i].memory);
      for (const float angle : angles_of(state_->entries[i])) out.put(angle);
    }
    return out.finish();
  };
  const std::size_t size = write(nullptr);
  return bytes != nullptr && size <= capacity ? write(bytes) : size;
}

Status Air::restore(const void* bytes, std::size_t size) {
  detail::StateReader in(bytes, size, air_tag, air_version);
  const auto clock = in.get<Clock>();
  if (in.status() != Status::Ok) return in.status();
  if (clock.count != attached_count()) return Status::ForeignState;
  if (const Status status = prepare(); status != Status::Ok) return status;
  const char* keys = in.take(clock.count * sizeof(std::uint64_t));
  if (keys == nullptr) return in.status();
  detail::Buffer<std::size_t> order(allocator_);
  if (const Status status = match_bodies(engine_, *state_, keys, allocator_, order); status != Status::Ok)
    return status;
  std::size_t expected = 0;
  for (const detail::Entry& entry : state_->entries)
    expected += sizeof entry.memory + angles_of(entry).size * sizeof(float);
  if (in.left() != expected) return Status::DamagedState;

  reorder(*state_, order);
  for (detail::Entry& entry : state_->entries) {
    entry.memory = in.get<detail::AirMemory>();
    for (std::size_t k = 0; k < angles_of(entry).size; ++k) entry.placed.extras->angles[k] = in.get<float>();
  }
  time_ = clock.time;
  state_->tick_time = clock.tick_time;
  state_->last_dt = clock.last_dt;
  state_->step = clock.step;
  state_->next_check = clock.next_check;
  return Status::Ok;
}

}  // namespace aerobake
