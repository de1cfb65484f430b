// One run of the baker over many files.
#pragma once

#include <functional>
#include <set>

#include "bake/baked_asset.hpp"
#include "base/failure.hpp"
#include "batch/inputs.hpp"
#include "batch/output_kinds.hpp"

namespace aerobake::detail {

struct BatchRequest {
  InputRequest inputs;
  fs::path output;               ///< One bank if it ends in .aero, and otherwise a folder.
  std::string cache;             ///< Empty for the configured or the default folder.
  std::uint64_t cache_size = 0;  ///< 0 for the configured or the default size.
  bool use_cache = true;
  bool check = false;  ///< Write nothing, and only find what is stale.
  bool strict = false;
  bool prune = false;
  bool touch = false;  ///< Give unchanged outputs a new time, as Make expects.
  fs::path cases;      ///< For OpenFOAM; empty for a folder in the cache.
  bool write_cases = false;
  Shard shard;
  int jobs = 0;                             ///< 0 for every core.
  std::vector<std::string> worker_command;  ///< See `ImportWorkers`.
};

struct Problem {
  Fault fault;
  std::string message;
};

struct AssetOutcome {
  const SourceFile* source = nullptr;
  BakedAsset asset;
  std::optional<Problem> problem;
  bool cached = false;
  double seconds = 0;
};

enum class OutputState { Written, Unchanged, Stale };

struct BatchOutput {
  fs::path file;
  OutputState state;
  std::uint64_t bytes;
};

struct BatchTotals {
  std::size_t baked = 0, cached = 0, failed = 0, bodies = 0, warnings = 0;
};

struct BatchResult {
  Inputs inputs;
  std::vector<AssetOutcome> assets;  ///< This shard's, in the order of their sources.
  std::vector<BatchOutput> outputs;
  std::vector<fs::path> orphans;      ///< Outputs whose source is gone.
  std::vector<Problem> problems;      ///< Those that belong to no one asset.
  std::vector<std::string> warnings;  ///< Likewise.
  std::vector<std::string> notes;

  BatchTotals totals() const;
  /// The lists, the configuration, the sources and their side files, with those that were looked for and missed.
  std::set<fs::path> files_read() const;
  /// 0, or the gravest fault.
  int exit_status() const;
};

class SourceBaker;

struct BatchObserver {
  std::function<void(std::size_t count)> on_start;
  /// Called for one asset at a time, from any thread.
  std::function<void(const AssetOutcome&)> on_asset;
  /// News from inside a long bake, from any thread at any time.
  std::function<void(const std::string&)> on_status;
  /// For more work on a source, with the run's importers and cache. Called right after its bake, for many assets at
  /// once. `index` is its place in `BatchResult::assets`.
  std::function<void(std::size_t index, const AssetOutcome&, SourceBaker&)> after_bake = {};
};

/// Throws only where nothing can be baked at all. A bad file fails itself and keeps its old output.
BatchResult run_batch(const BatchRequest& request, const BatchObserver& observer);

}  // namespace aerobake::detail
