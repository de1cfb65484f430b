// Making, moving, fading and removing volumes.
#include <algorithm>
#include <type_traits>
#include <utility>

#include "bank/validate.hpp"
#include "wind/encoder.hpp"
#include "wind/slots.hpp"

namespace aerobake {
using namespace detail;  // NOLINT(google-build-using-namespace)
namespace {

/// What all kinds share. With a `birth`, it may take the place of a volume that is spent by then.
AEROBAKE_NOINLINE Status add_encoded(WindState& state, const Axes& axes, const void* description,
                                     Volume* (*encode_it)(const void*, const Encoder&), const double* birth,
                                     WindId* id) {
  const Slot* spent = birth != nullptr ? spent_slot(state, *birth) : nullptr;
  const std::size_t index = spent != nullptr ? number_of(state, *spent) : free_slots(state, 1);
  if (index == SIZE_MAX) return Status::OutOfMemory;
  void* spare = spent != nullptr ? const_cast<Volume*>(spent->volume) : nullptr;
  const Volume* volume = encode_it(description, {state.allocator, AxisMap(axes), spare});
  if (volume == nullptr) return Status::OutOfMemory;
  const Slot& slot = occupy(state, index, *volume, 0);
  if (id != nullptr) *id = id_of(state, slot);
  return Status::Ok;
}

}  // namespace

WindField::WindField(const Axes& axes, const Allocator& allocator) : axes_(axes), allocator_(allocator) {}

WindField::WindField(WindField&& other) noexcept
    : axes_(other.axes_),
      allocator_(other.allocator_),
      focus_(other.focus_),
      focus_count_(std::exchange(other.focus_count_, 0)),
      state_(std::exchange(other.state_, nullptr)) {}

WindField& WindField::operator=(WindField&& other) noexcept {
  WindField taken(std::move(other));
  axes_ = taken.axes_;
  focus_ = taken.focus_;
  focus_count_ = taken.focus_count_;
  std::swap(allocator_, taken.allocator_);
  std::swap(state_, taken.state_);
  return *this;
}

WindField::~WindField() { destroy(allocator_, state_); }

Status WindField::prepare() {
  if (validate_axes({axes_.data(), axes_.size()}) != Status::Ok) return Status::InvalidArgument;
  if (state_ == nullptr) state_ = create<WindState>(allocator_);
  return state_ == nullptr ? Status::OutOfMemory : Status::Ok;
}

WindId WindField::find(std::string_view name) const {
  if (state_ == nullptr || name.empty()) return WindId::None;
  for (const Slot& slot : state_->slots) {
    if (slot.volume != nullptr && slot.name == name) return id_of(*state_, slot);
  }
  return WindId::None;
}

template <class Description>
Status WindField::add_described(const Description& description, WindId* id) {
  if (check_volume(description)) return Status::InvalidArgument;
  if (const Status status = prepare(); status != Status::Ok) return status;
  const double* birth = nullptr;
  if constexpr (std::is_same_v<Description, Blast>) birth = &description.birth;
  const auto encode_it = [](const void* given, const Encoder& encoder) {
    return encode(*static_cast<const Description*>(given), encoder);
  };
  return add_encoded(*state_, axes_, &description, encode_it, birth, id);
}

#define AEROBAKE_KIND(Kind, word) \
  Status WindField::add(const Kind& description, WindId* id) { return add_described(description, id); }
AEROBAKE_WIND_KINDS(AEROBAKE_KIND)
#undef AEROBAKE_KIND

Status WindField::remove(WindId id) {
  Slot* slot = slot_of(state_, id);
  if (slot == nullptr) return Status::UnknownVolume;
  vacate(*state_, *slot);
  return Status::Ok;
}

Status WindField::move(WindId id, const Position& position, const Vec3& velocity, double time) {
  Slot* slot = slot_of(state_, id);
  if (slot == nullptr) return Status::UnknownVolume;
  const AxisMap axes(axes_);
  const V3d place = axes.to_authored(vector_of<double>(position));
  const V3d travel = axes.to_authored(vector_of<double>(velocity));
  if (!is_sound(norm(place)) || !is_sound(norm(travel)) || !is_sound(time)) return Status::InvalidArgument;

  if (slot->lag_seconds > 0) slot->lag = slot->position_at(time) + slot->lag_at(time) - place;
  slot->position = place;
  slot->velocity = travel;
  slot->moved_at = time;
  slot->moved = true;
  slot->grid = 0;
  reindex(*state_, *slot);
  return Status::Ok;
}

Status WindField::place(WindId id, const Position& position, const Vec3& velocity, double time) {
  if (const Status status = move(id, position, velocity, time); status != Status::Ok) return status;
  Slot& slot = *slot_of(state_, id);
  slot.lag = {0, 0, 0};
  reindex(*state_, slot);
  return Status::Ok;
}

Status WindField::fade(WindId id, float strength, float seconds, double time) {
  Slot* slot = slot_of(state_, id);
  if (slot == nullptr) return Status::UnknownVolume;
  if (!(strength >= 0 && seconds >= 0) || !is_sound(strength + seconds) || !is_sound(time))
    return Status::InvalidArgument;
  slot->fade_from = slot->strength_at(time);
  slot->fade_to = strength;
  slot->fade_seconds = seconds;
  slot->faded_at = time;
  slot->faded = true;
  return Status::Ok;
}

Status WindField::set_mask(WindId id, std::uint32_t mask) {
  Slot* slot = slot_of(state_, id);
  if (slot == nullptr) return Status::UnknownVolume;
  slot->mask = mask;
  slot->masked = true;
  return Status::Ok;
}

Status WindField::set_foci(const Focus* foci, std::size_t count) {
  if (count > 0 && (foci == nullptr || !std::all_of(foci, foci + count, is_sound_focus)))
    return Status::InvalidArgument;
  if (count > 1) {
    if (const Status status = prepare(); status != Status::Ok) return status;
    Buffer<Focus>& kept = state_->foci;
    if (!kept.make_room(count - std::min(count, kept.size()))) return Status::OutOfMemory;
    kept.cut_at(kept.begin());
    for (std::size_t i = 0; i < count; ++i) kept.push(foci[i]);
  }
  if (count == 1) focus_ = *foci;
  focus_count_ = count;
  return Status::Ok;
}

void WindField::set_focus(const Position& position, float radius) {
  focus_ = is_sound_focus({position, radius}) ? Focus{position, radius} : Focus();
  focus_count_ = 1;
}

const Focus* WindField::foci() const { return focus_count_ > 1 ? state_->foci.begin() : &focus_; }

Status WindField::index_tunnels() {
  if (const Status status = prepare(); status != Status::Ok) return status;
  GridBuilder* builder = state_->grids.make_room(1) ? build_grid(allocator_, state_->slots, is_still_tunnel) : nullptr;
  if (builder == nullptr) return Status::OutOfMemory;
  adopt_grid(*state_, builder);
  return Status::Ok;
}

float WindField::feature_size() const { return state_ == nullptr ? no_feature : state_->extremes.of_all().feature; }

Status WindField::center(WindId id, float share, double time, Position& center) const {
  const Slot* slot = slot_of(state_, id);
  if (slot == nullptr) return Status::UnknownVolume;
  if (!is_sound(share) || !is_sound(time)) return Status::InvalidArgument;
  V3d point = slot->position_at(time);
  if (const auto offset = model_of(slot->volume->kind).center)
    point = point + offset(*slot, std::clamp(share, 0.0F, 1.0F), time);
  center = AxisMap(axes_).to_game(to_position(point));
  return Status::Ok;
}

}  // namespace aerobake
