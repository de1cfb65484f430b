// The setting fall_speed.
#pragma once

#include "bank/bank_contents.hpp"
#include "flight/fall.hpp"

namespace aerobake::detail {

/// With the drag scale, on top of what it has, that comes nearest to `speed`. The body must have a mass.
Descent find_fall(BodyEntry body, const Axes& axes, double speed);

/// Empty if the fall is as asked.
std::string complaint_about(const Descent& fall, double speed, const std::string& body);

/// Empty unless the start that `simulate` has by default gives another fall. No setting mends that, so it is no
/// warning.
std::string remark_about(const Descent& fall, const std::string& body);

}  // namespace aerobake::detail
