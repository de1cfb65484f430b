// A steerable parachute, made for play and not from theory. Its lifts do no work.
#include <algorithm>

#include "primitives/laws.hpp"

namespace aerobake::detail {
namespace {

/// By the sine of the nose's rise.
constexpr Interval stall_by_pitch = {0, 0.5};

}  // namespace

void add_canopy(const Placed& canopy, const Flow& flow, const V3d& up, Loads& loads) {
  const double standard_density = canopy.primitive.medium == Medium::Air ? air_density : Water().density;
  const double weight = canopy.value(canopy_value::DesignMass) * standard_gravity * canopy.scale * canopy.scale *
                        (2 * flow.pressure() / standard_density);
  const double min_sink = canopy.value(canopy_value::MinSink);
  const double max_sink = canopy.value(canopy_value::MaxSink);

  const V3d v = flow.velocity_at(canopy.arm);
  const double climb = dot(v, up);
  const double dive = std::max(angle_of(-dot(canopy.x, up), norm(cross(canopy.x, up))), 0.0);
  const double sink = min_sink + (max_sink - min_sink) * dive / (pi / 2);
  const double stiffness = weight * std::abs(climb) / (sink * sink);
  V3d force = up * (-stiffness * climb);

  // Side drag brings the level airspeed to that of the glide, which is toward the nose and grows with the sink rate.
  // It is linear above the sink rate, so that a dive's speed carries. A canopy that is pulled up glides no more.
  const double speed = norm(v);
  double side_stiffness = 0;
  if (canopy.polar.size > 0) {
    const double pitch = dot(canopy.x, up);
    const double drive =
        double{canopy.polar[0].lift} * std::max(-climb, 0.0) * (1 - smooth_step(pitch, stall_by_pitch));
    const double scale = weight * std::min(speed, sink) / (sink * sink);
    side_stiffness = scale * double{canopy.polar[0].drag};
    force = force + (canopy.x - up * pitch) * (scale * drive) - (v - up * climb) * side_stiffness;
  }

  // Lift answers only the flow through the canopy beyond that of a settled, level fall. So a level canopy
  // keeps its sink rate. The allowance grows with the forward speed, or a heavy load would
  // gather speed without end.
  const V3d sideways = cross(up, v);
  const double level = dot(canopy.y, up);
  const double through = -dot(v, canopy.y);
  const double settled = min_sink * level * std::abs(level) * (1 + dot(sideways, sideways) / (max_sink * max_sink));
  const double excess = through - std::clamp(through, std::min(settled, 0.0), std::max(settled, 0.0));
  const double gain = weight / (min_sink * min_sink);
  if (speed > 0)
    force = force + (canopy.y * speed + v * (through / speed)) * (gain * canopy.value(canopy_value::Lift) * excess);

  // The heading turns toward the nose, and toward the side that the canopy banks to.
  const V3d turn = up * (gain * canopy.value(canopy_value::Turn) * dot(sideways, canopy.x + canopy.y));
  loads.add_force(canopy.arm, v, force + cross(turn, v), side_stiffness, up, std::max(stiffness - side_stiffness, 0.0),
                  turn);
}

}  // namespace aerobake::detail
