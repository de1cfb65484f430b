// What a `WindField` holds. All of it is in the authored axes.
#pragma once

#include "bank/tunnel_grid.hpp"
#include "math/plain.hpp"
#include "wind/extremes.hpp"
#include "wind/model.hpp"
#include "wind/volume_index.hpp"

namespace aerobake::detail {

/// One volume, and what has been done to it since it was added.
struct Slot {
  const Volume* volume = nullptr;  ///< Null while the slot is free.
  V3d position = {0, 0, 0};        ///< At `moved_at`.
  std::uint32_t mask = all_layers;
  std::uint32_t grid = 0;  ///< The `id` of the grid that finds it, or 0 if the index of bounds does.
  float fade_from = 1, fade_to = 1, fade_seconds = 0;
  std::uint32_t generation = 0;
  double faded_at = 0;
  double moved_at = 0;
  V3d velocity = {0, 0, 0};
  V3d lag = {0, 0, 0};  ///< From a tornado's base to below its top, at `moved_at`.
  float lag_seconds = 0;
  float lee_radius = no_feature;
  const char* name = "";
  const void* bank = nullptr;                         ///< The bytes of its bank; null if the field owns `volume`.
  std::uint32_t record = 0;                           ///< Its index in its bank.
  bool moved = false, faded = false, masked = false;  ///< What the game has set, which outlasts a swap of banks.

  V3d position_at(double time) const { return position + velocity * (time - moved_at); }
  float strength_at(double time) const { return time >= faded_at + double{fade_seconds} ? fade_to : fading_at(time); }
  float fading_at(double time) const;
  /// The top closes its distance from the base at a rate of 1 / `lag_seconds`.
  V3d lag_at(double time) const;
};

struct IndexedTunnels {
  TunnelGrid grid;
  std::uint32_t id;
  std::uint32_t first_slot;
  const void* bank;
};

/// A bank that has volumes, from `add_bank` until `remove_bank`, even when none of them is left.
struct AddedBank {
  const void* bytes;
  std::uint64_t checksum;
  std::uint32_t first_slot;  ///< Where its grid expects its first volume.
};

struct WindState {
  explicit WindState(const Allocator& source);
  WindState(const WindState&) = delete;
  WindState& operator=(const WindState&) = delete;
  ~WindState();

  Allocator allocator;
  Buffer<Slot> slots;
  VolumeIndex index;
  Extremes extremes;
  Buffer<IndexedTunnels> grids;  ///< The field's own comes first, and then those of `banks`, in their order.
  Buffer<AddedBank> banks;
  Buffer<Focus> foci;
  GridBuilder* own_grid = nullptr;
  std::uint32_t own_grid_id = 0;
  std::size_t own_grid_slots = 0;  ///< It refers to no slot from here on.
  std::size_t first_free = 0;      ///< No slot before it is free.
  std::uint32_t last_grid_id = 0;
};

inline std::uint32_t number_of(const WindState& state, const Slot& slot) {
  return static_cast<std::uint32_t>(&slot - state.slots.begin());
}

inline WindId id_of(const WindState& state, const Slot& slot) {
  return static_cast<WindId>(std::uint64_t{slot.generation} << 32 | number_of(state, slot));
}

/// Null if the field has no such volume.
inline Slot* slot_of(const WindState* state, WindId id) {
  const auto index = static_cast<std::uint32_t>(static_cast<std::uint64_t>(id));
  if (state == nullptr || index >= state->slots.size()) return nullptr;
  Slot& slot = state->slots[index];
  return slot.volume != nullptr && id_of(*state, slot) == id ? &slot : nullptr;
}

}  // namespace aerobake::detail
