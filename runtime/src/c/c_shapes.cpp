// The C calls for bodies that are made at run time. They only forward.
#include "c/casts.hpp"

using namespace aerobake;          // NOLINT(google-build-using-namespace)
using namespace aerobake::detail;  // NOLINT(google-build-using-namespace)

struct aerobake_derived_body {
  DerivedBody derived;
  Allocator allocator;
};

aerobake_status aerobake_custom_body_make_box(aerobake_custom_body* custom, aerobake_vec3 edges) {
  return c_status(in<CustomBody>(custom).make_box(as<Vec3>(edges)));
}
aerobake_status aerobake_custom_body_make_cuboid(aerobake_custom_body* custom, aerobake_vec3 edges) {
  return c_status(in<CustomBody>(custom).make_box(as<Vec3>(edges)));
}
aerobake_status aerobake_custom_body_make_kerner_box(aerobake_custom_body* custom, aerobake_vec3 edges) {
  return c_status(in<CustomBody>(custom).make_kerner_box(as<Vec3>(edges)));
}
aerobake_status aerobake_custom_body_make_convex(aerobake_custom_body* custom, aerobake_input vertices,
                                                 size_t vertex_count, const uint32_t* indices, size_t triangle_count) {
  return c_status(
      in<CustomBody>(custom).make_convex(as<Strided<const Vec3>>(vertices), vertex_count, indices, triangle_count));
}
aerobake_status aerobake_custom_body_make_cluster(aerobake_custom_body* custom, aerobake_bank bank,
                                                  const uint32_t* pieces, size_t count) {
  return c_status(in<CustomBody>(custom).make_cluster(as<Bank>(bank), pieces, count));
}
aerobake_body aerobake_custom_body_body(const aerobake_custom_body* custom) {
  return as<aerobake_body>(in<const CustomBody>(custom).body());
}

aerobake_part aerobake_make_part(aerobake_body body) { return as<aerobake_part>(Part{body_of(body), {}, {}}); }

aerobake_derived_body* aerobake_derived_body_create(const aerobake_allocator* allocator) {
  const auto source = as_or_default<Allocator>(allocator);
  void* memory = allocate(source, sizeof(aerobake_derived_body));
  return memory != nullptr ? new (memory) aerobake_derived_body{DerivedBody(source), source} : nullptr;
}
void aerobake_derived_body_destroy(aerobake_derived_body* derived) { destroy_handle(derived); }
aerobake_status aerobake_derived_body_make_stretched(aerobake_derived_body* derived, aerobake_body body,
                                                     aerobake_vec3 stretch) {
  return c_status(derived->derived.make_stretched(body_of(body), as<Vec3>(stretch)));
}
aerobake_status aerobake_derived_body_make_compound(aerobake_derived_body* derived, const aerobake_part* parts,
                                                    size_t count) {
  return c_status(derived->derived.make_compound(reinterpret_cast<const Part*>(parts), count));
}
aerobake_body aerobake_derived_body_body(const aerobake_derived_body* derived) {
  return as<aerobake_body>(derived->derived.body());
}
