#include "shapes/shade.hpp"

#include <algorithm>

#include "model/constants.hpp"

namespace aerobake::detail {
namespace {

/// Rays start from up to this many points along each edge of a face, and from at least its middle. Many parts get
/// fewer points each, so that the tests of a ray against a box stay near the second number.
constexpr double most_points_across = 4;
constexpr double ray_test_budget = 5e5;
/// Rays start this share of a box's size off its face.
constexpr double face_offset = 1e-4;
constexpr std::size_t most_lines = CornerGrid::size_for(plate_cells) / 2 + LineBlock::width;

float later(float a, float b) { return a > b ? a : b; }
float sooner(float a, float b) { return a < b ? a : b; }

}  // namespace

AEROBAKE_COLD double ShadingBox::area() const { return 2 * (face_area(0) + face_area(1) + face_area(2)); }

AEROBAKE_COLD double ShadingBox::silhouette(const V3d& direction) const {
  double sum = 0;
  for (int i = 0; i < 3; ++i) sum += face_area(i) * std::abs(dot(axes.columns[i], direction));
  return sum;
}

AEROBAKE_COLD Shade::Shade(ShadingBox* boxes, std::size_t count, const Proportions& whole, const CornerGrid& grid,
                           LineBlock* blocks)
    : boxes_(boxes), count_(count), grid_(grid), blocks_(blocks), blocks_each_(LineBlock::count_for(grid.cells)) {
  const std::size_t lines = blocks_each_ * LineBlock::width;
  ShadingBox joint = {};
  Symmetric3 squared_edges;
  for (int i = 0; i < 3; ++i) {
    joint.axes.columns[i] = whole.axes[i];
    joint.halves[i] = whole.edges[i] / 2;
    squared_edges.add_square(whole.axes[i], whole.edges[i] * whole.edges[i]);
  }
  for (std::size_t line = 0; line < lines; ++line) {
    // As in a bake, the wake's length follows the mean width of the whole silhouette.
    const V3d& direction = grid.corners[line].direction;
    double area = 0;
    for (const ShadingBox& box : Span<ShadingBox>{boxes, count}) area += box.silhouette(direction) * box.opacity;
    area = std::min(area, joint.silhouette(direction));
    const double per_wake = std::sqrt(std::max(squared_edges.across(direction).major, area)) / (wake_widths * area);
    for (std::size_t k = 0; k < count; ++k) {
      LineBlock& block = blocks[k * blocks_each_ + line / LineBlock::width];
      for (int i = 0; i < 3; ++i) {
        const double cosine = dot(boxes[k].axes.columns[i], direction);
        const double step = per_wake / (std::abs(cosine) > 1e-9 ? cosine : 1e-9);
        block.steps[i][line % LineBlock::width] = static_cast<float>(step);
        block.crossings[i][line % LineBlock::width] = static_cast<float>(boxes[k].halves[i] * std::abs(step));
      }
    }
  }
  double whole_area = 0;
  for (const ShadingBox& box : Span<ShadingBox>{boxes, count}) whole_area += box.area();
  // About half of the boxes stand in front of a face.
  rays_per_area_ = 2 * ray_test_budget / (static_cast<double>(count * lines) * whole_area);
}

void Shade::cast_face(std::size_t index, int axis, double side) const {
  const ShadingBox& own = boxes_[index];
  const V3d normal = own.axes.columns[axis] * side;
  const double offset = face_offset * (own.halves[0] + own.halves[1] + own.halves[2]);
  const V3d middle = own.center + normal * (own.halves[axis] + offset);
  for (ShadingBox* box = boxes_; box != boxes_ + count_; ++box)
    box->rise = dot(box->center - middle, normal) + box->reach(normal);
  // Which of each line's two rays leaves this face. Opposite faces take opposite rays, even where they graze.
  const std::size_t lines = grid_.size() / 2;
  float signs[most_lines];
  V3f sums[most_lines];
  for (std::size_t line = 0; line < blocks_each_ * LineBlock::width; ++line) {
    const double cosine = dot(grid_.corners[line].direction, normal);
    signs[line] = (cosine == 0 ? side : cosine) > 0 ? 1.0F : -1.0F;
    sums[line] = {};
  }

  const int u = (axis + 1) % 3, v = (axis + 2) % 3;
  const double wanted = std::max(rays_per_area_ * own.face_area(axis), 1.0);
  const auto points_along = [&](int edge, int other) {
    return static_cast<int>(
        clamped(std::sqrt(wanted * own.halves[edge] / own.halves[other]), 1.0, std::min(wanted, most_points_across)) +
        0.4);
  };
  const int columns = points_along(u, v), rows = points_along(v, u);
  for (int point = 0; point < columns * rows; ++point) {
    const int row = point / columns;
    const V3d place = {1, (2.0 * (point % columns) + 1) / columns - 1, (2.0 * row + 1) / rows - 1};
    // Where an edge has few points, they shift from part to part, so that a regular stack is sampled without bias.
    const auto along = [&](int edge, double centred, int points, std::size_t turn) {
      const double shift = points < most_points_across ? (static_cast<double>(turn % 4) - 1.5) / (2 * points) : 0;
      return own.axes.columns[edge] * (own.halves[edge] * (centred + shift));
    };
    const V3d start = middle + along(u, place.y, columns, index * 3 + index / 4) + along(v, place.z, rows, index);
    double open = 1;
    for (std::size_t other = 0; other < count_ && open > 1e-3; ++other) {
      ShadingBox& box = boxes_[other];
      // Where two faces lie in one plane, the earlier part's counts, and covers the later one's.
      const double margin = other < index ? 2 * offset : offset / 2;
      box.is_ahead = false;
      if (other == index || box.rise < -margin) continue;
      const V3d at = box.axes.transposed_times(box.center - start);
      const bool covers = std::max({std::abs(at.x) - box.halves[0], std::abs(at.y) - box.halves[1],
                                    std::abs(at.z) - box.halves[2]}) < margin;
      if (covers) open *= 1 - box.opacity;
      box.is_ahead = !covers && box.rise > 0;
      box.from_start = vector_of<float>(at);
    }
    if (open <= 1e-3) continue;

    float reaching[most_lines];
    std::fill_n(reaching, blocks_each_ * LineBlock::width, 1.0F);
    for (std::size_t other = 0; other < count_; ++other) {
      if (!boxes_[other].is_ahead) continue;
      const V3f p = boxes_[other].from_start;
      const auto opacity = static_cast<float>(boxes_[other].opacity);
      for (std::size_t b = 0; b < blocks_each_; ++b) {
        // The slab test. Loops of a fixed length over floats let compilers vectorise.
        const auto& [steps, crossings] = blocks_[other * blocks_each_ + b];
        for (std::size_t i = 0; i < LineBlock::width; ++i) {
          const V3f t = V3f{p.x * steps[0][i], p.y * steps[1][i], p.z * steps[2][i]} * signs[b * LineBlock::width + i];
          const float enters =
              later(later(t.x - crossings[0][i], t.y - crossings[1][i]), later(t.z - crossings[2][i], 0));
          const float leaves = sooner(sooner(t.x + crossings[0][i], t.y + crossings[1][i]), t.z + crossings[2][i]);
          reaching[b * LineBlock::width + i] *= 1 - (enters < leaves ? opacity : 0) / (1 + enters * enters * enters);
        }
      }
    }
    const V3f weights = vector_of<float>(place * (open / (columns * rows)));
    for (std::size_t line = 0; line < lines; ++line) sums[line] = sums[line] + weights * reaching[line];
  }
  for (std::size_t line = 0; line < lines; ++line)
    (signs[line] > 0 ? grid_.corners[line] : grid_.opposite(line)).exposure[axis] = sums[line];
}

V3d Shade::cast(std::size_t index) const {
  for (int face = 0; face < 6; ++face) cast_face(index, face / 2, face % 2 == 0 ? 1 : -1);
  // The mean is weighted by a corner's solid angle, and by the squared sine as K is. That averages a third.
  V3d open = {};
  double whole = 0;
  for (const Corner& corner : grid_) {
    const double angle = 1 / (corner.distance * corner.distance * corner.distance);
    const auto [x, y, z] = boxes_[index].axes.transposed_times(corner.direction);
    const V3f* e = corner.exposure;
    open = open + V3d{x * x * double{e[0].x}, y * y * double{e[1].x}, z * z * double{e[2].x}} * angle;
    whole += angle / 3;
  }
  return open * (1 / whole);
}

void Shade::add_felt(std::size_t index, const Matrix3& turn, const V3d& arm, double weight) const {
  const ShadingBox& box = boxes_[index];
  const auto [h0, h1, h2] = box.halves;
  Matrix3 to_box = {};
  for (int i = 0; i < 3; ++i) to_box.columns[i] = box.axes.transposed_times(turn.columns[i]) * weight;
  for (Corner& corner : grid_) {
    // In the box's frame, the force along each axis acts on the windward face across it, where the flow reaches that.
    const V3d push = to_box.times(vector_of<double>(corner.felt.force));
    const V3d x = vector_of<double>(corner.exposure[0]), y = vector_of<double>(corner.exposure[1]),
              z = vector_of<double>(corner.exposure[2]);
    const V3d offsets = {h1 * z.z * push.z - h2 * y.y * push.y, h2 * x.z * push.x - h0 * z.y * push.z,
                         h0 * y.z * push.y - h1 * x.y * push.x};
    // Its own torque is cut by the exposure of its silhouette.
    const V3d cosines = box.axes.transposed_times(corner.direction);
    const V3d frontal = {std::abs(cosines.x) * h1 * h2, std::abs(cosines.y) * h2 * h0, std::abs(cosines.z) * h0 * h1};
    const double lit = dot(frontal, {x.x, y.x, z.x}) / (frontal.x + frontal.y + frontal.z);
    const V3d force = box.axes.times(V3d{push.x * x.x, push.y * y.x, push.z * z.x});
    const V3d torque = box.axes.times(offsets + to_box.times(vector_of<double>(corner.felt.torque)) * lit);
    corner.wrench = corner.wrench + V6<double>{force, torque + cross(arm, force)};
  }
}

}  // namespace aerobake::detail
