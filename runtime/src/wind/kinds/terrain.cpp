// A height field that turns the ambient wind upward on windward slopes.
#include "wind/kinds/kind.hpp"

namespace aerobake {
namespace detail {
namespace {

struct TerrainData {
  std::uint32_t columns, rows;
  float spacing, reach;
};

/// A height field's height and slopes at one of its nodes.
V3f terrain_node(const TerrainData& terrain, const float* heights, std::size_t column, std::size_t row) {
  const auto at = [&](std::size_t c, std::size_t r) { return heights[r * terrain.columns + c]; };
  const std::size_t left = column > 0 ? column - 1 : 0;
  const std::size_t right = std::min<std::size_t>(column + 1, terrain.columns - 1);
  const std::size_t near = row > 0 ? row - 1 : 0;
  const std::size_t far = std::min<std::size_t>(row + 1, terrain.rows - 1);
  return {(at(right, row) - at(left, row)) / (terrain.spacing * static_cast<float>(right - left)), at(column, row),
          (at(column, far) - at(column, near)) / (terrain.spacing * static_cast<float>(far - near))};
}

/// The ambient wind, turned upward at the same speed.
V3f turned_by_terrain(const Volume& volume, const V3d& p, const V3f& ambient, float strength) {
  const auto& terrain = data_of<TerrainData>(volume);
  const double x = p.x / double{terrain.spacing};
  const double z = p.z / double{terrain.spacing};
  const double inside_x = clamped(x, 0.0, terrain.columns - 1.0);
  const double inside_z = clamped(z, 0.0, terrain.rows - 1.0);
  const std::size_t column = std::min<std::size_t>(static_cast<std::size_t>(inside_x), terrain.columns - 2);
  const std::size_t row = std::min<std::size_t>(static_cast<std::size_t>(inside_z), terrain.rows - 2);
  const auto u = static_cast<float>(inside_x - static_cast<double>(column));
  const auto v = static_cast<float>(inside_z - static_cast<double>(row));

  // Slopes are interpolated between nodes, so they do not jump at the edges of cells.
  V3f ground = {0, 0, 0};
  for (std::size_t corner = 0; corner < 4; ++corner) {
    const float weight = (corner % 2 == 1 ? u : 1 - u) * (corner >= 2 ? v : 1 - v);
    ground =
        ground + terrain_node(terrain, items_after<float>(terrain), column + corner % 2, row + corner / 2) * weight;
  }
  const auto outside = static_cast<float>(std::max(std::abs(x - inside_x), std::abs(z - inside_z)));
  const float fade =
      smooth_step(1 - (static_cast<float>(p.y) - ground.y) / terrain.reach) * smooth_step(1 - outside) * strength;
  const float rise = (ambient.x * ground.x + ambient.z * ground.z) * fade;
  if (!(rise > 0)) return ambient;
  const V3f turned = {ambient.x, ambient.y + rise, ambient.z};
  return turned * (norm(ambient) / norm(turned));
}

void blow_terrain(const Slot& slot, const V3d& origin, float strength, WindRun& run) {
  run.each_chosen([&](std::size_t i) {
    run.set(i, turned_by_terrain(*slot.volume, run.point(i) - origin, run.wind(i), strength));
  });
}

AEROBAKE_COLD void outline_terrain(const Slot& slot, double /*time*/, const Outliner& out) {
  const auto& terrain = data_of<TerrainData>(*slot.volume);
  out.add({WindSolid::Form::Ground,
           {},
           {},
           0,
           0,
           {{terrain.spacing, 0, 0}, {0, 1, 0}, {0, 0, terrain.spacing}},
           items_after<float>(terrain),
           terrain.columns,
           terrain.rows});
}

Status validate_terrain(const Volume& volume) {
  const auto& terrain = data_of<TerrainData>(volume);
  const bool sound =
      terrain.columns >= 2 && terrain.rows >= 2 && std::uint64_t{terrain.columns} * terrain.rows == volume.count;
  return sound ? Status::Ok : Status::BadSize;
}

AEROBAKE_COLD VolumeTraits traits_of_terrain(const Volume& volume) {
  const auto& terrain = data_of<TerrainData>(volume);
  VolumeTraits result;
  result.color = 0xB08D57;
  result.feature = std::min(terrain.spacing, terrain.reach);
  return result;
}

}  // namespace

const VolumeFormat terrain_format = {sizeof(TerrainData), sizeof(float), validate_terrain};
const WindModel terrain_model = {WindPass::Terrain, blow_terrain, outline_terrain, traits_of_terrain};

AEROBAKE_COLD Volume* encode(const Terrain& terrain, const Encoder& encoder) {
  const std::size_t count = terrain.columns * terrain.rows;
  Volume* volume = encoder.start(WindKind::Terrain, count, terrain.base, 1);
  if (volume == nullptr) return nullptr;
  data_in<TerrainData>(volume) = {static_cast<std::uint32_t>(terrain.columns), static_cast<std::uint32_t>(terrain.rows),
                                  terrain.spacing, terrain.reach};
  std::memcpy(items_in<float>(data_in<TerrainData>(volume)), terrain.heights, count * sizeof(float));
  volume->low = {-terrain.spacing, -1e30F, -terrain.spacing};
  volume->high = {terrain.spacing * static_cast<float>(terrain.columns),
                  *std::max_element(terrain.heights, terrain.heights + count) + terrain.reach,
                  terrain.spacing * static_cast<float>(terrain.rows)};
  return volume;
}

}  // namespace detail

AEROBAKE_COLD WindComplaint check_volume(const Terrain& terrain) {
  detail::Checker c;
  c.vector("base", terrain.base);
  c.positive("spacing", terrain.spacing);
  c.positive("reach", terrain.reach);
  c.require(terrain.heights != nullptr && terrain.columns >= 2 && terrain.rows >= 2 && terrain.columns <= 8192 &&
                terrain.rows <= 8192,
            "heights", "must have from 2 to 8192 rows and columns");
  for (std::size_t i = 0; terrain.heights != nullptr && i < terrain.columns * terrain.rows && !c.complaint; ++i)
    c.number("heights", terrain.heights[i]);
  return c.complaint;
}

}  // namespace aerobake
