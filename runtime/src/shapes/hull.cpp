#include "shapes/hull.hpp"

#include <algorithm>

#include "bank/pivot.hpp"
#include "math/sphere_rule.hpp"
#include "shapes/hull_law.hpp"

namespace aerobake::detail {
namespace {

/// K += weight × J Jᵀ, for a push along `n` at `r`.
AEROBAKE_NOINLINE void add_push(double* damping, const V3d& r, const V3d& n, double weight) {
  double j[6];
  V6<double>{n, cross(r, n)}.to(j);
  for (int row = 0; row < 6; ++row) {
    for (int column = 0; column <= row; ++column) *damping++ += weight * j[row] * j[column];
  }
}

AEROBAKE_NOINLINE V6<double> times(const double* damping, const V6<double>& motion) {
  double in[6];
  double out[6] = {};
  motion.to(in);
  for (int row = 0; row < 6; ++row) {
    for (int column = 0; column < row; ++column, ++damping) {
      out[row] += *damping * in[column];
      out[column] += *damping * in[row];
    }
    out[row] += *damping++ * in[row];
  }
  return V6<double>::from(out);
}

}  // namespace

void Hull::add(const Face& face, double front_share) {
  for (const V3d& r : Span<V3d>{face.points, static_cast<std::size_t>(face.count)}) {
    const double area = face.area / face.count;
    add_push(damping_, r, face.normal, area);
    const V3d lever = cross(r, face.normal);
    const V3d square = {r.x * r.x, r.y * r.y, r.z * r.z};
    const V3d sweep = {std::sqrt(square.y + square.z), std::sqrt(square.x + square.z), std::sqrt(square.x + square.y)};
    swept_ += area * dot({lever.x * lever.x, lever.y * lever.y, lever.z * lever.z}, sweep);
  }
  for (const double sign : {1.0, -1.0}) {
    const double area = face.area * (sign > 0 ? front_share : 1 - front_share);
    if (area > 0) add_to_side(face, face.normal * sign, area);
  }
}

void Hull::add_to_side(const Face& face, const V3d& normal, double area) {
  Side* nearest = sides_;
  double best = -2;
  for (Side* side = sides_; side != sides_ + side_count_; ++side) {
    const double cosine = dot(side->normal, normal) / side->area;
    if (cosine > best) {
      best = cosine;
      nearest = side;
    }
  }
  // The fewer sides are left, the wider each is: from 4° at first, to the 35° with which they cover any mesh.
  const double used = static_cast<double>(side_count_) / most_sides;
  if (side_count_ < most_sides && best < 0.998 - 0.18 * used * used * used) *(nearest = sides_ + side_count_++) = {};
  nearest->normal = nearest->normal + normal * area;
  nearest->area += area;
  nearest->turning.add_square(normal, area);
  for (int i = 0; i < face.count; ++i) {
    nearest->center = nearest->center + face.points[i] * (area / face.count);
    nearest->spread.add_square(face.points[i], area / face.count);
  }
}

void Hull::make_linear_box(CustomRecord& made) const {
  // The length that gives the right spin torque, summed over the three axes.
  double trace = 0;
  for (int i = 3; i < 6; ++i) trace += damping_[triangle_index(i, i)];
  made.shape.kind = ShapeKind::FittedBox;
  made.shape.spin_length = static_cast<float>(trace > 0 ? swept_ / trace : 0);
  made.set_damping(damping_);
}

void Hull::make_turning_box(CustomRecord& made) {
  const BodyRecord& record = made.record;
  const double length = made.shape.length;
  double area = 0;
  V3d middle = {};
  Symmetric3 spread;
  for (Side* side = sides_; side != sides_ + side_count_; ++side) {
    area += side->area;
    middle = middle + side->center;
    spread.add(side->spread, 1);
    side->turning.add(side->turning, 1 / side->area - 1);
    side->turning.add_square(side->normal, -1 / (side->area * side->area));
    side->normal = side->normal * (1 / norm(side->normal));
    side->center = side->center * (1 / side->area);
    side->spread.add(side->spread, 1 / side->area - 1);
    side->spread.add_square(side->center, -1);
  }
  if (!(area > 0 && record.area > 0)) return make_linear_box(made);
  middle = middle * (1 / area);
  const double drag_scale = area * length * length / double{record.area};

  const Inertia& g = record.inertia_per_kg;
  Symmetric3 inertia;
  inertia.add({{g.xx, g.xy, g.yy, g.xz, g.yz, g.zz}}, 1 / (length * length));
  CompactBody body = {Proportions(inertia),
                      drag_scale * double{record.volume} / (length * length * length),
                      area,
                      middle - (vector_of<double>(record.centroid) - vector_of<double>(record.origin)) * (1 / length),
                      {}};
  const float packed_pivot = pack_pivot(middle);
  const V3d pivot = unpack_pivot(packed_pivot);
  middle = middle - pivot;
  for (Side* side = sides_; side != sides_ + side_count_; ++side) side->center = side->center - pivot;
  const HullLaw law({sides_, static_cast<std::size_t>(side_count_)}, body, middle, drag_scale);

  // K, which the spin terms come from, is the faces' at their mean pressure, and the friction of the whole surface.
  BoxValues box;
  const V3d axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  const auto unit_motion = [&](int i) {
    return i < 3 ? V6<double>{axes[i], {}} : V6<double>{cross(pivot, axes[i - 3]), axes[i - 3]};
  };
  for (int i = 0; i < 6; ++i) {
    const V6<double> push = times(damping_, unit_motion(i));
    for (int j = 0; j <= i; ++j) box.damping[triangle_index(i, j)] = dot(push, unit_motion(j)) * law.mean_pressure();
  }
  for (int i = 0; i < 3; ++i) {
    const V6<double> push = times(box.damping, {cross(middle, axes[i]), axes[i]});
    for (int j = 0; j <= i; ++j)
      body.spin_damping.entries[triangle_index(i, j)] = dot(push, {cross(middle, axes[j]), axes[j]});
  }
  for (int i = 0; i < 3; ++i) {
    add_push(box.damping, middle, axes[i], HullLaw::friction * area);
    for (int j = 0; j <= i; ++j)
      box.damping[triangle_index(i + 3, j + 3)] +=
          HullLaw::friction * ((i == j ? spread.trace() : 0) - spread.at(i, j));
  }
  box.header = {ShapeKind::TurningBox, Encoding::Int16,   0,           least_degree,
                made.shape.area,       made.shape.length, packed_pivot};
  box.lift = compact_lift(body);
  box.lift_center = middle;
  box.sweep.add(spread, -box_sweep_gain * box_sweep_gain / area,
                box_sweep_gain * box_sweep_gain * spread.trace() / area);
  box.tumble = compact_tumble(body);

  const SphereRule rule;
  for (std::size_t i = 0; i < std::size(rule.weights); ++i) {
    const V3d& direction = rule.directions[i];
    double rest[6];
    (law.wrench(direction) + times(box.damping, {direction, {}})).to(rest);
    double terms[series_terms];
    harmonics(direction, rule.weights[i], terms);
    for (int degree = 0, term = 0; degree <= least_degree; ++degree) {
      for (; term < (degree + 1) * (degree + 1); ++term) {
        for (int column = 0; column < 6; ++column)
          box.series[term][column] += (2 * degree + 1) * terms[term] * rest[column];
      }
    }
  }
  encode_box(box, reinterpret_cast<char*>(&made) + offsetof(CustomRecord, shape));
}

}  // namespace aerobake::detail
