#include "import/gltf_mesh.hpp"

#include <draco/compression/decode.h>

#include "base/failure.hpp"

namespace aerobake::detail {
namespace {

/// One primitive's attributes and indices, whether plain or Draco-compressed.
class GltfPrimitive {
 public:
  GltfPrimitive(GltfDocument& document, const Json& primitive)
      : document_(document), primitive_(primitive), draco_json_(extension(primitive, "KHR_draco_mesh_compression")) {
    if (!draco_json_.is_object()) return;
    const std::string_view bytes = document.view_bytes(member(draco_json_, "bufferView"));
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
      fail("its Draco-compressed data is damaged ({}); export it without compression", decoded.status().error_msg());
    draco_ = std::move(decoded).value();
  }

  /// Empty if the primitive has no such attribute.
  std::vector<double> attribute(const char* name, std::size_t components) {
    const Json& accessor = member(member(primitive_, "attributes"), name);
    if (accessor.is_null()) return {};
    const Json& id = member(member(draco_json_, "attributes"), name);
    if (id.is_null()) return document_.read_accessor(accessor, components);

    const draco::PointAttribute* values =
        draco_->GetAttributeByUniqueId(static_cast<std::uint32_t>(whole_number(id, name)));
    if (values == nullptr) fail("its Draco-compressed data lacks {}; export it without compression", name);
    std::vector<double> result(draco_->num_points() * components);
    for (std::uint32_t i = 0; i < draco_->num_points(); ++i) {
      values->ConvertValue(values->mapped_index(draco::PointIndex(i)), static_cast<std::int8_t>(components),
                           &result[i * components]);
    }
    return result;
  }

  std::vector<Indices> triangles(std::size_t vertex_count) {
    std::vector<Indices> result;
    if (draco_) {
      for (std::uint32_t i = 0; i < draco_->num_faces(); ++i) {
        const draco::Mesh::Face& face = draco_->face(draco::FaceIndex(i));
        result.push_back({face[0].value(), face[1].value(), face[2].value()});
      }
      return result;
    }
    const bool indexed = primitive_.contains("indices");
    const std::vector<double> indices =
        indexed ? document_.read_accessor(primitive_.at("indices"), 1) : std::vector<double>();
    const auto at = [&](std::size_t i) {
      const double index = indexed ? indices[i] : static_cast<double>(i);
      return index >= 0 && index < 4e9 ? static_cast<std::uint32_t>(index) : UINT32_MAX;
    };
    const std::size_t mode = whole_member(primitive_, "mode", list_mode);
    for (std::size_t i = 0; i + 2 < (indexed ? indices.size() : vertex_count); i += mode == list_mode ? 3 : 1) {
      result.push_back({at(mode == fan_mode ? 0 : i), at(i + 1), at(i + 2)});
    }
    return result;
  }

  static constexpr std::size_t list_mode = 4;  // Lower modes are points and lines; 5 is a strip.
  static constexpr std::size_t fan_mode = 6;

 private:
  GltfDocument& document_;
  const Json& primitive_;
  const Json& draco_json_;
  std::unique_ptr<draco::Mesh> draco_;
};

void apply_morphs(GltfDocument& document, const Json& targets, const Json& weights, std::vector<double>& positions) {
  for (std::size_t i = 0; i < std::min(targets.size(), weights.size()); ++i) {
    const double weight = weights.at(i).get<double>();
    if (weight == 0 || !targets.at(i).contains("POSITION")) continue;
    const std::vector<double> shift = document.read_accessor(targets.at(i).at("POSITION"), 3);
    for (std::size_t k = 0; k < std::min(shift.size(), positions.size()); ++k) positions[k] += weight * shift[k];
  }
}

void apply_skin(GltfPrimitive& primitive, const std::vector<dmat4>& joints, RawMesh& raw) {
  const std::vector<double> bones = primitive.attribute("JOINTS_0", 4);
  const std::vector<double> weights = primitive.attribute("WEIGHTS_0", 4);
  if (std::min(bones.size(), weights.size()) < 4 * raw.vertices.size()) return;

  std::vector<int> strongest(raw.vertices.size(), no_node);
  for (std::size_t v = 0; v < raw.vertices.size(); ++v) {
    glm::dvec4 posed(0);
    double most = 0;
    for (std::size_t k = 4 * v; k < 4 * v + 4; ++k) {
      if (!(weights[k] > 0)) continue;
      if (!(bones[k] >= 0 && bones[k] < static_cast<double>(joints.size())))
        fail("a joint index is out of range; export the file again");
      posed += joints[static_cast<std::size_t>(bones[k])] * glm::dvec4(raw.vertices[v], 1) * weights[k];
      if (weights[k] > most) strongest[v] = static_cast<int>(bones[k]);
      most = std::max(most, weights[k]);
    }
    if (most > 0) raw.vertices[v] = dvec3(posed) / posed.w;
  }
  for (const Indices& triangle : raw.triangles) raw.bones.push_back(strongest[triangle[0]]);
}

}  // namespace

RawMesh read_gltf_mesh(GltfDocument& document, const Json& node, const std::vector<dmat4>& joints,
                       const SceneBuilder& builder, GltfMaterials* materials) {
  const Json& mesh = document.item("meshes", member(node, "mesh"));
  RawMesh all;
  for (const Json& description : member(mesh, "primitives")) {
    if (whole_member(description, "mode", GltfPrimitive::list_mode) < GltfPrimitive::list_mode) continue;
    GltfPrimitive primitive(document, description);
    std::vector<double> positions = primitive.attribute("POSITION", 3);
    if (positions.empty()) continue;
    apply_morphs(document, member(description, "targets"), member(node.contains("weights") ? node : mesh, "weights"),
                 positions);

    RawMesh raw;
    for (std::size_t i = 0; i < positions.size(); i += 3)
      raw.vertices.emplace_back(positions[i], positions[i + 1], positions[i + 2]);
    raw.triangles = primitive.triangles(raw.vertices.size());
    builder.expect_triangles(all.triangles.size() + raw.triangles.size());
    for (const Indices& t : raw.triangles) {
      if (std::max({t[0], t[1], t[2]}) >= raw.vertices.size())
        fail("a vertex index is out of range; export the file again");
    }
    if (!joints.empty()) apply_skin(primitive, joints, raw);
    if (materials != nullptr) {
      materials->apply(
          description,
          [&](const std::string& name, std::size_t width) { return primitive.attribute(name.c_str(), width); }, raw);
    }
    all.append(raw);
  }
  return all;
}

std::uint64_t count_gltf_triangles(const GltfDocument& document, const Json& node) {
  std::uint64_t triangles = 0;
  for (const Json& primitive : member(document.item("meshes", member(node, "mesh")), "primitives")) {
    const std::size_t mode = whole_member(primitive, "mode", GltfPrimitive::list_mode);
    const Json& positions = member(member(primitive, "attributes"), "POSITION");
    if (mode < GltfPrimitive::list_mode || positions.is_null()) continue;
    const Json& corners =
        document.item("accessors", primitive.contains("indices") ? primitive.at("indices") : positions);
    const std::size_t count = whole_member(corners, "count");
    triangles += mode == GltfPrimitive::list_mode ? count / 3 : std::max<std::size_t>(count, 2) - 2;
  }
  return triangles;
}

}  // namespace aerobake::detail
