// The line is a socket, which is the worker's standard input.
#include "system/worker_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <csignal>
#include <fstream>
#include <system_error>

namespace aerobake::detail {
namespace {

/// However the parent ends, the system closes its end of the socket. PR_SET_PDEATHSIG would not do: it fires when the
/// thread that started the worker ends, and other threads may still be using it.
void* exit_with_the_parent(void* /*unused*/) {
  pollfd hang_up = {STDIN_FILENO, POLLRDHUP, 0};
  while (poll(&hang_up, 1, -1) <= 0) {
  }
  _exit(0);
}

/// Returns the status that `waitpid` gives.
int kill_and_reap(pid_t process) {
  int status = 0;
  if (process <= 0) return status;
  kill(process, SIGKILL);
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

}  // namespace

struct WorkerProcess::State {
  Descriptor socket;
  pid_t process = 0;
};

WorkerProcess::WorkerProcess(std::vector<std::string> command) : state_(std::make_unique<State>()) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    throw std::system_error(errno, std::generic_category());
  state_->socket = Descriptor(ends[0]);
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
  const int error = posix_spawn(&state_->process, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category());
}

WorkerProcess::~WorkerProcess() { kill_and_reap(state_->process); }

bool WorkerProcess::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    // Without MSG_NOSIGNAL, a worker that has died would kill this process.
    const ssize_t sent = send(state_->socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

WorkerProcess::Reading WorkerProcess::read(void* bytes, std::size_t size, double seconds) const {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  for (double left = seconds; left > 0; left = seconds - std::chrono::duration<double>(Clock::now() - start).count()) {
    pollfd waiting = {state_->socket.get(), POLLIN, 0};
    if (poll(&waiting, 1, static_cast<int>(std::ceil(std::min(left, 3600.0) * 1000))) > 0)
      return state_->socket.read_all(bytes, size) ? Reading::Done : Reading::Ended;
  }
  return Reading::Late;
}

std::string WorkerProcess::stop() {
  const int status = kill_and_reap(std::exchange(state_->process, 0));
  return WIFSIGNALED(status) ? fmt::format("signal {}", WTERMSIG(status))
                             : fmt::format("exit status {}", WEXITSTATUS(status));
}

ParentLine connect_to_parent() {
  const rlimit no_core = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  if (pthread_t watcher = {}; pthread_create(&watcher, nullptr, exit_with_the_parent, nullptr) == 0)
    pthread_detach(watcher);
  return {Descriptor(STDIN_FILENO), Descriptor(dup(STDIN_FILENO))};
}

void limit_own_memory(std::uint64_t bytes) {
  std::uint64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  rlimit limit = {};
  getrlimit(RLIMIT_AS, &limit);
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_max, pages * static_cast<std::uint64_t>(getpagesize()) + bytes);
  setrlimit(RLIMIT_AS, &limit);
}

void limit_own_time(unsigned seconds) { alarm(seconds); }

}  // namespace aerobake::detail
