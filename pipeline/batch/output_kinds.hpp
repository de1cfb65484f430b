// Keeps an output from replacing a file of another kind.
#pragma once

#include "base/files.hpp"

namespace aerobake::detail {

enum class OutputKind { Bank, Report, Depfile, Page };

bool is_bank_path(const fs::path& path);

/// Fails as wrong usage unless `path` is free, empty, a device, or an earlier output of this kind.
void check_replaceable(const fs::path& path, OutputKind kind);

}  // namespace aerobake::detail
