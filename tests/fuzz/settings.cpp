// aerobake.toml, the values of flags, globs and @lists.
#include "base/text.hpp"
#include "batch/inputs.hpp"
#include "fuzz/targets.hpp"
#include "settings/glob.hpp"

namespace aerobake::detail {
namespace {

void check_config(const std::string& bytes) {
  Config config;
  if (!succeeds([&] { config = Config::parse(bytes, "aerobake.toml"); })) return;
  config.includes("props/fence.obj");
  config.excludes("props/fence.obj");
  // These throw, and so are findings, if a bad value got past the line that could be named.
  check_options(config.settings_for("props/fence.obj", "props/fence", {})
                    .settings.for_part({"Wire", "props/fence/Wire", "Steel"})
                    .body);
}

}  // namespace

void fuzz_settings(const std::string& bytes) {
  check_config(bytes);

  std::string_view rest = bytes;
  const std::string_view first = take_line(rest);
  const std::string_view second = take_line(rest);
  const std::string_view key = setting_keys()[bytes.size() % setting_keys().size()].name;
  succeeds([&] { Settings().apply({{std::string(key), std::string(first)}}); });
  if (matches_path(first, second))
    require(matches_path(first, std::string(second) + "/below"), "a folder's glob matches all below it");

  succeeds([&] {
    for (const fs::path& path : listed_paths(bytes, "/no such folder")) {
      require(path.is_absolute(), "a listed path is absolute");
      require(path.native().find('\0') == std::string::npos, "a listed path is one that the system reads whole");
    }
  });
}

}  // namespace aerobake::detail
