#include "law/slots.hpp"

#include "bank/fluid_layout.hpp"
#include "geometry/stored.hpp"

namespace aerobake::detail {
namespace {

// These were chosen by trial.

/// By the wall's width over the gap.
constexpr Interval slot_by_slenderness = {3, 8};
/// The far wall is parallel if rays at 45° find it as far away as the normal does, within this share.
constexpr double parallel_tolerance = 0.1;

/// The distance to a parallel wall in front of a probe, or infinity.
double gap_before(const dvec3& probe, const dvec3& normal, double farthest, const AirProbe& air) {
  const double gap = air.obstacles_on({probe, normal, farthest}).solid;
  if (std::isinf(gap)) return gap;
  for (const dvec3& tangent : tangents_of(normal)) {
    // Near the mouth, one of the two ways leads out.
    const auto agrees = [&](double way) {
      const double slant = air.obstacles_on({probe, glm::normalize(normal + tangent * way), 2 * gap}).solid;
      return std::abs(slant / std::numbers::sqrt2 - gap) < parallel_tolerance * gap;
    };
    if (!agrees(1) && !agrees(-1)) return std::numeric_limits<double>::infinity();
  }
  return gap;
}

}  // namespace

Slots::Slots(std::vector<Panel>& panels, const Surface& surface) {
  for (Panel& panel : panels) {
    if (!(panel.enclosure > 0 && panel.region_width > 0)) continue;
    std::vector<double> shares;
    double sum = 0;
    double gaps = 0;
    for (const dvec3& probe : panel.probes()) {
      const double gap = gap_before(probe, panel.normal, panel.region_width / slot_by_slenderness.from, *surface.probe);
      const double share = panel.enclosure * smooth_step(panel.region_width / gap, slot_by_slenderness);
      shares.push_back(share);
      sum += share;
      if (share > 0) gaps += share * gap;
    }
    if (!(gaps > 0)) continue;
    walls_.push_back({panel.position, panel.normal, panel.region_axis, panel.region_width,
                      panel.region_width * panel.region_aspect, gaps / sum,
                      panel.area * panel.weight * sum / static_cast<double>(shares.size())});
    panel.slot_shares = std::move(shares);
  }
}

V6<double> Slots::wrench(const dvec3& direction) const {
  V6<double> sum = {};
  for (const Wall& wall : walls_) {
    const double sine = glm::dot(wall.normal, direction);
    const double cosine_squared = std::max(1 - sine * sine, 0.0);
    const double lengthwise = std::abs(glm::dot(wall.long_axis, direction));
    const double crosswise = std::sqrt(std::max(cosine_squared - lengthwise * lengthwise, 0.0));
    // The silhouette of the slot's mouths, over the area of one wall.
    const double mouth = wall.gap * (lengthwise / wall.length + crosswise / wall.width);
    if (!(mouth > 0)) continue;
    // In shares of the dynamic pressure along the slot, the air loses its speed across the walls at the mouth, and then
    // what their friction takes. The drag on the mouth is the share of the whole dynamic pressure that is so lost.
    const double loss = sine * sine + cosine_squared * 2 * reference_friction * std::sqrt(cosine_squared) / mouth;
    const V3d force = stored(direction * (-wall.area / 2 * mouth * loss / (loss + cosine_squared)));
    sum = sum + V6<double>{force, cross(stored(wall.position), force)};
  }
  return sum;
}

}  // namespace aerobake::detail
