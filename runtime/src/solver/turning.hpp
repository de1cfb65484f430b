// What the turning kinds have beyond the linear ones: a box's series, and the torque that keeps a body tumbling.
// docs/debris.md gives the reasons and the measurements.
#pragma once

#include "model/series.hpp"
#include "solver/box.hpp"

namespace aerobake::detail {

/// A harmonic of 1, as a weight. It leaves room for rounding below 2^15.
constexpr float whole_harmonic = 32000;

/// The torque of straight flight reverses twice in each turn of a tumble. Taken at one instant of a long step, it locks
/// the tumble to the tick, at half a turn in each. This is the share of it that is left in its mean over the step: the
/// mollified impulse of García-Archilla, Sanz-Serna and Skeel (1998).
template <class F>
AEROBAKE_INLINE F steady_share(const Block<F>& block, F dt) {
  const V3<F>& v = block.motion.linear;
  const V3<F> across = cross(v, block.motion.angular) * (block.speed * dt / block.length * F(0.31830989F));
  const F left = max(F(1.0F) - dot(across, across) / max(dot(v, v), F(tiny)), F(0.0F));
  return by_shape(block.is_turning(), left * left, F(1.0F));
}

/// The series of each lane's box, along the unit vector `direction`. The harmonics are worked out across lanes, and
/// then weigh each body's own rows of bytes.
template <class Rows, class F>
AEROBAKE_INLINE void sum_series(const Block<F>& block, const V3<F>& direction, float (&rows)[F::width][8]) {
  F terms[series_terms];
  harmonics(direction, F(whole_harmonic), terms);
  std::uint32_t weights[series_terms / 2][F::width];
  AEROBAKE_UNROLL
  for (int pair = 0; pair < series_terms / 2; ++pair) store_pair(terms[2 * pair], terms[2 * pair + 1], weights[pair]);

  for (int lane = 0; lane < F::width; ++lane) {
    const ShapeHeader& header = block.header(lane);
    const auto* pairs = reinterpret_cast<const std::int8_t*>(block.shape[lane]) + turning_bytes +
                        (header.encoding == Encoding::Float32 ? ShapeOffsets<4>::scales : ShapeOffsets<2>::scales);
    if (AEROBAKE_UNLIKELY(header.kind != ShapeKind::TurningBox)) {
      Rows::template series<0>(pairs, &weights[0][lane], F::width, rows[lane]);
    } else if (AEROBAKE_UNLIKELY(header.spin_cells == least_degree)) {
      Rows::template series<term_pairs(least_degree)>(pairs, &weights[0][lane], F::width, rows[lane]);
    } else {
      Rows::template series<term_pairs(most_degree)>(pairs, &weights[0][lane], F::width, rows[lane]);
    }
  }
}

/// `speeds` is S V.
template <class F>
AEROBAKE_INLINE V6<F> series_wrench(const float (&rows)[F::width][8], const Coefficients<F>& coefficients, F speeds,
                                    F steady) {
  F sums[8];
  gather8([&](int lane) { return reinterpret_cast<const char*>(rows[lane]); }, sums);
  const F gain = speeds * F(1 / (127 * whole_harmonic));
  const V6<F> sum = V6<F>::from(sums);
  return {sum.linear * (gain * coefficients.turning[turning_value::ForceScale]),
          sum.angular * (gain * steady * coefficients.turning[turning_value::TorqueScale])};
}

/// A torque along the spin, and the drag that pays for it. The middle of the surface moves at `speed` along d.
///
/// With a the plate's normal, the axis of roll is t = d − (a·d) a, and that of pitch is
/// e = a × d. The *relief* acts on the spin without its parts along t and a, so it never lessens the damping of roll,
/// nor spins a plate like a wheel. The *drive* acts on pitch alone, and is gone broadside, so a small flutter stays
/// one. Both fade as the edge's speed nears the air's. For a block, a is zero.
template <class F>
AEROBAKE_INLINE V6<F> tumble_wrench(const V3<F>& d, F speed, const V3<F>& spin, const Coefficients<F>& coefficients,
                                    F steady) {
  const F* values = coefficients.turning;
  const V3<F> a = {values[turning_value::Plate], values[turning_value::Plate + 1], values[turning_value::Plate + 2]};
  const F sine = dot(a, d);
  const V3<F> t = d - a * sine;
  const V3<F> without_roll = spin - t * dot(t, spin);
  const V3<F> in_plane = without_roll - a * dot(a, without_roll);
  const F limit = values[turning_value::Limit];
  const F fade = speed * speed / (speed * speed + abs(dot(in_plane, without_roll)) * (limit * limit));

  const V3<F> e = cross(a, d);
  // What is not `steady` takes the means over a turn: a half for the square of the sine, and 3/8 for |e|⁴.
  const F passing = F(1.0F) - steady;
  const F drive = values[turning_value::DriveRoot] * values[turning_value::DriveRoot];
  const F broadside = sine * sine * steady + dot(a, a) * (passing * F(0.5F));
  const F relief = (values[turning_value::ReliefRoot] * values[turning_value::ReliefRoot]) *
                       (F(1.0F) - values[turning_value::BroadsideDamping] * broadside) +
                   drive * (passing * F(0.375F));
  const V3<F> torque = (in_plane - t * dot(t, in_plane)) * relief + e * (dot(e, spin) * (dot(e, e) * (drive * steady)));
  return {d * (dot(torque, spin) * -fade), torque * (speed * fade)};
}

}  // namespace aerobake::detail
