#include "shapes/primitive_lists.hpp"

#include <algorithm>
#include <cstring>

#include "bank/access.hpp"
#include "shapes/matrices.hpp"

namespace aerobake::detail {
namespace {

/// The primitive of the same kind that is nearest to the stretched one.
Primitive mapped_primitive(Primitive primitive, const Matrix3& map) {
  const V3d x = vector_of<double>(primitive.x_axis);
  const V3d y = vector_of<double>(primitive.y_axis);
  const Matrix3 normals = map.cofactors();
  const double volume = map.determinant();
  const double length = norm(map.times(x));
  const double area = norm(normals.times(y));
  primitive.x_axis = to_vec3(unit_vector(map.times(x)));
  primitive.y_axis = to_vec3(unit_vector(normals.times(y * volume)));
  double factors[3] = {1, 1, 1};
  switch (primitive.kind) {
    case PrimitiveKind::Sphere:
      factors[round_value::Radius] =
          std::sqrt((norm(normals.columns[0]) + norm(normals.columns[1]) + norm(normals.columns[2])) / 3);
      break;
    case PrimitiveKind::Spinner:
    case PrimitiveKind::Slender:
      factors[round_value::Radius] = std::sqrt(std::abs(volume) / length);
      factors[round_value::Length] = length;
      break;
    case PrimitiveKind::Plate:
      factors[plate_value::Span] = area / length;
      factors[plate_value::Chord] = length;
      factors[plate_value::AspectRatio] = area / (length * length);
      break;
    case PrimitiveKind::Foil:
    case PrimitiveKind::Canopy:
      static_assert(int{foil_value::Area} == int{canopy_value::DesignMass});
      factors[foil_value::Area] = area;
      break;
  }
  for (int i = 0; i < 3; ++i) primitive.values[i] = static_cast<float>(double{primitive.values[i]} * factors[i]);
  return primitive;
}

/// The place of a name among a list's sorted controls, or the one where it belongs.
std::uint32_t place_of_control(const PrimitiveList& list, const char* name) {
  std::uint32_t place = 0;
  for (const std::uint32_t offset : list.items<std::uint32_t>(list.controls))
    place += std::strcmp(list.text(offset), name) < 0 ? 1U : 0U;
  return place;
}

}  // namespace

std::size_t joined_list_bytes(Span<Part> parts) {
  std::size_t bytes = 0;
  for (const Part& part : parts) {
    const PrimitiveList& list = Access::primitives(part.body);
    bytes += list.bytes + list.primitives.count * sizeof(Primitive) + list.controls.count * sizeof(std::uint32_t);
  }
  return bytes > 0 ? bytes + sizeof(PrimitiveList) : 0;
}

// The header is followed by a copy of each part's list, for its names, hinges and polars, and then by the primitives
// and the controls of them all.
void write_joined_list(Span<Part> parts, void* list) {
  auto* bytes = static_cast<char*>(list);
  auto& joined = *static_cast<PrimitiveList*>(list);
  joined.bytes = static_cast<std::uint32_t>(joined_list_bytes(parts));
  joined.primitives.offset = joined.controls.offset = sizeof joined;
  for (const Part& part : parts) {
    const PrimitiveList& own = Access::primitives(part.body);
    std::memcpy(bytes + joined.primitives.offset, &own, own.bytes);
    joined.primitives.offset += own.bytes;
    joined.controls.offset += own.bytes + own.primitives.count * std::uint32_t{sizeof(Primitive)};
    if (own.bytes > 0) joined.down = own.down;
    if (Access::shape(part.body)->area > 0) joined.shape_medium = own.shape_medium;
  }

  auto* names = reinterpret_cast<std::uint32_t*>(bytes + joined.controls.offset);
  std::uint32_t start = sizeof joined;
  for (const Part& part : parts) {
    const PrimitiveList& own = Access::primitives(part.body);
    for (const std::uint32_t name : own.items<std::uint32_t>(own.controls)) {
      const std::uint32_t place = place_of_control(joined, own.text(name));
      if (place < joined.controls.count && std::strcmp(joined.text(names[place]), own.text(name)) == 0) continue;
      std::memmove(names + place + 1, names + place, (joined.controls.count++ - place) * sizeof *names);
      names[place] = start + name;
    }
    start += own.bytes;
  }

  auto* primitives = reinterpret_cast<Primitive*>(bytes + joined.primitives.offset);
  start = sizeof joined;
  for (const Part& part : parts) {
    const PrimitiveList& own = Access::primitives(part.body);
    const Matrix3 map = Matrix3::of(part.rotation).times(Matrix3::diagonal(vector_of<double>(part.stretch)));
    const auto placed = [&](const Vec3& point) {
      return to_vec3(vector_of<double>(part.position) + map.times(vector_of<double>(point)));
    };
    for (const Primitive& source : own.items<Primitive>(own.primitives)) {
      Primitive& primitive = primitives[joined.primitives.count++] = mapped_primitive(source, map);
      primitive.position = placed(source.position);
      primitive.polar.offset += start;
      primitive.hinges.offset += start;
      auto* next = reinterpret_cast<Hinge*>(bytes + primitive.hinges.offset);
      // In a mirror, the same angle turns the other way about the mirrored line.
      for (const Hinge& hinge : own.items<Hinge>(source.hinges)) {
        *next++ = {placed(hinge.point),
                   to_vec3(unit_vector(map.times(vector_of<double>(hinge.axis) * map.determinant()))),
                   place_of_control(joined, part.body.control_name(hinge.control))};
      }
    }
    start += own.bytes;
  }
}

}  // namespace aerobake::detail
