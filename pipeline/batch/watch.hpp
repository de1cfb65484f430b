// Waits for a change to anything that a bake reads.
#pragma once

#include <map>
#include <set>

#include "batch/batch.hpp"

namespace aerobake::detail {

/// It asks again and again, since notifications do not reach it from a network drive or from Windows under WSL.
class SourceWatcher {
 public:
  /// Make it before the first bake, so that a change during that counts.
  explicit SourceWatcher(const InputRequest& inputs);

  /// Learns of the side files that the bake read or missed.
  void learn(const BatchResult& result);
  bool has_changes() const { return look() != seen_; }

  /// Returns once something has changed, and has then stayed as it is for a moment.
  void wait();

 private:
  /// What is known of each file. The empty path has the configuration's digest, or why the inputs cannot be listed.
  using Stamps = std::map<fs::path, std::string>;

  Stamps look() const;

  const InputRequest& inputs_;
  std::set<fs::path> side_files_;

  Stamps seen_;
};

}  // namespace aerobake::detail
