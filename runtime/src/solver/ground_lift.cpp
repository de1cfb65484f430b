#include "solver/ground_lift.hpp"

#include <algorithm>

#include "model/plate.hpp"
#include "solver/bounding_box.hpp"

namespace aerobake::detail {
namespace {

/// The lift acts this share of the chord ahead of the middle, as on a thin wing.
constexpr double lift_lead = 0.25;
/// On the plan area. With that lead, a sheet's windward edge rises where 1.5 times its lift is its weight, which
/// gives the force coefficient of 0.3 that Wills, Lee and Wyatt (2002) have for sheets.
constexpr double sheet_lift = 0.2;
/// Chosen by trial, so that blocks and rods leave the ground near their coefficient of 1.
constexpr double block_lift = 0.65;
/// The lift is gone when the body rises at this share of the airspeed, since the flow then meets it from above.
/// Chosen by trial: less would hold paper down at 30 Hz.
constexpr double steepest_rise = 0.3;

/// Twelve times the second moments of a body's mass. For a box, that is the squares of its edges along its own axes,
/// however it lies in its frame.
struct SquaredEdges {
  SquaredEdges(const Inertia& i, double scale) {
    const double k = 12 * scale * scale;
    const double half_trace = (double{i.xx} + i.yy + i.zz) / 2;
    diagonal = V3d{half_trace - i.xx, half_trace - i.yy, half_trace - i.zz} * k;
    products = V3d{i.xy, i.xz, i.yz} * -k;
  }

  AEROBAKE_INLINE V3d times(const V3d& v) const {
    return {dot({diagonal.x, products.x, products.y}, v), dot({products.x, diagonal.y, products.z}, v),
            dot({products.y, products.z, diagonal.z}, v)};
  }

  V3d diagonal = {};
  V3d products = {};
};

/// The most that a body can show from above, before its scale. Its moments alone would make too much of a hollow
/// body, and of a frame that air passes through.
double largest_plan(const BodyRecord& record, const V3d& up) {
  const V3d size = vector_of<double>(record.size);
  const V3d faces = {size.y * size.z, size.x * size.z, size.x * size.y};
  return std::min(dot(faces, {std::abs(up.x), std::abs(up.y), std::abs(up.z)}), 0.5 * record.area);
}

}  // namespace

V3d unit_normal(const Body& body, const Ground& ground) {
  const V3d normal = vector_of<double>(is_default(ground.normal, bank_up) ? body.up() : ground.normal);
  return normal * (1 / norm(normal));
}

float edge_sharpness(const Body& body) {
  const Vec3 size = Access::record(body)->size;
  const float longest = std::max({size.x, size.y, size.z});
  const double front = double{size.x} * size.y * size.z / longest;
  // A rod meets the wind across its length, and a frame such as a chair has little drag for its box. Neither is round.
  const double middle = middle_of(size);
  const double box_area = 2 * (double{size.x} * size.y + double{size.y} * size.z + double{size.z} * size.x);
  const double unlike = std::max(smooth_step(longest / middle, {3, 4}),
                                 1 - smooth_step(Access::record(body)->area / box_area, {0.42, 0.5}));
  if (!(front > 0) || unlike == 1) return 1;
  BodyState state;
  state.density = 2;
  state.primitives.viscosity = 0;
  const V3f along = size.x == longest ? V3f{1, 0, 0} : size.y == longest ? V3f{0, 1, 0} : V3f{0, 0, 1};
  float drag = 3e38F;
  for (const V3f& wind : {along, along * -1.0F}) {
    state.wind_velocity = to_vec3(wind);
    drag = std::min(drag, dot(vector_of<float>(compute_force(body, state).force), wind));
  }
  // On the front of its box, a car has a drag coefficient of up to 0.55, and a sharp block of 0.8 or more. Among stubby
  // bodies, a ball has 0.4, and a barrel 0.5 or more.
  const double round_until = lerp(0.38, 0.56, smooth_step(longest / middle, {1.5, 1.8}));
  return static_cast<float>(std::max(smooth_step(drag / front, {round_until, 1.3 * round_until}), unlike));
}

GroundLift ground_lift(const Body& body, const BodyState& state, const Rotation<double>& rotation, const V3d& up,
                       double height, float sharpness) {
  const BodyRecord& record = *Access::record(body);
  const V3d wind = rotation.to_body(vector_of<double>(state.wind_velocity));
  const V3d velocity = rotation.to_body(vector_of<double>(state.velocity));
  const V3d level_wind = wind - up * dot(wind, up);
  const V3d flow = level_wind - (velocity - up * dot(velocity, up));
  // The wind pays for the lift's work, so a body's own speed must never make any. Where the body drives into the wind,
  // the lift fades, and is gone at an airspeed of 1.6 times the wind. It then flies as it would in still air.
  const double wind_squared = dot(level_wind, level_wind);
  const double excess = dot(flow, flow) - wind_squared;
  const double speed_squared = excess > 0 ? wind_squared - excess * (2.0 / 3) : dot(flow, flow);
  if (!(speed_squared > 0 && state.density > 0 && state.drag_scale > 0)) return {};

  // The plan's second moments, along the flow and across it. Neither direction is of unit length.
  const double scale = state.scale;
  const SquaredEdges edges(record.inertia_per_kg, scale);
  const V3d side = cross(up, flow);
  const V3d downwind = edges.times(flow);
  const double over_flow = 1 / dot(flow, flow);
  const double along = dot(downwind, flow) * over_flow;
  const double across = dot(edges.times(side), side) * over_flow;
  const double skew = dot(downwind, side) * over_flow;
  const double plan_squared = along * across - skew * skew;
  if (!(plan_squared > 0 && along > 0)) return {};
  const double plan = std::min(std::sqrt(plan_squared), largest_plan(record, up) * scale * scale);

  const double gap = std::max(height - BoundingBox(body, state).along(up * -1.0), 0.0);
  if (!(gap * gap < plan)) return {};
  const double nearness = 1 - gap * gap / plan;

  const double length_squared = (along + across) / 2 + std::sqrt((along - across) * (along - across) / 4 + skew * skew);
  const double thickness_over_width = std::sqrt(std::abs(dot(edges.times(up), up)) * length_squared / plan_squared);

  // Toward the most windward point, which keeps the lift on a plank that lies askew.
  const V3d arm =
      (vector_of<double>(record.centroid) - vector_of<double>(center_of_mass_of(body, state.center_of_mass_body))) *
          scale -
      downwind * (lift_lead * std::sqrt(over_flow / along));
  GroundLift lift;
  lift.lever = cross(arm, up);
  const double fastest = steepest_rise * std::sqrt(speed_squared);
  lift.slack = fastest - dot(velocity, up) - dot(rotation.to_body(vector_of<double>(state.spin)), lift.lever);
  lift.force = 0.5 * state.density * state.drag_scale * speed_squared * plan * nearness * nearness *
               lerp(block_lift * double{sharpness}, sheet_lift, plate_share(thickness_over_width)) *
               clamped(lift.slack / fastest, 0.0, 1.0);
  // Zero times anything that is not finite is NaN.
  return lift.force + 0 * (lift.force + lift.slack + height) > 0 ? lift : GroundLift();
}

}  // namespace aerobake::detail
