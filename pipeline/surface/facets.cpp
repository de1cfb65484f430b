#include "surface/facets.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>

#include "bank/facet_frame.hpp"
#include "geometry/principal_axes.hpp"
#include "surface/quadrature.hpp"

namespace aerobake::detail {
namespace {

/// Sums over samples, each weighted by its area.
struct FlatPatch {
  double area = 0;
  dvec3 position{0};
  dvec3 normal{0};
  dmat3 moment{0};
  double outward = 0;  ///< The area on which `normal` points out of the first leaf.
};

/// Keyed by leaf and neighbour. A bond has the lower leaf first.
using FlatPatches = std::map<std::pair<std::uint16_t, std::uint16_t>, std::vector<FlatPatch>>;

/// Joins a patch to the first that faces nearly the same way, or to its opposite: along a normal, only
/// the share of the area that looks each way matters.
void add_patch(std::vector<FlatPatch>& patches, const FlatPatch& added) {
  for (FlatPatch& patch : patches) {
    const double cosine = glm::dot(glm::normalize(patch.normal), glm::normalize(added.normal));
    if (std::abs(cosine) < 0.85) continue;
    patch = {patch.area + added.area, patch.position + added.position,
             patch.normal + (cosine < 0 ? -added.normal : added.normal), patch.moment + added.moment,
             patch.outward + (cosine < 0 ? added.area - added.outward : added.outward)};
    return;
  }
  patches.push_back(added);
}

class FacetFinder {
 public:
  FacetFinder(const std::vector<Leaf>& leaves, const Bounds& whole, double crack)
      : leaves_(leaves), whole_(whole), scale_(largest(whole.size())), crack_(crack), probe_(join_leaves(), crack) {}

  FlatPatches patches_of(std::size_t leaf) const {
    FlatPatches patches;
    const auto own = static_cast<std::uint16_t>(leaf);
    // A splinter gets no more samples along its length than a plate does.
    const Mesh& mesh = leaves_[leaf].mesh;
    const double spacing = std::max(std::sqrt(mesh.area()), largest(mesh.bounds().size())) / scale_ / 6;
    for (std::uint32_t i = starts_[leaf]; i < starts_[leaf + 1]; ++i) {
      const dvec3 normal = glm::normalize(area_vector(all_.corners(i)));
      const bool sheet = leaves_[leaf].two_sided[i - starts_[leaf]];
      each_part(all_.corners(i), spacing, [&](const Corners& part) {
        const dvec3 point = center_of(part);
        const Sides sides = probe_.sides_at(i, point);
        for (const Sides side : {Front, Back}) {
          if (side == Back && !sheet) continue;
          const bool open = (sides & side) != 0;
          const std::uint16_t other = open ? no_leaf : neighbour_at(own, point, side == Front ? normal : -normal);
          if (!open && other == no_leaf) continue;
          // Both of a bond's leaves sample it.
          const double area = area_of(part) * (open ? 1 : 0.5);
          add_patch(patches[std::minmax(own, other)],
                    {area, point * area, normal * area, second_moment(part) * (open ? 1 : 0.5),
                     (side == Front) == (own < other) ? area : 0});
        }
      });
    }
    return patches;
  }

  Facet encode(std::pair<std::uint16_t, std::uint16_t> leaves, const FlatPatch& patch, double width, bool sided) const {
    const auto fraction = [](double share) {
      return static_cast<std::uint16_t>(std::lround(std::clamp(share, 0.0, 1.0) * 65535));
    };
    const dvec3 place = patch.position / patch.area * scale_ / glm::max(whole_.size(), 1e-30) + 0.5;
    dvec3 n = patch.normal.z < 0 ? -patch.normal : patch.normal;
    n *= 127 / (std::abs(n.x) + std::abs(n.y) + n.z);
    const auto small = [](double value) {
      return static_cast<std::int8_t>(std::lround(std::clamp(value, -127.0, 127.0)));
    };
    Facet facet = {leaves.first,
                   leaves.second,
                   {fraction(place.x), fraction(place.y), fraction(place.z)},
                   fraction(width),
                   0,
                   {small(n.x + n.y), small(n.x - n.y)},
                   {}};

    const FacetFrame frame(facet);
    const dvec3 x(frame.x.x, frame.x.y, frame.x.z);
    const dvec3 y(frame.y.x, frame.y.y, frame.y.z);
    const dmat3 spread = patch.moment - glm::outerProduct(patch.position, patch.position) / patch.area;
    const double trace = std::max(glm::dot(x, spread * x) + glm::dot(y, spread * y), 1e-300);
    facet.radius = fraction(std::sqrt(trace / patch.area));
    facet.stretch[0] = small(126 * (glm::dot(x, spread * x) - glm::dot(y, spread * y)) / trace);
    facet.stretch[1] = small(252 * glm::dot(x, spread * y) / trace);
    if (sided) {
      const double outward = patch.normal.z < 0 ? 1 - patch.outward / patch.area : patch.outward / patch.area;
      const int radius = std::min(facet.radius + facet_side_mask / 2, 0xFFFF) & ~facet_side_mask;
      facet.radius = static_cast<std::uint16_t>(radius + std::lround(std::clamp(outward, 0.0, 1.0) * facet_side_mask));
    }
    return facet;
  }

  double scale() const { return scale_; }

 private:
  const Mesh& join_leaves() {
    for (const Leaf& leaf : leaves_) {
      starts_.push_back(static_cast<std::uint32_t>(all_.triangles.size()));
      all_.append(leaf.mesh);
    }
    starts_.push_back(static_cast<std::uint32_t>(all_.triangles.size()));
    for (dvec3& vertex : all_.vertices) vertex = (vertex - whole_.center()) / scale_;
    return all_;
  }

  /// The nearest other leaf in front of a point that the air does not reach.
  std::uint16_t neighbour_at(std::uint16_t own, const dvec3& point, const dvec3& outward) const {
    const double back = std::max(crack_, 2 * AirProbe::contact);
    std::pair<double, std::uint16_t> nearest = {1e300, no_leaf};
    // Short rays come first, since in a heap a long one meets many surfaces.
    for (const glm::dvec2 reach : {glm::dvec2(back / 8), glm::dvec2(back, 3 * back), glm::dvec2(back, 2)}) {
      probe_.rays().each_hit(
          {point - outward * reach[0], outward, reach[0] + reach[1]}, [&](std::uint32_t triangle, double along) {
            const auto leaf = static_cast<std::uint16_t>(std::upper_bound(starts_.begin(), starts_.end(), triangle) -
                                                         starts_.begin() - 1);
            if (leaf != own) nearest = std::min(nearest, {std::abs(along - reach[0]), leaf});
          });
      if (nearest.second != no_leaf) break;
    }
    return nearest.second;
  }

  const std::vector<Leaf>& leaves_;
  Bounds whole_;
  double scale_;
  double crack_;
  Mesh all_;
  std::vector<std::uint32_t> starts_;
  AirProbe probe_;
};

}  // namespace

FacetSet find_facets(const std::vector<Leaf>& leaves, const Bounds& whole, double whole_drag, double crack,
                     bool sided) {
  const FacetFinder finder(leaves, whole, crack);
  std::vector<FlatPatches> by_leaf(leaves.size());
  std::vector<double> leaf_areas(leaves.size());
  const double unit_area = finder.scale() * finder.scale();
  tbb::parallel_for(std::size_t{0}, leaves.size(), [&](std::size_t leaf) {
    by_leaf[leaf] = finder.patches_of(leaf);
    leaf_areas[leaf] = leaves[leaf].mesh.area() / unit_area;
  });

  FlatPatches all;
  double outside = 0;
  for (const FlatPatches& patches : by_leaf) {
    for (const auto& [pair, list] : patches) {
      for (const FlatPatch& patch : list) {
        add_patch(all[pair], patch);
        if (pair.second == no_leaf) outside += patch.area * unit_area;
      }
    }
  }

  const auto width_of = [&](const auto& pair, const FlatPatch& patch) {
    const bool bond = pair.second != no_leaf;
    return std::sqrt(patch.area *
                     (bond ? (leaves[pair.first].drag + leaves[pair.second].drag) / 2 : whole_drag / outside));
  };
  double widest = 1e-30;
  for (auto& [pair, list] : all) {
    const double least =
        0.015 * std::min(leaf_areas[pair.first], leaf_areas[pair.second != no_leaf ? pair.second : pair.first]);
    std::erase_if(list, [&](const FlatPatch& patch) { return patch.area < least; });
    for (const FlatPatch& patch : list) widest = std::max(widest, width_of(pair, patch));
  }

  FacetSet set;
  set.scale = static_cast<float>(widest * finder.scale());
  for (const auto& [pair, list] : all) {
    for (const FlatPatch& patch : list)
      set.facets.push_back(finder.encode(pair, patch, width_of(pair, patch) / widest, sided));
  }
  return set;
}

}  // namespace aerobake::detail
