/* The runtime's callbacks, handed on to JavaScript. Handles go as 32 bits, since 64 would each make a BigInt. */
#include "aerobake/air.h"

#if defined(__wasm__)
#define IMPORT(name) __attribute__((import_module("host"), import_name(#name))) host_##name
#else
#define IMPORT(name) host_##name
#endif

void IMPORT(read)(const aerobake_engine_handle* handles, size_t count, aerobake_presence wanted,
                  aerobake_engine_body* bodies, void* user);
void IMPORT(push)(const aerobake_engine_push* pushes, size_t count, void* user);
void IMPORT(wake)(uint32_t slot);
void IMPORT(describe)(uint32_t slot, const aerobake_quat* baked, aerobake_engine_shape* shape);
void IMPORT(exchange_damping)(uint32_t slot, aerobake_engine_damping* damping);
void IMPORT(inherit_motion)(uint32_t piece, uint32_t whole);
bool IMPORT(cast_ray)(uint32_t slot, const aerobake_position* from, const aerobake_vec3* direction, const float* length,
                      aerobake_engine_hit* hit);
double IMPORT(identify)(uint32_t slot);
void IMPORT(line)(const aerobake_position* from, const aerobake_position* to, uint32_t color, void* user);
bool IMPORT(describe_cloth)(uint32_t slot, aerobake_engine_mesh* mesh, uint32_t* indices, size_t capacity);
void IMPORT(read_cloth)(uint32_t slot, aerobake_engine_vertex* vertices, size_t count);
void IMPORT(push_cloth)(uint32_t slot, const aerobake_vec3* velocity_changes, size_t count);
bool IMPORT(exchange_gyroscopic)(uint32_t slot, uint32_t* setting);
void IMPORT(turn)(uint32_t slot, const aerobake_vec3* mean_spin, const aerobake_vec3* final_spin, float dt);

/* Only the full module has cloth and gyroscopes. */
#if defined(AEROBAKE_FULL)
enum { is_full = 1 };
#else
enum { is_full = 0 };
#endif

static void wake(aerobake_engine_handle handle, void* user) {
  (void)user;
  host_wake((uint32_t)handle);
}

static void describe(aerobake_engine_handle handle, const aerobake_quat* baked, aerobake_engine_shape* shape,
                     void* user) {
  (void)user;
  host_describe((uint32_t)handle, baked, shape);
}

static void exchange_damping(aerobake_engine_handle handle, aerobake_engine_damping* damping, void* user) {
  (void)user;
  host_exchange_damping((uint32_t)handle, damping);
}

static void inherit_motion(aerobake_engine_handle piece, aerobake_engine_handle whole, void* user) {
  (void)user;
  host_inherit_motion((uint32_t)piece, (uint32_t)whole);
}

static bool cast_ray(aerobake_engine_handle handle, const aerobake_position* from, const aerobake_vec3* direction,
                     float length, aerobake_engine_hit* hit, void* user) {
  (void)user;
  return host_cast_ray((uint32_t)handle, from, direction, &length, hit);
}

static uint64_t identify(aerobake_engine_handle handle, void* user) {
  (void)user;
  const union {
    double number;
    uint64_t bits;
  } identity = {host_identify((uint32_t)handle)};
  return identity.bits;
}

static bool describe_cloth(aerobake_engine_handle handle, aerobake_engine_mesh* mesh, uint32_t* indices,
                           size_t capacity, void* user) {
  (void)user;
  return host_describe_cloth((uint32_t)handle, mesh, indices, capacity);
}

static void read_cloth(aerobake_engine_handle handle, aerobake_engine_vertex* vertices, size_t count, void* user) {
  (void)user;
  host_read_cloth((uint32_t)handle, vertices, count);
}

static void push_cloth(aerobake_engine_handle handle, const aerobake_vec3* velocity_changes, size_t count, void* user) {
  (void)user;
  host_push_cloth((uint32_t)handle, velocity_changes, count);
}

static bool exchange_gyroscopic(aerobake_engine_handle handle, uint32_t* setting, void* user) {
  (void)user;
  return host_exchange_gyroscopic((uint32_t)handle, setting);
}

static void turn(aerobake_engine_handle handle, const aerobake_vec3* mean_spin, const aerobake_vec3* final_spin,
                 float dt, void* user) {
  (void)user;
  host_turn((uint32_t)handle, mean_spin, final_spin, dt);
}

/* An engine without `describe` or `cast_ray` gets other defaults than one whose calls find nothing. */
aerobake_status aerobake_host_air_create(bool describes, bool casts_rays, bool wakes, bool has_cloth,
                                         bool has_gyroscopes, bool turns, aerobake_air** air) {
  const aerobake_engine engine = {.struct_size = sizeof engine,
                                  .read = host_read,
                                  .push = host_push,
                                  .wake = wakes ? wake : NULL,
                                  .describe = describes ? describe : NULL,
                                  .exchange_damping = exchange_damping,
                                  .inherit_motion = inherit_motion,
                                  .cast_ray = casts_rays ? cast_ray : NULL,
                                  .identify = identify,
                                  .describe_cloth = is_full && has_cloth ? describe_cloth : NULL,
                                  .read_cloth = is_full ? read_cloth : NULL,
                                  .push_cloth = is_full ? push_cloth : NULL,
                                  .exchange_gyroscopic = is_full && has_gyroscopes ? exchange_gyroscopic : NULL,
                                  .turn = is_full && turns ? turn : NULL};
  return aerobake_air_create(&engine, NULL, air);
}

aerobake_line_sink aerobake_host_line_sink(void) {
  const aerobake_line_sink sink = {host_line, NULL};
  return sink;
}
