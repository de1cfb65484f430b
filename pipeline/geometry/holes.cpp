#include "geometry/holes.hpp"

#include <map>

#include "geometry/topology.hpp"

namespace aerobake::detail {
namespace {

// Areas, as shares of the shell's. A wine bottle's mouth is 0.004 to 0.01, and a cup's over 0.1.
constexpr double pinhole_share = 0.003;
constexpr double lost_faces_share = 0.03;
constexpr double all_holes_share = 0.05;
constexpr double solids_holes_share = 0.1;

struct Hole {
  std::vector<EdgeUse> rim;
  dvec3 middle{0};
  double area = 0;
  double longest_side = 0;
  bool regular = false;  ///< Flat and about round, as a mouth that somebody modelled is.
};

void measure_hole(const Mesh& mesh, Hole& hole) {
  const auto count = static_cast<double>(hole.rim.size());
  for (const EdgeUse& edge : hole.rim)
    hole.middle += (mesh.vertices[edge.low] + mesh.vertices[edge.high]) / (2 * count);
  double length = 0;
  double shortest = std::numeric_limits<double>::infinity();
  for (const EdgeUse& edge : hole.rim) {
    const double side = glm::distance(mesh.vertices[edge.low], mesh.vertices[edge.high]);
    hole.area += area_of({mesh.vertices[edge.low], mesh.vertices[edge.high], hole.middle});
    length += side;
    shortest = std::min(shortest, side);
    hole.longest_side = std::max(hole.longest_side, side);
  }
  // A regular pentagon has 0.86 of the area of a circle with its perimeter, and a square 0.79.
  hole.regular = 4 * pi * hole.area > 0.85 * length * length && (count > 8 || hole.longest_side < 1.05 * shortest);
}

struct HoledShell {
  double area = 0;
  std::map<std::uint32_t, Hole> holes;

  bool has_only_faults(bool solid) const {
    double open = 0;
    for (const auto& [name, hole] : holes) {
      open += hole.area;
      if (!solid && hole.area > (hole.regular ? pinhole_share : lost_faces_share) * area) return false;
    }
    return open <= (solid ? solids_holes_share : all_holes_share) * area;
  }
};

}  // namespace

std::vector<std::uint32_t> close_small_holes(Mesh& mesh, bool solid) {
  if (is_watertight(mesh)) return {};
  const std::vector<Indices> triangles = welded_triangles(mesh);
  const std::vector<EdgeUse> rim = rim_edges(triangles, mesh.vertices.size());
  if (rim.empty()) return {};
  DisjointSets connected = connect_vertices(triangles, mesh.vertices.size());
  DisjointSets loops(mesh.vertices.size());
  for (const EdgeUse& edge : rim) loops.join(edge.low, edge.high);
  std::map<std::uint32_t, HoledShell> shells;
  for (const EdgeUse& edge : rim) shells[connected.find(edge.low)].holes[loops.find(edge.low)].rim.push_back(edge);
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    if (const auto shell = shells.find(connected.find(triangles[i][0])); shell != shells.end())
      shell->second.area += area_of(mesh.corners(i));
  }

  std::vector<std::uint32_t> beside;
  for (auto& [name, shell] : shells) {
    for (auto& [loop, hole] : shell.holes) measure_hole(mesh, hole);
    if (!shell.has_only_faults(solid)) continue;
    for (const auto& [loop, hole] : shell.holes) {
      // The crack at a T-junction has no area, and lets no air in.
      if (hole.area < 1e-5 * hole.longest_side * hole.longest_side) continue;
      const auto middle = static_cast<std::uint32_t>(mesh.vertices.size());
      mesh.vertices.push_back(hole.middle);
      for (const EdgeUse& edge : hole.rim) {
        if (!(area_of({mesh.vertices[edge.low], mesh.vertices[edge.high], hole.middle}) > 1e-9 * hole.area)) continue;
        mesh.triangles.push_back(edge.rising ? Indices{edge.high, edge.low, middle}
                                             : Indices{edge.low, edge.high, middle});
        beside.push_back(edge.triangle);
        if (!mesh.finishes.empty()) mesh.finishes.push_back(mesh.finish(edge.triangle));
      }
    }
  }
  return beside;
}

}  // namespace aerobake::detail
