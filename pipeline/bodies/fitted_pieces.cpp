#include "bodies/fitted_pieces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "bodies/naming.hpp"
#include "geometry/fitting.hpp"
#include "geometry/islands.hpp"
#include "geometry/solids.hpp"

namespace aerobake::detail {
namespace {

/// So many parts that fit are a set, whatever else the file holds.
constexpr std::size_t surely_a_set = 8;
/// A mesh with more islands is more likely made of voxels or leaves.
constexpr std::size_t most_islands = 5000;

/// Shards' faces match: 0.85 to 1 of the touched area is flush. A convex decomposition's hulls jut out, and have 0.4 to
/// 0.5.
constexpr double sure_flush_share = 0.7;
constexpr double least_flush_share = 0.6;
/// Parts that fill less than this share of their hulls are no convex decomposition. The shards of a hollow thing are
/// such, and a margin leaves only 0.5 to 0.75 of their narrow faces flush.
constexpr double concave_fill = 0.8;
constexpr double concave_flush_share = 0.4;

constexpr const char* split_remedy =
    "if they are pieces, set `pieces` to a glob for their names, or --split nodes; if not, set --split none";

struct Tally {
  std::size_t jointed = 0;
  std::size_t overlapping = 0;  ///< Of those that are jointed.
  std::size_t largest_group = 0;
  double area_share = 0;   ///< Of the jointed parts among all, holders aside.
  double flush_share = 0;  ///< Of the faces that are covered all over, among those that are touched.

  bool shells = false;  ///< Many parts hang together, and most are concave.

  bool fit() const {
    return jointed >= 2 && 4 * overlapping <= jointed &&
           flush_share >= (shells ? concave_flush_share : sure_flush_share);
  }
  bool may_fit(std::size_t least) const { return largest_group >= least && flush_share >= least_flush_share; }
};

std::vector<bool> holders_among(const std::vector<FittedPart>& parts) {
  std::vector<bool> holds(parts.size());
  for (const FittedPart& part : parts) {
    if (part.holder) holds[*part.holder] = true;
  }
  return holds;
}

Tally tally_of(const std::vector<FittedPart>& parts, const std::vector<const Mesh*>& meshes) {
  const std::vector<bool> holds = holders_among(parts);
  std::vector<std::size_t> members(parts.size());
  Tally tally;
  double area = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (holds[i]) continue;
    const double own = meshes[i]->area();
    area += own;
    if (!parts[i].jointed) continue;
    ++tally.jointed;
    tally.overlapping += parts[i].overlaps ? 1U : 0U;
    tally.largest_group = std::max(tally.largest_group, ++members[parts[i].group]);
    tally.area_share += own;
  }
  tally.area_share /= area;
  double touched = 0;
  for (const FittedPart& part : parts) {
    touched += part.touched_area;
    tally.flush_share += part.flush_area;
  }
  tally.flush_share = touched > 0 ? tally.flush_share / touched : 0;
  if (!tally.fit() && 2 * tally.largest_group >= std::max(parts.size(), surely_a_set)) {
    std::size_t concave = 0;
    for (std::size_t i = 0; i < parts.size(); ++i)
      concave += parts[i].jointed && parts[i].volume < concave_fill * hull_volume(meshes[i]->vertices) ? 1U : 0U;
    tally.shells = 2 * concave > tally.jointed;
  }
  return tally;
}

/// Pieces that were saved in flight touch nothing. They are still many, apart, all different, and numbered.
bool look_scattered(const std::vector<FittedPart>& parts, const std::vector<const Node*>& nodes) {
  std::map<std::string_view, std::vector<double>> volumes;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].solid && !parts[i].overlaps) volumes[stem_of(nodes[i]->object_name)].push_back(parts[i].volume);
  }
  for (auto& [stem, list] : volumes) {
    std::ranges::sort(list);
    const auto different = static_cast<std::size_t>(
        std::unique(list.begin(), list.end(), [](double a, double b) { return b < 1.0001 * a; }) - list.begin());
    if (different >= surely_a_set && 5 * different >= 4 * parts.size()) return true;
  }
  return false;
}

}  // namespace

FittedPieces find_fitted_pieces(const std::vector<Node>& nodes) {
  FittedPieces result(nodes.size());
  std::vector<const Node*> owners;
  std::vector<const Mesh*> meshes;
  for (const Node& node : nodes) {
    if (node.mesh.empty() || node.aside || is_hull_name(node.object_name)) continue;
    owners.push_back(&node);
    meshes.push_back(&node.mesh);
  }
  if (meshes.size() < 2) return result;
  const std::vector<FittedPart> parts = find_fitting(meshes);
  const Tally tally = tally_of(parts, meshes);
  const bool is_set = tally.fit() && (tally.area_share >= 0.5 || tally.largest_group >= surely_a_set);
  const auto index_of = [&](std::size_t part) { return static_cast<std::size_t>(owners[part] - nodes.data()); };
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::optional<std::size_t>& holder = parts[i].holder;
    result.is_piece[index_of(i)] = is_set && (parts[i].jointed || holder);
    if (holder) result.holder[index_of(i)] = static_cast<int>(index_of(*holder));
  }
  if (is_set) return result;

  if (tally.may_fit(3)) {
    const auto first = std::ranges::find_if(parts, &FittedPart::jointed) - parts.begin();
    result.doubt =
        fmt::format("{} meshes such as '{}' fit together like a fracture set, but {}, so they form no clusters; {}",
                    tally.jointed, owners[static_cast<std::size_t>(first)]->name,
                    tally.fit() ? "they are a small part of the file" : "they overlap or jut out", split_remedy);
  } else if (2 * tally.jointed < parts.size() && look_scattered(parts, owners)) {
    result.doubt =
        fmt::format("its {} meshes such as '{}' look like pieces but do not fit together, so they form no clusters; {}",
                    parts.size(), owners.back()->name, split_remedy);
  }
  return result;
}

FittedPieces find_pieces_within_meshes(std::vector<Node>& nodes) {
  FittedPieces result(nodes.size());
  if (nodes.empty()) return result;
  // Only a mesh that is most of the file counts, so that a wheel of two halves does not break its truck.
  std::vector<double> areas;
  areas.reserve(nodes.size());
  for (const Node& node : nodes) areas.push_back(node.hidden || node.aside ? 0 : node.mesh.area());
  const auto index = static_cast<std::size_t>(std::ranges::max_element(areas) - areas.begin());
  const Node& whole = nodes[index];
  if (2 * areas[index] < std::accumulate(areas.begin(), areas.end(), 0.0) || whole.has_shapes ||
      is_hull_name(whole.object_name) || !may_have_islands(whole.mesh))
    return result;

  std::vector<Node> pieces;
  for (const Island& island : find_islands(whole.mesh)) pieces.emplace_back().mesh = whole.mesh.subset(island);
  std::vector<const Mesh*> meshes;
  meshes.reserve(pieces.size());
  for (const Node& piece : pieces) meshes.push_back(&piece.mesh);
  if (meshes.size() < 2) return result;
  const Tally tally = tally_of(find_fitting(meshes), meshes);
  if (!tally.fit() || tally.area_share < (tally.shells ? 0.75 : 0.9) || pieces.size() > most_islands) {
    if (tally.may_fit(surely_a_set)) {
      result.doubt = fmt::format(
          "{} of the {} parts of '{}' fit together like a fracture set, but it is one body; set --split islands if "
          "they are pieces, or --split none if not",
          tally.jointed, pieces.size(), whole.name.empty() ? "the mesh" : whole.name);
    }
    return result;
  }
  for (Node& piece : pieces) {
    piece.name = whole.name;
    piece.numbered_name = whole.numbered_name;
    piece.parent = static_cast<int>(index);
    piece.world = whole.world;
  }
  std::ranges::move(pieces, std::back_inserter(nodes));
  result.is_piece.resize(nodes.size(), true);
  result.holder.resize(nodes.size(), static_cast<int>(index));
  return result;
}

}  // namespace aerobake::detail
