#include "flight/flight.hpp"

#include <algorithm>

#include "flight/reference_engine.hpp"
#include "geometry/axes.hpp"
#include "math/free_rotor.hpp"

namespace aerobake::detail {
namespace {

/// Euler's equations by the implicit midpoint rule, which keeps energy and angular momentum exactly.
void turn_freely(const dmat3& inertia, double dt, glm::dquat& rotation, dvec3& spin_body) {
  const dmat3 inverse = glm::inverse(inertia);
  constexpr double radians_per_part = 0.05;
  const double parts = std::clamp(std::ceil(glm::length(spin_body) * dt / radians_per_part), 1.0, 20000.0);
  const double h = dt / parts;
  for (int part = 0; part < static_cast<int>(parts); ++part) {
    dvec3 middle = spin_body;
    for (int pass = 0; pass < 8; ++pass) middle = spin_body + inverse * glm::cross(inertia * middle, middle) * (h / 2);
    // The iteration fails only at absurd spins, where the body then turns without precessing.
    if (!(glm::distance(middle, spin_body) <= glm::length(spin_body))) middle = spin_body;
    rotation = glm::normalize(rotation * glm::dquat(1, middle * (h / 2)));
    spin_body = 2.0 * middle - spin_body;
  }
}

}  // namespace

Flight::Flight(const Body& flying, double kilograms)
    : body(flying), mass(kilograms), center_of_mass(widen(flying.info().centroid)) {
  inertia = widen(body.info().inertia_per_kg) * mass;
  // Keeps a wire's inertia about its own axis above the rounding of the stored floats.
  inertia += dmat3(2e-7 * (inertia[0][0] + inertia[1][1] + inertia[2][2]));
}

bool Flight::may_touch(double dt) const {
  return (floor && floor->is_near(*this, dt)) || (side_ && side_->is_near(*this, dt));
}

void Flight::move_in_contact(double dt) {
  // The floor takes a corner's path to be straight, so a body that turns fast moves in parts.
  constexpr double radians_per_contact = 0.1;
  const double parts = std::clamp(std::ceil(glm::length(state.spin) * dt / radians_per_contact), 1.0, 200.0);
  for (int part = 0; part < static_cast<int>(parts); ++part) {
    for (std::optional<Floor>* plane : {&floor, &side_}) {
      if (*plane) (*plane)->bear(*this, dt / parts);
    }
    state.position += state.velocity * (dt / parts);
    dvec3 spin_body = glm::conjugate(state.rotation) * state.spin;
    turn_freely(inertia, dt / parts, state.rotation, spin_body);
    state.spin = state.rotation * spin_body;
    for (const std::optional<Floor>* plane : {&floor, &side_}) {
      if (*plane) (*plane)->lift_out(*this);
    }
  }
}

void Flight::step(double dt) {
  if (!own_.engine) own_.engine = std::make_shared<ReferenceEngine>(std::span(this, 1));
  own_.engine->step(dt);
}

void Flight::integrate(const Impulse& air, const std::optional<dvec3>& mean_spin, double dt) {
  const dvec3 change = gravity * dt + widen(air.linear) / mass;
  const dvec3 travel = (state.velocity + change / 2.0) * dt;
  state.velocity += change;
  const glm::dquat to_body = glm::conjugate(state.rotation);
  dvec3 spin_body = to_body * state.spin + glm::inverse(inertia) * (to_body * widen(air.angular));
  state.time += dt;
  if (wall != nullptr) {
    const std::optional<Floor> side = wall->side_before(state.position);
    if (!side || !side_ || side->up != side_->up) side_ = side;
  }
  if (!mean_spin && may_touch(dt)) {
    state.spin = state.rotation * spin_body;
    move_in_contact(dt);
    return;
  }

  state.position += travel;
  if (mean_spin) {
    state.spin = state.rotation * spin_body;
    const Q4<double> turn = turn_by(vector_of<double>(*mean_spin * dt));
    state.rotation = glm::normalize(glm::dquat(turn.w, turn.axis.x, turn.axis.y, turn.axis.z) * state.rotation);
  } else {
    turn_freely(inertia, dt, state.rotation, spin_body);
    state.spin = state.rotation * spin_body;
  }
  if (floor) floor->lift_out(*this);
}

}  // namespace aerobake::detail
