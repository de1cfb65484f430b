#include <algorithm>
#include <cstring>

#include "bank/pivot.hpp"
#include "bank/validate.hpp"
#include "math/exact.hpp"
#include "model/compact.hpp"
#include "model/damping.hpp"
#include "shapes/terms.hpp"

namespace aerobake::detail {
namespace {

/// A block's table, and that of a plate, whose stall lies within about 25° of its plane.
constexpr int block_cells = 6;
constexpr int plate_cells = 12;
/// Corners times parts, beyond which a compound takes fewer cells. It holds the time to a few milliseconds.
constexpr std::size_t most_samples = 4500;
/// The spin terms are taken as linear in the axis of spin, which one cell holds exactly.
constexpr int linear_cells = 1;
constexpr std::size_t linear_corners = 3 * face_corners(linear_cells);

V3d point_on_face(int axis, double sign, std::size_t index, int cells) {
  const auto side = static_cast<std::size_t>(cells) + 1;
  const auto along = [&](std::size_t step) { return (2 * static_cast<double>(step) - cells) / cells; };
  return unit_axis(axis) * sign + unit_axis((axis + 1) % 3) * along(index % side) +
         unit_axis((axis + 2) % 3) * along(index / side);
}

/// A sum of corrections need not be positive semi-definite, and Cholesky's factor of a matrix that is not can be
/// anything. This raises the diagonal until the factor gives it back.
void make_definite(double* damping) {
  constexpr double first_raise = 1e-6;
  double trace = 0;
  for (int i = 0; i < 6; ++i) trace += std::abs(damping[triangle_index(i, i)]);
  for (double raise = first_raise; raise < 1; raise *= 2) {
    double factor[triangle_values];
    factorize(damping, factor);
    double squares = 0;
    for (const double entry : factor) squares += entry * entry;
    if (squares <= trace * (1 + first_raise)) return;
    const double step = raise * trace;
    for (int i = 0; i < 6; ++i) damping[triangle_index(i, i)] += step;
    trace += 6 * step;
  }
}

/// Stores `count` values, `stride` bytes apart, in every `step`th place of `out`. Returns what one unit is worth.
float store_column(const double* first, std::size_t stride, std::size_t count, double unit, std::int16_t* out,
                   std::size_t step) {
  const Strided<const double> values(first, stride);
  double largest = 0;
  for (std::size_t i = 0; i < count; ++i) largest = std::max(std::abs(values[i]), largest);
  // Below this a column is rounding noise, and its scale could be subnormal.
  constexpr double noise = 1e-9;
  if (largest < noise * unit) return 0;
  const double gain = double{int16_unit} / largest;
  for (std::size_t i = 0; i < count; ++i) {
    const double value = clamped(values[i] * gain, -double{int16_unit}, double{int16_unit});
    out[i * step] = static_cast<std::int16_t>(value + (value < 0 ? -0.5 : 0.5));
  }
  return static_cast<float>(1 / (gain * unit));
}

}  // namespace

void CornerGrid::lay_out() const {
  Corner* corner = corners;
  for (int face = 0; face < 6; ++face) {
    for (std::size_t i = 0; i < per_face(); ++i, ++corner) {
      const V3d point = point_on_face(face / 2, face % 2 == 0 ? 1 : -1, i, cells);
      corner->distance = norm(point);
      corner->direction = point * (1 / corner->distance);
      corner->wrench = {};
    }
  }
}

const Corner& CornerGrid::twin_of(const Corner& corner, bool by_axis) const {
  const auto index = static_cast<std::uint32_t>(&corner - corners);
  const auto last = static_cast<std::uint32_t>(cells);
  const std::uint32_t column = index % (last + 1);
  const std::uint32_t row = index / (last + 1) % (last + 1);
  const std::uint32_t face = index / (last + 1) / (last + 1);
  const auto folded = [&](std::uint32_t step) {
    return (by_axis ? 2 * step > last : face % 2 == 1) ? last - step : step;
  };
  return corners[((face - face % 2) * (last + 1) + folded(row)) * (last + 1) + folded(column)];
}

int cells_for(const Symmetric3& spread, const ShapeHeader& source) {
  const bool flat = Proportions(inertia_of_spread(spread)).flatness > 0.5;
  return flat ? plate_cells : clamped<int>(source.cells, block_cells, plate_cells);
}

int affordable_cells(int cells, std::size_t parts) {
  while (cells > block_cells && 6 * face_corners(static_cast<std::size_t>(cells)) * parts > most_samples) cells -= 2;
  return std::max(cells, block_cells);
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
  for (int i = 0; i < 36; ++i) {
    const auto entry = static_cast<std::size_t>(triangle_index(i / 6, i % 6));
    box.damping[entry] = own.damping.at[i / 6][i % 6];
    for (std::size_t axis = 0; axis < 3; ++axis)
      coupling[coupling_index(axis, entry)] = own.coupling[axis].at[i / 6][i % 6] * coupling_share;
  }
  make_definite(box.damping);
  box.sweep = inertia_of_spread(shrink.carry(terms.spread));
  box.lift.add(terms.lift, per_area * per_length);
  box.tumble = {terms.tumble.plate, terms.tumble.relief * per_area * per_area, terms.tumble.drive * per_area * per_area,
                terms.tumble.limit * per_length};
  const double unit = encode_box(box, shape);

  double spin[linear_corners][spin_row];
  for (std::size_t i = 0; i < linear_corners; ++i) {
    const V3d axis = point_on_face(static_cast<int>(i / 4), 1, i % 4, linear_cells);
    const V6<double> damped = times_symmetric(box.damping, V6<double>{{}, axis * -1.0});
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
  const std::size_t count = 6 * grid.per_face();
  const auto& [force, torque] = grid.corners->wrench;
  const double* columns[] = {&force.x, &force.y, &force.z, &torque.x, &torque.y, &torque.z};
  for (std::size_t j = 0; j < translation_row; ++j)
    scales.translation[j] = store_column(columns[j], sizeof(Corner), count, unit, rows + j, translation_row);
  rows += count * translation_row;
  for (std::size_t j = 0; j < spin_row; ++j)
    scales.spin[j] = store_column(&spin[0][j], sizeof spin[0], linear_corners, unit, rows + j, spin_row);
  std::memcpy(rest + ShapeOffsets<2>::scales, &scales, sizeof scales);
  return all_finite(&scales, sizeof scales / sizeof(float));
}

}  // namespace aerobake::detail
