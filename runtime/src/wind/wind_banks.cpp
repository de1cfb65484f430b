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

/// Puts a bank last in lists that have room, and its grid too if that is wanted. Returns the grid's id, or 0.
std::uint32_t enlist(WindState& state, const void* bank, const Sections& sections, std::size_t first_slot,
                     bool with_grid) {
  const auto first = static_cast<std::uint32_t>(first_slot);
  unlist(state, bank);
  if (sections.winds.size > 0) state.banks.push({bank, sections.header->checksum, first});
  if (!with_grid) return 0;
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
  const std::uint32_t grid = enlist(*state_, bank.data(), sections, first, true);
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
  const std::size_t first_new = free_slots(state, new_count);
  // The swap is tried on a copy of the slots first, so that all that can fail comes before any change.
  Buffer<Slot> next(allocator_);
  if (first_new == SIZE_MAX || !state.grids.make_room(1) || !next.make_room(state.slots.size() + new_count))
    return Status::OutOfMemory;
  const auto foresee = [&](Slot& slot, std::size_t record) {
    slot.volume = record != SIZE_MAX ? &after.volume(record) : nullptr;
    if (slot.volume == nullptr) return;
    name_from_bank(slot, to.data(), after, record);
    if (!slot.moved) slot.position = vector_of<double>(slot.volume->position);
  };
  for (Slot slot : state.slots) {
    if (slot.bank == from.data()) foresee(slot, record_named(after, slot.name));
    next.push(slot);
  }
  for (std::size_t i = 0, index = first_new; i < after.winds.size; ++i) {
    if (!is_new(i)) continue;
    if (index == next.size()) next.push({});
    foresee(next[index++] = {}, i);
  }

  // Ids fix the slots, so the bank's grid serves only the tunnels whose place in the bank still matches theirs.
  // For the others, the field builds a grid of its own.
  const std::size_t first = added->first_slot;
  const bool in_range = std::uint64_t{first} + after.winds.size <= next.size();
  const auto is_unmoved_tunnel = [&](const Slot& slot) {
    return slot.bank == to.data() && is_still_tunnel(slot) && !slot.moved;
  };
  bool needs_grid = false;
  bool all_fit = true;
  for (std::size_t i = 0; i < next.size(); ++i) {
    needs_grid = needs_grid || (is_unmoved_tunnel(next[i]) && !(in_range && i == first + next[i].record));
    all_fit = all_fit && (!is_still_tunnel(next[i]) || fits_a_grid(*next[i].volume));
  }
  GridBuilder* own_grid = needs_grid && all_fit ? build_grid(allocator_, next, is_still_tunnel) : nullptr;
  if (needs_grid && all_fit && own_grid == nullptr) return Status::OutOfMemory;

  unlist(state, from.data());
  const std::uint32_t grid = enlist(state, to.data(), after, first, in_range);
  const auto grid_for = [&](std::size_t i) {
    return is_unmoved_tunnel(next[i]) && i == first + next[i].record ? grid : 0;
  };
  for (std::size_t i = 0; i < state.slots.size(); ++i) {
    Slot& slot = state.slots[i];
    if (slot.bank != from.data()) continue;
    if (next[i].volume == nullptr) {
      vacate(state, slot);
      continue;
    }
    seat(state, slot, *next[i].volume);
    name_from_bank(slot, to.data(), after, next[i].record);
    slot.grid = grid_for(i);
    reindex(state, slot);
  }
  for (std::size_t i = first_new; i < first_new + new_count; ++i)
    name_from_bank(occupy(state, i, *next[i].volume, grid_for(i), to.data()), to.data(), after, next[i].record);
  if (own_grid != nullptr) adopt_grid(state, own_grid);
  return Status::Ok;
}

}  // namespace aerobake
