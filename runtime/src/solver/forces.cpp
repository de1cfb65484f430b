// The public force and step calls: fills in defaults and picks a kernel.
#include <algorithm>

#include "aerobake/step.hpp"
#include "bank/primitive_layout.hpp"
#include "math/plain.hpp"
#include "simd/target.hpp"
#include "solver/assembly.hpp"
#include "solver/forces.hpp"

namespace aerobake {
namespace {

using detail::Job;
using detail::Sink;
using detail::Source;
using detail::StepJob;

constexpr Body default_body;
constexpr BodyState default_state;
constexpr MassProperties default_mass;
constexpr float default_gravity_scale = 1;

template <class T>
Source source(Strided<const T> values, const T& fallback) {
  if (!values) return {reinterpret_cast<const char*>(&fallback), 0};
  return {reinterpret_cast<const char*>(values.first()), values.stride()};
}

Source source(Strided<const Vec3> values) { return {reinterpret_cast<const char*>(values.first()), values.stride()}; }

Sink sink(Strided<Vec3> values, Vec3& discarded) {
  if (!values) return {reinterpret_cast<char*>(&discarded), 0};
  return {reinterpret_cast<char*>(values.first()), values.stride()};
}

using Kernel = bool (*)(const Job& job);

/// The widest kernel that the batch allows and fills. Single calls go round this, and so link no wide kernel.
Kernel kernel_for(const BodyBatch& batch) {
  const SimdPath path = batch.count < 4 ? SimdPath::Scalar : detail::resolve(batch.path);
  if (path == SimdPath::Scalar) return detail::run_scalar;
#if defined(AEROBAKE_X86)
  if (path == SimdPath::Avx512 && batch.count >= 16) return detail::run_avx512;
  if (path != SimdPath::Sse2 && batch.count >= 8) return detail::run_avx2;
#endif
  return detail::run_four_lanes;
}

StepJob step_job(const MassBatch& masses, const StepOptions& options) {
  return {source(masses.mass, default_mass.mass),
          source(masses.inertia_body, default_mass.inertia_body),
          source(masses.gravity_scale, default_gravity_scale),
          options.dt > 0 ? options.dt : 0,
          options.gravity,
          source(masses.acceleration),
          source(masses.spin_acceleration)};
}

/// Arrays that `batch` leaves out take the defaults.
void dispatch(Kernel kernel, const BodyBatch& batch, const StepJob* step, Strided<Vec3> linear, Strided<Vec3> angular) {
  const BodyState& state = default_state;
  Vec3 discarded;
  const Job job = {batch.count,
                   source(batch.body, default_body),
                   source(batch.rotation, state.rotation),
                   source(batch.velocity, state.velocity),
                   source(batch.spin, state.spin),
                   source(batch.wind_velocity, state.wind_velocity),
                   source(batch.wind_spin),
                   source(batch.center_of_mass_body, state.center_of_mass_body),
                   source(batch.density, state.density),
                   source(batch.scale, state.scale),
                   source(batch.drag_scale, state.drag_scale),
                   source(batch.primitives, state.primitives),
                   sink(linear, discarded),
                   sink(angular, discarded),
                   step};
  if (kernel(job)) detail::run_assemblies(job);
}

}  // namespace

BodyBatch detail::batch_of(const Body& body, const BodyState* states, std::size_t count) {
  constexpr std::size_t stride = sizeof(BodyState);
  return {count,
          uniform(body),
          {&states->rotation, stride},
          {&states->velocity, stride},
          {&states->spin, stride},
          {&states->wind_velocity, stride},
          {&states->wind_spin, stride},
          {&states->center_of_mass_body, stride},
          {&states->density, stride},
          {&states->scale, stride},
          {&states->drag_scale, stride},
          {&states->primitives, stride}};
}

BodyBatch BodyBatch::slice(std::size_t first, std::size_t length) const {
  if (first >= count) return {};
  return {std::min(length, count - first),
          body.from(first),
          rotation.from(first),
          velocity.from(first),
          spin.from(first),
          wind_velocity.from(first),
          wind_spin.from(first),
          center_of_mass_body.from(first),
          density.from(first),
          scale.from(first),
          drag_scale.from(first),
          primitives.from(first),
          path};
}

BodyState make_state(const Body& body) {
  BodyState state;
  state.center_of_mass_body = body.info().centroid;
  return state;
}

MassProperties make_mass(const Body& body, float kilograms, float scale) {
  return {kilograms, body.inertia(kilograms, scale)};
}

StepOptions make_step_options(const Bank& bank, float dt) {
  const detail::V3f up = detail::vector_of<float>(bank.up());
  return {dt, to_vec3(detail::V3f{0, 0, 0} - up * static_cast<float>(detail::standard_gravity))};
}

Wrench compute_force(const Body& body, const BodyState& state) {
  Wrench wrench;
  dispatch(detail::run_scalar_forces, detail::batch_of(body, &state, 1), nullptr, &wrench.force, &wrench.torque);
  return wrench;
}

void compute_forces(const BodyBatch& batch, Strided<Vec3> force, Strided<Vec3> torque) {
  dispatch(kernel_for(batch), batch, nullptr, force, torque);
}

void detail::compute_few_forces(const BodyBatch& batch, Strided<Vec3> force, Strided<Vec3> torque) {
  dispatch(batch.count < 4 ? run_scalar_forces : run_four_lanes, batch, nullptr, force, torque);
}

Impulse compute_impulse(const Body& body, const BodyState& state, const MassProperties& mass,
                        const StepOptions& options) {
  Impulse impulse;
  const StepJob step = step_job({&mass.mass, &mass.inertia_body, {}}, options);
  dispatch(detail::run_scalar, detail::batch_of(body, &state, 1), &step, &impulse.linear, &impulse.angular);
  return impulse;
}

Impulse detail::compute_impulse_in_lanes(const Body& body, const BodyState& state, const MassProperties& mass,
                                         const StepOptions& options) {
  const BodyState states[] = {state, state, state, state};
  Impulse impulse;
  const StepJob step = step_job({uniform(mass.mass), uniform(mass.inertia_body), {}}, options);
  dispatch(run_four_lanes, batch_of(body, states, 4), &step, {&impulse.linear, 0}, {&impulse.angular, 0});
  return impulse;
}

void compute_impulses(const BodyBatch& batch, const MassBatch& masses, const StepOptions& options, Strided<Vec3> linear,
                      Strided<Vec3> angular) {
  const StepJob step = step_job(masses, options);
  dispatch(kernel_for(batch), batch, &step, linear, angular);
}

}  // namespace aerobake
