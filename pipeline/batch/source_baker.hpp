#pragma once

#include <atomic>

#include "batch/batch.hpp"
#include "batch/cache.hpp"
#include "import/workers.hpp"

namespace aerobake::detail {

/// Gets one source's baked asset, from the cache or by baking it. Safe from many threads.
class SourceBaker {
 public:
  SourceBaker(const BatchRequest& request, const Inputs& inputs, const BatchObserver& observer);

  AssetOutcome bake(const SourceFile& source);

  /// Imports a mesh again, and plans its bodies without baking them.
  AssetPlan plan(const fs::path& file, const Settings& settings);
  /// For the mesh `file`, where a description puts primitives on it.
  Settings hull_settings(const SourceFile& description, const fs::path& file) const;

  /// Null if the run has none.
  const Cache* cache() const { return cache_ ? &*cache_ : nullptr; }
  bool fills_cache() const { return cache_ && !request_.check && !cache_failed_; }

  /// Why the cache could not be written, if it could not. That slows the next run, and fails nothing.
  const std::string& cache_trouble() const { return cache_trouble_; }

 private:
  /// `content` becomes the digest of the bytes that were imported. `tried` gains each side file before it can fail.
  BakedAsset bake_file(const fs::path& file, const std::string& name, Settings settings, Digest& content,
                       SideFiles& tried);
  /// The mesh that a description puts primitives on.
  BakedAsset bake_hull(const SourceFile& description, std::string path, const std::string& name, SideFiles& tried);
  void fill(const SourceFile& source, AssetOutcome& outcome);

  const BatchRequest& request_;
  const Inputs& inputs_;
  std::optional<Cache> cache_;
  CaseFolder cases_;
  ImportWorkers workers_;
  std::atomic<bool> cache_failed_ = false;
  std::string cache_trouble_;
};

}  // namespace aerobake::detail
