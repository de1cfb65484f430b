#include "batch/one_bank.hpp"

#include <algorithm>
#include <map>

#include "bank/bank_contents.hpp"
#include "base/wire.hpp"

namespace aerobake::detail {
namespace {

/// A bank does not tell whether `timber/cup` is a node of timber.glb or the file timber/cup.stl. Where the names of
/// sources nest like that, the cache keeps a list of these under the bank's digest.
struct EntrySource {
  std::string entry;
  bool wind = false;
  std::string source;  ///< Its `relative`.

  void fields(auto& visit) { visit(entry, wind, source); }
};

using EntryKey = std::pair<std::string, bool>;

/// Empty at the top.
std::string_view name_above(std::string_view name) {
  const std::size_t slash = name.rfind('/');
  return name.substr(0, slash == std::string_view::npos ? 0 : slash);
}

class OneBank {
 public:
  OneBank(BatchResult& result, const fs::path& output, const Cache* cache, bool fills_cache)
      : result_(result), output_(output), cache_(cache), fills_cache_(fills_cache) {
    for (const AssetOutcome& outcome : result.assets) by_name_.emplace(outcome.source->name, &outcome);
  }

  std::optional<std::string> run() {
    const std::vector<AssetOutcome>& assets = result_.assets;
    const auto failed = [](const AssetOutcome& outcome) { return outcome.problem.has_value(); };
    const auto failures = static_cast<std::size_t>(std::count_if(assets.begin(), assets.end(), failed));
    // Writing it again would give the same bytes, and index its tunnels a second time.
    if (assets.size() == 1 && failures == 0) return assets[0].asset.bank;

    for (const AssetOutcome& outcome : assets) {
      if (outcome.problem) continue;
      BankContents contents = read_bank(outcome.asset.bank);
      for (const BodyEntry& body : contents.bodies) {
        (body.is_node ? node_sources_ : sources_).try_emplace({body.name, false}, outcome.source->relative);
      }
      for (const WindEntry& wind : contents.winds) sources_[{wind.name, true}] = outcome.source->relative;
      merger_.add(std::move(contents), display_path(outcome.source->file));
    }
    if (failures > 0 && !keep_failed_assets(failures == assets.size())) return std::nullopt;
    std::string bytes = write_bank(merger_.contents(&result_.notes));
    record_sources(bytes);
    return bytes;
  }

 private:
  /// False if the old bank must stay as it is.
  bool keep_failed_assets(bool all_failed) {
    MappedBank mapped;
    if (mapped.open(output_.string().c_str()) != Status::Ok) return !all_failed;
    BankContents old = read_bank(mapped.bank());
    const std::size_t dropped =
        drop_others(old, {static_cast<const char*>(mapped.bank().data()), mapped.bank().size()});
    // Only a scan of folders shows that a source is gone. A mistyped input must not empty a bank.
    if (all_failed && (old.empty() || dropped == 0 || result_.inputs.folders.empty())) return false;
    if (old.empty()) return true;

    const std::string bank = display_path(output_);
    if (!all_failed && old.axes != merger_.axes()) {
      result_.notes.push_back(fmt::format(
          "{} is left as it was, with the axes {}: the earlier bodies of the files that failed cannot join a bank with "
          "the axes {}; mend or exclude those files",
          bank, axes_text(old.axes), axes_text(merger_.axes())));
      return false;
    }
    merger_.add(std::move(old), bank + ", for a file that failed,");
    result_.notes.push_back(bank + " keeps the earlier bodies of the files that failed");
    return true;
  }

  /// Leaves the entries of the files that failed, and returns the number of the others.
  std::size_t drop_others(BankContents& old, std::string_view bytes) {
    if (const auto record = cache_ != nullptr ? cache_->read({}, digest_of(bytes)) : std::nullopt) {
      for (const EntrySource& known : from_wire<std::vector<EntrySource>>(*record))
        recorded_[{known.entry, known.wind}] = known.source;
    }
    for (const BodyEntry& body : old.bodies) old_parents_[body.name] = body.parent;

    std::map<EntryKey, std::string> kept;
    const auto goes = [&](const std::string& name, bool wind, bool node) {
      const EntryKey top = {wind ? name : whole_of(name), wind};
      const AssetOutcome* owner =
          sources_.contains(top) || (node && node_sources_.contains(top)) ? nullptr : failed_owner(top, node);
      if (owner != nullptr) kept[{name, wind}] = owner->source->relative;
      return owner == nullptr;
    };
    const std::size_t dropped =
        std::erase_if(old.bodies, [&](const BodyEntry& body) { return goes(body.name, false, body.is_node); }) +
        std::erase_if(old.winds, [&](const WindEntry& wind) { return goes(wind.name, true, false); });
    sources_.merge(kept);
    return dropped;
  }

  /// A piece is from the same file as its whole.
  std::string whole_of(std::string name) const {
    for (std::size_t steps = old_parents_.size(); steps > 0 && !old_parents_.at(name).empty(); --steps)
      name = old_parents_.at(name);
    return name;
  }

  /// The failed file that an old entry without a parent came from, if any.
  const AssetOutcome* failed_owner(const EntryKey& entry, bool node) const {
    const auto& [full_name, wind] = entry;
    const auto recorded = recorded_.find(entry);
    for (std::string_view name = full_name; !name.empty(); name = name_above(name)) {
      const auto [first, end] = by_name_.equal_range(name);
      for (auto candidate = first; candidate != end; ++candidate) {
        const SourceFile& source = *candidate->second->source;
        if (source.lost_folder && name != full_name) return candidate->second;
        // A mesh has no wind, and where it has a body of its own name, all its others are pieces or nodes.
        const bool possible = recorded != recorded_.end()
                                  ? recorded->second == source.relative
                                  : is_description(source.file) ||
                                        (!wind && (name == full_name || node || !old_parents_.contains(source.name)));
        if (possible && candidate->second->problem && !source.lost_folder) return candidate->second;
      }
      if (first != end && recorded == recorded_.end()) break;
    }
    return nullptr;
  }

  bool names_nest() const {
    for (const auto& [name, outcome] : by_name_) {
      if (by_name_.count(name) > 1) return true;
      for (std::string_view above = name_above(name); !above.empty(); above = name_above(above)) {
        if (by_name_.contains(above)) return true;
      }
    }
    return false;
  }

  void record_sources(const std::string& bytes) {
    if (!fills_cache_ || !names_nest()) return;
    sources_.merge(node_sources_);
    std::vector<EntrySource> record;
    record.reserve(sources_.size());
    for (const auto& [entry, source] : sources_) record.push_back({entry.first, entry.second, source});
    try {
      cache_->write({}, digest_of(bytes), to_wire(record));
    } catch (const Failure& failure) {
      result_.notes.push_back(std::string("the cache is not being filled: ") + failure.what());
    }
  }

  BatchResult& result_;
  const fs::path& output_;
  const Cache* cache_;
  bool fills_cache_;
  std::multimap<std::string_view, const AssetOutcome*> by_name_;
  std::map<EntryKey, std::string> node_sources_;  ///< Of the new bank's nodes,
  std::map<EntryKey, std::string> sources_;       ///< of its other entries,
  std::map<EntryKey, std::string> recorded_;      ///< and of the old one's, if the cache knows them.
  std::map<std::string, std::string> old_parents_;
  BankMerger merger_;
};

}  // namespace

std::optional<std::string> merge_one_bank(BatchResult& result, const fs::path& output, const Cache* cache,
                                          bool fills_cache) {
  return OneBank(result, output, cache, fills_cache).run();
}

}  // namespace aerobake::detail
