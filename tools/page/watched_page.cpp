#include "page/watched_page.hpp"

#include <map>

namespace aerobake::detail {

void WatchedPage::write(const fs::path& file, const BatchResult& result, std::vector<PageAsset> assets,
                        const BatchRequest& request) {
  if (!assets.empty()) {
    std::map<std::string, std::size_t> earlier;
    for (std::size_t i = 0; i < shown_.size(); ++i) {
      if (!shown_[i].contents.empty()) earlier[shown_[i].name] = i;
    }
    std::vector<std::shared_ptr<const BakedAsset>> bakes;
    for (PageAsset& asset : assets) {
      if (const auto good = earlier.find(asset.name); asset.failed && good != earlier.end()) {
        asset = shown_[good->second];
        asset.failed = true;
        bakes.push_back(bakes_[good->second]);
      } else {
        asset.baked = bakes.emplace_back(std::make_shared<BakedAsset>(*asset.baked)).get();
      }
    }
    shown_ = std::move(assets);
    bakes_ = std::move(bakes);
  }

  Document document = bake_page(result, shown_, request);
  const std::string stamp = digest_of(document.html()).hex();
  document.index["stamp"] = stamp;
  std::string page = document.html();
  const std::string_view policy = "script-src";
  replace_file(file, page.insert(page.find(policy) + policy.size(), " 'self' file:"));
  replace_file(stamp_path(file), fmt::format("globalThis.aerobakeStamp = \"{}\";\n", stamp));
}

}  // namespace aerobake::detail
