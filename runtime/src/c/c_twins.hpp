// Converts between the C structs, which never change, and their C++ twins.
#pragma once

#include <cstddef>
#include <cstring>

#include "aerobake/aerobake.h"
#include "aerobake/aerobake.hpp"

namespace aerobake::detail {

/// The bytes that twins share. 0 for those that lie in arrays or in other structs, and so must stay equal in size.
template <class C>
inline constexpr std::size_t shared_bytes = 0;

// These C++ structs may gain fields after `last`. A C caller then gets the new fields' defaults, and not whatever
// lay in its own struct's padding.
#define AEROBAKE_MAY_GROW(Twin, C, last)                                                             \
  static_assert(offsetof(Twin, last) == offsetof(C, last) && sizeof(Twin::last) == sizeof(C::last)); \
  template <>                                                                                        \
  inline constexpr std::size_t shared_bytes<C> = offsetof(C, last) + sizeof(C::last)
AEROBAKE_MAY_GROW(OpenOptions, aerobake_open_options, verify_checksum);
AEROBAKE_MAY_GROW(BodyInfo, aerobake_body_info, primitive_count);
AEROBAKE_MAY_GROW(BodyState, aerobake_body_state, primitives);
AEROBAKE_MAY_GROW(BodyBatch, aerobake_body_batch, path);
AEROBAKE_MAY_GROW(StepOptions, aerobake_step_options, gravity);
AEROBAKE_MAY_GROW(MassProperties, aerobake_mass_properties, inertia_body);
AEROBAKE_MAY_GROW(MassBatch, aerobake_mass_batch, gravity_scale);
AEROBAKE_MAY_GROW(WakeOptions, aerobake_wake_options, friction);
AEROBAKE_MAY_GROW(WindBatch, aerobake_wind_batch, path);
AEROBAKE_MAY_GROW(ParticleBatch, aerobake_particle_batch, viscosity);
AEROBAKE_MAY_GROW(Storm, aerobake_storm, falloff);
AEROBAKE_MAY_GROW(Tornado, aerobake_tornado, falloff);
AEROBAKE_MAY_GROW(Tunnel, aerobake_tunnel, falloff);
AEROBAKE_MAY_GROW(Ambient, aerobake_ambient, gust);
AEROBAKE_MAY_GROW(Vortex, aerobake_vortex, falloff);
AEROBAKE_MAY_GROW(Terrain, aerobake_terrain, reach);
AEROBAKE_MAY_GROW(Shelter, aerobake_shelter, length);
AEROBAKE_MAY_GROW(Blast, aerobake_blast, birth);
AEROBAKE_MAY_GROW(Jet, aerobake_jet, ground);
#undef AEROBAKE_MAY_GROW

template <class To, class From>
To as(const From& from) {
  constexpr std::size_t shared = shared_bytes<To> + shared_bytes<From>;
  static_assert(std::is_trivially_copyable_v<To> && (shared > 0 || sizeof(To) == sizeof(From)),
                "a C struct differs from its twin");
  To to = {};
  std::memcpy(static_cast<void*>(&to), &from, shared > 0 ? shared : sizeof to);
  return to;
}

inline aerobake_status c_status(Status status) { return static_cast<aerobake_status>(status); }

inline Body body_of(const aerobake_body& body) { return body.opaque[0] == nullptr ? Body() : as<Body>(body); }

/// Forwards to `sink`, which must outlive the result.
inline LineSink sink_of(aerobake_line_sink& sink) {
  const auto forward = [](const Position& from, const Position& to, std::uint32_t color, void* user) {
    const auto& given = *static_cast<const aerobake_line_sink*>(user);
    const aerobake_position ends[] = {as<aerobake_position>(from), as<aerobake_position>(to)};
    given.line(&ends[0], &ends[1], color, given.user);
  };
  return sink.line == nullptr ? LineSink() : LineSink{forward, &sink};
}

/// Lays as much of a struct that starts with `struct_size` as the caller has over `full`. Null leaves all of `full`.
template <class C>
bool read_sized(const C* callers, C& full) {
  if (callers == nullptr) return true;
  const std::size_t size = callers->struct_size;
  if (size <= sizeof size) return false;
  std::memcpy(&full, callers, size < sizeof full ? size : sizeof full);
  return true;
}

/// Fills as much of a struct that starts with `struct_size` as the caller has. Fields that this library lacks get
/// zeros.
template <class C>
aerobake_status write_sized(C full, C* callers) {
  const std::size_t size = full.struct_size = callers->struct_size;
  if (size <= sizeof size) return AEROBAKE_INVALID_ARGUMENT;
  std::memset(callers, 0, size);
  std::memcpy(callers, &full, size < sizeof full ? size : sizeof full);
  return AEROBAKE_OK;
}

}  // namespace aerobake::detail
