// What storms and tornadoes hand to the SIMD kernel of columns.hpp.
#pragma once

#include "bank/wind_layout.hpp"
#include "wind/curve.hpp"
#include "wind/gust.hpp"

namespace aerobake::detail {

/// Points are queried in runs of this many.
constexpr std::size_t wind_run = 128;

struct StormData {
  float radius, height, spin;
  Vec3 velocity;
};

enum TornadoCurve { Radius, Tangential, Radial, Up, ByHeight, UpByHeight, TornadoCurveCount };

/// The tangential, radial and up curves have their speeds multiplied in.
struct TornadoData {
  KnotRange curves[TornadoCurveCount];
  float height, spin, top_lag;
  float orbit_radius[3];
  float orbit_period[3];
};

/// Follows the last curve's knots, in a tornado that has a ground layer or gusts.
struct TornadoEddies {
  float ground_layer;
  GustWaves gust;
};

/// A tornado's centre and its velocity at one time, relative to the base: a cubic for each half of the height.
struct CenterCurve {
  enum Quantity { X, Z, VelocityX, VelocityZ, Quantities };
  float terms[2][Quantities][4];
  float rise;
};

/// Points in one storm or tornado. The kernel replaces each position with the wind there.
struct ColumnJob {
  const Volume* volume;
  float strength;
  CenterCurve curve;
  const TornadoEddies* eddies;    ///< May be null.
  float phases[gust_wave_count];  ///< Of its waves at this time, in turns.
  std::size_t count;              ///< The arrays hold finite values up to the next multiple of 8.
  float x[wind_run], y[wind_run], z[wind_run], spin[wind_run];
};

}  // namespace aerobake::detail
