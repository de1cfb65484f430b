#pragma once

#include <filesystem>

#include "import/scene.hpp"

namespace aerobake::detail {

/// Reads a mesh file in this process. Failures give the cause without the file's name.
/// An importer may crash or hang on a damaged file; `ImportWorkers` contains that.
/// `side_files`, if given, gains the other files that were looked for, even when the import fails.
Scene import_scene(const std::filesystem::path& file, const ImportLimits& limits, SideFiles* side_files = nullptr);

/// The same for bytes in memory. `file` gives the extension, and the folder of any side files.
Scene import_scene(const std::filesystem::path& file, std::string bytes, const ImportLimits& limits,
                   SideFiles* side_files = nullptr);

/// Whether a scan of a folder takes this file as a mesh. Files named outright may have any extension that
/// Assimp knows, but many of those (.xml, .raw, .mesh) mean other things in a content tree.
bool has_mesh_extension(const std::filesystem::path& file);

/// Whether the file is named as a modelling tool's own, or as a 3D format that a scan does not read.
bool needs_export(const std::filesystem::path& file);

}  // namespace aerobake::detail
