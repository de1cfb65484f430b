// Which bodies an `Air` has.
#include <algorithm>
#include <new>

#include "air/state.hpp"

namespace aerobake {
namespace {

using detail::AirState;
using detail::place_of;
using detail::Places;
using detail::Request;
using detail::Span;

constexpr Vec3 no_stretch = {1, 1, 1};

bool exists_in(const Engine& engine, EngineHandle handle) {
  return detail::read_one(engine, handle, Presence::Destroyed).presence != Presence::Destroyed;
}

Span<Part> parts_of(const detail::Entry& entry) {
  const detail::Extras* extras = entry.placed.extras;
  return extras == nullptr ? Span<Part>() : Span<Part>{extras->parts.begin(), extras->parts.size()};
}

template <class T>
void remove_at(detail::Buffer<T>& values, std::size_t index) {
  values[index] = values.end()[-1];
  values.cut_at(values.end() - 1);
}

struct Attacher {
  const Engine& engine;
  const Allocator& allocator;
  AirState& state;

  Status attach(EngineHandle handle, Request request, Span<Part> parts) const {
    if (!exists_in(engine, handle)) return Status::UnknownBody;
    const std::uint32_t place = state.places.find(handle);
    const bool fresh = place == Places::none;
    if (fresh && !(state.places.make_room() && state.handles.make_room(1) && state.entries.make_room(1) &&
                   state.requests.make_room(1) && state.chores.make_room(1)))
      return Status::OutOfMemory;
    detail::Extras* old = fresh ? nullptr : state.entries[place].placed.extras;
    detail::Placement placed;
    if (const Status status = place_body(engine, handle, parts, old, allocator, request, placed); status != Status::Ok)
      return status;
    if (!fresh) {
      release_extras(allocator, old);
      request.damping = state.requests[place].damping;
      state.requests[place] = request;
      state.entries[place].placed = placed;
      return Status::Ok;
    }
    request.damping = {};
    if (engine.exchange_damping != nullptr) engine.exchange_damping(handle, request.damping, engine.user);
    state.handles.push(handle);
    detail::Entry entry = {placed, {}};
    entry.memory.position = detail::read_one(engine, handle, Presence::Asleep).position;
    state.entries.push(entry);
    state.requests.push(request);
    state.chores.push(detail::Chore::None);
    state.places.note(state.handles.size() - 1);
    return Status::Ok;
  }

  /// Attaches a body again, with the parts that `edit` makes of its present ones.
  template <class Edit>
  Status change_parts(std::uint32_t place, const Edit& edit) const {
    Request request = state.requests[place];
    const Span<Part> present = parts_of(state.entries[place]);
    detail::Buffer<Part> parts(allocator);
    if (!parts.make_room(present.size + 2)) return Status::OutOfMemory;
    if (request.source) parts.push({request.source, {}, {}, no_stretch});
    for (const Part& part : present) parts.push(part);
    edit(parts);
    request.source = {};
    return attach(state.handles[place], request, {parts.begin(), parts.size()});
  }
};

}  // namespace

Air::Air(const Engine& engine, const AirOptions& options)
    : engine_(engine), options_(options), allocator_(options.allocator) {}

Air::~Air() {
  if (state_ == nullptr) return;
  for (const detail::Entry& entry : state_->entries) release_extras(allocator_, entry.placed.extras);
  state_->~AirState();
  detail::release(allocator_, state_);
}

Status Air::prepare() {
  if (engine_.read == nullptr || engine_.push == nullptr) return Status::InvalidArgument;
  if (state_ != nullptr) return Status::Ok;
  void* memory = detail::allocate(allocator_, sizeof(AirState));
  if (memory == nullptr) return Status::OutOfMemory;
  state_ = new (memory) AirState(allocator_);
  return Status::Ok;
}

Status Air::attach(EngineHandle handle, const Body& body, const AttachOptions& options) {
  if (const Status status = prepare(); status != Status::Ok) return status;
  return Attacher{engine_, allocator_, *state_}.attach(handle, {body, options}, {});
}

Status Air::attach(EngineHandle handle, const Part* parts, std::size_t count, const AttachOptions& options) {
  if (const Status status = prepare(); status != Status::Ok) return status;
  return Attacher{engine_, allocator_, *state_}.attach(handle, {{}, options}, {parts, parts != nullptr ? count : 0});
}

Status Air::add_part(EngineHandle handle, const Part& part) {
  const std::uint32_t place = place_of(state_, handle);
  if (place == Places::none) return Status::UnknownBody;
  return Attacher{engine_, allocator_, *state_}.change_parts(place,
                                                             [&](detail::Buffer<Part>& parts) { parts.push(part); });
}

Status Air::remove_part(EngineHandle handle, std::size_t index) {
  const std::uint32_t place = place_of(state_, handle);
  if (place == Places::none) return Status::UnknownBody;
  const std::size_t count = std::max<std::size_t>(parts_of(state_->entries[place]).size, 1);
  if (index >= count) return Status::UnknownBody;
  if (count == 1) return detach(handle);
  return Attacher{engine_, allocator_, *state_}.change_parts(place, [&](detail::Buffer<Part>& parts) {
    parts.cut_at(std::copy(parts.begin() + index + 1, parts.end(), parts.begin() + index));
  });
}

Status Air::detach(EngineHandle handle) {
  const std::uint32_t place = place_of(state_, handle);
  if (place == Places::none) return Status::UnknownBody;
  AirState& state = *state_;
  if (engine_.exchange_damping != nullptr && exists_in(engine_, handle))
    engine_.exchange_damping(handle, state.requests[place].damping, engine_.user);
  release_extras(allocator_, state.entries[place].placed.extras);
  state.places.forget(handle);
  state.handles[place] = state.handles.end()[-1];
  if (place + 1 < state.handles.size()) state.places.note(place);
  remove_at(state.handles, place);
  remove_at(state.entries, place);
  remove_at(state.requests, place);
  remove_at(state.chores, place);
  return Status::Ok;
}

Status Air::set_angle(EngineHandle handle, std::string_view control, float angle) {
  const std::uint32_t place = place_of(state_, handle);
  if (place == Places::none) return Status::UnknownBody;
  const detail::Placement& placed = state_->entries[place].placed;
  const std::uint32_t index = placed.body.find_control(control);
  if (index == no_control) return Status::UnknownBody;
  placed.extras->angles[index] = angle;
  return Status::Ok;
}

Status Air::set_water(EngineHandle handle, const std::optional<Water>& water) {
  const std::uint32_t place = place_of(state_, handle);
  if (place == Places::none) return Status::UnknownBody;
  state_->entries[place].memory.has_water = water ? 1 : 0;
  state_->entries[place].memory.water = water.value_or(Water());
  return Status::Ok;
}

Status Air::set_exposure(EngineHandle handle, float exposure) {
  const std::uint32_t place = place_of(state_, handle);
  if (place == Places::none) return Status::UnknownBody;
  if (!(exposure >= 0 && exposure < 3e38F)) return Status::InvalidArgument;
  state_->entries[place].memory.exposure = exposure;
  return Status::Ok;
}

Status Air::break_into(EngineHandle whole, Strided<const AirPiece> pieces, std::size_t count) {
  if (!pieces && count > 0) return Status::InvalidArgument;
  const auto piece_at = [](std::size_t index, const void* all) {
    return (*static_cast<const Strided<const AirPiece>*>(all))[index];
  };
  return break_into(whole, count, piece_at, &pieces);
}

Status Air::break_into(EngineHandle whole, std::size_t count, AirPiece (*piece_at)(std::size_t index, const void* user),
                       const void* user) {
  const std::uint32_t place = place_of(state_, whole);
  if (place == Places::none || !exists_in(engine_, whole)) return Status::UnknownBody;
  if (piece_at == nullptr) return Status::InvalidArgument;
  Request request = state_->requests[place];
  request.options.center_of_mass_body = std::optional<Vec3>();
  // The pieces' shapes may have been made from stretched points, and then do not tell.
  request.expected = request.stretch;
  const float exposure = state_->entries[place].memory.exposure;
  detach(whole);
  Status worst = Status::Ok;
  for (std::size_t i = 0; i < count; ++i) {
    const AirPiece piece = piece_at(i, user);
    request.source = piece.body;
    const Status status = Attacher{engine_, allocator_, *state_}.attach(piece.handle, request, {});
    if (status != Status::Ok) {
      worst = status == Status::OutOfMemory ? status : Status::InvalidArgument;
      continue;
    }
    set_exposure(piece.handle, exposure);
    if (engine_.inherit_motion != nullptr) engine_.inherit_motion(piece.handle, whole, engine_.user);
  }
  return worst;
}

std::size_t Air::swap_bank(const Bank& from, const Bank& to, Status* /*status*/) {
  std::size_t missing = 0;
  const auto swapped = [&](const Body& body) { return from.holds(body) ? to.find(body.name()) : body; };
  for (std::size_t i = attached_count(); i-- > 0;) {
    const Attacher attacher = {engine_, allocator_, *state_};
    const Span<Part> present = parts_of(state_->entries[i]);
    Status status = Status::Ok;
    if (Request request = state_->requests[i]; from.holds(request.source)) {
      request.source = swapped(request.source);
      status = attacher.attach(state_->handles[i], request, {});
    } else if (std::any_of(present.begin(), present.end(), [&](const Part& part) { return from.holds(part.body); })) {
      status = attacher.change_parts(static_cast<std::uint32_t>(i), [&](detail::Buffer<Part>& parts) {
        for (Part& part : parts) part.body = swapped(part.body);
      });
    }
    if (status == Status::Ok) continue;
    detach(state_->handles[i]);
    ++missing;
  }
  return missing;
}

std::size_t Air::attached_count() const { return state_ == nullptr ? 0 : state_->handles.size(); }

}  // namespace aerobake
