#include "aerobake/custom_body.hpp"

#include <utility>

#include "bank/access.hpp"
#include "bank/validate.hpp"
#include "core/buffer.hpp"
#include "model/box_codec.hpp"
#include "shapes/custom_record.hpp"

namespace aerobake {

CustomBody::CustomBody(const CustomBody& other) noexcept
    : up_axis_(other.up_axis_), allocator_(other.allocator_), shared_(other.shared_) {
  std::memcpy(storage_, other.storage_, sizeof storage_);
  if (shared_ != nullptr) ++shared_->owners;
}

CustomBody::CustomBody(CustomBody&& other) noexcept
    : up_axis_(other.up_axis_), allocator_(other.allocator_), shared_(std::exchange(other.shared_, nullptr)) {
  std::memcpy(storage_, other.storage_, sizeof storage_);
}

CustomBody& CustomBody::operator=(CustomBody other) noexcept {
  std::memcpy(storage_, other.storage_, sizeof storage_);
  up_axis_ = other.up_axis_;
  std::swap(allocator_, other.allocator_);
  std::swap(shared_, other.shared_);
  return *this;
}

CustomBody::~CustomBody() {
  if (shared_ != nullptr && --shared_->owners == 0) detail::release(allocator_, shared_);
}

Body CustomBody::body() const {
  if (shared_ != nullptr) return detail::Access::make_body(&shared_->record, &shared_->fluid + 1, up_axis_);
  const auto* made = reinterpret_cast<const detail::CustomRecord*>(storage_);
  return made->shape.length > 0 ? detail::Access::make_body(&made->record, &made->shape, up_axis_) : Body();
}

/// Takes a copy, unless a value has overflowed.
Status CustomBody::keep(detail::CustomRecord& made, int up_axis) {
  using detail::all_finite;
  made.record.parent = no_body;
  made.record.rest_pose = detail::no_offset;
  const bool floats = made.shape.encoding == detail::Encoding::Float32;
  if (!all_finite(&made.shape.area, 3) || !all_finite(made.values, floats ? detail::box_values : 0) ||
      !(made.shape.length > 0))
    return Status::InvalidArgument;
  *this = CustomBody(allocator_);
  static_assert(sizeof made <= sizeof storage_);
  std::memcpy(storage_, &made, sizeof made);
  up_axis_ = up_axis;
  return Status::Ok;
}

void detail::CustomRecord::set_damping(const double* damping) {
  double exact[triangle_values];
  factorize(damping, exact);
  float wide[box_values] = {};
  for (std::size_t i = 0; i < triangle_values; ++i) wide[lift_values + i] = static_cast<float>(exact[i]);
  static_assert(sizeof wide + shape_overread <= sizeof values);
  std::memcpy(values, wide, sizeof wide);
  shape.encoding = Encoding::Float32;
}

}  // namespace aerobake
