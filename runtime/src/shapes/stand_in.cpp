#include "shapes/stand_in.hpp"

#include <algorithm>

namespace aerobake::detail {
namespace {

/// A body lies square to its frame while no two coordinates of its mass are correlated by more than this.
constexpr double square_until = 0.25;
/// A sheet is given this share of its size as thickness, so that every side has a normal.
constexpr double least_reach = 1e-6;
constexpr int cylinder_sides = 16;

/// The baker sees a bend only up to the next edge, so the mean squared turn of the normal levels off at this.
constexpr double most_turn = 0.05;

/// `ShapeTerms::spin_gain` in the bakes of a cube and of a square plate.
constexpr double block_spin_gain = 1.17;
constexpr double wing_spin_gain = 1.29;

}  // namespace

Matrix3 reaches_of(const Symmetric3& spread) {
  const double least = least_reach * least_reach * spread.trace();
  bool square = true;
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    square &= spread.at(i, j) * spread.at(i, j) <=
              square_until * square_until * std::max(spread.at(i, i), least) * std::max(spread.at(j, j), least);
  }
  Matrix3 reaches = Matrix3::diagonal({1, 1, 1});
  if (!square) {
    const Eigenvectors principal = eigenvectors_of(spread);
    reaches = {{principal.axes[0], principal.axes[1], cross(principal.axes[0], principal.axes[1])}};
  }
  for (V3d& axis : reaches.columns) axis = axis * std::sqrt(std::max(spread.along(axis), least));
  return reaches;
}

StandIn::StandIn(Solid solid, const Matrix3& reaches, bool calibrated)
    : solid_(solid), calibrated_(calibrated), body_{Proportions(reaches.carry({{1, 0, 1, 0, 0, 1}})), 0, 0, {}, {}} {
  // A solid's half width over its root-mean-square reach is √3 between flat faces, 2 in a disc and √5 in a ball.
  const int axis = static_cast<int>(solid);
  const bool box = solid == Solid::Box;
  const bool ball = solid > Solid::Box;
  for (int i = 0; i < 3; ++i)
    halves_.columns[i] = reaches.columns[i] * std::sqrt(ball ? 5.0 : box || i == axis ? 3.0 : 4.0);

  for (int i = 0; i < 3; ++i) {
    const double half = box ? 1 : std::sqrt(0.75);
    if (box || i == axis)
      add_opposite_panels(unit_axis(i), box ? 4 : pi, unit_axis((i + 1) % 3) * half, unit_axis((i + 2) % 3) * half, 0);
  }
  for (int i = 0; i < cylinder_sides / 2 && axis < 3; ++i) {
    const double turns = (i + 0.5) / cylinder_sides;
    const V3d normal =
        unit_axis((axis + 1) % 3) * sine_of_turns(turns + 0.25) + unit_axis((axis + 2) % 3) * sine_of_turns(turns);
    add_opposite_panels(normal, 4 * pi / cylinder_sides, cross(unit_axis(axis), normal), unit_axis(axis), 1);
  }
  if (ball) {
    const SphereRule rule;
    for (std::size_t i = 0; i < SphereRule::size; ++i) {
      const V3d& normal = rule.directions[i];
      if (!SphereRule::leads(normal)) continue;
      const V3d tangent = unit_vector(cross(normal, unit_axis(normal.y == 0 && normal.z == 0 ? 1 : 0)));
      add_opposite_panels(normal, 4 * pi * rule.weights[i], tangent, cross(normal, tangent), 2);
    }
  }
  set_wing_share(body_.proportions.flatness);
}

/// The arguments are those of the solid whose half widths are 1. The first `curves` tangents are curved.
void StandIn::add_opposite_panels(const V3d& normal, double area, const V3d& first, const V3d& second, int curves) {
  const Matrix3 normals = halves_.cofactors();
  const V3d outward = normals.times(normal);
  LawPanel panel = {unit_vector(outward), norm(outward) * area, halves_.times(normal)};
  panel.moment.add_square(panel.center, 1);
  const double whole_area =
      4 * pi / 3 * (norm(normals.columns[0]) + norm(normals.columns[1]) + norm(normals.columns[2]));
  for (int i = 0; i < 2; ++i) {
    const V3d& tangent = i == 0 ? first : second;
    const V3d edge = halves_.times(tangent);
    if (i >= curves) panel.moment.add_square(edges_[law_.count / 2][i] = edge, 1.0 / 3);
    if (i >= curves || solid_ == Solid::Rock) continue;
    const V3d change = normals.times(tangent);
    const V3d bend = change - panel.normal * dot(change, panel.normal);
    // Over a disc whose weight falls to its rim, the mean square of a coordinate is a sixth of the squared radius.
    const double turn = dot(bend, bend) / (dot(outward, outward) * dot(edge, edge)) * curvature_reach *
                        curvature_reach * whole_area / 6;
    panel.roundness.add_square(unit_vector(bend), turn * most_turn / (turn + most_turn));
  }
  panel.roundness = roundness_of(panel.roundness, panel.normal, 0);
  body_.area += 2 * panel.area;
  body_.volume += 2 * panel.area * dot(panel.normal, panel.center) / 3;
  law_.panels[law_.count++] = panel;
  panel.normal = panel.normal * -1.0;
  panel.center = panel.center * -1.0;
  law_.panels[law_.count++] = panel;
}

V6<double> StandIn::wrench(const V3d& direction, const LawConstants& k) const {
  if (calibrated_) return law_.wrench(direction, k);
  V3d force = {};
  for (const LawPanel& panel : Span<LawPanel>{law_.panels, law_.count})
    force = force - panel.normal * (panel.area * dot(panel.normal, direction));
  return {force, {}};
}

ShapeTerms StandIn::terms() const {
  V6<double> wrenches[SphereRule::size];
  const double pressure = calibrated_ ? law_.sample(SphereRule(), body_.area, wrenches) : 1;
  ShapeTerms terms;
  // Four points, at √(2/3) of its half edges, have a panel's second moment.
  for (std::size_t point = 0; point < 4 * law_.count; ++point) {
    const LawPanel& panel = law_.panels[point / 4];
    const V3d r =
        panel.center + edges_[point / 8][point / 2 % 2] * (point % 2 == 0 ? 0.816496580927726 : -0.816496580927726);
    const V6<double> push = {panel.normal, cross(r, panel.normal)};
    terms.damping.add_square(push, pressure * panel.area / 4);
    for (int axis = 0; axis < 3; ++axis)
      terms.coupling[axis].add_square(push, pressure * panel.area / 4 * component(r, axis));
    terms.spread.add_square(r, panel.area / (4 * body_.area));
  }
  add_friction(terms.damping, body_.area, terms.spread);
  terms.spin_gain = lerp(block_spin_gain, wing_spin_gain, law_.wing.share);
  terms.lift = compact_lift(body_);
  return terms;
}

Fluid StandIn::fluid() const {
  return measure_fluid(
      {{law_.panels, law_.count}, 1, body_.proportions, body_.volume, {}, law_.wing.share, body_.proportions.flatness});
}

Autorotation autorotation_if_compact(const BodyRecord& record, const ShapeTerms& terms) {
  // Whether a plate tumbles depends on a few percent between its gain and its damping, so friction is subtracted.
  Matrix6 damping = terms.damping;
  add_friction(damping, -double{record.area}, terms.spread);
  return compact_autorotation({Proportions(mass_spread(record)), record.volume, record.area,
                               terms.center - vector_of<double>(record.centroid), damping.block(3)});
}

}  // namespace aerobake::detail
