#pragma once

#include <optional>

#include "import/scene_builder.hpp"

namespace aerobake::detail {

/// One channel of a texture, row by row from the top.
struct AlphaImage {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> texels;
};

/// The alpha of a PNG, JPEG, TGA, BMP, PSD, GIF or WebP, or nothing if it is none of these. With `gray_is_alpha`, an
/// image that is opaque all over gives its brightness instead. Fails if it would unpack to more than the limit.
std::optional<AlphaImage> decode_alpha(std::string_view bytes, bool gray_is_alpha, const SceneBuilder& builder);

}  // namespace aerobake::detail
