#pragma once

#include <array>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <limits>
#include <numbers>
#include <vector>

// Outside `detail`, where the runtime has its own for C++17.
namespace aerobake {
using std::numbers::pi;
}

namespace aerobake::detail {

using glm::dmat3;
using glm::dmat4;
using glm::dvec3;

using Indices = std::array<std::uint32_t, 3>;
using Corners = std::array<dvec3, 3>;

inline double largest(const dvec3& v) { return glm::max(glm::max(v.x, v.y), v.z); }

/// The normal times the area.
inline dvec3 area_vector(const Corners& t) { return glm::cross(t[1] - t[0], t[2] - t[0]) / 2.0; }
inline double area_of(const Corners& t) { return glm::length(area_vector(t)); }
inline dvec3 center_of(const Corners& t) { return (t[0] + t[1] + t[2]) / 3.0; }

/// Rotates the corners so that the first two span the longest edge, and returns that edge's length.
double longest_edge_first(Corners& triangle);

/// Two unit vectors that complete a right-handed frame with `unit`.
std::array<dvec3, 2> tangents_of(const dvec3& unit);

struct Bounds {
  dvec3 low{std::numeric_limits<double>::infinity()};
  dvec3 high{-std::numeric_limits<double>::infinity()};

  void add(const dvec3& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  void add(const Bounds& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }
  dvec3 center() const { return (low + high) / 2.0; }
  dvec3 size() const { return high - low; }
};

/// Along the axis where they are farthest apart. Negative if they overlap.
inline double gap_between(const Bounds& a, const Bounds& b) {
  return largest(glm::max(a.low - b.high, b.low - a.high));
}

constexpr std::uint32_t no_material = 0xFFFFFFFF;

/// What its material makes of one triangle.
struct Finish {
  std::uint32_t material = no_material;  ///< One of its scene's.
  float coverage = 1;                    ///< The share of the triangle that is not cut out.
};

/// Appends to the finishes of `count` triangles those of `added` more. Either list is empty where it has only defaults.
void append_finishes(std::vector<Finish>& finishes, std::size_t count, const std::vector<Finish>& more,
                     std::size_t added);

/// A triangle soup. Winding means nothing, and nothing need be closed.
struct Mesh {
  std::vector<dvec3> vertices;
  std::vector<Indices> triangles;
  std::vector<Finish> finishes = {};  ///< One for each triangle, or none.

  void fields(auto& visit) { visit(vertices, triangles, finishes); }

  bool empty() const { return triangles.empty(); }
  Corners corners(std::size_t triangle) const {
    const Indices& t = triangles[triangle];
    return {vertices[t[0]], vertices[t[1]], vertices[t[2]]};
  }
  Finish finish(std::size_t triangle) const { return finishes.empty() ? Finish() : finishes[triangle]; }
  Bounds bounds() const;
  double area() const;
  void append(const Mesh& other);
  void transform(const dmat4& matrix);

  /// These triangles alone, with only the vertices that they use.
  Mesh subset(const std::vector<std::uint32_t>& chosen) const;
  /// Drops triangles without area, and vertices that no triangle uses.
  void drop_degenerate();
};

/// Whether any triangle is cut out in part.
bool has_screens(const Mesh& mesh);

/// Merges vertices whose coordinates are the same.
Mesh weld(const std::vector<glm::vec3>& vertices, const std::vector<Indices>& triangles);

}  // namespace aerobake::detail
