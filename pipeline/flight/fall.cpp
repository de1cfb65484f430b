#include "flight/fall.hpp"

#include <algorithm>

#include "flight/flight.hpp"
#include "flight/reference_engine.hpp"
#include "geometry/axes.hpp"

namespace aerobake::detail {
namespace {

constexpr double fall_gravity = 9.81;
constexpr double fall_step = 1.0 / 60;

/// An additive recurrence spreads any number of attitudes. It needs no sines, whose last bits differ between platforms.
glm::dquat attitude_of_drop(int drop) {
  const glm::dvec4 q =
      glm::fract(glm::dvec4(0.8566748839, 0.7338918566, 0.6287067210, 0.5385972572) * (drop + 1.0)) - 0.5;
  return glm::normalize(glm::dquat(q.w, q.x, q.y, q.z));
}

/// From the mean drag along its axes. Bounded, since a drop lasts the longer the faster it is.
double rough_fall_speed(const Flight& flight) {
  double speed = 10;
  for (int pass = 0; pass < 3; ++pass) {
    double drag = 0;
    for (int side = 0; side < 6; ++side) {
      const dvec3 direction = dmat3(side < 3 ? 1 : -1)[side % 3];
      BodyState state = make_state(flight.body);
      state.velocity = narrow(direction * speed);
      state.drag_scale = flight.drag_scale;
      drag -= glm::dot(widen(compute_force(flight.body, state).force), direction) / 6;
    }
    speed = std::clamp(speed * std::sqrt(flight.mass * fall_gravity / std::max(drag, 1e-300)), 1e-3, 400.0);
  }
  return speed;
}

Flight level_start(const Dropper& dropper, double drag_scale) {
  Flight flight(dropper.body, dropper.mass);
  flight.gravity = dropper.up * -fall_gravity;
  flight.drag_scale = static_cast<float>(drag_scale);
  return flight;
}

/// The flights differ only in how they start.
std::vector<double> settled_descents(std::vector<Flight> flights, const dvec3& up) {
  ReferenceEngine engine(flights);
  const double& time = flights.front().state.time;
  const auto fly_for = [&](double seconds) {
    const double end = time + seconds;
    while (time < end) engine.step(fall_step);
  };
  const double settling = 3 * rough_fall_speed(flights.front()) / fall_gravity;
  fly_for(10 + settling);
  const std::vector<Flight> settled = flights;
  fly_for(15 + settling);
  std::vector<double> speeds(flights.size());
  for (std::size_t i = 0; i < flights.size(); ++i)
    speeds[i] = glm::dot(settled[i].state.position - flights[i].state.position, up) / (time - settled[i].state.time);
  return speeds;
}

}  // namespace

double Dropper::level_fall_at(double drag_scale) const {
  return settled_descents({level_start(*this, drag_scale)}, up).front();
}

Descent Dropper::fall_at(double drag_scale) const {
  // What has controls is flown, and so starts as it was authored.
  const bool flown = body.control_count() > 0;
  std::vector<Flight> flights;
  for (int drop = 0; drop < (flown ? 1 : drops); ++drop) {
    Flight& flight = flights.emplace_back(level_start(*this, drag_scale));
    if (!flown) flight.state.rotation = attitude_of_drop(drop);
    // Some bodies tumble only once they are turning.
    if (drop % 2 == 1) flight.state.spin = attitude_of_drop(drop + drops) * dvec3(2, 0, 0);
  }
  std::vector<double> speeds = settled_descents(std::move(flights), up);
  std::sort(speeds.begin(), speeds.end());
  const std::size_t rare = speeds.size() / 6;
  Descent fall = {drag_scale, 0, speeds[rare], speeds[speeds.size() - 1 - rare]};
  for (std::size_t i = rare; i + rare < speeds.size(); ++i)
    fall.mean += speeds[i] / static_cast<double>(speeds.size() - 2 * rare);
  return fall;
}

// Speed goes with one over the root of the drag, until the body's way of falling changes. So the scales that were
// found too small and too great bound each guess.
Descent Dropper::fall_near(double speed) const {
  const auto miss = [&](const Descent& fall) { return std::abs(fall.mean / speed - 1); };
  const auto squared = [](double value) { return value * value; };
  double low = 0;
  double high = 1e300;
  double scale = squared(rough_fall_speed(Flight(body, mass)) / speed);
  Descent best;
  for (int round = 0; round < 10; ++round) {
    scale = std::clamp(scale, least_scale, most_scale);
    if (scale == low || scale == high) break;
    const Descent fall = fall_at(scale);
    if (round == 0 || miss(fall) < miss(best)) best = fall;
    if (miss(best) < (round < 3 ? 0.005 : 0.015)) break;
    (fall.mean > speed ? low : high) = scale;
    scale *= squared(fall.mean / speed);
    if (scale <= low || scale >= high) scale = std::sqrt(low * high);
  }
  // Where a body's ways of falling alternate, those bounds may close on a jump and pass over the answer.
  const double middle = best.drag_scale;
  double factor = 1;
  for (int step = 0; step < 12 && miss(best) > 0.04 && middle > least_scale && middle < most_scale; ++step) {
    factor *= 1.06;
    for (const double other : {middle / factor, middle * factor}) {
      const Descent fall = fall_at(std::clamp(other, least_scale, most_scale));
      if (miss(fall) < miss(best)) best = fall;
    }
  }
  return best;
}

}  // namespace aerobake::detail
