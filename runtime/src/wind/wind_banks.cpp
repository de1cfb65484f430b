// Adding, removing and swapping the banks of a field.
#include <algorithm>

#include "wind/slots.hpp"

namespace aerobake {
namespace {

using namespace detail;  // NOLINT(google-build-using-namespace)

bool has_volume_of(const WindState& state, const void* bank) {
  return std::any_of(state.slots.begin(), state.slots.end(), [&](const Slot& slot) { return slot.bank == bank; });
}

void unlist(WindState& state, const void* bank) {
  state.grids.cut_at(std::remove_if(state.grids.begin(), state.grids.end(),
                                    [&](const IndexedTunnels& grid) { return grid.bank == bank; }));
  state.banks.cut_at(std::remove_if(state.banks.begin(), state.banks.end(),
                                    [&](const AddedBank& added) { return added.bytes == bank; }));
}

/// Puts a bank and its grid last in lists that have room, and returns the grid's id. Returns 0 if the grid would
/// refer to slots that do not exist.
std::uint32_t enlist(WindState& state, const void* bank, const Sections& sections, std::size_t first_slot) {
  const auto first = static_cast<std::uint32_t>(first_slot);
  unlist(state, bank);
  if (sections.winds.size > 0) state.banks.push({bank, sections.header->checksum, first});
  if (std::uint64_t{first} + sections.winds.size > state.slots.size()) return 0;
  const std::uint32_t grid = ++state.last_grid_id;
  if (sections.grid.codes.size > 0) state.grids.push({sections.grid, grid, first, bank});
  return grid;
}

const char* name_at(const Sections& sections, std::size_t record) {
  return &sections.names[sections.winds[record].name];
}

/// SIZE_MAX if the bank has no such volume.
std::size_t record_named(const Sections& sections, std::string_view name) {
  const WindRecord* found =
      std::partition_point(sections.winds.begin(), sections.winds.end(),
                           [&](const WindRecord& record) { return &sections.names[record.name] < name; });
  const auto record = static_cast<std::size_t>(found - sections.winds.begin());
  return record < sections.winds.size && name_at(sections, record) == name ? record : SIZE_MAX;
}

}  // namespace

Status WindField::add_bank(const Bank& bank) {
  const Sections sections = sections_of(bank.data());
  if (sections.header == nullptr) return Status::Ok;
  if (const Status status = prepare(); status != Status::Ok) return status;
  const auto in_use = [](const Slot& slot) { return slot.volume != nullptr; };
  if (bank.axes() != axes_ && std::any_of(state_->slots.begin(), state_->slots.end(), in_use))
    return Status::InvalidArgument;
  if (has_volume_of(*state_, bank.data())) return Status::InvalidArgument;
  if (!state_->grids.make_room(1) || !state_->banks.make_room(1)) return Status::OutOfMemory;
  const std::size_t first = free_slots(*state_, sections.winds.size);
  if (first == SIZE_MAX) return Status::OutOfMemory;

  axes_ = bank.axes();
  const std::uint32_t grid = enlist(*state_, bank.data(), sections, first);
  for (std::size_t i = 0; i < sections.winds.size; ++i) {
    const Volume& volume = sections.volume(i);
    name_from_bank(occupy(*state_, first + i, volume, volume.kind == WindKind::Tunnel ? grid : 0, bank.data()),
                   bank.data(), sections, i);
  }
  return Status::Ok;
}

void WindField::remove_bank(const Bank& bank) {
  if (state_ == nullptr || bank.data() == nullptr) return;
  for (Slot& slot : state_->slots) {
    if (slot.bank == bank.data()) vacate(*state_, slot);
  }
  unlist(*state_, bank.data());
}

Status WindField::swap_bank(const Bank& from, const Bank& to) {
  const Sections before = sections_of(from.data());
  const Sections after = sections_of(to.data());
  if (after.header == nullptr) return Status::InvalidArgument;
  if (before.winds.size == 0) return add_bank(to);
  if (state_ == nullptr || to.axes() != axes_) return Status::InvalidArgument;
  WindState& state = *state_;
  const AddedBank* added = std::find_if(state.banks.begin(), state.banks.end(),
                                        [&](const AddedBank& bank) { return bank.bytes == from.data(); });
  if (added == state.banks.end()) return Status::InvalidArgument;
  if (from.data() == to.data()) return Status::Ok;
  if (has_volume_of(state, to.data())) return Status::InvalidArgument;

  const auto is_new = [&](std::size_t record) { return record_named(before, name_at(after, record)) == SIZE_MAX; };
  std::size_t new_count = 0;
  for (std::size_t i = 0; i < after.winds.size; ++i) new_count += is_new(i) ? 1U : 0U;
  if (!state.grids.make_room(1)) return Status::OutOfMemory;
  std::size_t next_free = free_slots(state, new_count);
  if (next_free == SIZE_MAX) return Status::OutOfMemory;

  const std::size_t first = added->first_slot;
  unlist(state, from.data());
  const std::uint32_t grid = enlist(state, to.data(), after, first);
  // Ids fix the slots, so the bank's grid serves only the tunnels whose place in the bank still matches theirs.
  bool needs_index = false;
  const auto grid_for = [&](std::size_t index, std::size_t record, bool moved) {
    if (after.volume(record).kind != WindKind::Tunnel || moved) return 0U;
    const std::uint32_t found = index == first + record ? grid : 0;
    needs_index = needs_index || found == 0;
    return found;
  };
  for (std::size_t i = 0; i < state.slots.size(); ++i) {
    Slot& slot = state.slots[i];
    if (slot.bank != from.data()) continue;
    const std::size_t record = record_named(after, slot.name);
    if (record == SIZE_MAX) {
      vacate(state, slot);
      continue;
    }
    seat(state, slot, after.volume(record));
    name_from_bank(slot, to.data(), after, record);
    slot.grid = grid_for(i, record, slot.moved);
    reindex(state, slot);
  }
  for (std::size_t i = 0; i < after.winds.size; ++i) {
    if (!is_new(i)) continue;
    name_from_bank(occupy(state, next_free, after.volume(i), grid_for(next_free, i, false), to.data()), to.data(),
                   after, i);
    ++next_free;
  }
  // Without the memory for a grid, the tunnels are found by their bounds, and blow as they should.
  if (needs_index) index_still_tunnels(state);
  return Status::Ok;
}

}  // namespace aerobake
