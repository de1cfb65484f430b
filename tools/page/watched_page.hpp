// The page of `bake --watch`. An offline page cannot read files, but it can load a script. So it asks the one beside
// it whether it is still the newest.
#pragma once

#include <memory>

#include "page/pages.hpp"

namespace aerobake::detail {

inline fs::path stamp_path(fs::path page) { return page += ".js"; }

/// Shows each asset that fails as it last baked, and all of them so if a bake stops before its files. A typo then
/// costs the reader nothing but the error that tells of it.
class WatchedPage {
 public:
  /// `assets` are those of `baked_assets`.
  void write(const fs::path& file, const BatchResult& result, std::vector<PageAsset> assets,
             const BatchRequest& request);

 private:
  std::vector<PageAsset> shown_;
  std::vector<std::shared_ptr<const BakedAsset>> bakes_;  ///< What each of those points to.
};

}  // namespace aerobake::detail
