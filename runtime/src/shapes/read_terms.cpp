#include <algorithm>
#include <array>

#include "bank/access.hpp"
#include "bank/pivot.hpp"
#include "shapes/derived_fluid.hpp"
#include "shapes/terms.hpp"
#include "solver/forces.hpp"

namespace aerobake::detail {
namespace {

/// Of a lower triangle L, L Lᵀ. `entry` gives L, and `units` the unit of each row.
template <class Entry>
Matrix6 squared_factor(int rows, const double* units, const Entry& entry) {
  Matrix6 square;
  for (int j = 0; j < rows; ++j) {
    double column[6] = {};
    for (int i = j; i < rows; ++i) column[i] = entry(triangle_index(i, j)) * units[i];
    square.add_square(V6<double>::from(column), 1);
  }
  return square;
}

/// The unit of each row of a shape's damping factor.
std::array<double, 6> units_of(const ShapeHeader& shape) {
  const double force = std::sqrt(double{shape.area});
  const double torque = force * double{shape.length};
  return {force, force, force, torque, torque, torque};
}

void read_coupling(const ShapeHeader& shape, const char* scales, ShapeTerms& terms) {
  const std::array<double, 6> units = units_of(shape);
  const double scale =
      double{reinterpret_cast<const TableScales*>(scales)->coupling} * double{shape.length} / coupling_share;
  for (int axis = 0; axis < 3; ++axis) {
    for (int i = 0; i < 36; ++i) {
      const auto entry = static_cast<std::size_t>(triangle_index(i / 6, i % 6));
      const std::size_t index = coupling_index(static_cast<std::size_t>(axis), entry);
      terms.coupling[axis].at[i / 6][i % 6] = stored_value(scales + sizeof(TableScales), shape.encoding, index) *
                                              scale * units[static_cast<std::size_t>(i / 6)] *
                                              units[static_cast<std::size_t>(i % 6)];
    }
  }
}

void read_turning_values(const ShapeHeader& shape, const char* values, ShapeTerms& terms) {
  const auto value = [&](int index) {
    return stored_value(values, Encoding::Int16, static_cast<std::size_t>(index)) * double{lift_range / int16_unit};
  };
  const double length = shape.length;
  const bool box = shape.kind == ShapeKind::TurningBox;
  const double unit = box ? length / box_sweep_gain : length;
  const double units[] = {unit, unit, unit};
  terms.spread = spread_of_inertia(squared_factor(3, units, value).block(0));

  const double root = std::sqrt(double{shape.area}) * length;
  const double cross_flow = value(turning_value::ReliefRoot) * root;
  const double pitch = value(turning_value::DriveRoot) * root;
  terms.autorotation = {{value(turning_value::Plate), value(turning_value::Plate + 1), value(turning_value::Plate + 2)},
                        cross_flow * cross_flow,
                        pitch * pitch,
                        value(turning_value::Limit) * length};
  if (box) terms.autorotation = autorotation_before_box(terms.autorotation);
}

}  // namespace

double linear_spin_torque(const Matrix6& damping, const Symmetric3& spread) {
  double sum = 0;
  for (int i = 0; i < 3; ++i)
    sum += damping.at[i + 3][i + 3] * std::sqrt(std::max(spread.trace() - spread.at(i, i), 0.0));
  return sum;
}

Matrix6 ShapeTerms::add_moments(const ShapeTerms& other, const Matrix6& wrenches, const Matrix3& points, const V3d& arm,
                                double weight) {
  const Matrix6 carried = wrenches.carry(other.damping);
  damping.add(carried, weight);
  for (int from = 0; from < 3; ++from) {
    coupling[from].add(carried, weight * component(arm, from));
    const Matrix6 moment = wrenches.carry(other.coupling[from]);
    for (int to = 0; to < 3; ++to) coupling[to].add(moment, weight * component(points.columns[from], to));
  }
  return carried;
}

MeshSampler::MeshSampler(const Body& body)
    : record_(Access::record(body)),
      shape_(Access::shape(body)),
      center_(vector_of<double>(record_->origin) + pivot_of(*shape_) * double{shape_->length}) {}

void MeshSampler::feel(Corner* corners, std::size_t count, bool as_spin) const {
  const BodyRecord bare = {};
  const Body body = Access::make_body(&bare, shape_);
  const Vec3 pivot = to_vec3(pivot_of(*shape_) * double{shape_->length});
  const float density = 2;
  BodyBatch batch;
  batch.count = count;
  batch.body = uniform(body);
  batch.center_of_mass_body = uniform(pivot);
  batch.density = uniform(density);
  (as_spin ? batch.spin : batch.velocity) = {&corners->asked, sizeof(Corner)};
  compute_few_forces(batch, {&corners->felt.force, sizeof(Corner)}, {&corners->felt.torque, sizeof(Corner)});
}

Fluid MeshSampler::fluid() const { return fluid_in(Access::make_body(record_, shape_)); }

Symmetric3 MeshSampler::lift() const {
  const double unit = double{lift_range / (shape_->encoding == Encoding::Float32 ? 1 : int16_unit)} *
                      double{shape_->area} * double{shape_->length};
  Symmetric3 tensor;
  for (std::size_t i = 0; i < 6; ++i) tensor.entries[i] = stored_value(shape_ + 1, shape_->encoding, i) * unit;
  return tensor;
}

Matrix6 MeshSampler::damping() const {
  return squared_factor(6, units_of(*shape_).data(), [&](int entry) { return factor_entry(*shape_, entry); });
}

ShapeTerms MeshSampler::terms(const ShapeTerms& stand_in) const {
  const ShapeHeader& shape = *shape_;
  ShapeTerms terms = stand_in;
  terms.center = center_;
  terms.autorotation = {};
  terms.damping = damping();
  terms.lift = lift();

  const char* rest = reinterpret_cast<const char*>(&shape + 1) + box_values * value_size(shape.encoding);
  if (traits_of(shape.kind).turning) read_turning_values(shape, rest, terms);
  if (is_table(shape.kind)) {
    read_coupling(shape, rest + turning_size(shape.kind), terms);
  } else {
    for (int axis = 0; axis < 3; ++axis) {
      terms.coupling[axis] = {};
      terms.coupling[axis].add(stand_in.coupling[axis],
                               terms.damping.block(0).trace() / stand_in.damping.block(0).trace());
    }
  }

  Corner spins[3] = {};
  for (int axis = 0; axis < 3; ++axis) spins[axis].asked = to_vec3(unit_axis(axis));
  feel(spins, 3, true);
  const double felt = -double{spins[0].felt.torque.x} - double{spins[1].felt.torque.y} - double{spins[2].felt.torque.z};
  const double linear = linear_spin_torque(terms.damping, terms.spread);
  terms.spin_gain = linear > 0 ? felt / linear : 1;
  return terms;
}

}  // namespace aerobake::detail
