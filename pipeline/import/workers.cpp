#include "import/workers.hpp"

#include <algorithm>
#include <system_error>

#include "base/text.hpp"
#include "base/wire.hpp"
#include "import/formats.hpp"
#include "import/import.hpp"
#include "system/worker_process.hpp"

namespace aerobake::detail {
namespace {

struct ImportRequest {
  std::string file;
  ImportLimits limits;

  void fields(auto& visit) { visit(file, limits); }
};

struct ImportReply {
  std::string error;  ///< Empty on success.
  Fault fault = Fault::Input;
  Scene scene;
  SideFiles side_files;

  void fields(auto& visit) { visit(error, fault, scene, side_files); }
};

/// A message is its size, and then its bytes.
std::string_view bytes_of(const std::uint64_t& size) { return {reinterpret_cast<const char*>(&size), sizeof size}; }

constexpr std::uint64_t largest_message = std::uint64_t{1} << 36;

std::string answer(const ImportRequest& request) {
  ImportReply reply;
  try {
    reply.scene = import_scene(request.file, request.limits, &reply.side_files);
    return to_wire(reply);
  } catch (const Failure& failure) {
    reply.error = failure.what();
    reply.fault = failure.fault();
  } catch (const std::bad_alloc&) {
    reply.scene = {};
    reply.error = fmt::format("importing needs more than the limit of {} of memory; {}, or raise --max-import-memory",
                              format_bytes(request.limits.memory), remedy_for_unreadable(request.file));
  } catch (const std::exception& error) {
    reply.error = fmt::format("the importer failed ({}); {}", error.what(), remedy_for_unreadable(request.file));
  }
  return to_wire(reply);
}

}  // namespace

class ImportWorkers::Worker {
 public:
  explicit Worker(std::vector<std::string> command) try : process_(std::move(command)) {
  } catch (const std::system_error& error) {
    fail<Fault::Io>("cannot start an import worker ({}); lower --jobs, or raise the system's limit on processes",
                    error.code().message());
  }

  ImportReply ask(const ImportRequest& request) {
    using Reading = WorkerProcess::Reading;
    std::string message = to_wire(request);
    std::uint64_t size = message.size();
    const bool sent = process_.write(bytes_of(size)) && process_.write(message);
    Reading reading = sent ? process_.read(&size, sizeof size, request.limits.seconds) : Reading::Ended;
    if (reading == Reading::Done && size <= largest_message) {
      message.resize(size);
      reading = process_.read(message.data(), size, request.limits.seconds);
      if (reading == Reading::Done) return from_wire<ImportReply>(message);
    }
    if (reading == Reading::Late) {
      fail("importing took longer than the limit of {} s; {}, or raise --max-import-time", request.limits.seconds,
           remedy_for_unreadable(request.file));
    }
    fail("the importer crashed ({}); {}", process_.stop(), remedy_for_unreadable(request.file));
  }

 private:
  WorkerProcess process_;
};

ImportWorkers::ImportWorkers(std::vector<std::string> command) : command_(std::move(command)) {}

ImportWorkers::~ImportWorkers() = default;

Scene ImportWorkers::import(const std::filesystem::path& file, const ImportLimits& limits, SideFiles* side_files) {
  std::unique_ptr<Worker> worker;
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    worker = std::move(idle_.back());
    idle_.pop_back();
  }
  if (!worker) worker = std::make_unique<Worker>(command_);

  ImportReply reply = worker->ask({file.string(), limits});
  if (side_files != nullptr) side_files->insert(side_files->end(), reply.side_files.begin(), reply.side_files.end());
  // A worker that met a bad file is not reused, in case that file corrupted it.
  if (!reply.error.empty()) throw Failure(reply.fault, reply.error);
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(worker));
  return std::move(reply.scene);
}

int serve_imports() {
  const ParentLine parent = connect_to_parent();
  std::uint64_t memory = 0;
  for (std::uint64_t size = 0; parent.requests.read_all(&size, sizeof size) && size <= largest_message;) {
    std::string message(size, '\0');
    if (!parent.requests.read_all(message.data(), size)) break;
    const auto request = from_wire<ImportRequest>(message);
    if (std::exchange(memory, request.limits.memory) != request.limits.memory) limit_own_memory(memory);
    limit_own_time(static_cast<unsigned>(std::min(request.limits.seconds, 1e6)) + 5);
    message = answer(request);
    limit_own_time(0);
    size = message.size();
    if (!parent.replies.write_all(&size, sizeof size) || !parent.replies.write_all(message.data(), size)) return 1;
  }
  return 0;
}

}  // namespace aerobake::detail
