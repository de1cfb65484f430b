// Lines a baked body up with its engine body.
#include <algorithm>
#include <new>

#include "air/state.hpp"
#include "bank/checksum.hpp"
#include "math/plain.hpp"
#include "shapes/compound.hpp"

namespace aerobake::detail {

/// While an edit is being prepared, the old body and the new one both have it.
struct SharedBuilder {
  explicit SharedBuilder(const Allocator& allocator) : builder(allocator) {}

  CompoundBuilder builder;
  int users = 0;
};

namespace {

V3f stretched_by(const Vec3& v, const V3f& stretch) { return {v.x * stretch.x, v.y * stretch.y, v.z * stretch.z}; }

/// How far a baked box under `stretch` is from the engine's, in metres.
float misfit(const Vec3& size, const V3f& stretch, const EngineShape& shape) {
  const V3f edges = stretched_by(size, stretch);
  return std::abs(std::abs(edges.x) - shape.size.x) + std::abs(std::abs(edges.y) - shape.size.y) +
         std::abs(std::abs(edges.z) - shape.size.z);
}

/// A game may scale a unit shape to the size that was baked, or give the scale itself. The sizes tell.
V3f stretch_for(const Vec3& size, const Request& request, const EngineShape& shape) {
  const AttachOptions& options = request.options;
  const V3f asked = request.expected ? vector_of<float>(*request.expected)
                                     : vector_of<float>(options.stretch.value_or(Vec3{1, 1, 1})) * options.scale;
  const V3f own = vector_of<float>(shape.stretch);
  const V3f change = own - V3f{1, 1, 1};
  if (options.stretch || dot(change, change) == 0) return asked;
  return misfit(size, own, shape) <= 1.001F * misfit(size, asked, shape) + 1e-4F * norm(vector_of<float>(shape.size))
             ? own
             : asked;
}

class Placer {
 public:
  Placer(const Allocator& allocator, Placement& placed) : allocator_(allocator), placed_(placed) {}

  Status join(Span<Part> parts, const Extras* old) {
    if (!make_extras() || !placed_.extras->parts.make_room(parts.size)) return Status::OutOfMemory;
    for (const Part& part : parts) placed_.extras->parts.push(part);
    SharedBuilder* shared = old != nullptr ? old->builder : nullptr;
    if (shared == nullptr) {
      void* memory = allocate(allocator_, sizeof(SharedBuilder));
      if (memory == nullptr) return Status::OutOfMemory;
      shared = new (memory) SharedBuilder(allocator_);
    }
    ++(placed_.extras->builder = shared)->users;
    const Status status = shared->builder.make(parts, placed_.extras->compound);
    placed_.body = placed_.extras->compound.body();
    return status;
  }

  Status stretch(const V3f& by) {
    constexpr float rounding = 1e-5F;
    if (std::abs(by.y - by.x) + std::abs(by.z - by.x) <= rounding * by.x) {
      placed_.scale = by.x;
      return Status::Ok;
    }
    if (!make_extras()) return Status::OutOfMemory;
    const Status status = placed_.extras->stretched.make_stretched(placed_.body, to_vec3(by));
    placed_.body = placed_.extras->stretched.body();
    return status;
  }

  Status keep_angles(const Extras* old) {
    const std::uint32_t count = placed_.body.control_count();
    if (count == 0) return Status::Ok;
    if (!make_extras() || !placed_.extras->controls.make_room(count) || !placed_.extras->angles.make_room(count))
      return Status::OutOfMemory;
    for (std::uint32_t i = 0; i < count; ++i) {
      const char* name = placed_.body.control_name(i);
      const std::uint64_t control = xxh64(name, std::strlen(name), 0);
      float angle = 0;
      for (std::size_t k = 0; old != nullptr && k < old->controls.size(); ++k) {
        if (old->controls[k] == control) angle = old->angles[k];
      }
      placed_.extras->controls.push(control);
      placed_.extras->angles.push(angle);
    }
    return Status::Ok;
  }

 private:
  bool make_extras() {
    if (placed_.extras != nullptr) return true;
    if (void* memory = allocate(allocator_, sizeof(Extras))) placed_.extras = new (memory) Extras(allocator_);
    return placed_.extras != nullptr;
  }

  const Allocator& allocator_;
  Placement& placed_;
};

/// `center` is that of the engine's box, if it is known.
void align(const AttachOptions& options, const V3f& stretch, const Vec3* center, Placement& placed) {
  const BodyInfo info = placed.body.info();
  const V3f origin = vector_of<float>(info.origin) * placed.scale;
  V3f arm = origin - vector_of<float>(info.centroid) * placed.scale;
  if (options.center_of_mass_body) {
    arm = origin - stretched_by(*options.center_of_mass_body, stretch);
  } else if (center != nullptr && info.model != Model::Primitives) {
    arm = vector_of<float>(*center);
  }
  const V3f half_size = vector_of<float>(info.size) * (placed.scale / 2);
  placed.origin = to_vec3(arm);
  placed.center_of_mass =
      placed.scale > 0 ? to_vec3(vector_of<float>(info.origin) - arm * (1 / placed.scale)) : info.origin;
  placed.half_size = to_vec3(half_size);
  placed.radius = norm(half_size);
}

}  // namespace

Status place_body(const AirState& state, EngineHandle handle, Span<Part> parts, const Extras* old, Request& request,
                  Placement& placed) {
  const Engine& engine = state.engine;
  const AttachOptions& options = request.options;
  const Quat& q = options.rotation;
  const float length = std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
  if (!(length > 0) || (!request.source && parts.size == 0)) return Status::InvalidArgument;
  placed.body = request.source;
  placed.rotation = {q.x / length, q.y / length, q.z / length, q.w / length};
  placed.drag_scale = options.drag_scale;

  EngineShape shape;
  if (engine.describe != nullptr) engine.describe(handle, placed.rotation, shape, engine.user);

  Placer placer(state.allocator, placed);
  Status status = parts.size > 0 ? placer.join(parts, old) : Status::Ok;
  const V3f stretch = stretch_for(placed.body.info().size, request, shape);
  if (status == Status::Ok) status = placer.stretch(stretch);
  if (status == Status::Ok) status = placer.keep_angles(old);
  if (status != Status::Ok) {
    release_extras(state.allocator, placed.extras);
    return status;
  }
  request.stretch = to_vec3(stretch);
  align(options, stretch, engine.describe != nullptr ? &shape.center : nullptr, placed);
  return Status::Ok;
}

void release_extras(const Allocator& allocator, Extras* extras) {
  if (extras == nullptr) return;
  if (extras->builder != nullptr && --extras->builder->users == 0) {
    extras->builder->~SharedBuilder();
    release(allocator, extras->builder);
  }
  extras->~Extras();
  release(allocator, extras);
}

}  // namespace aerobake::detail
