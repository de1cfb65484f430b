// What a wind query hands to the loops of run_loops.hpp, which are compiled for each instruction set.
#pragma once

#include "math/vectors.hpp"
#include "wind/column_job.hpp"

namespace aerobake::detail {

/// Loops over a run go in whole blocks of this many, so that they need no remainder.
constexpr std::size_t wind_block = 8;

static inline std::size_t in_whole_blocks(std::size_t count) { return (count + wind_block - 1) & ~(wind_block - 1); }

/// At most `wind_run` points, Y up. The last block is filled with points that feel no layer.
struct RunPoints {
  std::size_t count;
  double at[3][wind_run];
  std::uint32_t masks[wind_run];
  std::int32_t inside[wind_run];  ///< 1 or 0, from `mark_inside`.
  std::uint64_t codes[wind_run];  ///< Of their cells in a tunnel grid, from `find_codes`.
};

struct MaskedBox {
  double low[3], high[3];
  std::uint32_t mask;
};

struct GustJob {
  double turns_per_metre[3][gust_wave_count];
  double turns_so_far[gust_wave_count], phase[gust_wave_count];
  std::size_t count;
  double carried[3][wind_run];  ///< Where the air at each point was at time 0. They fill whole blocks.
  float sines[gust_wave_count][wind_run];
};

struct WindKernels {
  void (*column)(ColumnJob& job);
  /// Returns how many points are in the box and share a layer with it.
  std::size_t (*mark_inside)(RunPoints& points, const MaskedBox& box);
  void (*find_codes)(RunPoints& points);
  void (*find_sines)(GustJob& job);
};

// isa/ compiles these.
extern const WindKernels four_lane_wind_kernels, avx2_wind_kernels;
void run_column_scalar(ColumnJob& job);

}  // namespace aerobake::detail
