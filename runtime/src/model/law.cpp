// The pressure on a bluff body, and its sum with friction, the loads of wings and Munk's moment.
#include "model/law.hpp"
#include "bank/fluid_layout.hpp"

#include <algorithm>

namespace aerobake::detail {
namespace {

/// A panel is a flat face, and not a step of a curve, by the share of the surface near it that lies in its plane.
constexpr Interval face_by_flat_share = {0.35, 0.7};
/// A pocket fills at almost any angle. Air leaks on through a porous body, which keeps a share of that pressure.
constexpr double pocket_knee = 0.05;
constexpr double porous_pocket_share = 0.75;
/// A shoulder's suction fades where it lies along the flow, so that it meets the wake's pressure without a jump.
constexpr double shoulder_knee = 0.15;
/// Flow that has separated at a sharp nose does not follow the tail.
constexpr Interval separated_by_bluntness = {0.3, 0.65};
/// The flow separates from a tail between these multiples of `tail_sine`.
constexpr Interval separated_by_slope = {0.6, 1.4};
/// Nakaguchi, Hashimoto and Muto (1968) found the most drag in a sharp rectangular beam of this depth over width.
constexpr double critical_depth = 0.62;
/// That needs the shear layers to clear the sides. One meets a square beam's once it is turned by about 13°, where its
/// bluntness is about three quarters.
constexpr Interval sharp_by_bluntness = {0.75, 1};
/// A longer bar is no more of a beam than one of this aspect ratio.
constexpr double longest_member = 40;

/// Rises from 0 at a grazing angle to 1 head on. The smaller `k`, the sooner.
double knee(double sine, double k) { return sine / lerp(k, 1, sine); }

/// The share of a windward panel that is a rounded shoulder, and so has suction.
double shoulder_of(const LawPanel& panel, double roundness, double sine) {
  return roundness > 0 ? roundness * knee(sine, shoulder_knee) * (1 - panel.enclosure) : 0;
}

/// `depth` is the body's length along the flow in widths, and `bluntness` its nose's drag over a flat face's.
double base_suction(double aspect, double depth, double bluntness, double gaps, const LawConstants& k) {
  // Separated flow reattaches to sides that are long enough, and then leaves a narrower wake. Beside a beam that takes
  // longer, and short sides hold the wake's vortices close behind it, which makes a peak of 1 at the critical depth.
  const auto reattached = [&](double halfway) {
    return lerp(k.reattached_share, 1, halfway * halfway / (halfway * halfway + depth * depth));
  };
  constexpr double root_of_e = 1.6487212707;
  const double critical = depth / critical_depth;
  const double peak =
      smooth_step(bluntness, sharp_by_bluntness) * critical * root_of_e * decay_of(critical * critical / 2);
  // A wedge or a cylinder sheds vortices as strongly as a plate does, and its whole front stands in that flow.
  // A bar that ends on others has no free end round which air could leak into its wake.
  const double beam = (1 + k.joined_suction * gaps) * (1 + k.beam_nose_gain * (1 - bluntness)) *
                      (1 + k.beam_peak * peak) *
                      reattached(k.beam_reattachment_length * lerp(k.round_reattachment, 1, bluntness * bluntness));
  const double compact = reattached(k.reattachment_length) * lerp(k.round_base_share, 1, bluntness);
  return plate_suction(aspect, k) * lerp(compact, beam, (aspect - 1) / (aspect - 1 + k.beam_aspect));
}

}  // namespace

BluffFlow bluff_flow(const LawBody& body, const LawFlow& flow, const LawConstants& k) {
  // Integrals over the silhouette: of the sine, of a sharp nose's pressure, of the shoulders and of members' aspect.
  double sines = 1e-30, pushed = 1e-30, round = 0, members = 0;
  Symmetric3 shoulders;
  // The area along the flow, the silhouette from behind, and the part of that whose slope the flow could follow.
  double straight = 0, leeward = 1e-30, gentle = 0;
  const double per_tail_sine = 1 / k.tail_sine;
  for (std::size_t i = 0; i < body.panels.size; ++i) {
    const LawPanel& panel = body.panels[i];
    const double sine = dot(panel.normal, flow.direction);
    const double roundness = panel.roundness.along(flow.direction);
    const double along = 1 - sine * sine - roundness;
    const double open_area = panel.area * (1 - panel.enclosure);
    straight += open_area * along * along;
    if (sine <= 0) {
      leeward -= panel.area * sine;
      gentle -= open_area * sine * (1 - smooth_step(-sine * per_tail_sine, separated_by_slope));
      continue;
    }
    const double frontal = panel.area * flow.reaching(i) * sine;
    const double shoulder = frontal * shoulder_of(panel, roundness, sine);
    sines += frontal * sine;
    pushed += frontal * lerp(sine * sine, 1, panel.enclosure);
    members += frontal * std::min(panel.member_aspect, longest_member);
    round += shoulder;
    if (shoulder > 0) shoulders.add_square(panel.normal, shoulder);
  }
  const auto [area, outline_aspect] = outline_of(body.panels, flow);

  // In potential flow a nose has no drag: the suction on its shoulders cancels the push on its front. A real nose gets
  // as near to that as its rounded area allows. Where the shoulders lie on two sides only, as on a short cylinder, air
  // leaks into that suction round the ends.
  double thrust = 0;
  if (round > 0) {
    const auto [minor, major] = shoulders.across(flow.direction);
    const double two_sided = clamped((major - minor) / (major + minor), 0.0, 1.0);
    const double most = k.face_pressure * pushed * (1 - k.end_leak * two_sided * two_sided / std::sqrt(outline_aspect));
    const double decay = decay_of(2 * k.peak_suction * round / most);
    thrust = most * (1 - decay) / (1 + decay);  // most × tanh(peak_suction × round / most)
  }
  const double bluntness = clamped((pushed - thrust / k.face_pressure) / area, 0.0, 1.0);

  // Each limb or bar sheds a wake of its own, however compact the whole silhouette is.
  // The edges of gaps add to the perimeter, and a strip's aspect ratio goes with the square of that.
  const double outer = 1 - flow.gaps;
  const double limbs = std::min(1 + (outline_aspect - 1) / (outer * outer + 1e-30), longest_member);
  const double aspect =
      std::max(std::max(outline_aspect, limbs), lerp(1, members / area, (1 - body.compactness) * (1 - body.porosity)));
  // The straight area over the silhouette's perimeter, in widths. The flow passes over dead air as over a side.
  const double depth = straight * aspect / (2 * area * (aspect + 1)) + flow.cavity_length * std::sqrt(aspect / area);
  const double attached = gentle / leeward * (1 - smooth_step(bluntness, separated_by_bluntness));
  const double suction = base_suction(aspect, depth, bluntness, flow.gaps, k) * (1 - attached);
  // Each windward panel takes base suction in proportion to its sine, so that the sum acts on the whole silhouette.
  return {suction * area / sines, round > 0 ? thrust / round : 0,
          (1 + suction) * lerp(1, porous_pocket_share, body.porosity)};
}

AEROBAKE_COLD Symmetric3 roundness_of(const Symmetric3& turning, const V3d& normal, double flat_share) {
  return turning *
         ((1 - smooth_step(flat_share, face_by_flat_share)) / (turning.across(normal).major + half_round_turning));
}

double plate_suction(double aspect, const LawConstants& k) {
  return k.base_suction * lerp(1, k.strip_suction, (aspect - 1) / (aspect - 1 + k.strip_aspect));
}

Outline outline_of(Span<LawPanel> panels, const LawFlow& flow) {
  double area = 1e-30;
  V3d first = {};
  Symmetric3 second;
  for (std::size_t i = 0; i < panels.size; ++i) {
    const double frontal = panels[i].area * flow.reaching(i) * dot(panels[i].normal, flow.direction);
    if (frontal <= 0) continue;
    area += frontal;
    first = first + panels[i].center * frontal;
    second.add(panels[i].moment, frontal);
  }
  second.add_square(first, -1 / area);
  // From the length and the area, which holds even where a long part is only one panel wide.
  return {area, std::max(width_squared_per_variance * second.across(flow.direction).major / (area * area), 1.0)};
}

V6<double> law_wrench(const LawBody& body, const LawFlow& flow, const LawConstants& k, double* pressures) {
  const V3d& d = flow.direction;
  const BluffFlow whole = flow.parts != nullptr ? BluffFlow{} : bluff_flow(body, flow, k);
  V6<double> sum = {{}, cross(d, body.munk_axis) * dot(d, body.munk_axis)};
  // A wing's own load replaces the push across its plane. Along the plane, its edges and thickness keep their drag.
  const auto add_panels = [&](std::size_t first, std::size_t end, const V3d& plane, const SolvedWing& wing) {
    const double share = wing.share, load = wing.load.pressure;
    for (std::size_t i = first; i < end; ++i) {
      const LawPanel& panel = body.panels[i];
      const double sine = dot(panel.normal, d);
      const double facing = dot(panel.normal, plane);
      double pressure = 0;
      if (sine > 0) {
        const BluffFlow& bluff = flow.parts != nullptr ? flow.parts[i] : whole;
        pressure = (k.face_pressure * sine + bluff.suction_per_sine) * sine;
        if (panel.enclosure > 0)
          pressure = lerp(pressure, bluff.pocket_pressure * knee(sine, pocket_knee), panel.enclosure);
        pressure -= bluff.suction_per_shoulder * shoulder_of(panel, panel.roundness.along(d), sine);
        pressure *= flow.reaching(i);
      }
      const V3d friction = (d - panel.normal * sine) * (reference_friction * (1 - panel.enclosure));
      const V3d force =
          ((panel.normal - plane * (share * facing)) * pressure + friction) * (-panel.area * panel.weight);
      sum = sum + V6<double>{force, cross(panel.center, force)};
      if (pressures != nullptr)
        pressures[i] = lerp(pressure, facing * load > 0 ? std::abs(load) : 0, share * facing * facing);
    }
  };
  std::size_t done = 0;
  for (std::size_t i = 0; i < body.wings.size; ++i) {
    const Wing& wing = body.wings[i];
    const bool is_solved = i < flow.solved.size;
    const SolvedWing own =
        is_solved ? flow.solved[i] : SolvedWing{wing_load(wing, body.panels.data, flow, k), wing.share};
    sum = sum + own.load.wrench * (is_solved ? 1 : wing.share);
    add_panels(wing.first, done = wing.end, wing.normal, own);
  }
  add_panels(done, body.panels.size, {}, {});
  return sum;
}

}  // namespace aerobake::detail
