#include "page/document.hpp"

#include <zlib.h>

#include <algorithm>

#include "base/base64.hpp"
#include "build_info.hpp"
#include "page/web/shell.hpp"

namespace aerobake::detail {
namespace {

std::string deflated(const std::string& bytes) {
  const auto length = static_cast<uLong>(bytes.size());
  uLongf size = compressBound(length);
  std::string result(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(result.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()), length,
                Z_DEFAULT_COMPRESSION) != Z_OK) {
    throw std::bad_alloc();
  }
  result.resize(size);
  return result;
}

}  // namespace

ReportJson Chunk::numbers(std::span<const double> values, std::size_t width, double step) {
  // Column by column, each value as its change from the last: zigzag, in groups of seven bits.
  step = step > 1e-300 && std::isfinite(step) ? rounded(step, 4) : 1;
  constexpr double most = 1e15;  // Sums stay exact in the page's doubles.
  std::string run;
  for (std::size_t column = 0; column < width; ++column) {
    std::int64_t last = 0;
    for (std::size_t i = column; i < values.size(); i += width) {
      const std::int64_t value = std::isfinite(values[i]) ? std::llround(std::clamp(values[i] / step, -most, most)) : 0;
      auto code = static_cast<std::uint64_t>(value < last ? 2 * (last - value) - 1 : 2 * (value - last));
      for (; code >= 128; code >>= 7) run += static_cast<char>(code | 128);
      run += static_cast<char>(code);
      last = value;
    }
  }
  const auto [entry, added] = offsets_.try_emplace(run, packed_.size());
  if (added) packed_ += run;
  return {entry->second, values.size(), width, step};
}

ReportJson Chunk::vectors(std::span<const dvec3> values, double step) {
  std::vector<double> flat;
  flat.reserve(3 * values.size());
  for (const dvec3& v : values) flat.insert(flat.end(), {v.x, v.y, v.z});
  return numbers(flat, 3, step);
}

ReportJson Chunk::mesh(const Mesh& mesh, double step) {
  if (mesh.empty()) return nullptr;
  std::vector<double> indices;
  for (const Indices& triangle : mesh.triangles) indices.insert(indices.end(), triangle.begin(), triangle.end());
  ReportJson json;
  json["points"] = vectors(mesh.vertices, step);
  json["corners"] = numbers(indices, 1, 1);
  return json;
}

std::string Chunk::encode(const ReportJson& json) const {
  return encode_base64(deflated(json_text(json, -1) + packed_));
}

std::string Chunk::encode_bytes(std::string_view bytes) {
  return encode_base64(deflated("null\n" + std::string(bytes)));
}

Document::Document(const char* kind, const std::string& title)
    : index({{"kind", kind},
             {"title", clean_name(title)},
             {"baker", baker_version()},
             {"bytes", 0},
             {"problems", ReportJson::array()},
             {"held", nullptr},
             {"flight", nullptr},
             {"module", nullptr}}) {}

std::size_t Document::add(std::string chunk) {
  chunks_.push_back(std::move(chunk));
  return chunks_.size() - 1;
}

std::string Document::html() const {
  const auto element = [](const std::string& id, const std::string& chunk) {
    return "<script type=\"application/octet-stream\" id=\"chunk-" + id + "\">" + chunk + "</script>\n";
  };
  const std::string shell = page_shell();
  const std::size_t end = shell.rfind("</body>");
  std::string page = shell.substr(0, end) + element("index", Chunk().encode(index));
  for (std::size_t i = 0; i < chunks_.size(); ++i) page += element(std::to_string(i), chunks_[i]);
  return page + shell.substr(end);
}

}  // namespace aerobake::detail
