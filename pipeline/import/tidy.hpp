// Repairs a file's bytes so that every version of Assimp reads them correctly, and refuses what Assimp would
// misread, hang on or pass in silence.
#pragma once

#include <array>
#include <glm/glm.hpp>
#include <optional>
#include <string>
#include <vector>

namespace aerobake::detail {

struct TidyNode {
  std::string name;
  bool hidden = false;
  bool inherits_hidden = true;
  bool lod_group = false;
};

/// The texture that gives an FBX material its opacity.
struct TidyTexture {
  std::string path;
  std::string content;  ///< If it is embedded.
  std::string uv_set;
  bool is_color_too = false;
  glm::dvec2 scale{1};
  glm::dvec2 offset{0};
  double degrees = 0;
  std::array<bool, 2> clamped = {};
};

struct TidyMaterial {
  std::string name;
  std::optional<TidyTexture> opacity;
};

struct TidyFile {
  std::string bytes;
  /// Where not empty, the tidy file calls its nodes `n0`, `n1`, …, and this is the truth about them.
  std::vector<TidyNode> nodes = {};
  /// The same for its materials. The opacity of a material that is not among these is not read.
  std::vector<TidyMaterial> materials = {};
  /// It numbers its morphs likewise, and these are their saved weights.
  std::vector<double> morph_weights = {};
  /// Collada places a skin by its bones alone, where FBX keeps the mesh's own node in its place.
  bool poses_skins = false;
  /// The root's transform is to be made from the unit and axes that an FBX file states.
  bool replaces_root = false;
};

TidyFile tidy_collada(std::string bytes);
TidyFile tidy_fbx(std::string bytes);

}  // namespace aerobake::detail
