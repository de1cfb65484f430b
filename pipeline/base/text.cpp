#include "base/text.hpp"

#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <numeric>

#include "base/controls.hpp"
#include "base/failure.hpp"

namespace aerobake::detail {
namespace {

std::string from_utf16(std::string_view bytes, bool big_endian) {
  std::u16string units(bytes.size() / 2, u'\0');
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto byte = [&](bool second) { return static_cast<unsigned char>(bytes[2 * i + (second ? 1 : 0)]); };
    units[i] = static_cast<char16_t>(byte(!big_endian) << 8 | byte(big_endian));
  }
  try {
    return utf8::utf16to8(units);
  } catch (const utf8::exception&) {
    fail("its UTF-16 is damaged; save it again as UTF-8");
  }
}

template <class Number>
std::optional<Number> parse_whole(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  Number value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace

bool has_utf16_mark(std::string_view bytes) { return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"); }

std::string decode_text(std::string bytes) {
  if (has_utf16_mark(bytes)) return from_utf16(std::string_view(bytes).substr(2), bytes[0] == '\xFE');
  if (utf8::starts_with_bom(bytes)) bytes.erase(0, 3);
  return bytes;
}

std::string clean_name(std::string_view name) {
  // The library throws on a sequence that the end of the text cuts short, so the text gets one more byte.
  std::string clean = utf8::replace_invalid(std::string(name) + '\0');
  std::erase(clean, '\0');
  return clean;
}

std::string printable(std::string_view text) {
  std::string shown;
  for (const char c : clean_name(text)) {
    const auto code = static_cast<unsigned char>(c);
    if (code < 0x20 || code == 0x7F) {
      shown += fmt::format("\\x{:02x}", code);
    } else {
      shown += c;
    }
  }
  return escape_wide_controls(shown);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view take_line(std::string_view& text) {
  std::size_t end = 0;
  while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
  return line;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> runs;
  for (std::size_t first = text.find_first_not_of(separators); first != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, first);
    runs.push_back(text.substr(first, end - first));
    first = text.find_first_not_of(separators, end);
  }
  return runs;
}

std::optional<double> parse_number(std::string_view text) { return parse_whole<double>(text); }

std::optional<std::int64_t> parse_integer(std::string_view text) { return parse_whole<std::int64_t>(text); }

std::string format_bytes(std::uint64_t bytes) {
  if (bytes < 10000) return fmt::format("{} bytes", bytes);
  const char* units[] = {"KiB", "MiB", "GiB"};
  double amount = static_cast<double>(bytes) / 1024;
  std::size_t unit = 0;
  for (; amount >= 1024 && unit < 2; ++unit) amount /= 1024;
  return fmt::format("{:.1f} {}", amount, units[unit]);
}

std::string_view nearest(std::string_view word, const std::vector<std::string_view>& candidates) {
  const auto edits = [&](std::string_view other) {
    std::vector<std::size_t> row(other.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char c : word) {
      std::size_t diagonal = row[0]++;
      for (std::size_t j = 1; j < row.size(); ++j) {
        const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (c == other[j - 1] ? 0 : 1)});
        diagonal = std::exchange(row[j], best);
      }
    }
    // A word that is the start or end of a name is nearer to it than its edits say.
    const bool part = other.starts_with(word) || other.ends_with(word) || word.starts_with(other);
    return part ? std::min<std::size_t>(2 * row.back(), 3) : 2 * row.back();
  };
  std::string_view best;
  std::size_t fewest = SIZE_MAX;
  for (const std::string_view candidate : candidates) {
    if (const std::size_t count = edits(candidate); count < fewest) {
      fewest = count;
      best = candidate;
    }
  }
  return best;
}

}  // namespace aerobake::detail
