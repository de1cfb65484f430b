#pragma once

#include "law/panels.hpp"

namespace aerobake::detail {

/// How much of the flow reaches each panel past the rest of the body, from any direction.
///
/// Rays are cast along a coarse grid of directions and blended between them. That blurs a shadow by about
/// ten degrees, as the wandering of a real wake does.
class ShadowMap {
 public:
  ShadowMap(const std::vector<Panel>& panels, Span<LawPanel> law_panels, const Surface& surface);

  /// 1 in the open, and 0 close behind another part.
  std::vector<double> exposure(const dvec3& direction) const;

 private:
  std::size_t panel_count_;
  std::vector<std::size_t> shadowed_;  ///< The panels that anything can hide.
  std::vector<std::size_t> row_of_corner_;
  std::vector<std::vector<float>> rows_;  ///< For each distinct direction, a value for each of `shadowed_`.
};

}  // namespace aerobake::detail
