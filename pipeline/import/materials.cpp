#include "import/materials.hpp"

#include "base/failure.hpp"
#include "base/text.hpp"

namespace aerobake::detail {
namespace {

/// Where alpha blends, a whole material is clear below the first of these, and a texel below the second, which allows
/// for the noise of compression. Glass has 0.1 or more.
constexpr double clear_opacity = 0.01;
constexpr int clear_texel = 10;

/// A triangle that is covered more than this only touches the edge of a cut-out.
constexpr double solid_coverage = 0.98;

/// Samples for a whole mesh, and the bounds for one triangle. 4,096 find a coverage to within about 0.005.
constexpr std::size_t mesh_samples = 4'000'000;
constexpr std::size_t fewest_samples = 16;
constexpr std::size_t most_samples = 4096;

AlphaImage mask_by_cutoff(AlphaImage image, double cutoff) {
  for (std::uint8_t& texel : image.texels) texel = texel >= 255 * cutoff ? 255 : 0;
  return image;
}

/// A texel beside a clear one is the smoothed edge of a cut-out, and covers as much as its alpha says. Any other that
/// is not clear is solid, however much light it lets through.
AlphaImage mask_by_blending(const AlphaImage& image) {
  AlphaImage mask = image;
  const auto index = [&](int x, int y) {
    return static_cast<std::size_t>(std::clamp(y, 0, image.height - 1)) * static_cast<std::size_t>(image.width) +
           static_cast<std::size_t>(std::clamp(x, 0, image.width - 1));
  };
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      std::uint8_t& texel = mask.texels[index(x, y)];
      if (texel < clear_texel) texel = 0;
      if (texel == 0 || texel == 255) continue;
      bool at_edge = false;
      for (int i = 0; i < 9; ++i) at_edge = at_edge || image.texels[index(x + i % 3 - 1, y + i / 3 - 1)] < clear_texel;
      if (!at_edge) texel = 255;
    }
  }
  return mask;
}

std::size_t texel_index(double at, Wrap wrap, int size) {
  if (wrap == Wrap::Repeat) at -= std::floor(at);
  if (wrap == Wrap::Mirror) at = std::abs(at - 2 * std::round(at / 2));
  return at > 0 ? static_cast<std::size_t>(std::min(at * size, size - 1.0)) : 0;
}

/// `relative` with each name that is missing replaced by one that differs only in letter case, if there is one.
fs::path in_any_case(const fs::path& folder, const fs::path& relative) {
  fs::path found;
  for (fs::path name : relative) {
    if (std::error_code ignored; !is_present(folder / found / name)) {
      std::vector<fs::path> alike;
      for (const fs::path& entry : list_folder(absolute_path(folder / found), ignored)) {
        if (lower_case(entry.filename().string()) == lower_case(name.string())) alike.push_back(entry.filename());
      }
      if (!alike.empty()) name = std::ranges::min(alike);
    }
    found /= name;
  }
  return found;
}

}  // namespace

glm::dmat3x2 upward_placement(const glm::dvec2& scale, const glm::dvec2& offset, double radians) {
  const double c = std::cos(radians);
  const double s = std::sin(radians);
  return {c * scale.x, -s * scale.x, -s * scale.y, -c * scale.y, offset.x, 1 - offset.y};
}

std::optional<std::string> find_texture(std::string path, SceneBuilder& builder) {
  path = decode_path(std::move(path));
  std::ranges::replace(path, '\\', '/');
  const fs::path name = fs::path(path).filename();
  if (name.empty()) return std::nullopt;
  const fs::path unpacked = builder.file().stem() += ".fbm";
  for (const fs::path& place : {fs::path(path), name, "textures" / name, unpacked / name}) {
    if (auto bytes = builder.try_side_file(path_text(place))) return bytes;
    if (auto bytes = builder.try_side_file(path_text(in_any_case(builder.file().parent_path(), place)))) return bytes;
  }
  return std::nullopt;
}

const AlphaImage* Materials::image_of(const AlphaTexture& texture) {
  const auto [entry, added] = images_.try_emplace({texture.name, texture.gray_is_alpha});
  if (const std::optional<std::string> bytes = added ? texture.read() : std::nullopt) {
    entry->second = within("its texture '" + texture.name + "'",
                           [&] { return decode_alpha(*bytes, texture.gray_is_alpha, builder_); });
  }
  return entry->second ? &*entry->second : nullptr;
}

std::uint32_t Materials::add(const MaterialSource& source) {
  Material& material = builder_.scene().materials.emplace_back(Material{clean_name(source.name), ""});
  Known& known = known_.emplace_back();
  const auto number = static_cast<std::uint32_t>(known_.size() - 1);
  const std::string lower = lower_case(source.name);
  if (source.says_glass || (lower.find("glass") != std::string::npos && !source.cutoff)) return number;

  known.opacity = source.opacity;
  known.least_alpha = source.cutoff.value_or(clear_opacity);
  if (!source.texture || !shows(number, 1)) return number;
  const AlphaImage* image = image_of(*source.texture);
  if (image == nullptr) {
    if (source.says_cut_out)
      material.trouble = fmt::format("its texture '{}' is missing or cannot be read", clean_name(source.texture->name));
    return number;
  }
  const double cutoff = source.cutoff ? *source.cutoff / std::max(source.opacity, 1e-9) : -1;
  const auto [entry, added] = masks_.try_emplace({image, cutoff});
  if (added) {
    AlphaImage mask = source.cutoff ? mask_by_cutoff(*image, cutoff) : mask_by_blending(*image);
    if (std::ranges::min(mask.texels) < 255) entry->second = std::make_shared<const AlphaImage>(std::move(mask));
  }
  known.mask = entry->second;
  known.placement = source.texture->placement;
  known.wrap = source.texture->wrap;
  return number;
}

bool Materials::shows(std::uint32_t material, double vertex_alpha) const {
  return material == no_material || !(known_[material].opacity * vertex_alpha < known_[material].least_alpha);
}

Finish Materials::finish(std::uint32_t material) const { return {material, shows(material, 1) ? 1.0F : 0.0F}; }

Finish Materials::finish(std::uint32_t material, const UvCorners& uvs, std::size_t triangles) const {
  if (!needs_uvs(material)) return finish(material);
  const Known& known = known_[material];
  const AlphaImage& mask = *known.mask;
  const glm::dvec2 origin = known.placement * dvec3(uvs[0], 1);
  const glm::dmat2 edges(known.placement * dvec3(uvs[1] - uvs[0], 0), known.placement * dvec3(uvs[2] - uvs[0], 0));
  const std::size_t samples = std::clamp(mesh_samples / triangles, fewest_samples, most_samples);
  std::size_t sum = 0;
  for (std::size_t i = 0; i < samples; ++i) {
    // Steps of 1 / g and 1 / g², for the plastic number g, spread evenly and keep in step with no tiled pattern.
    glm::dvec2 share = glm::fract(0.5 + static_cast<double>(i) * glm::dvec2(0.7548776662466927, 0.5698402909980532));
    if (share.x + share.y > 1) share = 1.0 - share;
    const glm::dvec2 at = origin + edges * share;
    sum += mask.texels[texel_index(at.y, known.wrap[1], mask.height) * static_cast<std::size_t>(mask.width) +
                       texel_index(at.x, known.wrap[0], mask.width)];
  }
  const double coverage = static_cast<double>(sum) / static_cast<double>(255 * samples);
  return {material, coverage > solid_coverage ? 1.0F : static_cast<float>(coverage)};
}

}  // namespace aerobake::detail
