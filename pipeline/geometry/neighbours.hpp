#pragma once

#include <span>

#include "geometry/mesh.hpp"

namespace aerobake::detail {

/// For each box, the others that it overlaps, in rising order. In a heap, where that is most of them, only those whose
/// centres are nearest and the smallest few that may hold it, so that the work on them grows with the boxes' number.
std::vector<std::vector<std::uint32_t>> find_neighbours(std::span<const Bounds> boxes);

}  // namespace aerobake::detail
