#include "shapes/hull_law.hpp"

#include <algorithm>

#include "math/exact.hpp"

namespace aerobake::detail {
namespace {
// These have the meaning of the calibrated law's constants, and start from its values. They were then chosen for the
// least difference from baked tables over the hulls of `aerobake_accuracy debris`.
constexpr double face_pressure = 0.7;
constexpr double peak_suction = 1.5;
constexpr double base_suction = 0.5;
constexpr double round_base_share = 0.7;
constexpr double strip_aspect = 26;
constexpr double strip_suction = 1.8;
constexpr double reattached_share = 0.3;
constexpr double reattachment_length = 1.05;
constexpr double beam_reattachment_length = 2.2;
constexpr double beam_peak = 0.47;
constexpr double beam_aspect = 1.8;
constexpr double slope_gain = 1.16;
constexpr double vortex_lift = 3.1;
constexpr double stall_sine = 0.47;
constexpr double stalled_share = 0.39;
constexpr double thin_until = 0.11;
constexpr double thick_from = 0.5;
constexpr double pressure_center_lead = 0.3;
constexpr double least_turn = 0.058;
constexpr double reach_per_area = 0.041;
constexpr double edge_cosine = 0.8;
constexpr double smooth_cosine = 0.92;

double rising(double value, double from, double to) { return smooth_step((value - from) / (to - from)); }

double suction_for_aspect(double aspect) {
  return base_suction * (1 + (strip_suction - 1) * (aspect - 1) / (aspect - 1 + strip_aspect));
}

/// `depth` is in widths, and `bluntness` is the nose's drag over a flat face's.
double suction_behind(double aspect, double depth, double bluntness) {
  const auto reattached = [&](double halfway) {
    return reattached_share + (1 - reattached_share) / (1 + depth * depth / (halfway * halfway));
  };
  const double compact = reattached(reattachment_length) * (round_base_share + (1 - round_base_share) * bluntness);
  const double critical = depth / 0.62;
  const double bell = 2 * critical / (1 + critical * critical);
  const double beam = reattached(beam_reattachment_length) * (1 + beam_peak * bluntness * bell * bell);
  return suction_for_aspect(aspect) * (compact + (beam - compact) * (aspect - 1) / (aspect - 1 + beam_aspect));
}

/// The mean pressure across a flat plate whose `aspect` is its span across this flow, squared, over its area.
double plate_pressure_at(double sine, double aspect, double broadside) {
  const double squared = aspect * aspect;
  const double slope = slope_gain * 2 * pi * aspect / (2 + std::sqrt(squared + 4));
  const double attached = (slope * std::sqrt(std::max(1 - sine * sine, 0.0)) + vortex_lift * sine) * sine;
  const double stall = stall_sine * (0.25 + 0.75 / (1 + squared / 6));
  const double left = stalled_share + (1 - stalled_share) / (1 + squared / 4);
  return attached + (broadside * (left + (1 - left) * sine) - attached) * rising(sine, 0.7 * stall, 1.3 * stall);
}

}  // namespace

struct HullLaw::Flow {
  double suction_per_sine;
  double suction_per_shoulder;
};

HullLaw::HullLaw(Span<Side> sides, const CompactBody& body, const V3d& middle, double drag_scale)
    : sides_(sides),
      body_(body),
      middle_(middle),
      drag_scale_(drag_scale),
      munk_axis_(munk_axis(body.proportions, body.volume)),
      thinness_(1 - rising(body.proportions.edges[0] / body.proportions.edges[1], thin_until, thick_from)) {
  // The flow follows a fold of less than about 30° into a side nearby.
  const double reach_squared = reach_per_area * body.area / drag_scale;
  for (std::size_t i = 0; i < sides.size; ++i) {
    const Side& own = sides[i];
    planform_ += own.area * std::abs(dot(own.normal, body.proportions.axes[0])) / 2;
    Symmetric3 turning;
    turning.add(own.turning, own.area);
    double near_area = 0;
    for (const Side& other : sides) {
      const double cosine = dot(own.normal, other.normal);
      if (!(cosine > edge_cosine)) continue;
      const V3d offset = other.center - own.center;
      const double far = (dot(offset, offset) + own.spread.trace() + other.spread.trace()) / reach_squared;
      const double weight = other.area * rising(cosine, edge_cosine, smooth_cosine) / ((1 + far) * (1 + far));
      near_area += weight;
      turning.add_square(other.normal - own.normal * cosine, weight);
    }
    bends_[i].add(turning, 1 / (0.75 * turning.trace() + least_turn * near_area));
  }
}

HullLaw::Flow HullLaw::flow_along(const V3d& direction, double* sines, double* shoulders) const {
  double frontal = 1e-30;
  double squares = 1e-30;
  double pushed = 1e-30;
  double round = 1e-30;
  double along = 0;
  for (std::size_t i = 0; i < sides_.size; ++i) {
    const double sine = sines[i] = dot(sides_[i].normal, direction);
    const double roundness = std::min(bends_[i].along(direction), 1 - sine * sine);
    const double straight = 1 - sine * sine - roundness;
    along += sides_[i].area * straight * straight;
    const double seen = sides_[i].area * std::max(sine, 0.0);
    shoulders[i] = roundness * std::min(4 * sine, 1.0);
    frontal += seen;
    squares += seen * sine;
    pushed += seen * sine * sine;
    round += seen * shoulders[i];
  }
  // The shoulders' suction takes back as much of the push on the nose as their area allows.
  const double wanted = peak_suction * round / (face_pressure * pushed);
  const double taken = wanted / std::sqrt(1 + wanted * wanted);

  const Proportions& p = body_.proportions;
  const double cosines[2] = {dot(p.axes[1], direction), dot(p.axes[2], direction)};
  const double longest_squared = std::max(p.edges[2] * p.edges[2] * (1 - cosines[1] * cosines[1]),
                                          p.edges[1] * p.edges[1] * (1 - cosines[0] * cosines[0]));
  const double aspect = std::max(longest_squared * drag_scale_ / frontal, 1.0);
  const double suction =
      suction_behind(aspect, along / (2 * frontal * (1 + 1 / aspect)), pushed * (1 - taken) / frontal);
  return {suction * frontal / squares, face_pressure * pushed * taken / round};
}

V6<double> HullLaw::plate_wrench(const V3d& direction) const {
  const Proportions& p = body_.proportions;
  const double cosines[3] = {dot(p.axes[0], direction), dot(p.axes[1], direction), dot(p.axes[2], direction)};
  const double sine = std::abs(cosines[0]);
  const double lengthwise =
      (cosines[2] * cosines[2] + 1e-12) / (cosines[1] * cosines[1] + cosines[2] * cosines[2] + 2e-12);
  const double long_aspect = p.edges[2] / p.edges[1];
  const double pressure = plate_pressure_at(sine, lengthwise / long_aspect + (1 - lengthwise) * long_aspect,
                                            face_pressure + suction_for_aspect(long_aspect));
  const V3d chord = p.axes[1] * (cosines[1] * p.edges[1]) + p.axes[2] * (cosines[2] * p.edges[2]);
  const V3d lead =
      (p.axes[1] * (cosines[1] * p.edges[1] * p.edges[1]) + p.axes[2] * (cosines[2] * p.edges[2] * p.edges[2])) *
      (pressure_center_lead * (1 - sine) / (norm(chord) + 1e-9));
  const V3d force = p.axes[0] * ((cosines[0] < 0 ? 1 : -1) * pressure * planform_ * thinness_);
  return {force, cross(middle_ + lead, force)};
}

V6<double> HullLaw::wrench(const V3d& direction) const {
  double sines[Hull::most_sides];
  double shoulders[Hull::most_sides];
  const Flow flow = flow_along(direction, sines, shoulders);
  const V3d& across = body_.proportions.axes[0];
  V6<double> sum = {{}, cross(direction, munk_axis_) * dot(direction, munk_axis_)};
  for (std::size_t i = 0; i < sides_.size; ++i) {
    const Side& side = sides_[i];
    const double sine = sines[i];
    const double pressure =
        sine > 0 ? (face_pressure * sine + flow.suction_per_sine) * sine - flow.suction_per_shoulder * shoulders[i] : 0;
    // A plate's own load replaces the push across its plane.
    const V3d push = (side.normal - across * (thinness_ * dot(side.normal, across))) * pressure;
    const V3d force = (push + (direction - side.normal * sine) * friction) * -side.area;
    sum = sum + V6<double>{force, cross(side.center, force)};
  }
  return thinness_ > 0 ? sum + plate_wrench(direction) : sum;
}

double HullLaw::mean_pressure() const {
  constexpr double block_pressure = 0.52;
  constexpr double plate_pressure = 0.8;
  return block_pressure + (plate_pressure - block_pressure) * thinness_;
}

}  // namespace aerobake::detail
