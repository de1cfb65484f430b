// A `Fluid` to its bytes and back.
#include <algorithm>

#include "bank/pivot.hpp"
#include "model/fluid.hpp"

namespace aerobake::detail {
namespace {

/// Halves go away from zero, so that a mirrored body gets mirrored values.
std::int16_t rounded_steps(double steps, double most) {
  return static_cast<std::int16_t>(floor_of(clamped(std::abs(steps), 0.0, most) + 0.5) * (steps < 0 ? -1 : 1));
}

std::int16_t root_of(double value) {
  return rounded_steps(std::copysign(std::sqrt(std::abs(value)), value) / double{root_step}, INT16_MAX);
}

std::uint8_t byte_of(double value) {
  return static_cast<std::uint8_t>(rounded_steps(value / double{byte_step}, INT8_MAX) + static_cast<int>(byte_bias));
}

double value_of_byte(std::uint8_t byte) { return (byte - double{byte_bias}) * double{byte_step}; }

}  // namespace

FluidRecord encode_fluid(const Fluid& fluid, const ShapeHeader& shape) {
  const double length = shape.length, cube = length * length * length;
  const V3d center = fluid.center * (1 / length) - pivot_of(shape);
  FluidRecord record = {root_of(shape.area > 0 ? (fluid.is_blunt ? -fluid.area : fluid.area) / double{shape.area} : 0),
                        std::max<std::int16_t>(root_of(fluid.run / length), 1),
                        byte_of(fluid.run / fluid.longest_run),
                        {},
                        root_of(fluid.roughness / double{roughness_unit}),
                        {},
                        root_of(fluid.added / cube),
                        root_of(fluid.volume / cube),
                        fluid.has_gas() ? rounded_steps(fluid.gas_density / double{gas_step}, INT16_MAX) : ambient_gas,
                        {byte_of(center.x), byte_of(center.y), byte_of(center.z)},
                        byte_of(fluid.turning)};
  for (int i = 0; i < 6; ++i) {
    if (i < 5) record.normals[i] = byte_of(fluid.normals.entries[i]);
    record.roundness[i] = byte_of(fluid.roundness.entries[i]);
  }
  return record;
}

Fluid decode_fluid(const FluidRecord& record, const ShapeHeader& shape) {
  const double length = shape.length, cube = length * length * length, run = double{value_of_root(record.run)} * length;
  const V3d center = {value_of_byte(record.center[0]), value_of_byte(record.center[1]),
                      value_of_byte(record.center[2])};
  Fluid fluid = {std::abs(value_of_root(record.area) * shape.area),
                 run,
                 run / std::max(value_of_byte(record.shortness), double{byte_step}),
                 {},
                 {},
                 value_of_root(record.roughness) * roughness_unit,
                 record.area < 0,
                 double{value_of_root(record.added)} * cube,
                 value_of_byte(record.turning),
                 double{value_of_root(record.volume)} * cube,
                 (center + pivot_of(shape)) * length,
                 record.gas * double{gas_step}};
  for (int i = 0; i < 6; ++i) {
    fluid.normals.entries[i] = i < 5 ? value_of_byte(record.normals[i]) : 1 - fluid.normals.trace();
    fluid.roundness.entries[i] = value_of_byte(record.roundness[i]);
  }
  return fluid;
}

}  // namespace aerobake::detail
