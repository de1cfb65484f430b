// Imports in other processes, so that an importer's crash, hang or hunger fails one file and no more.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "import/scene.hpp"

namespace aerobake::detail {

class ImportWorkers {
 public:
  /// `command` starts a program that calls `serve_imports`. Workers start when needed and are reused.
  explicit ImportWorkers(std::vector<std::string> command);
  ImportWorkers(const ImportWorkers&) = delete;
  ImportWorkers& operator=(const ImportWorkers&) = delete;
  ~ImportWorkers();

  /// Like `import_scene`, and safe from many threads.
  Scene import(const std::filesystem::path& file, const ImportLimits& limits, SideFiles* side_files = nullptr);

 private:
  class Worker;
  std::vector<std::string> command_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Worker>> idle_;
};

/// The worker's main loop. It answers its parent until that closes the line.
int serve_imports();

}  // namespace aerobake::detail
