#include "surface/air_grid.hpp"

#include <algorithm>
#include <utility>

namespace aerobake::detail {
namespace {

using Word = std::uint64_t;

/// Spreads `air` through runs of `open` bits, up or down, doubling the distance at each step.
template <bool Up>
Word spread(Word air, Word open) {
  for (int step = 1; step < 64; step *= 2) {
    air |= open & (Up ? air << step : air >> step);
    open &= Up ? open << step : open >> step;
  }
  return air;
}

void spread_along_row(Word* air, const Word* open, std::size_t words) {
  for (std::size_t i = 0; i < words; ++i)
    air[i] = spread<true>(air[i] | (i > 0 ? air[i - 1] >> 63 & open[i] : 0), open[i]);
  for (std::size_t i = words; i-- > 0;)
    air[i] = spread<false>(air[i] | (i + 1 < words ? air[i + 1] << 63 & open[i] : 0), open[i]);
}

/// The range of coordinate `u` over the part of a triangle where `low <= v <= high`.
std::pair<double, double> range_in_slab(const Corners& t, int u, int v, double low, double high) {
  double least = 1e300;
  double most = -1e300;
  for (std::size_t i = 0; i < 3; ++i) {
    const dvec3& a = t[i];
    const dvec3& b = t[(i + 1) % 3];
    if (std::max(a[v], b[v]) < low || std::min(a[v], b[v]) > high) continue;
    for (const dvec3& end : {a, b}) {
      const double inside = std::clamp(end[v], low, high);
      const double at = inside == end[v] ? end[u] : a[u] + (b[u] - a[u]) * (inside - a[v]) / (b[v] - a[v]);
      least = std::min(least, at);
      most = std::max(most, at);
    }
  }
  return {least, most};
}

}  // namespace

AirGrid::AirGrid(const Mesh& mesh, double voxel) : per_voxel_(1 / voxel) {
  // The odd margin keeps modelled planes off the voxels' own.
  const Bounds bounds = mesh.bounds();
  corner_ = bounds.low - 1.4142 * voxel;
  count_ = glm::ivec3((bounds.high - corner_) * per_voxel_) + 3;
  words_ = static_cast<std::size_t>(count_.x + 63) / 64;
  air_.resize(words_ * static_cast<std::size_t>(count_.y * count_.z));

  std::vector<Word> open(air_.size(), ~Word{0});
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    if (mesh.finish(i).coverage < 1) continue;
    Corners triangle = mesh.corners(i);
    for (dvec3& corner : triangle) corner = (corner - corner_) * per_voxel_;
    mark(triangle, open);
  }
  flood(open);
}

/// Walks the columns along the normal's largest axis, and closes the voxels that the plane crosses in each.
void AirGrid::mark(const Corners& triangle, std::vector<Word>& open) const {
  const auto close = [&](const glm::ivec3& cell) { open[word_of(cell)] &= ~(Word{1} << (cell.x & 63)); };
  const dvec3 low = glm::min(glm::min(triangle[0], triangle[1]), triangle[2]);
  const dvec3 high = glm::max(glm::max(triangle[0], triangle[1]), triangle[2]);
  if (glm::ivec3(low) == glm::ivec3(high)) return close(low);

  const dvec3 normal = area_vector(triangle);
  const dvec3 size = glm::abs(normal);
  if (!(largest(size) > 0)) return;
  const int w = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
  const int u = w == 0 ? 1 : 0;
  const int v = w == 2 ? 1 : 2;
  const double slope_u = -normal[u] / normal[w];
  const double slope_v = -normal[v] / normal[w];
  const double half_depth = (std::abs(slope_u) + std::abs(slope_v)) / 2 + 1e-6;

  glm::ivec3 cell;
  for (cell[v] = static_cast<int>(low[v]); cell[v] <= static_cast<int>(high[v]); ++cell[v]) {
    const auto [first, last] = range_in_slab(triangle, u, v, cell[v], cell[v] + 1);
    const double row_depth = triangle[0][w] + slope_v * (cell[v] + 0.5 - triangle[0][v]);
    for (cell[u] = static_cast<int>(std::min(first, high[u])); cell[u] <= last; ++cell[u]) {
      const double depth = row_depth + slope_u * (cell[u] + 0.5 - triangle[0][u]);
      const int deepest = static_cast<int>(std::clamp(depth + half_depth, low[w], high[w]));
      for (cell[w] = static_cast<int>(std::clamp(depth - half_depth, low[w], high[w])); cell[w] <= deepest; ++cell[w])
        close(cell);
    }
  }
}

/// Sweeps the rows forward and back, visiting only those whose neighbours have changed.
void AirGrid::flood(const std::vector<Word>& open) {
  const auto row_count = static_cast<std::size_t>(count_.y * count_.z);
  const auto layer = static_cast<std::size_t>(count_.y);
  std::vector<char> waiting(row_count, 1);
  bool any_waiting = true;

  const auto visit = [&](std::size_t row) {
    waiting[row] = 0;
    // The outermost rows are all air, so it does no harm that the end of a layer touches the next.
    const std::size_t around[] = {row > 0 ? row - 1 : row, row + 1 < row_count ? row + 1 : row,
                                  row >= layer ? row - layer : row, row + layer < row_count ? row + layer : row};
    Word* air = &air_[row * words_];
    Word gained = 0;
    for (std::size_t i = 0; i < words_; ++i) {
      Word reached = i == 0 ? 1 : 0;
      for (const std::size_t other : around) reached |= air_[other * words_ + i];
      reached &= open[row * words_ + i] & ~air[i];
      air[i] |= reached;
      gained |= reached;
    }
    if (gained == 0) return;
    if (!std::equal(air, air + words_, &open[row * words_])) spread_along_row(air, &open[row * words_], words_);
    for (const std::size_t other : around) waiting[other] = 1;
    any_waiting = true;
  };
  for (bool forward = true; std::exchange(any_waiting, false); forward = !forward) {
    for (std::size_t i = 0; i < row_count; ++i) {
      if (const std::size_t row = forward ? i : row_count - 1 - i; waiting[row] != 0) visit(row);
    }
  }
}

}  // namespace aerobake::detail
