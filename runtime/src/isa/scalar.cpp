#include "cloth/cloth_kernel.hpp"
#include "simd/baseline.hpp"
#include "solver/batch_kernel.hpp"
#include "wind/columns.hpp"
#include "wind/run_job.hpp"

namespace aerobake::detail {

#if defined(AEROBAKE_FOR_SIZE)

/// Each body fills the lanes of the four-lane kernel, which gives the same bits, so that no second kernel is needed.
bool run_scalar(const Job& job) {
  bool with_primitives = false;
  for (std::size_t i = 0; i < job.count; ++i) {
    const auto repeat = [i](auto&... arrays) { ((arrays = {arrays.first + i * arrays.stride, 0}), ...); };
    Job one = job;
    one.count = 4;
    repeat(one.body, one.rotation, one.velocity, one.spin, one.wind_velocity, one.wind_spin, one.center_of_mass,
           one.density, one.scale, one.drag_scale, one.primitives, one.linear, one.angular);
    StepJob step;
    if (job.step != nullptr) {
      step = *job.step;
      repeat(step.mass, step.inertia, step.gravity_scale, step.acceleration, step.spin_acceleration);
      one.step = &step;
    }
    with_primitives = run_four_lanes(one) || with_primitives;
  }
  return with_primitives;
}

bool run_scalar_forces(const Job& job) { return run_scalar(job); }

void run_column_scalar(ColumnJob& job) { four_lane_wind_kernels.column(job); }

#else

namespace {
struct ScalarTag;
}  // namespace

/// One body at a time. Its rows are wide enough for the SIMD that every processor has.
bool run_scalar(const Job& job) { return run_one_by_one<ScalarLanes<ScalarTag>, Baseline<ScalarTag>::Rows, true>(job); }
bool run_scalar_forces(const Job& job) {
  return run_one_by_one<ScalarLanes<ScalarTag>, Baseline<ScalarTag>::Rows, false>(job);
}

void run_column_scalar(ColumnJob& job) { run_column<ScalarLanes<ScalarTag> >(job); }

#endif

namespace {
using ClothLane = ScalarLanes<struct ScalarClothTag>;
}  // namespace

const ClothKernels scalar_cloth_kernels = {sum_cloth_triangles<ClothLane>, push_cloth_vertices<ClothLane>};

}  // namespace aerobake::detail
