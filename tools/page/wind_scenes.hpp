#pragma once

#include "page/catalog.hpp"

namespace aerobake::detail {

/// Adds `scenes`: the volumes of each asset together, and where there are several, each by itself. An only
/// volume's name is the `alias` of its asset's scene.
void add_wind_scenes(Document& document, const std::vector<PageAsset>& assets);

}  // namespace aerobake::detail
