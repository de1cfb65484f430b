// A glTF file's JSON and the numbers behind its accessors.
//
// Assimp misreads quantised glTF and drops instances, and tinygltf refuses meshopt and, as packaged, Draco.
// So glTF is read from its JSON, with the codecs' own libraries.
#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "import/scene_builder.hpp"

namespace aerobake::detail {

using Json = nlohmann::json;

/// A member of an object, or null if it has none.
const Json& member(const Json& object, const char* key);
const Json& extension(const Json& object, const char* name);

/// An index, a size or a code. glTF lets it be written as `3.0` or `3e0` too. `what` is for the message.
std::size_t whole_number(const Json& value, std::string_view what);
std::size_t whole_member(const Json& object, const char* key, std::size_t fallback = 0);

class GltfDocument {
 public:
  /// Takes .gltf text or a .glb container.
  GltfDocument(std::string bytes, SceneBuilder& builder);

  const Json& json() const { return json_; }
  /// Entry `index` of the top-level array `list`.
  const Json& item(const char* list, const Json& index) const;

  /// An accessor's values, `components` for each element, with normalised integers made fractions.
  std::vector<double> read_accessor(const Json& index, std::size_t components);
  /// The bytes of a buffer view, decompressed.
  std::string_view view_bytes(const Json& index);

  /// The bytes of an entry of `images`, or nothing if its file is missing or its data is damaged.
  std::optional<std::string> image_bytes(const Json& image);

 private:
  std::string_view buffer_range(const Json& range);
  std::string path_of(const std::string& uri) const;
  std::string load_buffer(const Json& buffer);
  std::string decode_meshopt(const Json& packed);
  std::vector<double> read_values(const Json& place, std::size_t component_type, std::size_t count,
                                  std::size_t components, bool normalized);

  SceneBuilder& builder_;
  Json json_;
  std::string binary_chunk_;
  std::map<std::size_t, std::string> buffers_;
  std::map<std::size_t, std::string> decoded_views_;
};

}  // namespace aerobake::detail
