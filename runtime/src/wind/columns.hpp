// Storms and tornadoes, after Jacques Kerner's account of Just Cause 4. Written once over the SIMD layer.
#pragma once

#include "math/vectors.hpp"
#include "wind/column_job.hpp"

namespace aerobake::detail {

template <class F>
AEROBAKE_INLINE F smooth_lanes(F x) {
  const F t = min(max(x, F(0.0F)), F(1.0F));
  return t * t * (F(3.0F) - (t + t));
}

/// A sum of clamped ramps, which needs no search.
template <class F>
AEROBAKE_INLINE F curve_at(const Knot* knots, KnotRange range, F x) {
  const Knot* knot = knots + range.first;
  F y(knot->y);
  for (const Knot* last = knot + range.count - 1; knot != last; ++knot) {
    y = y + (min(max(x, F(knot[0].x)), F(knot[1].x)) - F(knot->x)) * F(knot->slope);
  }
  return y;
}

/// Fades toward the rim, under the top, and below the base. Both arguments are shares.
template <class F>
AEROBAKE_INLINE F column_fade(const ColumnJob& job, F outward, F upward) {
  const F sharpness(job.volume->sharpness);
  const F one(1.0F);
  return smooth_lanes((one - outward) * sharpness) *
         smooth_lanes(min((one - upward) * sharpness, one + upward * sharpness)) * F(job.strength);
}

template <class F>
AEROBAKE_INLINE V3<F> storm_at(const ColumnJob& job, const V3<F>& p, F& spin) {
  const auto& storm = data_of<StormData>(*job.volume);
  const F fade = column_fade(job, sqrt(p.x * p.x + p.z * p.z) * F(1 / storm.radius), p.y * F(1 / storm.height));
  spin = F(storm.spin) * fade;
  return V3<F>{F(storm.velocity.x) + F(storm.spin) * p.z, F(storm.velocity.y),
               F(storm.velocity.z) - F(storm.spin) * p.x} *
         fade;
}

/// sin 2π `turns`, within 0.001. It is 0 where a float holds no fraction.
template <class F>
AEROBAKE_INLINE F sine_lanes(F turns) {
  const F size = min(abs(turns), F(0x1p23F));
  const F part = size - truncate(size);
  const F u = F(1.0F) - (part + part);
  const F s = u * u;
  return select(turns < F(0.0F), -u, u) * (F(1.0F) - s) * (F(3.1395F) + s * (F(-1.9983F) + s * F(0.4361F)));
}

/// Adds a tornado's gusts to its wind. Then the ground stops the air that would cross it, and slows the rest.
template <class F>
AEROBAKE_INLINE void add_eddies(const ColumnJob& job, const V3<F>& p, V3<F>& wind, F& spin) {
  constexpr float level_share_at_ground = 0.8F;
  const auto& [ground_layer, gust] = *job.eddies;
  for (std::uint32_t i = 0; i < gust.count; ++i) {
    const Vec3& k = gust.waves[i].turns_per_metre;
    const Vec3& a = gust.waves[i].amplitude;
    wind = wind + V3<F>{a.x, a.y, a.z} * sine_lanes(dot(p, V3<F>{k.x, k.y, k.z}) + F(job.phases[i]));
  }
  if (!(ground_layer > 0)) return;
  const F depth = F(1.0F) - min(max(p.y / F(ground_layer), F(0.0F)), F(1.0F));
  const F level = F(1.0F) - depth * depth * F(1 - level_share_at_ground);
  wind = {wind.x * level, wind.y * (F(1.0F) - depth * depth), wind.z * level};
  spin = spin * level;
}

template <class F>
AEROBAKE_INLINE V3<F> tornado_at(const ColumnJob& job, const V3<F>& p, F& spin) {
  const auto& tornado = data_of<TornadoData>(*job.volume);
  const Knot* knots = items_after<Knot>(tornado);
  const F upward = p.y * F(1 / tornado.height);
  const F h = min(max(upward, F(0.0F)), F(1.0F));

  const auto lower = h < F(0.5F);
  const F t = (h + h) - select(lower, F(0.0F), F(1.0F));
  F center[CenterCurve::Quantities];
  for (int q = 0; q < CenterCurve::Quantities; ++q) {
    const auto term = [&](int power) {
      return select(lower, F(job.curve.terms[0][q][power]), F(job.curve.terms[1][q][power]));
    };
    center[q] = term(0) + t * (term(1) + t * (term(2) + t * term(3)));
  }

  const F x = p.x - center[CenterCurve::X];
  const F z = p.z - center[CenterCurve::Z];
  const F distance = sqrt(x * x + z * z);
  const F radius = max(curve_at(knots, tornado.curves[Radius], h), F(1e-6F));
  const F outward = distance / radius;
  const F fade = column_fade(job, outward, upward);

  F curves[TornadoCurveCount];
  for (int which = Tangential; which < TornadoCurveCount; ++which)
    curves[which] = curve_at(knots, tornado.curves[which], which < ByHeight ? outward : h);

  // Dividing by at least 1% of the radius fades the terms along r̂ and t̂ out toward the axis.
  const F per_metre = curves[ByHeight] / max(distance, radius * F(0.01F));
  const F around = curves[Tangential] * per_metre + F(tornado.spin);
  const F away = curves[Radial] * per_metre;
  spin = F(tornado.spin) * fade;
  V3<F> wind = {around * z + away * x + center[CenterCurve::VelocityX],
                curves[Up] * curves[UpByHeight] + F(job.curve.rise),
                away * z - around * x + center[CenterCurve::VelocityZ]};
  if (job.eddies != nullptr) add_eddies(job, p, wind, spin);
  return wind * fade;
}

template <class F>
void run_column(ColumnJob& job) {
  for (std::size_t i = 0; i < job.count; i += F::width) {
    const V3<F> p = {F::load(job.x + i), F::load(job.y + i), F::load(job.z + i)};
    F spin;
    const V3<F> velocity = job.volume->kind == WindKind::Storm ? storm_at(job, p, spin) : tornado_at(job, p, spin);
    velocity.x.store(job.x + i);
    velocity.y.store(job.y + i);
    velocity.z.store(job.z + i);
    spin.store(job.spin + i);
  }
}

}  // namespace aerobake::detail
