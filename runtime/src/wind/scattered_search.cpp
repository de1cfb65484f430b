#include "wind/scattered_search.hpp"

#include <algorithm>

#include "simd/baseline.hpp"

namespace aerobake::detail {
namespace {

struct ScatteredPath;
using ScatteredLanes = Baseline<ScatteredPath>::Lanes;

}  // namespace

void ScatteredSearch::read_points() {
  using F = ScatteredLanes;
  const std::size_t count = in_whole_blocks(count_);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (std::size_t i = 0; i < count; ++i) points_[axis][i] = static_cast<float>(run_.at[axis][first_point_ + i]);
  }
  for (std::size_t i = 0; i < count; i += F::width) {
    V3<F> wind = {F(0.0F), F(0.0F), F(0.0F)};
    if (pass_ == WindPass::Shelters) {
      wind = {F::load(run_.winds[0] + first_point_ + i), F::load(run_.winds[1] + first_point_ + i),
              F::load(run_.winds[2] + first_point_ + i)};
      wind = wind * (F(1.0F) / max(max_abs(wind), F(tiny)));
      wind = wind * (F(1.0F) / max(sqrt(dot(wind, wind)), F(0.5F)));
    }
    wind.x.store(downwind_[0] + i);
    wind.y.store(downwind_[1] + i);
    wind.z.store(downwind_[2] + i);
  }
}

bool ScatteredSearch::find() {
  const auto pass = static_cast<std::uint32_t>(pass_);
  found_[0] = {VolumeIndex::none, 0};
  std::fill_n(first_, count_, 0U);
  read_points();

  std::uint32_t number = pass * VolumeIndex::grids_per_pass;
  for (std::uint32_t left = index_.used_[pass]; left != 0; left >>= 1, ++number) {
    if ((left & 1) == 0) continue;
    if (!(index_.has_close_cells(number) ? search_together(number) : search_one_by_one(number))) return false;
  }
  return true;
}

inline bool ScatteredSearch::search_together(std::uint32_t number) {
  Visit visits[8 * at_once];
  for (std::size_t count = enter_cells(number, visits); count > 0;) {
    Visit* going_on = visits;
    for (std::size_t first = 0; first < count; first += at_once) {
      if (found_count_ + at_once > most_found) return false;
      going_on = make_visits({visits + first, std::min(at_once, count - first)}, going_on);
    }
    count = static_cast<std::size_t>(going_on - visits);
  }
  return true;
}

/// Writes the visits that follow these from `next` on, and returns their end.
ScatteredSearch::Visit* ScatteredSearch::make_visits(Span<Visit> visits, Visit* next) {
  // The loads that may miss the cache come first, so that no store's address waits for them.
  float margins[at_once];
  std::uint32_t followers[at_once];
  for (std::size_t k = 0; k < visits.size; ++k) {
    const VolumeIndex::Resident& resident = index_.residents_[visits[k].slot];
    const V3f above = point(visits[k].point) - resident.low;
    const V3f below = resident.high - point(visits[k].point);
    margins[k] = std::min(std::min(above.x, below.x), std::min(above.z, below.z));
    followers[k] = resident.next;
  }
  Visit hits[at_once];
  std::size_t hit_count = 0;
  for (std::size_t k = 0; k < visits.size; ++k) {
    hits[hit_count] = *next = visits[k];
    hit_count += static_cast<std::size_t>(margins[k] >= 0);
    next->slot = followers[k];
    next += static_cast<std::size_t>(followers[k] != VolumeIndex::none);
  }
  if (pass_ == WindPass::Shelters) {
    std::size_t kept = 0;
    for (const Visit hit : Span<Visit>{hits, hit_count}) {
      hits[kept] = hit;
      kept += static_cast<std::size_t>(may_shelter(hit));
    }
    hit_count = kept;
  }
  for (const Visit& hit : Span<Visit>{hits, hit_count}) {
    AEROBAKE_PREFETCH(&index_.entries_[hit.slot].turn);
    AEROBAKE_PREFETCH(&index_.entries_[hit.slot].box);
    AEROBAKE_PREFETCH(static_cast<const void*>(&run_.query.state->slots[hit.slot].volume));
    AEROBAKE_PREFETCH(&run_.query.state->slots[hit.slot].velocity.z);
  }
  for (const Visit& hit : Span<Visit>{hits, hit_count}) keep(hit);
  return next;
}

bool ScatteredSearch::search_one_by_one(std::uint32_t number) {
  for (std::uint32_t i = 0; i < count_; ++i) {
    FoundVolumes found;
    const V3d at = run_.point(first_point_ + i);
    index_.search_grid(number, {pass_, at, at, run_.query.time}, found);
    if (!found.complete || found_count_ + found.count > most_found) return false;
    for (std::size_t k = 0; k < found.count; ++k) keep({found.slots[k], i});
  }
  return true;
}

/// A volume that acts on a point has its centre in one of two cells along each axis.
std::size_t ScatteredSearch::enter_cells(std::uint32_t number, Visit* visits) const {
  using F = ScatteredLanes;
  constexpr std::int64_t bias = 2 * VolumeIndex::close_cells;  // Above zero, truncating is rounding down.
  const VolumeIndex::Grid& grid = index_.grids_[number];
  const auto scale = static_cast<float>(VolumeIndex::cells_per_metre(number));
  const F beside(grid.lee_radius * scale + static_cast<float>(VolumeIndex::cell_margin / 4));
  const F behind((grid.extent / 2 - grid.lee_radius) * scale);
  const std::size_t count = count_;
  std::uint32_t from[3][at_once];
  std::uint32_t to[3][at_once];
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const F least(static_cast<float>(VolumeIndex::cell_along(grid.least[axis], scale)));
    const F most(static_cast<float>(VolumeIndex::cell_along(grid.most[axis], scale)));
    const auto biased = [&](F cells) { return min(max(cells, least), most) + F(static_cast<float>(bias)); };
    for (std::size_t i = 0; i < count; i += F::width) {
      const F at = F::load(points_[axis] + i) * F(scale);
      const F lee = F::load(downwind_[axis] + i) * behind;
      biased(at - (beside + max(lee, F(0.0F)))).store_ints(from[axis] + i);
      biased(at + (beside - min(lee, F(0.0F)))).store_ints(to[axis] + i);
    }
  }

  const std::uint64_t corner = VolumeIndex::cell_key(number, -bias, -bias, -bias);
  Visit* visit = visits;
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t two_along_x = from[0][i] < to[0][i] ? 1 : 0;
    const std::uint32_t two_along_z = from[2][i] < to[2][i] ? 1 : 0;
    const std::uint32_t wanted[] = {1, two_along_z, two_along_x, two_along_x & two_along_z};
    for (std::uint32_t level = 0; level < (from[1][i] < to[1][i] ? 2U : 1U); ++level) {
      const std::uint64_t first = corner + VolumeIndex::cell_key(0, from[0][i], from[1][i] + level, from[2][i]);
      AEROBAKE_UNROLL
      for (std::uint32_t k = 0; k < 4; ++k) {
        const std::uint32_t slot = index_.bucket_of(first + VolumeIndex::cell_key(0, k / 2, 0, k % 2));
        *visit = {slot, i};
        visit += wanted[k] & static_cast<std::uint32_t>(slot != VolumeIndex::none);
      }
    }
  }
  return static_cast<std::size_t>(visit - visits);
}

/// Shelters only scale the wind, so its direction rules most of them out before their records are read.
inline bool ScatteredSearch::may_shelter(const Visit& visit) const {
  const VolumeIndex::Resident& resident = index_.residents_[visit.slot];
  const V3f offset = point(visit.point) - (resident.low + resident.high) * 0.5F;
  const V3f downwind = {downwind_[0][visit.point], downwind_[1][visit.point], downwind_[2][visit.point]};
  const float along = dot(offset, downwind);
  const V3f aside = offset - downwind * ((along + std::abs(along)) * 0.5F);
  return !(dot(aside, aside) > resident.lee_radius * resident.lee_radius);
}

/// Cells share buckets, so a volume may be met twice, or be of another pass.
void ScatteredSearch::keep(const Visit& visit) {
  const VolumeIndex::Entry& entry = index_.entries_[visit.slot];
  const V3d at = run_.point(first_point_ + visit.point);
  if (entry.grid / VolumeIndex::grids_per_pass != static_cast<std::uint32_t>(pass_) ||
      !touches(entry.box, {pass_, at, at, run_.query.time}))
    return;
  std::uint32_t* link = &first_[visit.point];
  while (*link != 0 && index_.entries_[found_[*link].slot].turn < entry.turn) link = &found_[*link].next;
  if (found_[*link].slot == visit.slot) return;
  found_[found_count_] = {visit.slot, *link};
  *link = found_count_++;
}

}  // namespace aerobake::detail
