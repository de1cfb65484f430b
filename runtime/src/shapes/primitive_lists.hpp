// The primitives of a body that is made from others.
#pragma once

#include "aerobake/custom_body.hpp"
#include "core/span.hpp"

namespace aerobake::detail {

/// The size of the `PrimitiveList` that holds all the parts' primitives; 0 if they have none.
std::size_t joined_list_bytes(Span<Part> parts);

/// Writes that list, with each primitive stretched, turned and moved as its part is. `list` is zeroed.
void write_joined_list(Span<Part> parts, void* list);

}  // namespace aerobake::detail
