// Text decoding, tables of numbers, and the bytes that pass between workers and through the cache.
#include <algorithm>
#include <cmath>

#include "bake/baked_asset.hpp"
#include "base/text.hpp"
#include "base/wire.hpp"
#include "cli/arguments.hpp"
#include "cli/number_stream.hpp"
#include "fuzz/targets.hpp"
#include "measured/openfoam.hpp"

namespace aerobake::detail {
namespace {

void check_text(const std::string& bytes) {
  succeeds([&] {
    const std::string name = clean_name(decode_text(bytes));
    require(name == clean_name(name) && name.find('\0') == std::string::npos, "a clean name is clean");
  });
  const std::string shown = printable(bytes);
  require(std::none_of(shown.begin(), shown.end(), [](char c) { return c >= 0 && c < ' '; }),
          "printable text has no control characters");
}

/// The values that arrive before the end or a refusal, and whether there was a refusal.
std::string stream_in_chunks(std::string_view rest, std::size_t chunk) {
  std::string text;
  const auto handle = [&](const std::vector<double>& values) {
    require(values.size() % 3 == 0, "records are whole");
    for (std::size_t i = 0; i < values.size(); i += 3) append_record(text, std::span(values).subspan(i, 3));
  };
  const auto next = [&] {
    const std::string_view bytes = rest.substr(0, chunk);
    rest.remove_prefix(bytes.size());
    return std::string(bytes);
  };
  if (!succeeds([&] { read_records("x y z", handle, next); })) text += "refused";
  return text;
}

void check_measurements(const std::string& bytes) {
  for (const auto& [direction, wrench] : parse_measurements(bytes)) {
    require(std::abs(glm::length(direction) - 1) < 1e-6, "a measured direction has unit length");
    require(std::isfinite(dot(wrench, wrench)), "a measured wrench is finite");
  }
}

template <class T>
void check_wire(const std::string& bytes) {
  succeeds([&] { require(bytes.starts_with(to_wire(from_wire<T>(bytes))), "what was read is written the same"); });
}

}  // namespace

void fuzz_records(const std::string& bytes) {
  check_text(bytes);
  require(stream_in_chunks(bytes, 1 + bytes.size() % 7) == stream_in_chunks(bytes, bytes.size()),
          "a stream reads the same however it is cut into chunks");
  succeeds([&] { check_measurements(bytes); });
  succeeds([&] {
    const Six wrench = settled_wrench(bytes, bytes, {1, 0, 0}, 6);
    require(std::isfinite(dot(wrench, wrench)), "OpenFOAM's wrench is finite");
  });
  succeeds([&] {
    const Six wrench = settled_wrench(bytes, {1, 0, 0}, 6);
    require(std::isfinite(dot(wrench, wrench)), "the wrench of a forces.dat is finite");
  });
  succeeds([&] { require(std::isfinite(glm::length(vector_or("--com", bytes, {}))), "an option's vector is finite"); });
  check_wire<Scene>(bytes);
  check_wire<BakedAsset>(bytes);
}

}  // namespace aerobake::detail
