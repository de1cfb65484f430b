#include "model/fluid.hpp"

#include <algorithm>

namespace aerobake::detail {
namespace {

/// A body is round by the less round of its front and its back, since a sharp edge at either fixes the separation.
/// A faceted rock has about a half.
constexpr Interval round_by_lesser_side = {0.65, 0.92};

/// A turbulent layer follows a taper until it is this steep.
constexpr Interval steep_by_sine = {0.4, 0.7};

/// A body is blunt if its least silhouette is this share of its area. Friction then is under half of its drag from any
/// side.
constexpr double blunt_silhouette = 0.035;

/// Less than this, summed over three axes, would only cost time.
constexpr double least_roundness = 0.3;

/// A cylinder's drag falls by this share of what a ball's does in the crisis.
constexpr double cylinder_roundness = 0.85;

/// By the share of the area that is in wings. The crisis scales the whole force, and must not take their lift.
constexpr Interval winged_by_share = {0.05, 0.4};

/// A disc's added moment of inertia is 2/15 r² times its added mass, where its K has 1/4 r². This is the root of that.
constexpr double plate_turning = 0.73;

/// The silhouette along a unit axis, with what is hidden counted too.
double projected_area(const FluidSource& body, const V3d& axis) {
  double area = 0;
  for (const LawPanel& panel : body.panels) area += panel.area * std::abs(dot(panel.normal, axis));
  return area * body.panel_unit * body.panel_unit / 2;
}

double roundness_along(const FluidSource& body, const V3d& axis) {
  double areas[2] = {1e-30, 1e-30}, round[2] = {}, doubly = 0;
  for (const LawPanel& panel : body.panels) {
    const double sine = dot(panel.normal, axis), curves = panel.roundness.trace() / body.full_roundness;
    const double area = panel.area * std::abs(sine), open = area * (1 - panel.enclosure);
    const int side = sine > 0 ? 0 : 1;
    areas[side] += area;
    // A curved surface counts where it bends along the flow, where it faces the flow, and where it tapers gently.
    const double bends = panel.roundness.along(axis) / body.full_roundness;
    const double tapers = 1 - smooth_step(std::abs(sine), steep_by_sine);
    round[side] += open * std::min(bends + std::max(sine * sine, tapers) * std::min(curves, 1.0), 1.0);
    doubly += open * smooth_step(curves, {1.1, 1.7});
  }
  return smooth_step(std::min(round[0] / areas[0], round[1] / areas[1]), round_by_lesser_side) *
         lerp(cylinder_roundness, 1, doubly / (areas[0] + areas[1]));
}

/// Carlson's elliptic integral R_D, by duplication.
double elliptic_integral(double x, double y, double z) {
  double sum = 0, weight = 1;
  for (int i = 0; i < 14; ++i, weight /= 4) {
    const double a = std::sqrt(x), b = std::sqrt(y), c = std::sqrt(z), shift = a * b + b * c + c * a;
    sum += 3 * weight / (c * (z + shift));
    x = (x + shift) / 4;
    y = (y + shift) / 4;
    z = (z + shift) / 4;
  }
  return sum + weight / (z * std::sqrt(z));
}

/// Lamb's closed form (1932, article 114), for the ellipsoid that has the body's proportions and its largest
/// silhouette. Limbs and bars carry less than that: each only the air within its own `member_width`.
double added_volume(const FluidSource& body, double member_width) {
  const Proportions& p = body.proportions;
  constexpr double widest = 0.68;  // A ball has 0.645.
  const double stretch =
      clamped(std::sqrt(projected_area(body, p.axes[0]) / (pi * p.edges[1] * p.edges[2])), 0.1, widest);
  const V3d halves = V3d{std::max(p.edges[0], 1e-4 * p.edges[1]), p.edges[1], p.edges[2]} * stretch;
  const double volume = std::max(4 * pi / 3 * halves.x * halves.y * halves.z, body.volume);
  const double squares[] = {halves.x * halves.x, halves.y * halves.y, halves.z * halves.z};
  double shares[3], sum = 0;
  for (int i = 0; i < 3; ++i) shares[i] = elliptic_integral(squares[(i + 1) % 3], squares[(i + 2) % 3], squares[i]);
  for (int i = 0; i < 3; ++i) {
    sum += std::min(volume * shares[i] / (shares[(i + 1) % 3] + shares[(i + 2) % 3]),
                    pi / 4 * member_width * projected_area(body, p.axes[i]));
  }
  return sum;
}

}  // namespace

Fluid measure_fluid(const FluidSource& body) {
  Fluid fluid;
  double area = 0, weighted = 0;
  Symmetric3 curved;
  for (const LawPanel& panel : body.panels) {
    const double own = panel.area * body.panel_unit * body.panel_unit,
                 open = own * panel.weight * (1 - panel.enclosure);
    area += own;
    weighted += own * panel.weight;
    fluid.area += open;
    fluid.normals.add_square(panel.normal, open);
    curved.add(panel.roundness, own);
  }
  if (!(fluid.area > 0)) return {};
  fluid.normals = fluid.normals * (1 / fluid.area);

  // The run is the mean chord through the solid, times what makes it a ball's diameter. A sheet has its own width.
  const Proportions& p = body.proportions;
  const double sheet_width = body.thin_share * std::min(p.edges[1], area / (2 * p.edges[2]));
  const Eigenvectors faces = eigenvectors_of(fluid.normals);
  double runs[3];
  for (int i = 0; i < 3; ++i) {
    const double chord = 1.5 * std::min(body.volume / (projected_area(body, faces.axes[i]) + 1e-9 * area), p.edges[2]);
    runs[i] = std::max({chord, sheet_width, 1e-3 * p.edges[1]});
  }
  fluid.run = runs[2] * std::sqrt(faces.values[2]);
  fluid.longest_run = lerp(runs[0], runs[1], body.thin_share);
  const double bluff = 1 - smooth_step(body.wing_share, winged_by_share);
  for (const V3d& axis : eigenvectors_of(curved).axes)
    fluid.roundness.add_square(axis, bluff * roundness_along(body, axis));

  const bool is_sharp = fluid.roundness.trace() < least_roundness;
  if (is_sharp) fluid.roundness = {};
  fluid.is_blunt = is_sharp && projected_area(body, faces.axes[0]) > blunt_silhouette * area;

  // A porous body holds and carries less air, but a drag scale above 1 gives it no more.
  const double weight = std::min(weighted / area, 1.0);
  fluid.added = weight * added_volume(body, std::max(4 * body.volume / area, sheet_width));
  fluid.turning = lerp(1, plate_turning, body.wing_share * p.flatness);
  fluid.center = body.center;
  fluid.volume = body.volume * weight;
  return fluid;
}

void FluidSum::add(const Fluid& part, double open_share) {
  const double area = part.area * open_share;
  sum_.area += area;
  sum_.run += part.run * area;
  sum_.longest_run += part.longest_run * area;
  sum_.normals.add(part.normals, area);
  sum_.roundness.add(part.roundness, area);
  if (area > largest_area_) sum_.roughness = part.roughness;
  if (area > 0) sum_.is_blunt = part.is_blunt && (sum_.is_blunt || largest_area_ == 0);
  largest_area_ = std::max(largest_area_, area);

  sum_.added += part.added * open_share;
  sum_.volume += part.volume;
  sum_.center = sum_.center + part.center * part.volume;
  if (!part.has_gas()) return;
  gas_volume_ += part.volume;
  gas_mass_ += part.volume * part.gas_density;
  gas_moment_ = gas_moment_ + part.center * part.volume;
}

Fluid FluidSum::sum() const {
  const double per_area = 1 / (sum_.area + 1e-300);
  Fluid whole = sum_;
  whole.run *= per_area;
  whole.longest_run *= per_area;
  whole.normals = whole.normals * per_area;
  whole.roundness = whole.roundness * per_area;
  whole.center = whole.center * (1 / (whole.volume + 1e-300));
  if (gas_volume_ > 0) {
    // The air in the other parts then counts as added mass, along each of three axes.
    whole.added += 3 * (whole.volume - gas_volume_);
    whole.volume = gas_volume_;
    whole.gas_density = gas_mass_ / gas_volume_;
    whole.center = gas_moment_ * (1 / gas_volume_);
  }
  return whole;
}

}  // namespace aerobake::detail
