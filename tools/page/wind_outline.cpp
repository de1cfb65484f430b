#include "page/wind_outline.hpp"

#include <tbb/parallel_for.h>

#include "bank/bank_contents.hpp"
#include "geometry/axes.hpp"
#include "geometry/solids.hpp"

namespace aerobake::detail {
namespace {

dvec3 on_stage(const Position& point, const WindStage& stage) { return stage.upright * widen(point) - stage.zero; }

std::vector<WindSolid> solids_at(const WindField& field, WindId id, double time) {
  std::vector<WindSolid> solids;
  const auto keep = [](const WindSolid& solid, void* kept) {
    static_cast<std::vector<WindSolid>*>(kept)->push_back(solid);
  };
  outline_wind(field, id, time, keep, &solids);
  return solids;
}

/// A stack of discs: their radii, and their centres at each of many times.
ReportJson funnel_json(WindId id, const WindStage& stage, Chunk& chunk) {
  constexpr std::size_t frames = 121;
  std::vector<std::vector<WindSolid>> stacks(frames);
  tbb::parallel_for(std::size_t{0}, frames, [&](std::size_t frame) {
    stacks[frame] =
        solids_at(stage.field, id, glm::mix(stage.start, stage.end, static_cast<double>(frame) / (frames - 1.0)));
  });
  std::vector<double> centers;
  const auto add = [&](const Position& point) {
    const dvec3 center = on_stage(point, stage);
    centers.insert(centers.end(), {center.x, center.y, center.z});
  };
  for (const std::vector<WindSolid>& layers : stacks) {
    add(layers[0].start);
    for (const WindSolid& layer : layers) add(layer.end);
  }
  const std::vector<WindSolid>& last = stacks.back();
  ReportJson radii = {rounded(last[0].start_radius, 4)};
  for (const WindSolid& layer : last) radii.push_back(rounded(layer.end_radius, 4));
  const double height = on_stage(last.back().end, stage).y - on_stage(last[0].start, stage).y;
  return {{"radii", std::move(radii)}, {"centers", chunk.numbers(centers, 3 * (last.size() + 1), height * 2e-4)}};
}

/// Each is a start and its radius, then an end and its radius.
ReportJson capsuloids_json(const std::vector<WindSolid>& solids, const WindStage& stage, Chunk& chunk) {
  std::vector<double> values;
  double thinnest = 1e300;
  for (const WindSolid& solid : solids) {
    const dvec3 start = on_stage(solid.start, stage);
    const dvec3 end = on_stage(solid.end, stage);
    values.insert(values.end(), {start.x, start.y, start.z, solid.start_radius, end.x, end.y, end.z, solid.end_radius});
    thinnest = std::min(thinnest, double{std::max(solid.start_radius, solid.end_radius)});
  }
  return chunk.numbers(values, 8, thinnest / 200);
}

dmat3 edges_of(const WindSolid& solid, const WindStage& stage) {
  return stage.upright * dmat3(widen(solid.edges[0]), widen(solid.edges[1]), widen(solid.edges[2]));
}

Mesh ground_mesh(const WindSolid& ground, const WindStage& stage) {
  const std::uint32_t columns = std::min(ground.columns, 96U);
  const std::uint32_t rows = std::min(ground.rows, 96U);
  Mesh mesh;
  for (std::uint32_t i = 0; i < rows * columns; ++i) {
    const std::size_t x = std::size_t{i % columns} * (ground.columns - 1) / std::max(columns - 1, 1U);
    const std::size_t z = std::size_t{i / columns} * (ground.rows - 1) / std::max(rows - 1, 1U);
    mesh.vertices.push_back(on_stage(ground.start, stage) +
                            edges_of(ground, stage) * dvec3(x, ground.heights[z * ground.columns + x], z));
    if (i < columns || i % columns == 0) continue;
    mesh.triangles.push_back({i, i - columns, i - 1});
    mesh.triangles.push_back({i - 1, i - columns, i - columns - 1});
  }
  return mesh;
}

/// A box with rounded edges is the hull of a ball at each of its corners.
Mesh rounded_box_mesh(const WindSolid& box, const WindStage& stage) {
  const Mesh ball = capsule_mesh(0, 1, 1, 16);
  std::vector<dvec3> points;
  for (const dvec3& corner : box_mesh(dvec3(2)).vertices) {
    for (const dvec3& point : ball.vertices)
      points.push_back(edges_of(box, stage) * corner + point * double{box.start_radius});
  }
  Mesh mesh = convex_hull(points);
  for (dvec3& vertex : mesh.vertices) vertex += on_stage(box.start, stage);
  return mesh;
}

}  // namespace

std::vector<WindSolid> solids_of(const WindField& field, const WindInfo& wind, double time) {
  return solids_at(field, field.find(wind.name), time);
}

ReportJson outline_json(const WindInfo& wind, const WindStage& stage, Chunk& chunk) {
  ReportJson json = {{"name", wind.name}, {"kind", name_of(wind.kind)}};
  const WindId id = stage.field.find(wind.name);
  const std::vector<WindSolid> solids = solids_at(stage.field, id, stage.start);
  if (solids.empty()) return json;
  const WindSolid& first = solids[0];
  const double fine = std::abs((stage.upright * (widen(wind.high) - widen(wind.low))).x) * 1e-4;
  switch (first.form) {
    case WindSolid::Form::Frustum:
      if (solids.size() > 1) {
        json["funnel"] = funnel_json(id, stage, chunk);
        break;
      }
      json["cylinder"] = {
          {"base", json_triple(on_stage(first.start, stage))},
          {"radius", json_number(first.start_radius)},
          {"height", json_number(static_cast<float>(glm::distance(widen(first.start), widen(first.end))))}};
      break;
    case WindSolid::Form::Capsuloid:
      json["capsuloids"] = capsuloids_json(solids, stage, chunk);
      break;
    case WindSolid::Form::Ground:
      json["solid"] = chunk.mesh(ground_mesh(first, stage), fine);
      break;
    case WindSolid::Form::Box:
      json["solid"] = chunk.mesh(rounded_box_mesh(first, stage), fine);
      break;
  }
  return json;
}

ReportJson cells_json(const Bank& bank, const Bounds& region, const dvec3& zero, std::size_t most, Chunk& chunk) {
  const TunnelCells cells = tunnel_cells(bank);
  std::vector<dvec3> corners;
  std::size_t count = 0;
  for (const dvec3& corner : cells.corners) {
    const bool touches = largest(corner - region.high) <= cells.size && largest(region.low - corner) <= 2 * cells.size;
    if (touches && ++count <= most) corners.push_back(corner - zero);
  }
  return {{"size", cells.size}, {"count", count}, {"corners", chunk.vectors(corners, 1)}};
}

}  // namespace aerobake::detail
