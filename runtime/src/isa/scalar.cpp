#include "isa/kernels.hpp"
#include "simd/baseline.hpp"
#include "solver/batch_kernel.hpp"
#include "wind/columns.hpp"

namespace aerobake::detail {
namespace {
struct ScalarPath;
}  // namespace

/// One body at a time. Its rows are wide enough for the SIMD that every processor has.
bool run_scalar(const Job& job) { return run_one_by_one<ScalarLanes<ScalarPath>, Baseline<ScalarPath>::Rows>(job); }

void run_column_scalar(ColumnJob& job) { run_column<ScalarLanes<ScalarPath>>(job); }

}  // namespace aerobake::detail
