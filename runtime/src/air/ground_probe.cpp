#include "air/ground_probe.hpp"

#include <algorithm>

namespace aerobake::detail {
namespace {

// As shares of the body's radius.
constexpr float touching_gap = 0.15F;  // A thin body's collider is often thicker than it is.
constexpr float near_gap = 2;
/// Under the engine's own shape, where that is known. A door that hangs a centimetre over the floor does not touch it.
constexpr float contact_gap = 0.004F;
/// Engines let a thin sheet sink into the ground, so a ray starts at least this far above the body's lowest point.
constexpr float least_start = 0.25F;
/// The cosine of 60°. Anything steeper is a wall.
constexpr float least_upward = 0.5F;

/// How far the bounding box reaches from the centre of mass along a world direction.
float reach_of(const Placement& placed, const EngineBody& body, const V3f& direction) {
  const V3f d = baked_frame(placed, body).to_body(direction);
  return dot(vector_of<float>(placed.origin), d) +
         dot(vector_of<float>(placed.half_size), {std::abs(d.x), std::abs(d.y), std::abs(d.z)});
}

V3f down_of(const EngineBody& body) {
  const V3f gravity = vector_of<float>(body.gravity);
  return gravity * (1 / norm(gravity));
}

}  // namespace

GroundState probe_ground(const Engine& engine, EngineHandle handle, const EngineBody& body, const Placement& placed,
                         bool thorough, GroundPlane& plane) {
  GroundState found = GroundState::None;
  if (!(norm(vector_of<float>(body.gravity)) > 0)) return found;
  const V3f down = down_of(body);
  const float depth = reach_of(placed, body, down);
  const float raised = std::max(least_start * placed.radius - depth, 0.0F);
  const Rotation<float> rotation = baked_frame(placed, body);

  for (int ray = 0; ray < (thorough ? 9 : 1) && found != GroundState::Touching; ++ray) {
    // From the centre of mass, and then from above the box's corners, a little inside them.
    const auto side = [&](int bit, float half) { return (ray & bit) != 0 ? 0.9F * half : -0.9F * half; };
    const V3f corner = {side(1, placed.half_size.x), side(2, placed.half_size.y), side(4, placed.half_size.z)};
    V3f offset = ray == 0 ? V3f{0, 0, 0} : rotation.to_world(vector_of<float>(placed.origin) + corner);
    offset = offset - down * (dot(offset, down) + raised);
    EngineHit hit;
    if (!engine.cast_ray(handle, moved_by(body.position, offset), to_vec3(down),
                         raised + depth + near_gap * placed.radius, hit, engine.user))
      continue;
    const V3f normal = vector_of<float>(hit.normal);
    const V3f point = offset + down * hit.distance;
    Vec3 lowest;
    const bool exact = thorough && engine.farthest_point != nullptr &&
                       engine.farthest_point(handle, to_vec3(normal * -1.0F), lowest, engine.user);
    const bool touching =
        exact ? dot(vector_of<float>(lowest) - point, normal) < contact_gap * placed.radius
              : -dot(point, normal) - reach_of(placed, body, normal * -1.0F) < touching_gap * placed.radius;
    if (!(-dot(normal, down) > least_upward) || (ray > 0 && !touching)) continue;
    found = touching ? GroundState::Touching : GroundState::Near;
    plane = {moved_by(body.position, point), hit.normal, hit.friction};
  }
  return found;
}

// Tilted a little toward an edge, a shape stands on that edge. A round one rolls on by its radius times the tilt, so
// two tilts are extrapolated to none.
Footprint measure_footprint(const Engine& engine, EngineHandle handle, const EngineBody& body, const Placement& placed,
                            const Vec3& down) {
  constexpr float tilt = 0.1F;
  // The rolling resistance of a hard ball on hard ground, as a lever over its radius.
  constexpr float least_reach = 0.003F;
  const V3f below = vector_of<float>(down) * (1 / norm(vector_of<float>(down)));
  Vec3 point;
  if (engine.farthest_point == nullptr || !(norm(below) > 0) ||
      !engine.farthest_point(handle, to_vec3(below), point, engine.user))
    return {};
  Footprint footprint = {dot(vector_of<float>(point), below)};

  const Rotation<float> frame = baked_frame(placed, body);
  V3d directions[4];
  tipping_directions(vector_of<double>(frame.to_body(below * -1.0F)), directions);
  for (std::size_t i = 0; i < 4; ++i) {
    const V3f outward = frame.to_world(vector_of<float>(directions[i]));
    const auto reach_at = [&](float slope) {
      engine.farthest_point(handle, to_vec3(below + outward * slope), point, engine.user);
      return dot(vector_of<float>(point), outward);
    };
    footprint.reaches[i] = std::max(2 * reach_at(tilt) - reach_at(2 * tilt), least_reach * footprint.height);
  }
  return footprint;
}

Ground ground_under(const GroundPlane& plane, const Position& position) {
  const V3f above = vector_of<float>(vector_of<double>(position) - vector_of<double>(plane.point));
  return {plane.normal, dot(above, vector_of<float>(plane.normal))};
}

GroundPlane level_ground(const Placement& placed, const EngineBody& body, float friction) {
  const V3f down = down_of(body);
  return {moved_by(body.position, down * reach_of(placed, body, down)), to_vec3(down * -1.0F), friction};
}

}  // namespace aerobake::detail
