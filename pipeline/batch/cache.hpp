// The content cache. An entry is one file, replaced whole, so any number of bakers may share a folder.
// Whatever goes wrong with an entry makes it a miss.
#pragma once

#include "bake/baked_asset.hpp"
#include "batch/inputs.hpp"

namespace aerobake::detail {

constexpr std::uint64_t default_cache_size = std::uint64_t{1} << 30;

class Cache {
 public:
  explicit Cache(fs::path folder);

  /// `content` is the digest of the source's bytes. The side files are checked too.
  std::optional<BakedAsset> find(const SourceFile& source, const Digest& content) const;
  void store(const SourceFile& source, const Digest& content, const BakedAsset& asset) const;

  /// The bytes of an entry, whatever they mean.
  std::optional<std::string> read(const SourceFile& source, const Digest& key) const;
  void write(const SourceFile& source, const Digest& key, std::string payload) const;

  /// Removes the entries that were used longest ago, until the rest have at most `max_bytes`.
  void trim(std::uint64_t max_bytes) const;

  const fs::path& folder() const { return folder_; }

 private:
  Digest full_key(const SourceFile& source, const Digest& content) const;
  fs::path path_of(const Digest& key) const;

  fs::path folder_;
  std::string baker_;
};

/// $AEROBAKE_CACHE, or else `aerobake` in the user's cache folder. Empty if there is neither.
fs::path default_cache_folder();

}  // namespace aerobake::detail
