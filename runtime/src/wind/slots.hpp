// The steps from which the calls that change a field are made.
#pragma once

#include <new>

#include "wind/state.hpp"

namespace aerobake::detail {

/// Null if memory runs out.
template <class T>
T* create(const Allocator& allocator) {
  void* memory = allocate(allocator, sizeof(T));
  return memory == nullptr ? nullptr : new (memory) T(allocator);
}

template <class T>
void destroy(const Allocator& allocator, T* object) {
  if (object != nullptr) object->~T();
  release(allocator, object);
}

inline bool is_sound(double value) { return std::abs(value) < 1e15; }
bool is_sound_focus(const Focus& focus);

/// The first of `count` free slots in a row. They may lie past the end, where `occupy` then has room to add them in
/// order. It changes nothing that is saved or sampled, and gives SIZE_MAX if memory runs out.
std::size_t free_slots(WindState& state, std::size_t count);
/// Fills a slot that is free or spent, under a new id. With a `grid` of 0 it is found by its bounds.
Slot& occupy(WindState& state, std::size_t index, const Volume& volume, std::uint32_t grid, const void* bank = nullptr);
/// Gives a slot its volume, and all that follows from that but what the game has set.
void seat(WindState& state, Slot& slot, const Volume& volume);
/// Notes which of a bank's volumes a slot holds.
void name_from_bank(Slot& slot, const void* bank, const Sections& sections, std::size_t record);
void vacate(WindState& state, Slot& slot);
/// Has the index find a slot where it now is, or not at all if a grid does.
void reindex(WindState& state, const Slot& slot);
/// The slot of a spent blast that one born at `birth` may take, or null.
Slot* spent_slot(const WindState& state, double birth);

/// False for a tunnel far past what a description may give, whose grid could take any time to build.
bool fits_a_grid(const Volume& tunnel);
bool is_still_tunnel(const Slot& slot);
/// A grid over those of `slots` that `chosen` picks. Null if memory runs out, or if one does not fit.
GridBuilder* build_grid(const Allocator& allocator, const Buffer<Slot>& slots, bool (*chosen)(const Slot& slot));
/// Replaces all grids with one that was built over the still tunnels. `state.grids` must have room for one.
void adopt_grid(WindState& state, GridBuilder* builder);

}  // namespace aerobake::detail
