// Spheres, spinners and slender bodies, after Graham Rhodes, "Dancing with the Wind" (2006).
#include "primitives/laws.hpp"
#include "primitives/sphere_drag.hpp"

namespace aerobake::detail {

void add_sphere(const Placed& sphere, const Flow& flow, Loads& loads) {
  const V3d v = flow.velocity_at(sphere.arm);
  const double speed = norm(v);
  const auto roughness = static_cast<float>(sphere.value(sphere_value::Roughness) - sphere.value(sphere_value::Seams));
  const SphereDrag<double> drag(sphere.metres(round_value::Radius), flow.density, flow.viscosity, roughness);
  const double inertial =
      sphere.value(sphere_value::HasCrisis) > 0 ? drag.inertial(speed) : drag.inertial_without_crisis(speed);
  const double damping = (drag.stokes + inertial * speed) * flow.drag_scale;
  loads.add_force(sphere.arm, v, v * -damping, damping);
}

void add_spinner(const Placed& spinner, const Flow& flow, Loads& loads) {
  const V3d v = flow.velocity_at(spinner.arm);
  const double radius = spinner.metres(round_value::Radius);
  const double gain = 1.57 * (2 * flow.pressure()) * spinner.metres(round_value::Length) * radius * radius;
  const V3d turn = flow.spin * gain;
  loads.add_force(spinner.arm, v, cross(turn, v), 0, Loads::nowhere, 0, turn);
}

/// Hoerner's cross-flow principle. Two Gauss points on each half make a spin about the middle exact.
void add_slender(const Placed& slender, const Flow& flow, Loads& loads) {
  constexpr double cross_flow_drag = 1.1;
  constexpr double friction = 0.02;
  constexpr double gauss_points[] = {-0.39433756729740643, -0.10566243270259355, 0.10566243270259355,
                                     0.39433756729740643};
  const double radius = slender.metres(round_value::Radius);
  const double length = slender.metres(round_value::Length);
  const double side = flow.pressure() * 2 * radius * length / 4;
  const double nose = flow.pressure() * pi * radius * radius * slender.value(round_value::NoseDrag) / 4;
  const V3d z = cross(slender.x, slender.y);
  const V6d across[] = {{slender.y, {}}, {z, {}}};
  for (const double station : gauss_points) {
    const V3d arm = slender.arm + slender.x * (station * length);
    const V3d v = flow.velocity_at(arm);
    const double axial = dot(v, slender.x);
    const V3d crossing = v - slender.x * axial;
    const double stiffness = side * cross_flow_drag * norm(crossing);
    const double isotropic = side * friction * norm(v);
    const V3d force = v * -isotropic - crossing * stiffness - slender.x * (nose * std::abs(axial) * axial);
    loads.add({arm, 0, {v, {}}, {force, {}}, isotropic, stiffness, {across, 2}});
  }
}

}  // namespace aerobake::detail
