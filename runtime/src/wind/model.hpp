// All that the rest of the runtime knows of a kind of volume. Each file of wind/kinds/ defines one model.
#pragma once

#include <limits>

#include "aerobake/inspect.hpp"
#include "bank/sections.hpp"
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
  /// For one that only weakens wind. It acts within this distance of the line that runs downwind from the middle of
  /// its bounds, and ends as far short of their half width.
  float lee_radius = no_feature;
  std::uint32_t color = 0xFFFFFF;  ///< Of its outline, as 0xRRGGBB.
};

struct WindModel {
  WindPass pass;
  std::size_t data_bytes, item_bytes;
  /// Adds its wind to the run's chosen points, or changes theirs. `origin` is its position at the run's time.
  void (*blow)(const Slot& slot, const V3d& origin, float strength, WindRun& run);

  // These may be null.
  void (*outline)(const Slot& slot, double time, const Outliner& out) = nullptr;
  /// Checks the sizes and indices in a bank's volume. No finite value may be able to index outside it.
  Status (*validate)(const Volume& volume) = nullptr;
  VolumeTraits (*traits)(const Volume& volume) = nullptr;
  /// What `WindField::center` adds to the position.
  V3d (*center)(const Slot& slot, float share, double time) = nullptr;
  /// How many doubles its struct starts with. All else in a volume must be finite when read as floats.
  std::size_t leading_doubles = 0;
};

#define AEROBAKE_KIND(Kind, word) extern const WindModel word##_model;
AEROBAKE_WIND_KINDS(AEROBAKE_KIND)
#undef AEROBAKE_KIND

const WindModel& model_of(WindKind kind);
VolumeTraits traits_of(const Volume& volume);
/// A volume's size in the arena, a multiple of 8.
std::uint64_t volume_bytes(const Volume& volume);

/// Checks a volume that starts `room` readable bytes, which hold at least its header.
Status validate_volume(const Volume& volume, std::uint64_t room);
/// Checks every size, index and value of a bank's volumes and of its grid.
Status validate_wind(const Sections& sections);

}  // namespace aerobake::detail
