// The kernels, as compiled for each instruction set.
#pragma once

#include "simd/target.hpp"
#include "solver/job.hpp"
#include "tick/job.hpp"
#include "wind/run_job.hpp"

namespace aerobake::detail {

/// The widest kernel that `asked` allows and that `count` bodies fill.
BodyKernel body_kernel(SimdPath asked, std::size_t count);
WindKernels wind_kernels(SimdPath asked);

// Each takes a job of at least as many bodies as it has lanes.
bool run_scalar(const Job& job);
bool run_four_lanes(const Job& job);
bool run_avx2(const Job& job);
bool run_avx512(const Job& job);

void run_column_scalar(ColumnJob& job);
extern const WindKernels four_lane_wind_kernels;
extern const WindKernels avx2_wind_kernels;

TickKernel tick_kernel();
void run_tick_four_lanes(TickStage stage, TickJob& job);
void run_tick_avx2(TickStage stage, TickJob& job);

}  // namespace aerobake::detail
