#include "base/number_rows.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "base/text.hpp"

namespace aerobake::detail {
namespace {

/// A spreadsheet's `#DIV/0!` or `#N/A` is a cell, and would lose its row if it were taken for a comment.
bool starts_with_error_cell(std::string_view text) {
  const std::string_view cell = trim(text.substr(0, text.find_first_of(",;\t")));
  const std::size_t end = cell.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ/0", 1);
  const bool marked = end > 1 && end == cell.size() - 1 && (cell[end] == '!' || cell[end] == '?');
  return cell.size() < text.size() && (marked || cell == "#N/A");
}

std::string_view without_comment(std::string_view line) {
  const std::size_t mark = line.find('#');
  return mark == std::string_view::npos || starts_with_error_cell(line.substr(mark)) ? line : line.substr(0, mark);
}

char separator_of(std::string_view line) {
  if (line.find(';') != std::string_view::npos) return ';';
  const bool tabs = line.find('\t') != std::string_view::npos && line.find(",\t") == std::string_view::npos;
  return tabs ? '\t' : ',';
}

/// Without their quotes. Empty cells keep their place.
std::vector<std::string> cells_of(std::string_view line, char separator) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (const char c : line) {
    if (c == '"') {
      quoted = !quoted;
    } else if (c == separator && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += c;
    }
  }
  return cells;
}

std::vector<std::string> words_of(const std::vector<std::string>& cells) {
  std::vector<std::string> words;
  for (std::string_view cell : cells) {
    for (std::string_view word = take_word(cell); !word.empty(); word = take_word(cell)) words.emplace_back(word);
  }
  return words;
}

std::optional<double> number_of(std::string_view cell, char separator) {
  constexpr std::string_view minus_sign = "\xE2\x88\x92";
  std::string text(trim(cell));
  if (text.starts_with(minus_sign)) text.replace(0, minus_sign.size(), "-");
  if (separator != ',') std::replace(text.begin(), text.end(), ',', '.');
  return parse_number(text);
}

}  // namespace

NumberRows::NumberRows(std::string_view columns, std::size_t required)
    : columns_(split(columns, " ")), required_(required) {}

bool NumberRows::read_heading(const std::vector<std::string>& cells) {
  std::vector<std::size_t> places;
  for (const std::string_view column : columns_) {
    // A unit may follow, as in `x (m)`.
    const auto found = std::find_if(cells.begin(), cells.end(), [&](std::string_view cell) {
      return lower_case(trim(cell.substr(0, cell.find_first_of("([")))) == column;
    });
    if (found != cells.end()) {
      places.push_back(static_cast<std::size_t>(found - cells.begin()));
    } else if (places.size() < required_) {
      return false;
    }
  }
  if (places.size() != required_ && places.size() != columns_.size()) {
    fail("line {}: the heading names only some of the columns from '{}' on; give all of them, or none", line_number_,
         columns_[required_]);
  }
  places_ = std::move(places);
  heading_size_ = cells.size();
  return true;
}

std::vector<double> NumberRows::read(std::string_view line, bool skip_title) {
  ++line_number_;
  line = without_comment(line);
  if (line.size() > 1 << 20)
    fail("line {}: it has {}; write one row of numbers on each line", line_number_, format_bytes(line.size()));
  if (line.find('\0') != std::string_view::npos)
    fail("line {}: it holds NUL bytes, as UTF-16 without a byte order mark does; save it as UTF-8", line_number_);
  const char separator = separator_of(line);
  std::vector<std::string> cells = cells_of(line, separator);
  std::vector<std::string> words = words_of(cells);
  if (words.empty() || (words.size() == 1 && words[0] == "sep=")) return {};

  const auto is_number = [&](std::string_view word) { return number_of(word, separator).has_value(); };
  if (!is_number(words[0])) {
    if (read_heading(cells) || read_heading(words)) return {};
    const auto numbers = static_cast<std::size_t>(std::count_if(words.begin(), words.end(), is_number));
    if (skip_title && numbers + 1 < required_) return {};
  }
  if (!places_.empty()) {
    if (cells.size() != heading_size_) cells = std::move(words);
    if (cells.size() != heading_size_) {
      fail("line {}: it has {} values, and the heading {}; give one for each column, with points for decimals",
           line_number_, cells.size(), heading_size_);
    }
    words.clear();
    for (const std::size_t place : places_) words.push_back(cells[place]);
  }

  const auto any_has = [&](char mark) {
    return std::any_of(words.begin(), words.end(),
                       [&](std::string_view word) { return word.find(mark) < word.size(); });
  };
  if (any_has(',') && any_has('.')) {
    fail("line {}: its numbers have both commas and points; write them without thousands separators", line_number_);
  }
  std::vector<double> numbers;
  for (const std::string& word : words) {
    const std::optional<double> number = number_of(word, separator);
    if (!number) fail("line {}: a value, '{}', is not a number; correct it", line_number_, word.substr(0, 40));
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace aerobake::detail
