#pragma once

#include "batch/batch.hpp"

namespace aerobake::detail {

/// The JSON of `aerobake bake --report`. docs/how-to/bake-in-ci.md lists its fields.
std::string bake_report(const BatchResult& result);

}  // namespace aerobake::detail
