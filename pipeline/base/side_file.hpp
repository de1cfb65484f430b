#pragma once

#include <vector>

#include "base/bounded_read.hpp"
#include "base/digest.hpp"

namespace aerobake::detail {

/// A file that a source needs, named from the source's folder. One that was looked for in vain counts too, since its
/// arrival changes the result.
struct SideFile {
  std::string path;
  Digest digest;  ///< Zero if it could not be read.

  void fields(auto& visit) { visit(path, digest); }
};
using SideFiles = std::vector<SideFile>;

/// What `SideFile::digest` would be now.
inline Digest side_file_digest(const fs::path& file, std::uint64_t max_bytes) {
  const std::optional<std::string> bytes = try_read_within(file, max_bytes);
  return bytes ? digest_of(*bytes) : Digest();
}

}  // namespace aerobake::detail
