#include <algorithm>

#include "aerobake/inspect.hpp"
#include "bank/access.hpp"
#include "wind/state.hpp"

namespace aerobake {
namespace {

using namespace detail;  // NOLINT(google-build-using-namespace)

WindInfo info_of(const Volume& volume, const char* name, const AxisMap& axes) {
  const VolumeTraits traits = traits_of(volume);
  const bool bounded = !(traits.view > 0);
  const auto placed = [&](const Vec3& offset) {
    return axes.to_game(to_position(vector_of<double>(volume.position) + vector_of<double>(offset)));
  };
  // Mirrored axes swap the corners.
  const Position a = placed(bounded ? volume.low : Vec3{-traits.view, 0, -traits.view});
  const Position b = placed(bounded ? volume.high : Vec3{traits.view, traits.view, traits.view});
  return {name,
          volume.kind,
          volume.mask,
          axes.to_game(volume.position),
          bounded,
          {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
          {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)},
          traits.birth,
          traits.period,
          volume.count,
          &volume,
          static_cast<std::size_t>(volume_bytes(volume)),
          traits.end < no_end ? traits.end - traits.birth : 0};
}

}  // namespace

std::uint32_t wind_count(const Bank& bank) { return static_cast<std::uint32_t>(sections_of(bank.data()).winds.size); }

WindInfo inspect_wind(const Bank& bank, std::uint32_t index) {
  const Sections sections = sections_of(bank.data());
  if (index >= sections.winds.size) return {};
  return info_of(sections.volume(index), &sections.names[sections.winds[index].name], AxisMap(bank.axes()));
}

WindInfo inspect_wind(const WindField& field, WindId id) {
  const Slot* slot = slot_of(Access::state(field), id);
  return slot == nullptr ? WindInfo() : info_of(*slot->volume, slot->name, AxisMap(Access::axes(field)));
}

Status outline_wind(const WindField& field, WindId id, double time, void (*visit)(const WindSolid& solid, void* user),
                    void* user) {
  const Slot* slot = slot_of(Access::state(field), id);
  if (slot == nullptr) return Status::UnknownVolume;
  if (visit == nullptr || !(std::abs(time) < 1e15)) return Status::InvalidArgument;
  if (const auto outline = model_of(slot->volume->kind).outline)
    outline(*slot, time, {slot->position_at(time), AxisMap(Access::axes(field)), visit, user});
  return Status::Ok;
}

}  // namespace aerobake
