#include "base/files.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <thread>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "system/open_files.hpp"
#include "system/process.hpp"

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
      std::this_thread::sleep_for(std::chrono::hours(1));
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

[[noreturn]] void fail_to_write(const fs::path& path, const std::error_code& error) {
  const char* remedy = "check the path and its permissions";
  if (is_out_of_space(error)) remedy = "free some space and run again";
  if (error == std::errc::device_or_resource_busy) remedy = "close the program that holds it";
  fail<Fault::Io>("{}: cannot write ({}); {}", display_path(path), error.message(), remedy);
}

}  // namespace

std::string read_file(const fs::path& path, std::uint64_t max_bytes) {
  const Descriptor file = open_to_read(path);
  if (!file && (errno == ENOENT || errno == ENOTDIR)) fail("no such file; check the path");
  if (!file) fail<Fault::Io>("cannot read ({}); check the file's permissions", error_text(errno));
  const std::optional<std::uint64_t> regular_size = size_of_regular_file(file);
  if (!regular_size) fail("not a regular file; name a file");
  const std::uint64_t size = *regular_size;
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
  if (!is_present(path)) return std::nullopt;
  try {
    return read_file(path);
  } catch (const Failure&) {
    return std::nullopt;
  }
}

void replace_file(const fs::path& path, std::string_view bytes) {
  // A link is written through, and a device such as /dev/stdout is never replaced.
  if (is_device_path(path) || (!is_file(path) && (is_present(path) || is_link(path)))) {
    const Descriptor device = open_to_append(path);
    if (!device || !device.write_all(bytes.data(), bytes.size())) fail_to_write(path, {errno, std::generic_category()});
    return;
  }
  const fs::path target = is_link(path) ? real_path(path) : path;
  if (is_reserved_name(target))
    fail<Fault::Io>("{}: Windows reserves this name for a device; choose another", display_path(path));

  const WriteUnderWay under_way;
  // The name is always the same, so that the next run reuses what a kill left behind.
  const fs::path temporary =
      target.parent_path() / fs::path(".").concat(target.filename().native().substr(0, 240)).concat(".part");
  std::error_code error = write_and_rename(temporary, target, bytes);
  if (error == std::errc::no_such_file_or_directory) {
    error = make_folders(target.parent_path());
    if (!error) error = write_and_rename(temporary, target, bytes);
  }
  if (error) fail_to_write(path, error);
}

void guard_writes_against_signals() { handle_interrupts(on_interrupt); }

std::vector<fs::path> files_below(const fs::path& folder, std::error_code& error) {
  std::vector<fs::path> files;
  for (fs::path& path : list_folder(folder, error)) {
    if (!is_folder(path)) {
      files.push_back(std::move(path));
    } else if (std::error_code inner; !is_link(path)) {
      std::ranges::move(files_below(path, inner), std::back_inserter(files));
      if (!error) error = inner;
    }
  }
  return files;
}

std::optional<std::string> path_below(const fs::path& path, const fs::path& folder) {
  const std::string whole = path_text(path);
  std::string start = path_text(folder);
  if (!start.ends_with('/')) start += '/';
  const std::size_t prefix = start.size();
  if (folder.empty() || whole.size() <= prefix || whole[prefix - 1] != '/' ||
      !same_path_text(std::string_view(whole).substr(0, prefix), start))
    return std::nullopt;
  return whole.substr(prefix);
}

std::string display_path(const fs::path& path) {
  std::error_code ignored;
  return path_below(path, fs::current_path(ignored)).value_or(path_text(path));
}

}  // namespace aerobake::detail
