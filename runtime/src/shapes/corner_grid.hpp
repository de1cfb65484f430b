// The directions at which a table is worked out: the corners of a cube map, each once.
#pragma once

#include "aerobake/force.hpp"
#include "math/plain.hpp"

namespace aerobake::detail {

/// A block's table, and that of a plate, whose stall lies within about 25° of its plane.
constexpr int block_cells = 6;
constexpr int plate_cells = 12;

struct Corner {
  V3<int> at;         ///< Its place on the cube, from 0 to the number of cells.
  double distance;    ///< From the cube's centre.
  V3d direction;      ///< A unit vector.
  V6<double> wrench;  ///< Of moving that way at unit speed.
  Vec3 asked;         ///< A velocity for `MeshSampler::feel`,
  Wrench felt;        ///< and its answer.
  /// For a part's windward face across each axis: the means of the flow that reaches it, and of that times the two
  /// coordinates on the face, which run from −1 to 1.
  V3f exposure[3];

  V6<double> answer() const { return {vector_of<double>(felt.force), vector_of<double>(felt.torque)}; }
};

/// The corners are sorted by x, y and z, so the second half holds the opposites of the first in reverse.
struct CornerGrid {
  static constexpr std::size_t size_for(int cells) { return static_cast<std::size_t>(6 * cells * cells) + 2; }
  /// Gives each corner its direction, and no wrench.
  CornerGrid(Corner* memory, int cell_count);

  std::size_t size() const { return size_for(cells); }
  Corner* begin() const { return corners; }
  Corner* end() const { return corners + size(); }
  Corner& opposite(std::size_t index) const { return corners[size() - 1 - index]; }
  Corner& at(int x, int y, int z) const;
  /// Sets the wrenches by interpolation, as a table does.
  void blend_from(const CornerGrid& coarse) const;

  Corner* corners;
  int cells;
};

}  // namespace aerobake::detail
