#pragma once

#include "math/plain.hpp"

namespace aerobake::detail {

/// A facet's unit normal, and the axes in its plane that its stretch refers to.
struct FacetFrame {
  explicit FacetFrame(const Facet& facet) {
    const double a = (facet.normal[0] + facet.normal[1]) / 254.0;
    const double b = (facet.normal[0] - facet.normal[1]) / 254.0;
    const auto unit = [](const V3d& v) { return v * (1 / norm(v)); };
    normal = unit({a, b, 1 - std::abs(a) - std::abs(b)});
    x = unit(cross(normal.z > 0.8 ? V3d{1, 0, 0} : V3d{0, 0, 1}, normal));
    y = cross(normal, x);
  }

  V3d normal = {}, x = {}, y = {};
};

}  // namespace aerobake::detail
