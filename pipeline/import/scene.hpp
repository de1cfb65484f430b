// What the import stage hands on: a file's nodes, with their geometry in the file's rest pose.
#pragma once

#include <string>
#include <vector>

#include "base/digest.hpp"
#include "base/side_file.hpp"
#include "geometry/mesh.hpp"
#include "settings/limits.hpp"

namespace aerobake::detail {

constexpr int no_node = -1;

/// What a file says outright about a node. Naming conventions are read later.
enum class NodeRole : std::uint8_t { Plain, RigidBody, Collider };

struct Node {
  std::string name;
  int parent = no_node;  ///< Always an earlier node.
  NodeRole role = NodeRole::Plain;
  dmat4 world{1};
  Mesh mesh;               ///< With `world` applied.
  std::vector<int> bones;  ///< For a skinned mesh, the node that moves each triangle most.
  bool flattened = false;  ///< The transform has a scale of zero.
  double reach = 0;        ///< The largest coordinate that passed through a float, in the scene's units.
  bool hidden = false;     ///< The file does not show it, or a node above it. Never set for a `Collider`.
  bool lod_group = false;  ///< Its children are levels of detail, from the finest to the coarsest.
  bool unnamed = false;    ///< The file gives it no name, so `name` is its mesh's or is made up.

  // The bodies stage fills these in.
  std::string object_name;       ///< `name` without what an exporter added. Naming conventions are read from it.
  std::string numbered_name;     ///< Where the engine tells equal names apart by nodes, what it makes of `name`.
  bool has_shapes = false;       ///< `mesh` is now its collision shapes.
  bool marked_collider = false;  ///< The setting `colliders` matches it.
  bool aside = false;            ///< It gets a body, but is no part of the whole.

  void fields(auto& visit) {
    visit(name, parent, role, world, mesh, bones, flattened, reach, hidden, lod_group, unnamed);
  }
};

inline std::vector<std::vector<std::size_t>> children_of(const std::vector<Node>& nodes) {
  std::vector<std::vector<std::size_t>> children(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i].parent != no_node) children[static_cast<std::size_t>(nodes[i].parent)].push_back(i);
  }
  return children;
}

enum class ListedKind : std::uint8_t { Empty, Mesh, Camera, Joint };

/// An entry in a file's own list of nodes, which need not be in the scene.
struct ListedNode {
  std::string name;  ///< Empty if the file gives it none.
  ListedKind kind = ListedKind::Empty;
  int placed = no_node;  ///< Its place among the scene's nodes.

  void fields(auto& visit) { visit(name, kind, placed); }
};

struct Material {
  std::string name;
  std::string trouble;  ///< Why its texture could not be read, if the material says that it is cut out.

  void fields(auto& visit) { visit(name, trouble); }
};

struct Scene {
  std::vector<Node> nodes;
  std::vector<ListedNode> listed;  ///< By their indices in the file. Only glTF has such a list.
  std::vector<Material> materials;
  /// The format states its unit and axes, so the nodes are in metres with Y up. Otherwise they are raw.
  bool states_frame = false;
  Digest digest;  ///< Of the main file.

  void fields(auto& visit) { visit(nodes, listed, materials, states_frame, digest); }
};

}  // namespace aerobake::detail
