#include "shapes/hull.hpp"

#include "bank/pivot.hpp"

namespace aerobake::detail {
namespace {

/// A whole face gets one roundness, though only its strip along a gentle fold is round. This share was chosen for the
/// least difference from baked tables, over the shards and clusters of `aerobake_accuracy`.
constexpr double round_share_of_face = 0.4;

/// Replaces each panel's covariance of normals by its roundness. The baker finds that on a fine grid of panels; these
/// are whole faces, so a neighbour counts by its mean squared distance.
void find_roundness(ConvexLaw& law, double area) {
  const double reach_squared = curvature_reach * curvature_reach * area;
  for (LawPanel* own = law.panels; own != law.panels + law.count; ++own) {
    Symmetric3 turning;
    double near_area = 0;
    double flat_area = 0;
    for (const LawPanel& other : Span<LawPanel>{law.panels, law.count}) {
      const double cosine = dot(own->normal, other.normal);
      if (!(cosine > smooth_by_cosine.from)) continue;
      const double far =
          1 + (own->moment.trace() + other.moment.trace() - 2 * dot(own->center, other.center)) / reach_squared;
      const double weight = other.area * smooth_step(cosine, smooth_by_cosine) / (far * far);
      const V3d turn = other.normal - own->normal * cosine;
      near_area += weight;
      if (&other == own) {
        turning.add(own->roundness, weight);
        flat_area = weight * half_round_turning / (half_round_turning + own->roundness.trace());
      } else if (dot(turn, other.center - own->center) > 0) {
        turning.add_square(turn, weight);
      }
    }
    own->roundness = roundness_of(turning * (1 / near_area), own->normal, flat_area / near_area) * round_share_of_face;
  }
}

}  // namespace

Hull::Hull(const BodyRecord& record) : made_{record} {
  made_.shape.length = static_cast<float>(norm(vector_of<double>(record.size)) / 2);
  made_.shape.area = made_.shape.length * made_.shape.length;
}

void Hull::add(const Face& face, double front_share) {
  for (const V3d& r : Span<V3d>{face.points, static_cast<std::size_t>(face.count)}) {
    const double area = face.area / face.count;
    const V3d lever = cross(r, face.normal);
    damping_.add_square({face.normal, lever}, area);
    const V3d square = {r.x * r.x, r.y * r.y, r.z * r.z};
    const V3d sweep = {std::sqrt(square.y + square.z), std::sqrt(square.x + square.z), std::sqrt(square.x + square.y)};
    swept_ += area * dot({lever.x * lever.x, lever.y * lever.y, lever.z * lever.z}, sweep);
  }
  for (const double sign : {1.0, -1.0}) {
    const double area = face.area * (sign > 0 ? front_share : 1 - front_share);
    if (area > 0) add_to_panel(face, face.normal * sign, area);
  }
}

void Hull::add_to_panel(const Face& face, const V3d& normal, double area) {
  LawPanel* nearest = law_.panels;
  double best = -2;
  for (LawPanel* panel = law_.panels; panel != law_.panels + law_.count; ++panel) {
    const double cosine = dot(panel->normal, normal) / panel->area;
    if (cosine > best) {
      best = cosine;
      nearest = panel;
    }
  }
  // The fewer panels are left, the wider each is: from 4° at first, to the 35° with which they cover any mesh.
  const double used = static_cast<double>(law_.count) / ConvexLaw::most_panels;
  if (used < 1 && best < 0.998 - 0.18 * used * used * used) nearest = law_.panels + law_.count++;
  nearest->normal = nearest->normal + normal * area;
  nearest->area += area;
  nearest->roundness.add_square(normal, area);
  for (int i = 0; i < face.count; ++i) {
    nearest->center = nearest->center + face.points[i] * (area / face.count);
    nearest->moment.add_square(face.points[i], area / face.count);
  }
}

CustomRecord& Hull::linear_box() {
  // The length that gives the right spin torque, summed over the three axes.
  const double trace = damping_.block(3).trace();
  made_.shape.kind = ShapeKind::FittedBox;
  made_.shape.spin_length = static_cast<float>(trace > 0 ? swept_ / trace : 0);
  double triangle[triangle_values];
  damping_.to_triangle(triangle);
  made_.set_damping(triangle);
  return made_;
}

CustomRecord& Hull::turning_box(const Fluid* like) {
  const BodyRecord& record = made_.record;
  const double per_length = 1 / double{made_.shape.length};
  double area = 0;
  for (const LawPanel& panel : Span<LawPanel>{law_.panels, law_.count}) area += panel.area;
  if (!(area > 0 && record.area > 0)) return linear_box();
  const double drag_scale = area / (double{record.area} * per_length * per_length);

  V3d middle = {};
  Symmetric3 spread;
  for (LawPanel* panel = law_.panels; panel != law_.panels + law_.count; ++panel) {
    const double per_area = 1 / panel->area;
    middle = middle + panel->center * (1 / area);
    spread.add(panel->moment, 1 / area);
    panel->roundness = panel->roundness * per_area;
    panel->roundness.add_square(panel->normal, -per_area * per_area);
    panel->center = panel->center * per_area;
    panel->moment = panel->moment * per_area;
    panel->area = norm(panel->normal) / drag_scale;
    panel->normal = unit_vector(panel->normal);
    panel->weight = drag_scale;
  }
  spread.add_square(middle, -1);
  find_roundness(law_, area / drag_scale);

  const V3d centroid = (vector_of<double>(record.centroid) - vector_of<double>(record.origin)) * per_length;
  CompactBody body = {Proportions(mass_spread(record) * (per_length * per_length)),
                      drag_scale * double{record.volume} * per_length * per_length * per_length,
                      area,
                      middle - centroid,
                      {}};
  law_.finish(body.proportions, body.volume, body.proportions.flatness);
  const SphereRule rule;
  V6<double> wrenches[SphereRule::size];
  const double pressure = law_.sample(rule, area, wrenches);

  // K, which the spin terms come from, is the faces' at the law's mean pressure, and the friction of the surface.
  Matrix6 damping;
  damping.add(Matrix6::shift(middle * -1.0).carry(damping_), pressure);
  body.spin_damping = damping.block(3);
  add_friction(damping, area, spread);

  BoxValues box;
  box.header = {ShapeKind::TurningBox, Encoding::Int16,   0, least_degree, made_.shape.area,
                made_.shape.length,    pack_pivot(middle)};
  const V3d pivot = unpack_pivot(box.header.spin_length);
  box.lift_center = middle - pivot;
  damping = Matrix6::shift(box.lift_center).carry(damping);
  damping.to_triangle(box.damping);
  box.lift = compact_lift(body);
  box.sweep = inertia_of_spread(spread) * (box_sweep_gain * box_sweep_gain);
  box.autorotation = compact_autorotation(body);

  // The series is the projection on the harmonics of what the law has beyond −K d.
  const Matrix6 to_pivot = Matrix6::shift(pivot * -1.0);
  for (std::size_t i = 0; i < SphereRule::size; ++i) {
    double rest[6];
    (to_pivot.times(wrenches[i]) + damping.times({rule.directions[i], {}})).to(rest);
    double terms[series_terms];
    harmonics_at(rule.directions[i], rule.weights[i], terms);
    for (int degree = 0, term = 0; degree <= least_degree; ++degree) {
      for (; term < (degree + 1) * (degree + 1); ++term) {
        for (int column = 0; column < 6; ++column)
          box.series[term][column] += (2 * degree + 1) * terms[term] * rest[column];
      }
    }
  }
  encode_box(box, reinterpret_cast<char*>(&made_) + offsetof(CustomRecord, shape));
  if (like == nullptr) return made_;

  const double flatness = body.proportions.flatness;
  Fluid fluid = measure_fluid({{law_.panels, law_.count},
                               1 / per_length,
                               Proportions(mass_spread(record)),
                               record.volume,
                               centroid * (1 / per_length),
                               flatness,
                               flatness,
                               round_share_of_face});
  fluid.roughness = like->roughness;
  fluid.gas_density = like->gas_density;
  made_.fluid = encode_fluid(fluid, made_.shape);
  made_.record.flags = body_flag::Fluid;
  return made_;
}

}  // namespace aerobake::detail
