#pragma once

#include "bank/access.hpp"
#include "wind/state.hpp"

namespace aerobake::detail {

/// `WindField::feature_size`, with the blasts that are not yet spent at `time`.
inline float feature_size_at(const WindField& field, double time) {
  const WindState* state = Access::state(field);
  return state == nullptr ? no_feature : state->extremes.feature_at(time);
}

}  // namespace aerobake::detail
