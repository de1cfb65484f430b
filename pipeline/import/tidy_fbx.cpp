// Removes from an FBX what holds no geometry, and notes what Assimp does not hand on: visibility, LOD groups,
// the weights of blend shapes, and textures of opacity.
#include <algorithm>
#include <deque>
#include <map>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "import/fbx_records.hpp"
#include "import/fbx_textures.hpp"
#include "import/mesh_text.hpp"
#include "import/tidy.hpp"

namespace aerobake::detail {
namespace {

/// Assimp's tokenizer stops at some of these, such as a sound clip, and so refuses the whole file.
bool is_unused_in_fbx(std::string_view parent, std::string_view name) {
  if (parent.empty()) return name == "Takes";
  if (parent == "Objects") return name.starts_with("Audio") || name.starts_with("Animation");
  return (name == "Content" && parent != "Video") || name == "Thumbnail" || name == "BinaryData";
}

/// A channel passes through its shapes as its percentage rises, and `full` has the percentage of each.
std::vector<double> shares_of_shapes(double percent, const std::vector<double>& full) {
  constexpr std::size_t base = SIZE_MAX;
  std::map<double, std::size_t> stops = {{0, base}};
  for (std::size_t i = 0; i < full.size(); ++i) {
    if (std::abs(full[i]) < 1e30) stops.emplace(full[i], i);
  }
  std::vector<double> shares(full.size());
  if (stops.size() < 2) return shares;
  auto above = stops.upper_bound(percent);
  if (above == stops.begin()) ++above;
  if (above == stops.end()) --above;
  const auto below = std::prev(above);
  const double along = (percent - below->first) / (above->first - below->first);
  if (below->second != base) shares[below->second] = 1 - along;
  if (above->second != base) shares[above->second] = along;
  return shares;
}

class FbxTidier {
 public:
  FbxTidier(const FbxSyntax& syntax, FbxRecord root) : syntax_(syntax), root_(std::move(root)) {}

  TidyFile run() {
    std::vector<FbxRecord*> in_order;
    for (FbxRecord& section : root_.children) {
      for (FbxRecord& record : section.children) {
        if (section.name == "Objects" && record.values.size() >= 3) {
          objects_[syntax_.id(record, 0)] = in_order.emplace_back(&record);
        } else if (section.name == "Connections" && syntax_.text(record, 0) == "OO") {
          sources_.emplace(syntax_.id(record, 2), syntax_.id(record, 1));
        }
      }
    }
    const FbxTextures textures(syntax_, root_);
    for (FbxRecord* object : in_order) {
      if (object->name == "Material") add_material(*object, textures);
      if (object->name == "Model") add_model(*object);
      if (object->name == "Deformer" && syntax_.text(*object, 2) == "BlendShapeChannel") add_channel(*object);
    }
    for (FbxRecord& section : root_.children)
      std::erase_if(section.children, [](const FbxRecord& record) { return record.name == "Video"; });
    tidy_.bytes = syntax_.print(root_);
    tidy_.replaces_root = true;
    return std::move(tidy_);
  }

 private:
  std::optional<double> property(const FbxRecord& object, std::string_view name) const {
    if (const FbxRecord* properties = object.child("Properties70")) {
      for (const FbxRecord& entry : properties->children) {
        if (syntax_.text(entry, 0) == name) return syntax_.number(entry, 4);
      }
    }
    return std::nullopt;
  }

  /// The objects of one sort that are connected to `target`, in the file's order.
  std::vector<FbxRecord*> attached(const FbxRecord& target, std::string_view record, std::string_view sort) const {
    std::vector<FbxRecord*> found;
    for (auto [link, end] = sources_.equal_range(syntax_.id(target, 0)); link != end; ++link) {
      const auto source = objects_.find(link->second);
      if (source != objects_.end() && source->second->name == record && syntax_.text(*source->second, 2) == sort)
        found.push_back(source->second);
    }
    return found;
  }

  void rename(FbxRecord& object, std::string_view kind, std::size_t number) {
    object.values[1] = new_names_.emplace_back(syntax_.spell_name(kind, fmt::format("n{}", number)));
  }

  void add_model(FbxRecord& model) {
    tidy_.nodes.push_back(
        {.name = std::string(syntax_.object_name(model)),
         .hidden = property(model, "Visibility") == 0.0,
         .inherits_hidden = property(model, "Visibility Inheritance") != 0.0,
         .lod_group = syntax_.text(model, 2) == "LodGroup" || !attached(model, "NodeAttribute", "LodGroup").empty()});
    rename(model, "Model", tidy_.nodes.size() - 1);
  }

  void add_material(FbxRecord& material, const FbxTextures& textures) {
    tidy_.materials.push_back({std::string(syntax_.object_name(material)), textures.opacity_of(material)});
    rename(material, "Material", tidy_.materials.size() - 1);
  }

  void add_channel(FbxRecord& channel) {
    const FbxRecord* saved = channel.child("DeformPercent");
    const double percent =
        property(channel, "DeformPercent").value_or(saved == nullptr ? 0 : syntax_.number(*saved, 0).value_or(0));
    const std::vector<FbxRecord*> shapes = attached(channel, "Geometry", "Shape");
    const FbxRecord* listed = channel.child("FullWeights");
    std::vector<double> full = listed == nullptr ? std::vector<double>() : syntax_.short_array(*listed);
    // Blender lists a number for each vertex of its one shape.
    if (full.size() != shapes.size()) {
      if (shapes.size() > 1 && percent != 0) {
        fail(
            "the in-between shapes of the blend shape '{}' cannot be read; export it with that weight at zero, or as "
            "glTF",
            syntax_.object_name(channel));
      }
      full.assign(shapes.size(), 100);
    }
    const std::vector<double> shares = shares_of_shapes(percent, full);
    // Assimp calls a morph after its channel, its shape or both, by its version and the mesh's materials.
    rename(channel, "SubDeformer", tidy_.morph_weights.size());
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      FbxRecord& shape = *shapes[i];
      rename(shape, "Geometry", tidy_.morph_weights.size());
      tidy_.morph_weights.push_back(shares[i]);
      // Assimp 5 drops a shape that has no normals, though the format makes them optional.
      if (const FbxRecord* shifts = shape.child("Vertices"); shifts != nullptr && shape.child("Normals") == nullptr) {
        FbxRecord normals = *shifts;
        normals.name = "Normals";
        shape.children.push_back(std::move(normals));
      }
    }
  }

  const FbxSyntax& syntax_;
  FbxRecord root_;
  std::map<std::int64_t, FbxRecord*> objects_;
  std::multimap<std::int64_t, std::int64_t> sources_;
  std::deque<std::string> new_names_;
  TidyFile tidy_;
};

void refuse_old_fbx(const FbxSyntax& syntax, std::string_view file) {
  std::int64_t version = syntax.version();
  if (const std::size_t at = syntax.is_binary() ? std::string_view::npos : file.find("FBXVersion:");
      at != std::string_view::npos) {
    file.remove_prefix(at + 11);
    version = parse_integer(take_word(file)).value_or(0);
  }
  if (version > 0 && version < 7100)
    fail("FBX version {} is from before 2011 and cannot be read; export it as FBX 2011 or newer, or as glTF", version);
}

}  // namespace

TidyFile tidy_fbx(std::string bytes) {
  if (!FbxSyntax(bytes).is_binary()) bytes = decode_mesh_text(std::move(bytes));
  const FbxSyntax syntax(bytes);
  refuse_old_fbx(syntax, bytes);
  std::optional<FbxRecord> root = syntax.parse(is_unused_in_fbx);
  // Assimp words the refusal, as for any other damaged file.
  if (!root) return {.bytes = std::move(bytes), .replaces_root = true};
  return FbxTidier(syntax, std::move(*root)).run();
}

}  // namespace aerobake::detail
