// The C calls for the air. They only convert and forward.
#include <new>

#include "aerobake/air.h"
#include "aerobake/air.hpp"
#include "c/c_twins.hpp"
#include "core/buffer.hpp"

using namespace aerobake;          // NOLINT(google-build-using-namespace)
using namespace aerobake::detail;  // NOLINT(google-build-using-namespace)

namespace {

// These are handed over in place, so they must agree field by field.
#define AEROBAKE_SAME_FIELD(Twin, C, field)                                                 \
  static_assert(sizeof(Twin) == sizeof(C) && offsetof(Twin, field) == offsetof(C, field) && \
                sizeof(Twin::field) == sizeof(C::field))
AEROBAKE_SAME_FIELD(EngineBody, aerobake_engine_body, position);
AEROBAKE_SAME_FIELD(EngineBody, aerobake_engine_body, rotation);
AEROBAKE_SAME_FIELD(EngineBody, aerobake_engine_body, velocity);
AEROBAKE_SAME_FIELD(EngineBody, aerobake_engine_body, spin);
AEROBAKE_SAME_FIELD(EngineBody, aerobake_engine_body, gravity);
AEROBAKE_SAME_FIELD(EngineBody, aerobake_engine_body, inverse_mass);
AEROBAKE_SAME_FIELD(EngineBody, aerobake_engine_body, inverse_inertia);
AEROBAKE_SAME_FIELD(EngineBody, aerobake_engine_body, principal_axes);
AEROBAKE_SAME_FIELD(EngineBody, aerobake_engine_body, presence);
AEROBAKE_SAME_FIELD(EnginePush, aerobake_engine_push, handle);
AEROBAKE_SAME_FIELD(EnginePush, aerobake_engine_push, impulse);
AEROBAKE_SAME_FIELD(EnginePush, aerobake_engine_push, spin_gain);
AEROBAKE_SAME_FIELD(EnginePush, aerobake_engine_push, keep_awake);
AEROBAKE_SAME_FIELD(EnginePush, aerobake_engine_push, may_sleep);
AEROBAKE_SAME_FIELD(EngineShape, aerobake_engine_shape, center);
AEROBAKE_SAME_FIELD(EngineShape, aerobake_engine_shape, size);
AEROBAKE_SAME_FIELD(EngineShape, aerobake_engine_shape, stretch);
AEROBAKE_SAME_FIELD(EngineDamping, aerobake_engine_damping, linear);
AEROBAKE_SAME_FIELD(EngineDamping, aerobake_engine_damping, angular);
AEROBAKE_SAME_FIELD(EngineHit, aerobake_engine_hit, distance);
AEROBAKE_SAME_FIELD(EngineHit, aerobake_engine_hit, normal);
AEROBAKE_SAME_FIELD(EngineHit, aerobake_engine_hit, friction);
AEROBAKE_SAME_FIELD(AirPiece, aerobake_air_piece, handle);
AEROBAKE_SAME_FIELD(AirPiece, aerobake_air_piece, body);
AEROBAKE_SAME_FIELD(Part, aerobake_part, body);
AEROBAKE_SAME_FIELD(Part, aerobake_part, position);
AEROBAKE_SAME_FIELD(Part, aerobake_part, rotation);
AEROBAKE_SAME_FIELD(Part, aerobake_part, stretch);
#undef AEROBAKE_SAME_FIELD
static_assert(static_cast<int>(Presence::Destroyed) == AEROBAKE_PRESENCE_DESTROYED &&
              static_cast<int>(Presence::Idle) == AEROBAKE_PRESENCE_IDLE &&
              static_cast<int>(Presence::Asleep) == AEROBAKE_PRESENCE_ASLEEP &&
              static_cast<int>(Presence::Awake) == AEROBAKE_PRESENCE_AWAKE);

const aerobake_engine& c_engine(void* user) { return *static_cast<const aerobake_engine*>(user); }

/// Forwards to `given`, which must outlive the result. A call that is null there is null here.
Engine engine_of(aerobake_engine& given) {
  Engine engine;
  engine.user = &given;
  engine.read = [](const EngineHandle* handles, std::size_t count, Presence wanted, EngineBody* bodies, void* user) {
    c_engine(user).read(handles, count, static_cast<aerobake_presence>(wanted),
                        reinterpret_cast<aerobake_engine_body*>(bodies), c_engine(user).user);
  };
  engine.push = [](const EnginePush* pushes, std::size_t count, void* user) {
    c_engine(user).push(reinterpret_cast<const aerobake_engine_push*>(pushes), count, c_engine(user).user);
  };
  if (given.wake != nullptr)
    engine.wake = [](EngineHandle handle, void* user) { c_engine(user).wake(handle, c_engine(user).user); };
  if (given.describe != nullptr) {
    engine.describe = [](EngineHandle handle, const Quat& baked, EngineShape& shape, void* user) {
      c_engine(user).describe(handle, reinterpret_cast<const aerobake_quat*>(&baked),
                              reinterpret_cast<aerobake_engine_shape*>(&shape), c_engine(user).user);
    };
  }
  if (given.exchange_damping != nullptr) {
    engine.exchange_damping = [](EngineHandle handle, EngineDamping& damping, void* user) {
      c_engine(user).exchange_damping(handle, reinterpret_cast<aerobake_engine_damping*>(&damping),
                                      c_engine(user).user);
    };
  }
  if (given.inherit_motion != nullptr) {
    engine.inherit_motion = [](EngineHandle piece, EngineHandle whole, void* user) {
      c_engine(user).inherit_motion(piece, whole, c_engine(user).user);
    };
  }
  if (given.cast_ray != nullptr) {
    engine.cast_ray = [](EngineHandle handle, const Position& from, const Vec3& direction, float length, EngineHit& hit,
                         void* user) {
      return c_engine(user).cast_ray(handle, reinterpret_cast<const aerobake_position*>(&from),
                                     reinterpret_cast<const aerobake_vec3*>(&direction), length,
                                     reinterpret_cast<aerobake_engine_hit*>(&hit), c_engine(user).user);
    };
  }
  if (given.identify != nullptr)
    engine.identify = [](EngineHandle handle, void* user) {
      return c_engine(user).identify(handle, c_engine(user).user);
    };
  return engine;
}

aerobake_air_options c_options(const AirOptions& o) {
  // A C field starts with its C++ one, so a pointer to either is one to both.
  return {sizeof(aerobake_air_options),
          reinterpret_cast<const aerobake_wind_field*>(o.wind),
          o.density,
          o.viscosity,
          as<aerobake_water>(o.water),
          o.max_wakes,
          o.max_wake_checks,
          o.friction,
          o.wake_interval,
          as<aerobake_allocator>(o.allocator)};
}
aerobake_attach_options c_options(const AttachOptions& o) {
  return {sizeof(aerobake_attach_options), o.scale, o.drag_scale, o.mask,
          as<aerobake_quat>(o.rotation),   nullptr, nullptr};
}
aerobake_draw_options c_options(const DrawOptions& o) {
  return {sizeof(aerobake_draw_options), o.volumes, o.forces, o.wind_seconds};
}

template <class Twin, class C>
std::optional<Twin> optional_of(const C* given) {
  return given == nullptr ? std::nullopt : std::optional<Twin>(as<Twin>(*given));
}

/// Each leaves `options` as they are where the caller gives less, and returns false for a `struct_size` of zero.
bool take_options(const aerobake_air_options* given, AirOptions& options) {
  aerobake_air_options c = c_options(options);
  if (!read_sized(given, c)) return false;
  options.wind = reinterpret_cast<const WindField*>(c.wind);
  options.density = c.density;
  options.viscosity = c.viscosity;
  options.water = as<Water>(c.water);
  options.max_wakes = c.max_wakes;
  options.max_wake_checks = c.max_wake_checks;
  options.friction = c.friction;
  options.wake_interval = c.wake_interval;
  options.allocator = as<Allocator>(c.allocator);
  return true;
}
bool take_options(const aerobake_attach_options* given, AttachOptions& options) {
  aerobake_attach_options c = c_options(options);
  if (!read_sized(given, c)) return false;
  options.scale = c.scale;
  options.drag_scale = c.drag_scale;
  options.mask = c.mask;
  options.rotation = as<Quat>(c.rotation);
  options.center_of_mass_body = optional_of<Vec3>(c.center_of_mass_body);
  options.stretch = optional_of<Vec3>(c.stretch);
  return true;
}
bool take_options(const aerobake_draw_options* given, DrawOptions& options) {
  aerobake_draw_options c = c_options(options);
  if (!read_sized(given, c)) return false;
  options.volumes = c.volumes;
  options.forces = c.forces;
  options.wind_seconds = c.wind_seconds;
  return true;
}

template <class Options, class C>
void init_options(C* options, std::size_t struct_size) {
  options->struct_size = struct_size;
  write_sized(c_options(Options()), options);
}

}  // namespace

struct aerobake_air {
  aerobake_air(const aerobake_engine& given, const AirOptions& options)
      : engine(given), allocator(options.allocator), air(engine_of(engine), options) {}

  aerobake_engine engine;
  Allocator allocator;
  Air air;
};

void aerobake_air_options_init(aerobake_air_options* options, size_t struct_size) {
  init_options<AirOptions>(options, struct_size);
}
void aerobake_attach_options_init(aerobake_attach_options* options, size_t struct_size) {
  init_options<AttachOptions>(options, struct_size);
}
void aerobake_draw_options_init(aerobake_draw_options* options, size_t struct_size) {
  init_options<DrawOptions>(options, struct_size);
}

aerobake_status aerobake_air_create(const aerobake_engine* engine, const aerobake_air_options* options,
                                    aerobake_air** air) {
  aerobake_engine calls = {};
  AirOptions taken;
  if (!read_sized(engine, calls) || calls.read == nullptr || calls.push == nullptr || !take_options(options, taken))
    return AEROBAKE_INVALID_ARGUMENT;
  void* memory = allocate(taken.allocator, sizeof(aerobake_air));
  if (memory == nullptr) return AEROBAKE_OUT_OF_MEMORY;
  *air = new (memory) aerobake_air(calls, taken);
  return AEROBAKE_OK;
}
void aerobake_air_destroy(aerobake_air* air) {
  if (air == nullptr) return;
  const Allocator source = air->allocator;
  air->~aerobake_air();
  release(source, air);
}
aerobake_status aerobake_air_get_options(const aerobake_air* air, aerobake_air_options* options) {
  return write_sized(c_options(const_cast<Air&>(air->air).options()), options);
}
aerobake_status aerobake_air_set_options(aerobake_air* air, const aerobake_air_options* options) {
  AirOptions taken;
  if (!take_options(options, taken)) return AEROBAKE_INVALID_ARGUMENT;
  taken.allocator = air->allocator;
  air->air.options() = taken;
  return AEROBAKE_OK;
}

aerobake_status aerobake_air_attach(aerobake_air* air, aerobake_engine_handle handle, aerobake_body body,
                                    const aerobake_attach_options* options) {
  AttachOptions taken;
  if (!take_options(options, taken)) return AEROBAKE_INVALID_ARGUMENT;
  return c_status(air->air.attach(handle, body_of(body), taken));
}
aerobake_status aerobake_air_attach_parts(aerobake_air* air, aerobake_engine_handle handle, const aerobake_part* parts,
                                          size_t count, const aerobake_attach_options* options) {
  AttachOptions taken;
  if (!take_options(options, taken)) return AEROBAKE_INVALID_ARGUMENT;
  return c_status(air->air.attach(handle, reinterpret_cast<const Part*>(parts), count, taken));
}
aerobake_status aerobake_air_add_part(aerobake_air* air, aerobake_engine_handle handle, const aerobake_part* part) {
  return c_status(air->air.add_part(handle, as<Part>(*part)));
}
aerobake_status aerobake_air_remove_part(aerobake_air* air, aerobake_engine_handle handle, size_t index) {
  return c_status(air->air.remove_part(handle, index));
}
aerobake_status aerobake_air_detach(aerobake_air* air, aerobake_engine_handle handle) {
  return c_status(air->air.detach(handle));
}
size_t aerobake_air_attached_count(const aerobake_air* air) { return air->air.attached_count(); }

aerobake_status aerobake_air_set_angle(aerobake_air* air, aerobake_engine_handle handle, const char* control,
                                       float angle) {
  return c_status(air->air.set_angle(handle, control, angle));
}
aerobake_status aerobake_air_set_water(aerobake_air* air, aerobake_engine_handle handle, const aerobake_water* water) {
  return c_status(air->air.set_water(handle, optional_of<Water>(water)));
}
aerobake_status aerobake_air_set_exposure(aerobake_air* air, aerobake_engine_handle handle, float exposure) {
  return c_status(air->air.set_exposure(handle, exposure));
}
aerobake_status aerobake_air_break_into(aerobake_air* air, aerobake_engine_handle whole, aerobake_input pieces,
                                        size_t count) {
  return c_status(air->air.break_into(whole, as<Strided<const AirPiece>>(pieces), count));
}
size_t aerobake_air_swap_bank(aerobake_air* air, aerobake_bank from, aerobake_bank to) {
  return air->air.swap_bank(as<Bank>(from), as<Bank>(to));
}

size_t aerobake_air_begin_tick(aerobake_air* air, double time) { return air->air.begin_tick(time); }
void aerobake_air_step(aerobake_air* air, float dt) { air->air.step(dt); }
void aerobake_air_step_part(aerobake_air* air, float dt, size_t part, size_t parts) {
  air->air.step_part(dt, part, parts);
}
void aerobake_air_finish_step(aerobake_air* air, float dt) { air->air.finish_step(dt); }

size_t aerobake_air_save(const aerobake_air* air, void* bytes, size_t capacity) {
  return air->air.save(bytes, capacity);
}
aerobake_status aerobake_air_restore(aerobake_air* air, const void* bytes, size_t size) {
  return c_status(air->air.restore(bytes, size));
}

aerobake_status aerobake_air_last_load(const aerobake_air* air, aerobake_engine_handle handle,
                                       aerobake_air_load* load) {
  const std::optional<AirLoad> found = air->air.last_load(handle);
  if (!found) return AEROBAKE_UNKNOWN_BODY;
  return write_sized({0, as<aerobake_wind>(found->wind), as<aerobake_wrench>(found->wrench)}, load);
}
aerobake_status aerobake_air_draw(const aerobake_air* air, aerobake_line_sink sink,
                                  const aerobake_draw_options* options) {
  DrawOptions taken;
  if (!take_options(options, taken)) return AEROBAKE_INVALID_ARGUMENT;
  air->air.draw(sink_of(sink), taken);
  return AEROBAKE_OK;
}
