#include "bodies/fracture.hpp"

#include <algorithm>
#include <map>

#include "bodies/collision.hpp"
#include "bodies/naming.hpp"

namespace aerobake::detail {
namespace {

class ChunkFinder {
 public:
  ChunkFinder(const std::vector<Node>& nodes, const Settings& settings, const FittedPieces& fitted)
      : nodes_(nodes), fitted_(fitted), piece_(nodes.size()), chunk_of_(nodes.size(), no_node) {
    for (std::size_t i = 0; i < nodes.size(); ++i)
      piece_[i] = static_cast<char>(fitted.is_piece[i] || is_piece(nodes[i], settings));
  }

  std::vector<Chunk> run() {
    add_nodes();
    if (!fitted_.found() && !is_fracture_set()) return {};
    for (std::size_t i = 0; i < chunks_.size(); ++i) link_by_name(i);
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      const int holder = fitted_.holder[node];
      if (holder != no_node && chunk_of_[node] != no_node && chunk_of_[static_cast<std::size_t>(holder)] != no_node)
        link(static_cast<std::size_t>(chunk_of_[node]), chunk_of_[static_cast<std::size_t>(holder)]);
    }
    return without_idle_parents();
  }

 private:
  bool has_mesh(const Chunk& chunk) const {
    return chunk.node != no_node && !nodes_[static_cast<std::size_t>(chunk.node)].mesh.empty();
  }

  /// A mesh below a piece is a piece too, whatever its name: Havok Destruction names only the top.
  void add_nodes() {
    std::vector<int> enclosing(nodes_.size(), no_node);
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const Node& node = nodes_[i];
      const int above = node.parent == no_node ? no_node : enclosing[static_cast<std::size_t>(node.parent)];
      if (above != no_node && piece_[static_cast<std::size_t>(chunks_[static_cast<std::size_t>(above)].node)] != 0 &&
          !node.mesh.empty() && !node.aside)
        piece_[i] = 1;
      enclosing[i] = above;
      if (node.aside || (node.mesh.empty() && piece_[i] == 0)) continue;

      chunk_of_[i] = enclosing[i] = static_cast<int>(chunks_.size());
      by_name_.try_emplace(piece_name_of(node), enclosing[i]);
      chunks_.push_back(
          {node.name, static_cast<int>(i), piece_[i] != 0 ? covering(above, node) : no_node, piece_[i] != 0});
    }
  }

  /// A parent chunk overlaps its children. A mesh that merely carries them, such as a window's frame or
  /// the previous link of a chain, does not.
  int covering(int chunk, const Node& child) {
    for (; chunk != no_node; chunk = chunks_[static_cast<std::size_t>(chunk)].parent) {
      const Chunk& above = chunks_[static_cast<std::size_t>(chunk)];
      if (!has_mesh(above) || child.mesh.empty()) break;
      const auto [entry, added] = bounds_.try_emplace(chunk);
      if (added) entry->second = nodes_[static_cast<std::size_t>(above.node)].mesh.bounds();
      const dvec3 offset = glm::abs(child.mesh.bounds().center() - entry->second.center());
      if (largest(offset - entry->second.size() / 2.0) <= 0.01 * largest(entry->second.size())) break;
    }
    return chunk;
  }

  bool is_fracture_set() const {
    std::size_t pieces = 0;
    std::size_t meshes = 0;
    for (const Chunk& chunk : chunks_) {
      if (!has_mesh(chunk)) continue;
      ++meshes;
      if (piece_[static_cast<std::size_t>(chunk.node)] != 0) ++pieces;
    }
    return pieces >= 2 && (2 * pieces >= meshes || pieces >= 8);
  }

  void link_by_name(std::size_t index) {
    const int node = chunks_[index].node;
    const std::optional<std::string> source =
        source_of_piece(node == no_node ? chunks_[index].name : piece_name_of(nodes_[static_cast<std::size_t>(node)]));
    if (!source || source->empty()) return;
    const int grandparent = chunks_[index].parent;
    if (grandparent != no_node && has_mesh(chunks_[static_cast<std::size_t>(grandparent)]) &&
        !by_name_.contains(*source))
      return;
    const auto [entry, added] = by_name_.try_emplace(*source, static_cast<int>(chunks_.size()));
    if (added) chunks_.push_back({*source, no_node, grandparent});
    link(index, entry->second);
  }

  /// Unless that would close a loop.
  void link(std::size_t index, int parent) {
    for (int above = parent; above != no_node; above = chunks_[static_cast<std::size_t>(above)].parent) {
      if (above == static_cast<int>(index)) return;
    }
    chunks_[index].parent = parent;
  }

  /// Drops parents without a mesh that have no pieces, or that would only repeat the whole.
  std::vector<Chunk> without_idle_parents() {
    std::vector<bool> kept(chunks_.size());
    for (std::size_t i = 0; i < chunks_.size(); ++i) {
      if (!has_mesh(chunks_[i])) continue;
      for (int at = static_cast<int>(i); at != no_node && !kept[static_cast<std::size_t>(at)];
           at = chunks_[static_cast<std::size_t>(at)].parent) {
        kept[static_cast<std::size_t>(at)] = true;
      }
    }
    std::vector<std::size_t> tops;
    for (std::size_t i = 0; i < chunks_.size(); ++i) {
      if (kept[i] && chunks_[i].parent == no_node) tops.push_back(i);
    }
    if (Chunk& top = chunks_[tops[0]]; tops.size() == 1) {
      top.is_source = has_mesh(top) && piece_[static_cast<std::size_t>(top.node)] == 0;
      kept[tops[0]] = has_mesh(top);
    }

    std::vector<int> moved(chunks_.size(), no_node);
    std::vector<Chunk> result;
    for (std::size_t i = 0; i < chunks_.size(); ++i) {
      if (!kept[i]) continue;
      moved[i] = static_cast<int>(result.size());
      result.push_back(chunks_[i]);
    }
    for (Chunk& chunk : result)
      chunk.parent = chunk.parent == no_node ? no_node : moved[static_cast<std::size_t>(chunk.parent)];
    return result;
  }

  const std::vector<Node>& nodes_;
  const FittedPieces& fitted_;
  std::vector<char> piece_;
  std::vector<int> chunk_of_;
  std::vector<Chunk> chunks_;
  std::map<std::string, int> by_name_;
  std::map<int, Bounds> bounds_;
};

}  // namespace

std::vector<Chunk> find_chunks(const std::vector<Node>& nodes, const Settings& settings, const FittedPieces& fitted) {
  return ChunkFinder(nodes, settings, fitted).run();
}

bool names_mark_a_set(const std::vector<Node>& nodes, const Settings& settings) {
  return !find_chunks(nodes, settings, FittedPieces(nodes.size())).empty();
}

}  // namespace aerobake::detail
