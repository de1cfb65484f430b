#include <algorithm>

#include "wind/state.hpp"

namespace aerobake::detail {

V3d Slot::lag_at(double time) const {
  const double seconds = volume->kind == WindKind::Tornado ? data_of<TornadoData>(*volume).top_lag : 0.0F;
  if (!(seconds > 0)) return {0, 0, 0};
  const V3d steady = velocity * -seconds;
  return steady + (lag - steady) * decay_of((time - moved_at) / seconds);
}

/// Two cubic Béziers whose control points stand at sixths of the height, so that height is their parameter.
CenterCurve center_curve(const Slot& slot, double time) {
  const auto& tornado = data_of<TornadoData>(*slot.volume);
  const V3d lag = slot.lag_at(time);
  const V3d top_velocity = tornado.top_lag > 0 ? lag * (-1 / double{tornado.top_lag}) : slot.velocity;
  const double base[] = {0, 0, slot.velocity.x, slot.velocity.z};
  const double top[] = {lag.x, lag.z, top_velocity.x, top_velocity.z};

  double orbits[3][CenterCurve::Quantities];
  constexpr double orbit_heights[] = {1.0 / 6, 2.0 / 6, 4.0 / 6};
  for (int i = 0; i < 3; ++i) {
    const double turns = time / double{tornado.orbit_period[i]};
    const double rate = 2 * pi / double{tornado.orbit_period[i]};
    const double x = double{tornado.orbit_radius[i]} * sine_of_turns(turns + 0.25);
    const double z = -double{tornado.orbit_radius[i]} * sine_of_turns(turns);
    const double own[] = {x, z, rate * z, -rate * x};
    for (int q = 0; q < CenterCurve::Quantities; ++q)
      orbits[i][q] = base[q] + (top[q] - base[q]) * orbit_heights[i] + own[q];
  }

  CenterCurve curve = {};
  curve.rise = static_cast<float>(slot.velocity.y);
  for (int q = 0; q < CenterCurve::Quantities; ++q) {
    const double controls[] = {base[q],      orbits[0][q],
                               orbits[1][q], (orbits[1][q] + orbits[2][q]) / 2,
                               orbits[2][q], (orbits[2][q] + top[q]) / 2,
                               top[q]};
    for (std::size_t half = 0; half < 2; ++half) {
      const double* p = controls + 3 * half;
      const double terms[] = {p[0], 3 * (p[1] - p[0]), 3 * (p[0] - 2 * p[1] + p[2]), p[3] - p[0] + 3 * (p[1] - p[2])};
      std::copy_n(terms, 4, curve.terms[half][q]);
    }
  }
  return curve;
}

float center_at(const CenterCurve& curve, CenterCurve::Quantity quantity, float share) {
  const float* term = curve.terms[share < 0.5F ? 0 : 1][quantity];
  const float t = 2 * share - (share < 0.5F ? 0.0F : 1.0F);
  return term[0] + t * (term[1] + t * (term[2] + t * term[3]));
}

}  // namespace aerobake::detail
