#include "model/compact.hpp"

#include <algorithm>

#include "math/exact.hpp"

namespace aerobake::detail {
namespace {
/// Thickness over width at which a body stops being a plate, and at which it has become a block. Chosen by trial.
constexpr double plate_until = 0.1;
constexpr double block_from = 0.5;

/// The torque that keeps a body tumbling, over the damping of its strips. For a plate, thin-aerofoil theory gives no
/// damping of pitch about the middle of the chord, so the relief is a little over 1 and lets a flutter grow. The drive
/// stands for the late stall of a turning plate. It is as strong as still lets a card that is dropped flat flutter.
constexpr double plate_relief = 1.13;
constexpr double plate_drive = 4;
/// A block's sharp edges shed vortices that keep it turning. Chosen so that few shards hang in one attitude.
constexpr double block_relief = 3.6;

/// The speed of an edge over the airspeed at which those torques have fallen to half. For plates it is chosen so
/// that plates settle at 0.4 to 0.7, and longer ones higher.
constexpr double square_edge_speed = 0.53;
constexpr double block_edge_speed = 0.15;

/// A plate whose centre of mass lies this many widths off its middle glides or spins like a seed, and does not tumble.
constexpr double balanced_until = 0.12;
constexpr double unbalanced_from = 0.3;

/// Thin-aerofoil theory's circulation of π c² ω / 4 gives an endless strip π, and Smith (1970) measured a lift of
/// twice the edge's speed ratio, which is a gain of 2. A third less keeps shards from gliding too well.
constexpr double square_paddle_gain = 0.65;

/// From 1 for a square to 2 for an endless strip: the air's way round the ends of a span grows less important.
double span_factor(double aspect) { return 2 * aspect / (aspect + 1); }

double balance_of(const V3d& imbalance, double width) {
  return 1 - smooth_step((norm(imbalance) / width - balanced_until) / (unbalanced_from - balanced_until));
}

double mix(double from, double to, double share) { return from + (to - from) * share; }

}  // namespace

Proportions::Proportions(const Symmetric3& inertia) {
  Symmetric3 spread;
  spread.add(inertia, -1, inertia.trace() / 2);
  const Eigenvectors principal = eigenvectors_of(spread);
  for (int i = 0; i < 3; ++i) {
    axes[i] = principal.axes[i];
    edges[i] = std::sqrt(12 * std::max(principal.values[i], 1e-12 * inertia.trace()));
  }
  flatness = 1 - smooth_step((edges[0] / edges[1] - plate_until) / (block_from - plate_until));
}

Tumble plate_tumble(const V3d& normal, double width, double aspect, double damping, const V3d& imbalance) {
  const double balance = balance_of(imbalance, width);
  return {normal, mix(1, plate_relief, balance) * damping, plate_drive * damping * balance,
          width / 2 / (square_edge_speed * std::sqrt(span_factor(aspect)))};
}

Tumble compact_tumble(const CompactBody& body) {
  const Proportions& p = body.proportions;
  // A body tumbles about its length, where its inertia is least.
  const double damping = std::max(body.spin_damping.along(p.axes[2]), 0.0);
  // Nothing may drive a spin about the thickness harder than that one, or a wheel would spin up.
  const double round = damping > 0 ? 1 - body.spin_damping.along(p.axes[0]) / damping : 0;
  const double flat = clamped(round, p.flatness, 1.0);
  const Tumble plate =
      plate_tumble(p.axes[0] * std::sqrt(flat), p.edges[1], p.edges[2] / p.edges[1], damping, body.imbalance);
  const double block = mix(plate_relief, block_relief, balance_of(body.imbalance, p.edges[1])) * damping;
  return {plate.plate, mix(block, plate.relief, p.flatness), plate.drive * p.flatness,
          mix(p.edges[1] / 2 / block_edge_speed, plate.limit, p.flatness)};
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
