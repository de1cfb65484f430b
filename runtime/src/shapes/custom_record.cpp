#include "shapes/custom_record.hpp"

#include <cstring>

#include "aerobake/body.hpp"
#include "bank/validate.hpp"
#include "model/damping.hpp"

namespace aerobake::detail {

void CustomRecord::set_damping(const double* damping) {
  double exact[triangle_values];
  factorize(damping, exact);
  float wide[box_values] = {};
  for (std::size_t i = 0; i < triangle_values; ++i) wide[lift_values + i] = static_cast<float>(exact[i]);
  static_assert(sizeof wide + shape_overread <= sizeof values);
  std::memcpy(values, wide, sizeof wide);
  shape.encoding = Encoding::Float32;
}

Status CustomRecord::store(void* storage) {
  record.parent = no_body;
  record.rest_pose = no_offset;
  const bool finite =
      all_finite(&shape.area, 3) && all_finite(values, shape.encoding == Encoding::Float32 ? box_values : 0);
  if (!finite || !(shape.length > 0)) return Status::InvalidArgument;
  std::memcpy(storage, this, sizeof *this);
  return Status::Ok;
}

}  // namespace aerobake::detail
