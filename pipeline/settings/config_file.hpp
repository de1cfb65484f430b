// aerobake.toml: which files of a content tree are baked, and how.
#pragma once

#include <filesystem>

#include "base/digest.hpp"
#include "settings/settings.hpp"
#include "settings/written_glob.hpp"

namespace aerobake::detail {

class TomlValue;

constexpr const char* config_file_name = "aerobake.toml";

struct AssetSettings {
  Settings settings;
  std::string fingerprint;  ///< Equal for equal settings.
};

class Config {
 public:
  /// With no file, everything is baked with the defaults.
  Config() = default;
  static Config load(const std::filesystem::path& file, const ImportLimits& limits = {});
  static Config parse(std::string bytes, const std::string& file, const ImportLimits& limits = {});

  /// Paths are relative to the root. `include` narrows folder scans; `exclude` holds for any input.
  bool includes(std::string_view path) const;
  bool may_include_below(std::string_view folder) const;
  bool excludes(std::string_view path) const;

  /// [defaults], then `flags`, then each matching rule in the file's order.
  AssetSettings settings_for(std::string_view path, std::string_view name, const SettingValues& flags) const;

  /// Relative to the file's folder; empty if not given.
  const std::string& cache() const { return cache_; }
  std::optional<std::uint64_t> cache_size() const { return cache_size_; }
  const Digest& digest() const { return digest_; }
  const std::vector<WrittenGlob>& globs() const { return globs_; }

 private:
  struct Rule {
    std::vector<std::string> assets;  ///< Empty for every asset.
    PartRule part;                    ///< Without globs for the asset as a whole.
  };

  void note_globs(const TomlValue* value, WrittenGlob::Key key, const std::vector<std::string>& assets = {});

  std::vector<WrittenGlob> globs_;
  std::vector<std::string> include_;
  std::vector<std::string> exclude_;
  std::string cache_;
  std::optional<std::uint64_t> cache_size_;
  Digest digest_;
  SettingValues defaults_;
  std::vector<Rule> rules_;
};

/// The commented file that `aerobake init` writes.
std::string config_template();

}  // namespace aerobake::detail
