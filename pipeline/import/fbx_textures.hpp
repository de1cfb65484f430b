#pragma once

#include <map>

#include "import/fbx_records.hpp"
#include "import/tidy.hpp"

namespace aerobake::detail {

/// Finds the textures that give an FBX file's materials their opacity. The records must outlive it.
class FbxTextures {
 public:
  FbxTextures(const FbxSyntax& syntax, const FbxRecord& root);

  std::optional<TidyTexture> opacity_of(const FbxRecord& material) const;

 private:
  /// The texture on a property whose name holds any of the words.
  const FbxRecord* texture_on(const FbxRecord& material, std::initializer_list<std::string_view> words) const;
  std::string path_of(const FbxRecord& holder) const;
  std::string content_of(const std::string& path) const;

  const FbxSyntax& syntax_;
  std::map<std::int64_t, const FbxRecord*> textures_;
  std::vector<const FbxRecord*> videos_;
  /// For each material, the texture on each of its properties.
  std::multimap<std::int64_t, std::pair<std::string_view, std::int64_t>> links_;
};

}  // namespace aerobake::detail
