// The mesh formats. All that differs between them is in one array, in formats.cpp.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "import/scene_builder.hpp"

namespace aerobake::detail {

struct MeshFormat {
  std::string_view extension;  ///< In lower case, without its dot.
  void (*read)(std::string&& bytes, const std::string& extension, SceneBuilder& builder) = nullptr;
  /// Whether the bytes are of this format, whatever the file is called. Null if they cannot tell.
  bool (*has_signature)(std::string_view bytes) = nullptr;
  bool states_frame = false;  ///< See `Scene::states_frame`.
  bool scanned = false;       ///< A scan of a folder takes it.
  /// Its reader skips lines that it does not know, and would take both sides of a merge conflict.
  bool skips_unknown_lines = false;
};

std::span<const MeshFormat> mesh_formats();

/// Null if it is not listed.
const MeshFormat* find_mesh_format(std::string_view extension);

/// How any other format that Assimp knows is read.
const MeshFormat& unlisted_mesh_format();

/// Assimp reads only some versions of the unlisted formats, such as .blend and .mdl, so a failure there does not mean
/// that the file is damaged.
std::string_view remedy_for_unreadable(const std::filesystem::path& file);

}  // namespace aerobake::detail
