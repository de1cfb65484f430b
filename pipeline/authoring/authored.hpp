// A body's primitives as editable records, and their bytes in the arena.
#pragma once

#include <string>
#include <vector>

#include "bank/bank_contents.hpp"
#include "geometry/mesh.hpp"

namespace aerobake::detail {

struct AuthoredHinge {
  std::string control;
  dvec3 point{0};
  dvec3 axis{0};  ///< A unit vector.
};

/// In the body's frame.
struct AuthoredPrimitive {
  PrimitiveKind kind = PrimitiveKind::Sphere;
  Medium medium = Medium::Air;
  dvec3 position{0};
  dmat3 axes{1};
  std::array<double, 5> values = {};  ///< As bank/primitive_layout.hpp names them.
  std::vector<AuthoredHinge> hinges;
  std::vector<PolarPoint> polar;
  double drag_scale = 1;

  /// From the Y-up axes in which it was authored.
  void change_axes(const Axes& to);
};

/// The bytes that follow the body's shape.
std::string encode_primitives(const std::vector<AuthoredPrimitive>& primitives, Medium shape_medium, const Axes& axes);

/// Empty for a body that has none.
std::vector<AuthoredPrimitive> decode_primitives(const BodyEntry& body);

}  // namespace aerobake::detail
