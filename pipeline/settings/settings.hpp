// Everything that decides how one file is baked. One list of keys serves flags, TOML and the cache.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aerobake/bank.hpp"
#include "settings/body_options.hpp"
#include "settings/limits.hpp"

namespace aerobake::detail {

enum class Split { Auto, None, Nodes, Islands };
enum class Names { File, Godot, Unreal, Unity };

std::string axes_text(const Axes& axes);

/// Reads a size such as 64KB. Fails as wrong usage.
std::uint64_t bytes_in(std::string_view text);

/// Keys and their values, as typed.
using SettingValues = std::map<std::string, std::string>;

/// A later mass replaces an earlier density too, and the other way round.
void override_values(SettingValues& values, const SettingValues& later);

/// A rule for less than a whole file. Each list that has globs must match.
struct PartRule {
  std::vector<std::string> nodes;
  SettingValues values;
  std::vector<std::string> bodies = {};
  std::vector<std::string> materials = {};
};

/// The names by which rules know a part. No glob matches one that is absent.
struct PartNames {
  std::optional<std::string> node = {};
  std::optional<std::string> body = {};
  std::optional<std::string> material = {};
};

struct Settings {
  std::string asset;  ///< The name that starts those of its bodies.
  BodyOptions body;
  bool skip = false;

  Split split = Split::Auto;
  Names names = Names::File;
  std::optional<double> unit;  ///< Metres in one unit of a file that states none.
  bool z_up = false;
  double scale = 1;
  bool node_frame = false;
  Axes axes = y_up_axes;
  std::uint64_t budget = 0;  ///< 0 for none.
  std::string piece_pattern;
  std::string collider_pattern;
  ImportLimits limits;
  std::vector<PartRule> part_rules;

  /// Fails, as wrong usage, on a value that its key does not take.
  void apply(const SettingValues& values);
  /// With the rules that match a part applied.
  Settings for_part(const PartNames& part) const;
  /// The name in the bank of the body that is called `name` within the asset.
  std::string body_name(const std::string& name) const { return name.empty() ? asset : asset + "/" + name; }
};

struct SettingKey {
  enum class Scope { Node, Asset, Limit };
  std::string_view name;
  Scope scope;
  std::string_view form;     ///< What the value looks like, for --help.
  std::string_view example;  ///< As TOML: the default, where there is one.
  std::string_view help;
  void (*apply)(Settings&, std::string_view);
};

std::span<const SettingKey> setting_keys();

/// Refuses options that are out of range.
void check_options(const BakeOptions& options);

}  // namespace aerobake::detail
