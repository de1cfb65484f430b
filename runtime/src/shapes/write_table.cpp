#include <algorithm>
#include <cstring>

#include "bank/pivot.hpp"
#include "bank/validate.hpp"
#include "math/exact.hpp"
#include "model/compact.hpp"
#include "shapes/terms.hpp"

namespace aerobake::detail {
namespace {

/// Corners times parts, beyond which a compound samples its parts on a coarser grid.
constexpr std::size_t most_samples = 4500;
/// Beyond this many parts, that grid is coarser than a block's. Their shade blurs what it misses.
constexpr std::size_t many_parts = 20;
constexpr int least_cells = 4;
/// The spin terms are taken as linear in the axis of spin, which one cell holds exactly.
constexpr int linear_cells = 1;
constexpr int linear_corners = 3 * face_corners(linear_cells);

/// A sum of corrections need not be positive semi-definite, and Cholesky's factor of a matrix that is not can be
/// anything. This raises the diagonal until the factor gives it back, and writes the lower triangle.
void make_definite(Matrix6& damping, double* triangle) {
  constexpr double first_raise = 1e-6;
  double trace = 0;
  for (int i = 0; i < 6; ++i) trace += std::abs(damping.at[i][i]);
  for (double raise = first_raise;; raise *= 2) {
    damping.to_triangle(triangle);
    double factor[triangle_values];
    factorize(triangle, factor);
    double squares = 0;
    for (const double entry : factor) squares += entry * entry;
    if (squares <= trace * (1 + first_raise) || raise >= 1) return;
    const double step = raise * trace;
    for (int i = 0; i < 6; ++i) damping.at[i][i] += step;
    trace += 6 * step;
  }
}

/// Stores `count` values, `stride` bytes apart, in every `step`th place of `out`, and in `order` if there is one.
/// Returns the value of one stored step.
float store_column(const double* first, std::size_t stride, std::size_t count, double unit, std::int16_t* out,
                   std::size_t step, const std::uint16_t* order = nullptr) {
  const auto value_at = [&](std::size_t i) {
    return Strided<const double>(first, stride)[order != nullptr ? order[i] : i];
  };
  double largest = 0;
  for (std::size_t i = 0; i < count; ++i) largest = std::max(std::abs(value_at(i)), largest);
  // Below this a column is rounding noise, and its scale could be subnormal.
  constexpr double noise = 1e-9;
  if (largest < noise * unit) return 0;
  const double gain = double{int16_unit} / largest;
  for (std::size_t i = 0; i < count; ++i) {
    const double value = clamped(value_at(i) * gain, -double{int16_unit}, double{int16_unit});
    out[i * step] = static_cast<std::int16_t>(value + (value < 0 ? -0.5 : 0.5));
  }
  return static_cast<float>(1 / (gain * unit));
}

}  // namespace

int cells_for(const Symmetric3& spread, const ShapeHeader& source) {
  const bool flat = Proportions(spread).flatness > 0.5;
  return flat ? plate_cells : clamped<int>(source.cells, block_cells, plate_cells);
}

int affordable_cells(int cells, std::size_t parts) {
  while (cells > block_cells && parts > most_samples / CornerGrid::size_for(cells)) cells -= 2;
  return parts > many_parts ? least_cells : std::max(cells, block_cells);
}

ShapeHeader table_header(int cells) {
  return {ShapeKind::TurningEuclidTable, Encoding::Int16, static_cast<std::uint8_t>(cells), linear_cells, 0, 0, 0};
}

bool write_table(const ShapeTerms& terms, const CornerGrid& grid, const BodyRecord& record, void* shape) {
  BoxValues box;
  box.header = table_header(grid.cells);
  box.header.length = static_cast<float>(norm(vector_of<double>(record.size)) / 2);
  box.header.area = box.header.length * box.header.length;
  const double per_length = 1 / double{box.header.length};
  const double per_area = per_length * per_length;
  const V3d center = (terms.center - vector_of<double>(record.origin)) * per_length;
  if (!all_finite(to_vec3(center))) return false;
  box.header.spin_length = pack_pivot(center);
  box.lift_center = center - unpack_pivot(box.header.spin_length);

  // From here on, all is about the pivot and in the shape's units.
  const Matrix3 shrink = Matrix3::diagonal({per_length, per_length, per_length});
  const Matrix6 to_shape = Matrix6::of(Matrix3::diagonal({1, 1, 1}), shrink, box.lift_center);
  ShapeTerms own;
  own.add_moments(terms, to_shape, shrink, box.lift_center, per_area);
  double coupling[coupling_values] = {};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    double triangle[triangle_values];
    own.coupling[axis].to_triangle(triangle);
    for (std::size_t i = 0; i < triangle_values; ++i) coupling[coupling_index(axis, i)] = triangle[i] * coupling_share;
  }
  make_definite(own.damping, box.damping);
  box.sweep = inertia_of_spread(shrink.carry(terms.spread));
  box.lift = terms.lift * (per_area * per_length);
  box.autorotation = {terms.autorotation.plate, terms.autorotation.cross_flow * per_area * per_area,
                      terms.autorotation.pitch * per_area * per_area, terms.autorotation.fade_length * per_length};
  const double unit = encode_box(box, shape);

  double spin[linear_corners][spin_row];
  for (int i = 0; i < linear_corners; ++i) {
    const V3d axis = unit_axis(i / 4) + unit_axis((i / 4 + 1) % 3) * (i % 2 * 2.0 - 1) +
                     unit_axis((i / 4 + 2) % 3) * (i % 4 < 2 ? -1.0 : 1.0);
    const V6<double> damped = own.damping.times({{}, axis * -1.0});
    (damped * terms.spin_gain).to(spin[i]);
    spin[i][sweep_speed_column] = unit * std::sqrt(std::max(box.sweep.along(axis) / 3, 0.0));
    damped.to(spin[i] + sweep_speed_column + 1);
  }
  for (Corner& corner : grid) corner.wrench = to_shape.times(corner.wrench) * (corner.distance * per_area);

  char* rest = static_cast<char*>(shape) + turning_bytes;
  TableScales scales = {};
  scales.coupling = store_column(coupling, sizeof(double), coupling_values, unit,
                                 reinterpret_cast<std::int16_t*>(rest + ShapeOffsets<2>::coupling), 1);
  auto* rows = reinterpret_cast<std::int16_t*>(rest + ShapeOffsets<2>::translation);
  // A table repeats the corners that its faces share.
  const int side = grid.cells + 1;
  const std::size_t count = 6 * face_corners(box.header.cells);
  std::uint16_t order[6 * face_corners(plate_cells)];
  for (int i = 0; i < 6 * side * side; ++i) {
    const int face = i / (side * side);
    int at[3];
    at[face / 2] = face % 2 == 0 ? grid.cells : 0;
    at[(face / 2 + 1) % 3] = i % side;
    at[(face / 2 + 2) % 3] = i / side % side;
    order[i] = static_cast<std::uint16_t>(&grid.at(at[0], at[1], at[2]) - grid.corners);
  }
  const auto& [force, torque] = grid.corners->wrench;
  const double* columns[] = {&force.x, &force.y, &force.z, &torque.x, &torque.y, &torque.z};
  for (std::size_t j = 0; j < translation_row; ++j)
    scales.translation[j] = store_column(columns[j], sizeof(Corner), count, unit, rows + j, translation_row, order);
  rows += count * translation_row;
  for (std::size_t j = 0; j < spin_row; ++j)
    scales.spin[j] = store_column(&spin[0][j], sizeof spin[0], linear_corners, unit, rows + j, spin_row);
  std::memcpy(rest + ShapeOffsets<2>::scales, &scales, sizeof scales);
  return all_finite(&scales, sizeof scales / sizeof(float));
}

}  // namespace aerobake::detail
