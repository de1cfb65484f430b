#include "settings/glob.hpp"

#include <fnmatch.h>

#include "base/text.hpp"

namespace aerobake::detail {

bool matches_name(std::string_view pattern, std::string_view name) {
  return pattern == name ||
         fnmatch(std::string(pattern).c_str(), std::string(name).c_str(), FNM_CASEFOLD | FNM_NOESCAPE) == 0;
}

bool matches_body(std::string_view pattern, std::string_view name) {
  return matches_name(pattern, name) || matches_name(pattern, name.substr(name.rfind('/') + 1));
}

namespace {

/// With `open_ended`, more names may follow the path.
bool glob_reaches(std::string_view pattern, std::string_view path, bool open_ended) {
  std::vector<std::string_view> parts = split(pattern, "/\\");
  if (parts.empty()) return false;
  if (parts.size() == 1 && pattern[0] != '/') parts.insert(parts.begin(), "**");
  std::erase(parts, ".");

  // reached[n]: the parts so far can match the path's first n names.
  const std::vector<std::string_view> names = split(path, "/");
  std::vector<char> reached(names.size() + 1, 0);
  reached[0] = 1;
  for (const std::string_view part : parts) {
    if (open_ended && reached.back() != 0) return true;
    if (part == "**") {
      for (std::size_t n = 1; n < reached.size(); ++n) reached[n] |= reached[n - 1];
    } else {
      for (std::size_t n = names.size(); n > 0; --n)
        reached[n] = static_cast<char>(reached[n - 1] != 0 && matches_name(part, names[n - 1]));
      reached[0] = 0;
    }
  }
  return std::string_view(reached.data(), reached.size()).find('\1') != std::string_view::npos;
}

}  // namespace

bool matches_path(std::string_view pattern, std::string_view path) { return glob_reaches(pattern, path, false); }

bool may_match_below(std::string_view pattern, std::string_view folder) { return glob_reaches(pattern, folder, true); }

}  // namespace aerobake::detail
