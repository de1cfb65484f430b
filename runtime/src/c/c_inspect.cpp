// The C calls for inspectors. They only forward.
#include "c/casts.hpp"

using namespace aerobake;          // NOLINT(google-build-using-namespace)
using namespace aerobake::detail;  // NOLINT(google-build-using-namespace)

#define AEROBAKE_NAME(Type, word) \
  const char* aerobake_##word##_name(aerobake_##word value) { return name_of(static_cast<Type>(value)); }
AEROBAKE_NAME(Model, model)
AEROBAKE_NAME(Law, law)
AEROBAKE_NAME(Blend, blend)
AEROBAKE_NAME(Role, role)
AEROBAKE_NAME(PrimitiveKind, primitive_kind)
AEROBAKE_NAME(Medium, medium)
AEROBAKE_NAME(WindKind, wind_kind)
#undef AEROBAKE_NAME

aerobake_body_storage aerobake_inspect_body(aerobake_bank bank, uint32_t index) {
  return as<aerobake_body_storage>(inspect_body(as<Bank>(bank), index));
}
void aerobake_inspect_table(aerobake_body body, const double* direction, double* values) {
  const auto found = inspect_table(body_of(body), {direction[0], direction[1], direction[2]});
  std::memcpy(values, found.data(), sizeof found);
}
aerobake_primitive_info aerobake_inspect_primitive(aerobake_body body, uint32_t index) {
  return as<aerobake_primitive_info>(inspect_primitive(body_of(body), index));
}
uint32_t aerobake_inspect_hinge(aerobake_body body, uint32_t primitive, uint32_t hinge) {
  return inspect_hinge(body_of(body), primitive, hinge);
}

uint32_t aerobake_bank_wind_count(aerobake_bank bank) { return wind_count(as<Bank>(bank)); }
aerobake_wind_info aerobake_inspect_wind(aerobake_bank bank, uint32_t index) {
  return as<aerobake_wind_info>(inspect_wind(as<Bank>(bank), index));
}
aerobake_wind_info aerobake_wind_field_inspect(const aerobake_wind_field* field, aerobake_wind_id id) {
  return as<aerobake_wind_info>(inspect_wind(field->field, WindId{id}));
}
aerobake_status aerobake_wind_field_outline(const aerobake_wind_field* field, aerobake_wind_id id, double time,
                                            void (*visit)(const aerobake_wind_solid* solid, void* user), void* user) {
  auto pass = [&](const aerobake_wind_solid& solid) { visit(&solid, user); };
  const auto forward = [](const WindSolid& solid, void* to) {
    (*static_cast<decltype(pass)*>(to))(as<aerobake_wind_solid>(solid));
  };
  return c_status(outline_wind(field->field, WindId{id}, time, visit != nullptr ? +forward : nullptr, &pass));
}
