#include "batch/source_baker.hpp"

#include <algorithm>
#include <chrono>
#include <set>

#include "authoring/description.hpp"
#include "base/bounded_read.hpp"
#include "measured/measured.hpp"
#include "system/process.hpp"

namespace aerobake::detail {

SourceBaker::SourceBaker(const BatchRequest& request, const Inputs& inputs, const BatchObserver& observer)
    : request_(request), inputs_(inputs), workers_(request.worker_command) {
  fs::path folder = request.cache;
  if (folder.empty() && inputs.config_file && !inputs.config.cache().empty())
    folder = inputs.config_file->parent_path() / inputs.config.cache();
  if (folder.empty()) folder = default_cache_folder();
  if (request.use_cache && !folder.empty()) cache_.emplace(absolute_path(folder));

  std::error_code ignored;
  // Cases stay where a failure's log can be read, even without a cache.
  const fs::path fallback =
      cache_ ? cache_->folder() / "openfoam"
             : fs::temp_directory_path(ignored) / fmt::format("aerobake-openfoam-{}", own_process_number());
  cases_ = {absolute_path(request.cases.empty() ? fallback : request.cases), !request.write_cases && !request.check,
            observer.on_status};
}

BakedAsset SourceBaker::bake_file(const fs::path& file, const std::string& name, Settings settings, Digest& content,
                                  SideFiles& tried) {
  Scene scene = workers_.import(file, settings.limits, &tried);
  content = scene.digest;

  settings.body.cases = &cases_;
  AssetPlan plan = plan_bodies(std::move(scene), settings);
  std::set<std::string> tables;
  for (const BodyPlan& body : plan.bodies) {
    const std::string& table = body.options.measurements;
    if (table.empty() || !tables.insert(table).second) continue;
    tried.push_back({table, side_file_digest(table, settings.limits.file_size)});
    check_table_file(table, settings.limits);
  }
  return bake_asset(name, std::move(plan), settings);
}

AssetPlan SourceBaker::plan(const fs::path& file, const Settings& settings) {
  return plan_bodies(workers_.import(file, settings.limits), settings);
}

Settings SourceBaker::hull_settings(const SourceFile& description, const fs::path& file) const {
  // Primitives are placed in the frame of the whole file, and in the description's axes.
  Settings settings = settings_of_mesh(file, inputs_, request_.inputs.flags);
  settings.split = Split::None;
  settings.node_frame = false;
  // The weight is that of the whole body, and so the description's to give.
  settings.body.mass = settings.body.density = settings.body.fall_speed = settings.body.thickness = 0;
  std::erase_if(settings.part_rules, [](const PartRule& rule) { return !rule.bodies.empty(); });
  for (PartRule& rule : settings.part_rules) {
    for (const char* key : {"mass", "density", "fall_speed", "thickness"}) rule.values.erase(key);
  }
  settings.axes = description.settings.settings.axes;
  return settings;
}

BakedAsset SourceBaker::bake_hull(const SourceFile& description, std::string path, const std::string& name,
                                  SideFiles& tried) {
  const fs::path folder = description.file.parent_path();
  if (!is_present(folder / path)) std::replace(path.begin(), path.end(), '\\', '/');
  const fs::path file = absolute_path(folder / path);
  const Settings settings = hull_settings(description, file);
  SideFiles own = {{path_text(file.filename()), side_file_digest(file, settings.limits.file_size)}};
  const auto hand_over = [&] {
    for (const SideFile& side : own)
      tried.push_back({path_text(fs::path(path).parent_path() / side.path), side.digest});
  };
  try {
    Digest content;
    BakedAsset asset = bake_file(file, name, settings, content, own);
    asset.bodies.at(0).hull = path;
    hand_over();
    return asset;
  } catch (...) {
    hand_over();
    throw;
  }
}

void SourceBaker::fill(const SourceFile& source, AssetOutcome& outcome) {
  if (source.lost_folder) fail("the link leads nowhere; restore its target, or delete or exclude the link");
  const Settings& settings = source.settings.settings;
  if (is_description(source.file)) TextLimits{settings.limits.file_size, settings.limits.memory}.check(source.file);
  if (cache_) {
    if (auto found = cache_->find(source, digest_of(read_file(source.file, settings.limits.file_size)))) {
      outcome.asset = std::move(*found);
      outcome.cached = true;
      return;
    }
  }

  // The entry is filed under the bytes that were imported, even if the file has changed since the look-up.
  Digest content;
  SideFiles& tried = outcome.asset.side_files;
  BakedAsset asset;
  if (is_description(source.file)) {
    std::string bytes = read_file(source.file, settings.limits.file_size);
    content = digest_of(bytes);
    asset = bake_description(
        source.name, display_path(source.file), std::move(bytes), settings,
        [&](const std::string& path, const std::string& name) { return bake_hull(source, path, name, tried); });
  } else {
    asset = bake_file(source.file, source.name, settings, content, tried);
  }
  asset.side_files = std::move(tried);
  outcome.asset = std::move(asset);

  try {
    if (cache_ && fills_cache()) cache_->store(source, content, outcome.asset);
  } catch (const Failure& failure) {
    if (!cache_failed_.exchange(true)) cache_trouble_ = failure.what();
  }
}

AssetOutcome SourceBaker::bake(const SourceFile& source) {
  const auto start = std::chrono::steady_clock::now();
  AssetOutcome outcome;
  outcome.source = &source;
  const auto record = [&](Fault fault, const std::string& cause) {
    // A description's faults start with its file and line already.
    const std::string file = display_path(source.file) + ":";
    outcome.problem = {fault, cause.starts_with(file) ? cause : file + " " + cause};
  };
  try {
    fill(source, outcome);
    if (request_.strict && !outcome.asset.warnings.empty())
      record(Fault::Input, "it has warnings, and --strict is set; mend them");
  } catch (const Failure& failure) {
    record(failure.fault() == Fault::None && request_.check ? Fault::Input : failure.fault(), failure.what());
  } catch (const std::bad_alloc&) {
    record(Fault::Input, "there is not enough memory to bake it; export a simpler mesh, or lower --jobs");
  }
  outcome.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return outcome;
}

}  // namespace aerobake::detail
