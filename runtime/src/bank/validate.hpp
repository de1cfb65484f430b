#pragma once

#include "bank/sections.hpp"

namespace aerobake::detail {

/// Checks every size, index and value that the runtime later trusts, but for those of wind volumes.
Status validate(const Sections& sections);
Status validate_axes(Span<std::int8_t> axes);
/// `bytes` runs from a `PrimitiveList` to the end of the arena.
Status validate_primitives(Span<unsigned char> bytes);

/// Whether `count` floats are neither infinite nor NaN, whatever the compiler's fast-math settings.
bool all_finite(const void* floats, std::size_t count);

/// For a struct that holds nothing but floats.
template <class T>
bool all_finite(const T& floats) {
  return all_finite(&floats, sizeof floats / 4);
}

/// Checks every size, index and value of a bank's volumes and of its grid.
Status validate_wind(const Sections& sections);

}  // namespace aerobake::detail
