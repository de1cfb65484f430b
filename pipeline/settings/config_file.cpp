#include "settings/config_file.hpp"

#include <algorithm>

#include "base/bounded_read.hpp"
#include "base/wire.hpp"
#include "settings/glob.hpp"
#include "settings/toml_value.hpp"

namespace aerobake::detail {
namespace {

std::vector<std::string> read_globs(const TomlValue* value) {
  if (value == nullptr) return {};
  if (value->kind() == TomlValue::Kind::Text) return {value->text()};
  std::vector<std::string> globs;
  for (const TomlValue& element : value->elements()) globs.push_back(element.text());
  return globs;
}

const SettingKey* setting_named(std::string_view name) {
  const auto keys = setting_keys();
  const auto found = std::find_if(keys.begin(), keys.end(), [&](const SettingKey& key) { return key.name == name; });
  return found == keys.end() ? nullptr : &*found;
}

SettingValues read_settings(const TomlValue& section, std::vector<std::string_view> known) {
  for (const SettingKey& key : setting_keys()) known.push_back(key.name);
  SettingValues values;
  for (const TomlValue& value : section.members(known)) {
    if (value.key() == "skip") values["skip"] = value.flag() ? "true" : "false";
    const SettingKey* key = setting_named(value.key());
    if (key == nullptr) continue;
    for (const char* part : {"node", "body", "material"}) {
      if (section.find(part) != nullptr && key->scope != SettingKey::Scope::Node)
        value.refuse("'{0}' holds for a whole file and not for a {1}; move it to a rule without '{1}'", value.key(),
                     part);
    }
    const std::string spelled = values[value.key()] = value.spelled();
    within(value.place(), [&] { Settings().apply({{value.key(), spelled}}); });
  }
  within(section.place(), [&] { Settings().apply(values); });
  return values;
}

bool any_matches(const std::vector<std::string>& globs, std::string_view path) {
  return std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) { return matches_path(glob, path); });
}

bool names_parts(const PartRule& rule) {
  return !rule.nodes.empty() || !rule.bodies.empty() || !rule.materials.empty();
}

std::string spell_out(const SettingValues& values) {
  std::string text;
  for (const auto& [key, value] : values) text += fmt::format("{}={}:{};", key, value.size(), value);
  return text;
}

}  // namespace

Config Config::load(const fs::path& file, const ImportLimits& limits) {
  std::string bytes;
  try {
    bytes = TextLimits{limits.file_size, limits.memory}.read(file);
  } catch (const Failure& failure) {
    fail<Fault::Usage>("{}: {}", display_path(file), failure.what());
  }
  Config config = parse(bytes, display_path(file), limits);
  config.digest_ = digest_of(bytes);
  const auto anchor = [&](SettingValues& values) {
    if (const auto csv = values.find("table"); csv != values.end() && !csv->second.empty())
      csv->second = path_text(absolute_path(file.parent_path() / csv->second));
  };
  anchor(config.defaults_);
  for (Rule& rule : config.rules_) anchor(rule.part.values);
  return config;
}

void Config::note_globs(const TomlValue* value, WrittenGlob::Key key, const std::vector<std::string>& assets) {
  if (value == nullptr) return;
  for (const TomlValue& glob : value->kind() == TomlValue::Kind::Array ? value->elements() : std::span(value, 1)) {
    // An empty `pieces` or `colliders` turns an earlier one off.
    if (key < WrittenGlob::Key::Pieces || !glob.spelled().empty())
      globs_.push_back({key, glob.spelled(), glob.place(), assets});
  }
}

Config Config::parse(std::string bytes, const std::string& file, const ImportLimits& limits) {
  const TomlValue root = TomlValue::parse(std::move(bytes), file, Fault::Usage, limits.memory);
  for (const SettingKey& key : setting_keys()) {
    if (const TomlValue* value = root.find(key.name))
      value->refuse("unknown key '{}' at the top level; move it below [defaults]", key.name);
  }
  root.members({"include", "exclude", "cache", "cache_size", "defaults", "rule"});

  Config config;
  config.include_ = read_globs(root.find("include"));
  config.exclude_ = read_globs(root.find("exclude"));
  if (const TomlValue* cache = root.find("cache")) config.cache_ = cache->text();
  if (const TomlValue* size = root.find("cache_size"))
    config.cache_size_ = within(size->place(), [&] { return bytes_in(size->spelled()); });
  config.note_globs(root.find("include"), WrittenGlob::Key::Include);
  if (const TomlValue* defaults = root.find("defaults")) {
    config.defaults_ = read_settings(*defaults, {});
    config.note_globs(defaults->find("pieces"), WrittenGlob::Key::Pieces);
    config.note_globs(defaults->find("colliders"), WrittenGlob::Key::Colliders);
  }
  for (const TomlValue& section : root.sections("rule")) {
    SettingValues values = read_settings(section, {"asset", "node", "body", "material", "skip"});
    const auto globs = [&](const char* key) { return read_globs(section.find(key)); };
    Rule rule = {globs("asset"), {globs("node"), std::move(values), globs("body"), globs("material")}};
    if (rule.assets.empty() && !names_parts(rule.part))
      section.refuse("this rule applies to nothing; give it an 'asset', 'node', 'body' or 'material' glob");
    using Key = WrittenGlob::Key;
    config.note_globs(section.find("asset"), Key::Asset);
    for (const Key key : {Key::Node, Key::Body, Key::Material, Key::Pieces, Key::Colliders})
      config.note_globs(section.find(WrittenGlob{key, ""}.key_name()), key, rule.assets);
    config.rules_.push_back(std::move(rule));
  }
  return config;
}

bool Config::includes(std::string_view path) const { return include_.empty() || any_matches(include_, path); }

bool Config::may_include_below(std::string_view folder) const {
  return include_.empty() ||
         std::ranges::any_of(include_, [&](const std::string& glob) { return may_match_below(glob, folder); });
}

bool Config::excludes(std::string_view path) const { return any_matches(exclude_, path); }

AssetSettings Config::settings_for(std::string_view path, std::string_view name, const SettingValues& flags) const {
  AssetSettings result;
  SettingValues values = defaults_;
  override_values(values, flags);
  for (const Rule& rule : rules_) {
    if (!rule.assets.empty() && !any_matches(rule.assets, path) && !any_matches(rule.assets, name)) continue;
    const PartRule& part = rule.part;
    if (names_parts(part)) {
      result.settings.part_rules.push_back(part);
      result.fingerprint += to_wire(part.nodes, part.bodies, part.materials, spell_out(part.values));
    } else {
      override_values(values, part.values);
    }
  }
  result.settings.apply(values);
  result.fingerprint += spell_out(values);
  return result;
}

std::string config_template() {
  std::string text = R"(# Settings for `aerobake bake`. Bodies are named by their file's path below this folder.
# In globs, * stops at a slash and ** does not; a glob without a slash matches at any depth.

# Which files a scan of a folder takes. Left out, it takes every mesh and every *.aero.toml.
# include = ["props/**", "debris/**"]

# Files and folders that are never baked.
exclude = []

# The content cache, relative to this folder. Left out, it is in the user's cache folder.
# cache = ".aerobake-cache"
# cache_size = "1GiB"

# Flags on the command line override these, and rules override both.
[defaults]
)";
  for (const SettingKey& key : setting_keys())
    text += fmt::format("\n# {}. ({})\n# {} = {}\n", key.help, key.form, key.name, key.example);
  return text + R"(
# A rule takes the same keys, for the assets, nodes, bodies and materials that its globs match. Later rules win.

# [[rule]]
# asset = "scans/**"
# unit = "mm"
# up = "z"

# [[rule]]
# asset = "props/fence*"
# node = "Wire*"
# porosity = 0.8

# [[rule]]
# material = "Leaves*"
# drag_scale = 0.5

# [[rule]]
# node = "*_decal"
# skip = true
)";
}

}  // namespace aerobake::detail
