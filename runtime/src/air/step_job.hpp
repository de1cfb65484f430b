// What a step hands to the kernel of step_kernel.hpp: a run of blocks, with their bodies as the engine gave them.
#pragma once

#include "air/awake_block.hpp"

namespace aerobake::detail {

/// A run is long enough to spread the cost of a wind query and of the engine's callbacks, and short enough to stay in
/// the first-level cache.
constexpr std::size_t run_blocks = 8;
constexpr std::size_t run_lanes = run_blocks * block_lanes;

/// What plain code needs of one lane's body, beyond its `EngineBody`.
template <class F>
struct LaneBody {
  F mass;
  V3<F> moments, products;  ///< In the baked axes.
  V6<F> acceleration;       ///< All that is expected beside the air's own impulse.
  F ground_matters;         ///< 1 or 0.
};

/// Bodies are numbered through the run without gaps, so a block that is not full is followed by lanes of the next one.
/// The kernel takes whole blocks, and what it writes for those lanes is overwritten in their own turn.
struct RunJob {
  float dt, last_dt, density, viscosity;
  float eddy_turns[3];  ///< The clock, in turns of each of the three eddies of eddies.hpp.
  bool has_last_step;   ///< These bodies took the last step too, and have not just woken.
  bool casts_rays;
  bool sleep_turn;  ///< In this step, bodies that have lain still are offered to the engine for sleep.

  std::size_t block_count;
  AwakeBlock* blocks[run_blocks];
  std::size_t starts[run_blocks];  ///< The number of each block's first body.
  const AwakeBlock* upcoming;      ///< The next run's blocks, to prefetch. The address need not be valid.
  EngineBody bodies[run_lanes];

  // `locate_bodies` writes these.
  double* origins[3];                         ///< Rows of the points at which to sample the wind.
  Wide<Rotation> rotations[run_blocks];       ///< Of the baked frames.
  float travels[run_blocks][3][block_lanes];  ///< Of the centres of mass, since the last step.

  // `step_bodies` reads the wind, and writes the rest.
  const float* winds[6];
  EnginePush pushes[run_lanes];
  float stiffnesses[run_lanes];
  std::uint32_t spinning_blocks;                 ///< A bit for each block in which some body may become a gyroscope.
  float spinners[run_blocks][block_lanes];       ///< 1 for such a body, and 0 for any other.
  float last_spins[run_blocks][3][block_lanes];  ///< The histories', from before this step.

  // The kernel calls back into plain code for what few bodies need. It fills in `lanes`, and takes `impulses` back.
  // The arguments are the job, a block's place in it, and a range of that block's lanes.
  using LaneCall = void (*)(RunJob& job, std::size_t block, std::size_t first, std::size_t end);
  LaneCall add_ground_lift, step_assemblies;
  Wide<LaneBody> lanes;
  Impulse impulses[block_lanes];
};

/// Below this many time constants in a step, a body takes the explicit step. From twice as many it takes the implicit
/// one, and between them a blend.
constexpr float stiff_from = 0.15F;

/// A build whose engines all lack `Engine::exchange_gyroscopic` may leave the code for it out.
#if defined(AEROBAKE_WITHOUT_GYROSCOPES)
constexpr bool carries_gyroscopes = false;
#else
constexpr bool carries_gyroscopes = true;
#endif
/// A body may become a gyroscope above this spin in rad/s, if its rim also goes at this share of its airspeed.
constexpr float least_gyroscope_spin = 30, least_gyroscope_rim = 0.2F;
/// A change of the spin by more than this share of it is a throw or a blow, and no torque.
constexpr float sudden_spin_change = 0.2F;

struct StepKernels {
  void (*locate_bodies)(RunJob& job);
  void (*step_bodies)(RunJob& job);
};

// isa/ compiles these.
extern const StepKernels four_lane_step_kernels, avx2_step_kernels;

}  // namespace aerobake::detail
