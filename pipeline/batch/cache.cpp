#include "batch/cache.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "base/bounded_read.hpp"
#include "base/wire.hpp"
#include "build_info.hpp"
#include "import/assimp_reader.hpp"

namespace aerobake::detail {

Cache::Cache(fs::path folder)
    : folder_(std::move(folder)),
      baker_(fmt::format("{} {} {}", baker_version(), baker_fingerprint(), assimp_version())) {}

Digest Cache::full_key(const SourceFile& source, const Digest& content) const {
  return digest_of(to_wire(baker_, source.relative, source.settings.fingerprint, content));
}

fs::path Cache::path_of(const Digest& key) const {
  const std::string hex = key.hex();
  return folder_ / hex.substr(0, 2) / hex.substr(2);
}

// An entry is its full key, its payload's digest, and the payload. With the key, one that was copied or restored
// under another's name is a miss.
std::optional<std::string> Cache::read(const SourceFile& source, const Digest& key) const {
  const Digest full = full_key(source, key);
  const fs::path file = path_of(full);
  if (!is_present(file)) return std::nullopt;
  try {
    if (read_head(file, sizeof full) != to_wire(full)) return std::nullopt;
    // A bank holds at most 2 GiB, and its report is smaller.
    std::string entry = read_file(file, std::uint64_t{4} << 30);
    const std::string header = entry.substr(0, 2 * sizeof full);
    entry.erase(0, header.size());
    if (header != to_wire(full, digest_of(entry))) return std::nullopt;
    // An entry's time is that of its last use.
    touch(file);
    return entry;
  } catch (const Failure&) {
    return std::nullopt;
  }
}

void Cache::write(const SourceFile& source, const Digest& key, std::string payload) const {
  const Digest full = full_key(source, key);
  replace_file(path_of(full), payload.insert(0, to_wire(full, digest_of(payload))));
}

std::optional<BakedAsset> Cache::find(const SourceFile& source, const Digest& content) const {
  const std::optional<std::string> payload = read(source, content);
  if (!payload) return std::nullopt;

  auto asset = from_wire<BakedAsset>(*payload);
  for (const SideFile& side : asset.side_files) {
    if (side_file_digest(source.file.parent_path() / side.path, source.settings.settings.limits.file_size) !=
        side.digest)
      return std::nullopt;
  }
  return asset;
}

void Cache::store(const SourceFile& source, const Digest& content, const BakedAsset& asset) const {
  write(source, content, to_wire(asset));
}

void Cache::trim(std::uint64_t max_bytes) const {
  // The folder may hold the user's files too, so only names that `path_of` gives are looked at.
  const auto listed = [](const fs::path& folder, std::size_t digits) {
    std::error_code ignored;
    std::vector<fs::path> found = list_folder(folder, ignored);
    std::erase_if(found, [&](const fs::path& path) {
      const std::string name = path.filename().string();
      return name.size() != digits || name.find_first_not_of("0123456789abcdef") != std::string::npos;
    });
    return found;
  };
  std::vector<std::tuple<std::int64_t, std::uint64_t, fs::path>> entries;
  std::uint64_t total = 0;
  for (const fs::path& group : listed(folder_, 2)) {
    for (const fs::path& file : listed(group, 30)) {
      const std::optional<std::uint64_t> size = size_of_file(file);
      if (!size) continue;
      entries.emplace_back(write_time(file), *size, file);
      total += *size;
    }
  }
  std::ranges::sort(entries);
  for (const auto& [time, size, file] : entries) {
    if (total <= max_bytes) break;
    std::ignore = remove_file(file);
    total -= size;
  }
}

fs::path default_cache_folder() {
  const char* chosen = std::getenv("AEROBAKE_CACHE");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  if (chosen != nullptr && *chosen != '\0') return chosen;
  const fs::path caches = user_cache_folder();
  return caches.empty() ? caches : caches / "aerobake";
}

}  // namespace aerobake::detail
