// One body's blended table values, and the blend of 32-bit tables, which every path shares.
#pragma once

#include "bank/layout.hpp"

namespace aerobake::detail {

// A row is T, then R, v_r and C, then Σ (v×ω)_a K_a: the order of `TableScales`.
constexpr std::size_t spin_at = translation_row;
constexpr std::size_t sweep_speed_at = spin_at + sweep_speed_column;
constexpr std::size_t cross_at = sweep_speed_at + 1;
constexpr std::size_t coupling_at = spin_at + spin_row;
constexpr std::size_t row_values = coupling_at + triangle_values;

/// What a cell's weights add up to. For 16-bit tables they are whole numbers, and +32768 would not fit.
constexpr float whole_weight = -32768;
/// The largest component of v×ω.
constexpr float whole_sweep = 16384;

struct WideCell {
  std::uint32_t low, high;
  float right, top;
};

void blend_wide(const char* shape, const WideCell& translation, const WideCell& spin, const Vec3& sweep, float* row);

}  // namespace aerobake::detail
