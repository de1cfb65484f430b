// Would the wind move a body that rests on level ground? For deciding which sleeping bodies to wake.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aerobake/force.hpp"

namespace aerobake {

struct WakeOptions {
  Vec3 gravity = bank_gravity;
  float friction = 0.5F;  ///< Between the body and the ground.
};

/// The wind's load over the least load that lifts, slides or tips the body's bounding box. Above 1, it moves.
float wind_load(const Body& body, const BodyState& state, float mass, const WakeOptions& options = {});

struct Wake {
  std::uint32_t index = 0;  ///< In the batch.
  float load = 0;
};

/// Writes the bodies that the wind would move, most loaded first and at most `limit` of them, and returns
/// how many. The limit spreads a storm's arrival over several ticks. Never allocates.
std::size_t select_wakes(const BodyBatch& resting, Strided<const float> mass, const WakeOptions& options, Wake* wakes,
                         std::size_t limit);

}  // namespace aerobake
