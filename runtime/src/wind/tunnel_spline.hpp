#pragma once

#include "aerobake/wind_volumes.hpp"
#include "bank/wind_layout.hpp"
#include "math/axis_map.hpp"

namespace aerobake::detail {

constexpr std::size_t max_tunnel_cells = 1000000;

/// About how many cells of a grid one capsuloid touches.
double cells_covered(double length, double radius);

struct TunnelSize {
  std::size_t capsuloids = 0;
  double cells = 0;  ///< Estimated from the volume, so that a huge tunnel is refused without visiting them.
};

/// Cuts a tunnel wherever its path or its wind stops being linear. `out` may be null, to get the size alone.
TunnelSize cut_tunnel(const Tunnel& tunnel, const AxisMap& axes, Capsuloid* out);

}  // namespace aerobake::detail
