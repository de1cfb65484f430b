#include <cstring>

#include "bank/primitive_layout.hpp"
#include "bank/validate.hpp"

namespace aerobake::detail {
namespace {

template <class T>
bool holds(const PrimitiveList& list, const ItemRange& range) {
  return range.offset % 4 == 0 && range.offset + std::uint64_t{range.count} * sizeof(T) <= list.bytes;
}

Status validate_primitive(const PrimitiveList& list, const Primitive& primitive) {
  if (name_of(primitive.kind) == nullptr || name_of(primitive.medium) == nullptr) return Status::BadValue;
  if (!all_finite(&primitive.position, 9) || !all_finite(primitive.values) || !all_finite(primitive.drag_scale) ||
      primitive.drag_scale < 0)
    return Status::BadValue;
  for (const float value : primitive.values) {
    if (value < 0) return Status::BadValue;
  }
  if (!holds<Hinge>(list, primitive.hinges) || !holds<PolarPoint>(list, primitive.polar)) return Status::BadIndex;
  for (const Hinge& hinge : list.items<Hinge>(primitive.hinges)) {
    if (hinge.control >= list.controls.count) return Status::BadIndex;
    if (!all_finite(&hinge.point, 6)) return Status::BadValue;
  }
  float previous = -2;
  for (const PolarPoint& point : list.items<PolarPoint>(primitive.polar)) {
    if (!all_finite(point) || point.angle <= previous || point.drag < 0) return Status::BadValue;
    previous = point.angle;
  }
  return primitive.polar.count == 1 && primitive.kind != PrimitiveKind::Canopy ? Status::BadSize : Status::Ok;
}

}  // namespace

Status validate_primitives(Span<unsigned char> bytes) {
  if (bytes.size < sizeof(PrimitiveList)) return Status::BadSize;
  const auto& list = *reinterpret_cast<const PrimitiveList*>(bytes.data);
  if (list.bytes < sizeof list || list.bytes > bytes.size || list.bytes % 4 != 0) return Status::BadSize;
  if (name_of(list.shape_medium) == nullptr || !all_finite(list.down)) return Status::BadValue;
  if (!holds<Primitive>(list, list.primitives) || !holds<std::uint32_t>(list, list.controls)) return Status::BadIndex;

  if (list.controls.count > 0 && bytes[list.bytes - 1] != 0) return Status::BadName;
  const char* previous = "";
  for (const std::uint32_t name : list.items<std::uint32_t>(list.controls)) {
    if (name >= list.bytes) return Status::BadIndex;
    if (std::strcmp(previous, list.text(name)) >= 0) return Status::BadName;
    previous = list.text(name);
  }
  for (const Primitive& primitive : list.items<Primitive>(list.primitives)) {
    if (const Status status = validate_primitive(list, primitive); status != Status::Ok) return status;
  }
  return Status::Ok;
}

}  // namespace aerobake::detail
