#pragma once

#include <span>

#include "config/toml_value.hpp"
#include "description/description.hpp"
#include "write/bank_contents.hpp"

namespace aerobake::detail {

struct BodyContext {
  const std::string& asset;
  const Settings& settings;
  const MeshBaker& bake_hull;
};

/// Bodies are named `asset/NAME`; one without a name takes the asset's. Their reports, warnings and side
/// files are added to `baked`.
std::vector<BodyEntry> read_body_tables(std::span<const TomlValue> tables, const BodyContext& context,
                                        BakedAsset& baked);

}  // namespace aerobake::detail
