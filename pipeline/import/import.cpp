#include "import/import.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "import/assimp_reader.hpp"
#include "import/formats.hpp"

namespace aerobake::detail {
namespace {

std::string extension_of(const fs::path& file) { return lower_case(file.extension().string()).erase(0, 1); }

/// A signature outranks the extension.
std::string true_extension(const fs::path& file, std::string_view bytes) {
  for (const MeshFormat& format : mesh_formats()) {
    if (format.has_signature != nullptr && format.has_signature(bytes)) return std::string(format.extension);
  }
  return extension_of(file);
}

const MeshFormat& format_for(const std::string& extension) {
  if (const MeshFormat* format = find_mesh_format(extension)) return *format;
  if (extension == "toml")
    fail("a description's name must end in .aero.toml; rename it, or give settings with --config");
  if (extension == "aero") fail("this is a bank already; name its source, or combine banks with `aerobake pack`");
  if (extension.empty()) fail("its name has no extension to tell its format; add one, such as .obj");
  if (!assimp_knows(extension))
    fail("'.{}' is no mesh format that can be read; export it as glTF, FBX or OBJ", extension);
  return unlisted_mesh_format();
}

void refuse_merge_conflict(std::string_view bytes) {
  // A search for the line feed before it would stop at every line.
  const std::size_t at = bytes.find("<<<<<<< ");
  if (at == 0 || (at != std::string_view::npos && bytes.find("\n<<<<<<< ", at - 1) != std::string_view::npos))
    fail("it holds the markers of a merge conflict; check out one side of it, or export it again");
}

}  // namespace

Scene import_scene(const fs::path& file, const ImportLimits& limits, SideFiles* side_files) {
  return import_scene(file, read_file(file, limits.file_size), limits, side_files);
}

Scene import_scene(const fs::path& file, std::string bytes, const ImportLimits& limits, SideFiles* side_files) {
  if (bytes.empty()) fail("the file is empty; copy or export it again");
  refuse_lfs_pointer(bytes);
  SideFiles unwanted;
  SceneBuilder builder(file, limits, side_files != nullptr ? *side_files : unwanted);
  builder.scene().digest = digest_of(bytes);

  const std::string extension = true_extension(file, bytes);
  const MeshFormat& format = format_for(extension);
  if (format.skips_unknown_lines) refuse_merge_conflict(bytes);
  format.read(std::move(bytes), extension, builder);

  Scene& scene = builder.scene();
  scene.states_frame = format.states_frame;
  if (std::all_of(scene.nodes.begin(), scene.nodes.end(), [](const Node& node) { return node.mesh.empty(); })) {
    fail("the file has no triangles; export it with its meshes selected");
  }
  return std::move(scene);
}

bool needs_export(const fs::path& file) {
  constexpr std::string_view known[] = {"usd", "usda", "usdc", "usdz", "abc", "blend",
                                        "hkx", "hkt",  "max",  "ma",   "mb",  "c4d"};
  return std::ranges::find(known, extension_of(file)) != std::end(known);
}

bool has_mesh_extension(const fs::path& file) {
  const MeshFormat* format = find_mesh_format(extension_of(file));
  return format != nullptr && format->scanned;
}

}  // namespace aerobake::detail
