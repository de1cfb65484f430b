// Turns the solids of each volume's outline into lines.
#include <algorithm>

#include "wind/slots.hpp"

namespace aerobake {
namespace {

using namespace detail;  // NOLINT(google-build-using-namespace)

AEROBAKE_NOINLINE V3d moved_along(const V3d& from, const V3d& direction, double distance) {
  return from + direction * distance;
}

/// Takes solids Y up, and gives lines in the game's axes.
struct WindPen {
  const LineSink& sink;
  AxisMap axes;
  std::uint32_t color;

  void line(const V3d& from, const V3d& to) const {
    sink.line(axes.to_game(to_position(from)), axes.to_game(to_position(to)), color, sink.user);
  }

  /// A ring about each end, square to the unit vector `normal`, and four lines that join them.
  void tube(const V3d& start, double start_radius, const V3d& end, double end_radius, const V3d& normal) const {
    constexpr int sides = 16;
    const double along_x = std::abs(normal.x) < 0.7 ? 1 : 0;
    const V3d across = cross(normal, V3d{along_x, 1 - along_x, 0});
    const V3d u = across * (1 / norm(across));
    const V3d v = cross(normal, u);
    const bool has_length = norm(end - start) > 0;
    V3d last = u;
    for (int side = 1; side <= sides; ++side) {
      const double turns = static_cast<double>(side) / sides;
      const V3d next = moved_along(u * sine_of_turns(turns + 0.25), v, sine_of_turns(turns));
      const V3d at_start = moved_along(start, next, start_radius);
      const V3d at_end = moved_along(end, next, end_radius);
      line(moved_along(start, last, start_radius), at_start);
      if (has_length) line(moved_along(end, last, end_radius), at_end);
      if (has_length && side % (sides / 4) == 0) line(at_start, at_end);
      last = next;
    }
  }

  void capsuloid(const V3d& start, double start_radius, const V3d& end, double end_radius) const {
    if (const double length = norm(end - start); length > 0)
      return tube(start, start_radius, end, end_radius, (end - start) * (1 / length));
    static constexpr V3d normals[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (const V3d& normal : normals) tube(start, start_radius, start, start_radius, normal);
  }

  /// Each edge once, also where the box is flat, a capsule or a ball.
  void box(const WindSolid& solid) const {
    const double radius = solid.start_radius;
    unsigned flat = 0;
    for (unsigned axis = 0; axis < 3; ++axis) flat |= norm(vector_of<double>(solid.edges[axis])) > 0 ? 0 : 1U << axis;
    const auto corner_at = [&](unsigned corner) {
      V3d point = vector_of<double>(solid.start);
      for (unsigned axis = 0; axis < 3; ++axis)
        point = moved_along(point, vector_of<double>(solid.edges[axis]), (corner >> axis & 1) != 0 ? 1 : -1);
      return point;
    };
    for (unsigned corner = 0; corner < 8; ++corner) {
      if ((corner & flat) != 0) continue;
      const V3d from = corner_at(corner);
      if (radius > 0) capsuloid(from, radius, from, radius);
      for (unsigned along = 1; along < 8; along *= 2) {
        if (((corner | flat) & along) != 0) continue;
        const V3d to = corner_at(corner | along);
        radius > 0 ? capsuloid(from, radius, to, radius) : line(from, to);
      }
    }
  }

  /// A height field may have millions of nodes, so only some of its rows and columns are drawn.
  void ground(const WindSolid& solid) const {
    constexpr std::uint32_t most_cells = 32;
    const std::uint32_t columns = std::min(solid.columns - 1, most_cells);
    const std::uint32_t rows = std::min(solid.rows - 1, most_cells);
    const auto node = [&](std::uint64_t across, std::uint64_t down) {
      const auto column = static_cast<std::uint32_t>(across * (solid.columns - 1) / columns);
      const auto row = static_cast<std::uint32_t>(down * (solid.rows - 1) / rows);
      const double steps[] = {static_cast<double>(column), solid.heights[row * solid.columns + column],
                              static_cast<double>(row)};
      V3d point = vector_of<double>(solid.start);
      for (unsigned axis = 0; axis < 3; ++axis)
        point = moved_along(point, vector_of<double>(solid.edges[axis]), steps[axis]);
      return point;
    };
    for (std::uint32_t row = 0; row <= rows; ++row) {
      for (std::uint32_t column = 0; column <= columns; ++column) {
        if (column < columns) line(node(column, row), node(column + 1, row));
        if (row < rows) line(node(column, row), node(column, row + 1));
      }
    }
  }
};

void draw_solid(const WindSolid& solid, void* user) {
  const auto& pen = *static_cast<const WindPen*>(user);
  const V3d start = vector_of<double>(solid.start);
  const V3d end = vector_of<double>(solid.end);
  switch (solid.form) {
    case WindSolid::Form::Frustum:
      return pen.tube(start, solid.start_radius, end, solid.end_radius, {0, 1, 0});
    case WindSolid::Form::Capsuloid:
      return pen.capsuloid(start, solid.start_radius, end, solid.end_radius);
    case WindSolid::Form::Box:
      return pen.box(solid);
    case WindSolid::Form::Ground:
      return pen.ground(solid);
  }
}

}  // namespace

void WindField::draw(double time, const LineSink& sink) const {
  if (state_ == nullptr || sink.line == nullptr || !is_sound(time)) return;
  for (const Slot& slot : state_->slots) {
    if (slot.volume == nullptr || !(slot.strength_at(time) > 0)) continue;
    const auto outline = model_of(slot.volume->kind).outline;
    const VolumeTraits traits = traits_of(*slot.volume);
    if (outline == nullptr || (traits.birth != 0 && time < traits.birth) || time >= traits.end) continue;
    WindPen pen = {sink, AxisMap(axes_), traits.color};
    outline(slot, time, {slot.position_at(time), AxisMap(y_up_axes), draw_solid, &pen});
  }
}

}  // namespace aerobake
