#pragma once

#include "description/table_reader.hpp"
#include "primitives/authored.hpp"

namespace aerobake::detail {

/// The `medium` key of a body or a primitive.
Medium read_medium(TableReader& reader, Medium fallback);

/// A point in a body's frame. It refuses one too far out for a bank's floats.
dvec3 read_point(TableReader& reader, std::string_view key, const dvec3& fallback);

/// The primitives of one [[body]], in the order of their kinds, with Y up.
std::vector<AuthoredPrimitive> read_primitives(TableReader& body, Medium medium, std::vector<std::string>& warnings);

}  // namespace aerobake::detail
