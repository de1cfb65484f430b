#include "air/run.hpp"

#include <algorithm>

#include "air/long_body.hpp"
#include "isa/kernels.hpp"
#include "wind/features.hpp"

namespace aerobake::detail {

AirRun::AirRun(const Engine& engine, const AirOptions& options, AirState& state)
    : engine_(engine), options_(options), state_(state), kernel_(tick_kernel()) {}

void AirRun::load(std::size_t first, std::size_t read_count, Presence wanted) {
  engine_.read(&state_.handles[first], read_count, wanted, read, engine_.user);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < read_count; ++i) {
    if (read[i].presence == Presence::Destroyed) state_.chores[first + i] = Chore::Detach;
    if (read[i].presence != wanted) continue;
    if (kept != i) read[kept] = read[i];
    entries[kept++] = &state_.entries[first + i];
  }
  count = kept;
  for (std::size_t i = kept; i % widest_block != 0; ++i) {
    entries[i] = &spare_;
    read[i] = {};
  }
  run(TickStage::Frame);
  float largest = 0;
  for (std::size_t i = 0; i < kept; ++i) {
    const Placement& placed = entry(i).placed;
    lanes_[i] = {moved_by(read[i].position, vector_of<float>(arms[i])),
                 placed.body,
                 placed.center_of_mass,
                 placed.scale,
                 placed.drag_scale,
                 entry(i).memory.exposure,
                 placed.mask,
                 placed.hint};
    if (placed.has_primitives != 0) primitives_[i] = primitives_of(i);
    largest = std::max(largest, placed.radius);
  }
  largest_radius_ = largest;
}

PrimitiveState AirRun::primitives_of(std::size_t i) const {
  const AirMemory& memory = entry(i).memory;
  const Extras* extras = entry(i).placed.extras;
  return {extras != nullptr ? extras->angles.begin() : nullptr, extras != nullptr ? extras->angles.size() : 0,
          memory.has_water != 0 ? memory.water : options_.water, options_.viscosity, read[i].gravity};
}

void AirRun::sample_wind(double time, float seconds, bool waking, Wind* out) {
  if (options_.wind == nullptr) return std::fill(out, out + count, Wind());
  if (count == 0) return;
  constexpr std::size_t stride = sizeof(Lane);
  options_.wind->sample({count,
                         {&lanes_[0].origin, stride},
                         {&lanes_[0].mask, stride},
                         {&lanes_[0].exposure, stride},
                         {&lanes_[0].hint, stride},
                         waking,
                         SimdPath::Best,
                         seconds},
                        time, {&out[0].velocity, sizeof(Wind)}, {&out[0].spin, sizeof(Wind)});
  for (std::size_t i = 0; i < count; ++i) entry(i).placed.hint = lanes_[i].hint;
  const float long_radius = least_long_radius(feature_size_at(*options_.wind, time));
  for (std::size_t i = 0; i < count && largest_radius_ > long_radius; ++i) {
    if (entry(i).placed.radius > long_radius)
      out[i] = wind_along(*options_.wind, time, seconds, waking, entry(i), lanes_[i].origin, rotations[i], read[i]);
  }
}

BodyBatch AirRun::batch(const Wind* in_winds) const {
  constexpr std::size_t stride = sizeof(Lane);
  return {count,
          {&lanes_[0].body, stride},
          rotations,
          {&read[0].velocity, sizeof(EngineBody)},
          {&read[0].spin, sizeof(EngineBody)},
          {&in_winds[0].velocity, sizeof(Wind)},
          {&in_winds[0].spin, sizeof(Wind)},
          {&lanes_[0].center_of_mass, stride},
          uniform(options_.density),
          {&lanes_[0].scale, stride},
          {&lanes_[0].drag_scale, stride},
          primitives_};
}

BodyState AirRun::state_of(std::size_t i, const Wind& wind) const {
  const Lane& lane = lanes_[i];
  return {rotations[i],        read[i].velocity, read[i].spin, wind.velocity,   wind.spin,
          lane.center_of_mass, options_.density, lane.scale,   lane.drag_scale, primitives_of(i)};
}

void AirRun::move(std::size_t from, std::size_t to) {
  entries[to] = entries[from];
  read[to] = read[from];
  rotations[to] = rotations[from];
  lanes_[to] = lanes_[from];
  primitives_[to] = primitives_[from];
}

}  // namespace aerobake::detail
