// Carries a body that spins fast through a step, where an engine's own integrator would lose its angular momentum.
//
// The air flies the body itself, in parts of a small turn each, so its load is that of each attitude on the way. The
// engine then gets the sum of the impulses, and the steady spin that takes it to the same attitude.
#pragma once

#include "air/state.hpp"

namespace aerobake::detail {

/// What the air's step has found for one body.
struct SpinnerStep {
  std::size_t index;
  const EngineBody& body;
  Wind wind;
  Vec3 last_spin;  ///< As the last step left it in the engine.
  float dt;
  float stiffness;  ///< See `stiff_from`.
  float lightness;  ///< The air that it carries, over its mass.
};

/// Replaces `push` and the history in `lane`, which are the kernel's, and returns true, if the body is a gyroscope in
/// free flight. It changes only that body's records, so jobs may call it.
bool carry_if_gyroscope(AirState& state, const SpinnerStep& step, Wide<StepHistory>& histories, std::size_t lane,
                        EnginePush& push);

/// Gives the engine's body its own gyroscopic term back, if the air has turned that off and the body is still there.
void return_gyroscopic_term(AirState& state, std::size_t index);

}  // namespace aerobake::detail
