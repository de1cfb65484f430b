// Each part's own wrench is cut by the shade on its faces. Parts that fill one box are also one body to the flow, with
// one lee and one stall, so there the law of that box takes the place of the laws of theirs.
#include "shapes/compound.hpp"

#include <algorithm>

#include "bank/access.hpp"
#include "math/exact.hpp"
#include "shapes/likeness.hpp"

namespace aerobake::detail {
namespace {

/// A sheet weighs as a plate whose thickness is this share of its size.
constexpr double thickness_of_sheets = 1e-3;
/// The share of their joint box that parts fill where they begin to act as one body, and where they wholly do.
constexpr double apart_until = 0.8;
constexpr double joined_from = 0.97;
/// In that share, every edge is longer by this much of the joint box's width, so that sheets fill something.
constexpr double fill_padding = 0.02;
constexpr double half_per_reach = 1.7320508075688772;

V3d placed_point(const Part& part, const V3d& point) {
  return vector_of<double>(part.position) + Matrix3::of(part.rotation).times(point);
}

ShadingBox box_of(const Part& part) {
  const BodyRecord& record = *Access::record(part.body);
  ShadingBox box = {placed_point(part, vector_of<double>(record.centroid)),
                    Matrix3::of(part.rotation).times(reaches_of(mass_spread(record))),
                    {},
                    0,
                    0};
  for (int i = 0; i < 3; ++i) {
    box.halves[i] = norm(box.axes.columns[i]) * half_per_reach;
    box.axes.columns[i] = unit_vector(box.axes.columns[i]);
  }
  box.radius = norm(V3d{box.halves[0], box.halves[1], box.halves[2]});
  box.opacity = std::min(double{record.area} / (2 * (box.face_area(0) + box.face_area(1) + box.face_area(2))), 1.0);
  return box;
}

/// 0 for parts that meet the air each on its own, and 1 for those that fill a box.
double unity_of(Span<ShadingBox> boxes, const Symmetric3& spread) {
  const Proportions whole(inertia_of_spread(spread));
  const double padding = fill_padding * whole.edges[1];
  double fill = 0;
  for (const ShadingBox& box : boxes) {
    double share = box.opacity;
    for (int i = 0; i < 3; ++i) share *= (2 * box.halves[i] + padding) / (whole.edges[i] + padding);
    fill += share;
  }
  return boxes.size > 1 ? smooth_step((fill - apart_until) / (joined_from - apart_until)) : 0;
}

/// Sums the parts, about `terms.center`.
class PartSum {
 public:
  PartSum(Span<ShadingBox> boxes, const CornerGrid& grid, const V3d& center, double unity)
      : boxes_(boxes), grid_(grid), unity_(unity) {
    terms_.center = center;
  }

  void add(const Part& part, std::size_t index, const MeshSampler& mesh) {
    const Matrix3 turn = Matrix3::of(part.rotation);
    const Matrix3 reaches = reaches_of(mass_spread(mesh.record()));
    const StandIn stand_in(Solid::Box, reaches, mesh.is_calibrated());
    const double gain = unity_ > 0 ? likeness_of(mesh, reaches, false).weights[static_cast<int>(Solid::Box)] : 0;
    const V3d arm = placed_point(part, mesh.center()) - terms_.center;
    const V3d open = add_wrenches(index, turn, arm, mesh, stand_in, gain * unity_);

    // K grows with the square of this map, so each face keeps its open share of it.
    const ShadingBox& box = boxes_[index];
    const V3d faces = {box.face_area(0), box.face_area(1), box.face_area(2)};
    const double open_share = dot(open, faces) / dot(faces, {1, 1, 1});
    const Symmetric3 kept = box.axes.carry({{std::sqrt(open.x), 0, std::sqrt(open.y), 0, 0, std::sqrt(open.z)}});
    Matrix3 forces = {};
    Matrix3 torques = {};
    for (int i = 0; i < 3; ++i) {
      forces.columns[i] = kept.times(turn.columns[i]);
      torques.columns[i] = turn.columns[i] * std::sqrt(open_share);
    }
    const ShapeTerms own = mesh.terms(stand_in.terms());
    const Matrix6 map = Matrix6::of(forces, torques, arm);
    terms_.add_moments(own, map, turn, arm, 1);

    const double area = double{mesh.record().area} * open_share;
    area_ += area;
    gain_ += gain * stand_in.body().area;
    stand_in_area_ += stand_in.body().area;
    const Matrix6 damping = map.carry(own.damping);
    const double weight = damping.block(0).trace();
    const Symmetric3 spread = turn.carry(own.spread);
    terms_.spread.add(spread, weight);
    terms_.spread.add_square(arm, weight);
    for (int axis = 0; axis < 3; ++axis) {
      const V3d swept = cross(unit_axis(axis), arm);
      const double own_sweep = own.spin_gain * own.spin_gain * inertia_of_spread(spread).at(axis, axis);
      spin_torque_ += damping.at[axis + 3][axis + 3] * std::sqrt(std::max(dot(swept, swept) + own_sweep, 0.0));
    }

    // Each part tumbles about its own middle, so that a tail still damps pitch.
    terms_.lift.add(turn.carry(own.lift), 1);
    const double relief = own.tumble.relief * open_share;
    terms_.tumble.relief += relief;
    terms_.tumble.drive += own.tumble.drive * open_share;
    terms_.tumble.limit += own.tumble.limit * relief;
    flat_.add_square(turn.times(own.tumble.plate), relief);
  }

  double area() const { return area_; }

  ShapeTerms finish(const BodyRecord& joined, bool calibrated) {
    const StandIn whole(Solid::Box, reaches_of(mass_spread(joined)), calibrated);
    const V3d whole_center = vector_of<double>(joined.centroid);
    const double weight = terms_.damping.block(0).trace();
    terms_.spread.add(terms_.spread, weight > 0 ? 1 / weight - 1 : 0);
    double linear = 0;
    for (int axis = 0; axis < 3; ++axis) {
      linear += terms_.damping.at[axis + 3][axis + 3] *
                std::sqrt(std::max(inertia_of_spread(terms_.spread).at(axis, axis), 0.0));
    }
    terms_.spin_gain = linear > 0 ? spin_torque_ / linear : 1;

    const double gain = gain_ / stand_in_area_;
    for (Corner& corner : grid_) {
      if (unity_ == 0) break;
      const V6<double> wrench = whole.wrench(corner.direction) * (gain * unity_);
      corner.wrench = corner.wrench + wrench;
      corner.wrench.angular = corner.wrench.angular + cross(whole_center - terms_.center, wrench.linear);
    }

    const Tumble one = tumble_if_compact(joined, terms_);
    const double unity = calibrated ? unity_ : 0;
    Tumble& tumble = terms_.tumble;
    const double per_relief = tumble.relief > 0 ? (1 - unity) / tumble.relief : 0;
    flat_.add(flat_, per_relief - 1);
    flat_.add_square(one.plate, unity);
    const Eigenvectors principal = eigenvectors_of(flat_);
    tumble = {principal.axes[2] * std::sqrt(clamped(principal.values[2] - principal.values[1], 0.0, 1.0)),
              tumble.relief * (1 - unity) + one.relief * unity, tumble.drive * (1 - unity) + one.drive * unity,
              tumble.limit * per_relief + one.limit * unity};
    terms_.lift.add(terms_.lift, -unity);
    terms_.lift.add(compact_lift(whole.body()), unity * gain);
    return terms_;
  }

 private:
  /// Adds the part's shaded wrench, less `replaced` times its stand-in's. Returns the mean exposure across each axis.
  V3d add_wrenches(std::size_t index, const Matrix3& turn, const V3d& arm, const MeshSampler& mesh,
                   const StandIn& stand_in, double replaced) {
    for (Corner& corner : grid_) corner.asked = to_vec3(turn.transposed_times(corner.direction));
    mesh.feel(grid_.corners, 6 * grid_.per_face());
    const ShadingBox& box = boxes_[index];
    double open[3] = {};
    double weights[3] = {};
    for (Corner& corner : grid_) {
      V6<double> own = corner.answer();
      if (replaced > 0) own = own - stand_in.wrench(vector_of<double>(corner.asked)) * replaced;
      const Exposure exposure = exposure_of(boxes_, index, corner.direction);
      const V3d force = turn.times(own.linear);
      double lit = 0;
      double seen = 0;
      for (int i = 0; i < 3; ++i) {
        const V3d& axis = box.axes.columns[i];
        const V3d push = axis * dot(axis, force);
        const double share = exposure.shares[i];
        corner.wrench = corner.wrench + V6<double>{push * share, cross(arm * share + exposure.moments[i], push)};
        const double sine = std::abs(dot(axis, corner.direction));
        lit += box.face_area(i) * sine * share;
        seen += box.face_area(i) * sine;
        const double weight = sine * sine / (corner.distance * corner.distance * corner.distance);
        open[i] += weight * share;
        weights[i] += weight;
      }
      corner.wrench.angular = corner.wrench.angular + turn.times(own.angular) * (lit / seen);
    }
    return {open[0] / weights[0], open[1] / weights[1], open[2] / weights[2]};
  }

  Span<ShadingBox> boxes_;
  const CornerGrid& grid_;
  double unity_;
  ShapeTerms terms_;
  Symmetric3 flat_;
  double area_ = 0, gain_ = 0, stand_in_area_ = 0, spin_torque_ = 0;
};

}  // namespace

BodyRecord joined_record(Span<Part> parts) {
  // Primitives add nothing to the measures of a mesh.
  const auto has_mesh = [](const Part& part) { return Access::shape(part.body)->area > 0; };
  bool any_mesh = false;
  for (const Part& part : parts) any_mesh |= has_mesh(part);

  BodyRecord joined = {};
  double low[3] = {1e300, 1e300, 1e300};
  double high[3] = {-1e300, -1e300, -1e300};
  double mass = 0;
  V3d centroid = {};
  Symmetric3 spread;
  for (const Part& part : parts) {
    if (any_mesh && !has_mesh(part)) continue;
    const BodyRecord& record = *Access::record(part.body);
    const Matrix3 turn = Matrix3::of(part.rotation);
    const V3d origin = placed_point(part, vector_of<double>(record.origin));
    const V3d size = vector_of<double>(record.size);
    for (int i = 0; i < 3; ++i) {
      const V3d row = turn.transposed_times(unit_axis(i));
      const double half = dot({std::abs(row.x), std::abs(row.y), std::abs(row.z)}, size) / 2;
      low[i] = std::min(low[i], component(origin, i) - half);
      high[i] = std::max(high[i], component(origin, i) + half);
    }
    const double weight = std::max(
        record.volume > 0 ? double{record.volume} : double{record.area} / 2 * thickness_of_sheets * norm(size), 1e-100);
    const V3d offset = placed_point(part, vector_of<double>(record.centroid)) - centroid;
    spread.add(turn.carry(mass_spread(record)), weight);
    spread.add_square(offset, weight * mass / (mass + weight));
    mass += weight;
    centroid = centroid + offset * (weight / mass);
    joined.area += record.area;
    joined.volume += record.volume;
    if (joined.law == Law::Basic) joined.law = record.law;
  }
  spread.add(spread, 1 / mass - 1);
  set_mass_spread(spread, joined);
  joined.centroid = to_vec3(centroid);
  joined.origin = to_vec3(V3d{high[0] + low[0], high[1] + low[1], high[2] + low[2]} * 0.5);
  joined.size = to_vec3(V3d{high[0] - low[0], high[1] - low[1], high[2] - low[2]});
  return joined;
}

ShapeTerms join_terms(Span<Part> parts, MeshForces kernel, ShadingBox* boxes, const CornerGrid& grid,
                      BodyRecord& joined) {
  V3d center = {};
  double area = 0;
  bool calibrated = false;
  for (std::size_t i = 0; i < parts.size; ++i) {
    const MeshSampler mesh(parts[i].body, kernel);
    boxes[i] = box_of(parts[i]);
    center = center + placed_point(parts[i], mesh.center()) * double{mesh.record().area};
    area += double{mesh.record().area};
    calibrated |= mesh.is_calibrated();
  }
  const Span<ShadingBox> all = {boxes, parts.size};
  PartSum sum(all, grid, center * (1 / area), unity_of(all, mass_spread(joined)));
  for (std::size_t i = 0; i < parts.size; ++i) sum.add(parts[i], i, MeshSampler(parts[i].body, kernel));
  joined.area = static_cast<float>(sum.area());
  return sum.finish(joined, calibrated);
}

}  // namespace aerobake::detail
