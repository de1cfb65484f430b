#include "system/file_system.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "system/windows/handle.hpp"

namespace aerobake::detail {
namespace {

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr std::size_t largest_transfer = std::size_t{1} << 30;

int errno_of(DWORD error) {
  switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
      return ENOENT;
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

Descriptor open_file(const fs::path& path, DWORD access, DWORD sharing, DWORD creation, DWORD flags = 0) {
  HANDLE file = CreateFileW(path.c_str(), access, sharing, nullptr, creation, flags, nullptr);
  if (file != INVALID_HANDLE_VALUE) return descriptor_of(file);
  errno = errno_of(GetLastError());
  return Descriptor();
}

bool rename_open_file(const Descriptor& file, const fs::path& target) {
  const std::wstring name = fs::absolute(target).make_preferred().native();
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
  std::error_code ignored;
  int count = 0;
  while (fs::exists(aside_name(temporary, count), ignored)) ++count;
  // From the last, so that no gap hides those after it.
  while (count > 0 && DeleteFileW(aside_name(temporary, count - 1).c_str()) != 0) --count;
  return aside_name(temporary, count);
}

/// Windows cannot replace a file that is open or mapped, but can rename it if its reader allows that, as the runtime
/// does. Others, such as virus scanners, let go soon. Returns the `errno` of a failure.
int replace_with(const Descriptor& file, const fs::path& temporary, const fs::path& target) {
  DWORD error = 0;
  for (int attempt = 0; attempt < 20; ++attempt, Sleep(50)) {
    const fs::path aside = clear_aside(temporary);
    if (rename_open_file(file, target)) return 0;
    if ((GetFileAttributesW(target.c_str()) & FILE_ATTRIBUTE_READONLY) != 0) return EACCES;
    const bool moved = MoveFileW(target.c_str(), aside.c_str()) != 0;
    if (moved && rename_open_file(file, target)) return 0;
    error = GetLastError();
    if (moved) MoveFileW(aside.c_str(), target.c_str());
  }
  return errno_of(error);
}

bool is_device_name(std::string name) {
  for (char& c : name) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  if (name.size() == 4 && name[3] >= '1' && name[3] <= '9') return name.starts_with("COM") || name.starts_with("LPT");
  return name == "CON" || name == "PRN" || name == "AUX" || name == "NUL";
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) _close(number_);
}

std::ptrdiff_t Descriptor::read_some(int number, char* bytes, std::size_t size) {
  return _read(number, bytes, static_cast<unsigned>(std::min(size, largest_transfer)));
}

std::ptrdiff_t Descriptor::write_some(int number, const char* bytes, std::size_t size) {
  return _write(number, bytes, static_cast<unsigned>(std::min(size, largest_transfer)));
}

const char* null_device() { return "NUL"; }

Descriptor open_to_read(const fs::path& path) {
  return open_file(path, GENERIC_READ, share_all, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

Descriptor open_to_append(const fs::path& path) {
  return Descriptor(_wopen(path.c_str(), _O_WRONLY | _O_APPEND | _O_BINARY | _O_NOINHERIT));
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
  const int error = file.write_all(bytes.data(), bytes.size()) ? replace_with(file, temporary, target) : errno;
  if (error != 0) DeleteFileW(temporary.c_str());
  return {error, std::generic_category()};
}

bool is_out_of_space(const std::error_code& error) {
  return error == std::errc::no_space_on_device || error == std::errc::file_too_large;
}

bool is_device_path(const fs::path& path) { return is_device_name(path.filename().string()); }

bool is_reserved_name(const fs::path& path) {
  const std::string name = path.filename().string();
  return is_device_name(name.substr(0, name.find('.')));
}

std::string change_stamp(const fs::path& file) {
  const Descriptor opened = open_file(file, FILE_READ_ATTRIBUTES, share_all, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  FILE_BASIC_INFO times = {};
  if (!opened || GetFileInformationByHandleEx(handle_of(opened), FileBasicInfo, &times, sizeof times) == 0)
    return "missing";
  return fmt::format("{} {} {}", size_of_regular_file(opened).value_or(0), times.LastWriteTime.QuadPart,
                     times.ChangeTime.QuadPart);
}

std::string path_text(const fs::path& path) {
  std::string text = path.string();
  std::replace(text.begin(), text.end(), '\\', '/');
  if (text.size() >= 2 && text[1] == ':' && text[0] >= 'a' && text[0] <= 'z')
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

bool same_path_text(std::string_view a, std::string_view b) {
  return a == b || CompareStringOrdinal(fs::path(a).c_str(), -1, fs::path(b).c_str(), -1, TRUE) == CSTR_EQUAL;
}

fs::path user_cache_folder() {
  const wchar_t* folder = _wgetenv(L"LOCALAPPDATA");
  return folder != nullptr ? folder : L"";
}

}  // namespace aerobake::detail
