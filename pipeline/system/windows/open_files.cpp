#include "system/open_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "system/file_tree.hpp"
#include "system/windows/win32.hpp"

namespace aerobake::detail {
namespace {

constexpr std::size_t largest_transfer = std::size_t{1} << 30;

int errno_of(DWORD error) {
  switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
      return ENOENT;
    case ERROR_DIRECTORY:
      return ENOTDIR;
    case ERROR_ALREADY_EXISTS:
      return EEXIST;
    case ERROR_FILENAME_EXCED_RANGE:
      return ENAMETOOLONG;
    case ERROR_SHARING_VIOLATION:
      return EBUSY;
    case ERROR_DISK_FULL:
      return ENOSPC;
    default:
      return EACCES;
  }
}

bool rename_open_file(const Descriptor& file, const fs::path& target) {
  const std::wstring name = literal_name(target);
  std::vector<FILE_RENAME_INFO> request(2 + name.size() * sizeof(wchar_t) / sizeof(FILE_RENAME_INFO));
  request[0].ReplaceIfExists = TRUE;
  request[0].FileNameLength = static_cast<DWORD>(name.size() * sizeof(wchar_t));
  std::memcpy(reinterpret_cast<char*>(request.data()) + offsetof(FILE_RENAME_INFO, FileName), name.data(),
              request[0].FileNameLength);
  return SetFileInformationByHandle(handle_of(file), FileRenameInfo, request.data(),
                                    static_cast<DWORD>(request.size() * sizeof(FILE_RENAME_INFO))) != 0;
}

fs::path aside_name(fs::path temporary, int number) {
  return temporary.replace_extension(fmt::format("{}.old", number));
}

/// Deletes the files that were moved aside, as far as their readers have let go. Returns a name that is free.
fs::path clear_aside(const fs::path& temporary) {
  int count = 0;
  while (is_present(aside_name(temporary, count))) ++count;
  // From the last, so that no gap hides those after it.
  while (count > 0 && !remove_file(aside_name(temporary, count - 1))) --count;
  return aside_name(temporary, count);
}

/// Windows cannot replace a file that is open or mapped, but can rename it if its reader allows that, as the runtime
/// does. Others, such as virus scanners, let go soon.
std::error_code replace_with(const Descriptor& file, const fs::path& temporary, const fs::path& target) {
  const std::wstring name = literal_name(target);
  // Version control marks a file so until it is checked out.
  if (const DWORD marks = GetFileAttributesW(name.c_str());
      marks != INVALID_FILE_ATTRIBUTES && (marks & FILE_ATTRIBUTE_READONLY) != 0)
    return std::make_error_code(std::errc::permission_denied);
  std::error_code error;
  for (int attempt = 0; attempt < 40; ++attempt, Sleep(25)) {
    const std::wstring aside = literal_name(clear_aside(temporary));
    // Between these two steps the name is free, so a reader that only passes by is waited for.
    const bool moved = attempt >= 4 && MoveFileW(name.c_str(), aside.c_str()) != 0;
    if (rename_open_file(file, target)) return {};
    error = last_error();
    if (moved) MoveFileW(aside.c_str(), name.c_str());
  }
  return error;
}

}  // namespace

std::error_code last_error() { return {errno_of(GetLastError()), std::generic_category()}; }

Descriptor open_file(const fs::path& path, DWORD access, DWORD sharing, DWORD creation) {
  if (const int stream = standard_stream(path); stream >= 0) return Descriptor(_dup(stream));
  HANDLE file =
      CreateFileW(literal_name(path).c_str(), access, sharing, nullptr, creation, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (file != INVALID_HANDLE_VALUE) return descriptor_of(file);
  errno = last_error().value();
  return Descriptor();
}

Descriptor::~Descriptor() {
  if (number_ >= 0) _close(number_);
}

std::ptrdiff_t Descriptor::read_some(int number, char* bytes, std::size_t size) {
  return _read(number, bytes, static_cast<unsigned>(std::min(size, largest_transfer)));
}

std::ptrdiff_t Descriptor::write_some(int number, const char* bytes, std::size_t size) {
  return _write(number, bytes, static_cast<unsigned>(std::min(size, largest_transfer)));
}

Descriptor open_to_read(const fs::path& path) { return open_file(path, GENERIC_READ); }

Descriptor open_pipe(const fs::path& path) { return open_to_read(path); }

Descriptor open_to_append(const fs::path& path) {
  return is_device_path(path) ? open_file(path, GENERIC_WRITE)
                              : open_file(path, FILE_APPEND_DATA, share_all, OPEN_ALWAYS);
}

std::optional<std::uint64_t> size_of_regular_file(const Descriptor& file) {
  BY_HANDLE_FILE_INFORMATION facts = {};
  if (GetFileType(handle_of(file)) != FILE_TYPE_DISK || GetFileInformationByHandle(handle_of(file), &facts) == 0 ||
      (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
    return std::nullopt;
  return std::uint64_t{facts.nFileSizeHigh} << 32 | facts.nFileSizeLow;
}

std::error_code write_and_rename(const fs::path& temporary, const fs::path& target, std::string_view bytes) {
  // The lock is that no other writer may share the file.
  Descriptor file;
  for (int waits = 0; !file; ++waits) {
    file = open_file(temporary, GENERIC_WRITE | DELETE, FILE_SHARE_READ | FILE_SHARE_DELETE, CREATE_ALWAYS);
    if (!file && (errno != EBUSY || waits == 6000)) return {errno, std::generic_category()};
    if (!file) Sleep(10);
  }
  const std::error_code error = file.write_all(bytes.data(), bytes.size())
                                    ? replace_with(file, temporary, target)
                                    : std::error_code(errno, std::generic_category());
  if (error) remove_file(temporary);
  return error;
}

bool is_out_of_space(const std::error_code& error) {
  return error == std::errc::no_space_on_device || error == std::errc::file_too_large;
}

}  // namespace aerobake::detail
