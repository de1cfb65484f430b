// The C calls for banks, bodies and their forces. They only forward.
#include "c/c_twins.hpp"

using namespace aerobake;          // NOLINT(google-build-using-namespace)
using namespace aerobake::detail;  // NOLINT(google-build-using-namespace)

namespace {

/// For the objects that live in the caller's opaque storage. All zeros is their default state.
template <class Object, class Storage>
Object& in(Storage* storage) {
  static_assert(sizeof(Object) <= sizeof(Storage) && alignof(Object) <= alignof(Storage));
  return *reinterpret_cast<Object*>(storage);
}

OpenOptions options_of(const aerobake_open_options* options) {
  return options == nullptr ? OpenOptions() : as<OpenOptions>(*options);
}

static_assert(AEROBAKE_UNKNOWN_BODY == static_cast<int>(Status::UnknownBody));
static_assert(AEROBAKE_SIMD_NEON == static_cast<int>(SimdPath::Neon));
static_assert(AEROBAKE_SIMD_WASM == static_cast<int>(SimdPath::Wasm));
static_assert(AEROBAKE_MODEL_PRIMITIVES == static_cast<int>(Model::Primitives));
static_assert(sizeof(aerobake_wake) == sizeof(Wake));

}  // namespace

uint32_t aerobake_version() { return AEROBAKE_VERSION; }
const char* aerobake_describe(aerobake_status status) { return describe(static_cast<Status>(status)); }
bool aerobake_is_available(aerobake_simd_path path) { return is_available(static_cast<SimdPath>(path)); }

aerobake_open_options aerobake_default_open_options() { return as<aerobake_open_options>(OpenOptions()); }
aerobake_body_state aerobake_default_body_state() { return as<aerobake_body_state>(BodyState()); }
aerobake_primitive_state aerobake_default_primitive_state() { return as<aerobake_primitive_state>(PrimitiveState()); }
aerobake_step_options aerobake_default_step_options() { return as<aerobake_step_options>(StepOptions()); }
aerobake_wake_options aerobake_default_wake_options() { return as<aerobake_wake_options>(WakeOptions()); }

aerobake_body_state aerobake_make_state(aerobake_body body) {
  return as<aerobake_body_state>(make_state(body_of(body)));
}
aerobake_mass_properties aerobake_make_mass(aerobake_body body, float kilograms, float scale) {
  return as<aerobake_mass_properties>(make_mass(body_of(body), kilograms, scale));
}
aerobake_step_options aerobake_make_step_options(aerobake_bank bank, float dt) {
  return as<aerobake_step_options>(make_step_options(as<Bank>(bank), dt));
}

aerobake_status aerobake_bank_open(aerobake_bank* bank, const void* bytes, size_t size,
                                   const aerobake_open_options* options) {
  Bank opened;
  const Status status = opened.open(bytes, size, options_of(options));
  if (status == Status::Ok) *bank = as<aerobake_bank>(opened);
  return c_status(status);
}
uint32_t aerobake_bank_body_count(aerobake_bank bank) { return as<Bank>(bank).body_count(); }
aerobake_body aerobake_bank_body(aerobake_bank bank, uint32_t index) {
  return as<aerobake_body>(as<Bank>(bank).body(index));
}
aerobake_body aerobake_bank_find(aerobake_bank bank, const char* name) {
  return as<aerobake_body>(as<Bank>(bank).find(name));
}
uint32_t aerobake_bank_format(aerobake_bank bank) { return as<Bank>(bank).format(); }
aerobake_axes aerobake_bank_axes(aerobake_bank bank) { return as<aerobake_axes>(as<Bank>(bank).axes()); }
float aerobake_bank_mass(aerobake_bank bank, uint32_t index) { return as<Bank>(bank).mass(index); }
aerobake_vec3 aerobake_bank_up(aerobake_bank bank) { return as<aerobake_vec3>(as<Bank>(bank).up()); }

aerobake_status aerobake_mapped_bank_open(aerobake_mapped_bank* mapped, const char* path,
                                          const aerobake_open_options* options) {
  return c_status(in<MappedBank>(mapped).open(path, options_of(options)));
}
aerobake_bank aerobake_mapped_bank_bank(const aerobake_mapped_bank* mapped) {
  return as<aerobake_bank>(in<const MappedBank>(mapped).bank());
}
void aerobake_mapped_bank_close(aerobake_mapped_bank* mapped) { in<MappedBank>(mapped) = MappedBank(); }

bool aerobake_body_exists(aerobake_body body) { return static_cast<bool>(body_of(body)); }
const char* aerobake_body_name(aerobake_body body) { return body_of(body).name(); }
uint32_t aerobake_body_index(aerobake_body body) { return body_of(body).index(); }
aerobake_body_info aerobake_body_get_info(aerobake_body body) { return as<aerobake_body_info>(body_of(body).info()); }
aerobake_inertia aerobake_body_inertia(aerobake_body body, float mass, float scale) {
  return as<aerobake_inertia>(body_of(body).inertia(mass, scale));
}
uint32_t aerobake_body_control_count(aerobake_body body) { return body_of(body).control_count(); }
const char* aerobake_body_control_name(aerobake_body body, uint32_t control) {
  return body_of(body).control_name(control);
}
uint32_t aerobake_body_find_control(aerobake_body body, const char* name) { return body_of(body).find_control(name); }

aerobake_status aerobake_custom_body_make_box(aerobake_custom_body* custom, aerobake_vec3 edges) {
  return c_status(in<CustomBody>(custom).make_box(as<Vec3>(edges)));
}
aerobake_status aerobake_custom_body_make_cuboid(aerobake_custom_body* custom, aerobake_vec3 edges) {
  return c_status(in<CustomBody>(custom).make_cuboid(as<Vec3>(edges)));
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

aerobake_body_batch aerobake_body_batch_slice(const aerobake_body_batch* batch, size_t first, size_t length) {
  return as<aerobake_body_batch>(as<BodyBatch>(*batch).slice(first, length));
}
aerobake_wrench aerobake_compute_force(aerobake_body body, const aerobake_body_state* state) {
  return as<aerobake_wrench>(compute_force(body_of(body), as<BodyState>(*state)));
}
void aerobake_compute_forces(const aerobake_body_batch* batch, aerobake_output force, aerobake_output torque) {
  compute_forces(as<BodyBatch>(*batch), as<Strided<Vec3>>(force), as<Strided<Vec3>>(torque));
}
aerobake_impulse aerobake_compute_impulse(aerobake_body body, const aerobake_body_state* state,
                                          const aerobake_mass_properties* mass, const aerobake_step_options* options) {
  return as<aerobake_impulse>(
      compute_impulse(body_of(body), as<BodyState>(*state), as<MassProperties>(*mass), as<StepOptions>(*options)));
}
void aerobake_compute_impulses(const aerobake_body_batch* batch, const aerobake_mass_batch* masses,
                               const aerobake_step_options* options, aerobake_output linear, aerobake_output angular) {
  compute_impulses(as<BodyBatch>(*batch), as<MassBatch>(*masses), as<StepOptions>(*options), as<Strided<Vec3>>(linear),
                   as<Strided<Vec3>>(angular));
}
float aerobake_wind_load(aerobake_body body, const aerobake_body_state* state, float mass,
                         const aerobake_wake_options* options) {
  return wind_load(body_of(body), as<BodyState>(*state), mass, as<WakeOptions>(*options));
}
size_t aerobake_select_wakes(const aerobake_body_batch* resting, aerobake_input mass,
                             const aerobake_wake_options* options, aerobake_wake* wakes, size_t limit) {
  return select_wakes(as<BodyBatch>(*resting), as<Strided<const float>>(mass), as<WakeOptions>(*options),
                      reinterpret_cast<Wake*>(wakes), limit);
}

aerobake_status aerobake_inspect_body(aerobake_bank bank, uint32_t index, aerobake_body_storage* storage) {
  if (index >= as<Bank>(bank).body_count()) return AEROBAKE_INVALID_ARGUMENT;
  const BodyStorage s = inspect_body(as<Bank>(bank), index);
  return write_sized(
      {0, name_of(s.law), name_of(s.blend), s.precision, s.cells, s.spin_cells, s.length, s.bytes, s.digest}, storage);
}
