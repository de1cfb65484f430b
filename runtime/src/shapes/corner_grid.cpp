#include "shapes/corner_grid.hpp"

#include <new>

namespace aerobake::detail {

CornerGrid::CornerGrid(Corner* memory, int cell_count) : corners(memory), cells(cell_count) {
  for (int x = 0; x <= cells; ++x) {
    for (int y = 0; y <= cells; ++y) {
      for (int z = 0; z <= cells; z += x % cells == 0 || y % cells == 0 ? 1 : cells) {
        const V3d point = vector_of<double>(V3<int>{2 * x - cells, 2 * y - cells, 2 * z - cells}) * (1.0 / cells);
        new (memory++) Corner{{x, y, z}, norm(point), point * (1 / norm(point)), {}, {}, {}, {}};
      }
    }
  }
}

Corner& CornerGrid::at(int x, int y, int z) const {
  // The first and last slices are whole faces. Those between are rings, whose inner rows have two corners each.
  const int side = cells + 1;
  const int slice = x == 0 ? 0 : side * side + (x - 1) * 4 * cells;
  if (x == 0 || x == cells || y == 0) return corners[slice + y * side + z];
  return corners[slice + side + 2 * (y - 1) + (y == cells ? z : z / cells)];
}

void CornerGrid::blend_from(const CornerGrid& coarse) const {
  for (Corner& corner : *this) {
    // Trilinear. A corner lies on the cube's surface, so the points inside it have no weight.
    const auto [x, y, z] = corner.at * coarse.cells;
    const auto share = [&](int place, int upper) { return upper != 0 ? place % cells : cells - place % cells; };
    for (int k = 0; k < 8; ++k) {
      const int weight = share(x, k % 2) * share(y, k / 2 % 2) * share(z, k / 4);
      if (weight == 0) continue;
      const Corner& from = coarse.at(x / cells + k % 2, y / cells + k / 2 % 2, z / cells + k / 4);
      corner.wrench =
          corner.wrench + from.wrench * (weight * from.distance / (cells * cells * cells * corner.distance));
    }
  }
}

}  // namespace aerobake::detail
