/* The aerobake runtime in C99.
 *
 * Each name mirrors one of the C++ headers, which state the contracts: units, frames, limits, lifetimes and
 * thread safety. Start every struct that has an aerobake_default_ or aerobake_make_ function from that function.
 * Pointers must not be null unless a comment allows it. Define AEROBAKE_SHARED to use the shared library on Windows.
 *
 * A struct has the layout of its C++ namesake, and may change between minor versions, so build a program again for
 * each. A `struct_size` must be the struct's sizeof, and only checks that this header and the library agree.
 * scripts/generate_bindings.py reads these headers. To it, "Required" marks a field that has no useful default. */
#ifndef AEROBAKE_H
#define AEROBAKE_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming) */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The version that is compiled against. */
#define AEROBAKE_VERSION_MAJOR 1
#define AEROBAKE_VERSION_MINOR 2
#define AEROBAKE_VERSION_PATCH 0
#define AEROBAKE_MAKE_VERSION(major, minor, patch) ((major)*1000000U + (minor)*1000U + (patch))
#define AEROBAKE_VERSION AEROBAKE_MAKE_VERSION(AEROBAKE_VERSION_MAJOR, AEROBAKE_VERSION_MINOR, AEROBAKE_VERSION_PATCH)

#if defined(_WIN32) && defined(AEROBAKE_BUILDING_SHARED)
#define AEROBAKE_API __declspec(dllexport)
#elif defined(_WIN32) && defined(AEROBAKE_SHARED)
#define AEROBAKE_API __declspec(dllimport)
#elif defined(AEROBAKE_BUILDING_SHARED)
#define AEROBAKE_API __attribute__((visibility("default")))
#else
#define AEROBAKE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version that is linked, as AEROBAKE_MAKE_VERSION gives it. Its major and minor must be those above. */
AEROBAKE_API uint32_t aerobake_version(void);

/* ---- types.hpp and status.hpp ---- */

typedef struct aerobake_vec3 {
  float x, y, z;
} aerobake_vec3;
typedef struct aerobake_position {
  double x, y, z;
} aerobake_position;
typedef struct aerobake_quat {
  float x, y, z, w;
} aerobake_quat;
typedef struct aerobake_inertia {
  float xx, yy, zz, xy, xz, yz;
} aerobake_inertia;

/* Initialisers for the defaults that stand for something of the body's own. */
#define AEROBAKE_DEFAULT_MARK (-0x1p-100F)
/* clang-format off */
#define AEROBAKE_AT_CENTROID {AEROBAKE_DEFAULT_MARK, 0, 0}
#define AEROBAKE_BANK_GRAVITY {AEROBAKE_DEFAULT_MARK, -9.81F, 0}
#define AEROBAKE_BANK_UP {AEROBAKE_DEFAULT_MARK, 1, 0}
#define AEROBAKE_UNIFORM_DENSITY {AEROBAKE_DEFAULT_MARK, AEROBAKE_DEFAULT_MARK, AEROBAKE_DEFAULT_MARK, 0, 0, 0}
/* clang-format on */

/* Values `stride` bytes apart. Null leaves the array out. A stride of 0 repeats one value, so do not forget it:
 * AEROBAKE_ARRAY(values) is the initialiser for a plain array. */
#define AEROBAKE_ARRAY(values) \
  { (values), sizeof *(values) }
typedef struct aerobake_input {
  const void* first;
  size_t stride;
} aerobake_input;
typedef struct aerobake_output {
  void* first;
  size_t stride;
} aerobake_output;

typedef enum aerobake_simd_path {
  AEROBAKE_SIMD_BEST,
  AEROBAKE_SIMD_SCALAR,
  AEROBAKE_SIMD_SSE2,
  AEROBAKE_SIMD_AVX2,
  AEROBAKE_SIMD_AVX512,
  AEROBAKE_SIMD_NEON,
  AEROBAKE_SIMD_WASM
} aerobake_simd_path;

typedef enum aerobake_status {
  AEROBAKE_OK,
  AEROBAKE_CANNOT_OPEN_FILE,
  AEROBAKE_CANNOT_MAP_FILE,
  AEROBAKE_MISALIGNED,
  AEROBAKE_NOT_A_BANK,
  AEROBAKE_TRUNCATED,
  AEROBAKE_TRAILING_BYTES,
  AEROBAKE_NEWER_FORMAT,
  AEROBAKE_BAD_CHECKSUM,
  AEROBAKE_BAD_STRUCTURE,
  AEROBAKE_BAD_SIZE,
  AEROBAKE_BAD_INDEX,
  AEROBAKE_BAD_VALUE,
  AEROBAKE_BAD_NAME,
  AEROBAKE_NOT_A_FRACTURE_SET,
  AEROBAKE_INVALID_ARGUMENT,
  AEROBAKE_OUT_OF_MEMORY,
  AEROBAKE_UNKNOWN_VOLUME,
  AEROBAKE_NOT_CONVEX,
  AEROBAKE_DEGENERATE,
  AEROBAKE_DAMAGED_STATE,
  AEROBAKE_FOREIGN_STATE,
  AEROBAKE_UNKNOWN_BODY,
  AEROBAKE_BUSY,
  AEROBAKE_SHAPE_MISMATCH,
  AEROBAKE_NOT_A_RIGID_BODY
} aerobake_status;

AEROBAKE_API const char* aerobake_describe(aerobake_status status);
AEROBAKE_API bool aerobake_is_available(aerobake_simd_path path);

/* ---- bank.hpp, body.hpp and custom_body.hpp. These four are empty when zeroed. ---- */

typedef struct aerobake_bank {
  const void* opaque;
} aerobake_bank;
typedef struct aerobake_mapped_bank {
  void* opaque[3];
} aerobake_mapped_bank;
typedef struct aerobake_body {
  const void* opaque[3];
  uint32_t opaque_numbers[2];
} aerobake_body;
typedef struct aerobake_custom_body {
#if defined(__i386__)
  __attribute__((aligned(8))) /* Only this ABI aligns uint64_t to less. */
#endif
  uint64_t opaque[48];
} aerobake_custom_body;

#define AEROBAKE_FORMAT_VERSION 3U
#define AEROBAKE_BANK_ALIGNMENT 8U
#define AEROBAKE_NO_BODY 0xFFFFFFFFU
#define AEROBAKE_NO_CONTROL 0xFFFFFFFFU

typedef struct aerobake_axes {
  int8_t authored[3];
} aerobake_axes;
typedef struct aerobake_open_options {
  bool verify_checksum;
} aerobake_open_options;
typedef enum aerobake_model {
  AEROBAKE_MODEL_BOX,
  AEROBAKE_MODEL_PLAIN_BOX,
  AEROBAKE_MODEL_TABLE,
  AEROBAKE_MODEL_PRIMITIVES
} aerobake_model;

typedef struct aerobake_body_info {
  aerobake_model model;
  aerobake_vec3 origin, size;
  float area, volume;
  aerobake_vec3 centroid;
  aerobake_inertia inertia_per_kg;
  uint32_t parent;
  aerobake_vec3 rest_position;
  aerobake_quat rest_rotation;
  uint32_t primitive_count;
  aerobake_quat node_rotation;
  float porosity;
} aerobake_body_info;

AEROBAKE_API aerobake_open_options aerobake_default_open_options(void);
/* `options` may be null. */
AEROBAKE_API aerobake_status aerobake_bank_open(aerobake_bank* bank, const void* bytes, size_t size,
                                                const aerobake_open_options* options);
AEROBAKE_API uint32_t aerobake_bank_body_count(aerobake_bank bank);
AEROBAKE_API aerobake_body aerobake_bank_body(aerobake_bank bank, uint32_t index);
AEROBAKE_API aerobake_body aerobake_bank_find(aerobake_bank bank, const char* name);
AEROBAKE_API bool aerobake_bank_holds(aerobake_bank bank, aerobake_body body);
AEROBAKE_API const void* aerobake_bank_data(aerobake_bank bank);
AEROBAKE_API size_t aerobake_bank_size(aerobake_bank bank);
AEROBAKE_API float aerobake_bank_mass(aerobake_bank bank, uint32_t index);
AEROBAKE_API uint32_t aerobake_bank_format(aerobake_bank bank);
AEROBAKE_API aerobake_axes aerobake_bank_axes(aerobake_bank bank);
AEROBAKE_API aerobake_vec3 aerobake_bank_up(aerobake_bank bank);

/* `mapped` must be zeroed or open. `options` may be null. */
AEROBAKE_API aerobake_status aerobake_mapped_bank_open(aerobake_mapped_bank* mapped, const char* path,
                                                       const aerobake_open_options* options);
AEROBAKE_API aerobake_bank aerobake_mapped_bank_bank(const aerobake_mapped_bank* mapped);
AEROBAKE_API void aerobake_mapped_bank_close(aerobake_mapped_bank* mapped);

AEROBAKE_API bool aerobake_body_exists(aerobake_body body);
AEROBAKE_API const char* aerobake_body_name(aerobake_body body);
AEROBAKE_API uint32_t aerobake_body_index(aerobake_body body);
AEROBAKE_API aerobake_body_info aerobake_body_get_info(aerobake_body body);
AEROBAKE_API aerobake_vec3 aerobake_body_up(aerobake_body body);
AEROBAKE_API aerobake_inertia aerobake_body_inertia(aerobake_body body, float mass, float scale);
AEROBAKE_API uint32_t aerobake_body_control_count(aerobake_body body);
AEROBAKE_API const char* aerobake_body_control_name(aerobake_body body, uint32_t control);
AEROBAKE_API uint32_t aerobake_body_find_control(aerobake_body body, const char* name);

AEROBAKE_API aerobake_status aerobake_custom_body_make_box(aerobake_custom_body* custom, aerobake_vec3 edges);
AEROBAKE_API aerobake_status aerobake_custom_body_make_cuboid(aerobake_custom_body* custom, aerobake_vec3 edges);
AEROBAKE_API aerobake_status aerobake_custom_body_make_kerner_box(aerobake_custom_body* custom, aerobake_vec3 edges);
/* `vertices` holds aerobake_vec3 values. */
AEROBAKE_API aerobake_status aerobake_custom_body_make_convex(aerobake_custom_body* custom, aerobake_input vertices,
                                                              size_t vertex_count, const uint32_t* indices,
                                                              size_t triangle_count);
AEROBAKE_API aerobake_status aerobake_custom_body_make_cluster(aerobake_custom_body* custom, aerobake_bank bank,
                                                               const uint32_t* pieces, size_t count);
AEROBAKE_API aerobake_body aerobake_custom_body_body(const aerobake_custom_body* custom);

/* ---- primitives.hpp ---- */

#define AEROBAKE_AIR_DENSITY 1.225F
#define AEROBAKE_AIR_VISCOSITY 1.789e-5F

typedef struct aerobake_water {
  aerobake_vec3 velocity;
  float density, viscosity;
} aerobake_water;

typedef struct aerobake_primitive_state {
  const float* angles;
  size_t angle_count;
  aerobake_water water;
  float viscosity;
  aerobake_vec3 down;
} aerobake_primitive_state;

AEROBAKE_API aerobake_water aerobake_default_water(void);
AEROBAKE_API aerobake_primitive_state aerobake_default_primitive_state(void);

/* ---- force.hpp, step.hpp and wake.hpp. A zeroed batch is empty, with every array left out. ---- */

typedef struct aerobake_body_state {
  aerobake_quat rotation;
  aerobake_vec3 velocity, spin, wind_velocity, wind_spin, center_of_mass_body;
  float density, scale, drag_scale;
  aerobake_primitive_state primitives;
} aerobake_body_state;

/* `body` holds aerobake_body values, and each other array the field of that name in aerobake_body_state. */
typedef struct aerobake_body_batch {
  size_t count;
  aerobake_input body, rotation, velocity, spin, wind_velocity, wind_spin, center_of_mass_body, density, scale,
      drag_scale, primitives;
  aerobake_simd_path path;
} aerobake_body_batch;

typedef struct aerobake_wrench {
  aerobake_vec3 force, torque;
} aerobake_wrench;
typedef struct aerobake_impulse {
  aerobake_vec3 linear, angular;
} aerobake_impulse;
typedef struct aerobake_step_options {
  float dt; /* Required. */
  aerobake_vec3 gravity;
} aerobake_step_options;
typedef struct aerobake_mass_properties {
  float mass;
  aerobake_inertia inertia_body;
} aerobake_mass_properties;
/* Of float, aerobake_inertia, float, aerobake_vec3 and aerobake_vec3. */
typedef struct aerobake_mass_batch {
  aerobake_input mass, inertia_body, gravity_scale, acceleration, spin_acceleration;
} aerobake_mass_batch;
typedef struct aerobake_wake_options {
  aerobake_vec3 gravity;
  float friction;
} aerobake_wake_options;
typedef struct aerobake_wake {
  uint32_t index;
  float load;
} aerobake_wake;

AEROBAKE_API aerobake_body_state aerobake_make_state(aerobake_body body);
AEROBAKE_API aerobake_mass_properties aerobake_make_mass(aerobake_body body, float kilograms, float scale);
AEROBAKE_API aerobake_step_options aerobake_make_step_options(aerobake_bank bank, float dt);
AEROBAKE_API aerobake_body_state aerobake_default_body_state(void);
AEROBAKE_API aerobake_mass_properties aerobake_default_mass_properties(void);
AEROBAKE_API aerobake_step_options aerobake_default_step_options(void);
AEROBAKE_API aerobake_wake_options aerobake_default_wake_options(void);
AEROBAKE_API aerobake_body_batch aerobake_body_batch_slice(const aerobake_body_batch* batch, size_t first,
                                                           size_t length);
AEROBAKE_API aerobake_mass_batch aerobake_mass_batch_from(const aerobake_mass_batch* masses, size_t first);

AEROBAKE_API aerobake_wrench aerobake_compute_force(aerobake_body body, const aerobake_body_state* state);
AEROBAKE_API void aerobake_compute_forces(const aerobake_body_batch* batch, aerobake_output force,
                                          aerobake_output torque);
AEROBAKE_API aerobake_impulse aerobake_compute_impulse(aerobake_body body, const aerobake_body_state* state,
                                                       const aerobake_mass_properties* mass,
                                                       const aerobake_step_options* options);
AEROBAKE_API void aerobake_compute_impulses(const aerobake_body_batch* batch, const aerobake_mass_batch* masses,
                                            const aerobake_step_options* options, aerobake_output linear,
                                            aerobake_output angular);
AEROBAKE_API float aerobake_wind_load(aerobake_body body, const aerobake_body_state* state, float mass,
                                      const aerobake_wake_options* options);
AEROBAKE_API size_t aerobake_select_wakes(const aerobake_body_batch* resting, aerobake_input mass,
                                          const aerobake_wake_options* options, aerobake_wake* wakes, size_t limit);

/* ---- wind_volumes.hpp ---- */

typedef struct aerobake_curve_point {
  float x, y;
} aerobake_curve_point;
typedef struct aerobake_curve {
  const aerobake_curve_point* points;
  size_t count;
} aerobake_curve;
typedef struct aerobake_orbit {
  float radius, period;
} aerobake_orbit;
typedef struct aerobake_gust {
  float strength; /* Required. */
  float period, length;
  uint32_t seed;
} aerobake_gust;

typedef struct aerobake_storm {
  aerobake_position base;
  float radius, height; /* Required. */
  aerobake_vec3 velocity;
  float spin, falloff;
} aerobake_storm;

typedef struct aerobake_tornado {
  aerobake_position base;
  float height;          /* Required. */
  aerobake_curve radius; /* Required. */
  float spin, tangential_speed, radial_speed, up_speed;
  aerobake_curve tangential, radial, up, by_height, up_by_height;
  aerobake_orbit orbits[3];
  float top_lag, falloff, ground_layer;
  aerobake_gust gust;
} aerobake_tornado;

typedef struct aerobake_tunnel_point {
  aerobake_position position; /* Required. */
  float radius;               /* Required. */
  float speed, updraft, pull_in;
  aerobake_vec3 tangent;
} aerobake_tunnel_point;

typedef struct aerobake_tunnel {
  const aerobake_tunnel_point* points; /* Required. */
  size_t count;
  float falloff;
} aerobake_tunnel;
typedef struct aerobake_ambient {
  aerobake_vec3 velocity;
  aerobake_curve profile;
  aerobake_gust gust;
} aerobake_ambient;

typedef struct aerobake_vortex {
  aerobake_position start, end;     /* Required. */
  float core_radius, radius, speed; /* Required. */
  float decay;
  double birth;
  float falloff;
} aerobake_vortex;

typedef struct aerobake_terrain {
  aerobake_position base;
  float spacing;        /* Required. */
  const float* heights; /* Required. */
  size_t columns, rows; /* Required. */
  float reach;
} aerobake_terrain;

typedef struct aerobake_shelter {
  aerobake_position center; /* Required. */
  aerobake_vec3 size;       /* Required. */
  aerobake_quat rotation;
  float radius, strength, length;
} aerobake_shelter;

typedef struct aerobake_blast {
  aerobake_position center;      /* Required. */
  float radius, speed, duration; /* Required. */
  double birth;                  /* Required. */
} aerobake_blast;

typedef struct aerobake_jet {
  aerobake_position start, end; /* Required. */
  float radius, speed;          /* Required. */
  float spread, falloff;
  double ground;
} aerobake_jet;

/* The kinds of volume, in the order of AEROBAKE_WIND_KINDS. The calls for each are under wind.hpp below. */
/* clang-format off */
#define AEROBAKE_EACH_WIND(KIND) \
  KIND(storm, STORM) KIND(tornado, TORNADO) KIND(tunnel, TUNNEL) KIND(ambient, AMBIENT) KIND(vortex, VORTEX) \
  KIND(terrain, TERRAIN) KIND(shelter, SHELTER) KIND(blast, BLAST) KIND(jet, JET)
/* clang-format on */
#define AEROBAKE_KIND(word, WORD) AEROBAKE_WIND_##WORD,
typedef enum aerobake_wind_kind { AEROBAKE_EACH_WIND(AEROBAKE_KIND) } aerobake_wind_kind;
#undef AEROBAKE_KIND

typedef struct aerobake_wind_complaint {
  const char *key, *text; /* `key` is null if all is well. */
  size_t point;
} aerobake_wind_complaint;

AEROBAKE_API aerobake_gust aerobake_default_gust(void);

/* ---- draw.hpp ---- */

typedef struct aerobake_line_sink {
  void (*line)(const aerobake_position* from, const aerobake_position* to, uint32_t color, void* user);
  void* user;
} aerobake_line_sink;

/* ---- wind.hpp ---- */

#define AEROBAKE_ALL_LAYERS 0xFFFFFFFFU

typedef struct aerobake_wind_field aerobake_wind_field;
typedef uint64_t aerobake_wind_id; /* 0 is none. */
typedef struct aerobake_wind {
  aerobake_vec3 velocity, spin;
} aerobake_wind;

typedef struct aerobake_focus {
  aerobake_position position;
  float radius;
} aerobake_focus;

typedef struct aerobake_wind_batch {
  size_t count;
  aerobake_input position, mask, exposure; /* Of aerobake_position, uint32_t and float. */
  aerobake_output hint;                    /* Of uint32_t; it is read too. */
  bool waking;
  aerobake_simd_path path;
  float dt;
} aerobake_wind_batch;

typedef struct aerobake_allocator {
  void* (*allocate)(size_t bytes, void* user);
  void (*release)(void* memory, void* user);
  void* user;
} aerobake_allocator;

/* Either argument may be null. Returns null if memory runs out. */
AEROBAKE_API aerobake_wind_field* aerobake_wind_field_create(const aerobake_axes* axes,
                                                             const aerobake_allocator* allocator);
/* `field` may be null. */
AEROBAKE_API void aerobake_wind_field_destroy(aerobake_wind_field* field);
AEROBAKE_API aerobake_status aerobake_wind_field_add_bank(aerobake_wind_field* field, aerobake_bank bank);
AEROBAKE_API void aerobake_wind_field_remove_bank(aerobake_wind_field* field, aerobake_bank bank);
AEROBAKE_API aerobake_status aerobake_wind_field_swap_bank(aerobake_wind_field* field, aerobake_bank from,
                                                           aerobake_bank to);
AEROBAKE_API aerobake_wind_id aerobake_wind_field_find(const aerobake_wind_field* field, const char* name);

/* aerobake_default_storm(), aerobake_check_storm(&storm) and aerobake_wind_field_add_storm(field, &storm, &id), and so
 * on for each kind. `id` may be null. */
#define AEROBAKE_KIND(word, WORD)                                                                 \
  AEROBAKE_API aerobake_##word aerobake_default_##word(void);                                     \
  AEROBAKE_API aerobake_wind_complaint aerobake_check_##word(const aerobake_##word* description); \
  AEROBAKE_API aerobake_status aerobake_wind_field_add_##word(                                    \
      aerobake_wind_field* field, const aerobake_##word* description, aerobake_wind_id* id);
AEROBAKE_EACH_WIND(AEROBAKE_KIND)
#undef AEROBAKE_KIND

AEROBAKE_API aerobake_status aerobake_wind_field_remove(aerobake_wind_field* field, aerobake_wind_id id);
AEROBAKE_API aerobake_status aerobake_wind_field_move(aerobake_wind_field* field, aerobake_wind_id id,
                                                      aerobake_position position, aerobake_vec3 velocity, double time);
AEROBAKE_API aerobake_status aerobake_wind_field_place(aerobake_wind_field* field, aerobake_wind_id id,
                                                       aerobake_position position, aerobake_vec3 velocity, double time);
AEROBAKE_API aerobake_status aerobake_wind_field_fade(aerobake_wind_field* field, aerobake_wind_id id, float strength,
                                                      float seconds, double time);
AEROBAKE_API aerobake_status aerobake_wind_field_set_mask(aerobake_wind_field* field, aerobake_wind_id id,
                                                          uint32_t mask);
AEROBAKE_API void aerobake_wind_field_set_focus(aerobake_wind_field* field, aerobake_position position, float radius);
/* `foci` may be null if `count` is 0. */
AEROBAKE_API aerobake_status aerobake_wind_field_set_foci(aerobake_wind_field* field, const aerobake_focus* foci,
                                                          size_t count);
AEROBAKE_API aerobake_status aerobake_wind_field_index_tunnels(aerobake_wind_field* field);
AEROBAKE_API aerobake_status aerobake_wind_field_center(const aerobake_wind_field* field, aerobake_wind_id id,
                                                        float share, double time, aerobake_position* center);
AEROBAKE_API float aerobake_wind_field_feature_size(const aerobake_wind_field* field);
AEROBAKE_API void aerobake_wind_field_draw(const aerobake_wind_field* field, double time, aerobake_line_sink sink);
/* `bytes` may be null, to get the size alone. */
AEROBAKE_API size_t aerobake_wind_field_save(const aerobake_wind_field* field, void* bytes, size_t capacity);
AEROBAKE_API aerobake_status aerobake_wind_field_restore(aerobake_wind_field* field, const void* bytes, size_t size);

/* `hint` may be null. */
AEROBAKE_API aerobake_wind aerobake_wind_field_sample(const aerobake_wind_field* field, aerobake_position position,
                                                      double time, uint32_t mask, uint32_t* hint);
AEROBAKE_API aerobake_wind_batch aerobake_wind_batch_slice(const aerobake_wind_batch* batch, size_t first,
                                                           size_t length);
AEROBAKE_API void aerobake_wind_field_sample_batch(const aerobake_wind_field* field, const aerobake_wind_batch* batch,
                                                   double time, aerobake_output velocity, aerobake_output spin);
/* The same, with this `dt` in the place of the batch's. */
AEROBAKE_API void aerobake_wind_field_sample_step(const aerobake_wind_field* field, const aerobake_wind_batch* batch,
                                                  double time, float dt, aerobake_output velocity,
                                                  aerobake_output spin);

/* ---- particles.hpp ---- */

typedef struct aerobake_particle {
  float mass; /* Required. */
  float radius, drag_area;
  aerobake_vec3 up; /* Zero stands for the default. */
} aerobake_particle;

typedef struct aerobake_particle_batch {
  size_t count;
  aerobake_particle particle;
  aerobake_position anchor;
  aerobake_input position;         /* Of aerobake_vec3. */
  aerobake_output velocity;        /* Of aerobake_vec3; it is read too. */
  const aerobake_wind_field* wind; /* May be null. */
  uint32_t mask;
  float density, viscosity;
} aerobake_particle_batch;

AEROBAKE_API aerobake_particle aerobake_default_particle(void);
AEROBAKE_API aerobake_particle_batch aerobake_default_particle_batch(void);
AEROBAKE_API aerobake_particle aerobake_make_particle(aerobake_body body, float mass, float scale);
AEROBAKE_API aerobake_particle_batch aerobake_particle_batch_slice(const aerobake_particle_batch* batch, size_t first,
                                                                   size_t length);
AEROBAKE_API void aerobake_step_particles(const aerobake_particle_batch* batch, double time,
                                          const aerobake_step_options* options);

/* ---- kinds.hpp and inspect.hpp ---- */

typedef enum aerobake_law {
  AEROBAKE_LAW_BASIC,
  AEROBAKE_LAW_CALIBRATED,
  AEROBAKE_LAW_OPEN_FOAM,
  AEROBAKE_LAW_IMPORTED,
  AEROBAKE_LAW_AUTHORED
} aerobake_law;
typedef enum aerobake_blend { AEROBAKE_BLEND_EUCLID, AEROBAKE_BLEND_MANHATTAN } aerobake_blend;
typedef enum aerobake_role { AEROBAKE_ROLE_WHOLE, AEROBAKE_ROLE_PIECE, AEROBAKE_ROLE_NODE } aerobake_role;
typedef enum aerobake_primitive_kind {
  AEROBAKE_PRIMITIVE_SPHERE,
  AEROBAKE_PRIMITIVE_SPINNER,
  AEROBAKE_PRIMITIVE_PLATE,
  AEROBAKE_PRIMITIVE_SLENDER,
  AEROBAKE_PRIMITIVE_FOIL,
  AEROBAKE_PRIMITIVE_CANOPY
} aerobake_primitive_kind;
typedef enum aerobake_medium { AEROBAKE_MEDIUM_AIR, AEROBAKE_MEDIUM_WATER } aerobake_medium;
typedef enum aerobake_wind_form {
  AEROBAKE_FORM_FRUSTUM,
  AEROBAKE_FORM_CAPSULOID,
  AEROBAKE_FORM_BOX,
  AEROBAKE_FORM_GROUND
} aerobake_wind_form;

AEROBAKE_API const char* aerobake_model_name(aerobake_model value);
AEROBAKE_API const char* aerobake_law_name(aerobake_law value);
AEROBAKE_API const char* aerobake_blend_name(aerobake_blend value);
AEROBAKE_API const char* aerobake_role_name(aerobake_role value);
AEROBAKE_API const char* aerobake_primitive_kind_name(aerobake_primitive_kind value);
AEROBAKE_API const char* aerobake_medium_name(aerobake_medium value);
AEROBAKE_API const char* aerobake_wind_kind_name(aerobake_wind_kind value);

typedef struct aerobake_body_storage {
  aerobake_law law;
  aerobake_blend blend;
  uint32_t precision, cells, spin_cells;
  float length;
  uint32_t cluster_facets;
  size_t bytes;
  uint64_t digest;
  aerobake_role role;
} aerobake_body_storage;

typedef struct aerobake_primitive_info {
  uint8_t kind, medium; /* An aerobake_primitive_kind and an aerobake_medium. */
  aerobake_vec3 position;
  uint32_t hinge_count;
} aerobake_primitive_info;

typedef struct aerobake_wind_info {
  const char* name;
  aerobake_wind_kind kind;
  uint32_t mask;
  aerobake_position position;
  bool bounded;
  aerobake_position low, high;
  double birth;
  float period;
  uint32_t item_count;
  const void* record; /* Null for no volume. */
  size_t record_size;
  double duration;
} aerobake_wind_info;

typedef struct aerobake_wind_solid {
  aerobake_wind_form form;
  aerobake_position start, end;
  float start_radius, end_radius;
  aerobake_vec3 edges[3];
  const float* heights;
  uint32_t columns, rows;
} aerobake_wind_solid;

AEROBAKE_API aerobake_body_storage aerobake_inspect_body(aerobake_bank bank, uint32_t index);
/* Reads the 3 numbers of `direction`, and writes 19 to `values`. */
AEROBAKE_API void aerobake_inspect_table(aerobake_body body, const double* direction, double* values);
AEROBAKE_API aerobake_primitive_info aerobake_inspect_primitive(aerobake_body body, uint32_t index);
AEROBAKE_API uint32_t aerobake_inspect_hinge(aerobake_body body, uint32_t primitive, uint32_t hinge);
AEROBAKE_API uint32_t aerobake_bank_wind_count(aerobake_bank bank);
AEROBAKE_API aerobake_wind_info aerobake_inspect_wind(aerobake_bank bank, uint32_t index);
AEROBAKE_API aerobake_wind_info aerobake_wind_field_inspect(const aerobake_wind_field* field, aerobake_wind_id id);
AEROBAKE_API aerobake_status aerobake_wind_field_outline(const aerobake_wind_field* field, aerobake_wind_id id,
                                                         double time,
                                                         void (*visit)(const aerobake_wind_solid* solid, void* user),
                                                         void* user);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
