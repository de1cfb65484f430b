#pragma once

#include "description/table_reader.hpp"
#include "write/bank_contents.hpp"

namespace aerobake::detail {

/// Volumes are named `asset/NAME`; one without a name takes its kind's, numbered from the second on.
std::vector<WindEntry> read_wind_tables(TableReader& root, const std::string& asset);

}  // namespace aerobake::detail
