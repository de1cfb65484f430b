// What `Air` asks of a physics engine. docs/how-to/custom-engine.md shows how to implement it.
//
// Vectors are in the world frame and in SI units unless their name says not. An engine body's frame has its zero at the
// centre of mass.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aerobake/step.hpp"

namespace aerobake {

/// The engine's own name for a body: an id, or a pointer.
using EngineHandle = std::uint64_t;
/// The handle of no body.
inline constexpr EngineHandle no_handle = UINT64_MAX;

/// `Idle` is static, kinematic or out of the world. `Destroyed` detaches the body.
enum class Presence : std::uint32_t { Destroyed, Idle, Asleep, Awake };

struct EngineBody {
  Position position;  ///< Of the centre of mass.
  Quat rotation;
  Vec3 velocity;
  Vec3 spin;
  Vec3 gravity;            ///< Its own.
  float inverse_mass = 0;  ///< 0 for a body that can only turn.
  Vec3 inverse_inertia;    ///< About its principal axes. 0 locks one.
  Quat principal_axes;     ///< Turns those into the body's.
  Presence presence = Presence::Destroyed;
  /// Any number that changes when the body's shape or its scale does. The air then calls `describe` again.
  std::uint32_t shape_stamp = 0;
};

struct EnginePush {
  EngineHandle handle = 0;
  Impulse impulse;
  Vec3 spin_gain;  ///< What the angular impulse adds to the spin, if no world axis is locked. It may save the engine
                   ///< work.
  bool keep_awake = false;  ///< It is in flight, however slowly: restart its sleep timer.
  /// It has lain still for seconds. For an engine that judges sleep after this impulse and before its solver, and so
  /// takes a light body for a moving one: leave the impulse out, and let it sleep. Set in one step of many.
  bool may_sleep = false;
};

/// A body's collision shape, in the baked axes.
struct EngineShape {
  Vec3 center;  ///< Of its tight bounding box, from the centre of mass.
  Vec3 size;
  Vec3 stretch = {1, 1, 1};  ///< The scale that the engine applies to it, negative where it mirrors.
};

/// What an engine does to a body's motion in the place of air.
struct EngineDamping {
  float linear = 0, angular = 0;
  float max_spin = 0;  ///< In rad/s, for an engine that caps it.
  /// The share of speed that they take in a unit of time, in 1/s. 0 where `linear` and `angular` are just that.
  float linear_rate = 0, angular_rate = 0;
};

struct EngineHit {
  float distance = 0;
  Vec3 normal;
  float friction = 0;  ///< Between the two bodies, as the engine combines it.
  Vec3 velocity = {};  ///< Of the obstacle, at the hit. Without it, nothing drags its air along.
  float porosity = 0;  ///< The share of the wind that passes it, if the engine knows one.
  /// Set this with `obstacle`, so that an attached obstacle passes its own share.
  bool has_obstacle = false;
  EngineHandle obstacle = 0;
};

struct EngineMesh {
  std::size_t vertex_count = 0, triangle_count = 0;
};

struct EngineVertex {
  Vec3 position;  ///< From the `position` that `read` gives for the cloth.
  Vec3 velocity;
  float inverse_mass = 0;  ///< 0 for one that is pinned.
};

/// Each call gets `user` last. `read`, `push`, `list_awake`, `read_cloth`, `push_cloth`, `exchange_gyroscopic` and
/// `turn` may come from several jobs at once, for different bodies. All others come from the thread that calls `Air`. A
/// callback that tries to change the `Air` gets `Busy`.
struct Engine {
  void* user = nullptr;

  /// Sets `presence` for each body. The rest is needed only where that is `wanted`; but where `Destroyed` is wanted,
  /// any `shape_stamp` is needed for all.
  void (*read)(const EngineHandle* handles, std::size_t count, Presence wanted, EngineBody* bodies,
               void* user) = nullptr;
  /// Adds each impulse at the centre of mass, and wakes nothing.
  void (*push)(const EnginePush* pushes, std::size_t count, void* user) = nullptr;

  // The rest may be null.

  /// Without it, the wind wakes nothing.
  void (*wake)(EngineHandle handle, void* user) = nullptr;
  /// `baked` turns the baked axes into the body's. Without it, the centre of mass is at the baked centroid.
  void (*describe)(EngineHandle handle, const Quat& baked, EngineShape& shape, void* user) = nullptr;
  /// Sets the engine's own damping, and leaves in `damping` what it was.
  void (*exchange_damping)(EngineHandle handle, EngineDamping& damping, void* user) = nullptr;
  /// Gives a new piece the velocity that the whole has at its place, and its spin, and wakes it.
  void (*inherit_motion)(EngineHandle piece, EngineHandle whole, void* user) = nullptr;
  /// The nearest solid along a unit direction, other than the body itself. Without it nothing gives shelter, nothing
  /// takes off, and a sleeping body is taken to rest on level ground. Only `Air::wind_at` may give `no_handle`.
  bool (*cast_ray)(EngineHandle handle, const Position& from, const Vec3& direction, float length, EngineHit& hit,
                   void* user) = nullptr;
  /// A number that is the same for this body in a loaded game, where its handle is not.
  std::uint64_t (*identify)(EngineHandle handle, void* user) = nullptr;
  /// Returns how many bodies are awake in the engine, attached or not, and writes the handles of at most `capacity` of
  /// them, from the `first` on. Without it, each step reads every sleeper to see whether it has woken.
  std::size_t (*list_awake)(std::size_t first, std::size_t capacity, EngineHandle* handles, void* user) = nullptr;
  /// The point of the body's shape that lies farthest along a direction, from the centre of mass. With it, the air
  /// knows a sleeping ball or barrel from a box, and a door that hangs over the floor from one that stands on it.
  bool (*farthest_point)(EngineHandle handle, const Vec3& direction, Vec3& point, void* user) = nullptr;

  // `Air::attach_cloth` needs these three. For a cloth, `read` gives any point near it, no rotation, its mean velocity,
  // and the mass of its free vertices. Its `shape_stamp` must change when its mesh does.

  /// Returns false for a body that is no cloth. Writes three indices for each of at most `capacity` triangles.
  bool (*describe_cloth)(EngineHandle handle, EngineMesh& mesh, std::uint32_t* indices, std::size_t capacity,
                         void* user) = nullptr;
  void (*read_cloth)(EngineHandle handle, EngineVertex* vertices, std::size_t count, void* user) = nullptr;
  /// Adds to each vertex's velocity, and wakes nothing.
  void (*push_cloth)(EngineHandle handle, const Vec3* velocity_changes, std::size_t count, void* user) = nullptr;

  // The air carries a body that spins fast in free flight, for an engine that has the first of these.

  /// Sets the engine's own gyroscopic term, and leaves in `setting` what it was. At 0, a step must leave the body's
  /// spin alone and turn it by just that. Returns false, and changes nothing, for a body that the air must not carry,
  /// such as one with a locked axis. It must accept any setting that it gave.
  bool (*exchange_gyroscopic)(EngineHandle handle, std::uint32_t& setting, void* user) = nullptr;
  /// Makes the coming step turn the body as `mean_spin` would, although its spin will be `final_spin`. Without it, a
  /// carried body gets the mean for its spin.
  void (*turn)(EngineHandle handle, const Vec3& mean_spin, const Vec3& final_spin, float dt, void* user) = nullptr;
};

}  // namespace aerobake
