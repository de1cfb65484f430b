#include "import/workers.hpp"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <chrono>
#include <cmath>
#include <csignal>
#include <cstring>
#include <fstream>

#include "base/descriptor.hpp"
#include "base/text.hpp"
#include "base/wire.hpp"
#include "import/formats.hpp"
#include "import/import.hpp"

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

bool send_message(const Descriptor& socket, const std::string& message) {
  const std::uint64_t size = message.size();
  // Without MSG_NOSIGNAL, a peer that has died would kill this process.
  const auto send_all = [&](std::string_view rest) {
    while (!rest.empty()) {
      const ssize_t sent = send(socket.get(), rest.data(), rest.size(), MSG_NOSIGNAL);
      if (sent < 0 && errno != EINTR) return false;
      if (sent > 0) rest.remove_prefix(static_cast<std::size_t>(sent));
    }
    return true;
  };
  return send_all({reinterpret_cast<const char*>(&size), sizeof size}) && send_all(message);
}

bool receive_message(const Descriptor& socket, std::string& message) {
  std::uint64_t size = 0;
  if (!socket.read_all(&size, sizeof size) || size > (std::uint64_t{1} << 36)) return false;
  message.resize(size);
  return socket.read_all(message.data(), size);
}

/// Allows `bytes` more address space than the process has now.
void limit_memory(std::uint64_t bytes) {
  std::uint64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  rlimit limit = {};
  getrlimit(RLIMIT_AS, &limit);
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_max, pages * static_cast<std::uint64_t>(getpagesize()) + bytes);
  setrlimit(RLIMIT_AS, &limit);
}

/// However the baker ends, the system closes its end of the socket. PR_SET_PDEATHSIG would not do: it fires when the
/// thread that started the worker ends, and other threads may still be using it.
void* exit_with_the_baker(void* /*unused*/) {
  pollfd hang_up = {STDIN_FILENO, POLLRDHUP, 0};
  while (poll(&hang_up, 1, -1) <= 0) {
  }
  _exit(0);
}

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
  explicit Worker(std::vector<std::string> command) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) fail_to_start(errno);
    socket_ = Descriptor(ends[0]);
    const Descriptor far_end(ends[1]);

    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, far_end.get(), STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    const int error = posix_spawn(&process_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) fail_to_start(error);
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { stop(); }

  ImportReply ask(const ImportRequest& request) {
    if (send_message(socket_, to_wire(request)) && !answers_within(request.limits.seconds)) {
      fail("importing took longer than the limit of {} s; {}, or raise --max-import-time", request.limits.seconds,
           remedy_for_unreadable(request.file));
    }
    std::string message;
    if (receive_message(socket_, message)) return from_wire<ImportReply>(message);
    const int status = stop();
    fail("the importer crashed ({}); {}",
         WIFSIGNALED(status) ? fmt::format("signal {}", WTERMSIG(status))
                             : fmt::format("exit status {}", WEXITSTATUS(status)),
         remedy_for_unreadable(request.file));
  }

 private:
  [[noreturn]] static void fail_to_start(int error) {
    fail<Fault::Io>("cannot start an import worker ({}); lower --jobs, or raise the system's limit on processes",
                    std::generic_category().message(error));
  }

  bool answers_within(double seconds) const {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    for (double left = seconds; left > 0;
         left = seconds - std::chrono::duration<double>(Clock::now() - start).count()) {
      pollfd waiting = {socket_.get(), POLLIN, 0};
      if (poll(&waiting, 1, static_cast<int>(std::ceil(std::min(left, 3600.0) * 1000))) > 0) return true;
    }
    return false;
  }

  int stop() {
    int status = 0;
    if (process_ <= 0) return status;
    kill(process_, SIGKILL);
    while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
    }
    process_ = 0;
    return status;
  }

  Descriptor socket_;
  pid_t process_ = 0;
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
  const rlimit no_core = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  const Descriptor socket(STDIN_FILENO);
  if (pthread_t watcher = {}; pthread_create(&watcher, nullptr, exit_with_the_baker, nullptr) == 0)
    pthread_detach(watcher);
  std::uint64_t memory = 0;
  for (std::string message; receive_message(socket, message);) {
    const auto request = from_wire<ImportRequest>(message);
    if (std::exchange(memory, request.limits.memory) != request.limits.memory) limit_memory(memory);
    // Ends a hung worker even if the baker is stopped, or the system had no thread for the watcher.
    alarm(static_cast<unsigned>(std::min(request.limits.seconds, 1e6)) + 5);
    const std::string reply = answer(request);
    alarm(0);
    if (!send_message(socket, reply)) return 1;
  }
  return 0;
}

}  // namespace aerobake::detail
