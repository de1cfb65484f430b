// What the files of this folder share.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdint>
#include <memory>

#include "system/descriptor.hpp"
#include "system/paths.hpp"

namespace aerobake::detail {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};

using Handle = std::unique_ptr<void, HandleCloser>;

/// The descriptor then owns the handle.
inline Descriptor descriptor_of(HANDLE handle, int flags = 0) {
  return Descriptor(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), flags | _O_BINARY));
}

inline HANDLE handle_of(const Descriptor& file) { return reinterpret_cast<HANDLE>(_get_osfhandle(file.get())); }

inline constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// The form that begins with `\\?\`, which may be longer than 260 characters whatever the system's settings are.
std::wstring literal_name(const fs::path& path);

/// The descriptor that `/dev/stdin`, `/dev/stdout` or `/dev/stderr` stands for, on any drive, or else -1. So one
/// script serves both systems.
int standard_stream(const fs::path& path);

/// As the `errno` that Linux would give, so that callers and messages are the same on both.
std::error_code last_error();

/// Sets `errno` if it fails. It opens folders too.
Descriptor open_file(const fs::path& path, DWORD access, DWORD sharing = share_all, DWORD creation = OPEN_EXISTING);

}  // namespace aerobake::detail
