// The record that may precede a shape in the arena: how its drag follows the Reynolds number, and the air that it
// carries. Lengths and areas are in the shape's units. docs/reference/format.md has the formulas.
#pragma once

#include <cstdint>

namespace aerobake::detail {

/// The skin friction that every calibrated shape holds. The runtime replaces it by that of the Reynolds number.
constexpr double reference_friction = 0.00767;

/// What one step of each kind of value is worth. A *root* is the square root of its value, and has the value's sign.
constexpr float root_step = 8.0F / 32767;
constexpr float gas_step = 0.0005F;  ///< In kg/m³.
constexpr float byte_step = 1.0F / 127;
constexpr float byte_bias = 128;

/// The gas of a body that holds air, and so has no buoyancy.
constexpr std::int16_t ambient_gas = -1;

/// Matrices are lower triangles. Bytes count from `byte_bias`.
struct FluidRecord {
  /// A root. Friction acts on it. It is 0 for a shape that keeps its coefficients at every speed, and below zero for a
  /// blunt one, which keeps them above `settled_reynolds`.
  std::int16_t area;
  std::int16_t run;  ///< A root. Along the unit vector d, the flow runs `run` / √(dᵀ `normals` d) over the body,
  std::uint8_t shortness;     ///< but no further than `run` over this.
  std::uint8_t normals[5];    ///< The mean of n nᵀ over the area. Its trace is 1, which gives its last entry.
  std::int16_t roughness;     ///< A root, in `roughness_unit` at any scale. Below zero, the seams of a smooth skin.
  std::uint8_t roundness[6];  ///< Along d, the share of the pressure that has a drag crisis.

  std::int16_t added;      ///< A root: the added masses along three axes together, as a volume.
  std::int16_t volume;     ///< A root: that of the gas inside.
  std::int16_t gas;        ///< Its density, or `ambient_gas`.
  std::uint8_t center[3];  ///< Of that volume, from the pivot.
  std::uint8_t turning;    ///< The levers of the added mass, over those of the shape's K.
};

/// On `run`. A blunt shape's correction fades from half of this on, where it is about 3% of the drag.
constexpr float settled_reynolds = 6000;

constexpr float roughness_unit = 1.0F / 64;  ///< Metres.

/// Stands in for the record of a body that has none. The kernel reads it with the word that follows.
static constexpr FluidRecord no_fluids[2] = {{0, 1, 0, {}, 0, {128, 128, 128, 128, 128, 128}, 0, 0, ambient_gas, {}, 0},
                                             {}};
static constexpr const FluidRecord& no_fluid = no_fluids[0];

/// The value of a root.
static constexpr float value_of_root(std::int16_t root) {
  return static_cast<float>(root * (root < 0 ? -root : root)) * (root_step * root_step);
}

}  // namespace aerobake::detail
