// Things that lie on the ground, and the winds in which they are published to fly.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "support/bodies.hpp"

namespace aerobake::detail {

/// A box that lies on its XZ face.
struct LooseThing {
  const char* name;
  dvec3 size;
  double mass;
  double coefficient;  ///< Wills, Lee and Wyatt's C_F; docs/theory/validation.md says where it is from.

  bool is_sheet() const { return coefficient < 1; }
  bool is_rod() const { return size.z > 10 * size.x; }
  /// Their threshold for a thing that is not fixed. Its length is a sheet's thickness, π d / 4 for a rod whose section
  /// has the area of a circle of diameter d, and otherwise the edge of the cube of equal volume.
  double threshold() const {
    const double volume = size.x * size.y * size.z;
    const double length = is_sheet() ? size.y : is_rod() ? std::sqrt(pi * size.x * size.y) / 2 : std::cbrt(volume);
    return std::sqrt(2 * (mass / volume) * length * 9.81 / (air_density * coefficient));
  }
  /// Whether its lowest corner clears a ground at zero by a tenth of its width.
  bool is_aloft(double height, const glm::dquat& rotation) const {
    return height - glm::dot(glm::abs(glm::conjugate(rotation) * dvec3(0, 1, 0)), size) / 2 > 0.1 * size.x;
  }
};

inline const std::array<LooseThing, 9> loose_things = {{{"paper", {0.21, 0.0001, 0.297}, 0.005, 0.3},
                                                        {"card", {0.063, 0.0003, 0.088}, 0.002, 0.3},
                                                        {"roofing", {0.8, 0.001, 2}, 7.5, 0.3},
                                                        {"plywood", {1.2, 0.012, 2.4}, 20, 0.3},
                                                        {"plank", {0.1, 0.05, 2.4}, 6, 1},
                                                        {"empty_carton", {0.4, 0.3, 0.4}, 0.5, 1},
                                                        {"full_carton", {0.4, 0.3, 0.4}, 12, 1},
                                                        {"brick", {0.1, 0.065, 0.215}, 2.7, 1},
                                                        {"concrete", {1, 0.6, 1}, 1440, 1}}};

inline const LooseThing& loose_thing(std::string_view name) {
  return *std::find_if(loose_things.begin(), loose_things.end(), [&](const LooseThing& t) { return t.name == name; });
}

/// With the default bake, which is made on first use.
inline Body body_of(const LooseThing& thing) {
  static std::array<std::optional<DefaultBaked>, loose_things.size()> baked;
  std::optional<DefaultBaked>& one = baked[static_cast<std::size_t>(&thing - loose_things.data())];
  return (one ? *one : one.emplace(box_mesh(thing.size))).body();
}

}  // namespace aerobake::detail
