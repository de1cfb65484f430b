#pragma once

#include "bank/primitive_layout.hpp"
#include "settings/toml_value.hpp"

namespace aerobake::detail {

/// Reads rows of [degrees, lift, drag], and completes them to a curve from −90° to 90° that gives a force
/// with no jump. Rows with no negative angle describe a symmetric foil.
std::vector<PolarPoint> read_polar(const TomlValue& given, std::vector<std::string>& warnings);

}  // namespace aerobake::detail
