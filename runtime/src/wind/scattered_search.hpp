// Searches the index for a run of points that lie far apart.
#pragma once

#include "wind/run.hpp"

namespace aerobake::detail {

/// Finds the volumes of one pass that hold each point. All points walk their cells together and without branches, so
/// that no wrong guess or cache miss holds up the next.
class ScatteredSearch {
 public:
  /// It takes this many points, and then as many visits at a time. A query must fit a fibre's stack.
  static constexpr std::size_t at_once = 64;

  /// Its points are the run's from `first` on, and are numbered from there.
  ScatteredSearch(const WindRun& run, WindPass pass, std::size_t first, std::size_t count)
      : run_(run), index_(run.query.state->index), pass_(pass), first_point_(first), count_(count) {}

  /// False, with nothing of use, if there are too many.
  [[nodiscard]] bool find();
  /// Takes a point's earliest volume, or gives `none`.
  std::uint32_t take(std::size_t i) {
    const Found& found = found_[first_[i]];
    first_[i] = found.next;
    return found.slot;
  }

 private:
  struct Visit {
    std::uint32_t slot, point;
  };
  struct Found {
    std::uint32_t slot, next;
  };
  static constexpr std::size_t most_found = 4 * at_once;

  void read_points();
  std::size_t enter_cells(std::uint32_t number, Visit* visits) const;
  V3f point(std::size_t i) const { return {points_[0][i], points_[1][i], points_[2][i]}; }
  Visit* make_visits(Span<Visit> visits, Visit* next);
  bool search_together(std::uint32_t number);
  bool search_one_by_one(std::uint32_t number);
  bool may_shelter(const Visit& visit) const;
  void keep(const Visit& visit);

  const WindRun& run_;
  const VolumeIndex& index_;
  WindPass pass_;
  std::size_t first_point_, count_;
  float points_[3][at_once];
  float downwind_[3][at_once];    ///< Of unit length for shelters, and zero for other volumes or in a calm.
  std::uint32_t first_[at_once];  ///< Each point's list in `found_`, whose entry 0 ends them all.
  std::uint32_t found_count_ = 1;
  Found found_[most_found];
};

}  // namespace aerobake::detail
