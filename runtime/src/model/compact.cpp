#include "model/compact.hpp"

#include <algorithm>

#include "model/plate.hpp"

namespace aerobake::detail {
namespace {

/// The gains of `Autorotation`, over the pitch damping that a sum over strips gives. Thin-aerofoil theory has no
/// damping of pitch about mid-chord, so a plate's cross-flow gain is a little over 1, which lets a flutter grow. Its
/// pitch gain stands for dynamic stall, and is the largest at which a card that is dropped flat still flutters.
constexpr double plate_cross_flow = 1.13;
constexpr double plate_pitch = 4;
/// A block's sharp edges shed vortices that keep it turning. Chosen so that few shards hang in one attitude.
constexpr double block_cross_flow = 4.4;

/// The speed of an edge over the airspeed at which those torques have fallen to half. For plates it is chosen so
/// that plates settle at 0.4 to 0.7, and longer ones higher.
constexpr double square_edge_speed = 0.53;
constexpr double block_edge_speed = 0.13;

/// A plate whose centre of mass lies this many widths off its middle glides or spins like a seed, and does not tumble.
constexpr Interval unbalanced_by_offset = {0.12, 0.3};

/// Thin-aerofoil theory's circulation of π c² ω / 4 gives an endless strip π, and Smith (1970) measured a lift of
/// twice the edge's speed ratio, which is a gain of 2. A third less keeps shards from gliding too well.
constexpr double square_paddle_gain = 0.62;

/// From 1 for a square to 2 for an endless strip: the flow round the tips matters less as the span grows.
double span_factor(double aspect) { return 2 * aspect / (aspect + 1); }

double balance_of(const V3d& imbalance, double width) {
  return 1 - smooth_step(norm(imbalance) / width, unbalanced_by_offset);
}

}  // namespace

Proportions::Proportions(const Symmetric3& spread) {
  const Eigenvectors principal = eigenvectors_of(spread);
  for (int i = 0; i < 3; ++i) {
    axes[i] = principal.axes[i];
    edges[i] = std::sqrt(12 * std::max(principal.values[i], 2e-12 * spread.trace()));
  }
  flatness = plate_share(edges[0] / edges[1]);
}

Autorotation plate_autorotation(const V3d& normal, double width, double aspect, double damping, const V3d& imbalance) {
  const double balance = balance_of(imbalance, width);
  return {normal, lerp(1, plate_cross_flow, balance) * damping, plate_pitch * damping * balance,
          width / 2 / (square_edge_speed * std::sqrt(span_factor(aspect)))};
}

Autorotation compact_autorotation(const CompactBody& body) {
  const Proportions& p = body.proportions;
  // A body tumbles about its length, where its inertia is least.
  const double damping = std::max(body.spin_damping.along(p.axes[2]), 0.0);
  // Nothing may drive a spin about the thickness harder than that one, or a wheel would spin up.
  const double round = damping > 0 ? 1 - body.spin_damping.along(p.axes[0]) / damping : 0;
  const double flat = clamped(round, p.flatness, 1.0);
  const Autorotation plate =
      plate_autorotation(p.axes[0] * std::sqrt(flat), p.edges[1], p.edges[2] / p.edges[1], damping, body.imbalance);
  const double block = lerp(plate_cross_flow, block_cross_flow, balance_of(body.imbalance, p.edges[1])) * damping;
  return {plate.plate, lerp(block, plate.cross_flow, p.flatness), plate.pitch * p.flatness,
          lerp(p.edges[1] / 2 / block_edge_speed, plate.fade_length, p.flatness)};
}

double paddle_gain(double aspect) { return square_paddle_gain * span_factor(aspect); }

Symmetric3 compact_lift(const CompactBody& body) {
  const Proportions& p = body.proportions;
  Symmetric3 lift;
  lift.add({}, 0, magnus_gain * body.volume);
  const double plate_area =
      body.area * p.edges[1] * p.edges[2] / (p.edges[1] * p.edges[2] + p.edges[0] * (p.edges[1] + p.edges[2]));
  for (int span = 1; span < 3; ++span) {
    const double chord = p.edges[3 - span];
    lift.add_square(p.axes[span], p.flatness * paddle_gain(p.edges[span] / chord) * plate_area * chord / 4);
  }
  return lift;
}

V3d munk_axis(const Proportions& proportions, double volume) {
  // Munk's moment (1924) is the difference of two added masses. An ellipsoid's, over its volume, is close to
  // a / (1 − a), where a is that axis's share of the sum of the inverse edges.
  const double* e = proportions.edges;
  const auto added_mass = [&](int axis) { return 1 / (e[axis] * (1 / e[0] + 1 / e[1] + 1 / e[2]) - 1); };
  return proportions.axes[2] * std::sqrt(std::max(2 * volume * (added_mass(1) - added_mass(2)), 0.0));
}

}  // namespace aerobake::detail
