// Elementary functions from exactly rounded operations alone. The C library's differ between platforms.
#pragma once

#include <cmath>
#include <cstdint>

namespace aerobake::detail {

constexpr double pi = 3.14159265358979323846;

/// The largest integer not above `value`; 0 for NaN and beyond ±2^62.
inline std::int64_t floor_of(double value) {
  if (!(value > -4e18 && value < 4e18)) return 0;
  const auto whole = static_cast<std::int64_t>(value);
  return whole - (static_cast<double>(whole) > value ? 1 : 0);
}

/// sin(2π turns), within 1e-9.
inline double sine_of_turns(double turns) {
  const double within = turns - static_cast<double>(floor_of(turns + 0.25));  // −0.25 to 0.75
  const double x = 2 * pi * (within < 0.5 - within ? within : 0.5 - within);
  const double s = x * x;
  return x * (1 + s * (-1.0 / 6 +
                       s * (1.0 / 120 +
                            s * (-1.0 / 5040 + s * (1.0 / 362880 + s * (-1.0 / 39916800 + s * (1.0 / 6227020800)))))));
}

/// The angle from −π/2 to π/2 that has this sine and cosine, within 1e-9.
inline double angle_of(double sine, double cosine) {
  // The tangent of a half, a quarter and an eighth of it, and then the series.
  double t = sine / (1 + cosine);
  for (int i = 0; i < 2; ++i) t /= 1 + std::sqrt(1 + t * t);
  const double s = t * t;
  return 8 * t * (1 - s * (1.0 / 3 - s * (1.0 / 5 - s * (1.0 / 7 - s * (1.0 / 9 - s * (1.0 / 11))))));
}

/// e^−x for x ≥ 0, within 1e-9. 1 for x < 0.
inline double decay_of(double x) {
  if (!(x < 40)) return 0;
  const double y = x > 0 ? x / 256 : 0;
  double result = 1 - y * (1 - y * (1.0 / 2 - y * (1.0 / 6 - y * (1.0 / 24 - y * (1.0 / 120 - y * (1.0 / 720))))));
  for (int i = 0; i < 8; ++i) result *= result;
  return result;
}

/// Smoothstep: 0 up to 0, and 1 from 1. 0 for NaN.
template <class Number>
Number smooth_step(Number x) {
  const Number above = x > 0 ? x : 0;
  const Number t = above < 1 ? above : 1;
  return t * t * (3 - 2 * t);
}

struct Interval {
  double from, to;
};
/// Smoothstep from 0 at the interval's start to 1 at its end.
inline double smooth_step(double x, Interval edges) {
  return smooth_step((x - edges.from) * (1 / (edges.to - edges.from)));
}

inline double lerp(double from, double to, double share) { return from + (to - from) * share; }

}  // namespace aerobake::detail
