// On 32-bit systems, open and fstat otherwise fail on a file system with 64-bit inode numbers.
#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64  // NOLINT(bugprone-reserved-identifier)
#endif

#include <cstdint>
#include <cwchar>
#include <utility>

#include "aerobake/bank.hpp"

#if defined(_WIN32)
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#elif !defined(__wasm__)
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace aerobake {
namespace {

/// A file can be longer than a 32-bit address space.
[[maybe_unused]] Status take_size(std::int64_t length, std::size_t& size) {
  size = static_cast<std::size_t>(length);
  if (static_cast<std::int64_t>(size) != length) return Status::CannotMapFile;
  return size == 0 ? Status::NotABank : Status::Ok;
}

#if defined(_WIN32)

constexpr DWORD longest_path = 4096;

/// Windows takes a path beyond MAX_PATH only in its literal form: \\?\C:\... or \\?\UNC\server\...
/// Returns the path, which lies in one of the two buffers, or null.
const wchar_t* windows_path(const char* utf8, wchar_t (&given)[longest_path], wchar_t (&full)[longest_path]) {
  if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, utf8, -1, given, longest_path) == 0) return nullptr;
  constexpr DWORD room = 8;
  wchar_t* const start = full + room;
  const DWORD length = GetFullPathNameW(given, longest_path - room, start, nullptr);
  if (length == 0 || length >= longest_path - room) return nullptr;
  if (length < MAX_PATH) return given;
  if (start[0] != L'\\') return std::wmemcpy(start - 4, L"\\\\?\\", 4);
  if (start[2] == L'?' || start[2] == L'.') return given;
  return std::wmemcpy(start - 6, L"\\\\?\\UNC", 7);
}

Status map_open_file(HANDLE file, void*& address, std::size_t& size) {
  LARGE_INTEGER length;
  if (GetFileType(file) != FILE_TYPE_DISK || !GetFileSizeEx(file, &length)) return Status::CannotOpenFile;
  if (const Status status = take_size(length.QuadPart, size); status != Status::Ok) return status;
  HANDLE mapping = CreateFileMappingW(file, nullptr, PAGE_READONLY, 0, 0, nullptr);
  if (mapping == nullptr) return Status::CannotMapFile;
  address = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0);
  CloseHandle(mapping);
  return address != nullptr ? Status::Ok : Status::CannotMapFile;
}

Status map_file(const char* path, void*& address, std::size_t& size) {
  wchar_t given[longest_path];
  wchar_t full[longest_path];
  const wchar_t* wide = windows_path(path, given, full);
  if (wide == nullptr) return Status::CannotOpenFile;
  // FILE_SHARE_DELETE lets the mapped file be moved aside for a new bake.
  HANDLE file = CreateFileW(wide, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                            FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE) return Status::CannotOpenFile;
  const Status status = map_open_file(file, address, size);
  CloseHandle(file);
  return status;
}

void unmap_file(void* address, std::size_t /*size*/) { UnmapViewOfFile(address); }

#elif defined(__wasm__)

Status map_file(const char* /*path*/, void*& /*address*/, std::size_t& /*size*/) { return Status::CannotMapFile; }
void unmap_file(void* /*address*/, std::size_t /*size*/) {}

#else

Status map_file(const char* path, void*& address, std::size_t& size) {
  // O_NONBLOCK keeps a named pipe from hanging the call.
  const int file = ::open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return Status::CannotOpenFile;

  Status status = Status::CannotOpenFile;
  struct stat facts = {};
  if (fstat(file, &facts) == 0 && S_ISREG(facts.st_mode)) status = take_size(facts.st_size, size);
  if (status == Status::Ok) {
    void* mapped = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    status = mapped == MAP_FAILED ? Status::CannotMapFile : Status::Ok;
    if (status == Status::Ok) address = mapped;
  }
  close(file);
  return status;
}

void unmap_file(void* address, std::size_t size) { munmap(address, size); }

#endif

}  // namespace

MappedBank::MappedBank(MappedBank&& other) noexcept
    : address_(std::exchange(other.address_, nullptr)),
      size_(std::exchange(other.size_, 0)),
      bank_(std::exchange(other.bank_, {})) {}

MappedBank& MappedBank::operator=(MappedBank&& other) noexcept {
  MappedBank taken(std::move(other));
  std::swap(address_, taken.address_);
  std::swap(size_, taken.size_);
  std::swap(bank_, taken.bank_);
  return *this;
}

MappedBank::~MappedBank() {
  if (address_ != nullptr) unmap_file(address_, size_);
}

Status MappedBank::open(const char* path, const OpenOptions& options) {
  if (path == nullptr) return Status::CannotOpenFile;
  MappedBank next;
  Status status = map_file(path, next.address_, next.size_);
  if (status == Status::Ok) status = next.bank_.open(next.address_, next.size_, options);
  if (status == Status::Ok) *this = std::move(next);
  return status;
}

}  // namespace aerobake
