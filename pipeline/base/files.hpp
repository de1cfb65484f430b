// Reading and replacing whole files.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "system/file_tree.hpp"

namespace aerobake::detail {

/// Fails with the cause alone: a missing file is bad input, an unreadable one an I/O fault.
std::string read_file(const fs::path& path, std::uint64_t max_bytes = UINT64_MAX);

std::optional<std::string> try_read_file(const fs::path& path);

/// Writes a temporary file beside `path` and renames it, so that a reader, a kill or a full disk never sees
/// half a file. Makes missing folders. Safe for several processes at once. Failures name `path`.
void replace_file(const fs::path& path, std::string_view bytes);

/// Makes Ctrl-C and SIGTERM wait for the writes under way, so that they leave no temporary file.
void guard_writes_against_signals();

/// Everything below `folder` but folders, without following links to them. `error` is that of the first folder which
/// cannot be listed, and the others are still listed.
std::vector<fs::path> files_below(const fs::path& folder, std::error_code& error);

/// Relative to the working folder if it lies below it, for messages.
std::string display_path(const fs::path& path);

/// `path` relative to `folder`, if it lies below it. Both are from `absolute_path`.
std::optional<std::string> path_below(const fs::path& path, const fs::path& folder);

}  // namespace aerobake::detail
