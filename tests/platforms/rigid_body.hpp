// The scene's physics engine. It only adds, multiplies, divides and takes roots, which IEEE 754 rounds exactly.
#pragma once

#include <cstdint>

#include "aerobake/step.hpp"

namespace scene {

struct RigidBody {
  aerobake::Body shape;
  aerobake::Position position;
  aerobake::BodyState state;
  aerobake::MassProperties mass;
  aerobake::Impulse impulse;
  std::uint32_t hint = 0;

  /// Adds `impulse` and gravity, moves, and bounces off the ground at height 0.
  void advance(const aerobake::StepOptions& step);
};

}  // namespace scene
