// The kernel, written once over the SIMD layer. Each path_*.cpp instantiates it for one back end.
#pragma once

#include "solver/box.hpp"
#include "solver/spin_lift.hpp"
#include "solver/step.hpp"
#include "solver/table.hpp"

namespace aerobake::detail {

/// Removes whatever part of the wrench would feed energy into the motion. The margin covers the rounding
/// of the later move to the centre of mass and the world frame.
template <class F>
AEROBAKE_INLINE V6<F> dissipative(const Block<F>& block, const V6<F>& wrench) {
  const F margin = F(4e-6F) * sum_abs(wrench) * (F(1.0F) + sum_abs(block.arm));
  const F excess = dot(wrench, block.motion) + margin;
  const auto gains = F(0.0F) < excess;
  if (!any(gains)) return wrench;
  const V6<F> mended = wrench - block.motion * (excess / dot(block.motion, block.motion));
  return {select3(gains, mended.linear, wrench.linear), select3(gains, mended.angular, wrench.angular)};
}

/// About the centre of mass. For a table, `lookup` has its rows. `steady` is 1, or a step's `steady_share`.
template <class Rows, class F>
AEROBAKE_NOINLINE void sample_block(const Block<F>& block, const TableLookup<F>& lookup,
                                    const Coefficients<F>& coefficients, F steady, AirSample<F>& sample) {
  // The order lets each stage's roots, divisions and stores finish behind the stage after it.
  const bool any_series = any(block.is(ShapeKind::TurningBox));
  const F v_squared = dot(block.motion.linear, block.motion.linear);
  const F speed = sqrt(v_squared);
  const F over_speed = F(1.0F) / max(speed, F(tiny));
  const SpinLiftLanes<F> spin_lift(block, coefficients);
  const F sweep = sweep_squared(block, coefficients);
  sample.surface_speed = sqrt(v_squared + sweep);
  float rows[F::width][8];
  if (any_series) sum_series<Rows>(block, block.motion.linear * over_speed, rows);

  V6<F> wrench = {};
  V6<F> lift;
  if (block.any_table) {
    TableLanes<F> table(block, lookup, sweep);
    lift = spin_lift.wrench(block, coefficients, steady);
    wrench = table.wrench(block, lookup, steady);
  } else {
    lift = spin_lift.wrench(block, coefficients, steady);
  }
  if (!block.all_tables) {
    V6<F> box = box_wrench(block, coefficients, sample.surface_speed);
    if (any_series) box = box + series_wrench(rows, coefficients, sample.surface_speed * speed, steady);
    const auto table = block.is_table();
    wrench = block.any_table
                 ? V6<F>{select3(table, wrench.linear, box.linear), select3(table, wrench.angular, box.angular)}
                 : box;
  }
  wrench = dissipative(block, wrench + lift);
  sample.wrench = {wrench.linear, wrench.angular + cross(block.arm, wrench.linear)};
}

/// The rows of a block that is outside the pipeline.
template <class Rows, class F>
AEROBAKE_INLINE void look_up(const Job& job, const Block<F>& block, TableLookup<F>& lookup) {
  locate_cells(block, lookup);
  blend_rows<Rows>(block, lookup, block, lookup, {job.body.first, 0});
}

template <class Rows, class F>
AEROBAKE_NOINLINE void write_step(const Job& job, std::size_t index, Block<F>& block, TableLookup<F>& lookup,
                                  const Coefficients<F>& coefficients, F steady, const AirSample<F>& sample) {
  const auto sample_again = [&](AirSample<F>& again) {
    if (block.any_table) look_up<Rows>(job, block, lookup);
    sample_block<Rows>(block, lookup, coefficients, steady, again);
  };
  write_block(job, index, implicit_impulse(*job.step, index, block, coefficients, steady, sample, sample_again));
}

template <class Rows, class F>
AEROBAKE_NOINLINE void finish_block(const Job& job, std::size_t index, Block<F>& block, TableLookup<F>& lookup) {
  Coefficients<F> coefficients;
  read_coefficients(block, coefficients, job.step != nullptr || !block.all_tables);
  AirSample<F> sample;
  const F steady = job.step != nullptr ? steady_share(block, F(job.step->dt)) : F(1.0F);
  sample_block<Rows>(block, lookup, coefficients, steady, sample);
  if (job.step != nullptr) return write_step<Rows>(job, index, block, lookup, coefficients, steady, sample);
  write_block(job, index, to_world(block, sample.wrench, block.gain * block.speed));
}

/// For one lane, which mostly serves single calls: those have nothing to fill a pipeline with.
template <class F, class Rows>
bool run_one_by_one(const Job& job) {
  bool with_primitives = false;
  for (std::size_t i = 0; i < job.count; ++i) {
    Block<F> block;
    TableLookup<F> lookup;
    read_block(job, i, block);
    if (any(F(0.0F) < block.has_primitives)) {
      with_primitives = true;
      continue;
    }
    if (block.any_table) look_up<Rows>(job, block, lookup);
    finish_block<Rows>(job, i, block, lookup);
  }
  return with_primitives;
}

/// A pipeline, three blocks deep: the newest is read and its cells are located, the next one's cells are prefetched,
/// and the oldest is blended and finished. So one block's divisions and cache misses overlap another's work.
/// The last block steps back to end at the last body, and repeats a few.
template <class F, class Rows>
bool run(const Job& job) {
  constexpr std::size_t width = F::width;
  Block<F> blocks[3];
  TableLookup<F> lookups[3];
  F with_primitives(0.0F);
  const std::size_t count = (job.count + width - 1) / width;
  const auto start = [&](std::size_t block) { return block + 1 < count ? block * width : job.count - width; };

  std::size_t newest = 0;
  std::size_t next = 1;
  std::size_t oldest = 2;
  for (std::size_t i = 0; i < count + 2; ++i) {
    if (i < count) {
      read_block(job, start(i), blocks[newest]);
      with_primitives = max(with_primitives, blocks[newest].has_primitives);
    }
    if (i >= 2 && blocks[oldest].any_table) {
      const std::size_t ahead = i <= count && blocks[next].any_table ? next : oldest;
      blend_rows<Rows>(blocks[oldest], lookups[oldest], blocks[ahead], lookups[ahead],
                       {job.body.first + start(i + 1) * job.body.stride, job.body.stride});
    }
    if (i < count && blocks[newest].any_table) locate_cells(blocks[newest], lookups[newest]);
    if (i >= 2 && !all(F(0.0F) < blocks[oldest].has_primitives))
      finish_block<Rows>(job, start(i - 2), blocks[oldest], lookups[oldest]);
    const std::size_t freed = oldest;
    oldest = next;
    next = newest;
    newest = freed;
  }
  return any(F(0.0F) < with_primitives);
}

}  // namespace aerobake::detail
