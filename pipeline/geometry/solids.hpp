// Meshes for shapes that files describe by a few numbers.
#pragma once

#include "geometry/mesh.hpp"

namespace aerobake::detail {

/// Centred on zero.
Mesh box_mesh(const dvec3& size);

/// Turns a profile of (radius, y) about the Y axis.
Mesh lathe_mesh(const std::vector<glm::dvec2>& profile, int segments = 48);

/// Along Y. `length` lies between the centres of the two ends; 0 gives a sphere.
Mesh capsule_mesh(double length, double bottom_radius, double top_radius, int segments = 64);

Mesh cylinder_mesh(double height, double bottom_radius, double top_radius, int segments = 64);

/// Points in one plane give a flat polygon. Points on one line give an empty mesh.
Mesh convex_hull(const std::vector<dvec3>& points);
double hull_volume(const std::vector<dvec3>& points);

}  // namespace aerobake::detail
