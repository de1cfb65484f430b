// The kernel, written once over the SIMD layer. Each path_*.cpp instantiates it for one back end.
#pragma once

#include "kernel/box.hpp"
#include "kernel/implicit_step.hpp"
#include "kernel/spin_lift.hpp"
#include "kernel/table.hpp"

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

template <class F>
AEROBAKE_NOINLINE void write_step(const Job& job, std::size_t index, const Block<F>& block,
                                  const Coefficients<F>& coefficients, const V6<F>& wrench) {
  write_block(job, index, implicit_impulse(*job.step, index, block, coefficients, wrench));
}

template <class F>
AEROBAKE_INLINE void finish_block(const Job& job, std::size_t index, const Block<F>& block,
                                  const TableLookup<F>& lookup) {
  const auto table = block.is_table();
  Coefficients<F> coefficients;
  read_coefficients(block, coefficients, job.step != nullptr || !all(table));

  V6<F> wrench = any(table) ? table_wrench(block, lookup) : V6<F>{};
  if (!all(table)) {
    const V6<F> box = box_wrench(block, coefficients);
    wrench = any(table) ? V6<F>{select3(table, wrench.linear, box.linear), select3(table, wrench.angular, box.angular)}
                        : box;
  }
  wrench = wrench + spin_lift(block, coefficients);
  wrench = dissipative(block, wrench);
  wrench.angular = wrench.angular + cross(block.arm, wrench.linear);

  if (job.step != nullptr) return write_step(job, index, block, coefficients, V6<F>(wrench));
  write_block(job, index, to_world(block, wrench, block.gain * block.speed));
}

/// Asks for the cache lines of a table that do not depend on the motion.
static AEROBAKE_INLINE void prefetch_body(const Job& job, std::size_t index) {
  if (index >= job.count) return;
  const Body& body = *reinterpret_cast<const Body*>(job.body.first + index * job.body.stride);
  const auto shape = reinterpret_cast<std::uintptr_t>(Access::shape(body));
  AEROBAKE_PREFETCH(Access::record(body));
  AEROBAKE_UNROLL
  for (std::size_t offset = 0; offset < ShapeOffsets<2>::translation + 32; offset += 64) {
    AEROBAKE_PREFETCH(reinterpret_cast<const char*>(shape + offset));  // NOLINT(performance-no-int-to-ptr): may be null
  }
}

/// Runs each stage over several blocks before the next, so that one block's divisions and cache misses
/// overlap another's work. The last block steps back to end at the last body, and repeats a few.
template <class F, class Row>
bool run(const Job& job) {
  constexpr std::size_t width = F::width;
  constexpr std::size_t tile = width == 1 ? 1 : 4;
  Block<F> blocks[tile];
  TableLookup<F> lookups[tile];
  std::size_t starts[tile];
  F with_primitives(0.0F);

  for (std::size_t next = 0; next < job.count;) {
    std::size_t used = 0;
    do {
      starts[used] = next + width <= job.count ? next : job.count - width;
      read_block(job, starts[used], blocks[used]);
      with_primitives = max(with_primitives, blocks[used].has_primitives);
      next += width;
    } while (++used < tile && next < job.count);
    for (std::size_t i = 0; i < used; ++i) {
      if (!any(blocks[i].is_table())) continue;
      locate_cells(blocks[i], lookups[i]);
      for (int lane = 0; lane < F::width && i == 0 && tile > 1; ++lane) prefetch_lane(blocks[i], lookups[i], lane);
    }
    for (std::size_t i = 0; i < used; ++i) {
      if (!any(blocks[i].is_table())) continue;
      blend_rows<Row>(blocks[i], lookups[i], [&](int lane) {
        if constexpr (tile > 1) {
          if (i + 1 < used) prefetch_lane(blocks[i + 1], lookups[i + 1], lane);
          prefetch_body(job, next + i * width + static_cast<std::size_t>(lane));
        }
      });
    }
    for (std::size_t i = 0; i < used; ++i) finish_block(job, starts[i], blocks[i], lookups[i]);
  }
  return any(F(0.0F) < with_primitives);
}

}  // namespace aerobake::detail
