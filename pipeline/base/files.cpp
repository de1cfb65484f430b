#include "base/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>

#include "base/descriptor.hpp"
#include "base/failure.hpp"
#include "base/text.hpp"

namespace aerobake::detail {
namespace {

std::atomic<int> writes_under_way{0};
std::atomic<int> pending_signal{0};

void die_of(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void on_interrupt(int signal) {
  pending_signal = signal;
  if (writes_under_way == 0) die_of(signal);
}

class WriteUnderWay {
 public:
  WriteUnderWay() {
    ++writes_under_way;
    // An interrupt is waiting for other writes; start no new one.
    while (pending_signal != 0) {
      finish();
      pause();
      ++writes_under_way;
    }
  }
  WriteUnderWay(const WriteUnderWay&) = delete;
  WriteUnderWay& operator=(const WriteUnderWay&) = delete;
  ~WriteUnderWay() { finish(); }

 private:
  static void finish() {
    if (--writes_under_way == 0 && pending_signal != 0) die_of(pending_signal);
  }
};

std::string error_text(int error) { return std::generic_category().message(error); }

[[noreturn]] void fail_to_write(const fs::path& path, int error) {
  const bool full = error == ENOSPC || error == EDQUOT || error == EFBIG;
  fail<Fault::Io>("{}: cannot write ({}); {}", display_path(path), error_text(error),
                  full ? "free some space and run again" : "check the path and its permissions");
}

/// The temporary name is always the same, so the next run reuses what a kill left behind. The lock keeps
/// writers apart; a writer that waited for it may find that its file was renamed meanwhile.
Descriptor lock_temporary(const fs::path& temporary, const fs::path& path) {
  for (bool made_folder = false;;) {
    Descriptor file(open(temporary.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
    if (!file) {
      if (errno != ENOENT || made_folder) fail_to_write(path, errno);
      std::error_code error;
      fs::create_directories(temporary.parent_path(), error);
      if (error) fail_to_write(path, error.value());
      made_folder = true;
      continue;
    }
    while (flock(file.get(), LOCK_EX) != 0 && errno == EINTR) {
    }
    struct stat held = {};
    struct stat named = {};
    if (fstat(file.get(), &held) != 0) fail_to_write(path, errno);
    if (stat(temporary.c_str(), &named) != 0 || held.st_ino != named.st_ino) continue;
    if (held.st_size > 0 && ftruncate(file.get(), 0) != 0) fail_to_write(path, errno);
    return file;
  }
}

}  // namespace

std::string read_file(const fs::path& path, std::uint64_t max_bytes) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (!file && (errno == ENOENT || errno == ENOTDIR)) fail("no such file; check the path");
  struct stat facts = {};
  if (!file || fstat(file.get(), &facts) != 0) {
    fail<Fault::Io>("cannot read ({}); check the file's permissions", error_text(errno));
  }
  if (!S_ISREG(facts.st_mode)) fail("not a regular file; name a file");
  const auto size = static_cast<std::uint64_t>(facts.st_size);
  if (size > max_bytes) {
    fail("the file has {}, over the limit of {}; export less, or raise --max-file-size", format_bytes(size),
         format_bytes(max_bytes));
  }
  std::string bytes(size, '\0');
  errno = 0;
  if (!file.read_all(bytes.data(), bytes.size())) {
    fail<Fault::Io>("cannot read ({}); run again", errno != 0 ? error_text(errno) : "it shrank meanwhile");
  }
  return bytes;
}

std::optional<std::string> try_read_file(const fs::path& path) {
  if (access(path.c_str(), R_OK) != 0) return std::nullopt;
  try {
    return read_file(path);
  } catch (const Failure&) {
    return std::nullopt;
  }
}

bool is_device_path(const fs::path& path) {
  std::error_code ignored;
  return path.native().starts_with("/dev/") && !fs::is_regular_file(fs::symlink_status(path, ignored));
}

void replace_file(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  fs::path target = path;
  if (const fs::file_status status = fs::symlink_status(path, ignored);
      fs::exists(status) && !fs::is_regular_file(status)) {
    // A link is written through, and a device such as /dev/stdout is never replaced.
    if (!fs::is_regular_file(path, ignored) || is_device_path(path)) {
      const Descriptor device(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
      if (!device || !device.write_all(bytes.data(), bytes.size())) fail_to_write(path, errno);
      return;
    }
    target = fs::canonical(path, ignored);
  }

  const WriteUnderWay under_way;
  const fs::path temporary = target.parent_path() / ("." + target.filename().string().substr(0, 240) + ".part");
  const Descriptor file = lock_temporary(temporary, path);
  // Closing a duplicate reports the errors that network file systems defer, and keeps the lock.
  if (!file.write_all(bytes.data(), bytes.size()) || close(dup(file.get())) != 0 ||
      rename(temporary.c_str(), target.c_str()) != 0) {
    const int error = errno;
    unlink(temporary.c_str());
    fail_to_write(path, error);
  }
}

void guard_writes_against_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, on_interrupt) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);
}

fs::path absolute_path(const fs::path& path) {
  const fs::path normal = fs::absolute(path.empty() ? fs::path(".") : path).lexically_normal();
  return normal.has_filename() || !normal.has_relative_path() ? normal : normal.parent_path();
}

std::optional<std::string> path_below(const fs::path& path, const fs::path& folder) {
  const std::string& whole = path.native();
  const std::size_t prefix = folder.native().size() + (folder.has_relative_path() ? 1 : 0);
  if (whole.size() <= prefix || !whole.starts_with(folder.native()) || whole[prefix - 1] != '/') return std::nullopt;
  return whole.substr(prefix);
}

std::string display_path(const fs::path& path) {
  std::error_code ignored;
  return path_below(path, fs::current_path(ignored)).value_or(path.string());
}

}  // namespace aerobake::detail
