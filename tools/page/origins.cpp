#include "page/origins.hpp"

#include "bank/bank_contents.hpp"
#include "bank/held_bank.hpp"
#include "base/wire.hpp"
#include "batch/cache.hpp"
#include "cli/arguments.hpp"
#include "geometry/axes.hpp"
#include "page/preview/batch_previews.hpp"

namespace aerobake::detail {
namespace {

struct OriginFile {
  std::string name, path, root;

  void fields(auto& visit) { visit(name, path, root); }
};

struct Origin {
  std::string config;
  std::vector<std::string> flags;  ///< Each key, and then its value.
  std::vector<OriginFile> files;

  void fields(auto& visit) { visit(config, flags, files); }
};

Digest origin_key(std::string_view bank) { return digest_of(to_wire(std::string("origin"), digest_of(bank))); }

OriginFile origin_of(const SourceFile& source) { return {source.name, path_text(source.file), path_text(source.root)}; }

Origin origin_in(const Bank& bank, const std::string& source) {
  if (source.empty()) {
    const fs::path folder = default_cache_folder();
    const std::string_view bytes(static_cast<const char*>(bank.data()), bank.size());
    const auto noted = folder.empty() ? std::nullopt : Cache(folder).read({}, origin_key(bytes));
    return noted ? from_wire<Origin>(*noted) : Origin();
  }
  Origin origin = {"", {"axes", axes_text(bank.axes())}, {}};
  for (const SourceFile& file : find_inputs({{source}, "", "", {}}).sources) origin.files.push_back(origin_of(file));
  return origin;
}

/// What follows the asset's name in the body's. A file that was given alone may have been baked from a folder above.
std::optional<std::string> node_within(const std::string& body, const std::string& asset) {
  const std::size_t start = ("/" + body + "/").find("/" + asset + "/");
  if (start == std::string::npos) return std::nullopt;
  return body.substr(std::min(start + asset.size() + 1, body.size()));
}

std::optional<BodyPreview> mesh_in(const Origin& origin, const OriginFile& file, const std::string& node,
                                   const Body& body) {
  BatchRequest request;
  request.inputs = {{file.path}, origin.config, file.root, {}};
  for (std::size_t i = 0; i + 1 < origin.flags.size(); i += 2)
    request.inputs.flags[origin.flags[i]] = origin.flags[i + 1];
  request.output = "unwritten.aero";
  request.check = true;
  request.worker_command = worker_command();
  BatchObserver observer;
  std::vector<AssetPreview> previews;
  gather_previews(observer, previews);
  const BatchResult result = run_batch(request, observer);
  if (result.assets.at(0).problem) return std::nullopt;

  const dvec3 size = widen(body.info().size);
  const HeldBank held(result.assets[0].asset.bank);
  for (std::uint32_t i = 0; i < held.bank().body_count(); ++i) {
    const Body now = held.bank().body(i);
    if (node_within(now.name(), result.assets[0].source->name) != node) continue;
    if (glm::distance(widen(now.info().size), size) > 1e-3 * glm::length(size)) break;
    for (BodyPreview& preview : previews[0]) {
      if (preview.node == node) return std::move(preview);
    }
  }
  return std::nullopt;
}

}  // namespace

void note_origins(const BatchRequest& request, const BatchResult& result) {
  const fs::path folder = default_cache_folder();
  if (!request.use_cache || request.check || !request.cache.empty() || !result.inputs.config.cache().empty() ||
      folder.empty())
    return;
  const Cache cache(folder);
  Origin origin = {path_text(result.inputs.config_file.value_or("")), {}, {}};
  for (const auto& [key, value] : request.inputs.flags) origin.flags.insert(origin.flags.end(), {key, value});
  const bool one_bank = is_bank_path(request.output);
  try {
    for (const AssetOutcome& outcome : result.assets) {
      if (outcome.problem || outcome.asset.bodies.empty()) continue;
      if (!one_bank) origin.files.clear();
      origin.files.push_back(origin_of(*outcome.source));
      if (!one_bank && !outcome.cached) cache.write({}, origin_key(outcome.asset.bank), to_wire(origin));
    }
    if (one_bank && !result.outputs.empty() && is_file(result.outputs[0].file))
      cache.write({}, origin_key(read_file(result.outputs[0].file)), to_wire(origin));
  } catch (const Failure&) {  // NOLINT(bugprone-empty-catch): the bake has told of a cache that cannot be written
  }
}

std::optional<BodyPreview> find_mesh(const Bank& bank, const Body& body, const std::string& source) {
  const Origin origin = origin_in(bank, source);
  for (const OriginFile& file : origin.files) {
    const std::optional<std::string> node = node_within(body.name(), file.name);
    try {
      if (std::optional<BodyPreview> mesh = node ? mesh_in(origin, file, *node, body) : std::nullopt) return mesh;
    } catch (const Failure&) {  // NOLINT(bugprone-empty-catch): the page says that it has no mesh
    }
  }
  return std::nullopt;
}

}  // namespace aerobake::detail
