#pragma once

#include "math/exact.hpp"

namespace aerobake::detail {

/// 1 for a plate, and 0 for a block or a rod. A wing section that is 12% thick is still wholly a plate.
inline double plate_share(double thickness_over_width) { return 1 - smooth_step(thickness_over_width, {0.12, 0.5}); }

}  // namespace aerobake::detail
