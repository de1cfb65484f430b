// Compiled with AVX2 enabled, and called only where the processor has it.
#include "isa/kernels.hpp"

#if defined(AEROBAKE_X86)

#include "simd/avx2.hpp"
#include "solver/batch_kernel.hpp"
#include "tick/stages.hpp"
#include "wind/columns.hpp"
#include "wind/run_loops.hpp"

namespace aerobake::detail {
namespace {
struct Avx2Path;
}  // namespace

bool run_avx2(const Job& job) { return run<Avx2Lanes<Avx2Path>, Avx2Rows<Avx2Path>>(job); }

const WindKernels avx2_wind_kernels = {run_column<Avx2Lanes<Avx2Path>>, mark_inside<Avx2Path>, find_codes<Avx2Path>,
                                       find_sines<Avx2Path>};

void run_tick_avx2(TickStage stage, TickJob& job) { run_tick<Avx2Lanes<Avx2Path>>(stage, job); }

}  // namespace aerobake::detail

#endif
