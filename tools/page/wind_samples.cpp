#include "page/wind_samples.hpp"

#include <algorithm>
#include <glm/ext/vector_int3.hpp>

#include "geometry/axes.hpp"

namespace aerobake::detail {
namespace {

/// Odd, so that one slice passes through the middle.
constexpr int slices_per_stack = 9;

/// The centres of the cells of a box: slice by slice across `axis`, and in each slice row by row. Rows run along X,
/// or along Z where the slice lies across X.
std::vector<dvec3> lattice(const Bounds& box, int axis, glm::ivec3 cells) {
  cells[axis] = slices_per_stack;
  const int across = axis == 0 ? 2 : 0;
  const int along = 3 - axis - across;
  std::vector<dvec3> points;
  for (glm::ivec3 cell(0); cell[axis] < cells[axis]; ++cell[axis]) {
    for (cell[along] = 0; cell[along] < cells[along]; ++cell[along]) {
      for (cell[across] = 0; cell[across] < cells[across]; ++cell[across])
        points.push_back(box.low + box.size() * (dvec3(cell) + 0.5) / dvec3(cells));
    }
  }
  return points;
}

}  // namespace

dvec3 WindSampler::velocity_at(const dvec3& point, double time) const {
  return widen(field_.sample({point.x, point.y, point.z}, time).velocity);
}

ReportJson WindSampler::slices_json(Chunk& chunk) {
  const dvec3 shares = region_.size() / largest(region_.size());
  const glm::ivec3 cells(glm::ceil(glm::max(shares, 0.35) * static_cast<double>(resolution_)));
  const glm::ivec3 arrows(glm::max(glm::round(shares * std::min(resolution_ / 4.0, 20.0)), 3.0));
  std::vector<double> speeds[3];
  for (int axis = 0; axis < 3; ++axis) {
    for (const dvec3& point : lattice(region_, axis, cells))
      fastest_ = std::max(fastest_, speeds[axis].emplace_back(glm::length(velocity_at(point, start_))));
  }
  ReportJson json = {
      {"count", slices_per_stack}, {"cells", {cells.x, cells.y, cells.z}}, {"arrows", {arrows.x, arrows.y, arrows.z}}};
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<dvec3> velocities = lattice(region_, axis, arrows);
    for (dvec3& entry : velocities) entry = velocity_at(entry, start_);
    json["speeds"].push_back(chunk.numbers(speeds[axis], 1, fastest_ / 250));
    json["velocities"].push_back(chunk.vectors(velocities, fastest_ / 100));
  }
  return json;
}

/// The classical Runge-Kutta method, in steps short enough for a tight core.
dvec3 WindSampler::advance(dvec3 point, double time, double seconds) const {
  constexpr int steps = 4;
  const double h = seconds / steps;
  for (int step = 0; step < steps; ++step) {
    const double now = time + h * step;
    const dvec3 a = velocity_at(point, now);
    const dvec3 b = velocity_at(point + a * (h / 2), now + h / 2);
    const dvec3 c = velocity_at(point + b * (h / 2), now + h / 2);
    const dvec3 d = velocity_at(point + c * h, now + h);
    point += (a + 2.0 * (b + c) + d) * (h / 6);
  }
  return point;
}

ReportJson WindSampler::paths_json(double seconds, Chunk& chunk) {
  const int steps = 2 * resolution_;
  const double still = fastest_ / 50;
  // Roberts' additive recurrence spreads any number of points evenly.
  const dvec3 stride(0.8191725134, 0.6710436067, 0.5497004779);
  std::vector<dvec3> points;
  std::vector<double> speeds;
  std::vector<int> lengths;
  for (int seed = 1; seed < 1000 * resolution_ && std::ssize(lengths) < resolution_; ++seed) {
    dvec3 point = region_.low + region_.size() * glm::fract(0.5 + stride * static_cast<double>(seed));
    if (!(glm::length(velocity_at(point, start_)) > 8 * still)) continue;
    int step = 0;
    for (bool going = true; going; ++step) {
      const double time = start_ + seconds * step / steps;
      const double speed = speeds.emplace_back(glm::length(velocity_at(point, time)));
      fastest_ = std::max(fastest_, speed);
      points.push_back(point - zero_);
      point = advance(point, time, seconds / steps);
      going = step < steps && speed > still && largest(point - region_.high) < 0 && largest(region_.low - point) < 0;
    }
    lengths.push_back(step);
  }
  ReportJson json = {{"steps", steps}, {"lengths", lengths}};
  json["points"] = chunk.vectors(points, largest(region_.size()) / 8000);
  json["speeds"] = chunk.numbers(speeds, 1, fastest_ / 250);
  return json;
}

}  // namespace aerobake::detail
