#pragma once

#include "import/gltf_document.hpp"
#include "import/materials.hpp"

namespace aerobake::detail {

/// A glTF file's materials, each read when a primitive first uses it.
class GltfMaterials {
 public:
  /// Gives a primitive's attribute by its name and its number of components, or none if it has no such attribute.
  using Attributes = std::function<std::vector<double>(const std::string& name, std::size_t components)>;

  GltfMaterials(GltfDocument& document, SceneBuilder& builder) : document_(document), materials_(builder) {}

  /// Sets the finishes of a primitive's triangles.
  void apply(const Json& primitive, const Attributes& attributes, RawMesh& raw);

 private:
  struct Used {
    std::uint32_t number;
    std::size_t uv_set;
    bool opaque;
  };

  Used read(const Json& material);
  std::optional<AlphaTexture> texture_of(const Json& reference);

  GltfDocument& document_;
  Materials materials_;
  std::map<const Json*, Used> used_;
};

}  // namespace aerobake::detail
