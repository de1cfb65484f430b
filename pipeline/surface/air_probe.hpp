#pragma once

#include "geometry/ray_scene.hpp"
#include "surface/air_grid.hpp"

namespace aerobake::detail {

/// The sides of a triangle that air reaches. The front is where its winding's normal points.
enum Sides : std::uint8_t { NoSide = 0, Front = 1, Back = 2, BothSides = 3 };

/// What lies on a ray. A screen is a triangle whose coverage is below 1, and lets the rest of the air through.
struct Obstacles {
  double solid = std::numeric_limits<double>::infinity();   ///< The distance to the first solid triangle,
  double screen = std::numeric_limits<double>::infinity();  ///< and to the first screen before it.
  double open_share = 1;                                    ///< Of all screens before it, one behind another.
};

/// Tells where air reaches a mesh that is centred on zero and whose longest side is 1.
///
/// A side is reached if it sees a voxel of outside air nearby, and no surface faces it across a crack.
/// Of triangles that coincide, the first of the most covered takes both sides and the rest take none.
class AirProbe {
 public:
  AirProbe(const Mesh& mesh, double crack);

  Sides sides_at(std::uint32_t triangle, const dvec3& point) const;

  const RayScene& rays() const { return *rays_; }
  Obstacles obstacles_on(const Ray& ray) const;
  /// The share of the air that gets to the ray's end.
  double openness(const Ray& ray) const;

  /// Surfaces closer than this coincide. It is far above float rounding, and no round number, so that no
  /// modelled thickness sits on the threshold.
  static constexpr double contact = 2.3e-5;

 private:
  struct Clearance {
    double to_any;
    double to_facing;
  };
  float coverage_of(std::uint32_t triangle) const { return coverages_.empty() ? 1 : coverages_[triangle]; }
  bool lies_on_solid(const Corners& triangle, const dvec3& normal) const;
  bool has_air_near(const dvec3& point, const dvec3& outward) const;
  bool reaches(const dvec3& point, const dvec3& outward, const Clearance& clearance) const;

  double crack_;
  double voxel_;
  std::vector<glm::vec3> normals_;
  std::vector<float>
      coverages_;  ///< Empty if there is no screen. 0 for a decal, which adds nothing to the solid under it.
  std::unique_ptr<const AirGrid> grid_;
  std::unique_ptr<const RayScene> rays_;
};

}  // namespace aerobake::detail
