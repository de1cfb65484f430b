#include "base/bounded_read.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"
#include "system/open_files.hpp"

namespace aerobake::detail {

std::string read_head(const fs::path& path, std::size_t count) {
  if (size_of_file(path).value_or(0) <= count) return read_file(path, count);
  std::string head(count, '\0');
  if (const Descriptor file = open_to_read(path); !file || !file.read_all(head.data(), count))
    fail<Fault::Io>("cannot read; check the file's permissions");
  return head;
}

std::optional<std::string> try_read_within(const fs::path& path, std::uint64_t max_bytes) {
  if (const auto size = size_of_file(path); !size || *size > max_bytes) return std::nullopt;
  return try_read_file(path);
}

void TextLimits::check_size(std::uint64_t size) const {
  if (size > file_size) {
    fail("the file has {}, over the limit of {}; make it smaller, or raise --max-file-size", format_bytes(size),
         format_bytes(file_size));
  }
  // The text, its decoded copy, and the least that any of its readers builds from it.
  constexpr std::uint64_t memory_per_byte = 8;
  if (size > memory / memory_per_byte)
    fail("reading its {} {}", format_bytes(size), over_memory_limit(size * memory_per_byte, memory, "make it smaller"));
}

void TextLimits::check(const fs::path& path) const {
  const std::uint64_t size = size_of_file(path).value_or(0);
  check_size(size);
  // A small file gets its reader's own complaint, with a line. UTF-16 has NULs, but never so many in a row.
  if (size > 1 << 20 && read_head(path, 1 << 16).find(std::string(8, '\0')) != std::string::npos)
    fail("the file holds binary data, and not text; check the path");
}

std::string TextLimits::read(const fs::path& path) const {
  check(path);
  return read_file(path, file_size);
}

std::string over_memory_limit(std::uint64_t needed, std::uint64_t limit, std::string_view remedy) {
  return fmt::format("would take about {} of memory, over the limit of {}; {}, or raise --max-import-memory",
                     format_bytes(needed), format_bytes(limit), remedy);
}

}  // namespace aerobake::detail
