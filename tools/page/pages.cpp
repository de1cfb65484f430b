#include "page/pages.hpp"

#include <map>
#include <set>

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "page/live_data.hpp"
#include "page/origins.hpp"
#include "page/playback.hpp"
#include "page/web/shell.hpp"
#include "page/wind_scenes.hpp"

namespace aerobake::detail {
namespace {

/// A bank does not say which file a body came from. So each body goes with the whole that it breaks from, and
/// each wind volume with those whose names start alike.
std::vector<PageAsset> assets_in(BankContents contents, const fs::path& file) {
  std::map<std::string, std::string> parents;
  for (const BodyEntry& body : contents.bodies) parents[body.name] = body.parent;
  std::map<std::string, BankContents> groups;
  for (BodyEntry& body : contents.bodies) {
    std::string root = body.name;
    for (std::size_t depth = 0; depth < parents.size() && !parents[root].empty(); ++depth) root = parents[root];
    groups[root].bodies.push_back(std::move(body));
  }
  for (WindEntry& wind : contents.winds) groups[wind.name.substr(0, wind.name.rfind('/'))].winds.push_back(wind);

  std::vector<PageAsset> assets;
  for (auto& [name, group] : groups) {
    group.axes = contents.axes;
    assets.emplace_back(name, std::move(group)).file = path_text(file);
  }
  return assets;
}

}  // namespace

Document document_of(const char* kind, const std::string& title, const std::vector<PageAsset>& assets) {
  Document document(kind, title);
  add_catalog(document, assets);
  add_wind_scenes(document, assets);
  add_live_data(document, assets);
  return document;
}

std::string bank_page(const Bank& bank, const fs::path& file) {
  Document document = document_of("bank", path_text(file.filename()), assets_in(read_bank(bank), file));
  document.index["bytes"] = bank.size();
  return document.html();
}

std::string flight_page(const Recording& recording) {
  std::set<std::string_view> flown;
  for (const Recording::Flyer& flyer : recording.flyers) flown.insert(flyer.body.name());
  std::vector<PageAsset> assets;
  BankContents contents = read_bank(recording.bank);
  for (BodyEntry& body : contents.bodies) {
    if (!flown.contains(body.name)) continue;
    // Alone, a piece has no whole to break from.
    body.parent.clear();
    body.facets.clear();
    PageAsset& asset = assets.emplace_back(body.name, BankContents{contents.axes, {body}});
    asset.file = recording.bank_file;
    const Body flyer = recording.bank.find(body.name);
    if (inspect_body(recording.bank, flyer.index()).law == Law::Authored || recording.flyers.size() > 1) continue;
    if (auto mesh = find_mesh(recording.bank, flyer, recording.source)) {
      asset.preview = {std::move(*mesh)};
    } else if (!recording.source.empty()) {
      print_warning(
          fmt::format("{}: it has no mesh of the name and size of '{}', so the page draws its bounds; name the file "
                      "that it was baked from",
                      recording.source, body.name));
    }
  }
  if (wind_count(recording.wind_bank) > 0)
    assets.emplace_back("wind", BankContents{contents.axes, {}, read_bank(recording.wind_bank).winds}).file =
        recording.wind_bank_file;
  Document document = document_of("flight", recording.title, assets);
  add_playback(document, recording);
  return document.html();
}

void check_page_path(const char* option, const std::string& path) {
  check_output_path(option, path, OutputKind::Page);
  if (page_shell().empty()) {
    fail<Fault::Usage>(
        "{}: '{}' cannot be written, since this aerobake was built without the report page; install esbuild and "
        "three.js (Debian: esbuild libjs-three), and build again with -DAEROBAKE_BUILD_PAGE=ON",
        option, path);
  }
}

}  // namespace aerobake::detail
