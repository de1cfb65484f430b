// The page of a bake: what was baked, what went wrong, and what the banks hold after that.
#include <set>

#include "cli/arguments.hpp"
#include "page/pages.hpp"

namespace aerobake::detail {
namespace {

fs::path bank_of(const SourceFile& source, const BatchRequest& request) {
  return is_bank_path(request.output) ? request.output : request.output / (source.relative + ".aero");
}

BankContents bank_on_disk(const fs::path& file, std::uint64_t& bytes) {
  MappedBank mapped;
  if (!is_file(file) || mapped.open(file.string().c_str()) != Status::Ok) return {};
  bytes += mapped.bank().size();
  return read_bank(mapped.bank());
}

/// A failure keeps earlier bodies, or the whole earlier bank. So the banks themselves are counted.
ReportJson held_json(const BatchResult& result, const BatchRequest& request) {
  std::vector<fs::path> files;
  if (is_bank_path(request.output)) files.push_back(request.output);
  for (std::size_t i = 0; i < result.assets.size() && !is_bank_path(request.output); ++i)
    files.push_back(bank_of(*result.assets[i].source, request));
  if (files.empty()) return nullptr;

  std::uint64_t bytes = 0;
  std::size_t bodies = 0;
  std::size_t volumes = 0;
  for (const fs::path& file : files) {
    const BankContents contents = bank_on_disk(file, bytes);
    bodies += contents.bodies.size();
    volumes += contents.winds.size();
  }
  const std::size_t fresh = result.outputs.empty() ? 0 : result.totals().bodies;
  return {{"bytes", bytes}, {"bodies", bodies}, {"volumes", volumes}, {"earlier", bodies - std::min(bodies, fresh)}};
}

/// `first` is the row of the asset's first body.
ReportJson rows_concerned(const std::string& warning, const BakedAsset& baked, const ReportJson& bodies,
                          std::size_t first) {
  std::set<std::string> names;
  for (const BodyReport& body : baked.bodies) {
    if (!body.node.empty() && concerns(warning, body)) names.insert(body.name);
  }
  ReportJson rows = ReportJson::array();
  for (std::size_t row = first; row < first + baked.bodies.size() && !names.empty(); ++row) {
    if (names.contains(bodies[row]["name"])) rows.push_back(row);
  }
  return rows;
}

ReportJson problems_json(const BatchResult& result, const std::vector<PageAsset>& assets, const ReportJson& index) {
  ReportJson problems = ReportJson::array();
  const auto add = [&](const char* level, const ReportJson& asset, const std::string& text) {
    problems.push_back(
        {{"level", level}, {"asset", asset}, {"bodies", ReportJson::array()}, {"text", clean_name(text)}});
  };
  for (const Problem& problem : result.problems) add("failure", nullptr, problem.message);
  for (const BatchOutput& output : result.outputs) {
    if (output.state == OutputState::Stale)
      add("failure", nullptr, display_path(output.file) + ": it is stale; bake again without --check");
  }
  for (const std::string& warning : result.warnings) add("warning", nullptr, warning);
  for (std::size_t i = 0; i < result.assets.size(); ++i) {
    const AssetOutcome& outcome = result.assets[i];
    if (outcome.problem)
      add(outcome.problem->fault == Fault::None ? "warning" : "failure", i, outcome.problem->message);
    for (const std::string& warning : outcome.asset.warnings) {
      add("warning", i, display_path(outcome.source->file) + ": " + warning);
      problems.back()["bodies"] =
          rows_concerned(warning, *assets[i].baked, index["bodies"], index["assets"][i]["first"]);
    }
  }
  return problems;
}

}  // namespace

std::vector<PageAsset> baked_assets(const BatchResult& result, std::vector<AssetPreview> previews,
                                    const BatchRequest& request) {
  std::vector<PageAsset> assets;
  for (std::size_t i = 0; i < result.assets.size(); ++i) {
    const AssetOutcome& outcome = result.assets[i];
    const BakedAsset& baked = outcome.asset;
    PageAsset& asset = assets.emplace_back(clean_name(outcome.source->relative),
                                           baked.bank.empty() ? BankContents() : read_bank(baked.bank));
    asset.baked = &baked;
    asset.globbed = outcome.source->globbed.empty() ? asset.name : outcome.source->globbed;
    asset.file = path_text(bank_of(*outcome.source, request));
    asset.failed = outcome.problem && outcome.problem->fault != Fault::None;
    asset.preview = std::move(previews.at(i));
  }
  return assets;
}

Document bake_page(const BatchResult& result, const std::vector<PageAsset>& assets, const BatchRequest& request) {
  Document document = document_of("bake", path_text(absolute_path(request.output).filename()), assets);
  std::uint64_t bytes = 0;
  for (const BatchOutput& bank : result.outputs) bytes += bank.bytes;
  document.index["bytes"] = bytes;
  document.index["problems"] = problems_json(result, assets, document.index);
  if (result.exit_status() != 0 && !request.check) document.index["held"] = held_json(result, request);
  return document;
}

}  // namespace aerobake::detail
