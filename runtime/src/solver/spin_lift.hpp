#pragma once

#include "solver/autorotation.hpp"

namespace aerobake::detail {

/// What a step changes in the wrench. Both are 1 for a plain force.
template <class F>
struct WrenchWeights {
  F instant;       ///< That of turn_average.hpp.
  F autorotation;  ///< 0 for a body that something holds: its wake no longer locks to its own turning.
};

/// Magnus lift is (B ω)×v, where B ω is the circulation that the spin sets up, times the span. It is across the
/// velocity, so it does no work. Measured lift levels off at a high spin, so it is divided by √(1 + |B ω|² / (Λ v)²),
/// where Λ is about the body's broadside drag. Autorotation acts at the same point, so it is added here.
///
/// The constructor starts the roots and divisions, so that the caller's other work can hide their latency.
template <class F>
class SpinLiftLanes {
 public:
  AEROBAKE_INLINE SpinLiftLanes(const ShapeLanes<F>& block, const Coefficients<F>& coefficients) {
    const F* b = coefficients.values;
    const V3<F>& w = block.motion.angular;
    const F unit = coefficients.unit * F(lift_range);
    center_ = V3<F>{b[7], b[8], b[9]} * unit;
    v_ = block.motion.linear + cross(w, center_);
    const F v2 = dot(v_, v_);
    speed_ = sqrt(max(v2, F(tiny)));
    circulation_ = V3<F>{b[0] * w.x + b[1] * w.y + b[3] * w.z, b[1] * w.x + b[2] * w.y + b[4] * w.z,
                         b[3] * w.x + b[4] * w.y + b[5] * w.z} *
                   unit;
    const F per_limit = b[6] * unit;
    share_ = sqrt(v2 / max(v2 + dot(circulation_, circulation_) * (per_limit * per_limit), F(tiny)));
    over_speed_ = F(1.0F) / speed_;
  }

  AEROBAKE_INLINE V6<F> wrench(const ShapeLanes<F>& block, const Coefficients<F>& coefficients,
                               const WrenchWeights<F>& weights) const {
    V6<F> sum = {cross(circulation_, v_) * share_, {F(0.0F), F(0.0F), F(0.0F)}};
    if (block.any_turning) {
      const V6<F> turning =
          autorotation_wrench(v_ * over_speed_, speed_, block.motion.angular, coefficients, weights.instant) *
          weights.autorotation;
      sum = {sum.linear + turning.linear, turning.angular};
    }
    return {sum.linear, sum.angular + cross(center_, sum.linear)};
  }

 private:
  V3<F> center_, v_, circulation_;
  F speed_, over_speed_, share_;
};

}  // namespace aerobake::detail
