#include <algorithm>
#include <cstring>

#include "aerobake/inspect.hpp"
#include "bank/access.hpp"
#include "bank/checksum.hpp"
#include "bank/pivot.hpp"
#include "bank/sections.hpp"
#include "math/plain.hpp"

namespace aerobake {
namespace {

using namespace detail;  // NOLINT(google-build-using-namespace)

/// One of a table's two grids, read in doubles.
struct Grid {
  Encoding encoding;
  const char* values;
  const float* scales;
  std::size_t width;
  std::size_t cells;
  bool folded;

  double value(std::size_t index) const {
    if (folded || encoding != Encoding::Packed) return stored_value(values, encoding, index);
    return reinterpret_cast<const std::int8_t*>(values)[index] * packed_step;
  }

  /// The bilinear blend of the rows around a point on the cube, whose component `axis` is ±1.
  void blend(const double (&point)[3], int axis, double* row) const {
    const auto face = static_cast<std::size_t>(folded ? axis : 2 * axis + (point[axis] < 0 ? 1 : 0));
    std::size_t cell[2];
    double share[2];
    for (int i = 0; i < 2; ++i) {
      const double at = (point[(axis + 1 + i) % 3] * (folded ? point[axis] : 1) + 1) * (static_cast<double>(cells) / 2);
      cell[i] = std::min(static_cast<std::size_t>(at), cells - 1);
      share[i] = at - static_cast<double>(cell[i]);
    }
    for (std::size_t corner = 0; corner < 4; ++corner) {
      const double weight = (corner % 2 == 1 ? share[0] : 1 - share[0]) * (corner >= 2 ? share[1] : 1 - share[1]);
      const std::size_t first =
          ((face * (cells + 1) + cell[1] + corner / 2) * (cells + 1) + cell[0] + corner % 2) * width;
      for (std::size_t i = 0; i < width; ++i) row[i] += weight * value(first + i) * double{scales[i]};
    }
  }
};

const Primitive* primitive_at(const PrimitiveList& list, std::uint32_t index) {
  return index < list.primitives.count ? &list.items<Primitive>(list.primitives)[index] : nullptr;
}

}  // namespace

BodyStorage inspect_body(const Bank& bank, std::uint32_t index) {
  const Body body = bank.body(index);
  if (!body) return {};
  const Sections sections = sections_of(bank.data());
  const ShapeHeader& shape = *Access::shape(body);
  BodyRecord record = *Access::record(body);
  BodyStorage storage = {record.law,
                         traits_of(shape.kind).blend,
                         static_cast<std::uint32_t>(8 * value_size(shape.encoding)),
                         shape.cells,
                         is_table(shape.kind) ? shape.spin_cells : 0U,
                         shape.length};
  const bool is_node = sections.is_node.size > 0 && sections.is_node[index] != 0;
  storage.role = is_node ? Role::Node : record.parent != no_body ? Role::Piece : Role::Whole;
  const auto add = [&](const void* bytes, std::size_t size) {
    storage.digest = xxh64(bytes, size, storage.digest);
    storage.bytes += size;
  };
  add(&shape, arena_bytes(record, shape));
  if (has_fluid(record)) add(&Access::fluid(body), sizeof(FluidRecord));
  if (record.rest_pose != no_offset) add(&sections.arena[record.rest_pose], pose_bytes(record));

  // Offsets and indices tell where things lie among other bodies', so they are left out.
  if (const FractureSet* set = sections.set_with_whole(index)) {
    const FractureSet alone = {sections.is_sided(*set) ? 1U : 0U, 0, set->facet_count, set->facet_scale};
    add(&alone, sizeof alone);
    add(sections.facets.data + set->first_facet, set->facet_count * sizeof(Facet));
    storage.cluster_facets = set->facet_count;
  }
  if (const float mass = bank.mass(index); mass > 0) add(&mass, sizeof mass);
  if (is_node) add(&sections.is_node[index], 1);
  const char* parent = bank.body(record.parent).name();
  record.name = record.parent = record.rest_pose = record.shape = 0;
  add(&record, sizeof record);
  storage.digest = xxh64(parent, std::strlen(parent), storage.digest);
  storage.bytes += std::strlen(body.name()) + 1;
  return storage;
}

std::array<double, 19> inspect_table(const Body& body, const std::array<double, 3>& direction) {
  int axis = 0;
  for (std::size_t i = 1; i < 3; ++i) {
    if (std::abs(direction[i]) > std::abs(direction[static_cast<std::size_t>(axis)])) axis = static_cast<int>(i);
  }
  const double major = std::abs(direction[static_cast<std::size_t>(axis)]);
  const double point[3] = {direction[0] / major, direction[1] / major, direction[2] / major};
  const double reach = norm(V3d{point[0], point[1], point[2]});
  if (!body || !is_table(Access::shape(body)->kind) || !(reach < 2)) return {};

  const ShapeHeader& shape = *Access::shape(body);
  const bool narrow = shape.encoding != Encoding::Float32;
  const auto* bytes = reinterpret_cast<const char*>(&shape) + turning_size(shape.kind);
  const auto& scales =
      *reinterpret_cast<const TableScales*>(bytes + (narrow ? ShapeOffsets<2>::scales : ShapeOffsets<4>::scales));
  const char* translation = bytes + (narrow ? ShapeOffsets<2>::translation : ShapeOffsets<4>::translation);
  const char* spin = translation + translation_bytes(shape);
  double t[translation_row] = {};
  double s[spin_row] = {};
  Grid{shape.encoding, translation, scales.translation, translation_row, shape.cells, false}.blend(point, axis, t);
  Grid{shape.encoding, spin, scales.spin, spin_row, shape.spin_cells, true}.blend(point, axis, s);

  std::array<double, 19> values = {};
  const double length = shape.length;
  for (std::size_t i = 0; i < 6; ++i) {
    const double unit = double{shape.area} * (i < 3 ? 1 : length) / reach;
    double* group = &values[i < 3 ? i : i + 6];
    group[0] = t[i] * unit;
    group[3] =
        s[i] * (traits_of(shape.kind).turning ? s[sweep_speed_column] : 1) * point[axis] * unit * length * length;
    group[6] = s[sweep_speed_column + 1 + i] * point[axis] * unit * length;
  }
  // The torques are stored about the pivot.
  for (std::size_t i = 0; i < 9; i += 3) {
    const V3d lever = cross(pivot_of(shape) * length, V3d{values[i], values[i + 1], values[i + 2]});
    values[i + 9] += lever.x;
    values[i + 10] += lever.y;
    values[i + 11] += lever.z;
  }
  values[18] = s[sweep_speed_column] * length;
  return values;
}

PrimitiveInfo inspect_primitive(const Body& body, std::uint32_t index) {
  const Primitive* found = primitive_at(Access::primitives(body), index);
  if (found == nullptr) return {};
  return {found->kind, found->medium, found->position, found->hinges.count};
}

std::uint32_t inspect_hinge(const Body& body, std::uint32_t primitive, std::uint32_t hinge) {
  const PrimitiveList& list = Access::primitives(body);
  const Primitive* found = primitive_at(list, primitive);
  return found != nullptr && hinge < found->hinges.count ? list.items<Hinge>(found->hinges)[hinge].control : no_control;
}

}  // namespace aerobake
