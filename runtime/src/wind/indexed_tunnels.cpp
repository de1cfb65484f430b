// Finds the tunnels near each point of a run through the sparse grids.
#include <algorithm>

#include "simd/prefetch.hpp"
#include "wind/run.hpp"
#include "wind/tunnel_sums.hpp"

namespace aerobake::detail {
namespace {

class GridSearch {
 public:
  explicit GridSearch(WindRun& run) : run_(run), sums_(run) {}

  void add(Strided<std::uint32_t> hints) {
    if (run_.query.state->grids.size() == 0) return;
    run_.query.kernels.find_codes(run_);
    for (const IndexedTunnels& tunnels : run_.query.state->grids) {
      find_cells(tunnels.grid.codes, &tunnels == run_.query.state->grids.begin() ? hints : Strided<std::uint32_t>());
      prefetch_cells(tunnels);
      run_.each_chosen([&](std::size_t i) { add_cell(tunnels, i); });
    }
    sums_.finish();
  }

 private:
  /// Chooses the points whose cell exists. A hint is the place where a point's code belongs, so it also
  /// spares the search in an empty cell. The searches advance together, so that their cache misses overlap.
  void find_cells(Span<std::uint64_t> codes, Strided<std::uint32_t> hints) {
    WindRun& run = run_;
    const std::size_t count = run.count;
    const std::size_t last = codes.size - 1;
    std::uint8_t lost[wind_run];
    std::size_t lost_count = 0;
    std::size_t chosen_count = 0;
    if (hints) {
      for (std::size_t i = 0; i < count && codes.size > 20000; ++i)
        prefetch(&codes[std::min<std::size_t>(hints[i], last)]);
      for (std::size_t i = 0; i < count; ++i) {
        const std::size_t at = cells_[i] = hints[i];
        const std::uint64_t code = run.codes[i];
        const std::uint64_t above = at < codes.size ? codes[at] : UINT64_MAX;
        const bool holds = above >= code && (at - 1 < codes.size ? codes[at - 1] < code : at == 0);
        if (AEROBAKE_UNLIKELY(!holds)) lost[lost_count++] = static_cast<std::uint8_t>(i);
        run.chosen[chosen_count] = static_cast<std::uint8_t>(i);
        chosen_count += static_cast<std::size_t>(above == code);
      }
    } else {
      for (; lost_count < count; ++lost_count) lost[lost_count] = static_cast<std::uint8_t>(lost_count);
    }
    for (std::size_t k = 0; k < lost_count; ++k) cells_[lost[k]] = 0;
    for (std::size_t range = codes.size + 1; range > 1 && lost_count > 0; range -= range / 2) {
      const auto half = static_cast<std::uint32_t>(range / 2);
      for (std::size_t k = 0; k < lost_count; ++k) {
        std::uint32_t& cell = cells_[lost[k]];
        cell += half * static_cast<std::uint32_t>(codes[cell + half - 1] < run.codes[lost[k]]);
      }
    }
    for (const std::uint8_t i : Span<std::uint8_t>{lost, lost_count}) {
      if (hints) hints[i] = cells_[i];
      run.chosen[chosen_count] = i;
      chosen_count += static_cast<std::size_t>(codes[std::min<std::size_t>(cells_[i], last)] == run.codes[i]);
    }
    run.chosen_count = chosen_count;
  }

  /// A cell leads to its capsuloids through four loads. Each is asked for across the run before the next.
  void prefetch_cells(const IndexedTunnels& tunnels) const {
    const TunnelGrid& grid = tunnels.grid;
    if (grid.entries.size < 50000) return;  // It fits the cache.
    const auto entry_of = [&](std::size_t i) {
      return &grid.entries[std::max<std::size_t>(grid.ends[cells_[i]], 1) - 1];
    };
    run_.each_chosen([&](std::size_t i) { prefetch(&grid.ends[cells_[i]]); });
    run_.each_chosen([&](std::size_t i) { prefetch(entry_of(i)); });
    run_.each_chosen([&](std::size_t i) {
      const Slot& slot = run_.query.state->slots[tunnels.first_slot + entry_of(i)->volume];
      prefetch(&slot);
      prefetch(&slot.faded_at);
    });
    run_.each_chosen([&](std::size_t i) {
      const CellEntry& entry = *entry_of(i);
      const Slot& slot = run_.query.state->slots[tunnels.first_slot + entry.volume];
      if (slot.grid != tunnels.id) return;
      prefetch(&slot.volume->sharpness);
      const auto* capsuloids = capsuloids_of(*slot.volume) + entry.first;
      for (std::size_t k = 0; k <= entry.count; ++k) prefetch(capsuloids + k);
    });
  }

  void add_cell(const IndexedTunnels& tunnels, std::size_t i) {
    const TunnelGrid& grid = tunnels.grid;
    const CellEntry* entry = grid.entries.data + (cells_[i] > 0 ? grid.ends[cells_[i] - 1] : 0);
    for (const CellEntry* end = grid.entries.data + grid.ends[cells_[i]]; entry != end;) {
      const std::uint32_t volume = entry->volume;
      const Slot& slot = run_.query.state->slots[tunnels.first_slot + volume];
      const bool felt = slot.grid == tunnels.id && (slot.mask & run_.masks[i]) != 0;
      if (felt) sums_.start(i, *slot.volume, slot.position, slot.strength_at(run_.query.time));
      for (; entry != end && entry->volume == volume; ++entry) {
        if (felt) sums_.offer(entry->first, entry->count);
      }
    }
  }

  WindRun& run_;
  TunnelSums sums_;
  std::uint32_t cells_[wind_run];
};

}  // namespace

void add_indexed_tunnels(WindRun& run, Strided<std::uint32_t> hints) { GridSearch(run).add(hints); }

}  // namespace aerobake::detail
