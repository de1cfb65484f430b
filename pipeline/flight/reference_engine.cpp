#include "flight/reference_engine.hpp"

#include <cstdlib>
#include <utility>

#include "geometry/axes.hpp"
#include "math/symmetric3.hpp"

namespace aerobake::detail {
namespace {

EngineBody mass_properties_of(const Flight& flight) {
  const dmat3& i = flight.inertia;
  const auto [moments, axes] = eigenvectors_of({{i[0][0], i[1][0], i[1][1], i[2][0], i[2][1], i[2][2]}});
  const dvec3 x(axes[0].x, axes[0].y, axes[0].z);
  const dvec3 y(axes[1].x, axes[1].y, axes[1].z);
  EngineBody body;
  body.inverse_mass = static_cast<float>(1 / flight.mass);
  body.inverse_inertia = narrow(1.0 / dvec3(moments[0], moments[1], moments[2]));
  body.principal_axes = quat_of(glm::quat_cast(dmat3(x, y, glm::cross(x, y))));
  body.presence = Presence::Awake;
  return body;
}

}  // namespace

// A handle is an index into the flights.
Engine ReferenceEngine::callbacks() {
  Engine engine;
  engine.user = this;
  engine.read = [](const EngineHandle* handles, std::size_t count, Presence /*wanted*/, EngineBody* bodies,
                   void* user) {
    const auto& self = *static_cast<const ReferenceEngine*>(user);
    for (std::size_t i = 0; i < count; ++i) {
      const auto index = static_cast<std::size_t>(handles[i]);
      const Flight& flight = self.flights_[index];
      EngineBody& body = bodies[i] = self.masses_[index];
      body.position = position_of(flight.state.position);
      body.rotation = quat_of(flight.state.rotation);
      body.velocity = narrow(flight.state.velocity);
      body.spin = narrow(flight.state.spin);
      body.gravity = narrow(flight.gravity);
    }
  };
  engine.push = [](const EnginePush* pushes, std::size_t count, void* user) {
    for (const EnginePush& push : std::span(pushes, count))
      static_cast<ReferenceEngine*>(user)->impulses_[static_cast<std::size_t>(push.handle)] = push.impulse;
  };
  engine.cast_ray = [](EngineHandle handle, const Position& from, const Vec3& direction, float length, EngineHit& hit,
                       void* user) {
    const Flight& flight =
        static_cast<ReferenceEngine*>(user)->flights_[handle == no_handle ? 0 : static_cast<std::size_t>(handle)];
    const dvec3 start(from.x, from.y, from.z);
    bool found = flight.wall != nullptr && flight.wall->cast(start, widen(direction), hit);
    if (const std::optional<Floor>& floor = flight.floor) {
      const auto distance = static_cast<float>(floor->height_of(start) / -glm::dot(widen(direction), floor->up));
      if (distance >= 0 && !(found && hit.distance < distance)) {
        hit = {distance, narrow(floor->up), static_cast<float>(floor->friction)};
        found = true;
      }
    }
    return found && hit.distance <= length;
  };
  // Every body has the same identity, so that it flies alike alone and among others.
  engine.identify = [](EngineHandle /*handle*/, void* /*user*/) { return std::uint64_t{0}; };
  // A flight turns by Euler's equations unless it is given a turn, so there is nothing to switch.
  engine.exchange_gyroscopic = [](EngineHandle handle, std::uint32_t& /*setting*/, void* user) {
    const auto& self = *static_cast<const ReferenceEngine*>(user);
    return !self.flights_[static_cast<std::size_t>(handle)].may_touch(2 * self.dt_);
  };
  engine.turn = [](EngineHandle handle, const Vec3& mean_spin, const Vec3& /*final_spin*/, float /*dt*/, void* user) {
    static_cast<ReferenceEngine*>(user)->mean_spins_[static_cast<std::size_t>(handle)] = widen(mean_spin);
  };
  return engine;
}

ReferenceEngine::ReferenceEngine(std::span<Flight> flights)
    : flights_(flights), impulses_(flights.size()), mean_spins_(flights.size()) {
  for (const Flight& flight : flights) {
    masses_.push_back(mass_properties_of(flight));
    AttachOptions options;
    options.drag_scale = flight.drag_scale;
    options.center_of_mass_body = narrow(flight.center_of_mass);
    // No body feels no air, and any other is refused only when memory has run out.
    if (air_.attach(masses_.size() - 1, flight.body, options) == Status::OutOfMemory) std::abort();
  }
}

void ReferenceEngine::take_weather() {
  const Flight& first = flights_.front();
  AirOptions& options = air_.options();
  options.wind = first.field;
  options.steady_wind = narrow(first.wind);
  options.density = static_cast<float>(first.density);
  options.viscosity = first.primitives.viscosity;
  options.water = first.primitives.water;
}

float ReferenceEngine::open_share_at(const dvec3& point) {
  take_weather();
  return air_.wind_at(position_of(point)).open_share;
}

float ReferenceEngine::open_share_of(std::size_t flight) const {
  return air_.last_load(flight).value_or(AirLoad()).open_share;
}

void ReferenceEngine::step(double dt) {
  if (flights_.empty()) return;
  take_weather();
  for (std::size_t i = 0; i < flights_.size(); ++i) {
    const Flight& flight = flights_[i];
    for (std::uint32_t control = 0; control < flight.primitives.angle_count; ++control)
      air_.set_angle(i, flight.body.control_name(control), flight.primitives.angles[control]);
  }

  dt_ = dt;
  air_.begin_tick(flights_.front().state.time);
  air_.step(static_cast<float>(dt));
  for (std::size_t i = 0; i < flights_.size(); ++i)
    flights_[i].integrate(impulses_[i], std::exchange(mean_spins_[i], std::nullopt), dt);
}

}  // namespace aerobake::detail
