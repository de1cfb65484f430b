#include "surface/air_probe.hpp"

#include <tbb/parallel_invoke.h>

#include <algorithm>

namespace aerobake::detail {
namespace {

/// A voxel of air lies within this many voxels of any surface that is out in the open.
constexpr double probe_reach = 3;

/// Cosine of the widest angle at which two surfaces count as facing each other.
constexpr double facing_cosine = 0.8;

/// In a concave corner the nearest air lies off to the side, along one of these and so many voxels away.
constexpr double slants[][3] = {{0.7, 0, 0.71},     {0, 0.7, 0.71},      {-0.7, 0, 0.71},     {0, -0.7, 0.71},
                                {0.62, 0.62, 0.48}, {-0.62, 0.62, 0.48}, {0.62, -0.62, 0.48}, {-0.62, -0.62, 0.48},
                                {0.95, 0, 0.31},    {0, 0.95, 0.31},     {-0.95, 0, 0.31},    {0, -0.95, 0.31}};
constexpr double slant_reaches[] = {2, 4.5};

}  // namespace

AirProbe::AirProbe(const Mesh& mesh, double crack) : crack_(crack), voxel_(std::max(crack, 1.0 / 512)) {
  if (has_screens(mesh)) {
    for (const Finish& finish : mesh.finishes) coverages_.push_back(finish.coverage);
  }
  const auto find_normals = [&] {
    normals_.reserve(mesh.triangles.size());
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i)
      normals_.emplace_back(glm::normalize(area_vector(mesh.corners(i))));
  };
  tbb::parallel_invoke([&] { grid_ = std::make_unique<AirGrid>(mesh, voxel_); },
                       [&] { rays_ = std::make_unique<RayScene>(mesh); }, find_normals);
  for (std::uint32_t i = 0; i < coverages_.size(); ++i) {
    if (coverages_[i] < 1 && lies_on_solid(mesh.corners(i), normals_[i])) coverages_[i] = 0;
  }
}

bool AirProbe::lies_on_solid(const Corners& triangle, const dvec3& normal) const {
  const double reach = std::max(crack_, contact);
  const dvec3 center = center_of(triangle);
  return std::ranges::all_of(std::array{center, triangle[0], triangle[1], triangle[2]}, [&](const dvec3& point) {
    return !std::isinf(obstacles_on({glm::mix(center, point, 0.9) - normal * reach, normal, 2 * reach}).solid);
  });
}

Sides AirProbe::sides_at(std::uint32_t triangle, const dvec3& point) const {
  // One ray through the point finds what lies on both sides, and what coincides with it.
  struct Findings {
    std::uint32_t triangle;
    double reach;
    Clearance front, back;
    bool doubled;
  };
  const double reach = probe_reach * voxel_;
  Findings found = {triangle, reach, {reach, reach}, {reach, reach}, false};
  const dvec3 normal = normals_[triangle];
  // Deep in a heap the ray would meet many surfaces, and all in vain.
  if (!has_air_near(point, normal) && !has_air_near(point, -normal)) return NoSide;
  if (coverage_of(triangle) == 0) return NoSide;
  rays_->each_hit({point - normal * reach, normal, 2 * reach}, [this, &found](std::uint32_t other, double along) {
    if (other == found.triangle) return;
    const double distance = std::abs(along - found.reach);
    const bool facing = std::abs(glm::dot(normals_[other], normals_[found.triangle])) > facing_cosine;
    if (distance <= contact) {
      const bool outranks =
          std::pair(coverage_of(other), found.triangle) > std::pair(coverage_of(found.triangle), other);
      found.doubled = found.doubled || (facing && outranks);
      return;
    }
    if (coverage_of(other) < 1) return;
    Clearance& side = along > found.reach ? found.front : found.back;
    side.to_any = std::min(side.to_any, distance);
    if (facing) side.to_facing = std::min(side.to_facing, distance);
  });
  if (found.doubled) return NoSide;
  return static_cast<Sides>((reaches(point, normal, found.front) ? Front : NoSide) |
                            (reaches(point, -normal, found.back) ? Back : NoSide));
}

Obstacles AirProbe::obstacles_on(const Ray& ray) const {
  if (coverages_.empty()) return {rays_->first_hit(ray)};
  std::vector<std::pair<double, float>> hits;
  rays_->each_hit(ray, [&](std::uint32_t triangle, double along) { hits.emplace_back(along, coverages_[triangle]); });
  std::ranges::sort(hits);
  Obstacles found;
  double last = -1;
  for (const auto& [along, coverage] : hits) {
    if (coverage == 1) {
      found.solid = along;
      break;
    }
    if (coverage == 0) continue;
    found.screen = std::min(found.screen, along);
    // A card that is modelled twice, once for each side, is one screen.
    if (along - std::exchange(last, along) > contact) found.open_share *= 1 - double{coverage};
  }
  return found;
}

double AirProbe::openness(const Ray& ray) const {
  if (coverages_.empty()) return rays_->blocked(ray) ? 0 : 1;
  const Obstacles found = obstacles_on(ray);
  return std::isinf(found.solid) ? found.open_share : 0;
}

/// Whether any of the places that `reaches` may try is air.
bool AirProbe::has_air_near(const dvec3& point, const dvec3& outward) const {
  for (int step = 1; step < 2 * probe_reach; ++step) {
    if (grid_->is_air(point + outward * (step * voxel_ / 2))) return true;
  }
  const auto [u, v] = tangents_of(outward);
  for (const auto& slant : slants) {
    const dvec3 direction = u * slant[0] + v * slant[1] + outward * slant[2];
    for (const double voxels : slant_reaches) {
      if (grid_->is_air(point + outward * (1.5 * contact) + direction * (voxels * voxel_))) return true;
    }
  }
  return false;
}

bool AirProbe::reaches(const dvec3& point, const dvec3& outward, const Clearance& clearance) const {
  if (clearance.to_facing < crack_) return false;
  for (int step = 1; step * voxel_ / 2 < clearance.to_any; ++step) {
    if (grid_->is_air(point + outward * (step * voxel_ / 2))) return true;
  }
  if (clearance.to_facing < probe_reach * voxel_) return false;

  const auto [u, v] = tangents_of(outward);
  const dvec3 start = point + outward * (1.5 * contact);
  for (const auto& slant : slants) {
    const dvec3 direction = u * slant[0] + v * slant[1] + outward * slant[2];
    for (const double voxels : slant_reaches) {
      const double distance = voxels * voxel_;
      if (!grid_->is_air(start + direction * distance)) continue;
      if (openness({start, direction, distance}) > 0) return true;
      break;
    }
  }
  return false;
}

}  // namespace aerobake::detail
