// Turns the marked defaults of types.hpp into the body's own values. These are `static`, and use plain floats, so that
// code for one instruction set is never shared with another.
#pragma once

#include "bank/access.hpp"

namespace aerobake::detail {

static inline bool is_default(const Vec3& given, const Vec3& marked) {
  return given.x == marked.x && given.y == marked.y && given.z == marked.z;
}

static inline Vec3 center_of_mass_of(const Body& body, const Vec3& given) {
  return Access::record(body) != nullptr && is_default(given, at_centroid) ? Access::record(body)->centroid : given;
}

static inline Vec3 gravity_along(const Vec3& up, const Vec3& given) {
  if (!is_default(given, bank_gravity)) return given;
  return {up.x * given.y + 0.0F, up.y * given.y + 0.0F, up.z * given.y + 0.0F};
}

static inline Vec3 gravity_of(const Body& body, const Vec3& given) {
  return gravity_along(up_vectors[Access::up_axis(body)], given);
}

/// The baked inertia is about the centroid. The parallel axis theorem moves it to the given centre of mass.
static inline Inertia inertia_for(const Body& body, const Inertia& given, float mass, const Vec3& center_of_mass,
                                  float scale) {
  const BodyRecord* record = Access::record(body);
  if (record == nullptr || given.xx != default_mark || given.yy != default_mark || given.zz != default_mark)
    return given;
  const Vec3 center = center_of_mass_of(body, center_of_mass);
  const float x = center.x - record->centroid.x, y = center.y - record->centroid.y, z = center.z - record->centroid.z;
  const Inertia& own = record->inertia_per_kg;
  const float k = mass * scale * scale;
  return {k * (own.xx + (y * y + z * z)), k * (own.yy + (x * x + z * z)), k * (own.zz + (x * x + y * y)),
          k * (own.xy - x * y),           k * (own.xz - x * z),           k * (own.yz - y * z)};
}

}  // namespace aerobake::detail
