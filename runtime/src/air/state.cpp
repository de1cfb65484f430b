#include "air/state.hpp"

namespace aerobake::detail {

Rotation<float> baked_frame(const Placement& placed, const EngineBody& body) {
  return (turn_of(body.rotation) * turn_of(placed.rotation)).matrix();
}

Position origin_of(const Placement& placed, const EngineBody& body) {
  return moved_by(body.position, baked_frame(placed, body).to_world(vector_of<float>(placed.origin)));
}

BodyState state_of(const AirOptions& options, const AttachedBody& attached, const EngineBody& body, const Wind& wind) {
  const Placement& placed = attached.placed;
  const Q4<float> turn = turn_of(body.rotation) * turn_of(placed.rotation);
  const Extras* extras = placed.extras;
  return {{turn.axis.x, turn.axis.y, turn.axis.z, turn.w},
          body.velocity,
          body.spin,
          wind.velocity,
          wind.spin,
          placed.center_of_mass,
          options.density,
          placed.scale,
          placed.drag_scale,
          {extras != nullptr ? extras->angles.begin() : nullptr, extras != nullptr ? extras->angles.size() : 0,
           attached.memory.has_water != 0 ? attached.memory.water : options.water, options.viscosity, body.gravity}};
}

}  // namespace aerobake::detail
