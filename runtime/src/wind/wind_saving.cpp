// A field's state as bytes: its axes, foci, banks and slots, and then the order in which volumes are summed.
// Grids and bounds are not saved, since they follow from the rest.
#include <algorithm>
#include <utility>

#include "bank/saved_state.hpp"
#include "wind/slots.hpp"

namespace aerobake {
namespace {

using namespace detail;  // NOLINT(google-build-using-namespace)

constexpr std::uint32_t wind_tag = 0x444E4957;  // "WIND"
constexpr std::uint32_t wind_version = 1;

/// What follows a slot's generation. A free slot has none of these.
enum SlotFlag : std::uint8_t {
  OwnVolume = 1,
  BankVolume = 2,
  WasMoved = 4,
  WasFaded = 8,
  WasMasked = 16,
  InOwnGrid = 32,
  InBankGrid = 64,
};

void write_slot(const WindState& state, const Slot& slot, StateWriter& out) {
  out.put(slot.generation);
  if (slot.volume == nullptr) return out.put(std::uint8_t{0});
  const int grid = slot.grid == state.own_grid_id ? InOwnGrid : InBankGrid;
  out.put(static_cast<std::uint8_t>((slot.bank == nullptr ? OwnVolume : BankVolume) | (slot.moved ? WasMoved : 0) |
                                    (slot.faded ? WasFaded : 0) | (slot.masked ? WasMasked : 0) |
                                    (slot.grid != 0 ? grid : 0)));
  if (slot.moved) {
    for (const V3d* vector : {&slot.position, &slot.velocity, &slot.lag}) out.put(*vector);
    out.put(slot.moved_at);
  }
  if (slot.faded) {
    for (const float value : {slot.fade_from, slot.fade_to, slot.fade_seconds}) out.put(value);
    out.put(slot.faded_at);
  }
  if (slot.masked) out.put(slot.mask);
  if (slot.bank == nullptr) return out.put_bytes(slot.volume, static_cast<std::size_t>(volume_bytes(*slot.volume)));
  std::uint32_t bank = 0;
  while (state.banks[bank].bytes != slot.bank) ++bank;
  out.put(bank);
  out.put(slot.record);
}

/// Reads into a fresh state, so that the field stays as it is until all is known to be sound.
class WindRestorer {
 public:
  WindRestorer(StateReader& in, WindState& present, WindState& fresh) : in_(in), present_(present), fresh_(fresh) {}

  Status status() const { return status_ != Status::Ok ? status_ : in_.status(); }

  void read_all() {
    read_foci();
    read_banks();
    const std::size_t count = read_count(fresh_.slots, sizeof(std::uint32_t) + sizeof(SlotFlag));
    require(fresh_.index.reserve(count) && fresh_.extremes.reserve(count), Status::OutOfMemory);
    for (std::size_t i = 0; i < count && is_ok(); ++i) read_slot(i);
    read_scan_order();
    if (require(in_.left() == 0)) find_grids();
  }

 private:
  /// Grids are numbered afresh: the field's own, and then one for each bank.
  static constexpr std::uint32_t own_grid = 1;
  static constexpr std::uint32_t first_bank_grid = 2;
  static constexpr std::uint32_t not_yet_scanned = UINT32_MAX;

  AEROBAKE_NOINLINE bool is_ok() const { return status() == Status::Ok; }
  /// Keeps the first failure.
  AEROBAKE_NOINLINE bool require(bool sound, Status failure = Status::DamagedState) {
    if (!sound && is_ok()) status_ = failure;
    return is_ok();
  }

  /// A count that the bytes left can hold, so that a false one cannot ask for much memory.
  template <class T>
  std::size_t read_count(Buffer<T>& room, std::size_t least_bytes) {
    const std::size_t count = in_.get<std::uint32_t>();
    return require(count <= in_.left() / least_bytes) && require(room.make_room(count), Status::OutOfMemory) ? count
                                                                                                             : 0;
  }

  void read_foci() {
    for (std::size_t left = read_count(fresh_.foci, sizeof(Position) + sizeof(float)); left > 0; --left) {
      const Focus focus = {in_.get<Position>(), in_.get<float>()};
      require(is_sound_focus(focus));
      fresh_.foci.push(focus);
    }
  }

  void read_banks() {
    const std::size_t count = read_count(fresh_.banks, sizeof(std::uint64_t) + sizeof(std::uint32_t));
    if (!require(count == present_.banks.size(), Status::ForeignState)) return;
    for (const AddedBank& bank : present_.banks) fresh_.banks.push(bank);
    for (AddedBank& bank : fresh_.banks) {
      const auto checksum = in_.get<std::uint64_t>();
      AddedBank* found = &bank;
      while (found != fresh_.banks.end() && found->checksum != checksum) ++found;
      if (!require(found != fresh_.banks.end(), Status::ForeignState)) return;
      std::swap(bank, *found);
      bank.first_slot = in_.get<std::uint32_t>();
    }
  }

  void read_slot(std::size_t index) {
    fresh_.slots.push({});
    Slot& slot = fresh_.slots[index];
    slot.generation = in_.get<std::uint32_t>();
    const auto flags = in_.get<std::uint8_t>();
    const auto has = [&](SlotFlag flag) { return (flags & flag) != 0; };
    if (flags == 0 || !require(slot.generation != 0 && flags < 2 * InBankGrid && has(OwnVolume) != has(BankVolume)))
      return;

    slot.moved = has(WasMoved);
    slot.faded = has(WasFaded);
    slot.masked = has(WasMasked);
    if (slot.moved) read_move(slot);
    if (slot.faded) read_fade(slot);
    if (slot.masked) slot.mask = in_.get<std::uint32_t>();
    slot.grid = has(InOwnGrid) ? own_grid : not_yet_scanned;
    has(OwnVolume) ? read_own_volume(slot) : read_bank_volume(slot, index, has(InBankGrid));
    if (!require(!has(InBankGrid) || (has(BankVolume) && !has(InOwnGrid) && !slot.moved))) return;
    if (slot.grid == not_yet_scanned) {
      ++unscanned_;
    } else {
      require(slot.volume->kind == WindKind::Tunnel && dot(slot.velocity, slot.velocity) == 0 &&
              (slot.grid != own_grid || fits_a_grid(*slot.volume)));
    }
  }

  void read_move(Slot& slot) {
    for (V3d* vector : {&slot.position, &slot.velocity, &slot.lag}) *vector = in_.get<V3d>();
    slot.moved_at = in_.get<double>();
    // A lag sums products of sound speeds and times, so it can be far larger than either.
    require(is_sound(norm(slot.position)) && is_sound(norm(slot.velocity)) && is_sound(slot.moved_at) &&
            norm(slot.lag) < 1e60);
  }

  void read_fade(Slot& slot) {
    for (float* value : {&slot.fade_from, &slot.fade_to, &slot.fade_seconds}) {
      *value = in_.get<float>();
      require(*value >= 0 && is_sound(*value));
    }
    slot.faded_at = in_.get<double>();
    require(is_sound(slot.faded_at));
  }

  void read_own_volume(Slot& slot) {
    const auto header = in_.get<Volume>();
    if (!require(name_of(header.kind) != nullptr) || !require(volume_bytes(header) - sizeof header <= in_.left()))
      return;
    const auto bytes = static_cast<std::size_t>(volume_bytes(header));
    const char* rest = in_.take(bytes - sizeof header);
    auto* volume = static_cast<Volume*>(allocate(fresh_.allocator, bytes));
    slot.volume = volume;  // The fresh state frees it from here on.
    require(volume != nullptr, Status::OutOfMemory);
    if (volume == nullptr) return;
    std::memcpy(volume, rest - sizeof header, bytes);
    if (require(validate_volume(*volume, bytes) == Status::Ok)) seat(fresh_, slot, *volume);
  }

  void read_bank_volume(Slot& slot, std::size_t index, bool in_its_grid) {
    const auto number = in_.get<std::uint32_t>();
    const auto record = in_.get<std::uint32_t>();
    if (!require(number < fresh_.banks.size())) return;
    const AddedBank& bank = fresh_.banks[number];
    if (std::exchange(opened_, bank.bytes) != bank.bytes) sections_ = sections_of(bank.bytes);
    if (!require(record < sections_.winds.size)) return;
    name_from_bank(slot, bank.bytes, sections_, record);
    seat(fresh_, slot, sections_.volume(record));
    if (!in_its_grid) return;
    slot.grid = first_bank_grid + number;
    require(index == std::uint64_t{bank.first_slot} + record);
  }

  /// Winds are summed in this order, so the last bit depends on it.
  void read_scan_order() {
    for (; unscanned_ > 0; --unscanned_) {
      const auto index = in_.get<std::uint32_t>();
      if (!require(index < fresh_.slots.size() && fresh_.slots[index].grid == not_yet_scanned)) return;
      fresh_.slots[index].grid = 0;
      reindex(fresh_, fresh_.slots[index]);
    }
  }

  bool is_used(std::uint32_t grid) const {
    return std::any_of(fresh_.slots.begin(), fresh_.slots.end(), [&](const Slot& slot) { return slot.grid == grid; });
  }

  /// Building a grid is slow, and a game that rolls back every frame seldom changes its tunnels.
  bool present_grid_serves() const {
    if (present_.own_grid == nullptr || present_.own_grid_slots > fresh_.slots.size()) return false;
    for (std::size_t i = 0; i < fresh_.slots.size(); ++i) {
      const Slot& wanted = fresh_.slots[i];
      if (wanted.grid != own_grid) continue;
      if (i >= present_.own_grid_slots) return false;
      const Slot& held = present_.slots[i];
      if (held.grid != present_.own_grid_id || held.volume->count != wanted.volume->count ||
          held.position.x != wanted.position.x || held.position.y != wanted.position.y ||
          held.position.z != wanted.position.z ||
          std::memcmp(static_cast<const void*>(held.volume), static_cast<const void*>(wanted.volume),
                      static_cast<std::size_t>(volume_bytes(*held.volume))) != 0)
        return false;
    }
    return true;
  }

  /// A grid adds nothing for a tunnel that has left it, so one without such tunnels gives the same bits.
  void find_grids() {
    if (!require(fresh_.grids.make_room(fresh_.banks.size() + 1), Status::OutOfMemory)) return;
    const bool has_own = is_used(own_grid);
    if (has_own) fresh_.grids.push({{}, own_grid, 0, nullptr});
    fresh_.own_grid_id = fresh_.last_grid_id = own_grid;
    for (const AddedBank& bank : fresh_.banks) {
      if (!is_used(++fresh_.last_grid_id)) continue;
      const Sections sections = sections_of(bank.bytes);
      if (!require(std::uint64_t{bank.first_slot} + sections.winds.size <= fresh_.slots.size())) return;
      fresh_.grids.push({sections.grid, fresh_.last_grid_id, bank.first_slot, bank.bytes});
    }
    // Last, since nothing may fail once the present state has given up its grid.
    if (has_own) {
      const bool kept = present_grid_serves();
      fresh_.own_grid_slots = kept ? present_.own_grid_slots : fresh_.slots.size();
      fresh_.own_grid =
          kept ? std::exchange(present_.own_grid, nullptr)
               : build_grid(fresh_.allocator, fresh_.slots, [](const Slot& slot) { return slot.grid == own_grid; });
      if (!require(fresh_.own_grid != nullptr, Status::OutOfMemory)) return;
      fresh_.grids[0].grid = fresh_.own_grid->grid();
    }
    fresh_.grids.cut_at(std::remove_if(fresh_.grids.begin(), fresh_.grids.end(),
                                       [](const IndexedTunnels& tunnels) { return tunnels.grid.codes.size == 0; }));
  }

  StateReader& in_;
  WindState& present_;
  WindState& fresh_;
  Status status_ = Status::Ok;
  std::size_t unscanned_ = 0;
  const void* opened_ = nullptr;  ///< The bank that `sections_` is of.
  Sections sections_;
};

}  // namespace

std::size_t WindField::save(void* bytes, std::size_t capacity) const {
  const WindState none(allocator_);
  const WindState& state = state_ != nullptr ? *state_ : none;
  const auto write = [&](void* to, std::size_t room) {
    StateWriter out(to, room, wind_tag, wind_version);
    out.put(axes_);
    out.put(static_cast<std::uint32_t>(focus_count_));
    for (const Focus& focus : Span<Focus>{foci(), focus_count_}) {
      out.put(focus.position);
      out.put(focus.radius);
    }
    out.put(static_cast<std::uint32_t>(state.banks.size()));
    for (const AddedBank& bank : state.banks) {
      out.put(bank.checksum);
      out.put(bank.first_slot);
    }
    out.put(static_cast<std::uint32_t>(state.slots.size()));
    for (const Slot& slot : state.slots) write_slot(state, slot, out);
    for (std::uint32_t slot = state.index.first(); slot != VolumeIndex::none; slot = state.index.next(slot))
      out.put(slot);
    return out.finish();
  };
  // Measured first, so that a buffer that is too small keeps what it held.
  char no_room = 0;
  const std::size_t size = write(&no_room, 0);
  return bytes != nullptr && size <= capacity ? write(bytes, capacity) : size;
}

Status WindField::restore(const void* bytes, std::size_t size) {
  StateReader in(bytes, size, wind_tag, wind_version);
  const auto axes = in.get<Axes>();
  if (in.status() != Status::Ok) return in.status();
  if (axes != axes_) return Status::ForeignState;
  if (const Status status = prepare(); status != Status::Ok) return status;
  auto* fresh = create<WindState>(allocator_);
  if (fresh == nullptr) return Status::OutOfMemory;

  WindRestorer restorer(in, *state_, *fresh);
  restorer.read_all();
  if (restorer.status() == Status::Ok) {
    std::swap(state_, fresh);
    focus_count_ = state_->foci.size();
    if (focus_count_ == 1) focus_ = state_->foci[0];
  }
  destroy(allocator_, fresh);
  return restorer.status();
}

}  // namespace aerobake
