// The basic law integrated directly, and the error measure. This shares no code with the baker's integrals:
// it sums the force on a fine even lattice, in doubles and in SI units.
#pragma once

#include <array>
#include <functional>

#include "aerobake/force.hpp"
#include "law/aerodynamics.hpp"

namespace aerobake::detail {

using RatioErrors = std::array<double, 5>;

class ReferenceIntegral {
 public:
  /// Each triangle is one side that the air reaches. Motions and torques are about `origin`.
  ReferenceIntegral(const std::vector<Corners>& sides, const dvec3& origin, int fineness = 48);

  Six wrench(const Six& motion) const;
  /// The root-mean-square distance of the surface from the origin.
  double length() const { return length_; }

 private:
  struct Sample {
    dvec3 position, normal;
    double area;
  };
  std::vector<Sample> samples_;
  double length_ = 0;
};

/// In the body's frame, about `center`, in air at rest.
Six wrench_of(const Body& body, const Six& motion, const dvec3& center, double viscosity = air_viscosity);

/// The root mean square of `model` − `truth` over that of `truth`, for random directions, with torque
/// divided by `length`: at ΩL/V = 0, 0.3, 1 and 3, and for spin alone.
RatioErrors errors_between(const std::function<Six(const Six&)>& model, const std::function<Six(const Six&)>& truth,
                           double length, int trials = 100);

/// The same for two bodies, both moving about `truth`'s origin.
RatioErrors errors_against(const Body& body, const Body& truth);

}  // namespace aerobake::detail
