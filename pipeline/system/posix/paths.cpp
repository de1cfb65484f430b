#include "system/paths.hpp"

#include <cstdlib>

namespace aerobake::detail {

std::string path_text(const fs::path& path) { return path.native(); }

bool same_path_text(std::string_view a, std::string_view b) { return a == b; }

std::string decode_path(std::string bytes) { return bytes; }

fs::path absolute_path(const fs::path& path) {
  const fs::path normal = fs::absolute(path.empty() ? fs::path(".") : path).lexically_normal();
  return normal.has_filename() || !normal.has_relative_path() ? normal : normal.parent_path();
}

const char* null_device() { return "/dev/null"; }

bool is_device_path(const fs::path& path) {
  std::error_code ignored;
  return path.native().starts_with("/dev/") && !fs::is_regular_file(fs::symlink_status(path, ignored));
}

bool is_reserved_name(const fs::path& /*path*/) { return false; }

fs::path user_cache_folder() {
  for (const auto& [variable, below] : {std::pair("XDG_CACHE_HOME", ""), std::pair("HOME", ".cache")}) {
    const char* value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
    if (value != nullptr && *value != '\0') return fs::path(value) / below;
  }
  return {};
}

}  // namespace aerobake::detail
