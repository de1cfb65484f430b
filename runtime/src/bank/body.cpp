#include "aerobake/body.hpp"

#include <cstring>

#include "bank/access.hpp"

namespace aerobake {

BodyInfo Body::info() const {
  BodyInfo info;
  if (record_ == nullptr) return info;
  info.model = detail::model_of(*shape_);
  info.primitive_count = detail::Access::primitives(*this).primitives.count;
  info.origin = record_->origin;
  info.size = record_->size;
  info.area = record_->area;
  info.volume = record_->volume;
  info.centroid = record_->centroid;
  info.inertia_per_kg = record_->inertia_per_kg;
  info.parent = record_->parent;
  info.porosity = porosity_of(*record_);
  if (record_->rest_pose != detail::no_offset) {
    const char* arena = reinterpret_cast<const char*>(shape_) - record_->shape;
    detail::RestPose pose;
    std::memcpy(&pose, arena + record_->rest_pose, sizeof pose);
    info.rest_position = pose.position;
    info.rest_rotation = pose.rotation;
    if ((record_->flags & detail::body_flag::NodeRotation) != 0)
      std::memcpy(static_cast<void*>(&info.node_rotation), arena + record_->rest_pose + sizeof pose, sizeof(Quat));
  }
  return info;
}

Vec3 Body::up() const { return detail::up_vectors[up_axis_]; }

Inertia Body::inertia(float mass, float scale) const {
  if (record_ == nullptr) return {};
  const Inertia& g = record_->inertia_per_kg;
  const float k = mass * scale * scale;
  return {k * g.xx, k * g.yy, k * g.zz, k * g.xy, k * g.xz, k * g.yz};
}

std::uint32_t Body::control_count() const { return detail::Access::primitives(*this).controls.count; }

const char* Body::control_name(std::uint32_t control) const {
  const detail::PrimitiveList& list = detail::Access::primitives(*this);
  return control < list.controls.count ? list.text(list.items<std::uint32_t>(list.controls)[control]) : "";
}

std::uint32_t Body::find_control(std::string_view name) const {
  for (std::uint32_t control = 0; control < control_count(); ++control) {
    if (name == control_name(control)) return control;
  }
  return no_control;
}

}  // namespace aerobake
