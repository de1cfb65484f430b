// The calibrated law for a convex solid with a centre of symmetry, which has no shadow, pocket or camber.
// docs/calibrated-law.md explains the terms, and the constants are that law's. The hull law is no substitute: it is
// tuned to sharp shards, and misses what a stretch does to a ball or a barrel.
#include <algorithm>

#include "math/exact.hpp"
#include "shapes/stand_in.hpp"

namespace aerobake::detail {
namespace {

namespace fitted {
constexpr double face_pressure = 0.648;
constexpr double peak_suction = 3.04;
constexpr double end_leak = 0.437;
constexpr double base_suction = 0.506;
constexpr double round_base_share = 0.864;
constexpr double strip_suction = 1.76;
constexpr double strip_aspect = 26.5;
constexpr double reattached_share = 0.301;
constexpr double reattachment_length = 0.958;
constexpr double beam_aspect = 1.82;
constexpr double beam_reattachment_length = 2.18;
constexpr double round_reattachment = 0.525;
constexpr double beam_peak = 0.918;
constexpr double beam_nose_gain = 0.267;
constexpr double tail_sine = 0.32;
constexpr double lift_slope = 0.931;
constexpr double vortex_lift = 3.16;
constexpr double stall_sine = 0.539;
constexpr double stalled_share = 0.453;
}  // namespace fitted

constexpr double shoulder_knee = 0.15;
constexpr double tail_width = 0.4;
constexpr double critical_depth = 0.62;
constexpr double root_of_e = 1.6487212707;
constexpr double stall_width = 0.65;
constexpr double lead_of_pressure = 0.3;

double between(double from, double to, double share) { return from + (to - from) * share; }
double ramp_at(double value, double from, double to) { return smooth_step((value - from) / (to - from)); }

double suction_of_plate(double aspect) {
  return fitted::base_suction * between(1, fitted::strip_suction, (aspect - 1) / (aspect - 1 + fitted::strip_aspect));
}

/// `depth` is in widths, and `bluntness` is the nose's drag over a flat face's.
double suction_of_base(double aspect, double depth, double bluntness) {
  const auto reattached = [&](double halfway) {
    return between(fitted::reattached_share, 1, halfway * halfway / (halfway * halfway + depth * depth));
  };
  const double critical = depth / critical_depth;
  const double peak =
      1 + fitted::beam_peak * ramp_at(bluntness, 0.5, 1) * critical * root_of_e * decay_of(critical * critical / 2);
  const double beam =
      (1 + fitted::beam_nose_gain * (1 - bluntness)) * peak *
      reattached(fitted::beam_reattachment_length * between(fitted::round_reattachment, 1, bluntness * bluntness));
  const double compact = reattached(fitted::reattachment_length) * between(fitted::round_base_share, 1, bluntness);
  return suction_of_plate(aspect) * between(compact, beam, (aspect - 1) / (aspect - 1 + fitted::beam_aspect));
}

}  // namespace

V6<double> StandIn::blunt_wrench(const V3d& direction) const {
  // Sums over the windward sides: the silhouette, and that times the sine, its square, and what can suck.
  double frontal = 0;
  double squares = 0;
  double pushed = 0;
  double round = 0;
  double straight = 0;
  double gentle = 0;
  double cosines[most_sides];
  double shoulders[most_sides];
  for (std::size_t i = 0; i < count_; ++i) {
    const Side& side = sides_[i];
    const double sine = std::abs(cosines[i] = dot(side.normal, direction));
    const double seen = side.area * sine;
    double along = 1 - sine * sine;
    shoulders[i] = 0;
    if (side.is_round) {
      const double bends[2] = {dot(side.bends[0], direction), dot(side.bends[1], direction)};
      const double roundness = bends[0] * bends[0] + bends[1] * bends[1];
      along -= roundness;
      shoulders[i] = roundness / (shoulder_knee + (1 - shoulder_knee) * sine);
      round += seen * sine * shoulders[i];
      gentle +=
          seen *
          (1 - smooth_step(sine * (1 / (2 * tail_width * fitted::tail_sine)) - (1 - tail_width) / (2 * tail_width)));
    }
    straight += 2 * side.area * along * along;
    frontal += seen;
    squares += seen * sine;
    pushed += seen * sine * sine;
  }

  // The silhouette's greatest variance, from the two invariants of the spread across the flow.
  const V3d turned = spread_.times(direction);
  const double own = dot(turned, direction);
  const double trace = spread_.trace() - own;
  const double* edges = body_.proportions.edges;
  double squared = own * own - 2 * dot(turned, turned);
  for (int i = 0; i < 3; ++i) squared += edges[i] * edges[i] * edges[i] * edges[i] / 144;
  const double longest = (trace + std::sqrt(std::max(2 * squared - trace * trace, 0.0))) / 2;
  const double aspect = std::max((solid_ > Solid::Box ? 15 : 12) * longest / frontal, 1.0);

  double thrust = 0;
  if (round > 0) {
    const double leak = solid_ < Solid::Box ? fitted::end_leak / std::sqrt(aspect) : 0;
    const double most = fitted::face_pressure * pushed * (1 - leak);
    const double decay = decay_of(2 * fitted::peak_suction * round / most);
    thrust = most * (1 - decay) / (1 + decay);
  }
  const double bluntness = clamped((pushed - thrust / fitted::face_pressure) / frontal, 0.0, 1.0);
  const double followed = gentle / frontal * (1 - ramp_at(bluntness, 0.3, 0.65));
  const double suction =
      suction_of_base(aspect, straight / (2 * frontal * (1 + 1 / aspect)), bluntness) * (1 - followed);
  const double per_sine = suction * frontal / squares;
  const double per_shoulder = round > 0 ? thrust / round : 0;
  V6<double> sum = {};
  for (std::size_t i = 0; i < count_; ++i) {
    // Friction acts along both of two opposite sides: on all of the motion, less its part across them.
    const double pressure = fitted::face_pressure * std::abs(cosines[i]) + per_sine - per_shoulder * shoulders[i];
    sum.linear = sum.linear - sides_[i].normal * (sides_[i].area * cosines[i] * (pressure - 2 * skin_friction));
    sum.angular = sum.angular - sides_[i].lever * (sides_[i].area * std::abs(cosines[i]) * pressure);
  }
  // A wing's own load replaces the push across its plane.
  const V3d& across = body_.proportions.axes[0];
  sum.linear = sum.linear - direction * (body_.area * skin_friction);
  sum.linear = sum.linear - across * (thinness_ * dot(sum.linear, across));
  return sum;
}

V6<double> StandIn::wing_wrench(const V3d& direction) const {
  const Proportions& p = body_.proportions;
  const double cosine = dot(p.axes[0], direction);
  const double sine = std::abs(cosine);
  const V3d forward = unit_vector(direction - p.axes[0] * cosine);
  const V3d across = cross(p.axes[0], forward);
  const V3d lead = spread_.times(forward) * 12.0;
  const double span_variance = std::max(spread_.along(across), p.edges[1] * p.edges[1] / 12);
  const double aspect = (solid_ > Solid::Box ? 15 : 12) * span_variance / planform_;
  const double sweep = dot(lead, across) / (12 * span_variance);
  const double squared = aspect * aspect;

  const double slope = fitted::lift_slope * 2 * pi * aspect / (2 + std::sqrt(squared * (1 + sweep * sweep) + 4));
  const double attached = (slope * dot(forward, direction) + fitted::vortex_lift * sine) * sine;
  const double stall = fitted::stall_sine * between(0.25, 1, 1 / (1 + squared / (1 + sweep * sweep) / 6));
  const double left = between(fitted::stalled_share, 1, 1 / (1 + squared / 4));
  const double stalled = (fitted::face_pressure + suction_of_plate(p.edges[2] / p.edges[1])) * between(left, 1, sine);
  const double pressure =
      between(attached, stalled, ramp_at(sine, (1 - stall_width) * stall, (1 + stall_width) * stall));
  const V3d force = p.axes[0] * ((cosine < 0 ? pressure : -pressure) * planform_ * thinness_);
  const double chord = std::max(std::sqrt(dot(lead, forward)), p.edges[1]);
  return {force, cross(lead, force) * (lead_of_pressure * (1 - sine) / chord)};
}

V6<double> StandIn::wrench(const V3d& direction) const {
  V6<double> sum = {};
  if (!calibrated_) {
    for (const Side& side : Span<Side>{sides_, count_})
      sum.linear = sum.linear - side.normal * (2 * side.area * dot(side.normal, direction));
    return sum;
  }
  sum = blunt_wrench(direction);
  sum.angular = sum.angular + cross(direction, munk_axis_) * dot(direction, munk_axis_);
  return thinness_ > 0 ? sum + wing_wrench(direction) : sum;
}

}  // namespace aerobake::detail
