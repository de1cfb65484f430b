#include "measured/measured.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <memory>

#include "base/bounded_read.hpp"
#include "base/failure.hpp"
#include "base/number_rows.hpp"
#include "base/text.hpp"
#include "geometry/cube_map.hpp"
#include "geometry/directions.hpp"
#include "geometry/solids.hpp"
#include "law/calibrated.hpp"

namespace aerobake::detail {
namespace {

/// Blends the three measurements around a direction, with weights that are exact for a linear law.
class DirectionBlend {
 public:
  explicit DirectionBlend(const std::map<dvec3, Six, CornerOrder>& values)
      : side_(std::clamp(static_cast<int>(std::sqrt(values.size()) / 8), 1, 64)), buckets_(bucket_at({0, 0, side_})) {
    std::vector<dvec3> directions;
    directions.reserve(values.size());
    for (const auto& [direction, value] : values) directions.push_back(direction);
    const Mesh hull = convex_hull(directions);
    for (std::size_t i = 0; i < hull.triangles.size(); ++i) {
      const auto [a, b, c] = hull.corners(i);
      const dmat3 corners(a, b, c);
      const double height = std::abs(glm::determinant(corners)) / (2 * area_of({a, b, c}));
      if (!(height > 0.025)) continue;
      // The sphere bulges over the triangle by no more than this.
      const double bulge = 1 - height + 1e-6;
      index_cell(glm::min(glm::min(a, b), c) - bulge, glm::max(glm::max(a, b), c) + bulge);
      cells_.push_back({glm::inverse(corners), {values.at(a), values.at(b), values.at(c)}});
    }
  }

  std::optional<Six> at(const dvec3& direction) const {
    for (const std::size_t index : buckets_[bucket_at(place_of(glm::normalize(direction)))]) {
      const Cell& cell = cells_[index];
      const dvec3 weights = cell.to_weights * direction;
      if (largest(-weights) < 1e-9)
        return cell.values[0] * weights.x + cell.values[1] * weights.y + cell.values[2] * weights.z;
    }
    return std::nullopt;
  }

 private:
  struct Cell {
    dmat3 to_weights;
    std::array<Six, 3> values;
  };

  glm::ivec3 place_of(const dvec3& point) const {
    return glm::clamp(glm::ivec3((point + 1.0) * (side_ / 2.0)), 0, side_ - 1);
  }
  std::size_t bucket_at(const glm::ivec3& place) const {
    const int bucket = (place.z * side_ + place.y) * side_ + place.x;
    return static_cast<std::size_t>(bucket);
  }
  void index_cell(const dvec3& low, const dvec3& high) {
    const glm::ivec3 first = place_of(low);
    const glm::ivec3 last = place_of(high);
    for (int z = first.z; z <= last.z; ++z) {
      for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) buckets_[bucket_at({x, y, z})].push_back(cells_.size());
      }
    }
  }

  std::vector<Cell> cells_;
  /// A grid over the sphere's box, so that a look-up in a long table does not try every cell.
  int side_;
  std::vector<std::vector<std::size_t>> buckets_;
};

}  // namespace

void check_table_file(const std::string& file, const ImportLimits& limits) {
  within(display_path(file), [&] {
    const std::string text = decode_text(TextLimits{limits.file_size, limits.memory}.read(file));
    std::uint64_t rows = 0;
    for (std::string_view rest = text; !rest.empty();)
      rows += take_line(rest).size() >= std::strlen("1,0,0,0,0,0") ? 1 : 0;
    // A direction is a vertex of a convex hull, and has two cells.
    constexpr std::uint64_t memory_per_row = 1200;
    if (rows > limits.memory / memory_per_row)
      fail("its {} rows {}", rows, over_memory_limit(rows * memory_per_row, limits.memory, "give fewer directions"));
  });
}

std::vector<MeasuredWrench> parse_measurements(std::string bytes) {
  const std::string text = decode_text(std::move(bytes));
  std::vector<MeasuredWrench> result;
  NumberRows reader("dx dy dz fx fy fz mx my mz", 6);
  std::size_t columns = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::vector<double> v = reader.read(take_line(rest), result.empty());
    if (v.empty()) continue;
    const std::size_t number = reader.line_number();
    if (!std::all_of(v.begin(), v.end(), [](double value) { return std::abs(value) < 1e30; }))
      fail("line {}: a value is not a finite number; correct it", number);
    if (columns == 0) columns = v.size();
    if (v.size() != columns || (columns != 6 && columns != 9 && columns != 22)) {
      fail("line {}: it has {} values; write dx,dy,dz,fx,fy,fz on every line, or on every line with mx,my,mz too",
           number, v.size());
    }
    const auto triple = [&](std::size_t at) { return at < v.size() ? dvec3(v[at], v[at + 1], v[at + 2]) : dvec3(0); };
    if (!(glm::length(triple(0)) > 0))
      fail("line {}: its direction is zero; give the direction in which the body moves", number);
    const MeasuredWrench& added =
        result.emplace_back(MeasuredWrench{glm::normalize(triple(0)), {triple(3), triple(columns == 22 ? 12 : 6)}});
    if (glm::dot(added.direction, added.wrench.linear) > 0.05 * glm::length(added.wrench.linear)) {
      fail("line {}: its force drives the body on; give the direction in which the body moves, and not the wind's",
           number);
    }
  }
  if (result.empty()) fail("it has no rows of numbers; write dx,dy,dz,fx,fy,fz on a line for each direction");
  return result;
}

Aerodynamics measured_law(const Subject& subject, const std::vector<MeasuredWrench>& measurements) {
  const Measures& measures = subject.measures;
  std::map<dvec3, Six, CornerOrder> values;
  std::map<dvec3, int, CornerOrder> repeats;
  for (const auto& [direction, wrench] : measurements) {
    const Six value = Six{wrench.linear, wrench.angular / measures.length} * (subject.uniform_weight / measures.area);
    values[direction] = values[direction] + (value - values[direction]) * (1.0 / ++repeats[direction]);
  }
  const auto blend = std::make_shared<const DirectionBlend>(values);
  const auto translation = [blend](const dvec3& direction) {
    const std::optional<Six> value = blend->at(direction);
    if (!value)
      fail(
          "nothing was measured near the direction ({:.2f}, {:.2f}, {:.2f}); give directions all around the body, at "
          "least the six axes",
          direction.x, direction.y, direction.z);
    return *value;
  };

  Aerodynamics result = calibrated_law(subject);
  double measured_drag = 0;
  double calibrated_drag = 0;
  for (const dvec3& direction : spread_directions(96)) {
    measured_drag -= glm::dot(translation(direction).linear, direction);
    calibrated_drag -= glm::dot(result.translation(direction).linear, direction);
  }
  const double gain = calibrated_drag > 0 ? std::max(measured_drag / calibrated_drag, 0.0) : 0;
  for (Element& element : result.elements) element.weight *= static_cast<float>(gain);
  result.autorotation->cross_flow *= gain;
  result.autorotation->pitch *= gain;
  result.translation = translation;
  // What was measured holds at every Reynolds number.
  result.fluid.area = 0;
  return result;
}

}  // namespace aerobake::detail
