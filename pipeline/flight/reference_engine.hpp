// The smallest physics engine behind the `Engine` contract: rigid bodies that never meet or sleep, over a level floor
// or none, and perhaps by a wall. `simulate`, `fall_speed`, the sandbox and the debris studies fly in it, so they fly
// through the same `Air` as a game's bodies do.
#pragma once

#include <span>
#include <vector>

#include "aerobake/air.hpp"
#include "flight/flight.hpp"

namespace aerobake::detail {

class ReferenceEngine {
 public:
  /// Attaches the flights, which must stay where they are. All fly in the air of the first, by its clock.
  explicit ReferenceEngine(std::span<Flight> flights);

  void step(double dt);

  /// The share of the wind that a wall lets reach a point, and that it let reach a flight in the last step.
  float open_share_at(const dvec3& point);
  float open_share_of(std::size_t flight) const;

 private:
  Engine callbacks();
  void take_weather();

  std::span<Flight> flights_;
  std::vector<EngineBody> masses_;  ///< Each flight's inverse mass and inertia.
  std::vector<Impulse> impulses_;
  std::vector<std::optional<dvec3>> mean_spins_;  ///< Of those that the air carries in this step.
  double dt_ = 0;
  Air air_{callbacks()};
};

}  // namespace aerobake::detail
