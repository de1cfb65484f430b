#pragma once

#include "bodies/fracture.hpp"

namespace aerobake::detail {

struct FoundPieces {
  std::vector<Chunk> chunks;  ///< Empty if the file is no fracture set.
  bool named = false;         ///< The names alone mark the set.
  std::optional<std::size_t> ground;
};

/// Closes the nodes' small holes, sets aside those that are no part of the whole, and finds the pieces among the rest.
/// Pieces that lie within one mesh become nodes of their own. `owners` counts the nodes that have collision shapes.
FoundPieces find_pieces(Scene& scene, const Settings& settings, std::size_t owners, std::vector<std::string>& warnings);

}  // namespace aerobake::detail
