#include "batch/batch.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "bake/fall_speed.hpp"
#include "bank/bank_contents.hpp"
#include "base/bounded_read.hpp"
#include "base/text.hpp"
#include "batch/idle_globs.hpp"
#include "batch/one_bank.hpp"
#include "batch/orphans.hpp"
#include "batch/source_baker.hpp"

namespace aerobake::detail {
namespace {

class Batch {
 public:
  Batch(const BatchRequest& request, const BatchObserver& observer)
      : request_(request),
        observer_(observer),
        output_(absolute_path(request.output)),
        one_bank_(is_bank_path(request.output)) {}

  BatchResult run() {
    result_.inputs = find_inputs(request_.inputs);
    std::erase_if(result_.inputs.sources,
                  [&](const SourceFile& source) { return source.lost_folder && !was_folder(source); });
    for (const UnreadFile& unread : result_.inputs.unread) {
      if (request_.shard.holds(unread.name)) result_.warnings.push_back(unread.warning);
    }
    if (result_.inputs.sources.empty()) {
      add_glob_warnings();
      fail("nothing to bake: no mesh or *.aero.toml was found; {}",
           result_.warnings.empty() ? "check the inputs, and the include and exclude globs" : result_.warnings[0]);
    }
    refuse_equal_names();
    for (const SourceFile& source : result_.inputs.sources) {
      // The files of a lost folder were spread over all shards.
      if (source.lost_folder || request_.shard.holds(source.name)) result_.assets.emplace_back().source = &source;
    }
    SourceBaker baker(request_, result_.inputs, observer_);
    bake_all(baker);
    note_level_falls();
    for (const AssetOutcome& outcome : result_.assets) {
      for (const std::string& note : outcome.asset.notes)
        result_.notes.push_back(display_path(outcome.source->file) + ": " + note);
    }
    add_glob_warnings();
    guarded(result_.problems, [&] {
      if (!one_bank_) handle_orphans();
      // Like a file that fails, it leaves the old bank.
      if (request_.strict && !result_.warnings.empty()) fail("the run has warnings, and --strict is set; mend them");
      if (one_bank_) write_one_bank(baker);
    });
    if (baker.cache() != nullptr && !request_.check) baker.cache()->trim(cache_size());
    std::sort(result_.outputs.begin(), result_.outputs.end(),
              [](const BatchOutput& a, const BatchOutput& b) { return path_text(a.file) < path_text(b.file); });
    return std::move(result_);
  }

 private:
  template <class Work>
  static void guarded(std::vector<Problem>& problems, const Work& work) {
    try {
      work();
    } catch (const Failure& failure) {
      problems.push_back({failure.fault(), failure.what()});
    }
  }

  std::uint64_t cache_size() const {
    return request_.cache_size > 0 ? request_.cache_size
                                   : result_.inputs.config.cache_size().value_or(default_cache_size);
  }

  void add_glob_warnings() {
    std::ranges::move(warn_of_idle_globs(result_, request_.inputs.flags), std::back_inserter(result_.warnings));
  }

  /// A link that leads nowhere does not tell what it was. One that is named like a file, as `notes.txt` is, counts as
  /// a folder only if the output has something from below it.
  bool was_folder(const SourceFile& link) const {
    if (!link.file.has_extension()) return true;
    if (!one_bank_) return is_folder(output_ / link.relative);
    MappedBank mapped;
    if (mapped.open(output_.string().c_str()) != Status::Ok) return false;
    const BankContents old = read_bank(mapped.bank());
    const auto is_below = [&](const auto& entry) { return entry.name.starts_with(link.name + "/"); };
    return std::ranges::any_of(old.bodies, is_below) || std::ranges::any_of(old.winds, is_below);
  }

  /// In a folder, crate.obj and crate.fbx may stand side by side. In one bank they may not.
  void refuse_equal_names() const {
    std::map<std::string_view, const SourceFile*> first;
    for (const SourceFile& source : result_.inputs.sources) {
      if (source.lost_folder) continue;
      // A description may share a mesh's name. What it holds is checked when the two are merged.
      const auto [entry, added] =
          first.try_emplace(one_bank_ && !is_description(source.file) ? source.name : source.relative, &source);
      if (added) continue;
      fail("{} and {} both give the name '{}'; rename or exclude one, or choose a --root above both",
           display_path(entry->second->file), display_path(source.file), entry->first);
    }
  }

  void bake_all(SourceBaker& baker) {
    if (observer_.on_start) observer_.on_start(result_.assets.size());
    const int jobs = request_.jobs > 0 ? request_.jobs : tbb::this_task_arena::max_concurrency();
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(jobs));
    tbb::task_arena(jobs).execute([&] {
      // Isolation keeps a thread that waits inside one file from starting another, so memory stays bounded.
      tbb::parallel_for(
          std::size_t{0}, result_.assets.size(),
          [&](std::size_t i) { tbb::this_task_arena::isolate([&] { bake_one(baker, i); }); },
          tbb::simple_partitioner());
    });
    if (!baker.cache_trouble().empty())
      result_.notes.push_back("the cache is not being filled: " + baker.cache_trouble());
  }

  void note_level_falls() {
    std::vector<std::string> remarks;
    for (const AssetOutcome& outcome : result_.assets) {
      if (outcome.cached) continue;
      for (const BodyReport& body : outcome.asset.bodies) {
        if (std::string remark = remark_about(body.fall, body.name); !remark.empty())
          remarks.push_back(std::move(remark));
      }
    }
    if (remarks.empty()) return;
    if (remarks.size() > 1) remarks[0] += fmt::format(" (one of {} such bodies)", remarks.size());
    result_.notes.push_back(remarks[0]);
  }

  void bake_one(SourceBaker& baker, std::size_t index) {
    AssetOutcome& outcome = result_.assets[index];
    outcome = baker.bake(*outcome.source);
    if (observer_.after_bake) observer_.after_bake(index, outcome, baker);
    if (!one_bank_ && !outcome.problem) {
      std::vector<Problem> problems;
      guarded(problems, [&] { deliver(output_ / (outcome.source->relative + ".aero"), outcome.asset.bank); });
      if (!problems.empty()) outcome.problem = problems[0];
    }
    const std::scoped_lock lock(mutex_);
    if (observer_.on_asset) observer_.on_asset(outcome);
  }

  void deliver(const fs::path& file, const std::string& bytes) {
    OutputState state = OutputState::Unchanged;
    if (try_read_within(file, bytes.size()) != bytes) {
      state = request_.check ? OutputState::Stale : OutputState::Written;
      if (!request_.check) {
        check_replaceable(file, OutputKind::Bank);
        replace_file(file, bytes);
      }
    } else if (request_.touch && !request_.check) {
      touch(file);
    }
    const std::scoped_lock lock(mutex_);
    result_.outputs.push_back({file, state, bytes.size()});
  }

  void write_one_bank(const SourceBaker& baker) {
    for (const fs::path& file : result_.files_read()) {
      if (is_bank_path(file) && are_one_file(file, output_))
        fail<Fault::Usage>("--output: '{}' is a file that this run reads; name another", display_path(output_));
    }
    if (const auto bytes = merge_one_bank(result_, output_, baker.cache(), baker.fills_cache()))
      deliver(output_, *bytes);
  }

  void handle_orphans() {
    result_.orphans = find_orphans(result_.inputs, output_, !request_.check);
    if (!request_.prune || request_.check) return;
    for (const fs::path& orphan : result_.orphans) {
      if (const std::error_code error = remove_file(orphan))
        fail<Fault::Io>("{}: cannot remove ({}); check its permissions", display_path(orphan), error.message());
    }
  }

  const BatchRequest& request_;
  const BatchObserver& observer_;
  fs::path output_;
  bool one_bank_;
  BatchResult result_;
  std::mutex mutex_;
};

}  // namespace

BatchTotals BatchResult::totals() const {
  BatchTotals sum;
  sum.warnings = warnings.size();
  for (const AssetOutcome& outcome : assets) {
    if (outcome.problem && outcome.problem->fault == Fault::None) continue;
    ++(outcome.problem ? sum.failed : outcome.cached ? sum.cached : sum.baked);
    sum.bodies += outcome.problem ? 0 : outcome.asset.bodies.size();
    sum.warnings += outcome.asset.warnings.size();
  }
  return sum;
}

std::set<fs::path> BatchResult::files_read() const {
  std::set<fs::path> files(inputs.lists.begin(), inputs.lists.end());
  if (inputs.config_file) files.insert(*inputs.config_file);
  for (const AssetOutcome& outcome : assets) {
    files.insert(outcome.source->file);
    for (const SideFile& side : outcome.asset.side_files)
      files.insert(absolute_path(outcome.source->file.parent_path() / side.path));
  }
  return files;
}

int BatchResult::exit_status() const {
  int status = 0;
  for (const BatchOutput& output : outputs) status = std::max(status, output.state == OutputState::Stale ? 1 : 0);
  for (const AssetOutcome& outcome : assets)
    status = std::max(status, outcome.problem ? static_cast<int>(outcome.problem->fault) : 0);
  for (const Problem& problem : problems) status = std::max(status, static_cast<int>(problem.fault));
  return status;
}

BatchResult run_batch(const BatchRequest& request, const BatchObserver& observer) {
  return Batch(request, observer).run();
}

}  // namespace aerobake::detail
