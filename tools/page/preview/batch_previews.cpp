#include "page/preview/batch_previews.hpp"

#include <map>

#include "base/wire.hpp"
#include "batch/source_baker.hpp"

namespace aerobake::detail {
namespace {

AssetPreview make_preview(SourceBaker& baker, const AssetOutcome& outcome, const Fidelity& fidelity) {
  const SourceFile& source = *outcome.source;
  const auto of_file = [&](const fs::path& file, const Settings& settings) {
    return preview_asset(baker.plan(file, settings), settings.axes, fidelity);
  };
  if (!is_description(source.file)) return of_file(source.file, source.settings.settings);

  AssetPreview preview;
  std::map<fs::path, BodyPreview> hulls;
  for (const BodyReport& body : outcome.asset.bodies) {
    if (body.hull.empty()) continue;
    const fs::path file = absolute_path(source.file.parent_path() / body.hull);
    const auto [hull, added] = hulls.try_emplace(file);
    if (added) hull->second = of_file(file, baker.hull_settings(source, file)).at(0);
    preview.emplace_back(hull->second).node = body.node;
  }
  return preview;
}

Digest preview_key(const AssetOutcome& outcome, const Fidelity& fidelity) {
  const SourceFile& source = *outcome.source;
  const Digest content = digest_of(read_file(source.file, source.settings.settings.limits.file_size));
  std::string key = to_wire(std::string("preview"), content, digest_of(outcome.asset.bank), fidelity.most_bodies);
  for (const SideFile& side : outcome.asset.side_files) key += to_wire(side.digest);
  return digest_of(key);
}

AssetPreview find_or_make_preview(SourceBaker& baker, const AssetOutcome& outcome, const Fidelity& fidelity) {
  AssetPreview preview;
  if (outcome.asset.bodies.empty()) return preview;
  try {
    const Cache* cache = baker.cache();
    if (cache == nullptr) return make_preview(baker, outcome, fidelity);
    const Digest key = preview_key(outcome, fidelity);
    // A source has one entry, which starts with its key, so each save replaces the preview of the last.
    const Digest slot = digest_of("preview");
    const std::string stamp = to_wire(key);
    if (const std::optional<std::string> found = cache->read(*outcome.source, slot); found && found->starts_with(stamp))
      return from_wire<AssetPreview>(std::string_view(*found).substr(stamp.size()));
    preview = make_preview(baker, outcome, fidelity);
    if (baker.fills_cache() && key == preview_key(outcome, fidelity))
      cache->write(*outcome.source, slot, stamp + to_wire(preview));
  } catch (const Failure&) {  // NOLINT(bugprone-empty-catch)
    // The file has changed since its bake, or the cache is full. The page says so of a body that has no mesh.
  } catch (const std::bad_alloc&) {
    preview = {};
  }
  return preview;
}

}  // namespace

void gather_previews(BatchObserver& observer, std::vector<AssetPreview>& previews) {
  observer.on_start = [&previews, earlier = std::move(observer.on_start)](std::size_t count) {
    previews.resize(count);
    if (earlier) earlier(count);
  };
  observer.after_bake = [&previews](std::size_t index, const AssetOutcome& outcome, SourceBaker& baker) {
    previews[index] = find_or_make_preview(baker, outcome, fidelity_among(previews.size()));
  };
}

}  // namespace aerobake::detail
