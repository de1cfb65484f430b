// Sums the loads on one body, and takes its stable step. All is in the body's frame, in SI units.
//
// Beside each load W at the motion ξ, it keeps a matrix A with A ξ = −W whose symmetric part is positive
// semi-definite. ΣA is the D of step_equation.hpp. Each load is then −A times the motion
// after the step, so none can feed energy into the motion relative to its own medium, whatever dt is.
#pragma once

#include "aerobake/step.hpp"
#include "core/span.hpp"
#include "math/plain.hpp"

namespace aerobake::detail {

using V6d = V6<double>;

/// A force and a torque over `length`, at the motion (velocity, spin × `length`) relative to the medium.
struct Load {
  V3d arm = {};       ///< From the centre of mass to where it acts.
  double length = 0;  ///< 0 for a force at a point.
  V6d motion = {};
  V6d wrench = {};
  // A guess at the symmetric part of A: `isotropic` × I + `stiffness` × Σ c cᵀ over the columns.
  double isotropic = 0;
  double stiffness = 0;
  Span<V6d> columns;
  V3d turn = {};  ///< Part of the force is `turn` × velocity, which is exactly a skew part of A.
};

class Loads {
 public:
  static constexpr V3d nowhere = {0, 0, 0};

  explicit Loads(bool stepping);

  bool stepping() const { return stepping_; }
  void add(const Load& load);
  /// A force at a point, the direction in which it is stiffest, and `Load::turn`.
  void add_force(const V3d& arm, const V3d& velocity, const V3d& force, double isotropic, const V3d& normal = nowhere,
                 double stiffness = 0, const V3d& turn = nowhere);
  /// The torque −`damping` × `rate` about a unit axis.
  void add_couple(const V3d& axis, double rate, double damping);

  /// For the step: the air that the body carries at a point, as in solver/carried_air.hpp, and its buoyancy.
  void add_gas(const V3d& arm, double mass, const V3d& buoyancy);

  /// About the centre of mass.
  const V6d& wrench() const { return wrench_; }
  /// `external` is what gravity, joints and contacts add to the motion in this step. `length` is the body's size.

  V6d impulse(const MassProperties& mass, double length, const V6d& external, double dt) const;

 private:
  /// A += weight × left × rightᵀ
  void add_product(const V6d& left, const V6d& right, double weight);
  /// A += weight × c cᵀ, for a c that is zero but in three places.
  void add_sparse_square(const int (&places)[3], const V3d& column, double weight);

  bool stepping_;
  V6d wrench_ = {};
  V3d gas_arm_ = {}, buoyancy_ = {};
  double gas_mass_ = 0;
  alignas(16) double matrix_[6][6];
};

}  // namespace aerobake::detail
