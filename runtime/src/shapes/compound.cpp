// Each part's own wrench is cut by the shade on its faces. Parts that fill one box are also one body to the flow, with
// one wake and one stall, so there the law on that box replaces the law on each of theirs. A light part may
// stand outside that box, as a wing does over a car, and keeps its own.
#include "shapes/compound.hpp"

#include <algorithm>

#include "bank/access.hpp"
#include "shapes/derived_fluid.hpp"
#include "shapes/likeness.hpp"

namespace aerobake::detail {
namespace {

/// By the share of their joint box that the parts fill.
constexpr Interval joined_by_fill = {0.8, 0.97};
/// In that share, every edge is longer by this much of the joint box's width, so that sheets fill something.
constexpr double fill_padding = 0.02;
/// By the share of a part that lies within the joint box.
constexpr Interval member_by_overlap = {0.5, 0.8};
/// The joint box takes no shade. So it gives way by the share of one of its faces that the parts outside it could hide.
constexpr Interval parted_by_cover = {0.05, 0.25};
/// A part counts as a box where its force is within this share of a box's. A baked box's table is within 3%.
constexpr double box_tolerance = 0.05;
constexpr double half_per_reach = 1.7320508075688772;

ShadingBox box_of(const V3d& center, const Matrix3& reaches, double area) {
  ShadingBox box = {center, reaches, {}, 0};
  for (int i = 0; i < 3; ++i) {
    box.halves[i] = norm(box.axes.columns[i]) * half_per_reach;
    box.axes.columns[i] = unit_vector(box.axes.columns[i]);
  }
  box.opacity = std::min(area / box.area(), 1.0);
  return box;
}

/// 0 for parts that each meet the air alone, and 1 for those that fill a box. Sets each box's `membership` of that one.
double unity_of(ShadingBox* boxes, std::size_t count, const ShadingBox& joint, const Proportions& whole) {
  const double padding = fill_padding * whole.edges[1];
  double fill = 0, cover[3] = {};
  for (ShadingBox* box = boxes; box != boxes + count; ++box) {
    double share = box->opacity, overlap = 1;
    for (int i = 0; i < 3; ++i) {
      share *= (2 * box->halves[i] + padding) / (whole.edges[i] + padding);
      const V3d& axis = joint.axes.columns[i];
      const double reach = box->reach(axis), offset = dot(box->center - joint.center, axis);
      const double limit = joint.halves[i] + padding;
      overlap *= std::max(std::min(offset + reach, limit) - std::max(offset - reach, -limit), 0.0) / (2 * reach);
    }
    box->membership = smooth_step(overlap, member_by_overlap);
    fill += share * box->membership;
    for (int i = 0; i < 3; ++i)
      cover[i] += (1 - box->membership) * box->opacity * box->silhouette(joint.axes.columns[i]) / joint.face_area(i);
  }
  const double parted = smooth_step(std::max({cover[0], cover[1], cover[2]}), parted_by_cover);
  return count > 1 ? smooth_step(fill, joined_by_fill) * (1 - parted) : 0;
}

/// Adds `weight` times a stand-in's wrench along each corner's `asked` to its `felt`.
void add_stand_in(const StandIn& stand_in, double weight, const CornerGrid& grid) {
  for (std::size_t i = 0; i < grid.size() / 2; ++i) {
    V6<double> wrench = stand_in.wrench(vector_of<double>(grid.corners[i].asked)) * weight;
    for (Corner* corner : {&grid.corners[i], &grid.opposite(i)}) {
      const V6<double> sum = corner->answer() + wrench;
      corner->felt = {to_vec3(sum.linear), to_vec3(sum.angular)};
      wrench.linear = wrench.linear * -1.0;
    }
  }
}

/// The sums over the parts that give a compound's spin terms, about `terms.center`.
struct SpinSum {
  ShapeTerms terms;
  Symmetric3 plates;  ///< Of n nᵀ over the plates' normals, weighted by their autorotation.
  double spin_torque = 0;

  /// `open` is the mean exposure across each of the box's axes. Returns the share of its area that feels air.
  double add(const ShapeTerms& own, const Matrix3& turn, const V3d& arm, const ShadingBox& box, const V3d& open) {
    // K grows with the square of this map, so each face keeps its open share of it.
    const double open_share = 2 * dot(open, {box.face_area(0), box.face_area(1), box.face_area(2)}) / box.area();
    const Symmetric3 kept = box.axes.carry({{std::sqrt(open.x), 0, std::sqrt(open.y), 0, 0, std::sqrt(open.z)}});
    Matrix3 forces = {};
    Matrix3 torques = {};
    for (int i = 0; i < 3; ++i) {
      forces.columns[i] = kept.times(turn.columns[i]);
      torques.columns[i] = turn.columns[i] * std::sqrt(open_share);
    }
    const Matrix6 damping = terms.add_moments(own, Matrix6::of(forces, torques, arm), turn, arm, 1);
    const Symmetric3 spread = turn.carry(own.spread);
    terms.spread.add(spread, damping.block(0).trace());
    terms.spread.add_square(arm, damping.block(0).trace());
    Symmetric3 swept = spread * (own.spin_gain * own.spin_gain);
    swept.add_square(arm, 1);
    spin_torque += linear_spin_torque(damping, swept);

    // Each part autorotates about its own middle, so that a tail still damps pitch.
    terms.lift.add(turn.carry(own.lift), 1);
    const double cross_flow = own.autorotation.cross_flow * open_share;
    terms.autorotation.cross_flow += cross_flow;
    terms.autorotation.pitch += own.autorotation.pitch * open_share;
    terms.autorotation.fade_length += own.autorotation.fade_length * cross_flow;
    plates.add_square(turn.times(own.autorotation.plate), cross_flow);
    return open_share;
  }

  /// Blends the parts' autorotation and spin lift with those of one compact body, by `unity`.
  ShapeTerms finish(const BodyRecord& joined, const Symmetric3& whole_lift, double unity) {
    const double weight = terms.damping.block(0).trace();
    terms.spread = terms.spread * (weight > 0 ? 1 / weight : 1);
    const double linear = linear_spin_torque(terms.damping, terms.spread);
    terms.spin_gain = linear > 0 ? spin_torque / linear : 1;

    const Autorotation whole = autorotation_if_compact(joined, terms);
    Autorotation& own = terms.autorotation;
    const double share = own.cross_flow > 0 ? (1 - unity) / own.cross_flow : 0;
    plates = plates * share;
    plates.add_square(whole.plate, unity);
    const Eigenvectors principal = eigenvectors_of(plates);
    own = {principal.axes[2] * std::sqrt(clamped(principal.values[2] - principal.values[1], 0.0, 1.0)),
           lerp(own.cross_flow, whole.cross_flow, unity), lerp(own.pitch, whole.pitch, unity),
           own.fade_length * share + whole.fade_length * unity};
    terms.lift = terms.lift * (1 - unity);
    terms.lift.add(whole_lift, unity);
    return terms;
  }
};

}  // namespace

void PartModel::read(const Body& body) {
  const MeshSampler mesh(body);
  reaches = reaches_of(mass_spread(mesh.record()));
  terms = mesh.terms(StandIn(Solid::Box, reaches, mesh.is_calibrated()).terms());
  const Likeness likeness = likeness_of(mesh, reaches, false);
  box_weight = likeness.weights[static_cast<int>(Solid::Box)];
  is_box = likeness.miss < box_tolerance;
  cells = cells_for(mass_spread(mesh.record()), mesh.shape());
}

ShapeTerms join_terms(Span<MeshPart> parts, ShadingBox* boxes, LineBlock* blocks, const CornerGrid& coarse,
                      const CornerGrid& grid, BodyRecord& joined) {
  SpinSum sum;
  V3d& center = sum.terms.center;
  bool calibrated = false;
  for (std::size_t i = 0; i < parts.size; ++i) {
    const auto& [part, model] = parts[i];
    const MeshSampler mesh(part.body);
    boxes[i] = box_of(placed_point(part, vector_of<double>(mesh.record().centroid)),
                      Matrix3::of(part.rotation).times(model->reaches), mesh.record().area);
    center = center + placed_point(part, mesh.center()) * (double{mesh.record().area} / double{joined.area});
    calibrated |= mesh.is_calibrated();
  }
  const Proportions proportions(mass_spread(joined));
  const Matrix3 reaches = reaches_of(mass_spread(joined));
  const double unity =
      unity_of(boxes, parts.size, box_of(vector_of<double>(joined.centroid), reaches, joined.area), proportions);
  double box_area = 0, box_weight = 0;
  for (std::size_t i = 0; i < parts.size; ++i) {
    box_area += boxes[i].area() * boxes[i].membership;
    box_weight += boxes[i].area() * boxes[i].membership * parts[i].model->box_weight;
  }
  if (box_area > 0) box_weight /= box_area;

  const Shade shade(boxes, parts.size, proportions, coarse, blocks);
  const MeshPart* felt = nullptr;
  double felt_taken = 0, area = 0;
  FluidSum fluids;
  for (std::size_t i = 0; i < parts.size; ++i) {
    const auto& [part, model] = parts[i];
    const Matrix3 turn = Matrix3::of(part.rotation);
    const V3d arm = placed_point(part, model->terms.center) - center;
    const double open_share = sum.add(model->terms, turn, arm, boxes[i], shade.cast(i));
    fluids.add(fluid_of_part(part, joined), open_share);
    if (open_share == 0) continue;
    area += open_share * double{Access::record(part.body)->area};
    // The joint box replaces this share of the part's own box. For a part that is a box, that is all it has.
    const double replaced = unity * boxes[i].membership;
    const double kept = model->is_box ? 1 - replaced : 1;
    const double taken = model->is_box ? 0 : replaced;
    if (kept == 0) continue;
    // A run of equal parts that are turned alike is sampled once.
    const auto same = [](const Quat& a, const Quat& b) { return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w; };
    if (felt == nullptr || felt->model != model || !same(felt->part.rotation, part.rotation) || taken != felt_taken) {
      felt_taken = taken;
      felt = &parts[i];
      const MeshSampler mesh(part.body);
      for (Corner& corner : coarse) corner.asked = to_vec3(turn.transposed_times(corner.direction));
      mesh.feel(coarse.corners, coarse.size());
      if (taken > 0)
        add_stand_in({Solid::Box, model->reaches, mesh.is_calibrated()}, -model->box_weight * taken, coarse);
    }
    shade.add_felt(i, turn, arm, kept);
  }
  joined.area = static_cast<float>(area);

  grid.blend_from(coarse);
  const StandIn whole(Solid::Box, reaches, calibrated);
  if (unity > 0) {
    for (Corner& corner : grid) corner.asked = to_vec3(corner.direction);
    add_stand_in(whole, box_weight * unity, grid);
    const Matrix6 to_center = Matrix6::shift(vector_of<double>(joined.centroid) - center);
    for (Corner& corner : grid) corner.wrench = corner.wrench + to_center.times(corner.answer());
  }
  sum.terms.fluid = fluids.sum();
  if (unity > 0 && sum.terms.fluid.area > 0)
    sum.terms.fluid = united_fluid(sum.terms.fluid, whole.fluid(), box_weight, unity);
  return sum.finish(joined, compact_lift(whole.body()) * box_weight, calibrated ? unity : 0);
}

}  // namespace aerobake::detail
