#include "law/panels.hpp"

#include <numeric>
#include <unordered_map>

#include "geometry/stored.hpp"
#include "surface/quadrature.hpp"

namespace aerobake::detail {
namespace {

// These numbers trade the time of a bake against how much the forces depend on the mesh's triangles. All were chosen
// by trial. Lengths are shares of the body's longest side.

/// The survey compares every panel with every other, so its time grows with the square of this.
constexpr std::size_t most_panels = 900;
/// Spacings in the root of the body's area. Shadows need a finer sampling than a convex body, where pressure varies
/// only with the normal.
constexpr double convex_divisions = 4;
constexpr double shadowed_divisions = 6.5;
/// Keeps several panels along a body, however large its area is for its length.
constexpr double widest_spacing = 0.3;
/// Merging starts with cells of this share of the spacing, which grow until few enough panels are left.
constexpr double first_cell_share = 0.7;
constexpr double cell_growth = 1.5;
/// Steps in one unit of a normal's component, so that a bin is about 13° wide.
constexpr double normal_steps = 4.4;
/// Rays start this many contact distances off the surface, so that they do not hit it.
constexpr double probe_clearance = 3;

/// In a porous body, only a thin outer layer meets the flow. So a panel gets this many probes for each unit of area
/// density, which keeps the number that are lit the same, from the least density that needs them up to the most probes.
constexpr double probes_per_area_density = 10;
constexpr double least_area_density = 1.1;
constexpr double most_probes = 96;

/// A bin's key has this many bits for each component. Those of the normal hold its nine steps.
constexpr int position_bits = 16;
constexpr int normal_bits = 4;

/// Joins the small pieces of a dense mesh that lie in one cell and face nearly the same way.
class PanelMerger {
 public:
  explicit PanelMerger(double cell) : per_cell_(1 / cell) {}

  /// Returns the index of the panel that it joins.
  std::size_t add(const Panel& piece) {
    // Rounding to the nearest makes the bins mirror-symmetric, and puts the axes at their centres.
    const auto bin = [](const dvec3& v, int bits) {
      const glm::vec<3, std::int64_t> nearest(v + glm::sign(v) * 0.5);
      const std::int64_t mask = (1 << bits) - 1;
      return (nearest.x & mask) | (nearest.y & mask) << bits | (nearest.z & mask) << 2 * bits;
    };
    const std::int64_t key = bin(piece.position * per_cell_, position_bits) << 3 * normal_bits |
                             bin(piece.normal * normal_steps, normal_bits);
    // Neighbouring triangles mostly fall in one bin.
    const auto [entry, added] =
        !sums_.empty() && last_->first == key ? std::pair(last_, false) : index_.try_emplace(key, sums_.size());
    last_ = entry;
    if (added) sums_.emplace_back().weight = 0;
    Panel& sum = sums_[entry->second];
    sum.position += piece.position * piece.area;
    sum.spread += (piece.spread + glm::outerProduct(piece.position, piece.position)) * piece.area;
    sum.normal += piece.normal * piece.area;
    sum.weight += piece.weight * piece.area;
    sum.area += piece.area;
    // The mean of a curved panel lies inside the body, so its probe is that of the piece nearest to the mean.
    const dvec3 middle = sum.position / sum.area;
    if (added || glm::dot(piece.probe - sum.probe, piece.probe + sum.probe - 2.0 * middle) < 0) sum.probe = piece.probe;
    return entry->second;
  }

  std::vector<Panel> finish() {
    for (Panel& sum : sums_) {
      sum.position /= sum.area;
      sum.spread = sum.spread / sum.area - glm::outerProduct(sum.position, sum.position);
      sum.weight /= sum.area;
      sum.area = glm::length(sum.normal);
      sum.normal /= sum.area;
    }
    return std::move(sums_);
  }

 private:
  double per_cell_;
  std::unordered_map<std::int64_t, std::size_t> index_;
  std::unordered_map<std::int64_t, std::size_t>::iterator last_;
  std::vector<Panel> sums_;
};

template <class Visit>
void each_piece(const Subject& subject, double spacing, const Visit& visit) {
  Panel piece;
  for (const Patch& patch : subject.surface.patches) {
    const dvec3 outward = area_vector(patch.corners);
    if (!(glm::length(outward) > 0)) continue;
    piece.weight = subject.weight_of(patch);
    const auto visit_part = [&](const Corners& part) {
      piece.position = center_of(part);
      piece.area = area_of(part);
      // A triangle's covariance is a twelfth of the sum over its corners.
      piece.spread = dmat3(0);
      for (const dvec3& corner : part)
        piece.spread += glm::outerProduct(corner - piece.position, (corner - piece.position) / 12.0);
      for (int side = 0; side < (patch.two_sided ? 2 : 1); ++side) {
        piece.normal = glm::normalize(side == 0 ? outward : -outward);
        piece.probe = piece.position + piece.normal * (probe_clearance * AirProbe::contact);
        visit(piece);
      }
    };
    each_part(patch.corners, spacing, visit_part);
  }
}

/// Gives each panel probes at even steps through the area of its pieces. `owners` has the panel of each piece.
void add_probes(const Subject& subject, double spacing, const std::vector<std::uint32_t>& owners, double count,
                std::vector<Panel>& panels) {
  std::vector<double> passed(panels.size());
  auto owner = owners.begin();
  each_piece(subject, spacing, [&](const Panel& piece) {
    Panel& panel = panels[*owner];
    const double reached = passed[*owner++] += piece.area / panel.area * count;
    while (static_cast<double>(panel.more_probes.size()) + 0.5 < reached) panel.more_probes.push_back(piece.probe);
  });
}

}  // namespace

LawPanel law_panel(const Panel& panel) {
  return {stored(panel.normal),    panel.area,
          stored(panel.position),  stored(panel.spread + glm::outerProduct(panel.position, panel.position)),
          stored(panel.roundness), panel.weight,
          panel.enclosure,         panel.region_aspect};
}

std::vector<Panel> sample_panels(const Subject& subject) {
  const double root_area = std::sqrt(subject.measures.area) / subject.surface.scale;
  const double spacing =
      std::min(root_area / (subject.surface.probe ? shadowed_divisions : convex_divisions), widest_spacing);

  std::vector<Panel> panels;
  if (subject.surface.patches.size() <= most_panels)
    each_piece(subject, spacing, [&](const Panel& piece) { panels.push_back(piece); });
  const double probes = subject.surface.probe && area_density_of(subject) > least_area_density
                            ? std::min(std::round(probes_per_area_density * area_density_of(subject)), most_probes)
                            : 0;
  std::vector<std::uint32_t> owners(panels.size());
  std::iota(owners.begin(), owners.end(), 0);
  bool merged = false;
  for (double cell = spacing * first_cell_share; panels.empty() || panels.size() > most_panels; cell *= cell_growth) {
    PanelMerger merger(cell);
    if (panels.empty()) {
      each_piece(subject, spacing,
                 [&](const Panel& piece) { owners.push_back(static_cast<std::uint32_t>(merger.add(piece))); });
    } else {
      std::vector<std::uint32_t> joined;
      joined.reserve(panels.size());
      for (const Panel& panel : panels) joined.push_back(static_cast<std::uint32_t>(merger.add(panel)));
      for (std::uint32_t& owner : owners) owner = joined[owner];
    }
    panels = merger.finish();
    merged = true;
  }
  if (merged && probes > 0) add_probes(subject, spacing, owners, probes, panels);
  return panels;
}

}  // namespace aerobake::detail
