#include "flight/floor.hpp"

#include <algorithm>

#include "flight/flight.hpp"
#include "geometry/axes.hpp"

namespace aerobake::detail {
namespace {

constexpr int most_contact_passes = 200;
/// The solver stops when a pass changes the corners' speeds by less than this share of those that it began with.
constexpr double contact_tolerance = 1e-7;

/// From the centre of mass, in the world frame.
std::array<dvec3, 8> corner_arms(const Flight& flight) {
  const BodyInfo info = flight.body.info();
  const dmat3 rotation = glm::mat3_cast(flight.state.rotation);
  std::array<dvec3, 8> arms = {};
  for (std::size_t i = 0; i < arms.size(); ++i) {
    const dvec3 corner = dvec3(i & 1U, (i >> 1U) & 1U, i >> 2U) - 0.5;
    arms[i] = rotation * (widen(info.origin) + widen(info.size) * corner - flight.center_of_mass);
  }
  return arms;
}

}  // namespace

void Floor::lift_out(Flight& flight) const {
  double depth = 0;
  for (const dvec3& arm : corner_arms(flight)) depth = std::max(depth, -height_of(flight.state.position + arm));
  flight.state.position += up * depth;
}

bool Floor::is_near(const Flight& flight, double dt) const {
  const BodyInfo info = flight.body.info();
  const double radius = glm::length(glm::abs(widen(info.origin) - flight.center_of_mass) + widen(info.size) / 2.0);
  return height_of(flight.state.position) <= radius + std::abs(glm::dot(flight.state.velocity, up)) * dt;
}

// Sequential impulses, with Coulomb's cone at each corner.
void Floor::bear(Flight& flight, double dt) {
  FlightState& state = flight.state;
  const std::array<dvec3, 8> arms = corner_arms(flight);
  const dmat3 rotation = glm::mat3_cast(state.rotation);
  const dmat3 turning = rotation * glm::inverse(flight.inertia) * glm::transpose(rotation);
  const auto velocity_at = [&](const dvec3& arm) { return state.velocity + glm::cross(state.spin, arm); };
  const auto push = [&](const dvec3& arm, const dvec3& impulse) {
    state.velocity += impulse / flight.mass;
    state.spin += turning * glm::cross(arm, impulse);
  };
  // The inverse of the effective mass at a corner, along a direction.
  const auto ease = [&](const dvec3& arm, const dvec3& direction) {
    const dvec3 lever = glm::cross(arm, direction);
    return 1 / flight.mass + glm::dot(lever, turning * lever);
  };

  const dvec3 east = glm::normalize(glm::cross(up, std::abs(up.x) < 0.5 ? dvec3(1, 0, 0) : dvec3(0, 1, 0)));
  const dvec3 north = glm::cross(up, east);
  struct Contact {
    double least_rise, normal_ease, sliding_ease, pressure;
    dvec3 grip;
  };
  std::array<Contact, 8> contacts = {};
  double speeds = 0;
  for (const dvec3& arm : arms) speeds += glm::length(velocity_at(arm));
  for (std::size_t i = 0; i < arms.size(); ++i) {
    const double pressure = glm::dot(forces[i], up) * dt;
    // One ease for every direction of sliding, and no less than any, keeps friction against the slip.
    contacts[i] = {-std::max(height_of(state.position + arms[i]), 0.0) / dt, ease(arms[i], up),
                   ease(arms[i], east) + ease(arms[i], north), pressure, forces[i] * dt - up * pressure};
    push(arms[i], forces[i] * dt);
  }

  for (int pass = 0; pass < most_contact_passes; ++pass) {
    double changed = 0;
    for (std::size_t i = 0; i < arms.size(); ++i) {
      Contact& c = contacts[i];
      const double lack = c.least_rise - glm::dot(velocity_at(arms[i]), up);
      const double pressure = std::max(c.pressure + lack / c.normal_ease, 0.0);
      if (pressure == 0 && c.pressure == 0) continue;
      push(arms[i], up * (pressure - c.pressure));

      const dvec3 velocity = velocity_at(arms[i]);
      dvec3 grip = c.grip - (velocity - up * glm::dot(velocity, up)) / c.sliding_ease;
      const double needed = glm::length(grip);
      if (needed > friction * pressure) grip *= friction * pressure / needed;
      push(arms[i], grip - c.grip);

      changed += std::abs(pressure - c.pressure) * c.normal_ease + glm::distance(grip, c.grip) * c.sliding_ease;
      c.pressure = pressure;
      c.grip = grip;
    }
    if (changed <= contact_tolerance * speeds) break;
  }
  for (std::size_t i = 0; i < arms.size(); ++i) forces[i] = (up * contacts[i].pressure + contacts[i].grip) / dt;
}

}  // namespace aerobake::detail
