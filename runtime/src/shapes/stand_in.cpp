#include "shapes/stand_in.hpp"

#include <algorithm>

#include "math/exact.hpp"
#include "math/sphere_rule.hpp"

namespace aerobake::detail {
namespace {

/// A body lies square to its frame while no two coordinates of its mass are correlated by more than this.
constexpr double square_until = 0.25;
/// A sheet is given this share of its size as thickness, so that every side has a normal.
constexpr double least_reach = 1e-6;
constexpr int cylinder_sides = 16;

// As in the calibrated law: the thickness over width of a wing and of a blunt body, the squared distance within which
// curvature counts, over the area, and the mean squared turn of the normal there that is half round and that is most.
constexpr double wing_until = 0.12;
constexpr double blunt_from = 0.5;
constexpr double curvature_window = 1.0 / 16;
constexpr double half_round_turn = 0.005;
constexpr double most_turn = 0.05;

/// The calibrated law's mean pressure over the basic law's.
constexpr double block_mean_pressure = 0.52;
constexpr double wing_mean_pressure = 0.8;
/// As in the bakes of a cube and of a square plate.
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
    : solid_(solid),
      calibrated_(calibrated),
      spread_(reaches.carry({{1, 0, 1, 0, 0, 1}})),
      body_{Proportions(inertia_of_spread(spread_)), 0, 0, {}, {}},
      thinness_(1 - smooth_step((body_.proportions.edges[0] / body_.proportions.edges[1] - wing_until) /
                                (blunt_from - wing_until))) {
  // A solid's half width over its root-mean-square reach is √3 between flat faces, 2 in a disc and √5 in a ball.
  const int axis = static_cast<int>(solid);
  const bool box = solid == Solid::Box;
  const bool ball = solid > Solid::Box;
  for (int i = 0; i < 3; ++i)
    halves_.columns[i] = reaches.columns[i] * std::sqrt(ball ? 5.0 : box || i == axis ? 3.0 : 4.0);

  for (int i = 0; i < 3; ++i) {
    const double half = box ? 1 : std::sqrt(0.75);
    if (box || i == axis)
      add_side(unit_axis(i), box ? 4 : pi, unit_axis((i + 1) % 3) * half, unit_axis((i + 2) % 3) * half, 0);
  }
  for (int i = 0; i < cylinder_sides / 2 && axis < 3; ++i) {
    const double turns = (i + 0.5) / cylinder_sides;
    const V3d normal =
        unit_axis((axis + 1) % 3) * sine_of_turns(turns + 0.25) + unit_axis((axis + 2) % 3) * sine_of_turns(turns);
    add_side(normal, 4 * pi / cylinder_sides, cross(unit_axis(axis), normal), unit_axis(axis), 1);
  }
  if (ball) {
    const SphereRule rule;
    for (std::size_t i = 0; i < std::size(rule.weights); ++i) {
      const V3d& normal = rule.directions[i];
      if (!SphereRule::leads(normal)) continue;
      const V3d tangent = unit_vector(cross(normal, unit_axis(normal.y == 0 && normal.z == 0 ? 1 : 0)));
      add_side(normal, 4 * pi * rule.weights[i], tangent, cross(normal, tangent), 2);
    }
  }
  munk_axis_ = munk_axis(body_.proportions, body_.volume);
  set_thinness(thinness_);
}

void StandIn::set_thinness(double thinness) {
  thinness_ = thinness;
  const V3d& across = body_.proportions.axes[0];
  for (Side* side = sides_; side != sides_ + count_; ++side)
    side->lever = cross(side->center, side->normal - across * (thinness * dot(side->normal, across)));
}

/// The arguments are those of the solid whose half widths are 1. The first `curves` tangents are curved.
void StandIn::add_side(const V3d& normal, double area, const V3d& first, const V3d& second, int curves) {
  Side& side = sides_[count_++];
  const Matrix3 normals = halves_.cofactors();
  const V3d outward = normals.times(normal);
  side = {unit_vector(outward),
          norm(outward) * area,
          halves_.times(normal),
          {},
          {},
          {},
          curves > 0 && solid_ != Solid::Rock};
  const double window =
      curvature_window * 4 * pi / 3 * (norm(normals.columns[0]) + norm(normals.columns[1]) + norm(normals.columns[2]));
  double turns[2] = {};
  for (int i = 0; i < 2; ++i) {
    const V3d& tangent = i == 0 ? first : second;
    const V3d edge = halves_.times(tangent);
    if (i >= curves) side.edges[i] = edge;
    if (i >= curves || !side.is_round) continue;
    const V3d change = normals.times(tangent);
    const V3d bend = change - side.normal * dot(change, side.normal);
    // Over a disc whose weight falls to its rim, the mean square of a coordinate is a sixth of the squared radius.
    const double turn = dot(bend, bend) / (dot(outward, outward) * dot(edge, edge)) * window / 6;
    turns[i] = turn * most_turn / (turn + most_turn);
    side.bends[i] = unit_vector(bend);
  }
  for (int i = 0; i < 2; ++i)
    side.bends[i] = side.bends[i] * std::sqrt(turns[i] / (std::max(turns[0], turns[1]) + half_round_turn));
  body_.area += 2 * side.area;
  body_.volume += 2 * side.area * dot(side.normal, side.center) / 3;
  planform_ += side.area * std::abs(dot(side.normal, body_.proportions.axes[0]));
}

ShapeTerms StandIn::terms() const {
  const double pressure =
      calibrated_ ? block_mean_pressure + (wing_mean_pressure - block_mean_pressure) * thinness_ : 1;
  ShapeTerms terms;
  for (const Side& side : Span<Side>{sides_, count_}) {
    // Four points have a side's second moment, and four more its opposite's.
    for (int point = 0; point < 8; ++point) {
      const V3d r = side.center * (point < 4 ? 1.0 : -1.0) +
                    side.edges[point / 2 % 2] * (point % 2 == 0 ? 0.816496580927726 : -0.816496580927726);
      const V6<double> push = {side.normal, cross(r, side.normal)};
      terms.damping.add_square(push, pressure * side.area / 4);
      for (int axis = 0; axis < 3; ++axis)
        terms.coupling[axis].add_square(push, pressure * side.area / 4 * component(r, axis));
      terms.spread.add_square(r, side.area / (4 * body_.area));
    }
  }
  const Symmetric3 sweep = inertia_of_spread(terms.spread);
  for (int i = 0; i < 9; ++i) {
    terms.damping.at[i / 3][i % 3] += i / 3 == i % 3 ? skin_friction * body_.area : 0;
    terms.damping.at[i / 3 + 3][i % 3 + 3] += skin_friction * body_.area * sweep.at(i / 3, i % 3);
  }
  terms.spin_gain = block_spin_gain + (wing_spin_gain - block_spin_gain) * thinness_;
  terms.lift = compact_lift(body_);
  return terms;
}

Tumble tumble_if_compact(const BodyRecord& record, const ShapeTerms& terms) {
  // Whether a plate tumbles hangs on a few percent between its relief and its damping, so friction must come off.
  Symmetric3 damping = terms.damping.block(3);
  damping.add(inertia_of_spread(terms.spread), -StandIn::skin_friction * double{record.area});
  return compact_tumble({Proportions(inertia_of_spread(mass_spread(record))), record.volume, record.area,
                         terms.center - vector_of<double>(record.centroid), damping});
}

}  // namespace aerobake::detail
