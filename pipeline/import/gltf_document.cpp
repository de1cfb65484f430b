#include "import/gltf_document.hpp"

#include <meshoptimizer.h>

#include <charconv>
#include <cmath>
#include <cstring>

#include "base/base64.hpp"
#include "base/failure.hpp"
#include "base/text.hpp"
#include "import/materials.hpp"
#include "import/mesh_text.hpp"
#include "system/file_tree.hpp"

namespace aerobake::detail {
namespace {

template <class T>
T value_at(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <class T>
double component_at(const char* bytes, bool normalized) {
  const auto value = static_cast<double>(value_at<T>(bytes));
  if constexpr (std::is_integral_v<T>) {
    if (normalized) return std::max(value / std::numeric_limits<T>::max(), -1.0);
  }
  return value;
}

std::pair<std::size_t, double (*)(const char*, bool)> component_reader(std::size_t type) {
  switch (type) {
    case 5120:
      return {1, component_at<std::int8_t>};
    case 5121:
      return {1, component_at<std::uint8_t>};
    case 5122:
      return {2, component_at<std::int16_t>};
    case 5123:
      return {2, component_at<std::uint16_t>};
    case 5125:
      return {4, component_at<std::uint32_t>};
    case 5126:
      return {4, component_at<float>};
    default:
      fail("an accessor has the unknown component type {}; export the file again", type);
  }
}

std::string decode_data_uri(std::string_view uri) { return decode_base64(uri.substr(uri.find(',') + 1)); }

std::string decode_uri(std::string_view uri) {
  std::string path;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char code = 0;
    const char* digits = uri.data() + i + 1;
    if (uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2) {
      path += static_cast<char>(code);
      i += 2;
    } else {
      path += uri[i] == '\\' ? '/' : uri[i];
    }
  }
  return path;
}

/// Returns the JSON chunk, and moves the binary chunk into `binary`.
std::string unpack_glb(std::string_view bytes, std::string& binary) {
  if (bytes.size() >= 8 && value_at<std::uint32_t>(&bytes[4]) != 2)
    fail("only glTF 2 is supported; export the file again as glTF 2");
  if (bytes.size() < 20 || value_at<std::uint32_t>(&bytes[8]) > bytes.size())
    fail("the file is cut short; copy or export it again");
  std::string json;
  for (bytes = bytes.substr(12, value_at<std::uint32_t>(&bytes[8]) - 12); bytes.size() >= 8;) {
    const std::size_t length = value_at<std::uint32_t>(bytes.data());
    if (length > bytes.size() - 8) fail("a chunk runs past the end of the file; copy or export it again");
    if (bytes.substr(4, 4) == "JSON") json = bytes.substr(8, length);
    if (bytes.substr(4, 3) == "BIN") binary = bytes.substr(8, length);
    bytes.remove_prefix(8 + length);
  }
  return json;
}

}  // namespace

const Json& member(const Json& object, const char* key) {
  static const Json none;
  const auto found = object.find(key);
  return found == object.end() ? none : *found;
}

const Json& extension(const Json& object, const char* name) { return member(member(object, "extensions"), name); }

std::size_t whole_number(const Json& value, std::string_view what) {
  const double number = value.is_number() ? value.get<double>() : -1;
  if (!(number >= 0 && number < 0x1p40 && number == std::floor(number)))
    fail("a whole number for '{}' is missing or out of range; export the file again", what);
  return static_cast<std::size_t>(number);
}

std::size_t whole_member(const Json& object, const char* key, std::size_t fallback) {
  return object.contains(key) ? whole_number(object.at(key), key) : fallback;
}

GltfDocument::GltfDocument(std::string bytes, SceneBuilder& builder) : builder_(builder) {
  const std::string text =
      bytes.starts_with("glTF") ? unpack_glb(bytes, binary_chunk_) : decode_mesh_text(std::move(bytes));
  json_ = Json::parse(clean_name(text));
  const Json& version = member(member(json_, "asset"), "version");
  if (!version.is_string() || !version.get<std::string>().starts_with('2')) {
    fail("only glTF 2 is supported; export the file again as glTF 2");
  }
}

const Json& GltfDocument::item(const char* list, const Json& index) const {
  const Json& items = member(json_, list);
  const std::size_t at = whole_number(index, list);
  if (!items.is_array() || at >= items.size()) fail("an index into '{}' is out of range; export the file again", list);
  return items[at];
}

std::string GltfDocument::path_of(const std::string& uri) const {
  // Some exporters write a name with % in it as it is.
  const std::string decoded = decode_path(decode_uri(uri));
  const fs::path folder = builder_.file().parent_path();
  return !is_present(folder / decoded) && is_present(folder / uri) ? uri : decoded;
}

std::string GltfDocument::load_buffer(const Json& buffer) {
  if (!buffer.contains("uri")) return std::move(binary_chunk_);
  const auto& uri = buffer.at("uri").get_ref<const std::string&>();
  return uri.starts_with("data:") ? decode_data_uri(uri) : builder_.read_side_file(path_of(uri));
}

std::optional<std::string> GltfDocument::image_bytes(const Json& image) {
  const std::string uri = image.value("uri", "");
  if (!uri.empty() && !uri.starts_with("data:")) return find_texture(path_of(uri), builder_);
  try {
    return uri.empty() ? std::string(view_bytes(member(image, "bufferView"))) : decode_data_uri(uri);
  } catch (const Failure&) {
    return std::nullopt;
  }
}

std::string_view GltfDocument::buffer_range(const Json& range) {
  const Json& buffer = item("buffers", member(range, "buffer"));
  const auto [entry, added] = buffers_.try_emplace(whole_member(range, "buffer"));
  if (added) entry->second = load_buffer(buffer);
  const std::size_t offset = whole_member(range, "byteOffset");
  const std::size_t length = whole_member(range, "byteLength");
  if (offset + length > entry->second.size()) {
    const std::string uri = buffer.value("uri", "data:");
    fail("its buffer{} is cut short; copy or export it again", uri.starts_with("data:") ? "" : " '" + uri + "'");
  }
  return std::string_view(entry->second).substr(offset, length);
}

std::string GltfDocument::decode_meshopt(const Json& packed) {
  const std::string_view source = buffer_range(packed);
  const std::size_t count = whole_member(packed, "count");
  const std::size_t stride = whole_member(packed, "byteStride");
  const std::string mode = packed.value("mode", "");
  const std::string filter = packed.value("filter", "NONE");
  const bool attributes = mode == "ATTRIBUTES";
  const bool sound = attributes ? stride > 0 && stride <= 256 && stride % 4 == 0
                                : (stride == 2 || stride == 4) && (mode != "TRIANGLES" || count % 3 == 0);
  if (sound) builder_.expect_bytes(count * stride);

  std::string bytes(sound ? count * stride : 0, '\0');
  int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = meshopt_decodeIndexSequence;
  if (attributes) decode = meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (!sound ||
      decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(source.data()), source.size()) != 0) {
    fail("its meshopt-compressed data is damaged or of a newer kind; export it without compression");
  }
  if (filter == "EXPONENTIAL" && attributes) {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (filter != "NONE") {
    fail("the meshopt filter '{}' is not supported here; export it without compression", filter);
  }
  return bytes;
}

std::string_view GltfDocument::view_bytes(const Json& index) {
  const Json& view = item("bufferViews", index);
  for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    if (const Json& packed = extension(view, name); packed.is_object()) {
      const auto [entry, added] = decoded_views_.try_emplace(whole_number(index, "bufferViews"));
      if (added) entry->second = decode_meshopt(packed);
      return entry->second;
    }
  }
  return buffer_range(view);
}

std::vector<double> GltfDocument::read_values(const Json& place, std::size_t component_type, std::size_t count,
                                              std::size_t components, bool normalized) {
  const auto [size, read] = component_reader(component_type);
  builder_.expect_bytes(count * components * size);
  if (!place.contains("bufferView")) return std::vector<double>(count * components);

  const std::string_view bytes = view_bytes(place.at("bufferView"));
  const std::size_t offset = whole_member(place, "byteOffset");
  const std::size_t stride =
      std::max(whole_member(item("bufferViews", place.at("bufferView")), "byteStride"), size * components);
  if (stride > 256 || (count > 0 && offset + (count - 1) * stride + size * components > bytes.size())) {
    fail("an accessor runs past the end of its data; export the file again");
  }
  std::vector<double> values(count * components);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t c = 0; c < components; ++c)
      values[i * components + c] = read(&bytes[offset + i * stride + c * size], normalized);
  }
  return values;
}

std::vector<double> GltfDocument::read_accessor(const Json& index, std::size_t components) {
  const Json& accessor = item("accessors", index);
  const std::string expected = components == 1    ? "SCALAR"
                               : components == 16 ? "MAT4"
                                                  : fmt::format("VEC{}", components);
  if (accessor.value("type", "") != expected)
    fail("accessor {} is not a {}; export the file again", index.dump(), expected);
  const std::size_t type = whole_member(accessor, "componentType");
  const bool normalized = accessor.value("normalized", false);
  const std::size_t count = whole_member(accessor, "count");
  std::vector<double> values = read_values(accessor, type, count, components, normalized);

  if (const Json& sparse = member(accessor, "sparse"); sparse.is_object()) {
    const std::size_t changed = whole_member(sparse, "count");
    const Json& places = sparse.at("indices");
    const std::vector<double> where = read_values(places, whole_member(places, "componentType"), changed, 1, false);
    const std::vector<double> what = read_values(sparse.at("values"), type, changed, components, normalized);
    for (std::size_t i = 0; i < changed; ++i) {
      if (!(where[i] >= 0 && where[i] < static_cast<double>(count)))
        fail("a sparse index is out of range; export the file again");
      std::copy_n(&what[i * components], components, &values[static_cast<std::size_t>(where[i]) * components]);
    }
  }
  return values;
}

}  // namespace aerobake::detail
