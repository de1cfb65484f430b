#include "wind/model.hpp"

#include <iterator>

namespace aerobake {

const char* name_of(WindKind kind) {
#define AEROBAKE_KIND(Kind, word) #word,
  static constexpr const char* names[] = {AEROBAKE_WIND_KINDS(AEROBAKE_KIND)};
#undef AEROBAKE_KIND
  const auto index = static_cast<std::size_t>(kind);
  return index < std::size(names) ? names[index] : nullptr;
}

namespace detail {

const WindModel& model_of(WindKind kind) {
#define AEROBAKE_KIND(Kind, word) &word##_model,
  static constexpr const WindModel* models[] = {AEROBAKE_WIND_KINDS(AEROBAKE_KIND)};
#undef AEROBAKE_KIND
  return *models[static_cast<std::size_t>(kind)];
}

VolumeTraits traits_of(const Volume& volume) {
  const WindModel& model = model_of(volume.kind);
  return model.traits != nullptr ? model.traits(volume) : VolumeTraits();
}

void Outliner::add(WindSolid::Form form, const V3d& start, float start_radius, const V3d& end, float end_radius) const {
  add({form, to_position(start), to_position(end), start_radius, end_radius, {}});
}

void Outliner::add(WindSolid solid) const {
  for (Position* point : {&solid.start, &solid.end})
    *point = axes.to_game(to_position(origin + vector_of<double>(*point)));
  for (Vec3& edge : solid.edges) edge = axes.to_game(edge);
  visit(solid, user);
}

}  // namespace detail
}  // namespace aerobake
