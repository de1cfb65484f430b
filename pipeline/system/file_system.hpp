// What differs between the file systems of Linux and Windows. A call that fails sets `errno`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "system/descriptor.hpp"

namespace aerobake::detail {

namespace fs = std::filesystem;

/// The path that swallows what is written to it.
const char* null_device();

/// Does not wait for the writer of a pipe.
Descriptor open_to_read(const fs::path& path);
Descriptor open_to_append(const fs::path& path);

/// Nothing for a folder, a pipe or a device.
std::optional<std::uint64_t> size_of_regular_file(const Descriptor& file);

/// Fills `temporary`, and then gives it the name of `target`, which a reader may have open or mapped. Processes that
/// name the same temporary file take turns, and reuse one that a kill left behind.
std::error_code write_and_rename(const fs::path& temporary, const fs::path& target, std::string_view bytes);

/// True if the disk, a quota or a limit on the size of files is used up.
bool is_out_of_space(const std::error_code& error);

/// Such as /dev/stdout or NUL, which is written to and never replaced, even where it leads to a file.
bool is_device_path(const fs::path& path);

/// Such as `aux.aero` on Windows, which takes it for a device whatever its extension.
bool is_reserved_name(const fs::path& path);

/// Text that differs after any change of the file, even one that restores an older time of modification.
std::string change_stamp(const fs::path& file);

/// In UTF-8 with forward slashes, and with a drive's letter in upper case.
std::string path_text(const fs::path& path);

/// Compares two `path_text`s as the system's usual file system does.
bool same_path_text(std::string_view a, std::string_view b);

/// Where this user's programs keep their caches. Empty if the environment does not say.
fs::path user_cache_folder();

}  // namespace aerobake::detail
