// Air thrown outward from a point, for a moment.
#include "wind/kinds/kind.hpp"

namespace aerobake {
namespace detail {
namespace {

struct BlastData {
  double birth, duration;
  float radius, speed;
};

struct BlastShare {
  double mean, rms;
};

/// Of the speed at birth, which falls as 1 − age², over the query's interval.
BlastShare share_of(const BlastData& blast, double time, double dt) {
  const double age = (time - blast.birth) / blast.duration;
  const double span = dt / blast.duration;
  if (!(age + span > age)) {
    const double now = age >= 0 && age < 1 ? 1 - age * age : 0;
    return {now, now};
  }
  const double from = clamped(age, 0.0, 1.0);
  const double half = (clamped(age + span, 0.0, 1.0) - from) / 2;
  // Integrated about the middle of the interval, so that a short one loses no digits.
  const double middle = from + half;
  const double mean = 1 - middle * middle - half * half / 3;
  const double variance = half * half * (4.0 / 3 * middle * middle + 4.0 / 45 * half * half);
  const double lasting = 2 * half / (age + span - age);
  return {mean * lasting, std::sqrt((mean * mean + variance) * lasting)};
}

void blow_blast(const Slot& slot, const V3d& origin, float strength, WindRun& run) {
  const auto& blast = data_of<BlastData>(*slot.volume);
  const BlastShare share = share_of(blast, run.query.time, run.query.dt);
  if (!(share.mean > 0)) return;
  Pulse* pulses = run.pulses();
  run.each_chosen([&](std::size_t i) {
    const V3f p = vector_of<float>(run.point(i) - origin);
    const float distance = norm(p);
    // The centre has no outward direction, so the wind fades within 1% of the radius from it.
    const float speed = blast.speed * strength * smooth_step(1 - distance / blast.radius);
    pulses[i].add(p * (speed / std::max(distance, 0.01F * blast.radius)), static_cast<float>(share.mean),
                  static_cast<float>(share.rms));
  });
}

AEROBAKE_COLD void outline_blast(const Slot& slot, double /*time*/, const Outliner& out) {
  const float radius = data_of<BlastData>(*slot.volume).radius;
  out.add(WindSolid::Form::Capsuloid, {0, 0, 0}, radius, {0, 0, 0}, radius);
}

AEROBAKE_COLD VolumeTraits traits_of_blast(const Volume& volume) {
  const auto& blast = data_of<BlastData>(volume);
  VolumeTraits result;
  result.color = 0xFF8A3D;
  result.birth = blast.birth;
  result.end = blast.birth + blast.duration;
  result.feature = blast.radius / 2;
  return result;
}

}  // namespace

const VolumeFormat blast_format = {sizeof(BlastData), sizeof(Knot), nullptr, 2};
const WindModel blast_model = {WindPass::Blasts, blow_blast, outline_blast, traits_of_blast};

AEROBAKE_COLD Volume* encode(const Blast& blast, const Encoder& encoder) {
  Volume* volume = encoder.start(WindKind::Blast, 0, blast.center, 1);
  if (volume == nullptr) return nullptr;
  data_in<BlastData>(volume) = {blast.birth, blast.duration, blast.radius, blast.speed};
  include(volume, {0, 0, 0}, blast.radius);
  return volume;
}

}  // namespace detail

AEROBAKE_COLD WindComplaint check_volume(const Blast& blast) {
  detail::Checker c;
  c.vector("center", blast.center);
  c.positive("radius", blast.radius);
  c.number("speed", blast.speed);
  c.positive("duration", blast.duration);
  c.require(std::abs(blast.birth) < 1e15, "birth", "must be finite");
  return c.complaint;
}

}  // namespace aerobake
