// How each kind of wind volume is stored. This is apart from its wind, so that opening a bank links no wind.
#pragma once

#include "aerobake/status.hpp"
#include "bank/wind_layout.hpp"

namespace aerobake::detail {

struct VolumeFormat {
  std::size_t data_bytes, item_bytes;
  /// Checks a volume's sizes and indices, so that no finite value can index outside it. May be null.
  Status (*validate)(const Volume& volume) = nullptr;
  /// How many doubles its struct starts with. All else in a volume must be finite when read as floats.
  std::size_t leading_doubles = 0;
};

// Each file of wind/kinds/ defines its own.
#define AEROBAKE_KIND(Kind, word) extern const VolumeFormat word##_format;
AEROBAKE_WIND_KINDS(AEROBAKE_KIND)
#undef AEROBAKE_KIND

/// A volume's size in the arena, a multiple of 8.
std::uint64_t volume_bytes(const Volume& volume);
/// Checks a volume that starts `room` readable bytes, which hold at least its header.
Status validate_volume(const Volume& volume, std::uint64_t room);

}  // namespace aerobake::detail
