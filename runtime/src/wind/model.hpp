// All that the rest of the runtime knows of a kind of volume. Each file of wind/kinds/ defines one model.
#pragma once

#include <limits>

#include "aerobake/inspect.hpp"
#include "bank/sections.hpp"
#include "bank/volume_format.hpp"
#include "math/axis_map.hpp"
#include "math/plain.hpp"

namespace aerobake::detail {

struct Slot;
class WindRun;

/// A query goes through these in order, and each acts on the wind that those before it left.
enum class WindPass : std::uint8_t { Ambient, Terrain, Columns, Vortices, Tunnels, Shelters, Jets, Blasts };
constexpr std::size_t wind_pass_count = static_cast<std::size_t>(WindPass::Blasts) + 1;

/// Takes a volume's solids, Y up and relative to the volume's position.
struct Outliner {
  V3d origin;
  AxisMap axes;
  void (*visit)(const WindSolid& solid, void* user);
  void* user;

  void add(WindSolid::Form form, const V3d& start, float start_radius, const V3d& end, float end_radius) const;
  void add(WindSolid solid) const;
};

constexpr float no_feature = std::numeric_limits<float>::infinity();
constexpr double no_end = std::numeric_limits<double>::infinity();

/// What a volume is like, beyond its header.
struct VolumeTraits {
  double birth = 0;
  double end = no_end;  ///< It is spent from this time on.
  float period = 0;
  float lag = 0;               ///< Seconds in which its top follows its base.
  float view = 0;              ///< Above zero for one that is everywhere: the height within which it varies.
  float feature = no_feature;  ///< The least distance over which its wind changes by much.
  float peak_speed = 0;        ///< For one that is everywhere: a bound on its speed.
  /// For one that only weakens wind. It acts within this distance of the line that runs downwind from the middle of
  /// its bounds, and ends as far short of their half width.
  float lee_radius = no_feature;
  std::uint32_t color = 0xFFFFFF;  ///< Of its outline, as 0xRRGGBB.
};

struct WindModel {
  WindPass pass;

  /// Adds its wind to the run's chosen points, or changes theirs. `origin` is its position at the run's time.
  void (*blow)(const Slot& slot, const V3d& origin, float strength, WindRun& run);

  // These may be null.
  void (*outline)(const Slot& slot, double time, const Outliner& out) = nullptr;
  VolumeTraits (*traits)(const Volume& volume) = nullptr;
  /// What `WindField::center` adds to the position.
  V3d (*center)(const Slot& slot, float share, double time) = nullptr;
};

#define AEROBAKE_KIND(Kind, word) extern const WindModel word##_model;
AEROBAKE_WIND_KINDS(AEROBAKE_KIND)
#undef AEROBAKE_KIND

const WindModel& model_of(WindKind kind);
VolumeTraits traits_of(const Volume& volume);
}  // namespace aerobake::detail
