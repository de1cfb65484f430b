#include "simd/baseline.hpp"
#include "solver/batch_kernel.hpp"
#include "wind/columns.hpp"
#include "wind/run_job.hpp"

namespace aerobake::detail {
namespace {
struct ScalarTag;
}  // namespace

/// One body at a time. Its rows are wide enough for the SIMD that every processor has.
bool run_scalar(const Job& job) { return run_one_by_one<ScalarLanes<ScalarTag>, Baseline<ScalarTag>::Rows>(job); }

void run_column_scalar(ColumnJob& job) { run_column<ScalarLanes<ScalarTag>>(job); }

}  // namespace aerobake::detail
