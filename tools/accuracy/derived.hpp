// Stretched and compound bodies against bakes of the same meshes.
#pragma once

#include <glm/gtc/quaternion.hpp>

#include "accuracy/reference.hpp"
#include "aerobake/custom_body.hpp"
#include "geometry/axes.hpp"

namespace aerobake::detail {

/// In straight flight, the root mean square of the difference in force over that of the truth's force, over 500
/// evenly spread directions.
inline double force_error(const Body& body, const Body& truth) {
  constexpr int directions = 500;
  const double golden_angle = pi * (3 - std::sqrt(5.0));
  double missed = 0;
  double whole = 0;
  for (int i = 0; i < directions; ++i) {
    const double y = (2 * i + 1.0) / directions - 1;
    const double radius = std::sqrt(1 - y * y);
    const Six motion = {{radius * std::cos(i * golden_angle), y, radius * std::sin(i * golden_angle)}, dvec3(0)};
    const dvec3 force = wrench_of(truth, motion, dvec3(0)).linear;
    const dvec3 miss = wrench_of(body, motion, dvec3(0)).linear - force;
    missed += glm::dot(miss, miss);
    whole += glm::dot(force, force);
  }
  return std::sqrt(missed / whole);
}

/// Each axis doubled and halved, and two that change all three proportions.
inline constexpr Vec3 studied_stretches[] = {{2, 1, 1},    {1, 2, 1},    {1, 1, 2},    {0.5F, 1, 1},
                                             {1, 0.5F, 1}, {1, 1, 0.5F}, {2, 1.4F, 1}, {1, 1.4F, 2}};

struct Arrangement {
  const char* name;
  std::vector<Vec3> places;  ///< In units of the part's size along each axis.
};

inline std::vector<Arrangement> studied_arrangements() {
  const auto in_line = [](float step) { return std::vector<Vec3>{{-step, 0, 0}, {0, 0, 0}, {step, 0, 0}}; };
  return {{"three in line", in_line(1)},
          {"gaps of 1/2", in_line(1.5F)},
          {"gaps of 2", in_line(3)},
          {"two by two", {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}}},
          {"an L of five", {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {0, 0, 1}, {0, 0, 2}}}};
}

inline std::vector<Part> arranged_parts(const Body& body, const Arrangement& arrangement) {
  std::vector<Part> parts;
  parts.reserve(arrangement.places.size());
  for (const Vec3& place : arrangement.places)
    parts.push_back({body, narrow(widen(place) * widen(body.info().size)), {}});
  return parts;
}

/// The mesh of a compound whose parts are all made from `mesh`.
inline Mesh mesh_of_parts(const Mesh& mesh, const std::vector<Part>& parts) {
  Mesh all;
  for (const Part& part : parts) {
    const glm::dquat rotation(part.rotation.w, part.rotation.x, part.rotation.y, part.rotation.z);
    Mesh placed = mesh;
    for (dvec3& vertex : placed.vertices)
      vertex = widen(part.position) + glm::normalize(rotation) * (vertex * widen(part.stretch));
    all.append(placed);
  }
  return all;
}

}  // namespace aerobake::detail
