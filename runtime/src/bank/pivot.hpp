// The point about which a turning shape splits a motion into translation and spin. It is the middle of the surface,
// which turns with a mesh as the middle of its bounding box does not.
#pragma once

#include <algorithm>
#include <cstring>

#include "bank/layout.hpp"
#include "math/plain.hpp"

namespace aerobake::detail {

/// The first three bytes of a turning shape's `spin_length` hold the pivot from the origin, in steps of this many
/// lengths, plus `pivot_bias`. The fourth keeps the float a plain number.
constexpr float pivot_step = 1.0F / 128;
constexpr float pivot_bias = 128;

inline float pack_pivot(const V3d& pivot) {
  const auto byte = [](double value) {
    return static_cast<unsigned char>(
        std::min(std::max(0.5, value / double{pivot_step} + double{pivot_bias} + 0.5), 255.5));
  };
  const unsigned char bytes[] = {byte(pivot.x), byte(pivot.y), byte(pivot.z), 0x3F};
  float packed = 0;
  std::memcpy(&packed, bytes, sizeof packed);
  return packed;
}

inline V3d unpack_pivot(float packed) {
  unsigned char bytes[sizeof packed];
  std::memcpy(bytes, &packed, sizeof packed);
  const auto value = [&](int i) { return (bytes[i] - double{pivot_bias}) * double{pivot_step}; };
  return {value(0), value(1), value(2)};
}

/// In lengths. The linear kinds turn about the origin.
inline V3d pivot_of(const ShapeHeader& shape) {
  return shape.kind > last_linear_kind ? unpack_pivot(shape.spin_length) : V3d{};
}

}  // namespace aerobake::detail
