// Turns the alpha of materials into the share of each triangle that stops air.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "import/images.hpp"

namespace aerobake::detail {

enum class Wrap { Repeat, Clamp, Mirror };

struct AlphaTexture {
  std::string name;                                  ///< Tells the file's images apart, and is shown in a warning.
  std::function<std::optional<std::string>()> read;  ///< Gives nothing if it is missing.
  bool gray_is_alpha = false;
  /// From (u, v, 1) to the image, whose top left corner is (0, 0).
  glm::dmat3x2 placement{1};
  std::array<Wrap, 2> wrap = {};
};

/// What a reader finds in a material.
struct MaterialSource {
  std::string name;
  double opacity = 1;
  /// Alpha below this is cut out. Without one, alpha blends: only what is clear is cut out, and glass is not.
  std::optional<double> cutoff = {};
  bool says_cut_out = false;
  bool says_glass = false;
  std::optional<AlphaTexture> texture = {};
};

using UvCorners = std::array<glm::dvec2, 3>;

/// A `placement` for formats whose v runs upward.
glm::dmat3x2 upward_placement(const glm::dvec2& scale, const glm::dvec2& offset, double radians = 0);

/// Reads a texture that an OBJ or an FBX names. Such a path is often that of the artist's own machine, so the file
/// is also looked for by its name alone, beside the mesh and in the usual subfolders, in any letter case.
std::optional<std::string> find_texture(std::string path, SceneBuilder& builder);

/// The materials of one file.
class Materials {
 public:
  explicit Materials(SceneBuilder& builder) : builder_(builder) {}

  /// Reads its texture, and returns its number in the scene.
  std::uint32_t add(const MaterialSource& source);

  bool needs_uvs(std::uint32_t material) const { return material != no_material && known_[material].mask; }

  /// For a triangle without UVs, or whose material needs none.
  Finish finish(std::uint32_t material) const;
  /// `triangles` is the size of the triangle's mesh: the larger that is, the fewer samples each triangle needs.
  Finish finish(std::uint32_t material, const UvCorners& uvs, std::size_t triangles) const;

  /// Whether the material shows at all where its vertices have this alpha.
  bool shows(std::uint32_t material, double vertex_alpha) const;

 private:
  struct Known {
    double opacity = 1;
    double least_alpha = 0;                       ///< That shows.
    std::shared_ptr<const AlphaImage> mask = {};  ///< Each texel's coverage. Null if all are covered.
    glm::dmat3x2 placement{1};
    std::array<Wrap, 2> wrap = {};
  };

  const AlphaImage* image_of(const AlphaTexture& texture);

  SceneBuilder& builder_;
  std::vector<Known> known_;
  std::map<std::pair<std::string, bool>, std::optional<AlphaImage>> images_;
  std::map<std::pair<const AlphaImage*, double>, std::shared_ptr<const AlphaImage>> masks_;
};

}  // namespace aerobake::detail
