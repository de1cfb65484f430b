// One rigid body of the reference engine, and the air around it.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <memory>
#include <optional>

#include "aerobake/step.hpp"
#include "aerobake/wind.hpp"
#include "flight/floor.hpp"
#include "flight/wall.hpp"
#include "geometry/mesh.hpp"

namespace aerobake::detail {

/// Of the centre of mass, in the world frame.
struct FlightState {
  double time = 0;
  dvec3 position{0};
  glm::dquat rotation{1, 0, 0, 0};
  dvec3 velocity{0};
  dvec3 spin{0};
};

class ReferenceEngine;

struct Flight {
  /// At uniform density.
  Flight(const Body& flying, double kilograms);

  /// Steps it alone, in an engine of its own. Its body, inertia, centre of mass and drag scale must be set by then.
  void step(double dt);
  /// Adds gravity and the air's impulse, then moves and turns: freely, or in contact. If the air carries it as
  /// a gyroscope, it turns by `mean_spin`, and the impulse has given it its final spin.
  void integrate(const Impulse& air, const std::optional<dvec3>& mean_spin, double dt);

  /// Whether it might touch the floor or the wall within `dt`.
  bool may_touch(double dt) const;

  Body body;
  double mass;
  dmat3 inertia;  ///< About the centre of mass, in the body's axes.
  dvec3 center_of_mass;
  dvec3 gravity{0, -9.81, 0};
  dvec3 wind{0};
  const WindField* field = nullptr;  ///< Adds to `wind`.
  double density = air_density;
  float drag_scale = 1;
  PrimitiveState primitives;
  std::optional<Floor> floor;
  const Wall* wall = nullptr;
  FlightState state;

 private:
  void move_in_contact(double dt);

  std::optional<Floor> side_;  ///< Of the wall, while the body is before one.

  /// A copy of a flight makes another engine when it is first stepped.
  struct OwnEngine {
    OwnEngine() = default;
    OwnEngine(const OwnEngine& /*other*/) {}
    OwnEngine& operator=(OwnEngine other) {
      engine = std::move(other.engine);
      return *this;
    }
    ~OwnEngine() = default;

    std::shared_ptr<ReferenceEngine> engine;
  };
  OwnEngine own_;
};

}  // namespace aerobake::detail
