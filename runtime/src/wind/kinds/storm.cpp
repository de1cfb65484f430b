// An upright cylinder of wind. columns.hpp has its formula.
#include "wind/kinds/kind.hpp"

namespace aerobake {
namespace detail {
namespace {

void blow_storm(const Slot& slot, const V3d& origin, float strength, WindRun& run) {
  ColumnJob job;
  job.volume = slot.volume;
  job.strength = strength;
  run.add_column(job, origin);
}

AEROBAKE_COLD void outline_storm(const Slot& slot, double /*time*/, const Outliner& out) {
  const auto& storm = data_of<StormData>(*slot.volume);
  out.add(WindSolid::Form::Frustum, {0, 0, 0}, storm.radius, {0, storm.height, 0}, storm.radius);
}

AEROBAKE_COLD VolumeTraits traits_of_storm(const Volume& volume) {
  const auto& storm = data_of<StormData>(volume);
  VolumeTraits result;
  result.color = 0x4C9AFF;
  result.feature = std::min(storm.radius, storm.height) / volume.sharpness;
  return result;
}

}  // namespace

const VolumeFormat storm_format = {sizeof(StormData), sizeof(Knot)};
const WindModel storm_model = {WindPass::Columns, blow_storm, outline_storm, traits_of_storm};

AEROBAKE_COLD Volume* encode(const Storm& storm, const Encoder& encoder) {
  Volume* volume = encoder.start(WindKind::Storm, 0, storm.base, storm.falloff);
  if (volume == nullptr) return nullptr;
  data_in<StormData>(volume) = {storm.radius, storm.height, storm.spin, encoder.axes.to_authored(storm.velocity)};
  bound_column(volume, storm.radius, storm.height);
  return volume;
}

}  // namespace detail

AEROBAKE_COLD WindComplaint check_volume(const Storm& storm) {
  detail::Checker c;
  c.vector("base", storm.base);
  c.positive("radius", storm.radius);
  c.positive("height", storm.height);
  c.vector("velocity", storm.velocity);
  c.number("spin", storm.spin);
  c.share("falloff", storm.falloff);
  return c.complaint;
}

}  // namespace aerobake
