// How each system spells a path. The baker's text is UTF-8 with forward slashes everywhere.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace aerobake::detail {

/// The baker takes only the spelling of paths from this library. Its operations on files stop at 260 characters on
/// Windows, so file_tree.hpp has them instead.
namespace fs = std::filesystem;

/// In UTF-8 with forward slashes, and with a drive's letter in upper case.
std::string path_text(const fs::path& path);

/// Compares two `path_text`s as the system's usual file system does.
bool same_path_text(std::string_view a, std::string_view b);

/// Makes a path that was read from a file fit for `fs::path`. On Windows, bytes that are not UTF-8 are taken to be in
/// the system's own code page, as old exporters write them.
std::string decode_path(std::string bytes);

/// Absolute and normal, without following links, and with no slash at its end. An empty path is the working folder.
fs::path absolute_path(const fs::path& path);

/// The path that swallows what is written to it.
const char* null_device();

/// Such as /dev/stdout or NUL, which is written to and never replaced, even where it leads to a file.
bool is_device_path(const fs::path& path);

/// Such as `aux.aero` on Windows, which takes it for a device whatever its extension.
bool is_reserved_name(const fs::path& path);

/// Where this user's programs keep their caches. Empty if the environment does not say.
fs::path user_cache_folder();

}  // namespace aerobake::detail
