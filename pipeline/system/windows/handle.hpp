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

}  // namespace aerobake::detail
