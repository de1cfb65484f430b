// The records of schema/bank.fbs as plain structs, and the layout of a shape in the arena.
// sections.cpp checks them against the generated code, so that no other file needs FlatBuffers.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aerobake/kinds.hpp"
#include "aerobake/types.hpp"
#include "bank/fluid_layout.hpp"
#include "bank/strip_layout.hpp"
#include "core/span.hpp"
#include "math/triangle.hpp"

namespace aerobake::detail {

enum class ShapeKind : std::uint8_t {
  FittedBox,
  PlainBox,
  EuclidTable,
  ManhattanTable,
  TurningBox,
  TurningEuclidTable,
  TurningManhattanTable,
  WingTable
};
/// `Packed` is `Int16`, but for a turning table's translation terms, which are signed bytes that count `packed_step`.
enum class Encoding : std::uint8_t { Int16, Float32, Packed };

constexpr std::uint32_t no_offset = 0xFFFFFFFF;
constexpr std::uint16_t no_leaf = 0xFFFF;
constexpr int max_cells = 16;
constexpr std::size_t max_bank_bytes = 0x7FFFFFF0;  // FlatBuffers' offsets are signed 32-bit numbers.
constexpr float int16_unit = 32767;
constexpr int packed_step = 256;

/// A public enum as a bank stores it: in one byte.
template <class Enum>
class Stored {
 public:
  Stored() = default;
  constexpr Stored(Enum value) : byte_(static_cast<std::uint8_t>(value)) {}  // NOLINT(google-explicit-constructor)
  constexpr operator Enum() const { return static_cast<Enum>(byte_); }       // NOLINT(google-explicit-constructor)

 private:
  std::uint8_t byte_;
};

struct FileHeader {
  std::uint64_t checksum;
  std::uint32_t size;
  std::uint32_t format;
};

struct ShapeHeader {
  ShapeKind kind;
  Encoding encoding;
  std::uint8_t cells;       ///< Above zero in a table, and in nothing else.
  std::uint8_t spin_cells;  ///< In a turning box, the degree of its series instead.
  float area;
  float length;
  float spin_length;
};

struct TableScales {
  float translation[6];
  float spin[13];
  float coupling;
  float padding[2];  ///< The kernel multiplies by whole vectors of scales, and a stray subnormal would stall it.
};

struct RestPose {
  Vec3 position;
  Quat rotation;
};

namespace body_flag {
enum : std::uint8_t {
  NodeRotation = 1,  ///< A quaternion follows its `RestPose`.
  Fluid = 2,         ///< A `FluidRecord` precedes its shape.
};
}  // namespace body_flag

struct BodyRecord {
  Vec3 origin;
  std::uint8_t has_primitives;
  Stored<Law> law;
  std::uint8_t flags;     ///< Of `body_flag`.
  std::uint8_t porosity;  ///< In 255ths.
  Vec3 size;
  std::uint32_t name;
  Vec3 centroid;
  std::uint32_t parent;
  Inertia inertia_per_kg;
  float area;
  float volume;
  std::uint32_t rest_pose;
  std::uint16_t first_leaf;
  std::uint16_t end_leaf;
  std::uint32_t shape;
};

static inline float porosity_of(const BodyRecord& record) { return static_cast<float>(record.porosity) / 255; }
static inline void set_porosity(double share, BodyRecord& record) {
  record.porosity = static_cast<std::uint8_t>(
      share > 0 ? (share < 1 ? share : 1) * 255 + 0.5 : 0);  // NOLINT(bugprone-incorrect-roundings): it is not negative
}

/// What the arena holds at a record's `rest_pose`.
static inline std::size_t pose_bytes(const BodyRecord& record) {
  return record.rest_pose == no_offset
             ? 0
             : sizeof(RestPose) + ((record.flags & body_flag::NodeRotation) != 0 ? sizeof(Quat) : 0);
}

static inline bool has_fluid(const BodyRecord& record) { return (record.flags & body_flag::Fluid) != 0; }

static inline const FluidRecord& fluid_of(const BodyRecord& record, const ShapeHeader& shape) {
  return has_fluid(record) ? reinterpret_cast<const FluidRecord*>(&shape)[-1] : no_fluid;
}

struct Facet {
  std::uint16_t leaf;
  std::uint16_t neighbour;
  std::uint16_t position[3];
  std::uint16_t width;
  /// In a set with sided facets, the low bits hold the share of the area on which the normal points out of `leaf`.
  std::uint16_t radius;
  std::int8_t normal[2];
  std::int8_t stretch[2];
};

constexpr std::uint16_t facet_side_mask = 15;

struct FractureSet {
  std::uint32_t whole;
  std::uint32_t first_facet;
  std::uint32_t facet_count;
  float facet_scale;
};

// A shape is its header, then these runs of values. A linear box ends after the factor.
//
//   lift         the lower triangle of the 3×3 spin lift tensor B, 1 over the lift at which it levels
//                off, the point where it acts, and one zero; all over `lift_range`
//   factor       the lower triangle L, row by row, of the damping matrix K = L Lᵀ.
//                Storing L keeps K positive semi-definite under any rounding.
//   turning      in the turning kinds alone: 16 values that are always 16-bit, as `turning_value` names them
//   series       ends a turning box: pairs of terms, each 6 columns × 2 signed bytes. See series.hpp.
//   TableScales  (floats)
//   coupling     the lower triangles of K_x and K_y, entry by entry in pairs, then that of K_z, and one zero
//   translation  6 faces × (cells + 1)² corners × (F_t, M_t)
//   spin         3 faces × (spin_cells + 1)² corners × (F_r, M_r, v_r, F_c, M_c).
//                The other three faces are the same with the vectors negated. The turning kinds store
//                F_r and M_r over v_r, which leaves them nearly linear in the direction.
//
// Faces repeat the corners that they share, so the corners of a cell are neighbours in memory.
constexpr std::size_t lift_values = 11;
constexpr std::size_t box_values = lift_values + triangle_values;
constexpr std::size_t coupling_values = 64;
constexpr std::size_t translation_row = 6;
constexpr std::size_t spin_row = 13;
constexpr std::size_t sweep_speed_column = 6;  // v_r, in a spin row.

constexpr float lift_range = 8;

/// Each over `lift_range`. solver/turning.hpp has the formulas.
namespace turning_value {
enum : std::uint8_t {
  Sweep,  // The lower triangle L of the 3×3 matrix with U = |Lᵀω|.
  Plate = Sweep + 6,
  ReliefRoot = Plate + 3,
  DriveRoot,
  Limit,
  BroadsideDamping,
  ForceScale,  // What 127 is worth in the series.
  TorqueScale,
  Padding,
  Count
};
}  // namespace turning_value
constexpr std::size_t turning_bytes = turning_value::Count * sizeof(std::int16_t);

constexpr int least_degree = 3;
constexpr int most_degree = 4;
constexpr std::size_t term_pair_bytes = 12;

/// The kernel reads whole vectors, so this many bytes past the end of any shape must be readable.
constexpr std::size_t shape_overread = 16;

/// Byte offsets from the shape's header, for values of `ValueSize` bytes. In the turning kinds, `scales` is where
/// the turning values are, and all that follows lies `turning_bytes` later.
template <std::size_t ValueSize>
struct ShapeOffsets {
  static constexpr std::size_t box = sizeof(ShapeHeader);
  static constexpr std::size_t scales = box + box_values * ValueSize;
  static constexpr std::size_t coupling = scales + sizeof(TableScales);
  static constexpr std::size_t translation = coupling + coupling_values * ValueSize;
};

struct ShapeTraits {
  bool exists = false;
  Model model = Model::Box;
  Blend blend = Blend::Euclid;
  bool turning = false;
};

// The helpers below are `static` so that the AVX2 translation unit can never supply the linker's one copy.

/// The one place that says which kinds of shape there are, and what each is.
static constexpr ShapeTraits traits_of(ShapeKind kind) {
  switch (kind) {
    case ShapeKind::FittedBox:
      return {true, Model::Box};
    case ShapeKind::PlainBox:
      return {true, Model::PlainBox};
    case ShapeKind::EuclidTable:
      return {true, Model::Table, Blend::Euclid};
    case ShapeKind::ManhattanTable:
      return {true, Model::Table, Blend::Manhattan};
    case ShapeKind::TurningBox:
      return {true, Model::Box, Blend::Euclid, true};
    case ShapeKind::TurningEuclidTable:
    case ShapeKind::WingTable:
      return {true, Model::Table, Blend::Euclid, true};
    case ShapeKind::TurningManhattanTable:
      return {true, Model::Table, Blend::Manhattan, true};
  }
  return {};
}

static constexpr bool is_table(ShapeKind kind) { return traits_of(kind).model == Model::Table; }

/// The kernel tells the turning kinds by one comparison.
constexpr ShapeKind last_linear_kind = ShapeKind::ManhattanTable;
static constexpr bool turning_kinds_come_last() {
  for (int kind = 0; traits_of(static_cast<ShapeKind>(kind)).exists; ++kind) {
    if (traits_of(static_cast<ShapeKind>(kind)).turning != (kind > static_cast<int>(last_linear_kind))) return false;
  }
  return true;
}
static_assert(turning_kinds_come_last());

static constexpr std::size_t turning_size(ShapeKind kind) { return kind > last_linear_kind ? turning_bytes : 0; }

/// A series of this degree has (degree + 1)² terms.
static constexpr int term_pairs(int degree) { return ((degree + 1) * (degree + 1) + 1) / 2; }

/// A shape without area only carries primitives.
static constexpr Model model_of(const ShapeHeader& shape) {
  return shape.area > 0 ? traits_of(shape.kind).model : Model::Primitives;
}

static constexpr std::size_t face_corners(std::size_t cells) { return (cells + 1) * (cells + 1); }

static constexpr std::size_t value_size(Encoding encoding) { return encoding == Encoding::Float32 ? 4 : 2; }
static constexpr std::size_t translation_size(Encoding encoding) {
  return encoding == Encoding::Packed ? 1 : value_size(encoding);
}
static constexpr std::size_t translation_bytes(const ShapeHeader& shape) {
  return 6 * face_corners(shape.cells) * translation_row * translation_size(shape.encoding);
}

/// One of a run of values, as it is stored.
static inline double stored_value(const void* values, Encoding encoding, std::size_t index) {
  if (encoding == Encoding::Float32) return static_cast<const float*>(values)[index];
  return static_cast<const std::int16_t*>(values)[index];
}

/// One entry of the lower triangle of a shape's damping factor.
static inline double factor_entry(const ShapeHeader& shape, int entry) {
  const double value = stored_value(&shape + 1, shape.encoding, lift_values + static_cast<std::size_t>(entry));
  return shape.encoding == Encoding::Float32 ? value : value / double{int16_unit};
}

/// A shape's size in the arena, a multiple of 4.
static constexpr std::size_t shape_bytes(const ShapeHeader& shape) {
  std::size_t bytes = sizeof(ShapeHeader) + box_values * value_size(shape.encoding) + turning_size(shape.kind);
  if (shape.kind == ShapeKind::TurningBox)
    bytes += static_cast<std::size_t>(term_pairs(shape.spin_cells)) * term_pair_bytes;
  if (is_table(shape.kind)) {
    const std::size_t values = coupling_values + 3 * face_corners(shape.spin_cells) * spin_row;
    bytes += sizeof(TableScales) + translation_bytes(shape) + values * value_size(shape.encoding);
  }
  return (bytes + 3) / 4 * 4 + (shape.kind == ShapeKind::WingTable ? sizeof(StripRows) : 0);
}

static inline const StripRows& strips_of(const ShapeHeader& wing_table) {
  return reinterpret_cast<const StripRows*>(reinterpret_cast<const char*>(&wing_table) + shape_bytes(wing_table))[-1];
}

}  // namespace aerobake::detail
