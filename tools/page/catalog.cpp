#include "page/catalog.hpp"

#include <tbb/parallel_for.h>

#include <deque>
#include <map>
#include <set>

#include "bank/held_bank.hpp"
#include "page/body_details.hpp"
#include "page/upright.hpp"

namespace aerobake::detail {
namespace {

/// Enough to compress well, and few enough that a body opens at once.
constexpr std::size_t bodies_per_chunk = 16;
/// Up to this many bodies of one asset are each shown as fully as an asset.
constexpr std::size_t few_bodies = 4;

class Catalog {
 public:
  Catalog(Document& document, const std::vector<PageAsset>& assets) : document_(document), assets_(assets) {
    for (const PageAsset& asset : assets) body_count_ += asset.contents.bodies.size();
  }

  void add() {
    ReportJson rows = ReportJson::array();
    for (std::size_t i = 0; i < assets_.size(); ++i) rows.push_back(add_asset(i));
    add_details();
    document_.index["assets"] = std::move(rows);
    document_.index["bodies"] = std::move(body_rows_);
    document_.index["winds"] = wind_speeds_json();
  }

 private:
  ReportJson add_asset(std::size_t number) {
    const PageAsset& asset = assets_[number];
    const std::size_t first = bodies_.size();
    if (!asset.contents.bodies.empty()) find_bodies(asset);

    std::size_t bytes = 0;
    std::set<std::string_view> shapes;
    for (std::size_t i = first; i < bodies_.size(); ++i) {
      const BodyEntry& entry = *bodies_[i].entry;
      const BodyReport* report = bodies_[i].report;
      const AskedWeight asked = report != nullptr ? report->asked : AskedWeight();
      const std::uint32_t parent = bodies_[i].body.info().parent;
      const std::size_t own = entry.bytes() - (shapes.insert(entry.shape).second ? 0 : entry.shape.size());
      bytes += own;
      body_rows_.push_back(
          {{"name", entry.name},
           {"asset", number},
           {"node", report != nullptr ? report->node : ""},
           {"mass", json_number(entry.mass)},
           {"density", rounded(asked.density, 7)},
           {"fall", rounded(asked.fall_speed, 7)},
           {"partsDiffer", asked.parts_differ},
           {"parent", parent == no_body ? ReportJson() : ReportJson(first + parent)},
           {"role", name_of(bodies_[i].storage.role)},
           {"model", name_of(bodies_[i].body.info().model)},
           {"bytes", report != nullptr ? report->bytes : own},
           {"error", bodies_[i].fitted() ? ReportJson(rounded(worst(report->errors), 3)) : ReportJson()}});
    }
    for (const WindEntry& wind : asset.contents.winds) bytes += sizeof wind.words[0] * wind.words.size();
    return {{"name", asset.name},
            {"path", asset.globbed},
            {"file", clean_name(asset.file)},
            {"frame", json_frame(to_upright(asset.contents.axes))},
            {"bank", nullptr},
            {"failed", asset.failed},
            {"split", asset.baked != nullptr ? asset.baked->split_reason : ""},
            {"pieces", bodies_.size() - first > 1 && (asset.baked == nullptr || asset.baked->split != "none")},
            {"bytes", asset.baked != nullptr ? asset.baked->bank.size() : bytes},
            {"first", first},
            {"count", bodies_.size() - first},
            {"volumes", asset.contents.winds.size()}};
  }

  /// In the order of the asset's own bank, which is the one that its parents are numbered in.
  void find_bodies(const PageAsset& asset) {
    const Bank& bank = banks_.emplace_back(write_bank(asset.contents)).bank();
    const std::size_t first = bodies_.size();
    bodies_.resize(first + bank.body_count());
    for (const BodyEntry& entry : asset.contents.bodies) {
      const Body body = bank.find(entry.name);
      const bool piece =
          !entry.parent.empty() || entry.is_node || (asset.contents.bodies.size() > few_bodies && entry.facets.empty());
      bodies_[first + body.index()] = {body, inspect_body(bank, body.index()), asset.contents.axes, &entry,
                                       &fidelity_among(piece ? body_count_ : assets_.size())};
    }
    if (asset.baked == nullptr) {
      if (bank.body_count() == 1 && !asset.preview.empty()) bodies_[first].preview = asset.preview.data();
      return;
    }
    std::map<std::string_view, const BodyPreview*> previews;
    for (const BodyPreview& preview : asset.preview) previews[preview.node] = &preview;
    for (const BodyReport& report : asset.baked->bodies) {
      PageBody& body = bodies_[first + bank.find(report.name).index()];
      body.report = &report;
      if (const auto found = previews.find(report.node); found != previews.end()) body.preview = found->second;
    }
  }

  void add_details() {
    std::vector<std::string> chunks((bodies_.size() + bodies_per_chunk - 1) / bodies_per_chunk);
    tbb::parallel_for(std::size_t{0}, chunks.size(), [&](std::size_t c) {
      Chunk chunk;
      ReportJson details = ReportJson::array();
      for (std::size_t i = c * bodies_per_chunk; i < std::min(bodies_.size(), (c + 1) * bodies_per_chunk); ++i)
        details.push_back(body_details(bodies_[i], chunk));
      chunks[c] = chunk.encode(details);
    });
    ReportJson numbers = ReportJson::array();
    for (std::string& chunk : chunks) numbers.push_back(document_.add(std::move(chunk)));
    document_.index["details"] = {{"size", bodies_per_chunk}, {"chunks", std::move(numbers)}};
  }

  Document& document_;
  const std::vector<PageAsset>& assets_;
  std::size_t body_count_ = 0;
  std::deque<HeldBank> banks_;
  std::vector<PageBody> bodies_;
  ReportJson body_rows_ = ReportJson::array();
};

}  // namespace

void add_catalog(Document& document, const std::vector<PageAsset>& assets) { Catalog(document, assets).add(); }

}  // namespace aerobake::detail
