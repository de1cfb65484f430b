#pragma once

#include <optional>

#include "import/scene.hpp"
#include "settings/settings.hpp"

namespace aerobake::detail {

/// The floor that an artist left under the object: a level slab that is no piece, and is far wider than all else.
/// In a fracture set it may have some thickness, and if it has none it may cut through the pieces.
std::optional<std::size_t> find_ground(const std::vector<Node>& nodes, const Settings& settings, bool in_set);

}  // namespace aerobake::detail
