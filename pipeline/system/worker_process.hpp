// The two ends of the line between a program and a worker process that it has started.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "system/descriptor.hpp"

namespace aerobake::detail {

/// A worker, as its parent sees it. It ends with this object, or with the parent however that ends.
class WorkerProcess {
 public:
  enum class Reading : std::uint8_t { Done, Ended, Late };

  /// Throws `std::system_error` if the program does not start.
  explicit WorkerProcess(std::vector<std::string> command);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  bool write(std::string_view bytes) const;

  /// Waits up to `seconds` for the worker to answer.
  Reading read(void* bytes, std::size_t size, double seconds) const;

  /// Ends the worker if it still runs, and says how it ended, such as "signal 11".
  std::string stop();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct ParentLine {
  Descriptor requests;
  Descriptor replies;
};

/// Makes this process a worker, which crashes without a core file or a dialog.
ParentLine connect_to_parent();

/// Allows this process `bytes` more memory than it has now.
void limit_own_memory(std::uint64_t bytes);

/// Ends this process after that long, even if its parent is stopped. Zero cancels it.
void limit_own_time(unsigned seconds);

}  // namespace aerobake::detail
