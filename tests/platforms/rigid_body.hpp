// The scene's physics engine. It only adds, multiplies, divides and takes roots, which IEEE 754 rounds exactly.
#pragma once

#include <cstdint>

#include "aerobake/step.hpp"

namespace scene {

constexpr aerobake::StepOptions earth_step = {1.0F / 60, {0, -9.81F, 0}};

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
