#include "settings/glob.hpp"

#include "base/text.hpp"

namespace aerobake::detail {
namespace {

/// Takes one character or one set, such as `[!a-c]`, off the pattern. True if it stands for `c`.
bool take_matching(std::string_view& pattern, unsigned char c) {
  const std::size_t first = pattern.starts_with("[!") || pattern.starts_with("[^") ? 2 : 1;
  const std::size_t end = pattern[0] == '[' ? pattern.find(']', first + 1) : std::string_view::npos;
  const std::string_view whole = pattern;
  const auto at = [&](std::size_t i) { return static_cast<unsigned char>(whole[i]); };
  if (end == std::string_view::npos) {
    pattern.remove_prefix(1);
    return at(0) == '?' || at(0) == c;
  }
  pattern.remove_prefix(end + 1);
  bool found = false;
  for (std::size_t i = first; i < end; ++i) {
    const unsigned char low = at(i);
    if (i + 2 < end && at(i + 1) == '-') i += 2;
    found = found || (low <= c && c <= at(i));
  }
  return found == (first == 1);
}

/// After a mismatch, the last star takes one more character.
bool matches_wildcards(std::string_view pattern, std::string_view name) {
  bool starred = false;
  std::string_view after_star;
  std::string_view from;
  while (!name.empty()) {
    if (pattern.starts_with('*')) {
      starred = true;
      pattern = after_star = pattern.substr(1);
      from = name;
    } else if (!pattern.empty() && take_matching(pattern, static_cast<unsigned char>(name[0]))) {
      name.remove_prefix(1);
    } else if (starred) {
      pattern = after_star;
      name = from = from.substr(1);
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

}  // namespace

bool matches_name(std::string_view pattern, std::string_view name) {
  return pattern == name || matches_wildcards(lower_case(pattern), lower_case(name));
}

bool matches_body(std::string_view pattern, std::string_view name) {
  if (pattern.starts_with('/')) return pattern.substr(1) == name;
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
