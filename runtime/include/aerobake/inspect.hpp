// What a bank or a wind field holds, for inspectors, editors and debug views. A tick needs none of this.
// Nothing here allocates, and an index out of range gives a default value.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aerobake/wind.hpp"

namespace aerobake {

/// How a body is stored. `Body::info` has what was measured of it.
struct BodyStorage {
  Law law = Law::Basic;
  Blend blend = Blend::Euclid;
  std::uint32_t precision = 0;   ///< Bits for each value.
  std::uint32_t cells = 0;       ///< Along a face of a table's translation grid; 0 where there is no table,
  std::uint32_t spin_cells = 0;  ///< and of its spin grid.
  float length = 0;  ///< The surface's root-mean-square distance from the origin: the lever of a typical torque.
  std::uint32_t cluster_facets = 0;  ///< Of the intact whole of a fracture set.
  std::size_t bytes = 0;             ///< What it adds to a bank where it shares no data.
  /// Equal for bodies that are stored alike, whatever their own names and whatever else their banks hold.
  std::uint64_t digest = 0;
  Role role = Role::Whole;
};

BodyStorage inspect_body(const Bank& bank, std::uint32_t index);

/// F_t, F_r, F_c, M_t, M_r, M_c and v_r of docs/theory/simulation.md along a direction of any length, in SI units and
/// without the ½ρ. Torques are about the origin. All zero for a body that is no table.
std::array<double, 19> inspect_table(const Body& body, const std::array<double, 3>& direction);

struct PrimitiveInfo {
  PrimitiveKind kind = PrimitiveKind::Sphere;
  Medium medium = Medium::Air;
  Vec3 position;  ///< In the body's frame, with every control at 0.
  std::uint32_t hinge_count = 0;
};

/// `index` is below `BodyInfo::primitive_count`.
PrimitiveInfo inspect_primitive(const Body& body, std::uint32_t index);
/// The control that turns one of a primitive's hinges, or `no_control`.
std::uint32_t inspect_hinge(const Body& body, std::uint32_t primitive, std::uint32_t hinge);

/// A wind volume as it was described, before any move. Points are in the axes of its bank or field.
struct WindInfo {
  const char* name = "";
  WindKind kind = WindKind::Storm;
  std::uint32_t mask = 0;
  Position position;  ///< What `WindField::move` sets.
  bool bounded = true;
  /// It has no effect outside this box. For one that is not bounded, a box that shows how it varies.
  Position low, high;
  double birth = 0;              ///< It is absent before this time, where that is not 0.
  float period = 0;              ///< The longest of the periods with which its shape sways, or 0.
  std::uint32_t item_count = 0;  ///< Its capsuloids, heights or points of curves.
  const void* record = nullptr;  ///< Its bytes, as docs/reference/format.md gives them. Null for no volume.
  std::size_t record_size = 0;
  double duration = 0;  ///< The seconds from its birth until it is spent, or 0 if it never is.
};

std::uint32_t wind_count(const Bank& bank);
/// Volumes are sorted by name. The pointers are into the bank's bytes.
WindInfo inspect_wind(const Bank& bank, std::uint32_t index);
/// The pointers hold until the volume is removed.
WindInfo inspect_wind(const WindField& field, WindId id);

/// One of the solids that a volume is drawn with. Every kind is drawn with these, so a viewer need know no kind.
struct WindSolid {
  enum class Form {
    Frustum,    ///< Between level discs about `start` and `end`. A stack of them comes from the bottom up.
    Capsuloid,  ///< The hull of the balls about `start` and `end`.
    Box,        ///< From `start`, plus or minus each of `edges`, and then rounded outward by `start_radius`.
    Ground,     ///< The points start + column × edges[0] + height × edges[1] + row × edges[2].
  };
  Form form = Form::Frustum;
  Position start, end;
  float start_radius = 0, end_radius = 0;
  Vec3 edges[3];
  const float* heights = nullptr;  ///< Row by row.
  std::uint32_t columns = 0, rows = 0;
};

/// Calls `visit` for each solid of the volume as it stands at `time`. Wind that is everywhere has none.
Status outline_wind(const WindField& field, WindId id, double time, void (*visit)(const WindSolid& solid, void* user),
                    void* user);

}  // namespace aerobake
