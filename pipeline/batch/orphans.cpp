#include "batch/orphans.hpp"
#include "system/open_files.hpp"

#include <algorithm>
#include <iomanip>
#include <set>
#include <sstream>

namespace aerobake::detail {
namespace {

/// Also true where that cannot be told, as below a link that leads nowhere.
bool may_exist(const fs::path& root, const fs::path& relative) {
  fs::path path = root;
  for (auto name = relative.begin(); is_present(path); path /= *name++) {
    if (name == relative.end()) return true;
  }
  return kind_of_file(path) == FileKind::Unknown || is_link(path);
}

/// Each line is a path in quotes, from the folder of outputs.
std::set<fs::path> recorded_roots(const fs::path& output) {
  std::set<fs::path> roots;
  std::istringstream file(try_read_file(roots_file(output)).value_or(""));
  for (std::string root; file >> std::quoted(root);) roots.insert(absolute_path(output / decode_path(root)));
  return roots;
}

/// It appends, so that bakers which share the folder lose none of each other's lines. Where nothing can be written
/// beside the folder, it stays without a list.
void record_root(const fs::path& output, const fs::path& root) {
  std::ostringstream line;
  line << std::quoted(path_text(root.lexically_proximate(output))) << '\n';
  open_to_append(roots_file(output)).write_all(line.view().data(), line.view().size());
}

/// The `relative` of each output's source.
std::vector<std::string> outputs_in(const fs::path& output) {
  std::vector<std::string> found;
  std::error_code ignored;
  for (const fs::path& file : files_below(output, ignored)) {
    const fs::path relative = path_below(file, output).value_or("");
    if (relative.extension() == ".aero" && is_source_file(relative.stem()))
      found.push_back(path_text(relative.parent_path() / relative.stem()));
  }
  return found;
}

}  // namespace

std::vector<fs::path> find_orphans(const Inputs& inputs, const fs::path& output, bool record) {
  if (!is_folder(output)) return {};
  const std::set<fs::path> recorded = recorded_roots(output);
  std::set<fs::path> roots = recorded;
  roots.insert(inputs.roots.begin(), inputs.roots.end());
  std::set<std::string_view> current;
  for (const SourceFile& source : inputs.sources) {
    current.insert(source.relative);
    roots.insert(source.root);
  }

  std::vector<fs::path> orphans;
  for (const std::string& relative : inputs.roots.empty() ? std::vector<std::string>() : outputs_in(output)) {
    const auto has_source = [&](const fs::path& root) { return may_exist(root, relative); };
    if (current.contains(relative) || std::ranges::any_of(roots, has_source)) continue;
    // A folder without a list may have been filled from a root above this run's.
    fs::path above = inputs.roots[0];
    while (recorded.empty() && above.has_relative_path() && !has_source(above)) above = above.parent_path();
    if (has_source(above)) {
      roots.insert(above);
    } else {
      orphans.push_back(output / (relative + ".aero"));
    }
  }
  for (const fs::path& root : roots) {
    if (record && !recorded.contains(root)) record_root(output, root);
  }
  std::sort(orphans.begin(), orphans.end());
  return orphans;
}

}  // namespace aerobake::detail
