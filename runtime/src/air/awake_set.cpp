#include "air/awake_set.hpp"

#include <algorithm>
#include <utility>

#include "air/gyroscope.hpp"
#include "air/sheltering.hpp"
#include "model/plate.hpp"
#include "simd/scalar.hpp"
#include "solver/implicit_step.hpp"

namespace aerobake::detail {
namespace {

bool has_primitives(const Body& body) { return Access::record(body)->has_primitives != 0; }

/// Decodes a shape with the solver's own code, at one lane.
void decode_shape(const Placement& placed, BodyConstants<float>& constants, AwakeBlock& block, std::size_t lane) {
  using F = ScalarLanes<struct DecodingTag>;
  // The mesh under primitives may be in another medium, so it is stepped with them.
  const void* shape = has_primitives(placed.body) ? static_cast<const void*>(&empty_shape) : Access::shape(placed.body);
  ShapeLanes<F> one = {};
  block.shapes[lane] = one.shape[0] = static_cast<const char*>(shape);
  const FluidRecord* fluid = &Access::fluid(placed.body);
  const V3f origin = vector_of<float>(Access::record(placed.body)->origin) - vector_of<float>(placed.center_of_mass);
  read_shapes(one, &fluid, {origin.x, origin.y, origin.z}, F(placed.scale));
  // The empty shape is a metre long, so an assembly's length is put right, and its area of zero keeps it idle.
  one.length = Access::shape(placed.body)->length * placed.scale;
  constants.carried_volume = carried_bulk<F>(one, constants.drag_scale).v;
  block.shape_constants.set(lane, static_cast<const ShapeConstants<F>&>(one));

  Coefficients<F> coefficients = {};
  read_coefficients(one, coefficients, true);
  block.coefficients.set(lane, coefficients);

  F damping[triangle_values];
  damping_about_center(coefficients, one.arm, damping);
  std::memcpy(constants.damping, damping, sizeof damping);
}

void copy_lane(const AwakeBlock& from, std::size_t source, AwakeBlock& to, std::size_t target) {
  to.bodies[target] = from.bodies[source];
  to.handles[target] = from.handles[source];
  to.masks[target] = from.masks[source];
  to.hints[target] = from.hints[source];
  to.exposures[target] = from.exposures[source];
  to.shape_stamps[target] = from.shape_stamps[source];
  to.shapes[target] = from.shapes[source];

  for (std::size_t axis = 0; axis < 3; ++axis) to.positions[axis][target] = from.positions[axis][source];
  to.constants.set(target, from.constants.get(source));
  to.history.set(target, from.history.get(source));
  to.shelter.set(target, from.shelter.get(source));
  to.shelter_goal.set(target, from.shelter_goal.get(source));
  to.is_sheltered = to.is_sheltered || from.is_sheltered;
  to.has_gyroscopes = to.has_gyroscopes || from.has_gyroscopes;
  to.shape_constants.set(target, from.shape_constants.get(source));
  to.coefficients.set(target, from.coefficients.get(source));
  to.largest_radius = std::max(to.largest_radius, from.constants.get(source).radius);
}

/// An unused lane must not point into a bank, which may be closed.
void clear_lane(AwakeBlock& block, std::size_t lane) {
  block.shapes[lane] = reinterpret_cast<const char*>(&empty_shape);

  block.constants.set(lane, BodyConstants<float>{});
  block.shape_constants.set(lane, ShapeConstants<float>{});
  block.shelter.set(lane, all_open);
  block.shelter_goal.set(lane, all_open);
}

void link_lanes(AirState& state, std::uint32_t block) {
  for (std::uint32_t lane = 0; lane < state.blocks[block].count; ++lane)
    state.summaries[state.blocks[block].bodies[lane]].lane = block * std::uint32_t{block_lanes} + lane;
}

std::uint32_t& open_block_of(AirState& state, BlockKind kind) {
  return state.open_blocks[static_cast<std::size_t>(kind)];
}

/// The less a body's drag depends on its attitude, the less hurry there is to end its balance.
float eddy_share_of(const Vec3& size) {
  constexpr double of_rods = 0.1;
  const float thin = std::min({size.x, size.y, size.z});
  const float middle = middle_of(size);
  if (!(middle > 0)) return 0;
  const double slenderness = smooth_step(std::max({size.x, size.y, size.z}) / middle, {1, 3});
  return static_cast<float>(std::max(plate_share(thin / middle), of_rods * slenderness));
}

}  // namespace

void clear_block(AwakeBlock& block, BlockKind kind) {
  std::memset(&block, 0, sizeof block);
  block.kind = kind;
  for (std::size_t lane = 0; lane < block_lanes; ++lane) clear_lane(block, lane);
}

void append_lane(const AirState& state, std::size_t index, AwakeBlock& block) {
  const BodySummary& summary = state.summaries[index];
  const Placement& placed = state.bodies[index].placed;
  const std::size_t lane = block.count++;
  block.largest_radius = std::max(block.largest_radius, placed.radius);
  block.bodies[lane] = static_cast<std::uint32_t>(index);
  block.handles[lane] = state.handles[index];
  block.masks[lane] = summary.mask;
  block.shape_stamps[lane] = placed.shape_stamp;
  write_state(state, index, block, lane);

  const float drag_scale = std::max(placed.drag_scale, 0.0F);
  const EngineDamping& own = state.bodies[index].request.damping;
  BodyConstants<float> constants = {turn_of(placed.rotation),
                                    vector_of<float>(placed.origin),
                                    placed.radius,
                                    Access::record(placed.body)->area * placed.scale * placed.scale * drag_scale,
                                    drag_scale,
                                    0,
                                    has_primitives(placed.body) ? 1.0F : 0.0F,
                                    own.linear_rate > 0 ? own.linear_rate : own.linear,
                                    own.angular_rate > 0 ? own.angular_rate : own.angular,
                                    static_cast<float>(summary.phase >> 8) * 0x1p-24F,
                                    eddy_share_of(placed.half_size),
                                    {}};
  decode_shape(placed, constants, block, lane);
  block.constants.set(lane, constants);
}

void write_state(const AirState& state, std::size_t index, AwakeBlock& block, std::size_t lane) {
  const BodySummary& summary = state.summaries[index];
  block.exposures[lane] = summary.exposure;
  block.positions[0][lane] = summary.position.x;
  block.positions[1][lane] = summary.position.y;
  block.positions[2][lane] = summary.position.z;
  block.history.set(lane, state.bodies[index].memory.history);
  block.shelter.set(lane, state.bodies[index].memory.shelter);
  block.shelter_goal.set(lane, state.bodies[index].memory.shelter_goal);
  block.is_sheltered = block.is_sheltered || summary.is_sheltered;
  block.has_gyroscopes = block.has_gyroscopes || state.bodies[index].memory.is_carried != 0;
}

void copy_back(AirState& state, const AwakeBlock& block, std::size_t lane) {
  state.bodies[block.bodies[lane]].memory.history = block.history.get(lane);
  state.bodies[block.bodies[lane]].memory.shelter = block.shelter.get(lane);
  state.summaries[block.bodies[lane]].position = {block.positions[0][lane], block.positions[1][lane],
                                                  block.positions[2][lane]};
}

BlockKind kind_of(const AirState& state, std::size_t index) {
  const Body& body = state.bodies[index].placed.body;
  const bool stiff = state.summaries[index].stiff;
  if (has_primitives(body)) return BlockKind::Primitives;
  if (is_table(Access::shape(body)->kind)) return stiff ? BlockKind::StiffTable : BlockKind::Table;
  return stiff ? BlockKind::StiffBox : BlockKind::Box;
}

void give_lane(AirState& state, std::size_t index) {
  const BlockKind kind = kind_of(state, index);
  std::uint32_t& open = open_block_of(state, kind);
  if (open == no_lane) {
    open = static_cast<std::uint32_t>(state.blocks.size());
    state.blocks.cut_at(state.blocks.end() + 1);
    clear_block(state.blocks[open], kind);
  }
  AwakeBlock& block = state.blocks[open];
  state.summaries[index].lane = open * std::uint32_t{block_lanes} + block.count;
  append_lane(state, index, block);
  if (block.count == block_lanes) open = no_lane;
  ++state.awake_count;
}

void free_lane(AirState& state, std::size_t index) {
  const std::uint32_t freed = state.summaries[index].lane;
  AwakeBlock& block = state.blocks[freed / block_lanes];
  std::uint32_t& open = open_block_of(state, block.kind);
  if (open == no_lane) open = freed / std::uint32_t{block_lanes};

  AwakeBlock& donor = state.blocks[open];
  const std::size_t last = --donor.count;
  copy_lane(donor, last, block, freed % block_lanes);
  state.summaries[donor.bodies[last]].lane = freed;
  clear_lane(donor, last);
  state.summaries[index].lane = no_lane;
  --state.awake_count;
  if (donor.count > 0) return;

  // The last block takes the place of the empty one.
  const std::uint32_t emptied = std::exchange(open, no_lane);
  const auto moved = static_cast<std::uint32_t>(state.blocks.size() - 1);
  if (emptied != moved) {
    donor = state.blocks[moved];
    link_lanes(state, emptied);
    if (open_block_of(state, donor.kind) == moved) open_block_of(state, donor.kind) = emptied;
  }
  state.blocks.cut_at(state.blocks.end() - 1);
}

void request_survey(AirState& state, std::size_t index) {
  state.summaries[index].survey = Survey::Due;
  state.summaries[index].safe_pressure = 0;
  state.surveys_due = true;
}

void forget_balance(AirState& state, std::size_t index) {
  BodyMemory& memory = state.bodies[index].memory;
  memory.judged_wind = {};
  memory.is_carried = 0;
  return_gyroscopic_term(state, index);
  memory.is_balanced = 0;
  request_survey(state, index);
}

void put_to_rest(AirState& state, std::size_t index) {
  free_lane(state, index);
  BodyMemory& memory = state.bodies[index].memory;
  memory.judged_wind = wind_of(memory.history.wind);
  memory.is_balanced = 1;
  memory.is_carried = 0;
  return_gyroscopic_term(state, index);
  memory.history.ground = static_cast<float>(GroundState::Unknown);
  request_survey(state, index);
  relax_watch(state, index);
}

StepHistory<float> history_of(const AirState& state, std::size_t index) {
  const std::uint32_t lane = state.summaries[index].lane;
  const bool copied_back = lane == no_lane || (state.deferred[index] & deferred::Rest) != 0;
  return copied_back ? state.bodies[index].memory.history
                     : state.blocks[lane / block_lanes].history.get(lane % block_lanes);
}

OpenShares<float> shelter_of(const AirState& state, std::size_t index) {
  const std::uint32_t lane = state.summaries[index].lane;
  return lane == no_lane ? state.bodies[index].memory.shelter
                         : state.blocks[lane / block_lanes].shelter.get(lane % block_lanes);
}

void set_shelter(AirState& state, std::size_t index, const OpenShares<float>& goal, bool at_once) {
  BodyMemory& memory = state.bodies[index].memory;
  BodySummary& summary = state.summaries[index];
  memory.shelter = at_once ? goal : shelter_of(state, index);
  memory.shelter.blasts = goal.blasts;
  memory.shelter_goal = goal;
  summary.is_sheltered = !is_open(goal) || !is_open(memory.shelter);
  if (summary.lane == no_lane) return;
  AwakeBlock& block = state.blocks[summary.lane / block_lanes];
  block.shelter.set(summary.lane % block_lanes, memory.shelter);
  block.shelter_goal.set(summary.lane % block_lanes, goal);
  block.is_sheltered = block.is_sheltered || summary.is_sheltered;
}

void forget_shelter(AirState& state, std::size_t index) {
  state.bodies[index].memory.sightings = {};
  set_shelter(state, index, all_open, true);
  state.watches.set(index, state.bodies[index].request.options.shelter ? watch::New : watch::None);
}

Position last_position_of(const AirState& state, std::size_t index) {
  const std::uint32_t lane = state.summaries[index].lane;
  if (lane == no_lane) return state.summaries[index].position;
  const auto& rows = state.blocks[lane / block_lanes].positions;
  return {rows[0][lane % block_lanes], rows[1][lane % block_lanes], rows[2][lane % block_lanes]};
}

void relink_lane(AirState& state, std::size_t index) {
  if (const std::uint32_t lane = state.summaries[index].lane; lane != no_lane)
    state.blocks[lane / block_lanes].bodies[lane % block_lanes] = static_cast<std::uint32_t>(index);
}

}  // namespace aerobake::detail
