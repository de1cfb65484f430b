#include "import/fbx_textures.hpp"

#include <algorithm>

#include "base/base64.hpp"
#include "base/failure.hpp"
#include "base/text.hpp"

namespace aerobake::detail {

FbxTextures::FbxTextures(const FbxSyntax& syntax, const FbxRecord& root) : syntax_(syntax) {
  for (const FbxRecord& section : root.children) {
    for (const FbxRecord& record : section.children) {
      if (section.name == "Objects" && record.name == "Texture") textures_[syntax.id(record, 0)] = &record;
      if (section.name == "Objects" && record.name == "Video") videos_.push_back(&record);
      if (section.name == "Connections" && syntax.text(record, 0) == "OP")
        links_.emplace(syntax.id(record, 2), std::pair(syntax.text(record, 3), syntax.id(record, 1)));
    }
  }
}

const FbxRecord* FbxTextures::texture_on(const FbxRecord& material,
                                         std::initializer_list<std::string_view> words) const {
  for (auto [link, end] = links_.equal_range(syntax_.id(material, 0)); link != end; ++link) {
    const std::string property = lower_case(link->second.first);
    const auto texture = textures_.find(link->second.second);
    const auto is_named = [&](std::string_view word) { return property.find(word) != std::string::npos; };
    if (texture != textures_.end() && std::ranges::any_of(words, is_named)) return texture->second;
  }
  return nullptr;
}

std::string FbxTextures::path_of(const FbxRecord& holder) const {
  for (const char* key : {"RelativeFilename", "FileName", "Filename"}) {
    if (const FbxRecord* path = holder.child(key); path != nullptr && !syntax_.text(*path, 0).empty())
      return std::string(syntax_.text(*path, 0));
  }
  return {};
}

/// An image that several textures use is embedded only once, so it is found by its path.
std::string FbxTextures::content_of(const std::string& path) const {
  for (const FbxRecord* video : videos_) {
    const FbxRecord* content = video->child("Content");
    if (content == nullptr || content->values.empty() || path_of(*video) != path) continue;
    // A binary value starts with its type and its length. A text has base64, in any number of strings.
    std::string bytes(syntax_.is_binary() && content->values[0].size() > 5 ? content->values[0].substr(5) : "");
    try {
      for (std::size_t i = 0; !syntax_.is_binary() && i < content->values.size(); ++i)
        bytes += decode_base64(syntax_.text(*content, i));
    } catch (const Failure&) {
      continue;
    }
    if (!bytes.empty()) return bytes;
  }
  return {};
}

std::optional<TidyTexture> FbxTextures::opacity_of(const FbxRecord& material) const {
  const FbxRecord* record = texture_on(material, {"transparen", "opacity", "cutout"});
  if (record == nullptr) return std::nullopt;
  const FbxRecord* color = texture_on(material, {"diffusecolor", "base_color", "basecolor", "color_map"});
  TidyTexture texture;
  texture.path = path_of(*record);
  texture.content = content_of(texture.path);
  texture.is_color_too = color != nullptr && path_of(*color) == texture.path;
  const FbxRecord* properties = record->child("Properties70");
  if (properties == nullptr) return texture;
  for (const FbxRecord& entry : properties->children) {
    const std::string_view name = syntax_.text(entry, 0);
    const auto value = [&](std::size_t i) { return syntax_.number(entry, 4 + i).value_or(0); };
    if (name == "UVSet") texture.uv_set = syntax_.text(entry, 4);
    if (name == "Scaling") texture.scale = {value(0), value(1)};
    if (name == "Translation") texture.offset = {value(0), value(1)};
    if (name == "Rotation") texture.degrees = value(2);
    if (name == "WrapModeU" || name == "WrapModeV") texture.clamped[name == "WrapModeU" ? 0 : 1] = value(0) == 1;
  }
  return texture;
}

}  // namespace aerobake::detail
