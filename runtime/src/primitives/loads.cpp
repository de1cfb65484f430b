#include "primitives/loads.hpp"

#include <algorithm>

#include "math/step_equation.hpp"

namespace aerobake::detail {
namespace {

/// The least drag of any load, as a share of its size. Pure lift could otherwise do work by rounding.
constexpr double least_drag = 5e-7;

AEROBAKE_INLINE V6d about_center(const Load& load, const V6d& local) {
  return {local.linear, local.angular * load.length + cross(load.arm, local.linear)};
}

}  // namespace

Loads::Loads(bool stepping) : stepping_(stepping) {
  // Row by row, since compilers clear a larger block with an instruction that is slow to start.
  AEROBAKE_UNROLL
  for (auto& row : matrix_) std::fill_n(row, 6, 0.0);
}

AEROBAKE_INLINE void Loads::add_product(const V6d& left, const V6d& right, double weight) {
  double rows[6];
  double columns[6];
  (left * weight).to(rows);
  right.to(columns);
  for (int j = 0; j < 6; ++j) {
    AEROBAKE_UNROLL
    for (int i = 0; i < 6; ++i) matrix_[i][j] += rows[i] * columns[j];
  }
}

AEROBAKE_INLINE void Loads::add_sparse_square(const int (&places)[3], const V3d& column, double weight) {
  const double values[] = {column.x, column.y, column.z};
  AEROBAKE_UNROLL
  for (int i = 0; i < 9; ++i) matrix_[places[i / 3]][places[i % 3]] += values[i / 3] * weight * values[i % 3];
}

void Loads::add(const Load& load) {
  const double speed_squared = dot(load.motion, load.motion);
  const double per_motion = speed_squared > 0 ? 1 / speed_squared : 0;
  const double given_power = -dot(load.wrench, load.motion);
  const double power = std::max(given_power, least_drag * std::sqrt(dot(load.wrench, load.wrench) * speed_squared));
  const V6d wrench = load.wrench - load.motion * ((power - given_power) * per_motion);
  wrench_ = wrench_ + about_center(load, wrench);
  if (!stepping_) return;

  // The guess may not take more power than the load does. What it leaves of the load is drag along the
  // motion, which joins the isotropic part, and lift, which is a skew matrix.
  V6d guess = load.motion * load.isotropic;
  for (const V6d& column : load.columns) guess = guess + column * (load.stiffness * dot(column, load.motion));
  const double guessed_power = dot(guess, load.motion);
  const double share = guessed_power > power ? power / guessed_power : 1;
  const double drag = (power - guessed_power * share) * per_motion;
  const V6d turning = {cross(load.turn, load.motion.linear), {}};
  const V6d lift = about_center(load, wrench - turning + guess * share + load.motion * drag);
  const V6d motion = about_center(load, load.motion);
  add_product(motion, lift, per_motion);
  add_product(lift, motion, -per_motion);

  for (const V6d& local : load.columns) {
    const V6d column = about_center(load, local);
    add_product(column, column, load.stiffness * share);
  }
  // About the centre, a unit force has a torque about the two other axes alone.
  const double isotropic = load.isotropic * share + drag;
  const bool turns = dot(load.turn, load.turn) > 0;
  for (int i = 0; i < 3; ++i) {
    if (i == 0) add_sparse_square({0, 4, 5}, {1, load.arm.z, -load.arm.y}, isotropic);
    if (i == 1) add_sparse_square({1, 5, 3}, {1, load.arm.x, -load.arm.z}, isotropic);
    if (i == 2) add_sparse_square({2, 3, 4}, {1, load.arm.y, -load.arm.x}, isotropic);
    if (!turns) continue;
    static constexpr V3d axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const V3d& axis = axes[i];
    add_product(about_center(load, {cross(load.turn, axis), {}}), about_center(load, {axis, {}}), -1);
  }
  for (int i = 3; i < 6 && load.length > 0; ++i) matrix_[i][i] += load.length * isotropic * load.length;
}

void Loads::add_force(const V3d& arm, const V3d& velocity, const V3d& force, double isotropic, const V3d& normal,
                      double stiffness, const V3d& turn) {
  const V6d column = {normal, {0, 0, 0}};
  add({arm,
       0,
       {velocity, {0, 0, 0}},
       {force, {0, 0, 0}},
       isotropic,
       stiffness,
       {&column, stiffness > 0 ? 1U : 0U},
       turn});
}

void Loads::add_couple(const V3d& axis, double rate, double damping) {
  wrench_.angular = wrench_.angular - axis * (rate * damping);
  if (stepping_) add_sparse_square({3, 4, 5}, axis, damping);
}

void Loads::add_gas(const V3d& arm, double mass, const V3d& buoyancy) {
  gas_arm_ = arm;
  gas_mass_ = mass;
  buoyancy_ = buoyancy;
}

V6d Loads::impulse(const MassProperties& mass, double length, const V6d& external, double dt) const {
  const double m = mass.mass;
  if (!(m > 0 && m < 1e39)) return {};
  const Inertia& i = mass.inertia_body;
  const SpinInertia<double> inertia({i.xx, i.yy, i.zz}, {i.xy, i.xz, i.yz}, double{immovable} * m * length * length);
  double diagonal[6];
  V6d{{m, m, m}, inertia.diagonal()}.to(diagonal);

  // Past this many time constants a step has long since reached the medium's speed, and the sum below
  // would round the mass away.
  double rate = 0;
  for (int k = 0; k < 6; ++k) rate += matrix_[k][k] / diagonal[k];
  // The gas slows the body's answer to every load alike, so it can give the body no energy.
  const double own_share = m / (m + gas_mass_);
  const double time = own_share * rate * dt > 1e9 ? 1e9 / rate : own_share * dt;

  double a[6][6];
  double push[6];
  wrench_.to(push);
  for (int row = 0; row < 6; ++row) push[row] = time * (push[row] - dot(V6d::from(matrix_[row]), external));
  for (int k = 0; k < 6; ++k) {
    AEROBAKE_UNROLL
    for (int row = 0; row < 6; ++row) a[row][k] = time * matrix_[row][k];
  }

  const V6d of_gas = {buoyancy_ * dt - external.linear * gas_mass_, cross(gas_arm_, buoyancy_) * dt};
  const auto entry = [&](int row, int column) -> double& { return a[row][column]; };
  inertia.add_to<false>(entry, m);
  eliminate<false, double>(entry);
  const V6d change = substitute(entry, V6d::from(push) + of_gas * own_share);
  return {change.linear * m, inertia.where_free(inertia.momentum(change.angular))};
}

}  // namespace aerobake::detail
