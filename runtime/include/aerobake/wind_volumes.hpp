// Descriptions of wind volumes. They mirror those of a *.aero.toml; docs/reference/wind.md has the formulas.
//
// Points and vectors are in the field's axes, and "up" is the field's. A volume turns the same way, seen from
// above, in any axes: a positive spin is anticlockwise. The arrays are copied when the volume is added.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aerobake/types.hpp"

namespace aerobake {

struct CurvePoint {
  float x = 0, y = 0;
};

/// Linear between its points, whose x must rise, and constant beyond them. With no points it is 1.
struct Curve {
  const CurvePoint* points = nullptr;
  std::size_t count = 0;
};

/// An upright cylinder of wind.
struct Storm {
  Position base;
  float radius = 0;
  float height = 0;
  Vec3 velocity;
  float spin = 0;
  float falloff = 0.1F;  ///< The outer share of the radius and of the height over which the wind fades.
};

struct Orbit {
  float radius = 0;
  float period = 0;  ///< Seconds; negative for clockwise.
};

/// Smooth seeded noise that ambient wind or a tornado carries along.
struct Gust {
  float strength = 0;  ///< Its root-mean-square speed.
  float period = 10;   ///< Seconds over which a gust changes as it travels.
  float length = 50;   ///< Metres from one gust to the next.
  std::uint32_t seed = 0;
};

/// A stack of discs whose centres follow a bending curve.
struct Tornado {
  Position base;
  float height = 0;
  Curve radius;  ///< Metres, over h / height.
  float spin = 0;
  float tangential_speed = 0;
  float radial_speed = 0;  ///< Negative pulls in.
  float up_speed = 0;
  Curve tangential, radial, up;   ///< Over d / radius.
  Curve by_height, up_by_height;  ///< Over h / height.
  Orbit orbits[3];                ///< Of the control points at 1/6, 2/6 and 4/6 of the height.
  float top_lag = 0;              ///< Seconds for the top to follow a moving base.
  float falloff = 0.1F;
  float ground_layer = 0;  ///< Metres above the base, over which the updraught grows from nothing.
  Gust gust = {};          ///< Its turbulence.
};

struct TunnelPoint {
  Position position;
  float radius = 0;
  float speed = 0;    ///< Along the spline.
  float updraft = 0;  ///< Straight up.
  float pull_in = 0;  ///< Toward the spline, at the rim.
  Vec3 tangent;       ///< The spline's direction here; zero to derive it from the neighbours.
};

/// A circle swept along a spline through two or more points.
struct Tunnel {
  const TunnelPoint* points = nullptr;
  std::size_t count = 0;
  float falloff = 0.1F;
};

/// Wind that is everywhere.
struct Ambient {
  Vec3 velocity;
  Curve profile;  ///< Multiplies the wind, over the world's height in metres.
  Gust gust;
};

/// A line vortex with a solid core. It turns by the right-hand rule about start → end, as authored.
struct Vortex {
  Position start, end;
  float core_radius = 0;
  float radius = 0;
  float speed = 0;   ///< At the edge of the core.
  float decay = 0;   ///< Seconds in which it weakens by a factor of e; 0 for never.
  double birth = 0;  ///< It is absent before this time.
  float falloff = 0.1F;
};

/// A height field that turns the ambient wind upward on windward slopes.
struct Terrain {
  Position base;  ///< Where the first height stands, at height 0.
  float spacing = 0;
  /// Row by row. Columns run along the authored +X, and rows along the authored +Z.
  const float* heights = nullptr;
  std::size_t columns = 0;
  std::size_t rows = 0;
  float reach = 100;  ///< The altitude above the ground at which the effect has faded.
};

/// A box with rounded edges that weakens the weather in its lee. A size of (0, length, 0) makes it a capsule.
struct Shelter {
  Position center;
  Vec3 size;
  Quat rotation;
  float radius = 0;
  float strength = 0.8F;  ///< The share of the wind that it removes just behind it.
  float length = 0;       ///< Of the lee; 0 for five times the shape's middle dimension.
};

/// Air thrown outward from a point. One that is spent blows no more, and a later blast takes its place.
struct Blast {
  Position center;
  float radius = 0;
  float speed = 0;     ///< Near the centre, at its birth. Negative pulls in.
  float duration = 0;  ///< Seconds in which it dies away.
  double birth = 0;
};

/// A fan, a thruster or a rotor's downwash, which widens and slows from `start` to `end`.
struct Jet {
  Position start, end;
  float radius = 0;     ///< At `start`.
  float speed = 0;      ///< At `start`.
  float spread = 0.2F;  ///< Metres of radius that it gains in each metre.
  float falloff = 0.5F;
  /// The world's height of a level ground. A jet that comes down on it from above spreads along it.
  double ground = 0;
};

// The one list of the kinds of volume: each one's description, and its word in files and in C. Banks store a
// kind's place in it, so kinds are only ever appended.
// clang-format off
#define AEROBAKE_WIND_KINDS(KIND) \
  KIND(Storm, storm)              \
  KIND(Tornado, tornado)          \
  KIND(Tunnel, tunnel)            \
  KIND(Ambient, ambient)          \
  KIND(Vortex, vortex)            \
  KIND(Terrain, terrain)          \
  KIND(Shelter, shelter)          \
  KIND(Blast, blast)              \
  KIND(Jet, jet)
// clang-format on

#define AEROBAKE_KIND(Kind, word) Kind,
enum class WindKind : std::uint32_t { AEROBAKE_WIND_KINDS(AEROBAKE_KIND) };
#undef AEROBAKE_KIND

/// Static, and null for a number that is no kind.
const char* name_of(WindKind kind);

/// What is wrong with a description. The texts are static.
struct WindComplaint {
  const char* key = nullptr;     ///< The field at fault; null if all is well.
  const char* text = "";         ///< Continues a sentence that starts with the key.
  std::size_t point = SIZE_MAX;  ///< For a tunnel, the point that has the field.

  explicit operator bool() const { return key != nullptr; }
};

/// `check_volume(storm)`, and so on for each kind: why `WindField::add` would refuse it.
#define AEROBAKE_KIND(Kind, word) WindComplaint check_volume(const Kind&);
AEROBAKE_WIND_KINDS(AEROBAKE_KIND)
#undef AEROBAKE_KIND

}  // namespace aerobake
