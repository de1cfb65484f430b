#include "aerobake/particles.hpp"

#include <algorithm>

#include "bank/access.hpp"
#include "math/plain.hpp"
#include "primitives/sphere_drag.hpp"
#include "solver/defaults.hpp"
#include "wind/column_job.hpp"

namespace aerobake {
namespace {

using namespace detail;  // NOLINT(google-build-using-namespace)

float at_least_zero(float value) { return value > 0 ? value : 0; }

const Primitive* lone_sphere(const Body& body) {
  if (body.info().model != Model::Primitives) return nullptr;
  const PrimitiveList& list = Access::primitives(body);
  const Span<Primitive> primitives = list.items<Primitive>(list.primitives);
  return primitives.size == 1 && primitives[0].kind == PrimitiveKind::Sphere && primitives[0].drag_scale == 1
             ? primitives.data
             : nullptr;
}

/// Over a Fibonacci spiral of directions.
float mean_drag_area(const Body& body, float scale) {
  constexpr int directions = 64;
  constexpr double speed = 10;
  constexpr double golden_turn = 0.6180339887498949;
  BodyState state;
  state.scale = scale;
  state.primitives.water.density = 0;
  double power = 0;
  for (int i = 0; i < directions; ++i) {
    const double y = (2 * i + 1.0) / directions - 1;
    const double ring = std::sqrt(1 - y * y);
    const V3d velocity =
        V3d{ring * sine_of_turns(i * golden_turn), y, ring * sine_of_turns(i * golden_turn + 0.25)} * speed;
    state.velocity = to_vec3(velocity);
    power -= dot(vector_of<double>(compute_force(body, state).force), velocity);
  }
  return static_cast<float>(power / (directions * 0.5 * double{air_density} * speed * speed * speed));
}

Vec3 up_of(const ParticleBatch& batch) {
  return batch.wind != nullptr ? up_vectors[up_axis_of(Access::axes(*batch.wind))] : batch.particle.up;
}

/// Backward Euler. With s the speed through the air that gravity alone would leave, the new speed s′ solves
/// m s′ + dt (stokes + inertial × s′) s′ = m s.
class ParticleStep {
 public:
  ParticleStep(const ParticleBatch& batch, const StepOptions& options)
      : sphere_(at_least_zero(batch.particle.radius), at_least_zero(batch.density),
                batch.density > 0 ? at_least_zero(batch.viscosity) : 0, ordinary_roughness),
        pressure_area_(0.5F * at_least_zero(batch.density) * at_least_zero(batch.particle.drag_area)),
        per_mass_(std::min(options.dt / at_least_zero(batch.particle.mass), 1e25F)),
        viscous_(1 + sphere_.stokes * per_mass_),
        fall_(vector_of<float>(gravity_along(up_of(batch), options.gravity)) * options.dt) {}

  Vec3 operator()(const Vec3& velocity, const Vec3& wind) const {
    const V3f air = vector_of<float>(wind);
    const V3f before = vector_of<float>(velocity) - air;
    const V3f free = before + fall_;
    const float inertial = sphere_.pressure_area > 0 ? pressure_area_ + sphere_.inertial(norm(before)) : pressure_area_;
    const float kept = 2 / (viscous_ + std::sqrt(viscous_ * viscous_ + 4 * (inertial * norm(free)) * per_mass_));
    const V3f after = air + free * kept;
    return std::abs(after.x + after.y + after.z) < 3e38F ? to_vec3(after) : Vec3();
  }

 private:
  SphereDrag<float> sphere_;
  float pressure_area_;
  float per_mass_;
  float viscous_;
  V3f fall_;
};

}  // namespace

Particle make_particle(const Body& body, float mass, float scale) {
  if (const Primitive* sphere = lone_sphere(body))
    return {mass, sphere->values[round_value::Radius] * scale, 0, body.up()};
  return {mass, 0, mean_drag_area(body, scale), body.up()};
}

ParticleBatch ParticleBatch::slice(std::size_t first, std::size_t length) const {
  if (first >= count) return {};
  ParticleBatch part = *this;
  part.count = std::min(length, count - first);
  part.position = position.from(first);
  part.velocity = velocity.from(first);
  return part;
}

void step_particles(const ParticleBatch& batch, double time, const StepOptions& options) {
  if (!batch.velocity || !(options.dt > 0)) return;
  const ParticleStep step(batch, options);
  Position points[wind_run];
  Vec3 winds[wind_run];
  for (std::size_t first = 0; first < batch.count; first += wind_run) {
    const ParticleBatch run = batch.slice(first, wind_run);
    if (batch.wind != nullptr) {
      for (std::size_t i = 0; i < run.count; ++i) {
        const V3d p = vector_of<double>(batch.anchor) + (run.position ? vector_of<double>(run.position[i]) : V3d{});
        points[i] = to_position(p);
      }
      batch.wind->sample({run.count, points, uniform(batch.mask), {}, {}, false, SimdPath::Best, options.dt}, time,
                         winds, {});
    }
    for (std::size_t i = 0; i < run.count; ++i) run.velocity[i] = step(run.velocity[i], winds[i]);
  }
}

}  // namespace aerobake
