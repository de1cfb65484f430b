// Wind is evaluated so that no finite value can index outside its volume, so sizes and indices are what count.
#include <cmath>
#include <iterator>

#include "bank/validate.hpp"
#include "bank/volume_format.hpp"

namespace aerobake::detail {
namespace {

#define AEROBAKE_KIND(Kind, word) &word##_format,
constexpr const VolumeFormat* volume_formats[] = {AEROBAKE_WIND_KINDS(AEROBAKE_KIND)};
#undef AEROBAKE_KIND

bool is_sound(const Position& p) { return std::abs(p.x) + std::abs(p.y) + std::abs(p.z) < 1e15; }

/// Counts and indices are small, so that read as floats they are finite too.
Status validate_data(const Volume& volume) {
  const VolumeFormat& format = *volume_formats[static_cast<std::size_t>(volume.kind)];
  const auto* doubles = items_after<double>(volume);
  for (std::size_t i = 0; i < format.leading_doubles; ++i) {
    if (!is_sound({doubles[i], 0, 0})) return Status::BadValue;
  }
  const std::size_t bytes =
      static_cast<std::size_t>(volume_bytes(volume)) - sizeof volume - format.leading_doubles * sizeof(double);
  if (!is_sound(volume.position) || !all_finite(&volume.sharpness, 7) ||
      !all_finite(doubles + format.leading_doubles, bytes / sizeof(float)))
    return Status::BadValue;
  return format.validate != nullptr ? format.validate(volume) : Status::Ok;
}

Status validate_grid(const Sections& sections) {
  const TunnelGrid& grid = sections.grid;
  if (grid.codes.size != grid.ends.size) return Status::BadSize;
  for (std::size_t i = 0; i < grid.codes.size; ++i) {
    if (grid.ends[i] > grid.entries.size) return Status::BadIndex;
    if (i > 0 && (grid.codes[i] <= grid.codes[i - 1] || grid.ends[i] < grid.ends[i - 1])) return Status::BadIndex;
  }
  for (const CellEntry& entry : grid.entries) {
    if (entry.volume >= sections.winds.size) return Status::BadIndex;
    const Volume& volume = sections.volume(entry.volume);
    if (volume.kind != WindKind::Tunnel || std::uint32_t{entry.first} + entry.count > volume.count)
      return Status::BadIndex;
  }
  return Status::Ok;
}

}  // namespace

std::uint64_t volume_bytes(const Volume& volume) {
  const VolumeFormat& format = *volume_formats[static_cast<std::size_t>(volume.kind)];
  return (sizeof volume + format.data_bytes + std::uint64_t{volume.count} * format.item_bytes + 7) / 8 * 8;
}

Status validate_volume(const Volume& volume, std::uint64_t room) {
  if (static_cast<std::size_t>(volume.kind) >= std::size(volume_formats)) return Status::BadValue;
  return volume_bytes(volume) > room ? Status::BadSize : validate_data(volume);
}

Status validate_wind(const Sections& sections) {
  const std::uint64_t size = sections.wind_arena.size;
  for (std::size_t i = 0; i < sections.winds.size; ++i) {
    const std::uint64_t offset = sections.winds[i].offset;
    if (offset % 8 != 0 || offset + sizeof(Volume) > size) return Status::BadIndex;
    if (const Status status = validate_volume(sections.volume(i), size - offset); status != Status::Ok) return status;
  }
  return validate_grid(sections);
}

}  // namespace aerobake::detail
