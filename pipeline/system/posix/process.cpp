#include "system/process.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "system/descriptor.hpp"

namespace aerobake::detail {

void prepare_process() {
#ifdef __GLIBC__
  // Stage after stage takes arrays as large as the mesh. Kept, they need not be faulted in and cleared each time.
  mallopt(M_MMAP_MAX, 0);              // NOLINT(concurrency-mt-unsafe): no thread runs yet
  mallopt(M_TRIM_THRESHOLD, 1 << 30);  // NOLINT(concurrency-mt-unsafe)
#endif
  // A limit on the size of files then gives a write error.
  std::signal(SIGXFSZ, SIG_IGN);
}

void handle_interrupts(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, handler) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

std::filesystem::path own_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

int own_process_number() { return getpid(); }

std::optional<std::size_t> terminal_columns() {
  const char* kind = std::getenv("TERM");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  if (isatty(STDERR_FILENO) == 0 || (kind != nullptr && std::string_view(kind) == "dumb")) return std::nullopt;
  winsize window = {};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 ? window.ws_col : 80;
}

bool shell_expands_wildcards() { return true; }

bool runs_shell_scripts() { return true; }

std::optional<int> run_shell_script(const std::filesystem::path& script, std::string argument) {
  const Descriptor lock(open(script.parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  flock(lock.get(), LOCK_EX);
  std::string shell = "/bin/sh";
  std::string file = script;
  char* const arguments[] = {shell.data(), file.data(), argument.data(), nullptr};
  pid_t process = 0;
  if (posix_spawn(&process, arguments[0], nullptr, nullptr, arguments, environ) != 0) return std::nullopt;
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace aerobake::detail
