#include "solver/table_rows.hpp"

#include <cstring>

namespace aerobake::detail {
namespace {

/// Rounds `Width` up to a multiple of four, so that compilers can vectorise it.
template <std::size_t Width>
void blend_corners(const char* shape, const WideCell& cell, const float* scales, float* out) {
  const auto* low = reinterpret_cast<const float*>(shape + cell.low);
  const auto* high = reinterpret_cast<const float*>(shape + cell.high);
  const float left = 1 - cell.right;
  const float bottom = (1 - cell.top) * whole_weight;
  const float top = cell.top * whole_weight;
  float row[(Width + 3) / 4 * 4];
  for (std::size_t i = 0; i < sizeof row / sizeof(float); ++i) {
    row[i] = ((low[i] * left + low[Width + i] * cell.right) * bottom +
              (high[i] * left + high[Width + i] * cell.right) * top) *
             scales[i];
  }
  std::memcpy(out, row, sizeof row);
}

}  // namespace

void blend_wide(const char* shape, const WideCell& translation, const WideCell& spin, const Vec3& sweep, float* row) {
  const char* shifted = shape + turning_size(reinterpret_cast<const ShapeHeader*>(shape)->kind);
  const auto* scales = reinterpret_cast<const float*>(shifted + ShapeOffsets<4>::scales);
  blend_corners<translation_row>(shape, translation, scales, row);
  blend_corners<spin_row>(shape, spin, scales + spin_at, row + spin_at);
  const auto* pairs = reinterpret_cast<const float*>(shifted + ShapeOffsets<4>::coupling);
  const float* third = pairs + 2 * triangle_values;
  float mixed[24];
  for (std::size_t i = 0; i < 24; ++i)
    mixed[i] = (pairs[2 * i] * sweep.x + pairs[2 * i + 1] * sweep.y + third[i] * sweep.z) * scales[coupling_at];
  std::memcpy(row + coupling_at, mixed, sizeof mixed);
}

}  // namespace aerobake::detail
