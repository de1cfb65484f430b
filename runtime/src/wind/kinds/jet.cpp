// A round jet that widens and slows, and spreads along the ground where it meets it.
#include "wind/kinds/kind.hpp"

namespace aerobake {
namespace detail {
namespace {

/// How far the air runs along the ground, in radii of the jet where it lands.
constexpr float outwash_reach = 4;

struct JetData {
  double ground;
  Vec3 axis;
  float length, radius, speed, spread, tail;

  float radius_at(float along) const { return radius + spread * std::max(along, 0.0F); }
  /// The flow of momentum goes as the square of speed × radius, and a free jet keeps it.
  float speed_at(float along) const { return speed * (radius / radius_at(along)); }
  float fade_at(float along) const {
    return smooth_step(1 + along / radius) * smooth_step(1 - (along - length) / tail);
  }
};

/// Where a jet's axis meets the ground.
struct Landing {
  float share = 0;  ///< 0 for a jet that does not reach it.
  V3f point = {0, 0, 0};
  float radius = 0, speed = 0;
  float depth = 0;  ///< Of the layer in which the air turns.
};

Landing landing_of(const JetData& jet, double start_height) {
  const auto height = static_cast<float>(start_height - jet.ground);
  if (!(height > 0 && height < -jet.axis.y * (jet.length + jet.tail))) return {};
  const float along = height / -jet.axis.y;
  const float radius = jet.radius_at(along);
  return {jet.fade_at(along), vector_of<float>(jet.axis) * along, radius, jet.speed_at(along),
          std::min(radius / 2, height)};
}

V3f jet_at(const Volume& volume, const Landing& landing, const V3f& p) {
  const auto& jet = data_of<JetData>(volume);
  const V3f axis = vector_of<float>(jet.axis);
  const float along = dot(p, axis);
  const float edge = smooth_step((1 - norm(p - axis * along) / jet.radius_at(along)) * volume.sharpness);
  const V3f free = axis * (jet.speed_at(along) * jet.fade_at(along) * edge);
  if (!(landing.share > 0)) return free;

  const float height = (p.y - landing.point.y) / landing.depth;
  const V3f offset = V3f{p.x - landing.point.x, 0, p.z - landing.point.z} * (1 / landing.radius);
  const float distance = norm(offset);
  // It gathers speed out to the jet's rim and then slows as 1/d. A slanting jet sends more of it forward.
  const float beyond = std::max(distance, 1.0F);
  const float forward = std::min(-axis.y * (1 + dot(offset, axis) / beyond), 1.0F);
  const float outwash = landing.speed * forward / (beyond * beyond) * smooth_step(2 - 2 * distance / outwash_reach) *
                        smooth_step(1 - height);
  const V3f turned = (V3f{free.x, free.y * smooth_step(height), free.z} + offset * outwash) * smooth_step(1 + height);
  return free * (1 - landing.share) + turned * landing.share;
}

void blow_jet(const Slot& slot, const V3d& origin, float strength, WindRun& run) {
  const Landing landing = landing_of(data_of<JetData>(*slot.volume), origin.y);
  run.each_chosen([&](std::size_t i) {
    run.add(i, jet_at(*slot.volume, landing, vector_of<float>(run.point(i) - origin)) * strength);
  });
}

AEROBAKE_COLD void outline_jet(const Slot& slot, double /*time*/, const Outliner& out) {
  const auto& jet = data_of<JetData>(*slot.volume);
  out.add(WindSolid::Form::Capsuloid, {0, 0, 0}, jet.radius, vector_of<double>(jet.axis) * double{jet.length},
          jet.radius_at(jet.length));
}

AEROBAKE_COLD VolumeTraits traits_of_jet(const Volume& volume) {
  VolumeTraits result;
  result.color = 0xFFD84D;
  result.feature = data_of<JetData>(volume).radius / volume.sharpness;
  return result;
}

}  // namespace

const VolumeFormat jet_format = {sizeof(JetData), sizeof(Knot), nullptr, 1};
const WindModel jet_model = {WindPass::Jets, blow_jet, outline_jet, traits_of_jet};

AEROBAKE_COLD Volume* encode(const Jet& jet, const Encoder& encoder) {
  Volume* volume = encoder.start(WindKind::Jet, 0, jet.start, jet.falloff);
  if (volume == nullptr) return nullptr;
  const V3d line = encoder.axes.to_authored(vector_of<double>(jet.end) - vector_of<double>(jet.start));
  const auto length = static_cast<float>(norm(line));
  const JetData data = {jet.ground, to_vec3(line * (1 / norm(line))), length, jet.radius, jet.speed, jet.spread,
                        length / 5};
  data_in<JetData>(volume) = data;

  const V3f axis = vector_of<float>(data.axis);
  const V3f tip = axis * (data.length + data.tail);
  const float widest = data.radius_at(data.length + data.tail);
  include(volume, axis * -data.radius, data.radius);
  include(volume, {0, 0, 0}, data.radius);
  include(volume, tip, widest);
  // A move can bring the ground to any point of the axis.
  for (const float side : {-outwash_reach, outwash_reach}) {
    if (!(axis.y < 0)) break;
    include(volume, V3f{side, 0, side} * data.radius, 0);
    include(volume, tip + V3f{side, 0, side} * widest, 0);
  }
  return volume;
}

}  // namespace detail

AEROBAKE_COLD WindComplaint check_volume(const Jet& jet) {
  using namespace detail;  // NOLINT(google-build-using-namespace)
  Checker c;
  c.vector("start", jet.start);
  c.vector("end", jet.end);
  c.require(norm(vector_of<double>(jet.end) - vector_of<double>(jet.start)) > 1e-4, "end", "must differ from 'start'");
  c.positive("radius", jet.radius);
  c.number("speed", jet.speed);
  c.share("spread", jet.spread);
  c.share("falloff", jet.falloff);
  c.number("ground", jet.ground);
  return c.complaint;
}

}  // namespace aerobake
