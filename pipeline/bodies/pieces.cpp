#include "bodies/pieces.hpp"

#include <fmt/core.h>

#include "bodies/collision.hpp"
#include "bodies/ground.hpp"
#include "bodies/materials.hpp"
#include "geometry/holes.hpp"

namespace aerobake::detail {
namespace {

/// A light's beam is not there for the air. A file in which nothing shows is a collider, and solid.
void set_invisible_aside(Scene& scene, const Settings& settings) {
  std::vector<Node*> invisible;
  bool any_shows = false;
  for (Node& node : scene.nodes) {
    if (node.mesh.empty()) continue;
    if (is_invisible(node, scene, settings)) {
      invisible.push_back(&node);
    } else {
      any_shows = any_shows || !node.aside;
    }
  }
  for (Node* node : invisible) {
    if (any_shows && !is_piece(*node, settings)) {
      node->aside = true;
    } else {
      // Pieces are faded out while they wait for the break.
      for (Finish& finish : node->mesh.finishes) finish.coverage = 1;
    }
  }
}

/// Artists hide variants, but also collision shapes, and pieces that wait for the break.
void set_hidden_aside(std::vector<Node>& nodes, const FittedPieces& fitted, const Settings& settings,
                      std::vector<std::string>& warnings) {
  std::vector<Node*> unwanted;
  bool any_left = false;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    Node& node = nodes[i];
    if (node.mesh.empty() || node.aside) continue;
    const bool counts = !node.hidden || node.has_shapes || fitted.is_piece[i] || is_piece(node, settings);
    if (!counts) unwanted.push_back(&node);
    any_left = any_left || counts;
  }
  if (!any_left && !unwanted.empty()) {
    warnings.push_back(
        fmt::format("all its meshes are hidden, so all count; show '{}' or whichever is meant", unwanted[0]->name));
    return;
  }
  for (Node* node : unwanted) node->aside = true;
}

}  // namespace

FoundPieces find_pieces(Scene& scene, const Settings& settings, std::size_t owners,
                        std::vector<std::string>& warnings) {
  std::vector<Node>& nodes = scene.nodes;
  for (Node& node : nodes) close_small_holes(node.mesh, is_piece(node, settings));
  set_invisible_aside(scene, settings);

  // The ground would outweigh the pieces in the search, so it is set aside unless no set is found.
  const bool automatic = settings.split == Split::Auto;
  const std::optional<std::size_t> ground = automatic ? find_ground(nodes, settings, true) : std::nullopt;
  if (ground) nodes[*ground].aside = true;

  // Geometry tells which chunks hold others, and under `auto` also which meshes are pieces at all.
  FoundPieces found;
  found.named = names_mark_a_set(nodes, settings);
  FittedPieces fitted = automatic || found.named ? find_fitted_pieces(nodes) : FittedPieces(nodes.size());
  if (found.named) fitted.is_piece.assign(nodes.size(), false);
  set_hidden_aside(nodes, fitted, settings, warnings);
  if (automatic && !found.named && !fitted.found() && owners <= 1) {
    const std::string doubt = fitted.doubt;
    fitted = find_pieces_within_meshes(nodes);
    if (fitted.doubt.empty()) fitted.doubt = doubt;
    if (!fitted.found() && !fitted.doubt.empty()) warnings.push_back(fitted.doubt);
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (fitted.is_piece[i]) close_small_holes(nodes[i].mesh, true);
  }
  found.chunks = find_chunks(nodes, settings, fitted);

  found.ground = ground;
  if (ground && found.chunks.empty()) {
    nodes[*ground].aside = nodes[*ground].hidden;
    found.ground = find_ground(nodes, settings, false);
  }
  return found;
}

}  // namespace aerobake::detail
