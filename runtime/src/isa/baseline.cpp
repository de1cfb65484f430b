#include "simd/baseline.hpp"
#include "isa/kernels.hpp"
#include "solver/batch_kernel.hpp"
#include "tick/stages.hpp"
#include "wind/columns.hpp"
#include "wind/run_loops.hpp"

namespace aerobake::detail {
namespace {
struct BaselinePath;
using Native = Baseline<BaselinePath>;
}  // namespace

bool run_four_lanes(const Job& job) { return run<Native::Lanes, Native::Rows>(job); }

const WindKernels four_lane_wind_kernels = {run_column<Native::Lanes>, mark_inside<BaselinePath>,
                                            find_codes<BaselinePath>, find_sines<BaselinePath>};

void run_tick_four_lanes(TickStage stage, TickJob& job) { run_tick<Native::Lanes>(stage, job); }

}  // namespace aerobake::detail
