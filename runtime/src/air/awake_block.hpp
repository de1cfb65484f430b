// Awake bodies live in blocks of eight, stored field by field, so that a step loads each field straight into SIMD
// lanes. A body is decoded into its lane once, when it wakes.
#pragma once

#include <cstring>

#include "aerobake/engine.hpp"
#include "math/quaternion.hpp"
#include "solver/box.hpp"
#include "wind/open_shares.hpp"

namespace aerobake::detail {

constexpr std::size_t block_lanes = 8;

/// In m/s². A body that the air accelerates by less than this is in balance, and may sleep.
constexpr float least_acceleration = 0.01F;

/// How a baked body lies in its engine body, and what a step needs of its measures.
template <class F>
struct BodyConstants {
  Q4<F> baked_rotation;
  V3<F> origin;  ///< From the centre of mass, in the baked axes.
  F radius;
  F wetted_area;  ///< Times `drag_scale`.
  F drag_scale;
  F carried_volume;                   ///< `carried_bulk`, in m³.
  F has_primitives;                   ///< 1 or 0.
  F linear_damping, angular_damping;  ///< The engine's own, in 1/s, which the air applies while the body rolls.
  F phase;                            ///< `BodySummary::phase`, from 0 to 1.
  F eddy_share;                       ///< Of the eddies that a plate gets.
  F damping[triangle_values];         ///< The lower triangle of the shape's K, about the centre of mass.
};

/// What a body carries from its last step to its next. Vectors are in the world frame.
template <class F>
struct StepHistory {
  V6<F> motion;    ///< Just after the air's impulse.
  V6<F> external;  ///< The acceleration that the engine gave it in the step before, beyond gravity.
  V6<F> wind;
  V6<F> wrench;  ///< The air's impulse over dt.
  F still_seconds;
  F pushed_seconds;  ///< For how long the air has moved it against what holds it.
  F held_seconds;    ///< For how long its external acceleration has been steady.
  F ground;          ///< A `GroundState`, as a number.
};

/// What the last ray under a body found.
enum class GroundState : std::uint32_t { Unknown, None, Near, Touching };

/// A `Record` for each lane, as one row of floats for each field. A record holds nothing but values of its type `F`.
template <template <class> class Record>
struct Wide {
  static constexpr std::size_t fields = sizeof(Record<float>) / sizeof(float);

  /// One field, by its offset in a `Record<float>`.
  AEROBAKE_INLINE float at(std::size_t offset, std::size_t lane) const { return rows[offset / sizeof(float)][lane]; }
  AEROBAKE_INLINE Record<float> get(std::size_t lane) const {
    float values[fields];
    for (std::size_t i = 0; i < fields; ++i) std::memcpy(&values[i], &rows[i][lane], sizeof(float));
    Record<float> record;
    std::memcpy(&record, values, sizeof record);
    return record;
  }
  /// `record` is a `Record` of floats, or of single lanes.
  template <class Number>
  AEROBAKE_INLINE void set(std::size_t lane, const Record<Number>& record) {
    static_assert(sizeof record == fields * sizeof(float));
    for (std::size_t i = 0; i < fields; ++i)
      std::memcpy(&rows[i][lane], reinterpret_cast<const char*>(&record) + i * sizeof(float), sizeof(float));
  }

  /// The records of as many lanes as `F` has, from `first` on.
  template <class F>
  AEROBAKE_INLINE void load(std::size_t first, Record<F>& record) const {
    AEROBAKE_UNROLL
    for (std::size_t i = 0; i < fields; ++i) reinterpret_cast<F*>(&record)[i] = F::load(&rows[i][first]);
  }
  /// The same without a copy, where `F` is as wide as the block.
  template <class F>
  AEROBAKE_INLINE decltype(auto) view(std::size_t first) const {
    if constexpr (F::width == block_lanes) {
      return *reinterpret_cast<const Record<F>*>(rows);
    } else {
      Record<F> record;
      load(first, record);
      return record;
    }
  }
  template <class F>
  AEROBAKE_INLINE void store(std::size_t first, const Record<F>& record) {
    AEROBAKE_UNROLL
    for (std::size_t i = 0; i < fields; ++i) reinterpret_cast<const F*>(&record)[i].store(&rows[i][first]);
  }

  alignas(block_lanes * sizeof(float)) float rows[fields][block_lanes];
};

/// Bodies that take the same branches of the step share blocks. Any mix gives the same results, only more slowly.
enum class BlockKind : std::uint8_t { Box, StiffBox, Table, StiffTable, Primitives };
constexpr std::size_t block_kind_count = 5;

struct AwakeBlock {
  BlockKind kind;
  std::uint32_t count;                ///< The lanes in use, which come first. The others hold no body.
  float largest_radius;               ///< No body of it is larger.
  bool is_sheltered;                  ///< False only if all of its bodies are in the open.
  bool has_gyroscopes;                ///< False only if none of its bodies was carried in the last step.
  std::uint32_t bodies[block_lanes];  ///< Indices among the air's attached bodies.
  EngineHandle handles[block_lanes];
  std::uint32_t masks[block_lanes];
  std::uint32_t hints[block_lanes];  ///< See `WindBatch::hint`.
  float exposures[block_lanes];
  std::uint32_t shape_stamps[block_lanes];
  double positions[3][block_lanes];  ///< Of the centres of mass, in the last step.
  const char* shapes[block_lanes];
  Wide<BodyConstants> constants;
  Wide<StepHistory> history;
  Wide<ShapeConstants> shape_constants;
  Wide<Coefficients> coefficients;
  // A step reads these only if `is_sheltered`.
  Wide<OpenShares> shelter, shelter_goal;
};

}  // namespace aerobake::detail
