// Shared by the baker and by bodies made at run time.
#pragma once

#include "bank/layout.hpp"

namespace aerobake::detail {

/// The lower triangle L with L Lᵀ = K, for K positive semi-definite. Both are `triangle_values` long.
/// A direction in which K is nothing but rounding gets a column of zeros.
void factorize(const double* damping, double* factor);

}  // namespace aerobake::detail
