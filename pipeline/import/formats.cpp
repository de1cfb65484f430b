#include "import/formats.hpp"

#include "base/text.hpp"
#include "import/3mf_reader.hpp"
#include "import/assimp_reader.hpp"
#include "import/gltf_reader.hpp"
#include "import/mesh_text.hpp"
#include "import/plain_readers.hpp"

namespace aerobake::detail {
namespace {

template <auto Read>
void directly(std::string&& bytes, const std::string& /*extension*/, SceneBuilder& builder) {
  Read(std::move(bytes), builder);
}

void as_3mf(std::string&& bytes, const std::string& /*extension*/, SceneBuilder& builder) { read_3mf(bytes, builder); }

void as_it_is(std::string&& bytes, const std::string& extension, SceneBuilder& builder) {
  // A file that has no NUL before its end is text.
  if (const std::string_view text = without_end_marks(bytes);
      (extension == "off" || extension == "x3d") && text.find('\0') == std::string_view::npos) {
    bytes.resize(text.size());
  }
  read_with_assimp({std::move(bytes)}, extension, builder);
}

void as_zipped_collada(std::string&& bytes, const std::string& extension, SceneBuilder& builder) {
  read_with_assimp({.bytes = std::move(bytes), .poses_skins = true}, extension, builder);
}

template <auto Tidy>
void tidied(std::string&& bytes, const std::string& extension, SceneBuilder& builder) {
  read_with_assimp(Tidy(std::move(bytes)), extension, builder);
}

bool is_glb(std::string_view bytes) { return bytes.starts_with("glTF") && bytes.size() > 5 && bytes[5] == '\0'; }
bool is_binary_fbx(std::string_view bytes) { return bytes.starts_with("Kaydara FBX Binary"); }
bool is_ply(std::string_view bytes) { return bytes.starts_with("ply\n") || bytes.starts_with("ply\r"); }

constexpr MeshFormat all_formats[] = {
    {.extension = "obj", .read = directly<read_obj>, .scanned = true, .skips_unknown_lines = true},
    {.extension = "stl", .read = directly<read_stl>, .scanned = true, .skips_unknown_lines = true},
    {.extension = "ply", .read = directly<read_ply>, .has_signature = is_ply, .scanned = true},
    {.extension = "fbx",
     .read = tidied<tidy_fbx>,
     .has_signature = is_binary_fbx,
     .states_frame = true,
     .scanned = true},
    {.extension = "gltf", .read = directly<read_gltf>, .states_frame = true, .scanned = true},
    {.extension = "glb", .read = directly<read_gltf>, .has_signature = is_glb, .states_frame = true, .scanned = true},
    {.extension = "vrm", .read = directly<read_gltf>, .states_frame = true},
    {.extension = "dae", .read = tidied<tidy_collada>, .states_frame = true, .scanned = true},
    {.extension = "zae", .read = as_zipped_collada, .states_frame = true},
    {.extension = "3mf", .read = as_3mf, .states_frame = true, .scanned = true},
    {.extension = "3ds", .read = as_it_is, .scanned = true},
    {.extension = "off", .read = as_it_is, .scanned = true},
    {.extension = "lwo", .read = as_it_is, .scanned = true},
    {.extension = "x3d", .read = as_it_is, .scanned = true},
};

}  // namespace

std::span<const MeshFormat> mesh_formats() { return all_formats; }

const MeshFormat* find_mesh_format(std::string_view extension) {
  for (const MeshFormat& format : all_formats) {
    if (format.extension == extension) return &format;
  }
  return nullptr;
}

std::string_view remedy_for_unreadable(const std::filesystem::path& file) {
  return find_mesh_format(lower_case(file.extension().string()).erase(0, 1)) != nullptr
             ? "the file may be damaged or cut short, so copy or export it again"
             : "only some versions of this format can be read, so export it as glTF, FBX or OBJ";
}

const MeshFormat& unlisted_mesh_format() {
  static constexpr MeshFormat format = {.extension = "", .read = as_it_is};
  return format;
}

}  // namespace aerobake::detail
