#pragma once

#include "geometry/mesh.hpp"

namespace aerobake::detail {

/// The voxels that no solid triangle touches and that connect to the outside. No gap narrower than a voxel lets
/// the air through, whatever the mesh's winding or topology.
class AirGrid {
 public:
  AirGrid(const Mesh& mesh, double voxel);

  /// True beyond the grid too.
  bool is_air(const dvec3& point) const {
    const dvec3 at = (point - corner_) * per_voxel_;
    if (at.x < 0 || at.y < 0 || at.z < 0) return true;
    const glm::ivec3 cell(at);
    if (cell.x >= count_.x || cell.y >= count_.y || cell.z >= count_.z) return true;
    return (air_[word_of(cell)] >> (cell.x & 63) & 1) != 0;
  }

 private:
  std::size_t word_of(const glm::ivec3& cell) const {
    return static_cast<std::size_t>(cell.z * count_.y + cell.y) * words_ + static_cast<std::size_t>(cell.x >> 6);
  }
  void mark(const Corners& triangle, std::vector<std::uint64_t>& open) const;
  void flood(const std::vector<std::uint64_t>& open);

  dvec3 corner_;
  double per_voxel_;
  glm::ivec3 count_;
  std::size_t words_;  ///< In a row along x, at one bit for each voxel.
  std::vector<std::uint64_t> air_;
};

}  // namespace aerobake::detail
