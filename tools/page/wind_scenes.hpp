#pragma once

#include "page/catalog.hpp"

namespace aerobake::detail {

/// Adds `scenes`: the volumes of each asset together, and closer looks at those that are small among them.
void add_wind_scenes(Document& document, const std::vector<PageAsset>& assets);

}  // namespace aerobake::detail
