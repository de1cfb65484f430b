#pragma once

#include "air/step_job.hpp"

namespace aerobake::detail {

/// Finds each body's baked frame, and the point at which it feels the wind.
template <class F>
void locate_bodies(RunJob& job) {
  for (std::size_t b = 0; b < job.block_count; ++b) {
    AwakeBlock& block = *job.blocks[b];
    for (std::size_t first = 0; first < block.count; first += F::width) {
      const std::size_t start = job.starts[b] + first;
      const EngineBody* bodies = job.bodies + start;
      F own[4];
      F::gather4([&](int lane) { return reinterpret_cast<const char*>(&bodies[lane].rotation); }, own);
      const BodyConstants<F>& constants = block.constants.view<F>(first);
      const Rotation<F> rotation = (Q4<F>::from(own) * constants.baked_rotation).matrix();
      job.rotations[b].store(first, rotation);

      const V3<F> arm = rotation.to_world(constants.origin);
      const F arms[] = {arm.x, arm.y, arm.z};
      static constexpr double Position::*axes[] = {&Position::x, &Position::y, &Position::z};
      AEROBAKE_UNROLL
      for (std::size_t axis = 0; axis < 3; ++axis) {
        float offsets[F::width];
        arms[axis].store(offsets);
        double positions[F::width];
        AEROBAKE_UNROLL
        for (std::size_t lane = 0; lane < F::width; ++lane) positions[lane] = bodies[lane].position.*axes[axis];
        // The SIMD layer has no doubles. These loops over local arrays are left for the compiler to widen.
        double lasts[F::width], origins[F::width];
        float travels[F::width];
        std::memcpy(lasts, block.positions[axis] + first, sizeof lasts);
        for (std::size_t lane = 0; lane < F::width; ++lane) {
          travels[lane] = static_cast<float>(positions[lane] - lasts[lane]);
          origins[lane] = positions[lane] + double{offsets[lane]};
        }
        std::memcpy(block.positions[axis] + first, positions, sizeof positions);
        std::memcpy(job.travels[b][axis] + first, travels, sizeof travels);
        std::memcpy(job.origins[axis] + start, origins, sizeof origins);
      }
    }
  }
}

}  // namespace aerobake::detail
