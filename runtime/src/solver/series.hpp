// A turning box's series: the spherical harmonics that give it stall, and the torque of straight flight.
#pragma once

#include "model/series.hpp"
#include "solver/box.hpp"

namespace aerobake::detail {

/// A harmonic of 1, as a weight. It leaves room for rounding below 2^15.
constexpr float whole_harmonic = 32000;

/// The series of each lane's box, along the unit vector `direction`. The harmonics are worked out across lanes, and
/// then weigh each body's own rows of bytes.
template <class Rows, class F>
AEROBAKE_INLINE void sum_series(const ShapeLanes<F>& block, const V3<F>& direction, float (&rows)[F::width][8]) {
  F terms[series_terms];
  harmonics(direction, F(whole_harmonic), terms);
  std::uint32_t weights[series_terms / 2][F::width];
  AEROBAKE_UNROLL_TIGHT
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

/// `speeds` is the surface's speed times the airspeed. `instant_weight` is that of turn_average.hpp.
template <class F>
AEROBAKE_INLINE V6<F> series_wrench(const float (&rows)[F::width][8], const Coefficients<F>& coefficients, F speeds,
                                    F instant_weight) {
  F sums[8];
  gather8([&](int lane) { return reinterpret_cast<const char*>(rows[lane]); }, sums);
  const F gain = speeds * F(1 / (127 * whole_harmonic));
  const V6<F> sum = V6<F>::from(sums);
  return {sum.linear * (gain * coefficients.turning[turning_value::ForceScale]),
          sum.angular * (gain * instant_weight * coefficients.turning[turning_value::TorqueScale])};
}

}  // namespace aerobake::detail
