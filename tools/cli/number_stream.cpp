#include "cli/number_stream.hpp"

#include <cerrno>

#include "base/failure.hpp"
#include "base/number_rows.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"
#include "system/descriptor.hpp"

namespace aerobake::detail {

std::string read_input() {
  std::string chunk(std::size_t{1} << 16, '\0');
  std::ptrdiff_t size = 0;
  while ((size = Descriptor::read_some(0, chunk.data(), chunk.size())) < 0) {
    if (errno != EINTR) fail<Fault::Io>("cannot read standard input; check where it is redirected");
  }
  chunk.resize(static_cast<std::size_t>(size));
  return chunk;
}

void read_records(std::string_view columns, const std::function<void(const std::vector<double>&)>& handle,
                  const std::function<std::string()>& next_bytes) {
  const std::size_t width = split(columns, " ").size();
  NumberRows rows(columns, width);
  std::string pending;
  for (bool more = true; more;) {
    const std::string chunk = next_bytes();
    more = !chunk.empty();
    pending += chunk;
    if (more && chunk.find('\n') == std::string::npos) continue;
    if (rows.line_number() == 0) {
      // UTF-16, as PowerShell pipes it, is decoded whole at the end.
      if (more && (pending.size() < 2 || has_utf16_mark(pending))) continue;
      pending = decode_text(std::move(pending));
    }

    const std::size_t complete = more ? pending.rfind('\n') + 1 : pending.size();
    std::vector<double> values;
    try {
      for (std::string_view rest(pending.data(), complete); !rest.empty();) {
        const std::vector<double> record = rows.read(take_line(rest), false);
        if (!record.empty() && record.size() != width) {
          fail("line {}: {} values where {} belong; write `{}`, with points for decimals", rows.line_number(),
               record.size(), width, columns);
        }
        values.insert(values.end(), record.begin(), record.end());
      }
    } catch (const Failure& failure) {
      handle(values);
      fail("standard input, {}", failure.what());
    }
    handle(values);
    flush_results();
    pending.erase(0, complete);
  }
}

void append_record(std::string& text, std::span<const double> values, char separator) {
  for (const double value : values) {
    text += fmt::format("{:.9g}", value + 0.0);
    text += separator;
  }
  text.back() = '\n';
}

}  // namespace aerobake::detail
