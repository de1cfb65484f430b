#pragma once

#include "import/materials.hpp"

namespace aerobake::detail {

/// The materials of an OBJ's .mtl files, which it can do without.
class ObjMaterials {
 public:
  /// Reads the libraries that the OBJ's text names.
  ObjMaterials(std::string_view obj, SceneBuilder& builder);

  bool has_textures() const;
  /// The number of the material of a `usemtl` line.
  std::uint32_t use(std::string_view name);
  const Materials& materials() const { return materials_; }

 private:
  bool read_library(std::string path);

  SceneBuilder& builder_;
  Materials materials_;
  std::map<std::string, MaterialSource, std::less<>> defined_;
  std::map<std::string, std::uint32_t, std::less<>> used_;
};

}  // namespace aerobake::detail
