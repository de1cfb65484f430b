#include "accuracy/published.hpp"

#include <glm/trigonometric.hpp>

#include "accuracy/reference.hpp"
#include "bake/baked_asset.hpp"
#include "bank/held_bank.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "geometry/axes.hpp"
#include "geometry/solids.hpp"
#include "import/import.hpp"

namespace aerobake::detail {
namespace {

/// One metre across and moving along +Y, with its reference area. A plate lies in the XZ plane.
std::pair<Mesh, double> shape_of(std::string_view family, double ratio) {
  constexpr double disc = pi / 4;
  if (family == "cube") return {box_mesh(dvec3(1)), 1};
  if (family == "rect_plate" || family == "inclined_plate") return {box_mesh({1, 0.01, ratio}), ratio};
  if (family == "disk" || family == "cylinder_axial") return {cylinder_mesh(std::max(ratio, 0.01), 0.5, 0.5, 48), disc};
  if (family == "cone") return {cylinder_mesh(std::max(0.5 / std::tan(glm::radians(ratio)), 0.005), 0.5, 0, 48), disc};

  Mesh mesh = family == "cylinder_cross" ? cylinder_mesh(ratio, 0.5, 0.5, 48) : capsule_mesh(0, 0.5, 0.5, 48);
  if (family == "cylinder_cross") {
    for (dvec3& vertex : mesh.vertices) std::swap(vertex.x, vertex.y);
    return {mesh, ratio};
  }
  if (family.starts_with("hemisphere")) {
    std::erase_if(mesh.triangles, [&](const Indices& t) {
      return mesh.vertices[t[0]].y + mesh.vertices[t[1]].y + mesh.vertices[t[2]].y < 0;
    });
    mesh.drop_degenerate();
    if (family == "hemisphere_solid") mesh = convex_hull(mesh.vertices);
  } else if (family != "sphere" && family != "ellipsoid") {
    fail("the shape '{}' is unknown; add it to shape_of()", family);
  }
  for (dvec3& vertex : mesh.vertices) vertex.y *= ratio;
  return {mesh, disc};
}

void add_plain_shapes(const std::string& file, const std::string& text, PublishedValues& published) {
  std::map<std::string, std::pair<std::size_t, double>> shapes;
  for (const std::string_view line : split(text, "\r\n")) {
    const std::vector<std::string_view> cells = split(line, "\t");
    if (line[0] == '#' || cells[0] == "shape") continue;
    const auto number = [&](std::size_t column) {
      const std::optional<double> value = cells.size() == 6 ? parse_number(cells[column]) : std::nullopt;
      if (!value) fail("{}: '{}' is no row of six columns; correct it", file, line);
      return *value;
    };
    if (number(4) < 0.1) continue;
    const auto [shape, added] = shapes.try_emplace(fmt::format("{} {}", cells[0], cells[1]));
    if (added) {
      auto [mesh, area] = shape_of(cells[0], number(1));
      shape->second = {published.meshes.size(), area};
      published.meshes.push_back(std::move(mesh));
    }

    const double angle = glm::radians(number(2));
    const bool plate = cells[0].ends_with("plate");
    const dvec3 direction = plate ? dvec3(std::cos(angle), std::sin(angle), 0) : dvec3(0, std::cos(angle), 0);
    const dvec3 axis = cells[3] == "Cn"   ? dvec3(0, -1, 0)
                       : cells[3] == "Cl" ? dvec3(direction.y, -direction.x, 0)
                                          : -direction;
    published.rows.push_back({std::string(cells[0]), fmt::format("{} at {}, {}", shape->first, cells[2], cells[3]),
                              std::string(cells[5]), shape->second.first, direction, axis, shape->second.second,
                              number(4)});
  }
}

/// A mesh is in the folder `objects` beside the file.
void add_objects(const fs::path& file, const std::string& text, PublishedValues& published) {
  std::map<std::string_view, std::size_t> meshes;
  for (const std::string_view line : split(text, "\r\n")) {
    const std::vector<std::string_view> cells = split(line, "\t");
    if (line[0] == '#' || cells[0] == "kind") continue;
    const std::vector<std::string_view> components = split(cells.size() == 8 ? cells[2] : "", ",");
    const auto number = [&](std::string_view cell) { return parse_number(cell).value_or(std::nan("")); };
    if (components.size() != 3) fail("{}: '{}' is no row of eight columns; correct it", file.string(), line);
    const dvec3 direction = glm::normalize(dvec3(number(components[0]), number(components[1]), number(components[2])));
    const auto [mesh, added] = meshes.try_emplace(cells[1], published.meshes.size());
    if (added) {
      Settings settings;
      settings.split = Split::None;
      const fs::path path = file.parent_path() / "objects" / cells[1];
      published.meshes.push_back(
          within(path.string(), [&] { return plan_bodies(import_scene(path, {}), settings).bodies.at(0).mesh; }));
    }
    const dvec3 axis = cells[5] == "Cl" ? glm::normalize(dvec3(0, 1, 0) - direction * direction.y) : -direction;
    published.rows.push_back(
        {std::string(cells[0]),
         fmt::format("{} along {:.2g},{:.2g},{:.2g}, {}", cells[1], direction.x, direction.y, direction.z, cells[5]),
         std::string(cells[7].substr(0, cells[7].find_first_of(", "))), mesh->second, direction, axis, number(cells[4]),
         number(cells[6]), number(cells[3]), 0.2});
  }
}

}  // namespace

PublishedValues read_published(const std::vector<std::string>& files) {
  PublishedValues published;
  for (const std::string& file : files) {
    const std::string text = within(file, [&] { return read_file(file); });
    if (text.starts_with("kind") || text.find("\nkind\t") != std::string::npos) {
      add_objects(file, text, published);
    } else {
      add_plain_shapes(file, text, published);
    }
  }
  return published;
}

std::vector<double> baked_coefficients(const PublishedValues& published, const BakeOptions& options, double viscosity) {
  std::vector<HeldBank> banks;
  banks.reserve(published.meshes.size());
  for (const Mesh& mesh : published.meshes) banks.emplace_back(bake_mesh(mesh, options));
  std::vector<double> predicted;
  for (const PublishedRow& row : published.rows) {
    const Body body = banks[row.mesh].bank().body(0);
    const dvec3 force = wrench_of(body, {row.direction, {0, 0, row.spin}}, widen(body.info().origin), viscosity).linear;
    predicted.push_back(glm::dot(force, row.axis) / (double{air_density} / 2 * row.area));
  }
  return predicted;
}

PublishedScore score_of(const PublishedValues& published, const std::vector<double>& predicted) {
  PublishedScore score;
  std::map<std::string, int> counts;
  for (std::size_t i = 0; i < published.rows.size(); ++i) {
    const double error = std::abs(published.rows[i].miss(predicted[i]));
    score.row_mean += error / static_cast<double>(published.rows.size());
    score.wrong_signs += predicted[i] * published.rows[i].value < 0 ? 1 : 0;
    score.families[published.rows[i].family] += error;
    ++counts[published.rows[i].family];
    score.worst_row = std::max(score.worst_row, error);
  }
  for (auto& [family, error] : score.families)
    score.mean += (error /= counts[family]) / static_cast<double>(counts.size());
  return score;
}

}  // namespace aerobake::detail
