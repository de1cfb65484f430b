// Gusts as a sum of plane waves, which ambient wind and tornadoes store alike.
#pragma once

#include "aerobake/wind_volumes.hpp"

namespace aerobake::detail {

constexpr std::size_t gust_wave_count = 8;

struct GustWave {
  Vec3 turns_per_metre;
  float turns_per_second, phase;
  Vec3 amplitude;
};

struct GustWaves {
  std::uint32_t count;
  GustWave waves[gust_wave_count];
};

/// The weather's gusts are mostly level, and a tornado's go every way.
enum class GustKind { Level, EveryWay };

/// `out` starts as zeros, and stays so for a gust without strength.
void write_waves(const Gust& gust, GustKind kind, GustWaves& out);
/// The `Gust::length` that they were made from, or infinity if there are none.
float length_of(const GustWaves& gust);

}  // namespace aerobake::detail
