// The kernel of the batch calls: reads the caller's arrays into lanes, and writes forces or impulses back.
#pragma once

#include "solver/defaults.hpp"
#include "solver/implicit_step.hpp"

namespace aerobake::detail {

/// The mesh under primitives may be in another medium, so `run_assemblies` takes it. Here it counts as no body.
template <class F>
AEROBAKE_NOINLINE void leave_out_assemblies(const char* const* records, ShapeLanes<F>& block) {
  for (int lane = 0; lane < F::width; ++lane) {
    if (records[lane][offsetof(BodyRecord, has_primitives)] != 0)
      block.shape[lane] = reinterpret_cast<const char*>(&empty_shape);
  }
}

/// Reads `resolve(body, index)` for each lane. For the defaults that depend on the body.
template <class F, class Resolve>
AEROBAKE_NOINLINE AEROBAKE_COLD void read_resolved(const Job& job, std::size_t first, const Resolve& resolve,
                                                   V3<F>* vectors) {
  using Value = decltype(resolve(Body(), first));
  Value values[F::width];
  for (std::size_t lane = 0; lane < F::width; ++lane)
    values[lane] = resolve(element<Body>(job.body, first + lane), first + lane);
  for (std::size_t offset = 0; offset < sizeof(Value); offset += sizeof(Vec3))
    *vectors++ = read_vec3<F>({reinterpret_cast<const char*>(values), sizeof(Value)}, 0, offset);
}

/// Returns 1 in the lanes whose bodies have primitives, and 0 in the others.
template <class F>
AEROBAKE_NOINLINE F read_block(const Job& job, std::size_t index, ShapeLanes<F>& block) {
  const char* record[F::width];
  const FluidRecord* fluids[F::width];
  AEROBAKE_UNROLL
  for (int lane = 0; lane < F::width; ++lane) {
    const Body& body = element<Body>(job.body, index + static_cast<std::size_t>(lane));
    record[lane] = reinterpret_cast<const char*>(Access::record(body));
    block.shape[lane] = reinterpret_cast<const char*>(Access::shape(body));
    if (AEROBAKE_UNLIKELY(record[lane] == nullptr)) {
      // Read as a record, the empty shape has no primitives.
      record[lane] = block.shape[lane] = reinterpret_cast<const char*>(&empty_shape);
      fluids[lane] = &no_fluid;
    } else {
      fluids[lane] = &fluid_of(*Access::record(body), block.header(lane));
    }
  }

  // The first 16 bytes of a record are its origin and then its one-byte fields.
  F origin[4];
  F::gather4([&](int lane) { return record[lane]; }, origin);
  const F zero(0.0F);
  const F has_primitives = origin[3].byte(offsetof(BodyRecord, has_primitives) - sizeof(Vec3));
  if (AEROBAKE_UNLIKELY(any(zero < has_primitives))) leave_out_assemblies(record, block);

  V3<F> center = read_vec3<F>(job.center_of_mass, index);
  if (AEROBAKE_UNLIKELY(any(center.x == F(default_mark)))) {
    const auto resolve = [&](const Body& body, std::size_t i) {
      return center_of_mass_of(body, element<Vec3>(job.center_of_mass, i));
    };
    read_resolved(job, index, resolve, &center);
  }
  read_shapes(block, fluids, V3<F>{origin[0], origin[1], origin[2]} - center, read_float<F>(job.scale, index));

  F quaternion[4];
  const char* first = job.rotation.first + index * job.rotation.stride;
  F::gather4([&](int lane) { return first + static_cast<std::size_t>(lane) * job.rotation.stride; }, quaternion);
  AEROBAKE_UNROLL
  for (std::size_t lane = 3; lane < F::width; lane += 4) prefetch(first, (2 * F::width + lane) * job.rotation.stride);
  block.rotation = Rotation<F>::from(quaternion);

  const bool wind_spins = job.wind_spin.first != nullptr;
  const V3<F> wind_spin = wind_spins ? read_vec3<F>(job.wind_spin, index) : V3<F>{zero, zero, zero};
  const Source viscosities = {job.primitives.first + offsetof(PrimitiveState, viscosity), job.primitives.stride};
  set_motion(block, read_vec3<F>(job.velocity, index) - read_vec3<F>(job.wind_velocity, index),
             read_vec3<F>(job.spin, index), wind_spins ? &wind_spin : nullptr,
             max(read_float<F>(job.density, index), zero), max(read_float<F>(viscosities, index), zero),
             max(read_float<F>(job.drag_scale, index), zero));
  return has_primitives;
}

template <class F>
AEROBAKE_INLINE void write_block(const Job& job, std::size_t index, const V6<F>& result) {
  const V6<F> finite = finite_or_zero(result);
  write_vec3(job.linear, index, finite.linear);
  write_vec3(job.angular, index, finite.angular);
}

template <class F>
AEROBAKE_INLINE V3<F> read_gravity(const Job& job, std::size_t index) {
  const Vec3& given = job.step->gravity;
  const Body& first = element<Body>(job.body, index);
  const Vec3 shared = gravity_of(first, given);
  V3<F> gravity = {F(shared.x), F(shared.y), F(shared.z)};
  int other_axes = 0;
  for (std::size_t lane = 1; lane < F::width; ++lane)
    other_axes |= Access::up_axis(element<Body>(job.body, index + lane)) ^ Access::up_axis(first);
  if (AEROBAKE_UNLIKELY(other_axes != 0))
    read_resolved(
        job, index, [&](const Body& body, std::size_t /*i*/) { return gravity_of(body, given); }, &gravity);
  return gravity;
}

template <class F>
AEROBAKE_INLINE StepInputs<F> read_step(const Job& job, std::size_t index, const ShapeLanes<F>& block) {
  const StepJob& step = *job.step;
  const F zero(0.0F);
  V3<F> inertia[] = {read_vec3<F>(step.inertia, index), read_vec3<F>(step.inertia, index, offsetof(Inertia, xy))};
  if (AEROBAKE_UNLIKELY(any(inertia[0].x == F(default_mark)))) {
    const auto resolve = [&](const Body& body, std::size_t i) {
      return inertia_for(body, element<Inertia>(step.inertia, i), element<float>(step.mass, i),
                         element<Vec3>(job.center_of_mass, i), element<float>(job.scale, i));
    };
    read_resolved(job, index, resolve, inertia);
  }

  const F seconds = read_float<F>(step.gravity_scale, index) * F(step.dt);
  const V3<F> fall = block.rotation.to_body(read_gravity<F>(job, index)) * seconds;
  V6<F> external = {fall, {zero, zero, zero}};
  if (step.acceleration.first != nullptr)
    external.linear = block.rotation.to_body(read_vec3<F>(step.acceleration, index)) * F(step.dt);
  const bool turned = step.spin_acceleration.first != nullptr;
  if (turned)
    external.angular =
        block.rotation.to_body(read_vec3<F>(step.spin_acceleration, index)) * (block.length * F(step.dt));
  const Surroundings<F> air = {max(read_float<F>(job.density, index), zero),
                               max(read_float<F>(job.drag_scale, index), zero), fall, zero, zero};
  return {max(read_float<F>(step.mass, index), zero), inertia[0], inertia[1], external, turned, step.dt, air};
}

/// Without `MayStep`, the job must be one for forces.
template <class Rows, bool MayStep = true, class F>
AEROBAKE_NOINLINE void finish_block(const Job& job, std::size_t index, ShapeLanes<F>& block, TableLookup<F>& lookup) {
  Coefficients<F> coefficients;
  read_coefficients(block, coefficients, job.step != nullptr || !block.all_tables);
  AirSample<F> sample;
  WrenchWeights<F> weights = {F(1.0F), F(1.0F)};
  if (!MayStep || job.step == nullptr) {
    sample_wrench<Rows>(block, lookup, coefficients, weights, sample);
    return write_block(job, index, to_world(block, sample.wrench, block.gain * block.speed));
  }
  const StepInputs<F> step = read_step(job, index, block);
  weights = {instant_weight_of(block, F(step.dt)),
             autorotation_beside(carried_bulk(block, step.air.drag_scale) * step.air.density / step.mass)};
  sample_wrench<Rows>(block, lookup, coefficients, weights, sample);
  write_block(job, index, implicit_impulse<Rows>(step, block, lookup, coefficients, weights, sample));
}

/// For one lane, which mostly serves single calls: those have nothing to fill a pipeline with.
template <class F, class Rows, bool MayStep>
bool run_one_by_one(const Job& job) {
  bool with_primitives = false;
  for (std::size_t i = 0; i < job.count; ++i) {
    ShapeLanes<F> block;
    TableLookup<F> lookup;
    if (any(F(0.0F) < read_block(job, i, block))) {
      with_primitives = true;
      continue;
    }
    if (block.any_table) look_up<Rows>(block, lookup);
    finish_block<Rows, MayStep>(job, i, block, lookup);
  }
  return with_primitives;
}

/// A pipeline, three blocks deep: the newest is read and its cells are located, the next one's cells are prefetched,
/// and the oldest is blended and finished. So one block's divisions and cache misses overlap another's work.
/// The last block steps back to end at the last body, and repeats a few.
template <class F, class Rows>
bool run_pipelined(const Job& job) {
  constexpr std::size_t width = F::width;
  ShapeLanes<F> blocks[3];
  TableLookup<F> lookups[3];
  F has_primitives[3];
  F with_primitives(0.0F);
  const std::size_t count = (job.count + width - 1) / width;
  const auto start = [&](std::size_t block) { return block + 1 < count ? block * width : job.count - width; };

  std::size_t newest = 0;
  std::size_t next = 1;
  std::size_t oldest = 2;
  for (std::size_t i = 0; i < count + 2; ++i) {
    if (i < count) {
      has_primitives[newest] = read_block(job, start(i), blocks[newest]);
      with_primitives = max(with_primitives, has_primitives[newest]);
    }
    if (i >= 2 && blocks[oldest].any_table) {
      const std::size_t ahead = i <= count && blocks[next].any_table ? next : oldest;
      blend_rows<Rows>(blocks[oldest], lookups[oldest], blocks[ahead], lookups[ahead],
                       {job.body.first + start(i + 1) * job.body.stride, job.body.stride});
    }
    if (i < count && blocks[newest].any_table) locate_cells(blocks[newest], lookups[newest]);
    if (i >= 2 && !all(F(0.0F) < has_primitives[oldest]))
      finish_block<Rows>(job, start(i - 2), blocks[oldest], lookups[oldest]);
    const std::size_t freed = oldest;
    oldest = next;
    next = newest;
    newest = freed;
  }
  return any(F(0.0F) < with_primitives);
}

}  // namespace aerobake::detail
