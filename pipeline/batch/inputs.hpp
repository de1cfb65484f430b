// Turns the inputs of a bake (files, folders and @lists) into named sources.
#pragma once

#include "base/files.hpp"
#include "settings/config_file.hpp"

namespace aerobake::detail {

struct SourceFile {
  fs::path file;         ///< Absolute.
  std::string relative;  ///< Below its root. A folder of outputs mirrors it.
  std::string name;      ///< The same without its extension.
  AssetSettings settings;
  std::string globbed = {};  ///< The path that globs are tried on.
  fs::path root = {};
  bool lost_folder = false;  ///< It is a link that leads nowhere, and may have been a folder of sources.
};

/// A 3D file that a scan met and cannot read, and that has no exported twin.
struct UnreadFile {
  std::string name;
  std::string warning;
};

struct Shard {
  std::uint64_t index = 1;  ///< From 1.
  std::uint64_t count = 1;

  /// By a hash of the name, so that adding a file moves no other to a new shard and its cold cache.
  bool holds(const std::string& name) const;
};

struct InputRequest {
  std::vector<std::string> inputs;
  std::string config;  ///< Empty to look for one in and above the inputs' folder.
  std::string root;
  SettingValues flags;
};

struct Inputs {
  std::vector<SourceFile> sources;  ///< Sorted by `relative`, each file once.
  std::vector<UnreadFile> unread;
  Config config;
  std::optional<fs::path> config_file;
  std::vector<fs::path> lists;
  std::vector<fs::path> folders;             ///< All that were scanned.
  std::vector<fs::path> roots;               ///< Those that a whole tree is named from; none for loose files.
  std::vector<std::string> globbed_files;    ///< As globs see them: every source that was met, baked or not,
  std::vector<std::string> globbed_folders;  ///< and the folders that were given.
};

/// A listed file that is missing still becomes a source, so that it fails alone.
Inputs find_inputs(const InputRequest& request);

/// For a mesh that a description names, and that need not be an input itself.
Settings settings_of_mesh(const fs::path& file, const Inputs& inputs, const SettingValues& flags);

/// The path of such a mesh that globs are tried on.
std::string globbed_mesh(const fs::path& file, const Inputs& inputs);

/// A source's name: its path without the extension, or without `.aero.toml`.
std::string without_extension(const std::string& path);

/// The absolute paths that the text of an @list in `folder` names.
std::vector<fs::path> listed_paths(std::string bytes, const fs::path& folder, const ImportLimits& limits = {});

bool is_description(const fs::path& file);

/// Whether a scan of a folder takes this file.
bool is_source_file(const fs::path& file);

}  // namespace aerobake::detail
