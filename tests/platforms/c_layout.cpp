// Written by scripts/generate_bindings.py from the C headers. Do not edit.
// clang-format off
#include "aerobake/aerobake.hpp"
#include "aerobake/aerobake.h"
#include "aerobake/air.h"
#include "aerobake/cloth.h"
#include "aerobake/derived_body.h"
#include "aerobake/ground.h"

namespace aerobake::c_layout {

/// Two numbers must be of one type. Each struct and enum has its own checks.
template <class C, class Cpp>
constexpr bool alike = sizeof(C) == sizeof(Cpp) &&
                       (std::is_same_v<C, Cpp> || !std::is_arithmetic_v<C> || !std::is_arithmetic_v<Cpp>);

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression)
#define FIELD(C, Cpp, start, name) \
  static_assert(offsetof(C, name) == start + offsetof(Cpp, name) && alike<decltype(C::name), decltype(Cpp::name)>)

// A structured binding fails if C++ has a field that C lacks, and a switch warns of a member that C lacks.

void has_no_other_field(const Vec3& given) { [[maybe_unused]] const auto& [x, y, z] = given; }
static_assert(sizeof(aerobake_vec3) == sizeof(Vec3) && alignof(aerobake_vec3) == alignof(Vec3));
FIELD(aerobake_vec3, Vec3, 0, x);
FIELD(aerobake_vec3, Vec3, 0, y);
FIELD(aerobake_vec3, Vec3, 0, z);

void has_no_other_field(const Position& given) { [[maybe_unused]] const auto& [x, y, z] = given; }
static_assert(sizeof(aerobake_position) == sizeof(Position) && alignof(aerobake_position) == alignof(Position));
FIELD(aerobake_position, Position, 0, x);
FIELD(aerobake_position, Position, 0, y);
FIELD(aerobake_position, Position, 0, z);

void has_no_other_field(const Quat& given) { [[maybe_unused]] const auto& [x, y, z, w] = given; }
static_assert(sizeof(aerobake_quat) == sizeof(Quat) && alignof(aerobake_quat) == alignof(Quat));
FIELD(aerobake_quat, Quat, 0, x);
FIELD(aerobake_quat, Quat, 0, y);
FIELD(aerobake_quat, Quat, 0, z);
FIELD(aerobake_quat, Quat, 0, w);

void has_no_other_field(const Inertia& given) { [[maybe_unused]] const auto& [xx, yy, zz, xy, xz, yz] = given; }
static_assert(sizeof(aerobake_inertia) == sizeof(Inertia) && alignof(aerobake_inertia) == alignof(Inertia));
FIELD(aerobake_inertia, Inertia, 0, xx);
FIELD(aerobake_inertia, Inertia, 0, yy);
FIELD(aerobake_inertia, Inertia, 0, zz);
FIELD(aerobake_inertia, Inertia, 0, xy);
FIELD(aerobake_inertia, Inertia, 0, xz);
FIELD(aerobake_inertia, Inertia, 0, yz);

static_assert(sizeof(aerobake_input) >= sizeof(Strided<const float>) && alignof(aerobake_input) >= alignof(Strided<const float>));

static_assert(sizeof(aerobake_output) >= sizeof(Strided<float>) && alignof(aerobake_output) >= alignof(Strided<float>));

static_assert(sizeof(aerobake_bank) >= sizeof(Bank) && alignof(aerobake_bank) >= alignof(Bank));

static_assert(sizeof(aerobake_mapped_bank) >= sizeof(MappedBank) && alignof(aerobake_mapped_bank) >= alignof(MappedBank));

static_assert(sizeof(aerobake_body) >= sizeof(Body) && alignof(aerobake_body) >= alignof(Body));

static_assert(sizeof(aerobake_custom_body) >= sizeof(CustomBody) && alignof(aerobake_custom_body) >= alignof(CustomBody));

static_assert(sizeof(aerobake_axes) >= sizeof(Axes) && alignof(aerobake_axes) >= alignof(Axes));

void has_no_other_field(const OpenOptions& given) { [[maybe_unused]] const auto& [verify_checksum] = given; }
static_assert(sizeof(aerobake_open_options) == sizeof(OpenOptions) && alignof(aerobake_open_options) == alignof(OpenOptions));
FIELD(aerobake_open_options, OpenOptions, 0, verify_checksum);

void has_no_other_field(const BodyInfo& given) { [[maybe_unused]] const auto& [model, origin, size, area, volume, centroid, inertia_per_kg, parent, rest_position, rest_rotation, primitive_count, node_rotation, porosity] = given; }
static_assert(sizeof(aerobake_body_info) == sizeof(BodyInfo) && alignof(aerobake_body_info) == alignof(BodyInfo));
FIELD(aerobake_body_info, BodyInfo, 0, model);
FIELD(aerobake_body_info, BodyInfo, 0, origin);
FIELD(aerobake_body_info, BodyInfo, 0, size);
FIELD(aerobake_body_info, BodyInfo, 0, area);
FIELD(aerobake_body_info, BodyInfo, 0, volume);
FIELD(aerobake_body_info, BodyInfo, 0, centroid);
FIELD(aerobake_body_info, BodyInfo, 0, inertia_per_kg);
FIELD(aerobake_body_info, BodyInfo, 0, parent);
FIELD(aerobake_body_info, BodyInfo, 0, rest_position);
FIELD(aerobake_body_info, BodyInfo, 0, rest_rotation);
FIELD(aerobake_body_info, BodyInfo, 0, primitive_count);
FIELD(aerobake_body_info, BodyInfo, 0, node_rotation);
FIELD(aerobake_body_info, BodyInfo, 0, porosity);

void has_no_other_field(const Water& given) { [[maybe_unused]] const auto& [velocity, density, viscosity] = given; }
static_assert(sizeof(aerobake_water) == sizeof(Water) && alignof(aerobake_water) == alignof(Water));
FIELD(aerobake_water, Water, 0, velocity);
FIELD(aerobake_water, Water, 0, density);
FIELD(aerobake_water, Water, 0, viscosity);

void has_no_other_field(const PrimitiveState& given) { [[maybe_unused]] const auto& [angles, angle_count, water, viscosity, down] = given; }
static_assert(sizeof(aerobake_primitive_state) == sizeof(PrimitiveState) && alignof(aerobake_primitive_state) == alignof(PrimitiveState));
FIELD(aerobake_primitive_state, PrimitiveState, 0, angles);
FIELD(aerobake_primitive_state, PrimitiveState, 0, angle_count);
FIELD(aerobake_primitive_state, PrimitiveState, 0, water);
FIELD(aerobake_primitive_state, PrimitiveState, 0, viscosity);
FIELD(aerobake_primitive_state, PrimitiveState, 0, down);

void has_no_other_field(const BodyState& given) { [[maybe_unused]] const auto& [rotation, velocity, spin, wind_velocity, wind_spin, center_of_mass_body, density, scale, drag_scale, primitives] = given; }
static_assert(sizeof(aerobake_body_state) == sizeof(BodyState) && alignof(aerobake_body_state) == alignof(BodyState));
FIELD(aerobake_body_state, BodyState, 0, rotation);
FIELD(aerobake_body_state, BodyState, 0, velocity);
FIELD(aerobake_body_state, BodyState, 0, spin);
FIELD(aerobake_body_state, BodyState, 0, wind_velocity);
FIELD(aerobake_body_state, BodyState, 0, wind_spin);
FIELD(aerobake_body_state, BodyState, 0, center_of_mass_body);
FIELD(aerobake_body_state, BodyState, 0, density);
FIELD(aerobake_body_state, BodyState, 0, scale);
FIELD(aerobake_body_state, BodyState, 0, drag_scale);
FIELD(aerobake_body_state, BodyState, 0, primitives);

void has_no_other_field(const BodyBatch& given) { [[maybe_unused]] const auto& [count, body, rotation, velocity, spin, wind_velocity, wind_spin, center_of_mass_body, density, scale, drag_scale, primitives, path] = given; }
static_assert(sizeof(aerobake_body_batch) == sizeof(BodyBatch) && alignof(aerobake_body_batch) == alignof(BodyBatch));
FIELD(aerobake_body_batch, BodyBatch, 0, count);
FIELD(aerobake_body_batch, BodyBatch, 0, body);
FIELD(aerobake_body_batch, BodyBatch, 0, rotation);
FIELD(aerobake_body_batch, BodyBatch, 0, velocity);
FIELD(aerobake_body_batch, BodyBatch, 0, spin);
FIELD(aerobake_body_batch, BodyBatch, 0, wind_velocity);
FIELD(aerobake_body_batch, BodyBatch, 0, wind_spin);
FIELD(aerobake_body_batch, BodyBatch, 0, center_of_mass_body);
FIELD(aerobake_body_batch, BodyBatch, 0, density);
FIELD(aerobake_body_batch, BodyBatch, 0, scale);
FIELD(aerobake_body_batch, BodyBatch, 0, drag_scale);
FIELD(aerobake_body_batch, BodyBatch, 0, primitives);
FIELD(aerobake_body_batch, BodyBatch, 0, path);

void has_no_other_field(const Wrench& given) { [[maybe_unused]] const auto& [force, torque] = given; }
static_assert(sizeof(aerobake_wrench) == sizeof(Wrench) && alignof(aerobake_wrench) == alignof(Wrench));
FIELD(aerobake_wrench, Wrench, 0, force);
FIELD(aerobake_wrench, Wrench, 0, torque);

void has_no_other_field(const Impulse& given) { [[maybe_unused]] const auto& [linear, angular] = given; }
static_assert(sizeof(aerobake_impulse) == sizeof(Impulse) && alignof(aerobake_impulse) == alignof(Impulse));
FIELD(aerobake_impulse, Impulse, 0, linear);
FIELD(aerobake_impulse, Impulse, 0, angular);

void has_no_other_field(const StepOptions& given) { [[maybe_unused]] const auto& [dt, gravity] = given; }
static_assert(sizeof(aerobake_step_options) == sizeof(StepOptions) && alignof(aerobake_step_options) == alignof(StepOptions));
FIELD(aerobake_step_options, StepOptions, 0, dt);
FIELD(aerobake_step_options, StepOptions, 0, gravity);

void has_no_other_field(const MassProperties& given) { [[maybe_unused]] const auto& [mass, inertia_body] = given; }
static_assert(sizeof(aerobake_mass_properties) == sizeof(MassProperties) && alignof(aerobake_mass_properties) == alignof(MassProperties));
FIELD(aerobake_mass_properties, MassProperties, 0, mass);
FIELD(aerobake_mass_properties, MassProperties, 0, inertia_body);

void has_no_other_field(const MassBatch& given) { [[maybe_unused]] const auto& [mass, inertia_body, gravity_scale, acceleration, spin_acceleration] = given; }
static_assert(sizeof(aerobake_mass_batch) == sizeof(MassBatch) && alignof(aerobake_mass_batch) == alignof(MassBatch));
FIELD(aerobake_mass_batch, MassBatch, 0, mass);
FIELD(aerobake_mass_batch, MassBatch, 0, inertia_body);
FIELD(aerobake_mass_batch, MassBatch, 0, gravity_scale);
FIELD(aerobake_mass_batch, MassBatch, 0, acceleration);
FIELD(aerobake_mass_batch, MassBatch, 0, spin_acceleration);

void has_no_other_field(const WakeOptions& given) { [[maybe_unused]] const auto& [gravity, friction] = given; }
static_assert(sizeof(aerobake_wake_options) == sizeof(WakeOptions) && alignof(aerobake_wake_options) == alignof(WakeOptions));
FIELD(aerobake_wake_options, WakeOptions, 0, gravity);
FIELD(aerobake_wake_options, WakeOptions, 0, friction);

void has_no_other_field(const Wake& given) { [[maybe_unused]] const auto& [index, load] = given; }
static_assert(sizeof(aerobake_wake) == sizeof(Wake) && alignof(aerobake_wake) == alignof(Wake));
FIELD(aerobake_wake, Wake, 0, index);
FIELD(aerobake_wake, Wake, 0, load);

void has_no_other_field(const CurvePoint& given) { [[maybe_unused]] const auto& [x, y] = given; }
static_assert(sizeof(aerobake_curve_point) == sizeof(CurvePoint) && alignof(aerobake_curve_point) == alignof(CurvePoint));
FIELD(aerobake_curve_point, CurvePoint, 0, x);
FIELD(aerobake_curve_point, CurvePoint, 0, y);

void has_no_other_field(const Curve& given) { [[maybe_unused]] const auto& [points, count] = given; }
static_assert(sizeof(aerobake_curve) == sizeof(Curve) && alignof(aerobake_curve) == alignof(Curve));
FIELD(aerobake_curve, Curve, 0, points);
FIELD(aerobake_curve, Curve, 0, count);

void has_no_other_field(const Orbit& given) { [[maybe_unused]] const auto& [radius, period] = given; }
static_assert(sizeof(aerobake_orbit) == sizeof(Orbit) && alignof(aerobake_orbit) == alignof(Orbit));
FIELD(aerobake_orbit, Orbit, 0, radius);
FIELD(aerobake_orbit, Orbit, 0, period);

void has_no_other_field(const Gust& given) { [[maybe_unused]] const auto& [strength, period, length, seed] = given; }
static_assert(sizeof(aerobake_gust) == sizeof(Gust) && alignof(aerobake_gust) == alignof(Gust));
FIELD(aerobake_gust, Gust, 0, strength);
FIELD(aerobake_gust, Gust, 0, period);
FIELD(aerobake_gust, Gust, 0, length);
FIELD(aerobake_gust, Gust, 0, seed);

void has_no_other_field(const Storm& given) { [[maybe_unused]] const auto& [base, radius, height, velocity, spin, falloff] = given; }
static_assert(sizeof(aerobake_storm) == sizeof(Storm) && alignof(aerobake_storm) == alignof(Storm));
FIELD(aerobake_storm, Storm, 0, base);
FIELD(aerobake_storm, Storm, 0, radius);
FIELD(aerobake_storm, Storm, 0, height);
FIELD(aerobake_storm, Storm, 0, velocity);
FIELD(aerobake_storm, Storm, 0, spin);
FIELD(aerobake_storm, Storm, 0, falloff);

void has_no_other_field(const Tornado& given) { [[maybe_unused]] const auto& [base, height, radius, spin, tangential_speed, radial_speed, up_speed, tangential, radial, up, by_height, up_by_height, orbits, top_lag, falloff, ground_layer, gust] = given; }
static_assert(sizeof(aerobake_tornado) == sizeof(Tornado) && alignof(aerobake_tornado) == alignof(Tornado));
FIELD(aerobake_tornado, Tornado, 0, base);
FIELD(aerobake_tornado, Tornado, 0, height);
FIELD(aerobake_tornado, Tornado, 0, radius);
FIELD(aerobake_tornado, Tornado, 0, spin);
FIELD(aerobake_tornado, Tornado, 0, tangential_speed);
FIELD(aerobake_tornado, Tornado, 0, radial_speed);
FIELD(aerobake_tornado, Tornado, 0, up_speed);
FIELD(aerobake_tornado, Tornado, 0, tangential);
FIELD(aerobake_tornado, Tornado, 0, radial);
FIELD(aerobake_tornado, Tornado, 0, up);
FIELD(aerobake_tornado, Tornado, 0, by_height);
FIELD(aerobake_tornado, Tornado, 0, up_by_height);
FIELD(aerobake_tornado, Tornado, 0, orbits);
FIELD(aerobake_tornado, Tornado, 0, top_lag);
FIELD(aerobake_tornado, Tornado, 0, falloff);
FIELD(aerobake_tornado, Tornado, 0, ground_layer);
FIELD(aerobake_tornado, Tornado, 0, gust);

void has_no_other_field(const TunnelPoint& given) { [[maybe_unused]] const auto& [position, radius, speed, updraft, pull_in, tangent] = given; }
static_assert(sizeof(aerobake_tunnel_point) == sizeof(TunnelPoint) && alignof(aerobake_tunnel_point) == alignof(TunnelPoint));
FIELD(aerobake_tunnel_point, TunnelPoint, 0, position);
FIELD(aerobake_tunnel_point, TunnelPoint, 0, radius);
FIELD(aerobake_tunnel_point, TunnelPoint, 0, speed);
FIELD(aerobake_tunnel_point, TunnelPoint, 0, updraft);
FIELD(aerobake_tunnel_point, TunnelPoint, 0, pull_in);
FIELD(aerobake_tunnel_point, TunnelPoint, 0, tangent);

void has_no_other_field(const Tunnel& given) { [[maybe_unused]] const auto& [points, count, falloff] = given; }
static_assert(sizeof(aerobake_tunnel) == sizeof(Tunnel) && alignof(aerobake_tunnel) == alignof(Tunnel));
FIELD(aerobake_tunnel, Tunnel, 0, points);
FIELD(aerobake_tunnel, Tunnel, 0, count);
FIELD(aerobake_tunnel, Tunnel, 0, falloff);

void has_no_other_field(const Ambient& given) { [[maybe_unused]] const auto& [velocity, profile, gust] = given; }
static_assert(sizeof(aerobake_ambient) == sizeof(Ambient) && alignof(aerobake_ambient) == alignof(Ambient));
FIELD(aerobake_ambient, Ambient, 0, velocity);
FIELD(aerobake_ambient, Ambient, 0, profile);
FIELD(aerobake_ambient, Ambient, 0, gust);

void has_no_other_field(const Vortex& given) { [[maybe_unused]] const auto& [start, end, core_radius, radius, speed, decay, birth, falloff] = given; }
static_assert(sizeof(aerobake_vortex) == sizeof(Vortex) && alignof(aerobake_vortex) == alignof(Vortex));
FIELD(aerobake_vortex, Vortex, 0, start);
FIELD(aerobake_vortex, Vortex, 0, end);
FIELD(aerobake_vortex, Vortex, 0, core_radius);
FIELD(aerobake_vortex, Vortex, 0, radius);
FIELD(aerobake_vortex, Vortex, 0, speed);
FIELD(aerobake_vortex, Vortex, 0, decay);
FIELD(aerobake_vortex, Vortex, 0, birth);
FIELD(aerobake_vortex, Vortex, 0, falloff);

void has_no_other_field(const Terrain& given) { [[maybe_unused]] const auto& [base, spacing, heights, columns, rows, reach] = given; }
static_assert(sizeof(aerobake_terrain) == sizeof(Terrain) && alignof(aerobake_terrain) == alignof(Terrain));
FIELD(aerobake_terrain, Terrain, 0, base);
FIELD(aerobake_terrain, Terrain, 0, spacing);
FIELD(aerobake_terrain, Terrain, 0, heights);
FIELD(aerobake_terrain, Terrain, 0, columns);
FIELD(aerobake_terrain, Terrain, 0, rows);
FIELD(aerobake_terrain, Terrain, 0, reach);

void has_no_other_field(const Shelter& given) { [[maybe_unused]] const auto& [center, size, rotation, radius, strength, length] = given; }
static_assert(sizeof(aerobake_shelter) == sizeof(Shelter) && alignof(aerobake_shelter) == alignof(Shelter));
FIELD(aerobake_shelter, Shelter, 0, center);
FIELD(aerobake_shelter, Shelter, 0, size);
FIELD(aerobake_shelter, Shelter, 0, rotation);
FIELD(aerobake_shelter, Shelter, 0, radius);
FIELD(aerobake_shelter, Shelter, 0, strength);
FIELD(aerobake_shelter, Shelter, 0, length);

void has_no_other_field(const Blast& given) { [[maybe_unused]] const auto& [center, radius, speed, duration, birth] = given; }
static_assert(sizeof(aerobake_blast) == sizeof(Blast) && alignof(aerobake_blast) == alignof(Blast));
FIELD(aerobake_blast, Blast, 0, center);
FIELD(aerobake_blast, Blast, 0, radius);
FIELD(aerobake_blast, Blast, 0, speed);
FIELD(aerobake_blast, Blast, 0, duration);
FIELD(aerobake_blast, Blast, 0, birth);

void has_no_other_field(const Jet& given) { [[maybe_unused]] const auto& [start, end, radius, speed, spread, falloff, ground] = given; }
static_assert(sizeof(aerobake_jet) == sizeof(Jet) && alignof(aerobake_jet) == alignof(Jet));
FIELD(aerobake_jet, Jet, 0, start);
FIELD(aerobake_jet, Jet, 0, end);
FIELD(aerobake_jet, Jet, 0, radius);
FIELD(aerobake_jet, Jet, 0, speed);
FIELD(aerobake_jet, Jet, 0, spread);
FIELD(aerobake_jet, Jet, 0, falloff);
FIELD(aerobake_jet, Jet, 0, ground);

void has_no_other_field(const WindComplaint& given) { [[maybe_unused]] const auto& [key, text, point] = given; }
static_assert(sizeof(aerobake_wind_complaint) == sizeof(WindComplaint) && alignof(aerobake_wind_complaint) == alignof(WindComplaint));
FIELD(aerobake_wind_complaint, WindComplaint, 0, key);
FIELD(aerobake_wind_complaint, WindComplaint, 0, text);
FIELD(aerobake_wind_complaint, WindComplaint, 0, point);

void has_no_other_field(const LineSink& given) { [[maybe_unused]] const auto& [line, user] = given; }
static_assert(sizeof(aerobake_line_sink) == sizeof(LineSink) && alignof(aerobake_line_sink) == alignof(LineSink));
FIELD(aerobake_line_sink, LineSink, 0, line);
FIELD(aerobake_line_sink, LineSink, 0, user);

void has_no_other_field(const Wind& given) { [[maybe_unused]] const auto& [velocity, spin] = given; }
static_assert(sizeof(aerobake_wind) == sizeof(Wind) && alignof(aerobake_wind) == alignof(Wind));
FIELD(aerobake_wind, Wind, 0, velocity);
FIELD(aerobake_wind, Wind, 0, spin);

void has_no_other_field(const Focus& given) { [[maybe_unused]] const auto& [position, radius] = given; }
static_assert(sizeof(aerobake_focus) == sizeof(Focus) && alignof(aerobake_focus) == alignof(Focus));
FIELD(aerobake_focus, Focus, 0, position);
FIELD(aerobake_focus, Focus, 0, radius);

void has_no_other_field(const WindBatch& given) { [[maybe_unused]] const auto& [count, position, mask, exposure, hint, waking, path, dt] = given; }
static_assert(sizeof(aerobake_wind_batch) == sizeof(WindBatch) && alignof(aerobake_wind_batch) == alignof(WindBatch));
FIELD(aerobake_wind_batch, WindBatch, 0, count);
FIELD(aerobake_wind_batch, WindBatch, 0, position);
FIELD(aerobake_wind_batch, WindBatch, 0, mask);
FIELD(aerobake_wind_batch, WindBatch, 0, exposure);
FIELD(aerobake_wind_batch, WindBatch, 0, hint);
FIELD(aerobake_wind_batch, WindBatch, 0, waking);
FIELD(aerobake_wind_batch, WindBatch, 0, path);
FIELD(aerobake_wind_batch, WindBatch, 0, dt);

void has_no_other_field(const Allocator& given) { [[maybe_unused]] const auto& [allocate, release, user] = given; }
static_assert(sizeof(aerobake_allocator) == sizeof(Allocator) && alignof(aerobake_allocator) == alignof(Allocator));
FIELD(aerobake_allocator, Allocator, 0, allocate);
FIELD(aerobake_allocator, Allocator, 0, release);
FIELD(aerobake_allocator, Allocator, 0, user);

void has_no_other_field(const Particle& given) { [[maybe_unused]] const auto& [mass, radius, drag_area, up] = given; }
static_assert(sizeof(aerobake_particle) == sizeof(Particle) && alignof(aerobake_particle) == alignof(Particle));
FIELD(aerobake_particle, Particle, 0, mass);
FIELD(aerobake_particle, Particle, 0, radius);
FIELD(aerobake_particle, Particle, 0, drag_area);
FIELD(aerobake_particle, Particle, 0, up);

void has_no_other_field(const ParticleBatch& given) { [[maybe_unused]] const auto& [count, particle, anchor, position, velocity, wind, mask, density, viscosity] = given; }
static_assert(sizeof(aerobake_particle_batch) == sizeof(ParticleBatch) && alignof(aerobake_particle_batch) == alignof(ParticleBatch));
FIELD(aerobake_particle_batch, ParticleBatch, 0, count);
FIELD(aerobake_particle_batch, ParticleBatch, 0, particle);
FIELD(aerobake_particle_batch, ParticleBatch, 0, anchor);
FIELD(aerobake_particle_batch, ParticleBatch, 0, position);
FIELD(aerobake_particle_batch, ParticleBatch, 0, velocity);
FIELD(aerobake_particle_batch, ParticleBatch, 0, wind);
FIELD(aerobake_particle_batch, ParticleBatch, 0, mask);
FIELD(aerobake_particle_batch, ParticleBatch, 0, density);
FIELD(aerobake_particle_batch, ParticleBatch, 0, viscosity);

void has_no_other_field(const BodyStorage& given) { [[maybe_unused]] const auto& [law, blend, precision, cells, spin_cells, length, cluster_facets, bytes, digest, role] = given; }
static_assert(sizeof(aerobake_body_storage) == sizeof(BodyStorage) && alignof(aerobake_body_storage) == alignof(BodyStorage));
FIELD(aerobake_body_storage, BodyStorage, 0, law);
FIELD(aerobake_body_storage, BodyStorage, 0, blend);
FIELD(aerobake_body_storage, BodyStorage, 0, precision);
FIELD(aerobake_body_storage, BodyStorage, 0, cells);
FIELD(aerobake_body_storage, BodyStorage, 0, spin_cells);
FIELD(aerobake_body_storage, BodyStorage, 0, length);
FIELD(aerobake_body_storage, BodyStorage, 0, cluster_facets);
FIELD(aerobake_body_storage, BodyStorage, 0, bytes);
FIELD(aerobake_body_storage, BodyStorage, 0, digest);
FIELD(aerobake_body_storage, BodyStorage, 0, role);

void has_no_other_field(const PrimitiveInfo& given) { [[maybe_unused]] const auto& [kind, medium, position, hinge_count] = given; }
static_assert(sizeof(aerobake_primitive_info) == sizeof(PrimitiveInfo) && alignof(aerobake_primitive_info) == alignof(PrimitiveInfo));
FIELD(aerobake_primitive_info, PrimitiveInfo, 0, kind);
FIELD(aerobake_primitive_info, PrimitiveInfo, 0, medium);
FIELD(aerobake_primitive_info, PrimitiveInfo, 0, position);
FIELD(aerobake_primitive_info, PrimitiveInfo, 0, hinge_count);

void has_no_other_field(const WindInfo& given) { [[maybe_unused]] const auto& [name, kind, mask, position, bounded, low, high, birth, period, item_count, record, record_size, duration] = given; }
static_assert(sizeof(aerobake_wind_info) == sizeof(WindInfo) && alignof(aerobake_wind_info) == alignof(WindInfo));
FIELD(aerobake_wind_info, WindInfo, 0, name);
FIELD(aerobake_wind_info, WindInfo, 0, kind);
FIELD(aerobake_wind_info, WindInfo, 0, mask);
FIELD(aerobake_wind_info, WindInfo, 0, position);
FIELD(aerobake_wind_info, WindInfo, 0, bounded);
FIELD(aerobake_wind_info, WindInfo, 0, low);
FIELD(aerobake_wind_info, WindInfo, 0, high);
FIELD(aerobake_wind_info, WindInfo, 0, birth);
FIELD(aerobake_wind_info, WindInfo, 0, period);
FIELD(aerobake_wind_info, WindInfo, 0, item_count);
FIELD(aerobake_wind_info, WindInfo, 0, record);
FIELD(aerobake_wind_info, WindInfo, 0, record_size);
FIELD(aerobake_wind_info, WindInfo, 0, duration);

void has_no_other_field(const WindSolid& given) { [[maybe_unused]] const auto& [form, start, end, start_radius, end_radius, edges, heights, columns, rows] = given; }
static_assert(sizeof(aerobake_wind_solid) == sizeof(WindSolid) && alignof(aerobake_wind_solid) == alignof(WindSolid));
FIELD(aerobake_wind_solid, WindSolid, 0, form);
FIELD(aerobake_wind_solid, WindSolid, 0, start);
FIELD(aerobake_wind_solid, WindSolid, 0, end);
FIELD(aerobake_wind_solid, WindSolid, 0, start_radius);
FIELD(aerobake_wind_solid, WindSolid, 0, end_radius);
FIELD(aerobake_wind_solid, WindSolid, 0, edges);
FIELD(aerobake_wind_solid, WindSolid, 0, heights);
FIELD(aerobake_wind_solid, WindSolid, 0, columns);
FIELD(aerobake_wind_solid, WindSolid, 0, rows);

void has_no_other_field(const Part& given) { [[maybe_unused]] const auto& [body, position, rotation, stretch] = given; }
static_assert(sizeof(aerobake_part) == sizeof(Part) && alignof(aerobake_part) == alignof(Part));
FIELD(aerobake_part, Part, 0, body);
FIELD(aerobake_part, Part, 0, position);
FIELD(aerobake_part, Part, 0, rotation);
FIELD(aerobake_part, Part, 0, stretch);

void has_no_other_field(const EngineBody& given) { [[maybe_unused]] const auto& [position, rotation, velocity, spin, gravity, inverse_mass, inverse_inertia, principal_axes, presence, shape_stamp] = given; }
static_assert(sizeof(aerobake_engine_body) == sizeof(EngineBody) && alignof(aerobake_engine_body) == alignof(EngineBody));
FIELD(aerobake_engine_body, EngineBody, 0, position);
FIELD(aerobake_engine_body, EngineBody, 0, rotation);
FIELD(aerobake_engine_body, EngineBody, 0, velocity);
FIELD(aerobake_engine_body, EngineBody, 0, spin);
FIELD(aerobake_engine_body, EngineBody, 0, gravity);
FIELD(aerobake_engine_body, EngineBody, 0, inverse_mass);
FIELD(aerobake_engine_body, EngineBody, 0, inverse_inertia);
FIELD(aerobake_engine_body, EngineBody, 0, principal_axes);
FIELD(aerobake_engine_body, EngineBody, 0, presence);
FIELD(aerobake_engine_body, EngineBody, 0, shape_stamp);

void has_no_other_field(const EnginePush& given) { [[maybe_unused]] const auto& [handle, impulse, spin_gain, keep_awake, may_sleep] = given; }
static_assert(sizeof(aerobake_engine_push) == sizeof(EnginePush) && alignof(aerobake_engine_push) == alignof(EnginePush));
FIELD(aerobake_engine_push, EnginePush, 0, handle);
FIELD(aerobake_engine_push, EnginePush, 0, impulse);
FIELD(aerobake_engine_push, EnginePush, 0, spin_gain);
FIELD(aerobake_engine_push, EnginePush, 0, keep_awake);
FIELD(aerobake_engine_push, EnginePush, 0, may_sleep);

void has_no_other_field(const EngineShape& given) { [[maybe_unused]] const auto& [center, size, stretch] = given; }
static_assert(sizeof(aerobake_engine_shape) == sizeof(EngineShape) && alignof(aerobake_engine_shape) == alignof(EngineShape));
FIELD(aerobake_engine_shape, EngineShape, 0, center);
FIELD(aerobake_engine_shape, EngineShape, 0, size);
FIELD(aerobake_engine_shape, EngineShape, 0, stretch);

void has_no_other_field(const EngineDamping& given) { [[maybe_unused]] const auto& [linear, angular, max_spin, linear_rate, angular_rate] = given; }
static_assert(sizeof(aerobake_engine_damping) == sizeof(EngineDamping) && alignof(aerobake_engine_damping) == alignof(EngineDamping));
FIELD(aerobake_engine_damping, EngineDamping, 0, linear);
FIELD(aerobake_engine_damping, EngineDamping, 0, angular);
FIELD(aerobake_engine_damping, EngineDamping, 0, max_spin);
FIELD(aerobake_engine_damping, EngineDamping, 0, linear_rate);
FIELD(aerobake_engine_damping, EngineDamping, 0, angular_rate);

void has_no_other_field(const EngineHit& given) { [[maybe_unused]] const auto& [distance, normal, friction, velocity, porosity, has_obstacle, obstacle] = given; }
static_assert(sizeof(aerobake_engine_hit) == sizeof(EngineHit) && alignof(aerobake_engine_hit) == alignof(EngineHit));
FIELD(aerobake_engine_hit, EngineHit, 0, distance);
FIELD(aerobake_engine_hit, EngineHit, 0, normal);
FIELD(aerobake_engine_hit, EngineHit, 0, friction);
FIELD(aerobake_engine_hit, EngineHit, 0, velocity);
FIELD(aerobake_engine_hit, EngineHit, 0, porosity);
FIELD(aerobake_engine_hit, EngineHit, 0, has_obstacle);
FIELD(aerobake_engine_hit, EngineHit, 0, obstacle);

void has_no_other_field(const EngineMesh& given) { [[maybe_unused]] const auto& [vertex_count, triangle_count] = given; }
static_assert(sizeof(aerobake_engine_mesh) == sizeof(EngineMesh) && alignof(aerobake_engine_mesh) == alignof(EngineMesh));
FIELD(aerobake_engine_mesh, EngineMesh, 0, vertex_count);
FIELD(aerobake_engine_mesh, EngineMesh, 0, triangle_count);

void has_no_other_field(const EngineVertex& given) { [[maybe_unused]] const auto& [position, velocity, inverse_mass] = given; }
static_assert(sizeof(aerobake_engine_vertex) == sizeof(EngineVertex) && alignof(aerobake_engine_vertex) == alignof(EngineVertex));
FIELD(aerobake_engine_vertex, EngineVertex, 0, position);
FIELD(aerobake_engine_vertex, EngineVertex, 0, velocity);
FIELD(aerobake_engine_vertex, EngineVertex, 0, inverse_mass);

void has_no_other_field(const Engine& given) { [[maybe_unused]] const auto& [user, read, push, wake, describe, exchange_damping, inherit_motion, cast_ray, identify, list_awake, farthest_point, describe_cloth, read_cloth, push_cloth, exchange_gyroscopic, turn] = given; }
FIELD(aerobake_engine, Engine, sizeof(size_t), user);
FIELD(aerobake_engine, Engine, sizeof(size_t), read);
FIELD(aerobake_engine, Engine, sizeof(size_t), push);
FIELD(aerobake_engine, Engine, sizeof(size_t), wake);
FIELD(aerobake_engine, Engine, sizeof(size_t), describe);
FIELD(aerobake_engine, Engine, sizeof(size_t), exchange_damping);
FIELD(aerobake_engine, Engine, sizeof(size_t), inherit_motion);
FIELD(aerobake_engine, Engine, sizeof(size_t), cast_ray);
FIELD(aerobake_engine, Engine, sizeof(size_t), identify);
FIELD(aerobake_engine, Engine, sizeof(size_t), list_awake);
FIELD(aerobake_engine, Engine, sizeof(size_t), farthest_point);
FIELD(aerobake_engine, Engine, sizeof(size_t), describe_cloth);
FIELD(aerobake_engine, Engine, sizeof(size_t), read_cloth);
FIELD(aerobake_engine, Engine, sizeof(size_t), push_cloth);
FIELD(aerobake_engine, Engine, sizeof(size_t), exchange_gyroscopic);
FIELD(aerobake_engine, Engine, sizeof(size_t), turn);

void has_no_other_field(const ShelterFilter& given) { [[maybe_unused]] const auto& [porosity, user] = given; }
static_assert(sizeof(aerobake_shelter_filter) == sizeof(ShelterFilter) && alignof(aerobake_shelter_filter) == alignof(ShelterFilter));
FIELD(aerobake_shelter_filter, ShelterFilter, 0, porosity);
FIELD(aerobake_shelter_filter, ShelterFilter, 0, user);

void has_no_other_field(const AirOptions& given) { [[maybe_unused]] const auto& [wind, density, viscosity, water, max_wakes, max_wake_checks, friction, wake_interval, allocator, steady_wind, shelter, max_rays, shelter_range, shelter_filter] = given; }
FIELD(aerobake_air_options, AirOptions, sizeof(size_t), wind);
FIELD(aerobake_air_options, AirOptions, sizeof(size_t), density);
FIELD(aerobake_air_options, AirOptions, sizeof(size_t), viscosity);
FIELD(aerobake_air_options, AirOptions, sizeof(size_t), water);
FIELD(aerobake_air_options, AirOptions, sizeof(size_t), max_wakes);
FIELD(aerobake_air_options, AirOptions, sizeof(size_t), max_wake_checks);
FIELD(aerobake_air_options, AirOptions, sizeof(size_t), friction);
FIELD(aerobake_air_options, AirOptions, sizeof(size_t), wake_interval);
FIELD(aerobake_air_options, AirOptions, sizeof(size_t), allocator);
FIELD(aerobake_air_options, AirOptions, sizeof(size_t), steady_wind);
FIELD(aerobake_air_options, AirOptions, sizeof(size_t), shelter);
FIELD(aerobake_air_options, AirOptions, sizeof(size_t), max_rays);
FIELD(aerobake_air_options, AirOptions, sizeof(size_t), shelter_range);
FIELD(aerobake_air_options, AirOptions, sizeof(size_t), shelter_filter);

void has_no_other_field(const AttachOptions& given) { [[maybe_unused]] const auto& [scale, drag_scale, mask, rotation, center_of_mass_body, stretch, shelter] = given; }
static_assert(sizeof(AttachOptions::scale) > 0);
static_assert(sizeof(AttachOptions::drag_scale) > 0);
static_assert(sizeof(AttachOptions::mask) > 0);
static_assert(sizeof(AttachOptions::rotation) > 0);
static_assert(sizeof(AttachOptions::center_of_mass_body) > 0);
static_assert(sizeof(AttachOptions::stretch) > 0);
static_assert(sizeof(AttachOptions::shelter) > 0);

void has_no_other_field(const ClothOptions& given) { [[maybe_unused]] const auto& [drag_scale, mask, shelter] = given; }
FIELD(aerobake_cloth_options, ClothOptions, sizeof(size_t), drag_scale);
FIELD(aerobake_cloth_options, ClothOptions, sizeof(size_t), mask);
FIELD(aerobake_cloth_options, ClothOptions, sizeof(size_t), shelter);

void has_no_other_field(const DrawOptions& given) { [[maybe_unused]] const auto& [volumes, forces, wind_seconds, shelter] = given; }
FIELD(aerobake_draw_options, DrawOptions, sizeof(size_t), volumes);
FIELD(aerobake_draw_options, DrawOptions, sizeof(size_t), forces);
FIELD(aerobake_draw_options, DrawOptions, sizeof(size_t), wind_seconds);
FIELD(aerobake_draw_options, DrawOptions, sizeof(size_t), shelter);

void has_no_other_field(const AirLoad& given) { [[maybe_unused]] const auto& [wind, wrench, open_share] = given; }
FIELD(aerobake_air_load, AirLoad, sizeof(size_t), wind);
FIELD(aerobake_air_load, AirLoad, sizeof(size_t), wrench);
FIELD(aerobake_air_load, AirLoad, sizeof(size_t), open_share);

void has_no_other_field(const ProbeOptions& given) { [[maybe_unused]] const auto& [velocity, mask, rays, body] = given; }
static_assert(sizeof(aerobake_probe_options) == sizeof(ProbeOptions) && alignof(aerobake_probe_options) == alignof(ProbeOptions));
FIELD(aerobake_probe_options, ProbeOptions, 0, velocity);
FIELD(aerobake_probe_options, ProbeOptions, 0, mask);
FIELD(aerobake_probe_options, ProbeOptions, 0, rays);
FIELD(aerobake_probe_options, ProbeOptions, 0, body);

void has_no_other_field(const ShelteredWind& given) { [[maybe_unused]] const auto& [wind, open_share] = given; }
static_assert(sizeof(aerobake_sheltered_wind) == sizeof(ShelteredWind) && alignof(aerobake_sheltered_wind) == alignof(ShelteredWind));
FIELD(aerobake_sheltered_wind, ShelteredWind, 0, wind);
FIELD(aerobake_sheltered_wind, ShelteredWind, 0, open_share);

void has_no_other_field(const BakedMass& given) { [[maybe_unused]] const auto& [mass, center_shift, moments, principal_axes, baked_rotation, stretch] = given; }
static_assert(sizeof(aerobake_baked_mass) == sizeof(BakedMass) && alignof(aerobake_baked_mass) == alignof(BakedMass));
FIELD(aerobake_baked_mass, BakedMass, 0, mass);
FIELD(aerobake_baked_mass, BakedMass, 0, center_shift);
FIELD(aerobake_baked_mass, BakedMass, 0, moments);
FIELD(aerobake_baked_mass, BakedMass, 0, principal_axes);
FIELD(aerobake_baked_mass, BakedMass, 0, baked_rotation);
FIELD(aerobake_baked_mass, BakedMass, 0, stretch);

void has_no_other_field(const RestoreReport& given) { [[maybe_unused]] const auto& [restored, unsaved, unsaved_handle, missing, missing_identity] = given; }
static_assert(sizeof(aerobake_restore_report) == sizeof(RestoreReport) && alignof(aerobake_restore_report) == alignof(RestoreReport));
FIELD(aerobake_restore_report, RestoreReport, 0, restored);
FIELD(aerobake_restore_report, RestoreReport, 0, unsaved);
FIELD(aerobake_restore_report, RestoreReport, 0, unsaved_handle);
FIELD(aerobake_restore_report, RestoreReport, 0, missing);
FIELD(aerobake_restore_report, RestoreReport, 0, missing_identity);

void has_no_other_field(const AirPiece& given) { [[maybe_unused]] const auto& [handle, body] = given; }
static_assert(sizeof(aerobake_air_piece) == sizeof(AirPiece) && alignof(aerobake_air_piece) == alignof(AirPiece));
FIELD(aerobake_air_piece, AirPiece, 0, handle);
FIELD(aerobake_air_piece, AirPiece, 0, body);

void has_no_other_field(const Cloth& given) { [[maybe_unused]] const auto& [vertex_count, position, velocity, inverse_mass, wind, triangle_count, indices, short_indices, memory, scratch, density, drag_scale, closed, path] = given; }
static_assert(sizeof(aerobake_cloth) == sizeof(Cloth) && alignof(aerobake_cloth) == alignof(Cloth));
FIELD(aerobake_cloth, Cloth, 0, vertex_count);
FIELD(aerobake_cloth, Cloth, 0, position);
FIELD(aerobake_cloth, Cloth, 0, velocity);
FIELD(aerobake_cloth, Cloth, 0, inverse_mass);
FIELD(aerobake_cloth, Cloth, 0, wind);
FIELD(aerobake_cloth, Cloth, 0, triangle_count);
FIELD(aerobake_cloth, Cloth, 0, indices);
FIELD(aerobake_cloth, Cloth, 0, short_indices);
FIELD(aerobake_cloth, Cloth, 0, memory);
FIELD(aerobake_cloth, Cloth, 0, scratch);
FIELD(aerobake_cloth, Cloth, 0, density);
FIELD(aerobake_cloth, Cloth, 0, drag_scale);
FIELD(aerobake_cloth, Cloth, 0, closed);
FIELD(aerobake_cloth, Cloth, 0, path);

void has_no_other_field(const Ground& given) { [[maybe_unused]] const auto& [normal, height] = given; }
static_assert(sizeof(aerobake_ground) == sizeof(Ground) && alignof(aerobake_ground) == alignof(Ground));
FIELD(aerobake_ground, Ground, 0, normal);
FIELD(aerobake_ground, Ground, 0, height);

void has_no_other_member(SimdPath given) { switch (given) { case SimdPath::Best: case SimdPath::Scalar: case SimdPath::Sse2: case SimdPath::Avx2: case SimdPath::Avx512: case SimdPath::Neon: case SimdPath::Wasm: break; } }
static_assert(AEROBAKE_SIMD_BEST == static_cast<int>(SimdPath::Best));
static_assert(AEROBAKE_SIMD_SCALAR == static_cast<int>(SimdPath::Scalar));
static_assert(AEROBAKE_SIMD_SSE2 == static_cast<int>(SimdPath::Sse2));
static_assert(AEROBAKE_SIMD_AVX2 == static_cast<int>(SimdPath::Avx2));
static_assert(AEROBAKE_SIMD_AVX512 == static_cast<int>(SimdPath::Avx512));
static_assert(AEROBAKE_SIMD_NEON == static_cast<int>(SimdPath::Neon));
static_assert(AEROBAKE_SIMD_WASM == static_cast<int>(SimdPath::Wasm));

void has_no_other_member(Status given) { switch (given) { case Status::Ok: case Status::CannotOpenFile: case Status::CannotMapFile: case Status::Misaligned: case Status::NotABank: case Status::Truncated: case Status::TrailingBytes: case Status::NewerFormat: case Status::BadChecksum: case Status::BadStructure: case Status::BadSize: case Status::BadIndex: case Status::BadValue: case Status::BadName: case Status::NotAFractureSet: case Status::InvalidArgument: case Status::OutOfMemory: case Status::UnknownVolume: case Status::NotConvex: case Status::Degenerate: case Status::DamagedState: case Status::ForeignState: case Status::UnknownBody: case Status::Busy: case Status::ShapeMismatch: case Status::NotARigidBody: break; } }
static_assert(AEROBAKE_OK == static_cast<int>(Status::Ok));
static_assert(AEROBAKE_CANNOT_OPEN_FILE == static_cast<int>(Status::CannotOpenFile));
static_assert(AEROBAKE_CANNOT_MAP_FILE == static_cast<int>(Status::CannotMapFile));
static_assert(AEROBAKE_MISALIGNED == static_cast<int>(Status::Misaligned));
static_assert(AEROBAKE_NOT_A_BANK == static_cast<int>(Status::NotABank));
static_assert(AEROBAKE_TRUNCATED == static_cast<int>(Status::Truncated));
static_assert(AEROBAKE_TRAILING_BYTES == static_cast<int>(Status::TrailingBytes));
static_assert(AEROBAKE_NEWER_FORMAT == static_cast<int>(Status::NewerFormat));
static_assert(AEROBAKE_BAD_CHECKSUM == static_cast<int>(Status::BadChecksum));
static_assert(AEROBAKE_BAD_STRUCTURE == static_cast<int>(Status::BadStructure));
static_assert(AEROBAKE_BAD_SIZE == static_cast<int>(Status::BadSize));
static_assert(AEROBAKE_BAD_INDEX == static_cast<int>(Status::BadIndex));
static_assert(AEROBAKE_BAD_VALUE == static_cast<int>(Status::BadValue));
static_assert(AEROBAKE_BAD_NAME == static_cast<int>(Status::BadName));
static_assert(AEROBAKE_NOT_A_FRACTURE_SET == static_cast<int>(Status::NotAFractureSet));
static_assert(AEROBAKE_INVALID_ARGUMENT == static_cast<int>(Status::InvalidArgument));
static_assert(AEROBAKE_OUT_OF_MEMORY == static_cast<int>(Status::OutOfMemory));
static_assert(AEROBAKE_UNKNOWN_VOLUME == static_cast<int>(Status::UnknownVolume));
static_assert(AEROBAKE_NOT_CONVEX == static_cast<int>(Status::NotConvex));
static_assert(AEROBAKE_DEGENERATE == static_cast<int>(Status::Degenerate));
static_assert(AEROBAKE_DAMAGED_STATE == static_cast<int>(Status::DamagedState));
static_assert(AEROBAKE_FOREIGN_STATE == static_cast<int>(Status::ForeignState));
static_assert(AEROBAKE_UNKNOWN_BODY == static_cast<int>(Status::UnknownBody));
static_assert(AEROBAKE_BUSY == static_cast<int>(Status::Busy));
static_assert(AEROBAKE_SHAPE_MISMATCH == static_cast<int>(Status::ShapeMismatch));
static_assert(AEROBAKE_NOT_A_RIGID_BODY == static_cast<int>(Status::NotARigidBody));

void has_no_other_member(Model given) { switch (given) { case Model::Box: case Model::PlainBox: case Model::Table: case Model::Primitives: break; } }
static_assert(AEROBAKE_MODEL_BOX == static_cast<int>(Model::Box));
static_assert(AEROBAKE_MODEL_PLAIN_BOX == static_cast<int>(Model::PlainBox));
static_assert(AEROBAKE_MODEL_TABLE == static_cast<int>(Model::Table));
static_assert(AEROBAKE_MODEL_PRIMITIVES == static_cast<int>(Model::Primitives));

void has_no_other_member(WindKind given) { switch (given) { case WindKind::Storm: case WindKind::Tornado: case WindKind::Tunnel: case WindKind::Ambient: case WindKind::Vortex: case WindKind::Terrain: case WindKind::Shelter: case WindKind::Blast: case WindKind::Jet: break; } }
static_assert(AEROBAKE_WIND_STORM == static_cast<int>(WindKind::Storm));
static_assert(AEROBAKE_WIND_TORNADO == static_cast<int>(WindKind::Tornado));
static_assert(AEROBAKE_WIND_TUNNEL == static_cast<int>(WindKind::Tunnel));
static_assert(AEROBAKE_WIND_AMBIENT == static_cast<int>(WindKind::Ambient));
static_assert(AEROBAKE_WIND_VORTEX == static_cast<int>(WindKind::Vortex));
static_assert(AEROBAKE_WIND_TERRAIN == static_cast<int>(WindKind::Terrain));
static_assert(AEROBAKE_WIND_SHELTER == static_cast<int>(WindKind::Shelter));
static_assert(AEROBAKE_WIND_BLAST == static_cast<int>(WindKind::Blast));
static_assert(AEROBAKE_WIND_JET == static_cast<int>(WindKind::Jet));

void has_no_other_member(Law given) { switch (given) { case Law::Basic: case Law::Calibrated: case Law::OpenFoam: case Law::Imported: case Law::Authored: break; } }
static_assert(AEROBAKE_LAW_BASIC == static_cast<int>(Law::Basic));
static_assert(AEROBAKE_LAW_CALIBRATED == static_cast<int>(Law::Calibrated));
static_assert(AEROBAKE_LAW_OPEN_FOAM == static_cast<int>(Law::OpenFoam));
static_assert(AEROBAKE_LAW_IMPORTED == static_cast<int>(Law::Imported));
static_assert(AEROBAKE_LAW_AUTHORED == static_cast<int>(Law::Authored));

void has_no_other_member(Blend given) { switch (given) { case Blend::Euclid: case Blend::Manhattan: break; } }
static_assert(AEROBAKE_BLEND_EUCLID == static_cast<int>(Blend::Euclid));
static_assert(AEROBAKE_BLEND_MANHATTAN == static_cast<int>(Blend::Manhattan));

void has_no_other_member(Role given) { switch (given) { case Role::Whole: case Role::Piece: case Role::Node: break; } }
static_assert(AEROBAKE_ROLE_WHOLE == static_cast<int>(Role::Whole));
static_assert(AEROBAKE_ROLE_PIECE == static_cast<int>(Role::Piece));
static_assert(AEROBAKE_ROLE_NODE == static_cast<int>(Role::Node));

void has_no_other_member(PrimitiveKind given) { switch (given) { case PrimitiveKind::Sphere: case PrimitiveKind::Spinner: case PrimitiveKind::Plate: case PrimitiveKind::Slender: case PrimitiveKind::Foil: case PrimitiveKind::Canopy: break; } }
static_assert(AEROBAKE_PRIMITIVE_SPHERE == static_cast<int>(PrimitiveKind::Sphere));
static_assert(AEROBAKE_PRIMITIVE_SPINNER == static_cast<int>(PrimitiveKind::Spinner));
static_assert(AEROBAKE_PRIMITIVE_PLATE == static_cast<int>(PrimitiveKind::Plate));
static_assert(AEROBAKE_PRIMITIVE_SLENDER == static_cast<int>(PrimitiveKind::Slender));
static_assert(AEROBAKE_PRIMITIVE_FOIL == static_cast<int>(PrimitiveKind::Foil));
static_assert(AEROBAKE_PRIMITIVE_CANOPY == static_cast<int>(PrimitiveKind::Canopy));

void has_no_other_member(Medium given) { switch (given) { case Medium::Air: case Medium::Water: break; } }
static_assert(AEROBAKE_MEDIUM_AIR == static_cast<int>(Medium::Air));
static_assert(AEROBAKE_MEDIUM_WATER == static_cast<int>(Medium::Water));

void has_no_other_member(WindSolid::Form given) { switch (given) { case WindSolid::Form::Frustum: case WindSolid::Form::Capsuloid: case WindSolid::Form::Box: case WindSolid::Form::Ground: break; } }
static_assert(AEROBAKE_FORM_FRUSTUM == static_cast<int>(WindSolid::Form::Frustum));
static_assert(AEROBAKE_FORM_CAPSULOID == static_cast<int>(WindSolid::Form::Capsuloid));
static_assert(AEROBAKE_FORM_BOX == static_cast<int>(WindSolid::Form::Box));
static_assert(AEROBAKE_FORM_GROUND == static_cast<int>(WindSolid::Form::Ground));

void has_no_other_member(Presence given) { switch (given) { case Presence::Destroyed: case Presence::Idle: case Presence::Asleep: case Presence::Awake: break; } }
static_assert(AEROBAKE_PRESENCE_DESTROYED == static_cast<int>(Presence::Destroyed));
static_assert(AEROBAKE_PRESENCE_IDLE == static_cast<int>(Presence::Idle));
static_assert(AEROBAKE_PRESENCE_ASLEEP == static_cast<int>(Presence::Asleep));
static_assert(AEROBAKE_PRESENCE_AWAKE == static_cast<int>(Presence::Awake));

static_assert(AEROBAKE_DEFAULT_MARK == default_mark);
constexpr Vec3 c_at_centroid = AEROBAKE_AT_CENTROID;
static_assert(c_at_centroid.x == at_centroid.x && c_at_centroid.y == at_centroid.y && c_at_centroid.z == at_centroid.z);
constexpr Vec3 c_bank_gravity = AEROBAKE_BANK_GRAVITY;
static_assert(c_bank_gravity.x == bank_gravity.x && c_bank_gravity.y == bank_gravity.y && c_bank_gravity.z == bank_gravity.z);
constexpr Vec3 c_bank_up = AEROBAKE_BANK_UP;
static_assert(c_bank_up.x == bank_up.x && c_bank_up.y == bank_up.y && c_bank_up.z == bank_up.z);
constexpr Inertia c_uniform_density = AEROBAKE_UNIFORM_DENSITY;
static_assert(c_uniform_density.xx == uniform_density.xx && c_uniform_density.yy == uniform_density.yy && c_uniform_density.zz == uniform_density.zz && c_uniform_density.xy == uniform_density.xy && c_uniform_density.xz == uniform_density.xz && c_uniform_density.yz == uniform_density.yz);
static_assert(AEROBAKE_FORMAT_VERSION == format_version);
static_assert(AEROBAKE_BANK_ALIGNMENT == bank_alignment);
static_assert(AEROBAKE_NO_BODY == no_body);
static_assert(AEROBAKE_NO_CONTROL == no_control);
static_assert(AEROBAKE_AIR_DENSITY == air_density);
static_assert(AEROBAKE_AIR_VISCOSITY == air_viscosity);
static_assert(AEROBAKE_ALL_LAYERS == all_layers);
static_assert(AEROBAKE_NO_HANDLE == no_handle);
static_assert(AEROBAKE_SWAP_FAILED == swap_failed);
// NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression)

}  // namespace aerobake::c_layout
