#include "wind/gust.hpp"

#include "math/exact.hpp"
#include "wind/model.hpp"

namespace aerobake::detail {
namespace {

constexpr double longest_wave_turns = 0.62;  ///< In one `Gust::length`.

/// Sebastiano Vigna's SplitMix64, as numbers from −1 to 1.
class SeededNumbers {
 public:
  explicit SeededNumbers(std::uint64_t seed) : state_(seed) {}

  double next() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return static_cast<double>((z ^ (z >> 31)) >> 11) * 0x1p-52 - 1;
  }
  V3d direction() {
    for (;;) {
      const V3d v = {next(), next(), next()};
      if (const double length = norm(v); length > 0.1 && length < 1) return v * (1 / length);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace

/// Plane waves from 1.6 to 0.3 lengths, each moving the air across its own direction, so that gusts neither
/// gather nor thin the air. Shorter waves are weaker, and change sooner.
void write_waves(const Gust& gust, GustKind kind, GustWaves& out) {
  if (!(gust.strength > 0)) return;
  SeededNumbers random(gust.seed);
  double frequency = longest_wave_turns;
  double amplitude = 1;
  double power = 0;
  for (GustWave& wave : out.waves) {
    const V3d along = random.direction();
    const V3d tilt = random.direction() * 0.5 + V3d{0, kind == GustKind::Level ? 1.0 : 0.0, 0};
    const V3d across = cross(along, tilt) * amplitude;
    const double pace = frequency * (1 + 0.3 * random.next()) / double{gust.period};
    wave = {to_vec3(along * (frequency / double{gust.length})), static_cast<float>(pace),
            static_cast<float>(random.next()), to_vec3(across)};
    power += dot(across, across) / 2;
    frequency *= 1.27;
    amplitude *= 0.85;
  }
  const auto scale = static_cast<float>(double{gust.strength} / std::sqrt(power));
  for (GustWave& wave : out.waves) wave.amplitude = to_vec3(vector_of<float>(wave.amplitude) * scale);
  out.count = gust_wave_count;
}

float length_of(const GustWaves& gust) {
  if (gust.count == 0) return no_feature;
  return static_cast<float>(longest_wave_turns / norm(vector_of<double>(gust.waves[0].turns_per_metre)));
}

}  // namespace aerobake::detail
