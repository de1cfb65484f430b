#include "batch/watch.hpp"

#include <chrono>
#include <thread>

#include "base/text.hpp"

namespace aerobake::detail {

SourceWatcher::SourceWatcher(const InputRequest& inputs) : inputs_(inputs), seen_(look()) {}

SourceWatcher::Stamps SourceWatcher::look() const {
  Stamps stamps;
  try {
    const Inputs inputs = find_inputs(inputs_);
    stamps[""] = inputs.config.digest().hex();
    for (const SourceFile& source : inputs.sources) stamps[source.file] = change_stamp(source.file) + source.relative;
  } catch (const std::exception& error) {
    stamps[""] = error.what();
  }
  for (const fs::path& file : side_files_) stamps.try_emplace(file, change_stamp(file));
  return stamps;
}

void SourceWatcher::learn(const BatchResult& result) {
  for (const AssetOutcome& outcome : result.assets) {
    for (const SideFile& side : outcome.asset.side_files) {
      const fs::path file = absolute_path(outcome.source->file.parent_path() / side.path);
      if (!side_files_.insert(file).second || !seen_.try_emplace(file, change_stamp(file)).second) continue;
      // It was not watched during this bake, so only its bytes tell whether it has changed since it was read.
      if (side_file_digest(file, outcome.source->settings.settings.limits.file_size) != side.digest)
        seen_[file] = "changed";
    }
  }
}

void SourceWatcher::wait() {
  using Clock = std::chrono::steady_clock;
  for (Stamps last = seen_;;) {
    const Clock::time_point start = Clock::now();
    Stamps now = look();
    if (now != seen_ && now == last) {
      seen_ = std::move(now);
      return;
    }
    last = std::move(now);
    // A large tree takes at most a fifth of a core.
    std::this_thread::sleep_for(std::max<Clock::duration>(std::chrono::milliseconds(200), 4 * (Clock::now() - start)));
  }
}

}  // namespace aerobake::detail
