#include "batch/output_kinds.hpp"

#include "base/bounded_read.hpp"
#include "base/failure.hpp"
#include "base/text.hpp"

namespace aerobake::detail {
namespace {

/// The target's line, and then only indented prerequisites and rules without any.
bool looks_like_depfile(std::string_view head) {
  head = head.substr(0, head.rfind('\n') + 1);
  if (!take_line(head).ends_with(": \\")) return false;
  while (!head.empty()) {
    const std::string_view line = take_line(head);
    if (!line.starts_with("  ") && !line.ends_with(':')) return false;
  }
  return true;
}

bool is_of_kind(const fs::path& file, OutputKind kind) {
  const std::string head = read_head(file, 1 << 14);
  switch (kind) {
    case OutputKind::Bank:
      // A damaged bank, or a pointer of Git LFS in its place, is known by its name.
      return is_bank_path(file) || (head.size() >= 8 && head.substr(4, 4) == "AERO");
    case OutputKind::Report: {
      const std::vector<std::string_view> words = split(head, " \t\r\n:");
      return words.size() > 1 && words[0] == "{" && words[1] == "\"baker\"";
    }
    case OutputKind::Depfile:
      return looks_like_depfile(head);
    case OutputKind::Page:
      // A watched page has a script beside it.
      return (head.starts_with("<!doctype html>") && head.find("<title>aerobake</title>") != std::string::npos) ||
             head.starts_with("globalThis.aerobakeStamp");
  }
  return false;
}

}  // namespace

bool is_bank_path(const fs::path& path) { return lower_case(path.string()).ends_with(".aero"); }

void check_replaceable(const fs::path& path, OutputKind kind) {
  if (is_device_path(path) || size_of_file(path).value_or(0) == 0) return;
  // A link is written through, so it is judged by what it leads to.
  if (within(display_path(path), [&] { return is_of_kind(real_path(path), kind); })) return;
  constexpr const char* names[] = {"bank", "report", "depfile", "page"};
  fail<Fault::Usage>(
      "writing to '{}' would replace a file that is no {} of aerobake's; name another, or delete it first",
      display_path(path), names[static_cast<int>(kind)]);
}

}  // namespace aerobake::detail
