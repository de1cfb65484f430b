// Plates, after Graham Rhodes, "Dancing with the Wind" (2006), and foils.
#include <algorithm>

#include "primitives/laws.hpp"

namespace aerobake::detail {
namespace {

/// How a flat surface meets the medium. `sine` is positive where the medium pushes it along its normal.
struct Attack {
  Attack(const V3d& relative, const V3d& surface_normal) : velocity(relative), normal(surface_normal) {
    speed = norm(velocity);
    if (!(speed > 0)) return;
    sine = -dot(velocity, normal) / speed;
    cosine = norm(cross(velocity, normal)) / speed;
  }

  double angle() const { return angle_of(sine, cosine); }

  /// Drag lies along the wind, and lift across it toward the normal. They act at `arm`.
  void add_to(Loads& loads, const Flow& flow, const V3d& arm, double area, double lift, double drag) const {
    const double gain = flow.pressure() * area * speed;
    // The same force, as one part along the normal and one against the motion.
    const double along_normal = cosine > 0 ? lift / cosine : 0;
    const double against = drag - along_normal * sine;
    const double stiffness = sine != 0 ? along_normal / sine : 0;
    loads.add_force(arm, flow.velocity_at(arm), (normal * (along_normal * speed) - velocity * against) * gain,
                    std::max(against, 0.0) * gain, normal, std::min(stiffness, 4 * pi) * gain);
  }

  V3d velocity, normal;
  double speed = 0, sine = 0, cosine = 1;
};

/// Helmbold's lift slope, with Diederich's allowance for sweep.
double lift_slope(double aspect_ratio, double sweep_cosine) {
  const double ratio = aspect_ratio / (2 * sweep_cosine);
  return pi * aspect_ratio / (1 + std::sqrt(1 + ratio * ratio));
}

/// The shares of the two edges that may lead, for a motion (x, z) within the plate. One hands over to the
/// other between 35° and 55° of sweep.
struct Edges {
  Edges(double x, double z) {
    const double size = std::sqrt(x * x + z * z);
    cosine[0] = size > 0 ? x / size : 1;
    cosine[1] = size > 0 ? z / size : 0;
    constexpr double cosine_of_70_degrees = 0.3420201433256687;
    share[0] = smooth_step(0.5 + (cosine[0] * cosine[0] - 0.5) / cosine_of_70_degrees);
    share[1] = 1 - share[0];
  }

  double cosine[2];  ///< Of each edge's sweep; negative where the opposite edge leads.
  double share[2];
};

double fourth_power(double x) { return (x * x) * (x * x); }

/// Flow separates late from a plate that is turning, which moves the centre of pressure so as to keep it
/// turning. The gain is set so that cards both flutter and tumble.
V3d stall_delay(const Attack& middle, const V3d& spin, const V3d (&axes)[2], const double (&sides)[2]) {
  V3d shift = {};
  for (int i = 0; i < 2 && middle.speed > 0; ++i) {
    const double rate = std::clamp(dot(cross(middle.normal, spin), axes[i]) * sides[i] / middle.speed, -1.0, 1.0);
    shift = shift + axes[i] * (0.4 * sides[i] * rate * middle.sine *
                               fourth_power(dot(middle.velocity, axes[i]) / middle.speed));
  }
  return shift;
}

}  // namespace

void add_plate(const Placed& plate, const Flow& flow, Loads& loads) {
  const V3d axes[2] = {plate.x, cross(plate.x, plate.y)};
  const double sides[2] = {plate.metres(plate_value::Chord), plate.metres(plate_value::Span)};
  const double ratios[2] = {plate.value(plate_value::AspectRatio), sides[0] / sides[1]};
  const double pressure_area = flow.pressure() * sides[0] * sides[1];
  const double stall = plate.value(plate_value::Stall);
  const double stall_sine = sine_of_turns(stall / (2 * pi));
  const double stall_cosine = std::sqrt(1 - stall_sine * stall_sine);
  // Viterna and Corrigan's fit, and Hoerner's square plate.
  const double bluff_drag = std::clamp(1.11 + 0.018 * std::max(ratios[0], ratios[1]), 1.17, 2.0);

  // Past the stall the aerodynamic centre slides to the middle, where it must be when no edge leads.
  const Attack middle(flow.velocity_at(plate.arm), plate.y);
  const Edges leading(dot(middle.velocity, axes[0]), dot(middle.velocity, axes[1]));
  const double lead = middle.speed > 0 ? std::min(middle.cosine / stall_cosine, 1.0) / 4 : 0;
  V3d arm = plate.arm;
  for (int i = 0; i < 2; ++i)
    arm = arm + axes[i] * ((leading.cosine[i] < 0 ? -lead : lead) * leading.share[i] * sides[i]);

  const Attack attack(flow.velocity_at(arm), plate.y);
  const Edges edges(dot(attack.velocity, axes[0]), dot(attack.velocity, axes[1]));
  const double angle = std::abs(attack.angle());
  const double turns = angle < stall ? angle / stall / 4 : (pi / 2 - angle) / (pi / 2 - stall) / 4;
  const double lift_per_slope = sine_of_turns(turns) * stall * (2 / pi);
  const double stalled = std::max(1 - attack.cosine * attack.cosine / (stall_cosine * stall_cosine), 0.0);
  const double rocking = 0.02 * middle.speed * fourth_power(middle.sine);
  double lift = 0;
  double drag = plate.value(plate_value::MinDrag) * (1 - stalled) + bluff_drag * stalled;
  for (int i = 0; i < 2; ++i) {
    if (edges.share[i] > 0) {
      const double edge_lift = lift_slope(ratios[i], edges.cosine[i]) * lift_per_slope;
      lift += edges.share[i] * edge_lift;
      drag += edges.share[i] * edge_lift * edge_lift / (0.8 * pi * ratios[i]);
    }

    // One point cannot feel a spin about itself. Strip theory gives what it misses: the damping of roll,
    // in which each half lifts as a wing of its own, and the drag of the two halves turning broadside.
    const double width = sides[1 - i];
    const double rate = dot(flow.spin, axes[i]);
    const double rolling = leading.share[i] * std::abs(dot(middle.velocity, axes[i])) * lift_slope(ratios[i] / 2, 1);
    loads.add_couple(
        axes[i], rate,
        pressure_area * width * width * (rolling / 12 + rocking + bluff_drag * std::abs(rate) * width / 32));
  }
  attack.add_to(loads, flow, arm + stall_delay(middle, flow.spin, axes, sides), sides[0] * sides[1],
                attack.sine < 0 ? -lift : lift, drag);
}

void add_foil(const Placed& foil, const Flow& flow, Loads& loads) {
  const Attack attack(flow.velocity_at(foil.arm), foil.y);
  double lift = 2 * attack.sine * attack.cosine;
  double drag = 2 * attack.sine * attack.sine;
  if (foil.polar.size > 0) {
    const double angle = attack.angle();
    const PolarPoint* high = foil.polar.begin() + 1;
    while (high + 1 != foil.polar.end() && double{high->angle} < angle) ++high;
    const PolarPoint& low = high[-1];
    const double share = std::clamp((angle - double{low.angle}) / double{high->angle - low.angle}, 0.0, 1.0);
    lift = double{low.lift} * (1 - share) + double{high->lift} * share;
    drag = double{low.drag} * (1 - share) + double{high->drag} * share;
  }
  attack.add_to(loads, flow, foil.arm, foil.metres(foil_value::Area) * foil.scale, lift, drag);
}

}  // namespace aerobake::detail
