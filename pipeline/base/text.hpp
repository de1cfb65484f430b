// Text as people and their tools save it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace aerobake::detail {

bool has_utf16_mark(std::string_view bytes);

/// Drops a byte order mark. Text with that of UTF-16 becomes UTF-8, and all other text is taken to be UTF-8.
std::string decode_text(std::string bytes);

/// Valid UTF-8 without NUL. Any other bytes become U+FFFD.
std::string clean_name(std::string_view name);

/// Whether the text has a U+FFFD, which stands for bytes that were not UTF-8.
inline bool has_lost_letters(std::string_view text) { return text.find("\xEF\xBF\xBD") != std::string_view::npos; }

/// With control characters escaped, so that a name cannot forge a log line or drive a terminal.
std::string printable(std::string_view text);

std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '\f' || c == '\v'; }

/// Removes and returns the first run of characters that are not blank. Empty at the end.
inline std::string_view take_word(std::string_view& text) {
  std::size_t first = 0;
  while (first < text.size() && is_blank(text[first])) ++first;
  std::size_t end = first;
  while (end < text.size() && !is_blank(text[end])) ++end;
  const std::string_view word = text.substr(first, end - first);
  text.remove_prefix(end);
  return word;
}

/// Removes and returns the first line. Lines end in LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// The non-empty runs between any of `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// The whole of `text` as a number, in any locale. Takes `+1`, `.5`, `nan` and `inf`.
std::optional<double> parse_number(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);

std::string format_bytes(std::uint64_t bytes);

/// The candidate that takes the fewest edits to reach.
std::string_view nearest(std::string_view word, const std::vector<std::string_view>& candidates);

}  // namespace aerobake::detail
