// Opens and replaces files. A call that gives no descriptor sets `errno`.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "system/descriptor.hpp"
#include "system/paths.hpp"

namespace aerobake::detail {

/// Does not wait for the writer of a pipe.
Descriptor open_to_read(const fs::path& path);
Descriptor open_to_append(const fs::path& path);
/// Waits for its writer.
Descriptor open_pipe(const fs::path& path);

/// Nothing for a folder, a pipe or a device.
std::optional<std::uint64_t> size_of_regular_file(const Descriptor& file);

/// Fills `temporary`, and then gives it the name of `target`, which a reader may have open or mapped. Processes that
/// name the same temporary file take turns, and reuse one that a kill left behind.
std::error_code write_and_rename(const fs::path& temporary, const fs::path& target, std::string_view bytes);

/// True if the disk, a quota or a limit on the size of files is used up.
bool is_out_of_space(const std::error_code& error);

}  // namespace aerobake::detail
