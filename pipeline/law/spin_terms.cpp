#include "law/spin_terms.hpp"

#include "geometry/principal_axes.hpp"
#include "geometry/stored.hpp"
#include "model/compact.hpp"

namespace aerobake::detail {
namespace {

double mean_weight(const std::vector<Panel>& panels) {
  double area = 0;
  double weight = 0;
  for (const Panel& panel : panels) {
    area += panel.area;
    weight += panel.area * panel.weight;
  }
  return weight / area;
}

Proportions shape_proportions(const Measures& measures) {
  return Proportions(spread_of_inertia(stored(measures.inertia_per_kg / (measures.length * measures.length))));
}

double shape_volume(const Measures& measures) { return measures.volume / (measures.area * measures.length); }

/// In the terms of `Aerodynamics`, before the drag scale where it is not in the elements.
class SpinTerms {
 public:
  SpinTerms(const Subject& subject, const std::vector<Panel>& panels, const std::vector<Element>& elements)
      : subject_(subject),
        panels_(panels),
        elements_(elements),
        stretch_(subject.surface.scale / subject.measures.length) {
    for (const Panel& panel : panels) middle_ += subject.position_of(panel.position) * subject.share_of(panel.area);
    double shares = 0;
    for (const Panel& panel : panels) shares += subject.share_of(panel.area);
    middle_ /= shares;
    imbalance_ = middle_ - (subject.measures.centroid - subject.measures.bounds.center()) / subject.measures.length;
  }

  const dvec3& middle() const { return middle_; }

  CompactBody as_compact() const {
    dmat3 damping(0);
    for (std::size_t i = 0; i < elements_.size(); ++i) {
      if (i % elements_per_panel >= pressure_points) continue;
      const dvec3 lever = glm::cross(dvec3(elements_[i].position) - middle_, dvec3(elements_[i].normal));
      damping += glm::outerProduct(lever, lever) * double{elements_[i].weight};
    }
    return {shape_proportions(subject_.measures), shape_volume(subject_.measures), 1, stored(imbalance_),
            stored(damping)};
  }

  /// A spinning body lifts in proportion to the air that it carries round: its own volume, as for a ball, and
  /// what its thin parts sweep like paddles, as for a tumbling card.
  dmat3 lift_of_parts() const {
    // ∫ |a·m| dA with m = r×n is taken as the quadratic form ∫ (a·m)² / |m| dA, which is exact along m.
    dmat3 lift(magnus_gain * shape_volume(subject_.measures));
    for (const Panel& panel : panels_) {
      const dvec3 lever = glm::cross(subject_.position_of(panel.position) - middle_, panel.normal);
      if (!(glm::length(lever) > 0)) continue;
      lift += glm::outerProduct(lever, lever) *
              (subject_.share_of(panel.area) * panel.thinness * paddle_gain(panel.region_aspect) / glm::length(lever));
    }
    return lift;
  }

  /// Each thin part tumbles about its own middle, so a tail still damps an aeroplane's pitch.
  Autorotation autorotation_of_parts() const {
    dmat3 damping(0);
    double thin_area = 1e-300;
    double width = 0;
    double aspect = 0;
    for (std::size_t i = 0; i < panels_.size(); ++i) {
      const Panel& panel = panels_[i];
      const double chord = panel.region_width * stretch_;
      const double weight = double{elements_[elements_per_panel * i].weight} * pressure_points * panel.thinness;
      damping += (dmat3(1) - glm::outerProduct(panel.normal, panel.normal)) *
                 (weight * chord * chord / width_squared_per_variance);
      thin_area += weight;
      width += weight * chord;
      aspect += weight * panel.region_aspect;
    }
    const PrincipalAxes principal = principal_axes(damping);
    if (!(principal.values[1] > 0)) return {};
    const dvec3 normal = principal.axes[0] * std::sqrt(1 - std::max(principal.values[0], 0.0) / principal.values[1]);
    return plate_autorotation(stored(normal), width / thin_area, aspect / thin_area, principal.values[1],
                              stored(imbalance_));
  }

 private:
  const Subject& subject_;
  const std::vector<Panel>& panels_;
  const std::vector<Element>& elements_;
  double stretch_;
  dvec3 middle_{0};
  dvec3 imbalance_{0};
};

Autorotation blended(const Autorotation& a, const Autorotation& b, double share) {
  const dvec3 aligned = widen(a.plate) * (dot(a.plate, b.plate) < 0 ? -1.0 : 1.0);
  return {stored(glm::mix(aligned, widen(b.plate), share)), lerp(a.cross_flow, b.cross_flow, share),
          lerp(a.pitch, b.pitch, share), lerp(a.fade_length, b.fade_length, share)};
}

}  // namespace

void add_spin_terms(const Subject& subject, const std::vector<Panel>& panels, double compact,
                    Aerodynamics& aerodynamics) {
  const SpinTerms terms(subject, panels, aerodynamics.elements);
  const CompactBody body = terms.as_compact();
  const dmat3 lift = terms.lift_of_parts() * (1 - compact) + widen(compact_lift(body)) * compact;
  aerodynamics.spin_lift = {lift * mean_weight(panels), terms.middle()};
  aerodynamics.autorotation = blended(terms.autorotation_of_parts(), compact_autorotation(body), compact);
}

V3d munk_axis_of(const Subject& subject, const std::vector<Panel>& panels) {
  const double scale = subject.surface.scale;
  return munk_axis(shape_proportions(subject.measures),
                   subject.measures.volume / (scale * scale * scale) * mean_weight(panels));
}

}  // namespace aerobake::detail
