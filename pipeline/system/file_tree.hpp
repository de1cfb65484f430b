// Looks at files and folders, and changes them, at any length of path. Nothing here throws for a file's sake.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "system/paths.hpp"

namespace aerobake::detail {

/// `Unknown` is for a path that may not be looked at.
enum class FileKind : std::uint8_t { Missing, Unknown, File, Folder, Pipe, Device };

/// Follows links, as all of these do unless they say otherwise.
FileKind kind_of_file(const fs::path& path);

inline bool is_file(const fs::path& path) { return kind_of_file(path) == FileKind::File; }
inline bool is_folder(const fs::path& path) { return kind_of_file(path) == FileKind::Folder; }
inline bool is_present(const fs::path& path) { return kind_of_file(path) > FileKind::Unknown; }

/// Whether the path itself is a symbolic link, or a junction on Windows. It may lead nowhere.
bool is_link(const fs::path& path);

/// Nothing for what is not a regular file.
std::optional<std::uint64_t> size_of_file(const fs::path& path);

/// The time of the last write, in the system's own unit.
std::int64_t write_time(const fs::path& file);

/// Text that differs after any change of the file, even one that restores an older time of modification.
std::string change_stamp(const fs::path& file);

/// False if either is missing.
bool are_one_file(const fs::path& a, const fs::path& b);

/// Absolute, with the links followed as far as the path exists.
fs::path real_path(const fs::path& path);

/// The paths of the folder's entries, in no order.
std::vector<fs::path> list_folder(const fs::path& folder, std::error_code& error);

std::error_code make_folders(const fs::path& folder);

/// Fails on Windows, where few users may make links.
std::error_code make_link(const fs::path& link, const fs::path& target);

/// Removes a link, and not its target. A missing file is no error.
std::error_code remove_file(const fs::path& file);

/// Sets the time of the last write to now, where that is allowed.
void touch(const fs::path& file);

}  // namespace aerobake::detail
