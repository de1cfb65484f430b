#pragma once

#include "bodies/fitted_pieces.hpp"

namespace aerobake::detail {

/// A piece, or a parent chunk that overlaps its children.
struct Chunk {
  std::string name;
  int node = no_node;    ///< None for a parent that only its pieces' names imply.
  int parent = no_node;  ///< Another chunk; none if it breaks straight from the whole.
  bool broken_off =
      false;  ///< Its name or its fit marks it. Otherwise it is a mesh beside the pieces, such as a frame.
  /// The unbroken original that its tool left in the file. It stands for the whole and is no piece.
  bool is_source = false;
};

/// The chunks of a fracture set, with every other mesh of the file as a piece too; nothing if the file
/// is not one. A chunk without a mesh consists of its children.
std::vector<Chunk> find_chunks(const std::vector<Node>& nodes, const Settings& settings, const FittedPieces& fitted);

/// Whether the names alone make the file a fracture set.
bool names_mark_a_set(const std::vector<Node>& nodes, const Settings& settings);

}  // namespace aerobake::detail
