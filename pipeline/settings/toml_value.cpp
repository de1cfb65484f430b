#include "settings/toml_value.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/bounded_read.hpp"
#include "base/text.hpp"
#include "settings/toml_scan.hpp"

namespace aerobake::detail {

struct TomlConverter {
  std::shared_ptr<const std::string> file;
  Fault fault;
  TomlScan& scan;
  bool marks_are_bad_bytes;  ///< The file has no U+FFFD of its own.

  TomlValue convert(const toml::node& node, std::string_view key, std::size_t line) const {
    using Kind = TomlValue::Kind;
    TomlValue value;
    value.key_ = key;
    value.file_ = file;
    value.line_ = std::max<std::size_t>(line, 1);
    value.fault_ = fault;
    if (const toml::table* section = node.as_table()) {
      value.kind_ = Kind::Section;
      for (const auto& [name, child] : *section)
        value.children_.push_back(convert(child, name.str(), name.source().begin.line));
      std::stable_sort(value.children_.begin(), value.children_.end(),
                       [](const TomlValue& a, const TomlValue& b) { return a.line_ < b.line_; });
    } else if (const toml::array* array = node.as_array()) {
      value.kind_ = Kind::Array;
      value.children_.reserve(array->size());
      for (const toml::node& child : *array) value.children_.push_back(convert(child, key, child.source().begin.line));
    } else if (const auto* text = node.as_string()) {
      if (const std::optional<std::size_t> row = scan.row_of(text->get())) {
        value.kind_ = Kind::Array;
        value.row_ = std::make_shared<const std::vector<double>>(std::move(scan.rows[*row]));
      } else {
        value.kind_ = Kind::Text;
        value.text_ = text->get();
        if (marks_are_bad_bytes && has_lost_letters(value.text_))
          value.refuse("'{}' is not UTF-8; save the file as UTF-8, as `iconv -f latin1 -t utf-8` does", value.text_);
      }
    } else if (const auto* flag = node.as_boolean()) {
      value.kind_ = Kind::Flag;
      value.number_ = flag->get() ? 1 : 0;
    } else if (node.is_number()) {
      value.kind_ = Kind::Number;
      value.number_ =
          node.is_integer() ? static_cast<double>(node.as_integer()->get()) : node.as_floating_point()->get();
    }
    return value;
  }
};

namespace {

/// Lines are joined again with LF. Bytes that are not UTF-8 are replaced, since they do no harm in a comment.
std::string plain_lines(const std::string& decoded) {
  std::string text;
  text.reserve(decoded.size() + 1);
  for (std::string_view rest = decoded; !rest.empty();) (text += clean_name(take_line(rest))) += '\n';
  return text;
}

}  // namespace

TomlValue TomlValue::parse(std::string bytes, const std::string& file, Fault fault, std::uint64_t memory) {
  bytes = within(file, [&] { return decode_text(std::move(bytes)); });
  TomlScan scan = scan_toml(plain_lines(bytes));
  if (scan.deep_line != 0)
    throw Failure(fault, fmt::format("{}:{}: its key has hundreds of parts; correct that line", file, scan.deep_line));
  // The parser's node and ours for a value; a number in a row is held as a double, and in a few copies as a float.
  std::uint64_t needed = 2 * scan.text.size() + scan.values * (sizeof(TomlValue) + 128);
  for (const std::vector<double>& row : scan.rows) needed += 32 * row.size();
  if (needed > memory)
    throw Failure(fault, fmt::format("{}: its values {}", file, over_memory_limit(needed, memory, "give fewer")));
  try {
    return TomlConverter{std::make_shared<const std::string>(file), fault, scan, !has_lost_letters(bytes)}.convert(
        toml::parse(scan.text), "", 1);
  } catch (const toml::parse_error& error) {
    throw Failure(fault, fmt::format("{}:{}: not valid TOML ({}); correct that line", file, error.source().begin.line,
                                     error.description()));
  }
}

void TomlValue::expect(Kind kind, const char* description) const {
  if (kind_ != kind) refuse("'{}' must be {}", key_, description);
}

double TomlValue::number() const {
  expect(Kind::Number, "a number");
  if (!std::isfinite(number_)) refuse("'{}' is not finite; give an ordinary number", key_);
  return number_;
}

const std::string& TomlValue::text() const {
  expect(Kind::Text, "text in quotes");
  return text_;
}

bool TomlValue::flag() const {
  expect(Kind::Flag, "true or false");
  return number_ != 0;
}

const std::vector<TomlValue>& TomlValue::elements() const {
  expect(Kind::Array, "a list in [brackets]");
  if (row_ && children_.empty()) {
    TomlValue element = *this;
    element.kind_ = Kind::Number;
    element.row_ = nullptr;
    for (const double number : *row_) children_.emplace_back(element).number_ = number;
  }
  return children_;
}

std::vector<double> TomlValue::numbers() const {
  if (row_) return *row_;
  std::vector<double> numbers;
  for (const TomlValue& element : elements()) numbers.push_back(element.number());
  return numbers;
}

const std::vector<TomlValue>& TomlValue::members(const std::vector<std::string_view>& known) const {
  expect(Kind::Section, "a table, with its name in single [brackets] or its keys in {braces}");
  for (const TomlValue& child : children_) {
    if (std::find(known.begin(), known.end(), child.key_) == known.end()) {
      child.refuse("unknown key '{}'; did you mean '{}'? This table takes: {}", child.key_,
                   nearest(lower_case(child.key_), known), fmt::join(std::set(known.begin(), known.end()), ", "));
    }
  }
  return children_;
}

const TomlValue* TomlValue::find(std::string_view key) const {
  if (kind_ != Kind::Section) return nullptr;
  const auto found =
      std::find_if(children_.begin(), children_.end(), [&](const TomlValue& child) { return child.key_ == key; });
  return found == children_.end() ? nullptr : &*found;
}

const TomlValue& TomlValue::require(std::string_view key) const {
  const TomlValue* value = find(key);
  if (value == nullptr) refuse("this '{}' lacks '{}'; add it", key_, key);
  return *value;
}

const std::vector<TomlValue>& TomlValue::sections(std::string_view key) const {
  static const std::vector<TomlValue> none;
  const TomlValue* value = find(key);
  if (value == nullptr) return none;
  if (value->kind_ != Kind::Array) value->refuse("'{0}' may occur several times; write it as [[{0}]]", key);
  return value->elements();
}

std::string TomlValue::spelled() const {
  if (kind_ == Kind::Number) return fmt::format("{}", number());
  if (kind_ == Kind::Flag) return flag() ? "true" : "false";
  expect(Kind::Text, "one number, true, false, or text in quotes");
  return text_;
}

}  // namespace aerobake::detail
