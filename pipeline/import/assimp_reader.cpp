#include "import/assimp_reader.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <assimp/version.h>

#include <algorithm>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <list>
#include <map>
#include <span>
#include <unordered_map>

#include "base/failure.hpp"
#include "base/text.hpp"
#include "import/formats.hpp"
#include "import/materials.hpp"
#include "system/file_tree.hpp"

namespace aerobake::detail {
namespace {

/// Serves the tidy bytes in place of the main file, and records every other file that is read.
class RecordingFiles : public Assimp::IOSystem {
 public:
  RecordingFiles(std::string main_name, const std::string& main_bytes, SceneBuilder& builder)
      : main_name_(std::move(main_name)), main_bytes_(main_bytes), builder_(builder) {}

  bool Exists(const char* name) const override {
    return is_main(name) || is_file(builder_.file().parent_path() / decode_path(name));
  }
  char getOsSeparator() const override { return '/'; }
  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    if (!Exists(name)) return nullptr;
    const std::string& bytes =
        is_main(name) ? main_bytes_ : side_bytes_.emplace_back(builder_.read_side_file(decode_path(name)));
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  }
  void Close(Assimp::IOStream* stream) override { delete stream; }

 private:
  bool is_main(const char* name) const { return fs::path(decode_path(name)).lexically_normal() == main_name_; }

  std::string main_name_;
  const std::string& main_bytes_;
  SceneBuilder& builder_;
  std::list<std::string> side_bytes_;
};

dmat4 matrix_of(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, 0, m.a2, m.b2, m.c2, 0, m.a3, m.b3, m.c3, 0, m.a4, m.b4, m.c4, 1};
}

dmat4 world_of(const aiNode* node) {
  dmat4 world(1);
  for (; node != nullptr; node = node->mParent) world = matrix_of(node->mTransformation) * world;
  return world;
}

/// Assimp knows a bone by its name alone, which a mesh or another skeleton's bone may have too.
const aiNode* nearest_joint(const aiNode& skin, const aiString& name) {
  const aiNode* searched = nullptr;
  for (const aiNode* top = &skin; top != nullptr; searched = std::exchange(top, top->mParent)) {
    for (std::vector<const aiNode*> stack = {top}; !stack.empty();) {
      const aiNode* node = stack.back();
      stack.pop_back();
      if (node->mNumMeshes == 0 && node->mName == name) return node;
      if (node != searched) stack.insert(stack.end(), node->mChildren, node->mChildren + node->mNumChildren);
    }
  }
  return nullptr;
}

double metadata_number(const aiScene& scene, const char* key, double fallback) {
  if (scene.mMetaData == nullptr) return fallback;
  if (float value = 0; scene.mMetaData->Get(key, value)) return value;
  if (double value = 0; scene.mMetaData->Get(key, value)) return value;
  if (std::int32_t value = 0; scene.mMetaData->Get(key, value)) return value;
  return fallback;
}

/// Assimp 5 ignores an FBX file's axes and 6 puts them in the root, so the root is replaced outright.
dmat4 fbx_root(const aiScene& scene) {
  const double metres = metadata_number(scene, "UnitScaleFactor", 1) / 100;
  const std::string keys[] = {"CoordAxis", "UpAxis", "FrontAxis"};
  dmat4 root(0);
  root[3][3] = 1;
  for (int row = 0; row < 3; ++row) {
    const int axis = std::clamp(static_cast<int>(metadata_number(scene, keys[row].c_str(), row)), 0, 2);
    root[axis][row] = metadata_number(scene, (keys[row] + "Sign").c_str(), 1) < 0 ? -metres : metres;
  }
  if (!(std::abs(glm::determinant(root)) > 0)) fail("its unit or axes are invalid; export the file again");
  return root;
}

/// The number that ends a name such as `n12`. Beyond any list if there is none.
std::size_t number_in(const aiString& tidy_name) {
  const std::string_view name = tidy_name.C_Str();
  return static_cast<std::size_t>(parse_integer(name.substr(name.rfind('n') + 1)).value_or(INT64_MAX));
}

/// A mesh counts once for each node that shows it.
std::uint64_t placed_faces(const aiScene& scene) {
  std::uint64_t count = 0;
  for (std::vector<const aiNode*> stack = {scene.mRootNode}; !stack.empty();) {
    const aiNode* node = stack.back();
    stack.pop_back();
    for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) count += scene.mMeshes[mesh]->mNumFaces;
    stack.insert(stack.end(), node->mChildren, node->mChildren + node->mNumChildren);
  }
  return count;
}

class SceneConverter {
 public:
  SceneConverter(const aiScene& source, const TidyFile& file, SceneBuilder& builder)
      : source_(source), file_(file), builder_(builder), materials_(builder) {}

  void run(const dmat4& root) {
    struct Pending {
      const aiNode* node;
      int parent;
      dmat4 local;
      dmat4 geometric = dmat4(1);
    };
    builder_.expect_triangles(placed_faces(source_));
    std::vector<Pending> stack = {{source_.mRootNode, no_node, root}};
    while (!stack.empty()) {
      Pending next = stack.back();
      stack.pop_back();
      // The helper nodes that hold an FBX node's pivots are folded into it.
      if (next.node->mNumMeshes > 0 || helper_role(*next.node).empty())
        next = {next.node, add(*next.node, next.parent, next.local, next.geometric), dmat4(1)};
      for (unsigned i = next.node->mNumChildren; i-- > 0;) {
        Pending child = {next.node->mChildren[i], next.parent, next.local, next.geometric};
        // The geometric transform moves the node's mesh alone, so its children need no inverse of it.
        if (const std::string_view role = helper_role(*child.node); !role.starts_with("Geometric")) {
          child.local *= matrix_of(child.node->mTransformation);
        } else if (!role.ends_with("Inverse")) {
          child.geometric *= matrix_of(child.node->mTransformation);
        }
        stack.push_back(child);
      }
    }
    resolve_bones();
  }

 private:
  /// Such as `RotationPivot`. Empty for a node of the file's own.
  static std::string_view helper_role(const aiNode& node) {
    constexpr std::string_view mark = "_$AssimpFbx$_";
    const std::string_view name = node.mName.C_Str();
    const std::size_t at = name.find(mark);
    return at == std::string_view::npos ? std::string_view() : name.substr(at + mark.size());
  }

  std::string name_of(const aiNode& node) const {
    const std::string_view name = node.mName.C_Str();
    // Assimp names the root after the file or the format.
    if (&node == source_.mRootNode && (node.mNumMeshes == 0 || name.starts_with('<'))) return {};
    return std::string(name.starts_with('<') || name.starts_with('$') ? "" : name);
  }

  int add(const aiNode& node, int parent, const dmat4& local, const dmat4& geometric) {
    const std::size_t number = number_in(node.mName);
    const TidyNode* known = number < file_.nodes.size() ? &file_.nodes[number] : nullptr;
    const int index = builder_.add_node(known != nullptr ? known->name : name_of(node), parent, local);
    if (known != nullptr) {
      Node& added = builder_.scene().nodes.back();
      added.hidden = known->hidden || (added.hidden && known->inherits_hidden);
      added.lod_group = known->lod_group;
    }
    node_by_name_.try_emplace(node.mName.C_Str(), index);
    RawMesh raw;
    for (unsigned i = 0; i < node.mNumMeshes; ++i) {
      const aiMesh& mesh = *source_.mMeshes[node.mMeshes[i]];
      RawMesh part = convert(mesh);
      add_finishes(mesh, part);
      morph(mesh, part.vertices);
      if (file_.poses_skins && mesh.mNumBones > 0) pose(mesh, node, part.vertices);
      raw.append(part);
    }
    builder_.set_mesh(index, raw, geometric);
    return index;
  }

  /// Assimp's own weight is 1 for every FBX channel of one shape, whatever was saved.
  void morph(const aiMesh& mesh, std::vector<glm::vec3>& vertices) const {
    // By number, since the order in Assimp 6 changes from run to run.
    std::map<std::size_t, const aiAnimMesh*> targets;
    for (const aiAnimMesh* target : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
      // Assimp 5.2 may call all of a channel's shapes after the channel, which has the number of the first.
      std::size_t number = number_in(target->mName);
      while (!targets.emplace(number, target).second) ++number;
    }
    for (const auto& [number, target] : targets) {
      const double weight = number < file_.morph_weights.size() ? file_.morph_weights[number] : 0;
      if (weight == 0 || target->mVertices == nullptr) continue;
      for (unsigned i = 0; i < std::min(mesh.mNumVertices, target->mNumVertices); ++i) {
        const aiVector3D shift = target->mVertices[i] - mesh.mVertices[i];
        vertices[i] += glm::vec3(dvec3(shift.x, shift.y, shift.z) * weight);
      }
    }
  }

  /// Moves a skin's vertices to where its bones hold them, in the frame of its node.
  static void pose(const aiMesh& mesh, const aiNode& node, std::vector<glm::vec3>& vertices) {
    const dmat4 to_node = glm::inverse(world_of(&node));
    std::vector<glm::dvec4> sums(vertices.size(), glm::dvec4(0));
    for (unsigned b = 0; b < mesh.mNumBones; ++b) {
      const aiBone& bone = *mesh.mBones[b];
      const aiNode* joint = nearest_joint(node, bone.mName);
      if (joint == nullptr) return;
      const dmat4 moved = to_node * world_of(joint) * matrix_of(bone.mOffsetMatrix);
      for (const aiVertexWeight& weight : std::span(bone.mWeights, bone.mNumWeights))
        sums.at(weight.mVertexId) += moved * glm::dvec4(vertices.at(weight.mVertexId), 1) * double{weight.mWeight};
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      if (sums[i].w > 0) vertices[i] = dvec3(sums[i]) / sums[i].w;
    }
  }

  RawMesh convert(const aiMesh& mesh) {
    RawMesh raw;
    raw.vertices.reserve(mesh.mNumVertices);
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
      raw.vertices.emplace_back(mesh.mVertices[i].x, mesh.mVertices[i].y, mesh.mVertices[i].z);
    }
    for (unsigned i = 0; i < mesh.mNumFaces; ++i) {
      const unsigned* corner = mesh.mFaces[i].mIndices;
      if (mesh.mFaces[i].mNumIndices == 3) raw.triangles.push_back({corner[0], corner[1], corner[2]});
    }
    if (mesh.mNumBones == 0) return raw;

    std::vector<std::pair<float, int>> strongest(mesh.mNumVertices, {0.0F, no_node});
    for (unsigned b = 0; b < mesh.mNumBones; ++b) {
      const aiBone& bone = *mesh.mBones[b];
      for (unsigned i = 0; i < bone.mNumWeights; ++i) {
        auto& best = strongest.at(bone.mWeights[i].mVertexId);
        if (bone.mWeights[i].mWeight > best.first)
          best = {bone.mWeights[i].mWeight, static_cast<int>(bone_names_.size())};
      }
      bone_names_.emplace_back(bone.mName.C_Str());
    }
    for (const Indices& triangle : raw.triangles) raw.bones.push_back(strongest.at(triangle[0]).second);
    return raw;
  }

  const TidyMaterial* tidy_material(const aiMaterial& material) const {
    aiString name;
    material.Get(AI_MATKEY_NAME, name);
    return number_in(name) < file_.materials.size() ? &file_.materials[number_in(name)] : nullptr;
  }

  MaterialSource source_of(const aiMaterial& material) {
    const TidyMaterial* tidy = tidy_material(material);
    if (tidy == nullptr) {
      aiString name;
      material.Get(AI_MATKEY_NAME, name);
      return {name.C_Str()};
    }
    if (!tidy->opacity) {
      float opacity = 1;
      material.Get(AI_MATKEY_OPACITY, opacity);
      return {tidy->name, opacity};
    }
    const TidyTexture& texture = *tidy->opacity;
    const auto read = [this, &texture] {
      return texture.content.empty() ? find_texture(texture.path, builder_) : texture.content;
    };
    const auto wrap = [&](std::size_t axis) { return texture.clamped[axis] ? Wrap::Clamp : Wrap::Repeat; };
    return {.name = tidy->name,
            .says_cut_out = true,
            .texture = AlphaTexture{texture.path,
                                    read,
                                    !texture.is_color_too,
                                    upward_placement(texture.scale, texture.offset, glm::radians(texture.degrees)),
                                    {wrap(0), wrap(1)}}};
  }

  void add_finishes(const aiMesh& mesh, RawMesh& raw) {
    if (mesh.mMaterialIndex >= source_.mNumMaterials) return;
    const aiMaterial& material = *source_.mMaterials[mesh.mMaterialIndex];
    if (!material_numbers_.contains(&material)) material_numbers_[&material] = materials_.add(source_of(material));
    const std::uint32_t number = material_numbers_[&material];
    raw.finishes.assign(raw.triangles.size(), materials_.finish(number));
    const TidyMaterial* tidy = tidy_material(material);
    if (!materials_.needs_uvs(number) || tidy == nullptr || !tidy->opacity) return;

    const aiVector3D* uvs = mesh.mTextureCoords[0];
    for (unsigned set = 1; set < mesh.GetNumUVChannels(); ++set) {
      const aiString* name = mesh.GetTextureCoordsName(set);
      if (name != nullptr && name->C_Str() == tidy->opacity->uv_set) uvs = mesh.mTextureCoords[set];
    }
    const auto uv = [&](std::uint32_t vertex) { return glm::dvec2(uvs[vertex].x, uvs[vertex].y); };
    for (std::size_t i = 0; uvs != nullptr && i < raw.triangles.size(); ++i) {
      const Indices& t = raw.triangles[i];
      raw.finishes[i] = materials_.finish(number, {uv(t[0]), uv(t[1]), uv(t[2])}, raw.triangles.size());
    }
  }

  void resolve_bones() {
    for (Node& node : builder_.scene().nodes) {
      for (int& bone : node.bones) {
        if (bone == no_node) continue;
        const auto found = node_by_name_.find(bone_names_[static_cast<std::size_t>(bone)]);
        bone = found == node_by_name_.end() ? no_node : found->second;
      }
    }
  }

  const aiScene& source_;
  const TidyFile& file_;
  SceneBuilder& builder_;
  Materials materials_;
  std::map<const aiMaterial*, std::uint32_t> material_numbers_;
  std::vector<std::string> bone_names_;
  std::unordered_map<std::string, int> node_by_name_;
};

}  // namespace

void read_with_assimp(const TidyFile& file, const std::string& extension, SceneBuilder& builder) {
  const std::string name = builder.file().stem().string() + "." + extension;
  Assimp::Importer importer;
  importer.SetIOHandler(new RecordingFiles(name, file.bytes, builder));
  // Without the first, a Collada file that has no geometry gains a made-up mesh. FBX pivots stay preserved:
  // turning them off misplaces 3ds Max geometry.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  for (const char* unused : {AI_CONFIG_IMPORT_FBX_READ_TEXTURES, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
                             AI_CONFIG_IMPORT_FBX_READ_LIGHTS, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS}) {
    importer.SetPropertyBool(unused, false);
  }

  const aiScene* scene = importer.ReadFile(name, aiProcess_Triangulate | aiProcess_ValidateDataStructure);
  if (scene == nullptr || scene->mRootNode == nullptr) {
    const std::string_view reason = trim(importer.GetErrorString());
    if (reason.find("bad_alloc") != std::string_view::npos) throw std::bad_alloc();
    fail("it cannot be read as a .{} file ({}); {}", extension, reason.substr(0, 300),
         remedy_for_unreadable(builder.file()));
  }
  SceneConverter(*scene, file, builder)
      .run(file.replaces_root ? fbx_root(*scene) : matrix_of(scene->mRootNode->mTransformation));
}

bool assimp_knows(const std::string& extension) { return Assimp::Importer().IsExtensionSupported("." + extension); }

std::string assimp_version() {
  return fmt::format("{}.{}.{}", aiGetVersionMajor(), aiGetVersionMinor(), aiGetVersionPatch());
}

}  // namespace aerobake::detail
