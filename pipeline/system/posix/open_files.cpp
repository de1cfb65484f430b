#include "system/open_files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace aerobake::detail {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

/// A writer that waited for the lock may find that its file was renamed meanwhile.
Descriptor lock_temporary(const fs::path& temporary) {
  for (;;) {
    Descriptor file(open(temporary.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
    if (!file) return file;
    while (flock(file.get(), LOCK_EX) != 0 && errno == EINTR) {
    }
    struct stat held = {};
    struct stat named = {};
    if (fstat(file.get(), &held) != 0) return Descriptor();
    if (stat(temporary.c_str(), &named) != 0 || held.st_ino != named.st_ino) continue;
    if (held.st_size > 0 && ftruncate(file.get(), 0) != 0) return Descriptor();
    return file;
  }
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

std::ptrdiff_t Descriptor::read_some(int number, char* bytes, std::size_t size) { return read(number, bytes, size); }

std::ptrdiff_t Descriptor::write_some(int number, const char* bytes, std::size_t size) {
  return write(number, bytes, size);
}

Descriptor open_to_read(const fs::path& path) {
  return Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
}

Descriptor open_pipe(const fs::path& path) { return Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC)); }

Descriptor open_to_append(const fs::path& path) {
  return Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
}

std::optional<std::uint64_t> size_of_regular_file(const Descriptor& file) {
  struct stat facts = {};
  if (fstat(file.get(), &facts) != 0 || !S_ISREG(facts.st_mode)) return std::nullopt;
  return static_cast<std::uint64_t>(facts.st_size);
}

std::error_code write_and_rename(const fs::path& temporary, const fs::path& target, std::string_view bytes) {
  const Descriptor file = lock_temporary(temporary);
  if (!file) return last_error();
  // Closing a duplicate reports the errors that network file systems defer, and keeps the lock.
  if (file.write_all(bytes.data(), bytes.size()) && close(dup(file.get())) == 0 &&
      rename(temporary.c_str(), target.c_str()) == 0)
    return {};
  const std::error_code error = last_error();
  unlink(temporary.c_str());
  return error;
}

bool is_out_of_space(const std::error_code& error) {
  return error.value() == ENOSPC || error.value() == EDQUOT || error.value() == EFBIG;
}

}  // namespace aerobake::detail
