// The C calls for stretched and compound bodies. They only forward.
#include <new>

#include "aerobake/derived_body.h"
#include "c/c_twins.hpp"
#include "core/buffer.hpp"

struct aerobake_derived_body {
  aerobake::DerivedBody derived;
  aerobake::Allocator allocator;
};

using namespace aerobake;          // NOLINT(google-build-using-namespace)
using namespace aerobake::detail;  // NOLINT(google-build-using-namespace)

static_assert(sizeof(aerobake_part) == sizeof(Part) && offsetof(aerobake_part, stretch) == offsetof(Part, stretch));

aerobake_part aerobake_make_part(aerobake_body body) { return as<aerobake_part>(Part{body_of(body), {}, {}}); }

aerobake_derived_body* aerobake_derived_body_create(const aerobake_allocator* allocator) {
  const Allocator source = allocator == nullptr ? Allocator() : as<Allocator>(*allocator);
  void* memory = allocate(source, sizeof(aerobake_derived_body));
  return memory != nullptr ? new (memory) aerobake_derived_body{DerivedBody(source), source} : nullptr;
}
void aerobake_derived_body_destroy(aerobake_derived_body* derived) {
  if (derived == nullptr) return;
  const Allocator source = derived->allocator;
  derived->~aerobake_derived_body();
  release(source, derived);
}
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
