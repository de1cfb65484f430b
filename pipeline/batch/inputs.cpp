#include "batch/inputs.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/bounded_read.hpp"
#include "base/digest.hpp"
#include "base/failure.hpp"
#include "base/text.hpp"
#include "import/import.hpp"
#include "system/open_files.hpp"

namespace aerobake::detail {
namespace {

constexpr std::string_view description_suffix = ".aero.toml";
constexpr std::size_t longest_path = 4096;

/// A line of a list is relative to the list's folder or, failing that, to the working folder. It may be in
/// quotes and have backslashes, as Windows tools write it.
fs::path listed_path(std::string_view line, const fs::path& folder) {
  if (line.size() >= 2 && line.front() == '"' && line.back() == '"') line = line.substr(1, line.size() - 2);
  std::string slashed(line);
  std::replace(slashed.begin(), slashed.end(), '\\', '/');
  for (const fs::path& candidate : {folder / line, fs::path(line), folder / slashed, fs::path(slashed)}) {
    if (is_present(candidate)) return absolute_path(candidate);
  }
  return absolute_path(folder / line);
}

std::optional<fs::path> config_above(const std::vector<fs::path>& paths) {
  fs::path folder = is_folder(paths[0]) ? paths[0] : paths[0].parent_path();
  for (const fs::path& path : paths) {
    while (path != folder && !path_below(path, folder) && folder.has_relative_path()) folder = folder.parent_path();
  }
  for (;; folder = folder.parent_path()) {
    if (is_present(folder / config_file_name)) return folder / config_file_name;
    if (!folder.has_relative_path()) return std::nullopt;
  }
}

/// Globs are relative to their own file, wherever names start. `otherwise` serves a file that is not below it.
std::string path_for_globs(const Inputs& inputs, const fs::path& file, const auto& otherwise) {
  if (!inputs.config_file) return {};
  const std::optional<std::string> relative = path_below(file, inputs.config_file->parent_path());
  return clean_name(relative ? *relative : otherwise());
}

AssetSettings settings_at(const Inputs& inputs, const std::string& globbed, const SettingValues& flags) {
  return inputs.config.settings_for(globbed, without_extension(globbed), flags);
}

class InputFinder {
 public:
  explicit InputFinder(const InputRequest& request) : request_(request) {
    // Lists and the configuration are read before any rule is known, so only flags set their limits.
    Settings settings;
    settings.apply(request.flags);
    limits_ = settings.limits;
  }

  Inputs run() {
    std::vector<fs::path> paths = expand_lists();
    choose_root(paths);
    if (request_.inputs.empty()) {
      if (!inputs_.config_file) fail<Fault::Usage>("no input; name a mesh, a folder or an @list, or give --config");
      paths.push_back(root_.value_or(absolute_path({})));
    }

    // Outer folders come first, so that a file's name does not depend on the order of the inputs.
    std::sort(paths.begin(), paths.end());
    const auto files = std::stable_partition(paths.begin(), paths.end(), is_folder);
    for (auto folder = paths.begin(); folder != files; ++folder) {
      if (!root_) inputs_.roots.push_back(*folder);
      inputs_.globbed_folders.push_back(inputs_.config_file && *folder == inputs_.config_file->parent_path()
                                            ? ""
                                            : glob_path(*folder, root_.value_or(*folder)));
      scan(*folder, root_.value_or(*folder));
    }
    for (auto file = files; file != paths.end(); ++file) add(*file, root_.value_or(file->parent_path()), false);

    note_unexported();
    std::sort(inputs_.sources.begin(), inputs_.sources.end(), [](const SourceFile& a, const SourceFile& b) {
      return a.relative != b.relative ? a.relative < b.relative : path_text(a.file) < path_text(b.file);
    });
    return std::move(inputs_);
  }

 private:
  std::vector<fs::path> expand_lists() {
    std::vector<fs::path> paths;
    for (const std::string& input : request_.inputs) {
      if (input.empty()) fail<Fault::Usage>("an input is an empty string; name a mesh, a folder or an @list");
      if (!input.starts_with('@') || is_present(input)) {
        paths.push_back(absolute_path(input));
        continue;
      }
      const fs::path list = absolute_path(input.substr(1));
      const std::vector<fs::path> listed = within(display_path(list), [&] { return read_list(list); });
      paths.insert(paths.end(), listed.begin(), listed.end());
    }
    return paths;
  }

  /// A pipe, as in `@<(git diff --name-only)`, has no folder of its own and nothing that a build could depend on.
  std::vector<fs::path> read_list(const fs::path& list) {
    const TextLimits bounds = {limits_.file_size, limits_.memory};
    if (kind_of_file(list) == FileKind::Pipe) {
      const Descriptor pipe = open_pipe(list);
      if (!pipe) fail<Fault::Io>("cannot read the pipe; check its permissions");
      std::string bytes;
      std::array<char, 1 << 14> chunk = {};
      for (std::ptrdiff_t size = 0; (size = Descriptor::read_some(pipe.get(), chunk.data(), chunk.size())) != 0;) {
        if (size < 0) fail<Fault::Io>("cannot read the pipe to its end; run again");
        bytes.append(chunk.data(), static_cast<std::size_t>(size));
        bounds.check_size(bytes.size());
      }
      return listed_paths(std::move(bytes), absolute_path({}), limits_);
    }
    inputs_.lists.push_back(list);
    return listed_paths(bounds.read(list), list.parent_path(), limits_);
  }

  void choose_root(std::vector<fs::path> paths) {
    if (!request_.root.empty()) {
      root_ = absolute_path(request_.root);
      if (!is_folder(*root_))
        fail<Fault::Usage>("--root {} is not a folder; name the folder where names start", request_.root);
      paths = {*root_};
    }
    if (paths.empty()) paths.push_back(absolute_path({}));
    inputs_.config_file = request_.config.empty() ? config_above(paths) : absolute_path(request_.config);
    if (inputs_.config_file) {
      inputs_.config = Config::load(*inputs_.config_file, limits_);
      if (!root_) root_ = inputs_.config_file->parent_path();
    }
    if (root_) inputs_.roots.push_back(*root_);
  }

  /// Follows links, but not into a folder that the scan is already inside. Hidden entries are left out.
  void scan(const fs::path& folder, const fs::path& root) {
    std::error_code error;
    const fs::path real = real_path(folder);
    if (!entered_.insert(real).second) return;
    inputs_.folders.push_back(folder);
    for (const fs::path& path : list_folder(folder, error)) {
      if (path.filename().string().starts_with('.')) continue;
      if (!is_folder(path)) {
        if (is_source_file(path)) {
          add(path, root, true);
        } else if (needs_export(path)) {
          unexported_.emplace(path, root);
        } else if (!is_present(path)) {
          add_lost_folder(path, root);
        }
      } else if (!inputs_.config.excludes(glob_path(path, root))) {
        scan(path, root);
      }
    }
    if (error)
      fail<Fault::Io>("{}: cannot list the folder ({}); check its permissions, or exclude it", display_path(folder),
                      error.message());
    entered_.erase(real);
  }

  static std::optional<std::string> below(const fs::path& file, const fs::path& root) {
    if (auto relative = path_below(file, root)) return relative;
    return path_below(real_path(file.parent_path()) / file.filename(), real_path(root));
  }

  std::string glob_path(const fs::path& file, const fs::path& root) const {
    return path_for_globs(inputs_, file, [&] { return below(file, root).value_or(""); });
  }

  void add(const fs::path& file, const fs::path& root, bool scanned) {
    const std::optional<std::string> relative = below(file, root);
    if (!relative) {
      fail<Fault::Usage>("{} is not below the root {}, where names start; choose a --root above it", display_path(file),
                         path_text(root));
    }
    const std::string globbed = glob_path(file, root);
    if (inputs_.config_file) inputs_.globbed_files.push_back(globbed);
    stems_.insert(lower_case(file.stem().string()));
    if (inputs_.config.excludes(globbed) || (scanned && !inputs_.config.includes(globbed))) return;
    if (!taken_.insert(path_text(file)).second) return;
    AssetSettings settings = settings_at(inputs_, globbed, request_.flags);
    if (settings.settings.skip) return;
    // Any rule may bear on the meshes that a description names.
    if (is_description(file)) settings.fingerprint += inputs_.config.digest().hex();
    const std::string name = settings.settings.asset = clean_name(without_extension(*relative));
    inputs_.sources.push_back({file, *relative, name, std::move(settings), globbed, root});
  }

  void add_lost_folder(const fs::path& link, const fs::path& root) {
    const std::string globbed = glob_path(link, root);
    const std::optional<std::string> relative = below(link, root);
    if (!relative || inputs_.config.excludes(globbed) || !inputs_.config.may_include_below(globbed) ||
        !taken_.insert(path_text(link)).second)
      return;
    inputs_.sources.push_back({link, *relative, clean_name(*relative), {}, globbed, root, true});
  }

  /// Exports often lie in another folder than their originals, so a twin is any source with the same stem.
  void note_unexported() {
    for (const auto& [file, root] : unexported_) {
      const std::string globbed = glob_path(file, root);
      if (stems_.contains(lower_case(file.stem().string())) || taken_.contains(path_text(file)) ||
          inputs_.config.excludes(globbed) || !inputs_.config.includes(globbed) ||
          settings_at(inputs_, globbed, request_.flags).settings.skip)
        continue;
      inputs_.unread.push_back({without_extension(below(file, root).value_or("")),
                                fmt::format("{}: a scan does not read this format, and no export of that name was "
                                            "found, so it gets no body; export it as glTF, FBX or OBJ, or exclude it",
                                            display_path(file))});
    }
  }

  const InputRequest& request_;
  ImportLimits limits_;
  Inputs inputs_;
  std::optional<fs::path> root_;
  std::set<fs::path> entered_;
  std::set<std::string> taken_;
  std::set<std::string> stems_;              ///< Of every source that was met, in lower case.
  std::map<fs::path, fs::path> unexported_;  ///< With their roots.
};

}  // namespace

std::vector<fs::path> listed_paths(std::string bytes, const fs::path& folder, const ImportLimits& limits) {
  const std::string text = decode_text(std::move(bytes));
  std::uint64_t lines = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = trim(take_line(rest));
    lines += line.empty() || line[0] == '#' ? 0 : 1;
  }
  // Each becomes a source, with its settings and its outcome.
  constexpr std::uint64_t memory_per_line = 2048;
  if (lines > limits.memory / memory_per_line)
    fail("its {} lines {}", lines, over_memory_limit(lines * memory_per_line, limits.memory, "name folders instead"));

  std::vector<fs::path> paths;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = trim(take_line(rest));
    if (line.empty()) continue;
    if (line.find('\0') != std::string_view::npos)
      fail("the list holds NUL bytes; save it as UTF-8 with one path on each line, as `find` does without -print0");
    if (line.size() > longest_path) {
      if (line[0] == '#') continue;
      fail("a line has {}, which is too long for a path; write one path on each line", format_bytes(line.size()));
    }
    const fs::path path = listed_path(decode_path(std::string(line)), folder);
    if (line[0] == '#' && !is_present(path)) continue;
    if (clean_name(line) != line && !is_present(path))
      fail("'{}' is not UTF-8, and names no file; save the list as UTF-8", line);
    paths.push_back(path);
  }
  return paths;
}

bool Shard::holds(const std::string& name) const { return digest_of(name).low % count == index - 1; }

Settings settings_of_mesh(const fs::path& file, const Inputs& inputs, const SettingValues& flags) {
  return settings_at(inputs, globbed_mesh(file, inputs), flags).settings;
}

std::string globbed_mesh(const fs::path& file, const Inputs& inputs) {
  return path_for_globs(inputs, file, [&] { return file.filename().string(); });
}

std::string without_extension(const std::string& path) {
  if (is_description(path)) return path.substr(0, path.size() - description_suffix.size());
  return path.substr(0, path.size() - fs::path(path).extension().string().size());
}

bool is_description(const fs::path& file) {
  return file.string().size() > description_suffix.size() && lower_case(file.string()).ends_with(description_suffix);
}

bool is_source_file(const fs::path& file) { return has_mesh_extension(file) || is_description(file); }

Inputs find_inputs(const InputRequest& request) { return InputFinder(request).run(); }

}  // namespace aerobake::detail
