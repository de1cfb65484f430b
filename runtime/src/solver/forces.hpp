#pragma once

#include "aerobake/force.hpp"

namespace aerobake::detail {

/// Views `count` states of one body as a batch. Both must outlive it.
BodyBatch batch_of(const Body& body, const BodyState* states, std::size_t count);

}  // namespace aerobake::detail
