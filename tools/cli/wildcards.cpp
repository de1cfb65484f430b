#include "cli/wildcards.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "settings/glob.hpp"
#include "system/file_tree.hpp"

namespace aerobake::detail {
namespace {

/// Appends the paths that `pattern` matches, of which the first `fixed` characters are taken as they stand.
void add_matches(const std::string& pattern, std::size_t fixed, std::vector<std::string>& matches) {
  const std::size_t wildcard = pattern.find_first_of("*?", fixed);
  if (wildcard == std::string::npos) {
    if (is_present(pattern)) matches.push_back(pattern);
    return;
  }
  const std::string folder = pattern.substr(0, pattern.find_last_of("/:", wildcard) + 1);
  const std::size_t end = std::min(pattern.find('/', wildcard), pattern.size());
  std::string wanted;
  for (const char c : pattern.substr(folder.size(), end - folder.size()))
    wanted += c == '[' ? "[[]" : std::string(1, c);
  std::error_code ignored;
  for (const fs::path& entry : list_folder(absolute_path(folder), ignored)) {
    const std::string name = path_text(entry.filename());
    if ((name.starts_with('.') && !wanted.starts_with('.')) || !matches_name(wanted, name)) continue;
    add_matches(fmt::format("{}{}{}", folder, name, pattern.substr(end)), folder.size() + name.size(), matches);
  }
}

}  // namespace

std::vector<std::string> expand_wildcards(const std::string& argument) {
  std::vector<std::string> matches;
  add_matches(path_text(argument), 0, matches);
  std::ranges::sort(matches);
  return matches.empty() ? std::vector{argument} : matches;
}

}  // namespace aerobake::detail
