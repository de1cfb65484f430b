#include "system/file_tree.hpp"

#include <fmt/format.h>

#include "system/open_files.hpp"
#include "system/windows/win32.hpp"

namespace aerobake::detail {
namespace {

/// No other program's use of the file stands in the way of this.
Descriptor open_to_look(const fs::path& path) { return open_file(path, FILE_READ_ATTRIBUTES); }

std::optional<FILE_BASIC_INFO> basics_of(const Descriptor& file) {
  FILE_BASIC_INFO basics = {};
  if (!file || GetFileInformationByHandleEx(handle_of(file), FileBasicInfo, &basics, sizeof basics) == 0)
    return std::nullopt;
  return basics;
}

}  // namespace

FileKind kind_of_file(const fs::path& path) {
  if (path.empty()) return FileKind::Missing;
  if (standard_stream(path) == 0) return FileKind::Pipe;
  if (is_device_path(path)) return FileKind::Device;
  const Descriptor file = open_to_look(path);
  if (!file) return errno == ENOENT || errno == ENOTDIR ? FileKind::Missing : FileKind::Unknown;
  if (GetFileType(handle_of(file)) != FILE_TYPE_DISK) return FileKind::Device;
  return size_of_regular_file(file) ? FileKind::File : FileKind::Folder;
}

bool is_link(const fs::path& path) {
  WIN32_FIND_DATAW found = {};
  HANDLE search = FindFirstFileW(literal_name(path).c_str(), &found);
  if (search == INVALID_HANDLE_VALUE) return false;
  FindClose(search);
  // Other reparse points, such as the files of a cloud drive, stand for nothing but themselves.
  return (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
         IsReparseTagNameSurrogate(found.dwReserved0) != 0;
}

std::optional<std::uint64_t> size_of_file(const fs::path& path) {
  const Descriptor file = open_to_look(path);
  return file ? size_of_regular_file(file) : std::nullopt;
}

std::int64_t write_time(const fs::path& file) {
  return basics_of(open_to_look(file)).value_or(FILE_BASIC_INFO{}).LastWriteTime.QuadPart;
}

std::string change_stamp(const fs::path& file) {
  const Descriptor opened = open_to_look(file);
  const std::optional<FILE_BASIC_INFO> times = basics_of(opened);
  if (!times) return "missing";
  return fmt::format("{} {} {}", size_of_regular_file(opened).value_or(0), times->LastWriteTime.QuadPart,
                     times->ChangeTime.QuadPart);
}

bool are_one_file(const fs::path& a, const fs::path& b) {
  const Descriptor files[] = {open_to_look(a), open_to_look(b)};
  BY_HANDLE_FILE_INFORMATION facts[2] = {};
  for (int i = 0; i < 2; ++i) {
    if (!files[i] || GetFileInformationByHandle(handle_of(files[i]), &facts[i]) == 0) return false;
  }
  return facts[0].dwVolumeSerialNumber == facts[1].dwVolumeSerialNumber &&
         facts[0].nFileIndexHigh == facts[1].nFileIndexHigh && facts[0].nFileIndexLow == facts[1].nFileIndexLow;
}

fs::path real_path(const fs::path& path) {
  const fs::path full = absolute_path(path);
  const Descriptor file = open_to_look(full);
  if (!file) return full.has_filename() ? absolute_path(real_path(full.parent_path()) / full.filename()) : full;
  std::wstring name(GetFinalPathNameByHandleW(handle_of(file), nullptr, 0, 0) + 1, L'\0');
  name.resize(GetFinalPathNameByHandleW(handle_of(file), name.data(), static_cast<DWORD>(name.size()), 0));
  return name.empty() ? full : fs::path(path_text(name));
}

std::vector<fs::path> list_folder(const fs::path& folder, std::error_code& error) {
  std::vector<fs::path> paths;
  std::wstring pattern = literal_name(folder);
  pattern += pattern.ends_with(L'\\') ? L"*" : L"\\*";
  WIN32_FIND_DATAW found = {};
  HANDLE search = FindFirstFileW(pattern.c_str(), &found);
  for (bool more = search != INVALID_HANDLE_VALUE; more; more = FindNextFileW(search, &found) != 0) {
    const std::wstring_view name = found.cFileName;
    if (name != L"." && name != L"..") paths.emplace_back(path_text(folder / name));
  }
  const bool ended = GetLastError() == ERROR_NO_MORE_FILES || GetLastError() == ERROR_FILE_NOT_FOUND;
  error = ended ? std::error_code() : last_error();
  if (search != INVALID_HANDLE_VALUE) FindClose(search);
  return paths;
}

std::error_code make_folders(const fs::path& folder) {
  const fs::path full = absolute_path(folder);
  const FileKind kind = kind_of_file(full);
  if (kind == FileKind::Folder) return {};
  if (kind > FileKind::Unknown) return std::make_error_code(std::errc::not_a_directory);
  if (const std::error_code error = full.has_filename() ? make_folders(full.parent_path()) : std::error_code())
    return error;
  // Another process may have made it meanwhile.
  if (CreateDirectoryW(literal_name(full).c_str(), nullptr) != 0 || GetLastError() == ERROR_ALREADY_EXISTS) return {};
  return last_error();
}

std::error_code make_link(const fs::path& /*link*/, const fs::path& /*target*/) {
  return std::make_error_code(std::errc::operation_not_permitted);
}

std::error_code remove_file(const fs::path& file) {
  if (DeleteFileW(literal_name(file).c_str()) != 0) return {};
  const std::error_code error = last_error();
  return error == std::errc::no_such_file_or_directory ? std::error_code() : error;
}

void touch(const fs::path& file) {
  FILETIME now = {};
  GetSystemTimePreciseAsFileTime(&now);
  if (const Descriptor opened = open_file(file, FILE_WRITE_ATTRIBUTES))
    SetFileTime(handle_of(opened), nullptr, nullptr, &now);
}

}  // namespace aerobake::detail
