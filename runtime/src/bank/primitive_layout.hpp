// A body's primitives, as schema/bank.fbs describes them. They follow its shape in the arena.
#pragma once

#include <cstdint>

#include "bank/layout.hpp"

namespace aerobake::detail {

// What `Primitive::values` holds for each kind.
namespace round_value {  // Sphere, spinner and slender.
enum : std::uint8_t { Radius, Length, NoseDrag };
}
namespace sphere_value {  // After its radius. All are zero before format 3, where a sphere has no drag crisis.
enum : std::uint8_t { HasCrisis = 1, Roughness, Seams };
}
namespace plate_value {
enum : std::uint8_t { Span, Chord, AspectRatio, Stall, MinDrag };
}
namespace foil_value {
enum : std::uint8_t { Area };
}
namespace canopy_value {
enum : std::uint8_t { DesignMass, MinSink, MaxSink, Lift, Turn };
}

/// Earth's, under which a canopy's sink rates hold.
constexpr double standard_gravity = 9.81;

/// Items within a `PrimitiveList`. `offset` is in bytes from its start.
struct ItemRange {
  std::uint32_t offset;
  std::uint32_t count;
};

/// The primitive's Z axis is not stored, since every law is even in z. So mirrored axes need no care.
struct Primitive {
  PrimitiveKind kind;
  Medium medium;
  std::uint8_t padding[2];
  Vec3 position;
  Vec3 x_axis;
  Vec3 y_axis;
  float values[5];
  float drag_scale;
  ItemRange hinges;
  ItemRange polar;
};

struct Hinge {
  Vec3 point;
  Vec3 axis;
  std::uint32_t control;
};

struct PolarPoint {
  float angle, lift, drag;
};

struct PrimitiveList {
  std::uint32_t bytes;  ///< With all of its items.
  Medium shape_medium;
  std::uint8_t padding[3];
  Vec3 down;
  ItemRange primitives;
  ItemRange controls;  ///< The offsets of their names, which are sorted.

  template <class T>
  Span<T> items(const ItemRange& range) const {
    return {reinterpret_cast<const T*>(text(range.offset)), range.count};
  }
  const char* text(std::uint32_t offset) const { return reinterpret_cast<const char*>(this) + offset; }
};

/// For the shape of a body whose record says that it has primitives.
inline const PrimitiveList& primitives_after(const ShapeHeader& shape) {
  return *reinterpret_cast<const PrimitiveList*>(reinterpret_cast<const char*>(&shape) + shape_bytes(shape));
}

/// A body's bytes in the arena: its shape, and any primitives.
inline std::size_t arena_bytes(const BodyRecord& record, const ShapeHeader& shape) {
  return shape_bytes(shape) + (record.has_primitives != 0 ? primitives_after(shape).bytes : 0);
}

}  // namespace aerobake::detail
