#include "base/controls.hpp"

#include <fmt/core.h>
#include <utf8.h>

namespace aerobake::detail {
namespace {

bool is_wide_control(unsigned code) {
  return (code >= 0x80 && code <= 0x9F) || code == 0x61C || code == 0x200E || code == 0x200F ||
         (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x206F);
}

}  // namespace

std::string escape_wide_controls(std::string_view text) {
  std::string shown;
  shown.reserve(text.size());
  for (auto next = text.begin(); next != text.end();) {
    const auto start = next;
    const unsigned code = utf8::next(next, text.end());
    shown += is_wide_control(code) ? fmt::format("\\u{:04x}", code) : std::string(start, next);
  }
  return shown;
}

}  // namespace aerobake::detail
