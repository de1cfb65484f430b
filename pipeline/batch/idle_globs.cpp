#include "batch/idle_globs.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "settings/glob.hpp"

namespace aerobake::detail {
namespace {

using GlobKey = WrittenGlob::Key;
using PathTest = std::function<bool(const std::string& globbed)>;

bool holds_for_any(const auto& items, const auto& test) { return std::any_of(items.begin(), items.end(), test); }

bool names_asset(const std::string& pattern, const std::string& globbed) {
  return matches_path(pattern, globbed) || matches_path(pattern, without_extension(globbed));
}

/// Looks through the configuration's folder, of which a run may have been given only a part.
class TreeSearch {
 public:
  TreeSearch(PathTest enters, PathTest wanted) : enters_(std::move(enters)), wanted_(std::move(wanted)) {}

  /// Also true if the tree is too large to tell.
  bool may_find(const fs::path& folder, const std::string& prefix = "") {
    const fs::path real = real_path(folder);
    if (!entered_.insert(real).second) return false;
    std::error_code ignored;
    for (const fs::path& entry : list_folder(folder, ignored)) {
      if (++entries_ > most_entries) return true;
      const std::string name = path_text(entry.filename());
      if (name.starts_with('.')) continue;
      const std::string globbed = prefix + clean_name(name);
      if (is_folder(entry) ? enters_(globbed) && may_find(entry, globbed + "/")
                           : is_source_file(entry) && wanted_(globbed))
        return true;
    }
    entered_.erase(real);
    return false;
  }

 private:
  static constexpr std::size_t most_entries = 500'000;

  PathTest enters_;
  PathTest wanted_;
  std::set<fs::path> entered_;
  std::size_t entries_ = 0;
};

class GlobJudge {
 public:
  GlobJudge(const BatchResult& result, const SettingValues& flags) : inputs_(result.inputs), flags_(flags) {
    std::set<const SourceFile*> known;
    for (const AssetOutcome& outcome : result.assets) {
      // A file that only --strict failed has its bank, and its nodes are known.
      if (outcome.asset.bank.empty()) continue;
      known.insert(outcome.source);
      read_.emplace(outcome.source->globbed, Read{&outcome.asset, is_description(outcome.source->file)});
      std::set<std::string> hulls;
      for (const BodyReport& body : outcome.asset.bodies) {
        if (body.hull.empty() || !hulls.insert(body.hull).second) continue;
        read_.emplace(globbed_mesh(absolute_path(outcome.source->file.parent_path() / body.hull), inputs_),
                      Read{&outcome.asset, false});
      }
    }
    for (const SourceFile& source : inputs_.sources) {
      if (known.contains(&source)) continue;
      unread_.push_back(&source);
      unknown_hulls_ = unknown_hulls_ || is_description(source.file);
    }
  }

  bool finds_no_file(const WrittenGlob& glob) const {
    const PathTest matches = [&](const std::string& path) {
      return glob.key == GlobKey::Asset ? names_asset(glob.pattern, path) : matches_path(glob.pattern, path);
    };
    const PathTest reaches = [&](const std::string& folder) {
      return glob.pattern.empty() || may_match_below(glob.pattern, folder);
    };
    return holds_for_any(inputs_.globbed_folders, reaches) && !holds_for_any(inputs_.globbed_files, matches) &&
           !holds_for_any(read_, [&](const auto& file) { return matches(file.first); }) &&
           !TreeSearch(reaches, matches).may_find(inputs_.config_file->parent_path());
  }

  /// A flag speaks of this run alone, and the configuration of its whole tree.
  bool finds_no_node(const WrittenGlob& glob, bool whole_tree) const {
    bool tried = false;
    for (const auto& [path, file] : read_) {
      if (!is_tried_on(glob, path, file.description)) continue;
      if (std::ranges::count(file.asset->matched_globs, glob.mark()) > 0) return false;
      tried = true;
    }
    const auto may_match = [&](const SourceFile* source) {
      return is_tried_on(glob, source->globbed, is_description(source->file));
    };
    if (!tried || holds_for_any(unread_, may_match)) return false;
    if (!whole_tree) return true;

    // A description may name a mesh that no scan takes.
    const auto is_excluded = [&](const std::string& path) { return !unknown_hulls_ && inputs_.config.excludes(path); };
    const PathTest reaches = [&](const std::string& folder) {
      const auto below = [&](const std::string& pattern) { return may_match_below(pattern, folder); };
      return !is_excluded(folder) && (glob.assets.empty() || holds_for_any(glob.assets, below));
    };
    const PathTest left_out = [&](const std::string& path) {
      return !read_.contains(path) && !is_excluded(path) && is_tried_on(glob, path, is_description(path)) &&
             (unknown_hulls_ || (inputs_.config.includes(path) && !settings_of(path).skip));
    };
    return !TreeSearch(reaches, left_out).may_find(inputs_.config_file->parent_path());
  }

 private:
  struct Read {
    const BakedAsset* asset;
    bool description;
  };

  Settings settings_of(const std::string& path) const {
    return inputs_.config.settings_for(path, without_extension(path), flags_).settings;
  }

  bool is_tried_on(const WrittenGlob& glob, const std::string& path, bool description) const {
    const auto names_it = [&](const std::string& pattern) { return names_asset(pattern, path); };
    if (!glob.assets.empty() && !holds_for_any(glob.assets, names_it)) return false;
    if (glob.key == GlobKey::Node || glob.key == GlobKey::Body) return true;
    if (description || glob.key == GlobKey::Material) return !description;
    const Settings settings = settings_of(path);
    return (glob.key == GlobKey::Pieces ? settings.piece_pattern : settings.collider_pattern) == glob.pattern;
  }

  const Inputs& inputs_;
  const SettingValues& flags_;
  std::multimap<std::string, Read> read_;  ///< Sources and their hulls, by their paths for globs.
  std::vector<const SourceFile*> unread_;  ///< They failed, or are another shard's.
  bool unknown_hulls_ = false;
};

}  // namespace

std::vector<std::string> warn_of_idle_globs(const BatchResult& result, const SettingValues& flags) {
  std::vector<WrittenGlob> flagged;
  for (WrittenGlob glob : {WrittenGlob{GlobKey::Pieces, ""}, WrittenGlob{GlobKey::Colliders, ""}}) {
    if (const auto flag = flags.find(glob.key_name()); flag != flags.end()) glob.pattern = flag->second;
    if (!glob.pattern.empty()) flagged.push_back(glob);
  }
  std::vector<std::string> warnings;
  if (result.inputs.config.globs().empty() && flagged.empty()) return warnings;

  const GlobJudge judge(result, flags);
  for (const WrittenGlob& glob : result.inputs.config.globs()) {
    const bool of_files = glob.key == GlobKey::Include || glob.key == GlobKey::Asset;
    if (of_files ? !judge.finds_no_file(glob) : !judge.finds_no_node(glob, true)) continue;
    const char* part = glob.key == GlobKey::Body || glob.key == GlobKey::Material ? glob.key_name() : "node";
    warnings.push_back(
        fmt::format("{}: the {} glob '{}' matches no {}", glob.place, glob.key_name(), glob.pattern,
                    of_files ? "file; correct or remove it (paths start at this file's folder)"
                             : fmt::format("{} of the files that it applies to; correct or remove it", part)));
  }
  for (const WrittenGlob& glob : flagged) {
    if (judge.finds_no_node(glob, false))
      warnings.push_back(fmt::format("--{}: the glob '{}' matches no node; correct it, or leave it out",
                                     glob.key_name(), glob.pattern));
  }
  return warnings;
}

}  // namespace aerobake::detail
