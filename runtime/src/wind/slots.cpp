#include "wind/slots.hpp"

#include <algorithm>
#include <utility>

#include "wind/tunnel_spline.hpp"

namespace aerobake::detail {

AEROBAKE_NOINLINE float Slot::fading_at(double time) const {
  return fade_from + (fade_to - fade_from) * smooth_step(static_cast<float>(time - faded_at) / fade_seconds);
}

AEROBAKE_NOINLINE V3d Slot::lag_at(double time) const {
  if (!(lag_seconds > 0)) return {0, 0, 0};
  const V3d steady = velocity * -double{lag_seconds};
  return steady + (lag - steady) * decay_of((time - moved_at) / double{lag_seconds});
}

AEROBAKE_COLD WindState::WindState(const Allocator& source)
    : allocator(source), slots(source), index(source), extremes(source), grids(source), banks(source), foci(source) {}

AEROBAKE_COLD WindState::~WindState() {
  for (const Slot& slot : slots) {
    if (slot.bank == nullptr) release(allocator, const_cast<Volume*>(slot.volume));
  }
  destroy(allocator, own_grid);
}

AEROBAKE_COLD bool is_sound_focus(const Focus& focus) {
  return is_sound(norm(vector_of<double>(focus.position))) && focus.radius >= 0;
}

AEROBAKE_COLD std::size_t free_slots(WindState& state, std::size_t count) {
  Buffer<Slot>& slots = state.slots;
  while (state.first_free < slots.size() && slots[state.first_free].volume != nullptr) ++state.first_free;
  std::size_t first = state.first_free;
  for (std::size_t i = first; i < slots.size() && i < first + count; ++i) {
    if (slots[i].volume != nullptr) first = i + 1;
  }
  const std::size_t more = std::max(first + count, slots.size()) - slots.size();
  if (!slots.make_room(more) || !state.index.reserve(first + count) || !state.extremes.reserve(first + count))
    return SIZE_MAX;
  return first;
}

AEROBAKE_COLD Slot& occupy(WindState& state, std::size_t index, const Volume& volume, std::uint32_t grid,
                           const void* bank) {
  if (index == state.slots.size()) state.slots.push({});
  Slot& slot = state.slots[index];
  const std::uint32_t generation = slot.generation + 1;
  state.index.drop(number_of(state, slot));
  slot = {};
  slot.generation = generation;
  slot.grid = grid;
  slot.bank = bank;
  seat(state, slot, volume);
  reindex(state, slot);
  return slot;
}

AEROBAKE_COLD void seat(WindState& state, Slot& slot, const Volume& volume) {
  const VolumeTraits traits = traits_of(volume);
  slot.volume = &volume;
  if (!slot.moved) slot.position = vector_of<double>(volume.position);
  if (!slot.masked) slot.mask = volume.mask;
  slot.lag_seconds = traits.lag;
  slot.lee_radius = traits.lee_radius;
  if (!(traits.lag > 0)) slot.lag = {0, 0, 0};
  // A bank's volume has no memory to give to another, and keeps its name.
  state.extremes.set(number_of(state, slot), clamped(traits.feature, std::numeric_limits<float>::min(), no_feature),
                     traits.end, slot.bank == nullptr);
}

AEROBAKE_COLD void name_from_bank(Slot& slot, const void* bank, const Sections& sections, std::size_t record) {
  slot.name = &sections.names[sections.winds[record].name];
  slot.bank = bank;
  slot.record = static_cast<std::uint32_t>(record);
}

AEROBAKE_COLD void vacate(WindState& state, Slot& slot) {
  if (slot.bank == nullptr) release(state.allocator, const_cast<Volume*>(slot.volume));
  slot.volume = nullptr;
  slot.grid = 0;
  slot.bank = nullptr;
  state.index.drop(number_of(state, slot));
  state.extremes.set(number_of(state, slot), no_feature, no_end, false);
  state.first_free = std::min(state.first_free, static_cast<std::size_t>(&slot - state.slots.begin()));
}

AEROBAKE_COLD void reindex(WindState& state, const Slot& slot) {
  if (slot.grid != 0) return state.index.drop(number_of(state, slot));
  // A tornado's top stays between where it is and where it will trail.
  const V3d trail = slot.lag_at(slot.moved_at + 1e15);
  const V3d at_zero = slot.position_at(0);
  const V3d low = {min(min(slot.lag.x, trail.x), 0.0), 0, min(min(slot.lag.z, trail.z), 0.0)};
  const V3d high = {std::max(std::max(slot.lag.x, trail.x), 0.0), 0, std::max(std::max(slot.lag.z, trail.z), 0.0)};
  state.index.put(number_of(state, slot), model_of(slot.volume->kind).pass,
                  {at_zero + low + vector_of<double>(slot.volume->low),
                   at_zero + high + vector_of<double>(slot.volume->high), slot.velocity},
                  slot.lee_radius, slot.moved_at);
}

AEROBAKE_COLD Slot* spent_slot(const WindState& state, double birth) {
  // A birth need not be the present: a game may lay out a whole demolition ahead. So some blasts are always kept.
  constexpr std::uint32_t kept = 64;
  const Extreme all = state.extremes.of_all();
  return all.ending >= kept && all.end <= birth ? &state.slots[all.first_to_end] : nullptr;
}

AEROBAKE_COLD bool fits_a_grid(const Volume& tunnel) {
  double cells = 0;
  for (const Capsuloid& c : Span<Capsuloid>{capsuloids_of(tunnel), tunnel.count}) {
    if (!(c.length >= 0 && c.radius > 0 && norm(vector_of<double>(c.axis)) < 1.01 &&
          is_sound(norm(vector_of<double>(c.start)))))
      return false;
    cells += cells_covered(c.length, c.radius + std::max(c.radius_change * c.length, 0.0F));
  }
  // With a margin for the rounding of a tunnel that is just within the limit.
  return cells < 1.1 * max_tunnel_cells;
}

AEROBAKE_COLD bool is_still_tunnel(const Slot& slot) {
  return slot.volume != nullptr && slot.volume->kind == WindKind::Tunnel && dot(slot.velocity, slot.velocity) == 0;
}

AEROBAKE_COLD GridBuilder* build_grid(const Allocator& allocator, const Buffer<Slot>& slots,
                                      bool (*chosen)(const Slot&)) {
  auto* builder = create<GridBuilder>(allocator);
  bool built = builder != nullptr;
  for (std::uint32_t i = 0; built && i < slots.size(); ++i) {
    const Slot& slot = slots[i];
    if (chosen(slot)) built = fits_a_grid(*slot.volume) && builder->add(i, *slot.volume, to_position(slot.position));
  }
  if (built && builder->finish()) return builder;
  destroy(allocator, builder);
  return nullptr;
}

AEROBAKE_COLD void adopt_grid(WindState& state, GridBuilder* builder) {
  destroy(state.allocator, std::exchange(state.own_grid, builder));
  state.own_grid_id = ++state.last_grid_id;
  state.own_grid_slots = state.slots.size();
  state.grids.cut_at(state.grids.begin());
  if (builder->grid().codes.size > 0) state.grids.push({builder->grid(), state.own_grid_id, 0, nullptr});
  for (Slot& slot : state.slots) {
    if (!is_still_tunnel(slot)) continue;
    slot.grid = state.own_grid_id;
    reindex(state, slot);
  }
}

}  // namespace aerobake::detail
