// A line vortex with a solid core.
#include "wind/kinds/kind.hpp"

namespace aerobake {
namespace detail {
namespace {

struct VortexData {
  double birth;
  Vec3 axis;
  float length, core_radius, radius, speed, decay;
};

/// Rankine's vortex: solid rotation in the core, and a speed that falls as 1/d outside it.
V6<float> vortex_at(const Volume& volume, const V3f& p, float age) {
  const auto& vortex = data_of<VortexData>(volume);
  const V3f axis = vector_of<float>(vortex.axis);
  const float along = dot(p, axis);
  const float distance = norm(p - axis * along);
  const float outward = norm(p - axis * clamped(along, 0.0F, vortex.length)) / vortex.radius;
  const float core_spin = vortex.speed / vortex.core_radius * smooth_step((1 - outward) * volume.sharpness) * age;
  const float in_cores = std::max(distance / vortex.core_radius, 1.0F);
  return {cross(axis, p) * (core_spin / (in_cores * in_cores)), axis * (core_spin * smooth_step(2 - in_cores))};
}

void blow_vortex(const Slot& slot, const V3d& origin, float strength, WindRun& run) {
  const auto& vortex = data_of<VortexData>(*slot.volume);
  if (run.query.time < vortex.birth) return;
  const float age =
      vortex.decay > 0 ? static_cast<float>(decay_of((run.query.time - vortex.birth) / double{vortex.decay})) : 1;
  run.each_chosen([&](std::size_t i) {
    const V6<float> wind = vortex_at(*slot.volume, vector_of<float>(run.point(i) - origin), age) * strength;
    run.add(i, wind.linear);
    run.add_spin(i, wind.angular);
  });
}

AEROBAKE_COLD void outline_vortex(const Slot& slot, double /*time*/, const Outliner& out) {
  const auto& vortex = data_of<VortexData>(*slot.volume);
  out.add(WindSolid::Form::Capsuloid, {0, 0, 0}, vortex.core_radius,
          vector_of<double>(vortex.axis) * double{vortex.length}, vortex.core_radius);
}

AEROBAKE_COLD VolumeTraits traits_of_vortex(const Volume& volume) {
  const auto& vortex = data_of<VortexData>(volume);
  VolumeTraits result;
  result.color = 0xFF7AB8;
  result.birth = vortex.birth;
  result.feature = vortex.core_radius;
  return result;
}

}  // namespace

const VolumeFormat vortex_format = {sizeof(VortexData), sizeof(Knot), nullptr, 1};
const WindModel vortex_model = {WindPass::Vortices, blow_vortex, outline_vortex, traits_of_vortex};

AEROBAKE_COLD Volume* encode(const Vortex& vortex, const Encoder& encoder) {
  Volume* volume = encoder.start(WindKind::Vortex, 0, vortex.start, vortex.falloff);
  if (volume == nullptr) return nullptr;
  const V3d line = encoder.axes.to_authored(vector_of<double>(vortex.end) - vector_of<double>(vortex.start));
  data_in<VortexData>(volume) = {vortex.birth,
                                 to_vec3(line * (1 / norm(line))),
                                 static_cast<float>(norm(line)),
                                 vortex.core_radius,
                                 vortex.radius,
                                 vortex.speed,
                                 vortex.decay};
  include(volume, {0, 0, 0}, vortex.radius);
  include(volume, vector_of<float>(line), vortex.radius);
  return volume;
}

}  // namespace detail

AEROBAKE_COLD WindComplaint check_volume(const Vortex& vortex) {
  using namespace detail;  // NOLINT(google-build-using-namespace)
  Checker c;
  c.vector("start", vortex.start);
  c.vector("end", vortex.end);
  c.require(norm(vector_of<double>(vortex.end) - vector_of<double>(vortex.start)) > 1e-4, "end",
            "must differ from 'start'");
  c.positive("core_radius", vortex.core_radius);
  c.positive("radius", vortex.radius);
  c.require(vortex.radius >= vortex.core_radius, "radius", "must be at least 'core_radius'");
  c.number("speed", vortex.speed);
  c.not_negative("decay", vortex.decay);
  c.require(std::abs(vortex.birth) < 1e15, "birth", "must be finite");
  c.share("falloff", vortex.falloff);
  return c.complaint;
}

}  // namespace aerobake
