#include "geometry/mesh.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <unordered_map>

namespace aerobake::detail {

double longest_edge_first(Corners& triangle) {
  double squares[3];
  for (std::size_t i = 0; i < 3; ++i) {
    const dvec3 edge = triangle[(i + 1) % 3] - triangle[i];
    squares[i] = glm::dot(edge, edge);
  }
  const double* longest = std::max_element(squares, squares + 3);
  std::rotate(triangle.begin(), triangle.begin() + (longest - squares), triangle.end());
  return std::sqrt(*longest);
}

std::array<dvec3, 2> tangents_of(const dvec3& unit) {
  const dvec3 first = glm::normalize(glm::cross(std::abs(unit.x) < 0.7 ? dvec3(1, 0, 0) : dvec3(0, 1, 0), unit));
  return {first, glm::cross(unit, first)};
}

Bounds Mesh::bounds() const {
  Bounds box;
  for (const dvec3& vertex : vertices) box.add(vertex);
  return box;
}

double Mesh::area() const {
  double sum = 0;
  for (std::size_t i = 0; i < triangles.size(); ++i) sum += area_of(corners(i));
  return sum;
}

void append_finishes(std::vector<Finish>& finishes, std::size_t count, const std::vector<Finish>& more,
                     std::size_t added) {
  if (finishes.empty() && more.empty()) return;
  finishes.resize(count);
  finishes.insert(finishes.end(), more.begin(), more.end());
  finishes.resize(count + added);
}

void Mesh::append(const Mesh& other) {
  append_finishes(finishes, triangles.size(), other.finishes, other.triangles.size());
  const auto base = static_cast<std::uint32_t>(vertices.size());
  vertices.insert(vertices.end(), other.vertices.begin(), other.vertices.end());
  for (const Indices& t : other.triangles) triangles.push_back({t[0] + base, t[1] + base, t[2] + base});
}

void Mesh::transform(const dmat4& matrix) {
  for (dvec3& vertex : vertices) vertex = dvec3(matrix * glm::dvec4(vertex, 1));
}

Mesh Mesh::subset(const std::vector<std::uint32_t>& chosen) const {
  Mesh part;
  std::unordered_map<std::uint32_t, std::uint32_t> moved;
  for (const std::uint32_t triangle : chosen) {
    Indices indices = triangles[triangle];
    for (std::uint32_t& index : indices) {
      const auto [entry, added] = moved.try_emplace(index, static_cast<std::uint32_t>(part.vertices.size()));
      if (added) part.vertices.push_back(vertices[index]);
      index = entry->second;
    }
    part.triangles.push_back(indices);
    if (!finishes.empty()) part.finishes.push_back(finishes[triangle]);
  }
  return part;
}

void Mesh::drop_degenerate() {
  std::size_t count = 0;
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    const Indices& t = triangles[i];
    const dvec3 a = vertices[t[1]] - vertices[t[0]];
    const dvec3 b = vertices[t[2]] - vertices[t[0]];
    if (glm::length(glm::cross(a, b)) <= 1e-12 * std::max(glm::dot(a, a), glm::dot(b, b))) continue;
    if (!finishes.empty()) finishes[count] = finishes[i];
    triangles[count++] = t;
  }
  triangles.resize(count);
  if (!finishes.empty()) finishes.resize(count);

  constexpr std::uint32_t unused = 0xFFFFFFFF;
  std::vector<std::uint32_t> moved(vertices.size(), unused);
  std::vector<dvec3> kept;
  for (Indices& triangle : triangles) {
    for (std::uint32_t& index : triangle) {
      if (moved[index] == unused) {
        moved[index] = static_cast<std::uint32_t>(kept.size());
        kept.push_back(vertices[index]);
      }
      index = moved[index];
    }
  }
  vertices = std::move(kept);
}

bool has_screens(const Mesh& mesh) {
  return std::ranges::any_of(mesh.finishes, [](const Finish& finish) { return finish.coverage < 1; });
}

Mesh weld(const std::vector<glm::vec3>& vertices, const std::vector<Indices>& triangles) {
  Mesh mesh;
  if (triangles.empty()) return mesh;
  std::vector<glm::vec3> canonical = vertices;
  for (glm::vec3& vertex : canonical) vertex += 0.0F;  // Turns −0 into 0, since bytes are compared.

  std::vector<unsigned> remap(vertices.size());
  mesh.vertices.resize(meshopt_generateVertexRemap(remap.data(), triangles[0].data(), 3 * triangles.size(),
                                                   canonical.data(), canonical.size(), sizeof(glm::vec3)));
  for (std::size_t i = 0; i < remap.size(); ++i) {
    if (remap[i] < mesh.vertices.size()) mesh.vertices[remap[i]] = canonical[i];
  }
  mesh.triangles.reserve(triangles.size());
  for (const Indices& t : triangles) mesh.triangles.push_back({remap[t[0]], remap[t[1]], remap[t[2]]});
  return mesh;
}

}  // namespace aerobake::detail
