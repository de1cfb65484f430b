// A stack of discs whose centres follow a bending curve. columns.hpp has its wind.
#include "wind/kinds/kind.hpp"

namespace aerobake {
namespace detail {
namespace {

constexpr std::uint32_t eddy_knots = sizeof(TornadoEddies) / sizeof(Knot);
static_assert(eddy_knots * sizeof(Knot) == sizeof(TornadoEddies));

/// Null for a tornado whose items end with its curves.
const TornadoEddies* eddies_of(const Volume& volume) {
  const auto& tornado = data_of<TornadoData>(volume);
  const std::uint32_t end = tornado.curves[UpByHeight].first + tornado.curves[UpByHeight].count;
  if (volume.count - end != eddy_knots) return nullptr;
  return reinterpret_cast<const TornadoEddies*>(items_after<Knot>(tornado) + end);
}

AEROBAKE_NOINLINE double orbit_sine(double turns) { return sine_of_turns(turns); }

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
    const double radius = tornado.orbit_radius[i];
    const double x = radius != 0 ? radius * orbit_sine(turns + 0.25) : 0;
    const double z = radius != 0 ? -radius * orbit_sine(turns) : 0;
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

void blow_tornado(const Slot& slot, const V3d& origin, float strength, WindRun& run) {
  ColumnJob job;
  job.volume = slot.volume;
  job.strength = strength;
  if (run.curved_slot != &slot) run.curve = center_curve(slot, run.query.time);
  run.curved_slot = &slot;
  job.curve = run.curve;
  job.eddies = eddies_of(*slot.volume);
  for (std::uint32_t i = 0; job.eddies != nullptr && i < job.eddies->gust.count; ++i) {
    const GustWave& wave = job.eddies->gust.waves[i];
    const double turns = double{wave.turns_per_second} * run.query.time + double{wave.phase};
    job.phases[i] = static_cast<float>(turns - static_cast<double>(floor_of(turns)));
  }
  run.add_column(job, origin);
}

AEROBAKE_COLD V3d center(const Slot& slot, float share, double time) {
  const CenterCurve curve = center_curve(slot, time);
  return {center_at(curve, CenterCurve::X, share), share * data_of<TornadoData>(*slot.volume).height,
          center_at(curve, CenterCurve::Z, share)};
}

AEROBAKE_COLD void outline_tornado(const Slot& slot, double time, const Outliner& out) {
  constexpr int layers = 24;
  const auto& tornado = data_of<TornadoData>(*slot.volume);
  const auto radius_at = [&](float share) {
    const Knot* knot = items_after<Knot>(tornado) + tornado.curves[Radius].first;
    for (std::uint32_t i = 1; i < tornado.curves[Radius].count && knot[1].x <= share; ++i) ++knot;
    return knot->y + knot->slope * std::max(share - knot->x, 0.0F);
  };
  for (int layer = 0; layer < layers; ++layer) {
    const float low = static_cast<float>(layer) / layers;
    const float high = static_cast<float>(layer + 1) / layers;
    out.add(WindSolid::Form::Frustum, center(slot, low, time), radius_at(low), center(slot, high, time),
            radius_at(high));
  }
}

AEROBAKE_COLD Status validate_tornado(const Volume& volume) {
  for (const KnotRange& range : data_of<TornadoData>(volume).curves) {
    if (range.count == 0 || std::uint64_t{range.first} + range.count > volume.count) return Status::BadIndex;
  }
  const TornadoEddies* eddies = eddies_of(volume);
  return eddies != nullptr && eddies->gust.count > gust_wave_count ? Status::BadSize : Status::Ok;
}

AEROBAKE_COLD VolumeTraits traits_of_tornado(const Volume& volume) {
  const auto& tornado = data_of<TornadoData>(volume);
  VolumeTraits result;
  result.color = 0xC678FF;
  result.lag = tornado.top_lag;
  // A funnel may end in a point, which holds too little wind to count.
  float narrowest = tornado.height;
  const KnotRange radii = tornado.curves[Radius];
  for (const Knot& knot : Span<Knot>{items_after<Knot>(tornado) + radii.first, radii.count}) {
    if (knot.y > 0) narrowest = std::min(narrowest, knot.y);
  }
  result.feature = narrowest / volume.sharpness;
  if (const TornadoEddies* eddies = eddies_of(volume)) {
    result.feature = std::min(result.feature, length_of(eddies->gust));
    if (eddies->ground_layer > 0) result.feature = std::min(result.feature, eddies->ground_layer);
  }
  for (std::size_t i = 0; i < 3; ++i) {
    if (tornado.orbit_radius[i] > 0) result.period = std::max(result.period, std::abs(tornado.orbit_period[i]));
  }
  return result;
}

}  // namespace

const VolumeFormat tornado_format = {sizeof(TornadoData), sizeof(Knot), validate_tornado};
const WindModel tornado_model = {WindPass::Columns, blow_tornado, outline_tornado, traits_of_tornado, center};

AEROBAKE_COLD Volume* encode(const Tornado& tornado, const Encoder& encoder) {
  const Curve curves[] = {tornado.radius, tornado.tangential, tornado.radial,
                          tornado.up,     tornado.by_height,  tornado.up_by_height};
  const float scales[] = {1, tornado.tangential_speed, tornado.radial_speed, tornado.up_speed, 1, 1};
  std::size_t count = 0;
  for (const Curve& curve : curves) count += knot_count(curve);
  const bool has_eddies = tornado.ground_layer > 0 || tornado.gust.strength > 0;
  Volume* volume =
      encoder.start(WindKind::Tornado, count + (has_eddies ? eddy_knots : 0), tornado.base, tornado.falloff);
  if (volume == nullptr) return nullptr;

  auto& data = data_in<TornadoData>(volume);
  Knot* knots = items_in<Knot>(data);
  for (std::uint32_t i = 0, first = 0; i < TornadoCurveCount; first += data.curves[i++].count) {
    data.curves[i] = {first, static_cast<std::uint32_t>(knot_count(curves[i]))};
    write_knots(curves[i], scales[i], knots + first);
  }
  if (has_eddies) {
    auto& eddies = *reinterpret_cast<TornadoEddies*>(knots + count);
    eddies.ground_layer = tornado.ground_layer;
    write_waves(tornado.gust, GustKind::EveryWay, eddies.gust);
  }
  data.height = tornado.height;
  data.spin = tornado.spin;
  data.top_lag = tornado.top_lag;
  float sway = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    data.orbit_radius[i] = tornado.orbits[i].radius;
    data.orbit_period[i] = tornado.orbits[i].radius > 0 ? tornado.orbits[i].period : 1;
    sway = std::max(sway, tornado.orbits[i].radius);
  }
  float widest = 0;
  for (std::size_t i = 0; i < data.curves[Radius].count; ++i) widest = std::max(widest, knots[i].y);
  bound_column(volume, widest + sway, tornado.height);
  return volume;
}

}  // namespace detail

AEROBAKE_COLD WindComplaint check_volume(const Tornado& tornado) {
  detail::Checker c;
  c.vector("base", tornado.base);
  c.positive("height", tornado.height);
  c.curve("radius", tornado.radius);
  float widest = tornado.radius.count == 0 ? 1 : 0;
  for (std::size_t i = 0; i < tornado.radius.count && !c.complaint; ++i) {
    c.not_negative("radius", tornado.radius.points[i].y);
    widest += tornado.radius.points[i].y;
  }
  c.require(widest > 0, "radius", "must be above zero");
  c.number("spin", tornado.spin);
  c.number("tangential_speed", tornado.tangential_speed);
  c.number("radial_speed", tornado.radial_speed);
  c.number("up_speed", tornado.up_speed);
  c.curve("tangential", tornado.tangential);
  c.curve("radial", tornado.radial);
  c.curve("up", tornado.up);
  c.curve("by_height", tornado.by_height);
  c.curve("up_by_height", tornado.up_by_height);
  for (const Orbit& orbit : tornado.orbits) {
    c.require(orbit.radius >= 0 && orbit.radius < 3e7F, "orbits",
              "must each have a finite radius that is not negative");
    c.require(std::abs(orbit.period) < 3e7F && (orbit.radius == 0 || std::abs(orbit.period) > 1e-6F), "orbits",
              "must each have a finite period that is not zero");
  }
  c.not_negative("top_lag", tornado.top_lag);
  c.share("falloff", tornado.falloff);
  c.not_negative("ground_layer", tornado.ground_layer);
  // A C program may leave the whole gust as zeros.
  if (tornado.gust.strength != 0) c.gust(tornado.gust);
  return c.complaint;
}

}  // namespace aerobake
