#include "import/gltf_materials.hpp"

#include "base/failure.hpp"

namespace aerobake::detail {
namespace {

// A fault in a material must not cost the geometry, so what has the wrong type or is out of range counts as absent.

double gltf_number(const Json& value, double fallback) { return value.is_number() ? value.get<double>() : fallback; }

const Json& element(const Json& list, const Json& index) {
  static const Json none;
  const double at = gltf_number(index, -1);
  return list.is_array() && at >= 0 && at < static_cast<double>(list.size()) ? list[static_cast<std::size_t>(at)]
                                                                             : none;
}

std::string text_of(const Json& value) { return value.is_string() ? value.get<std::string>() : ""; }

Wrap wrap_of(const Json& code) { return code == 33071 ? Wrap::Clamp : code == 33648 ? Wrap::Mirror : Wrap::Repeat; }

glm::dmat3x2 placement_of(const Json& transform) {
  const auto pair = [&](const char* key, double fallback) {
    return glm::dvec2(gltf_number(element(member(transform, key), 0), fallback),
                      gltf_number(element(member(transform, key), 1), fallback));
  };
  const double angle = gltf_number(member(transform, "rotation"), 0);
  const glm::dvec2 scale = pair("scale", 1);
  return {glm::dvec2(std::cos(angle), -std::sin(angle)) * scale.x,
          glm::dvec2(std::sin(angle), std::cos(angle)) * scale.y, pair("offset", 0)};
}

}  // namespace

std::optional<AlphaTexture> GltfMaterials::texture_of(const Json& reference) {
  if (!reference.is_object()) return std::nullopt;
  const Json& root = document_.json();
  const Json& texture = element(member(root, "textures"), member(reference, "index"));
  const Json& source = member(texture.contains("source") ? texture : extension(texture, "EXT_texture_webp"), "source");
  const Json& image = element(member(root, "images"), source);
  const Json& sampler = element(member(root, "samplers"), member(texture, "sampler"));
  const std::string uri = text_of(member(image, "uri"));
  return AlphaTexture{uri.empty() || uri.starts_with("data:") ? fmt::format("image {}", gltf_number(source, -1)) : uri,
                      [this, &image] { return image.is_object() ? document_.image_bytes(image) : std::nullopt; },
                      false,
                      placement_of(extension(reference, "KHR_texture_transform")),
                      {wrap_of(member(sampler, "wrapS")), wrap_of(member(sampler, "wrapT"))}};
}

GltfMaterials::Used GltfMaterials::read(const Json& material) {
  MaterialSource source = {text_of(member(material, "name"))};
  const Json& mode = member(material, "alphaMode");
  if (mode != "MASK" && mode != "BLEND") return {materials_.add(source), 0, true};

  const Json& glossy = extension(material, "KHR_materials_pbrSpecularGlossiness");
  const Json& colors = glossy.is_object() ? glossy : member(material, "pbrMetallicRoughness");
  const Json& texture = member(colors, glossy.is_object() ? "diffuseTexture" : "baseColorTexture");
  source.opacity = gltf_number(element(member(colors, glossy.is_object() ? "diffuseFactor" : "baseColorFactor"), 3), 1);
  source.says_cut_out = mode == "MASK";
  if (source.says_cut_out) source.cutoff = gltf_number(member(material, "alphaCutoff"), 0.5);
  source.says_glass =
      !source.says_cut_out &&
      gltf_number(member(extension(material, "KHR_materials_transmission"), "transmissionFactor"), 0) > 0;
  source.texture = texture_of(texture);
  const double set = gltf_number(member(extension(texture, "KHR_texture_transform"), "texCoord"),
                                 gltf_number(member(texture, "texCoord"), 0));
  return {materials_.add(source), static_cast<std::size_t>(std::clamp(set, 0.0, 255.0)), false};
}

void GltfMaterials::apply(const Json& primitive, const Attributes& attributes, RawMesh& raw) {
  const Json& material = element(member(document_.json(), "materials"), member(primitive, "material"));
  if (!material.is_object()) return;
  if (!used_.contains(&material)) used_.emplace(&material, read(material));
  const Used used = used_.at(&material);
  const std::uint32_t number = used.number;
  raw.finishes.assign(raw.triangles.size(), materials_.finish(number));
  if (used.opaque) return;

  const std::vector<double> uvs =
      materials_.needs_uvs(number) ? attributes(fmt::format("TEXCOORD_{}", used.uv_set), 2) : std::vector<double>();
  const Json& color =
      element(member(document_.json(), "accessors"), member(member(primitive, "attributes"), "COLOR_0"));
  const std::vector<double> colors = member(color, "type") == "VEC4" ? attributes("COLOR_0", 4) : std::vector<double>();
  const auto uv = [&](std::size_t vertex) { return glm::dvec2(uvs[2 * vertex], uvs[2 * vertex + 1]); };
  const auto shows = [&](std::size_t vertex) { return materials_.shows(number, colors[4 * vertex + 3]); };
  for (std::size_t i = 0; i < raw.triangles.size(); ++i) {
    const Indices& t = raw.triangles[i];
    if (colors.size() >= 4 * raw.vertices.size() && std::ranges::none_of(t, shows)) {
      raw.finishes[i].coverage = 0;
    } else if (uvs.size() >= 2 * raw.vertices.size()) {
      raw.finishes[i] = materials_.finish(number, {uv(t[0]), uv(t[1]), uv(t[2])}, raw.triangles.size());
    }
  }
}

}  // namespace aerobake::detail
