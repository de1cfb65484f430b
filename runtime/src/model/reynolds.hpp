// How friction and the drag of round bodies follow the Reynolds number, over lanes or plain numbers. The number is
// taken on the flow's run over the body, which is a ball's diameter and a wing's chord. docs/theory/validation.md has
// the sources.
#pragma once

#include "core/compiler.hpp"

namespace aerobake::detail {

/// The default `FluidRecord::roughness`: a smooth skin, with seams and dents of 0.6 mm.
constexpr float ordinary_roughness = -6e-4F;

/// What the calibrated law gives a ball for pressure, as a drag coefficient.
constexpr float ball_pressure = 0.386F;

/// What the separation from a smooth surface makes of the calibrated law.
template <class F>
struct Separation {
  F pressure;  ///< Multiplies its pressure.
  F friction;  ///< Adds to its friction. A laminar layer leaves even a slender tail, and that costs by the tail's area.
};

/// A boundary layer. Its Reynolds number comes as an inverse, so that a body at rest needs no care.
template <class F>
class BoundaryLayer {
 public:
  /// `roughness` is over the run, with the sign of `FluidRecord::roughness`.
  AEROBAKE_INLINE BoundaryLayer(F over_reynolds, F roughness)
      : over_reynolds_(min(over_reynolds, F(1e9F))),
        sand_(min(max(roughness, F(0.0F)), F(0.05F))),
        seams_(max(F(0.0F) - roughness, F(0.0F))) {
    // A polished ball's layer turns turbulent at 3.6×10⁵, and a sanded one's sooner (Achenbach, 1974). A seam trips it
    // where the Reynolds number on its own depth is 600.
    const F by_sand = F(1 / 3.6e5F) + sqrt(sand_) * F(95e-6F);
    const F by_seams = seams_ * F(1 / 600.0F);
    laminar_ = min(over_reynolds_ * over_reynolds_ / (by_sand * by_sand + by_seams * by_seams), F(wholly_laminar));
  }

  /// Over the area that lies along the flow: Blasius's laminar friction, and past the transition a fit to
  /// Schlichting's turbulent friction of smooth and rough plates.
  AEROBAKE_INLINE F friction() const {
    const F laminar = F(1.328F) * sqrt(min(over_reynolds_, F(1.0F)));
    if (!any(laminar_ < F(1.0F))) return laminar;
    const F turbulent = F(0.001F) + F(0.11F) * sqrt(sqrt(over_reynolds_ + F(0.021F) * sand_));
    return laminar + max(turbulent - laminar, F(0.0F)) * max(F(1.0F) - laminar_, F(0.0F));
  }

  /// Stokes's drag, over the whole area. It is exact for a ball, and within a tenth for a cube.
  AEROBAKE_INLINE F creep() const { return F(6.0F) * over_reynolds_; }

  /// For a body that is round by the share `round`.
  AEROBAKE_INLINE Separation<F> separation(F round) const {
    const F one(1.0F);
    // Toward the crisis a ball's wake widens.
    const F widened = one / (one + over_reynolds_ * F(2.5e4F));
    const F before = one + (widened * F(0.4F) - F(0.06F)) * (round * round * round);

    const F left_early = F(0.005F) * widened * round;
    const auto is_tripped = laminar_ < F(wholly_laminar);
    if (!any(is_tripped)) return {before, left_early};

    // In the crisis the layer turns turbulent and clings on. The sooner it was tripped, the thicker it is and the less
    // it gains. Then the wake widens again: slowly behind a smooth ball, and soon behind a sanded one.
    const F late = over_reynolds_ * F(1.4e6F);
    const F trip = seams_ + sand_ * F(0.5F);
    const F least = max(F(0.045F) + F(0.145F) / (one + late * late), F(0.34F) * trip / (trip + F(0.0037F)));
    const F regained = max(one - F(1.7F) * laminar_, F(0.0F)) * sand_ / (sand_ + F(1e-4F));
    const F drag = least + (F(0.365F) - least) * regained;
    const F after = one + (drag * F(1 / ball_pressure) - one) * round;

    const F fourth = laminar_ * laminar_, sixteenth = (fourth * fourth) * (fourth * fourth);
    const F turbulent = select(is_tripped, one / (one + sixteenth), F(0.0F));
    return {before + (after - before) * turbulent, left_early * (one - turbulent)};
  }

 private:
  static constexpr float wholly_laminar = 4;

  F over_reynolds_, sand_, seams_;
  F laminar_;  ///< The square of the critical Reynolds number over the present one.
};

}  // namespace aerobake::detail
