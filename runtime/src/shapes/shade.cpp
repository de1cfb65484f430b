#include "shapes/shade.hpp"

#include <algorithm>

namespace aerobake::detail {
namespace {

/// As in the calibrated law, a lee has half recovered this many widths behind its part, with the cube of the gap.
constexpr double lee_widths = 3.5;
/// Rays along each edge of a face.
constexpr int rays_across = 4;
constexpr int face_rays = rays_across * rays_across;
/// Where two faces lie in one plane, the earlier part's counts. Rays start this share of a box's size off its face.
constexpr double face_offset = 1e-4;

/// Where each ray starts along the two edges of its face, from −1 to 1. Tables of floats let compilers vectorise.
struct RayPlaces {
  float across[face_rays] = {};
  float up[face_rays] = {};

  constexpr RayPlaces() {
    for (int ray = 0; ray < face_rays; ++ray) {
      const int row = ray / rays_across;
      across[ray] = static_cast<float>(2 * (ray % rays_across) + 1) / rays_across - 1;
      up[ray] = static_cast<float>(2 * row + 1) / rays_across - 1;
    }
  }
};
constexpr RayPlaces ray_places;

float later(float a, float b) { return a > b ? a : b; }
float sooner(float a, float b) { return a < b ? a : b; }

/// A box as the rays along one direction see it. Distances along a ray are in lengths of the box's lee.
class Blocker {
 public:
  Blocker(const ShadingBox& box, const V3d& direction) : box_(box) {
    const V3d cosines = box.axes.transposed_times(direction);
    double area = 0;
    double longest = 0;
    AEROBAKE_UNROLL
    for (int i = 0; i < 3; ++i) {
      const double cosine = component(cosines, i);
      area += box.face_area(i) * std::abs(cosine);
      longest = std::max(longest, 4 * box.halves[i] * box.halves[i] * (1 - cosine * cosine));
    }
    const double per_lee = std::sqrt(std::max(longest, area)) / (lee_widths * area);
    AEROBAKE_UNROLL
    for (int i = 0; i < 3; ++i) {
      constexpr double grazing = 1e-9;
      const double cosine = component(cosines, i);
      const double per_step = per_lee / (std::abs(cosine) > grazing ? cosine : grazing);
      steps_.columns[i] = box.axes.columns[i] * -per_step;
      crossings_[i] = static_cast<float>(box.halves[i] * std::abs(per_step));
    }
  }

  // How far a ray goes to each of the box's three middle planes is linear in where it starts.
  V3f distances_from(const V3d& point) const { return change_along(point - box_.center); }
  V3f change_along(const V3d& offset) const { return vector_of<float>(steps_.transposed_times(offset)); }

  /// Dims the rays of a face, from the distances at its middle and their changes out to its edges.
  void shade(const V3f middle, const V3f across, const V3f up, float (&reaching)[face_rays]) const {
    const V3f c = {crossings_[0], crossings_[1], crossings_[2]};
    // A ray hits if it is still to leave each pair of planes, and is between any two pairs at once.
    const auto slack = [](float first, float second) { return std::abs(first) + std::abs(second); };
    AEROBAKE_UNROLL
    for (int i = 0; i < 3; ++i) {
      const auto own = [&](const V3f& v) { return i == 0 ? v.x : i == 1 ? v.y : v.z; };
      const auto next = [&](const V3f& v) { return i == 0 ? v.y : i == 1 ? v.z : v.x; };
      if (own(middle) + own(c) + slack(own(across), own(up)) < 0) return;
      if (std::abs(own(middle) - next(middle)) >
          own(c) + next(c) + slack(own(across) - next(across), own(up) - next(up)))
        return;
    }
    const auto opacity = static_cast<float>(box_.opacity);
    for (int ray = 0; ray < face_rays; ++ray) {
      const V3f t = middle + across * ray_places.across[ray] + up * ray_places.up[ray];
      const float enters = later(later(t.x - c.x, t.y - c.y), t.z - c.z);
      const float leaves = sooner(sooner(t.x + c.x, t.y + c.y), t.z + c.z);
      const float gap = (enters + std::abs(enters)) / 2;
      reaching[ray] *= 1 - (gap < leaves ? opacity : 0) / (1 + gap * gap * gap);
    }
  }

 private:
  const ShadingBox& box_;
  Matrix3 steps_ = {};
  float crossings_[3] = {};
};

}  // namespace

Exposure exposure_of(Span<ShadingBox> boxes, std::size_t index, const V3d& direction) {
  const ShadingBox& own = boxes[index];
  V3d reaches[3];
  for (int i = 0; i < 3; ++i) reaches[i] = own.axes.columns[i] * own.halves[i];
  float reaching[3][face_rays];
  for (auto& face : reaching) std::fill_n(face, face_rays, 1.0F);
  V3d outward[3];
  for (int i = 0; i < 3; ++i) outward[i] = own.axes.columns[i] * (dot(own.axes.columns[i], direction) < 0 ? -1.0 : 1.0);

  bool shaded = false;
  for (const ShadingBox& other : boxes) {
    const V3d offset = other.center - own.center;
    const double ahead = std::max(dot(offset, direction), 0.0);
    const double radii = own.radius + other.radius;
    if (&other == &own || dot(offset, offset) - ahead * ahead > radii * radii) continue;
    shaded = true;
    const Blocker blocker(other, direction);
    const V3f changes[] = {blocker.change_along(reaches[0]), blocker.change_along(reaches[1]),
                           blocker.change_along(reaches[2])};
    for (int i = 0; i < 3; ++i) {
      const double out = own.halves[i] + own.radius * (&other < &own ? -face_offset : face_offset);
      blocker.shade(blocker.distances_from(own.center + outward[i] * out), changes[(i + 1) % 3], changes[(i + 2) % 3],
                    reaching[i]);
    }
  }

  Exposure exposure = {{1, 1, 1}, {}};
  for (int i = 0; i < 3 && shaded; ++i) {
    V3f total = {};
    for (int ray = 0; ray < face_rays; ++ray)
      total = total + V3f{1, ray_places.across[ray], ray_places.up[ray]} * reaching[i][ray];
    const V3d sums = vector_of<double>(total) * (1.0 / face_rays);
    exposure.shares[i] = sums.x;
    exposure.moments[i] = reaches[(i + 1) % 3] * sums.y + reaches[(i + 2) % 3] * sums.z;
  }
  return exposure;
}

}  // namespace aerobake::detail
