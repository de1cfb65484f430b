// A body is a blend of stand-ins and a remainder. They are stretched and put through the law again, so a cube that
// becomes a slab stalls. The remainder is carried over by the map that is exact for an upright box under the basic law.
#include "shapes/stretch.hpp"

#include <algorithm>

#include "shapes/derived_fluid.hpp"
#include "shapes/likeness.hpp"

namespace aerobake::detail {
namespace {

/// The share of its stand-ins' change that a body of limbs or shells takes, such as a chair. Chosen by trial.
constexpr double limbed_share = 0.3;

/// A sheet has no thickness to stretch, so the factor across it is replaced by the mean of the other two.
V3d effective_stretch(const Vec3& size, const V3d& s) {
  return {size.x > 0 ? s.x : std::sqrt(s.y * s.z), size.y > 0 ? s.y : std::sqrt(s.z * s.x),
          size.z > 0 ? s.z : std::sqrt(s.x * s.y)};
}

/// D with K′ = D K D, for a body whose faces lie square to the axes and resist as `pushes` says. A face's push grows
/// with its area, and its torque with its arm too.
Matrix6 upright_map(const Symmetric3& pushes, const V3d& edges, const V3d& stretch) {
  const auto area = [&](int axis) { return component(stretch, (axis + 1) % 3) * component(stretch, (axis + 2) % 3); };
  Matrix6 map;
  for (int i = 0; i < 3; ++i) {
    double before = 0;
    double after = 0;
    for (const int face : {(i + 1) % 3, (i + 2) % 3}) {
      const int arm = 3 - i - face;
      const double torque = pushes.at(face, face) * component(edges, arm) * component(edges, arm);
      before += torque;
      after += torque * area(face) * component(stretch, arm) * component(stretch, arm);
    }
    map.at[i][i] = std::sqrt(area(i));
    map.at[i + 3][i + 3] = std::sqrt(before > 0 ? after / before : area(i));
  }
  return map;
}

/// `after` times `gain`, and what `own` has beyond `before` times that, through `map`.
Symmetric3 with_remainder(Symmetric3 own, const Symmetric3& before, const Symmetric3& after, double gain,
                          const Matrix3& map) {
  own.add(before, -gain);
  own = map.carry(own);
  own.add(after, gain);
  return own;
}

Symmetric3 stretched_lift(const Symmetric3& own, const Symmetric3& before, const Symmetric3& after) {
  Matrix3 growth = {};
  for (int i = 0; i < 3; ++i) growth.columns[i] = unit_axis(i) * std::sqrt(after.at(i, i) / before.at(i, i));
  return with_remainder(own, before, after, own.trace() / before.trace(), growth);
}

/// For a body of parts, each of which tumbles about its own middle. Their torques grow no faster than the damping.
Autorotation carried_autorotation(const Autorotation& own, const Matrix3& normals, const Matrix6& map) {
  const double root = std::min({map.at[3][3], map.at[4][4], map.at[5][5]});
  const double area = std::min({map.at[0][0], map.at[1][1], map.at[2][2]});
  return {unit_vector(normals.times(own.plate)) * norm(own.plate), own.cross_flow * root * root,
          own.pitch * root * root, own.fade_length * root / area};
}

/// Moves `carried` by the share `compactness` toward the autorotation of a compact body. `before` and `after` are what
/// the body would have if it were wholly compact.
Autorotation stretched_autorotation(const Autorotation& own, const Autorotation& carried, const Autorotation& before,
                                    const Autorotation& after, double compactness) {
  Symmetric3 flat;
  flat.add_square(carried.plate, 1 - compactness);
  flat.add_square(after.plate, compactness);
  const Eigenvectors principal = eigenvectors_of(flat);
  // A body that tumbles less than a compact one, as a lattice does, keeps that share.
  // So does one that tumbles a little more, since a few percent decide whether a plate tumbles at all.
  const double share =
      compactness * (own.cross_flow < 1.05 * before.cross_flow ? own.cross_flow / before.cross_flow : 1.05);
  const double rest = 1 - compactness;
  return {principal.axes[2] * std::sqrt(clamped(principal.values[2], 0.0, 1.0)),
          after.cross_flow * share + carried.cross_flow * rest, after.pitch * share + carried.pitch * rest,
          own.fade_length * after.fade_length / before.fade_length * compactness + carried.fade_length * rest};
}

/// `upright_map` for vectors, where it is diagonal.
V6<double> mapped(const Matrix6& map, const V6<double>& wrench) {
  double values[6];
  wrench.to(values);
  for (int i = 0; i < 6; ++i) values[i] *= map.at[i][i];
  return V6<double>::from(values);
}

/// Stand-ins are symmetric, so one corner serves each set of twins: those whose directions are opposite, or with
/// `by_axis`, differ only in their signs.
const Corner& twin_of(const CornerGrid& grid, const Corner& corner, bool by_axis) {
  const auto folded = [&](int place) { return std::min(place, grid.cells - place); };
  if (by_axis) return grid.at(folded(corner.at.x), folded(corner.at.y), folded(corner.at.z));
  return *std::min<const Corner*>(&corner, &grid.opposite(static_cast<std::size_t>(&corner - grid.corners)));
}

void copy_from_twins(const CornerGrid& grid, bool by_axis) {
  for (Corner& corner : grid) {
    const Corner& twin = twin_of(grid, corner, by_axis);
    const auto sign = [&](int axis) {
      return (by_axis ? component(corner.direction, axis) * component(twin.direction, axis)
                      : dot(corner.direction, twin.direction)) < 0
                 ? -1.0
                 : 1.0;
    };
    const V3d s = {sign(0), sign(1), sign(2)};
    const auto [f, m] = twin.wrench;
    corner.wrench = {{f.x * s.x, f.y * s.y, f.z * s.z}, {m.x * s.y * s.z, m.y * s.z * s.x, m.z * s.x * s.y}};
  }
}

}  // namespace

BodyRecord stretched_record(const BodyRecord& record, const V3d& stretch) {
  const Matrix3 map = Matrix3::diagonal(stretch);
  const V3d sizes = {std::abs(stretch.x), std::abs(stretch.y), std::abs(stretch.z)};
  BodyRecord result = record;
  result.origin = to_vec3(map.times(vector_of<double>(record.origin)));
  result.centroid = to_vec3(map.times(vector_of<double>(record.centroid)));
  result.size = to_vec3(Matrix3::diagonal(sizes).times(vector_of<double>(record.size)));
  result.volume = static_cast<float>(double{record.volume} * std::abs(map.determinant()));
  result.area = static_cast<float>(double{record.area} * dot(sizes, {sizes.y, sizes.z, sizes.x}) / 3);
  set_mass_spread(map.carry(mass_spread(record)), result);
  return result;
}

ShapeTerms stretch_terms(const MeshSampler& mesh, const V3d& factors, const CornerGrid& grid, BodyRecord& stretched) {
  const V3d stretch = effective_stretch(mesh.record().size, factors);
  const Matrix3 points = Matrix3::diagonal(stretch);
  const Matrix3 reaches = reaches_of(mass_spread(mesh.record()));
  const bool calibrated = mesh.is_calibrated();
  const Matrix6 map = upright_map(mesh.damping().block(0), vector_of<double>(mesh.record().size), stretch);
  const auto speed_of = [&](const Corner& corner) { return norm(mapped(map, {corner.direction, {}}).linear); };
  for (Corner& corner : grid)
    corner.asked = to_vec3(mapped(map, {corner.direction, {}}).linear * (1 / speed_of(corner)));
  const bool upright =
      reaches.columns[0].y == 0 && reaches.columns[0].z == 0 && reaches.columns[1].z == 0 && reaches.columns[1].x == 0;

  const Likeness likeness = likeness_of(mesh, reaches, true);
  double compactness = 0;
  ShapeTerms from;
  ShapeTerms to;
  ShapeTerms terms;
  for (int i = 0; i < solid_count; ++i) {
    const auto solid = static_cast<Solid>(i);
    if (likeness.weights[i] == 0 && solid != likeness.nearest) continue;
    const StandIn before(solid, reaches, calibrated);
    StandIn after(solid, points.times(reaches), calibrated);
    // Only a solid body's wing share follows its new proportions: a flattened chair is no plate.
    after.set_wing_share(
        lerp(before.body().proportions.flatness, after.body().proportions.flatness, likeness.solidity));
    compactness = std::max(likeness.solidity, before.body().proportions.flatness);
    const double weight = likeness.weights[i] * std::max(compactness, limbed_share);
    for (Corner& corner : grid) {
      if (&twin_of(grid, corner, upright) != &corner) continue;
      const V6<double> carried = mapped(map, before.wrench(vector_of<double>(corner.asked))) * speed_of(corner);
      corner.wrench = corner.wrench + (after.wrench(corner.direction) - carried) * weight;
    }
    if (solid != likeness.nearest) continue;
    stretched.area = static_cast<float>(double{mesh.record().area} * after.body().area / before.body().area);
    from = before.terms();
    to = after.terms();
    terms.fluid = stretched_fluid(mesh.fluid(), before.fluid(), after.fluid(), stretch);
  }
  copy_from_twins(grid, upright);
  mesh.feel(grid.corners, grid.size());
  for (Corner& corner : grid) corner.wrench = corner.wrench + mapped(map, corner.answer()) * speed_of(corner);

  const ShapeTerms own = mesh.terms(from);
  // The stand-in may not be more than the body has, in force or in torque, or the remainder would be negative.
  const double share = compactness * std::min(own.damping.block(0).trace() / from.damping.block(0).trace(),
                                              own.damping.block(3).trace() / from.damping.block(3).trace());
  terms.center =
      vector_of<double>(stretched.origin) + points.times(own.center - vector_of<double>(mesh.record().origin));
  terms.add_moments(own, map, points, {}, 1);
  terms.add_moments(from, map, points, {}, -share);
  terms.add_moments(to, Matrix6::shift({}), Matrix3::diagonal({1, 1, 1}), {}, share);
  terms.spread = with_remainder(own.spread, from.spread, to.spread, own.spread.trace() / from.spread.trace(), points);
  terms.spin_gain = own.spin_gain * to.spin_gain / from.spin_gain;
  terms.lift = stretched_lift(own.lift, from.lift, to.lift);
  if (own.autorotation.fade_length > 0) {
    terms.autorotation = stretched_autorotation(
        own.autorotation, carried_autorotation(own.autorotation, points.cofactors(), map),
        autorotation_if_compact(mesh.record(), own), autorotation_if_compact(stretched, terms), compactness);
  }
  return terms;
}

}  // namespace aerobake::detail
