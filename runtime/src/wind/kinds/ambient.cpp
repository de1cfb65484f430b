// Wind that is everywhere, with a profile over height and gusts.
#include "simd/baseline.hpp"
#include "wind/columns.hpp"
#include "wind/kinds/kind.hpp"

namespace aerobake {
namespace detail {
namespace {

/// Its knots are the profile.
struct AmbientData {
  Vec3 velocity;
  GustWaves gust;
};

void blow_ambient(const Slot& slot, const V3d& origin, float strength, WindRun& run) {
  using F = Baseline<struct AmbientTag>::Lanes;
  const auto& ambient = data_of<AmbientData>(*slot.volume);
  const std::size_t count = run.chosen_count;
  const V3d travel = vector_of<double>(ambient.velocity) * run.query.time;
  GustJob job;
  float heights[wind_run];
  for (std::size_t k = 0; k < in_whole_blocks(count); ++k) {
    const V3d point = run.point(run.chosen[k < count ? k : 0]) - origin;
    heights[k] = static_cast<float>(point.y);
    job.carried[0][k] = point.x - travel.x;
    job.carried[1][k] = point.y - travel.y;
    job.carried[2][k] = point.z - travel.z;
  }
  for (std::size_t i = 0; i < gust_wave_count; ++i) {
    const GustWave& wave = ambient.gust.waves[i];
    job.turns_per_metre[0][i] = wave.turns_per_metre.x;
    job.turns_per_metre[1][i] = wave.turns_per_metre.y;
    job.turns_per_metre[2][i] = wave.turns_per_metre.z;
    job.turns_so_far[i] = double{wave.turns_per_second} * run.query.time;
    job.phase[i] = wave.phase;
  }
  job.count = count;
  if (ambient.gust.count > 0) run.query.kernels.find_sines(job);

  float winds[3][wind_run];
  const auto lanes_of = [](const Vec3& v) { return V3<F>{v.x, v.y, v.z}; };
  for (std::size_t k = 0; k < count; k += F::width) {
    V3<F> wind = lanes_of(ambient.velocity);
    for (std::size_t wave = 0; wave < ambient.gust.count; ++wave)
      wind = wind + lanes_of(ambient.gust.waves[wave].amplitude) * F::load(job.sines[wave] + k);
    wind = wind * curve_at(items_after<Knot>(ambient), {0, slot.volume->count}, F::load(heights + k)) * F(strength);
    wind.x.store(winds[0] + k);
    wind.y.store(winds[1] + k);
    wind.z.store(winds[2] + k);
  }
  for (std::size_t k = 0; k < count; ++k) run.add(run.chosen[k], {winds[0][k], winds[1][k], winds[2][k]});
}

Status validate_ambient(const Volume& volume) {
  return volume.count == 0 || data_of<AmbientData>(volume).gust.count > gust_wave_count ? Status::BadSize : Status::Ok;
}

AEROBAKE_COLD VolumeTraits traits_of_ambient(const Volume& volume) {
  constexpr float least_view = 100;
  constexpr float most_view = 2000;
  const auto& ambient = data_of<AmbientData>(volume);
  const Span<Knot> profile = {items_after<Knot>(ambient), volume.count};
  VolumeTraits result;
  result.view = clamped(profile[profile.size - 1].x, least_view, most_view);

  float greatest = 0;
  float steepest = 0;
  for (const Knot& knot : profile) {
    greatest = std::max(greatest, std::abs(knot.y));
    steepest = std::max(steepest, std::abs(knot.slope));
  }
  if (steepest > 0) result.feature = greatest / steepest;
  result.peak_speed = norm(vector_of<float>(ambient.velocity));
  for (const GustWave& wave : Span<GustWave>{ambient.gust.waves, ambient.gust.count})
    result.peak_speed += norm(vector_of<float>(wave.amplitude));
  result.peak_speed *= greatest;
  result.feature = std::min(result.feature, length_of(ambient.gust));
  return result;
}

}  // namespace

const VolumeFormat ambient_format = {sizeof(AmbientData), sizeof(Knot), validate_ambient};
const WindModel ambient_model = {WindPass::Ambient, blow_ambient, nullptr, traits_of_ambient};

AEROBAKE_COLD Volume* encode(const Ambient& ambient, const Encoder& encoder) {
  Volume* volume = encoder.start(WindKind::Ambient, knot_count(ambient.profile), {}, 1);
  if (volume == nullptr) return nullptr;
  volume->position = {};  // In mirrored axes it would be −0.
  auto& data = data_in<AmbientData>(volume);
  data.velocity = encoder.axes.to_authored(ambient.velocity);
  write_waves(ambient.gust, GustKind::Level, data.gust);
  write_knots(ambient.profile, 1, items_in<Knot>(data));
  include(volume, {0, 0, 0}, 1e30F);
  return volume;
}

}  // namespace detail

AEROBAKE_COLD WindComplaint check_volume(const Ambient& ambient) {
  detail::Checker c;
  c.vector("velocity", ambient.velocity);
  c.curve("profile", ambient.profile);
  c.gust(ambient.gust);
  return c.complaint;
}

}  // namespace aerobake
