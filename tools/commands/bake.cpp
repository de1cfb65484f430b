#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "batch/depfile.hpp"
#include "batch/watch.hpp"
#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "cli/progress.hpp"
#include "commands/commands.hpp"
#include "page/origins.hpp"
#include "page/pages.hpp"
#include "page/watched_page.hpp"
#include "report/bake_report.hpp"

namespace aerobake::detail {
namespace {

std::string flag_of(std::string_view key) {
  std::string flag = "--" + std::string(key);
  std::replace(flag.begin(), flag.end(), '_', '-');
  return flag;
}

Shard shard_in(const std::string& text) {
  const std::vector<std::string_view> parts = split(text, "/");
  const std::int64_t index = parts.size() == 2 ? parse_integer(parts[0]).value_or(0) : 0;
  const std::int64_t count = parts.size() == 2 ? parse_integer(parts[1]).value_or(0) : 0;
  if (index < 1 || index > count)
    fail<Fault::Usage>("--shard: '{}' is no shard; write I/N with I from 1 to N, like 2/4", text);
  return {static_cast<std::uint64_t>(index), static_cast<std::uint64_t>(count)};
}

class BakeCommand : public Command {
 public:
  Usage usage() override {
    const std::string ci = "Build systems and CI";
    std::vector<Option> options = {
        {"inputs", &request_.inputs.inputs, "INPUT",
         "Meshes, *.aero.toml files, folders, or @FILE with one of these a line"},
        {"-o,--output", &output_, "OUT", "One bank if it ends in .aero; otherwise a folder that mirrors the inputs",
         true},
        {"--config", &config_, "FILE", "Settings; by default the aerobake.toml in or above the inputs' folder"},
        {"--root", &root_, "DIR", "Where names start; by default the folder of the settings, or of the input"},
        {"-j,--jobs", &jobs_, "N", "Threads; by default one for each core"},
        {"-q,--quiet", &quiet_, "", "Print only warnings and errors"},
        {"--report", &report_, "FILE", "Write a JSON report of every body's model, reason, bytes and error"},
        {"--html", &html_, "FILE", "Write a page that shows the bodies and the wind, for any browser"},
        {"--watch", &watch_, "", "Bake again whenever a source or the settings change; an open page follows"},
        {"--strict", &request_.strict, "", "A file with warnings fails", false, ci},
        {"--cache", &cache_, "DIR", "The content cache; by default $AEROBAKE_CACHE, or in the user's own caches", false,
         ci},
        {"--cache-size", &cache_size_, "SIZE", "The cache drops what was used longest ago beyond this; 1GiB by default",
         false, ci},
        {"--no-cache", &no_cache_, "", "Neither read nor fill the cache", false, ci},
        {"--check", &request_.check, "", "Write no bank, and exit 1 if one is stale", false, ci},
        {"--prune", &request_.prune, "", "Remove outputs whose source is gone", false, ci},
        {"--depfile", &depfile_, "FILE", "Write what the output depends on, for Make and Ninja", false, ci},
        {"--shard", &shard_, "I/N", "Bake only the I-th of N shares of the inputs", false, ci},
        {"--cases", &cases_, "DIR", "Where OpenFOAM's cases and results are kept; by default in the cache", false, ci},
        {"--write-cases", &request_.write_cases, "", "Write the cases for a cluster's scheduler, and do not run them",
         false, ci}};
    for (const SettingKey& key : setting_keys()) {
      options.push_back({flag_of(key.name), &settings_[std::string(key.name)], std::string(key.form),
                         std::string(key.help), false, key.scope == SettingKey::Scope::Limit ? "Limits" : "Settings"});
    }
    return {"bake",
            "Bake meshes and descriptions into banks",
            options,
            {"aerobake bake crate.fbx -o crate.aero", "aerobake bake scan.stl --unit mm --up z -o scan.aero",
             "aerobake bake content -o baked --strict --report report.json",
             "aerobake bake content -o props.aero --html props.html --watch",
             "aerobake bake content --shard 2/4 -o part2.aero"}};
  }

  int run() override {
    complete_request();
    if (!watch_) return bake().exit_status();
    for (SourceWatcher watcher(request_.inputs);; watcher.wait()) {
      try {
        watcher.learn(bake());
      } catch (const std::exception& error) {
        print_error(error.what());
      }
      if (!quiet_) print_status("watching for changes; stop with Ctrl-C");
    }
  }

 private:
  BatchResult bake() {
    Progress progress(quiet_);
    BatchObserver observer = {[&](std::size_t count) { progress.start(count); },
                              [&](const AssetOutcome& outcome) { progress.report(outcome); },
                              [&](const std::string& line) { progress.tell(line); }};
    std::vector<AssetPreview> previews;
    if (html_) gather_previews(observer, previews);
    BatchResult result;
    try {
      result = run_batch(request_, observer);
    } catch (const Failure& failure) {
      // An earlier run's reports would still say that all is well.
      result.problems.push_back({failure.fault(), failure.what()});
      print_error(failure.what());
      write_reports(result, {});
      return result;
    }
    progress.finish(result, request_);
    note_origins(request_, result);
    write_reports(result, std::move(previews));
    if (depfile_ && !request_.check) {
      std::vector<fs::path> written;
      for (const OptionalText& path : {output_, depfile_, report_, html_}) {
        if (path) written.push_back(absolute_path(*path));
      }
      for (const std::string& warning : write_depfile(*depfile_, request_.output, result, written))
        print_warning(warning);
    }
    return result;
  }

  void write_reports(const BatchResult& result, std::vector<AssetPreview> previews) {
    if (report_) replace_file(*report_, bake_report(result));
    if (!html_) return;
    std::vector<PageAsset> assets = baked_assets(result, std::move(previews), request_);
    if (watch_) return watched_page_.write(*html_, result, std::move(assets), request_);
    replace_file(*html_, bake_page(result, assets, request_).html());
  }

  void complete_request() {
    for (const auto& [key, value] : settings_) {
      if (!value) continue;
      try {
        Settings().apply({{key, *value}});
      } catch (const Failure& failure) {
        fail<Fault::Usage>("{}{}", flag_of(key), std::string_view(failure.what()).substr(key.size()));
      }
      request_.inputs.flags[key] = key == "table" && !value->empty() ? path_text(absolute_path(*value)) : *value;
    }
    if (output_->empty()) fail<Fault::Usage>("--output is empty; name a bank or a folder");
    if (watch_ && request_.check)
      fail<Fault::Usage>("--check writes no bank, and --watch is for writing them; leave one out");

    request_.output = *output_;
    request_.inputs.config = config_.value_or("");
    request_.inputs.root = root_.value_or("");
    request_.cache = cache_.value_or("");
    if (cache_size_) request_.cache_size = within("--cache-size", [&] { return bytes_in(*cache_size_); });
    request_.cases = cases_.value_or("");
    check_outputs();
    request_.use_cache = !no_cache_;
    request_.touch = depfile_.has_value();
    if (shard_) request_.shard = shard_in(*shard_);
    if (jobs_) {
      const std::int64_t jobs = parse_integer(*jobs_).value_or(-1);
      if (jobs < 0 || jobs > 4096)
        fail<Fault::Usage>("--jobs: '{}' is no number of threads; give 1 to 4096, or 0 for every core", *jobs_);
      request_.jobs = static_cast<int>(jobs);
    }
    request_.worker_command = worker_command();
  }

  void check_outputs() const {
    if (is_bank_path(*output_)) {
      check_output_path("--output", *output_, OutputKind::Bank);
    } else if (is_file(*output_)) {
      fail<Fault::Usage>(
          "--output: '{}' is a file, which the folder of banks would replace; name a folder, or a bank that ends in "
          ".aero",
          *output_);
    }
    if (report_) check_output_path("--report", *report_, OutputKind::Report);
    if (depfile_) check_output_path("--depfile", *depfile_, OutputKind::Depfile);
    if (html_) check_page_path("--html", *html_);
    if (html_ && watch_) check_replaceable(stamp_path(*html_), OutputKind::Page);

    std::set<fs::path> taken;
    for (const OptionalText& path : {output_, report_, depfile_, html_}) {
      if (path && !is_device_path(*path) && !taken.insert(real_path(*path)).second)
        fail<Fault::Usage>("two outputs are both named '{}'; give each a name of its own", *path);
    }
  }

  BatchRequest request_;
  WatchedPage watched_page_;
  std::map<std::string, OptionalText> settings_;
  OptionalText output_, config_, root_, jobs_, report_, html_, cache_, cache_size_, depfile_, shard_, cases_;
  bool no_cache_ = false;
  bool quiet_ = false;
  bool watch_ = false;
};

}  // namespace

std::unique_ptr<Command> make_bake_command() { return std::make_unique<BakeCommand>(); }

}  // namespace aerobake::detail
