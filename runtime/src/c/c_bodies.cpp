// The C calls for banks, bodies and their forces. They only forward.
#include "c/casts.hpp"

using namespace aerobake;          // NOLINT(google-build-using-namespace)
using namespace aerobake::detail;  // NOLINT(google-build-using-namespace)

uint32_t aerobake_version() { return AEROBAKE_VERSION; }
const char* aerobake_describe(aerobake_status status) { return describe(static_cast<Status>(status)); }
bool aerobake_is_available(aerobake_simd_path path) { return is_available(static_cast<SimdPath>(path)); }

#define AEROBAKE_DEFAULT(Type, word) \
  aerobake_##word aerobake_default_##word() { return as<aerobake_##word>(Type()); }
AEROBAKE_DEFAULT(OpenOptions, open_options)
AEROBAKE_DEFAULT(Water, water)
AEROBAKE_DEFAULT(PrimitiveState, primitive_state)
AEROBAKE_DEFAULT(BodyState, body_state)
AEROBAKE_DEFAULT(MassProperties, mass_properties)
AEROBAKE_DEFAULT(StepOptions, step_options)
AEROBAKE_DEFAULT(WakeOptions, wake_options)
AEROBAKE_DEFAULT(Ground, ground)
AEROBAKE_DEFAULT(Gust, gust)
AEROBAKE_DEFAULT(Particle, particle)
AEROBAKE_DEFAULT(ParticleBatch, particle_batch)
AEROBAKE_WIND_KINDS(AEROBAKE_DEFAULT)
#undef AEROBAKE_DEFAULT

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
  const Status status = opened.open(bytes, size, as_or_default<OpenOptions>(options));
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
bool aerobake_bank_holds(aerobake_bank bank, aerobake_body body) { return as<Bank>(bank).holds(body_of(body)); }
const void* aerobake_bank_data(aerobake_bank bank) { return as<Bank>(bank).data(); }
size_t aerobake_bank_size(aerobake_bank bank) { return as<Bank>(bank).size(); }
uint32_t aerobake_bank_format(aerobake_bank bank) { return as<Bank>(bank).format(); }
aerobake_axes aerobake_bank_axes(aerobake_bank bank) { return as<aerobake_axes>(as<Bank>(bank).axes()); }
float aerobake_bank_mass(aerobake_bank bank, uint32_t index) { return as<Bank>(bank).mass(index); }
aerobake_vec3 aerobake_bank_up(aerobake_bank bank) { return as<aerobake_vec3>(as<Bank>(bank).up()); }

aerobake_status aerobake_mapped_bank_open(aerobake_mapped_bank* mapped, const char* path,
                                          const aerobake_open_options* options) {
  return c_status(in<MappedBank>(mapped).open(path, as_or_default<OpenOptions>(options)));
}
aerobake_bank aerobake_mapped_bank_bank(const aerobake_mapped_bank* mapped) {
  return as<aerobake_bank>(in<const MappedBank>(mapped).bank());
}
void aerobake_mapped_bank_close(aerobake_mapped_bank* mapped) { in<MappedBank>(mapped) = MappedBank(); }

bool aerobake_body_exists(aerobake_body body) { return static_cast<bool>(body_of(body)); }
const char* aerobake_body_name(aerobake_body body) { return body_of(body).name(); }
uint32_t aerobake_body_index(aerobake_body body) { return body_of(body).index(); }
aerobake_body_info aerobake_body_get_info(aerobake_body body) { return as<aerobake_body_info>(body_of(body).info()); }
aerobake_vec3 aerobake_body_up(aerobake_body body) { return as<aerobake_vec3>(body_of(body).up()); }
aerobake_inertia aerobake_body_inertia(aerobake_body body, float mass, float scale) {
  return as<aerobake_inertia>(body_of(body).inertia(mass, scale));
}
uint32_t aerobake_body_control_count(aerobake_body body) { return body_of(body).control_count(); }
const char* aerobake_body_control_name(aerobake_body body, uint32_t control) {
  return body_of(body).control_name(control);
}
uint32_t aerobake_body_find_control(aerobake_body body, const char* name) { return body_of(body).find_control(name); }

aerobake_body_batch aerobake_body_batch_slice(const aerobake_body_batch* batch, size_t first, size_t length) {
  return as<aerobake_body_batch>(as<BodyBatch>(*batch).slice(first, length));
}
aerobake_mass_batch aerobake_mass_batch_from(const aerobake_mass_batch* masses, size_t first) {
  return as<aerobake_mass_batch>(as<MassBatch>(*masses).from(first));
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

aerobake_wrench aerobake_ground_force(aerobake_body body, const aerobake_body_state* state,
                                      const aerobake_ground* ground) {
  return as<aerobake_wrench>(ground_force(body_of(body), as<BodyState>(*state), as<Ground>(*ground)));
}
aerobake_impulse aerobake_ground_impulse(aerobake_body body, const aerobake_body_state* state,
                                         const aerobake_mass_properties* mass, const aerobake_ground* ground,
                                         float dt) {
  return as<aerobake_impulse>(
      ground_impulse(body_of(body), as<BodyState>(*state), as<MassProperties>(*mass), as<Ground>(*ground), dt));
}
float aerobake_ground_wind_load(aerobake_body body, const aerobake_body_state* state, float mass,
                                const aerobake_wake_options* options, const aerobake_ground* ground) {
  return wind_load(body_of(body), as<BodyState>(*state), mass, as<WakeOptions>(*options), as<Ground>(*ground));
}
