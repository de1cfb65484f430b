#include "bank/validate.hpp"

#include <cstring>

#include "aerobake/body.hpp"

namespace aerobake::detail {
namespace {

bool fits(const Sections& sections, std::size_t offset, std::size_t bytes) {
  const std::size_t size = sections.arena.size;
  return offset <= size && bytes + shape_overread <= size - offset;
}

Status validate_shape(const Sections& sections, std::uint32_t offset) {
  if (offset % 4 != 0 || !fits(sections, offset, sizeof(ShapeHeader))) return Status::BadIndex;
  const unsigned char* bytes = &sections.arena[offset];
  const auto& shape = *reinterpret_cast<const ShapeHeader*>(bytes);
  if (!traits_of(shape.kind).exists || shape.encoding > Encoding::Packed) return Status::BadValue;

  const bool table = is_table(shape.kind);
  if (shape.encoding == Encoding::Packed && !(table && traits_of(shape.kind).turning)) return Status::BadValue;
  const auto within = [](int value, int least, int most) { return value >= least && value <= most; };
  const bool counts_fit = table ? within(shape.cells, 1, max_cells) && within(shape.spin_cells, 1, max_cells)
                                : shape.cells == 0 && (shape.kind == ShapeKind::TurningBox
                                                           ? within(shape.spin_cells, least_degree, most_degree)
                                                           : shape.spin_cells == 0);
  if (!counts_fit) return Status::BadSize;
  const std::size_t size = shape_bytes(shape);
  if (!fits(sections, offset, size)) return Status::BadSize;

  const bool wide = shape.encoding == Encoding::Float32;
  if (!all_finite(&shape.area, 3 + (wide ? box_values : 0))) return Status::BadValue;
  if (shape.area < 0 || shape.length <= 0 || shape.spin_length < 0) return Status::BadValue;
  if (!table) return Status::Ok;
  if (shape.kind == ShapeKind::WingTable && !all_finite(&strips_of(shape), sizeof(StripRows) / sizeof(float)))
    return Status::BadValue;
  const std::size_t scales = (wide ? ShapeOffsets<4>::scales : ShapeOffsets<2>::scales) + turning_size(shape.kind);
  return all_finite(bytes + scales, (wide ? size - scales : sizeof(TableScales)) / sizeof(float)) ? Status::Ok
                                                                                                  : Status::BadValue;
}

template <class Record>
Status validate_names(Span<char> names, Span<Record> records) {
  if (records.size > 0 && (names.size == 0 || names[names.size - 1] != '\0')) return Status::BadName;
  const char* previous = "";
  for (const Record& record : records) {
    if (record.name >= names.size) return Status::BadIndex;
    const char* name = &names[record.name];
    if (std::strcmp(previous, name) >= 0) return Status::BadName;
    previous = name;
  }
  return Status::Ok;
}

Status validate_body(const Sections& sections, const BodyRecord& body) {
  if (!all_finite(body.origin) || !all_finite(body.size) || !all_finite(body.centroid) ||
      !all_finite(body.inertia_per_kg) || !all_finite(body.area) || !all_finite(body.volume)) {
    return Status::BadValue;
  }
  if (body.size.x < 0 || body.size.y < 0 || body.size.z < 0 || body.area < 0 || body.volume < 0 ||
      name_of(body.law) == nullptr || body.has_primitives > 1) {
    return Status::BadValue;
  }
  if (body.first_leaf > body.end_leaf) return Status::BadIndex;
  if (body.rest_pose != no_offset) {
    if (body.rest_pose % 4 != 0 || !fits(sections, body.rest_pose, pose_bytes(body))) return Status::BadIndex;
    if (!all_finite(&sections.arena[body.rest_pose], pose_bytes(body) / sizeof(float))) return Status::BadValue;
  }
  if (has_fluid(body) && body.shape < sizeof(FluidRecord)) return Status::BadIndex;
  if (const Status status = validate_shape(sections, body.shape); status != Status::Ok || body.has_primitives == 0)
    return status;
  const std::size_t list = body.shape + shape_bytes(*reinterpret_cast<const ShapeHeader*>(&sections.arena[body.shape]));
  return validate_primitives({&sections.arena[list], sections.arena.size - list});
}

/// A chain of parents ends within `max_depth` steps, so that no walk up the hierarchy can loop.
Status validate_parents(Span<BodyRecord> bodies) {
  constexpr int max_depth = 4096;
  for (const BodyRecord& body : bodies) {
    int depth = 0;
    for (std::uint32_t above = body.parent; above != no_body; above = bodies[above].parent) {
      if (above >= bodies.size || ++depth > max_depth) return Status::BadIndex;
    }
  }
  return Status::Ok;
}

Status validate_fracture_sets(const Sections& sections) {
  if (sections.sided_sets.size != 0 && sections.sided_sets.size != sections.fracture_sets.size) return Status::BadSize;
  std::size_t least_whole = 0;
  for (const FractureSet& set : sections.fracture_sets) {
    if (set.whole < least_whole || set.whole >= sections.bodies.size) return Status::BadIndex;
    least_whole = std::size_t{set.whole} + 1;
    if (std::uint64_t{set.first_facet} + set.facet_count > sections.facets.size) return Status::BadIndex;
    if (!all_finite(set.facet_scale) || set.facet_scale < 0) return Status::BadValue;
  }
  return Status::Ok;
}

}  // namespace

Status validate_axes(Span<std::int8_t> axes) {
  if (axes.size != 3) return Status::BadSize;
  unsigned seen = 0;
  for (const std::int8_t axis : axes) {
    if (axis < -3 || axis > 3) return Status::BadValue;
    seen |= 1U << (axis < 0 ? -axis : axis);
  }
  return seen == 0b1110 ? Status::Ok : Status::BadValue;
}

bool all_finite(const void* floats, std::size_t count) {
  constexpr std::uint32_t exponent = 0x7F800000;
  std::uint32_t bad = 0;
  for (std::size_t i = 0; i < count; ++i) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, static_cast<const char*>(floats) + i * sizeof bits, sizeof bits);
    bad |= static_cast<std::uint32_t>((bits & exponent) == exponent);
  }
  return bad == 0;
}

Status validate(const Sections& sections) {
  if (const Status status = validate_axes(sections.axes); status != Status::Ok) return status;
  if (const Status status = validate_names(sections.names, sections.bodies); status != Status::Ok) return status;
  if (const Status status = validate_names(sections.names, sections.winds); status != Status::Ok) return status;
  for (const BodyRecord& body : sections.bodies) {
    if (const Status status = validate_body(sections, body); status != Status::Ok) return status;
  }
  if (sections.is_node.size != 0 && sections.is_node.size != sections.bodies.size) return Status::BadSize;
  if (sections.masses.size != 0 && sections.masses.size != sections.bodies.size) return Status::BadSize;
  for (const float mass : sections.masses) {
    if (!all_finite(mass) || mass < 0) return Status::BadValue;
  }
  if (const Status status = validate_parents(sections.bodies); status != Status::Ok) return status;
  return validate_fracture_sets(sections);
}

}  // namespace aerobake::detail
