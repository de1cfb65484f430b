#include "page/body_forces.hpp"

#include <algorithm>

#include "aerobake/step.hpp"
#include "geometry/axes.hpp"

namespace aerobake::detail {
namespace {

constexpr double wind_speeds[] = {1, 2, 5, 10, 20, 30, 50, 100};

double dynamic_pressure(double speed) { return double{air_density} * speed * speed / 2; }

/// Over ½ρV², in the page's axes, for each wind of a compass. Torque is about the centroid.
struct Loads {
  std::vector<dvec3> force, torque;

  double greatest_force() const {
    double most = 0;
    for (const dvec3& f : force) most = std::max(most, glm::length(f));
    return most;
  }
};

Loads sample_loads(const Body& body, const dmat3& turn, const Compass& winds, double speed) {
  std::vector<Vec3> wind(winds.size()), force(winds.size()), torque(winds.size());
  for (std::size_t i = 0; i < winds.size(); ++i) wind[i] = narrow(glm::transpose(turn) * winds[i] * -speed);
  const Vec3 centroid = body.info().centroid;
  BodyBatch batch;
  batch.count = winds.size();
  batch.body = uniform(body);
  batch.wind_velocity = wind.data();
  batch.center_of_mass_body = uniform(centroid);
  compute_forces(batch, force.data(), torque.data());

  // In a mirror, a torque turns the other way.
  const double handedness = glm::determinant(turn) < 0 ? -1 : 1;
  Loads loads;
  for (std::size_t i = 0; i < winds.size(); ++i) {
    loads.force.push_back(turn * widen(force[i]) / dynamic_pressure(speed));
    loads.torque.push_back(turn * widen(torque[i]) * handedness / dynamic_pressure(speed));
  }
  return loads;
}

/// Within a few percent, from a breeze to a tornado, as for sharp debris. Then one speed stands for all.
bool grows_with_speed_squared(const Body& body, const dmat3& turn) {
  const Compass few = {8};
  const Loads usual = sample_loads(body, turn, few, 10);
  const double tolerance = 0.04 * usual.greatest_force();
  for (const double speed : {2.0, 30.0, 100.0}) {
    const Loads other = sample_loads(body, turn, few, speed);
    for (std::size_t i = 0; i < few.size(); ++i) {
      if (glm::distance(usual.force[i], other.force[i]) > tolerance) return false;
    }
  }
  return true;
}

/// The force that the air can set against a body's weight, over ½ρV², in five attitudes.
struct Support {
  double resting = 0;  ///< In its rest pose, from below.
  double tumbling = 0;
  double broadside = 0;
  double edgewise = 1e300;
  double lifting = 0;  ///< Across the wind, at its best.
};

Support support_of(const Loads& loads, const Compass& winds) {
  Support support;
  support.resting = loads.force[0].y;
  double solid_angle = 0;
  for (std::size_t i = 0; i < winds.size(); ++i) {
    const double drag = -glm::dot(loads.force[i], winds[i]);
    const auto height = [&](double side) {
      return std::sin(std::clamp(winds.elevation(i) + side * winds.step() / 2, -pi / 2, pi / 2));
    };
    solid_angle += height(1) - height(-1);
    support.tumbling += drag * (height(1) - height(-1));
    support.broadside = std::max(support.broadside, drag);
    support.edgewise = std::min(support.edgewise, drag);
    support.lifting = std::max(support.lifting, glm::length(loads.force[i] + winds[i] * drag));
  }
  support.tumbling /= solid_angle;
  return support;
}

/// Kilograms at speeds from 1 mm/s to 1 km/s. The page finds a mass on these curves, which are straight on
/// logarithmic axes where force grows with speed squared. The slowest are viscous for any body.
ReportJson held_json(const Body& body, const dmat3& turn, const Compass& winds, int segments) {
  const double gravity = glm::length(widen(StepOptions().gravity));
  ReportJson json;
  for (int i = 0; i <= segments; ++i) {
    const double speed = rounded(std::pow(10, 6.0 * i / segments - 3), 4);
    const Support s = support_of(sample_loads(body, turn, winds, speed), winds);
    json["speeds"].push_back(speed);
    for (const auto& [key, area] : {std::pair("resting", s.resting),
                                    {"tumbling", s.tumbling},
                                    {"broadside", s.broadside},
                                    {"edgewise", s.edgewise},
                                    {"lifting", s.lifting}}) {
      // Less than this is the rounding of the stored values.
      const bool real = area > 3e-4 * s.broadside;
      json[key].push_back(real ? rounded(area * dynamic_pressure(speed) / gravity, 4) : 0);
    }
  }
  return json;
}

}  // namespace

ReportJson wind_speeds_json() {
  ReportJson json = ReportJson::array();
  for (const double speed : wind_speeds)
    json.push_back({{"speed", speed}, {"pressure", rounded(dynamic_pressure(speed), 6)}});
  return json;
}

ReportJson forces_json(const Body& body, const dmat3& turn, const Fidelity& fidelity, Chunk& chunk) {
  const bool square = grows_with_speed_squared(body, turn);
  const double reach = glm::length(widen(body.info().size)) / 4;
  ReportJson tables = ReportJson::array();
  for (const double speed : std::span(wind_speeds).first(square ? 1 : std::size(wind_speeds))) {
    const Loads loads = sample_loads(body, turn, fidelity.force_winds, speed);
    const double step = loads.greatest_force() / fidelity.force_levels;
    ReportJson& table = tables.emplace_back();
    table["force"] = chunk.vectors(loads.force, step);
    table["torque"] = chunk.vectors(loads.torque, step * reach);
  }
  return {{"headings", fidelity.force_winds.headings},
          {"tables", std::move(tables)},
          {"held", held_json(body, turn, fidelity.force_winds, square ? 6 : 72)}};
}

}  // namespace aerobake::detail
