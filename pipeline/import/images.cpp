#include "import/images.hpp"

#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>
#include <climits>
#include <memory>
#include <span>

namespace aerobake::detail {
namespace {

AlphaImage alpha_of(const std::uint8_t* rgba, int width, int height, bool gray_is_alpha) {
  AlphaImage image = {width, height,
                      std::vector<std::uint8_t>(static_cast<std::size_t>(width) * static_cast<std::size_t>(height))};
  for (std::size_t i = 0; i < image.texels.size(); ++i) image.texels[i] = rgba[4 * i + 3];
  if (!gray_is_alpha || std::ranges::min(image.texels) < 255) return image;
  for (std::size_t i = 0; i < image.texels.size(); ++i) image.texels[i] = std::ranges::max(std::span(rgba + 4 * i, 3));
  return image;
}

}  // namespace

std::optional<AlphaImage> decode_alpha(std::string_view bytes, bool gray_is_alpha, const SceneBuilder& builder) {
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  const auto size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));
  int width = 0;
  int height = 0;
  int channels = 0;
  const bool webp = WebPGetInfo(data, bytes.size(), &width, &height) != 0;
  if ((!webp && stbi_info_from_memory(data, size, &width, &height, &channels) == 0) || width < 1 || height == 0)
    return std::nullopt;
  // A BMP that is stored from the top has a negative height.
  builder.expect_bytes(4 * static_cast<std::uint64_t>(width) *
                       static_cast<std::uint64_t>(std::abs(std::int64_t{height})));
  const std::unique_ptr<std::uint8_t, void (*)(void*)> rgba(
      webp ? WebPDecodeRGBA(data, bytes.size(), &width, &height)
           : stbi_load_from_memory(data, size, &width, &height, &channels, 4),
      webp ? WebPFree : stbi_image_free);
  if (rgba) return alpha_of(rgba.get(), width, height, gray_is_alpha);
  if (!webp && stbi_failure_reason() != nullptr && stbi_failure_reason() == std::string_view("outofmem"))
    throw std::bad_alloc();
  return std::nullopt;
}

}  // namespace aerobake::detail
